mod documents;
mod published;
mod round_trip;

use std::collections::BTreeMap;

use super::{Exporter, Format, Numbering};
use crate::base::error::Result;
use crate::phrase::Problem;
use crate::puzzles::Family;
use crate::search::{Keep, Position, Solution};

/// The problem of a phrase that names these files.
fn problem(phrase: &str, files: &[(&str, &str)]) -> Result<Problem> {
    let files: BTreeMap<&str, &str> = files.iter().copied().collect();
    let source = serde_json::json!({"problem": phrase, "files": files});
    Problem::from_source(serde_json::from_value(source).unwrap())
}

/// The first few solutions that a short search finds.
fn some_solutions(family: &dyn Family) -> Vec<Solution> {
    if family.obstacle().is_some() {
        return Vec::new();
    }
    let found = |pieces| {
        let (search, mut position) = (crate::plan::testing::own_search(family, pieces), Position::start());
        let results = (0..40).map_while(|_| position.step(&*search, 20_000, Keep::All));
        results.flat_map(|result| result.solutions).take(4).collect::<Vec<_>>()
    };
    std::iter::successors(Some(family.size().first()), |&pieces| family.size().after(pieces).map(Some))
        .map(found)
        .find(|solutions| !solutions.is_empty())
        .unwrap_or_default()
}

fn exported(
    problem: &Problem,
    format: Format,
    numbering: Numbering,
    solutions: &[Solution],
) -> Result<String> {
    let mut out = Vec::new();
    let mut exporter = Exporter::new(&problem.to_string(), problem.family(), format, numbering, &mut out)?;
    (1..).zip(solutions).try_for_each(|(number, solution)| exporter.write(number, solution))?;
    exporter.finish()?;
    Ok(String::from_utf8(out).unwrap())
}
