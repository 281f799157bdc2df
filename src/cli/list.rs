//! `list`, `sample` and `pose`.

use std::io::{self, BufWriter, IsTerminal};

use anyhow::{Context, Result};

use super::arguments::{Find, Limits, List, Pose, Sample};
use super::output::{print, tell};
use super::progress::Bar;
use super::status::Status;
use super::supervisor::Supervisor;
use crate::base::control::Control;
use crate::base::error::Error;
use crate::base::wording::{printable, quoted};
use crate::model::{SymmetryType, Tag};
use crate::phrase::Problem;
use crate::puzzles::Family;
use crate::runtime::export::{Exporter, Format, Numbering};
use crate::runtime::{self, Numbered, Selection, Take};

pub fn list(arguments: &List, limits: Limits) -> Result<Status> {
    let supervisor = Supervisor::new(limits, None)?;
    let problem = arguments.phrase.open_under(&supervisor)?;
    let family = problem.family();
    let tag = arguments.guard.as_deref().map(|name| guard(name, family)).transpose()?;
    arguments.symmetry.iter().try_for_each(|&only| family.group().admit(only))?;
    let selection = Selection { all: arguments.all, symmetry: arguments.symmetry, tag };
    let skip = u128::from(arguments.skip);
    let numbers = skip + 1..=arguments.limit.map_or(u128::MAX, |limit| skip + u128::from(limit));
    let numbering = if arguments.all { Numbering::Solutions } else { Numbering::Classes };
    let allowed = arguments.methods.allowed();
    let List { sort, format, .. } = *arguments;
    let written = stream(&problem, format, numbering, &supervisor, move |family, control, take| {
        if sort {
            runtime::list_sorted(family, selection, numbers, format.notation(), &allowed, control, take)
        } else {
            runtime::list(family, selection, numbers, &allowed, control, take)
        }
    });
    if written? == 0 && arguments.limit != Some(0) {
        tell_none(family, skip > 0 || selection.symmetry.is_some() || selection.tag.is_some());
    }
    Ok(Status::Done)
}

/// `find --symmetry`. The finders know nothing of types, so it is the start of a list.
pub fn first_of_type(
    problem: &Problem,
    only: SymmetryType,
    arguments: &Find,
    supervisor: &Supervisor,
) -> Result<Status> {
    problem.family().group().admit(only)?;
    let (selection, allowed) =
        (Selection { symmetry: Some(only), ..Selection::ALL }, arguments.methods.allowed());
    let written =
        stream(problem, arguments.format, Numbering::Solutions, supervisor, move |family, control, take| {
            runtime::list(family, selection, 1..=1, &allowed, control, take)
        });
    if written? == 0 {
        tell_none_of_type(problem.family(), Some(only));
    }
    Ok(Status::Done)
}

fn tell_none_of_type(family: &dyn Family, only: Option<SymmetryType>) {
    match only.filter(|_| family.obstacle().is_none()) {
        Some(only) => tell(format_args!("there is no solution of the type {only}")),
        None => tell_none(family, false),
    }
}

pub fn pose(arguments: &Pose, limits: Limits) -> Result<Status> {
    let supervisor = Supervisor::new(limits, None)?;
    let (problem, seed) =
        (arguments.phrase.open_under(&supervisor)?, arguments.seed.unwrap_or_else(runtime::fresh_seed));
    let posed = supervisor.wait("posing", move |control| runtime::pose(&problem, seed, control))?;
    print(printable(&posed.to_string()))?;
    Ok(Status::Done)
}

pub fn sample(arguments: &Sample, limits: Limits) -> Result<Status> {
    let supervisor = Supervisor::new(limits, None)?;
    let problem = arguments.phrase.open_under(&supervisor)?;
    let seed = arguments.seed.unwrap_or_else(|| {
        let seed = runtime::fresh_seed() % 1_000_000_000;
        tell(format_args!("drawing with --seed {seed}"));
        seed
    });
    let (limit, only) = (arguments.limit, arguments.symmetry);
    only.iter().try_for_each(|&only| problem.family().group().admit(only))?;
    let allowed = arguments.methods.allowed();
    let written =
        stream(&problem, arguments.format, Numbering::Samples, &supervisor, move |family, control, take| {
            runtime::sample(family, only, seed, limit, &allowed, control, take)
        });
    if written? == 0 && limit > 0 {
        tell_none_of_type(problem.family(), only);
    }
    Ok(Status::Done)
}

/// The tag that `--guard` names.
fn guard(name: &str, family: &dyn Family) -> Result<Tag, Error> {
    let split = family.split().filter(|split| split.key == "guard");
    let split = split.ok_or_else(|| Error::invalid("--guard is only for 'cover' problems"))?;
    split
        .named(name)
        .ok_or_else(|| Error::invalid(format!("{} is not one of {}", quoted(name), split.names.join(", "))))
}

pub fn tell_none(family: &dyn Family, filtered: bool) {
    match family.obstacle() {
        Some(reason) => tell(format_args!("there is no solution: {reason}")),
        None if filtered => tell("no solution is left to list with these flags"),
        None => tell("there is no solution"),
    }
}

/// Writes what `produce` hands over as one document, which is closed even if the work is stopped.
fn stream(
    problem: &Problem,
    format: Format,
    numbering: Numbering,
    supervisor: &Supervisor,
    produce: impl FnOnce(&dyn Family, &Control, Take) -> Result<(), Error> + Send + 'static,
) -> Result<u64> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut exporter = Exporter::new(&problem.to_string(), problem.family(), format, numbering, &mut out)?;
    let (mut bar, shares_screen) = (Bar::new(), io::stdout().is_terminal());
    let mut written = 0;
    let problem = problem.clone();
    let outcome = supervisor.run(
        move |control, batches| produce(problem.family(), control, &mut |batch| batches.send(batch)),
        |batch: Option<Vec<Numbered>>| {
            if let Some(batch) = batch {
                if shares_screen {
                    bar.hide();
                }
                for found in batch {
                    // Drawing a large board takes longer than finding it, so the batches in hand could outlast a timeout.
                    if supervisor.must_stop() && written > 0 {
                        return Err(Error::Stopped);
                    }
                    exporter.write(found.number, &found.solution)?;
                    written += 1;
                }
                exporter.flush()?;
            }
            bar.show("searching", supervisor.control.progress());
            Ok(())
        },
    );
    drop(bar);
    match outcome {
        Ok(()) | Err(Error::Stopped) => exporter.finish()?,
        // What was written before the fault is left as a whole document.
        Err(_) if written > 0 => _ = exporter.finish(),
        Err(error) => return Err(error.into()),
    }
    outcome.map(|()| written).context("the output is incomplete")
}
