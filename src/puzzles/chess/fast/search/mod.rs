//! The searches for one kind of piece.
//!
//! [`general`] takes any such problem. [`queens`] and [`n_queens`] are much quicker on the two classic ones.

mod choices;
mod cliques;
mod conditions;
pub mod general;
mod graph;
mod least;
pub mod n_queens;
pub mod queens;
mod ranking;
mod stencil;
mod tables;
mod weights;

#[cfg(test)]
mod tests;

pub use general::{MAX_CELLS, refuse_too_large};

use crate::puzzles::chess::one_kind::OneKind;

/// No more pieces fit on a board of at most [`MAX_CELLS`] with none guarded.
pub fn room_unguarded(rules: &OneKind) -> usize {
    cliques::partitions(&graph::Graph::of(rules)).first().map_or(0, Vec::len)
}
