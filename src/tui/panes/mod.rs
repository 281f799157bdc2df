//! Draws the explorer, one file to a pane. Drawing changes nothing: it reads the [`App`] and returns a [`Plan`].

mod board;
mod caption;
mod catalogue;
mod dialog;
mod fields;
mod footer;
mod gallery;
mod help;
mod statistics;
mod status;
mod text;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::app::{App, Focus, View};
use super::canvas::Projection;
use super::keys::Action;
use super::theme::{Ink, Theme};

/// What a click on a place means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Pane(Focus),
    Entry(usize),
    /// A field, and the steps to change it by.
    Field(usize, i32),
    Thumbnail(u128),
    Action(Action),
    Dialog,
    /// A choice in a dialog.
    Row(usize),
}

/// Where a frame put things, for the mouse and for the keys that go by the size of the screen.
#[derive(Default)]
pub struct Plan {
    /// The topmost last.
    spots: Vec<(Rect, Target)>,
    pub projection: Option<Projection>,
    /// The gallery's columns and rows.
    pub grid: (usize, usize),
    /// As much of the thumbnails' zoom as could be obeyed.
    pub thumbnail_zoom: i32,
    /// How far each could be scrolled.
    pub board_overflow: usize,
    pub statistics_overflow: usize,
    pub help_overflow: usize,
    catalogue_top: usize,
    shows_statistics: bool,
}

impl Plan {
    pub fn target(&self, at: Position) -> Option<Target> {
        self.spots.iter().rev().find(|(area, _)| area.contains(at)).map(|&(_, target)| target)
    }

    pub fn pane(&self, at: Position) -> Option<Focus> {
        self.spots.iter().find_map(|&(area, target)| match target {
            Target::Pane(pane) if area.contains(at) => Some(pane),
            _ => None,
        })
    }

    /// How many thumbnails the gallery has room for.
    pub fn page(&self) -> usize {
        (self.grid.0 * self.grid.1).max(1)
    }
}

/// A frame being drawn.
struct Painter<'a> {
    app: &'a App,
    theme: Theme,
    screen: &'a mut Buffer,
    plan: Plan,
    /// Where the terminal's cursor goes, if something is being typed.
    caret: Option<Position>,
}

pub fn draw(app: &App, frame: &mut Frame) -> Plan {
    let area = frame.area();
    let plan = Plan { grid: app.plan.grid, catalogue_top: app.plan.catalogue_top, ..Plan::default() };
    let mut painter = Painter { app, theme: app.theme, screen: frame.buffer_mut(), plan, caret: None };
    let note_rows = match area.height {
        ..12 => u16::from(app.message.is_some()),
        _ => {
            if area.width < 150 {
                2
            } else {
                1
            }
        }
    };
    let [panes, note, footer] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(note_rows), Constraint::Length(1)])
            .areas(area);
    painter.panes(panes);
    painter.note(note);
    if let Some(dialog) = &app.dialog {
        painter.plan.spots.clear();
        painter.dialog(dialog, panes.union(note));
    }
    painter.footer(footer);
    let Painter { plan, caret, .. } = painter;
    app.theme.finish(frame.buffer_mut());
    if let Some(caret) = caret {
        frame.set_cursor_position(caret);
    }
    plan
}

/// The widths of the panes beside the board. A narrow screen shows only the one with the focus.
fn side_widths(width: u16, focus: Focus, view: View) -> (u16, u16) {
    let spare = width.saturating_sub(80);
    let (left, right) = ((19 + spare / 6).min(28), (25 + spare * 3 / 10).min(46));
    let spread = matches!(view, View::Gallery | View::Orbit) && focus == Focus::Board;
    match (width, focus) {
        (..110, _) if spread => (0, 0),
        _ if spread => (0, right),
        (76.., _) => (left, right),
        (56.., Focus::Catalogue | Focus::Fields) => (left, 0),
        (56.., _) => (0, right),
        (_, Focus::Fields) => (left.min(width), 0),
        (_, Focus::Statistics) => (0, width),
        (40.., Focus::Catalogue) => (left, 0),
        _ => (0, 0),
    }
}

impl Painter<'_> {
    fn panes(&mut self, area: Rect) {
        let (left, right) = side_widths(area.width, self.app.focus, self.app.view);
        let [left, board, right] =
            Layout::horizontal([Constraint::Length(left), Constraint::Fill(1), Constraint::Length(right)])
                .areas(area);
        let fields = self.app.session.run.problem().fields();
        let wanted = if fields.is_empty() { 0 } else { fields.len() as u16 + 2 };
        let rows = if left.height >= wanted + 8 || self.app.focus == Focus::Fields { wanted } else { 0 };
        let [catalogue, editor] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]).areas(left);
        self.catalogue(catalogue);
        self.fields(editor, &fields);
        self.board(board);
        self.statistics(right);
    }

    /// Draws a pane's border, heavy if it has the focus, and returns its inside.
    fn frame(&mut self, area: Rect, pane: Focus, title: &str) -> Rect {
        let focused = self.app.focus == pane;
        let (border, style) = if focused {
            (BorderType::Thick, self.theme.text(Ink::ACCENT))
        } else {
            (BorderType::Rounded, self.theme.muted())
        };
        // In ASCII every border looks the same.
        let pointer = if focused && self.theme.ascii { "> " } else { "" };
        let title = text::elided(&format!("{pointer}{title}"), usize::from(area.width).saturating_sub(4));
        let title_style = if focused { self.theme.strong(Ink::ACCENT) } else { self.theme.plain().bold() };
        let block = Block::bordered()
            .border_type(border)
            .border_style(style)
            .title(Span::styled(format!(" {title} "), title_style));
        let inside = block.inner(area).intersection(area);
        block.render(area, self.screen);
        self.spot(area, Target::Pane(pane));
        inside
    }

    fn spot(&mut self, area: Rect, target: Target) {
        self.plan.spots.push((area, target));
    }

    /// Writes one row of an area, if the area has that row, and returns the row.
    fn row(&mut self, area: Rect, row: usize, line: Line) -> Rect {
        let row = area.rows().nth(row).unwrap_or_default();
        line.render(row, self.screen);
        row
    }

    /// Writes as many lines as fit from `top` on, with arrows on the border where there are more.
    /// Returns how many do not fit.
    fn scrolled(&mut self, inside: Rect, lines: Vec<Line>, top: usize) -> usize {
        let overflow = lines.len().saturating_sub(inside.height.into());
        let top = top.min(overflow);
        for (row, line) in lines.into_iter().skip(top).take(inside.height.into()).enumerate() {
            self.row(inside, row, line);
        }
        self.arrows(inside, top > 0, top < overflow);
        overflow
    }

    fn arrows(&mut self, inside: Rect, above: bool, below: bool) {
        for (more, y, arrow) in [(above, inside.y, '↑'), (below, inside.bottom().saturating_sub(1), '↓')]
        {
            if let Some(cell) =
                self.screen.cell_mut((inside.right(), y)).filter(|_| more && !inside.is_empty())
            {
                cell.set_char(arrow).set_style(self.theme.strong(Ink::ACCENT));
            }
        }
    }
}
