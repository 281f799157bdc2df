//! A table of every placement of some pieces on a board.
//!
//! A placement is a piece, its cells and their marks: poses that come to the same thing round a glued board are one
//! placement. They are numbered in that order.

use std::ops::Range;

use super::matching::Matching;
use super::polyform::{Polyform, Square};
use crate::base::sorting::Arrange;
use crate::geometry::{Board, Cell, Motion, Step};
use crate::model::Placement;

#[derive(Clone, Debug)]
pub struct Table {
    board: Board,
    poses: Vec<Pose>,
    /// The pose and origin of each placement.
    spots: Vec<Spot>,
    /// The placements of each piece.
    ranges: Vec<Range<usize>>,
    /// The placement, if any, of each pose at each cell of the box.
    placed: Vec<Option<Placement>>,
}

/// One way that a piece can lie.
#[derive(Clone, Debug)]
struct Pose {
    piece: usize,
    form: Polyform,
    /// For each turn that keeps the set of pieces, the pose it gives and the step to its new first square.
    images: Vec<Option<(usize, Step)>>,
}

#[derive(Clone, Copy, Debug)]
struct Spot {
    pose: usize,
    origin: Cell,
}

impl Table {
    /// `forms` has the poses of each piece, and `partners` what each turn makes of each piece, if it keeps the set.
    pub fn new(
        board: &Board,
        forms: &[Vec<Polyform>],
        partners: &[Option<Vec<usize>>],
        matching: &Matching,
    ) -> Self {
        let poses = poses(forms, partners);
        let placed = vec![None; poses.len() * board.box_len()];
        let mut table = Self { board: board.clone(), poses, spots: Vec::new(), ranges: Vec::new(), placed };
        for piece in 0..forms.len() {
            table.place(piece, matching);
        }
        table
    }

    /// Numbers the placements of the next piece.
    fn place(&mut self, piece: usize, matching: &Matching) {
        let mut laid: Vec<(Vec<Square>, Spot)> = Vec::new();
        for (pose, Pose { form, .. }) in self.poses.iter().enumerate().filter(|(_, pose)| pose.piece == piece)
        {
            let lay = |origin| Some((matching.laid(form, &self.board, origin)?, Spot { pose, origin }));
            laid.extend(self.board.cells().filter_map(lay));
        }
        let cell = |square: &Square| square.cell;
        laid.arrange_by(|(a, _), (b, _)| a.iter().map(cell).cmp(b.iter().map(cell)).then_with(|| a.cmp(b)));
        let start = self.spots.len();
        for same in laid.chunk_by(|(a, _), (b, _)| a == b) {
            for &(_, spot) in same {
                let slot = self.slot(spot);
                self.placed[slot] = Some(Placement::at(self.spots.len()));
            }
            self.spots.push(same[0].1);
        }
        self.ranges.push(start..self.spots.len());
    }

    #[inline]
    fn slot(&self, spot: Spot) -> usize {
        spot.pose * self.board.box_len() + self.board.index(spot.origin)
    }

    pub fn numbers_of(&self, piece: usize) -> Range<usize> {
        self.ranges[piece].clone()
    }

    /// The numbers of a piece's placements on exactly these cells, which are in order.
    pub fn numbers_on(&self, piece: usize, cells: &[Cell]) -> Range<usize> {
        let range = self.ranges[piece].clone();
        let compare =
            |spot: &Spot| self.laid(*spot).iter().map(|square| square.cell).cmp(cells.iter().copied());
        let start = range.start + self.spots[range.clone()].partition_point(|spot| compare(spot).is_lt());
        let count = self.spots[start..range.end].iter().take_while(|spot| compare(spot).is_eq()).count();
        start..start + count
    }

    pub fn piece_of(&self, placement: Placement) -> usize {
        self.poses[self.spots[placement.index()].pose].piece
    }

    pub fn squares(&self, placement: Placement) -> Vec<Square> {
        self.laid(self.spots[placement.index()])
    }

    fn laid(&self, Spot { pose, origin }: Spot) -> Vec<Square> {
        let form = &self.poses[pose].form;
        let lay = |square: &Square| Square {
            cell: self.board.wrap(origin + (square.cell - form.first())),
            ..*square
        };
        let mut squares: Vec<Square> = form.squares().iter().map(lay).collect();
        squares.sort_unstable();
        squares
    }

    /// Where a motion of the group takes a placement.
    #[inline]
    pub fn image(&self, placement: Placement, motion: &Motion) -> Placement {
        let Spot { pose, origin } = self.spots[placement.index()];
        let (pose, pivot) = self.poses[pose].images[motion.turn.index()].expect("the group keeps the pieces");
        self.placed[self.slot(Spot { pose, origin: motion.apply(origin + pivot) })]
            .expect("the group keeps the board")
    }
}

/// Numbers the poses of each piece in turn, and finds their images.
fn poses(forms: &[Vec<Polyform>], partners: &[Option<Vec<usize>>]) -> Vec<Pose> {
    let starts: Vec<usize> =
        forms.iter().scan(0, |next, forms| Some(std::mem::replace(next, *next + forms.len()))).collect();
    let pose = |piece: usize, form: &Polyform| {
        let images = form.lattice().turns().map(|turn| {
            let piece = partners[turn.index()].as_ref()?[piece];
            Some((starts[piece] + forms[piece].binary_search(&form.turned(turn)).ok()?, form.pivot(turn)))
        });
        Pose { piece, form: form.clone(), images: images.collect() }
    };
    forms
        .iter()
        .enumerate()
        .flat_map(|(piece, forms)| forms.iter().map(move |form| pose(piece, form)))
        .collect()
}
