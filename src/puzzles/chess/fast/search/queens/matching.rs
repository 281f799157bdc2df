//! A lower bound on the queens that cover the crossings of the empty lines.
//!
//! Crossings that share no diagonal form a matching. A queen covers at most two of a matching,
//! both of her own colour.

use super::layout::LineSet;

/// The diagonals through a matching. It is grown greedily by files or by ranks, never both.
///
/// The diagonals are numbered so that those through one line are consecutive bits. Here the lines are
/// ranks, and one shift turns a set of diagonals into the files where they meet a rank.
///
/// ```text
///             rising        falling
/// line 2     29 30 31       2  3  4
/// line 1     30 31 32       1  2  3
/// line 0     31 32 33       0  1  2
/// ```
#[derive(Clone, Copy, Default)]
pub struct Matching {
    rising: u64,
    /// The even ones are dark.
    falling: u64,
}

impl Matching {
    /// Matches the crossings of some lines, in this order, with the lines `across` them.
    #[inline(always)]
    pub fn of(lines: impl Iterator<Item = u32>, across: LineSet) -> Self {
        let mut matching = Self::default();
        for line in lines {
            matching.add(line, across);
        }
        matching
    }

    /// Those crossings of a line with the lines `across` it whose diagonals are both unused.
    #[inline(always)]
    pub fn unmet(self, line: u32, across: LineSet) -> LineSet {
        let used = self.rising >> (31 - line) | self.falling >> line;
        across.without(LineSet(used as u32))
    }

    /// Uses both diagonals of each of these crossings.
    #[inline(always)]
    pub fn occupy(&mut self, line: u32, across: LineSet) {
        self.rising |= u64::from(across.0) << (31 - line);
        self.falling |= u64::from(across.0) << line;
    }

    /// Adds the unmet crossings of a line, and returns them. No two cells of one line share a diagonal.
    #[inline(always)]
    pub fn add(&mut self, line: u32, across: LineSet) -> LineSet {
        let added = self.unmet(line, across);
        self.occupy(line, added);
        added
    }

    #[inline(always)]
    pub fn with(mut self, line: u32, across: LineSet) -> Self {
        self.add(line, across);
        self
    }

    #[inline(always)]
    pub fn sizes(self) -> Sizes {
        const EVEN: u64 = 0x5555_5555_5555_5555;
        Sizes { dark: (self.falling & EVEN).count_ones(), light: (self.falling & !EVEN).count_ones() }
    }
}

/// The crossings of each colour in a matching.
#[derive(Clone, Copy, Default)]
pub struct Sizes {
    pub dark: u32,
    pub light: u32,
}

impl Sizes {
    /// The colours share no diagonal, so each may come from a different matching.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self { dark: self.dark.max(other.dark), light: self.light.max(other.light) }
    }

    #[inline(always)]
    pub fn queens_needed(self) -> u32 {
        self.dark.div_ceil(2) + self.light.div_ceil(2)
    }
}
