//! Chessboard combinatorics, counted exactly by symmetry class.

mod board;
mod chess;
mod dlx;
mod dominoes;
mod error;
mod exact_cover;
mod export;
mod family;
mod input;
mod output;
mod packing;
mod reading;
mod search;
mod tui;

pub use board::SymmetryType;
pub use error::Error;
