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
use super::score::Score;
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
    pub score: Score,
    /// Whether the ways to finish are on show.
    pub shows_ways: bool,
    /// Other positions that would be lost otherwise, such as another explorer's. They are an undo away.
    pub others: Vec<Vec<Move>>,
}

/// The keys of a game's file.
#[derive(Serialize, Deserialize)]
pub struct GameRecord {
    #[serde(flatten)]
    pub position: Source,
    game: String,
    goal: Option<Goal>,
    /// The names of placements of `game`, in the order in which they were made.
    pub moves: Vec<String>,
    posed_from: Option<String>,
    #[serde(default)]
    score: Score,
    #[serde(default)]
    ways_hidden: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_moves: Vec<Vec<String>>,
}

impl SavedGame {
    /// A game that has not begun.
    pub fn new(asked: Problem) -> Self {
        Self {
            asked,
            goal: None,
            moves: Vec::new(),
            origin: None,
            score: Score::default(),
            shows_ways: true,
            others: Vec::new(),
        }
    }

    /// Whether the player has done anything in it.
    pub fn is_begun(&self) -> bool {
        !self.moves.is_empty() || self.score.hints > 0 || self.score.has_seen_answer
    }

    pub fn save(&self, path: &Path, existing: Existing) -> Result<()> {
        let played = Game::with_goal(self.asked.clone(), self.goal)?;
        // A game may be saved before it has its goal. If that is slow to come, it is sought again on opening.
        let settled = Pool::new(None)?.run(|| played.settled(&Control::with_timeout(Some(GOAL_WAIT))));
        let goal = settled.map_or(self.goal, |settled| settled.goal);
        let record = Self { goal, ..self.clone() }.record()?;
        write_whole(path, existing, |out| stored::write(Kind::Game, &record, out))
    }

    /// It leaves out the `others`, and any move that is not legal.
    pub fn record(&self) -> Result<GameRecord> {
        let asked = Game::new(self.asked.clone())?;
        let played = Game::with_goal(self.asked.clone(), self.goal)?;
        let placed = asked.replayed(&self.moves);
        Ok(GameRecord {
            position: played.problem.with_pieces(&played.placements(&asked.moves(&placed)))?.source(),
            game: self.asked.to_string(),
            goal: self.goal,
            moves: placed.into_iter().map(|placement| asked.family().placements().name(placement)).collect(),
            posed_from: self.origin.as_ref().map(Problem::to_string),
            score: self.score,
            ways_hidden: !self.shows_ways,
            other_moves: Vec::new(),
        })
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

    pub fn from_record(record: GameRecord) -> Result<Self> {
        let GameRecord { position, game, goal, moves, posed_from, score, ways_hidden, other_moves } = record;
        let problem = |phrase: String| {
            let mut source = position.clone();
            source.problem = phrase;
            Problem::from_source(source)
        };
        let game = Game::new(problem(game)?)?;
        let moves = named_moves(&game, &moves)?;
        let others = other_moves.iter().map(|names| named_moves(&game, names)).collect::<Result<_>>()?;
        // A goal that does not suit the problem is refused now, and not when the game is already on the screen.
        Game::with_goal(game.asked.clone(), goal)?;
        let origin = posed_from.map(problem).transpose()?;
        Ok(Self { asked: game.asked, goal, moves, origin, score, shows_ways: !ways_hidden, others })
    }
}

fn named_moves(game: &Game, names: &[String]) -> Result<Vec<Move>> {
    let mut placed = Vec::new();
    for name in names {
        let unknown = || Error::invalid(format!("{} is not a move in this game", quoted(name)));
        placed.push(game.family().placements().named(name).ok_or_else(unknown)?);
    }
    let moves = game.moves(&placed);
    if game.replayed(&moves) != placed {
        return Err(Error::invalid("the moves break the rules of the game"));
    }
    Ok(moves)
}
