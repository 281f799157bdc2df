//! The order in which a thread works out the planes of one block, and where it keeps them.
//!
//! A *stage* is the block, or the tile, as it stands before, between or after the steps of a batch. It has its part of
//! a plane for each cost. Suppose that a step adds 0 or 1 to the cost. Then each plane needs only two of the stage before:
//!
//! ```text
//!          cost  0   1   2   3   4 ...       #  is held while cost 3 is worked out
//!    stage 0     .   .   #   #               .  is no longer needed
//!                          \ |
//!    stage 1     .   .   #   #               Going stage by stage holds all the planes of two stages.
//!                          \ |               Going cost by cost holds two planes of each stage, so even a
//!    stage 2     .   .   .   #               polynomial with a hundred terms can stay in the cache.
//! ```

/// One plane of one stage.
#[derive(Clone, Copy)]
pub struct Task {
    pub stage: usize,
    /// Its place among the stage's costs.
    pub plane: usize,
}

pub struct Schedule {
    /// The costs that have a plane at each stage. Each list is in order.
    pub costs: Vec<Vec<u32>>,
    /// Every plane, after those that it needs.
    pub tasks: Vec<Task>,
    /// For each stage, the buffer that holds each of its planes. A buffer is used again once its plane is not needed.
    pub buffers: Vec<Vec<usize>>,
    pub buffer_count: usize,
}

impl Schedule {
    /// It goes stage by stage, which is a little quicker, unless that would overflow the cache and going cost by cost
    /// needs fewer buffers. `most_added` is the most that each step adds to a cost.
    pub fn new(costs: Vec<Vec<u32>>, most_added: &[u32], buffers_in_cache: usize) -> Self {
        // A plane of cost c needs the costs from c - most to c of the stage before, which are the latest made there.
        // The last stage's planes are stored as soon as they are made.
        let ring_lengths = Vec::from_iter(most_added.iter().map(|&most| most as usize + 1).chain([1]));
        let widest = costs.iter().map(Vec::len).max().unwrap_or(0);
        if 2 * widest > buffers_in_cache.max(ring_lengths.iter().sum()) {
            Self::cost_by_cost(costs, &ring_lengths)
        } else {
            Self::stage_by_stage(costs, widest)
        }
    }

    /// The costs after the last step.
    pub fn new_costs(&self) -> &[u32] {
        &self.costs[self.last_stage()]
    }

    pub fn last_stage(&self) -> usize {
        self.costs.len() - 1
    }

    /// The stages take turns with two sets of buffers.
    fn stage_by_stage(costs: Vec<Vec<u32>>, widest: usize) -> Self {
        let mut tasks = Vec::new();
        let mut buffers = Vec::new();
        for (stage, own) in costs.iter().enumerate() {
            tasks.extend((0..own.len()).map(|plane| Task { stage, plane }));
            let first = stage % 2 * widest;
            buffers.push(Vec::from_iter(first..first + own.len()));
        }
        Self { costs, tasks, buffers, buffer_count: 2 * widest }
    }

    /// Each stage has its own ring of buffers, which holds its latest planes.
    fn cost_by_cost(costs: Vec<Vec<u32>>, ring_lengths: &[usize]) -> Self {
        let mut buffers = Vec::new();
        let mut buffer_count = 0;
        for (own, &ring_length) in costs.iter().zip(ring_lengths) {
            buffers.push(Vec::from_iter((0..own.len()).map(|plane| buffer_count + plane % ring_length)));
            buffer_count += ring_length;
        }
        let mut tasks = Vec::new();
        // For each stage, how many of its planes are listed.
        let mut listed = vec![0; costs.len()];
        while let Some(least) = costs.iter().zip(&listed).filter_map(|(own, &plane)| own.get(plane)).min() {
            for (stage, plane) in listed.iter_mut().enumerate() {
                if costs[stage].get(*plane) == Some(least) {
                    tasks.push(Task { stage, plane: *plane });
                    *plane += 1;
                }
            }
        }
        Self { costs, tasks, buffers, buffer_count }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Schedule, Task};
    use crate::search::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn every_plane_is_made_once_while_its_sources_are_held(
            stages in prop::collection::vec((prop::collection::btree_set(0..30u32, 0..20), 0..4u32), 2..7),
        ) {
            let costs = Vec::from_iter(stages.iter().map(|(costs, _)| Vec::from_iter(costs.iter().copied())));
            let most_added = Vec::from_iter(stages[1..].iter().map(|&(_, most)| most));
            let schedule = Schedule::new(costs.clone(), &most_added, 0);
            let mut held = vec![None; schedule.buffer_count];
            let mut made = costs.iter().map(|_| Vec::new()).collect::<Vec<_>>();
            for &Task { stage, plane } in &schedule.tasks {
                let cost = costs[stage][plane];
                held[schedule.buffers[stage][plane]] = Some((stage, cost));
                made[stage].push(cost);
                let Some(before) = stage.checked_sub(1) else { continue };
                for (source, &so_far) in costs[before].iter().enumerate() {
                    if (so_far..=so_far + most_added[before]).contains(&cost) {
                        prop_assert_eq!(held[schedule.buffers[before][source]], Some((before, so_far)));
                    }
                }
            }
            prop_assert_eq!(made, costs);
        }
    }
}
