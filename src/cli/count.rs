//! `count` and `resume`.

use std::io::ErrorKind;
use std::time::Instant;

use anyhow::Result;

use super::arguments::{Count, Limits, Resume};
use super::output::{print, tell};
use super::progress::Bar;
use super::status::Status;
use super::supervisor::{Supervisor, stop_status};
use crate::base::control::RowFiles;
use crate::base::error::Error;
use crate::base::files::Existing;
use crate::base::wording::shell_word;
use crate::plan::{Question, Recount, Want, verify};
use crate::puzzles::Medium;
use crate::runtime::report::Report;
use crate::runtime::{Checkpoint, CheckpointFile, Job, Verification};

pub fn count(arguments: &Count, limits: Limits) -> Result<Status> {
    let want = if arguments.total { Want::Total } else { Want::Classes };
    let supervisor = Supervisor::new(limits, arguments.checkpoint.as_deref().map(RowFiles::beside))?;
    let (problem, only) = (arguments.phrase.open_under(&supervisor)?, arguments.symmetry);
    only.iter().try_for_each(|&only| problem.family().group().admit(only))?;
    arguments.by.iter().try_for_each(|by| by.admit(problem.family()))?;
    let verification = if arguments.verify { Verification::Pending } else { Verification::Unasked };
    let mut run = Checkpoint {
        problem,
        job: Job {
            by: arguments.by,
            verification,
            ..Job::new(Question { want, only }, &arguments.methods.allowed())
        },
    };
    let create = |path| {
        CheckpointFile::create(path, Existing::Keep, &run).map_err(|error| match error {
            Error::Write { name, cause } if cause.kind() == ErrorKind::AlreadyExists => {
                Error::invalid(format!(
                    "{name} already exists; continue from it with 'chequer resume', or choose another name"
                ))
            }
            other => other,
        })
    };
    let mut file = arguments.checkpoint.as_deref().map(create).transpose()?;
    finish(&mut run, file.as_mut(), &supervisor, arguments.json)
}

pub fn resume(arguments: &Resume, limits: Limits) -> Result<Status> {
    let (supervisor, path) =
        (Supervisor::new(limits, Some(RowFiles::beside(&arguments.file)))?, arguments.file.clone());
    let (mut file, mut run) = supervisor.wait("reading", move |_| CheckpointFile::open(&path))?;
    finish(&mut run, Some(&mut file), &supervisor, arguments.json)
}

/// Does what is left of a count and of its recount, and prints the result.
fn finish(
    run: &mut Checkpoint,
    mut file: Option<&mut CheckpointFile>,
    supervisor: &Supervisor,
    json: bool,
) -> Result<Status> {
    let mut status = Status::Done;
    if !run.job.is_finished(run.problem.family()) {
        status =
            carry_on(run, file.as_deref_mut(), supervisor).map_err(|error| suggesting_find(error, run))?;
    }
    if run.job.verification == Verification::Pending && run.job.answer(run.problem.family())?.complete {
        if let Err(error) = recount(run, supervisor)? {
            print(Report::of(run)?.written(json))?;
            return Err(anyhow::Error::from(error).context("the count is not verified"));
        }
        if let Some(Err(error)) = file.map(|file| file.save(run)) {
            tell(format_args!("{error}; the last good checkpoint is kept"));
            status = Status::Failed;
        }
    }
    let report = Report::of(run)?.with_bounds();
    print(report.written(json))?;
    if !json && let Some(nearest) = report.nearest_miss() {
        tell(format_args!("for the nearest miss, try: chequer count {nearest}"));
    }
    Ok(status)
}

