//! Any problem as input for other people's solvers.
//!
//! A family's model becomes a [`program::Program`] of clauses and sums over 0-or-1 variables, which `lp` writes as
//! it is and `cnf` after turning the sums into clauses. Every added variable is determined by the placements, so
//! there is exactly one assignment for each solution. No symmetry is broken.

mod cardinality;
mod cnf;
mod lp;
mod program;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use cnf::write as write_cnf;
pub use lp::write as write_lp;
pub use program::Program;
