//! The parallel walk over a search's slices.
//!
//! Each thread takes the leftmost open branch, runs one slice of it, and puts what is left in its
//! place. Slices are committed in tree order, so the [`Position`] passes through the same states
//! for any number of threads; work done ahead of it is only a cache.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::{Branch, Control, Flow, Harvest, Keep, Search, Slice, Tally};
use crate::error::{Error, Result};

/// The most placements that may wait in solutions found ahead of the position.
const MAX_WAITING: usize = 4 << 20;

/// How far a search has come: all that is needed to carry on.
#[derive(Clone, Debug)]
pub struct Position {
    /// The classes before this point.
    pub tally: Tally,
    /// The branches after it, the next one last.
    pub open: Vec<Branch>,
}

impl Position {
    pub fn start() -> Self {
        Self { tally: Tally::default(), open: vec![Branch::root()] }
    }

    pub fn is_finished(&self) -> bool {
        self.open.is_empty()
    }

    /// The estimated share of the search that is still open.
    pub fn share_left(&self) -> f64 {
        self.open.iter().map(|branch| branch.share).sum()
    }

    /// Runs the next slice on this thread, or returns `None` at the end.
    pub fn step(&mut self, search: &dyn Search, budget: u64, keep: Keep) -> Option<Harvest> {
        let harvest = Slice::run(search, self.open.last()?, budget, keep);
        self.commit(&harvest);
        Some(harvest)
    }

    /// Moves past the slice that gave this harvest.
    pub fn commit(&mut self, harvest: &Harvest) {
        self.open.pop();
        self.open.extend(harvest.open.iter().rev().cloned());
        self.tally.absorb(&harvest.tally);
    }

    /// Walks on with every thread of the current rayon pool, until the end or until `visit` breaks.
    ///
    /// `visit` sees each slice in order, with the position after it, and holds up the walk while it runs.
    pub fn walk(
        &mut self,
        search: &dyn Search,
        keep: Keep,
        control: &Control,
        visit: impl FnMut(&Position, Harvest) -> Flow + Send,
    ) -> Result<()> {
        let jobs = self.open.iter().cloned().map(Job::Open).collect();
        let state = State { position: self, visit, jobs, tickets: 0, waiting: 0, sleepers: 0, end: None };
        let walk = Walk { search, keep, control, state: Mutex::new(state), changed: Condvar::new() };
        rayon::scope(|scope| {
            (1..rayon::current_num_threads()).for_each(|_| scope.spawn(|_| walk.work()));
            walk.work();
        });
        match walk.lock().end {
            Some(End::Stopped) => Err(Error::Stopped),
            _ => Ok(()),
        }
    }
}

enum Job {
    Open(Branch),
    Running { ticket: u64 },
    Done(Harvest),
}

#[derive(Clone, Copy)]
enum End {
    Left,
    Stopped,
}

struct State<'a, V> {
    position: &'a mut Position,
    visit: V,
    /// In tree order, the leftmost last.
    jobs: Vec<Job>,
    tickets: u64,
    /// The placements held by jobs that are done.
    waiting: usize,
    sleepers: usize,
    end: Option<End>,
}

struct Walk<'a, V> {
    search: &'a dyn Search,
    keep: Keep,
    control: &'a Control,
    state: Mutex<State<'a, V>>,
    changed: Condvar,
}

impl<'a, V: FnMut(&Position, Harvest) -> Flow> Walk<'a, V> {
    fn lock(&self) -> MutexGuard<'_, State<'a, V>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One thread's part. However it ends, the other threads end too.
    fn work(&self) {
        let outcome = catch_unwind(AssertUnwindSafe(|| self.run_slices()));
        self.lock().end.get_or_insert(*outcome.as_ref().unwrap_or(&End::Stopped));
        self.changed.notify_all();
        if let Err(panic) = outcome {
            resume_unwind(panic);
        }
    }

    fn run_slices(&self) -> End {
        while let Some((ticket, branch)) = self.take() {
            if self.control.check().is_err() {
                return End::Stopped;
            }
            let harvest = Slice::run(self.search, &branch, self.search.slice_work(), self.keep);
            let mut state = self.lock();
            state.finish(ticket, harvest);
            if state.sleepers > 0 {
                self.changed.notify_all();
            }
        }
        End::Left
    }

    /// Waits for the leftmost open branch, or returns `None` when the walk is over.
    fn take(&self) -> Option<(u64, Branch)> {
        let mut state = self.lock();
        while state.end.is_none() && !state.jobs.is_empty() {
            let open = state.jobs.iter().rposition(|job| matches!(job, Job::Open(_)));
            if let Some(at) = open.filter(|at| state.waiting < MAX_WAITING || at + 1 == state.jobs.len()) {
                state.tickets += 1;
                let ticket = state.tickets;
                if let Job::Open(branch) = std::mem::replace(&mut state.jobs[at], Job::Running { ticket }) {
                    return Some((ticket, branch));
                }
            }
            state.sleepers += 1;
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.sleepers -= 1;
        }
        None
    }
}

impl<V: FnMut(&Position, Harvest) -> Flow> State<'_, V> {
    /// Files a slice in its place, and commits every slice that has nothing unfinished before it.
    fn finish(&mut self, ticket: u64, harvest: Harvest) {
        let size = |harvest: &Harvest| {
            harvest.solutions.iter().map(|solution| solution.placements.len() + 8).sum::<usize>()
        };
        let at = self
            .jobs
            .iter()
            .rposition(|job| matches!(job, Job::Running { ticket: running } if *running == ticket));
        let at = at.expect("a running job keeps its place");
        self.waiting += size(&harvest);
        let open: Vec<Job> = harvest.open.iter().rev().cloned().map(Job::Open).collect();
        self.jobs.splice(at..=at, open.into_iter().chain([Job::Done(harvest)]));
        while self.end.is_none()
            && let Some(Job::Done(harvest)) = self.jobs.pop_if(|job| matches!(job, Job::Done(_)))
        {
            self.waiting -= size(&harvest);
            self.position.commit(&harvest);
            if (self.visit)(self.position, harvest).is_break() {
                self.end = Some(End::Left);
            }
        }
    }
}
