//! Knuth's DLX files, and matrices of 0s and 1s, as problems.
//!
//! They have no geometry: a solution is its chosen options.

mod notation;
mod order;
mod reader;
mod rules;
mod writer;
mod zero_one;

use std::sync::{Arc, OnceLock};

use notation::Options;
pub use writer::write;

use crate::board::{Board, Cell, Picture};
use crate::error::{Error, Result};
use crate::family::{Encoding, Family, Medium, Notation, Verdict};
use crate::model::{Action, Choice, Matrix, Model, System};
use crate::phrase::{Argument, BoardFrom, Built, Kind};
use crate::search::{Control, Placement, Search};
use crate::solve::cover;
use crate::solve::{Recount, Routes, Solvable};

/// The most entries of a matrix that is tried by the general methods too, which hold a few copies of it.
const MAX_MODELLED_ENTRIES: usize = 500_000;

pub static KIND: Kind = Kind {
    verbs: &["dlx"],
    extension: Some("dlx"),
    noun: "a DLX file",
    help: "an exact cover in Knuth's format",
    takes_k: false,
    optimum: None,
    fix_optimum: None,
    argument: Some(Argument::File),
    board: BoardFrom::Nowhere,
    words: &[],
    build: |phrase, files| reader::read(&phrase.argument, files.read(&phrase.argument)?).map(built),
};

pub static ZERO_ONE: Kind = Kind {
    verbs: &["matrix"],
    extension: None,
    noun: "a matrix",
    help: "an exact cover by rows of 0s and 1s",
    takes_k: false,
    optimum: None,
    fix_optimum: None,
    argument: Some(Argument::File),
    board: BoardFrom::Nowhere,
    words: &[],
    build: |phrase, files| zero_one::read(&phrase.argument, files.read(&phrase.argument)?).map(built),
};

fn built((matrix, notes): (Matrix, Vec<String>)) -> Built {
    Built { notes, ..Built::of(Dlx::new(matrix)) }
}

struct Dlx {
    matrix: Arc<Matrix>,
    options: Options,
    action: Action,
    obstacle: OnceLock<Option<String>>,
}

impl Dlx {
    fn new(matrix: Matrix) -> Self {
        let matrix = Arc::new(matrix);
        Self {
            options: Options::new(matrix.clone()),
            matrix,
            action: Action::trivial(),
            obstacle: OnceLock::new(),
        }
    }
}

impl Solvable for Dlx {
    fn action(&self) -> &Action {
        &self.action
    }

    fn model(&self, _pieces: Option<u32>) -> Result<Model> {
        if self.matrix.entry_count() > MAX_MODELLED_ENTRIES {
            return Err(Error::TooLarge(format!(
                "a transfer matrix, or a cnf or lp file, takes at most {MAX_MODELLED_ENTRIES} entries"
            )));
        }
        let places = order::item_places(&self.matrix);
        let choice = |option: Placement| {
            let entries = self.matrix.entries(option);
            let first = |order: usize| {
                entries.iter().map(|entry| places[entry.item.index()][order]).min().unwrap_or(0)
            };
            Choice { placements: vec![option], cost: 0, places: std::array::from_fn(first) }
        };
        Ok(Model { system: System::of_matrix(&self.matrix, choice), action: Action::trivial(), side: None })
    }

    /// An option's number in the file, from 1, not counting those that were dropped.
    fn placement_name(&self, placement: Placement) -> String {
        (placement.index() + 1).to_string()
    }

    fn placement_named(&self, name: &str) -> Option<Placement> {
        let index = name.parse::<usize>().ok()?.checked_sub(1)?;
        (index < self.matrix.options().len()).then(|| Placement::at(index))
    }

    fn obstacle(&self) -> Option<String> {
        self.obstacle.get_or_init(|| rules::obstacle(&self.matrix)).clone()
    }

    fn search(&self, _pieces: Option<u32>, _rule: Option<&str>) -> Result<Option<Box<dyn Search>>> {
        cover::search(self.matrix.clone()).map(Some)
    }

    fn recount(&self, _pieces: Option<u32>, _used: Routes, _control: &Control) -> Result<Option<Recount>> {
        Ok(Some(Recount::Search(cover::second_search(&self.matrix)?)))
    }
}

impl Family for Dlx {
    fn board(&self) -> Option<&Board> {
        None
    }

    fn medium(&self) -> Medium {
        Medium::Lines
    }

    fn cells(&self, _placement: Placement) -> Vec<Cell> {
        Vec::new()
    }

    fn picture(&self, placements: &[Placement]) -> Picture {
        Picture { lines: self.options.lines(placements), ..Picture::default() }
    }

    fn write(&self, _notation: Notation, placements: &[Placement]) -> String {
        self.options.line(placements)
    }

    fn check(&self, text: &str) -> Result<Verdict> {
        let (placements, mut faults) = self.options.read(&crate::reading::body(text)?)?;
        if faults.is_empty() {
            faults = rules::faults(&self.matrix, &placements);
        }
        Ok(Verdict::of(self.picture(&placements), faults, placements, None))
    }

    fn encode(&self) -> Result<Encoding> {
        Ok(Encoding { matrix: Matrix::clone(&self.matrix), left_out: None })
    }
}

#[cfg(test)]
mod tests;
