//! The view of a piece being drawn: its grid, the count of the puzzle that it makes, and the tray.

use ratatui::layout::Rect;

use super::painter::Painter;
use super::play::{Stage, heading};
use crate::base::wording::plural;
use crate::geometry::{Form, Picture, Tile};
use crate::phrase::DrawnPiece;
use crate::puzzles::words::{Amount, Range};
use crate::runtime::play::Standing;
use crate::tui::app::{Easel, Play};
use crate::tui::canvas::{Overlay, Scene};
use crate::tui::theme::Ink;

impl Painter<'_> {
    pub(super) fn easel(&mut self, area: Rect, play: &Play, easel: &Easel) {
        let DrawnPiece { name, form: Form { cells, links }, copies } = easel.piece.clone();
        let copies = match copies {
            Amount::Range(Range::ONE) => String::new(),
            _ if copies.exact().is_some() => format!(" · ×{copies}"),
            _ => format!(" · {copies} copies"),
        };
        let detail = format!("drawing {name} · {}{copies}", plural(cells.len(), "cell"));
        let blank = easel.grid.cells().filter(|cell| cells.binary_search(cell).is_err()).collect();
        let tiles = vec![Tile { name: None, kind: easel.place() as u32, cells }];
        let picture = Picture { tiles, links, is_loose: true, ..Picture::of(&easel.grid) };
        let Ok(scene) = Scene::new(picture, Overlay::Dimmed(blank), self.theme) else { return };
        let is_changing = self.app.is_changing();
        let heading = |width| match play.standing {
            _ if is_changing => ("counting the ways to finish".into(), Ink::BUSY),
            Some(Ok(Standing::DeadEnd(_))) => ("✗ no solutions".into(), Ink::BAD),
            _ => heading(play, width),
        };
        let stage = Stage { scene, cursor: Some(easel.cursor), heading: &heading, detail };
        self.beside_tray(area, stage, play, &play.picture());
    }
}
