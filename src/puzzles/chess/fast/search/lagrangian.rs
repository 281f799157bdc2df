//! The Lagrangian lower bound for coverings.
//!
//! Give each uncovered target a dual variable, which may be any number from 0 up. A free cell's *load* is the sum of
//! the duals of the targets that it covers. A covering's loads add up to at least the sum of all the duals, so it has
//! at least
//!
//! ```text
//! the sum of the duals - the sum over free cells of max(0, load - 1)
//! ```
//!
//! pieces. It has `1 - load` more if it uses a cell whose load is under 1, which is that cell's reduced cost.
//!
//! The bound holds for any duals. Good ones come from a few steps of Chambolle and Pock's primal-dual method, where
//! the primal is a fractional covering. Each node starts from its parent's values. The arithmetic is in fixed point,
//! so the bound is exact and is the same on every CPU.

use super::stencil::{BLOCK, Stencil, gather};
use crate::base::arithmetic::vectorised;
use crate::base::inlined::{InlineIterator, array_inline};

/// The number 1 in fixed point, for duals and loads.
pub const ONE: i16 = 1 << 12;

/// The number 1 for primal variables. Its scale is coarser, so that they can take larger steps.
const FULL: i16 = 1 << 10;

/// The sizes of the primal and dual steps, in 65,536ths, if a piece covered one cell.
/// In whole pieces they are 8 and 0.19; the steps oscillate if their product is much larger.
const RATES: [usize; 2] = [131_072, 49_800];
/// The steps between two looks at whether the bound is still rising.
const ROUND: u64 = 12;
/// The fewest steps from a cold start, and the most from any.
const COLD_STEPS: u64 = 72;
const MOST_STEPS: u64 = 204;

type Block = [i16; BLOCK];

/// The primal and dual variables of a node, from which its children start.
#[derive(Clone)]
struct Estimate {
    /// Laid out as a padded row of the [`Stencil`].
    duals: Vec<i16>,
    /// How much of a piece the fractional covering puts on each cell.
    primal: Vec<Block>,
}

/// The working state of one slice.
pub struct Relaxation<'a> {
    stencil: &'a Stencil,
    /// One for each level of the search that has used them; the last in use is the present node's.
    estimates: Vec<Estimate>,
    /// All ones in the lanes of uncovered targets, and of free cells.
    uncovered: Vec<Block>,
    free: Vec<Block>,
    loads: Vec<Block>,
    /// The primal variables extrapolated one step ahead, as a padded row.
    extrapolated: Vec<i16>,
    /// [`RATES`] for this piece.
    rates: [i16; 2],
}

impl<'a> Relaxation<'a> {
    pub fn new(stencil: &'a Stencil) -> Self {
        let blank = vec![[0; BLOCK]; stencil.blocks];
        Self {
            stencil,
            estimates: vec![Estimate { duals: stencil.padded_row(), primal: blank.clone() }],
            uncovered: blank.clone(),
            free: blank.clone(),
            loads: blank,
            extrapolated: stencil.padded_row(),
            rates: RATES.map(|rate| (rate / stencil.forward.len()).min(i16::MAX as usize) as i16),
        }
    }

    /// Makes a cell an uncovered target if it was not one, and the reverse.
    #[inline(always)]
    pub fn flip_uncovered(&mut self, cell: usize) {
        self.uncovered.as_flattened_mut()[self.stencil.lanes[cell] as usize] ^= -1;
    }

    #[inline(always)]
    pub fn flip_free(&mut self, cell: usize) {
        self.free.as_flattened_mut()[self.stencil.lanes[cell] as usize] ^= -1;
    }

    /// The load of a free cell, under the duals that gave the last bound.
    #[inline(always)]
    pub fn load(&self, cell: usize) -> i32 {
        self.loads.as_flattened()[self.stencil.lanes[cell] as usize].into()
    }

    /// Starts the next level's estimate as a copy of this one's.
    pub fn inherit(&mut self, level: usize) {
        match &mut self.estimates[level..] {
            [parent, child, ..] => {
                child.duals.copy_from_slice(&parent.duals);
                child.primal.copy_from_slice(&parent.primal);
            }
            _ => self.estimates.push(self.estimates[level].clone()),
        }
    }

