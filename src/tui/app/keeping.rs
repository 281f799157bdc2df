//! What the explorer hands to its memory when it leaves a problem, and what the next problem's game starts from.

use std::path::Path;

use super::change::Source;
use super::{App, View};
use crate::phrase::Problem;
use crate::runtime::memory::Visit;
use crate::runtime::play::SavedGame;

impl App {
    /// Hands over the running problem's count and search. A checkpoint that it came from is saved too.
    pub(super) fn keep_search(&mut self) {
        let mut is_in_a_file = false;
        if let Some(resumed) = self.session.resumed.as_ref().filter(|resumed| resumed.is_open()) {
            let saved = resumed.save();
            is_in_a_file = saved.is_ok();
            self.report(saved);
        }
        // The search that is shown with the welcome is not the user's work.
        if let Some(work) = self.session.run.work().filter(|_| !self.is_opening) {
            self.memory.keep_work(self.session.run.problem(), work, is_in_a_file);
        }
    }

    /// Hands over the running problem's game. While its moves are put aside for drawing, there is nothing new in it.
    pub(super) fn keep_game(&mut self) {
        match self.session.play.as_ref().filter(|play| !play.is_put_aside()) {
            Some(play) if play.is_solved() => self.memory.keep_safe_game(play.saved()),
            Some(play) => self.memory.keep_game(play.saved()),
            None => {}
        }
    }

    /// Keeps the running problem's game, and settles what the next problem's game will start from.
    ///
    /// An edit takes the moves along. So does typing another problem in the middle of a game. But a problem that has a
    /// game of its own comes back to that, unless an edit is being made in play: then its own game is an undo away.
    pub(super) fn next_game(
        &mut self,
        next: &Problem,
        source: &Source,
        stays_in_play: bool,
    ) -> Option<SavedGame> {
        self.keep_game();
        let last =
            self.session.play.as_ref().map(|play| play.saved()).or(self.session.waiting_game.clone())?;
        let is_edit = matches!(source, Source::Edit);
        let is_typed_or_revisited = matches!(source, Source::Phrase | Source::Revisit { .. });
        if last.moves.is_empty() || !(is_edit || stays_in_play && is_typed_or_revisited) {
            return None;
        }
        let others = match self.memory.game(next) {
            None => Vec::new(),
            Some(own) if is_edit && stays_in_play && own.moves != last.moves => {
                [own.others, vec![own.moves]].concat()
            }
            Some(_) => return None,
        };
        if is_edit && self.play().is_some_and(|play| !play.is_put_aside()) {
            self.memory.keep_safe_game(last.clone());
        }
        Some(SavedGame { moves: last.moves, score: last.score, others, ..SavedGame::new(next.clone()) })
    }

    /// Puts what is open at the head of the recent problems, or of the user's files if it came from this stored `file`.
    pub(super) fn note_visit(&mut self, file: Option<&str>) {
        let problem = self.session.run.problem();
        let visit = match (file, self.table()) {
            (Some(file), _) => Visit::to_file(Path::new(file)),
            (None, Some(sequence)) => {
                problem.own_files().is_empty().then(|| Visit::to_sequence(&sequence.template.phrase))
            }
            (None, None) => Visit::to_problem(problem, self.session.is_hidden || self.view == View::Play),
        };
        self.memory.note_visit(visit);
    }
}
