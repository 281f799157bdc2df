//! The counts of a phrase with `n` in it. They are made a row at a time, and only a little past those in view.

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::Arc;

use super::comparison::Comparison;
use super::terms::PastedTerms;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::files::unwritten;
use crate::methods::Allowed;
use crate::phrase::{Problem, instantiate};
use crate::plan::Want;
use crate::runtime::report::Report;
use crate::runtime::sheet::{Column, Sheet, TableFormat};
use crate::runtime::steps::{cycled, stepped};
use crate::runtime::task::{Context, Task, Waker};
use crate::runtime::{Checkpoint, Found, Job, Pool, recurrence};

/// How many rows are counted beyond the chosen one.
const AHEAD: usize = 24;
/// The last n that is tried for a first row.
const LATEST_START: u32 = 64;

/// A phrase with `n` in it, and the least n from 1 up at which it makes sense.
#[derive(Clone)]
pub struct Template {
    pub phrase: String,
    pub first: u32,
}

pub struct Row {
    pub n: u32,
    count: Checkpoint,
    /// The digits of each column's term, if it has one.
    pub terms: Vec<Option<String>>,
}

pub struct Sequence {
    pub template: Template,
    /// The problem that it was made from, or the row that was last opened.
    pub problem: Problem,
    pub columns: Vec<Column>,
    pub rows: Vec<Arc<Row>>,
    /// The chosen row, which may be the one being counted, and the chosen column.
    pub row: usize,
    pub column: usize,
    pub paused: bool,
    /// Why there can be no more rows.
    pub failure: Option<Error>,
    pub pasted: Option<PastedTerms>,
    pub task: Task<Result<Row>>,
    /// The recurrence of a strip's totals, in words.
    pub recurrence: Option<String>,
    finding: Task<Option<String>>,
    want: Want,
}

impl Template {
    /// With the first row's problem. If no n will do, the error is that of the last, where no size is too small.
    pub fn of(phrase: &str) -> Result<(Self, Problem)> {
        let mut template = Self { phrase: phrase.into(), first: 1 };
        loop {
            match template.problem(template.first) {
                Err(_) if template.first < LATEST_START => template.first += 1,
                problem => return Ok((template, problem?)),
            }
        }
    }

    pub fn phrase_at(&self, n: u32) -> Result<String> {
        instantiate(&self.phrase, n)
    }

    fn problem(&self, n: u32) -> Result<Problem> {
        Problem::parse(&self.phrase_at(n)?)
    }
}

impl Sequence {
    pub fn new(template: Template, first: &Problem, wake: &Waker) -> Result<Self> {
        let sheet = Sheet::new(TableFormat::Text, None, first)?;
        let (mut finding, phrase) = (Task::new(wake), template.phrase.clone());
        finding.replace(move |context| find_recurrence(&phrase, context).ok());
        Ok(Self {
            template,
            problem: first.clone(),
            recurrence: None,
            finding,
            rows: Vec::new(),
            row: 0,
            column: sheet.columns.iter().position(|&column| column == Column::Total).unwrap_or(0),
            paused: false,
            failure: None,
            pasted: None,
            task: Task::new(wake),
            want: sheet.question().want,
            columns: sheet.columns,
        })
    }

    pub fn n(&self, row: usize) -> u32 {
        self.template.first + row as u32
    }

    /// A column's terms so far.
    pub fn terms(&self, column: usize) -> impl Iterator<Item = (u32, &str)> + Clone {
        self.rows.iter().filter_map(move |row| Some((row.n, row.terms[column].as_deref()?)))
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_busy() || self.finding.is_busy()
    }

    pub fn is_counting(&self) -> bool {
        self.is_busy() && !self.paused
    }

    /// The rows that can be chosen: those counted, and the next if it has been begun.
    pub fn height(&self) -> usize {
        self.rows.len() + usize::from(self.task.is_busy() || self.failure.is_some() || self.paused)
    }

