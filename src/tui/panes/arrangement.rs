//! The box that takes an arrangement, or terms, as keys.

use ratatui::layout::{Constraint, Margin, Position, Rect};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::painter::Painter;
use crate::base::wording::printable;
use crate::tui::app::Typed;

impl Painter<'_> {
    /// Shows the end of what has been typed.
    pub(super) fn arrangement(&mut self, room: Rect, typed: &Typed) {
        let area = room.centered(Constraint::Max(64), Constraint::Max(16));
        let (title, advice) = match self.app.table() {
            Some(_) => ("Compare terms", "Type or paste a list of terms or a b-file; then ctrl-d."),
            None => ("Check an arrangement", "Type or paste cells, a FEN or a diagram; then ctrl-d."),
        };
        let inside = self.window(area, title).inner(Margin::new(1, 0));
        if inside.height < 2 || inside.width == 0 {
            return;
        }
        let rows = usize::from(inside.height) - 1;
        self.row(inside, rows, Line::styled(advice, self.theme.muted()));
        for (at, line) in typed.last_lines(rows).into_iter().enumerate() {
            let line = tail(line, usize::from(inside.width) - 1);
            self.caret = Some(Position::new(inside.x + line.width() as u16, inside.y + at as u16));
            self.row(inside, at, line.into());
        }
    }
}

/// As much of the line's end as fits.
fn tail(line: &str, width: usize) -> String {
    let start = line.char_indices().rev().take(width).last().map_or(0, |(at, _)| at);
    let mut tail = printable(&line[start..].replace('\t', " "));
    while tail.width() > width {
        tail.remove(0);
    }
    tail
}
