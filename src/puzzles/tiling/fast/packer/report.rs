//! The last step of the search: whether a solution stands for its class, and what type it has.

use crate::methods::Lead;
use crate::model::{Placement, Symmetry};
use crate::puzzles::tiling::packing::Packing;
use crate::search::Slice;

/// The work of finding a chain's path, for each cell and each image.
const PATH_WORK: u64 = 12;

/// Takes the solutions that hold one lead and no image of an earlier one.
pub struct Report<'a> {
    pub slice: &'a mut Slice,
    packing: &'a Packing,
    symmetry: &'a Symmetry,
    lead: &'a Lead,
    /// The placements made before the part that [`Report::solution`] is given.
    pub start: Vec<Placement>,
    solution: Vec<Placement>,
}

impl<'a> Report<'a> {
    pub fn new(packing: &'a Packing, symmetry: &'a Symmetry, lead: &'a Lead, slice: &'a mut Slice) -> Self {
        Self { slice, packing, symmetry, lead, start: Vec::new(), solution: Vec::new() }
    }

    /// Counts a solution if it is its class's representative.
    pub fn solution(&mut self, rest: impl Iterator<Item = Placement>) {
        self.solution.clone_from(&self.start);
        self.solution.extend(rest);
        self.solution.sort_unstable();
        let Some(symmetry_type) = self.lead.classify(&self.solution, self.symmetry, self.slice) else {
            return;
        };
        let packing = self.packing;
        if packing.rules.chain.is_some() {
            self.slice.charge(PATH_WORK * packing.board.len() as u64 * u64::from(4 + packing.group.order()));
            self.slice.found_trace(packing.path(&self.solution));
        }
        self.slice.found(symmetry_type.into(), || self.solution.clone());
    }
}
