//! Local search for unicost set cover: each element must be covered by one of a few choices, and all choices cost the
//! same.
//!
//! A step removes the piece with the least *loss*, which is the weight that it alone covers. It then picks an
//! uncovered element at random, and adds the piece that covers it with the greatest *gain*. If that is no
//! improvement, every element that is still uncovered gains weight. Weights decay from time to time.
//!
//! A step has almost no branch that the CPU could mispredict. Every row is padded to one width, and every table has
//! an entry for each 16-bit number, so no index needs a bounds check.

use std::ops::{Index, IndexMut, RangeInclusive};

use rand::Rng;

use crate::base::arithmetic::vectorised;
use crate::methods::finder::Dice;
use crate::methods::incomplete::{IncompleteSolver, Outcome};
use crate::methods::uses::Uses;
use crate::model::{Bound, System};

/// The weight that an element starts with and decays towards. A quarter of the excess is lost in about as many steps
/// as there are elements. On 20x20 and 30x30, this found knights' coverings three times as fast as no decay.
const BASE_WEIGHT: u32 = 100;
const MAX_WEIGHT: u32 = 50_000;

/// The tabu tenure: a removed piece may not return for a random number of steps below this. 1 and 8 were both worse
/// on knights.
const TENURE: u32 = 3;

/// The most pieces that are looked at when choosing one to remove.
const WINDOW: usize = 256;

/// The loss of a slot that holds no piece, which is more than any piece's.
const VACANT: u32 = 1 << 22;

const TABLE: usize = 1 << 16;

/// The search, if the system is a covering that fits its tables.
pub fn covering(system: &System, dice: Dice) -> Option<Box<dyn IncompleteSolver>> {
    let System { choices, constraints, .. } = system;
    let cost = choices.first()?.cost;
    let is_covering = constraints.iter().all(|element| element.bound == Bound::AT_LEAST_ONE)
        && choices.iter().all(|choice| choice.cost == cost);
    if !is_covering || cost == 0 || choices.len().max(constraints.len()) + WINDOW > TABLE {
        return None;
    }
    let uses = Uses::of(choices.len(), constraints);
    let rows = (0..choices.len() as u32).map(|choice| uses[choice].len());
    match rows.chain(constraints.iter().map(|element| element.terms.len())).max()? {
        ..=5 => Some(Box::new(Covering::<5>::new(system, &uses, dice))),
        6..=9 => Some(Box::new(Covering::<9>::new(system, &uses, dice))),
        10..=17 => Some(Box::new(Covering::<17>::new(system, &uses, dice))),
        _ => None,
    }
}

/// An array that any `u16` can index. The system supplies memory only for the pages that are written to.
struct Table<T>(Box<[T; TABLE]>);

/// The upper half is the number of pieces that cover an element, and the lower half is the exclusive or of their
/// slots. So when just one piece covers it, the lower half is that piece's slot.
type Coverers = u32;
const ONE_COVERER: Coverers = 1 << 16;

/// Each piece on the board has a *slot*, so that their losses lie side by side.
struct Covering<const WIDTH: usize> {
    elements: u16,
    cost: u32,
    /// The elements that each choice covers, padded with dummies that weigh nothing and are always covered.
    elements_of: Vec<[u16; WIDTH]>,
    /// The choices for each element, padded with repeats.
    choices_for: Vec<[u16; WIDTH]>,
    coverers: Table<Coverers>,
    weights: Table<u32>,
    /// The weight of each element that is uncovered, and 0 for the others.
    uncovered_weights: Table<u32>,
    /// A list of the uncovered elements.
    uncovered: Table<u16>,
    uncovered_len: u16,
    /// The choice in each slot, and the weight of what it alone covers.
    pieces: Table<u16>,
    losses: Table<u32>,
    slots: u16,
    vacant: Vec<u16>,
    newest: u16,
    /// When each choice was last removed.
    removed_at: Table<u32>,
    /// The number of steps, which wraps round.
    now: u32,
    until_decay: u16,
    dice: Dice,
}

