//! Draws the explorer, one file to a pane. Drawing reads the [`App`], and changes only its [`ScreenMap`].

mod areas;
mod arrangement;
mod board;
mod caption;
mod catalogue;
mod dialog;
mod easel;
mod fields;
mod footer;
mod gallery;
mod glossary;
mod header;
mod help;
mod lesson;
mod matrix;
mod painter;
mod play;
mod plot;
mod statistics;
mod status;
mod table;
mod text;
mod tray;
mod win;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};

use super::app::App;
use super::screen_map::ScreenMap;
use painter::Painter;

pub fn draw(app: &mut App, frame: &mut Frame) {
    let area = frame.area();
    let map = ScreenMap { grid: app.map.grid, catalogue_top: app.map.catalogue_top, ..ScreenMap::default() };
    let mut painter = Painter { app, theme: app.theme, screen: frame.buffer_mut(), map, caret: None };
    let heights = [Constraint::Length(painter.header_rows(area)), Constraint::Fill(1), Constraint::Length(1)];
    let [header, body, footer] = Layout::vertical(heights).areas(area);
    let fields = app.session.run.problem().fields();
    let areas = areas::share_out(app, body, painter.note_rows(area), fields.len());
    painter.header(header);
    painter.catalogue(areas.catalogue);
    painter.fields(areas.fields, &fields);
    match (app.table(), app.play()) {
        (Some(sequence), _) => painter.table(areas.board, sequence),
        (None, Some(play)) if let Some(easel) = &app.easel => painter.easel(areas.board, play, easel),
        (None, Some(play)) => painter.play(areas.board, play),
        (None, None) => painter.board(&areas),
    }
    painter.statistics(areas.statistics);
    painter.lesson(areas.lesson, !areas.matrix.is_empty());
    painter.matrix(areas.matrix);
    painter.note(areas.note, &fields);
    if let Some(dialog) = &app.dialog {
        painter.map.spots.clear();
        painter.dialog(dialog, header.union(body));
    }
    painter.footer(footer);
    let Painter { map, caret, .. } = painter;
    app.theme.finish(frame.buffer_mut());
    if let Some(caret) = caret {
        frame.set_cursor_position(caret);
    }
    app.drawn(map);
}
