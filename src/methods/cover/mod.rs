//! Exact cover with secondary items, colours and multiplicities. It knows nothing of boards.
//!
//! The search is Knuth's Algorithm X with the minimum-remaining-values rule: it branches on the item that has the
//! fewest options. An item is *needy* while it must still be covered, and an option is *live* while it may still be
//! chosen.
//!
//! The search starts on sparse sets ([`sparse`]), where a step costs only as much as it changes. It moves to bitsets
//! ([`dense`]) as soon as the remaining [`subproblem`] is small enough for those to be quicker.

mod dense;
mod layout;
mod scarcity;
mod solver;
mod sparse;
mod subproblem;
mod table;
mod tree;

use std::sync::Arc;

use solver::{Engine, Solver};

use crate::base::error::{Error, Result};
use crate::model::Matrix;
use crate::search::Search;

/// The most items, primary and secondary, that can be searched.
pub const MAX_ITEMS: usize = 2_000_000;
/// The most options that can be searched.
pub const MAX_OPTIONS: usize = 5_000_000;
/// The greatest length of all the options together.
pub const MAX_ENTRIES: usize = 40_000_000;

/// The search for every exact cover. Placements are options, and every solution is asymmetric.
pub fn search(matrix: Arc<Matrix>) -> Result<Box<dyn Search>> {
    check_size(matrix.items().len(), matrix.options().len(), matrix.entry_count())?;
    Ok(Box::new(Solver::new(&matrix, Engine::Bitsets(pulp::Arch::new()))))
}

/// A second search with the same total, to check the first: it takes the items and options in the
/// opposite order, so that its tree is another, and it uses no bitsets.
pub fn second_search(matrix: &Matrix) -> Result<Box<dyn Search>> {
    check_size(matrix.items().len(), matrix.options().len(), matrix.entry_count())?;
    Ok(Box::new(Solver::new(&matrix.reversed(), Engine::SparseSets)))
}

/// Refuses a matrix that is past a limit.
pub fn check_size(items: usize, options: usize, entries: usize) -> Result<()> {
    let sizes = [
        (items, MAX_ITEMS, "items"),
        (options, MAX_OPTIONS, "options"),
        (entries, MAX_ENTRIES, "entries in its options"),
    ];
    match sizes.into_iter().find(|(size, limit, _)| size > limit) {
        Some((_, limit, what)) => {
            Err(Error::TooLarge(format!("the exact cover has more than the limit of {limit} {what}")))
        }
        None => Ok(()),
    }
}

#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
