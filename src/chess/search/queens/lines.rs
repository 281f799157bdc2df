//! Choosing the empty files, and then the empty ranks.
//!
//! Lines take their turns from the outside inwards. The outermost crossings share the fewest
//! diagonals, so a greedy [`Matching`] in that order is large, and is large early.

use std::ops::Range;

use super::cells::Placing;
use super::matching::{Matching, Sizes};
use super::{Queens, bits};
use crate::arithmetic::vectorised;
use crate::chess::Goal;
use crate::chess::feature::Feature;
use crate::chess::search::demands::Demands;
use crate::search::Flow;

/// Some lines of one direction.
#[derive(Clone, Copy, Default)]
pub struct Lines {
    /// By file or rank.
    pub set: u32,
    /// By turn, the first turn highest. The representative's empty lines have the greatest key.
    key: u32,
    /// The key of the mirror image.
    mirror: u32,
    /// By turn, the first turn lowest.
    turns: u32,
}

/// The line whose turn this is.
#[inline(always)]
pub fn line_at(turn: u32, side: u32) -> u32 {
    if turn.is_multiple_of(2) { turn / 2 } else { side - 1 - turn / 2 }
}

impl Lines {
    #[inline(always)]
    fn with(self, turn: u32, side: u32) -> Self {
        Self {
            set: self.set | 1 << line_at(turn, side),
            turns: self.turns | 1 << turn,
            key: self.key | 1 << (31 - turn),
            mirror: self.mirror | 1 << (31 - (turn ^ 1).min(side - 1)),
        }
    }

    /// The turn after the last line's.
    fn next_turn(self) -> u32 {
        32 - self.key.trailing_zeros()
    }

    pub fn key_of(lines: impl Iterator<Item = i32>, side: i32) -> u32 {
        lines.fold(0, |key, line| key | 1 << (31 - (2 * line).min(2 * (side - line) - 1)))
    }
}

/// What the problem and the branch allow in one direction. Sets of turns have the first lowest.
struct Direction {
    side: u32,
    feature: fn(i32) -> Feature,
    /// The fewest and the most empty lines.
    fewest: u32,
    most: u32,
    /// The turns whose lines must be empty, and those whose lines may be.
    must: u32,
    may: u32,
}

impl Direction {
    fn new(side: i32, feature: fn(i32) -> Feature, goal: Goal, pieces: u32, demands: &Demands) -> Self {
        let side = side as u32;
        let turns = |test: &dyn Fn(Feature) -> bool| {
            (0..side).filter(|&turn| test(feature(line_at(turn, side) as i32))).map(|turn| 1 << turn).sum()
        };
        let fewest = side.saturating_sub(pieces);
        Self {
            side,
            feature,
            fewest,
            most: if goal == Goal::Span { fewest } else { side },
            must: turns(&|line| demands.required.contains(&line)),
            may: turns(&|line| {
                !demands.forbidden.contains(&line) && line.holds(demands.made.iter().copied())
            }),
        }
    }

    /// The empty lines that must still be chosen: how many, and the turns of those that the branch names.
    #[inline(always)]
    fn owed(&self, lines: Lines) -> (u32, u32) {
        (self.fewest.saturating_sub(lines.set.count_ones()), self.must & !lines.turns)
    }

    /// Each of the `viable` turns at which the next empty line may come, with those after it.
    #[inline(always)]
    fn next_turns(&self, lines: Lines, mut viable: u32) -> impl Iterator<Item = (u32, u32)> + use<> {
        let (count, named) = self.owed(lines);
        if lines.set.count_ones() >= self.most {
            viable = 0;
        }
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let turn = viable.trailing_zeros();
                (viable.count_ones() >= count.max(1) && named & !viable == 0).then(|| {
                    viable &= viable - 1;
                    (turn, viable)
                })
            },
        )
    }

    #[inline(always)]
    fn is_optional(&self, turn: u32) -> bool {
        self.must >> turn & 1 == 0
    }

    fn feature(&self, turn: u32) -> Feature {
        (self.feature)(line_at(turn, self.side) as i32)
    }

    /// The lines of these turns that the search, and not the branch, has passed over.
    fn passed(&self, turns: Range<u32>) -> impl Iterator<Item = Feature> {
        turns.filter(|turn| self.may >> turn & 1 == 1).map(|turn| self.feature(turn))
    }
}

/// One slice's walk over the lines.
pub struct Choosing<'a, const W: usize> {
    search: &'a Queens<W>,
    files: Direction,
    ranks: Direction,
    /// The empty files, once they are chosen.
    chosen: Lines,
    /// The greatest key that the ranks may have: on a square, that of the files.
    ceiling: u32,
    placing: Placing<'a, W>,
}

