//! A change of problem, as it is asked for and as it comes back from the background.

use std::path::Path;

use super::sequence::Template;
use crate::base::error::{Error, Result};
use crate::base::files::Files;
use crate::base::files::stored::{Kind, Stored};
use crate::geometry::Cell;
use crate::model::Placement;
use crate::phrase::{Edit, Problem, Redrawing, instantiate, reordered, stored_file};
use crate::runtime::explore::Resumed;
use crate::runtime::menu::{Opening, names_a_puzzle};
use crate::runtime::play::SavedGame;

pub enum Change {
    Edit(Edit),
    /// Pins the tile that this solution has on the cell, or lifts the pin that is there.
    PinTile(Cell, Vec<Placement>),
    /// Of the piece with this name.
    Redraw(String, Redrawing),
    /// To just these cells.
    RedrawBoard(Vec<Cell>),
    Retitle(String),
    Undo,
    Redo,
    Restart,
}

/// A problem that was left, and that an undo goes back to.
pub struct Left {
    pub problem: Problem,
    /// Whether its solutions were hidden.
    pub is_hidden: bool,
}

pub struct Loaded {
    pub problem: Problem,
    pub resumed: Option<Resumed>,
    pub source: Source,
    /// The saved problem, game or checkpoint that it was read from.
    pub file: Option<String>,
}

/// Where a problem came from, which settles how it is first looked at.
pub enum Source {
    Phrase,
    /// It is shown with the welcome, and is counted afresh so that there is something to watch.
    Welcome,
    /// It opens as a game, with its solutions and the ways to finish hidden.
    Puzzle,
    /// It opens on the easel.
    NewPuzzle,
    /// From the running problem, and it is looked at in the same way.
    Edit,
    /// From undoing or redoing. It too is looked at in the same way.
    Revisit {
        is_hidden: bool,
    },
    /// It is the running problem, which is to be counted again.
    Restart,
    /// It is the first row of a sequence, whose table is shown.
    Sequence(Template),
    /// From a row of the table, to which `Esc` goes back.
    Row,
    /// It is a puzzle made from this problem.
    Posed(Problem),
    /// From a file that holds a game, which opens in play.
    Game(SavedGame),
}

impl Source {
    pub fn keeps_view(&self) -> bool {
        matches!(self, Self::Edit | Self::Revisit { .. } | Self::Restart)
    }

    /// Whether its run starts from any work that was done on it before.
    pub fn recalls_work(&self) -> bool {
        !matches!(self, Self::Welcome | Self::Restart)
    }
}

impl Loaded {
    pub fn new(problem: Problem, source: Source) -> Self {
        Self { problem, resumed: None, source, file: None }
    }

    pub fn of_opening(opening: &Opening) -> Result<Self> {
        match opening {
            Opening::Explore(phrase) => Self::of_phrase(phrase),
            Opening::Play(phrase) => Self::of_phrase(phrase).map(|loaded| match loaded.source {
                Source::Phrase => Self { source: Source::Puzzle, ..loaded },
                _ => loaded,
            }),
            Opening::NewPuzzle => Ok(Self::new(Problem::new_puzzle()?, Source::NewPuzzle)),
        }
    }

    /// A problem, a stored file or a sequence. `N` also names pieces, so a phrase is first taken as it stands.
    pub fn of_phrase(phrase: &str) -> Result<Self> {
        if let Some(name) = stored_file(phrase) {
            return Ok(Self { file: Some(name.clone()), ..Self::of_stored_file(&name)? });
        }
        match Problem::parse(phrase) {
            Ok(problem) if names_a_puzzle(phrase) => Ok(Self::new(problem, Source::Puzzle)),
            Ok(problem) => Ok(Self::new(problem, Source::Phrase)),
            Err(error) if !reordered(phrase).is_empty() => Err(error),
            Err(error) => match Template::of(phrase) {
                Ok((template, problem)) => Ok(Self::new(problem, Source::Sequence(template))),
                Err(other) if instantiate(&phrase.replace('N', "_"), 1).is_ok() => Err(other),
                Err(_) => Err(error),
            },
        }
    }

    fn of_stored_file(name: &str) -> Result<Self> {
        let stored = Stored::open(name, Files::default().read(name)?)?;
        Ok(match stored.kind {
            Kind::Problem => Self::new(Problem::from_source(stored.content()?)?, Source::Phrase),
            Kind::Game => {
                let saved = SavedGame::from_stored(name, &stored)?;
                Self::new(saved.asked.clone(), Source::Game(saved))
            }
            Kind::Checkpoint => {
                let resumed = Resumed::open(Path::new(name))?;
                Self { resumed: Some(resumed.clone()), ..Self::new(resumed.problem(), Source::Phrase) }
            }
            Kind::State => {
                return Err(Error::malformed(name, None, "this is the explorer's list of recent problems"));
            }
        })
    }
}
