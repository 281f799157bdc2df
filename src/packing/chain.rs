//! Chains: the edges that links cross, the loops that they close, and the paths that they trace.

use super::model::Packing;
use crate::board::{Board, Cell, Link, Motion, Side};
use crate::search::Placement;

/// What the chain of a solution must be, besides having no loose end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChainRule {
    OneLoop,
    AnyLoops,
}

impl ChainRule {
    pub const NAMED: [(&str, Self); 2] = [("one-loop", Self::OneLoop), ("any-loops", Self::AnyLoops)];
}

/// The side that two cells share: the north or the east side of one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge(u32);

/// A stretch of chain from one edge to another.
pub type Strand = [Edge; 2];

impl Edge {
    /// The edge on a side of a cell, which must have a neighbour there.
    pub fn at(board: &Board, cell: Cell, side: Side) -> Self {
        match side {
            Side::North | Side::East => Self(2 * board.index(cell) as u32 + side as u32),
            Side::South | Side::West => Self::at(board, board.wrap(cell + side.step()), side.opposite()),
        }
    }

    /// The bound on [`Edge::index`].
    pub fn bound(board: &Board) -> usize {
        2 * board.box_len()
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell whose north or east side it is, and which.
    pub fn place(self, board: &Board) -> (Cell, Side) {
        (board.cell(self.index() / 2), Side::ALL[self.index() % 2])
    }

    fn image(self, board: &Board, motion: &Motion) -> Self {
        let (cell, side) = self.place(board);
        Self::at(board, motion.apply(cell), motion.turn.side(side))
    }
}

/// Strands joined end to end as they are added, and parted again in the opposite order.
#[derive(Clone, Debug)]
pub struct Loops {
    /// For a loose end, the other end of its stretch; for an edge with no strand, itself.
    far_end: Vec<Edge>,
    /// The far ends that each strand's own ends had when it was added.
    joins: Vec<(Strand, Strand)>,
    closed: usize,
    loose_ends: usize,
}

impl Loops {
    pub fn new(board: &Board) -> Self {
        let far_end = (0..Edge::bound(board) as u32).map(Edge).collect();
        Self { far_end, joins: Vec::new(), closed: 0, loose_ends: 0 }
    }

    pub fn add(&mut self, strand @ [from, to]: Strand) {
        let far @ [before, after] = strand.map(|end| self.far_end[end.index()]);
        self.joins.push((strand, far));
        self.loose_ends = self.loose_ends + 2 - Self::ends_met(strand, far);
        if before == to {
            self.closed += 1;
            debug_assert_eq!(after, from);
        } else {
            self.far_end[before.index()] = after;
            self.far_end[after.index()] = before;
        }
    }

    /// Takes back the latest strand.
    pub fn remove(&mut self) {
        let (strand @ [from, to], far @ [before, after]) = self.joins.pop().expect("a strand was added");
        self.loose_ends = self.loose_ends + Self::ends_met(strand, far) - 2;
        self.closed -= usize::from(before == to);
        self.far_end[before.index()] = from;
        self.far_end[after.index()] = to;
    }

    /// How many ends, the strand's own among them, are no longer loose once it is added.
    fn ends_met([from, to]: Strand, [before, after]: Strand) -> usize {
        // Round a board one cell wide, a strand's two ends meet each other.
        2 * (usize::from(before != from) + usize::from(after != to) + usize::from(from == to))
    }

    pub fn closed(&self) -> usize {
        self.closed
    }

    /// Whether more strands might still leave just one loop.
    pub fn may_be_one(&self) -> bool {
        self.closed == 0 || (self.closed == 1 && self.loose_ends == 0)
    }
}

impl Packing {
    pub fn links(&self, placement: Placement) -> impl Iterator<Item = Link> + use<> {
        self.squares(placement).into_iter().flat_map(|square| {
            square.sides.links().map(move |(side, kind)| Link { cell: square.cell, side, kind })
        })
    }

    /// A strand for each passage of the chain through one of a placement's cells.
    pub fn strands(&self, placement: Placement) -> impl Iterator<Item = Strand> + '_ {
        self.squares(placement).into_iter().flat_map(move |square| {
            square
                .sides
                .strands()
                .map(move |sides| sides.map(|side| Edge::at(&self.board, square.cell, side)))
        })
    }

    /// How many loops these placements close. Their links must match.
    pub fn loops(&self, placements: &[Placement]) -> usize {
        let mut loops = Loops::new(&self.board);
        placements.iter().flat_map(|&placement| self.strands(placement)).for_each(|strand| loops.add(strand));
        loops.closed()
    }

    /// Whether a packing whose links match has as many loops as it should.
    pub fn has_right_loops(&self, placements: &[Placement]) -> bool {
        self.rules.chain != Some(ChainRule::OneLoop) || self.loops(placements) == 1
    }

    /// The path of a solution's chain, whatever the kinds of its links, in the same text for all its images.
    ///
    /// Each hexadecimal digit holds four edges, from its low bit up: north and east of one cell of the
    /// box, then of the next. Of the images, it is the one whose edges come first.
    pub fn path(&self, placements: &[Placement]) -> String {
        let mut edges: Vec<Edge> =
            placements.iter().flat_map(|&placement| self.strands(placement)).flatten().collect();
        edges.sort_unstable();
        edges.dedup();
        let images = self.group.motions().iter().map(|motion| {
            let mut image: Vec<Edge> = edges.iter().map(|edge| edge.image(&self.board, motion)).collect();
            image.sort_unstable();
            image
        });
        let mut digits = vec![0; Edge::bound(&self.board).div_ceil(4)];
        images
            .min()
            .into_iter()
            .flatten()
            .for_each(|edge| digits[edge.index() / 4] |= 1 << (edge.index() % 4));
        digits.into_iter().filter_map(|digit| char::from_digit(digit, 16)).collect()
    }
}
