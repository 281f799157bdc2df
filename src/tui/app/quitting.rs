//! The questions before quitting: about redrawn pieces, marks that were never exported, and a long search.

use super::dialog::{Dialog, Prompt, Purpose};
use super::marks::Marks;
use super::writing::Document;
use super::{App, Effect};

impl App {
    /// Asks the next question, or quits. Quitting over a question answers it with no.
    pub(super) fn quit(&mut self, over: Option<Dialog>) {
        let has_drawing = self.session.run.problem().is_unsaved() || self.left_drawing.is_some();
        match over {
            Some(
                Dialog::SaveSearch | Dialog::Prompt(Prompt { purpose: Purpose::File(Document::Search), .. }),
            ) => self.effects.push(Effect::Quit),
            Some(Dialog::ExportMarks) => self.offer_to_save(),
            _ if has_drawing && !matches!(over, Some(Dialog::SavePuzzle)) => {
                self.dialog = Some(Dialog::SavePuzzle)
            }
            _ if self.unexported_marks().next().is_some() => self.dialog = Some(Dialog::ExportMarks),
            _ => self.offer_to_save(),
        }
    }

    /// A search that came from a checkpoint is saved there without a question, unless that fails.
    fn offer_to_save(&mut self) {
        let is_at_risk = match self.session.resumed.as_ref().filter(|resumed| resumed.is_open()) {
            Some(resumed) => {
                let saved = resumed.save();
                let has_failed = saved.is_err();
                self.report(saved);
                has_failed
            }
            None => self.has_search_to_lose(),
        };
        if is_at_risk {
            self.dialog = Some(Dialog::SaveSearch);
        } else {
            self.effects.push(Effect::Quit);
        }
    }

    /// Whether the search is unfinished, and has run long enough to be worth saving.
    pub(super) fn has_search_to_lose(&self) -> bool {
        let run = &self.session.run;
        let unfinished = run
            .status()
            .search
            .as_ref()
            .is_some_and(|state| !state.is_finished(self.session.family().instance()));
        unfinished && run.elapsed() > self.worth_saving
    }

    /// The marks of each problem that has some to lose, the running one's first.
    pub fn unexported_marks(&self) -> impl Iterator<Item = &Marks> {
        [&self.session.marks]
            .into_iter()
            .chain(self.earlier_marks.iter().rev())
            .filter(|marks| marks.unexported() > 0)
    }
}
