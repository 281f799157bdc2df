//! Which image of a solution stands for its class, in any family.
//!
//! Take some placements of which every solution has one. Pick one *lead* from each of their orbits, and
//! put the leads in order. A class's representative is the image that holds the earliest lead, and of
//! several such images the least. So a search tries each lead in turn with the orbits of all earlier leads
//! ruled out, and has only to compare a solution with those of its images that hold the same lead.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use crate::base::sorting::Arrange;
use crate::model::{Element, Placement, Symmetry, SymmetryType};
use crate::search::Slice;

/// The work of listing, or of moving and sorting, one placement of a solution, for each bit of their number.
const PLACEMENT_WORK: u64 = 4;

#[derive(Debug)]
pub struct Lead {
    pub placement: Placement,
    /// For each element but the identity: the placement that it takes to the lead, and the element. They are sorted.
    returns: Vec<(Placement, Element)>,
}

impl Lead {
    /// The first candidate of each orbit, in order.
    pub fn among(candidates: impl IntoIterator<Item = Placement>, symmetry: &Symmetry) -> Vec<Self> {
        let inverses: Vec<Element> =
            symmetry.others().iter().map(|&element| symmetry.action().inverse(element)).collect();
        let mut seen = FxHashSet::default();
        let mut leads = Vec::new();
        for placement in candidates {
            if seen.contains(&placement) {
                continue;
            }
            let sources = inverses.iter().map(|&inverse| symmetry.image(placement, inverse));
            let mut returns: Vec<_> = sources.zip(symmetry.others().iter().copied()).collect();
            returns.arrange();
            let lead = Self { placement, returns };
            seen.extend(lead.orbit());
            leads.push(lead);
        }
        leads
    }

    /// The lead and its images, some perhaps more than once.
    pub fn orbit(&self) -> impl Iterator<Item = Placement> + '_ {
        self.returns.iter().map(|&(member, _)| member).chain([self.placement])
    }

    /// The elements, other than the identity, that take a placement to the lead.
    pub fn elements_from(&self, placement: Placement) -> impl Iterator<Item = Element> {
        let start = self.returns.partition_point(|&(member, _)| member < placement);
        let returns = self.returns[start..].iter().take_while(move |(member, _)| *member == placement);
        returns.map(|&(_, element)| element)
    }

    /// The type of a sorted solution that holds the lead, unless a lesser image of it holds the lead too.
    pub fn classify(
        &self,
        solution: &[Placement],
        symmetry: &Symmetry,
        slice: &mut Slice,
    ) -> Option<SymmetryType> {
        classify(solution, self.challengers(solution), &[], symmetry, slice)
    }

    /// The elements, other than the identity, whose images of a sorted solution hold the lead.
    pub fn challengers<'a>(&'a self, solution: &'a [Placement]) -> impl Iterator<Item = Element> + 'a {
        // One of the two lists is gone through, and it is the shorter.
        let (returns, placements) = if self.returns.len() < solution.len() {
            (&self.returns[..], &[][..])
        } else {
            (&[][..], solution)
        };
        let held = returns.iter().filter(|(member, _)| solution.binary_search(member).is_ok());
        held.map(|&(_, element)| element)
            .chain(placements.iter().flat_map(|&placement| self.elements_from(placement)))
    }
}

/// The type of a sorted solution, unless one of the challengers makes it less. They include all the elements that fix
/// it, but for the identity. Those that are `known` to fix it are not tried.
pub fn classify(
    solution: &[Placement],
    challengers: impl Iterator<Item = Element>,
    known: &[Element],
    symmetry: &Symmetry,
    slice: &mut Slice,
) -> Option<SymmetryType> {
    let work = PLACEMENT_WORK * solution.len() as u64 * u64::from(solution.len().max(2).ilog2());
    slice.charge(work);
    let mut fixing = Vec::new();
    for element in challengers {
        slice.charge(work);
        match if known.contains(&element) {
            Ordering::Equal
        } else {
            symmetry.compare_image(element, solution)
        } {
            Ordering::Less => return None,
            Ordering::Equal => fixing.push(element),
            Ordering::Greater => {}
        }
    }
    Some(symmetry.action().symmetry_type(&fixing))
}
