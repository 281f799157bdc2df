//! What every pane draws with: borders, rows of text and places to click.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Paragraph, Widget};

use super::text::elided;
use crate::base::wording::printable;
use crate::tui::app::{App, Focus, Prompt};
use crate::tui::keys::Action;
use crate::tui::screen_map::{Click, ScreenMap};
use crate::tui::theme::{Ink, Theme};

/// A frame being drawn.
pub struct Painter<'a> {
    pub app: &'a App,
    pub theme: Theme,
    pub screen: &'a mut Buffer,
    pub map: ScreenMap,
    /// Where the terminal's cursor goes, if something is being typed.
    pub caret: Option<Position>,
}

impl Painter<'_> {
    /// Draws a pane's border, and returns its inside.
    pub fn frame(&mut self, area: Rect, pane: Focus, title: &str) -> Rect {
        self.spot(area, Click::Pane(pane));
        self.border(area, title, self.app.focus == pane)
    }

    /// Draws a border, heavy if the keys go to what is in it, and returns its inside.
    pub fn border(&mut self, area: Rect, title: &str, focused: bool) -> Rect {
        let (border, style) = if focused {
            (BorderType::Thick, self.theme.text(Ink::ACCENT))
        } else {
            (BorderType::Rounded, self.theme.muted())
        };
        // In ASCII every border looks the same.
        let pointer = if focused && self.theme.ascii { "> " } else { "" };
        let title = elided(&format!("{pointer}{title}"), usize::from(area.width).saturating_sub(4));
        let title_style = if focused { self.theme.strong(Ink::ACCENT) } else { self.theme.plain().bold() };
        let block = Block::bordered()
            .border_type(border)
            .border_style(style)
            .title(Span::styled(format!(" {title} "), title_style));
        let inside = block.inner(area).intersection(area);
        block.render(area, self.screen);
        inside
    }

    /// Draws an empty box over the panes, and returns its inside.
    pub fn window(&mut self, area: Rect, title: &str) -> Rect {
        let style = self.theme.strong(Ink::ACCENT);
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(style)
            .title(format!(" {title} "));
        let inside = block.inner(area).intersection(area);
        Clear.render(area, self.screen);
        block.render(area, self.screen);
        self.spot(area, Click::Dialog);
        inside
    }

    pub fn spot(&mut self, area: Rect, click: Click) {
        self.map.spots.push((area, click));
    }

    /// Writes one row of an area, if the area has that row, and returns the row.
    pub fn row(&mut self, area: Rect, row: usize, line: Line) -> Rect {
        let row = area.rows().nth(row).unwrap_or_default();
        line.render(row, self.screen);
        row
    }

    /// Writes lines in the middle of an area's rows, each cut short if need be.
    pub fn centred(&mut self, area: Rect, lines: Vec<(String, Style)>) {
        for (row, (text, style)) in lines.into_iter().enumerate() {
            let text = elided(&printable(&text), area.width.into());
            self.row(area, row, Line::from(Span::styled(text, style)).centered());
        }
    }

    /// Writes a key and its word at the start of a row, to be clicked too. Returns the columns taken.
    pub fn key_hint(&mut self, row: Rect, key: &str, word: &str, action: Action) -> u16 {
        let key = Span::styled(format!(" {key} "), self.theme.strong(Ink::ACCENT));
        let line = Line::from_iter([key, Span::styled(format!("{word} "), self.theme.muted())]);
        let place = Rect { width: row.width.min(line.width() as u16), ..row };
        self.row(place, 0, line);
        self.spot(place, Click::Action(action));
        place.width
    }

    /// Writes a prompt's text, and puts the terminal's cursor in it.
    pub fn typed(&mut self, row: Rect, prompt: &Prompt) {
        if row.is_empty() {
            return;
        }
        let scroll = prompt.input.visual_scroll(usize::from(row.width) - 1);
        let style =
            if prompt.suggested { self.theme.selected().underlined() } else { self.theme.plain().bold() };
        let text = Span::styled(printable(prompt.input.value()), style);
        Paragraph::new(text).scroll((0, scroll as u16)).render(row, self.screen);
        let caret = prompt.input.visual_cursor().saturating_sub(scroll).min(usize::from(row.width) - 1);
        self.caret = Some(Position::new(row.x + caret as u16, row.y));
    }

    /// Writes as many lines as fit from `top` on, with arrows on the border where there are more.
    /// Returns how many do not fit.
    pub fn scrolled(&mut self, inside: Rect, lines: Vec<Line>, top: usize) -> usize {
        let overflow = lines.len().saturating_sub(inside.height.into());
        let top = top.min(overflow);
        for (row, line) in lines.into_iter().skip(top).take(inside.height.into()).enumerate() {
            self.row(inside, row, line);
        }
        self.arrows(inside, top > 0, top < overflow);
        overflow
    }

    pub fn arrows(&mut self, inside: Rect, above: bool, below: bool) {
        for (more, y, arrow) in [(above, inside.y, '↑'), (below, inside.bottom().saturating_sub(1), '↓')]
        {
            if more
                && !inside.is_empty()
                && let Some(cell) = self.screen.cell_mut((inside.right(), y))
            {
                cell.set_char(arrow).set_style(self.theme.strong(Ink::ACCENT));
            }
        }
    }
}
