//! The work that a run has done, in a form that outlives it.

use std::time::Duration;

use crate::base::error::Result;
use crate::methods::Allowed;
use crate::plan::{Instance, Progress, SearchState, Want};
use crate::puzzles::Family;
use crate::runtime::{Answer, Job};

/// What a run had counted and how far it had searched. A later run of the same problem starts from it.
#[derive(Clone, Debug, Default)]
pub struct Work {
    /// Its `counted` is there only if the counter had nothing more to add.
    pub progress: Progress,
    pub time: Duration,
}

impl Work {
    /// Work that took less time than this is done again so soon that only its answer is worth keeping.
    pub const QUICK: Duration = Duration::from_secs(1);

    pub fn of_search(search: Option<SearchState>) -> Self {
        Self { progress: Progress::of_search(search), time: Duration::ZERO }
    }

    /// Whether it holds a finished count of the whole problem.
    pub fn has_count(&self, instance: &Instance) -> bool {
        let is_whole = |search: &SearchState| search.only.is_none() && search.is_finished(instance);
        self.progress.counted.is_some() || self.progress.search.as_ref().is_some_and(is_whole)
    }

    pub fn unfinished_search(&self, instance: &Instance) -> Option<&SearchState> {
        self.progress.search.as_ref().filter(|search| !search.is_finished(instance))
    }

    pub fn job(&self) -> Job {
        Job { progress: self.progress.clone(), ..Job::new(Want::Classes, Allowed::ALL) }
    }

    /// The answer of a finished count. It fails if the counter and a finished search disagree.
    pub fn count(&self, family: &dyn Family) -> Result<Answer> {
        let mut job = self.job();
        job.progress.search.take_if(|search| !search.is_finished(family.instance()));
        job.answer(family)
    }

    /// The best of two lots of work on one problem: either one's count, and the search that has come further.
    pub fn merged(mut self, earlier: Self, instance: &Instance) -> Self {
        let advance = |work: &Self| {
            let search = work.progress.search.as_ref()?;
            Some((search.is_finished(instance), search.position.tally.classes(None), work.time))
        };
        if advance(&earlier) > advance(&self) {
            self.progress.search = earlier.progress.search;
        }
        if self.progress.counted.is_none() {
            self.progress.counted = earlier.progress.counted;
            self.progress.used = earlier.progress.used;
        }
        self.time = self.time.max(earlier.time);
        self
    }
}
