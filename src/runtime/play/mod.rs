//! Solving a problem by hand, with no terminal in it.
//!
//! A position is the placements that the player has made, in order. The [`game`] says which moves are allowed,
//! and its [`goal`] what number a finish must reach. [`advice`] counts the ways to finish and gives hints, [`pasted`]
//! reads a position, and [`sheet`] lays one out to be printed. [`moves`] takes a position to another problem, and
//! [`saved`] to a file.

mod advice;
mod game;
mod goal;
mod moves;
mod pasted;
mod saved;
mod sheet;
#[cfg(test)]
mod tests;

pub use advice::{Hint, Standing};
pub use game::{Game, Hand};
pub use goal::Goal;
pub use moves::Move;
pub use pasted::Pasted;
pub use saved::SavedGame;
pub use sheet::loose_pieces;
