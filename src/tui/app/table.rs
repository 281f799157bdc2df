//! The way to a sequence's table, and what the keys do there.

use super::change::{Loaded, Source};
use super::sequence::Template;
use super::terms::NO_TERM;
use super::writing::Document;
use super::{App, View};
use crate::base::error::{Error, Result};
use crate::base::wording::printable;
use crate::tui::keys::Action;

/// The rows in a page.
const PAGE: i32 = 10;

impl App {
    /// Goes back to the table that the running problem came from, or else makes the problem into a sequence.
    pub(super) fn show_sequence(&mut self) -> Result<()> {
        let problem = self.session.run.problem().clone();
        if self.sequence.as_ref().is_some_and(|sequence| sequence.problem.is_same(&problem)) {
            self.show(View::Table);
            return Ok(());
        }
        let phrase = problem.sequence()?;
        self.load_by(Box::new(move || Ok(Loaded::new(problem, Source::Sequence(Template::of(&phrase)?.0)))));
        Ok(())
    }

    /// Returns whether the action has a meaning of its own in the table.
    pub(super) fn act_in_table(&mut self, action: Action) -> Result<bool> {
        let (View::Table, Some(sequence)) = (self.view, &mut self.sequence) else { return Ok(false) };
        match action {
            Action::Page(pages) => sequence.move_row(pages * PAGE),
            Action::First => sequence.row = 0,
            Action::Latest => sequence.move_row(i32::MAX),
            Action::Column(steps) => sequence.move_column(steps),
            Action::Pause => sequence.paused ^= true,
            Action::Stop => {
                sequence.task.abandon();
                sequence.paused = true;
            }
            Action::Back if sequence.pasted.is_some() => sequence.pasted = None,
            Action::OpenRow => {
                let phrase = sequence.template.phrase_at(sequence.n(sequence.row))?;
                self.load_row(phrase);
            }
            Action::Export => self.ask_for_name(Document::Table),
            Action::Yank => {
                if sequence.terms(sequence.column).next().is_none() {
                    return Err(Error::invalid("this column has no terms yet"));
                }
                let terms = sequence.rows.iter().map(|row| row.terms[sequence.column].as_deref());
                let list = terms.map(|term| term.unwrap_or(NO_TERM)).collect::<Vec<_>>().join(", ");
                let (template, column) = (&sequence.template, sequence.columns[sequence.column].name());
                let phrase = printable(&template.phrase);
                let text = format!("# {phrase}: {column}, from n = {}\n{list}", template.first);
                self.send_to_clipboard(text)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
