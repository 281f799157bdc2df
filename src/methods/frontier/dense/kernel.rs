//! Taking one panel of one digit through the steps of a batch.

use std::ops::Range;

use super::batch::{Batch, LANES, Panel};
use super::blocks::Block;
use super::columns::Columns;
use super::routes::Leg;
use super::word::{Word, cheaper};
use crate::base::arithmetic::vectorised;
use crate::base::inlined::{InlineArray, InlineIterator, array_inline};

const CACHE_LINE: usize = 64;

/// What all the panels of one digit share.
pub struct Kernel<'a> {
    pub batch: &'a Batch,
    pub word: Word,
    /// The costs that have a plane before, between and after the steps. Each list is in order.
    pub costs: &'a [Vec<u32>],
    /// The planes before the steps.
    pub old: Vec<&'a [u64]>,
}

/// The planes of one block before a step.
enum Sources<'a> {
    Apart(&'a [&'a [u64]]),
    /// One after another in a list, each with so many words.
    Together(&'a [u64], usize),
}

/// One thread's room for a block of one kind, in which it stays while it goes through the steps.
struct Bench<'a> {
    kind: usize,
    /// The planes as they stand, one after another, and room for the next.
    held: &'a mut [u64],
    next: &'a mut [u64],
    waiting: Vec<Leg>,
}

