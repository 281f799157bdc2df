//! The Lagrangian lower bound for coverings.
//!
//! Give each bare target any weight, and call the weight that a free cell covers its load. A
//! covering's loads add up to at least the whole weight, so it has at least
//!
//! ```text
//! the sum of the weights - the sum over free cells of max(0, load - 1)
//! ```
//!
//! pieces, and `1 - load` more if it uses a cell whose load is under 1. That holds for any weights;
//! good ones come from a few steps of Chambolle and Pock's primal-dual method, which moves them
//! against a fractional covering. Each node starts from its parent's. All is in fixed point, so
//! the bound is exact and the same on every CPU.

use super::stencil::{BLOCK, Stencil, gather};
use crate::base::arithmetic::vectorised;

/// One piece.
pub const ONE: i16 = 1 << 12;

/// A whole piece of the fractional covering. It is coarser, so that shares can take larger steps.
const FULL: i16 = 1 << 10;

/// The sizes of the steps for shares and for weights, in 65,536ths, if a piece covered one cell.
/// In whole pieces they are 8 and 0.19; the steps oscillate if their product is much larger.
const RATES: [usize; 2] = [131_072, 49_800];
/// The steps between two looks at whether the bound is still rising.
const ROUND: u64 = 12;
/// The fewest steps from a cold start, and the most from any.
const COLD_STEPS: u64 = 72;
const MOST_STEPS: u64 = 204;

type Block = [i16; BLOCK];

/// What a node hands to its children.
#[derive(Clone)]
struct Estimate {
    /// A padded row.
    weights: Vec<i16>,
    /// How much of a piece the fractional covering puts on each cell.
    shares: Vec<Block>,
}

/// The working state of one slice.
pub struct Weights<'a> {
    stencil: &'a Stencil,
    /// One for each level of the search that has used them; the last in use is the present node's.
    estimates: Vec<Estimate>,
    /// All ones in the lanes of bare targets, and of free cells.
    bare: Vec<Block>,
    free: Vec<Block>,
    loads: Vec<Block>,
    /// A padded row: the shares, extrapolated a step ahead.
    ahead: Vec<i16>,
    /// [`RATES`] for this piece.
    rates: [i16; 2],
}

impl<'a> Weights<'a> {
    pub fn new(stencil: &'a Stencil) -> Self {
        let blank = vec![[0; BLOCK]; stencil.blocks];
        Self {
            stencil,
            estimates: vec![Estimate { weights: stencil.padded_row(), shares: blank.clone() }],
            bare: blank.clone(),
            free: blank.clone(),
            loads: blank,
            ahead: stencil.padded_row(),
            rates: RATES.map(|rate| (rate / stencil.forward.len()).min(i16::MAX as usize) as i16),
        }
    }

    /// Makes a cell a bare target if it was not one, and the reverse.
    #[inline(always)]
    pub fn flip_bare(&mut self, cell: usize) {
        self.bare.as_flattened_mut()[self.stencil.lanes[cell] as usize] ^= -1;
    }

    #[inline(always)]
    pub fn flip_free(&mut self, cell: usize) {
        self.free.as_flattened_mut()[self.stencil.lanes[cell] as usize] ^= -1;
    }

    /// The load of a free cell, under the weights that gave the last bound.
    #[inline(always)]
    pub fn load(&self, cell: usize) -> i32 {
        self.loads.as_flattened()[self.stencil.lanes[cell] as usize].into()
    }

    /// Starts the next level's estimate as a copy of this one's.
    pub fn inherit(&mut self, level: usize) {
        match &mut self.estimates[level..] {
            [parent, child, ..] => {
                child.weights.copy_from_slice(&parent.weights);
                child.shares.copy_from_slice(&parent.shares);
            }
            _ => self.estimates.push(self.estimates[level].clone()),
        }
    }

