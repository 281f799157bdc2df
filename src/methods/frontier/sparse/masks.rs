//! One step's moves as masks on the words of a key.

use super::table::{Format, owner, push_counts};
use super::waiting::Waiting;
use crate::base::inlined::{InlineArray, InlineIterator};
use crate::methods::frontier::labels::{Labels, word_of};
use crate::methods::frontier::plan::{Effect, Field, Move, PIECE, Step};

pub struct Masks<'a> {
    step: &'a Step,
    labels: Option<&'a Labels>,
    /// The [gates](super::waiting::gates) of the steps that follow.
    gates: &'a [usize],
    /// No state may cost more.
    limit: u64,
    /// Whether the last word of a key is its cost, so that ways of different costs do not merge.
    keeps_costs_apart: bool,
    /// For each word of the key: the cover constraints that begin.
    opens: Vec<u64>,
    /// For each word: the slots that every move but the first needs clear.
    blocking: Vec<u64>,
    /// For each move and each word.
    words: Vec<Word>,
    /// For each move, the next that is worth trying if it fails. Those between need all that it does, as a large square
    /// needs the cells of a small one.
    after_failure: Vec<usize>,
}

/// A move can be made if `word & tested == wanted`, and gives `word & kept | raised`.
#[derive(Clone, Copy)]
struct Word {
    tested: u64,
    wanted: u64,
    kept: u64,
    raised: u64,
}

impl Word {
    /// Whether every word that passes its test passes another's.
    fn implies(self, other: Self) -> bool {
        self.tested & other.tested == other.tested && self.wanted & other.tested == other.wanted
    }
}

/// The last word of an arrival: the number of the state that it came from, and of its move.
pub fn origin(arrival: &[u64]) -> (usize, usize) {
    let last = arrival[arrival.len() - 1];
    ((last >> 32) as usize, last as u32 as usize)
}

impl<'a> Masks<'a> {
    pub fn new(
        step: &'a Step,
        labels: Option<&'a Labels>,
        gates: &'a [usize],
        key: usize,
        limit: u32,
        keeps_costs_apart: bool,
    ) -> Self {
        let blank = Word { tested: 0, wanted: 0, kept: u64::MAX, raised: 0 };
        let (mut opens, mut words) = (vec![0; key], vec![blank; key * step.moves.len()]);
        step.new_covers.iter().for_each(|slot| opens[slot / 64] |= 1 << (slot % 64));
        for (next, words) in step.moves.iter().zip(words.chunks_mut(key)) {
            for &(effect, slot) in &next.effects {
                let (word, bit) = (&mut words[slot / 64], 1 << (slot % 64));
                match effect {
                    Effect::RequiresClear => word.tested |= bit,
                    Effect::RequiresRaised => {
                        (word.tested, word.wanted) = (word.tested | bit, word.wanted | bit)
                    }
                    Effect::Clears => word.kept &= !bit,
                    Effect::Raises => word.raised |= bit,
                }
            }
        }
        let blocking = |at: usize| {
            let later = words.iter().skip(key + at).step_by(key);
            later.fold(u64::MAX, |all, word| all & word.tested & !word.wanted)
        };
        let blocking = (0..key).map(blocking).collect();
        let tests: Vec<&[Word]> = words.chunks(key).collect();
        let after_failure = |(at, own): (usize, &&[Word])| {
            let needs_as_much =
                |later: &&&[Word]| own.iter().zip(**later).all(|(own, later)| later.implies(*own));
            at + 1 + tests[at + 1..].iter().take_while(needs_as_much).count()
        };
        let after_failure = tests.iter().enumerate().map(after_failure).collect();
        Self {
            step,
            labels,
            gates,
            limit: u64::from(limit) * PIECE,
            keeps_costs_apart,
            opens,
            blocking,
            words,
            after_failure,
        }
    }

    pub fn moves(&self) -> usize {
        self.step.moves.len()
    }

