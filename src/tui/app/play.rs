//! A game in progress: the position, the piece in the hand, and the answers that are on their way.
//!
//! A move only forgets what was known. [`Play::update`] then asks for whatever is missing, so no key waits.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::steps::cycled;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::sorting::Arrange;
use crate::geometry::{Cell, Picture, Turn};
use crate::model::Placement;
use crate::phrase::Problem;
use crate::runtime::Pool;
use crate::runtime::explore::Heat;
use crate::runtime::play::{Game, Hand, Hint, Move, SavedGame, Standing};
use crate::tui::events::Waker;
use crate::tui::task::{Context, Task};

/// Most counts end within this, and then no frame says that one is going on.
const COUNT_WAIT: Duration = Duration::from_millis(8);

/// The most places with room for a tile at which the rules are asked whether it may lie there.
const MAX_PLACES_JUDGED: usize = 24;

/// What the player has asked to see of the ways to finish.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aid {
    Heat,
    Completion,
}

/// Moves that come from an earlier game, or from before the pieces were drawn.
enum Inherited {
    Nothing,
    /// They have yet to be put down.
    Waiting(Vec<Move>),
    /// Those that are legal are down. All are kept until the player moves, so that an edit that is taken back
    /// loses none.
    Down(Vec<Move>),
}

pub struct Play {
    pub game: Arc<Game>,
    /// Whether the game has its goal, if it needs one.
    pub is_settled: bool,
    pub placed: Vec<Placement>,
    pub hand: Hand,
    /// The turns that show some piece in a new way, of those that have keys.
    pub turns: Vec<Turn>,
    /// Or why the ways cannot be counted.
    pub standing: Option<Result<Standing, String>>,
    pub aid: Option<Aid>,
    pub heat: Option<Heat>,
    pub completion: Option<Vec<Placement>>,
    /// The piece that a hint says to lift.
    pub blamed: Option<Placement>,
    /// The hints that are asked for and not yet given.
    pub hints: usize,
    /// The problem that this one was posed from.
    pub origin: Option<Problem>,
    /// The final standing of each position that has been counted.
    known: FxHashMap<Vec<Placement>, Standing>,
    inherited: Inherited,
    undo: Vec<Vec<Placement>>,
    redo: Vec<Vec<Placement>>,
    threads: Option<NonZeroUsize>,
    settling: Task<Result<Game>>,
    counting: Task<Result<Standing>>,
    hinting: Task<Result<Hint>>,
    heating: Task<Result<Heat>>,
    completing: Task<Result<Option<Vec<Placement>>>>,
}

impl Play {
    pub fn new(game: Game, threads: Option<NonZeroUsize>, wake: &Waker) -> Self {
        let game = Arc::new(game);
        let mut play = Self {
            hand: Hand {
                piece: 0,
                pose: 0,
                at: Cell::new(game.board().files() / 2, game.board().ranks() / 2),
            },
            is_settled: !game.family().size().is_optimum(),
            turns: game.useful_turns(),
            game,
            placed: Vec::new(),
            standing: None,
            aid: None,
            heat: None,
            completion: None,
            blamed: None,
            hints: 0,
            origin: None,
            known: FxHashMap::default(),
            inherited: Inherited::Nothing,
            undo: Vec::new(),
            redo: Vec::new(),
            threads,
            settling: Task::new(wake),
            counting: Task::new(wake),
            hinting: Task::new(wake),
            heating: Task::new(wake),
            completing: Task::new(wake),
        };
        play.refill_hand();
        play
    }

    /// Goes on under another wording of the same problem.
    pub fn reword(&mut self, asked: Problem) -> Result<()> {
        self.game = Arc::new(Game::with_goal(asked, self.game.goal)?);
        self.settling.abandon();
        Ok(())
    }

