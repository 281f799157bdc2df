//! Work that must reach a file before the explorer leaves it: an open checkpoint, and all that a signal would lose.

use std::io::ErrorKind;
use std::path::PathBuf;

use super::writing::{Document, Payload, Writing};
use super::{App, Message};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::files::Existing;
use crate::base::wording::{printable, shell_word};

/// How many numbered names are tried for a rescued file, if its usual one is taken.
const MAX_NAMES: u32 = 1000;

impl App {
    /// Saves the running problem's checkpoint and lets it go. Returns what to tell the user, if there was one.
    pub(super) fn close_checkpoint(&mut self) -> Option<Message> {
        let resumed = self.session.resumed.take().filter(|resumed| resumed.is_open())?;
        let name = shell_word(resumed.path());
        Some(match resumed.close() {
            Ok(()) => Message::Note(format!(
                "Saved the search. Carry on with 'chequer {name}' or 'chequer resume {name}'."
            )),
            Err(error) => Message::Fault(format!("{error}; the last good checkpoint is kept")),
        })
    }

    /// Writes, without asking, all that quitting would have asked about. No file is replaced.
    pub fn rescue(&mut self) {
        // Drawings go first. They cannot be made again, and after a panic the search's state may be locked for good.
        let mut drawings = Vec::new();
        if self.session.run.problem().has_unsaved_drawing() {
            drawings.push(self.rescued(Document::Puzzle));
        }
        if self.left_drawing.is_some() {
            drawings.push(self.rescued(Document::Drawing));
        }
        self.write_rescued(drawings);

        let mut writings = Vec::new();
        self.losses = self.keep_and_find_losses();
        while !self.losses.is_empty() {
            if let Some(document) = self.document_for_loss().filter(|document| document.is_on_quitting()) {
                writings.push(self.rescued(document));
            }
            self.losses.pop_front();
        }
        for marks in self.unexported_marks() {
            let writing = self.rescued(Document::Marks);
            writings.push(writing.map(|writing| Writing { payload: Payload::of_marks(marks), ..writing }));
        }
        self.write_rescued(writings);
    }

    fn write_rescued(&mut self, writings: Vec<Result<Writing>>) {
        // A marked solution may need a long replay of the search, and a signal should not be kept waiting.
        let control = Control::with_timeout(Some(super::files::EXIT_WAIT));
        for writing in writings {
            let told = writing.and_then(|writing| write_beside_others(writing, &control));
            self.exit_messages.push(told.unwrap_or_else(|error| printable(&format!("not saved: {error}"))));
        }
    }

    fn rescued(&self, document: Document) -> Result<Writing> {
        let name =
            if document == Document::Puzzle { "puzzle.toml".into() } else { self.suggest_name(document) };
        self.writing(document, &name)
    }
}

/// Writes under the first name that is free, of `a.txt`, `a-2.txt` and so on. Returns what to tell the user.
fn write_beside_others(mut writing: Writing, control: &Control) -> Result<String> {
    let stem = writing.path.with_extension("");
    let extension = writing.path.extension().unwrap_or_default().to_owned();
    let mut number = 1;
    loop {
        match writing.write(Existing::Keep, control) {
            Err(Error::Write { cause, .. })
                if cause.kind() == ErrorKind::AlreadyExists && number < MAX_NAMES =>
            {
                number += 1;
                writing.path = PathBuf::from(format!("{}-{number}.{}", stem.display(), extension.display()));
            }
            written => return written.map(|()| writing.success()),
        }
    }
}
