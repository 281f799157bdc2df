//! What every search shares: the slice that it fills, the parallel walk that strings slices
//! together, and the census that searches and counters both end in.

mod branch;
mod census;
mod rule;
mod slice;
mod tally;
#[cfg(test)]
pub mod testing;
mod walk;

pub use branch::Branch;
pub use census::{Census, Fact};
pub use rule::{Case, Rule};
pub use slice::{Flow, Keep, NoSolutions, SLICE_WORK, Search, Sieve, Slice, SliceResult, Solution};
pub use tally::{Label, Tally};
pub use walk::{Position, Walk};
