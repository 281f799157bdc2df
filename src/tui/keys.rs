//! The one table of keys, from which come dispatch, the footer and the help.

use crossterm::event::KeyCode::{
    BackTab, Backspace, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up,
};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use self::Action::*;
use self::Key::{Ctrl, Plain, Shift};
use super::view::View;
use crate::geometry::Side::{self, East, North, South, West};
use crate::geometry::Turn;

/// What a key or a click asks for. A number is a signed count of steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Quit,
    Suspend,
    Redraw,
    Help,
    Back,
    Focus(i32),
    /// Moves up or down whatever has the focus.
    Scroll(i32),
    Accept,
    Refuse,
    /// Steps through a prompt's completions, or an export's contents.
    Cycle(i32),
    Adjust(i32),
    Browse(i32),
    Page(i32),
    First,
    Latest,
    GoTo,
    Pause,
    Stop,
    Restart,
    Phrase,
    Search,
    Check,
    AllForms,
    Filter,
    Sample,
    Show(View),
    Guards,
    Piece(i32),
    Play,
    Step(i32),
    Grow,
    OpenRow,
    Column(i32),
    Rewind,
    Speed(i32),
    Cursor,
    Move(Side),
    Hole,
    Pin,
    Undo,
    Redo,
    Zoom(i32),
    Fit,
    Pan(Side),
    Lines,
    Panes,
    Mark,
    Unmark,
    Export,
    Yank,
    Save,
    /// Takes a piece of the tray in the hand.
    Take(usize),
    Orient(Turn),
    Put,
    Lift,
    Hint,
    Reveal,
    Pose,
    /// Opens a game's position as a problem.
    Explore,
    /// Opens the easel, or leaves it.
    Draw,
    NewPiece,
}

/// When a binding applies, and its heading in the help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Solutions,
    Running,
    Views,
    Problem,
    Keeping,
    Looking,
    General,
    Catalogue,
    Fields,
    Cursor,
    Gallery,
    Heat,
    Layers,
    Slow,
    Table,
    Hand,
    Position,
    Easel,
    Design,
    Typing,
    Phrase,
    Search,
    Export,
    Menu,
    Question,
    Arrangement,
    Reading,
    Anywhere,
}

/// The contexts that apply whenever no dialog is open.
pub const GENERAL: [Context; 8] = {
    use Context::*;
    [Solutions, Running, Problem, Keeping, General, Views, Looking, Anywhere]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Plain(KeyCode),
    Shift(KeyCode),
    Ctrl(char),
}

pub struct Binding {
    pub context: Context,
    pub keys: &'static [(Key, Action)],
    /// The keys as they are shown.
    pub label: &'static str,
    /// A word for the footer, or nothing to stay out of it.
    pub hint: &'static str,
    /// A phrase for the help, or nothing where the footer says it all.
    pub help: &'static str,
}

const fn key(character: char) -> Key {
    Plain(Char(character))
}

macro_rules! table {
    ($($context:ident { $($label:literal, $hint:literal, $help:literal: $($key:expr => $action:expr),+;)+ })+) => {
        &[$($(Binding {
            context: Context::$context, keys: &[$(($key, $action)),+], label: $label, hint: $hint, help: $help,
        },)+)+]
    };
}

