//! The search for queens, given the empty lines and the number of queens on each colour.
//!
//! It first covers the crossings, one at a time, and then puts the queens left over on the lines that
//! still need one. The colour with fewer queens goes first, since it seldom can be covered.

use super::crossings::FilesAndRanks;
use crate::base::arithmetic::vectorised;
use crate::base::bits::Bits;
use crate::geometry::Cell;
use crate::model::SymmetryType;
use crate::puzzles::chess::fast::search::queens::layout::Colour::{self, Dark, Light};
use crate::puzzles::chess::fast::search::queens::layout::{ByColour, CellSet, LineCells, LineSet, Square};
use crate::puzzles::chess::fast::search::queens::problem::{Queens, classify, guard};
use crate::puzzles::chess::goal::{Goal, Guard};
use crate::search::{Flow, Label, Slice};

/// How many of the outermost uncovered crossings are compared, to find one with few ways to cover it.
const CROSSINGS_TO_COMPARE: usize = 4;

/// A position with some of the queens placed.
///
/// Neither direction ever has more `open` lines than there are queens `left`: when the two are equal,
/// only cells on open lines are `free`. So when no queen is left, every line that needs one has one.
#[derive(Clone, Copy)]
pub struct Partial<const W: usize> {
    /// The crossings still to cover.
    pub uncovered: CellSet<W>,
    /// Where the next queen may stand.
    pub free: CellSet<W>,
    /// The queens still to place.
    pub left: ByColour<u32>,
    /// The lines that still need a queen.
    pub open: FilesAndRanks,
}

pub struct Covering<'a, const W: usize> {
    search: &'a Queens<W>,
    slice: &'a mut Slice,
    /// The queens placed so far.
    men: &'a mut Vec<Cell>,
    /// The lines that are not empty.
    occupied: FilesAndRanks,
    /// Two matchings of the crossings.
    matchings: &'a [CellSet<W>; 2],
    /// The colour with fewer queens.
    first: Colour,
    /// Whether some motion may keep the empty lines, so that a covering must be compared with its images.
    symmetric: bool,
}

impl<'a, const W: usize> Covering<'a, W> {
    #[inline(always)]
    pub fn new(
        search: &'a Queens<W>,
        slice: &'a mut Slice,
        men: &'a mut Vec<Cell>,
        start: &Partial<W>,
        matchings: &'a [CellSet<W>; 2],
        symmetric: bool,
    ) -> Self {
        men.clear();
        let first = if start.left[Light] < start.left[Dark] { Light } else { Dark };
        Self { search, slice, men, occupied: start.open, matchings, first, symmetric }
    }

    /// Places the queens that the branch has `made`, and searches on.
    #[inline(always)]
    pub fn run(mut self, mut partial: Partial<W>, made: &[Cell]) -> Flow {
        let layout = &self.search.layout;
        for &man in made {
            match layout.squares(layout.at(man) & partial.free).next() {
                Some(square) if partial.left[Colour::of(man)] > 0 => partial = self.with(&partial, square),
                _ => return Flow::Continue(()),
            }
            self.men.push(man);
        }
        self.descend(&partial)
    }

    /// The position with one more queen.
    #[inline(always)]
    fn with(&self, before: &Partial<W>, square: &Square<W>) -> Partial<W> {
        let layout = &self.search.layout;
        let cell = square.cell;
        let file = cell.file as u32;
        let rank = cell.rank as u32;
        let on_dark = u32::from(cell.is_dark());
        let left = ByColour::new(before.left[Dark] - on_dark, before.left[Light] - (1 - on_dark));
        let open = FilesAndRanks {
            files: before.open.files.without(LineSet::of(file)),
            ranks: before.open.ranks.without(LineSet::of(rank)),
        };
        let barred = if self.search.rules.goal == Goal::Span { square.diagonals } else { square.itself };
        let mut free = before.free - barred;
        if open.files.len() == left.total() {
            free = free - closed(&layout.files, file, self.occupied.files, before.open.files);
        }
        if open.ranks.len() == left.total() {
            free = free - closed(&layout.ranks, rank, self.occupied.ranks, before.open.ranks);
        }
        Partial { uncovered: before.uncovered - square.diagonals, free, left, open }
    }

    #[inline(always)]
    fn enter(&mut self, partial: &Partial<W>, square: &Square<W>) -> Flow {
        if self.slice.is_spent() {
            return Flow::Break(());
        }
        self.men.push(square.cell);
        let flow = self.descend(&self.with(partial, square));
        self.men.pop();
        flow
    }

    #[inline(never)]
    fn descend(&mut self, partial: &Partial<W>) -> Flow {
        vectorised(
            #[inline(always)]
            || {
                let colour = match (partial.uncovered[Dark].is_empty(), partial.uncovered[Light].is_empty()) {
                    (true, true) => return self.fill(*partial),
                    (true, false) => Light,
                    (false, true) => Dark,
                    (false, false) => self.first,
                };
                self.cover(partial, colour)
            },
        )
    }

