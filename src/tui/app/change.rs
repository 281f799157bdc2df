//! A change of problem, as it is asked for and as it comes back from the background.

use std::path::Path;

use super::sequence::Template;
use crate::base::error::Result;
use crate::base::files::Files;
use crate::base::files::stored::{Kind, Stored};
use crate::phrase::{Edit, Problem, Redrawing, instantiate, stored_file};
use crate::runtime::explore::Resumed;
use crate::runtime::play::SavedGame;

pub enum Change {
    Edit(Edit),
    /// Of the piece with this name.
    Redraw(String, Redrawing),
    Undo,
    Redo,
    Restart,
}

pub struct Loaded {
    pub problem: Problem,
    pub resumed: Option<Resumed>,
    pub source: Source,
}

/// Where a problem came from, which settles how it is first looked at.
pub enum Source {
    Phrase,
    /// From the running problem, and it is looked at in the same way.
    Edit,
    /// From undoing, redoing or starting again. It too is looked at in the same way.
    Revisit,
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
        matches!(self, Self::Edit | Self::Revisit)
    }
}

impl Loaded {
    pub fn new(problem: Problem, source: Source) -> Self {
        Self { problem, resumed: None, source }
    }

    /// A problem, a stored file or a sequence. `N` also names pieces, so a phrase is first taken as it stands.
    pub fn of_phrase(phrase: &str) -> Result<Self> {
        if let Some(name) = stored_file(phrase) {
            return Self::of_stored_file(&name);
        }
        match Problem::parse(phrase) {
            Ok(problem) => Ok(Self::new(problem, Source::Phrase)),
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
                Self { problem: resumed.problem(), resumed: Some(resumed), source: Source::Phrase }
            }
        })
    }
}
