//! The explorer's state, and how events change it. Nothing here touches the terminal.

mod actions;
mod browser;
pub mod catalogue;
mod change;
mod comparison;
mod dialog;
mod drawing;
mod easel;
mod editing;
mod files;
mod input;
mod looking;
mod marks;
mod play;
mod playing;
mod quitting;
mod rescue;
mod samples;
mod sequence;
mod session;
mod slow;
mod steps;
mod table;
mod tallies;
mod terms;
mod watching;
mod writing;

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

pub use browser::Choice;
pub use change::Loaded;
pub use comparison::Comparison;
pub use dialog::{Dialog, Prompt, Purpose, Typed};
pub use easel::Easel;
pub use play::{Aid, Play};
pub use sequence::Sequence;
pub use session::Session;
pub use tallies::{Progress, Worded};
pub use writing::{Contents, Document};

use super::canvas::Camera;
use super::composition::Guarding;
use super::events::Waker;
use super::keys::{Context, GENERAL};
use super::screen_map::ScreenMap;
use super::task::Task;
use super::theme::Theme;
pub use super::view::{Focus, View};
use crate::base::error::{Error, Result};
use crate::base::wording::printable;
use crate::geometry::Cell;
use crate::phrase::Problem;
use crate::puzzles::Medium;
use crate::runtime::play::Move;
use change::Change;
use marks::Marks;
use writing::Outcome;

/// How often the clocks on the screen move while anything is running.
const TICK: Duration = Duration::from_millis(100);
/// Most tasks end within this, and then the very next key meets their result.
const KEY_WAIT: Duration = Duration::from_millis(15);
/// How long an unfinished search must have run to be worth saving.
const WORTH_SAVING: Duration = Duration::from_secs(30);

/// What only the owner of the terminal can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
    Quit,
    Suspend,
    Redraw,
    Copy(String),
}

/// A line for the user, which stays until the next key.
pub enum Message {
    /// What chequer is, and what to press.
    Welcome,
    Note(String),
    Fault(String),
}

pub struct App {
    pub theme: Theme,
    pub session: Session,
    /// The latest sequence, and whether the running problem was opened from its table.
    pub sequence: Option<Sequence>,
    is_row: bool,
    pub view: View,
    /// In play, the piece that is being drawn.
    pub easel: Option<Easel>,
    pub focus: Focus,
    pub dialog: Option<Dialog>,
    pub message: Option<Message>,
    /// Whether the problem is still the one that was shown with the welcome.
    pub is_opening: bool,
    /// The chosen entry of the catalogue, and that of the running problem.
    pub entry: usize,
    pub running_entry: Option<usize>,
    /// Whether the choice in the catalogue has moved since a problem was started.
    pub choosing: bool,
    pub field: usize,
    pub cursor: Option<Cell>,
    pub camera: Camera,
    pub guards: bool,
    /// Whether the other panes are hidden while the board has the focus.
    pub board_alone: bool,
    /// How many sizes larger than usual the thumbnails are.
    pub thumbnail_zoom: i32,
    pub board_scroll: usize,
    pub statistics_scroll: usize,
    /// Where the last frame put things.
    pub map: ScreenMap,
    pub worth_saving: Duration,
    threads: Option<NonZeroUsize>,
    wake: Waker,
    effects: Vec<Effect>,
    /// The prompt last accepted, which comes back if its text fails before the next key.
    accepted: Option<Prompt>,
    /// The phrases typed, and the problems left behind, the latest last.
    history: Vec<String>,
    undo: Vec<Problem>,
    redo: Vec<Problem>,
    /// The marks on problems that are no longer running.
    earlier_marks: Vec<Marks>,
    /// The pieces that were down in the games that were left, until those are played again.
    earlier_games: Vec<(Problem, Vec<Move>)>,
    /// The last problem with redrawn pieces that was left for another without being saved.
    left_drawing: Option<Problem>,
    /// The puzzle file that the running problem came from, even if its pieces have been redrawn since.
    puzzle_file: Option<String>,
    changes: VecDeque<Change>,
    loading: Task<Result<Loaded>>,
    writers: Vec<Task<Outcome>>,
    /// The cell that the mouse took hold of, to pan by.
    dragged: Option<Cell>,
    /// What to print once the terminal is given back.
    exit_messages: Vec<String>,
}

