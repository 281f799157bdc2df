//! `check`.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::arguments::{Check, Limits};
use super::output::tell;
use super::progress::Bar;
use super::status::Status;
use super::supervisor::{Supervisor, stop_status};
use crate::base::error::Error;
use crate::base::files::{Files, STANDARD_INPUT, has_read_standard_input, read_text, unwritten};
use crate::base::wording::{printable, printable_json};
use crate::formats::pictures::diagram;
use crate::formats::reading::FirstRank;
use crate::geometry::{Cell, Picture, cell_list};
use crate::model::{Placement, Size, Tag};
use crate::phrase::Problem;
use crate::puzzles::{Family, Fault, Medium, Notation, Outcome, Verdict};
use crate::runtime::report::Rows;
use crate::runtime::{self, Optimality};

/// How long the proof of an optimum may take, unless `--timeout` says.
const USUAL_TIMEOUT: Duration = Duration::from_secs(10);

/// The most cells that a fault lists in text. The diagram marks them all, and JSON lists them all.
const MAX_LISTED_CELLS: usize = 500;

/// A verdict in both of its forms.
#[derive(Default, Serialize)]
struct Progress {
    problem: String,
    /// `None` if it obeys the rules, but is not proved to be the best.
    valid: Option<bool>,
    #[serde(flatten)]
    details: Map<String, Value>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "faults_as_json")]
    faults: Vec<Fault>,
    #[serde(skip)]
    rows: Rows,
}

pub fn check(arguments: &Check, limits: Limits) -> Result<Status> {
    let supervisor = Supervisor::new(limits, None)?;
    let problem = arguments.phrase.open_under(&supervisor)?;
    let first_rank = if arguments.from_zero { FirstRank::Zero } else { FirstRank::One };
    let (own, solution) = (problem.clone(), arguments.solution.clone());
    let (Verdict { picture, outcome }, notes) = supervisor
        .wait("checking", move |_| runtime::check(own.family(), &solution_text(&solution)?, first_rank))?;
    notes.iter().for_each(tell);
    let family = problem.family();
    let mut progress = Progress { problem: problem.to_string(), ..Progress::default() };
    match outcome {
        Outcome::Fails(faults) => progress.blame(faults),
        Outcome::Solves { placements, tag } => {
            if limits.timeout.is_none() {
                supervisor.control.stop_at(Instant::now() + USUAL_TIMEOUT);
            }
            let cost = family.cost(&placements);
            match optimality(&problem, cost, &supervisor)? {
                Optimality::Beaten { number, is_optimum } => progress.beat(family, cost, number, is_optimum),
                optimality => {
                    progress.valid = (optimality == Optimality::Best).then_some(true);
                    progress.describe(family, placements, tag, &picture);
                }
            }
        }
    }
    // The verdict is worth having even if the time runs out before a large board is drawn.
    let drawn = match arguments.json {
        true => String::new(),
        false => match supervisor.wait("drawing", move |_| Ok(diagram(&picture))) {
            Err(Error::Stopped) => "The diagram was not drawn in time.\n\n".into(),
            drawn => drawn?,
        },
    };
    progress.write(arguments.json, &drawn).map_err(unwritten)?;
    Ok(match progress.valid {
        Some(true) => Status::Done,
        Some(false) => Status::Failed,
        None => stop_status(),
    })
}

fn optimality(problem: &Problem, cost: u32, supervisor: &Supervisor) -> Result<Optimality, Error> {
    if !problem.family().facts().asks_for_optimum {
        return Ok(Optimality::Best);
    }
    let (problem, mut so_far, mut bar) = (problem.clone(), Optimality::Unproved, Bar::new());
    let outcome = supervisor.run(
        move |control, news| {
            runtime::optimality(problem.family(), cost, control, &|verdict| _ = news.send(verdict))
        },
        |verdict| {
            so_far = verdict.unwrap_or(so_far);
            bar.say("the arrangement obeys the rules; looking for a better one");
            Ok(())
        },
    );
    match outcome {
        Err(Error::Stopped) => Ok(so_far),
        outcome => outcome,
    }
}

