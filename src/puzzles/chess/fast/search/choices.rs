//! The bounds of the general search, and the choice of what to branch on.
//!
//! Each `by_…` method applies one bound. It returns `None` if the node has no solution, and otherwise a set of cells
//! of which every solution uses at least one. The search branches on the smallest such set.

use std::cmp::Reverse;
use std::ops::Range;

use super::graph::Vertex;
use super::lagrangian::{ONE, Relaxation};
use super::ranking::Standing;
use super::tables::{Node, Tables};
use crate::base::bits::Bits;
use crate::puzzles::chess::goal::Goal;
use crate::search::Slice;

/// With fewer pieces left, the Lagrangian bound costs more than it saves.
const FEWEST_FOR_RELAXATION: u32 = 6;
/// A position is *tight* if its pieces exceed the Lagrangian bound by at most this.
const TIGHT_SLACK: i32 = 5 * ONE as i32;

/// Cells to try in turn.
pub struct Choices {
    /// For [`Chooser::cell`].
    pub cells: Range<usize>,
    /// About how many children the node has besides; 0 if every solution has one of the cells.
    pub others: usize,
}

/// One slice's working space.
pub struct Chooser<'a, const W: usize> {
    tables: &'a Tables<W>,
    /// The choices of every level, the deepest last.
    stack: Vec<Vertex>,
    /// For each free cell, how promising it is.
    merits: Vec<i32>,
    /// How many free cells have each gain; all 0 between uses.
    histogram: Vec<u32>,
    relaxation: Option<Relaxation<'a>>,
    /// The uncovered targets and free cells as `relaxation` last saw them.
    last_seen: [Bits<W>; 2],
    /// Whether the last Lagrangian bound showed a tight position. Only then is it worth branching to break symmetry.
    /// In a loose position that would waste pieces and delay the first solution.
    is_tight: bool,
}

impl<'a, const W: usize> Chooser<'a, W> {
    pub fn new(tables: &'a Tables<W>) -> Self {
        Self {
            tables,
            stack: Vec::new(),
            merits: vec![0; tables.covers.len()],
            histogram: vec![0; tables.covers.len() + 1],
            relaxation: tables.stencil.as_ref().map(Relaxation::new),
            last_seen: [Bits::EMPTY; 2],
            is_tight: false,
        }
    }

    #[inline(always)]
    pub fn cell(&self, at: usize) -> usize {
        self.stack[at].into()
    }

    /// Forgets the latest choices.
    #[inline(always)]
    pub fn release(&mut self, cells: Range<usize>) {
        self.stack.truncate(cells.start);
    }

    /// Removes hopeless cells from the node's free set, and chooses the cells to branch on. Returns `None` if the
    /// node has no solution.
    #[inline(always)]
    pub fn choose(
        &mut self,
        node: &mut Node<W>,
        standing: Standing<W>,
        slice: &mut Slice,
    ) -> Option<Choices> {
        let tables = self.tables;
        let can_be_mixed = || !((node.men | node.free) & tables.targets & !node.guarded).is_empty();
        if node.free.len() < node.left || tables.goal == Goal::Mixed && !can_be_mixed() {
            return None;
        }
        if matches!(standing, Standing::Behind(cells) if cells.is_empty()) {
            return None;
        }
        let mut cells = node.free;
        if tables.goal.is_independent() && (node.uncovered.is_empty() || node.left > 2) {
            cells = self.by_cliques(node, slice)?;
        }
        if !node.uncovered.is_empty() {
            cells = shorter(cells, self.by_lines(node, slice)?);
            let use_relaxation = self.relaxation.is_some() && node.left >= FEWEST_FOR_RELAXATION;
            let covering =
                if use_relaxation { self.by_relaxation(node, slice)? } else { self.by_gains(node, slice)? };
            cells = shorter(covering, cells & node.free);
        }
        let start = self.stack.len();
        match standing {
            _ if cells.len() <= 1 => {}
            Standing::Behind(remedies) => cells = remedies & node.free,
            Standing::Ahead(_) if !self.is_tight || !tables.directions.is_empty() => {}
            Standing::Tied(first) | Standing::Ahead(first) => {
                if node.free.contains(first) {
                    self.stack.push(first as Vertex);
                }
                let others = (node.free.len() / node.left / 2).max(1) as usize;
                return Some(Choices { cells: start..self.stack.len(), others });
            }
            Standing::Open => {}
        }
        for cell in cells.iter() {
            self.stack.push(cell as Vertex);
        }
        if !node.uncovered.is_empty() {
            put_best_first(&mut self.stack[start..], &self.merits);
        }
        Some(Choices { cells: start..self.stack.len(), others: 0 })
    }