impl Kernel<'_> {
    /// Works out a panel's pieces of the new planes. `new` has the first piece of each plane, then the second, and so on.
    pub fn fill(&self, panel: &Panel, new: &mut [&mut [u64]], scratch: &mut Vec<u64>) {
        match panel {
            Panel::Chunk { first } => {
                for (new, &cost) in new.iter_mut().zip(&self.costs[1]) {
                    self.gather::<1>([0, 0], &Sources::Apart(&self.old), cost, new, *first, &mut Vec::new());
                }
            }
            Panel::Tiles(columns, tiles) => {
                self.fill_tiles(columns, tiles.clone(), new, &mut self.bench(scratch, 0, 1));
            }
            Panel::Block(block) => self.fill_block(block, new, &mut self.bench(scratch, block.kind, 1)),
            Panel::Interleaved(groups) => {
                for kind in groups.chunk_by(|one, other| one[0].kind == other[0].kind) {
                    let mut bench = self.bench(scratch, kind[0][0].kind, LANES);
                    for group in kind {
                        self.fill_interleaved(group, new, &mut bench);
                    }
                }
            }
        }
    }

    /// There is a piece for each new row.
    fn fill_tiles(&self, columns: &Columns, tiles: Range<usize>, new: &mut [&mut [u64]], bench: &mut Bench) {
        let [old_rows, new_rows] = &columns.rows;
        let planes = self.costs[self.costs.len() - 1].len();
        for tile in &columns.tiles[tiles] {
            let mut rows = bench.held.chunks_exact_mut(columns.width);
            for plane in &self.old {
                for (row, words) in old_rows.iter().zip_inline(&mut rows) {
                    if tile[row.tail].first().is_none_or(|segment| segment.length < columns.width) {
                        words.fill(0);
                    }
                    for segment in &tile[row.tail] {
                        let old = &plane[row.first + segment.in_row..][..segment.length];
                        words[segment.in_tile..][..segment.length].copy_from_slice(old);
                    }
                }
            }
            self.take_steps::<1>(0..self.batch.transfers.len(), bench);
            let mut rows = bench.held.chunks_exact(columns.width);
            for plane in 0..planes {
                let pieces = new[plane..].iter_mut().step_by(planes);
                for ((row, piece), words) in new_rows.iter().zip_inline(pieces).zip_inline(&mut rows) {
                    for segment in &tile[row.tail] {
                        let new = piece.split_off_mut(..segment.length).expect("a piece has all its tiles");
                        new.copy_from_slice(&words[segment.in_tile..][..segment.length]);
                    }
                }
            }
        }
    }

    /// The first step reads the old planes, and the last writes the new.
    fn fill_block(&self, block: &Block, new: &mut [&mut [u64]], bench: &mut Bench) {
        let old: Vec<&[u64]> = self.old.iter().map(|plane| &plane[block.firsts[0]..]).collect();
        let states = &self.batch.states[block.kind];
        let last = self.batch.transfers.len() - 1;
        let mut sources = Sources::Apart(&old);
        if last > 0 {
            for (at, &cost) in self.costs[1].iter().enumerate() {
                let held = &mut bench.held[at * states[1]..][..states[1]];
                self.gather::<1>([0, block.kind], &sources, cost, held, 0, &mut bench.waiting);
            }
            self.take_steps::<1>(1..last, bench);
            sources = Sources::Together(bench.held, states[last]);
        }
        for (new, &cost) in new.iter_mut().zip(&self.costs[last + 1]) {
            self.gather::<1>([last, block.kind], &sources, cost, new, 0, &mut bench.waiting);
        }
    }

    /// The blocks are copied into the lanes of one block, so that even a single state is a vector.
    fn fill_interleaved(&self, group: &[Block], new: &mut [&mut [u64]], bench: &mut Bench) {
        let states = self.batch.states[bench.kind][0];
        for (at, plane) in self.old.iter().enumerate() {
            // An idle lane repeats a block.
            let lanes = array_inline(|lane| &plane[group[lane % group.len()].firsts[0]..]);
            interleave(lanes, &mut bench.held.as_chunks_mut().0[at * states..][..states]);
        }
        self.take_steps::<LANES>(0..self.batch.transfers.len(), bench);
        let states = group[0].states;
        for (plane, vectors) in new.iter_mut().zip(bench.held.as_chunks::<LANES>().0.chunks(states)) {
            for (lane, block) in (0..LANES).zip_inline(group) {
                for (word, vector) in plane[block.firsts[1]..][..states].iter_mut().zip_inline(vectors) {
                    *word = vector[lane];
                }
            }
        }
    }

    /// Each of its two lists can hold the block at any step, and starts at a line of the cache.
    fn bench<'s>(&self, scratch: &'s mut Vec<u64>, kind: usize, lanes: usize) -> Bench<'s> {
        let line = CACHE_LINE / size_of::<u64>();
        let words =
            self.batch.states[kind].iter().zip(self.costs).map(|(states, costs)| states * costs.len());
        let length = (lanes * words.max().unwrap_or(0)).next_multiple_of(line);
        if scratch.len() < 2 * length + line {
            scratch.resize(2 * length + line, 0);
        }
        let start = scratch.as_ptr().align_offset(CACHE_LINE).min(line);
        let (held, next) = scratch[start..][..2 * length].split_at_mut(length);
        Bench { kind, held, next, waiting: Vec::new() }
    }

    fn take_steps<const WIDTH: usize>(&self, steps: Range<usize>, bench: &mut Bench) {
        let states = &self.batch.states[bench.kind];
        for step in steps {
            let sources = Sources::Together(bench.held, WIDTH * states[step]);
            let length = WIDTH * states[step + 1];
            for (at, &cost) in self.costs[step + 1].iter().enumerate() {
                let new = &mut bench.next[at * length..][..length];
                self.gather::<WIDTH>([step, bench.kind], &sources, cost, new, 0, &mut bench.waiting);
            }
            std::mem::swap(&mut bench.held, &mut bench.next);
        }
    }

    /// Works out the words of one cost after a step, for a kind of block, from the state numbered `first` on.
    ///
    /// The sums wrap, since a tile also works out words for its gaps. No bound holds for those, but no state needs them.
    #[inline(never)]
    fn gather<const WIDTH: usize>(
        &self,
        [step, kind]: [usize; 2],
        sources: &Sources,
        new_cost: u32,
        new: &mut [u64],
        first: usize,
        waiting: &mut Vec<Leg>,
    ) {
        let transfer = &self.batch.transfers[step];
        let source = |cost: u32| {
            let at = self.costs[step].binary_search(&cost).ok()?;
            let words = match *sources {
                Sources::Apart(planes) => planes[at],
                Sources::Together(words, length) => &words[at * length..],
            };
            Some(words.as_chunks::<WIDTH>().0)
        };
        new.fill(0);
        let new = new.as_chunks_mut::<WIDTH>().0;
        vectorised(
            #[inline(always)]
            || {
                for &(leg, cost) in &transfer.legs[kind] {
                    if self.word.has_cost() {
                        let (price, count_mask) = (self.word.price(cost), self.word.count_mask());
                        let join =
                            |known: u64, more: u64| cheaper(known, more.wrapping_sub(price), count_mask);
                        transfer.routes.follow(leg, source(0).unwrap_or_default(), new, first, waiting, join);
                    } else if let Some(old) = new_cost.checked_sub(cost).and_then(source) {
                        transfer.routes.follow(leg, old, new, first, waiting, u64::wrapping_add);
                    }
                }
            },
        );
    }
}

fn interleave(lanes: [&[u64]; LANES], vectors: &mut [[u64; LANES]]) {
    let lanes = lanes.map_inline(|lane| &lane[..vectors.len()]);
    for (at, vector) in vectors.iter_mut().enumerate() {
        for (word, lane) in vector.iter_mut().zip_inline(lanes) {
            *word = lane[at];
        }
    }
}
