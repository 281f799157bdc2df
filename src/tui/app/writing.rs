//! What the explorer can write to a file, and the writing of it.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::marks::{Marks, Pick};
use super::sequence::{self, Row};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::files::{Existing, read_text, unwritten, write_whole};
use crate::base::wording::{plural, printable, shell_word};
use crate::geometry::Picture;
use crate::phrase::Problem;
use crate::runtime::explore::Queries;
use crate::runtime::export::{Exporter, Format, Numbering, write_page};
use crate::runtime::play::SavedGame;
use crate::runtime::report::Report;
use crate::runtime::sheet::{Column, TableFormat};
use crate::runtime::{Checkpoint, CheckpointFile, Selection};
use crate::tui::composition::{Origin, ShownSolution};
use crate::tui::numbers::grouped;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Document {
    Export(Contents),
    /// The marks that quitting would lose, whichever problem they are on.
    Marks,
    Problem,
    Game,
    /// A packing, as a puzzle file.
    Puzzle,
    /// The same for redrawn pieces that were left for another problem.
    Drawing,
    Table,
    /// A game's board and the pieces left, to print.
    Sheet,
    /// The game or the search that quitting is asking about.
    LeftGame,
    Search,
}

impl Document {
    /// Whether it is written only on the way out, so that quitting goes on afterwards.
    pub fn is_on_quitting(self) -> bool {
        matches!(self, Self::LeftGame | Self::Search)
    }
}

/// Something that quitting would lose.
pub enum Loss {
    Puzzle,
    Marks,
    Game(SavedGame),
    /// With how long it has run.
    Search(Box<Checkpoint>, Duration),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    Current,
    Marked,
    Filtered,
    /// The statistics, with every digit.
    Counts,
}

/// A file to be written, with all that it needs even if the problem changes meanwhile.
#[derive(Clone)]
pub struct Writing {
    pub document: Document,
    pub path: PathBuf,
    pub queries: Queries,
    pub payload: Payload,
}

#[derive(Clone)]
pub enum Payload {
    Picked(Problem, Vec<Pick>),
    Filtered {
        selection: Selection,
        count: u128,
        complete: bool,
    },
    Counts,
    Table {
        rows: Vec<Arc<Row>>,
        format: TableFormat,
        column: Column,
    },
    Problem(Problem),
    Game(SavedGame),
    /// `model` is the puzzle file that the problem came from, whose comments a new file takes over.
    Puzzle {
        problem: Problem,
        model: Option<String>,
    },
    Sheet {
        title: String,
        rules: String,
        pictures: Vec<(String, Picture)>,
    },
    Search(Box<Checkpoint>),
}

/// How a write or a copy ended.
pub enum Outcome {
    Written(Writing, Result<()>),
    Copied(Result<String>),
}

impl Payload {
    pub fn of_marks(marks: &Marks) -> Self {
        Self::Picked(marks.problem.clone(), marks.picks())
    }
}

impl Writing {
    pub fn write(&self, existing: Existing, control: &Control) -> Result<()> {
        let Self { path, queries, payload, .. } = self;
        if path.is_dir() {
            return Err(Error::Write {
                name: path.display().to_string(),
                cause: ErrorKind::IsADirectory.into(),
            });
        } else if existing == Existing::Keep && path.exists() {
            return Err(Error::Write {
                name: path.display().to_string(),
                cause: ErrorKind::AlreadyExists.into(),
            });
        }
        match payload {
            Payload::Problem(problem) => problem.save(path, existing),
            Payload::Game(game) => game.save(path, existing),
            Payload::Puzzle { problem, model } => {
                let text = puzzle_text(problem, path, model.as_deref())?;
                write_whole(path, existing, |out| out.write_all(text.as_bytes()).map_err(unwritten))
            }
            Payload::Sheet { title, rules, pictures } => write_whole(path, existing, |out| {
                write_page(title, rules, pictures, Format::of_file(path)?, out)
            }),
            Payload::Search(checkpoint) => CheckpointFile::create(path, existing, checkpoint).map(drop),
            Payload::Picked(problem, picks) => write_whole(path, existing, |out| {
                export(problem, picks, Format::of_file(path)?, out, control)
            }),
            Payload::Filtered { selection, count, complete } => write_whole(path, existing, |out| {
                queries.export(*selection, *count, *complete, Format::of_file(path)?, out, control)
            }),
            Payload::Table { rows, format, column } => {
                write_whole(path, existing, |out| sequence::write(rows, *format, *column, out))
            }
            Payload::Counts => {
                let text = Report::of(&queries.count())?.written(Format::of_file(path)? == Format::Json);
                write_whole(path, existing, |out| writeln!(out, "{text}").map_err(unwritten))
            }
        }
    }

