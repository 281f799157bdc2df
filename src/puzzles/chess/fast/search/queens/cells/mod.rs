//! Placing the queens, once the empty lines are chosen.
//!
//! ```text
//! 5  × · · · ×     Files a and e and ranks 1 and 5 are empty.
//! 4  · ○ ○ ○ ·
//! 3  · ○ ○ ○ ·     ×  a crossing: only a diagonal can cover it
//! 2  · ○ ○ ○ ·     ·  covered by the queen that its other line must get
//! 1  × · · · ×     ○  a queen may stand here
//!    a b c d e
//! ```
//!
//! So a placing is a covering just when every other line gets a queen and the diagonals cover the
//! [`crossings`]. This file tries each of the [`dark_counts`], and [`covering`] places the queens.

mod covering;
mod crossings;
mod dark_counts;

use std::ops::ControlFlow;

use super::layout::{ByColour, CellSet, LineSet};
use super::matching::Sizes;
use super::problem::Queens;
use crate::geometry::Cell;
use crate::puzzles::chess::derived::Derived;
use crate::puzzles::chess::fast::search::conditions::Conditions;
use crate::search::Slice;
use covering::{Covering, Partial};
use crossings::Crossings;
pub use crossings::FilesAndRanks;
use dark_counts::DarkCounts;

/// Where a slice ran out at a level that decides features, in the terms of [`Slice::cut`].
pub struct Stop {
    pub tried: Vec<Derived>,
    pub taken: Derived,
    pub untried: usize,
}

/// One slice's placing of queens.
pub struct Placing<'a, const W: usize> {
    search: &'a Queens<W>,
    conditions: &'a Conditions,
    pub slice: &'a mut Slice,
    /// The cells that the branch does not ban.
    permitted: CellSet<W>,
    dark_counts: DarkCounts,
    /// Room for the queens of each [`Covering`] in turn.
    men: Vec<Cell>,
}

impl<'a, const W: usize> Placing<'a, W> {
    pub fn new(search: &'a Queens<W>, conditions: &'a Conditions, slice: &'a mut Slice) -> Self {
        let layout = &search.layout;
        let all = layout.files.on_any(LineSet::all(search.rules.board.files() as u32));
        let permitted = conditions.banned.iter().fold(all, |cells, &cell| cells - layout.at(cell));
        let dark_counts = DarkCounts::allowed_by(conditions, search.pieces);
        Self { search, conditions, slice, permitted, dark_counts, men: Vec::new() }
    }

    /// Finds the coverings that leave just these lines empty. `matched` is a matching of their
    /// crossings, and they are `symmetric` if some motion may keep them.
    #[inline(always)]
    pub fn run(&mut self, empty: FilesAndRanks, matched: Sizes, symmetric: bool) -> ControlFlow<Stop> {
        let Queens { rules, pieces, layout } = self.search;
        let occupied = empty.others(&rules.board);
        self.slice.charge(10);
        let counts = self.dark_counts.possible(rules.goal, *pieces, occupied, matched);
        if counts == DarkCounts::NONE {
            return ControlFlow::Continue(());
        }
        self.slice.charge(150);
        let crossings = Crossings::of(empty, layout);
        let free = self.permitted - crossings.on_empty_lines;
        for dark in counts.iter() {
            let taken = Derived::OnDark(dark);
            let must_stop = self.slice.is_spent() && !self.conditions.required.contains(&taken);
            let left = ByColour::new(dark, pieces - dark);
            let start = Partial { uncovered: crossings.cells, free, left, open: occupied };
            let covering = Covering::new(
                self.search,
                self.slice,
                &mut self.men,
                &start,
                &crossings.matchings,
                symmetric,
            );
            if must_stop || covering.run(start, &self.conditions.made).is_break() {
                let tried = counts.below(dark).iter().map(Derived::OnDark).collect();
                return ControlFlow::Break(Stop {
                    tried,
                    taken,
                    untried: counts.at_least(dark + 1).iter().count(),
                });
            }
        }
        ControlFlow::Continue(())
    }

    /// [`Slice::cut`] for such a level, unless the branch has already decided all of it.
    #[cold]
    pub fn cut(&mut self, Stop { tried, taken, untried }: Stop) {
        if tried.is_empty() && self.conditions.required.contains(&taken) {
            return;
        }
        let placement = |feature: Derived| feature.placement(&self.search.rules.board);
        let _ = self.slice.cut(tried.into_iter().map(placement), placement(taken), untried);
    }
}