/// What `--solution` stands for. A word that ends like a file's name is one, even if it is missing.
fn solution_text(argument: &str) -> Result<String, Error> {
    let path = Path::new(argument);
    let extension = path.extension().and_then(|extension| extension.to_str()).map(str::to_lowercase);
    let named_like_a_file =
        extension.is_some_and(|extension| ["txt", "text", "json", "fen", "epd"].contains(&&*extension));
    match argument {
        STANDARD_INPUT if has_read_standard_input() => {
            Err(Error::invalid("standard input cannot hold both the problem and the solution"))
        }
        STANDARD_INPUT => read_text("standard input", io::stdin()),
        _ if path.exists() || (named_like_a_file && !argument.contains('\n')) => {
            Files::default().read(argument).map(str::to_owned)
        }
        _ => read_text("the solution", argument.as_bytes()),
    }
}

impl Progress {
    fn add(&mut self, key: &str, value: impl Into<Value> + ToString) {
        self.rows.add(key, value.to_string());
        self.details.insert(key.into(), value.into());
    }

    fn describe(
        &mut self,
        family: &dyn Family,
        mut placements: Vec<Placement>,
        tag: Option<Tag>,
        picture: &Picture,
    ) {
        placements.sort_unstable();
        let symmetry = family.symmetry().stabiliser(&placements).symmetry_type();
        self.add("pieces", family.pieces(&placements));
        self.add("symmetry", symmetry.to_string());
        self.add("forms", symmetry.forms(family.group().order()));
        for (key, notation) in [("standard", Notation::Line), ("jelliss", Notation::Jelliss)] {
            if family.facts().notations.contains(&notation) {
                self.add(key, family.write(notation, &family.standard_form(notation, &placements)));
            }
        }
        if let Some(tag) = tag {
            self.add(tag.split.key, tag.to_string());
        }
        if family.facts().medium != Medium::Men {
            return;
        }
        for (key, guarded) in [("guarded", true), ("unguarded", false)] {
            let cells: Vec<Cell> =
                picture.men.iter().filter(|man| man.guarded == guarded).map(|man| man.cell).collect();
            self.details.insert(key.into(), cells.iter().map(Cell::to_string).collect());
            self.rows.add(key, if cells.is_empty() { "none".into() } else { cell_list(cells, " ") });
        }
    }

    fn blame(&mut self, faults: Vec<Fault>) {
        for Fault { cause, cells } in &faults {
            let colon = if cells.is_empty() { "" } else { ": " };
            let listed = cell_list(cells.iter().copied().take(MAX_LISTED_CELLS), " ");
            let rest = match cells.len().saturating_sub(MAX_LISTED_CELLS) {
                0 => String::new(),
                rest => format!(" and {rest} more"),
            };
            self.rows.add("fault", format_args!("{cause}{colon}{listed}{rest}"));
        }
        self.valid = Some(false);
        self.faults = faults;
    }

    /// Blames a solution of this cost, since another has a better number.
    fn beat(&mut self, family: &dyn Family, cost: u32, better: u32, is_optimum: bool) {
        let best = if matches!(family.size(), Size::Most { .. }) { "most" } else { "fewest" };
        let standing =
            if is_optimum { format!("the {best} is {better}") } else { format!("{better} is possible") };
        let cause = format!("its number of {} is {cost}, but {standing}", family.facts().counted);
        self.details.insert("better".into(), better.into());
        self.blame(vec![Fault { cause, cells: Vec::new() }]);
    }

    fn write(&self, as_json: bool, diagram: &str) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        let phrase = printable(&self.problem);
        if as_json {
            writeln!(out, "{}", printable_json(&serde_json::to_string(self)?))?;
        } else {
            match self.valid {
                Some(true) => writeln!(out, "This is a solution of {phrase}."),
                Some(false) => writeln!(out, "This is not a solution of {phrase}."),
                None => writeln!(out, "This obeys the rules of {phrase}, but is not proved best."),
            }?;
            writeln!(out, "\n{diagram}{}", self.rows.aligned())?;
        }
        out.flush()
    }
}

/// A fault may name millions of cells, so their names are written one by one and never held.
fn faults_as_json<S: Serializer>(faults: &[Fault], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Written<'a> {
        cause: &'a str,
        #[serde(serialize_with = "names")]
        cells: &'a [Cell],
    }
    fn names<S: Serializer>(cells: &&[Cell], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(cells.iter().map(Cell::to_string))
    }
    serializer.collect_seq(faults.iter().map(|Fault { cause, cells }| Written { cause, cells }))
}
