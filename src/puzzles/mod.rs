//! The families of problem. Each has its rules, compiles them to a model, offers its special methods, and draws,
//! writes and judges its solutions. None knows of another, except that routes use the chess pieces.

pub mod chess;
pub mod dlx;
mod facts;
mod family;
mod playable;
pub mod routes;
pub mod tiling;
#[cfg(test)]
pub mod toy;
mod verdict;
pub mod words;

pub use facts::{Counted, Facts, Growth, Medium, Notation, PieceCount};
pub use family::{Encoding, Family, Meaning, Placements, marked_gaps};
pub use playable::{Look, Playable, TrayPiece};
pub use verdict::{Fault, Outcome, Verdict};
