//! Local search for a covering: each need asks for one of a few choices, and all choices cost the same.
//!
//! A step lifts the piece that alone covers the least weight, picks a bare need at random, and puts the piece on
//! it that covers the most. If that was no gain, each need that is still bare grows heavier. Weights fade.
//!
//! A step has almost no branch that the CPU could guess wrong. Every row is padded to one width, and every table
//! has a place for each 16-bit number, so that no index needs checking.

use std::ops::{Index, IndexMut, RangeInclusive};

use rand::Rng;

use crate::base::arithmetic::vectorised;
use crate::methods::finder::Dice;
use crate::methods::seeker::{Seeker, Sought};
use crate::methods::uses::Uses;
use crate::model::{Bound, System};

/// The weight that a need starts with and fades towards. With a quarter of the rest lost in about as many steps as
/// there are needs, knights on 20x20 and 30x30 took a third of the time that they took without fading.
const BASE_WEIGHT: u32 = 100;
const MAX_WEIGHT: u32 = 50_000;

/// A lifted piece stays off for fewer steps than this, at random. 1 and 8 were both worse on knights.
const TENURE: u32 = 3;

/// The most pieces that are looked at for the one to lift.
const WINDOW: usize = 256;

/// The loss of a slot that holds no piece, which is more than any piece's.
const VACANT: u32 = 1 << 22;

const TABLE: usize = 1 << 16;

/// The search, if the system is a covering that fits its tables.
pub fn covering(system: &System, dice: Dice) -> Option<Box<dyn Seeker>> {
    let System { choices, constraints, .. } = system;
    let cost = choices.first()?.cost;
    let is_covering = constraints.iter().all(|need| need.bound == Bound::AT_LEAST_ONE)
        && choices.iter().all(|choice| choice.cost == cost);
    if !is_covering || cost == 0 || choices.len().max(constraints.len()) + WINDOW > TABLE {
        return None;
    }
    let uses = Uses::of(choices.len(), constraints);
    let rows = (0..choices.len() as u32).map(|choice| uses[choice].len());
    match rows.chain(constraints.iter().map(|need| need.terms.len())).max()? {
        ..=5 => Some(Box::new(Covering::<5>::new(system, &uses, dice))),
        6..=9 => Some(Box::new(Covering::<9>::new(system, &uses, dice))),
        10..=17 => Some(Box::new(Covering::<17>::new(system, &uses, dice))),
        _ => None,
    }
}

/// Only the part that is written to takes memory.
struct Table<T>(Box<[T; TABLE]>);

/// How many pieces cover a need, in the upper half, and the exclusive or of their slots. With one piece, that is
/// its slot.
type Holders = u32;
const ONE_HOLDER: Holders = 1 << 16;

/// Each piece on the board has a *slot*, so that their losses lie side by side.
struct Covering<const WIDTH: usize> {
    needs: u16,
    cost: u32,
    /// The needs of each choice, padded with spare ones that weigh nothing and are never bare.
    meets: Vec<[u16; WIDTH]>,
    /// The choices for each need, padded with repeats.
    ways: Vec<[u16; WIDTH]>,
    holders: Table<Holders>,
    weights: Table<u32>,
    /// The weight of a need that is bare, and otherwise 0.
    owed: Table<u32>,
    /// A list of the bare needs.
    bare: Table<u16>,
    bare_len: u16,
    /// The choice in each slot, and the weight of what it alone covers.
    pieces: Table<u16>,
    losses: Table<u32>,
    slots: u16,
    vacant: Vec<u16>,
    newest: u16,
    /// When each choice was last lifted.
    lifted: Table<u32>,
    /// The number of steps, which wraps round.
    now: u32,
    until_fading: u16,
    dice: Dice,
}

