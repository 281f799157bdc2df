//! The banner over the tray when a game has been won.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::painter::Painter;
use super::text::wrapped;
use crate::runtime::play::Play;
use crate::tui::keys::Action;
use crate::tui::screen_map::Click;
use crate::tui::theme::Ink;

const MAX_WIDTH: u16 = 60;

impl Painter<'_> {
    pub(super) fn win(&mut self, tray: Rect, play: &Play) {
        let room = tray.inner(Margin::new(1, 1));
        let width = room.width.min(MAX_WIDTH);
        let good = self.theme.strong(Ink::GOOD);
        let mut lines = vec![(format!("★ Solved in {} ★", play.score.time()), good)];
        for line in wrapped(&self.app.winning_line(play), width.saturating_sub(4).into(), 3) {
            lines.push((line, self.theme.plain().bold()));
        }
        lines.push(("y copies this line".into(), self.theme.muted()));
        let padding = u16::from(usize::from(room.height) >= lines.len() + 4);
        let height = lines.len() as u16 + 2 + 2 * padding;
        let height = height.min(room.height);
        let area = Rect { y: room.bottom() - height, height, ..room }
            .centered_horizontally(Constraint::Length(width));
        Clear.render(area, self.screen);
        Block::bordered().border_type(BorderType::Double).border_style(good).render(area, self.screen);
        self.centred(area.inner(Margin::new(2, 1 + padding)), lines);
        self.spot(area, Click::Action(Action::Yank));
    }
}
