//! Writing files and the clipboard, in the background. Nothing is replaced without asking.

use std::io::ErrorKind;
use std::iter::repeat;
use std::path::PathBuf;
use std::time::Duration;

use super::writing::{Contents, Document, Loss, Outcome, Payload, Writing, export};
use super::{App, Dialog, Effect, KEY_WAIT, Message, Purpose};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::files::Existing;
use crate::base::wording::printable;
use crate::phrase::has_extension;
use crate::runtime::export::Format;
use crate::runtime::memory::Visit;
use crate::runtime::sheet::TableFormat;
use crate::runtime::task::Task;

/// More than this is dropped or cut short by many terminals.
const MAX_CLIPBOARD_BYTES: usize = 74_000;
/// How long a file still being written on quitting has to finish, and then to clear up.
pub(super) const EXIT_WAIT: Duration = Duration::from_secs(2);

/// The path that a typed name stands for: `~/` is the home folder, and what is saved gets its extension.
fn path_of(name: &str, document: Document) -> Result<PathBuf> {
    let home = name.strip_prefix("~/").zip(std::env::home_dir());
    let path = home.map_or_else(|| name.into(), |(rest, home)| home.join(rest));
    match document {
        Document::Problem | Document::Game | Document::LeftGame | Document::Search
            if !has_extension(name, "json") =>
        {
            Ok(path.with_added_extension("json"))
        }
        Document::Puzzle | Document::Drawing if !has_extension(name, "toml") => {
            Ok(path.with_added_extension("toml"))
        }
        Document::Export(Contents::Counts)
            if !matches!(Format::of_file(&path), Ok(Format::Text | Format::Json)) =>
        {
            Err(Error::invalid("the counts are written as .txt or .json"))
        }
        Document::Sheet if !matches!(Format::of_file(&path), Ok(Format::Svg | Format::Tikz)) => {
            Err(Error::invalid("a sheet is written as .svg or .tex"))
        }
        Document::Table | Document::Puzzle | Document::Drawing => Ok(path),
        _ => Format::of_file(&path).map(|_| path),
    }
}

/// The start of a file's name, from the first words of a phrase.
fn stem_of(phrase: &str) -> String {
    let words = phrase.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.take(6).collect::<Vec<_>>().join("-").chars().take(48).collect()
}

fn table_format(name: &str) -> Result<TableFormat> {
    match name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).as_deref() {
        Some("csv") => Ok(TableFormat::Csv),
        Some("txt") => Ok(TableFormat::Bfile),
        Some("json") => Ok(TableFormat::Json),
        _ => Err(Error::invalid("a table is written as .csv, .json or, for a b-file, .txt")),
    }
}

impl App {
    /// What there is to export. The first is the default.
    pub fn contents(&self) -> Vec<Contents> {
        let session = &self.session;
        let choices = [
            (Contents::Current, session.pick().is_ok()),
            (Contents::Marked, session.marks.count() > 0),
            (Contents::Filtered, session.count() > 0 && !session.is_hidden),
            (Contents::Counts, true),
        ];
        choices.into_iter().filter_map(|(contents, there)| there.then_some(contents)).collect()
    }

    pub(super) fn suggest_name(&self, document: Document) -> String {
        let title = self.table().map_or(&self.session.title, |sequence| &sequence.template.phrase);
        let stem = match self.losses.front().filter(|_| document.is_on_quitting()) {
            Some(Loss::Game(game)) => stem_of(&game.asked.to_string()),
            Some(Loss::Search(checkpoint, _)) => stem_of(&checkpoint.problem.to_string()),
            _ => stem_of(title),
        };
        match document {
            Document::Export(Contents::Current) if self.session.is_off_search() => format!("{stem}.txt"),
            Document::Export(Contents::Current) => format!("{stem}-{}.txt", self.session.number()),
            Document::Export(Contents::Marked) => format!("{stem}-marked.txt"),
            Document::Marks => "marked.txt".into(),
            Document::Export(Contents::Filtered) if self.session.is_complete() => format!("{stem}-all.txt"),
            Document::Export(Contents::Filtered) => format!("{stem}-partial.txt"),
            Document::Export(Contents::Counts) => format!("{stem}-counts.txt"),
            Document::Sheet => format!("{stem}.svg"),
            Document::Table => format!("{stem}.csv"),
            Document::Problem => format!("{stem}.json"),
            Document::Drawing => "puzzle.toml".into(),
            Document::Puzzle => self.puzzle_file.clone().unwrap_or("puzzle.toml".into()),
            Document::Game | Document::LeftGame => format!("{stem}-game.json"),
            Document::Search => format!("{stem}-search.json"),
        }
    }

