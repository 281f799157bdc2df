//! Changing the problem: by a phrase, by an edit, or by undoing either.
//!
//! A problem can take seconds to read, so the old one runs on until the new one is ready, and a
//! change that fails leaves it as it was. Edits made meanwhile wait their turn.

use std::time::Duration;

use super::change::{Change, Loaded, Source};
use super::looking::confined;
use super::marks::Marks;
use super::sequence::Sequence;
use super::{App, Focus, KEY_WAIT, Session, View, catalogue};
use crate::base::error::{Error, Result};
use crate::model::Size;
use crate::phrase::{Edit, Field, Problem, entries, stored_file};
use crate::puzzles::Counted;
use crate::puzzles::words::{Amount, Range};
use crate::tui::canvas::Camera;
use crate::tui::task::detach;

const MAX_UNDO: usize = 200;

impl App {
    pub(super) fn load(&mut self, phrase: String) {
        // The explorer's own lock would keep it from opening this file again.
        if let (Some(name), Some(resumed)) = (stored_file(&phrase), &self.session.resumed)
            && resumed.is_open()
            && same_file::is_same_file(name, resumed.path()).unwrap_or(false)
        {
            let problem = self.session.run.problem().clone();
            return self.load_by(Box::new(move || Ok(Loaded::new(problem, Source::Phrase))));
        }
        self.load_by(Box::new(move || Loaded::of_phrase(&phrase)));
    }

    pub(super) fn load_row(&mut self, phrase: String) {
        self.load_by(Box::new(move || Ok(Loaded::new(Problem::parse(&phrase)?, Source::Row))));
    }

    fn load_by(&mut self, read: Box<dyn FnOnce() -> Result<Loaded> + Send>) {
        self.changes.clear();
        self.loading.replace(move |_| read());
        self.collect_problem(KEY_WAIT);
    }

    pub(super) fn change(&mut self, change: Change) {
        self.changes.push_back(change);
        self.collect_problem(KEY_WAIT);
    }

    /// Steps the chosen field. K steps on from the proved optimum. Nothing on its other side has solutions, so that way lies `any`.
    pub(super) fn adjust(&mut self, steps: i32) {
        if steps == 0 {
            return;
        }
        let Some(&(field, _)) = self.session.run.problem().fields().get(self.field) else { return };
        let optimum = self.session.exact.as_ref().and_then(|exact| exact.figures.pieces);
        let optimum = optimum.or(self.session.run.status().search.as_ref().and_then(|state| state.pieces));
        let family = self.session.family();
        let size = if family.facts().counted == Counted::Pieces { family.size() } else { Size::Unasked };
        self.change(Change::Edit(match (field, size, optimum) {
            (Field::Pieces, Size::Fewest { .. }, Some(_)) if steps < 0 => {
                Edit::Pieces(Some(Amount::Range(Range::ANY)))
            }
            (Field::Pieces, Size::Most { .. }, Some(_)) if steps > 0 => {
                Edit::Pieces(Some(Amount::Range(Range::ANY)))
            }
            (Field::Pieces, Size::Fewest { .. } | Size::Most { .. }, Some(optimum))
                if !self.loading.is_busy() =>
            {
                Edit::Pieces(
                    optimum.checked_add_signed(steps).filter(|&pieces| pieces > 0).map(Amount::exactly),
                )
            }
            _ => Edit::Step(field, steps),
        }));
    }

    /// Starts the problem that has been read, and begins on the next change.
    pub(super) fn collect_problem(&mut self, wait: Duration) {
        if !self.loading.is_busy()
            && let Some(change) = self.changes.pop_front()
        {
            let begun = self.begin(change);
            self.report(begun);
        }
        if let Some(loaded) = self.loading.collect_within(wait) {
            let started = loaded.map(|loaded| self.replace_problem(loaded));
            self.report_at_prompt(started);
        }
        if !self.loading.is_busy() && !self.changes.is_empty() {
            (self.wake)();
        }
    }

    /// Takes up the problem anew if one of its files was saved. A broken one leaves it as it was.
    pub(super) fn collect_edits(&mut self) {
        match self.session.watching.collect() {
            Some(Ok(edited)) => {
                self.message = None;
                self.replace_problem(Loaded::new(edited, Source::Edit));
            }
            Some(Err(error)) => self.report(Err(error)),
            None => {}
        }
    }

    fn begin(&mut self, change: Change) -> Result<()> {
        let running = self.session.run.problem().clone();
        match change {
            Change::Edit(edit) => {
                self.loading.replace(move |_| Ok(Loaded::new(running.edited(edit)?, Source::Edit)))
            }
            Change::Redraw(name, redrawing) => self
                .loading
                .replace(move |_| Ok(Loaded::new(running.redrawn(&name, &redrawing)?, Source::Edit))),
            Change::Restart => self.start(Loaded::new(running, Source::Revisit)),
            Change::Undo => {
                let earlier = self.undo.pop().ok_or_else(|| Error::invalid("there is nothing to undo"))?;
                self.redo.push(running);
                self.start(Loaded::new(earlier, Source::Revisit));
            }
            Change::Redo => {
                let later = self.redo.pop().ok_or_else(|| Error::invalid("there is nothing to redo"))?;
                self.remember();
                if running.is_unsaved() && !later.is_unsaved() {
                    self.left_drawing = Some(running);
                }
                self.start(Loaded::new(later, Source::Revisit));
            }
        }
        Ok(())
    }

