//! The kinds of problem. Each compiles a phrase to a model, offers its special methods, and draws, reads and
//! writes its solutions. None knows of another.

pub mod chess;
pub mod dlx;
pub mod dominoes;
mod marked_gaps;
pub mod packing;
#[cfg(test)]
pub mod toy;
