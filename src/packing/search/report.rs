//! The last step of the search: whether a solution stands for its class, and what type it has.

use std::cmp::Ordering;

use super::leads::Lead;
use crate::board::{Motion, SymmetryType};
use crate::packing::model::Packing;
use crate::search::{Placement, Slice};

/// The work of listing, or of moving, one placement of a solution.
const PLACEMENT_WORK: u64 = 12;

/// Takes the solutions that hold one lead and no image of an earlier one.
pub struct Report<'a> {
    pub slice: &'a mut Slice,
    packing: &'a Packing,
    lead: &'a Lead,
    /// The placements made before the part that [`Report::solution`] is given.
    pub start: Vec<Placement>,
    solution: Vec<Placement>,
    image: Vec<Placement>,
    stabiliser: Vec<&'a Motion>,
}

impl<'a> Report<'a> {
    pub fn new(packing: &'a Packing, lead: &'a Lead, slice: &'a mut Slice) -> Self {
        let [start, solution, image] = Default::default();
        Self { slice, packing, lead, start, solution, image, stabiliser: Vec::new() }
    }

    /// Counts a solution if it is its class's representative.
    pub fn solution(&mut self, rest: impl Iterator<Item = Placement>) {
        self.solution.clone_from(&self.start);
        self.solution.extend(rest);
        self.solution.sort_unstable();
        self.slice.charge(PLACEMENT_WORK * self.solution.len() as u64);
        let Some(symmetry) = self.symmetry() else { return };
        let packing = self.packing;
        if packing.rules.chain.is_some() {
            self.slice
                .charge(PLACEMENT_WORK * packing.board.len() as u64 * u64::from(4 + packing.group.order()));
            self.slice.found_path(packing.path(&self.solution));
        }
        self.slice.found(symmetry.into(), || self.solution.clone());
    }

    /// The solution's type, unless a lesser image of it has the same lead.
    fn symmetry(&mut self) -> Option<SymmetryType> {
        self.stabiliser.clear();
        self.stabiliser.push(&Motion::IDENTITY);
        for motion in self.solution.iter().flat_map(|&placement| self.lead.motions_from(placement)) {
            self.slice.charge(PLACEMENT_WORK * self.solution.len() as u64);
            self.image.clear();
            self.image.extend(self.solution.iter().map(|&placement| self.packing.image(placement, motion)));
            self.image.sort_unstable();
            match self.image.cmp(&self.solution) {
                Ordering::Less => return None,
                Ordering::Equal => self.stabiliser.push(motion),
                Ordering::Greater => {}
            }
        }
        Some(self.packing.group.symmetry_type(self.stabiliser.iter().copied()))
    }
}
