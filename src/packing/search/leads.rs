//! Which image of a solution stands for its class.
//!
//! Take some placements of which every solution has one: those of a piece that is used once, or
//! failing that those on the first cell. Pick one *lead* from each of their orbits, and put the
//! leads in order. A class's representative is the image that holds the earliest lead, and of several
//! such images the least. So a search tries each lead in turn with the orbits of all earlier leads
//! ruled out, and has only to compare a solution with those of its images that hold the same lead.

use std::cmp::Ordering;

use super::order::Order;
use crate::board::{Motion, SymmetryType};
use crate::packing::model::Packing;
use crate::packing::piece::Copies;
use crate::search::Placement;

#[derive(Debug)]
pub struct Lead {
    pub placement: Placement,
    /// Each member of its orbit with each motion that takes that member to the lead, by member.
    returns: Vec<(Placement, Motion)>,
}

impl Lead {
    fn new(packing: &Packing, placement: Placement) -> Self {
        let motions = packing.group.motions();
        let mut returns: Vec<(Placement, Motion)> =
            motions.iter().map(|motion| (packing.image(placement, &motion.inverse()), *motion)).collect();
        returns.sort_by_key(|&(member, _)| member);
        Self { placement, returns }
    }

    pub fn orbit(&self) -> impl Iterator<Item = Placement> + '_ {
        self.returns.chunk_by(|a, b| a.0 == b.0).map(|returns| returns[0].0)
    }

    /// The motions that take a placement to the lead.
    fn motions_from(&self, placement: Placement) -> impl Iterator<Item = &Motion> {
        let start = self.returns.partition_point(|&(member, _)| member < placement);
        self.returns[start..]
            .iter()
            .take_while(move |(member, _)| *member == placement)
            .map(|(_, motion)| motion)
    }

    /// The type of a sorted solution with this lead and no earlier one, if it is its class's
    /// representative; and how many images were compared.
    pub fn judge(&self, packing: &Packing, solution: &[Placement]) -> (Option<SymmetryType>, usize) {
        let mut stabiliser = vec![&Motion::IDENTITY];
        let mut image = Vec::new();
        let mut compared = 0;
        let motions = solution.iter().flat_map(|&placement| self.motions_from(placement));
        for motion in motions.filter(|&motion| *motion != packing.group.motions()[0]) {
            compared += 1;
            image.clear();
            image.extend(solution.iter().map(|&placement| packing.image(placement, motion)));
            image.sort_unstable();
            match image.as_slice().cmp(solution) {
                Ordering::Less => return (None, compared),
                Ordering::Equal => stabiliser.push(motion),
                Ordering::Greater => {}
            }
        }
        (Some(packing.group.symmetry_type(stabiliser)), compared)
    }
}

/// The leads in order. Each is the member of its orbit that is met first in filling the board.
pub fn leads(packing: &Packing, order: &Order) -> Vec<Lead> {
    let single = |&piece: &usize| packing.pieces[piece].copies == Copies::ONE && packing.gap() != Some(piece);
    let piece =
        (0..packing.pieces.len()).filter(single).min_by_key(|&piece| packing.placements_of(piece).len());
    let mut candidates: Vec<Placement> = match piece {
        Some(piece) => packing.placements_of(piece).collect(),
        None => packing.placements().filter(|&p| packing.cells(p).contains(&order.cells()[0])).collect(),
    };
    candidates.sort_by_cached_key(|&placement| order.places(&packing.cells(placement)));
    let mut seen = vec![false; packing.placements().len()];
    let mut leads = Vec::new();
    for placement in candidates {
        if !seen[placement.index()] {
            let lead = Lead::new(packing, placement);
            lead.orbit().for_each(|member| seen[member.index()] = true);
            leads.push(lead);
        }
    }
    leads
}

/// The rule in full, as checkpoints store it.
pub fn rule(packing: &Packing, leads: &[Lead]) -> String {
    if packing.group.order() == 1 {
        return "every solution".into();
    }
    let names: Vec<String> = leads.iter().map(|lead| packing.placement_name(lead.placement)).collect();
    format!(
        "of the images that hold the earliest possible lead, the least as a sorted list of placements, \
         which sort by piece name with gaps last, then by cells, then by links; the leads are {}",
        names.join(" ")
    )
}
