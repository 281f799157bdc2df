//! A hash table of states, each with the number of ways to reach it.
//!
//! A state's *record* is its key, its least cost, and a count for that cost and for each of the next few. The
//! cost includes the price of the unmet cover constraints, so two ways to one key differ by whole pieces. Counts are numbers
//! of several words, all of one length; the sweep lengthens them when a sum carries.

use std::hint::black_box;

use crate::base::inlined::InlineIterator;
use crate::methods::frontier::plan::PIECE;

/// The lengths of the parts of a record.
#[derive(Clone, Copy)]
pub struct Format {
    /// In words.
    pub key: usize,
    /// The number of costs that are counted.
    pub terms: usize,
    /// The words in each count, the least first.
    pub limbs: usize,
}

impl Format {
    /// The same format, in which the compiler knows that keys have `W` words, unless `W` is 0.
    #[inline(always)]
    pub fn with_key<const W: usize>(self) -> Self {
        Self { key: if W == 0 { self.key } else { W }, ..self }
    }

    #[inline(always)]
    pub fn record(self) -> usize {
        self.key + 1 + self.terms * self.limbs
    }

    /// The number of records in some lists.
    pub fn states_in(self, lists: &[&[u64]]) -> usize {
        lists.iter().map(|list| list.len()).sum::<usize>() / self.record()
    }
}

#[derive(Default)]
pub struct Table {
    pub records: Vec<u64>,
    pub len: usize,
    /// For each bucket, one more than the number of its state, or 0. At most half are in use.
    buckets: Vec<u32>,
    /// Whether some count has overflowed, which makes the table worthless.
    pub has_overflowed: bool,
}

/// Mixes a key so that its high bits depend on all of it.
#[inline(always)]
pub fn hash(key: &[u64]) -> u64 {
    key.iter().fold(0u64, |hash, word| {
        let mixed = hash.rotate_left(26) ^ word;
        (mixed ^ mixed >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}

/// Which of so many tables a key belongs in. Their number is a power of two.
#[inline(always)]
pub fn owner(key: &[u64], tables: usize) -> usize {
    if tables == 1 { 0 } else { (hash(key) >> 24) as usize & (tables - 1) }
}

impl Table {
    /// Empties the table, ready for about this many states.
    pub fn reset(&mut self, expected: usize) {
        self.records.clear();
        self.buckets.clear();
        self.buckets.resize((2 * expected + 2).next_power_of_two(), 0);
        (self.len, self.has_overflowed) = (0, false);
    }

    /// Adds ways to reach a state, which is given as its key and its cost. Returns the state's number.
    #[inline(always)]
    pub fn add(&mut self, format: Format, state: &[u64], counts: &[u64]) -> usize {
        let bucket = self.bucket(format, &state[..format.key]);
        if let Some(known) = self.buckets[bucket].checked_sub(1) {
            let record = &mut self.records[known as usize * format.record()..][..format.record()];
            self.has_overflowed |= merge(format, &mut record[format.key..], state[format.key], counts);
            return known as usize;
        }
        self.records.extend_from_slice(&state[..format.key + 1]);
        push_counts(&mut self.records, counts);
        self.len += 1;
        self.buckets[bucket] = self.len as u32;
        if 2 * self.len > self.buckets.len() {
            self.grow(format);
        }
        self.len - 1
    }

    /// Reads what adding these states will need. The reads do not wait for one another, as the additions' would.
    #[inline(always)]
    pub fn prefetch<'a>(&self, format: Format, states: impl Iterator<Item = &'a [u64]> + Clone) {
        let mut all = 0;
        for state in states.clone() {
            all ^= u64::from(self.buckets[self.home(&state[..format.key])]);
        }
        for state in states {
            let end = self.buckets[self.home(&state[..format.key])] as usize * format.record();
            for at in [end.saturating_sub(1), end.saturating_sub(format.record())] {
                all ^= self.records.get(at).copied().unwrap_or(0);
            }
        }
        black_box(all);
    }

    #[inline(always)]
    fn home(&self, key: &[u64]) -> usize {
        (hash(key) >> (64 - self.buckets.len().trailing_zeros())) as usize
    }

    /// The bucket that holds a key, or the empty one where it belongs.
    #[inline(always)]
    fn bucket(&self, format: Format, key: &[u64]) -> usize {
        let is_other = |state: u32| {
            let known = &self.records[state as usize * format.record()..][..format.key];
            known.iter().zip_inline(key).any(|(known, word)| known != word)
        };
        let mut bucket = self.home(key);
        while self.buckets[bucket].checked_sub(1).is_some_and(is_other) {
            bucket = (bucket + 1) & (self.buckets.len() - 1);
        }
        bucket
    }

    #[cold]
    fn grow(&mut self, format: Format) {
        let buckets = 2 * self.buckets.len();
        self.buckets.clear();
        self.buckets.resize(buckets, 0);
        for state in 0..self.len {
            let bucket = self.bucket(format, &self.records[state * format.record()..][..format.key]);
            self.buckets[bucket] = state as u32 + 1;
        }
    }
}

/// The same as `extend_from_slice`, without a call for the usual lengths.
#[inline(always)]
pub fn push_counts(records: &mut Vec<u64>, counts: &[u64]) {
    match *counts {
        [count] => records.push(count),
        [low, high] => {
            records.push(low);
            records.push(high);
        }
        _ => records.extend_from_slice(counts),
    }
}

/// Adds ways of some cost to a known cost and its counts, and says whether a count overflowed.
#[inline(always)]
fn merge(format: Format, known: &mut [u64], cost: u64, more: &[u64]) -> bool {
    let Some((least, counts)) = known.split_first_mut() else { return false };
    let old = std::mem::replace(least, cost.min(*least));
    if let ([count], [more]) = (&mut *counts, more) {
        let if_least = |own: u64, count: u64| if own == *least { count } else { 0 };
        let carry;
        (*count, carry) = if_least(old, *count).overflowing_add(if_least(cost, *more));
        return carry;
    }
    let mut offset = format.terms.min((old.abs_diff(cost) / PIECE) as usize) * format.limbs;
    if cost < old {
        counts.copy_within(..more.len() - offset, offset);
        counts[..std::mem::take(&mut offset)].fill(0);
    }
    let mut has_overflowed = false;
    let (mut carry, mut limbs_left) = (false, format.limbs);
    for (limb, &more) in counts[offset..].iter_mut().zip_inline(more) {
        (*limb, carry) = limb.carrying_add(more, carry);
        limbs_left -= 1;
        if limbs_left == 0 {
            has_overflowed |= std::mem::take(&mut carry);
            limbs_left = format.limbs;
        }
    }
    has_overflowed
}
