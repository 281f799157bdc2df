//! Some steps that are taken together, a block of states at a time.
//!
//! Steps far down the order of variables leave the first ones alone. The states that agree in those are a block of
//! numbers that nothing enters or leaves, so it can go through all the steps while it is in the cache.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::rewrites::{Rewrite, Variable};
use super::routes::{Leg, Routes};
use super::sets::{Set, Sets};

pub struct Step {
    pub rewrites: Vec<Rewrite>,
    /// The states before it and after it.
    pub ends: [Set; 2],
}

pub struct Batch {
    /// In order.
    pub blocks: Vec<Block>,
    pub transfers: Vec<Transfer>,
}

pub struct Block {
    /// Blocks of one kind have the same sets at every step.
    pub kind: usize,
    /// How many states it has before the batch, and after.
    pub states: [usize; 2],
}

/// One step, ready to be taken.
pub struct Transfer {
    pub routes: Routes,
    /// For each kind of block: the route and the cost of each rewrite that moves any of it.
    pub legs: Vec<Vec<(Leg, u32)>>,
    /// For each kind of block, its states afterwards.
    pub states: Vec<usize>,
    /// The costs that still matter afterwards.
    pub costs: RangeInclusive<u32>,
}

impl Step {
    /// No count after the step is more than this many times the greatest before it.
    pub fn fan_in(&self, sets: &Sets) -> u64 {
        self.rewrites
            .iter()
            .map(|rewrite| Routes::fan_in(sets, self.ends, &rewrite.touches))
            .sum::<u64>()
            .max(1)
    }
}

/// Each block's sets before, between and after the steps, if they can be cut to so many states.
pub fn blocks(sets: &Sets, steps: &[Step], most_states: u64) -> Option<Vec<Vec<Set>>> {
    let touches = steps.iter().flat_map(|step| &step.rewrites).filter_map(|rewrite| rewrite.touches.first());
    let first_touched = touches.map(|touch| touch.variable).min().unwrap_or(Variable::MAX);
    let whole = [steps[0].ends[0]].into_iter().chain(steps.iter().map(|step| step.ends[1])).collect();
    let (mut blocks, mut waiting): (_, Vec<Vec<Set>>) = (Vec::new(), vec![whole]);
    while let Some(block) = waiting.pop() {
        if block.iter().all(|&set| sets.size(set) <= most_states) {
            blocks.push(block);
            continue;
        }
        let variable =
            block.iter().map(|&set| sets.first_variable(set)).min().filter(|&first| first < first_touched)?;
        waiting
            .extend([1, 0].map(|half| block.iter().map(|&set| sets.halves(set, variable)[half]).collect()));
    }
    Some(blocks)
}

impl Batch {
    /// `costs` gives those that matter after each step.
    pub fn new(
        sets: &Sets,
        steps: &[Step],
        blocks: &[Vec<Set>],
        costs: impl Iterator<Item = RangeInclusive<u32>>,
    ) -> Self {
        let (mut kinds, mut known) = (Vec::new(), FxHashMap::default());
        let size = |set: Set| sets.size(set) as usize;
        let block = |own| {
            let kind = *known.entry(own).or_insert(kinds.len());
            if kind == kinds.len() {
                kinds.push(own);
            }
            let own: &Vec<Set> = own;
            Block { kind, states: [size(own[0]), size(own[steps.len()])] }
        };
        let blocks = blocks.iter().map(block).collect();
        let transfer = |((at, step), costs): ((usize, &Step), _)| {
            let (mut routes, mut legs) = (Routes::default(), vec![Vec::new(); kinds.len()]);
            for Rewrite { touches, cost } in &step.rewrites {
                let found = routes.add(sets, kinds.iter().map(|own| [own[at], own[at + 1]]), touches);
                legs.iter_mut().zip(found).for_each(|(legs, leg)| legs.extend(leg.map(|leg| (leg, *cost))));
            }
            Transfer { routes, legs, states: kinds.iter().map(|own| size(own[at + 1])).collect(), costs }
        };
        Self { blocks, transfers: steps.iter().enumerate().zip(costs).map(transfer).collect() }
    }

    /// The number of states after it.
    pub fn states(&self) -> usize {
        self.blocks.iter().map(|block| block.states[1]).sum()
    }
}
