//! Taking one panel of one digit through the steps of a batch.

use super::batch::{Batch, LANES, Panel};
use super::blocks::Block;
use super::columns::{Columns, Segment};
use super::routes::Leg;
use super::schedule::{Schedule, Task};
use super::word::{Word, cheaper};
use crate::base::arithmetic::vectorised;
use crate::base::inlined::{InlineArray, InlineIterator, array_inline};

const CACHE_LINE: usize = 64;

/// What all the panels of one digit share.
pub struct Kernel<'a> {
    pub batch: &'a Batch,
    pub word: Word,
    pub schedule: &'a Schedule,
    /// The planes before the steps.
    pub old: Vec<&'a [u64]>,
}

/// The planes of one block before a step.
enum Sources<'a> {
    /// They are parts of the old planes.
    Old(&'a [&'a [u64]]),
    /// They are in a bench's buffers.
    Held(&'a [&'a mut [u64]]),
}

/// One thread's room for a block of one kind, in which it stays while it goes through the steps.
struct Bench<'a> {
    kind: usize,
    /// Each can hold one plane of the block at any stage. One is taken out of the list while it is written, so that the
    /// others can be read.
    buffers: Vec<&'a mut [u64]>,
    waiting: Vec<Leg>,
}

impl Kernel<'_> {
    /// Works out a panel's pieces of the new planes. `new` has the first piece of each plane, then the second, and so on.
    pub fn fill(&self, panel: &Panel, new: &mut [&mut [u64]], scratch: &mut Vec<u64>) {
        match panel {
            Panel::Chunk { first } => {
                for (plane, new) in new.iter_mut().enumerate() {
                    let task = Task { stage: 1, plane };
                    self.gather::<1>(task, 0, Sources::Old(&self.old), new, *first, &mut Vec::new());
                }
            }
            Panel::Tiles(columns, tiles) => {
                let mut bench = self.bench(scratch, 0, 1);
                for tile in &columns.tiles[tiles.clone()] {
                    self.fill_tile(columns, tile, new, &mut bench);
                }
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

    /// `new` has a piece for each new row and each plane, row by row. The tile takes its words off the front of each.
    fn fill_tile(&self, columns: &Columns, tile: &[Vec<Segment>], new: &mut [&mut [u64]], bench: &mut Bench) {
        let [old_rows, new_rows] = &columns.rows;
        let load = |plane: usize, buffer: &mut [u64]| {
            for (row, words) in old_rows.iter().zip_inline(buffer.chunks_exact_mut(columns.width)) {
                if tile[row.tail].first().is_none_or(|segment| segment.length < columns.width) {
                    words.fill(0);
                }
                for segment in &tile[row.tail] {
                    let old = &self.old[plane][row.first + segment.in_row..][..segment.length];
                    words[segment.in_tile..][..segment.length].copy_from_slice(old);
                }
            }
        };
        let store = |plane: usize, buffer: &[u64]| {
            let pieces = new[plane..].iter_mut().step_by(self.schedule.new_costs().len());
            let rows = buffer.chunks_exact(columns.width);
            for ((row, piece), words) in new_rows.iter().zip_inline(pieces).zip_inline(rows) {
                for segment in &tile[row.tail] {
                    let new = piece.split_off_mut(..segment.length).expect("a piece has all its tiles");
                    new.copy_from_slice(&words[segment.in_tile..][..segment.length]);
                }
            }
        };
        self.take_steps::<1>(bench, load, store);
    }

    /// Nothing is copied: the first step reads the old planes, and the last writes the new.
    fn fill_block(&self, block: &Block, new: &mut [&mut [u64]], bench: &mut Bench) {
        let old: Vec<&[u64]> = self.old.iter().map(|plane| &plane[block.firsts[0]..]).collect();
        for &task @ Task { stage, plane } in &self.schedule.tasks {
            if stage == 0 {
                continue;
            }
            let at = self.schedule.buffers[stage][plane];
            let buffer = std::mem::take(&mut bench.buffers[at]);
            let sources = if stage == 1 { Sources::Old(&old) } else { Sources::Held(&bench.buffers) };
            let words = if stage == self.schedule.last_stage() {
                &mut *new[plane]
            } else {
                &mut buffer[..self.batch.states[block.kind][stage]]
            };
            self.gather::<1>(task, block.kind, sources, words, 0, &mut bench.waiting);
            bench.buffers[at] = buffer;
        }
    }

    /// The blocks are copied into the lanes of one block, so that even a single state is a vector.
    fn fill_interleaved(&self, group: &[Block], new: &mut [&mut [u64]], bench: &mut Bench) {
        // An idle lane repeats a block.
        let firsts: [usize; LANES] = array_inline(|lane| group[lane % group.len()].firsts[0]);
        let load = |plane: usize, buffer: &mut [u64]| {
            interleave(firsts.map_inline(|first| &self.old[plane][first..]), buffer.as_chunks_mut().0);
        };
        let store = |plane: usize, buffer: &[u64]| {
            let vectors = buffer.as_chunks::<LANES>().0;
            for (lane, block) in (0..LANES).zip_inline(group) {
                let words = &mut new[plane][block.firsts[1]..][..vectors.len()];
                for (word, vector) in words.iter_mut().zip_inline(vectors) {
                    *word = vector[lane];
                }
            }
        };
        self.take_steps::<LANES>(bench, load, store);
    }

    /// Divides a thread's scratch space into the schedule's buffers. Each starts at a line of the cache.
    fn bench<'s>(&self, scratch: &'s mut Vec<u64>, kind: usize, lanes: usize) -> Bench<'s> {
        let line = CACHE_LINE / size_of::<u64>();
        let most_states = self.batch.states[kind].iter().copied().fold(1, usize::max);
        let length = (lanes * most_states).next_multiple_of(line);
        let words = self.schedule.buffer_count * length;
        if scratch.len() < words + line {
            scratch.resize(words + line, 0);
        }
        let start = scratch.as_ptr().align_offset(CACHE_LINE).min(line);
        let buffers = scratch[start..][..words].chunks_exact_mut(length).collect();
        Bench { kind, buffers, waiting: Vec::new() }
    }

    /// Takes a block through all the steps. `load` copies its part of an old plane to a buffer, and `store` copies a
    /// buffer to a new plane.
    fn take_steps<const WIDTH: usize>(
        &self,
        bench: &mut Bench,
        load: impl Fn(usize, &mut [u64]),
        mut store: impl FnMut(usize, &[u64]),
    ) {
        for &task @ Task { stage, plane } in &self.schedule.tasks {
            let at = self.schedule.buffers[stage][plane];
            let buffer = std::mem::take(&mut bench.buffers[at]);
            let words = &mut buffer[..WIDTH * self.batch.states[bench.kind][stage]];
            if stage == 0 {
                load(plane, words);
            } else {
                self.gather::<WIDTH>(
                    task,
                    bench.kind,
                    Sources::Held(&bench.buffers),
                    words,
                    0,
                    &mut bench.waiting,
                );
            }
            if stage == self.schedule.last_stage() {
                store(plane, words);
            }
            bench.buffers[at] = buffer;
        }
    }

    /// Works out one plane after a step, for a kind of block, from the state numbered `first` on.
    ///
    /// The sums wrap, since a tile also works out words for its gaps. No bound holds for those, but no state needs them.
    #[inline(never)]
    fn gather<const WIDTH: usize>(
        &self,
        Task { stage, plane }: Task,
        kind: usize,
        sources: Sources,
        new: &mut [u64],
        first: usize,
        waiting: &mut Vec<Leg>,
    ) {
        let Schedule { costs, buffers, .. } = self.schedule;
        let new_cost = costs[stage][plane];
        let step = stage - 1;
        let transfer = &self.batch.transfers[step];
        let source = |cost: u32| {
            let at = costs[step].binary_search(&cost).ok()?;
            let words: &[u64] = match sources {
                Sources::Old(planes) => planes[at],
                Sources::Held(held) => held[buffers[step][at]],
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
