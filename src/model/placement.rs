//! The things that solutions are made of, and decisions about them.

const DERIVED: u32 = 1 << 30;

/// One thing that a solution may contain: a piece on a cell, a tile in place, an option of a matrix.
///
/// The family numbers them, and gives each a name in the problem's own terms for files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement(pub u32);

impl Placement {
    #[inline(always)]
    pub const fn at(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// "The solution is one of this search's", where a search is made of several. It appears in branches and
    /// never in solutions, and is numbered from the far end, where no family's placements are.
    pub const fn case(case: usize) -> Self {
        Self(u32::MAX - case as u32)
    }

    /// A fact about a solution that its pieces settle, such as that a cell is empty. Models and branches may use
    /// these, and solutions leave them out. The number is below 2^30.
    pub const fn derived(number: u32) -> Self {
        Self(DERIVED + number)
    }

    /// The inverse of [`Placement::derived`].
    pub fn as_derived(self) -> Option<u32> {
        (DERIVED..2 * DERIVED).contains(&self.0).then(|| self.0 - DERIVED)
    }

    /// The inverse of [`Placement::case`].
    pub fn as_case(self) -> Option<usize> {
        u16::try_from(u32::MAX - self.0).ok().map(usize::from)
    }
}

/// A placement made or ruled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Make(Placement),
    Ban(Placement),
}