impl<'a, const W: usize> Choosing<'a, W> {
    pub fn new(search: &'a Queens<W>, demands: &Demands, placing: Placing<'a, W>) -> Self {
        let (board, pieces) = (&search.rules.board, search.pieces);
        let direction = |side, feature| Direction::new(side, feature, search.rules.goal, pieces, demands);
        let mut files = direction(board.files(), Feature::EmptyFile);
        let ranks = direction(board.ranks(), Feature::EmptyRank);
        if ranks.fewest >= 2 {
            // A diagonal meets the outline of the crossings at most twice.
            files.most = files.most.min((2 * pieces + 2).saturating_sub(ranks.fewest).max(1));
        }
        Self { search, files, ranks, chosen: Lines::default(), ceiling: u32::MAX, placing }
    }

    pub fn run(mut self) -> Flow {
        if self.files.fewest > self.files.most {
            return Flow::Continue(());
        }
        self.choose_files(Lines::default(), self.files.may)
    }

    fn choose_files(&mut self, files: Lines, viable: u32) -> Flow {
        self.placing.slice.charge(20);
        for (turn, later) in self.files.next_turns(files, viable) {
            let (more, optional) = (files.with(turn, self.files.side), self.files.is_optional(turn));
            if more.key >= more.mirror
                && (self.placing.slice.is_spent() && optional || self.choose_files(more, later).is_break())
            {
                let passed = self.files.passed(files.next_turn()..turn).collect();
                return self.placing.cut_at_feature(passed, self.files.feature(turn), optional.into());
            }
        }
        if self.files.owed(files) != (0, 0) {
            return Flow::Continue(());
        }
        self.chosen = files;
        if self.files.side == self.ranks.side {
            self.ceiling = files.key;
        }
        self.placing.set_files(files);
        self.choose_ranks(Lines::default(), Matching::default(), self.ranks.may)
    }

    /// `along` matches the crossings rank by rank. Only the `later` turns can still be empty.
    #[inline(never)]
    fn choose_ranks(&mut self, ranks: Lines, along: Matching, later: u32) -> Flow {
        vectorised(
            #[inline(always)]
            || {
                let (files, side, pieces) = (self.chosen, self.ranks.side, self.search.pieces);
                let sizes = along.sizes().max(self.placing.across(ranks.set).sizes());
                if sizes.queens_needed() > pieces {
                    return Flow::Continue(());
                }
                let mut viable = 0;
                let later = if ranks.set.count_ones() < self.ranks.most { later } else { 0 };
                for turn in bits(later) {
                    let sizes = along.with(line_at(turn as u32, side), files.set).sizes();
                    viable |= u32::from(sizes.queens_needed() <= pieces) << turn;
                }
                self.placing.slice.charge(30 + 3 * u64::from(later.count_ones()));
                for (turn, later) in self.ranks.next_turns(ranks, viable) {
                    let (more, optional) = (ranks.with(turn, side), self.ranks.is_optional(turn));
                    let along = along.with(line_at(turn, side), files.set);
                    if (more.mirror..=self.ceiling).contains(&more.key)
                        && (self.placing.slice.is_spent() && optional
                            || self.choose_ranks(more, along, later).is_break())
                    {
                        let passed = self.passed(ranks, turn);
                        return self.placing.cut_at_feature(
                            passed,
                            self.ranks.feature(turn),
                            optional.into(),
                        );
                    }
                }
                if self.ranks.owed(ranks) == (0, 0) { self.place(ranks, sizes) } else { Flow::Continue(()) }
            },
        )
    }

    /// Goes on with no more empty lines than these.
    #[inline(always)]
    fn place(&mut self, ranks: Lines, sizes: Sizes) -> Flow {
        let files = self.chosen;
        let tied = files.key == files.mirror || ranks.key == ranks.mirror || ranks.key == self.ceiling;
        let Some(stop) = self.placing.split(ranks, sizes, tied).break_value() else {
            return Flow::Continue(());
        };
        let passed = [self.passed(ranks, self.ranks.side), stop.tried].concat();
        self.placing.cut_at_feature(passed, stop.taken, stop.untried)
    }

    /// The lines passed over since the last empty one, up to a turn of the ranks.
    #[cold]
    fn passed(&self, ranks: Lines, turn: u32) -> Vec<Feature> {
        let files = if ranks.set == 0 { self.chosen.next_turn()..self.files.side } else { 0..0 };
        self.files.passed(files).chain(self.ranks.passed(ranks.next_turn()..turn)).collect()
    }
}

/// The lines in the order of their turns.
#[inline(always)]
pub fn inwards(lines: Lines, side: u32) -> impl Iterator<Item = u32> {
    bits(lines.turns).map(move |turn| line_at(turn as u32, side))
}
