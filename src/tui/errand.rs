//! One piece of work at a time off the drawing thread, where the newest request wins.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::events::Waker;
use crate::search::Control;

type Work<T> = Box<dyn FnOnce(&Task<T>) -> T + Send>;

/// Dropping an errand stops its work without waiting.
pub struct Errand<T> {
    running: Option<Running<T>>,
    waiting: Option<Work<T>>,
    wake: Waker,
}

struct Running<T> {
    results: Receiver<Delivery<T>>,
    control: Arc<Control>,
    since: Instant,
}

enum Delivery<T> {
    Interim(T),
    Final(T),
}

/// The work's side of an errand.
pub struct Task<T> {
    pub control: Arc<Control>,
    results: Sender<Delivery<T>>,
    wake: Waker,
}

impl<T> Task<T> {
    /// Hands over a result that a better one will follow.
    pub fn report(&self, interim: T) {
        self.deliver(Delivery::Interim(interim));
    }

    fn deliver(&self, delivery: Delivery<T>) {
        if self.results.send(delivery).is_ok() {
            (self.wake)();
        }
    }
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.control.stop();
    }
}

impl<T: Send + 'static> Errand<T> {
    pub fn new(wake: &Waker) -> Self {
        Self { running: None, waiting: None, wake: wake.clone() }
    }

    /// Starts the work now. Whatever was running is stopped, and never heard from.
    pub fn replace(&mut self, work: impl FnOnce(&Task<T>) -> T + Send + 'static) {
        let ((sender, results), control) = (channel(), Arc::<Control>::default());
        let task = Task { control: control.clone(), results: sender, wake: self.wake.clone() };
        thread::spawn(move || task.deliver(Delivery::Final(work(&task))));
        (self.running, self.waiting) = (Some(Running { results, control, since: Instant::now() }), None);
    }

    /// Starts the work when what is running has ended, unless other work is asked for first.
    pub fn queue(&mut self, work: impl FnOnce(&Task<T>) -> T + Send + 'static) {
        if self.is_busy() {
            self.waiting = Some(Box::new(work));
        } else {
            self.replace(work);
        }
    }

    pub fn abandon(&mut self) {
        (self.running, self.waiting) = (None, None);
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// How long the present work has been running.
    pub fn age(&self) -> Option<Duration> {
        self.running.as_ref().map(|running| running.since.elapsed())
    }

    /// The control of the work that is running.
    pub fn control(&self) -> Option<&Control> {
        self.running.as_ref().map(|running| &*running.control)
    }

    /// The newest result, if one has come.
    pub fn collect(&mut self) -> Option<T> {
        self.collect_within(Duration::ZERO)
    }

    /// The same after a short wait, for work that is nearly always quick.
    pub fn collect_within(&mut self, patience: Duration) -> Option<T> {
        let mut newest = None;
        loop {
            match self.running.as_ref()?.results.recv_timeout(patience) {
                Ok(Delivery::Interim(result)) => newest = Some(result),
                Err(RecvTimeoutError::Timeout) => return newest,
                // The work panicked. The panic hook ends the explorer, but a test has no such hook.
                Err(RecvTimeoutError::Disconnected) if cfg!(test) => panic!("an errand panicked"),
                Err(RecvTimeoutError::Disconnected) => break,
                Ok(Delivery::Final(result)) => {
                    newest = Some(result);
                    break;
                }
            }
        }
        self.running = None;
        if let Some(work) = self.waiting.take() {
            self.replace(work);
        }
        newest
    }
}
