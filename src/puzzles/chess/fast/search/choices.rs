//! The bounds of the general search, and the choice of what to branch on.

use std::cmp::Reverse;
use std::ops::Range;

use super::graph::Vertex;
use super::ranking::Standing;
use super::tables::{Node, Tables};
use super::weights::{ONE, Weights};
use crate::base::bits::Bits;
use crate::puzzles::chess::goal::Goal;
use crate::search::Slice;

/// With fewer pieces left, weights cost more than they save.
const FEWEST_TO_WEIGH: u32 = 6;
/// The most pieces to spare in a tight position.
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
    weights: Option<Weights<'a>>,
    /// The bare targets and free cells as `weights` last saw them.
    weighed: [Bits<W>; 2],
    /// Whether the weights last showed few pieces to spare. Only then is it worth placing pieces
    /// for symmetry's sake; otherwise that would waste them and put off the first solution.
    is_tight: bool,
}

impl<'a, const W: usize> Chooser<'a, W> {
    pub fn new(tables: &'a Tables<W>) -> Self {
        Self {
            tables,
            stack: Vec::new(),
            merits: vec![0; tables.covers.len()],
            histogram: vec![0; tables.covers.len() + 1],
            weights: tables.stencil.as_ref().map(Weights::new),
            weighed: [Bits::EMPTY; 2],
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

    /// Takes hopeless cells from the node's free set and chooses among the rest, or returns `None`
    /// if the node is dead.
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
        if tables.goal.is_independent() && (node.bare.is_empty() || node.left > 2) {
            cells = self.by_cliques(node, slice)?;
        }
        if !node.bare.is_empty() {
            cells = shorter(cells, self.by_lines(node, slice)?);
            let weigh = self.weights.is_some() && node.left >= FEWEST_TO_WEIGH;
            let covering = if weigh { self.by_weights(node, slice)? } else { self.by_gains(node, slice)? };
            cells = shorter(covering, cells & node.free);
        }
        let start = self.stack.len();
        match standing {
            _ if cells.len() <= 1 => {}
            Standing::Behind(remedies) => cells = remedies & node.free,
            Standing::Ahead(_) if !self.is_tight || !tables.directions.is_empty() => {}
            Standing::Tied(first) | Standing::Ahead(first) => {
                self.stack.extend(node.free.contains(first).then_some(first as Vertex));
                let others = (node.free.len() / node.left / 2).max(1) as usize;
                return Some(Choices { cells: start..self.stack.len(), others });
            }
            Standing::Open => {}
        }
        for cell in cells.iter() {
            self.stack.push(cell as Vertex);
        }
        if !node.bare.is_empty() {
            self.stack[start..].sort_by_key(|&cell| Reverse(self.merits[cell as usize]));
        }
        Some(Choices { cells: start..self.stack.len(), others: 0 })
    }

    /// Where no piece may be guarded. If a partition has just one live clique for each piece left,
    /// every clique takes a piece. Failing that, some piece lies outside any `left - 1` cliques.
    #[inline(always)]
    fn by_cliques(&self, node: &Node<W>, slice: &mut Slice) -> Option<Bits<W>> {
        let mut best = None;
        for partition in &self.tables.partitions {
            slice.charge((partition.len() * (1 + W)) as u64);
            let (mut live, mut least) = (0, u32::MAX);
            for (clique, at) in partition.iter().zip(0..) {
                let size = (*clique & node.free).len();
                live += u32::from(size > 0);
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

    /// A rider's line needs a piece of its own if it has more bare targets than the pieces left
    /// could cover from outside. If there are as many such lines as pieces, no other line has one.
    #[inline(always)]
    fn by_lines(&self, node: &mut Node<W>, slice: &mut Slice) -> Option<Bits<W>> {
        let mut best = node.free;
        for direction in &self.tables.directions {
            let from_outside = direction.crossings * node.left;
            if from_outside >= direction.longest || node.left < 3 {
                continue;
            }
            slice.charge((direction.lines.len() * (1 + W)) as u64);
            let (mut needy, mut cells) = (0, Bits::EMPTY);
            for &line in &direction.lines {
                if (line & node.bare).len() > from_outside {
                    (needy, cells) = (needy + 1, cells | line);
                    best = shorter(best, line & node.free);
                }
            }
            if needy > node.left {
                return None;
            } else if needy == node.left {
                node.free &= cells;
            }
        }
        Some(best & node.free).filter(|cells| !cells.is_empty())
    }

    /// A cell's gain is the number of bare targets that it covers. The gains of the pieces left
    /// must add up to all of them: so each makes up what the best others leave, and one is at
    /// least the average.
    #[inline(always)]
    fn by_gains(&mut self, node: &mut Node<W>, slice: &mut Slice) -> Option<Bits<W>> {
        let need = node.bare.len() as i32;
        slice.charge(u64::from(node.free.len()) * (2 + W as u64) / 2);
        let mut best = 0;
        for cell in node.free.iter() {
            let gain = (self.tables.covers[cell] & node.bare).len() as i32;
            self.merits[cell] = gain;
            best = best.max(gain);
        }
        if best * (node.left as i32) < need {
            return None;
        }
        let floor = need - if node.left == 2 { best } else { self.best_gains(node, best, node.left - 1) };
        let average = need.unsigned_abs().div_ceil(node.left) as i32;
        let (mut kept, mut heavy) = (Bits::EMPTY, Bits::EMPTY);
        for cell in node.free.iter() {
            kept.0[cell / 64] |= u64::from(self.merits[cell] >= floor) << (cell % 64);
            heavy.0[cell / 64] |= u64::from(self.merits[cell] >= average) << (cell % 64);
        }
        slice.charge(u64::from(node.free.len()) * 2);
        node.free = kept;
        heavy &= kept;
        if kept.len() < node.left {
            return None;
        } else if node.left == 2 && heavy.len() <= 4 {
            return Some(heavy);
        }
        Some(shorter(self.tightest(node, slice)?, heavy))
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

    /// See [`super::weights`].
    #[inline(always)]
    fn by_weights(&mut self, node: &mut Node<W>, slice: &mut Slice) -> Option<Bits<W>> {
        let forced = self.tightest(node, slice)?;
        if forced.len() == 1 {
            return Some(forced);
        }
        let weights = self.weights.as_mut()?;
        let [bare, free] = std::mem::replace(&mut self.weighed, [node.bare, node.free]);
        (bare ^ node.bare).iter().for_each(|cell| weights.flip_bare(cell));
        (free ^ node.free).iter().for_each(|cell| weights.flip_free(cell));
        weights.inherit(node.level);
        node.level += 1;
        let (slack, work) = weights.slack(node.level, node.left);
        slice.charge(work);
        if slack < 0 {
            return None;
        }
        self.is_tight = slack <= TIGHT_SLACK;
        for cell in node.free.iter() {
            let load = weights.load(cell);
            self.merits[cell] = load;
            node.free.0[cell / 64] ^= u64::from(load + slack < i32::from(ONE)) << (cell % 64);
        }
        self.tightest(node, slice)
    }

    /// The free cells that cover the bare target with the fewest; of those, one under a piece.
    #[inline(always)]
    fn tightest(&self, node: &Node<W>, slice: &mut Slice) -> Option<Bits<W>> {
        slice.charge(u64::from(node.bare.len()) * (2 + W as u64) / 2);
        let mut least = u32::MAX;
        for target in node.bare.iter() {
            let ways = (self.tables.coverers[target] & node.free).len();
            least = least.min(ways << 17 | u32::from(!node.men.contains(target)) << 16 | target as u32);
        }
        Some(self.tables.coverers[least as u16 as usize] & node.free).filter(|cells| !cells.is_empty())
    }
}

#[inline(always)]
fn shorter<const W: usize>(a: Bits<W>, b: Bits<W>) -> Bits<W> {
    if b.len() < a.len() { b } else { a }
}
