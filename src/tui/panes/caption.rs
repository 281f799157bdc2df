//! The words under the board: which solution this is, or what a map or a step means.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Painter;
use super::text::{elided, wrapped};
use crate::board::{Cell, Side};
use crate::export::Numbering;
use crate::family::Share;
use crate::input::{plural, printable};
use crate::tui::app::View;
use crate::tui::canvas::{Overlay, Scene, heat_ink};
use crate::tui::exhibit::{Exhibit, Origin, Specimen, Subject};
use crate::tui::figures::{grouped, percent};
use crate::tui::theme::Ink;
use crate::worker::explore::{Deed, Move};

/// A caption's first line, and the details that follow it.
struct Caption {
    heading: String,
    style: Style,
    details: Vec<String>,
}

impl Painter<'_> {
    /// A view's caption keeps its height from one solution to the next, so that the board keeps its size.
    pub(super) fn caption(&self, exhibit: &Exhibit, inside: Rect) -> Vec<Line<'static>> {
        let (width, scene) = (usize::from(inside.width), exhibit.cards[0].scene());
        let Caption { heading, style, mut details } = self.describe(exhibit);
        details.push(printable(&exhibit.remark));
        if let Some((cursor, scene)) = self.app.cursor.zip(scene) {
            details.insert(0, reading(scene, cursor));
        }
        details.retain(|detail| !detail.is_empty());
        let (heading, details) = (Span::styled(elided(&heading, width), style), details.join(" · "));
        let rows = match &exhibit.subject {
            _ if inside.height < 6 => return Vec::new(),
            Subject::Gallery(_) | Subject::Orbit(_) if width >= 70 => {
                let details = elided(&format!(" · {details}"), width - heading.width());
                return vec![Line::from_iter([heading, Span::styled(details, self.theme.muted())])];
            }
            Subject::Rejected(_) => usize::from(inside.height / 5),
            _ => 1 + usize::from(inside.height >= 24),
        };
        let heading = match (&exhibit.subject, scene) {
            (Subject::Heat { heat, .. }, Some(scene)) if heat.complete => self.legend(scene.peak(), width),
            _ => heading.into(),
        };
        let details =
            wrapped(&details, width, rows).into_iter().chain(std::iter::repeat(String::new())).take(rows);
        [heading].into_iter().chain(details.map(|line| Line::styled(line, self.theme.muted()))).collect()
    }

    fn describe(&self, exhibit: &Exhibit) -> Caption {
        let (session, bold) = (&self.app.session, self.theme.plain().bold());
        let plain = |heading: &str, details: &[&str]| Caption {
            heading: heading.into(),
            style: bold,
            details: details.iter().map(|&detail| detail.into()).collect(),
        };
        match &exhibit.subject {
            Subject::Solution(specimen) | Subject::Orbit(specimen) => self.describe_solution(specimen),
            Subject::Gallery(page) => {
                let chosen = page.iter().find(|specimen| specimen.number() == Some(session.number()));
                self.describe_solution(chosen.unwrap_or(&page[page.len() - 1]))
            }
            Subject::Rejected(_) => {
                Caption { style: self.theme.strong(Ink::BAD), ..plain("✗ pasted: not a solution", &[]) }
            }
            Subject::Heat { heat, .. } if heat.complete => plain("over all solutions", &[]),
            Subject::Heat { .. } => {
                Caption { style: self.theme.strong(Ink::BUSY), ..plain("partial: the solutions so far", &[]) }
            }
            Subject::Step(step) => self.describe_step(step),
            Subject::Partial(_) => plain("no solution yet", &["the position being tried"]),
            Subject::Bare => match session.exact.as_ref() {
                _ if self.app.view == View::Heat && session.heating.is_busy() => {
                    plain("working out the heat map", &[])
                }
                Some(exact) if exact.total == 0.0 => plain("no solutions", &[]),
                _ if session.count() == 0 && session.count_of(Default::default()) > 0 => plain(
                    if session.is_complete() {
                        "none passes the filter"
                    } else {
                        "none passes the filter yet"
                    },
                    &["f changes it"],
                ),
                Some(_) if !session.run.is_searching() && session.count() == 0 => {
                    plain("counted, not listed", &[])
                }
                _ => plain("", &[]),
            },
        }
    }

    fn describe_solution(&self, specimen: &Arc<Specimen>) -> Caption {
        let session = &self.app.session;
        let (selection, label) = (session.browser.selection, specimen.solution.label);
        let (mut heading, mut style) = (String::new(), self.theme.plain().bold());
        if session.browser.is_marked(specimen) {
            heading += "★ ";
        }
        match specimen.origin {
            Origin::Pasted => {
                (heading, style) = (heading + "✓ pasted: a solution", self.theme.strong(Ink::GOOD))
            }
            Origin::Numbered(Numbering::Samples, _) => heading += "a uniformly random sample",
            Origin::Numbered(numbering, number) => {
                let classes = numbering == Numbering::Classes && session.family().board().is_some();
                let (noun, more) = (
                    if classes { "class" } else { "solution" },
                    if session.is_complete() { "" } else { "+" },
                );
                heading += &format!("{noun} {} of {}{more}", grouped(number), grouped(session.count()));
            }
        }
        let only = |filtered: bool| if filtered && specimen.number().is_some() { "only " } else { "" };
        let symmetry = session
            .family()
            .board()
            .map(|_| format!("{}{}", only(selection.symmetry.is_some()), label.symmetry));
        let guard = label.guard.map(|guard| format!("{}{guard}", only(selection.guard.is_some())));
        Caption { heading, style, details: symmetry.into_iter().chain(guard).collect() }
    }

    fn describe_step(&self, step: &Move) -> Caption {
        let (deed, ink) = match step.deed {
            Deed::Places(_) => ("places", Ink::ACCENT),
            Deed::Ponders => ("rules out", Ink::MUTED),
            Deed::Backtracks => ("backtracks", Ink::BUSY),
            Deed::Solves => ("a solution", Ink::GOOD),
            Deed::Finishes => ("the end", Ink::MUTED),
        };
        let slow = &self.app.session.slow;
        let pace =
            if slow.playing { format!("{}/s", slow.speed()) } else { format!("held ({}/s)", slow.speed()) };
        let placed = step.placements.len();
        let placed = step.pieces.map_or(format!("{placed} placed"), |pieces| format!("{placed} of {pieces}"));
        let details = vec![pace, placed, plural(grouped(step.classes), "class")];
        Caption {
            heading: format!("step {}: {deed}", grouped(step.steps)),
            style: self.theme.strong(ink),
            details,
        }
    }

    /// The heat map's colours, from never to always.
    fn legend(&self, peak: f64, width: usize) -> Line<'static> {
        let swatch = |text: &'static str, share| Span::styled(text, self.theme.on(heat_ink(share, peak)));
        let steps = if self.theme.has_colour() { width.saturating_sub(26).min(24) } else { 0 };
        let ramp = (0..steps).map(|step| swatch(" ", Share::Some(peak * (step as f64 + 0.5) / steps as f64)));
        let top = if steps > 0 {
            format!("{:.0}% ", (100.0 * peak).clamp(1.0, 99.0))
        } else {
            "· in % · ".into()
        };
        let ends = [top.into(), swatch("●", Share::Always), " always".into()];
        [swatch("×", Share::Never), " never ".into()].into_iter().chain(ramp).chain(ends).collect()
    }
}

/// What there is to say of the cell under the cursor.
fn reading(scene: &Scene, cursor: Cell) -> String {
    match &scene.overlay {
        _ if !scene.board().contains(cursor) => format!("{cursor}: a hole"),
        Overlay::Dominoes { .. } => {
            let arrows = [(Side::West, '←'), (Side::North, '↑'), (Side::South, '↓'), (Side::East, '→')];
            let share =
                |(side, arrow)| Some(format!(" {arrow}{}", percent(scene.domino_share(cursor, side)?)));
            format!("{cursor}{}", arrows.into_iter().filter_map(share).collect::<String>())
        }
        Overlay::Cells { .. } => {
            format!("{cursor}: {}", scene.share(cursor).map(percent).unwrap_or_default())
        }
        Overlay::Guards { counts, reach } => {
            format!("{cursor}: guarded by {}, guards {}", counts.get(&cursor).unwrap_or(&0), reach.len())
        }
        _ if scene.layout().man(cursor).is_some_and(|man| man.pinned) => format!("{cursor}: pinned"),
        _ => cursor.to_string(),
    }
}