    /// Goes on with the same game now that it has its goal, which may number the placements differently.
    pub fn settle(&mut self, game: Game) {
        for position in self.undo.iter_mut().chain(&mut self.redo).chain([&mut self.placed]) {
            *position = game.placements(&self.game.moves(position));
        }
        (self.game, self.is_settled) = (Arc::new(game), true);
        (self.heat, self.completion, self.blamed) = (None, None, None);
        self.known.clear();
        let hints = self.hints;
        self.rest();
        self.hints = hints;
    }

    pub fn inherit(&mut self, moves: Vec<Move>) {
        self.inherited = Inherited::Waiting(moves);
    }

    /// Lifts every piece until [`Play::put_down_inherited`].
    pub fn put_aside(&mut self) {
        let moves = self.moves_to_keep();
        self.replace(Vec::new());
        self.inherit(moves);
    }

    /// Puts down those of the waiting moves that are legal, and returns how many are not.
    pub fn put_down_inherited(&mut self) -> usize {
        let Inherited::Waiting(moves) = &mut self.inherited else { return 0 };
        let moves = std::mem::take(moves);
        let legal = self.game.replayed(&moves);
        let lifted = moves.len() - legal.len();
        if self.undo.is_empty() {
            self.undo = (0..legal.len()).map(|made| legal[..made].to_vec()).collect();
        }
        if !legal.is_empty() {
            self.replace(legal);
        }
        self.inherited = Inherited::Down(moves);
        lifted
    }

    /// The moves that the next game of this problem, or of an edit of it, should start with.
    pub fn moves_to_keep(&self) -> Vec<Move> {
        match &self.inherited {
            Inherited::Nothing => self.game.moves(&self.placed),
            Inherited::Waiting(moves) | Inherited::Down(moves) => moves.clone(),
        }
    }

    pub fn saved(&self) -> SavedGame {
        let moves = self.game.moves(&self.placed);
        SavedGame { asked: self.game.asked.clone(), goal: self.game.goal, moves, origin: self.origin.clone() }
    }

    /// Work for the background that gives the position as a problem. Its phrase holds the goal, so it may have to
    /// wait for that.
    pub fn position(&self) -> impl FnOnce(&Control) -> Result<Problem> + Send + use<> {
        let (game, moves, threads) = (self.game.clone(), self.game.moves(&self.placed), self.threads);
        move |control| {
            if moves.is_empty() && game.goal.is_none() {
                return Ok(game.asked.clone());
            }
            let game = Pool::new(threads)?.run(|| game.settled(control))?;
            game.problem.with_pieces(&game.placements(&moves))
        }
    }

    pub fn picture(&self) -> Picture {
        self.game.family().picture(&self.placed)
    }

    /// The standings of the positions that lead to this one, as far back as they are known, the latest first.
    pub fn trail(&self) -> impl Iterator<Item = &Standing> {
        (0..=self.placed.len()).rev().map_while(|pieces| self.known.get(&self.placed[..pieces]))
    }

    /// Goes to a position, as a step that can be undone.
    pub fn go_to(&mut self, position: Vec<Placement>) {
        self.redo.clear();
        let last = self.replace(position);
        self.undo.push(last);
    }

    /// Lifts every piece.
    pub fn clear(&mut self) {
        if !self.placed.is_empty() {
            self.go_to(Vec::new());
        }
    }

    pub fn undo(&mut self) -> Result<()> {
        let earlier = self.undo.pop().ok_or_else(|| Error::invalid("there is no move to undo"))?;
        let last = self.replace(earlier);
        self.redo.push(last);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        let later = self.redo.pop().ok_or_else(|| Error::invalid("there is no move to redo"))?;
        let last = self.replace(later);
        self.undo.push(last);
        Ok(())
    }

