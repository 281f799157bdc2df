//! Sets of small numbers, as the bits of machine words.

mod fixed;
mod set;

pub use fixed::Bits;
pub use set::{BitSet, ones};