impl App {
    pub fn new(
        Loaded { problem, resumed, source }: Loaded,
        threads: Option<NonZeroUsize>,
        theme: Theme,
        wake: Waker,
    ) -> Self {
        let mut app = Self {
            theme,
            session: Session::start(problem, resumed, threads, &wake),
            sequence: None,
            is_row: false,
            view: View::Board,
            easel: None,
            focus: Focus::Catalogue,
            dialog: None,
            message: None,
            is_opening: false,
            entry: 0,
            running_entry: None,
            choosing: false,
            field: 0,
            cursor: None,
            camera: Camera::default(),
            guards: false,
            board_alone: false,
            thumbnail_zoom: 0,
            board_scroll: 0,
            statistics_scroll: 0,
            map: ScreenMap::default(),
            worth_saving: WORTH_SAVING,
            threads,
            effects: Vec::new(),
            accepted: None,
            history: Vec::new(),
            undo: Vec::new(),
            redo: Vec::new(),
            earlier_marks: Vec::new(),
            earlier_games: Vec::new(),
            left_drawing: None,
            puzzle_file: None,
            changes: VecDeque::new(),
            loading: Task::new(&wake),
            writers: Vec::new(),
            dragged: None,
            exit_messages: Vec::new(),
            wake,
        };
        app.arrive(source);
        app
    }

    /// Later problems get this many threads.
    pub fn welcome(&mut self, threads: Option<NonZeroUsize>) {
        self.threads = threads;
        (self.message, self.is_opening) = (Some(Message::Welcome), true);
    }

    /// Takes in all news from the background, and starts whatever the screen now needs.
    pub fn update(&mut self) {
        self.collect_problem(Duration::ZERO);
        self.collect_writings(Duration::ZERO);
        let collected = self.session.collect();
        self.report(collected);
        self.collect_edits();
        let played = self.update_play().and(self.update_easel());
        self.report(played);
        if self.view == View::Slow {
            let stepped = self.session.slow.update(self.session.run.queries());
            self.report(stepped);
        }
        if let Some(sequence) = &mut self.sequence {
            sequence.update(self.view == View::Table, self.threads);
        }
        // A table gets the cores. Its first row, which runs behind it, is given the time to end.
        if self.view == View::Table && self.session.is_working() && self.session.run.elapsed() > TICK {
            self.session.pause(true);
        }
        let guarding = self.guards.then_some(Guarding { cursor: self.cursor });
        self.session.compose(self.view, self.map.page() as u128, guarding, self.theme);
    }

    /// Takes note of where a frame put things.
    pub fn drawn(&mut self, map: ScreenMap) {
        if map.page() != self.map.page() {
            (self.wake)();
        }
        self.map = map;
    }

    /// When the screen must next be drawn even if nothing happens. There is no such time when all is still.
    pub fn deadline(&self) -> Option<Instant> {
        let ticking = self.session.is_working() && !self.session.is_paused()
            || self.tasks().next().is_some()
            || self.table().is_some_and(Sequence::is_counting);
        let slow = if self.view == View::Slow { self.session.slow.deadline() } else { None };
        ticking.then(|| Instant::now() + TICK).into_iter().chain(slow).min()
    }