    pub(super) fn ask_for_name(&mut self, document: Document) {
        if matches!(document, Document::Export(_)) {
            self.session.hold();
        }
        self.prompt(Purpose::File(document), self.suggest_name(document));
    }

    pub(super) fn write_named(&mut self, document: Document, name: &str) -> Result<()> {
        let writing = self.writing(document, name)?;
        if matches!(writing.payload, Payload::Puzzle { .. }) && self.is_changing() {
            return Err(Error::invalid("the latest change is still being made; try again in a moment"));
        }
        self.write(writing, Existing::Keep);
        Ok(())
    }

    /// A document as it stands now, to be written under this name.
    pub(super) fn writing(&self, document: Document, name: &str) -> Result<Writing> {
        let session = &self.session;
        let is_position = document == Document::Game && has_extension(name, "toml");
        let is_puzzle = is_position || document == Document::Problem && has_extension(name, "toml");
        let game = || self.play().ok_or_else(|| Error::invalid("there is no game"));
        let document = if is_puzzle { Document::Puzzle } else { document };
        let problem = session.run.problem().clone();
        let payload = match document {
            Document::Export(Contents::Current) => {
                Payload::Picked(session.run.problem().clone(), vec![session.pick()?])
            }
            Document::Export(Contents::Marked) => Payload::of_marks(&session.marks),
            Document::Marks => Payload::of_marks(self.unexported_marks().next().unwrap_or(&session.marks)),
            Document::Export(Contents::Filtered) => Payload::Filtered {
                selection: session.browser.selection,
                count: session.count(),
                complete: session.is_complete(),
            },
            Document::Export(Contents::Counts) => Payload::Counts,
            Document::Table => {
                let sequence = self.table().ok_or_else(|| Error::invalid("there is no table"))?;
                Payload::Table {
                    rows: sequence.rows.clone(),
                    format: table_format(name)?,
                    column: sequence.columns[sequence.column],
                }
            }
            Document::Sheet => {
                let play = game()?;
                Payload::Sheet {
                    title: self.title_of_sheet(play),
                    rules: play.game.rules_in_words(),
                    pictures: play.game.sheet(&play.placed)?,
                }
            }
            Document::Problem => Payload::Problem(problem),
            Document::Game => Payload::Game(game()?.saved()),
            Document::Puzzle if is_position => {
                Payload::Puzzle { problem: game()?.saved().as_puzzle()?, model: self.puzzle_file.clone() }
            }
            Document::Puzzle => Payload::Puzzle { problem, model: self.puzzle_file.clone() },
            Document::Drawing => {
                Payload::Puzzle { problem: self.left_drawing.clone().unwrap_or(problem), model: None }
            }
            Document::LeftGame | Document::Search => match self.losses.front() {
                Some(Loss::Game(game)) => Payload::Game(game.clone()),
                Some(Loss::Search(checkpoint, _)) => Payload::Search(checkpoint.clone()),
                _ => return Err(Error::invalid("there is nothing left to save")),
            },
        };
        let run = if matches!(payload, Payload::Filtered { .. }) { session.browsed() } else { &session.run };
        Ok(Writing { document, path: path_of(name, document)?, queries: run.queries(), payload })
    }

    /// Acts on a yes or a no.
    pub(super) fn answer_question(&mut self, question: Dialog, yes: bool) {
        match (question, yes) {
            (Dialog::Overwrite(writing), true) => self.write(writing, Existing::Replace),
            (Dialog::Overwrite(writing), false) if writing.document.is_on_quitting() => {
                self.ask_for_name(writing.document)
            }
            (Dialog::Loss, true) if let Some(document) = self.document_for_loss() => {
                self.ask_for_name(document)
            }
            (Dialog::Loss, _) => self.ask_about_next_loss(),
            _ => self.note("Nothing was written."),
        }
    }

    fn write(&mut self, writing: Writing, existing: Existing) {
        self.send_writer(move |control| {
            let outcome = writing.write(existing, control);
            Outcome::Written(writing, outcome)
        });
    }

