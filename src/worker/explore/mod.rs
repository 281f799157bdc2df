//! The explorer's background work: one [`Run`] for each problem shown.
//!
//! A run has two threads, each with a private pool: one searches and one runs the counters. They
//! report over one bounded channel. Reports of the search are cumulative and are dropped when the
//! channel is full, so a slow screen never slows the count. All else is asked of the run's [`Desk`].

mod desk;
mod heat;
mod stepper;
#[cfg(test)]
mod tests;
mod threads;

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

pub use desk::Desk;
pub use heat::Heat;
pub use stepper::{Deed, Move, Stepper};

use super::bookmarks::Bookmarks;
use super::{Answer, Checkpoint, Hunt, Job, Method, Numbered, Pool};
use crate::error::{Error, Result};
use crate::family::Want;
use crate::input::Files;
use crate::problem::{Problem, stored_file};
use crate::search::{Census, Control};
use crate::stored::{Kind, Stored};

const CHANNEL_CAPACITY: usize = 16;

/// What a run has reported so far.
#[derive(Debug, Default)]
pub struct Status {
    /// Where the search is: its tally, and in its next open branch the partial position.
    pub hunt: Option<Hunt>,
    /// A class met lately, with its number among all classes.
    pub latest: Option<Numbered>,
    /// What a counter or the finished search has given. It is exact, though a fuller one may follow.
    pub answer: Option<Arc<Answer>>,
    pub counting: Activity,
    pub searching: Activity,
}

#[derive(Debug, Default)]
pub enum Activity {
    #[default]
    Running,
    Done,
    /// For a search, [`Error::TooLarge`] means that the problem can only be counted.
    Failed(Error),
}

enum Event {
    Searched {
        hunt: Hunt,
        latest: Option<Numbered>,
    },
    /// `None` withdraws the answer: the search and a counter disagree.
    Answered(Option<Arc<Answer>>),
    SearchEnded(Result<()>, Instant),
    CountEnded(Result<()>, Instant),
}

/// What the threads of a run share.
struct Shared {
    problem: Problem,
    threads: Option<NonZeroUsize>,
    /// Pauses and stops the search and the counters.
    control: Control,
    /// The first exact census, which may let the search skip to the optimum.
    total: OnceLock<Census>,
    /// What is final: the counters' census, and the search once it has finished.
    findings: Mutex<Job>,
    trail: Mutex<Option<Trail>>,
    events: SyncSender<Event>,
    wake: Box<dyn Fn() + Send + Sync>,
}

/// The way that the search has come at its present number of pieces.
#[derive(Clone)]
struct Trail {
    pieces: Option<u32>,
    rule: Option<String>,
    bookmarks: Bookmarks,
}

/// A problem being worked on. Dropping it cancels the work without waiting.
pub struct Run {
    desk: Desk,
    events: Receiver<Event>,
    status: Status,
    worked: Duration,
    /// When the clock was last started, if it is going.
    since: Option<Instant>,
    paused: bool,
}

/// The problem that a phrase names and, if it names a checkpoint, the search saved there.
pub fn open(phrase: &str) -> Result<(Problem, Option<Hunt>)> {
    if let Some(name) = stored_file(phrase) {
        let stored = Stored::open(&name, Files::default().read(&name)?)?;
        if stored.kind == Kind::Checkpoint {
            let Checkpoint { problem, job } = Checkpoint::from_stored(&name, &stored)?;
            if job.part.is_some() {
                return Err(Error::malformed(
                    &name,
                    None,
                    "this is one part of a split search; run it with 'chequer resume'",
                ));
            }
            return Ok((problem, job.hunt));
        }
    }
    Ok((Problem::parse(phrase)?, None))
}

