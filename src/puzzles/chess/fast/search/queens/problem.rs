//! What the search for lines and the search for cells share: the problem, and how to classify a solution.

use super::layout::{Layout, LineSet};
use crate::base::bits::Bits;
use crate::base::inlined::InlineArray;
use crate::geometry::{Cell, Motion};
use crate::model::SymmetryType;
use crate::puzzles::chess::fast::search::least::type_of_least;
use crate::puzzles::chess::goal::{Guard, guard_of};
use crate::puzzles::chess::one_kind::OneKind;

/// `W` words hold the cells of one colour.
pub struct Queens<const W: usize> {
    pub rules: OneKind,
    pub pieces: u32,
    pub layout: Layout<W>,
}

impl<const W: usize> Queens<W> {
    pub fn new(rules: &OneKind, pieces: u32) -> Self {
        Self { rules: rules.clone(), pieces, layout: Layout::of(&rules.board) }
    }
}

/// The symmetry type of a solution, if it is its class's representative.
pub fn classify(rules: &OneKind, men: &[Cell]) -> Option<SymmetryType> {
    let image = |motion: &Motion| {
        let mut cells: Vec<Cell> = men.iter().map(|&man| motion.apply(man)).collect();
        cells.sort_unstable();
        let key = |line: fn(&Cell) -> i32, side: i32| {
            cells
                .iter()
                .fold(LineSet::NONE, |lines, cell| lines | LineSet::of(line(cell) as u32))
                .key(side as u32)
        };
        (key(|cell| cell.file, rules.board.files()), key(|cell| cell.rank, rules.board.ranks()), cells)
    };
    type_of_least(rules.group.motions(), image)
}

/// A queen is guarded if one of her four lines has another.
pub fn guard(men: &[Cell]) -> Guard {
    let lines = |man: &Cell| {
        Bits([man.file, man.rank, man.file + man.rank, man.file - man.rank + 31].map_inline(|line| 1 << line))
    };
    let mut used = Bits::EMPTY;
    let mut shared = Bits::EMPTY;
    for lines in men.iter().map(lines) {
        shared |= used & lines;
        used |= lines;
    }
    guard_of(!shared.is_empty(), men.iter().all(|man| !(lines(man) & shared).is_empty()))
}
