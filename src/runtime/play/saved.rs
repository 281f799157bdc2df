//! A game as a file, of the format `chequer-game`. `docs/playing.md` gives its keys.
//!
//! The file starts as a saved problem does, with the problem `with` the player's pieces. So every command that
//! takes a problem takes it for that position, and only the explorer reads the rest.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::goal::Goal;
use super::moves::Move;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::files::stored::{self, Kind, Stored};
use crate::base::files::{Existing, write_whole};
use crate::base::wording::quoted;
use crate::phrase::{Problem, Source};
use crate::runtime::Pool;

/// How long a save waits for a goal that the game does not have yet.
const GOAL_WAIT: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct SavedGame {
    /// The problem that is played, with its clues and without the moves.
    pub asked: Problem,
    pub goal: Option<Goal>,
    pub moves: Vec<Move>,
    /// The problem that this one was posed from.
    pub origin: Option<Problem>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    #[serde(flatten)]
    position: Source,
    game: String,
    goal: Option<Goal>,
    /// The names of placements of `game`, in the order in which they were made.
    moves: Vec<String>,
    posed_from: Option<String>,
}

impl SavedGame {
    pub fn save(&self, path: &Path, existing: Existing) -> Result<()> {
        let asked = Game::new(self.asked.clone())?;
        let mut played = Game::with_goal(self.asked.clone(), self.goal)?;
        // A game may be saved before it has its goal. If that is slow to come, it is sought again on opening.
        if let Ok(settled) = Pool::new(None)?.run(|| played.settled(&Control::with_timeout(Some(GOAL_WAIT))))
        {
            played = settled;
        }
        let placed = asked.placements(&self.moves);
        let record = Record {
            position: played.problem.with_pieces(&played.placements(&self.moves))?.source(),
            game: self.asked.to_string(),
            goal: played.goal,
            moves: placed.into_iter().map(|placement| asked.family().placements().name(placement)).collect(),
            posed_from: self.origin.as_ref().map(Problem::to_string),
        };
        write_whole(path, existing, |out| stored::write(Kind::Game, &record, out))
    }

    /// The position as a puzzle of its own, in which the moves are clues. It must still reach the game's goal.
    pub fn as_puzzle(&self) -> Result<Problem> {
        let position = self.asked.with_pieces(&Game::new(self.asked.clone())?.placements(&self.moves))?;
        match self.goal {
            // A set's phrase may take the goal as K, for which a puzzle file has no place. So the file comes first.
            Some(goal) => goal.imposed_on(&position.in_puzzle_file()?),
            None => Ok(position),
        }
    }

    /// Reads a stored file of the kind [`Kind::Game`].
    pub fn from_stored(name: &str, stored: &Stored) -> Result<Self> {
        Self::from_record(stored.content()?).map_err(|error| Error::malformed(name, None, error.to_string()))
    }

    fn from_record(record: Record) -> Result<Self> {
        let Record { position, game, goal, moves: names, posed_from } = record;
        let problem = |phrase: String| {
            let mut source = position.clone();
            source.problem = phrase;
            Problem::from_source(source)
        };
        let game = Game::new(problem(game)?)?;
        let mut placed = Vec::new();
        for name in &names {
            let unknown = || Error::invalid(format!("{} is not a move in this game", quoted(name)));
            placed.push(game.family().placements().named(name).ok_or_else(unknown)?);
        }
        let moves = game.moves(&placed);
        if game.replayed(&moves) != placed {
            return Err(Error::invalid("the moves break the rules of the game"));
        }
        // A goal that does not suit the problem is refused now, and not when the game is already on the screen.
        Game::with_goal(game.asked.clone(), goal)?;
        Ok(Self { asked: game.asked, goal, moves, origin: posed_from.map(problem).transpose()? })
    }
}
