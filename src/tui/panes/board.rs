//! The middle pane: the views' tabs, the picture and its caption.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::areas::picture_room;
use super::caption;
use super::painter::Painter;
use super::text::elided;
use crate::base::sorting::Arrange;
use crate::tui::app::{Focus, View};
use crate::tui::canvas::{Camera, Canvas, Projection};
use crate::tui::composition::{Art, Card, Composition, Subject};
use crate::tui::keys::Action;
use crate::tui::screen_map::Click;
use crate::tui::theme::Ink;

const TABS: [(View, &str); 5] = [
    (View::Board, "board"),
    (View::Gallery, "gallery"),
    (View::Orbit, "orbit"),
    (View::Heat, "heat"),
    (View::Slow, "slow"),
];
/// The width of the tabs with a space between each two, and the same with the spaces that they like.
const TIGHT_TABS: u16 = 31;
const LOOSE_TABS: u16 = 35;

impl Painter<'_> {
    pub(super) fn board(&mut self, area: Rect) {
        let session = &self.app.session;
        let title = self.app.heading(session.run.problem());
        let inside = self.frame(area, Focus::Board, &title);
        let Some(composition) = &session.composition else { return };
        if inside.is_empty() {
            return;
        }
        // The picture comes first. The tabs and the end of the caption go on the border if they must.
        let (mut room, mut spare) = (picture_room(area), self.spare_rows(composition, area));
        let after_title = usize::from(inside.width).saturating_sub(title.width() + 6);
        if after_title >= LOOSE_TABS.into() {
            self.tabs(Rect::new(inside.right() - LOOSE_TABS - 1, area.y, LOOSE_TABS, 1));
        } else if spare > 0 && inside.width >= TIGHT_TABS {
            self.tabs(Rect { height: 1, ..inside });
            (room.y, room.height, spare) = (room.y + 1, room.height - 1, spare - 1);
        }
        let (rows, above_border) = caption::rows(composition, inside, spare);
        room.height = (room.height + 1).saturating_sub(above_border);
        match &composition.subject {
            Subject::Gallery(page) => self.gallery(room, &composition.cards, page),
            Subject::Orbit(_) if composition.cards.len() > 1 => self.orbit(room, &composition.cards),
            _ => self.picture(room, &composition.cards[0]),
        }
        self.caption(composition, Rect { y: room.bottom(), height: rows, ..inside });
    }

    /// The rows that the picture can give up and be no smaller.
    fn spare_rows(&self, composition: &Composition, pane: Rect) -> u16 {
        let room = picture_room(pane);
        match (&composition.subject, composition.cards[0].scene()) {
            (Subject::Gallery(_) | Subject::Orbit(_), _) | (_, None) => room.height / 16,
            (_, Some(scene)) => {
                room.height.saturating_sub(Projection::new(scene, room, Camera::default(), self.theme).rows())
            }
        }
    }

    /// Tight tabs share the spaces between them.
    fn tabs(&mut self, row: Rect) {
        let overlap = u16::from(row.width < LOOSE_TABS);
        let mut x = row.x + (row.width - if overlap == 1 { TIGHT_TABS } else { LOOSE_TABS }) / 2;
        let mut tabs = TABS.map(|(view, name)| {
            let area = Rect { x, width: name.len() as u16 + 2, ..row };
            x = area.right() - overlap;
            (view, name, area)
        });
        tabs.arrange_by_key(|&(view, ..)| view == self.app.view);
        for (view, name, area) in tabs {
            let tab = match view == self.app.view {
                true if self.theme.has_colour() => Line::from_iter([
                    " ".into(),
                    Span::styled(name, self.theme.strong(Ink::ACCENT).underlined()),
                    " ".into(),
                ]),
                true => Line::styled(format!("[{name}]"), self.theme.strong(Ink::ACCENT)),
                false => Line::styled(format!(" {name} "), self.theme.muted()),
            };
            self.row(area, 0, tab);
            self.spot(area, Click::Action(Action::Show(view)));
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
