//! The share of a sweep that is done, where the number of states in later steps is not known.
//!
//! The states grow about exponentially with the breadth of the frontier, which the plan gives for every step. So if the
//! latest steps had a breadth of 20 and went through a million words each, a later one of breadth 10 is taken to go through
//! a thousand.

use super::plan::Plan;

/// How much a step counts in the averages, against the steps before it.
const NEWEST_WEIGHT: f64 = 1.0 / 3.0;

pub struct Pace {
    /// The breadth after each step.
    breadths: Vec<usize>,
    /// For each breadth, how many of the steps that are left have it.
    steps_left: Vec<usize>,
    /// The share of the steps that a saved row spared.
    spared: f64,
    /// The work of all the steps since.
    work: f64,
    recent_work: f64,
    recent_breadth: f64,
}

impl Pace {
    /// The pace of a sweep that starts with so many steps done.
    pub fn new(plan: &Plan, done: usize) -> Self {
        let breadths = plan.breadths();
        let mut steps_left = vec![0; breadths.iter().max().map_or(0, |most| most + 1)];
        for &breadth in &breadths[done..] {
            steps_left[breadth] += 1;
        }
        let spared = done as f64 / breadths.len().max(1) as f64;
        Self { breadths, steps_left, spared, work: 0.0, recent_work: 0.0, recent_breadth: 0.0 }
    }

    /// Notes that a step went through so many words, and returns the share that is done.
    pub fn share_after(&mut self, step: usize, words: usize) -> f64 {
        let work = 1.0 + words as f64;
        let breadth = self.breadths[step];
        self.steps_left[breadth] -= 1;
        let weight = if self.work == 0.0 { 1.0 } else { NEWEST_WEIGHT };
        self.work += work;
        self.recent_work += weight * (work - self.recent_work);
        self.recent_breadth += weight * (breadth as f64 - self.recent_breadth);
        let growth = self.recent_work.powf(1.0 / self.recent_breadth.max(1.0));
        let work_left = self.steps_left.iter().rfold(0.0, |broader, &steps| broader * growth + steps as f64);
        self.spared + (1.0 - self.spared) * self.work / (self.work + work_left)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::methods::frontier::plan::Step;

    #[test]
    fn the_share_allows_for_a_frontier_that_widens_and_then_narrows() {
        let opening = (0..20).map(|slot| Step { new_slots: vec![(slot, 0)], ..Step::default() });
        let closing = (0..20).map(|slot| Step { freed_slots: vec![slot], ..Step::default() });
        let plan = Plan { steps: opening.chain(closing).collect(), floor: 0, width: 20, labels: None };
        let words: Vec<usize> = plan.breadths().into_iter().map(|breadth| 1 << breadth).collect();
        let all: usize = words.iter().sum();
        let mut pace = Pace::new(&plan, 0);
        let mut done = 0;
        for (step, words) in words.into_iter().enumerate() {
            done += words;
            let error = pace.share_after(step, words) * all as f64 / done as f64;
            assert!(step < 15 || (1.0 / 3.0..3.0).contains(&error), "{error} times the share after {step}");
        }
    }
}
