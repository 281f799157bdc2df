//! The names for what leaves a solution unchanged, after G. P. Jelliss.

use std::fmt;
use std::str::FromStr;

use crate::base::error::Error;
use crate::base::wording::{did_you_mean, quoted};

/// What leaves a solution unchanged. It prints and parses as `axial-lateral`, `order-2` and so on.
///
/// ```text
/// axial-lateral   axial-diagonal   rotary    birotary
///   # . . #          . . . #       # # . .   . # . .
///   . # # .          # . . .       . . . .   . . . #
///   . . . .          . . . .       . . . .   # . . .
///   . . . .          . . # .       . . # #   . . # .
/// ```
///
/// ```
/// use chequer::{Problem, SymmetryType};
///
/// let queens = Problem::parse("unguard queen 4x4")?.representatives().next().expect("there is one")?;
/// assert_eq!(queens.symmetry(), SymmetryType::Birotary);
/// assert_eq!("axial-lateral".parse::<SymmetryType>()?, SymmetryType::AxialLateral);
/// # Ok::<(), chequer::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SymmetryType {
    /// Nothing.
    Asymmetric,
    /// One mirror parallel to an edge.
    AxialLateral,
    /// One diagonal mirror.
    AxialDiagonal,
    /// The half turn only.
    Rotary,
    /// Both mirrors parallel to the edges.
    BiaxialLateral,
    /// Both diagonal mirrors.
    BiaxialDiagonal,
    /// The quarter turn, and no mirror.
    Birotary,
    /// All eight symmetries of the square.
    Octonary,
    /// With glued edges or two sides: this many symmetries, the identity among them.
    Order(u32),
}

const NAMES: [(SymmetryType, &str); 8] = [
    (SymmetryType::Asymmetric, "asymmetric"),
    (SymmetryType::AxialLateral, "axial-lateral"),
    (SymmetryType::AxialDiagonal, "axial-diagonal"),
    (SymmetryType::Rotary, "rotary"),
    (SymmetryType::BiaxialLateral, "biaxial-lateral"),
    (SymmetryType::BiaxialDiagonal, "biaxial-diagonal"),
    (SymmetryType::Birotary, "birotary"),
    (SymmetryType::Octonary, "octonary"),
];

impl SymmetryType {
    /// How many symmetries leave a solution of this type unchanged, the identity among them.
    pub const fn order(self) -> u32 {
        match self {
            Self::Asymmetric => 1,
            Self::AxialLateral | Self::AxialDiagonal | Self::Rotary => 2,
            Self::BiaxialLateral | Self::BiaxialDiagonal | Self::Birotary => 4,
            Self::Octonary => 8,
            Self::Order(order) => order,
        }
    }

    /// How many solutions a class of this type holds under a group of this order.
    pub(crate) const fn forms(self, group: u32) -> u32 {
        group / self.order()
    }
}

impl fmt::Display for SymmetryType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMES.iter().find(|(named, _)| named == self) {
            Some((_, name)) => f.pad(name),
            None => f.pad(&format!("order-{}", self.order())),
        }
    }
}

impl FromStr for SymmetryType {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        let lower = word.to_lowercase();
        let named = NAMES.iter().find(|(_, name)| *name == lower).map(|&(named, _)| named);
        let order = || lower.strip_prefix("order-")?.parse().ok().filter(|&order| order > 0).map(Self::Order);
        named.or_else(order).ok_or_else(|| {
            let hint = did_you_mean(word, NAMES.map(|(_, name)| name));
            Error::invalid(format!("{} is not a symmetry type{hint}", quoted(word)))
        })
    }
}
