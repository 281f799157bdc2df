//! Which solution is in view: the filter, the number and a window of fetched solutions.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use crate::base::error::Result;
use crate::model::{SymmetryType, Tag};
use crate::runtime::Selection;
use crate::runtime::explore::Queries;
use crate::runtime::task::{Task, Waker};
use crate::tui::composition::ShownSolution;

/// The most solutions fetched on each side of those wanted, and the most cells in them all.
const MAX_MARGIN: u128 = 128;
const MAX_MARGIN_CELLS: usize = 200_000;

/// A line of the filter's menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Everything,
    Symmetry(SymmetryType),
    Tag(Tag),
}

pub struct Browser {
    pub selection: Selection,
    /// `None` while the board follows the search.
    pub number: Option<u128>,
    /// Solutions with consecutive numbers.
    window: Vec<Arc<ShownSolution>>,
    /// The numbers last asked for, whether or not they came.
    asked: Option<RangeInclusive<u128>>,
    fetch: Task<Result<Vec<Arc<ShownSolution>>>>,
}

impl Choice {
    /// The selection with this choice made, or unmade if it was made already.
    pub fn toggled(self, selection: Selection) -> Selection {
        let on = !self.is_on(selection);
        match self {
            Self::Everything => Selection { symmetry: None, tag: None, ..selection },
            Self::Symmetry(symmetry) => Selection { symmetry: on.then_some(symmetry), ..selection },
            Self::Tag(tag) => Selection { tag: on.then_some(tag), ..selection },
        }
    }

    pub fn is_on(self, selection: Selection) -> bool {
        match self {
            Self::Everything => selection.symmetry.is_none() && selection.tag.is_none(),
            Self::Symmetry(symmetry) => selection.symmetry == Some(symmetry),
            Self::Tag(tag) => selection.tag == Some(tag),
        }
    }
}

impl Browser {
    pub fn new(wake: &Waker) -> Self {
        let selection = Selection::default();
        Self { selection, number: None, window: Vec::new(), asked: None, fetch: Task::new(wake) }
    }

    /// Changes the filter, and so the numbering.
    pub fn select(&mut self, selection: Selection) {
        (self.selection, self.window, self.asked) = (selection, Vec::new(), None);
        self.fetch.abandon();
    }

    pub fn get(&self, number: u128) -> Option<&Arc<ShownSolution>> {
        self.window.get(usize::try_from(number.checked_sub(self.window.first()?.number()?)?).ok()?)
    }

    /// The last solution fetched.
    pub fn newest(&self) -> Option<&Arc<ShownSolution>> {
        self.window.last()
    }

    pub fn fetch_age(&self) -> Option<Duration> {
        self.fetch.age()
    }

    /// Sees that these solutions, of the `count` that a search has met in this time, are here or on their way.
    pub fn want(&mut self, wanted: RangeInclusive<u128>, count: u128, queries: Queries, elapsed: Duration) {
        let (first, last) = wanted.into_inner();
        let asked = self.asked.as_ref().is_some_and(|asked| asked.contains(&first) && asked.contains(&last));
        // While following the search the goal keeps moving, so each fetch is left to finish.
        if asked || self.number.is_none() && self.fetch.is_busy() {
            return;
        }
        // Neighbours come too where they take the search no more than a few milliseconds.
        let cheap = (count as f64 * 0.005 / elapsed.as_secs_f64()) as u128;
        let cells = queries.problem().family().board().map_or(MAX_MARGIN_CELLS / 8, |board| board.len());
        let margin = cheap.min(MAX_MARGIN).min((MAX_MARGIN_CELLS / cells) as u128);
        let numbers = first.saturating_sub(margin).max(1)..=(last + margin).min(count);
        self.asked = Some(numbers.clone());
        let selection = self.selection;
        self.fetch.replace(move |context| {
            let found = queries.solutions(selection, numbers, &context.control)?;
            Ok(found.into_iter().map(|found| ShownSolution::numbered(selection, found)).collect())
        });
    }

    pub fn collect(&mut self) -> Result<()> {
        if let Some(window) = self.fetch.collect() {
            self.window = window?;
        }
        Ok(())
    }
}
