//! Knuth's DLX files as problems. They have no geometry: a solution is its chosen options.

mod notation;
mod reader;
mod rules;
mod writer;

use std::sync::Arc;

use notation::Options;
pub use writer::write;

use crate::board::{Board, Cell, Group, Motion, Picture};
use crate::error::Result;
use crate::exact_cover::{self, Matrix};
use crate::family::{Encoding, Family, Notation, Outcome, Recount, Verdict};
use crate::search::{Control, Placement, Search};

/// The problem in a file's text, and any warnings about it.
pub fn family(name: &str, text: &str) -> Result<(Box<dyn Family>, Vec<String>)> {
    let (matrix, warnings) = reader::read(name, text)?;
    Ok((Box::new(Dlx::new(matrix)), warnings))
}

struct Dlx {
    matrix: Arc<Matrix>,
    options: Options,
    group: Group,
}

impl Dlx {
    fn new(matrix: Matrix) -> Self {
        let matrix = Arc::new(matrix);
        Self { options: Options::new(matrix.clone()), matrix, group: Group::trivial() }
    }
}

impl Family for Dlx {
    fn board(&self) -> Option<&Board> {
        None
    }

    fn group(&self) -> &Group {
        &self.group
    }

    fn obstacle(&self) -> Option<String> {
        rules::obstacle(&self.matrix)
    }

    fn search(&self, _pieces: Option<u32>) -> Result<Box<dyn Search>> {
        exact_cover::search(self.matrix.clone())
    }

    fn recount(&self, _pieces: Option<u32>, _searched: bool, _control: &Control) -> Result<Recount> {
        exact_cover::second_search(&self.matrix).map(Recount::Search)
    }

    fn image(&self, placement: Placement, _motion: &Motion) -> Placement {
        placement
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

    /// An option's number in the file, from 1, not counting those that were dropped.
    fn placement_name(&self, placement: Placement) -> String {
        (placement.index() + 1).to_string()
    }

    fn placement_named(&self, name: &str) -> Option<Placement> {
        let index = name.parse::<usize>().ok()?.checked_sub(1)?;
        (index < self.matrix.options().len()).then(|| Placement::at(index))
    }

    fn check(&self, text: &str) -> Result<Verdict> {
        let (placements, mut faults) = self.options.read(&crate::reading::body(text)?)?;
        if faults.is_empty() {
            faults = rules::faults(&self.matrix, &placements);
        }
        let picture = self.picture(&placements);
        let outcome = if faults.is_empty() {
            Outcome::Solves { placements, guard: None }
        } else {
            Outcome::Fails(faults)
        };
        Ok(Verdict { picture, outcome })
    }

    fn encode(&self) -> Result<Encoding> {
        Ok(Encoding { matrix: Matrix::clone(&self.matrix), warnings: Vec::new() })
    }
}

#[cfg(test)]
mod tests;