    /// Copies the solution as text.
    pub(super) fn copy(&mut self) -> Result<()> {
        self.session.hold();
        let (pick, problem) = (self.session.pick()?, self.session.run.problem().clone());
        self.send_writer(move |control| {
            let mut text = Vec::new();
            let exported = export(&problem, &[pick], Format::Text, &mut text, control);
            Outcome::Copied(exported.map(|()| String::from_utf8_lossy(&text).into_owned()))
        });
        Ok(())
    }

    pub(super) fn send_to_clipboard(&mut self, text: String) -> Result<()> {
        if text.len() > MAX_CLIPBOARD_BYTES {
            return Err(Error::TooLarge("this is too large for the clipboard; export it with e".into()));
        }
        self.effects.push(Effect::Copy(text));
        self.note("Copied to the clipboard, if the terminal allows it.");
        Ok(())
    }

    pub(super) fn send_writer(&mut self, work: impl FnOnce(&Control) -> Outcome + Send + 'static) {
        let mut writer = Task::new(&self.wake);
        writer.replace(move |context| work(&context.control));
        self.writers.push(writer);
        self.collect_writings(KEY_WAIT);
    }

    pub(super) fn collect_writings(&mut self, wait: Duration) {
        let outcomes: Vec<Outcome> = self
            .writers
            .iter_mut()
            .rev()
            .zip([wait].into_iter().chain(repeat(Duration::ZERO)))
            .filter_map(|(writer, wait)| writer.collect_within(wait))
            .collect();
        self.writers.retain(Task::is_busy);
        for outcome in outcomes {
            match outcome {
                Outcome::Written(writing, Ok(())) => self.note_written(&writing),
                Outcome::Written(writing, Err(Error::Write { cause, .. }))
                    if cause.kind() == ErrorKind::AlreadyExists =>
                {
                    self.dialog = Some(Dialog::Overwrite(writing));
                }
                Outcome::Written(_, Err(Error::Stopped)) => self.note("Cancelled; nothing was written."),
                Outcome::Written(_, Err(error)) => self.report_at_prompt(Err(error)),
                Outcome::Copied(text) => {
                    let sent = text.and_then(|text| self.send_to_clipboard(text));
                    self.report(sent);
                }
            }
        }
    }

    fn note_written(&mut self, writing: &Writing) {
        match &writing.payload {
            Payload::Picked(problem, picks) => {
                for marks in self.earlier_marks.iter_mut().chain([&mut self.session.marks]) {
                    if marks.count() > 0 && marks.problem.is_same(problem) {
                        marks.note_export(picks);
                    }
                }
            }
            Payload::Puzzle { problem, .. } => {
                self.left_drawing.take_if(|left| left.source() == problem.source());
                self.adopt_file(problem, writing.path.display().to_string());
            }
            Payload::Game(game) => self.memory.keep_safe_game(game.clone()),
            _ => {}
        }
        if matches!(
            writing.payload,
            Payload::Problem(_) | Payload::Puzzle { .. } | Payload::Game(_) | Payload::Search(_)
        ) {
            self.memory.note_visit(Visit::to_file(&writing.path));
        }
        if writing.document.is_on_quitting() {
            self.exit_messages.push(writing.success());
            self.ask_about_next_loss();
        } else {
            self.note(writing.success());
        }
    }

    /// Lets files finish or clear up after themselves, and returns what the user should still be told.
    pub fn finish(mut self) -> Vec<String> {
        // A problem that was reached by edits has not been noted yet. A file has been, and perhaps by another name.
        if !self.is_opening && self.session.run.problem().own_files().is_empty() {
            self.note_visit(None);
        }
        self.keep_search();
        self.keep_game();
        self.session.cancel();
        if let Some(Message::Note(text) | Message::Fault(text)) = self.close_checkpoint() {
            self.exit_messages.push(printable(&text));
        }
        for writer in &mut self.writers {
            let outcome = writer.collect_within(EXIT_WAIT).or_else(|| {
                writer.control()?.stop();
                writer.collect_within(EXIT_WAIT)
            });
            if let Some(Outcome::Written(Writing { path, .. }, Err(error))) = outcome {
                self.exit_messages.push(printable(&format!("{} was not written: {error}", path.display())));
            }
        }
        self.memory.flush();
        self.exit_messages.extend(self.memory.take_trouble().as_deref().map(printable));
        self.exit_messages
    }
}
