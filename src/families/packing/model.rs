//! A packing as a model: its exact cover, with the chain's loops as the side rule.

use std::sync::Arc;

use super::encode::Items;
use super::placements::{MAX_COUNTED_CELLS, Packing};
use super::rules::Rules;
use crate::error::{Error, Result};
use crate::model::{Action, Choice, MAX_TERMS, Matrix, Model, Remarks, SideRule, System};
use crate::phrase::Range;
use crate::search::{Decision, Placement};
use crate::solve::{Hints, Size};

/// The most ways in which partial packings on the same cells can differ in their copies. With more, too few
/// of them merge for a frontier to be the favourite.
const MAX_HANDS: usize = 1_500;

/// The most placements for which the general search is tried beside the packer. Its tables then take 20 MB.
const MAX_RIVALLED: usize = 50_000;

impl Packing {
    pub fn action(self: &Arc<Self>) -> Action {
        let packing = self.clone();
        Action::new(self.group.clone(), move |placement, motion| packing.image(placement, motion))
    }

    pub fn model(self: &Arc<Self>) -> Result<Model> {
        // The poses have dealt with flips and turns, the items have the seams, gaps are a piece, and the pieces know if they are optimised.
        let Rules { flips: _, turns: _, seams: _, gaps: _, pieces: _, copies: _, chain } = self.rules;
        let entries = |piece: usize| self.placements_of(piece).len() * (self.pieces[piece].form.area() + 1);
        if (0..self.pieces.len()).map(entries).sum::<usize>() > MAX_TERMS {
            return Err(Error::TooLarge(format!(
                "the placements have more than the limit of {MAX_TERMS} cells in all"
            )));
        }
        let mut matrix = Matrix::default();
        let mut items = Items::of_cells(self, self.board.cells(), &mut matrix);
        items.add_pieces_within(&mut matrix, |copies, room| {
            copies.least..=if copies.most < room { copies.most } else { u32::MAX }
        });
        items.add_links(&mut matrix);
        items.add_seams(u32::MAX, &mut matrix);
        self.placements().for_each(|placement| _ = matrix.option(items.option(placement)));
        let choice = |placement: Placement| {
            // Most pieces reach further along a diagonal than along a line, so only files and ranks are tried.
            let [by_file, by_rank, ..] = self.board.first_places(self.cells(placement));
            Choice {
                placements: vec![placement],
                cost: (self.piece(placement).is_optimised && self.rules.optimum().is_some()).into(),
                places: [by_file, by_rank, by_file, by_rank],
            }
        };
        let system = System::of_matrix(&matrix, choice).given(self.barred.iter().copied().map(Decision::Ban));
        let packing = self.clone();
        let loops = move |solution: &[Placement]| {
            packing
                .has_right_loops(solution)
                .then(|| Remarks { tag: None, trace: Some(packing.path(solution)) })
        };
        Ok(Model { system, action: self.action(), side: chain.map(|_| SideRule::new(true, loops)) })
    }

    pub fn size(&self) -> Size {
        let optimised = || self.pieces.iter().filter(|piece| piece.is_optimised);
        let smallest = optimised().map(|piece| piece.form.area()).min().unwrap_or(1);
        let copies = optimised().fold(Range::NONE, |sum, piece| sum + piece.copies);
        let ends = [copies.least, copies.most.min((self.board.len() / smallest) as u32)];
        self.rules.optimum().map_or(Size::Unasked, |optimum| optimum.size(|| ends))
    }

    /// The same placements, with just so many copies of the optimised piece, unless there are several such pieces.
    pub fn with_copies(&self, copies: u32) -> Option<Self> {
        let optimised: Vec<usize> =
            (0..self.pieces.len()).filter(|&at| self.pieces[at].is_optimised).collect();
        let ([piece], mut packing) = (<[usize; 1]>::try_from(optimised).ok()?, self.clone());
        if !self.pieces[piece].copies.contains(copies as usize) {
            return None;
        } else if copies == 0 {
            packing.barred.extend(self.placements_of(piece));
            packing.barred.sort_unstable();
        } else {
            packing.pieces[piece].copies = Range::exactly(copies);
        }
        Some(packing)
    }

    /// A frontier pays when the pieces are of few kinds, which is when solutions are most numerous.
    pub fn hints(&self) -> Hints {
        let counts = self.pieces.iter().filter_map(|piece| {
            let (copies, room) = (piece.copies, (self.board.len() / piece.form.area()) as u32);
            (copies.least > 0 || copies.most < room).then(|| copies.most.min(room) as usize + 1)
        });
        // The area that is filled tells the number of one piece from those of the others.
        let hands = counts.clone().fold(1, usize::saturating_mul) / counts.max().unwrap_or(1);
        let hints = Hints { general_rivals: self.placements().len() <= MAX_RIVALLED, ..Hints::default() };
        if self.rules.chain.is_none() && hands <= MAX_HANDS && self.board.box_len() <= MAX_COUNTED_CELLS {
            Hints { counter_first: true, width: usize::MAX, bytes: usize::MAX, ..hints }
        } else {
            hints
        }
    }
}
