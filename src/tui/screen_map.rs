//! Where the last frame put things. The panes fill it in, and the keys and the mouse read it.

use ratatui::layout::{Position, Rect};

use super::canvas::Projection;
use super::keys::Action;
use super::view::Focus;
use crate::runtime::easel::Drawing;

/// What a click on a place means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    Pane(Focus),
    Entry(usize),
    /// A field, and the steps to change it by.
    Field(usize, i32),
    Thumbnail(u128),
    Action(Action),
    Dialog,
    /// A choice in a dialog, or a row of the table.
    Row(usize),
}

#[derive(Default)]
pub struct ScreenMap {
    /// The topmost last.
    pub spots: Vec<(Rect, Click)>,
    pub projection: Option<Projection>,
    /// The easel's two grids. The active one's projection is also the one above.
    pub grids: Vec<(Drawing, Projection)>,
    /// The gallery's columns and rows.
    pub grid: (usize, usize),
    /// As much of the thumbnails' zoom as could be obeyed.
    pub thumbnail_zoom: i32,
    /// How far each could be scrolled.
    pub board_overflow: usize,
    pub statistics_overflow: usize,
    pub help_overflow: usize,
    /// The line of the help at which the glossary starts.
    pub glossary_top: usize,
    pub catalogue_top: usize,
    pub shows_statistics: bool,
}

impl ScreenMap {
    pub fn click(&self, at: Position) -> Option<Click> {
        self.spots.iter().rev().find(|(area, _)| area.contains(at)).map(|&(_, click)| click)
    }

    pub fn pane(&self, at: Position) -> Option<Focus> {
        self.spots.iter().find_map(|&(area, click)| match click {
            Click::Pane(pane) if area.contains(at) => Some(pane),
            _ => None,
        })
    }

    /// How many thumbnails the gallery has room for.
    pub fn page(&self) -> usize {
        (self.grid.0 * self.grid.1).max(1)
    }
}
