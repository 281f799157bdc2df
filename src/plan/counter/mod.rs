//! The counter: totals and classes without visiting the solutions.
//!
//! The classes come from how many solutions each subgroup fixes ([`census`]). Each such number comes from a formula, or
//! else is a [`product`] over independent parts, and each [`part`] is counted by a transfer matrix or a search.

mod breakdown;
mod census;
mod context;
mod part;
mod product;

pub use breakdown::{polynomial, split_by_marks};
pub use census::Counter;
pub use context::Context;
