//! Prompts, the filter's menu and questions.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::painter::Painter;
use super::text::{elided, wrapped};
use crate::base::wording::{plural, printable};
use crate::runtime::Selection;
use crate::tui::app::{Choice, Contents, Dialog, Document, Loss, Prompt, Purpose};
use crate::tui::numbers::{duration, grouped};
use crate::tui::screen_map::Click;
use crate::tui::theme::Ink;

const EXAMPLES: &str = "cover queen 8x8 · pack pentominoes 10x6 · dominoes 4xn · puzzle.toml";
const FORMATS: &str = "The extension picks the format: .txt .json .svg .tex .fen .epd .line .jelliss";

/// The room for a count in the filter's menu.
const COUNT_WIDTH: usize = 22;
/// The most completions that show at once.
const MENU_ROWS: usize = 8;
/// The rows kept under a phrase for its reading, so that the prompt holds still.
const READING_ROWS: usize = 2;

impl Painter<'_> {
    pub(super) fn dialog(&mut self, dialog: &Dialog, room: Rect) {
        match dialog {
            Dialog::Help { scroll } => self.help(room, *scroll),
            Dialog::Prompt(prompt) => self.prompt(room, prompt),
            Dialog::Arrangement(typed) => self.arrangement(room, typed),
            Dialog::Filter { choices, chosen } => self.filter(room, choices, *chosen),
            Dialog::Overwrite(writing) => {
                self.question(
                    room,
                    "Overwrite?",
                    &format!("{} already exists. Replace it?", writing.path.display()),
                );
            }
            Dialog::Loss => {
                if let Some(loss) = self.app.losses.front() {
                    let (title, text) = self.asking_about(loss);
                    self.question(room, title, &text);
                }
            }
        }
    }

    /// The title and the text of the question about something that quitting would lose.
    fn asking_about(&self, loss: &Loss) -> (&'static str, String) {
        match loss {
            Loss::Puzzle => {
                ("Save the puzzle?", "Your changes to the puzzle are in no file. Save them?".into())
            }
            Loss::Marks => {
                let mut tallies = Vec::new();
                for marks in self.app.unexported_marks() {
                    let count = plural(grouped(marks.unexported()), "marked solution");
                    tallies.push(format!("{count} of {}", marks.problem));
                }
                (
                    "Export the marks?",
                    format!("Export before quitting? You would lose {}.", tallies.join(" and ")),
                )
            }
            Loss::Game(game) => {
                let problem = game.asked.short_phrase();
                (
                    "Save the game?",
                    format!("Your moves in {problem} are in no file. Save them, to play on later?"),
                )
            }
            Loss::Search(checkpoint, time) => {
                let (problem, time) = (checkpoint.problem.short_phrase(), duration(*time));
                let text = format!("The search of {problem} has run for {time} and is unfinished.");
                ("Save the search?", text + " Save it, to carry on later?")
            }
        }
    }

    fn question(&mut self, room: Rect, title: &str, text: &str) {
        let width = room.width.min(54);
        let mut lines: Vec<Line> = wrapped(&printable(text), width.saturating_sub(4).into(), 6)
            .into_iter()
            .map(Line::from)
            .collect();
        lines.extend([
            Line::default(),
            Line::styled("y yes   n no   esc cancel", self.theme.strong(Ink::ACCENT)),
        ]);
        let inside = self.window(
            room.centered(Constraint::Length(width), Constraint::Length(lines.len() as u16 + 2)),
            title,
        );
        self.scrolled(inside.inner(Margin::new(1, 0)), lines, 0);
    }

    fn filter(&mut self, room: Rect, choices: &[Choice], chosen: usize) {
        let inside = self.window(
            room.centered(
                Constraint::Length(COUNT_WIDTH as u16 + 24),
                Constraint::Length(choices.len() as u16 + 2),
            ),
            "Show only",
        );
        let (session, top) = (&self.app.session, (chosen + 1).saturating_sub(inside.height.into()));
        for (at, &choice) in choices.iter().enumerate().skip(top) {
            let selection = session.browser.selection;
            let (name, with) = match choice {
                Choice::Everything => ("everything".into(), choice.toggled(selection)),
                Choice::Symmetry(symmetry) => {
                    (symmetry.to_string(), Selection { symmetry: Some(symmetry), ..selection })
                }
                Choice::Tag(tag) => (tag.to_string(), Selection { tag: Some(tag), ..selection }),
            };
            let count = elided(&session.worded_count(with), COUNT_WIDTH);
            let (pointer, style) =
                if at == chosen { ('▸', self.theme.selected()) } else { (' ', self.theme.plain()) };
            let text = format!(
                "{pointer} {} {name:16} {count:>COUNT_WIDTH$}",
                if choice.is_on(selection) { '●' } else { '○' }
            );
            let row = self.row(inside, at - top, Line::styled(text, style));
            self.spot(row, Click::Row(at));
        }
    }

    /// A box at the foot of the screen: the line being typed, and what may be typed.
    fn prompt(&mut self, room: Rect, prompt: &Prompt) {
        let session = &self.app.session;
        let (title, advice) = match prompt.purpose {
            Purpose::Phrase => ("Problem", EXAMPLES.into()),
            Purpose::Search => return self.search(room, prompt),
            Purpose::Title => ("Title", "It heads the board, the puzzle file and the sheet to print.".into()),
            Purpose::Number => ("Go to number", format!("from 1 to {}", grouped(session.count()))),
            Purpose::File(Document::Export(Contents::Counts)) => {
                ("Export to file", "Every digit of every count, as .txt or .json".into())
            }
            Purpose::File(Document::Export(_) | Document::Marks) => ("Export to file", FORMATS.into()),
            Purpose::File(Document::Sheet) => {
                ("Export a sheet to print", "The board and the pieces left, as .svg or .tex".into())
            }
            Purpose::File(Document::Table) => (
                "Export the table",
                ".csv or .json for every column, or .txt for a b-file of the chosen one".into(),
            ),
            Purpose::File(Document::Problem) => (
                "Save the problem as",
                "Its name opens it again. A packing can also be a .toml puzzle file.".into(),
            ),
            Purpose::File(Document::Game | Document::LeftGame) => (
                "Save the game as",
                "Its name opens the game again, with your moves and without the answer.".into(),
            ),
            Purpose::File(Document::Puzzle | Document::Drawing) => {
                ("Save the puzzle as", "The board, the rules and the pieces, as a .toml file".into())
            }
            Purpose::File(Document::Search) => {
                ("Save the search as", "The explorer or 'chequer resume' carries it on.".into())
            }
        };
        let width = usize::from(room.width).saturating_sub(4);
        let (mut foot, style) = match (&prompt.fault, prompt.sentence()) {
            (Some(fault), _) => {
                (wrapped(&printable(&format!("✗ {fault}")), width, 4), self.theme.strong(Ink::BAD))
            }
            (None, Some(sentence)) => (
                wrapped(&printable(&format!("✓ {sentence}")), width, READING_ROWS),
                self.theme.text(Ink::GOOD),
            ),
            (None, None) => (vec![elided(&advice, width)], self.theme.muted()),
        };
        if prompt.purpose == Purpose::Phrase {
            foot.resize(foot.len().max(READING_ROWS), String::new());
        }
        let above = 1 + usize::from(prompt.contents().is_some());
        let height = room.height.min((above + foot.len() + 2) as u16);
        let inside =
            self.window(Rect { y: room.bottom() - height, height, ..room }, title).inner(Margin::new(1, 0));
        self.typed(inside.rows().next().unwrap_or_default(), prompt);
        for (row, line) in (above..).zip(foot) {
            self.row(inside, row, Line::styled(line, style));
        }
        if let (Some(contents), Some(row)) = (prompt.contents(), inside.rows().nth(1)) {
            self.contents(row, contents);
        }
        self.completions(Rect { height: room.height - height, ..room }, prompt);
    }

    /// The menu above the prompt: each word that may come next, and what it means.
    fn completions(&mut self, room: Rect, prompt: &Prompt) {
        let completions = &prompt.completions;
        let rows = completions.len().min(MENU_ROWS).min(room.height.saturating_sub(2).into());
        if rows == 0 {
            return;
        }
        let height = rows as u16 + 2;
        let inside = self.window(Rect { y: room.bottom() - height, height, ..room }, "Choose with tab");
        let width = usize::from(inside.width);
        let top = prompt.completed.map_or(0, |chosen| (chosen + 1).saturating_sub(rows));
        let longest =
            completions[top..top + rows].iter().map(|completion| completion.word.width()).max().unwrap_or(0);
        for (at, completion) in completions.iter().enumerate().skip(top).take(rows) {
            let (pointer, style, quiet) = match prompt.completed == Some(at) {
                true => ('▸', self.theme.selected(), self.theme.selected()),
                false => (' ', self.theme.text(Ink::ACCENT), self.theme.muted()),
            };
            let word = elided(&printable(&completion.word), width.saturating_sub(3));
            let gap = " ".repeat(longest.min(width / 3).saturating_sub(word.width()) + 2);
            let word = Span::styled(format!("{pointer}{word}{gap}"), style);
            let meaning = elided(&printable(&completion.meaning), width.saturating_sub(word.width()));
            let row = self.row(inside, at - top, Line::from_iter([word, Span::styled(meaning, quiet)]));
            self.spot(row, Click::Row(at));
        }
        self.arrows(inside, top > 0, top + rows < completions.len());
    }

    fn contents(&mut self, row: Rect, chosen: Contents) {
        let (session, choices) = (&self.app.session, self.app.contents());
        let name = |contents: &Contents| match contents {
            Contents::Current => "this solution".into(),
            Contents::Marked => format!("{} marked", grouped(session.marks.count())),
            Contents::Filtered => format!(
                "all {}{}",
                grouped(session.count()),
                if session.is_complete() { "" } else { " so far" }
            ),
            Contents::Counts => "the counts".into(),
        };
        self.choices(
            row,
            choices.iter().map(name).collect(),
            choices.iter().position(|&contents| contents == chosen),
        );
    }

    /// Words in a row, from far enough on to show the chosen one.
    fn choices(&mut self, row: Rect, words: Vec<String>, chosen: Option<usize>) {
        let (mut x, last) = (row.x, chosen.unwrap_or(0));
        let span = |first: usize| {
            words.iter().take(last + 1).skip(first).map(|word| word.width() + 3).sum::<usize>()
        };
        let first = (0..last).find(|&first| span(first) <= row.width.into()).unwrap_or(last);
        for (at, word) in words.iter().enumerate().skip(first) {
            let word = match Some(at) == chosen {
                true => Span::styled(format!("▸{word} "), self.theme.selected()),
                false => Span::styled(format!(" {word} "), self.theme.text(Ink::ACCENT)),
            };
            let place = Rect { x, width: word.width() as u16, ..row };
            if place.right() > row.right() {
                break;
            }
            self.row(place, 0, word.into());
            self.spot(place, Click::Row(at));
            x = place.right() + 1;
        }
    }
}