    /// Tries each way to cover one crossing of this colour.
    #[inline(always)]
    fn cover(&mut self, parent: &Partial<W>, colour: Colour) -> Flow {
        let Some(queens_after) = parent.left[colour].checked_sub(1) else { return Flow::Continue(()) };
        let squares = &self.search.layout.squares[colour];
        let uncovered = parent.uncovered[colour];
        let choices = self.fewest_choices(parent, colour);
        self.slice.charge(30 + 4 * u64::from(choices.len()));
        // Each later queen covers at most two of a matching. If there is none, this one must cover all.
        let [one, other] = match queens_after {
            0 => [uncovered; 2],
            _ => [uncovered & self.matchings[0][colour], uncovered & self.matchings[1][colour]],
        };
        let mut partial = *parent;
        for (tried, number) in (1..).zip(choices.iter()) {
            let square = &squares[number];
            let missed = !square.diagonals[colour];
            let still_matched = (one & missed).len().max((other & missed).len());
            if still_matched <= 2 * queens_after && self.enter(&partial, square).is_break() {
                return self.cut(parent.free - partial.free, square, choices.len() - tried);
            }
            partial.free = partial.free - square.itself;
        }
        Flow::Continue(())
    }

    /// The free cells that cover one of the outermost uncovered crossings: the one that has the fewest.
    #[inline(always)]
    fn fewest_choices(&self, partial: &Partial<W>, colour: Colour) -> Bits<W> {
        let squares = &self.search.layout.squares[colour];
        let free = partial.free[colour];
        // The pair (ways, crossing) is packed in one word, so that the least is found with no branch.
        let mut least = u32::MAX;
        for crossing in partial.uncovered[colour].iter().take(CROSSINGS_TO_COMPARE) {
            let ways = (squares[crossing].diagonals[colour] & free).len();
            least = least.min(ways << 16 | crossing as u32);
        }
        let crossing = (least & 0xFFFF) as usize;
        squares[crossing].diagonals[colour] & free
    }

    /// With every crossing covered, puts a queen on the open line with the fewest free cells, or with
    /// no open line, anywhere.
    #[inline(never)]
    fn fill(&mut self, mut partial: Partial<W>) -> Flow {
        let Partial { left, open, .. } = partial;
        if left.total() == 0 {
            self.report();
            return Flow::Continue(());
        }
        let layout = &self.search.layout;
        let free =
            ByColour::from_fn(|colour| if left[colour] > 0 { partial.free[colour] } else { Bits::EMPTY });
        if Colour::BOTH.into_iter().any(|colour| free[colour].len() < left[colour]) {
            return Flow::Continue(());
        }
        let files = open.files.iter().map(|file| layout.files.on(file));
        let ranks = open.ranks.iter().map(|rank| layout.ranks.on(rank));
        let choices =
            files.chain(ranks).map(|line| line & free).min_by_key(|cells| cells.len()).unwrap_or(free);
        self.slice.charge(40 + 10 * u64::from(left.total()));
        for square in layout.squares(choices) {
            if self.enter(&partial, square).is_break() {
                return self.cut(choices - partial.free, square, (choices & partial.free).len() - 1);
            }
            partial.free = partial.free - square.itself;
        }
        Flow::Continue(())
    }

    #[cold]
    fn cut(&mut self, tried: CellSet<W>, taken: &Square<W>, untried: u32) -> Flow {
        let placement = |square: &Square<W>| self.search.rules.placement(square.cell);
        self.slice.cut(self.search.layout.squares(tried).map(placement), placement(taken), untried as usize)
    }

    /// Reports a covering, if it meets the goal and is the representative of its class.
    fn report(&mut self) {
        let rules = &self.search.rules;
        let men = &*self.men;
        let guard = guard(men);
        self.slice.charge(men.len() as u64 * if self.symmetric { 80 } else { 8 });
        let wanted = match rules.goal {
            Goal::Dominate => guard == Guard::Dominate,
            Goal::Mixed => guard == Guard::Mixed,
            _ => true,
        };
        if !wanted {
            return;
        }
        let symmetry = if self.symmetric { classify(rules, men) } else { Some(SymmetryType::Asymmetric) };
        if let Some(symmetry) = symmetry {
            let label = Label { symmetry, tag: rules.is_split.then(|| guard.tag()) };
            self.slice.found(label, || men.iter().map(|&man| rules.placement(man)).collect());
        }
    }
}

/// The cells that close when a queen goes on this line, if every later queen is needed for an open line.
#[inline(always)]
fn closed<const W: usize>(
    cells: &LineCells<W>,
    line: u32,
    occupied: LineSet,
    was_open: LineSet,
) -> CellSet<W> {
    if was_open.without(LineSet::of(line)) == was_open {
        // She was the last to spare, and every line that has its queen closes.
        cells.on_any(occupied.without(was_open))
    } else {
        // There was none to spare before her, so the others have closed already.
        cells.on(line)
    }
}
