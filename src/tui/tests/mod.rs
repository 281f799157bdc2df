//! The explorer on ratatui's test back end.

mod any_terminal;
mod browsing;
mod claims;
mod drawing;
mod editing;
mod files;
mod keeping;
mod look;
#[cfg(unix)]
mod panics;
mod playing;
mod sequences;
mod snapshots;

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::{Duration, Instant};

use crossterm::event::{
    Event as Input, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::app::{App, Effect, Loaded};
use super::events::Events;
use super::theme::{Depth, Theme};
use crate::runtime::memory::Memory;

const MONO: Theme = Theme { depth: Depth::None, ascii: false, lines: false };
const COLOUR: Theme = Theme { depth: Depth::Direct, ..MONO };
const ASCII: Theme = Theme { ascii: true, ..MONO };

struct Explorer {
    app: App,
    events: Events,
    terminal: Terminal<TestBackend>,
}

impl Explorer {
    /// At 80x24, with the problem just started.
    fn start(phrase: &str, theme: Theme) -> Self {
        Self::with_state(phrase, theme, None)
    }

    /// The same, with a folder to remember things in.
    fn with_state(phrase: &str, theme: Theme, folder: Option<&Path>) -> Self {
        let events = Events::new();
        let memory = Memory::new(folder, &events.waker());
        let app =
            App::new(Loaded::of_phrase(phrase).unwrap(), NonZeroUsize::new(1), theme, memory, events.waker());
        Self { app, events, terminal: Terminal::new(TestBackend::new(80, 24)).unwrap() }
    }

    /// Without colour, with the problem finished and its first solution on the board.
    fn finished(phrase: &str) -> Self {
        let mut explorer = Self::start(phrase, MONO);
        explorer.settle().app.session.go_to(Some(1));
        explorer.settle();
        explorer
    }

    fn draw(&mut self) -> &mut Self {
        self.app.update();
        self.terminal.draw(|frame| super::panes::draw(&mut self.app, frame)).unwrap();
        self
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.draw()
    }

    fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !holds(self.draw()) {
            assert!(start.elapsed() < Duration::from_secs(90), "never saw {what}:\n{}", self.screen());
            self.events.next(Some(Instant::now() + Duration::from_millis(20)));
        }
        self
    }

    fn see(&mut self, text: &str) -> &mut Self {
        self.until(text, |explorer| explorer.screen().contains(text))
    }

    /// Waits until nothing is going on. Twice, since a frame may find room for more thumbnails.
    fn settle(&mut self) -> &mut Self {
        let still = |explorer: &Self| explorer.app.deadline().is_none() && !explorer.app.is_busy();
        self.until("everything still", still).until("everything still", still)
    }

    fn key(&mut self, code: KeyCode) -> &mut Self {
        self.app.input(Input::Key(KeyEvent::from(code)));
        self.draw()
    }

    /// Presses each character's key. Arrows, a line break, a tab and `␛` stand for theirs.
    fn press(&mut self, keys: &str) -> &mut Self {
        for character in keys.chars() {
            self.key(match character {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '␛' => KeyCode::Esc,
                '←' => KeyCode::Left,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '→' => KeyCode::Right,
                _ => KeyCode::Char(character),
            });
        }
        self
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.app.input(Input::Paste(text.into()));
        self.draw()
    }

    /// Answers a prompt with the path of a file in the folder.
    fn name(&mut self, folder: &tempfile::TempDir, name: &str) -> &mut Self {
        self.paste(&folder.path().join(name).display().to_string()).press("\n")
    }

    /// Waits for text to be sent to the clipboard, and gives it.
    fn copied(&mut self) -> String {
        match &self.until("a copy", |explorer| explorer.app.has_effects()).app.take_effects()[..] {
            [Effect::Copy(text)] => text.clone(),
            other => panic!("{other:?} is not a copy"),
        }
    }

    /// How many pieces the player has down.
    fn placed(&self) -> usize {
        self.app.play().unwrap().placed.len()
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.app.input(Input::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
        self.draw()
    }

    /// Clicks where the text first starts.
    fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.see(text).screen();
        let place = |(row, line): (u16, &str)| Some((line[..line.find(text)?].chars().count() as u16, row));
        let (column, row) = (0..).zip(screen.lines()).find_map(place).unwrap();
        self.mouse(MouseEventKind::Down(MouseButton::Left), column, row)
    }

    fn screen(&self) -> String {
        let buffer = self.terminal.backend().buffer();
        let line = |row: &[ratatui::buffer::Cell]| {
            row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
        };
        buffer.content.chunks(usize::from(buffer.area.width).max(1)).map(line).collect::<Vec<_>>().join("\n")
    }
}

/// A DLX file whose one solution has this many options.
fn long_matrix(folder: &tempfile::TempDir, options: usize) -> String {
    let items: Vec<String> = (0..options).map(|item| format!("i{item}")).collect();
    let path = folder.path().join("long.dlx");
    std::fs::write(&path, format!("{}\n{}\n", items.join(" "), items.join("\n"))).unwrap();
    path.display().to_string()
}