    /// If just one piece leaves the board, it comes to the hand as it lay.
    fn replace(&mut self, position: Vec<Placement>) -> Vec<Placement> {
        let last = std::mem::replace(&mut self.placed, position);
        self.inherited = Inherited::Nothing;
        let lifted = last.iter().find(|piece| !self.placed.contains(piece));
        match lifted.and_then(|&piece| self.game.hand_of(piece)) {
            Some(hand) if last.len() == self.placed.len() + 1 => self.hand = hand,
            _ => self.refill_hand(),
        }
        self.aid.take_if(|aid| *aid == Aid::Completion);
        (self.heat, self.completion, self.blamed) = (None, None, None);
        self.stop_asking();
        last
    }

    /// Takes the next piece if the one in the hand has run out, and holds a tile over the nearest room for it.
    fn refill_hand(&mut self) {
        let position = self.picture();
        if self.game.left(self.hand.piece, &position) == Some(0) {
            self.choose_next(1);
        }
        let (empty, from) = (self.game.empty(&position), self.hand.at);
        let mut places: Vec<Cell> = empty.iter().copied().collect();
        places.arrange_by_key(|&at| ((at.file - from.file).pow(2) + (at.rank - from.rank).pow(2), at));
        let has_room = |&hand: &Hand| self.game.laid(hand).cells.iter().all(|cell| empty.contains(cell));
        if !self.game.has_men() {
            let mut hands = places.iter().map(|&at| Hand { at, ..self.hand });
            let roomy: Vec<Hand> = hands.clone().filter(has_room).take(MAX_PLACES_JUDGED).collect();
            let legal = roomy.iter().find(|&&hand| self.game.judge(&self.placed, hand).is_ok());
            self.hand = legal.or(roomy.first()).copied().or(hands.next()).unwrap_or(self.hand);
        }
    }

    /// Takes the unused piece that is next in the tray, one way or the other.
    pub fn choose_next(&mut self, steps: i32) {
        let (unused, pieces) = (self.game.unused(&self.picture()), self.game.tray.len());
        let mut others = (1..pieces as i32).map(|far| cycled(self.hand.piece, far * steps, pieces));
        if let Some(piece) = others.find(|piece| unused.contains(piece)) {
            self.choose(piece);
        }
    }

    /// Takes a piece, as it lies in the tray.
    pub fn choose(&mut self, piece: usize) {
        let taken = &self.game.tray[piece];
        let pose = taken.poses.iter().position(|pose| pose == taken.flat()).unwrap_or(0);
        self.hand = Hand { piece, pose, ..self.hand };
    }

    pub fn put(&mut self) -> Result<()> {
        let placement =
            self.game.judge(&self.placed, self.hand).map_err(|fault| Error::invalid(fault.cause))?;
        self.go_to([&self.placed[..], &[placement]].concat());
        Ok(())
    }

    /// The player's own piece under the hand, by its place in the position.
    pub fn under_hand(&self) -> Option<usize> {
        self.placed.iter().position(|&piece| self.game.family().cells(piece).contains(&self.hand.at))
    }

    pub fn lift(&mut self) -> Result<()> {
        let none = || Error::invalid(format!("no piece that you put down is on {}", self.hand.at));
        let (at, mut position) = (self.under_hand().ok_or_else(none)?, self.placed.clone());
        position.remove(at);
        self.go_to(position);
        Ok(())
    }

    pub fn toggle(&mut self, aid: Aid) {
        self.aid = (self.aid != Some(aid)).then_some(aid);
        self.heat.take_if(|heat| !heat.complete);
        self.heating.abandon();
        self.completing.abandon();
    }

    /// Stops the work on the position, and forgets what it had not finished.
    fn stop_asking(&mut self) {
        self.counting.abandon();
        self.hinting.abandon();
        self.heating.abandon();
        self.completing.abandon();
        self.heat.take_if(|heat| !heat.complete);
        (self.standing, self.hints) = (self.known.get(&self.placed).cloned().map(Ok), 0);
    }

    /// Stops all work until the next [`Play::update`].
    pub fn rest(&mut self) {
        self.settling.abandon();
        self.stop_asking();
    }

