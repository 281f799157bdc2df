//! Reading a problem again when one of its files is saved.

use std::time::{Duration, SystemTime};

use crate::base::error::Result;
use crate::phrase::Problem;
use crate::runtime::task::{Task, Waker};

const LOOK_EVERY: Duration = Duration::from_millis(150);

/// A task that reports each broken edit, and ends with the first good one that changes the problem.
pub fn watch(problem: &Problem, wake: &Waker) -> Task<Result<Problem>> {
    let (names, problem, mut task) = (problem.file_names(), problem.clone(), Task::new(wake));
    let mut read = stamps(&names);
    if read.iter().all(Option::is_none) {
        return task;
    }
    task.replace(move |context| {
        let (mut seen, mut is_broken) = (read.clone(), false);
        loop {
            std::thread::sleep(LOOK_EVERY);
            context.control.check()?;
            // An editor may empty or remove a file before it writes it, so the files must first lie still.
            let before = std::mem::replace(&mut seen, stamps(&names));
            if seen != before || seen == read {
                continue;
            }
            read.clone_from(&seen);
            match Problem::parse(&problem.to_string()) {
                Ok(edited) if is_broken || edited.source() != problem.source() => return Ok(edited),
                Ok(_) => {}
                Err(error) => {
                    is_broken = true;
                    context.report(Err(error));
                }
            }
        }
    });
    task
}

/// When each file was written, and its length. A pipe cannot be read twice, so it has neither.
fn stamps(names: &[String]) -> Vec<Option<(SystemTime, u64)>> {
    let stamp = |name| {
        let file = std::fs::metadata(name).ok().filter(std::fs::Metadata::is_file)?;
        Some((file.modified().ok()?, file.len()))
    };
    names.iter().map(stamp).collect()
}
