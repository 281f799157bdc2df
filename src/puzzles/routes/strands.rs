//! Some moves, put end to end.

use rustc_hash::{FxHashMap, FxHashSet};

use super::rules::End;
use super::rules::{Part, Rules};
use crate::base::sorting::Arrange;
use crate::geometry::{Cell, Marks, Picture};
use crate::model::Placement;

impl Rules {
    /// The moves among some placements and those after `with`, sorted.
    pub fn moves_among(&self, placements: &[Placement]) -> Vec<usize> {
        let mut numbers: Vec<usize> = self.pins.iter().filter_map(|&pin| self.move_between(pin)).collect();
        for &placement in placements {
            if let Part::Move(number) = self.part(placement) {
                numbers.push(number);
            }
        }
        numbers.arrange();
        numbers.dedup();
        numbers
    }

    /// The cells of each run of these moves, which are sorted. A closed run has its first cell again at its end.
    ///
    /// An open run starts at its lesser end, unless only the other suits `from` and `to`. A closed one starts at its least
    /// cell, and goes first to the lesser of that cell's neighbours.
    pub fn strands(&self, moves: &[usize]) -> Vec<Vec<Cell>> {
        let mut moves_at: FxHashMap<Cell, Vec<usize>> = FxHashMap::default();
        for &number in moves {
            for cell in self.cells_of(number) {
                moves_at.entry(cell).or_default().push(number);
            }
        }
        let mut cells: Vec<Cell> = moves_at.keys().copied().collect();
        cells.sort_unstable();
        let ends = cells.iter().filter(|cell| moves_at[cell].len() % 2 == 1);
        let mut is_used = FxHashSet::default();
        let mut strands = Vec::new();
        for &first in ends.chain(&cells) {
            let mut strand = vec![first];
            let mut last = first;
            while let Some(&number) = moves_at[&last].iter().find(|&&number| is_used.insert(number)) {
                let [one, other] = self.cells_of(number);
                last = if last == one { other } else { one };
                strand.push(last);
            }
            let runs = |from, to| self.may_end(End::From, from) && self.may_end(End::To, to);
            if !runs(first, last) && runs(last, first) {
                strand.reverse();
            }
            if strand.len() > 1 {
                strands.push(strand);
            }
        }
        if self.board.len() == 1 && !self.is_closed {
            strands.push(self.board.cells().collect());
        }
        strands
    }

    /// The moves as lines. If they make one route, its cells are numbered.
    pub fn picture(&self, moves: &[usize]) -> Picture {
        let strands = self.strands(moves);
        let mut marks = Marks::default();
        for strand in strands.iter().filter(|strand| strand.len() == 1 || strand.first() != strand.last()) {
            marks.ends.extend([strand[0], strand[strand.len() - 1]]);
        }
        // Numbers in a row would show the gap between two strands as a move.
        if let [strand] = &strands[..] {
            marks.numbered.clone_from(strand);
            if marks.ends.is_empty() {
                marks.numbered.pop();
            }
        }
        let lines = moves.iter().map(|&number| self.moves.line(number)).collect();
        Picture { chequered: true, lines, marks, ..Picture::of(&self.board) }
    }
}