    /// Makes every move from some records. Each *arrival* is a key, a cost and its [`origin`], and goes to the list
    /// of its key's [`owner`]. One that passes a gate is put by as a record.
    #[inline(always)]
    pub fn arrivals(&self, format: Format, records: &[u64], lists: &mut [Vec<u64>], waiting: &mut Waiting) {
        let key = format.key;
        let (opens, blocking) = (&self.opens[..key], &self.blocking[..key]);
        // A short one can stay in registers.
        let (mut short, mut long) = ([0; 6], Vec::new());
        let arrival = short.get_mut(..key + 2).unwrap_or_else(|| {
            long.resize(key + 2, 0);
            &mut long
        });
        for (record, state) in records.chunks_exact(format.record()).zip_inline(0u64..) {
            let word = |at: usize| record[at] | opens[at];
            let is_blocked = (0..key).fold(0, |raised, at| raised | word(at) & blocking[at]) != 0;
            let mut numbers = match (self.labels, &self.step.vertices.pivot) {
                (Some(labels), Some(pivot)) => labels.moves(record, pivot),
                _ if is_blocked => 0..self.step.moves.len().min(1),
                _ => 0..self.step.moves.len(),
            };
            while let Some(number) = numbers.next() {
                let masks = &self.words[number * key..][..key];
                if (0..key).fold(0, |wrong, at| wrong | (word(at) & masks[at].tested ^ masks[at].wanted)) != 0
                {
                    numbers.start = self.after_failure[number];
                    continue;
                }
                let next = &self.step.moves[number];
                for at in 0..key {
                    arrival[at] = word(at) & masks[at].kept | masks[at].raised;
                }
                let mut cost = record[key] + u64::from(next.cost) * PIECE;
                for flag in &next.refunds {
                    cost -= flag.price * (word(word_of(opens, flag.slot)) >> (flag.slot % 64) & 1);
                }
                let Some(cost) = self.settle(&mut arrival[..key], cost, next) else { continue };
                if self.keeps_costs_apart {
                    arrival[key - 1] = cost;
                }
                (arrival[key], arrival[key + 1]) = (cost, state << 32 | number as u64);
                let jump = self.pass_gates(&mut arrival[..key]);
                if jump > 0 {
                    let list = waiting.list(jump, format.record());
                    list.extend_from_slice(&arrival[..key + 1]);
                    push_counts(list, &record[key + 1..]);
                    continue;
                }
                lists[owner(&arrival[..key], lists.len())].extend_from_slice(arrival);
            }
        }
    }

    /// Clears the next gates while they are raised, and says how many that was.
    #[inline(always)]
    fn pass_gates(&self, key: &mut [u64]) -> usize {
        for (passed, &slot) in self.gates.iter().enumerate() {
            let (word, bit) = (&mut key[word_of(key, slot)], 1 << (slot % 64));
            if *word & bit == 0 {
                return passed;
            }
            *word ^= bit;
        }
        self.gates.len()
    }

    /// Does the sums, the joins and the links, and gives the cost after them unless the state is hopeless.
    #[inline(always)]
    fn settle(&self, key: &mut [u64], mut cost: u64, next: &Move) -> Option<u64> {
        for &(field, amount) in &next.adds {
            let sum = take(key, field) + amount;
            if sum > field.most {
                return None;
            }
            key[word_of(key, field.slot)] |= sum.min(field.cap) << (field.slot % 64);
        }
        if self.step.finished_sums.iter().any(|&field| take(key, field) < field.least) {
            return None;
        }
        for [flag, twin] in &self.step.joins {
            let [one, other] =
                [flag.slot, twin.slot].map_inline(|slot| key[word_of(key, slot)] >> (slot % 64) & 1);
            cost += flag.price * (other & !one) + twin.price * (one & !other);
            key[word_of(key, flag.slot)] &= !(1 << (flag.slot % 64));
            key[word_of(key, twin.slot)] |= one << (twin.slot % 64);
        }
        let is_linked =
            self.labels.is_none_or(|labels| labels.advance(key, &next.links, &self.step.vertices));
        (is_linked && cost <= self.limit).then_some(cost)
    }
}

/// Empties a field, and returns what it held.
#[inline(always)]
fn take(key: &mut [u64], field: Field) -> u64 {
    let word = &mut key[word_of(key, field.slot)];
    let shift = field.slot % 64;
    let held = *word >> shift & ((1 << field.width()) - 1);
    *word ^= held << shift;
    held
}
