//! Everything that can wake the explorer, on one channel. With nothing on it the explorer sleeps.
//!
//! The threads here are never joined: crossterm's reader cannot be interrupted, and spins once its
//! terminal has gone, so only the end of the process ends it.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Instant;

use crate::runtime::task::Waker;

/// The number of the hang-up signal, which also stands for any other loss of the terminal.
pub const HANG_UP: i32 = 1;

pub enum Event {
    Input(crossterm::event::Event),
    /// Background work has something to show.
    News,
    /// A signal that asks the process to end.
    End(i32),
    Suspend,
    Continued,
    /// Another thread panicked with this message.
    Panic(String),
}

pub struct Events {
    sender: Sender<Event>,
    receiver: Receiver<Event>,
    /// Whether news is already on the channel, so that it never piles up.
    woken: Arc<AtomicBool>,
}

impl Events {
    pub fn new() -> Self {
        let (sender, receiver) = channel();
        Self { sender, receiver, woken: Arc::default() }
    }

    pub fn waker(&self) -> Waker {
        let (sender, woken) = (self.sender.clone(), self.woken.clone());
        Arc::new(move || {
            if !woken.swap(true, Ordering::SeqCst) {
                _ = sender.send(Event::News);
            }
        })
    }

    pub fn panic_handler(&self) -> impl Fn(String) + Send + Sync + 'static {
        let sender = self.sender.clone();
        move |message| _ = sender.send(Event::Panic(message))
    }

    /// Starts to read keys, once the terminal is in raw mode.
    pub fn read_input(&self) -> io::Result<()> {
        self.spawn("input", |sender| {
            while let Ok(event) = crossterm::event::read() {
                _ = sender.send(Event::Input(event));
            }
            _ = sender.send(Event::End(HANG_UP));
        })
    }

    #[cfg(unix)]
    pub fn watch_signals(&self) -> io::Result<()> {
        use rustix::event::{PollFd, PollFlags, poll};
        use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

        let mut signals =
            signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
        self.spawn("signals", move |sender| {
            for signal in &mut signals {
                _ = sender.send(match signal {
                    SIGTSTP => Event::Suspend,
                    SIGCONT => Event::Continued,
                    _ => Event::End(signal),
                });
            }
        })?;
        // No signal comes if the session's leader outlives its terminal.
        self.spawn("hang-up", |sender| {
            let terminal = io::stdout();
            // Linux reports a hang-up unasked, but macOS watches only for what it is asked.
            let mut watched = [PollFd::new(&terminal, PollFlags::HUP)];
            while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
            if watched[0].revents().contains(PollFlags::HUP) {
                _ = sender.send(Event::End(HANG_UP));
            }
        })
    }

    #[cfg(not(unix))]
    pub fn watch_signals(&self) -> io::Result<()> {
        Ok(())
    }

    fn spawn(&self, name: &str, watch: impl FnOnce(Sender<Event>) + Send + 'static) -> io::Result<()> {
        let sender = self.sender.clone();
        thread::Builder::new().name(name.into()).spawn(move || watch(sender)).map(drop)
    }

    /// Sleeps until the next event, or until the deadline if there is one.
    pub fn next(&self, deadline: Option<Instant>) -> Option<Event> {
        let event = match deadline {
            Some(deadline) => {
                self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()?
            }
            None => self.receiver.recv().ok()?,
        };
        if matches!(event, Event::News) {
            self.woken.store(false, Ordering::SeqCst);
        }
        Some(event)
    }
}
