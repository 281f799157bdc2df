//! Plain backtracking on a problem's model, one change of position at a time.
//!
//! The searches that count prune in ways that cannot be seen, and finish their last levels from tables. This one is
//! Knuth's Algorithm X, with each constraint as an item and each choice as an option. It takes the uncovered item with
//! the fewest options left, tries its first option, and on coming back rules that option out. So it meets every
//! solution, and each dead end is an item that can be pointed at.

use std::collections::VecDeque;
use std::sync::OnceLock;

use super::item_names::ItemNames;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::model::{Bound, Constraint, Model, Placement, System, Term};

/// How many moves are remembered. Going further back replays the search from its start.
const REMEMBERED: usize = 512;

/// How many of the innermost levels a move records, which is more than a screen can show.
const RECORDED_LEVELS: usize = 64;

/// The most items and options of a matrix that is small enough to be watched.
const MAX_SHOWN_ITEMS: usize = 64;
const MAX_SHOWN_OPTIONS: usize = 128;

pub struct Stepper {
    pub(super) model: Model,
    pub(super) names: OnceLock<ItemNames>,
    /// The number of pieces that a solution must have.
    pieces: Option<u32>,
    /// The choices decided so far, each with whether it is taken or ruled out.
    decisions: Vec<(usize, bool)>,
    /// A level for each choice that is taken.
    levels: Vec<Level>,
    /// The latest moves. The last is the one that `decisions` has reached.
    moves: VecDeque<Move>,
    /// The step being shown, which is behind the last move after stepping back.
    shown: u64,
}

/// An item that the search has branched on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Level {
    /// The constraint, or `None` if every one was met and more pieces may still be added.
    pub item: Option<usize>,
    /// How many items were uncovered when it was chosen, and how many options it had.
    pub items_left: usize,
    pub options: usize,
    /// How many of those have been tried, and the latest.
    pub tried: usize,
    pub choice: Option<usize>,
}

/// The position after a step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Move {
    pub change: MoveKind,
    pub placements: Vec<Placement>,
    pub steps: u64,
    pub solutions: u64,
    /// The level that the step was about.
    pub(super) level: Option<Level>,
    /// How many levels there are, and the innermost of them.
    pub(super) depth: usize,
    pub(super) levels: Vec<Level>,
    /// They are recorded only if the matrix is small.
    pub(super) decisions: Vec<(usize, bool)>,
}

/// What some decisions leave of the matrix.
pub(super) struct Remainder {
    /// For each choice, whether it is taken, and whether it still can be.
    pub is_taken: Vec<bool>,
    pub is_live: Vec<bool>,
    /// The constraints that are not yet met.
    pub unmet: Vec<usize>,
    cost: u32,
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
    /// The position is complete, but is not connected as it must be, or breaks the model's side rule.
    BreaksRule,
    Solves,
    Finishes,
}

impl Stepper {
    pub(super) fn new(mut model: Model, pieces: Option<u32>) -> Self {
        let degrees = degrees_of_loop(&model.system);
        model.system.constraints.extend(degrees);
        Self {
            model,
            names: OnceLock::new(),
            pieces,
            decisions: Vec::new(),
            levels: Vec::new(),
            moves: [Move::default()].into(),
            shown: 0,
        }
    }

    pub(super) fn is_small(&self) -> bool {
        let system = &self.model.system;
        system.constraints.len() <= MAX_SHOWN_ITEMS && system.choices.len() <= MAX_SHOWN_OPTIONS
    }

    pub(super) fn pieces(&self) -> Option<u32> {
        self.pieces
    }