    pub fn success(&self) -> String {
        let name = printable(&self.path.display().to_string());
        let solutions = |count: u128| plural(grouped(count), "solution");
        match &self.payload {
            Payload::Picked(_, picks) => {
                let doubt =
                    if picks.iter().any(Pick::is_unproved) { ", not proved to be the best," } else { "" };
                format!("Wrote {}{doubt} to {name}", solutions(picks.len() as u128))
            }
            Payload::Filtered { count, complete: true, .. } => {
                format!("Wrote {} to {name}", solutions(*count))
            }
            Payload::Filtered { count, .. } => {
                format!("Wrote the {} found so far to {name}", solutions(*count))
            }
            Payload::Table { rows, .. } => format!("Wrote {} to {name}", plural(rows.len(), "row")),
            Payload::Counts => format!("Wrote the counts to {name}"),
            Payload::Sheet { .. } => format!("Wrote the sheet to {name}"),
            Payload::Game(_) if self.document.is_on_quitting() => {
                format!("Saved the game. Go on with 'chequer {}'.", shell_word(&self.path))
            }
            Payload::Game(_) => format!("Saved the game as {name}; type that name at : to go on with it."),
            Payload::Problem(_) | Payload::Puzzle { .. } => {
                format!("Saved the problem as {name}; type that name at : to open it.")
            }
            Payload::Search(_) => {
                let name = shell_word(&self.path);
                format!("Saved the search. Carry on with 'chequer {name}' or 'chequer resume {name}'.")
            }
        }
    }
}

/// A puzzle file for this path: an edit of the file that is there or else of the model, or failing both a new one.
fn puzzle_text(problem: &Problem, path: &Path, model: Option<&str>) -> Result<String> {
    let name = path.display().to_string();
    for earlier in [Some(path), model.map(Path::new)].into_iter().flatten() {
        if earlier.is_file()
            && let Ok(bytes) = fs::read(earlier)
            && let Ok(text) = read_text(&name, &bytes[..])
            && let Some(edited) = problem.puzzle_file_from(&text, &name)?
        {
            let has_crlf = bytes.windows(2).any(|pair| pair == b"\r\n");
            return Ok(if has_crlf { edited.replace('\n', "\r\n") } else { edited });
        }
    }
    problem.puzzle_file()
}

/// Solutions keep their own numbers if all were numbered in one way, and otherwise count from 1.
pub fn export(
    problem: &Problem,
    picks: &[Pick],
    format: Format,
    out: &mut dyn Write,
    control: &Control,
) -> Result<()> {
    let solutions = picks.iter().map(|pick| pick.clone().resolve(control)).collect::<Result<Vec<_>>>()?;
    let numbering = |origin| if let Origin::Numbered(numbering, _) = origin { Some(numbering) } else { None };
    let first = solutions.first().and_then(|shown| numbering(shown.origin));
    let common = if solutions.iter().all(|shown| numbering(shown.origin) == first) { first } else { None };
    let phrases = solutions.iter().map(|shown| phrase_of(problem, shown)).collect::<Result<Vec<_>>>()?;
    let title = match phrases.first() {
        Some(first) if phrases.iter().all(|phrase| phrase == first) => first.clone(),
        _ => problem.to_string(),
    };
    let numbering = common.unwrap_or(Numbering::Solutions);
    let mut exporter = Exporter::new(&title, problem.family(), format, numbering, out)?;
    for ((place, shown), phrase) in (1..).zip(solutions).zip(phrases) {
        let number = match shown.origin {
            Origin::Numbered(_, number) if common.is_some() => number,
            _ => place,
        };
        exporter.write_under(&phrase, number, &shown.solution)?;
    }
    exporter.finish()
}

/// The phrase that a solution is exported under. One that may not be the best gets its own number, since the
/// problem's phrase would claim the optimum for it.
fn phrase_of(problem: &Problem, shown: &ShownSolution) -> Result<String> {
    Ok(match shown.origin {
        Origin::Found { is_unproved: true } | Origin::Pasted => {
            problem.with_optimum(problem.family().cost(&shown.solution.placements))?.to_string()
        }
        Origin::Found { is_unproved: false } | Origin::Numbered(..) => problem.to_string(),
    })
}
