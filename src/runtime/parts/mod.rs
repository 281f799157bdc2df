//! One search as many files, to be run anywhere and added up.

mod merge;
mod split;

pub use merge::merge;
pub use split::split;

pub const MAX_PARTS: u32 = 10_000;
