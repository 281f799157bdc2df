//! Domino shuffling on the Aztec diamond, after Elkies, Kuperberg, Larsen and Propp.
//!
//! The possible dominoes of the diamond of order `k` are the sides of `k²` blocks of 2x2 cells. Take
//! a uniform tiling of order `k - 1`, and in each block remove a pair of dominoes, move a single
//! one to the opposite side, or fill an empty block with a pair by the toss of a coin. The result is
//! a uniform tiling of order `k`.

use rand::Rng;
use rand::rngs::ChaCha8Rng;

use super::tiling_sampler::TilingSampler;
use crate::base::control::{Control, Meter};
use crate::base::error::{Error, Result};
use crate::base::inlined::InlineArray;
use crate::geometry::{Cell, Picture, Side};
use crate::model::Placement;
use crate::plan::Share;
use crate::puzzles::tiling::region::Region;

const MAX_SAMPLED_ORDER: u32 = 1000;
const MAX_SHARED_ORDER: u32 = 500;

/// A region that is the whole diamond of this order.
pub struct Diamond {
    region: Region,
    order: u32,
}

impl Diamond {
    fn new(region: &Region, order: u32, limit: u32, task: &str) -> Result<Self> {
        if order > limit {
            return Err(Error::TooLarge(format!(
                "'aztec:{order}' is past the limit of order {limit} for {task}"
            )));
        }
        Ok(Self { region: region.clone(), order })
    }

    pub fn sampler(region: &Region, order: u32) -> Result<Self> {
        Self::new(region, order, MAX_SAMPLED_ORDER, "drawing tilings")
    }

    /// The share of tilings with each domino, by shuffling probabilities. None is ever forced or ruled out.
    ///
    /// A block holds either pair equally often, so a side's new share is the opposite side's old one
    /// and half of what the four old shares lack of 1.
    pub fn shares(region: &Region, order: u32, control: &Control) -> Result<Vec<(Placement, Share)>> {
        let diamond = Self::new(region, order, MAX_SHARED_ORDER, "a heat map of dominoes")?;
        let shuffle = |[west, east, south, north]: [f64; 4]| {
            let created = (1.0 - (west + east) - (south + north)) / 2.0;
            [east, west, north, south].map_inline(|moved| moved + created)
        };
        let shares = diamond.grow(order, shuffle, control)?;
        let share = |domino: Placement| (domino, Share::Some(shares[domino.index()].clamp(0.0, 1.0)));
        Ok(region.dominoes().map(share).collect())
    }

    /// A uniform tiling of the diamond of a lower order in the middle of this one, on just its own cells.
    pub fn grown(&self, order: u32, rng: &mut ChaCha8Rng, control: &Control) -> Result<Picture> {
        let mut picture = self.region.picture(self.tiling(order, rng, control)?);
        // Each shuffle moves a domino to a cell of the other colour, and it should keep its own.
        for tile in picture.tiles.iter_mut() {
            tile.kind ^= (self.order - order) % 2;
        }
        let from_middle = |at: i32| (2 * at + 1).abs_diff(2 * self.order as i32);
        let board =
            self.region.board.keeping(|cell| from_middle(cell.file) + from_middle(cell.rank) <= 2 * order)?;
        Ok(Picture { board: Some(board), ..picture })
    }

    fn tiling(&self, order: u32, rng: &mut ChaCha8Rng, control: &Control) -> Result<Vec<Placement>> {
        let shuffle = |sides: [bool; 4]| match sides {
            [false, false, false, false] => {
                let upright = rng.next_u32() & 1 == 1;
                [upright, upright, !upright, !upright]
            }
            [true, true, ..] | [.., true, true] => [false; 4],
            [west, east, south, north] => [east, west, north, south],
        };
        let laid = self.grow(order, shuffle, control)?;
        Ok((0..laid.len()).filter(|&at| laid[at]).map(Placement::at).collect())
    }

    /// A value for each placement, from shuffling the west, east, south and north sides of every block, up to an order.
    fn grow<T: Copy + Default>(
        &self,
        order: u32,
        mut shuffle: impl FnMut([T; 4]) -> [T; 4],
        control: &Control,
    ) -> Result<Vec<T>> {
        let meter = Meter::new(control, (1..=u64::from(order)).map(|order| order * order).sum());
        let mut values = vec![T::default(); 2 * self.region.board.box_len()];
        let middle = self.order as i32 - 1;
        for reach in 0..order as i32 {
            for file in middle - reach..=middle + reach {
                let height = reach - (file - middle).abs();
                for rank in (middle - height..=middle + height).step_by(2) {
                    let sides = self.sides(Cell::new(file, rank));
                    let shuffled = shuffle(sides.map_inline(|side| values[side]));
                    for at in 0..4 {
                        values[sides[at]] = shuffled[at];
                    }
                }
            }
            meter.advance((reach as u64 + 1).pow(2))?;
        }
        Ok(values)
    }

    /// The sides of the block with this bottom left cell.
    #[inline]
    fn sides(&self, corner: Cell) -> [usize; 4] {
        use Side::{East, North};
        [(corner, North), (corner + East.step(), North), (corner, East), (corner + North.step(), East)]
            .map_inline(|(cell, side)| self.region.onward(cell, side).index())
    }
}

impl TilingSampler for Diamond {
    fn draw(&self, rng: &mut ChaCha8Rng, control: &Control) -> Result<Vec<Placement>> {
        self.tiling(self.order, rng, control)
    }
}
