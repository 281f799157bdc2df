//! The packer's choice of [`Lead`]s: the placements of a piece that is used once, or failing that those on the
//! first cell.

use super::order::Order;
use crate::methods::Lead;
use crate::model::{Placement, Symmetry};
use crate::puzzles::tiling::packing::Packing;
use crate::puzzles::words::Range;

/// Placements that no representative with this lead can have.
///
/// Images that keep the lead in place are compared first on the earliest piece that can differ. If that piece has one
/// copy, it must not lie where one of those symmetries would give it a lower placement.
pub fn dominated<'a>(
    lead: &'a Lead,
    packing: &'a Packing,
    symmetry: &'a Symmetry,
) -> impl Iterator<Item = Placement> + 'a {
    let single = |piece: usize| packing.pieces.get(piece).is_some_and(|piece| piece.copies == Range::ONE);
    let piece = usize::from(packing.piece_of(lead.placement) == 0 && single(0));
    let stabiliser = move || lead.elements_from(lead.placement);
    let placements = (single(piece) && stabiliser().next().is_some()).then(|| packing.placements_of(piece));
    placements.into_iter().flatten().filter(move |&placement| {
        let mut images = stabiliser().map(|element| symmetry.image(placement, element));
        images.any(|image| image < placement && packing.piece_of(image) == piece)
    })
}

/// The leads in order: the `saved` ones, if every solution has an image of one. Otherwise each is the member of its
/// orbit that is met first in filling the board.
pub fn leads(
    packing: &Packing,
    symmetry: &Symmetry,
    order: &Order,
    saved: Option<&[Placement]>,
) -> Vec<Lead> {
    if let Some(saved) = saved {
        let leads = Lead::among(saved.iter().copied(), symmetry);
        if are_enough(&leads, packing) {
            return leads;
        }
    }
    let single = |&piece: &usize| packing.pieces[piece].copies == Range::ONE && packing.gap() != Some(piece);
    let piece =
        (0..packing.pieces.len()).filter(single).min_by_key(|&piece| packing.placements_of(piece).count());
    let places = |placement: Placement| order.places(packing.cells(placement));
    let first = order.places(packing.board.cells())[0];
    let mut candidates: Vec<Placement> = match piece {
        Some(piece) => packing.placements_of(piece).collect(),
        None => packing.placements().filter(|&placement| places(placement)[0] == first).collect(),
    };
    candidates.sort_by_cached_key(|&placement| places(placement));
    Lead::among(candidates, symmetry)
}

/// Whether the leads and their images are all the placements on some cell, or of some piece that must be used.
fn are_enough(leads: &[Lead], packing: &Packing) -> bool {
    let mut is_led = vec![false; packing.placement_bound()];
    for placement in leads.iter().flat_map(Lead::orbit) {
        is_led[placement.index()] = true;
    }
    let mut cells = vec![true; packing.board.box_len()];
    let mut pieces = vec![true; packing.pieces.len()];
    for placement in packing.placements().filter(|placement| !is_led[placement.index()]) {
        for cell in packing.cells(placement) {
            cells[packing.board.index(cell)] = false;
        }
        pieces[packing.piece_of(placement)] = false;
    }
    packing.board.cells().any(|cell| cells[packing.board.index(cell)])
        || packing.pieces.iter().zip(pieces).any(|(piece, is_led)| is_led && piece.copies.least > 0)
}