pub const BINDINGS: &[Binding] = table! {
    Solutions {
        "←→", "browse", "previous, next": Plain(Right) => Browse(1), Plain(Left) => Browse(-1);
        "p n", "", "previous, next": key('n') => Browse(1), key('p') => Browse(-1);
        "PgUp PgDn", "page", "a page back, on": Plain(PageDown) => Page(1), Plain(PageUp) => Page(-1);
        "Home End", "", "first, latest": Plain(Home) => First, Plain(End) => Latest;
        "g", "", "go to a number": key('g') => GoTo;
        "a", "all", "one of each class, or all": key('a') => AllForms;
        "f", "filter", "filter by symmetry or guard": key('f') => Filter;
        "r", "random", "a uniformly random one": key('r') => Sample;
    }
    Running {
        "space", "pause", "pause or resume": key(' ') => Pause;
        "X", "", "cancel the count": key('X') => Stop;
        "R", "", "start again": key('R') => Restart;
    }
    Problem {
        ":", "problem", "a phrase, a title or a file": key(':') => Phrase;
        "/", "find", "search the catalogue": key('/') => Search;
        "c", "cursor", "a cursor on the board": key('c') => Cursor;
        "i", "", "check an arrangement": key('i') => Check;
        "u U", "", "undo a change, redo it": key('u') => Undo, key('U') => Redo, Ctrl('r') => Redo;
        "w", "", "save the problem": key('w') => Save;
    }
    Keeping {
        "e", "export", "export to a file": key('e') => Export;
        "y", "", "copy to the clipboard": key('y') => Yank;
        "m", "", "mark or unmark": key('m') => Mark;
        "M", "", "clear the marks": key('M') => Unmark;
    }
    Views {
        "b", "", "the board": key('b') => Show(View::Board);
        "P", "play", "play it yourself": key('P') => Show(View::Play);
        "d", "draw", "draw a packing's pieces": key('d') => Draw;
        "v", "gallery", "a gallery of thumbnails": key('v') => Show(View::Gallery);
        "o", "orbit", "the orbit, with its mirrors": key('o') => Show(View::Orbit);
        "h", "heat", "a heat map of all solutions": key('h') => Show(View::Heat);
        "s", "slow", "the search in slow motion": key('s') => Show(View::Slow);
        "S", "grow", "grow an Aztec diamond": key('S') => Grow;
        "T", "", "the latest sequence's table": key('T') => Show(View::Table);
        "t", "guards", "chess: what is guarded": key('t') => Guards;
    }
    Looking {
        "+ -", "zoom", "zoom in, out": key('+') => Zoom(1), key('=') => Zoom(1), key('-') => Zoom(-1);
        "0", "", "fit the pane": key('0') => Fit;
        "shift ←↑↓→", "", "pan": Shift(Left) => Pan(West), Shift(Up) => Pan(North), Shift(Down) => Pan(South), Shift(Right) => Pan(East);
        "H J K L", "", "pan": key('H') => Pan(West), key('K') => Pan(North), key('J') => Pan(South), key('L') => Pan(East);
        "l", "", "draw in lines or blocks": key('l') => Lines;
        "z", "board only", "hide or show the side panes": key('z') => Panes;
    }
    General {
        "tab", "pane", "move between panes": Plain(Tab) => Focus(1), Plain(BackTab) => Focus(-1);
        "↑↓", "", "choose or scroll": Plain(Down) => Scroll(1), Plain(Up) => Scroll(-1);
        "esc", "back", "back": Plain(Esc) => Back;
        "?", "help", "this help": key('?') => Help;
        "q", "quit", "quit": key('q') => Quit;
    }
    Anywhere {
        "ctrl-c", "", "quit": Ctrl('c') => Quit;
        "ctrl-z", "", "suspend": Ctrl('z') => Suspend;
        "ctrl-l", "", "redraw": Ctrl('l') => Redraw;
    }
    Catalogue {
        "enter", "start", "start the chosen problem": Plain(Enter) => Accept;
    }
    Fields {
        "←→", "change", "step the chosen field": Plain(Right) => Adjust(1), Plain(Left) => Adjust(-1);
        "↑↓", "field", "": Plain(Down) => Scroll(1), Plain(Up) => Scroll(-1);
        "u", "undo", "": key('u') => Undo;
        "w", "save", "": key('w') => Save;
    }
    Cursor {
        "←↑↓→", "move", "move": Plain(Left) => Move(West), Plain(Up) => Move(North), Plain(Down) => Move(South), Plain(Right) => Move(East);
        "x", "hole", "cut or fill a hole": key('x') => Hole;
        "enter", "pin", "chess: pin or lift a piece": Plain(Enter) => Pin;
        "u", "undo", "": key('u') => Undo;
        "esc", "leave", "": Plain(Esc) => Back;
    }
    Gallery {
        "enter", "open", "open on the board": Plain(Enter) => Show(View::Board);
        "m", "mark", "": key('m') => Mark;
        "f", "filter", "": key('f') => Filter;
        "esc", "back", "": Plain(Esc) => Back;
    }
    Heat {
        "c", "read a cell", "": key('c') => Cursor;
        "esc", "back", "": Plain(Esc) => Back;
    }
    Layers {
        "←→", "piece", "packings: one piece's heat": Plain(Right) => Piece(1), Plain(Left) => Piece(-1);
    }
    Slow {
        "space", "play", "play or hold": key(' ') => Play;
        "←→", "step", "a step back, on": Plain(Right) => Step(1), Plain(Left) => Step(-1), key('n') => Step(1), key('p') => Step(-1);
        "[ ]", "speed", "slower, faster": key(']') => Speed(1), key('[') => Speed(-1);
        "Home", "rewind", "back to the start": Plain(Home) => Rewind;
        "esc", "back", "": Plain(Esc) => Back;
    }
    Hand {
        "←↑↓→", "move", "move the piece": Plain(Left) => Move(West), Plain(Up) => Move(North), Plain(Down) => Move(South), Plain(Right) => Move(East);
        "tab", "piece", "take another piece": Plain(Tab) => Piece(1), Plain(BackTab) => Piece(-1);
        "r", "turn", "turn it; R turns it back": key('r') => Orient(Turn::ThreeQuarters), key('R') => Orient(Turn::Quarter);
        "f", "flip", "flip it": key('f') => Orient(Turn::MirrorFiles);
        "enter", "drop", "put it down": Plain(Enter) => Put, key(' ') => Put;
        "x", "lift", "lift the piece under it": key('x') => Lift, Plain(Backspace) => Lift;
    }
    Position {
        "i", "hint", "a hint": key('i') => Hint;
        "u U", "undo", "undo a move, redo it": key('u') => Undo, key('U') => Redo, Ctrl('r') => Redo;
        "h", "heat", "where this piece can go": key('h') => Show(View::Heat);
        "v", "reveal", "one way to finish": key('v') => Reveal;
        "N", "pose", "a puzzle with one solution": key('N') => Pose;
        "d", "draw", "": key('d') => Draw;
        "w", "save", "save the game": key('w') => Save;
        "e", "sheet", "a sheet to print": key('e') => Export;
        "esc", "leave", "": Plain(Esc) => Back, key('P') => Show(View::Board), key('b') => Show(View::Board);
        "Home", "", "lift every piece": Plain(Home) => Rewind;
        "y", "", "copy the position's phrase": key('y') => Yank;
        "o", "", "explore the position": key('o') => Explore;
        ":", "", "": key(':') => Phrase, key('/') => Search, key('X') => Stop;
    }
    Easel {
        "←↑↓→", "move", "": Plain(Left) => Move(West), Plain(Up) => Move(North), Plain(Down) => Move(South), Plain(Right) => Move(East);
        "enter", "draw or rub out", "draw a cell, or rub it out": Plain(Enter) => Put, key(' ') => Put;
        "tab", "piece", "": Plain(Tab) => Piece(1), Plain(BackTab) => Piece(-1);
    }
    Design {
        "a", "add a piece", "add a piece": key('a') => NewPiece;
        "x", "remove it", "remove the piece": key('x') => Lift;
        "+ -", "copies", "more copies, fewer": key('+') => Adjust(1), key('=') => Adjust(1), key('-') => Adjust(-1);
        "u U", "undo", "": key('u') => Undo, key('U') => Redo, Ctrl('r') => Redo;
        "w", "save", "save as a puzzle file": key('w') => Save;
        "esc", "play", "": Plain(Esc) => Back, key('d') => Draw;
        ":", "", "": key(':') => Phrase, key('/') => Search, key('X') => Stop;
    }
    Table {
        "enter", "open", "open the row's problem": Plain(Enter) => OpenRow;
        "←→", "column", "the column to plot or copy": Plain(Right) => Column(1), Plain(Left) => Column(-1);
        "space", "pause", "": key(' ') => Pause, key('X') => Stop;
        "y", "copy", "copy the column as a list": key('y') => Yank;
        "e", "export", "export as CSV or a b-file": key('e') => Export;
        "i", "compare", "compare terms, or paste": key('i') => Check;
        ":", "problem", "": key(':') => Phrase, key('/') => Search, key('u') => Undo;
        "b", "board", "": key('b') => Show(View::Board), key('T') => Show(View::Board);
        "PgUp PgDn", "", "": Plain(PageDown) => Page(1), Plain(PageUp) => Page(-1), Plain(Home) => First, Plain(End) => Latest;
    }
    Phrase {
        "tab", "complete", "complete the word": Plain(Tab) => Cycle(1), Plain(BackTab) => Cycle(-1);
        "↑↓", "history", "earlier phrases": Plain(Up) => Scroll(-1), Plain(Down) => Scroll(1);
    }
    Search {
        "↑↓", "choose", "": Plain(Down) => Scroll(1), Plain(Up) => Scroll(-1);
    }
    Export {
        "tab", "what to export", "": Plain(Tab) => Cycle(1), Plain(BackTab) => Cycle(-1);
    }
    Typing {
        "enter", "accept", "": Plain(Enter) => Accept;
        "esc", "cancel", "": Plain(Esc) => Back;
    }
    Arrangement {
        "ctrl-d", "check", "": Ctrl('d') => Accept;
        "esc", "cancel", "": Plain(Esc) => Back;
    }
    Menu {
        "↑↓", "choose", "": Plain(Down) => Scroll(1), Plain(Up) => Scroll(-1);
        "enter", "apply", "": Plain(Enter) => Accept;
        "esc", "close", "": Plain(Esc) => Back, key('f') => Back;
        "q", "", "": key('q') => Quit;
    }
    Question {
        "y", "yes", "": key('y') => Accept, key('Y') => Accept;
        "n", "no", "": key('n') => Refuse, key('N') => Refuse;
        "esc", "cancel", "": Plain(Esc) => Back;
        "q", "", "": key('q') => Quit;
    }
    Reading {
        "↑↓", "scroll", "": Plain(Down) => Scroll(1), Plain(Up) => Scroll(-1);
        "tab", "keys or words", "": Plain(Tab) => Cycle(1);
        "space", "page", "": key(' ') => Scroll(16), Plain(PageDown) => Scroll(16), Plain(PageUp) => Scroll(-16);
        "esc", "close", "": Plain(Esc) => Back, key('?') => Back, Plain(Enter) => Back;
        "q", "quit", "": key('q') => Quit;
    }
};

