//! The methods that take any [`Model`](crate::model::Model). None of them knows what a cell is.
//!
//! | module | job |
//! |---|---|
//! | [`general`] | the search for one solution of each class, on one of the two engines below |
//! | [`cover`] | Knuth's Algorithm X, for a system that is an exact cover |
//! | [`branch`] | branch and bound, for any system |
//! | [`frontier`] | the transfer matrix, which counts solutions without visiting them |
//! | [`local`], [`cdcl`] | local search and clause learning, which find one solution |
//! | [`encode`] | a model as a file for other people's solvers |

mod branch;
mod budget;
mod cdcl;
pub mod cover;
pub mod encode;
mod engine;
mod finder;
pub mod frontier;
mod general;
mod groups;
mod incomplete;
mod leads;
mod local;
mod loops;
mod model_finder;
mod name;
mod relaxation;
mod uses;

pub use budget::{Attempt, Budget, Halt, Task};
pub use cdcl::Branching;
pub use engine::Engine;
pub use finder::{Candidate, Dice, Finder, Finds};
pub use general::General;
pub use leads::Lead;
pub use local::has_slack;
pub use model_finder::{ModelFinder, Technique};
pub use name::{
    Allowed, BRANCH, CDCL, FRONTIER, GENERAL_METHODS, LOCAL_SEARCH, MethodName, Name, OBSTACLE, Only, Role,
    SPARSE_SETS,
};