impl Run {
    /// Starts work, or carries on a saved search. `wake` is called whenever [`Run::poll`] has news.
    pub fn start(
        problem: Problem,
        saved: Option<Hunt>,
        threads: Option<NonZeroUsize>,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let (sender, events) = mpsc::sync_channel(CHANNEL_CAPACITY);
        let shared = Arc::new(Shared {
            problem,
            threads,
            control: Control::default(),
            total: OnceLock::new(),
            findings: Mutex::new(Job::new(Want::Classes, Method::Auto)),
            trail: Mutex::new(None),
            events: sender,
            wake: Box::new(wake),
        });
        let since = Some(Instant::now());
        threads::spawn(&shared, saved);
        Self {
            desk: Desk::new(shared),
            events,
            status: Status::default(),
            worked: Duration::ZERO,
            since,
            paused: false,
        }
    }

    pub fn problem(&self) -> &Problem {
        self.desk.problem()
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn desk(&self) -> Desk {
        self.desk.clone()
    }

    /// Takes in all that was reported.
    pub fn poll(&mut self) {
        let ended = |outcome: Result<()>| outcome.map_or_else(Activity::Failed, |()| Activity::Done);
        while let Ok(event) = self.events.try_recv() {
            match event {
                Event::Searched { hunt, latest } => {
                    (self.status.hunt, self.status.latest) = (Some(hunt), latest)
                }
                Event::Answered(answer) => self.status.answer = answer,
                Event::SearchEnded(outcome, when) => {
                    self.status.searching = ended(outcome);
                    self.keep_time(when);
                }
                Event::CountEnded(outcome, when) => {
                    self.status.counting = ended(outcome);
                    self.keep_time(when);
                }
            }
        }
    }

    /// The share of the running counter's work that is done. It changes without a wake-up.
    pub fn counter_progress(&self) -> f64 {
        self.desk.shared.control.progress()
    }

    pub fn is_searching(&self) -> bool {
        matches!(self.status.searching, Activity::Running)
    }

    pub fn is_counting(&self) -> bool {
        matches!(self.status.counting, Activity::Running)
    }

    pub fn is_over(&self) -> bool {
        !self.is_searching() && !self.is_counting()
    }

    pub fn is_paused(&self) -> bool {
        self.paused && !self.is_over()
    }

    /// Pauses or resumes the search and the counters. The desk still answers.
    pub fn pause(&mut self, paused: bool) {
        self.paused = paused;
        self.desk.shared.control.pause(paused);
        self.keep_time(Instant::now());
    }

    /// Stops the search and the counters for good.
    pub fn cancel(&self) {
        self.desk.shared.control.stop();
    }

    /// The time spent working, pauses aside.
    pub fn elapsed(&self) -> Duration {
        self.worked + self.since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    fn keep_time(&mut self, now: Instant) {
        self.worked += self.since.map_or(Duration::ZERO, |since| now.saturating_duration_since(since));
        self.since = (!self.paused && !self.is_over()).then_some(now);
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Shared {
    fn in_pool<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        Pool::new(self.threads)?.run(work)
    }

    fn findings(&self) -> MutexGuard<'_, Job> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds to the findings, and reports the answer that they now give.
    fn publish(&self, add: impl FnOnce(&mut Job)) -> Result<()> {
        let mut findings = self.findings();
        add(&mut findings);
        let answer = findings.answer(self.problem.family()).map(Arc::new);
        self.send(Event::Answered(answer.as_ref().ok().cloned()));
        answer.map(drop)
    }

    fn trail(&self) -> MutexGuard<'_, Option<Trail>> {
        self.trail.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sends what must not be missed. It is lost only if the run was dropped.
    fn send(&self, event: Event) {
        if self.events.send(event).is_ok() {
            (self.wake)();
        }
    }

    /// Sends what the next report will supersede, unless the channel is full.
    fn offer(&self, event: Event) {
        if self.events.try_send(event).is_ok() {
            (self.wake)();
        }
    }
}

impl Trail {
    fn hunt(&self) -> Hunt {
        Hunt { pieces: self.pieces, rule: self.rule.clone(), position: self.bookmarks.position().clone() }
    }
}
