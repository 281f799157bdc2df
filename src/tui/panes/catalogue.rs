//! The list of named problems, and the box that searches it.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::painter::Painter;
use super::text::{elided, elided_within, wrapped};
use crate::tui::app::{Focus, Prompt};
use crate::tui::keys::Action;
use crate::tui::screen_map::Click;
use crate::tui::theme::Ink;

/// The other ways to a problem, which are written on the pane's border.
const WAYS: [(&str, &str, Action); 2] = [("/", "find", Action::Search), (":", "type", Action::Phrase)];

impl Painter<'_> {
    pub(super) fn catalogue(&mut self, area: Rect) {
        let inside = self.frame(area, Focus::Catalogue, "Problems");
        let (width, height) = (usize::from(inside.width), usize::from(inside.height));
        if height == 0 {
            return;
        }
        let menu = &self.app.menu;
        let listed = menu.listed();
        let (mut lines, mut rows) = (Vec::new(), Vec::new());
        for group in listed.chunk_by(|&one, &other| menu.items[one].group == menu.items[other].group) {
            lines
                .push(Line::styled(menu.items[group[0]].group.to_uppercase(), self.theme.strong(Ink::MUTED)));
            for &at in group {
                let item = &menu.items[at];
                let title = format!("{}{}", if item.is_variant { " " } else { "" }, item.title);
                let folded = menu.items[at + 1..].iter().take_while(|item| item.is_variant).count();
                let folded = if listed.contains(&(at + 1)) { 0 } else { folded };
                rows.push(lines.len());
                lines.push(self.entry(at, &title, folded, width));
            }
        }
        // The list moves only as far as keeps the chosen entry and a line on each side in sight.
        let chosen = rows[listed.binary_search(&self.app.menu.chosen).unwrap_or(0)];
        let beside = usize::from(height > 2);
        let top = self.map.catalogue_top.clamp((chosen + beside + 1).saturating_sub(height), chosen - beside);
        let top = top.min(self.scrolled(inside, lines, top));
        self.map.catalogue_top = top;
        for (entry, row) in listed.into_iter().zip(rows) {
            if let Some(area) = row.checked_sub(top).and_then(|row| inside.rows().nth(row)) {
                self.spot(area, Click::Entry(entry));
            }
        }
        let mut border = Rect { y: inside.bottom(), height: 1, ..inside };
        for (key, word, action) in WAYS {
            let width = self.key_hint(border, key, word, action);
            (border.x, border.width) = (border.x + width, border.width - width);
        }
    }

    /// A `folded` number of variants is shown at the right, or just a plus where there is no room for it.
    fn entry(&self, at: usize, title: &str, folded: usize, width: usize) -> Line<'static> {
        let (chosen, running) = (at == self.app.menu.chosen, Some(at) == self.app.menu.running);
        let (glyph, style) = match (chosen, running) {
            (true, _) if self.app.focus == Focus::Catalogue && (running || self.app.menu.is_choosing) => {
                ('▸', self.theme.selected())
            }
            (true, false) if self.app.focus == Focus::Catalogue => ('▸', self.theme.plain()),
            (_, true) => ('•', self.theme.strong(Ink::ACCENT)),
            _ => (' ', self.theme.plain()),
        };
        let text = format!("{glyph} {}", elided_within(title, width.saturating_sub(2)));
        let room = width.saturating_sub(text.width());
        let more = match (folded, room) {
            (0, _) => String::new(),
            (_, ..3) => "+".into(),
            _ => format!("+{folded}"),
        };
        let quiet = if style == self.theme.selected() { style } else { self.theme.muted() };
        Line::from_iter([text.into(), Span::styled(format!("{more:>room$}"), quiet)]).style(style)
    }

    /// The words typed, the entries that have them, and the note on the chosen one.
    pub(super) fn search(&mut self, room: Rect, prompt: &Prompt) {
        let area = room.centered(Constraint::Max(66), Constraint::Max(20));
        let inside = self.window(area, "Find a problem").inner(Margin::new(1, 0));
        let heights = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(2)];
        let [typed, list, foot] = Layout::vertical(heights).spacing(1).areas(inside);
        self.typed(typed, prompt);
        let (found, width) = (self.app.menu.matching(prompt.input.value()), usize::from(inside.width));
        let top = (prompt.chosen + 1).saturating_sub(list.height.into());
        for (at, entry) in found.iter().enumerate().skip(top) {
            let (pointer, style, quiet) = match at == prompt.chosen {
                true => ('▸', self.theme.selected(), self.theme.selected()),
                false => (' ', self.theme.plain(), self.theme.muted()),
            };
            let title = format!("{pointer} {:18}", elided(&entry.title, width / 2) + " ");
            let phrase = Span::styled(elided(&entry.phrase, width.saturating_sub(title.width())), quiet);
            let row = self.row(list, at - top, Line::from_iter([title.into(), phrase]).style(style));
            self.spot(row, Click::Row(at));
        }
        let note = found.get(prompt.chosen).map_or("Nothing in the catalogue matches.", |entry| &entry.note);
        for (row, line) in wrapped(note, width, 2).into_iter().enumerate() {
            self.row(foot, row, line.into());
        }
    }
}
