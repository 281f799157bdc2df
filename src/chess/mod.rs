//! Arrangements of chess pieces: coverings, and sets in which no piece guards another.
//!
//! [`rules::Rules`] says what a problem is. The searches visit its solutions, the counters count
//! them without visiting, and [`arrangements`] offers both as a [`Family`].

mod arrangements;
mod betza;
mod check;
mod counters;
mod encode;
mod feature;
mod goal;
mod notation;
mod obstacle;
mod piece;
mod rules;
mod search;

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use goal::Goal;
pub use piece::Piece;

use crate::board::Setting;
use crate::error::Result;
use crate::family::Family;

/// The problem that a chess phrase names.
pub fn family(goal: Goal, pieces: Option<u32>, piece: &Piece, setting: &Setting) -> Result<Box<dyn Family>> {
    Ok(Box::new(arrangements::Arrangements::new(rules::Rules::new(goal, pieces, piece, setting)?)))
}
