//! Lays the board out as one row of SIMD lanes, in which every move is a fixed offset. Summing over the cells that
//! each cell covers then takes a few shifted vector additions.
//!
//! Blank lanes between the files and at both ends catch the moves that leave the board. Where edges are glued, those
//! lanes are ghost cells, which hold copies of the cells across the edge. Holes do not stop riders here, which only
//! makes the lower bound weaker.

use super::graph::Graph;
use crate::base::sorting::Arrange;
use crate::geometry::{Board, Cell, Lattice, Step, Topology};

/// The lanes that are worked on at once.
pub const BLOCK: usize = 32;

pub struct Stencil {
    /// The lane of each cell, counted from the first cell of the box.
    pub lanes: Vec<u32>,
    pub blocks: usize,
    /// The blank lanes at each end of a padded row.
    pub margin: usize,
    /// Where in a padded row to find the targets that lane 0 covers.
    pub forward: Vec<usize>,
    /// Where in a padded row to find the cells that cover lane 0.
    pub backward: Vec<usize>,
    /// The index of each ghost cell in a padded row, with the index of the cell that it copies.
    ghosts: Vec<(u32, u32)>,
}

impl Stencil {
    /// `None` if there is nothing to cover, if the cells are cubes or triangles, or if the row would be too long to be worth it.
    pub fn new(board: &Board, graph: &Graph) -> Option<Self> {
        if matches!(board.lattice(), Lattice::Cubes | Lattice::Triangles) {
            return None;
        }
        let steps = steps(board, graph);
        let files = steps.iter().map(|step| step.files.abs()).max()?;
        let ranks = steps.iter().map(|step| step.ranks.abs()).max()?;
        let stride = board.ranks() + if board.topology() == Topology::Torus { 2 * ranks } else { ranks };
        let offset = |step: Step| i64::from(step.files) * i64::from(stride) + i64::from(step.ranks);
        let margin = offset(Step::new(files, ranks));
        let lane = |cell: Cell| offset(cell - Cell::A1);
        let length = lane(*graph.cells.last()?) as usize + 1;
        if length * steps.len() > MAX_WORK {
            return None;
        }
        let mut ghosts = Vec::new();
        let wrapping = if board.topology() == Topology::Plane { &[] } else { &graph.cells[..] };
        for &cell in wrapping {
            let beyond = steps.iter().flat_map(|&step| [cell + step, cell + -step]);
            for to in beyond.filter(|&to| !board.in_box(to) && board.contains(board.wrap(to))) {
                ghosts.push(((margin + lane(to)) as u32, (margin + lane(board.wrap(to))) as u32));
            }
        }
        ghosts.arrange();
        ghosts.dedup();
        Some(Self {
            lanes: graph.cells.iter().map(|&cell| lane(cell) as u32).collect(),
            blocks: length.div_ceil(BLOCK),
            margin: margin as usize,
            forward: steps.iter().map(|&step| (margin + offset(step)) as usize).collect(),
            backward: steps.iter().map(|&step| (margin - offset(step)) as usize).collect(),
            ghosts,
        })
    }

    pub fn padded_row(&self) -> Vec<i16> {
        vec![0; self.blocks * BLOCK + 2 * self.margin]
    }

    /// About how many nanoseconds a pass over the row takes.
    pub fn cost(&self) -> u64 {
        (self.blocks * (self.forward.len() + 10) / 2 + self.ghosts.len() / 2) as u64
    }

    /// Copies each cell's value to the lanes that stand for it across a glued edge.
    #[inline(always)]
    pub fn fill_ghosts(&self, row: &mut [i16]) {
        for &(to, from) in &self.ghosts {
            row[to as usize] = row[from as usize];
        }
    }
}

/// The most lanes times moves.
const MAX_WORK: usize = 1 << 17;

/// Every step from a cell to a target that it covers, the short way round.
fn steps(board: &Board, graph: &Graph) -> Vec<Step> {
    let shortest = |gap: i32, side: i32, glued: bool| {
        if glued { (gap + side / 2).rem_euclid(side) - side / 2 } else { gap }
    };
    let mut steps = rustc_hash::FxHashSet::default();
    for (&from, covers) in graph.cells.iter().zip(&graph.covers) {
        steps.extend(covers.iter().map(|&to| graph.cells[to as usize] - from).map(|step| {
            Step::new(
                shortest(step.files, board.files(), board.topology() != Topology::Plane),
                shortest(step.ranks, board.ranks(), board.topology() == Topology::Torus),
            )
        }));
    }
    let mut steps: Vec<Step> = steps.into_iter().collect();
    steps.arrange();
    steps
}

/// For each lane of a block, the sum of a padded row at these offsets from it. Sums saturate.
#[inline(always)]
pub fn gather(row: &[i16], block: usize, offsets: &[usize]) -> [i16; BLOCK] {
    let mut sums = [0i16; BLOCK];
    for &offset in offsets {
        let values = &row[block * BLOCK + offset..][..BLOCK];
        for lane in 0..BLOCK {
            sums[lane] = sums[lane].saturating_add(values[lane]);
        }
    }
    sums
}
