//! Polyomino packings and chains.
//!
//! A set from a phrase (`set`, `named`, `drawn_set`) or a puzzle file (`puzzle`) becomes numbered `placements`, on which
//! everything else works: the `search`, the exact cover (`encode`) and the `model` made from it, the reasons for
//! zero (`obstacle`), and writing and judging (`notation`, `check`). A `draft` goes back to a puzzle file by `rewriting`.

mod blocks;
mod chain;
mod check;
mod draft;
mod drawn_set;
mod encode;
mod kind;
mod model;
mod named;
mod notation;
mod obstacle;
mod order;
mod packings;
mod piece;
mod pins;
mod placements;
mod play;
mod polyomino;
mod puzzle;
mod rewriting;
mod rules;
mod search;
mod set;
#[cfg(test)]
mod tests;

pub use draft::{Draft, DrawnPiece, Redrawing};
pub use kind::{PACK, PUZZLE};
pub use rewriting::{BoardText, Earlier};
