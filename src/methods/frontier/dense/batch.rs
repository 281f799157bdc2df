//! Some steps that are taken together, and how their states are shared out.
//!
//! Bringing a word from memory takes as long as several steps do in the cache. So a *batch* of steps is taken a *panel*
//! of states at a time. A row of a board is usually three batches, as its steps move down the order of variables.
//!
//! | the steps touch | a panel is |
//! |---|---|
//! | the first variables | some [tiles](super::columns) |
//! | the middle ones | a [block](super::blocks) |
//! | the last ones, where runs are too short for vectors | many tiny blocks, interleaved eight at a time |
//! | too many of them for any of those | a chunk of the new states, in a batch of one step |

use std::ops::Range;
use std::sync::Arc;

use super::blocks::{Block, Blocks};
use super::columns::{Columns, TileSets};
use super::rewrites::Rewrite;
use super::routes::{Leg, Routes};
use super::sets::{Set, Sets};
use super::step::Step;
use crate::base::sorting::Arrange;

/// How many blocks of one kind are interleaved. A state of each then fills a line of the cache.
pub const LANES: usize = 8;

/// A batch's tiles make at most this many panels. Each needs a piece of every row.
const PANELS_OF_TILES: usize = 32;

/// A block this many times too large spills from the second cache, but still beats a pass through memory for each step.
const OVERSIZE: usize = 4;

/// Blocks are made smaller for up to this many costs. With more, the [schedule](super::schedule) goes cost by
/// cost, and its room depends on the number of steps instead.
const MOST_SHARERS: usize = 8;

/// The sizes that suit the caches, in words. The tests make them tiny.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub chunk: usize,
    /// Of a block or a tile.
    pub block: usize,
    pub narrowest_tile: usize,
    pub interleaved_block: usize,
    pub interleaved_panel: usize,
}

impl Sizes {
    /// Two blocks take half of a core's second cache.
    pub const USUAL: Self = Self {
        chunk: 1 << 13,
        block: 1 << 15,
        narrowest_tile: 64,
        interleaved_block: 1 << 9,
        interleaved_panel: 1 << 16,
    };

    /// The words that a thread can keep in the cache.
    pub fn cached_words(self) -> usize {
        2 * self.block
    }

    /// The sizes in states, for a batch that takes the planes of so many costs together.
    pub fn shared_by(self, costs: usize) -> Self {
        let sharers = costs.clamp(1, MOST_SHARERS);
        Self {
            block: self.block.div_ceil(sharers),
            interleaved_block: self.interleaved_block.div_ceil(sharers.isqrt()),
            interleaved_panel: self.interleaved_panel.div_ceil(sharers.isqrt()),
            ..self
        }
    }
}

/// The new states that one thread works out at a time.
pub enum Panel {
    Tiles(Arc<Columns>, Range<usize>),
    Block(Block),
    /// Groups of up to [`LANES`] blocks of one kind. Their new states are numbered from the start of the panel.
    Interleaved(Vec<Vec<Block>>),
    /// From the state that has this number.
    Chunk {
        first: usize,
    },
}

#[derive(Default)]
pub struct Panels {
    pub list: Vec<Panel>,
    /// The new states in order, cut into pieces: the panel that each belongs to, and its length.
    pub pieces: Vec<[usize; 2]>,
}

/// The next batch, before its routes are found.
pub struct Outline {
    /// For each kind of block, its sets before, between and after the steps.
    kinds: Vec<Vec<Set>>,
    /// The diagram that those are in, if it is not that of the whole sweep.
    own_sets: Option<Sets>,
    panels: Panels,
    /// How many steps it takes.
    pub length: usize,
}

pub struct Batch {
    pub panels: Panels,
    /// For each kind of block, how many states it has before, between and after the steps.
    pub states: Vec<Vec<usize>>,
    pub transfers: Vec<Transfer>,
}

/// One step, ready to be taken.
pub struct Transfer {
    pub routes: Routes,
    /// For each kind of block: the route and the cost of each rewrite that moves any of it.
    pub legs: Vec<Vec<(Leg, u32)>>,
    /// The costs that those have, in order.
    pub costs: Vec<u32>,
}

impl Outline {
    /// The batch that starts with the first of these steps.
    pub fn of(sets: &Sets, steps: &[Step], sizes: Sizes) -> Self {
        let states = sets.size(steps[0].ends[1]) as usize;
        // Few states make few blocks of each kind, unless the blocks are smaller.
        let tiny = (states / (8 * LANES)).clamp(1, sizes.interleaved_block) as u64;
        let steps = match Blocks::of_most(sets, steps, tiny) {
            Some(blocks) => match Panels::interleaved(&blocks.list(), sizes.interleaved_panel) {
                Some(panels) => return Self::new(blocks.kinds, panels),
                None => steps,
            },
            // The batch stops where the next can be interleaved.
            None => {
                let is_coarse = |&at: &usize| Blocks::of(sets, &steps[at..=at], tiny).is_none();
                &steps[..=(1..steps.len()).take_while(is_coarse).count()]
            }
        };
        Self::in_blocks(sets, steps, sizes.block)
            .or_else(|| Self::in_tiles(sets, steps, sizes))
            .or_else(|| Self::in_blocks(sets, steps, OVERSIZE * sizes.block))
            .unwrap_or_else(|| Self::in_chunks(&steps[0], states, sizes.chunk))
    }

