//! The searches for every solution of a system, which know nothing of symmetry.

use super::branch::Backtrack;
use super::budget::{Attempt, Halt};
use super::cover;
use super::loops::LoopSearch;
use super::name::{Allowed, BRANCH, BRANCH_BACKWARDS, EXACT_COVER, Name, SPARSE_SETS};
use crate::model::{Bound, System};
use crate::search::Search;

pub struct Engine {
    pub name: Name,
    /// Its placements are the numbers of the system's choices.
    pub search: Box<dyn Search>,
    /// Whether it numbers the choices from the last one back. Its tree is then another, which suits a recount.
    pub is_backwards: bool,
    /// Whether it also gives solutions that are not connected as the system asks, which must then be sifted out.
    pub ignores_links: bool,
}

impl Engine {
    /// The quickest of the allowed searches for the solutions whose choices cost just so much.
    pub fn new(system: &System, cost: u32, allowed: &Allowed) -> Attempt<Self> {
        let engine = |name, search, is_backwards| {
            let ignores_links = system.connected.is_some() && [&EXACT_COVER, &SPARSE_SETS].contains(&name);
            Ok(Self { name, search, is_backwards, ignores_links })
        };
        // Tiles that must fill a board are best found as an exact cover, even if most tilings are then not connected.
        let is_tiling = system.constraints.iter().any(|constraint| constraint.bound == Bound::EXACTLY_ONE);
        let suits_cover = system.connected.as_ref().is_none_or(|connected| connected.is_loop() && is_tiling);
        let may_cover = suits_cover && (allowed.has(&EXACT_COVER) || allowed.has(&SPARSE_SETS));
        let matrix = if may_cover && system.implied_cost() == Some(cost) { system.matrix() } else { None };
        match matrix {
            Some(matrix) if allowed.has(&EXACT_COVER) => {
                engine(&EXACT_COVER, cover::search(matrix.into())?, false)
            }
            Some(matrix) => engine(&SPARSE_SETS, cover::second_search(&matrix)?, true),
            None if allowed.has(&BRANCH) => engine(&BRANCH, branch_and_bound(system, cost)?, false),
            None if allowed.has(&BRANCH_BACKWARDS) => {
                engine(&BRANCH_BACKWARDS, branch_and_bound(&system.backwards(), cost)?, true)
            }
            None => Err(Halt::Declined(allowed.refusal())),
        }
    }
}

fn branch_and_bound(system: &System, cost: u32) -> Attempt<Box<dyn Search>> {
    Ok(match &system.connected {
        Some(connected) if connected.is_loop() => Box::new(LoopSearch::new(system, connected, cost)?),
        _ => Box::new(Backtrack::new(system, cost)?),
    })
}
