//! The last cells of a tiling that is known to be asymmetric.
//!
//! The uncovered cells are renumbered into one machine word, and the first of them is covered in each
//! possible way. Dead ends are short here, and cost less than keeping a matching.

use std::ops::ControlFlow::Continue;

use super::matching::Matching;
use crate::base::bits::Bits;
use crate::geometry::Board;
use crate::model::Placement;
use crate::puzzles::tiling::fast::dominoes::graph::{Graph, Vertex};
use crate::search::{Flow, Label, Slice};

/// The most cells in an endgame.
const CELLS: usize = u64::BITS as usize;
/// So few dominoes can be laid in only some thousands of ways, and need no look at the slice.
const QUICK_DOMINOES: usize = 16;
const NODE_WORK: u64 = 2;
const CELL_WORK: u64 = 8;

/// How many of a board's cells to leave to the endgame. Dead ends multiply with the length of a line.
pub fn cells(board: &Board) -> usize {
    if board.files().min(board.ranks()) <= 12 { CELLS } else { 20 }
}

pub struct Endgame<'a> {
    graph: &'a Graph,
    /// The dominoes that lie outside the graph, and are in every tiling.
    pins: &'a [Placement],
    matching: &'a Matching,
    label: Label,
    /// The vertex of each bit.
    vertices: [Vertex; CELLS],
    /// The later bits that a domino may join each bit to.
    options: [u64; CELLS],
    /// The bit that each was last joined to as the first uncovered one.
    joined: [u8; CELLS],
    all: u64,
}

impl<'a> Endgame<'a> {
    /// The endgame on the `uncovered` cells that a matching has left, none of them before `first`.
    ///
    /// `bits` is working space, with a place for each vertex.
    pub fn new(
        graph: &'a Graph,
        pins: &'a [Placement],
        matching: &'a Matching,
        label: Label,
        (first, uncovered): (Vertex, usize),
        bits: &mut [u8],
    ) -> Self {
        let mut vertices = [0; CELLS];
        let mut options = [0; CELLS];
        for (bit, vertex) in (0..uncovered).zip((first..).filter(|&vertex| !matching.is_covered(vertex))) {
            vertices[bit] = vertex;
            bits[vertex as usize] = bit as u8;
            for earlier in matching.options(vertex).filter(|&option| option < vertex) {
                options[usize::from(bits[earlier as usize])] |= 1 << bit;
            }
        }
        let all = u64::MAX.unbounded_shr((CELLS - uncovered) as u32);
        Self { graph, pins, matching, label, vertices, options, joined: [0; CELLS], all }
    }

    pub fn play(&mut self, slice: &mut Slice) -> Flow {
        slice.charge(CELL_WORK * u64::from(self.all.count_ones()));
        self.fill(self.all, slice)
    }

    fn fill(&mut self, uncovered: u64, slice: &mut Slice) -> Flow {
        if uncovered.count_ones() as usize <= 2 * QUICK_DOMINOES {
            self.fill_quickly(uncovered, slice);
            return Continue(());
        }
        slice.charge(NODE_WORK);
        let first = uncovered.trailing_zeros() as usize;
        let options = self.options[first] & uncovered;
        for second in members(options) {
            self.joined[first] = second as u8;
            if slice.is_spent() || self.fill(uncovered ^ 1 << first ^ 1 << second, slice).is_break() {
                let tried = members(options).take_while(|&other| other < second);
                let untried = members(options).filter(|&other| other > second).count();
                let domino = |other| self.domino(first, other);
                return slice.cut(tried.map(domino), domino(second), untried);
            }
        }
        Continue(())
    }

    /// Recurses on every option but the last, and loops on that.
    fn fill_quickly(&mut self, mut uncovered: u64, slice: &mut Slice) {
        let mut nodes = 0;
        while uncovered != 0 {
            nodes += 1;
            let first = uncovered.trailing_zeros() as usize;
            uncovered &= uncovered - 1;
            let mut options = self.options[first] & uncovered;
            if options == 0 {
                return slice.charge(nodes * NODE_WORK);
            }
            while options & (options - 1) != 0 {
                self.joined[first] = options.trailing_zeros() as u8;
                self.fill_quickly(uncovered ^ (options & options.wrapping_neg()), slice);
                options &= options - 1;
            }
            self.joined[first] = options.trailing_zeros() as u8;
            uncovered ^= options;
        }
        slice.charge(nodes * NODE_WORK + self.graph.len() as u64 / 2);
        slice.found(self.label, || self.tiling());
    }

    fn domino(&self, first: usize, second: usize) -> Placement {
        self.graph.domino(self.vertices[first], self.vertices[second])
    }

    #[cold]
    fn tiling(&self) -> Vec<Placement> {
        let mut tiling: Vec<Placement> = self.matching.laid().map(|[a, b]| self.graph.domino(a, b)).collect();
        tiling.extend(self.pins);
        let mut uncovered = self.all;
        while let Some(first) = members(uncovered).next() {
            let second = usize::from(self.joined[first]);
            tiling.push(self.domino(first, second));
            uncovered ^= 1 << first | 1 << second;
        }
        tiling
    }
}

fn members(set: u64) -> impl Iterator<Item = usize> {
    Bits([set]).iter()
}
