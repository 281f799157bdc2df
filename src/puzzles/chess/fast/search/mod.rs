//! The searches for one kind of piece.
//!
//! [`general`] takes any such problem. [`queens`] and [`n_queens`] are much quicker on the two classic ones.

mod choices;
mod cliques;
mod conditions;
pub mod general;
mod graph;
mod lagrangian;
mod least;
pub mod n_queens;
pub mod queens;
mod ranking;
mod stencil;
mod tables;

#[cfg(test)]
mod tests;

pub use general::{MAX_CELLS, refuse_too_large};

use crate::puzzles::chess::one_kind::OneKind;

/// An upper bound on the number of pieces that fit with none guarded. The board may have at most [`MAX_CELLS`].
pub fn room_unguarded(rules: &OneKind) -> usize {
    cliques::partitions(&graph::Graph::of(rules)).first().map_or(0, Vec::len)
}
