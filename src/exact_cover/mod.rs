//! Exact cover with secondary items, colours and multiplicities. It knows no board.

mod matrix;

pub use matrix::{Colour, Entry, Item, Matrix};

/// The search for every exact cover. Placements are options, and every solution is asymmetric.
pub fn search(_matrix: std::sync::Arc<Matrix>) -> crate::error::Result<Box<dyn crate::search::Search>> {
    Err(crate::error::Error::invalid("exact cover is not built yet"))
}
