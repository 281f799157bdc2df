//! Plain backtracking on a problem's model, one change of position at a time.
//!
//! The searches that count prune in ways that cannot be seen, and finish their last levels from tables. This
//! one is the textbook's: take the unmet need with the fewest ways left, try its first way, and on coming back
//! rule that way out. So it meets every solution, and each dead end is a need that can be pointed at.

use std::collections::VecDeque;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::model::{Bound, Constraint, Model, Placement};

/// How many moves are remembered. Going further back replays the search from its start.
const REMEMBERED: usize = 512;

pub struct Stepper {
    model: Model,
    /// The number of pieces that a solution must have.
    pieces: Option<u32>,
    /// The choices decided so far, each with whether it is taken or ruled out.
    decisions: Vec<(usize, bool)>,
    /// The latest moves. The last is the one that `decisions` has reached.
    moves: VecDeque<Move>,
    /// The step being shown, which is behind the last move after stepping back.
    shown: u64,
}

/// The position after a step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Move {
    pub change: MoveKind,
    pub placements: Vec<Placement>,
    pub steps: u64,
    pub solutions: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum MoveKind {
    #[default]
    Starts,
    Places(Placement),
    Lifts(Placement),
    /// A solution needs one more of these, and each is ruled out.
    Lacks(Vec<Placement>),
    /// A solution needs more pieces, and there is no room for one.
    FallsShort,
    /// The position is complete, but breaks the model's side rule.
    BreaksRule,
    Solves,
    Finishes,
}

impl Stepper {
    pub(super) fn new(model: Model, pieces: Option<u32>) -> Self {
        Self { model, pieces, decisions: Vec::new(), moves: [Move::default()].into(), shown: 0 }
    }

    pub(super) fn pieces(&self) -> Option<u32> {
        self.pieces
    }

    /// Goes so many steps on or back, as far as the start or the end.
    pub(super) fn go(&mut self, steps: i64, control: &Control) -> Result<Move> {
        let goal = self.shown.saturating_add_signed(steps);
        if goal < self.moves[0].steps {
            (self.decisions, self.moves) = (Vec::new(), [Move::default()].into());
        }
        while self.last().steps < goal && self.last().change != MoveKind::Finishes {
            control.check()?;
            self.step();
        }
        self.shown = goal.min(self.last().steps);
        Ok(self.moves[(self.shown - self.moves[0].steps) as usize].clone())
    }

    fn last(&self) -> &Move {
        &self.moves[self.moves.len() - 1]
    }

    fn step(&mut self) {
        let change = match self.last().change {
            MoveKind::Starts | MoveKind::Places(_) | MoveKind::Lifts(_) => self.advance(),
            _ => self.retreat(),
        };
        let solutions = self.last().solutions + u64::from(change == MoveKind::Solves);
        let made = Move { change, placements: self.placements(), steps: self.last().steps + 1, solutions };
        self.moves.push_back(made);
        if self.moves.len() > REMEMBERED {
            self.moves.pop_front();
        }
    }

    /// Takes one more choice, or says why none can be taken.
    fn advance(&mut self) -> MoveKind {
        let system = &self.model.system;
        let cost = system.given.cost + self.taken().map(|choice| system.choices[choice].cost).sum::<u32>();
        let is_affordable = |more: u32| self.pieces.is_none_or(|pieces| cost + more <= pieces);
        let mut is_live: Vec<bool> = system.choices.iter().map(|choice| is_affordable(choice.cost)).collect();
        let mut is_taken = vec![false; is_live.len()];
        for &(choice, taken) in &self.decisions {
            (is_live[choice], is_taken[choice]) = (false, taken);
        }
        let mut unmet: Vec<&Constraint> = system.constraints.iter().collect();
        unmet.retain(|constraint| !enforce(constraint, &is_taken, &mut is_live));
        let need =
            unmet.into_iter().min_by_key(|need| need.choices().filter(|&choice| is_live[choice]).count());
        let next = match need {
            Some(need) => need.choices().find(|&choice| is_live[choice]),
            None => is_live.iter().position(|&is_live| is_live),
        };
        match (next, need) {
            (Some(choice), _) => {
                self.decisions.push((choice, true));
                MoveKind::Places(self.placement(choice))
            }
            (None, Some(need)) => {
                MoveKind::Lacks(need.choices().map(|choice| self.placement(choice)).collect())
            }
            _ if self.pieces.is_some_and(|pieces| cost != pieces) => MoveKind::FallsShort,
            _ if self.model.side.as_ref().is_some_and(|rule| (rule.judge)(&self.placements()).is_none()) => {
                MoveKind::BreaksRule
            }
            _ => MoveKind::Solves,
        }
    }

    /// Rules out the latest choice that was taken, and forgets all that was decided since.
    fn retreat(&mut self) -> MoveKind {
        while let Some((choice, taken)) = self.decisions.pop() {
            if taken {
                self.decisions.push((choice, false));
                return MoveKind::Lifts(self.placement(choice));
            }
        }
        MoveKind::Finishes
    }

    fn taken(&self) -> impl Iterator<Item = usize> {
        self.decisions.iter().filter(|(_, taken)| *taken).map(|&(choice, _)| choice)
    }

    fn placement(&self, choice: usize) -> Placement {
        self.model.system.choices[choice].placements[0]
    }

    /// The position, sorted.
    fn placements(&self) -> Vec<Placement> {
        let system = &self.model.system;
        let choices = self.taken().map(|choice| &system.choices[choice]).chain([&system.given]);
        let mut placements: Vec<_> = choices.flat_map(|choice| &choice.placements).copied().collect();
        placements.sort_unstable();
        placements
    }
}

/// Rules out the choices that would break a constraint, and returns whether those taken meet it.
fn enforce(Constraint { bound, terms }: &Constraint, is_taken: &[bool], is_live: &mut [bool]) -> bool {
    let mut values = terms.iter().filter(|term| is_taken[term.choice as usize]).map(|term| term.value);
    let (allowed, is_met) = match *bound {
        Bound::Sum { least, most } => {
            let sum: u32 = values.sum();
            (0..=most - sum, sum >= least)
        }
        Bound::Agree => (values.next().map_or(0..=u32::MAX, |colour| colour..=colour), true),
    };
    terms.iter().for_each(|term| is_live[term.choice as usize] &= allowed.contains(&term.value));
    is_met
}
