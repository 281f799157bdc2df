//! How much memory a run may take, and the allocator that holds it to that.
//!
//! The counter plans its memory, and declines a sweep that would not fit. Everything else just allocates, so the
//! program's allocator keeps the sum. At the limit it ends the run with a message, where Rust would abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::fmt;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate};

/// What a run may take beyond `--memory`, for the program, the problem and its searches.
const BASE: usize = 64 << 20;

/// The most that the counter takes, unless the user says otherwise.
const USUAL_COUNTER_LIMIT: usize = 1 << 30;

/// A search recurses once for each piece. Only the part of a stack that is used takes memory.
pub const STACK_BYTES: usize = 64 << 20;

/// The address space of a working thread: its stack, and the arena that the system's allocator reserves for it.
const THREAD_SPACE: usize = STACK_BYTES + (64 << 20);

/// A thread adds its allocations to the sum in batches of this size, so that threads seldom meet there.
const BATCH: isize = 256 << 10;

/// What `--memory` gave.
static CHOSEN: OnceLock<usize> = OnceLock::new();
static LIMIT: AtomicUsize = AtomicUsize::new(usize::MAX);
static IN_USE: AtomicIsize = AtomicIsize::new(0);
static IS_ENDING: AtomicBool = AtomicBool::new(false);
static BEFORE_ENDING: OnceLock<fn()> = OnceLock::new();

/// The memory that the machine can spare. An eighth is left to the system and to other programs.
static SPARE: LazyLock<usize> = LazyLock::new(|| installed() / 8 * 7);

/// The machine's memory, or the share of it that a container or a batch job has.
fn installed() -> usize {
    let Ok(mut system) = sysinfo::System::new() else { return usize::MAX };
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let own_share = sysinfo::get_current_pid().ok().and_then(|pid| {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
        system.process(pid)?.cgroup_limits()
    });
    match own_share.map_or(system.total_memory(), |share| share.total_memory) {
        0 => usize::MAX,
        bytes => usize::try_from(bytes).unwrap_or(usize::MAX),
    }
}

/// What `ulimit -v` and `ulimit -d` allow. Half is left to data, and half to threads.
#[cfg(unix)]
fn address_space() -> usize {
    use rustix::process::{Resource, getrlimit};
    let limits =
        [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).current);
    limits.min().and_then(|bytes| usize::try_from(bytes).ok()).unwrap_or(usize::MAX)
}

#[cfg(not(unix))]
fn address_space() -> usize {
    usize::MAX
}

/// The most working threads that there is address space for.
pub fn most_threads() -> usize {
    (address_space() / 2 / THREAD_SPACE).max(1)
}

/// Limits the run to this many bytes plus [`BASE`], or with `None` to what the machine can spare.
pub fn set_limit(chosen: Option<usize>) {
    if let Some(bytes) = chosen {
        _ = CHOSEN.set(bytes);
    }
    LIMIT.store(chosen.unwrap_or(usize::MAX).saturating_add(BASE).min(*SPARE), Relaxed);
}

/// Whether the user has said how much memory to take.
pub fn is_chosen() -> bool {
    CHOSEN.get().is_some()
}

/// The most bytes that the counter, or any other one table, may plan to take.
pub fn table_limit() -> usize {
    CHOSEN.get().copied().unwrap_or(USUAL_COUNTER_LIMIT).min(room_for_a_table())
}

/// The most bytes that the machine and the process's limits leave for one table, whatever `--memory` says.
pub fn room_for_a_table() -> usize {
    let room = (address_space() / 2).min(*SPARE);
    room.saturating_sub(BASE).max(room / 4)
}

/// Registers a function to call just before the run ends for lack of memory, such as one that restores the terminal.
pub fn before_ending(tidy_up: fn()) {
    _ = BEFORE_ENDING.set(tidy_up);
}

/// It prints as `64 MB` or `2.5 GB`.
pub struct Bytes(pub usize);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 >> 20 {
            megabytes @ ..1024 => write!(f, "{megabytes} MB"),
            megabytes => write!(f, "{} GB", (megabytes as f64 / 102.4).round() / 10.0),
        }
    }
}

/// The system's allocator, wrapped so that it enforces the run's limit.
pub struct Allocator;

/// The bytes that a thread has allocated, less those that it has freed, since it last added them to the sum.
struct Batch(Cell<isize>);

impl Drop for Batch {
    fn drop(&mut self) {
        IN_USE.fetch_add(self.0.get(), Relaxed);
    }
}

thread_local! {
    static OWN_BATCH: Batch = const { Batch(Cell::new(0)) };
}

/// Records a change in the number of bytes in use.
#[inline]
fn note(change: isize) {
    let due = OWN_BATCH.try_with(|Batch(batch)| {
        batch.update(|bytes| bytes.saturating_add(change));
        if batch.get().abs() < BATCH { 0 } else { batch.take() }
    });
    match due.unwrap_or(change) {
        0 => {}
        bytes => add_to_sum(bytes),
    }
}

#[cold]
fn add_to_sum(bytes: isize) {
    let in_use = IN_USE.fetch_add(bytes, Relaxed).saturating_add(bytes).max(0) as usize;
    let limit = LIMIT.load(Relaxed);
    if bytes < 0 || in_use <= limit || IS_ENDING.load(Relaxed) {
        return;
    }
    match CHOSEN.get() {
        Some(&chosen) if chosen < limit => end_run(format_args!(
            "this needs more than {} of memory; allow more with --memory",
            Bytes(chosen)
        )),
        _ => end_run(format_args!(
            "this needs more memory than the {} that the machine can spare",
            Bytes(limit)
        )),
    }
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        end_run(format_args!("this needs more memory than the system allows the process"));
    }
    block
}

/// Ends the process with the exit status of a refusal. Checkpoints are replaced atomically, so the last one stands.
#[cold]
fn end_run(cause: fmt::Arguments) -> ! {
    if IS_ENDING.swap(true, Relaxed) {
        // Another thread is giving the message.
        std::thread::sleep(Duration::from_secs(1));
    } else {
        if let Some(tidy_up) = BEFORE_ENDING.get() {
            tidy_up();
        }
        _ = writeln!(io::stderr(), "chequer: {cause}");
    }
    std::process::exit(2)
}

/// Asks Linux to give a large block huge pages. The counter's flat arrays then take far fewer page faults, which its
/// threads cannot share well. That saves up to an eighth of the time on two threads.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library has no way to advise the system about memory")]
fn prefer_huge_pages(block: *mut u8, size: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    if size >= 4 * HUGE_PAGE {
        let skipped = block.addr().next_multiple_of(HUGE_PAGE) - block.addr();
        let length = (size - skipped) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: The range is within the block, and this advice changes none of its contents. A refusal does no harm.
        unsafe { libc::madvise(block.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

// Only an allocator can see memory run out: everywhere else, Rust has aborted by then.
// SAFETY: Each method passes its arguments to the system's allocator, and returns what that gives or ends the process.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize);
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize);
        let block = granted(unsafe { System.alloc_zeroed(layout) });
        #[cfg(target_os = "linux")]
        prefer_huge_pages(block, layout.size());
        block
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        note(new_size as isize - layout.size() as isize);
        granted(unsafe { System.realloc(block, layout, new_size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}
