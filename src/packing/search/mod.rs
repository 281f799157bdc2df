//! The search for packings: one lead after another, then whichever cell or piece has fewest options.

mod leads;
mod order;
mod sets;
mod state;

use std::sync::Arc;

use self::leads::Lead;
use self::order::Order;
use self::sets::Sets;
use self::state::State;
use super::model::Packing;
use crate::search::{Branch, Flow, Placement, Search, Slice};

/// The work of a node, besides the words that it reads and writes.
const NODE_WORK: u64 = 60;

pub struct Packer {
    packing: Arc<Packing>,
    leads: Vec<Lead>,
    sets: Sets,
    simd: pulp::Arch,
}

/// The exploration of one branch.
struct Run<'a> {
    packer: &'a Packer,
    state: State<'a>,
    slice: &'a mut Slice,
    /// The options of every level, the deepest last.
    options: Vec<usize>,
}

impl Packer {
    pub fn new(packing: Arc<Packing>) -> Self {
        let order = Order::of(&packing.board);
        let (leads, sets) = (leads::leads(&packing, &order), Sets::new(&packing, &order));
        Self { packing, leads, sets, simd: pulp::Arch::new() }
    }

    /// The state after a branch's decisions, unless they contradict each other.
    fn state_in(&self, branch: &Branch) -> Option<State<'_>> {
        let mut state = State::new(&self.packing, &self.sets);
        branch.banned().for_each(|placement| state.ban(self.sets.option(placement)));
        for option in branch.made().map(|placement| self.sets.option(placement)) {
            if state.is_live(option) {
                state.make(option);
            } else if !state.has_made(option) {
                return None;
            }
        }
        Some(state)
    }
}

impl Search for Packer {
    fn explore(&self, branch: &Branch, slice: &mut Slice) -> Flow {
        match self.state_in(branch) {
            Some(state) => Run { packer: self, state, slice, options: Vec::new() }.try_leads(),
            None => Flow::Continue(()),
        }
    }

    fn rule(&self) -> String {
        leads::rule(&self.packing, &self.leads)
    }
}

impl Run<'_> {
    fn try_leads(&mut self) -> Flow {
        let Packer { leads, sets, .. } = self.packer;
        let mut tried: Vec<Placement> = Vec::new();
        for (at, lead) in leads.iter().enumerate() {
            let option = sets.option(lead.placement);
            if self.state.is_live(option) {
                if self.slice.is_spent() || self.try_option(lead, option).is_break() {
                    return self.slice.cut(tried, lead.placement, leads.len() - at - 1);
                }
                tried.push(lead.placement);
            } else if self.state.has_made(option) {
                let flow = self.descend(lead);
                let forks = flow.is_break() && !tried.is_empty();
                return if forks { self.slice.cut(tried, lead.placement, 0) } else { flow };
            }
            for option in lead.orbit().map(|member| sets.option(member)) {
                if self.state.is_live(option) {
                    self.state.ban(option);
                } else if self.state.has_made(option) {
                    return Flow::Continue(());
                }
            }
        }
        Flow::Continue(())
    }

    fn try_option(&mut self, lead: &Lead, option: usize) -> Flow {
        let mark = self.state.mark();
        self.state.make(option);
        self.descend(lead)?;
        self.state.rewind(mark);
        Flow::Continue(())
    }

    fn descend(&mut self, lead: &Lead) -> Flow {
        if !self.state.is_viable() {
            return Flow::Continue(());
        }
        if self.state.is_full() {
            self.report(lead, self.state.placements().collect());
            return Flow::Continue(());
        }
        let start = self.options.len();
        self.packer.simd.dispatch(
            #[inline(always)]
            || self.state.push_fewest_options(&mut self.options),
        );
        self.slice.charge(NODE_WORK + self.state.take_work());
        let end = self.options.len();
        for at in start..end {
            let option = self.options[at];
            if self.slice.is_spent() || self.try_option(lead, option).is_break() {
                let placement = |&option: &usize| self.packer.sets.options[option].placement;
                return self.slice.cut(
                    self.options[start..at].iter().map(placement),
                    placement(&option),
                    end - at - 1,
                );
            }
            self.state.ban(option);
        }
        self.options.truncate(start);
        Flow::Continue(())
    }

    /// Counts a solution if it is its class's representative.
    fn report(&mut self, lead: &Lead, mut solution: Vec<Placement>) {
        let packing = &*self.packer.packing;
        solution.sort_unstable();
        let (symmetry, compared) = lead.judge(packing, &solution);
        self.slice.charge((20 * solution.len() * (1 + compared)) as u64);
        let Some(symmetry) = symmetry else { return };
        if packing.rules.chain.is_some() {
            self.slice.charge(15 * packing.board.len() as u64 * u64::from(2 + packing.group.order()));
            self.slice.found_path(packing.path(&solution));
        }
        self.slice.found(symmetry.into(), || solution);
    }
}
