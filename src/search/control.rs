//! How long work is paused, stopped and watched from another thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};

/// Shared by a piece of work and whoever watches it.
#[derive(Debug, Default)]
pub struct Control {
    stopped: AtomicBool,
    paused: Mutex<bool>,
    woken: Condvar,
    deadline: Option<Instant>,
    /// The bits of an `f64`.
    progress: AtomicU64,
}

impl Control {
    /// A control that stops the work by itself after this long.
    pub fn with_timeout(timeout: Option<Duration>) -> Self {
        Self { deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)), ..Self::default() }
    }

    /// Sleeps while the work is paused, and fails once it is stopped. Work calls this every few milliseconds.
    pub fn check(&self) -> Result<()> {
        let paused = self.paused.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.woken.wait_while(paused, |paused| *paused && !self.stopped.load(Relaxed)));
        if self.is_stopped() { Err(Error::Stopped) } else { Ok(()) }
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed) || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
        self.pause(false);
    }

    pub fn pause(&self, paused: bool) {
        *self.paused.lock().unwrap_or_else(PoisonError::into_inner) = paused;
        self.woken.notify_all();
    }

    /// Says what share of a counter's work is done, from 0 to 1.
    pub fn report(&self, share: f64) {
        self.progress.store(share.to_bits(), Relaxed);
    }

    pub fn progress(&self) -> f64 {
        f64::from_bits(self.progress.load(Relaxed))
    }
}
