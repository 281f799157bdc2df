//! Which image of a solution stands for its class.
//!
//! Take some placements of which every solution has one: those of a piece that is used once, or
//! failing that those on the first cell. Pick one *lead* from each of their orbits, and put the
//! leads in order. A class's representative is the image that holds the earliest lead, and of several
//! such images the least. So a search tries each lead in turn with the orbits of all earlier leads
//! ruled out, and has only to compare a solution with those of its images that hold the same lead.

use crate::board::Motion;
use crate::packing::model::Packing;
use crate::packing::order::Order;
use crate::packing::piece::Copies;
use crate::search::Placement;

#[derive(Debug)]
pub struct Lead {
    pub placement: Placement,
    /// Each motion but the identity, after the placement that it takes to the lead, in their order.
    returns: Vec<(Placement, Motion)>,
}

impl Lead {
    fn new(packing: &Packing, placement: Placement) -> Self {
        let motions = packing.group.motions()[1..].iter();
        let mut returns: Vec<_> =
            motions.map(|motion| (packing.image(placement, &motion.inverse()), *motion)).collect();
        returns.sort_by_key(|&(member, _)| member);
        Self { placement, returns }
    }

    /// The lead and its images, some perhaps more than once.
    pub fn orbit(&self) -> impl Iterator<Item = Placement> + '_ {
        self.returns.iter().map(|&(member, _)| member).chain([self.placement])
    }

    /// The motions, other than the identity, that take a placement to the lead.
    pub fn motions_from(&self, placement: Placement) -> impl Iterator<Item = &Motion> {
        let start = self.returns.partition_point(|&(member, _)| member < placement);
        let returns = self.returns[start..].iter().take_while(move |(member, _)| *member == placement);
        returns.map(|(_, motion)| motion)
    }

    /// Placements that no representative with this lead can hold.
    ///
    /// Images that keep the lead in place are compared first on the earliest piece that can differ.
    /// If that has one copy, it must not lie where such a motion would make it less.
    pub fn losers<'a>(&'a self, packing: &'a Packing) -> impl Iterator<Item = Placement> + 'a {
        let single =
            |piece: usize| packing.pieces.get(piece).is_some_and(|piece| piece.copies == Copies::ONE);
        let piece = usize::from(packing.piece_of(self.placement) == 0 && single(0));
        let stabiliser = move || self.motions_from(self.placement);
        let placements =
            (single(piece) && stabiliser().next().is_some()).then(|| packing.placements_of(piece));
        placements.into_iter().flatten().filter(move |&placement| {
            let mut images = stabiliser().map(|motion| packing.image(placement, motion));
            images.any(|image| image < placement && packing.piece_of(image) == piece)
        })
    }
}

/// The leads in order. Each is the member of its orbit that is met first in filling the board.
pub fn leads(packing: &Packing, order: &Order) -> Vec<Lead> {
    let single = |&piece: &usize| packing.pieces[piece].copies == Copies::ONE && packing.gap() != Some(piece);
    let piece =
        (0..packing.pieces.len()).filter(single).min_by_key(|&piece| packing.placements_of(piece).len());
    let places = |placement: Placement| order.places(packing.cells(placement));
    let first = order.places(packing.board.cells())[0];
    let mut candidates: Vec<Placement> = match piece {
        Some(piece) => packing.placements_of(piece).collect(),
        None => packing.placements().filter(|&placement| places(placement)[0] == first).collect(),
    };
    candidates.sort_by_cached_key(|&placement| places(placement));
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
