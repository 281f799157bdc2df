//! What a choice of empty lines leaves for the queens to do.

use crate::geometry::Board;
use crate::puzzles::chess::fast::search::queens::layout::{CellSet, Layout, LineCells, LineSet};
use crate::puzzles::chess::fast::search::queens::matching::Matching;

#[derive(Clone, Copy)]
pub struct FilesAndRanks {
    pub files: LineSet,
    pub ranks: LineSet,
}

impl FilesAndRanks {
    /// All the board's other lines.
    #[inline(always)]
    pub fn others(self, board: &Board) -> Self {
        Self {
            files: LineSet::all(board.files() as u32).without(self.files),
            ranks: LineSet::all(board.ranks() as u32).without(self.ranks),
        }
    }
}

/// The cells where an empty file meets an empty rank.
pub struct Crossings<const W: usize> {
    pub cells: CellSet<W>,
    /// Every cell of the empty lines.
    pub on_empty_lines: CellSet<W>,
    /// Two matchings of the crossings: one made rank by rank, and one file by file.
    pub matchings: [CellSet<W>; 2],
}

impl<const W: usize> Crossings<W> {
    #[inline(always)]
    pub fn of(empty: FilesAndRanks, layout: &Layout<W>) -> Self {
        let (files, by_files) = matched(&layout.files, empty.files, &layout.ranks, empty.ranks);
        let (ranks, by_ranks) = matched(&layout.ranks, empty.ranks, &layout.files, empty.files);
        Self { cells: files & ranks, on_empty_lines: files | ranks, matchings: [by_ranks, by_files] }
    }
}

/// The cells of some lines, and a matching of their crossings with the lines `across` them.
#[inline(always)]
fn matched<const W: usize>(
    cells: &LineCells<W>,
    lines: LineSet,
    cells_across: &LineCells<W>,
    across: LineSet,
) -> (CellSet<W>, CellSet<W>) {
    let mut matching = Matching::default();
    let mut all = CellSet::EMPTY;
    let mut matched = CellSet::EMPTY;
    for line in lines.inwards() {
        matched = matched | (cells.on(line) & cells_across.on_any(matching.add(line, across)));
        all = all | cells.on(line);
    }
    (all, matched)
}
