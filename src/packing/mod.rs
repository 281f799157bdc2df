//! Polyomino packings and chains.
//!
//! A set from a phrase (`set`, `named`) or a puzzle file (`puzzle`) becomes one `model` of numbered
//! placements, on which everything else works: the `search`, the `transfer` matrix, the exact cover
//! (`encode`), the reasons for zero (`obstacle`), and writing and judging (`notation`, `check`).

mod chain;
mod check;
mod encode;
mod model;
mod named;
mod notation;
mod obstacle;
mod order;
mod piece;
mod polyomino;
mod puzzle;
mod search;
mod set;
#[cfg(test)]
mod tests;
mod transfer;

use std::sync::Arc;

pub use puzzle::Puzzle;
pub use set::PieceSet;

use self::model::{Packing, Rules};
use self::search::Packer;
use self::transfer::Transfer;
use crate::board::{Board, Cell, Group, Motion, Picture, Setting};
use crate::error::Result;
use crate::family::{Encoding, Family, Notation, Recount, Verdict, Want};
use crate::reading;
use crate::search::{Census, Control, Keep, Placement, Position, SLICE_WORK, Search};

/// The work that a search is given to finish in, before the transfer matrix is tried.
const QUICK_SEARCH: u64 = 6 * SLICE_WORK;

pub fn family(set: &PieceSet, setting: &Setting) -> Result<Box<dyn Family>> {
    let rules = Rules { flips: !setting.one_sided, gaps: setting.gaps.unwrap_or(0), chain: None };
    Ok(Box::new(Packings::of(Packing::new(setting.board()?, set.pieces(setting.one_sided), rules)?)))
}

/// A packing problem as the rest of the program sees it.
struct Packings(Arc<Packing>);

impl Packings {
    fn of(packing: Packing) -> Self {
        Self(Arc::new(packing))
    }
}

impl Family for Packings {
    fn board(&self) -> Option<&Board> {
        Some(&self.0.board)
    }

    fn group(&self) -> &Group {
        &self.0.group
    }

    fn obstacle(&self) -> Option<String> {
        self.0.obstacle()
    }

    fn search(&self, _pieces: Option<u32>) -> Result<Box<dyn Search>> {
        Ok(Box::new(Packer::new(self.0.clone())))
    }

    fn count(&self, want: Want, control: &Control) -> Result<Option<Census>> {
        let Some(transfer) = Transfer::new(&self.0) else { return Ok(None) };
        let (search, mut position, mut work) = (Packer::new(self.0.clone()), Position::start(), 0);
        while let Some(harvest) = position.step(&search, SLICE_WORK, Keep::Nothing) {
            control.check()?;
            work += harvest.work;
            if work > QUICK_SEARCH {
                return Ok(transfer.count(want, control)?.map(Census::from));
            }
        }
        Ok(Some(Census::of_tally(&position.tally, self.0.group.order(), false)))
    }

    fn recount(&self, _pieces: Option<u32>, _searched: bool, control: &Control) -> Result<Recount> {
        self.0.recount(control)
    }

    fn image(&self, placement: Placement, motion: &Motion) -> Placement {
        self.0.image(placement, motion)
    }

    /// A gap lies on no cell: it only keeps one empty.
    fn cells(&self, placement: Placement) -> Vec<Cell> {
        if self.0.is_gap(placement) { Vec::new() } else { self.0.cells(placement) }
    }

    fn picture(&self, placements: &[Placement]) -> Picture {
        self.0.picture(placements)
    }

    fn write(&self, _notation: Notation, placements: &[Placement]) -> String {
        self.0.line(placements)
    }

    fn placement_name(&self, placement: Placement) -> String {
        self.0.placement_name(placement)
    }

    fn placement_named(&self, name: &str) -> Option<Placement> {
        self.0.placement_named(name)
    }

    fn check(&self, text: &str) -> Result<Verdict> {
        self.0.check(reading::tiles(text, &self.0.board)?)
    }

    fn encode(&self) -> Result<Encoding> {
        Ok(self.0.encode())
    }
}
