//! A diagram's paths as a search. Its placements are the system's choices.
//!
//! A branch's decisions cut some moves, so each slice finds out afresh which states still lead to the end.

use super::{Diagram, Edge, NO_CHOICE};
use crate::model::{Placement, SymmetryType};
use crate::search::{Branch, Flow, SLICE_WORK, Search, Slice};

/// The work of looking at a move.
const MOVE_WORK: u64 = 6;

/// The diagram under one branch's decisions.
struct Paths<'a> {
    diagram: &'a Diagram,
    /// For each step, the choice that it must take, or [`NO_CHOICE`].
    required: Vec<u32>,
    is_banned: Vec<bool>,
    /// From this step on, nothing is required or banned.
    free_from: usize,
    /// For each level before that, and each state: whether it leads to the end, if that is known.
    is_live: Vec<Vec<Option<bool>>>,
    work: u64,
}

/// A state on the present path, and the number of the move that is taken from it.
#[derive(Clone, Copy)]
struct Visit {
    state: usize,
    taken: usize,
}

impl Search for Diagram {
    fn explore(&self, branch: &Branch, slice: &mut Slice) -> Flow {
        let Some(mut paths) = Paths::within(self, branch) else { return Flow::Continue(()) };
        let (mut path, mut next) = (Vec::new(), Some(Visit { state: 0, taken: 0 }));
        while let Some(visit) = next {
            let step = path.len();
            let live = if step < self.levels.len() {
                paths.first_live(step, visit)
            } else {
                let choices = (0..step).map(|step| paths.edge(step, path[step]).choice);
                slice.charge(step as u64);
                slice.found(SymmetryType::Asymmetric.into(), || {
                    choices.filter(|&choice| choice != NO_CHOICE).map(Placement).collect()
                });
                None
            };
            slice.charge(std::mem::take(&mut paths.work));
            next = match live {
                Some(visit) => {
                    path.push(visit);
                    let Edge { to, choice } = paths.edge(step, visit);
                    if slice.is_spent() && choice != NO_CHOICE && choice != paths.required[step] {
                        return paths.cut(&path, slice);
                    }
                    Some(Visit { state: to as usize, taken: 0 })
                }
                None => path.pop().map(|visit| Visit { taken: visit.taken + 1, ..visit }),
            };
        }
        Flow::Continue(())
    }

    /// A slice may have to look at every move before it can start.
    fn slice_work(&self) -> u64 {
        SLICE_WORK + 2 * MOVE_WORK * self.moves() as u64
    }
}

impl<'a> Paths<'a> {
    /// `None` if there plainly are none.
    fn within(diagram: &'a Diagram, branch: &Branch) -> Option<Self> {
        let step = |choice: Placement| diagram.steps[choice.index()] as usize;
        let (mut required, mut is_banned) =
            (vec![NO_CHOICE; diagram.levels.len()], vec![false; diagram.steps.len()]);
        for made in branch.made() {
            let known = std::mem::replace(required.get_mut(step(made))?, made.0);
            if known != NO_CHOICE && known != made.0 {
                return None;
            }
        }
        branch.banned().for_each(|banned| is_banned[banned.index()] = true);
        let free_from =
            branch.made().chain(branch.banned()).map(|choice| step(choice) + 1).max().unwrap_or(0);
        let is_live = diagram.levels.iter().take(free_from).map(|_| Vec::new()).collect();
        let work = (required.len() + is_banned.len()) as u64;
        (!diagram.is_empty()).then_some(Self { diagram, required, is_banned, free_from, is_live, work })
    }

    fn edge(&self, step: usize, visit: Visit) -> Edge {
        self.diagram.levels[step].moves_from(visit.state)[visit.taken]
    }

    /// The first move from this one on that the decisions allow.
    fn first_allowed(&mut self, step: usize, visit: Visit) -> Option<Visit> {
        let is_allowed = |edge: &Edge| {
            [NO_CHOICE, edge.choice].contains(&self.required[step])
                && (edge.choice == NO_CHOICE || !self.is_banned[edge.choice as usize])
        };
        self.work += MOVE_WORK;
        let moves = &self.diagram.levels[step].moves_from(visit.state)[visit.taken..];
        Some(Visit { taken: visit.taken + moves.iter().position(is_allowed)?, ..visit })
    }

    /// The first move from this one on that leads to the end.
    fn first_live(&mut self, step: usize, mut visit: Visit) -> Option<Visit> {
        loop {
            visit = self.first_allowed(step, visit)?;
            if self.leads_to_the_end(step + 1, self.edge(step, visit).to as usize) {
                return Some(visit);
            }
            visit.taken += 1;
        }
    }

    fn known(&self, step: usize, state: usize) -> Option<bool> {
        if step >= self.free_from { Some(true) } else { *self.is_live[step].get(state)? }
    }

    fn learn(&mut self, step: usize, state: usize, is_live: bool) {
        self.is_live[step].resize(self.diagram.levels[step].states(), None);
        self.is_live[step][state] = Some(is_live);
    }

    fn leads_to_the_end(&mut self, first: usize, state: usize) -> bool {
        let (mut path, mut visit) = (Vec::<Visit>::new(), Visit { state, taken: 0 });
        loop {
            let step = first + path.len();
            let known = self.known(step, visit.state);
            if known == Some(true) {
                path.iter().zip(first..).for_each(|(visit, step)| self.learn(step, visit.state, true));
                return true;
            } else if known.is_none() {
                if let Some(allowed) = self.first_allowed(step, visit) {
                    path.push(allowed);
                    visit = Visit { state: self.edge(step, allowed).to as usize, taken: 0 };
                    continue;
                }
                self.learn(step, visit.state, false);
            }
            let Some(above) = path.pop() else { return false };
            visit = Visit { taken: above.taken + 1, ..above };
        }
    }

    /// Unwinds from a path whose last move is still to be made. A move that takes nothing is no decision: it is
    /// what remains when the others are ruled out, so those are handed down to the next level that has one.
    fn cut(&mut self, path: &[Visit], slice: &mut Slice) -> Flow {
        let (mut forks, mut tried) = (Vec::new(), Vec::new());
        for (step, &visit) in path.iter().enumerate() {
            if self.required[step] != NO_CHOICE {
                continue;
            }
            let moves = self.diagram.levels[step].moves_from(visit.state);
            let done = moves[..visit.taken].iter().map(|edge| Placement(edge.choice));
            tried.extend(done.filter(|choice| !self.is_banned[choice.index()]));
            let mut next = |visit: &Visit| self.first_live(step, Visit { taken: visit.taken + 1, ..*visit });
            let untried = std::iter::successors(next(&visit), next).count();
            if moves[visit.taken].choice != NO_CHOICE {
                forks.push((std::mem::take(&mut tried), Placement(moves[visit.taken].choice), untried));
            }
        }
        forks.into_iter().rev().for_each(|(tried, taken, untried)| _ = slice.cut(tried, taken, untried));
        Flow::Break(())
    }
}
