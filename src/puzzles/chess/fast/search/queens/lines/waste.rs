//! The budget of waste, after Rostami and Davies.
//!
//! The outermost empty lines make a frame. Take it to be no wider than it is high, with f empty files.
//!
//! ```text
//!   × · × ×     ×  a crossing on the top or the bottom of the frame
//!   · · · ·
//!   ○ · ○ ○     ○  the crossings of another empty rank
//!   · · · ·
//!   × · × ×
//! ```
//!
//! 1. A diagonal from the bottom to the top goes as far across as up. So none has two of the 2f crossings
//!    there, unless the frame is square and it joins two corners.
//! 2. Covering them therefore takes at least 2f of the queens' diagonals, or 2f − 2 in a square frame.
//! 3. K queens have at most 2K diagonals. So at most 2K − 2f, or 2K − 2f + 2, are *wasted*: they pass through
//!    no × at all. That is the budget. As f is at least n − K, it is 0 or 2 where K is half the side.
//! 4. A crossing that shares no diagonal with any × needs a wasted one, and a matching of such crossings needs
//!    one each.
//!
//! All this can be said before the files are chosen. A file that is still open counts as having its ×, which
//! only hides waste; and f counts as the least that it could be, which only adds to the budget.

use super::direction::{Direction, Lines};
use crate::puzzles::chess::fast::search::queens::layout::LineSet;
use crate::puzzles::chess::fast::search::queens::matching::Matching;

/// The outermost empty lines of both directions: of the one in which they are closer, and of the other.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub narrow: [u32; 2],
    pub wide: [u32; 2],
}

impl Frame {
    #[inline(always)]
    pub fn is_square(self) -> bool {
        self.narrow[1] - self.narrow[0] == self.wide[1] - self.wide[0]
    }

    /// The open lines of the wide direction that would each keep within the budget, or `None` if it is overspent.
    #[inline(always)]
    pub fn affordable(
        self,
        pieces: u32,
        direction: &Direction,
        narrow: Lines,
        wide: Lines,
    ) -> Option<LineSet> {
        let [bottom, top] = self.wide;
        // One line or none makes no frame.
        if bottom == top {
            return Some(wide.open);
        }
        let useful = 2 * narrow.empty.len().max(direction.fewest);
        let mut budget = (2 * pieces + 2 * u32::from(self.is_square())).checked_sub(useful)?;
        let mut diagonals = Matching::default();
        diagonals.occupy(bottom, narrow.possible());
        diagonals.occupy(top, narrow.possible());
        for line in wide.empty.without(LineSet::of(bottom) | LineSet::of(top)).iter() {
            budget = budget.checked_sub(diagonals.add(line, narrow.empty).len())?;
        }
        Some(wide.open.filter(
            #[inline(always)]
            |line| diagonals.unmet(line, narrow.empty).len() <= budget,
        ))
    }
}
