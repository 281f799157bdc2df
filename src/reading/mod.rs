//! Arrangements and tilings as people write them.

mod envelope;

pub use envelope::body;

use crate::board::{Board, Cell};
use crate::error::{Error, Result};

/// A tile as it was written or drawn. Its cells are on the board and sorted; they may be anything else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenTile {
    /// The name or letter on it, which need not be that of a piece.
    pub name: Option<String>,
    pub cells: Vec<Cell>,
    /// Whether it is a patch of one letter in a grid with no walls, and so may be several touching copies.
    pub may_be_several: bool,
}

/// The cells, sorted and all on the board, of an arrangement of chess pieces in any notation.
pub fn men(_text: &str, _board: &Board) -> Result<Vec<Cell>> {
    Err(Error::invalid("arrangements cannot be read yet"))
}

/// The tiles of a tiling in any notation.
pub fn tiles(_text: &str, _board: &Board) -> Result<Vec<WrittenTile>> {
    Err(Error::invalid("tilings cannot be read yet"))
}
