//! What the keys, the mouse and a paste do in play.

use crossterm::event::MouseButton;
use ratatui::layout::Position;

use super::change::{Loaded, Source};
use super::looking::confined;
use super::play::{Aid, Play};
use super::writing::Outcome;
use super::{App, Document, Focus, KEY_WAIT, Session, View};
use crate::base::error::{Error, Result};
use crate::base::wording::plural;
use crate::geometry::{Cell, Turn};
use crate::phrase::Problem;
use crate::runtime::play::{Game, Move, Pasted, SavedGame};
use crate::runtime::{Pool, fresh_seed, pose};
use crate::tui::composition::Subject;
use crate::tui::keys::Action;

impl App {
    /// The game, while it is in view.
    pub fn play(&self) -> Option<&Play> {
        if self.view == View::Play { self.session.play.as_ref() } else { None }
    }

    fn play_mut(&mut self) -> Option<&mut Play> {
        if self.view == View::Play { self.session.play.as_mut() } else { None }
    }

    /// Opens the running problem's game, where it was left. The game gets the cores.
    pub fn start_playing(&mut self) -> Result<()> {
        if self.session.play.is_none() {
            let problem = self.session.run.problem().clone();
            let mut play = Play::new(Game::new(problem.clone())?, self.threads, &self.wake);
            if let Some(moves) = self.take_earlier_game(&problem) {
                play.inherit(moves);
            }
            self.session.play = Some(play);
        }
        self.show(View::Play);
        (self.focus, self.cursor) = (Focus::Board, None);
        self.session.pause(true);
        Ok(())
    }

    /// Opens a game from a file, which is of the running problem. Any game that was going on is an undo away.
    pub(super) fn open_game(&mut self, SavedGame { asked, goal, moves, origin }: SavedGame) -> Result<()> {
        self.start_playing()?;
        self.put_down_inherited();
        if let Some(play) = &mut self.session.play {
            if goal.is_some() {
                play.settle(Game::with_goal(asked, goal)?);
            }
            play.origin = origin;
            play.go_to(play.game.placements(&moves));
        }
        Ok(())
    }

    fn take_earlier_game(&mut self, problem: &Problem) -> Option<Vec<Move>> {
        let at = self.earlier_games.iter().position(|(earlier, _)| earlier.is_same(problem))?;
        Some(self.earlier_games.remove(at).1)
    }

    /// Puts the last problem's game by, and settles which moves the running problem's game will start with.
    ///
    /// An edit takes the moves along. So does going to another problem in the middle of a game, unless that
    /// problem has a game of its own to come back to.
    pub(super) fn exchange_games(&mut self, last: &Session, source: &Source, was_playing: bool) {
        let moves = match &last.play {
            Some(play) => Some(play.moves_to_keep()),
            None => self.take_earlier_game(last.run.problem()),
        };
        let Some(moves) = moves else { return };
        if !moves.is_empty() || !source.keeps_view() {
            self.earlier_games.push((last.run.problem().clone(), moves.clone()));
        }
        let problem = self.session.run.problem().clone();
        let own = self.take_earlier_game(&problem);
        let start = match source {
            Source::Edit if !moves.is_empty() || last.play.is_some() => Some(moves),
            Source::Phrase | Source::Revisit if was_playing => own.or(Some(moves)),
            _ => own,
        };
        if let Some(start) = start {
            self.earlier_games.push((problem, start));
        }
    }

    /// Puts down the moves that the game in view has inherited, unless its pieces are being drawn.
    fn put_down_inherited(&mut self) {
        if self.easel.is_none()
            && let Some(lifted @ 1..) = self.play_mut().map(Play::put_down_inherited)
        {
            self.note(format!("Lifted {} that this problem does not allow.", plural(lifted, "piece")));
        }
    }

    /// Hands the cores back, if a game has them.
    pub(super) fn stop_playing(&mut self) {
        if let Some(play) = self.play_mut() {
            play.rest();
            self.session.pause(false);
        }
    }

    pub(super) fn update_play(&mut self) -> Result<()> {
        self.put_down_inherited();
        if let Some(Pasted { free, placed }) = self.pasted_position()? {
            self.session.pasted = None;
            if !free.is_empty() {
                self.replace_problem(Loaded::new(
                    self.session.run.problem().with_tiles(&free)?,
                    Source::Phrase,
                ));
                let tiles = plural(free.len(), "tile");
                self.note(format!("With no ~ marks, the links of {tiles} are left free, as in a clue."));
            }
            self.start_playing()?;
            let moves = Game::new(self.session.run.problem().clone())?.moves(&placed);
            if let Some(play) = self.play_mut() {
                play.put_down_inherited();
                play.go_to(play.game.placements(&moves));
            }
        }
        self.play_mut().map_or(Ok(()), Play::update)
    }

