//! Uniform samples, numbered from 1 so that they can be browsed. Each number has a seed of its own.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::base::error::Result;
use crate::runtime::explore::Queries;
use crate::runtime::export::Numbering;
use crate::runtime::fresh_seed;
use crate::runtime::task::{Task, Waker};
use crate::tui::composition::{Origin, ShownSolution};
use rustc_hash::FxHashMap;

/// How many samples are kept on each side of those in view.
const MARGIN: u128 = 4;

pub struct Samples {
    /// The sample in view, while samples are shown in place of the search's solutions.
    pub number: Option<u128>,
    pub task: Task<Result<(u128, Arc<ShownSolution>)>>,
    /// Whether the user has asked for any. If not, a failure goes unremarked.
    pub asked: bool,
    seed: u64,
    /// The greatest number that has been wanted.
    last: u128,
    drawn: FxHashMap<u128, Arc<ShownSolution>>,
}

impl Samples {
    pub fn new(wake: &Waker) -> Self {
        Self {
            number: None,
            task: Task::new(wake),
            asked: false,
            seed: fresh_seed(),
            last: 0,
            drawn: FxHashMap::default(),
        }
    }

    /// Goes to a sample that has not been seen.
    pub fn go_to_new(&mut self) {
        self.last += 1;
        self.number = Some(self.last);
    }

    pub fn leave(&mut self) {
        self.number = None;
        self.task.abandon();
    }

    /// These samples, once all have come. Until then it sees that the next is on its way.
    pub fn get(
        &mut self,
        numbers: RangeInclusive<u128>,
        queries: Queries,
    ) -> Option<Vec<Arc<ShownSolution>>> {
        let kept = numbers.start().saturating_sub(MARGIN)..=numbers.end() + MARGIN;
        self.drawn.retain(|number, _| kept.contains(number));
        self.last = self.last.max(*numbers.end());
        let missing = numbers.clone().find(|number| !self.drawn.contains_key(number));
        if let (Some(number), false) = (missing, self.task.is_busy()) {
            let seed = self.seed.wrapping_add(number as u64);
            self.task.replace(move |context| {
                let solution = queries.sample(seed, &context.control)?;
                Ok((
                    number,
                    Arc::new(ShownSolution {
                        origin: Origin::Numbered(Numbering::Samples, number),
                        solution,
                    }),
                ))
            });
        }
        numbers.map(|number| self.drawn.get(&number).cloned()).collect()
    }

    /// The sample in view, if it has come.
    pub fn current(&self) -> Option<Arc<ShownSolution>> {
        self.drawn.get(&self.number?).cloned()
    }

    /// After a failure, samples are no longer shown.
    pub fn collect(&mut self) -> Result<()> {
        match self.task.collect() {
            Some(Ok((number, sample))) => _ = self.drawn.insert(number, sample),
            Some(Err(error)) => {
                self.leave();
                if self.asked {
                    return Err(error);
                }
            }
            None => {}
        }
        Ok(())
    }
}
