//! One piece of work at a time off the drawing thread, where the newest request wins.
//!
//! Results cross the threads boxed, so that the channel and the thread are compiled once for all their types.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::base::control::Control;

/// Tells whoever draws the screen, from any thread, that there is news.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

type Work<T> = Box<dyn FnOnce(&Context<T>) -> T + Send>;

/// Dropping a task stops its work without waiting.
pub struct Task<T> {
    running: Option<Running>,
    waiting: Option<Work<T>>,
    wake: Waker,
}

struct Running {
    messages: Receiver<Message>,
    control: Arc<Control>,
    since: Instant,
}

struct Message {
    result: Box<dyn Any + Send>,
    is_final: bool,
}

/// The work's side of a task.
pub struct Context<T> {
    pub control: Arc<Control>,
    messages: Sender<Message>,
    wake: Waker,
    result: PhantomData<fn(T)>,
}

impl<T: Send + 'static> Context<T> {
    /// Hands over a result that a better one will follow.
    pub fn report(&self, interim: T) {
        self.send(interim, false);
    }

    fn send(&self, result: T, is_final: bool) {
        if self.messages.send(Message { result: Box::new(result), is_final }).is_ok() {
            (self.wake)();
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.control.stop();
    }
}

/// Starts a thread that is never joined.
pub fn detach(work: Box<dyn FnOnce() + Send>) {
    thread::spawn(work);
}

impl<T: Send + 'static> Task<T> {
    pub fn new(wake: &Waker) -> Self {
        Self { running: None, waiting: None, wake: wake.clone() }
    }

    /// Starts the work now. Whatever was running is stopped, and never heard from.
    pub fn replace(&mut self, work: impl FnOnce(&Context<T>) -> T + Send + 'static) {
        let ((sender, messages), control) = (channel(), Arc::<Control>::default());
        let context = Context {
            control: control.clone(),
            messages: sender,
            wake: self.wake.clone(),
            result: PhantomData,
        };
        detach(Box::new(move || context.send(work(&context), true)));
        (self.running, self.waiting) = (Some(Running { messages, control, since: Instant::now() }), None);
    }

    /// Starts the work when what is running has ended, unless other work is asked for first.
    pub fn queue(&mut self, work: impl FnOnce(&Context<T>) -> T + Send + 'static) {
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
    pub fn collect_within(&mut self, wait: Duration) -> Option<T> {
        let mut newest = None;
        loop {
            match self.running.as_ref()?.messages.recv_timeout(wait) {
                Ok(Message { result, is_final }) => {
                    newest = result.downcast().ok().map(|result| *result);
                    if is_final {
                        break;
                    }
                }
                Err(RecvTimeoutError::Timeout) => return newest,
                // The work panicked. The panic hook ends the explorer, but a test has no such hook.
                Err(RecvTimeoutError::Disconnected) if cfg!(test) => panic!("a task panicked"),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.running = None;
        if let Some(work) = self.waiting.take() {
            self.replace(work);
        }
        newest
    }
}