    /// A question about the position, to be answered in the background. Each has a pool of its own, so that a hint
    /// does not wait for a count.
    fn question<T: Send + 'static, F>(
        &self,
        ask: F,
    ) -> impl FnOnce(&Context<Result<T>>) -> Result<T> + Send + use<T, F>
    where
        F: FnOnce(&Game, &[Placement], &Context<Result<T>>) -> Result<T> + Send,
    {
        let (game, placed, threads) = (self.game.clone(), self.placed.clone(), self.threads);
        move |context| Pool::new(threads)?.run(|| ask(&game, &placed, context))
    }

    /// Takes in the answers that have come, and asks for those that are wanted.
    pub fn update(&mut self) -> Result<()> {
        if !self.is_settled && self.standing.is_none() && !self.settling.is_busy() {
            self.settling.replace(self.question(|game, _, context| game.settled(&context.control)));
        }
        match self.settling.collect() {
            Some(Ok(game)) => self.settle(game),
            Some(Err(error)) => self.standing = Some(Err(error.to_string())),
            None => {}
        }
        if !self.is_settled {
            return Ok(());
        }
        let outcome = self.update_hints().and_then(|()| self.update_aid());
        if outcome.is_err() {
            (self.hints, self.aid) = (0, None);
            self.hinting.abandon();
        }
        self.update_standing();
        outcome
    }

    fn update_standing(&mut self) {
        let mut wait = Duration::ZERO;
        if self.standing.is_none() && !self.counting.is_busy() {
            wait = COUNT_WAIT;
            self.counting.replace(self.question(|game, placed, context| {
                game.standing(placed, &context.control, &|so_far| context.report(Ok(so_far)))
            }));
        }
        if let Some(standing) = self.counting.collect_within(wait) {
            if let (Ok(standing), false) = (&standing, self.counting.is_busy()) {
                self.known.insert(self.placed.clone(), standing.clone());
            }
            self.standing = Some(standing.map_err(|error| error.to_string()));
        }
    }

    fn update_hints(&mut self) -> Result<()> {
        match self.hinting.collect().transpose()? {
            Some(Hint::Place(piece)) => {
                let more = self.hints - 1;
                self.hand.at = self.game.hand_of(piece).map_or(self.hand.at, |hand| hand.at);
                self.go_to([&self.placed[..], &[piece]].concat());
                self.hints = more;
            }
            Some(Hint::Lift(piece)) => {
                self.hand.at = self.game.hand_of(piece).map_or(self.hand.at, |hand| hand.at);
                (self.blamed, self.hints) = (Some(piece), 0);
            }
            None => {}
        }
        if self.hints > 0 && !self.hinting.is_busy() {
            self.hinting.replace(self.question(|game, placed, context| game.hint(placed, &context.control)));
        }
        Ok(())
    }

    fn update_aid(&mut self) -> Result<()> {
        if let Some(heat) = self.heating.collect() {
            self.heat = Some(heat?);
        }
        if let Some(whole) = self.completing.collect() {
            self.completion =
                Some(whole?.ok_or_else(|| Error::invalid("there is no way to finish from here"))?);
        }
        match self.aid {
            Some(Aid::Heat) if self.heat.is_none() && !self.heating.is_busy() => {
                self.heating.replace(self.question(|game, placed, context| {
                    game.heat(placed, &context.control, &|heat| context.report(Ok(heat)))
                }))
            }
            Some(Aid::Completion) if self.completion.is_none() && !self.completing.is_busy() => self
                .completing
                .replace(self.question(|game, placed, context| game.completion(placed, &context.control))),
            _ => {}
        }
        Ok(())
    }

    /// Whether any answer has yet to come.
    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        let aids = [self.hinting.is_busy(), self.heating.is_busy(), self.completing.is_busy()];
        self.settling.is_busy() || self.counting.is_busy() || aids.contains(&true)
    }
}
