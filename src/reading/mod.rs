//! Arrangements and tilings as people write them.
//!
//! Reading says only which cells a text names; the families judge them. Each notation is known by
//! its look, and must then fit the board exactly. A text that could mean two things is refused.

mod cells;
mod digits;
mod envelope;
mod fen;
mod grid;
mod men;
#[cfg(test)]
mod tests;
mod tiles;
mod walls;

pub use envelope::body;
pub use men::men;
pub use tiles::tiles;

use crate::board::{Cell, Link};

/// A tile as it was written or drawn. Its cells are on the board and sorted; they may be anything else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenTile {
    /// The name or letter on it, which need not be that of a piece.
    pub name: Option<String>,
    pub cells: Vec<Cell>,
    /// Whether it is a patch of one letter in a grid with no walls, and so may be several touching copies.
    pub may_be_several: bool,
    /// The chain on its cells, sorted, if the diagram draws a chain. It tells apart the ways that a
    /// piece can lie on the same cells.
    pub links: Option<Vec<Link>>,
}

impl WrittenTile {
    /// One tile, with no chain drawn.
    fn single(name: Option<String>, cells: Vec<Cell>) -> Self {
        Self { name, cells, may_be_several: false, links: None }
    }
}
