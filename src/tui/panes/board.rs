//! The middle pane: the picture and its caption.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::areas::Areas;
use super::caption;
use super::painter::Painter;
use super::text::elided;
use crate::tui::app::Focus;
use crate::tui::canvas::{Camera, Canvas, Projection};
use crate::tui::composition::{Art, Card, Composition, Subject};

impl Painter<'_> {
    pub(super) fn board(&mut self, areas: &Areas) {
        let session = &self.app.session;
        let title = self.app.heading(session.run.problem());
        let inside = self.frame(areas.board, Focus::Board, &title);
        let Some(composition) = &session.composition else { return };
        if inside.is_empty() {
            return;
        }
        // The picture comes first. The caption goes on the border as far as it must.
        let (rows, above_border) = if areas.is_board_full {
            (1, 0)
        } else {
            caption::rows(composition, inside, self.spare_rows(composition, areas.picture_room()))
        };
        let room = Rect { height: inside.height.saturating_sub(above_border), ..inside };
        match &composition.subject {
            Subject::Gallery(page) => self.gallery(room, &composition.cards, page),
            Subject::Orbit(_) if composition.cards.len() > 1 => self.orbit(room, &composition.cards),
            _ => self.picture(room, &composition.cards[0]),
        }
        self.caption(composition, Rect { y: room.bottom(), height: rows, ..inside });
    }

    /// The rows that the picture can give up and be no smaller.
    fn spare_rows(&self, composition: &Composition, room: Rect) -> u16 {
        match (&composition.subject, composition.cards[0].scene()) {
            (Subject::Gallery(_) | Subject::Orbit(_), _) | (_, None) => room.height / 16,
            (_, Some(scene)) => {
                room.height.saturating_sub(Projection::new(scene, room, Camera::default(), self.theme).rows())
            }
        }
    }

    fn picture(&mut self, room: Rect, card: &Card) {
        match &card.art {
            Art::Board(scene) => {
                let projection = Projection::new(scene, room, self.app.camera, self.theme);
                Canvas { scene, projection, theme: self.theme, cursor: self.app.cursor }.paint(self.screen);
                self.map.projection = Some(projection);
            }
            Art::Lines(lines) => self.options(room, lines),
        }
    }

    /// An exact cover's options. There may be a million, so only those in sight are touched.
    fn options(&mut self, room: Rect, lines: &[String]) {
        let overflow = lines.len().saturating_sub(room.height.into());
        let (top, digits) = (self.app.board_scroll.min(overflow), lines.len().max(1).ilog10() as usize + 1);
        for (row, line) in lines.iter().skip(top).take(room.height.into()).enumerate() {
            let number = Span::styled(format!(" {:>digits$}  ", top + row + 1), self.theme.muted());
            let text = elided(line, usize::from(room.width).saturating_sub(number.width()));
            self.row(room, row, Line::from_iter([number, text.into()]));
        }
        self.arrows(room, top > 0, top < overflow);
        self.map.board_overflow = overflow;
    }
}