    /// The clique cover bound, for goals in which no piece may be guarded. Each clique holds at most one piece. So if
    /// a partition has exactly as many cliques with free cells as there are pieces left, its smallest clique must get
    /// one.
    #[inline(always)]
    fn by_cliques(&self, node: &Node<W>, slice: &mut Slice) -> Option<Bits<W>> {
        let mut best = None;
        for partition in &self.tables.partitions {
            slice.charge((partition.len() * (1 + W)) as u64);
            let mut live = 0;
            let mut least = u32::MAX;
            for (clique, at) in partition.iter().zip(0..) {
                let size = (*clique & node.free).len();
                live += u32::from(size > 0);
                // The size and the index share a word. Subtracting 1 wraps an empty clique round to the largest size.
                least = least.min(size.wrapping_sub(1) << 16 | at);
            }
            if live < node.left {
                return None;
            } else if live == node.left {
                let clique = partition[least as u16 as usize] & node.free;
                best = Some(shorter(best.unwrap_or(clique), clique));
            }
        }
        if best.is_some() {
            return best;
        }
        // Otherwise remove `left - 1` greedy cliques. They cannot hold all the pieces, so one must go on the rest.
        let mut rest = node.free;
        for _ in 1..node.left {
            let mut common = rest;
            while let Some(cell) = common.first() {
                slice.charge(3 + W as u64);
                rest.remove(cell);
                common &= self.tables.rivals[cell];
            }
        }
        (!rest.is_empty()).then_some(rest)
    }

    /// A rider's line needs a piece of its own if it has more uncovered targets than the remaining pieces could cover
    /// from outside it. If there are as many such lines as pieces, no piece can go anywhere else.
    #[inline(always)]
    fn by_lines(&self, node: &mut Node<W>, slice: &mut Slice) -> Option<Bits<W>> {
        let mut best = node.free;
        for direction in &self.tables.directions {
            let from_outside = direction.crossings * node.left;
            if from_outside >= direction.longest || node.left < 3 {
                continue;
            }
            slice.charge((direction.lines.len() * (1 + W)) as u64);
            let mut lines_needed = 0;
            let mut cells = Bits::EMPTY;
            for &line in &direction.lines {
                if (line & node.uncovered).len() > from_outside {
                    lines_needed += 1;
                    cells |= line;
                    best = shorter(best, line & node.free);
                }
            }
            if lines_needed > node.left {
                return None;
            } else if lines_needed == node.left {
                node.free &= cells;
            }
        }
        Some(best & node.free).filter(|cells| !cells.is_empty())
    }

