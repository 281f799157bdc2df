//! The searches for every solution of a system, which know nothing of symmetry.

use super::branch::Backtrack;
use super::budget::{Attempt, Halt};
use super::cover;
use super::name::{Allowed, BRANCH, BRANCH_BACKWARDS, EXACT_COVER, Name, SPARSE_SETS};
use crate::model::System;
use crate::search::Search;

pub struct Engine {
    pub name: Name,
    /// Its placements are the numbers of the system's choices.
    pub search: Box<dyn Search>,
    /// Whether it numbers the choices from the last one back. Its tree is then another, which suits a recount.
    pub is_backwards: bool,
}

impl Engine {
    /// The quickest of the allowed searches for the solutions whose choices cost just so much.
    pub fn new(system: &System, cost: u32, allowed: &Allowed) -> Attempt<Self> {
        let engine = |name, search, is_backwards| Ok(Self { name, search, is_backwards });
        let may_cover = allowed.has(&EXACT_COVER) || allowed.has(&SPARSE_SETS);
        let matrix = if may_cover && system.implied_cost() == Some(cost) { system.matrix() } else { None };
        match matrix {
            Some(matrix) if allowed.has(&EXACT_COVER) => {
                engine(&EXACT_COVER, cover::search(matrix.into())?, false)
            }
            Some(matrix) => engine(&SPARSE_SETS, cover::second_search(&matrix)?, true),
            None if allowed.has(&BRANCH) => engine(&BRANCH, Box::new(Backtrack::new(system, cost)?), false),
            None if allowed.has(&BRANCH_BACKWARDS) => {
                engine(&BRANCH_BACKWARDS, Box::new(Backtrack::new(&system.backwards(), cost)?), true)
            }
            None => Err(Halt::Declined(allowed.refusal())),
        }
    }
}
