//! The parallel walk over a search's slices.
//!
//! Each thread takes the leftmost open branch, runs one slice of it, and puts what is left in its
//! place. Slices are committed in tree order, so the [`Position`] passes through the same states
//! for any number of threads; work done ahead of it is only a cache.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::{Branch, Flow, Keep, Search, Slice, SliceResult, Tally};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::parallel::lock;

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
    pub fn step(&mut self, search: &dyn Search, budget: u64, keep: Keep) -> Option<SliceResult> {
        let result = Slice::run(search, self.open.last()?, budget, keep);
        self.commit(&result);
        Some(result)
    }

    /// Moves past the slice that gave this result.
    pub fn commit(&mut self, result: &SliceResult) {
        self.open.pop();
        self.open.extend(result.open.iter().rev().cloned());
        self.tally.absorb(&result.tally);
    }

    /// See [`Walk::run`]. Work done ahead of the position is lost when it returns.
    pub fn walk(
        &mut self,
        search: &dyn Search,
        keep: Keep,
        control: &Control,
        mut visit: impl FnMut(&Position, SliceResult) -> Flow + Send,
    ) -> Result<()> {
        let mut walk = Walk::new(self.clone(), keep);
        let outcome = walk.run(search, control, &mut visit);
        *self = walk.position;
        outcome
    }
}

/// Sees each slice in order, with the position after it, and holds up the walk while it runs.
pub type Visit<'a> = &'a mut (dyn FnMut(&Position, SliceResult) -> Flow + Send);

/// A position, and the work that threads have done ahead of it.
pub struct Walk {
    position: Position,
    keep: Keep,
    /// In tree order, the leftmost last.
    jobs: Vec<Job>,
    /// How many jobs have been started. Each gets the next number, by which its thread finds it again.
    tickets: u64,
    /// The placements held by jobs that are done.
    waiting: usize,
}

impl Walk {
    pub fn new(position: Position, keep: Keep) -> Self {
        let jobs = position.open.iter().cloned().map(Job::Open).collect();
        Self { position, keep, jobs, tickets: 0, waiting: 0 }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Walks on with every thread of the current rayon pool, until the end or until `visit` breaks.
    /// It may be run again, with the same search.
    pub fn run(&mut self, search: &dyn Search, control: &Control, visit: Visit) -> Result<()> {
        let keep = self.keep;
        let mut state = State { walk: self, visit, sleepers: 0, end: None };
        state.commit();
        let workers = Workers { search, keep, control, state: Mutex::new(state), changed: Condvar::new() };
        rayon::scope(|scope| {
            for _ in 1..rayon::current_num_threads() {
                scope.spawn(|_| workers.work());
            }
            workers.work();
        });
        match workers.lock().end {
            Some(End::Stopped) => Err(Error::Stopped),
            _ => Ok(()),
        }
    }
}

enum Job {
    Open(Branch),
    Running { ticket: u64 },
    Done(SliceResult),
}

/// Why a run ended.
#[derive(Clone, Copy)]
enum End {
    /// The search finished, or `visit` asked to stop.
    Returned,
    /// The control stopped it, or a thread panicked.
    Stopped,
}

struct State<'a> {
    walk: &'a mut Walk,
    visit: Visit<'a>,
    /// The threads that are waiting for a branch.
    sleepers: usize,
    end: Option<End>,
}

/// What the threads of one run share.
struct Workers<'a> {
    search: &'a dyn Search,
    keep: Keep,
    control: &'a Control,
    state: Mutex<State<'a>>,
    changed: Condvar,
}

impl<'a> Workers<'a> {
    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        lock(&self.state)
    }

    /// Runs one thread's share. If it ends for any reason, even a panic that unwinds, it makes the other threads end too.
    fn work(&self) {
        let outcome = catch_unwind(AssertUnwindSafe(|| self.run_slices()));
        self.lock().end.get_or_insert(*outcome.as_ref().unwrap_or(&End::Stopped));
        self.changed.notify_all();
        if let Err(panic) = outcome {
            resume_unwind(panic);
        }
    }

    fn run_slices(&self) -> End {
        while self.control.check().is_ok() {
            let Some((ticket, branch)) = self.take() else { return End::Returned };
            let result = Slice::run(self.search, &branch, self.search.slice_work(), self.keep);
            let mut state = self.lock();
            state.store_result(ticket, result);
            state.commit();
            if state.sleepers > 0 {
                self.changed.notify_all();
            }
        }
        End::Stopped
    }

    /// Waits for the leftmost open branch, or returns `None` when the run is over.
    fn take(&self) -> Option<(u64, Branch)> {
        let mut state = self.lock();
        while state.end.is_none() && !state.walk.jobs.is_empty() {
            let Walk { jobs, tickets, waiting, .. } = &mut *state.walk;
            let open = jobs.iter().rposition(|job| matches!(job, Job::Open(_)));
            // When too many solutions are waiting, only the leftmost job may start, since that is the one they wait
            // for.
            if let Some(at) = open.filter(|at| *waiting < MAX_WAITING || at + 1 == jobs.len()) {
                *tickets += 1;
                if let Job::Open(branch) = std::mem::replace(&mut jobs[at], Job::Running { ticket: *tickets })
                {
                    return Some((*tickets, branch));
                }
            }
            state.sleepers += 1;
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.sleepers -= 1;
        }
        None
    }
}

impl State<'_> {
    /// Puts a slice, and what it left open, in the place of its branch.
    fn store_result(&mut self, ticket: u64, result: SliceResult) {
        let Walk { jobs, waiting, .. } = &mut *self.walk;
        let at = jobs
            .iter()
            .rposition(|job| matches!(job, Job::Running { ticket: running } if *running == ticket));
        let at = at.expect("a running job keeps its place");
        *waiting += size(&result);
        let open: Vec<Job> = result.open.iter().rev().cloned().map(Job::Open).collect();
        jobs.splice(at..=at, open.into_iter().chain([Job::Done(result)]));
    }

    /// Commits every slice that has nothing unfinished before it.
    fn commit(&mut self) {
        while self.end.is_none()
            && let Some(Job::Done(result)) = self.walk.jobs.pop_if(|job| matches!(job, Job::Done(_)))
        {
            self.walk.waiting -= size(&result);
            self.walk.position.commit(&result);
            if (self.visit)(&self.walk.position, result).is_break() {
                self.end = Some(End::Returned);
            }
        }
    }
}

/// Roughly how many words of memory a result's solutions take.
fn size(result: &SliceResult) -> usize {
    result.solutions.iter().map(|solution| solution.placements.len() + 8).sum()
}