impl Context {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Solutions => "Solutions",
            Self::Running => "The search",
            Self::Views => "Views",
            Self::Problem => "The problem",
            Self::Keeping => "Keeping",
            Self::Looking => "Looking",
            Self::General | Self::Anywhere => "General",
            Self::Catalogue | Self::Fields => "In the problem panes",
            Self::Cursor => "With the cursor",
            Self::Gallery | Self::Heat | Self::Layers => "In the gallery and the heat map",
            Self::Slow => "In slow motion",
            Self::Hand | Self::Position => "In play",
            Self::Easel | Self::Design => "In drawing pieces",
            Self::Table => "In the table of a phrase with n",
            Self::Phrase
            | Self::Search
            | Self::Typing
            | Self::Export
            | Self::Menu
            | Self::Question
            | Self::Arrangement
            | Self::Reading => "At the prompt",
        }
    }
}

impl Key {
    /// `None` for a chord that nothing is bound to.
    pub fn of(event: KeyEvent) -> Option<Self> {
        match (event.code, event.modifiers) {
            (Char(character), KeyModifiers::CONTROL) => Some(Ctrl(character)),
            (Left | Right | Up | Down, KeyModifiers::SHIFT) => Some(Shift(event.code)),
            (code, KeyModifiers::NONE | KeyModifiers::SHIFT) => Some(Plain(code)),
            _ => None,
        }
    }
}

