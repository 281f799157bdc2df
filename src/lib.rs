//! Chessboard combinatorics, counted exactly by symmetry class: domino tilings, packing puzzles,
//! arrangements of chess pieces and exact covers.
//!
//! A [`Problem`] is named by the same phrase as on the command line.
//!
//! ```
//! use chequer::{Problem, SymmetryType};
//!
//! let problem = Problem::parse("span queen 6x6")?;
//! let count = problem.count()?;
//! assert_eq!(count.pieces(), Some(4));
//! assert_eq!(count.total().to_string(), "120");
//! assert_eq!(count.classes(), Some(17u32.into()));
//!
//! for solution in problem.representatives() {
//!     let solution = solution?;
//!     if solution.symmetry() == SymmetryType::Birotary {
//!         println!("{solution}\n{}", solution.diagram());
//!     }
//! }
//! # Ok::<(), chequer::Error>(())
//! ```

// `docs/architecture.md` describes the layers. Each imports only from those below it.

mod api;
mod cli;
mod tui;

mod runtime;

mod phrase;

mod puzzles;

mod formats;

mod geometry;

mod plan;

mod methods;

mod search;

mod model;

mod base;

pub use api::{Count, Solution, Solutions};
pub use base::error::Error;
#[doc(hidden)]
pub use base::memory::Allocator;
#[doc(hidden)]
pub use cli::main;
pub use model::SymmetryType;
pub use num_bigint::BigUint;
pub use phrase::Problem;
