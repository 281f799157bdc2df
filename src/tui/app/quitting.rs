//! The questions before quitting, about all that the store has not taken.

use std::collections::VecDeque;

use super::dialog::{Dialog, Prompt, Purpose};
use super::marks::Marks;
use super::writing::{Document, Loss};
use super::{App, Effect};

impl App {
    /// Asks the first question, or quits. Quitting over a question answers it with no.
    pub(super) fn quit(&mut self, over: Option<Dialog>) {
        match over {
            Some(Dialog::Loss) => self.ask_about_next_loss(),
            Some(Dialog::Prompt(Prompt { purpose: Purpose::File(document), .. }))
                if document.is_on_quitting() =>
            {
                self.ask_about_next_loss()
            }
            _ => {
                self.losses = self.keep_and_find_losses();
                self.ask_about_loss();
            }
        }
    }

    pub(super) fn ask_about_next_loss(&mut self) {
        self.losses.pop_front();
        self.ask_about_loss();
    }

    fn ask_about_loss(&mut self) {
        if self.losses.is_empty() {
            self.effects.push(Effect::Quit);
        } else {
            self.dialog = Some(Dialog::Loss);
        }
    }

    /// Has the store take all that it can, and returns what would still be lost.
    pub(super) fn keep_and_find_losses(&mut self) -> VecDeque<Loss> {
        self.keep_search();
        self.keep_game();
        self.memory.flush();
        let mut losses = VecDeque::new();
        if self.session.run.problem().has_unsaved_drawing() || self.left_drawing.is_some() {
            losses.push_back(Loss::Puzzle);
        }
        if self.unexported_marks().next().is_some() {
            losses.push_back(Loss::Marks);
        }
        for game in self.memory.unkept_games() {
            losses.push_back(Loss::Game(game.clone()));
        }
        for (checkpoint, time) in self.memory.unkept_searches() {
            if time > self.worth_saving {
                losses.push_back(Loss::Search(Box::new(checkpoint), time));
            }
        }
        losses
    }

    /// The document that would save what is being asked about.
    pub(super) fn document_for_loss(&self) -> Option<Document> {
        Some(match self.losses.front()? {
            Loss::Puzzle if self.session.run.problem().has_unsaved_drawing() => Document::Puzzle,
            Loss::Puzzle => Document::Drawing,
            Loss::Marks => Document::Marks,
            Loss::Game(_) => Document::LeftGame,
            Loss::Search(..) => Document::Search,
        })
    }

    /// The marks of each problem that has some to lose, the running one's first.
    pub fn unexported_marks(&self) -> impl Iterator<Item = &Marks> {
        [&self.session.marks]
            .into_iter()
            .chain(self.earlier_marks.iter().rev())
            .filter(|marks| marks.unexported() > 0)
    }
}
