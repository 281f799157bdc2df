//! A sequence's table, with its plot and what there is to say of the chosen row.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::painter::Painter;
use super::text::{elided, wrapped};
use crate::base::wording::{plural, printable};
use crate::runtime::oeis::{self, Agreement};
use crate::tui::app::{Comparison, Focus, Sequence};
use crate::tui::numbers::{duration, within};
use crate::tui::screen_map::Click;
use crate::tui::theme::Ink;

/// The pointer and n.
const N_WIDTH: usize = 5;
/// The columns before each term. Before a pasted one they hold a tick or a cross.
const GAP: usize = 3;
/// Room for a heading, or for a term as a power of ten.
const LEAST_WIDTH: usize = 9;
/// Room for 36 digits, the most that the statistics show in full.
const MAX_WIDTH: usize = 47;
/// With fewer columns than this to spare, the plot goes beneath the table.
const PLOT_WIDTH: u16 = 30;

impl Painter<'_> {
    pub(super) fn table(&mut self, area: Rect, sequence: &Sequence) {
        let inside =
            self.frame(area, Focus::Board, &printable(&sequence.template.phrase)).inner(Margin::new(1, 0));
        let comparison = sequence.comparison();
        let remarks = self.remarks(sequence, comparison.as_ref(), inside.width.into());
        let heights = [Constraint::Fill(1), Constraint::Length(remarks.len().max(2) as u16)];
        let [upper, foot] = Layout::vertical(heights).areas(inside);
        let widths = widths(sequence, comparison.is_some(), upper.width.into());
        let width = (N_WIDTH + widths.iter().map(|width| GAP + width).sum::<usize>()) as u16;
        let [rows, plot] = if upper.width >= width + PLOT_WIDTH {
            Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)])
                .spacing(GAP as u16)
                .areas(upper)
        } else if upper.height >= 14 {
            Layout::vertical([Constraint::Fill(3), Constraint::Fill(2)]).areas(upper)
        } else {
            [upper, Rect::ZERO]
        };
        self.rows(rows, sequence, &widths, comparison.as_ref());
        self.plot(plot, sequence);
        for (row, line) in remarks.into_iter().enumerate() {
            self.row(foot, row, line.centered());
        }
    }

    fn rows(&mut self, area: Rect, sequence: &Sequence, widths: &[usize], comparison: Option<&Comparison>) {
        let names = sequence.columns.iter().map(|column| column.name()).chain(["pasted".into()]);
        let mut heading = Line::styled(format!("{:>N_WIDTH$}", "n"), self.theme.muted());
        for (at, (name, width)) in names.zip(widths).enumerate() {
            heading.push_span(" ".repeat((GAP + width).saturating_sub(name.len())));
            let chosen = self.theme.strong(Ink::ACCENT).underlined();
            heading.push_span(Span::styled(name, if at == sequence.column { chosen } else { Style::new() }));
        }
        self.row(area, 0, heading);
        let height = usize::from(area.height).saturating_sub(1);
        let top = sequence.row.saturating_sub(height / 2).min(sequence.height().saturating_sub(height));
        for at in (top..sequence.height()).take(height) {
            let is_chosen = at == sequence.row;
            let start = format!("{}{:>2$}", if is_chosen { '▸' } else { ' ' }, sequence.n(at), N_WIDTH - 1);
            let mut line = Line::from(Span::styled(start, self.theme.muted()));
            line.extend(self.cells(sequence, at, widths, comparison));
            if is_chosen {
                line.spans.iter_mut().for_each(|span| span.style = self.theme.selected());
            }
            let row = self.row(area, 1 + at - top, line);
            self.spot(row, Click::Row(at));
        }
    }

    fn cells(
        &self,
        sequence: &Sequence,
        at: usize,
        widths: &[usize],
        comparison: Option<&Comparison>,
    ) -> Vec<Span<'static>> {
        let Some(row) = sequence.rows.get(at) else {
            let (state, ink) = match (&sequence.failure, sequence.task.age()) {
                (Some(_), _) => ("cannot be counted".into(), Ink::BAD),
                (None, Some(age)) if !sequence.paused => (format!("counting · {}", duration(age)), Ink::BUSY),
                (None, _) => ("paused".into(), Ink::BUSY),
            };
            return vec![Span::styled(format!("{:GAP$}{state}", ""), self.theme.text(ink))];
        };
        let cell = |term: Option<&str>, mark: char, width: usize, style: Style| {
            let text = format!("{mark} {}", term.map_or("-".into(), |digits| within(digits, width)));
            Span::styled(format!("{text:>0$}", GAP + width), style)
        };
        let mut cells = Vec::new();
        for (column, (term, &width)) in row.terms.iter().zip(widths).enumerate() {
            let style =
                if column == sequence.column { self.theme.plain().bold() } else { self.theme.plain() };
            cells.push(cell(term.as_deref(), ' ', width, style));
        }
        if let Some(pasted) = comparison.and_then(|comparison| comparison.at(row.n)) {
            let (mark, style) = match row.terms[sequence.column].as_deref() {
                None => (' ', self.theme.muted()),
                Some(term) if term == pasted => ('✓', self.theme.text(Ink::GOOD)),
                Some(_) => ('✗', self.theme.strong(Ink::BAD)),
            };
            cells.push(cell(Some(pasted), mark, widths[row.terms.len()], style));
        }
        cells
    }

    /// The chosen term, a strip's recurrence, the sequence's name, and how the pasted ones compare.
    fn remarks(
        &self,
        sequence: &Sequence,
        comparison: Option<&Comparison>,
        width: usize,
    ) -> Vec<Line<'static>> {
        let term = |n: u32| sequence.terms(sequence.column).find(|&(at, _)| at == n).map(|(_, term)| term);
        let n = sequence.n(sequence.row);
        let phrase = printable(&sequence.template.phrase_at(n).unwrap_or_default());
        let mut lines = Vec::new();
        match (term(n), &sequence.failure) {
            (_, Some(failure)) if sequence.row == sequence.rows.len() => {
                let text = wrapped(&printable(&format!("{phrase}: {failure}")), width, 2);
                lines.extend(text.into_iter().map(|line| Line::styled(line, self.theme.text(Ink::BAD))));
            }
            (Some(digits), _) => {
                let name = sequence.columns[sequence.column].name();
                let text =
                    format!("{phrase}: {name} {}", within(digits, width.saturating_sub(phrase.len() + 10)));
                lines.push(Line::styled(elided(&text, width), self.theme.plain().bold()));
            }
            (None, _) => lines.push(Line::styled(elided(&phrase, width), self.theme.plain().bold())),
        }
        let recurrence = wrapped(sequence.recurrence.as_deref().unwrap_or_default(), width, 2);
        lines.extend(recurrence.into_iter().map(Line::from));
        lines.extend(self.name_in_oeis(sequence, width));
        if let Some(comparison) = comparison {
            let (text, ink) = match (comparison.first_difference, comparison.agreements) {
                (Some(n), _) => {
                    let [here, pasted] =
                        [term(n), comparison.at(n)].map(|term| within(term.unwrap_or_default(), width / 3));
                    (format!("✗ the first difference is at n = {n}: {here} here, {pasted} pasted"), Ink::BAD)
                }
                (None, 0) => ("no pasted term lies beside a counted one".into(), Ink::BUSY),
                (None, same) => {
                    let (same, start) = (plural(same, "term"), comparison.start());
                    let text = format!("no difference in {same}, with the first pasted at n = {start}");
                    match comparison.unconfirmed() {
                        0 => (format!("✓ {text}"), Ink::GOOD),
                        left => (format!("{left} not compared; {text}"), Ink::BUSY),
                    }
                }
            };
            lines.extend(
                wrapped(&text, width, 2).into_iter().map(|line| Line::styled(line, self.theme.strong(ink))),
            );
        }
        lines
    }

    /// The known sequence that the chosen column agrees with, or else a link that searches for it.
    fn name_in_oeis(&self, sequence: &Sequence, width: usize) -> Vec<Line<'static>> {
        // Terms with a gap among them would be laid beside the wrong ones.
        let column = sequence.rows.iter().map(|row| row.terms[sequence.column].as_deref());
        let terms: Vec<&str> = column.skip_while(Option::is_none).map_while(|term| term).collect();
        match oeis::recognise(&terms) {
            Some(Agreement { known, terms }) => {
                let text = format!("{terms} terms agree with OEIS {}: {}", known.number, known.title);
                wrapped(&text, width, 2)
                    .into_iter()
                    .map(|line| Line::styled(line, self.theme.text(Ink::GOOD)))
                    .collect()
            }
            None => oeis::search_link(&terms, width)
                .map(|link| Line::styled(link, self.theme.muted()))
                .into_iter()
                .collect(),
        }
    }
}

/// Each column is as wide as its longest term. Where they do not all fit, the widest give way.
fn widths(sequence: &Sequence, has_pasted: bool, room: usize) -> Vec<usize> {
    let needs = |column: usize| {
        let digits = sequence.terms(column).map(|(_, term)| term.len()).max().unwrap_or(1);
        (digits + (digits - 1) / 3).clamp(LEAST_WIDTH, MAX_WIDTH)
    };
    let columns = (0..sequence.columns.len()).chain(has_pasted.then_some(sequence.column));
    let mut widths: Vec<usize> = columns.map(needs).collect();
    while N_WIDTH + widths.iter().map(|width| GAP + width).sum::<usize>() > room {
        match widths.iter_mut().max() {
            Some(widest) if *widest > LEAST_WIDTH => *widest -= 1,
            _ => break,
        }
    }
    widths
}
