//! A private rayon pool. In tests and in programs that use the library, its panics come back as errors.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::base::error::{Error, Result};
use crate::base::memory::{STACK_BYTES, most_threads};
use crate::base::wording::plural;

pub const MAX_THREADS: usize = 1024;

pub struct Pool(rayon::ThreadPool);

impl Pool {
    /// A pool of this many threads, or one for each core.
    pub fn new(threads: Option<NonZeroUsize>) -> Result<Self> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get).min(most_threads());
        let threads = threads.map_or_else(cores, NonZeroUsize::get);
        let builder =
            rayon::ThreadPoolBuilder::new().num_threads(threads.min(MAX_THREADS)).stack_size(STACK_BYTES);
        builder.build().map(Self).map_err(|error| {
            Error::TooLarge(format!("the system does not allow {}: {error}", plural(threads, "more thread")))
        })
    }

    /// Does the work in the pool, and waits for it.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let mut outcome = None;
        self.install(Box::new(|| outcome = Some(work())))?;
        outcome.expect("the pool has done the work")
    }

    /// The work is boxed, so that rayon's part is compiled only once.
    fn install(&self, work: Box<dyn FnOnce() + Send + '_>) -> Result<()> {
        catch_unwind(AssertUnwindSafe(|| self.0.install(work))).map_err(|panic| {
            let message =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Error::Internal(message.unwrap_or("a thread panicked").to_owned())
        })
    }
}