/// The bindings of these contexts. An earlier one hides a later one for the same key.
fn bindings(contexts: &[Context]) -> impl Iterator<Item = &'static Binding> {
    contexts.iter().flat_map(|&context| BINDINGS.iter().filter(move |binding| binding.context == context))
}

pub fn action(contexts: &[Context], pressed: Key) -> Option<Action> {
    bindings(contexts)
        .flat_map(|binding| binding.keys)
        .find(|(key, _)| *key == pressed)
        .map(|&(_, action)| action)
}

/// The keys of the general contexts that the footer offers in a view, the most useful first.
fn offered(view: View) -> &'static [Action] {
    use View::*;
    match view {
        Board => &[
            Browse(1),
            Grow,
            Pause,
            Show(Play),
            Show(Gallery),
            Show(Orbit),
            Show(Heat),
            Phrase,
            Show(Slow),
            Focus(1),
            Panes,
            Export,
            Filter,
            AllForms,
            Sample,
            Cursor,
            Draw,
            Guards,
            Search,
            Help,
            Quit,
        ],
        Gallery => &[Browse(1), Zoom(1), Page(1), AllForms, Export, Pause, Show(Orbit), Focus(1), Help, Quit],
        Orbit => &[Browse(1), Filter, Zoom(1), Back, Show(Gallery), Export, Pause, Focus(1), Help, Quit],
        Heat => &[Zoom(1), Panes, Phrase, Pause, Focus(1), Help, Quit],
        Play => &[Help, Quit],
        Table => &[Focus(1), Help, Quit],
        Slow => &[Grow, Guards, Panes, Phrase, Focus(1), Help, Quit],
    }
}

/// The bindings for the footer: those of the particular contexts, and then the general ones that the view offers.
/// One that another hides is left out.
pub fn hints(contexts: &[Context], view: View) -> impl Iterator<Item = &'static Binding> {
    let mut taken = Vec::new();
    let shown = bindings(contexts).filter(move |binding| {
        let hidden = taken.contains(&binding.keys[0].0);
        taken.extend(binding.keys.iter().map(|&(key, _)| key));
        !hidden && !binding.hint.is_empty()
    });
    let (general, particular): (Vec<_>, Vec<_>) =
        shown.partition(|binding| GENERAL.contains(&binding.context));
    let binding_of =
        move |&action: &Action| general.iter().copied().find(|binding| binding.keys[0].1 == action);
    particular.into_iter().chain(offered(view).iter().filter_map(binding_of))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings_among_the_general_contexts() {
        for &(key, meant) in bindings(&GENERAL).flat_map(|binding| binding.keys) {
            assert_eq!(action(&GENERAL, key), Some(meant), "{key:?}");
        }
    }
}
