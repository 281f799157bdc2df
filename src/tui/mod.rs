//! The explorer.
//!
//! One thread reads events, changes the [`App`] and draws it. It sleeps between events, and does
//! nothing whose cost grows with the problem: that goes to the worker or to a task.

mod app;
mod canvas;
mod composition;
mod events;
mod keys;
mod numbers;
mod panes;
mod screen_map;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod view;

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};

use app::{App, Effect, Loaded, Source};
use events::{Event, Events, HANG_UP};
use terminal::Screen;
use theme::Theme;

use crate::runtime::memory::{Memory, state_folder};
use crate::runtime::menu::Opening;

/// The longest that a stream of events may put off the next frame.
const BATCH: Duration = Duration::from_millis(10);

/// The problem shown with the welcome. It gets one thread, so that it streams for seconds on any machine.
const OPENING: &str = "fourteen-pieces";

/// How to start the explorer.
#[derive(Clone, Debug)]
pub struct Options {
    /// A problem's or a sequence's phrase, or a stored file's name. With none, the explorer opens on a welcome.
    pub phrase: Option<String>,
    /// `None` for one a core.
    pub threads: Option<NonZeroUsize>,
    /// Whether to draw with ASCII characters alone.
    pub ascii: bool,
    /// Whether to open on a game, with the answer hidden.
    pub play: bool,
}

/// Why the explorer ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    /// The number of the signal that ended it.
    Signal(i32),
}

/// Runs the explorer on the terminal. A bad phrase is returned as a [`crate::Error`] before the screen is touched.
pub fn run(options: Options) -> anyhow::Result<Exit> {
    let loaded = match options.phrase.clone() {
        Some(phrase) if options.play => Loaded::of_opening(&Opening::Play(phrase))?,
        Some(phrase) => Loaded::of_phrase(&phrase)?,
        None => Loaded { source: Source::Welcome, ..Loaded::of_phrase(OPENING)? },
    };
    let theme = Theme::detect(options.ascii, |name| std::env::var(name).ok());
    let events = Events::new();
    let threads =
        if options.phrase.is_none() { options.threads.or(NonZeroUsize::new(1)) } else { options.threads };
    let memory = Memory::new(state_folder(std::env::var_os("CHEQUER_STATE")).as_deref(), &events.waker());
    let mut app = App::new(loaded, threads, theme, memory, events.waker());
    if options.phrase.is_none() {
        app.welcome(options.threads);
    }
    if options.play {
        app.start_playing_unseen(false)?;
    }
    let exit = run_on_terminal(&mut app, &events);
    if !matches!(exit, Ok(Exit::Quit)) {
        app.rescue();
    }
    for exit_message in app.finish() {
        _ = std::io::Write::write_all(&mut std::io::stderr(), format!("{exit_message}\n").as_bytes());
    }
    exit
}

/// Has the terminal for as long as the explorer runs.
fn run_on_terminal(app: &mut App, events: &Events) -> anyhow::Result<Exit> {
    events.watch_signals().context("cannot watch for signals")?;
    let mut screen = Screen::take(events.panic_handler()).context("cannot set up the terminal")?;
    events.read_input().context("cannot read the keyboard")?;
    // Once it is set up, a terminal fails only by going away.
    handle_events(app, events, &mut screen)
        .or_else(|error| if error.is::<std::io::Error>() { Ok(Exit::Signal(HANG_UP)) } else { Err(error) })
}

fn handle_events(app: &mut App, events: &Events, screen: &mut Screen) -> anyhow::Result<Exit> {
    loop {
        app.update();
        for effect in app.take_effects() {
            match effect {
                Effect::Quit => return Ok(Exit::Quit),
                Effect::Suspend => screen.suspend_job()?,
                Effect::Redraw => screen.forget()?,
                Effect::Copy(text) => screen.copy(&text)?,
            }
        }
        screen.draw(|frame| panes::draw(app, frame))?;
        let deadline = app.deadline();
        let mut next = events.next(deadline);
        while matches!(&next, Some(Event::Input(input)) if app.ignores(input)) {
            next = events.next(deadline);
        }
        let batch = Instant::now();
        while let Some(event) = next {
            match event {
                Event::Input(input) => app.input(input),
                Event::News => {}
                Event::End(signal) => return Ok(Exit::Signal(signal)),
                Event::Suspend => screen.suspend()?,
                Event::Continued => screen.retake()?,
                Event::Panic(message) => bail!("internal error: {message}"),
            }
            let more = batch.elapsed() < BATCH && !app.has_effects();
            next = more.then(|| events.next(Some(batch))).flatten();
        }
    }
}
