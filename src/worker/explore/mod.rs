//! The explorer's background work: one [`Run`] for each problem shown.
//!
//! A run has three threads, each with a private pool: one searches, one runs the counters, and one
//! answers requests. They report over one bounded channel. Reports of the search are cumulative and
//! are dropped when the channel is full, so a slow screen never slows the count.

mod heat;
mod requests;
mod threads;

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

pub use heat::Heat;
pub use requests::{Reply, Request};

use super::bookmarks::Bookmarks;
use super::{Answer, Checkpoint, CheckpointFile, Hunt, Job, Method, Numbered};
use crate::error::{Error, Result};
use crate::family::Want;
use crate::input::Files;
use crate::output::Existing;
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
    /// What the counters have given. It is exact.
    pub counted: Option<Census>,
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
    Searched { hunt: Hunt, latest: Option<Numbered> },
    SearchEnded(Result<()>),
    Counted(Census),
    CountEnded(Result<()>),
    Replied { ticket: u64, reply: Result<Reply> },
}

/// What the threads of a run share.
struct Shared {
    problem: Problem,
    threads: Option<NonZeroUsize>,
    /// Pauses and stops the search and the counters.
    control: Control,
    /// The first exact census, which may let the search skip to the optimum.
    total: OnceLock<Census>,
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
    shared: Arc<Shared>,
    events: Receiver<Event>,
    requests: Sender<(u64, Request, Arc<Control>)>,
    /// The ticket and control of the newest request.
    asked: (u64, Arc<Control>),
    status: Status,
    worked: Duration,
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
        let (requests, inbox) = mpsc::channel();
        let shared = Arc::new(Shared {
            problem,
            threads,
            control: Control::default(),
            total: OnceLock::new(),
            trail: Mutex::new(None),
            events: sender,
            wake: Box::new(wake),
        });
        threads::spawn(&shared, saved, inbox);
        let (status, since) = (Status::default(), Some(Instant::now()));
        Self {
            shared,
            events,
            requests,
            asked: Default::default(),
            status,
            worked: Duration::ZERO,
            since,
            paused: false,
        }
    }

    pub fn problem(&self) -> &Problem {
        &self.shared.problem
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Takes in all that was reported, and returns the latest reply to the newest request.
    pub fn poll(&mut self) -> Option<Result<Reply>> {
        let ended = |outcome: Result<()>| outcome.map_or_else(Activity::Failed, |()| Activity::Done);
        let mut newest = None;
        while let Ok(event) = self.events.try_recv() {
            match event {
                Event::Searched { hunt, latest } => {
                    (self.status.hunt, self.status.latest) = (Some(hunt), latest)
                }
                Event::SearchEnded(outcome) => self.status.searching = ended(outcome),
                Event::Counted(census) => self.status.counted = Some(census),
                Event::CountEnded(outcome) => self.status.counting = ended(outcome),
                Event::Replied { ticket, reply } if ticket == self.asked.0 => newest = Some(reply),
                Event::Replied { .. } => {}
            }
        }
        self.keep_time();
        newest
    }

    /// The best that is known: the counters' census, or the search's so far. Only a complete one is final.
    pub fn answer(&self) -> Result<Answer> {
        let family = self.problem().family();
        let Status { hunt, counted, .. } = &self.status;
        let hunt = hunt.clone().filter(|hunt| counted.is_none() || hunt.is_finished(family));
        Job { counted: counted.clone(), hunt, ..Job::new(Want::Classes, Method::Auto) }.answer(family)
    }

    /// The share of the running counter's work that is done. It changes without a wake-up.
    pub fn counter_progress(&self) -> f64 {
        self.shared.control.progress()
    }

    pub fn is_over(&self) -> bool {
        !matches!(self.status.searching, Activity::Running)
            && !matches!(self.status.counting, Activity::Running)
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Pauses or resumes the search and the counters. Requests are still answered.
    pub fn pause(&mut self, paused: bool) {
        self.paused = paused;
        self.shared.control.pause(paused);
        self.keep_time();
    }

    /// Stops the search and the counters for good.
    pub fn cancel(&self) {
        self.shared.control.stop();
    }

    /// The time spent working, pauses aside.
    pub fn elapsed(&self) -> Duration {
        self.worked + self.since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    fn keep_time(&mut self) {
        self.worked = self.elapsed();
        self.since = (!self.paused && !self.is_over()).then(Instant::now);
    }

    /// Asks for something in the background, and cancels the request before it.
    pub fn ask(&mut self, request: Request) {
        self.asked.1.stop();
        self.asked = (self.asked.0 + 1, Arc::default());
        // The thread that answers lives as long as this sender, unless it never started.
        let _ = self.requests.send((self.asked.0, request, self.asked.1.clone()));
    }

    /// Saves the search as it stands, for `chequer resume` or the explorer to carry on.
    pub fn save(&self, path: &Path, existing: Existing) -> Result<()> {
        let hunt = self.shared.trail().as_ref().map(Trail::hunt);
        let job = Job { hunt, ..Job::new(Want::Classes, Method::Search) };
        CheckpointFile::create(path, existing, &Checkpoint { problem: self.problem().clone(), job }).map(drop)
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.cancel();
        self.asked.1.stop();
    }
}

impl Shared {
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
