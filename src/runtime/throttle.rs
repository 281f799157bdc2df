//! Reporting only so often.

use std::time::{Duration, Instant};

pub struct Throttle {
    every: Duration,
    last: Instant,
}

impl Throttle {
    pub fn new(every: Duration) -> Self {
        Self { every, last: Instant::now() }
    }

    /// Whether it is time for a report, which is then taken as made.
    pub fn is_due(&mut self) -> bool {
        let is_due = self.last.elapsed() >= self.every;
        if is_due {
            self.last = Instant::now();
        }
        is_due
    }
}
