//! One thread's share of the patterns, each with its block of counts.

use rustc_hash::FxHashMap;

use super::matchings::{DEAD, Edit, MAX_PLACES, Matchings};
use super::patterns::{Pattern, Step};

/// The sizes of the blocks.
#[derive(Clone, Copy)]
pub struct Format {
    /// For each number of ends, the counts in a block.
    pub lengths: [usize; MAX_PLACES + 1],
    /// The words in each count, the least first.
    pub limbs: usize,
}

#[derive(Default)]
pub struct Shard {
    pub patterns: Vec<Pattern>,
    /// Where each pattern's block starts among the words, and then where the last one ends.
    starts: Vec<usize>,
    pub words: Vec<u64>,
}

/// The moves that lead to one shard in one step.
#[derive(Default)]
pub struct Arrivals {
    /// For each shard that they come from.
    lists: Vec<Vec<Arrival>>,
    numbers: FxHashMap<Pattern, u32>,
}

struct Arrival {
    from: u32,
    to: u32,
    edit: Edit,
}

impl Arrivals {
    pub fn len(&self) -> usize {
        self.lists.iter().map(Vec::len).sum()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Arrival>() * self.len() + 2 * size_of::<(Pattern, u32)>() * self.numbers.len()
    }

    pub fn edits(&self) -> impl Iterator<Item = Edit> {
        self.lists.iter().flatten().map(|arrival| arrival.edit)
    }
}

impl Shard {
    pub fn new(patterns: Vec<Pattern>, words: Vec<u64>, format: &Format) -> Self {
        let mut shard = Self { patterns, starts: Vec::new(), words };
        shard.lay_out(format);
        shard
    }

    #[inline]
    fn block(&self, number: usize) -> &[u64] {
        &self.words[self.starts[number]..self.starts[number + 1]]
    }

    pub fn bytes(&self) -> usize {
        size_of::<u64>() * (self.starts.last().unwrap_or(&0) + 2 * self.patterns.len())
    }

    /// Finds the patterns that a step makes of those old ones that `is_mine` accepts.
    #[inline(always)]
    pub fn gather(
        &mut self,
        old: &[Self],
        step: &Step,
        is_mine: impl Fn(Pattern) -> bool,
        arrivals: &mut Arrivals,
    ) {
        let Arrivals { lists, numbers } = arrivals;
        self.patterns.clear();
        numbers.clear();
        lists.resize_with(old.len(), Vec::new);
        for (shard, list) in old.iter().zip(lists) {
            list.clear();
            for (from, &pattern) in shard.patterns.iter().enumerate() {
                if !is_mine(pattern) || shard.block(from).iter().all(|&word| word == 0) {
                    continue;
                }
                step.make_moves(pattern, |after, edit| {
                    let to = *numbers.entry(after).or_insert_with(|| {
                        self.patterns.push(after);
                        self.patterns.len() as u32 - 1
                    });
                    list.push(Arrival { from: from as u32, to, edit });
                });
            }
        }
    }

    /// Works out where the blocks start.
    pub fn lay_out(&mut self, format: &Format) {
        self.starts.clear();
        let mut start = 0;
        for pattern in &self.patterns {
            self.starts.push(start);
            start += format.lengths[pattern.ends()] * format.limbs;
        }
        self.starts.push(start);
    }

    /// Adds the old blocks into its own. Returns the number of words that it read, or `None` if a count overflowed.
    pub fn fill(
        &mut self,
        old: &[Self],
        arrivals: &Arrivals,
        matchings: &Matchings,
        limbs: usize,
    ) -> Option<usize> {
        let length = self.starts[self.patterns.len()];
        self.words.clear();
        self.words.reserve_exact(length);
        self.words.resize(length, 0);
        let mut read = 0;
        for (shard, list) in old.iter().zip(&arrivals.lists) {
            for &Arrival { from, to, edit } in list {
                let source = shard.block(from as usize);
                let target = &mut self.words[self.starts[to as usize]..self.starts[to as usize + 1]];
                let table = matchings.table(edit);
                // The compiler makes a loop of its own for each of the usual lengths.
                let has_overflowed = match limbs {
                    1 => add_block(source, table, target, 1),
                    2 => add_block(source, table, target, 2),
                    3 => add_block(source, table, target, 3),
                    _ => add_block(source, table, target, limbs),
                };
                if has_overflowed {
                    return None;
                }
                read += source.len();
            }
        }
        Some(read)
    }

    /// Gives each count of so many words one more.
    pub fn lengthen(&mut self, limbs: usize) {
        let mut longer = Vec::with_capacity(self.words.len() / limbs * (limbs + 1));
        for count in self.words.chunks_exact(limbs) {
            longer.extend_from_slice(count);
            longer.push(0);
        }
        self.words = longer;
    }
}

/// Adds each count to the one that the table names, and says whether any overflowed.
#[inline(always)]
fn add_block(source: &[u64], table: &[u32], target: &mut [u64], limbs: usize) -> bool {
    let mut has_overflowed = false;
    let table = &table[..table.len().min(source.len() / limbs)];
    for (from, &to) in table.iter().enumerate() {
        if to != DEAD {
            let more = &source[from * limbs..][..limbs];
            let count = &mut target[to as usize * limbs..][..limbs];
            let mut carry = false;
            for limb in 0..limbs {
                (count[limb], carry) = count[limb].carrying_add(more[limb], carry);
            }
            has_overflowed |= carry;
        }
    }
    has_overflowed
}
