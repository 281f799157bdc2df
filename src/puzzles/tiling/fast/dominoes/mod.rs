//! The methods for plain tilings by dominoes.
//!
//! Totals come from a [`formula`] or from [`kasteleyn`]'s determinant, and on a plane board the classes from the
//! same determinant on a [`quotient`] of it. The inverse of that matrix gives the [`sampling`] and the
//! [`shares`]. The [`search`] visits tilings, and [`methods`] offers all these to the portfolio.

mod aztec;
mod determinant;
mod formula;
mod graph;
mod kasteleyn;
mod methods;
mod obstacle;
mod quotient;
mod recount;
mod sampling;
mod search;
mod shares;
mod surface;
#[cfg(test)]
mod tests;
mod tiling_sampler;

pub use methods::{Determinant, Dominoes, Recount};
