//! What every search shares: the slice that a family fills, the parallel walk that strings slices
//! together, and the census that searches and counters both end in.

mod branch;
mod census;
mod control;
mod slice;
mod tally;
mod walk;

pub use branch::{Branch, Decision, Placement};
pub use census::{Census, Fact, Figures};
pub use control::Control;
pub use slice::{Flow, Harvest, Keep, SLICE_WORK, Search, Slice, Solution};
pub use tally::{Guard, Label, Tally};
pub use walk::Position;

#[cfg(test)]
pub mod testing;