impl<const WIDTH: usize> Covering<WIDTH> {
    fn new(system: &System, uses: &Uses, dice: Dice) -> Self {
        let needs = system.constraints.len() as u16;
        let meets = |choice: u32| {
            std::array::from_fn(|at| {
                uses[choice].get(at).map_or(needs + at as u16, |used| used.constraint as u16)
            })
        };
        let ways = system
            .constraints
            .iter()
            .map(|need| std::array::from_fn(|at| need.terms[at % need.terms.len()].choice as u16));
        let mut covering = Self {
            needs,
            cost: system.choices[0].cost,
            meets: (0..system.choices.len() as u32).map(meets).collect(),
            ways: ways.collect(),
            holders: Table::new(),
            weights: Table::new(),
            owed: Table::new(),
            bare: Table::new(),
            bare_len: 0,
            pieces: Table::new(),
            losses: Table::new(),
            slots: 0,
            vacant: Vec::new(),
            newest: 0,
            lifted: Table::new(),
            now: TENURE + 1,
            until_fading: 0,
            dice,
        };
        covering.weights.0[..needs.into()].fill(BASE_WEIGHT);
        covering.owed.0[..needs.into()].fill(BASE_WEIGHT);
        covering.holders.0[needs.into()..][..WIDTH].fill(2 * ONE_HOLDER);
        covering.losses.0[..usize::from(needs) + WINDOW].fill(VACANT);
        // Taken in order, the needs of a regular board are covered in a regular pattern, which is often the best.
        for need in 0..needs {
            if covering.owed[need] > 0 {
                covering.put(covering.best_way(need, 0));
            }
        }
        covering
    }

    #[inline(always)]
    fn count(&self) -> u32 {
        u32::from(self.slots) - self.vacant.len() as u32
    }

    /// Gives the weight that it newly covers. The list of bare needs is left as it was.
    #[inline(always)]
    fn put(&mut self, choice: u16) -> u32 {
        let slot = self.vacant.pop().unwrap_or(self.slots);
        self.slots = self.slots.max(slot + 1);
        let mut gain = 0;
        for need in self.meets[usize::from(choice)] {
            let holders = self.holders[need];
            self.holders[need] = (holders ^ u32::from(slot)) + ONE_HOLDER;
            self.losses[holders as u16] -= if holders / ONE_HOLDER == 1 { self.weights[need] } else { 0 };
            gain += std::mem::take(&mut self.owed[need]);
        }
        (self.pieces[slot], self.losses[slot], self.newest) = (choice, gain, slot);
        gain
    }

    /// Gives the weight that it leaves bare.
    #[inline(always)]
    fn lift(&mut self, slot: u16) -> u32 {
        let (choice, loss, mut bare_len) = (self.pieces[slot], self.losses[slot], self.bare_len);
        for need in self.meets[usize::from(choice)] {
            let (holders, weight) = ((self.holders[need] ^ u32::from(slot)) - ONE_HOLDER, self.weights[need]);
            self.holders[need] = holders;
            self.losses[holders as u16] += if holders / ONE_HOLDER == 1 { weight } else { 0 };
            self.owed[need] = if holders == 0 { weight } else { 0 };
            self.bare[bare_len] = need;
            bare_len += u16::from(holders == 0);
        }
        (self.bare_len, self.losses[slot], self.lifted[choice]) = (bare_len, VACANT, self.now);
        self.vacant.push(slot);
        loss
    }

    /// The slot with the least loss in a random window. The newest piece comes last, and ties fall at random.
    #[inline(always)]
    fn cheapest(&mut self) -> u16 {
        loop {
            let (roll, slots) = (self.dice.next_u64(), usize::from(self.slots));
            let start = below(roll, slots.div_ceil(WINDOW)) * WINDOW;
            let window = &self.losses.0[start..][..(slots - start).next_multiple_of(32).min(WINDOW)];
            let (shuffle, newest) =
                (roll as u32 % WINDOW as u32, u32::from(self.newest).wrapping_sub(start as u32));
            let key = |(&loss, at): (&u32, u32)| {
                (if at == newest { loss | (VACANT / 2) } else { loss }) * WINDOW as u32 + (at ^ shuffle)
            };
            let least = window.iter().zip(0..WINDOW as u32).map(key).fold(u32::MAX, u32::min);
            if least < VACANT * WINDOW as u32 {
                return start as u16 + ((least % WINDOW as u32) ^ shuffle) as u16;
            }
        }
    }