    /// Goes so many steps on or back, as far as the start or the end.
    pub(super) fn go(&mut self, steps: i64, control: &Control) -> Result<Move> {
        let goal = self.shown.saturating_add_signed(steps);
        if goal < self.moves[0].steps {
            self.decisions.clear();
            self.levels.clear();
            self.moves = [Move::default()].into();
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
        let (change, level) = match self.last().change {
            MoveKind::Starts | MoveKind::Places(_) => self.advance(None),
            MoveKind::Lifts(_) => self.advance(self.last().level),
            _ => self.retreat(),
        };
        let made = Move {
            solutions: self.last().solutions + u64::from(change == MoveKind::Solves),
            change,
            placements: self.placements(),
            steps: self.last().steps + 1,
            level,
            depth: self.levels.len(),
            levels: self.levels[self.levels.len().saturating_sub(RECORDED_LEVELS)..].to_vec(),
            decisions: if self.is_small() { self.decisions.clone() } else { Vec::new() },
        };
        self.moves.push_back(made);
        if self.moves.len() > REMEMBERED {
            self.moves.pop_front();
        }
    }

    pub(super) fn remainder(&self, decisions: &[(usize, bool)]) -> Remainder {
        let system = &self.model.system;
        let taken = decisions.iter().filter(|&&(_, is_taken)| is_taken);
        let cost = system.given.cost + taken.map(|&(choice, _)| system.choices[choice].cost).sum::<u32>();
        let is_affordable = |more: u32| self.pieces.is_none_or(|pieces| cost + more <= pieces);
        let mut is_live: Vec<bool> = system.choices.iter().map(|choice| is_affordable(choice.cost)).collect();
        let mut is_taken = vec![false; is_live.len()];
        for &(choice, taken) in decisions {
            is_live[choice] = false;
            is_taken[choice] = taken;
        }
        let mut unmet: Vec<usize> = (0..system.constraints.len()).collect();
        unmet.retain(|&item| !enforce(&system.constraints[item], &is_taken, &mut is_live));
        Remainder { is_taken, is_live, unmet, cost }
    }

    /// Takes one more choice, or says why none can be taken. `lifted` is the level whose option was just ruled out.
    fn advance(&mut self, lifted: Option<Level>) -> (MoveKind, Option<Level>) {
        let Remainder { is_live, unmet, cost, .. } = self.remainder(&self.decisions);
        let constraints = &self.model.system.constraints;
        let live_options = |item: usize| constraints[item].choices().filter(|&choice| is_live[choice]);
        let item = unmet.iter().copied().min_by_key(|&item| live_options(item).count());
        let options: Vec<usize> = match item {
            Some(item) => live_options(item).collect(),
            None => (0..is_live.len()).filter(|&choice| is_live[choice]).collect(),
        };
        let fresh = Level { item, items_left: unmet.len(), options: options.len(), tried: 0, choice: None };
        let mut level = lifted.filter(|lifted| lifted.item == item).unwrap_or(fresh);
        match (options.first(), item) {
            (Some(&choice), _) => {
                level.tried += 1;
                level.choice = Some(choice);
                self.decisions.push((choice, true));
                self.levels.push(level);
                (MoveKind::Places(self.placement(choice)), Some(level))
            }
            (None, Some(item)) => {
                let ways = constraints[item].choices().map(|choice| self.placement(choice));
                (MoveKind::Lacks(ways.collect()), Some(level))
            }
            _ if self.pieces.is_some_and(|pieces| cost != pieces) => (MoveKind::FallsShort, None),
            _ if !self.obeys_other_rules() => (MoveKind::BreaksRule, None),
            _ => (MoveKind::Solves, None),
        }
    }

    /// Whether the position obeys the rules that are not items: that it is connected, and the side rule.
    fn obeys_other_rules(&self) -> bool {
        let system = &self.model.system;
        let choices = self.taken().map(|choice| &system.choices[choice]).chain([&system.given]);
        let links: Vec<_> = choices.flat_map(|choice| &choice.links).collect();
        system.connected.as_ref().is_none_or(|connected| connected.holds(&links))
            && self.model.judge(&self.placements()).is_some()
    }

    /// Rules out the latest choice that was taken, and forgets all that was decided since.
    fn retreat(&mut self) -> (MoveKind, Option<Level>) {
        while let Some((choice, taken)) = self.decisions.pop() {
            if taken {
                self.decisions.push((choice, false));
                return (MoveKind::Lifts(self.placement(choice)), self.levels.pop());
            }
        }
        (MoveKind::Finishes, None)
    }

    fn taken(&self) -> impl Iterator<Item = usize> {
        self.decisions.iter().filter(|(_, taken)| *taken).map(|&(choice, _)| choice)
    }

    pub(super) fn placement(&self, choice: usize) -> Placement {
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

/// A loop has two links at each vertex that it must pass, and at most two at any other. These are made items, since
/// otherwise nothing would guide the search for a tour.
fn degrees_of_loop(system: &System) -> Vec<Constraint> {
    let Some(connected) = system.connected.as_ref().filter(|connected| connected.is_loop()) else {
        return Vec::new();
    };
    let links = system.choices.iter().chain([&system.given]).flat_map(|choice| &choice.links);
    let mut terms_at: Vec<Vec<Term>> = vec![Vec::new(); connected.vertices(links)];
    for (number, choice) in (0..).zip(&system.choices) {
        for &vertex in choice.links.iter().flatten() {
            let terms = &mut terms_at[vertex as usize];
            match terms.last_mut() {
                Some(term) if term.choice == number => term.value += 1,
                _ => terms.push(Term { choice: number, value: 1 }),
            }
        }
    }
    let mut links_left = vec![2u32; terms_at.len()];
    for &vertex in system.given.links.iter().flatten() {
        links_left[vertex as usize] = links_left[vertex as usize].saturating_sub(1);
    }
    let mut constraints = Vec::new();
    for (vertex, (terms, most)) in (0..).zip(terms_at.into_iter().zip(links_left)) {
        let least = if connected.required().binary_search(&vertex).is_ok() { most } else { 0 };
        if least > 0 || !terms.is_empty() {
            constraints.push(Constraint { bound: Bound::Sum { least, most }, terms });
        }
    }
    constraints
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