    /// Keeps the running problem for undoing, unless it is a matrix, which may be huge.
    fn remember(&mut self) {
        if self.session.family().board().is_some() {
            self.undo.push(self.session.run.problem().clone());
            self.undo.drain(..self.undo.len().saturating_sub(MAX_UNDO));
        }
    }

    /// Starts a problem as a step that can be undone, unless it is the one that is running.
    pub(super) fn replace_problem(&mut self, loaded: Loaded) {
        if loaded.resumed.is_none() && loaded.problem.is_same(self.session.run.problem()) {
            return self.stay(loaded);
        }
        self.remember();
        self.redo.clear();
        self.start(loaded);
    }

    /// Keeps the search, the game and the view, and takes only the problem's new wording.
    fn stay(&mut self, Loaded { problem, source, .. }: Loaded) {
        let reworded = self.session.reword(problem);
        self.report(reworded);
        self.is_opening = false;
        if self.view == View::Table && matches!(source, Source::Phrase | Source::Row) {
            self.show(View::Board);
            self.session.pause(false);
        }
        self.arrive(source);
    }

    /// Puts the last problem's marks by, and takes up any that the new one had.
    fn exchange_marks(&mut self, last: Marks) {
        if last.count() > 0 {
            self.earlier_marks.push(last);
        }
        if let Some(at) =
            self.earlier_marks.iter().position(|marks| marks.problem.is_same(self.session.run.problem()))
        {
            self.session.marks = self.earlier_marks.remove(at);
        }
    }

    fn start(&mut self, Loaded { problem, resumed, source }: Loaded) {
        let was_playing = self.view == View::Play && !matches!(source, Source::Sequence(_));
        let easel = self.easel.take();
        self.session.cancel();
        if let Some(message) = self.close_checkpoint() {
            self.message = Some(message);
        }
        let mut old =
            std::mem::replace(&mut self.session, Session::start(problem, resumed, self.threads, &self.wake));
        self.exchange_marks(std::mem::replace(&mut old.marks, Marks::new(old.run.problem())));
        self.exchange_games(&old, &source, was_playing);
        if !matches!(source, Source::Edit) && (easel.is_none() || !source.keeps_view()) {
            self.puzzle_file = None;
        }
        if old.run.problem().is_unsaved() && !source.keeps_view() {
            self.left_drawing = Some(old.run.problem().clone());
        }
        self.left_drawing.take_if(|left| left.source() == self.session.run.problem().source());
        // Freeing a large problem takes a while.
        detach(Box::new(move || drop(old)));
        if !source.keeps_view() || matches!(self.view, View::Table | View::Play) {
            (self.view, self.cursor, self.camera, self.thumbnail_zoom) =
                (View::Board, None, Camera::default(), 0);
        }
        let board = self.session.family().board();
        self.cursor = self.cursor.zip(board).map(|(cursor, board)| confined(cursor, board));
        if board.is_none() && self.focus == Focus::Fields {
            self.focus = Focus::Catalogue;
        }
        self.field = self.field.min(self.session.run.problem().fields().len().saturating_sub(1));
        self.guards &= self.session.has_men();
        (self.board_scroll, self.statistics_scroll, self.is_opening) = (0, 0, false);
        if self.view == View::Heat {
            self.session.start_heat_map();
        }
        if was_playing {
            let started = self.start_playing();
            if let (Some(mut easel), true, Ok(())) = (easel, source.keeps_view(), &started) {
                self.easel = easel.follow(self.session.run.problem()).is_ok().then_some(easel);
            }
            self.report(started);
        }
        self.arrive(source);
    }

    /// Finds the running problem in the catalogue, and opens its table or its game if it came with one.
    pub(super) fn arrive(&mut self, source: Source) {
        match source {
            Source::Sequence(template) => {
                self.sequence = Sequence::new(template, self.session.run.problem(), &self.wake).ok();
                self.show(View::Table);
            }
            Source::Phrase => self.is_row = false,
            Source::Row => self.is_row = true,
            Source::Posed(origin) => {
                if let Some(play) = &mut self.session.play {
                    play.origin = Some(origin);
                }
            }
            Source::Game(saved) => {
                let opened = self.open_game(saved);
                self.report(opened);
            }
            Source::Edit | Source::Revisit => {}
        }
        if let Some(name) = self.session.run.problem().puzzle_file_name() {
            self.puzzle_file = Some(name.to_owned());
        }
        self.running_entry = entries().position(|entry| entry.phrase == self.session.title);
        (self.entry, self.choosing) = (self.running_entry.unwrap_or(catalogue::head(self.entry)), false);
    }
}