impl<const WIDTH: usize> Covering<WIDTH> {
    fn new(system: &System, uses: &Uses, dice: Dice) -> Self {
        let elements = system.constraints.len() as u16;
        let elements_of = |choice: u32| {
            std::array::from_fn(|at| {
                uses[choice].get(at).map_or(elements + at as u16, |used| used.constraint as u16)
            })
        };
        let choices_for = system
            .constraints
            .iter()
            .map(|element| std::array::from_fn(|at| element.terms[at % element.terms.len()].choice as u16));
        let mut covering = Self {
            elements,
            cost: system.choices[0].cost,
            elements_of: (0..system.choices.len() as u32).map(elements_of).collect(),
            choices_for: choices_for.collect(),
            coverers: Table::new(),
            weights: Table::new(),
            uncovered_weights: Table::new(),
            uncovered: Table::new(),
            uncovered_len: 0,
            pieces: Table::new(),
            losses: Table::new(),
            slots: 0,
            vacant: Vec::new(),
            newest: 0,
            removed_at: Table::new(),
            now: TENURE + 1,
            until_decay: 0,
            dice,
        };
        covering.weights.0[..elements.into()].fill(BASE_WEIGHT);
        covering.uncovered_weights.0[..elements.into()].fill(BASE_WEIGHT);
        covering.coverers.0[elements.into()..][..WIDTH].fill(2 * ONE_COVERER);
        covering.losses.0[..usize::from(elements) + WINDOW].fill(VACANT);
        // Taken in order, the elements of a regular board are covered in a regular pattern, which is often the best.
        for element in 0..elements {
            if covering.uncovered_weights[element] > 0 {
                covering.add(covering.best_choice(element, 0));
            }
        }
        covering
    }

    #[inline(always)]
    fn count(&self) -> u32 {
        u32::from(self.slots) - self.vacant.len() as u32
    }

    /// Adds a piece and returns its gain. The caller must then update the list of uncovered elements.
    #[inline(always)]
    fn add(&mut self, choice: u16) -> u32 {
        let slot = self.vacant.pop().unwrap_or(self.slots);
        self.slots = self.slots.max(slot + 1);
        let mut gain = 0;
        for element in self.elements_of[usize::from(choice)] {
            let coverers = self.coverers[element];
            self.coverers[element] = (coverers ^ u32::from(slot)) + ONE_COVERER;
            self.losses[coverers as u16] -=
                if coverers / ONE_COVERER == 1 { self.weights[element] } else { 0 };
            gain += std::mem::take(&mut self.uncovered_weights[element]);
        }
        self.pieces[slot] = choice;
        self.losses[slot] = gain;
        self.newest = slot;
        gain
    }

    /// Removes a piece and returns its loss.
    #[inline(always)]
    fn remove(&mut self, slot: u16) -> u32 {
        let choice = self.pieces[slot];
        let loss = self.losses[slot];
        let mut uncovered_len = self.uncovered_len;
        for element in self.elements_of[usize::from(choice)] {
            let coverers = (self.coverers[element] ^ u32::from(slot)) - ONE_COVERER;
            let weight = self.weights[element];
            self.coverers[element] = coverers;
            self.losses[coverers as u16] += if coverers / ONE_COVERER == 1 { weight } else { 0 };
            self.uncovered_weights[element] = if coverers == 0 { weight } else { 0 };
            self.uncovered[uncovered_len] = element;
            uncovered_len += u16::from(coverers == 0);
        }
        self.uncovered_len = uncovered_len;
        self.losses[slot] = VACANT;
        self.removed_at[choice] = self.now;
        self.vacant.push(slot);
        loss
    }

    /// The slot with the least loss in a random window. The newest piece is a last resort, and ties are broken at
    /// random.
    #[inline(always)]
    fn least_loss_slot(&mut self) -> u16 {
        loop {
            let roll = self.dice.next_u64();
            let slots = usize::from(self.slots);
            let start = below(roll, slots.div_ceil(WINDOW)) * WINDOW;
            let window = &self.losses.0[start..][..(slots - start).next_multiple_of(32).min(WINDOW)];
            let shuffle = roll as u32 % WINDOW as u32;
            let newest = u32::from(self.newest).wrapping_sub(start as u32);
            let mut least = u32::MAX;
            for (at, &loss) in window.iter().enumerate() {
                let loss = if at as u32 == newest { loss | (VACANT / 2) } else { loss };
                least = least.min(loss * WINDOW as u32 + (at as u32 ^ shuffle));
            }
            if least < VACANT * WINDOW as u32 {
                return start as u16 + ((least % WINDOW as u32) ^ shuffle) as u16;
            }
        }
    }