    /// The choice for a need that covers the most weight, of those that have rested so long; then the longest off.
    #[inline(always)]
    fn best_way(&self, need: u16, rest: u32) -> u16 {
        let mut best = 0;
        for choice in self.ways[usize::from(need)] {
            let gain: u32 = self.meets[usize::from(choice)].iter().map(|&need| self.owed[need]).sum();
            let age = self.now.wrapping_sub(self.lifted[choice]).min(0xff_ffff);
            let gain = if age > rest { gain } else { 0 };
            best = best.max(u64::from(gain) << 40 | u64::from(age) << 16 | u64::from(choice));
        }
        best as u16
    }

    /// Drops the covered needs from the list, and adds so much to the weights of the rest.
    #[inline(always)]
    fn weigh_bare(&mut self, more: u32) {
        let mut kept = 0;
        for at in 0..self.bare_len {
            let need = self.bare[at];
            let is_bare = u32::from(self.owed[need] > 0);
            self.bare[kept] = need;
            self.owed[need] += more & is_bare;
            self.weights[need] += more & is_bare;
            kept += is_bare as u16;
        }
        self.bare_len = kept;
    }

    fn fade(&mut self) {
        self.losses.0[..self.slots.into()].iter_mut().for_each(|loss| *loss &= VACANT);
        for need in 0..self.needs {
            let weight = (BASE_WEIGHT + (self.weights[need] - BASE_WEIGHT) * 3 / 4).min(MAX_WEIGHT);
            let holders = self.holders[need];
            self.weights[need] = weight;
            self.owed[need] = if holders == 0 { weight } else { 0 };
            self.losses[holders as u16] += if holders / ONE_HOLDER == 1 { weight } else { 0 };
        }
        self.until_fading = self.needs - self.needs / 4;
    }

    /// Says whether it has come to a covering by at most so many pieces, which must be some.
    #[inline(always)]
    fn walk(&mut self, most: u32, left: &mut i64) -> bool {
        let step_work = (WIDTH * WIDTH + 8 * WIDTH + usize::from(self.slots).min(WINDOW) / 3) as i64;
        while self.bare_len > 0 || self.count() > most {
            if *left <= 0 {
                return false;
            }
            *left -= step_work + i64::from(self.bare_len);
            let mut loss = 0;
            if self.count() >= most {
                let slot = self.cheapest();
                loss = self.lift(slot);
            }
            if self.count() < most && self.bare_len > 0 {
                let roll = self.dice.next_u64();
                let need = self.bare[below(roll, self.bare_len.into()) as u16];
                let rest = below(roll << 32, TENURE as usize) as u32;
                let gain = self.put(self.best_way(need, rest));
                self.weigh_bare((gain <= loss).into());
            }
            self.now = self.now.wrapping_add(1);
            match self.until_fading.checked_sub(1) {
                Some(steps) => self.until_fading = steps,
                None => self.fade(),
            }
        }
        true
    }
}

impl<const WIDTH: usize> Seeker for Covering<WIDTH> {
    fn seek(&mut self, aim: &RangeInclusive<u32>, left: &mut i64) -> Sought {
        let most = aim.end() / self.cost;
        if most == 0 {
            return Sought::GivenUp;
        }
        let is_covered = vectorised(
            #[inline(always)]
            || self.walk(most, left),
        );
        if !is_covered {
            return Sought::NotYet;
        }
        let held = (0..self.slots).filter(|&slot| self.losses[slot] < VACANT);
        Sought::Found(held.map(|slot| self.pieces[slot].into()).collect())
    }
}

/// A number below a bound, from the upper half of a roll.
#[inline(always)]
fn below(roll: u64, bound: usize) -> usize {
    (((roll >> 32) * bound as u64) >> 32) as usize
}

impl<T: Clone + Default + std::fmt::Debug> Table<T> {
    fn new() -> Self {
        Self(vec![T::default(); TABLE].try_into().expect("the length is right"))
    }
}

impl<T> Index<u16> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, at: u16) -> &T {
        &self.0[usize::from(at)]
    }
}

impl<T> IndexMut<u16> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, at: u16) -> &mut T {
        &mut self.0[usize::from(at)]
    }
}
