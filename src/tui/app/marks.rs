//! The solutions that the user has marked, which outlive their problem's run.

use std::sync::Arc;

use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::phrase::Problem;
use crate::runtime::Selection;
use crate::runtime::explore::Queries;
use crate::tui::composition::{Origin, ShownSolution};

/// A solution that the user has picked, which may be still on its way.
#[derive(Clone)]
pub enum Pick {
    /// With the selection that was being browsed.
    Held(Selection, Arc<ShownSolution>),
    Numbered(Selection, u128, Queries),
}

impl Pick {
    /// The solution itself, by replay if need be.
    pub fn resolve(self, control: &Control) -> Result<Arc<ShownSolution>> {
        match self {
            Self::Held(_, shown) => Ok(shown),
            Self::Numbered(selection, number, queries) => {
                let found = queries.solutions(selection, number..=number, control)?.pop();
                found
                    .map(|found| ShownSolution::numbered(selection, found))
                    .ok_or_else(|| Error::invalid("there is no such solution"))
            }
        }
    }

    pub fn is_unproved(&self) -> bool {
        matches!(self, Self::Held(_, shown) if shown.origin == Origin::Found { is_unproved: true })
    }

    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Held(_, one), Self::Held(_, other)) => one.solution == other.solution,
            _ => self.place() == other.place(),
        }
    }

    fn place(&self) -> (Selection, Option<u128>) {
        match self {
            Self::Held(selection, shown) => (*selection, shown.number()),
            Self::Numbered(selection, number, _) => (*selection, Some(*number)),
        }
    }
}

/// The marks on one problem, in the order of their making.
pub struct Marks {
    pub problem: Problem,
    marks: Vec<Mark>,
    cleared: Vec<Mark>,
}

struct Mark {
    pick: Pick,
    is_exported: bool,
}

impl Marks {
    pub fn new(problem: &Problem) -> Self {
        Self { problem: problem.clone(), marks: Vec::new(), cleared: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.marks.len()
    }

    pub fn unexported(&self) -> usize {
        self.marks.iter().filter(|mark| !mark.is_exported).count()
    }

    pub fn picks(&self) -> Vec<Pick> {
        self.marks.iter().map(|mark| mark.pick.clone()).collect()
    }

    pub fn has(&self, pick: &Pick) -> bool {
        self.marks.iter().any(|mark| mark.pick.is_same(pick))
    }

    pub fn toggle(&mut self, pick: Pick) {
        match self.marks.iter().position(|mark| mark.pick.is_same(&pick)) {
            Some(at) => drop(self.marks.remove(at)),
            None => self.marks.push(Mark { pick, is_exported: false }),
        }
    }

    /// Clears the marks or, if there are none, brings back those that were cleared last.
    pub fn clear_or_restore(&mut self) {
        if !self.marks.is_empty() {
            self.cleared.clear();
        }
        std::mem::swap(&mut self.marks, &mut self.cleared);
    }

    pub fn note_export(&mut self, picks: &[Pick]) {
        for mark in &mut self.marks {
            mark.is_exported |= picks.iter().any(|pick| pick.is_same(&mark.pick));
        }
    }
}
