//! The work and memory of a count that must give way to others.
//!
//! A counter is written as plain `async` code that awaits [`Budget::spend`] after each piece of work. That
//! is where it can be set aside and taken up again. There is no runtime: whoever wants it to go on polls it.
//!
//! Of two methods that race, the *favourite* is the likelier to finish first, and the other is the *outsider*.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::base::control::Control;
use crate::base::error::Error;
use crate::base::memory::{self, Bytes};

/// The memory that is worth using to avoid visiting one solution.
const BYTES_A_SOLUTION: u64 = 16;

/// The memory in which an outsider must show that its states merge. Filling it takes about 5 ms.
const TRIAL_BYTES: usize = 1 << 20;

/// The most that it can earn without doing so, at an eighth of the rate, which keeps a search under 100 MB.
const MAX_TRIAL_BYTES: usize = 40 << 20;

/// Why a method gave no answer.
#[derive(Debug)]
pub enum Halt {
    /// The problem does not suit it, for this reason. Another method may yet answer.
    Declined(String),
    Failed(Error),
}

pub type Attempt<T> = Result<T, Halt>;

/// One method's limit is no reason to give up the problem.
impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        match error {
            Error::TooLarge(limit) => Self::Declined(limit),
            other => Self::Failed(other),
        }
    }
}

/// When the last method declines, its reason is the refusal.
impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Declined(reason) => Self::TooLarge(reason),
            Halt::Failed(error) => error,
        }
    }
}

pub type Task<'a, T> = Pin<Box<dyn Future<Output = Attempt<T>> + 'a>>;

/// Shared by a count's tasks and whoever polls them, all on one thread.
pub struct Budget<'a> {
    pub control: &'a Control,
    /// How many threads its work is shared among.
    pub threads: Cell<usize>,
    /// Whether the count is likelier to finish first than the search that it races.
    pub is_favourite: Cell<bool>,
    /// Whether no search races it. It then declines what it might otherwise wait for.
    pub is_alone: Cell<bool>,
    /// Whether many ways lead to each of the frontier's states. If not, it is only a search that takes more memory.
    pub is_merging: Cell<bool>,
    /// Whether the task that is being polled is the outsider in one part's race. Its progress says little of the count's.
    pub is_muted: Cell<bool>,
    spent: Cell<u64>,
    limit: usize,
    /// Whether the user gave the limit.
    is_chosen: bool,
    /// The memory that is allowed so far.
    bytes: Cell<usize>,
    /// The same, for an outsider whose states do not yet merge. It grows a little with each wait.
    trial_bytes: Cell<usize>,
    is_waiting: Cell<bool>,
}

impl<'a> Budget<'a> {
    /// A budget that allows so many `bytes` until a search shows that the solutions are worth more.
    pub fn new(bytes: usize, is_favourite: bool, control: &'a Control) -> Self {
        let limit = control.memory.unwrap_or_else(memory::table_limit);
        Self {
            control,
            threads: rayon::current_num_threads().into(),
            is_favourite: is_favourite.into(),
            is_alone: false.into(),
            is_merging: false.into(),
            is_muted: false.into(),
            spent: 0.into(),
            limit,
            is_chosen: control.memory.is_some() || memory::is_chosen(),
            bytes: bytes.min(limit).into(),
            trial_bytes: TRIAL_BYTES.into(),
            is_waiting: false.into(),
        }
    }

    /// A budget for work that no search will earn memory for. It has all the memory from the start.
    pub fn unraced(control: &'a Control) -> Self {
        let budget = Self::new(usize::MAX, true, control);
        budget.is_alone.set(true);
        budget
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Says what share of the present task is done.
    pub fn report(&self, share: f64) {
        self.report_trial(None, share);
    }

    /// See [`Control::report_trial`].
    pub fn report_trial(&self, pieces: Option<u32>, share: f64) {
        if !self.is_muted.get() {
            self.control.report_trial(pieces, share);
        }
    }

    /// Counts work done, in about nanoseconds, and gives way. Fails once the count is stopped.
    pub async fn spend(&self, work: u64) -> Attempt<()> {
        self.spent.set(self.spent() + work);
        let mut has_waited = false;
        poll_fn(|_| if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending })
            .await;
        Ok(self.control.check()?)
    }

