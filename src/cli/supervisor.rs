//! Long work in the pool, watched from the main thread, and stopped by a signal or a timeout.
//!
//! Searches look at their [`Control`] every few milliseconds, but reading a file or building a table does not.
//! So work that is slow to stop is left behind, to end with the process, and the command goes on with what
//! it has been sent.

use std::any::Any;
use std::cell::OnceCell;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Arc, LazyLock, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::arguments::Limits;
use super::arguments::Phrase;
use super::output::tell;
use super::status::Status;
use crate::base::control::{Control, RowFiles};
use crate::base::error::{Error, Result};
use crate::phrase::{Problem, instantiate, phrase_of};
use crate::runtime::Pool;
use crate::search::Flow;

const TICK: Duration = Duration::from_millis(50);
/// How long work may take to stop, before it is left behind.
const PATIENCE: Duration = Duration::from_millis(200);
/// How long saving and printing may take after a signal or a panic, before the process ends regardless.
const GRACE: Duration = Duration::from_secs(10);

/// The signal that came, or 0. The first use starts catching them.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(|| {
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        // A signal that cannot be caught still ends the process.
        let _ = signal_hook::flag::register_usize(signal, caught.clone(), signal as usize);
    }
    // The main thread may be stuck writing to a pipe that nobody reads.
    thread::spawn(|| {
        while SIGNAL.load(Relaxed) == 0 {
            thread::sleep(10 * TICK);
        }
        thread::sleep(GRACE);
        std::process::exit(stop_status().code().into());
    });
    caught
});

/// The hang-up signal, unless `nohup` has it ignored: catching it would undo that.
#[cfg(target_os = "linux")]
fn hang_up() -> Option<i32> {
    use signal_hook::consts::SIGHUP;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored =
        u64::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16).ok()?;
    (ignored >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP)
}

/// As on Linux. A child ignores the signals that its parent does, so a shell finds out.
#[cfg(all(unix, not(target_os = "linux")))]
fn hang_up() -> Option<i32> {
    let shell = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status().ok()?;
    (!shell.success()).then_some(signal_hook::consts::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}

/// The message of the first panic in the background.
static PANIC: OnceLock<String> = OnceLock::new();

/// Has a panic end the process with an internal error, since the release build does not unwind.
///
/// A thread in the background first waits. Meanwhile [`Supervisor::run`] returns the error, so that the command can print
/// what it has and end in the usual way.
pub fn watch_for_panics() {
    let main = thread::current().id();
    std::panic::set_hook(Box::new(move |panic| {
        if thread::current().id() != main {
            _ = PANIC.set(panic.to_string());
            thread::sleep(GRACE);
        }
        tell(Error::Internal(panic.to_string()));
        std::process::exit(Status::Failed.code().into());
    }));
}

/// Why work was stopped.
pub fn stop_status() -> Status {
    match SIGNAL.load(Relaxed) {
        0 => Status::TimedOut,
        signal => Status::Signal(signal as i32),
    }
}

pub struct Supervisor {
    pool: Arc<Pool>,
    pub control: Arc<Control>,
    /// When it first saw that the work must stop.
    stopped: OnceCell<Instant>,
}

/// A message or a result. They cross the threads boxed, so that the channel and the thread are compiled only once.
type Boxed = Box<dyn Any + Send>;

type BoxedWork = Box<dyn FnOnce(&Control, SyncSender<Boxed>) -> Result<Boxed> + Send>;

fn unboxed<T: 'static>(boxed: Boxed) -> T {
    *boxed.downcast().expect("it was boxed from this type")
}

/// The work's end of the channel.
pub struct News<M>(SyncSender<Boxed>, PhantomData<fn(M)>);

impl<M: Send + 'static> News<M> {
    /// Waits for room in the channel. It breaks if nobody is watching any longer.
    pub fn send(&self, message: M) -> Flow {
        self.0.send(Box::new(message)).map_or(Flow::Break(()), Flow::Continue)
    }

    /// Drops the message if the channel is full.
    pub fn offer(&self, message: M) {
        _ = self.0.try_send(Box::new(message));
    }
}

impl Supervisor {
    /// Starts the clock of the timeout.
    pub fn new(limits: Limits, rows: Option<RowFiles>) -> Result<Self> {
        LazyLock::force(&SIGNAL);
        let (pool, mut control) = (Pool::new(limits.threads)?, Control::with_timeout(limits.timeout));
        control.rows = rows;
        Ok(Self { pool: pool.into(), control: control.into(), stopped: OnceCell::new() })
    }

