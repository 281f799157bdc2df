//! Sets of files or of ranks, and the order from the outside inwards in which they are decided and compared.
//!
//! ```text
//! line    a b c d e f g
//! order   1 3 5 7 6 4 2
//! ```
//!
//! A line and its mirror image are neighbours in it. So a choice of lines can be compared with
//! its mirror image as it grows, and dropped as soon as it falls behind.

use std::cmp::Ordering;
use std::ops::BitOr;

use crate::base::bits::ones;

/// A set of files, or of ranks, by their own numbers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct LineSet(pub u32);

impl LineSet {
    pub const NONE: Self = Self(0);

    /// All `side` lines, of which there is at least one.
    #[inline(always)]
    pub fn all(side: u32) -> Self {
        Self(u32::MAX >> (u32::BITS - side))
    }

    #[inline(always)]
    pub fn of(line: u32) -> Self {
        Self(1 << line)
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub fn contains(self, line: u32) -> bool {
        self.0 >> line & 1 == 1
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// How many have odd numbers.
    #[inline(always)]
    pub fn count_odd(self) -> u32 {
        (self.0 & 0xAAAA_AAAA).count_ones()
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = u32> {
        ones(u64::from(self.0)).map(|line| line as u32)
    }

    /// Those that pass a test, with no branch for the CPU to guess.
    #[inline(always)]
    pub fn filter(self, test: impl Fn(u32) -> bool) -> Self {
        let mut passed = 0;
        for line in self.iter() {
            passed |= u32::from(test(line)) << line;
        }
        Self(passed)
    }

    /// The lowest and the highest.
    #[inline(always)]
    pub fn ends(self) -> Option<[u32; 2]> {
        Some([self.0.trailing_zeros(), self.0.checked_ilog2()?])
    }

    /// The line that is furthest from the middle of two `ends`, or of two such the lower.
    #[inline(always)]
    pub fn outermost(self, ends: [u32; 2]) -> Option<u32> {
        let [low, high] = self.ends()?;
        Some(if low + high <= ends[0] + ends[1] { low } else { high })
    }

    /// Each line, from the set's own ends to its middle.
    #[inline(always)]
    pub fn inwards(mut self) -> impl Iterator<Item = u32> {
        let ends = self.ends().unwrap_or_default();
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let line = self.outermost(ends)?;
                self = self.without(Self::of(line));
                Some(line)
            },
        )
    }

    #[inline(always)]
    pub fn mirrored(self, side: u32) -> Self {
        Self(self.0.reverse_bits() >> (u32::BITS - side))
    }

    /// The set as it compares with others, on a board of `side` lines.
    #[inline(always)]
    pub fn key(self, side: u32) -> Key {
        Key { lines: self, side }
    }
}

impl BitOr for LineSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Of two sets, the greater has the outermost line at which they differ. So adding a line makes a set greater.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key {
    lines: LineSet,
    side: u32,
}

impl Ord for Key {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        let first_difference = LineSet(self.lines.0 ^ other.lines.0).outermost([0, self.side - 1]);
        first_difference
            .map_or(Ordering::Equal, |line| self.lines.contains(line).cmp(&other.lines.contains(line)))
    }
}

impl PartialOrd for Key {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
