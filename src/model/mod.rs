//! A problem with its geometry forgotten, which is all that the general methods know of it.
//!
//! A family compiles its rules to a [`Model`]. Three operations on the [`System`] within it then serve
//! every family: [`System::assuming`], [`System::quotient`] and [`System::parts`].

mod connected;
mod conversion;
mod figures;
mod logic;
mod matrix;
mod placement;
mod side_rule;
mod size;
mod subgroups;
mod symmetry;
mod symmetry_type;
mod system;
mod tag;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use connected::{Connected, Link, Vertex};
pub use figures::Figures;
pub use logic::{Literal, Logic};
pub use matrix::{Colour, Entry, Item, Matrix};
pub use placement::{Decision, Placement};
pub use side_rule::{Remarks, SideRule, Strictness};
pub use size::Size;
pub use subgroups::Subgroups;
pub use symmetry::{Action, Element, Symmetry};
pub use symmetry_type::SymmetryType;
pub use system::{Bound, Choice, Constraint, ORDERS, System, Term};
pub use tag::{Split, Tag};

use crate::base::error::{Error, Result};

/// The most terms in all the constraints of a model together. They take 8 bytes each.
pub const MAX_TERMS: usize = 4_000_000;

#[derive(Clone)]
pub struct Model {
    pub system: System,
    /// What the system cannot say, such as that one piece blocks another.
    pub side: Option<Arc<SideRule>>,
}

impl Model {
    /// Whether the solutions are just those of the system.
    pub fn is_linear(&self) -> bool {
        self.side.as_ref().is_none_or(|side| matches!(side.strictness, Strictness::Remarks))
    }

    /// Refuses a model whose side rule a counter would miss.
    pub fn require_linear(&self) -> Result<()> {
        if self.is_linear() {
            Ok(())
        } else {
            Err(Error::TooLarge(
                "one of the rules, such as pieces that block each other, can only be checked by a search"
                    .into(),
            ))
        }
    }

    /// What the side rule says of a sorted solution of the system, or `None` if it rejects it.
    pub fn judge(&self, solution: &[Placement]) -> Option<Remarks> {
        match &self.side {
            Some(side) => (side.judge)(solution),
            None => Some(Remarks::default()),
        }
    }
}

impl From<System> for Model {
    fn from(system: System) -> Self {
        Self { system, side: None }
    }
}