    /// Improves a level's estimate for as long as that promises to pay. Returns by how much
    /// `pieces` exceeds the bound, which is negative if they are too few, and the work done.
    pub fn slack(&mut self, level: usize, pieces: u32) -> (i32, u64) {
        vectorised(
            #[inline(always)]
            || {
                self.mask(level);
                let (mut steps, mut earlier) = (0, i32::MAX / 2);
                loop {
                    let weight = self.move_weights(level);
                    let bound = self.move_shares(level).map_or(0, |excess| weight - excess);
                    let slack = pieces as i32 * i32::from(ONE) - bound;
                    steps += 1;
                    let mut done = slack < 0;
                    if steps % ROUND == 0 {
                        let warm = level > 1 || steps >= COLD_STEPS;
                        done |= warm && (earlier - slack < slack / 10 || steps >= MOST_STEPS);
                        earlier = slack;
                    }
                    if done {
                        return (slack, (2 * steps + 1) * self.stencil.cost());
                    }
                }
            },
        )
    }

    #[inline(always)]
    fn mask(&mut self, level: usize) {
        let ahead = self.ahead[self.stencil.margin..].as_chunks_mut::<BLOCK>().0;
        for ((ahead, shares), free) in ahead.iter_mut().zip(&self.estimates[level].shares).zip(&self.free) {
            *ahead = std::array::from_fn(|lane| shares[lane] & free[lane]);
        }
        self.stencil.echo(&mut self.ahead);
    }

    /// Raises the weights of targets that are covered less than once, and lowers the rest. Returns
    /// their sum, or less.
    #[inline(always)]
    fn move_weights(&mut self, level: usize) -> i32 {
        let (stencil, row) = (self.stencil, &mut self.estimates[level].weights);
        let mut sums = [0u16; BLOCK];
        // Aiming a little high makes up for steps being rounded down.
        let aim = FULL + i16::MAX / self.rates[1].max(2);
        let blocks = row[stencil.margin..].as_chunks_mut::<BLOCK>().0;
        for (at, (weights, bare)) in blocks.iter_mut().zip(&self.bare).enumerate() {
            let cover = gather(&self.ahead, at, &stencil.backward);
            let (mut moved, bare) = (*weights, *bare);
            for lane in 0..BLOCK {
                let step = scaled(aim.saturating_sub(cover[lane]), self.rates[1]);
                moved[lane] = moved[lane].wrapping_add(step).clamp(0, ONE) & bare[lane];
                sums[lane] = sums[lane].saturating_add(moved[lane] as u16);
            }
            *weights = moved;
        }
        stencil.echo(row);
        sums.iter().map(|&sum| i32::from(sum)).sum()
    }

    /// Works out the loads, and moves the shares towards the overloaded cells. Returns the sum of
    /// the loads' excess over 1, unless a sum may have saturated.
    #[inline(always)]
    fn move_shares(&mut self, level: usize) -> Option<i32> {
        let (stencil, Estimate { weights, shares }) = (self.stencil, &mut self.estimates[level]);
        let mut sums = [0i16; BLOCK];
        let aheads = self.ahead[stencil.margin..].as_chunks_mut::<BLOCK>().0;
        let blocks = shares.iter_mut().zip(aheads).zip(self.loads.iter_mut().zip(&self.free));
        for (at, ((shares, ahead), (loads, free))) in blocks.enumerate() {
            let (load, old, free) = (gather(weights, at, &stencil.forward), *shares, *free);
            let (mut moved, mut beyond) = (old, old);
            for lane in 0..BLOCK {
                let excess = load[lane].wrapping_sub(ONE);
                sums[lane] = sums[lane].saturating_add(excess.max(0) & free[lane]);
                moved[lane] =
                    old[lane].wrapping_add(scaled(excess, self.rates[0])).clamp(0, FULL) & free[lane];
                beyond[lane] = moved[lane].wrapping_add(moved[lane]).wrapping_sub(old[lane]) & free[lane];
            }
            (*shares, *ahead, *loads) = (moved, beyond, load);
        }
        stencil.echo(&mut self.ahead);
        let saturated = sums.iter().fold(0, |most, &sum| sum.max(most)) >= i16::MAX - ONE;
        (!saturated).then(|| sums.iter().map(|&sum| i32::from(sum)).sum())
    }
}

#[inline(always)]
fn scaled(value: i16, rate: i16) -> i16 {
    ((i32::from(value) * i32::from(rate)) >> 16) as i16
}
