//! Lets one thread pause, stop and watch work that runs on others.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use super::error::{Error, Result};
use super::files::DRAFT_PREFIX;
use crate::base::parallel::lock;

/// Shared by a piece of work and whoever watches it.
#[derive(Debug, Default)]
pub struct Control {
    /// The most bytes that a counter may take, in place of the limit that the whole run has.
    pub memory: Option<usize>,
    pub rows: Option<RowFiles>,
    stopped: AtomicBool,
    paused: Mutex<bool>,
    woken: Condvar,
    deadline: Mutex<Option<Instant>>,
    gauge: Mutex<Gauge>,
}

/// How far the work has gone.
#[derive(Debug, Default)]
struct Gauge {
    /// Which stage the work is in, and of how many.
    stage: Option<[usize; 2]>,
    /// The share of that stage that is done.
    share: f64,
    /// The number of pieces that is being tried in one part of a problem, if the share is only of that.
    trial: Option<u32>,
}

/// Where and how often the transfer-matrix counter saves its rows of states.
#[derive(Debug)]
pub struct RowFiles {
    pub folder: PathBuf,
    pub every: Duration,
}

impl RowFiles {
    pub const EXTENSION: &str = "row";
    /// How often a checkpoint and its rows are saved.
    pub const SAVE_EVERY: Duration = Duration::from_secs(2);

    /// The folder beside a checkpoint in which the counter keeps its rows.
    pub fn beside(checkpoint: &Path) -> Self {
        Self { folder: checkpoint.with_added_extension("rows"), every: Self::SAVE_EVERY }
    }

    /// Removes the rows, any that a killed process left half written, and the folder if they were all that it held.
    pub fn remove(&self) {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_ours = |file: &PathBuf| {
            let is_draft =
                file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(DRAFT_PREFIX));
            is_draft || file.extension().is_some_and(|own| own == Self::EXTENSION)
        };
        for row in files.filter(is_ours) {
            _ = fs::remove_file(row);
        }
        _ = fs::remove_dir(&self.folder);
    }
}

impl Control {
    /// A control that stops the work by itself after this long.
    pub fn with_timeout(timeout: Option<Duration>) -> Self {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { deadline: deadline.into(), ..Self::default() }
    }

    /// Stops the work at this time, unless it is to stop sooner.
    pub fn stop_at(&self, time: Instant) {
        let mut deadline = lock(&self.deadline);
        *deadline = Some(deadline.map_or(time, |sooner| sooner.min(time)));
    }

    /// Sleeps while the work is paused, and fails once it is stopped. Work calls this every few milliseconds.
    pub fn check(&self) -> Result<()> {
        let paused = lock(&self.paused);
        drop(self.woken.wait_while(paused, |paused| *paused && !self.stopped.load(Relaxed)));
        if self.is_stopped() { Err(Error::Stopped) } else { Ok(()) }
    }

    pub fn is_stopped(&self) -> bool {
        let deadline = *lock(&self.deadline);
        self.stopped.load(Relaxed) || deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
        self.pause(false);
    }

    pub fn pause(&self, paused: bool) {
        *lock(&self.paused) = paused;
        self.woken.notify_all();
    }

    /// Starts one of so many equal stages of the work.
    pub fn begin_stage(&self, stage: usize, stages: usize) {
        *lock(&self.gauge) = Gauge { stage: Some([stage, stages]), share: 0.0, trial: None };
    }

    /// Says what share of the present stage is done, from 0 to 1.
    pub fn report(&self, share: f64) {
        self.report_trial(None, share);
    }

    /// The same for the trial of one number of pieces, after which there may be more.
    pub fn report_trial(&self, pieces: Option<u32>, share: f64) {
        let mut gauge = lock(&self.gauge);
        gauge.share = share;
        gauge.trial = pieces;
    }

    /// The number of pieces that [`progress`](Self::progress) is for, if that is not for all the work.
    pub fn trial(&self) -> Option<u32> {
        lock(&self.gauge).trial
    }

    /// The share of all the stages that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let gauge = lock(&self.gauge);
        let [stage, stages] = gauge.stage.unwrap_or([0, 1]);
        (stage as f64 + gauge.share) / stages as f64
    }
}

/// Turns work done, in any unit and on any thread, into reports to a [`Control`].
pub struct Meter<'a> {
    control: &'a Control,
    /// The total work expected. It is `None` if this is part of a larger task, which does the reporting.
    planned: Option<u64>,
    done: AtomicU64,
}

impl<'a> Meter<'a> {
    pub fn new(control: &'a Control, planned: u64) -> Self {
        Self { control, planned: Some(planned.max(1)), done: AtomicU64::new(0) }
    }

    /// A meter that pauses and stops, but reports nothing.
    pub fn silent(control: &'a Control) -> Self {
        Self { control, planned: None, done: AtomicU64::new(0) }
    }

    /// Notes some work done. Waits while the count is paused, and fails once it is stopped.
    pub fn advance(&self, work: u64) -> Result<()> {
        if let Some(planned) = self.planned {
            let done = self.done.fetch_add(work, Relaxed) + work;
            self.control.report((done as f64 / planned as f64).min(1.0));
        }
        self.check()
    }

    /// As [`Meter::advance`], in the midst of work that was not planned for.
    pub fn check(&self) -> Result<()> {
        self.control.check()
    }
}
