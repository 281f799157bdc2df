//! The size of a set of solutions: its total, and its classes by symmetry type.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::Zero;

use super::symmetry_type::SymmetryType;

/// The size of a set of solutions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    pub total: BigUint,
    /// The classes of each type that has any, if they were computed.
    pub types: Option<BTreeMap<SymmetryType, BigUint>>,
}

impl Figures {
    /// No solutions and no classes.
    pub fn zero() -> Self {
        Self { total: BigUint::ZERO, types: Some(BTreeMap::new()) }
    }

    /// A total whose classes are not known.
    pub fn total(total: BigUint) -> Self {
        if total.is_zero() { Self::zero() } else { Self { total, types: None } }
    }

    pub fn classes(&self) -> Option<BigUint> {
        self.types.as_ref().map(|types| types.values().sum())
    }

    /// The sum that ties the classes to the total, such as `8×14 + 4×1 + 2×2 = 120`.
    pub fn identity(&self, group: u32) -> Option<String> {
        let types = self.types.as_ref().filter(|types| !types.is_empty())?;
        let terms: Vec<String> =
            types.iter().map(|(symmetry, classes)| format!("{}×{classes}", symmetry.forms(group))).collect();
        Some(format!("{} = {}", terms.join(" + "), self.total))
    }
}