    /// What was pasted, if it is to be played from: in play anything that breaks no rule, and elsewhere only
    /// an arrangement that more pieces could be added to.
    fn pasted_position(&mut self) -> Result<Option<Pasted>> {
        let position = match (&self.session.pasted, self.play()) {
            (Some(Subject::Solution(shown)), Some(play)) => {
                let game = Game::new(play.game.asked.clone())?;
                game.pasted(&game.family().picture(&shown.solution.placements))
            }
            (Some(Subject::Rejected(rejection)), Some(_)) => rejection.position.clone(),
            (Some(Subject::Rejected(rejection)), None) if rejection.has_room => {
                let men = rejection.picture.men.len() as u32;
                let is_short = self.session.run.pieces().is_some_and(|all| all.is_none_or(|all| men < all));
                return Ok(if is_short || !self.session.has_men() {
                    rejection.position.clone().ok()
                } else {
                    None
                });
            }
            _ => return Ok(None),
        };
        self.session.pasted = None;
        position
            .map(Some)
            .map_err(|cause| Error::invalid(format!("the pasted pieces cannot be put down: {cause}")))
    }

    /// Returns whether the action was one of play.
    pub(super) fn act_in_play(&mut self, action: Action) -> Result<bool> {
        self.put_down_inherited();
        let projection = self.map.projection;
        let Some(play) = self.play_mut() else { return Ok(false) };
        if !matches!(action, Action::Reveal | Action::Help | Action::Back) {
            play.aid.take_if(|aid| *aid == Aid::Completion);
        }
        match action {
            Action::Move(side) => {
                let board = play.game.board();
                let at = confined(board.wrap(play.hand.at + side.step()), board);
                play.hand.at = at;
                if projection.is_some_and(|projection| !projection.shows(at)) {
                    self.camera.centre = Some(at);
                }
            }
            Action::Piece(steps) => play.choose_next(steps),
            Action::Take(piece) if piece < play.game.tray.len() => play.choose(piece),
            Action::Orient(turn) => play.hand = play.game.turned(play.hand, turn)?,
            Action::Put => play.put()?,
            Action::Lift => play.lift()?,
            Action::Undo => play.undo()?,
            Action::Redo => play.redo()?,
            Action::Rewind => play.clear(),
            Action::Hint => play.hints += 1,
            Action::Show(View::Heat) => play.toggle(Aid::Heat),
            Action::Reveal => play.toggle(Aid::Completion),
            Action::Back if play.aid.is_some() => play.aid.into_iter().for_each(|aid| play.toggle(aid)),
            Action::Pose => {
                let problem = play.origin.clone().map_or_else(|| play.game.to_pose(), Ok)?;
                let threads = self.threads;
                self.loading.replace(move |context| {
                    let posed = Pool::new(threads)?.run(|| pose(&problem, fresh_seed(), &context.control))?;
                    Ok(Loaded::new(posed, Source::Posed(problem)))
                });
            }
            Action::Explore => {
                let position = play.position();
                self.show(View::Board);
                self.loading
                    .replace(move |context| Ok(Loaded::new(position(&context.control)?, Source::Phrase)));
                self.collect_problem(KEY_WAIT);
            }
            Action::Yank => {
                let position = play.position();
                self.send_writer(move |control| Outcome::Copied(position(control).map(|it| it.to_string())));
            }
            Action::Export => self.ask_for_name(Document::Sheet),
            Action::Save => self.ask_for_name(Document::Game),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The hand follows the mouse. Returns whether that is over the board.
    pub(super) fn hover(&mut self, at: Position) -> bool {
        let Some(cell) = self.pointed(at) else { return false };
        match (&mut self.easel, &mut self.session.play) {
            (Some(easel), _) => easel.cursor = cell,
            (None, Some(play)) => play.hand.at = cell,
            (None, None) => {}
        }
        true
    }

    /// The cell that the hand would go to if the mouse were here.
    pub(super) fn pointed(&self, at: Position) -> Option<Cell> {
        let play = self.play()?;
        let board = self.easel.as_ref().map_or(play.game.board(), |easel| &easel.grid);
        let cell = self.map.projection?.cell_at(at)?;
        self.dialog.is_none().then(|| confined(cell, board))
    }

    /// The cell that the hand is over.
    pub(super) fn held_over(&self) -> Option<Cell> {
        self.easel.as_ref().map(|easel| easel.cursor).or(self.play().map(|play| play.hand.at))
    }

    pub(super) fn click_in_play(&mut self, at: Position, button: MouseButton) -> Result<()> {
        if !self.hover(at) {
            return Ok(());
        }
        self.act(match button {
            _ if self.easel.is_some() => Action::Put,
            MouseButton::Left if self.play().and_then(Play::under_hand).is_some() => Action::Lift,
            MouseButton::Left => Action::Put,
            MouseButton::Right => Action::Orient(Turn::ThreeQuarters),
            MouseButton::Middle => Action::Orient(Turn::MirrorFiles),
        })
    }
}