    /// The choice with the greatest gain among those that cover an element. One that was removed in the last `tenure`
    /// steps counts as gaining nothing, and ties go to the one that was removed longest ago.
    #[inline(always)]
    fn best_choice(&self, element: u16, tenure: u32) -> u16 {
        let mut best = 0;
        for choice in self.choices_for[usize::from(element)] {
            let gain: u32 = self.elements_of[usize::from(choice)]
                .iter()
                .map(|&element| self.uncovered_weights[element])
                .sum();
            let age = self.now.wrapping_sub(self.removed_at[choice]).min(0xff_ffff);
            let gain = if age > tenure { gain } else { 0 };
            best = best.max(u64::from(gain) << 40 | u64::from(age) << 16 | u64::from(choice));
        }
        best as u16
    }

    /// Drops the covered elements from the list, and adds `more`, which is 0 or 1, to the weights of the rest.
    #[inline(always)]
    fn raise_weights(&mut self, more: u32) {
        let mut kept = 0;
        for at in 0..self.uncovered_len {
            let element = self.uncovered[at];
            let is_uncovered = u32::from(self.uncovered_weights[element] > 0);
            self.uncovered[kept] = element;
            self.uncovered_weights[element] += more & is_uncovered;
            self.weights[element] += more & is_uncovered;
            kept += is_uncovered as u16;
        }
        self.uncovered_len = kept;
    }

    /// Moves every weight towards [`BASE_WEIGHT`], and recomputes the losses.
    fn decay(&mut self) {
        for loss in self.losses.0[..self.slots.into()].iter_mut() {
            *loss &= VACANT;
        }
        for element in 0..self.elements {
            let weight = (BASE_WEIGHT + (self.weights[element] - BASE_WEIGHT) * 3 / 4).min(MAX_WEIGHT);
            let coverers = self.coverers[element];
            self.weights[element] = weight;
            self.uncovered_weights[element] = if coverers == 0 { weight } else { 0 };
            self.losses[coverers as u16] += if coverers / ONE_COVERER == 1 { weight } else { 0 };
        }
        self.until_decay = self.elements - self.elements / 4;
    }

    /// Takes steps until at most `most` pieces cover everything, or the work runs out. Returns whether they do.
    /// `most` must not be 0.
    #[inline(always)]
    fn walk(&mut self, most: u32, work_left: &mut i64) -> bool {
        let step_work = (WIDTH * WIDTH + 8 * WIDTH + usize::from(self.slots).min(WINDOW) / 3) as i64;
        while self.uncovered_len > 0 || self.count() > most {
            if *work_left <= 0 {
                return false;
            }
            *work_left -= step_work + i64::from(self.uncovered_len);
            let mut loss = 0;
            if self.count() >= most {
                let slot = self.least_loss_slot();
                loss = self.remove(slot);
            }
            if self.count() < most && self.uncovered_len > 0 {
                let roll = self.dice.next_u64();
                let element = self.uncovered[below(roll, self.uncovered_len.into()) as u16];
                let tenure = below(roll << 32, TENURE as usize) as u32;
                let gain = self.add(self.best_choice(element, tenure));
                self.raise_weights((gain <= loss).into());
            }
            self.now = self.now.wrapping_add(1);
            match self.until_decay.checked_sub(1) {
                Some(steps) => self.until_decay = steps,
                None => self.decay(),
            }
        }
        true
    }
}

impl<const WIDTH: usize> IncompleteSolver for Covering<WIDTH> {
    fn solve(&mut self, aim: &RangeInclusive<u32>, work_left: &mut i64) -> Outcome {
        let most = aim.end() / self.cost;
        if most == 0 {
            return Outcome::GivenUp;
        }
        let is_covered = vectorised(
            #[inline(always)]
            || self.walk(most, work_left),
        );
        if !is_covered {
            return Outcome::NotYet;
        }
        let held = (0..self.slots).filter(|&slot| self.losses[slot] < VACANT);
        Outcome::Found(held.map(|slot| self.pieces[slot].into()).collect())
    }
}

/// A number below `bound`, from the upper half of a random word.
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
