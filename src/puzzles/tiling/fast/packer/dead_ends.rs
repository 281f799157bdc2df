//! A transposition table of the positions in which one run of the scan found no solution.
//!
//! A position is recorded as a dead end when it is first visited, and is cleared if a solution turns up below it. It
//! cannot recur below itself, so the entry is true by the time it is looked up. Whole positions are stored, and a new
//! one evicts whatever was in its slot. So nothing is ever wrongly skipped, and the memory is fixed.

const SLOT_BITS: u32 = 14;

/// A position of the scan.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Position {
    /// Which places are filled, from the first empty one on.
    pub window: u64,
    /// The copies left, each piece in its field.
    pub counters: u64,
    /// The first empty place.
    pub place: usize,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    window: u64,
    counters: u64,
    /// The run's stamp plus the place; 0 in an empty slot.
    stamp: u64,
}

pub struct DeadEnds {
    slots: Box<[Slot; 1 << SLOT_BITS]>,
    /// Greater for each run than any stamp and place of the runs before.
    stamp: u64,
}

impl Default for DeadEnds {
    fn default() -> Self {
        let slots = vec![Slot::default(); 1 << SLOT_BITS].try_into();
        Self { slots: slots.unwrap_or_else(|_| unreachable!("the lengths agree")), stamp: 0 }
    }
}

impl Position {
    #[inline(always)]
    fn slot(self) -> usize {
        let mixed = (self.window ^ (self.place as u64).rotate_right(16)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ self.counters.wrapping_mul(0xd6e8_feb8_6659_fd93);
        (mixed >> (u64::BITS - SLOT_BITS)) as usize
    }
}

impl DeadEnds {
    /// Empties the table in constant time, by moving on to a new stamp.
    pub fn emptied(self) -> Self {
        Self { stamp: self.stamp + (1 << 16), ..self }
    }

    /// Enters a position, and says whether it is new.
    #[inline(always)]
    pub fn enter(&mut self, position: Position) -> bool {
        let new = Slot {
            window: position.window,
            counters: position.counters,
            stamp: self.stamp + position.place as u64,
        };
        let old = std::mem::replace(&mut self.slots[position.slot()], new);
        (old.window ^ new.window) | (old.counters ^ new.counters) | (old.stamp ^ new.stamp) != 0
    }

    /// Takes back a position that has proved to lead to a solution.
    pub fn clear(&mut self, position: Position) {
        self.slots[position.slot()].stamp = 0;
    }
}