    /// Improves a level's estimate until the bound stops rising. Returns `pieces` minus the bound, which is negative
    /// if they are too few, and the work done.
    pub fn slack(&mut self, level: usize, pieces: u32) -> (i32, u64) {
        vectorised(
            #[inline(always)]
            || {
                self.mask(level);
                let mut steps = 0;
                let mut earlier_slack = i32::MAX / 2;
                loop {
                    let dual_sum = self.update_duals(level);
                    let bound = self.update_primal(level).map_or(0, |excess| dual_sum - excess);
                    let slack = pieces as i32 * i32::from(ONE) - bound;
                    steps += 1;
                    let mut done = slack < 0;
                    if steps % ROUND == 0 {
                        let warm = level > 1 || steps >= COLD_STEPS;
                        done |= warm && (earlier_slack - slack < slack / 10 || steps >= MOST_STEPS);
                        earlier_slack = slack;
                    }
                    if done {
                        return (slack, (2 * steps + 1) * self.stencil.cost());
                    }
                }
            },
        )
    }

    /// Starts the extrapolation from the inherited primal variables, with 0 on the cells that are no longer free.
    #[inline(always)]
    fn mask(&mut self, level: usize) {
        let extrapolated = self.extrapolated[self.stencil.margin..].as_chunks_mut::<BLOCK>().0;
        for ((extrapolated, primal), free) in
            extrapolated.iter_mut().zip_inline(&self.estimates[level].primal).zip_inline(&self.free)
        {
            *extrapolated = array_inline(|lane| primal[lane] & free[lane]);
        }
        self.stencil.fill_ghosts(&mut self.extrapolated);
    }

    /// Raises the duals of targets that are covered less than once, and lowers the rest. Returns their sum, which may
    /// be too low if it saturates. That only weakens the bound.
    #[inline(always)]
    fn update_duals(&mut self, level: usize) -> i32 {
        let stencil = self.stencil;
        let row = &mut self.estimates[level].duals;
        let mut sums = [0u16; BLOCK];
        // Aiming a little high makes up for steps being rounded down.
        let aim = FULL + i16::MAX / self.rates[1].max(2);
        let blocks = row[stencil.margin..].as_chunks_mut::<BLOCK>().0;
        for (at, (duals, uncovered)) in blocks.iter_mut().zip_inline(&self.uncovered).enumerate() {
            let cover = gather(&self.extrapolated, at, &stencil.backward);
            let mut moved = *duals;
            let uncovered = *uncovered;
            for lane in 0..BLOCK {
                let step = scaled(aim.saturating_sub(cover[lane]), self.rates[1]);
                moved[lane] = moved[lane].wrapping_add(step).clamp(0, ONE) & uncovered[lane];
                sums[lane] = sums[lane].saturating_add(moved[lane] as u16);
            }
            *duals = moved;
        }
        stencil.fill_ghosts(row);
        sums.iter().map(|&sum| i32::from(sum)).sum()
    }

    /// Computes the loads, and moves the fractional covering towards the cells whose loads exceed 1. Returns the sum
    /// of those excesses, or `None` if it may have saturated.
    #[inline(always)]
    fn update_primal(&mut self, level: usize) -> Option<i32> {
        let stencil = self.stencil;
        let Estimate { duals, primal } = &mut self.estimates[level];
        let mut sums = [0i16; BLOCK];
        let extrapolated_blocks = self.extrapolated[stencil.margin..].as_chunks_mut::<BLOCK>().0;
        let blocks = primal
            .iter_mut()
            .zip_inline(extrapolated_blocks)
            .zip_inline(self.loads.iter_mut().zip_inline(&self.free));
        for (at, ((primal, extrapolated), (loads, free))) in blocks.enumerate() {
            let load = gather(duals, at, &stencil.forward);
            let old = *primal;
            let free = *free;
            let mut moved = old;
            let mut beyond = old;
            for lane in 0..BLOCK {
                let excess = load[lane].wrapping_sub(ONE);
                sums[lane] = sums[lane].saturating_add(excess.max(0) & free[lane]);
                moved[lane] =
                    old[lane].wrapping_add(scaled(excess, self.rates[0])).clamp(0, FULL) & free[lane];
                beyond[lane] = moved[lane].wrapping_add(moved[lane]).wrapping_sub(old[lane]) & free[lane];
            }
            *primal = moved;
            *extrapolated = beyond;
            *loads = load;
        }
        stencil.fill_ghosts(&mut self.extrapolated);
        let saturated = sums.iter().fold(0, |most, &sum| sum.max(most)) >= i16::MAX - ONE;
        (!saturated).then(|| sums.iter().map(|&sum| i32::from(sum)).sum())
    }
}

#[inline(always)]
fn scaled(value: i16, rate: i16) -> i16 {
    ((i32::from(value) * i32::from(rate)) >> 16) as i16
}
