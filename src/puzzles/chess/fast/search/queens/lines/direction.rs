//! What is known of the empty files, or of the empty ranks.

use crate::puzzles::chess::derived::Derived;
use crate::puzzles::chess::fast::search::conditions::Conditions;
use crate::puzzles::chess::fast::search::queens::layout::LineSet;
use crate::puzzles::chess::goal::Goal;

/// What the problem says of the lines of one direction.
#[derive(Clone, Copy)]
pub struct Direction {
    /// The number of lines.
    pub side: u32,
    /// The fewest and the most empty lines.
    pub fewest: u32,
    pub most: u32,
    /// How a branch says that a line is empty.
    pub empty_line: fn(i32) -> Derived,
}

/// A partial choice of empty lines. An `open` line is undecided, and one that is neither `empty` nor `open` will have
/// a queen.
#[derive(Clone, Copy)]
pub struct Lines {
    pub empty: LineSet,
    pub open: LineSet,
    /// Those that the search has tried as empty, and is done with.
    pub rejected: LineSet,
}

impl Direction {
    pub fn new(side: i32, empty_line: fn(i32) -> Derived, goal: Goal, pieces: u32) -> Self {
        let (side, fewest) = (side as u32, (side as u32).saturating_sub(pieces));
        // Queens that do not guard one another have a line each.
        Self { side, fewest, most: if goal == Goal::Span { fewest } else { side }, empty_line }
    }

    /// The choice that a branch starts from, unless it contradicts itself.
    pub fn start(&self, conditions: &Conditions) -> Option<Lines> {
        let all = LineSet::all(self.side);
        let feature = |line: u32| (self.empty_line)(line as i32);
        let empty = all.filter(|line| conditions.required.contains(&feature(line)));
        let allowed = all.filter(|line| {
            !conditions.forbidden.contains(&feature(line))
                && conditions.made.iter().all(|&man| !feature(line).bars(man))
        });
        let is_consistent = empty.without(allowed) == LineSet::NONE && empty.len() <= self.most;
        is_consistent.then(|| {
            self.closed_if_full(Lines { empty, open: allowed.without(empty), rejected: LineSet::NONE })
        })
    }

    /// The choice with an open line made empty.
    #[inline(always)]
    pub fn with(&self, lines: Lines, line: u32) -> Lines {
        let line = LineSet::of(line);
        self.closed_if_full(Lines { empty: lines.empty | line, open: lines.open.without(line), ..lines })
    }

    #[inline(always)]
    fn closed_if_full(&self, lines: Lines) -> Lines {
        Lines { open: if lines.empty.len() < self.most { lines.open } else { LineSet::NONE }, ..lines }
    }

    /// Whether the choice could end with enough empty lines, and no less than its own mirror image.
    #[inline(always)]
    pub fn could_end(&self, lines: Lines) -> bool {
        let possible = lines.possible();
        possible.len() >= self.fewest
            && possible.key(self.side) >= lines.empty.mirrored(self.side).key(self.side)
    }
}

impl Lines {
    /// The lines that are empty or may yet be.
    #[inline(always)]
    pub fn possible(self) -> LineSet {
        self.empty | self.open
    }

    #[inline(always)]
    pub fn reject(&mut self, line: u32) {
        self.open = self.open.without(LineSet::of(line));
        self.rejected = self.rejected | LineSet::of(line);
    }
}