    /// The parts of the key table that apply, the most particular first.
    pub fn contexts(&self) -> Vec<Context> {
        use Context::*;
        if let Some(dialog) = &self.dialog {
            return dialog.contexts();
        }
        let catalogue = (self.focus == Focus::Catalogue).then_some(Catalogue);
        if self.view == View::Table {
            return catalogue.into_iter().chain([Table, General, Anywhere]).collect();
        }
        if self.easel.is_some() {
            return vec![Easel, Design, Looking, General, Anywhere];
        }
        if self.view == View::Play {
            return vec![Hand, Position, Looking, General, Anywhere];
        }
        let pane = match self.focus {
            Focus::Fields => Some(Fields),
            Focus::Board => self.cursor.map(|_| Cursor),
            Focus::Catalogue | Focus::Statistics => None,
        };
        let view = match self.view {
            View::Gallery if self.focus == Focus::Board => Some(Gallery),
            View::Heat => Some(Heat),
            View::Slow => Some(Slow),
            _ => None,
        };
        let layers = (self.view == View::Heat && self.session.has_named_pieces()).then_some(Layers);
        [pane, layers, view, catalogue].into_iter().flatten().chain(GENERAL).collect()
    }

    /// The board's title: the phrase, with a puzzle's `name` in place of its file's, and `unique` if a packing has one class.
    pub fn heading(&self, problem: &Problem) -> String {
        let classes = self.session.exact.as_ref().and_then(|exact| exact.figures.classes.as_deref());
        let is_unique = classes == Some("1") && problem.family().facts().medium == Medium::NamedTiles;
        let name = problem.title().filter(|title| self.running_entry.is_none() && !title.trim().is_empty());
        let phrase = if name.is_some() { problem.after_file() } else { problem.to_string() };
        let is_unsaved = name.is_some() && problem.is_unsaved();
        let parts = [is_unsaved.then_some("unsaved"), name, is_unique.then_some("unique"), Some(&phrase)];
        printable(
            &parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · "),
        )
    }

    /// The sequence, while its table is in view.
    pub fn table(&self) -> Option<&Sequence> {
        if self.view == View::Table { self.sequence.as_ref() } else { None }
    }

    pub fn has_effects(&self) -> bool {
        !self.effects.is_empty()
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// The tasks that the user may be waiting for, each with its age and what to say of it.
    fn tasks(&self) -> impl Iterator<Item = (Duration, String)> {
        let writing = self.writers.iter().filter_map(|writer| {
            Some((
                writer.age()?,
                format!("Writing the file: {:.0}%. X cancels.", 100.0 * writer.control()?.progress()),
            ))
        });
        let session = &self.session;
        let others = [
            (true, self.loading.age(), "Preparing the problem. X cancels."),
            (!session.sampling_paused, session.samples.task.age(), "Drawing a random solution. X cancels."),
            (
                session.browser.number.is_some(),
                session.browser.fetch_age(),
                "Replaying the search to that solution.",
            ),
        ];
        let awaited = others.into_iter().filter(|&(is_awaited, ..)| is_awaited);
        writing.chain(awaited.filter_map(|(_, age, text)| Some((age?, text.into()))))
    }

    /// What is keeping the user waiting, besides the run.
    pub fn waiting_for(&self) -> Option<String> {
        self.tasks().find(|(age, _)| *age > 2 * TICK).map(|(_, text)| text)
    }

    fn note(&mut self, text: impl Into<String>) {
        self.message = Some(Message::Note(text.into()));
    }

    fn report(&mut self, outcome: Result<()>) {
        match outcome {
            Ok(()) | Err(Error::Stopped) => {}
            Err(error) => self.message = Some(Message::Fault(error.to_string())),
        }
    }

    /// Reports how the text of a prompt fared. If it failed, the prompt opens again for mending.
    fn report_at_prompt(&mut self, outcome: Result<()>) {
        match (outcome, self.accepted.take()) {
            (Err(error), Some(prompt)) if self.dialog.is_none() => {
                self.dialog = Some(Dialog::Prompt(prompt.refused(&error)));
            }
            (outcome, _) => self.report(outcome),
        }
    }

    /// Whether any task has yet to report.
    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.session.is_busy() || self.play().is_some_and(Play::is_busy) || self.tasks().next().is_some()
    }
}