    fn in_blocks(sets: &Sets, steps: &[Step], most_states: usize) -> Option<Self> {
        let blocks = Blocks::of_most(sets, steps, most_states as u64)?;
        let mut panels = Panels::default();
        for block in blocks.list() {
            panels.push(Panel::Block(block), block.states);
        }
        Some(Self::new(blocks.kinds, panels))
    }

    fn in_tiles(sets: &Sets, steps: &[Step], sizes: Sizes) -> Option<Self> {
        let (columns, TileSets { sets, layers }) =
            Columns::of_most(sets, steps, sizes.narrowest_tile, sizes.block)?;
        Some(Self { own_sets: Some(sets), ..Self::new(vec![layers], Panels::tiled(columns)) })
    }

    fn in_chunks(step: &Step, states: usize, chunk: usize) -> Self {
        let mut panels = Panels::default();
        for first in (0..states).step_by(chunk) {
            panels.push(Panel::Chunk { first }, chunk.min(states - first));
        }
        Self::new(vec![step.ends.into()], panels)
    }

    fn new(kinds: Vec<Vec<Set>>, panels: Panels) -> Self {
        Self { length: kinds[0].len() - 1, kinds, own_sets: None, panels }
    }

    /// Finds the routes of its steps, which are the first of these.
    pub fn routed(self, sets: &Sets, steps: &[Step]) -> Batch {
        let Self { kinds, own_sets, panels, length } = self;
        let sets = own_sets.as_ref().unwrap_or(sets);
        let mut transfers = Vec::new();
        for (at, step) in steps[..length].iter().enumerate() {
            let mut routes = Routes::default();
            let mut legs = vec![Vec::new(); kinds.len()];
            let mut costs = Vec::new();
            for Rewrite { touches, cost } in &step.rewrites {
                let found = routes.add(sets, kinds.iter().map(|own| [own[at], own[at + 1]]), touches);
                if found.iter().any(Option::is_some) {
                    costs.push(*cost);
                }
                for (legs, leg) in legs.iter_mut().zip(found) {
                    legs.extend(leg.map(|leg| (leg, *cost)));
                }
            }
            costs.sort_unstable();
            costs.dedup();
            transfers.push(Transfer { routes, legs, costs });
        }
        let sizes = |own: &Vec<Set>| own.iter().map(|&set| sets.size(set) as usize).collect();
        Batch { panels, states: kinds.iter().map(sizes).collect(), transfers }
    }
}

impl Batch {
    /// The words in which a thread holds one plane of a block between the steps.
    pub fn buffer_words(&self) -> usize {
        let lanes = match self.panels.list.first() {
            None | Some(Panel::Chunk { .. }) => 0,
            Some(Panel::Tiles(..) | Panel::Block(_)) => 1,
            Some(Panel::Interleaved(_)) => LANES,
        };
        lanes * self.states.iter().flatten().max().unwrap_or(&0)
    }
}

impl Panels {
    /// Adds a panel that is one piece.
    fn push(&mut self, panel: Panel, states: usize) {
        self.pieces.push([self.list.len(), states]);
        self.list.push(panel);
    }

    /// The number of new states.
    pub fn states(&self) -> usize {
        self.pieces.iter().map(|[_, length]| length).sum()
    }

    fn tiled(columns: Columns) -> Self {
        let columns = Arc::new(columns);
        let each = columns.tiles.len().div_ceil(PANELS_OF_TILES).max(1);
        let mut panels = Self::default();
        // For each panel and each tail, how many columns it has there.
        let mut lengths: Vec<Vec<usize>> = Vec::new();
        for (tiles, first) in columns.tiles.chunks(each).zip((0..).step_by(each)) {
            panels.list.push(Panel::Tiles(columns.clone(), first..first + tiles.len()));
            let length = |tail: usize| tiles.iter().flat_map(|tile| &tile[tail]).map(|it| it.length).sum();
            lengths.push((0..tiles[0].len()).map(length).collect());
        }
        for row in &columns.rows[1] {
            panels
                .pieces
                .extend(lengths.iter().enumerate().map(|(panel, lengths)| [panel, lengths[row.tail]]));
        }
        panels
    }

    /// Gathers the blocks into panels of about so many states, unless over half of the lanes would be idle. The last
    /// panels are smaller, so that the threads finish together.
    fn interleaved(mut blocks: &[Block], panel_states: usize) -> Option<Self> {
        let mut panels = Self::default();
        let mut room = 0;
        let end = blocks.last().map_or(0, |block| block.firsts[1] + block.states);
        while let Some(&Block { firsts: [_, first], .. }) = blocks.first() {
            let states = ((end - first) / 3).clamp(panel_states.div_ceil(4), panel_states);
            let length = blocks.partition_point(|block| block.firsts[1] < first + states);
            let mut own = blocks.split_off(..length)?.to_vec();
            for block in &mut own {
                block.firsts[1] -= first;
            }
            own.arrange_by_key(|block| block.kind);
            let kinds = own.chunk_by(|one, other| one.kind == other.kind);
            let groups: Vec<Vec<Block>> = kinds.flat_map(|kind| kind.chunks(LANES)).map(Vec::from).collect();
            room += groups.iter().map(|group| LANES * group[0].states).sum::<usize>();
            panels.push(Panel::Interleaved(groups), own.iter().map(|block| block.states).sum());
        }
        (2 * panels.states() >= room).then_some(panels)
    }
}
