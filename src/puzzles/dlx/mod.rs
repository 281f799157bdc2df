//! Knuth's DLX files, and matrices of 0s and 1s, as problems.
//!
//! They have no geometry: a solution is its chosen options.

mod notation;
mod order;
mod reader;
mod rules;
mod sentence;
mod writer;
mod zero_one;

use std::sync::Arc;

use notation::Options;
pub use writer::write;

use super::words::{Argument, BoardFrom, Built, Kind};
use super::{Encoding, Facts, Family, Medium, Notation, Placements, Verdict};
use crate::base::error::{Error, Result};
use crate::geometry::{Cell, Group, Picture};
use crate::methods::{MethodName, Role, SPARSE_SETS, cover};
use crate::model::{Choice, Matrix, Model, Placement, Symmetry, System};
use crate::plan::Instance;

/// The most entries of a matrix that is tried by the general methods too, which hold a few copies of it.
const MAX_MODELLED_ENTRIES: usize = 500_000;

static SEARCH: MethodName = MethodName::new("dlx", Role::Search, "Algorithm X on a file's own matrix");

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
    methods: &[&SEARCH],
    build: |phrase, files| reader::read(&phrase.argument, files.read(&phrase.argument)?).map(built),
};

pub static ZERO_ONE: Kind = Kind {
    verbs: &["matrix"],
    extension: None,
    noun: "a matrix",
    help: "an exact cover written as rows of 0s and 1s",
    takes_k: false,
    optimum: None,
    fix_optimum: None,
    argument: Some(Argument::File),
    board: BoardFrom::Nowhere,
    words: &[],
    methods: &[&SEARCH],
    build: |phrase, files| zero_one::read(&phrase.argument, files.read(&phrase.argument)?).map(built),
};

fn built((matrix, notes): (Matrix, Vec<String>)) -> Built {
    let sentence = sentence::sentence(&matrix);
    Built { notes, ..Built::of(Dlx::new(matrix), sentence) }
}

struct Dlx {
    matrix: Arc<Matrix>,
    options: Options,
    facts: Facts,
    instance: Instance,
}

impl Dlx {
    fn new(matrix: Matrix) -> Self {
        let matrix = Arc::new(matrix);
        let facts = Facts::new(None, Group::trivial(), Medium::Lines);
        Self { options: Options::new(matrix.clone()), facts, instance: instance(&matrix), matrix }
    }
}

/// The searches take the matrix as it is, which may be far larger than a model can be.
fn instance(matrix: &Arc<Matrix>) -> Instance {
    let own = matrix.clone();
    let mut instance = Instance::new(Symmetry::trivial(), move |_| model(&own));
    let own = matrix.clone();
    instance.set_obstacle(move || rules::obstacle(&own));
    let own = matrix.clone();
    instance.add_search(&SEARCH, move |_| cover::search(own.clone()).map(Some));
    let own = matrix.clone();
    instance.add_recount(&SPARSE_SETS, move |_| cover::second_search(&own).map(Some));
    instance
}

fn model(matrix: &Matrix) -> Result<Model> {
    if matrix.entry_count() > MAX_MODELLED_ENTRIES {
        return Err(Error::TooLarge(format!(
            "the matrix has more than the limit of {MAX_MODELLED_ENTRIES} entries for a transfer matrix, or for a cnf or lp file"
        )));
    }
    let places = order::item_places(matrix);
    let choice = |option: Placement| {
        let entries = matrix.entries(option);
        let first =
            |order: usize| entries.iter().map(|entry| places[entry.item.index()][order]).min().unwrap_or(0);
        Choice::new(option, 0, std::array::from_fn(first))
    };
    Ok(System::of_matrix(matrix, choice).into())
}

impl Placements for Dlx {
    /// An option's number in the file, from 1, not counting those that were dropped.
    fn name(&self, placement: Placement) -> String {
        (placement.index() + 1).to_string()
    }

    fn named(&self, name: &str) -> Option<Placement> {
        let index = name.parse::<usize>().ok()?.checked_sub(1)?;
        (index < self.matrix.options().len()).then(|| Placement::at(index))
    }

    fn cells(&self, _placement: Placement) -> Vec<Cell> {
        Vec::new()
    }
}

impl Family for Dlx {
    fn facts(&self) -> &Facts {
        &self.facts
    }

    fn instance(&self) -> &Instance {
        &self.instance
    }

    fn placements(&self) -> &dyn Placements {
        self
    }

    fn picture(&self, placements: &[Placement]) -> Picture {
        Picture { text: self.options.lines(placements), ..Picture::default() }
    }

    fn write(&self, _notation: Notation, placements: &[Placement]) -> String {
        self.options.line(placements)
    }

    fn check(&self, text: &str) -> Result<Verdict> {
        let (placements, mut faults) = self.options.read(&crate::formats::reading::body(text)?)?;
        if faults.is_empty() {
            faults = rules::faults(&self.matrix, &placements);
        }
        Ok(Verdict::of(self.picture(&placements), faults, placements, None))
    }

    fn exact_cover(&self) -> Result<Encoding> {
        Ok(Encoding { matrix: Matrix::clone(&self.matrix), left_out: None })
    }
}

#[cfg(test)]
mod tests;
