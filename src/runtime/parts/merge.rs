//! Adding finished parts into the census of the whole problem.

use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::base::wording::plural;
use crate::plan::SearchState;
use crate::runtime::{Checkpoint, Part};
use rustc_hash::FxHashMap;

/// The finished count that the parts make, if they are all there, each once, finished, and from one split.
pub fn merge(paths: &[PathBuf]) -> Result<Checkpoint> {
    let first_path = paths.first().ok_or_else(|| Error::invalid("there are no parts to merge"))?;
    let mut whole = Checkpoint::read(first_path)?;
    let (first, mut sum) = finished_part(first_path, &whole)?;
    let mut seen = FxHashMap::from_iter([(first.number, first_path)]);
    for path in &paths[1..] {
        let refused = |cause: String| Error::malformed(&path.display().to_string(), None, cause);
        let checkpoint = Checkpoint::read(path)?;
        let same_run =
            checkpoint.job.part.as_ref().is_none_or(|part| part.run == first.run && part.of == first.of);
        if !same_run || checkpoint.problem.source() != whole.problem.source() {
            return Err(refused(format!(
                "this part and {} are from different runs of 'chequer split'",
                first_path.display()
            )));
        }
        let (part, state) = finished_part(path, &checkpoint)?;
        if let Some(twin) = seen.insert(part.number, path) {
            return Err(refused(format!(
                "part {} is given twice, here and as {}",
                part.number,
                twin.display()
            )));
        }
        let classes = |state: &SearchState| state.position.tally.classes(None);
        classes(&sum).checked_add(classes(&state)).ok_or_else(|| {
            refused("the counts in the parts are impossibly large, so a file must be damaged".into())
        })?;
        sum.position.tally.absorb(&state.position.tally);
        if let (Some(by), Some(sum)) = (whole.job.by, &mut whole.job.breakdown) {
            *sum = by.sum(sum.iter().chain(checkpoint.job.breakdown.iter().flatten()))?;
        }
    }
    let missing = first.of as usize - seen.len();
    if missing > 0 {
        let absent = (1..=first.of).filter(|number| !seen.contains_key(number));
        let names: Vec<String> =
            absent.take(20).map(|number| Part { number, ..first.clone() }.file_name()).collect();
        let more = if missing > names.len() { ", …" } else { "" };
        return Err(Error::invalid(format!(
            "missing {} of {}: {}{more}",
            plural(missing, "part"),
            first.of,
            names.join(", ")
        )));
    }
    whole.job.part = None;
    whole.job.progress.search = Some(sum);
    Ok(whole)
}

fn finished_part(path: &Path, checkpoint: &Checkpoint) -> Result<(Part, SearchState)> {
    let refused = |cause: &str| Err(Error::malformed(&path.display().to_string(), None, cause));
    match (&checkpoint.job.part, &checkpoint.job.progress.search) {
        (Some(part), Some(state)) if state.position.is_finished() => Ok((part.clone(), state.clone())),
        (Some(_), _) => refused("this part is unfinished; run 'chequer resume' on it"),
        (None, _) => refused("this is a whole run's checkpoint, not a part; give it to 'chequer resume'"),
    }
}

impl Part {
    /// The name that `split` gives the part's file. Numbers are padded so that the names sort.
    pub fn file_name(&self) -> String {
        format!("part-{:0width$}.json", self.number, width = self.of.to_string().len())
    }
}
