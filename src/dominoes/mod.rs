//! Tilings by dominoes.

use crate::board::Board;
use crate::error::{Error, Result};
use crate::family::Family;

pub fn family(_board: Board) -> Result<Box<dyn Family>> {
    Err(Error::invalid("dominoes are not built yet"))
}