    /// Whether a signal or the timeout has come.
    pub fn must_stop(&self) -> bool {
        if SIGNAL.load(Relaxed) != 0 {
            self.control.stop();
        }
        self.control.is_stopped()
    }

    /// Runs `work`, and gives `watch` what it sends, or `None` when it has been quiet for a moment.
    ///
    /// The channel is bounded, so work that sends waits for `watch`. An error from `watch` stops the work.
    pub fn run<M: Send + 'static, T: Send + 'static>(
        &self,
        work: impl FnOnce(&Control, &News<M>) -> Result<T> + Send + 'static,
        mut watch: impl FnMut(Option<M>) -> Result<()>,
    ) -> Result<T> {
        let work = Box::new(move |control: &Control, sender| {
            Ok(Box::new(work(control, &News(sender, PhantomData))?) as Boxed)
        });
        self.run_boxed(work, &mut |message| watch(message.map(unboxed))).map(unboxed)
    }

    fn run_boxed(
        &self,
        work: BoxedWork,
        watch: &mut dyn FnMut(Option<Boxed>) -> Result<()>,
    ) -> Result<Boxed> {
        let (sender, messages) = mpsc::sync_channel(2);
        let (pool, control) = (self.pool.clone(), self.control.clone());
        let worker = thread::spawn(move || pool.run(|| work(&control, sender)));
        loop {
            if let Some(message) = PANIC.get() {
                self.control.stop();
                return Err(Error::Internal(message.clone()));
            }
            let is_late = self.must_stop() && self.stopped.get_or_init(Instant::now).elapsed() >= PATIENCE;
            match messages.recv_timeout(TICK) {
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) if is_late => return Err(Error::Stopped),
                message => watch(message.ok()).inspect_err(|_| self.control.stop())?,
            }
        }
        worker.join().unwrap_or_else(|_| Err(Error::Internal("the worker panicked".into())))
    }

    /// Runs work that has nothing to say until it ends, under a progress bar.
    pub fn wait<T: Send + 'static>(
        &self,
        doing: &str,
        work: impl FnOnce(&Control) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut bar = super::progress::Bar::new();
        self.control.report(0.0);
        self.run(
            |control, _| work(control),
            |_: Option<()>| {
                bar.show(doing, self.control.progress());
                Ok(())
            },
        )
    }
}

impl Phrase {
    /// The problem, once its notes are told, unless a signal or the timeout comes first.
    pub fn open_under(&self, supervisor: &Supervisor) -> Result<Problem, Error> {
        let phrase = phrase_of(&self.problem);
        let problem = supervisor.wait("reading", move |_| parse_one(&phrase))?;
        problem.notes().iter().for_each(tell);
        Ok(problem)
    }
}

/// The problem of a phrase. One that stands for a sequence of problems is pointed to the commands that take those.
fn parse_one(phrase: &str) -> Result<Problem> {
    Problem::parse(phrase).map_err(|error| {
        if instantiate(phrase, 4).is_ok_and(|fourth| Problem::parse(&fourth).is_ok()) {
            Error::invalid("this command needs a number in place of n; 'chequer table' counts for each n")
        } else {
            error
        }
    })
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    const IS_CHILD: &str = "CHEQUER_TEST_PANIC";

    /// The hook belongs to the whole process, so the test runs itself again in one of its own.
    #[test]
    fn a_panic_in_the_work_comes_back_as_an_error_while_its_thread_waits() {
        if std::env::var_os(IS_CHILD).is_some() {
            watch_for_panics();
            let supervisor = Supervisor::new(Limits::default(), None).unwrap();
            let outcome = supervisor.wait("counting", |_| -> Result<()> { panic!("the work fell over") });
            println!("returned {}", outcome.unwrap_err());
            // The test harness would wait for the hook.
            std::process::exit(0);
        }
        let child = Command::new(std::env::current_exe().unwrap())
            .args(["a_panic_in_the_work_comes_back", "--nocapture"])
            .env(IS_CHILD, "1")
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&child.stdout);
        assert!(printed.contains("returned internal error: panicked at"), "{printed}");
        assert!(printed.contains("the work fell over") && child.status.success(), "{printed}");
    }
}