/// Counts a finished job again by another route. It fails if the two differ, and the inner error says why the recount
/// could not be finished.
pub fn recount(run: &mut Checkpoint, supervisor: &Supervisor) -> Result<Result<(), Error>> {
    let census = run.job.answer(run.problem.family())?.census.unwrap_or_default();
    let (problem, only, used) = (run.problem.clone(), run.job.question.only, run.job.progress.used.clone());
    let outcome = supervisor
        .wait("verifying", move |control| verify(problem.family().instance(), &census, only, &used, control));
    match outcome {
        Ok(Recount::Agrees(by)) => run.job.verification = Verification::Agreed(by),
        Ok(Recount::Differs(difference)) => anyhow::bail!("verification failed: {difference}"),
        Err(error) => return Ok(Err(error)),
    }
    Ok(Ok(()))
}

/// Points to `find` when a chess problem is too large to count, since `find` takes far larger boards.
fn suggesting_find(error: anyhow::Error, run: &Checkpoint) -> anyhow::Error {
    let is_chess = run.problem.family().facts().medium == Medium::Men;
    match error.downcast_ref() {
        Some(Error::TooLarge(limit)) if is_chess && run.job.by.is_none() => {
            Error::TooLarge(format!("{limit}; 'chequer find' may still find one solution")).into()
        }
        _ => error,
    }
}

/// Works on a job until it is finished or stopped, keeping its file, if it has one, up to date.
pub fn carry_on(
    run: &mut Checkpoint,
    mut file: Option<&mut CheckpointFile>,
    supervisor: &Supervisor,
) -> Result<Status> {
    let Checkpoint { problem, mut job } = run.clone();
    let is_resumed = job.progress.search.is_some() || job.progress.is_counting;
    let mut bar = if is_resumed { Bar::resumed() } else { Bar::new() };
    let mut next_save = Instant::now() + RowFiles::SAVE_EVERY;
    let mut failing = false;
    let outcome = supervisor.run(
        move |control, news| {
            let outcome = job.advance(problem.family(), control, &|job| news.offer(job));
            _ = news.send(job);
            outcome
        },
        |job| {
            if let Some(job) = job {
                if let (None, Some(limit)) = (&run.job.progress.counter_limit, &job.progress.counter_limit)
                    && limit.contains("--memory")
                    && job.progress.search.as_ref().is_some_and(|search| search.method.is_some())
                {
                    bar.hide();
                    tell(format_args!("{limit}; the search goes on"));
                }
                run.job = job;
                if let Some(file) = file.as_deref_mut()
                    && Instant::now() >= next_save
                {
                    let started = Instant::now();
                    let saved = file.save(run);
                    if let (Err(error), false) = (&saved, failing) {
                        bar.hide();
                        tell(format_args!(
                            "{error}; the last good checkpoint is kept, and the count goes on"
                        ));
                    }
                    failing = saved.is_err();
                    let pause = started.elapsed() * CheckpointFile::SAVES_TAKE_ONE_IN;
                    next_save = Instant::now() + pause.max(RowFiles::SAVE_EVERY);
                }
            }
            match &run.job.progress.search {
                Some(search) if !run.job.progress.is_counting => {
                    bar.show(
                        search
                            .claim(&run.job.instance(run.problem.family()))
                            .as_deref()
                            .unwrap_or("searching"),
                        1.0 - search.position.share_left(),
                    );
                }
                _ => {
                    let doing = match supervisor.control.trial() {
                        Some(pieces) => format!("trying {pieces} pieces in one part"),
                        None => "counting".into(),
                    };
                    bar.show(&doing, supervisor.control.progress());
                }
            }
            Ok(())
        },
    );
    drop(bar);
    let status = match outcome {
        Ok(()) => Status::Done,
        Err(Error::Stopped) if run.job.is_finished(run.problem.family()) => Status::Done,
        Err(Error::Stopped) => stop_status(),
        Err(error) => return Err(error.into()),
    };
    let Some(file) = file else {
        return Ok(status);
    };
    if let Err(error) = file.save(run) {
        tell(format_args!("{error}; the last good checkpoint is kept"));
        return Ok(Status::Failed);
    }
    if status != Status::Done {
        tell(format_args!("saved; carry on with 'chequer resume {}'", shell_word(file.path())));
    } else if let Some(rows) = &supervisor.control.rows {
        rows.remove();
    }
    Ok(status)
}
