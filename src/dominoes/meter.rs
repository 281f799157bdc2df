//! Progress through a count whose parts run in parallel.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::Result;
use crate::search::Control;

/// Turns work done, in any unit, into reports to a [`Control`].
pub struct Meter<'a> {
    control: &'a Control,
    /// `None` for a part of some larger work, which reports for it.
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
