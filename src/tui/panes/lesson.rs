//! The words beside slow motion: why the step was taken, and the choices that stand.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::painter::Painter;
use super::text::{elided, wrapped};
use crate::base::wording::{plural, printable};
use crate::runtime::explore::Lesson;
use crate::tui::app::Focus;
use crate::tui::numbers::grouped;

/// The columns of text that are kept for a reason, so that the stack under it holds still.
const REASON_LENGTH: usize = 130;

impl Painter<'_> {
    pub(super) fn lesson(&mut self, area: Rect, shows_matrix: bool) {
        let inside = self.frame(area, Focus::Statistics, "Algorithm X").inner(Margin::new(1, 0));
        let Some(lesson) = self.app.session.slow.lesson.as_ref().filter(|_| !inside.is_empty()) else {
            return;
        };
        let (width, height) = (usize::from(inside.width), usize::from(inside.height));
        let mut lines: Vec<Line> =
            wrapped(&printable(&lesson.reason), width, height).into_iter().map(Line::from).collect();
        let kept = REASON_LENGTH.div_ceil(width) + usize::from(height > 10);
        lines.resize(lines.len().max(kept.min(height / 2)), Line::default());
        lines.extend(self.stack(lesson, width, height - lines.len()));
        self.scrolled(inside, lines, 0);
        if lesson.matrix.is_some() && !shows_matrix {
            let border = Rect { y: inside.bottom(), height: 1, ..inside };
            self.centred(border, vec![(" a larger window has the matrix ".into(), self.theme.muted())]);
        }
    }

    /// A heading, and as many of the innermost choices as fit.
    fn stack(&self, lesson: &Lesson, width: usize, rows: usize) -> Vec<Line<'static>> {
        if lesson.depth == 0 || rows == 0 {
            return Vec::new();
        }
        let heading = format!("The stack has {}:", plural(grouped(lesson.depth), "choice"));
        let mut lines = vec![Line::styled(heading, self.theme.plain().bold())];
        let shown = &lesson.stack[lesson.stack.len().saturating_sub(rows - 1)..];
        let digits = lesson.depth.to_string().len();
        for (level, choice) in (lesson.depth + 1 - shown.len()..).zip(shown) {
            let place = format!(" {} of {}", choice.tried, choice.options);
            let room = width.saturating_sub(digits + 1 + place.len());
            let text = elided(&printable(&format!("{} → {}", choice.item, choice.option)), room);
            lines.push(Line::from_iter([
                Span::styled(format!("{level:>digits$} "), self.theme.muted()),
                format!("{text:room$}").into(),
                Span::styled(place, self.theme.muted()),
            ]));
        }
        lines
    }
}
