//! The progress bar, which appears only on a terminal and only for work that takes a while.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const STEPS: u64 = 1000;

/// An estimate of the share done may fall a little. If it falls to this fraction of its highest, another pass has begun.
const SETBACK: f64 = 0.25;

/// Leaves the screen when it is dropped.
pub struct Bar {
    bar: Option<ProgressBar>,
    created: Instant,
    /// When the work began, unless some of it was done in an earlier run.
    outset: Option<Instant>,
    doing: String,
    /// When the present task was first seen, and how much of it was done then.
    start: (Instant, f64),
    /// The most of it that has seemed done since.
    furthest: f64,
}

impl Bar {
    pub fn new() -> Self {
        let now = Instant::now();
        Self {
            bar: None,
            created: now,
            outset: Some(now),
            doing: String::new(),
            start: (now, 0.0),
            furthest: 0.0,
        }
    }

    /// A bar for work that goes on from a checkpoint.
    pub fn resumed() -> Self {
        let mut bar = Self::new();
        bar.outset = None;
        bar
    }

    /// Shows a task and the estimated share of it that is done.
    pub fn show(&mut self, doing: &str, done: f64) {
        if self.doing != doing || done < self.start.1 || done < self.furthest * SETBACK {
            self.doing = doing.to_owned();
            // The first estimates are rough, so a task that starts with the work is measured from nothing.
            self.start = match self.outset {
                Some(outset) if outset.elapsed() < DELAY => (outset, 0.0),
                _ => (Instant::now(), done),
            };
            self.furthest = done;
        }
        self.furthest = self.furthest.max(done);
        if self.created.elapsed() < DELAY || !io::stderr().is_terminal() {
            return;
        }
        let (since, before) = self.start;
        let left = since.elapsed().as_secs_f64() * (1.0 - done) / (done - before);
        let left = Duration::try_from_secs_f64(left).ok().filter(|left| left.as_secs() < 1 << 40);
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent:>3}% {msg}")
                .expect("the template is valid");
            ProgressBar::new(STEPS).with_style(style)
        });
        bar.set_prefix(doing.to_owned());
        bar.set_position((done * STEPS as f64) as u64);
        bar.set_message(left.map_or_else(String::new, |left| format!("about {} left", HumanDuration(left))));
    }

    /// Shows how a task stands, when there is no telling how long it will take.
    pub fn say(&mut self, standing: &str) {
        if self.created.elapsed() >= DELAY && io::stderr().is_terminal() {
            let spinner = self.bar.get_or_insert_with(ProgressBar::new_spinner);
            spinner.set_message(standing.to_owned());
            spinner.tick();
        }
    }

    /// Takes the bar off the screen for a while, so that something else can be written.
    pub fn hide(&mut self) {
        self.created = Instant::now();
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.hide();
    }
}