    /// Allows memory in proportion to the solutions that are known to exist. A count whose states do not merge earns
    /// little, unless the solutions are worth all of a limit that the user gave. One that earns more than it has
    /// becomes the favourite.
    pub fn earn(&self, solutions: u64) {
        let earned = solutions.saturating_mul(BYTES_A_SOLUTION).min(self.limit as u64) as usize;
        if !self.is_merging.get() && self.chosen_limit() != Some(earned) {
            self.trial_bytes.update(|bytes| bytes.max((earned / 8).min(MAX_TRIAL_BYTES)));
        } else if earned > self.bytes.get() {
            self.bytes.set(earned);
            self.is_favourite.set(true);
        }
    }

    /// The limit on memory, if the user gave it.
    pub fn chosen_limit(&self) -> Option<usize> {
        self.is_chosen.then_some(self.limit)
    }

    /// A count that is expected to give the answer may use all of a limit that the user gave. Otherwise it has what it
    /// has earned, and one that has shown no promise has only the memory for its trial.
    fn allowed_bytes(&self) -> usize {
        let is_leading = self.is_favourite.get() || self.is_alone.get();
        let allowed = if is_leading && self.is_chosen {
            self.limit
        } else if is_leading || self.is_merging.get() {
            self.bytes.get().max(self.trial_bytes.get())
        } else {
            self.trial_bytes.get()
        };
        allowed.min(self.limit)
    }

    /// Waits until so much memory is allowed, or declines if it never will be.
    pub async fn reserve(&self, bytes: usize) -> Attempt<()> {
        while bytes > self.allowed_bytes() {
            if self.is_alone.get() || bytes > self.limit {
                return Err(self.too_much(bytes));
            }
            self.trial_bytes
                .update(|bytes| if bytes < self.bytes.get() { bytes + bytes / 16 } else { bytes });
            self.is_waiting.set(true);
            self.spend(0).await?;
        }
        Ok(())
    }

    /// Declines now if so much memory will be needed later, and is past the limit.
    pub fn foresee(&self, bytes: usize) -> Attempt<()> {
        if bytes > self.limit { Err(self.too_much(bytes)) } else { Ok(()) }
    }

    fn too_much(&self, bytes: usize) -> Halt {
        let allowed = if bytes > self.limit { self.limit } else { self.bytes.get() };
        let needed = if bytes > allowed + allowed / 8 {
            format!("at least {}, ", Bytes(bytes))
        } else {
            String::new()
        };
        let remedy = if allowed < memory::room_for_a_table() {
            "allow more with --memory"
        } else {
            "which is all that the system allows, whatever --memory says"
        };
        Halt::Declined(format!(
            "the counter needs {needed}more than its limit of {} ({remedy})",
            Bytes(allowed)
        ))
    }

    /// Lets a task do one piece of work. Gives that work too, or `None` if it is waiting for memory.
    pub fn poll<T>(&self, task: &mut Task<T>) -> (Poll<Attempt<T>>, Option<u64>) {
        let before = self.spent();
        let poll = task.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        (poll, (!self.is_waiting.take()).then(|| self.spent() - before))
    }

    /// Runs a task that has no rival to its end.
    pub fn finish<T>(&self, mut task: Task<T>) -> Attempt<T> {
        loop {
            if let (Poll::Ready(outcome), _) = self.poll(&mut task) {
                return outcome;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: usize = 512 << 20;
    const AT_FIRST: usize = 16 << 20;

    fn limited() -> Control {
        let mut control = Control::default();
        control.memory = Some(LIMIT);
        control
    }

    #[test]
    fn a_count_that_leads_may_use_all_of_a_chosen_limit() {
        let control = limited();
        assert_eq!(Budget::new(AT_FIRST, true, &control).allowed_bytes(), LIMIT);
        let outsider = Budget::new(AT_FIRST, false, &control);
        assert_eq!(outsider.allowed_bytes(), TRIAL_BYTES);
        outsider.is_merging.set(true);
        assert_eq!(outsider.allowed_bytes(), AT_FIRST);
        outsider.is_alone.set(true);
        assert_eq!(outsider.allowed_bytes(), LIMIT);
    }

    #[test]
    fn states_that_do_not_merge_earn_little_until_the_solutions_are_worth_a_chosen_limit() {
        let control = limited();
        let outsider = Budget::new(AT_FIRST, false, &control);
        let worth_the_limit = LIMIT as u64 / BYTES_A_SOLUTION;
        outsider.earn(worth_the_limit - 1);
        assert_eq!(outsider.allowed_bytes(), MAX_TRIAL_BYTES);
        outsider.earn(worth_the_limit);
        assert_eq!(outsider.allowed_bytes(), LIMIT);
    }
}
