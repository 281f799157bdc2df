//! The steps of a sweep, and what each does to the frontier.
//!
//! All that the choices so far can matter to the rest is the state of the constraints that they have begun
//! and not ended. Each of those has a *slot* while it is open, and a *state* is the set of slots that are raised.
//! With dominoes, a slot is a cell ahead that may already be filled:
//!
//! ```text
//!    # # 0 .       The step at * has three moves. If its slot is raised, it takes nothing and clears it.
//!    # # 1 .       If not, it takes the upright domino and raises the slot above, which must be
//!    # # * .       clear, or the level one and raises the slot to the right.
//!    # # # 1
//! ```

use super::labels::{Labels, Place, VertexChecks};

/// One piece, in the units of [`prices`](super::prices). Every number up to 12 divides it.
pub const PIECE: u64 = 55_440;

/// Which end of the range of piece numbers is counted from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// A solution's cost is its number of pieces.
    Fewest,
    /// A solution's cost is the number of pieces that it leaves out.
    Most,
}

#[derive(Hash)]
pub struct Plan {
    pub steps: Vec<Step>,
    /// The price of all the cover constraints, which is the cost of the first state.
    pub floor: u64,
    /// The number of slots for the constraints.
    pub width: usize,
    /// The labels that follow those slots, if the solutions must be connected.
    pub labels: Option<Labels>,
}

/// Some choices of which a solution takes at most one.
#[derive(Default, Hash)]
pub struct Step {
    /// The slots that come into use, each with how far across the frontier it lies.
    pub new_slots: Vec<(usize, u32)>,
    /// The slots of the cover constraints that begin here. They are raised before the move.
    pub new_covers: Vec<usize>,
    /// Taking none of the choices, unless that is never possible, and then each in turn.
    pub moves: Vec<Move>,
    /// The sums that end here.
    pub finished_sums: Vec<Field>,
    /// Afterwards, the first flag of each pair joins the second, which gets the sum of their prices.
    pub joins: Vec<[Priced; 2]>,
    /// The slots that go out of use.
    pub freed_slots: Vec<usize>,
    pub vertices: VertexChecks,
}

#[derive(Default, Hash)]
pub struct Move {
    pub choice: Option<u32>,
    /// In pieces.
    pub cost: u32,
    /// In the order of [`Effect`].
    pub effects: Vec<(Effect, usize)>,
    /// The cover constraints that it meets and that have a price.
    pub refunds: Vec<Priced>,
    pub adds: Vec<(Field, u64)>,
    pub links: Vec<Vec<Place>>,
}

/// What a move does with one slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effect {
    RequiresClear,
    RequiresRaised,
    Clears,
    Raises,
}

#[derive(Clone, Copy, Hash)]
pub struct Priced {
    pub slot: usize,
    pub price: u64,
}

/// Neighbouring slots within one word, which hold a sum so far.
#[derive(Clone, Copy, Hash)]
pub struct Field {
    pub slot: usize,
    pub least: u64,
    pub most: u64,
    /// The greatest sum that is told apart from those above it.
    pub cap: u64,
}

impl Field {
    pub fn width(self) -> usize {
        (u64::BITS - self.cap.leading_zeros()) as usize
    }

    pub fn slots(self) -> std::ops::Range<usize> {
        self.slot..self.slot + self.width()
    }
}

impl Plan {
    /// The bits in a state.
    pub fn bits(&self) -> usize {
        self.labels.as_ref().map_or(self.width, Labels::end)
    }

    /// The slots and the labels together, which is a measure of how many states there may be.
    pub fn breadth(&self) -> usize {
        self.width + self.labels.as_ref().map_or(0, Labels::places)
    }

    /// How many of those are in use after each step.
    pub fn breadths(&self) -> Vec<usize> {
        let mut open = 0;
        let mut breadths = Vec::new();
        for Step { new_slots, freed_slots, vertices, .. } in &self.steps {
            open += new_slots.len() + vertices.entering.len();
            open -= freed_slots.len() + vertices.leaving.iter().filter(|vertex| !vertex.has_one_more).count();
            breadths.push(open);
        }
        breadths
    }

    /// No solution costs fewer pieces.
    pub fn least_cost(&self) -> u32 {
        self.floor.div_ceil(PIECE) as u32
    }

    /// No solution costs more pieces.
    pub fn most_cost(&self) -> u32 {
        self.steps.iter().map(Step::most_cost).sum()
    }
}

impl Step {
    pub fn most_cost(&self) -> u32 {
        self.moves.iter().map(|next| next.cost).max().unwrap_or(0)
    }
}