    /// A cell's *gain* is the number of uncovered targets that it covers, and the gains of the remaining pieces must
    /// add up to all those targets. So each piece must cover what the best of the others would leave, and some piece
    /// must gain at least the average.
    #[inline(always)]
    fn by_gains(&mut self, node: &mut Node<W>, slice: &mut Slice) -> Option<Bits<W>> {
        let to_cover = node.uncovered.len() as i32;
        slice.charge(u64::from(node.free.len()) * (2 + W as u64) / 2);
        let mut best = 0;
        for cell in node.free.iter() {
            let gain = (self.tables.covers[cell] & node.uncovered).len() as i32;
            self.merits[cell] = gain;
            best = best.max(gain);
        }
        if best * (node.left as i32) < to_cover {
            return None;
        }
        let least_gain =
            to_cover - if node.left == 2 { best } else { self.best_gains(node, best, node.left - 1) };
        let average = to_cover.unsigned_abs().div_ceil(node.left) as i32;
        let mut kept = Bits::EMPTY;
        let mut above_average = Bits::EMPTY;
        for cell in node.free.iter() {
            kept.0[cell / 64] |= u64::from(self.merits[cell] >= least_gain) << (cell % 64);
            above_average.0[cell / 64] |= u64::from(self.merits[cell] >= average) << (cell % 64);
        }
        slice.charge(u64::from(node.free.len()) * 2);
        node.free = kept;
        above_average &= kept;
        if kept.len() < node.left {
            return None;
        } else if node.left == 2 && above_average.len() <= 4 {
            return Some(above_average);
        }
        Some(shorter(self.fewest_coverers(node, slice)?, above_average))
    }

    /// The sum of the `count` best gains, none of which is over `best`.
    #[inline(always)]
    fn best_gains(&mut self, node: &Node<W>, best: i32, mut count: u32) -> i32 {
        for cell in node.free.iter() {
            self.histogram[self.merits[cell] as usize] += 1;
        }
        let mut sum = 0;
        for gain in (0..=best).rev() {
            let taken = std::mem::take(&mut self.histogram[gain as usize]).min(count);
            count -= taken;
            sum += gain * taken as i32;
        }
        sum
    }

    /// The Lagrangian bound, with reduced-cost fixing. See [`super::lagrangian`].
    #[inline(always)]
    fn by_relaxation(&mut self, node: &mut Node<W>, slice: &mut Slice) -> Option<Bits<W>> {
        let forced = self.fewest_coverers(node, slice)?;
        if forced.len() == 1 {
            return Some(forced);
        }
        let relaxation = self.relaxation.as_mut()?;
        let [uncovered, free] = std::mem::replace(&mut self.last_seen, [node.uncovered, node.free]);
        for cell in (uncovered ^ node.uncovered).iter() {
            relaxation.flip_uncovered(cell);
        }
        for cell in (free ^ node.free).iter() {
            relaxation.flip_free(cell);
        }
        relaxation.inherit(node.level);
        node.level += 1;
        let (slack, work) = relaxation.slack(node.level, node.left);
        slice.charge(work);
        if slack < 0 {
            return None;
        }
        self.is_tight = slack <= TIGHT_SLACK;
        for cell in node.free.iter() {
            let load = relaxation.load(cell);
            self.merits[cell] = load;
            node.free.0[cell / 64] ^= u64::from(load + slack < i32::from(ONE)) << (cell % 64);
        }
        self.fewest_coverers(node, slice)
    }

    /// Finds the uncovered target that the fewest free cells cover, and returns those cells. Ties go to a target that
    /// has a piece on it.
    #[inline(always)]
    fn fewest_coverers(&self, node: &Node<W>, slice: &mut Slice) -> Option<Bits<W>> {
        slice.charge(u64::from(node.uncovered.len()) * (2 + W as u64) / 2);
        let mut least = u32::MAX;
        for target in node.uncovered.iter() {
            let coverers = (self.tables.coverers[target] & node.free).len();
            least = least.min(coverers << 17 | u32::from(!node.men.contains(target)) << 16 | target as u32);
        }
        Some(self.tables.coverers[least as u16 as usize] & node.free).filter(|cells| !cells.is_empty())
    }
}

#[inline(always)]
fn shorter<const W: usize>(a: Bits<W>, b: Bits<W>) -> Bits<W> {
    if b.len() < a.len() { b } else { a }
}

/// Sorts by falling merit. It is not inlined, so the sort is compiled once and not for each width.
#[inline(never)]
fn put_best_first(cells: &mut [Vertex], merits: &[i32]) {
    cells.sort_by_key(|&cell| Reverse(merits[cell as usize]));
}