    pub fn move_row(&mut self, steps: i32) {
        self.row = stepped(self.row, steps, self.height().saturating_sub(1));
    }

    pub fn move_column(&mut self, steps: i32) {
        self.column = cycled(self.column, steps, self.columns.len());
    }

    /// Takes terms to compare, and turns to the column that they are most like.
    pub fn paste(&mut self, text: &str) -> Result<()> {
        let pasted = PastedTerms::read(text)?;
        let likeness =
            |&column: &usize| (Comparison::of(&pasted, self.terms(column)).agreements, column == self.column);
        self.column = (0..self.columns.len()).max_by_key(likeness).unwrap_or(0);
        self.pasted = Some(pasted);
        if let Some(n) = self.comparison().and_then(|comparison| comparison.first_difference) {
            self.row = (n - self.template.first) as usize;
        }
        Ok(())
    }

    pub fn comparison(&self) -> Option<Comparison<'_>> {
        Some(Comparison::of(self.pasted.as_ref()?, self.terms(self.column)))
    }

    /// Takes in a finished row and begins the next. Out of sight, the counting waits.
    pub fn update(&mut self, is_in_view: bool, threads: Option<NonZeroUsize>) {
        match self.task.collect() {
            Some(Ok(row)) => self.rows.push(Arc::new(row)),
            Some(Err(error)) => self.failure = Some(error),
            None => {}
        }
        if let Some(Some(recurrence)) = self.finding.collect() {
            self.recurrence = Some(recurrence);
        }
        self.finding.control().inspect(|control| control.pause(self.paused || !is_in_view));
        let is_on = is_in_view && !self.paused && self.failure.is_none();
        let next = i64::from(self.n(self.rows.len()));
        let is_wanted =
            self.rows.len() < self.row + AHEAD || self.comparison().is_some_and(|pasted| next < pasted.end());
        if let Some(control) = self.task.control() {
            control.pause(!is_on);
        } else if is_on && is_wanted {
            let (template, n) = (self.template.clone(), self.n(self.rows.len()));
            let (job, columns) = (Job::new(self.want, Allowed::ALL), self.columns.clone());
            self.task.replace(move |context| {
                let count = Checkpoint { problem: template.problem(n)?, job };
                Pool::new(threads)?.run(|| Row::counted(n, count, &columns, &context.control))
            });
        }
    }
}

/// Fails at once for what is no strip. It takes one thread, and leaves the rest to the rows.
fn find_recurrence(phrase: &str, context: &Context<Option<String>>) -> Result<String> {
    let worded = |found: Found| {
        let standing = if found.is_proved() {
            "proved".into()
        } else {
            format!("conjecture, fits {} terms", found.terms)
        };
        format!("totals ({standing}): {}", found.recurrence.equation())
    };
    let guessed = |found| context.report(Some(worded(found)));
    Pool::new(NonZeroUsize::new(1))?.run(|| recurrence(phrase, &context.control, &guessed).map(worded))
}

impl Row {
    fn counted(n: u32, mut count: Checkpoint, columns: &[Column], control: &Control) -> Result<Self> {
        count.job.advance(count.problem.family(), control, &drop)?;
        let census = count.job.answer(count.problem.family())?.census.unwrap_or_default();
        Ok(Self { n, count, terms: columns.iter().map(|column| column.value(&census)).collect() })
    }
}

/// Writes rows as `chequer table` prints them. A b-file has only the one column.
pub fn write(rows: &[Arc<Row>], format: TableFormat, column: Column, out: &mut dyn Write) -> Result<()> {
    let first = rows.first().ok_or_else(|| Error::invalid("no row has been counted yet"))?;
    let mut sheet =
        Sheet::new(format, (format == TableFormat::Bfile).then_some(column), &first.count.problem)?;
    let mut lines = Vec::from_iter(sheet.header());
    for row in rows {
        lines.extend(sheet.row(row.n.into(), &Report::of(&row.count)?)?);
    }
    lines.iter().try_for_each(|line| writeln!(out, "{line}")).map_err(unwritten)
}
