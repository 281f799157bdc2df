//! Any solution by its number, without keeping solutions.
//!
//! A bookmark is the position just before a slice that has solutions. When bookmarks outgrow
//! their memory, every other one goes and the spacing doubles.

use std::sync::Arc;

use super::Selection;
use super::list::{Numbered, seek};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::model::Decision;
use crate::puzzles::Family;
use crate::search::{Branch, Keep, Position, SLICE_WORK, Search, SliceResult};

const MAX_BYTES: usize = 40 << 20;

/// The record of a walk. Cloning copies only pointers to the bookmarks.
#[derive(Clone)]
pub struct Bookmarks {
    marks: Vec<Arc<Position>>,
    /// Where the walk has got to.
    position: Position,
    bytes: usize,
    max_bytes: usize,
    spacing: u64,
    work_since_mark: u64,
}

impl Bookmarks {
    /// Bookmarks for a walk from this position. What lies before it is replayed from the start.
    pub fn new(position: Position) -> Self {
        Self::within(position, MAX_BYTES, SLICE_WORK)
    }

    /// Bookmarks in this much memory, at first this much work apart.
    pub(super) fn within(position: Position, max_bytes: usize, spacing: u64) -> Self {
        let marks = vec![Arc::new(Position::start())];
        Self { marks, position, bytes: 0, max_bytes, spacing, work_since_mark: u64::MAX }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Follows the walk past its next slice.
    pub fn pass(&mut self, result: &SliceResult) {
        if !result.tally.is_empty() && self.work_since_mark >= self.spacing {
            let mark =
                Position { tally: self.position.tally.without_traces(), open: self.position.open.clone() };
            self.bytes += bytes(&mark);
            self.marks.push(Arc::new(mark));
            self.work_since_mark = 0;
            if self.bytes > self.max_bytes {
                self.marks = self.marks.iter().step_by(2).cloned().collect();
                self.bytes = self.marks.iter().map(|mark| bytes(mark)).sum();
                self.spacing = self.spacing.saturating_mul(2);
            }
        }
        self.work_since_mark = self.work_since_mark.saturating_add(result.work);
        self.position.commit(result);
    }

    /// The solutions with these numbers, which must not decrease. Those past the end are left out.
    pub fn fetch(
        &self,
        family: &dyn Family,
        search: &dyn Search,
        selection: Selection,
        numbers: impl IntoIterator<Item = u128>,
        control: &Control,
    ) -> Result<Vec<Numbered>> {
        let count = |position: &Position| selection.count(&position.tally, family);
        let mut numbers = numbers.into_iter().filter(|&number| number > 0).peekable();
        let mut found = Vec::new();
        let mut position: Option<Position> = None;
        let mut idle_work = 0;
        while let Some(&wanted) = numbers.peek() {
            control.check()?;
            let mark = &self.marks[self.marks.partition_point(|mark| count(mark) < wanted) - 1];
            let further = |position: &Position| Selection::default().count(&position.tally, family);
            let position = match position.take_if(|position| further(position) >= further(mark)) {
                Some(current) => position.insert(current),
                None => position.insert(Position::clone(mark)),
            };
            if idle_work > 4 * search.slice_work() {
                seek(family, search, position, selection, wanted, control)?;
            }
            let mut passed = count(position);
            let Some(result) = position.step(search, search.slice_work(), Keep::All) else { break };
            idle_work += result.work;
            for class in result.solutions {
                let last = passed + selection.weight(class.label, family);
                if numbers.peek().is_some_and(|&number| number <= last) {
                    let members = selection.members(class, family);
                    while let Some(number) = numbers.next_if(|&number| number <= last) {
                        found.push(Numbered {
                            number,
                            solution: members[(number - passed - 1) as usize].clone(),
                        });
                    }
                    idle_work = 0;
                }
                passed = last;
            }
        }
        Ok(found)
    }
}

/// About the memory that a bookmark holds: its branches, and a few paths that no other shares.
fn bytes(mark: &Position) -> usize {
    let depth = mark.open.last().map_or(0, |branch| branch.decisions().count());
    256 + mark.open.len() * size_of::<Branch>() + 3 * depth * size_of::<Decision>()
}
