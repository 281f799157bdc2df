//! How many of the queens can stand on dark cells.

use super::crossings::FilesAndRanks;
use crate::base::bits::Bits;
use crate::puzzles::chess::derived::Derived;
use crate::puzzles::chess::fast::search::conditions::Conditions;
use crate::puzzles::chess::fast::search::queens::matching::Sizes;
use crate::puzzles::chess::goal::Goal;

/// A set of numbers of queens on dark cells: bit `n` stands for `n` queens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct DarkCounts(u64);

impl DarkCounts {
    pub const NONE: Self = Self(0);
    const EVEN: Self = Self(0x5555_5555_5555_5555);
    const ODD: Self = Self(!Self::EVEN.0);

    pub fn allowed_by(conditions: &Conditions, pieces: u32) -> Self {
        let allows = |&dark: &u32| {
            let differs = |feature: &Derived| matches!(*feature, Derived::OnDark(other) if other != dark);
            !conditions.required.iter().any(differs) && !conditions.forbidden.contains(&Derived::OnDark(dark))
        };
        Self((0..=pieces).filter(allows).map(|dark| 1 << dark).sum())
    }

    /// Keeps those with which the queens could stand on just the `occupied` lines, and cover a matching.
    #[inline(always)]
    pub fn possible(self, goal: Goal, pieces: u32, occupied: FilesAndRanks, matched: Sizes) -> Self {
        // How many times a queen joins another on a file or a rank.
        let shared_lines = 2 * pieces - occupied.files.len() - occupied.ranks.len();
        // To be guarded, each queen shares a line. What the files and ranks lack, the diagonals must
        // make up, and each matched crossing needs a diagonal of its own.
        let to_share = if goal == Goal::Dominate { pieces.div_ceil(2) } else { 0 };
        let shared_diagonals = to_share.saturating_sub(shared_lines);
        if matched.dark + matched.light + shared_diagonals > 2 * pieces {
            return Self::NONE;
        }
        let fewest_dark = matched.dark.div_ceil(2);
        let fewest_light = matched.light.div_ceil(2);
        let counts = self.at_least(fewest_dark).below(pieces - fewest_light + 1);
        if shared_lines > 0 {
            return counts;
        }
        // A cell is light if its file and rank have an odd sum. Each occupied line has one queen, so
        // summing over the queens, the light ones have the parity of the odd occupied lines.
        let odd_lines = occupied.files.count_odd() + occupied.ranks.count_odd();
        let parity = if (pieces + odd_lines).is_multiple_of(2) { Self::EVEN } else { Self::ODD };
        Self(counts.0 & parity.0)
    }

    #[inline(always)]
    pub fn at_least(self, count: u32) -> Self {
        Self(self.0 & (u64::MAX << count))
    }

    #[inline(always)]
    pub fn below(self, count: u32) -> Self {
        Self(self.0 & !(u64::MAX << count))
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = u32> {
        Bits([self.0]).iter().map(|count| count as u32)
    }
}
