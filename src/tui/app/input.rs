//! From keys, pastes and the mouse to actions.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::{App, Dialog, Effect, Focus, Purpose, View};
use crate::base::error::Result;
use crate::base::files::plain_line_endings;
use crate::geometry::Side;
use crate::tui::keys::{self, Action, Key};
use crate::tui::screen_map::Click;

impl App {
    pub fn input(&mut self, event: Event) {
        let outcome = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Paste(text) => {
                self.paste(text);
                Ok(())
            }
            Event::Mouse(mouse) => self.mouse(mouse),
            // A resize to the same size is how dtach and its like ask for the whole screen again.
            Event::Resize(..) => {
                self.effects.push(Effect::Redraw);
                Ok(())
            }
            _ => Ok(()),
        };
        self.report(outcome);
    }

    /// Whether the event is a move of the mouse that changes nothing, and so needs no frame.
    pub fn ignores(&self, event: &Event) -> bool {
        let Event::Mouse(MouseEvent { kind: MouseEventKind::Moved, column, row, .. }) = *event else {
            return false;
        };
        self.pointed(Position::new(column, row)).is_none_or(|cell| Some(cell) == self.held_over())
    }

    fn press(&mut self, mut key: KeyEvent) -> Result<()> {
        // Some terminals send Ctrl-H for the backspace key.
        if Key::of(key) == Some(Key::Ctrl('h')) {
            key = KeyEvent::new(KeyCode::Backspace, KeyModifiers::NONE);
        }
        (self.message, self.accepted) = (None, None);
        match (Key::of(key).and_then(|key| keys::action(&self.contexts(), key)), &mut self.dialog) {
            (Some(action), _) => return self.act(action),
            (None, Some(Dialog::Prompt(prompt))) => prompt.press(key),
            (None, Some(Dialog::Arrangement(typed))) => typed.press(key),
            (None, _) => {}
        }
        Ok(())
    }

    /// A paste is never keystrokes: it is typed into a prompt, or else checked as an arrangement.
    fn paste(&mut self, text: String) {
        match &mut self.dialog {
            Some(Dialog::Prompt(prompt)) => prompt.insert(&text),
            Some(Dialog::Arrangement(typed)) => typed.0 += &plain_line_endings(&text),
            Some(_) => {}
            None => self.check(text),
        }
    }

    pub(super) fn check(&mut self, arrangement: String) {
        self.message = None;
        if let (View::Table, Some(sequence)) = (self.view, &mut self.sequence) {
            let compared = sequence.paste(&arrangement);
            return self.report(compared);
        }
        if self.view != View::Play {
            self.show(View::Board);
        }
        self.easel = None;
        self.session.check(arrangement);
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Result<()> {
        let at = Position::new(mouse.column, mouse.row);
        match mouse.kind {
            MouseEventKind::Down(button) => {
                (self.message, self.accepted) = (None, None);
                self.click(at, button)
            }
            MouseEventKind::Moved => {
                self.hover(at);
                Ok(())
            }
            MouseEventKind::Drag(MouseButton::Left) => {
                self.drag(at);
                Ok(())
            }
            MouseEventKind::ScrollDown => self.wheel(at, 1),
            MouseEventKind::ScrollUp => self.wheel(at, -1),
            MouseEventKind::ScrollLeft if self.dialog.is_none() => self.act(Action::Pan(Side::West)),
            MouseEventKind::ScrollRight if self.dialog.is_none() => self.act(Action::Pan(Side::East)),
            _ => Ok(()),
        }
    }

    fn click(&mut self, at: Position, button: MouseButton) -> Result<()> {
        self.dragged = None;
        match (self.map.click(at), &mut self.dialog) {
            (Some(Click::Action(action)), _) => return self.act(action),
            (Some(Click::Row(row)), Some(Dialog::Filter { choices, chosen })) if row < choices.len() => {
                *chosen = row;
                return self.act(Action::Accept);
            }
            (Some(Click::Row(row)), Some(Dialog::Prompt(prompt))) if prompt.purpose == Purpose::Search => {
                prompt.chosen = row;
                return self.act(Action::Accept);
            }
            (Some(Click::Row(row)), Some(Dialog::Prompt(prompt))) => prompt.take_completion(row),
            (Some(Click::Dialog), _) | (None, None) => {}
            (_, Some(_)) => return self.act(Action::Back),
            (Some(Click::Row(row)), None) => {
                self.focus = Focus::Board;
                if self
                    .sequence
                    .as_mut()
                    .is_some_and(|sequence| std::mem::replace(&mut sequence.row, row) == row)
                {
                    return self.act(Action::OpenRow);
                }
            }
            (Some(Click::Entry(entry)), None) => {
                (self.focus, self.entry) = (Focus::Catalogue, entry);
                return self.act(Action::Accept);
            }
            (Some(Click::Field(field, steps)), None) => {
                (self.focus, self.field) = (Focus::Fields, field);
                return self.act(Action::Adjust(steps));
            }
            (Some(Click::Thumbnail(number)), None) if number == self.session.number() => {
                self.show(View::Board)
            }
            (Some(Click::Thumbnail(number)), None) => self.session.choose(number),
            (Some(Click::Pane(_)), None) if self.view == View::Play => return self.click_in_play(at, button),
            (Some(Click::Pane(Focus::Board)), None) => return self.click_board(at, button),
            (Some(Click::Pane(focus)), None) => self.focus = focus,
        }
        Ok(())
    }

    /// A click brings the cursor. Another on the same cell pins a piece or cuts a hole, as does the right button.
    fn click_board(&mut self, at: Position, button: MouseButton) -> Result<()> {
        self.focus = Focus::Board;
        let cell = self.map.projection.and_then(|projection| projection.cell_at(at));
        let Some(cell) =
            cell.filter(|&cell| self.session.family().board().is_some_and(|board| board.in_box(cell)))
        else {
            return Ok(());
        };
        self.dragged = Some(cell);
        match (button, self.cursor.replace(cell) == Some(cell)) {
            (MouseButton::Left, true) if self.session.run.problem().can_pin() => self.act(Action::Pin),
            (MouseButton::Left, true) | (MouseButton::Right, _) => self.act(Action::Hole),
            _ => Ok(()),
        }
    }

    fn drag(&mut self, at: Position) {
        if let (Some(dragged), Some(projection)) = (self.dragged, self.map.projection)
            && let Some(under) = projection.cell_at(at)
        {
            self.camera.centre = Some(projection.centre() + (dragged - under));
        }
    }

    /// The wheel scrolls what it is over, without moving the focus.
    fn wheel(&mut self, at: Position, steps: i32) -> Result<()> {
        if self.dialog.is_some() {
            return self.act(Action::Scroll(steps));
        }
        if self.easel.is_some() {
            return self.act(Action::Piece(steps));
        }
        if let Some(pane) = self.map.pane(at) {
            self.scroll(pane, steps);
        }
        Ok(())
    }
}
