//! The moves of a sweep that lead to solutions. Each path through them is one solution, and none is a dead end.
//!
//! ```text
//!      +--A--> o --.--> o --B--+          Three solutions: A B, A C and D.
//!    o                   \--C--+--> o     A dot is a move that takes nothing.
//!      +--.--> o --D--> o --.--+
//! ```
//!
//! The sweep notes every move that it makes, and now and then forgets those that have led nowhere.

mod search;
mod weights;

pub use weights::Weights;

use super::plan::{Move, PIECE, Plan};
use super::sparse::{Arrival, Layer};
use crate::methods::budget::{Attempt, Budget};

/// Dead ends are forgotten when the moves have doubled, and are at least this many more.
const MOVES_BETWEEN_TRIMS: usize = 1 << 18;

/// The work of noting a move, and of looking at it again.
const MOVE_WORK: u64 = 10;

/// With its share of the states.
const MOVE_BYTES: usize = size_of::<Edge>() + size_of::<u32>();

pub struct Diagram {
    /// One for each step. The first has one state, or none if there is no solution.
    levels: Vec<Level>,
    /// The step that each choice belongs to.
    steps: Vec<u32>,
}

/// An independent part of a system.
pub struct Section {
    pub plan: Plan,
    /// The cost of its cheapest solution.
    pub least: u32,
    /// The number that each of its choices has in the whole.
    pub choices: Vec<u32>,
}

/// The moves from the states before a step.
struct Level {
    /// Where each state's moves start, and where the last one's end.
    starts: Vec<u32>,
    /// A state's move that takes nothing is its last.
    moves: Vec<Edge>,
}

#[derive(Clone, Copy)]
struct Edge {
    to: u32,
    choice: u32,
}

const NO_CHOICE: u32 = u32::MAX;

impl Level {
    /// The arrivals are in the order of their states and moves, and `choices` has each move's.
    fn of(arrivals: &[Arrival], states: usize, choices: &[u32]) -> Self {
        let (mut starts, mut moves) = (Vec::with_capacity(states + 1), Vec::with_capacity(arrivals.len()));
        for own in arrivals.chunk_by(|one, other| one.from == other.from) {
            let start = moves.len();
            while starts.len() <= own[0].from {
                starts.push(start as u32);
            }
            for &Arrival { to, by, .. } in own {
                moves.push(Edge { to: to as u32, choice: choices[by] });
            }
            let passes = usize::from(moves[start].choice == NO_CHOICE);
            moves[start..].rotate_left(passes);
        }
        starts.resize(states + 1, moves.len() as u32);
        Self { starts, moves }
    }

    fn states(&self) -> usize {
        self.starts.len() - 1
    }

    fn moves_from(&self, state: usize) -> &[Edge] {
        &self.moves[self.starts[state] as usize..self.starts[state + 1] as usize]
    }

    /// Keeps the moves to the states that have new numbers, and gives new numbers to the states that still have moves.
    fn trim(&mut self, numbers: &[Option<u32>]) -> Vec<Option<u32>> {
        let (mut trimmed, mut own) = (Self { starts: vec![0], moves: Vec::new() }, Vec::new());
        for state in 0..self.states() {
            for edge in self.moves_from(state) {
                if let Some(to) = numbers[edge.to as usize] {
                    trimmed.moves.push(Edge { to, ..*edge });
                }
            }
            let is_live = trimmed.moves.len() as u32 > trimmed.starts[trimmed.states()];
            own.push(is_live.then(|| trimmed.states() as u32));
            if is_live {
                trimmed.starts.push(trimmed.moves.len() as u32);
            }
        }
        trimmed.moves.shrink_to_fit();
        *self = trimmed;
        own
    }
}

impl Diagram {
    pub fn empty(choices: usize) -> Self {
        Self { levels: vec![Level { starts: vec![0], moves: Vec::new() }], steps: vec![0; choices] }
    }

    /// The solutions that cost just so much more than the cheapest. The parts are swept one after another.
    pub async fn of(parts: &[Section], spare: u32, budget: &Budget<'_>) -> Attempt<Self> {
        let choices = parts.iter().map(|part| part.choices.len()).sum();
        let mut diagram = Self { levels: Vec::new(), steps: vec![0; choices] };
        let (mut costs, mut limit) = (vec![0], spare);
        let (mut log, mut moves, mut next_trim) = (Vec::new(), 0, MOVES_BETWEEN_TRIMS);
        for Section { plan, least, choices } in parts {
            limit += least;
            // With nothing to spare, only the cheapest way to each state matters.
            let mut layer = Layer::first(plan, &costs, limit, 0, spare > 0);
            let costs_in =
                |layer: &Layer| Vec::from_iter(layer.states().map(|state| state[layer.format.key]));
            for (at, step) in plan.steps.iter().enumerate() {
                let choice = |next: &Move| next.choice.map_or(NO_CHOICE, |choice| choices[choice as usize]);
                let (choices, before) = (Vec::from_iter(step.moves.iter().map(choice)), layer.len());
                for &choice in choices.iter().filter(|&&choice| choice != NO_CHOICE) {
                    diagram.steps[choice as usize] = diagram.levels.len() as u32;
                }
                layer.advance(step, &[], Some(&mut log), moves * MOVE_BYTES, budget).await?;
                let least_costs = costs_in(&layer);
                log.retain(|arrival: &Arrival| arrival.cost == least_costs[arrival.to]);
                diagram.levels.push(Level::of(&log, before, &choices));
                moves += log.len().max(before);
                budget.control.report(at as f64 / plan.steps.len() as f64);
                budget.spend(MOVE_WORK * log.drain(..).len() as u64).await?;
                if moves > next_trim {
                    diagram.trim((0..layer.len() as u32).map(Some).collect(), budget).await?;
                    moves = diagram.moves();
                    next_trim = 2 * moves + MOVES_BETWEEN_TRIMS;
                }
            }
            costs = costs_in(&layer).into_iter().map(|cost| (cost / PIECE) as u32).collect();
        }
        if !costs.contains(&limit) {
            return Ok(Self::empty(choices));
        }
        diagram.trim(costs.iter().map(|&cost| (cost == limit).then_some(0)).collect(), budget).await?;
        Ok(diagram)
    }

    /// Keeps only what leads to the states after the last level that have numbers.
    async fn trim(&mut self, mut numbers: Vec<Option<u32>>, budget: &Budget<'_>) -> Attempt<()> {
        for level in self.levels.iter_mut().rev() {
            budget.spend(MOVE_WORK * level.moves.len() as u64).await?;
            numbers = level.trim(&numbers);
        }
        Ok(())
    }

    fn moves(&self) -> usize {
        self.levels.iter().map(|level| level.moves.len()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.levels.first().is_some_and(|first| first.states() == 0)
    }
}
