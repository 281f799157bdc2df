//! The Lagrangian lower bound on the cost of satisfying some cover constraints.
//!
//! Give each constraint a dual variable, which may be any number from 0 up. A choice's *load* is the sum of the duals
//! of the constraints that it covers. Then every solution costs at least
//!
//! ```text
//! the sum of the duals - the sum over the choices of max(0, load - cost)
//! ```
//!
//! A solution that takes a choice with a positive reduced cost, `cost - load`, costs that much more again. This rules
//! out choices, and is known as reduced-cost fixing.
//!
//! The bound holds for any duals. Good ones come from a few steps of Chambolle and Pock's primal-dual method on the
//! linear relaxation. It uses only sums and products, which give the same results on every CPU.

use crate::search::Slice;

/// The step sizes for primal and dual variables, each to be divided by the length of its row or column. They are the
/// same as in the chess search, where they were tuned on knights.
const PRIMAL_RATE: f64 = 8.0;
const DUAL_RATE: f64 = 0.19;

/// The number of steps between checks on whether the bound is still rising.
const ROUND: u64 = 10;
/// The fewest steps from a cold start, and the most from any.
const COLD_STEPS: u64 = 80;
const MOST_STEPS: u64 = 200;

/// Far more than the rounding error of any sum here, and far less than any cost.
const MARGIN: f64 = 1e-6;

/// The state of the method. A node's children start from a copy of its state.
#[derive(Clone)]
pub struct Relaxation {
    duals: Vec<f64>,
    /// How much of each choice the fractional solution takes.
    primal: Vec<f64>,
    is_warm: bool,
}

/// A live choice.
struct Row {
    choice: usize,
    cost: f64,
    /// Where its constraints are in the shared list of entries.
    constraints: std::ops::Range<usize>,
    rate: f64,
    /// Its load minus its cost, which is the negative of its reduced cost.
    excess: f64,
}

impl Relaxation {
    pub fn new(choices: usize, constraints: usize) -> Self {
        Self { duals: vec![0.0; constraints], primal: vec![0.0; choices], is_warm: false }
    }

    /// Improves the bound, and returns `None` if it proves that no solution is within the budget. Otherwise it gives
    /// each live choice a merit, where higher is more promising, or `None` if no solution within the budget takes it.
    ///
    /// Each item of `live` is a choice, its cost scaled to about 1, and the unsatisfied constraints that it covers.
    pub fn merits<N: Iterator<Item = usize>>(
        &mut self,
        live: impl Iterator<Item = (usize, f64, N)>,
        budget: f64,
        slice: &mut Slice,
    ) -> Option<Vec<(usize, Option<i32>)>> {
        let mut rows = Vec::new();
        let mut entries = Vec::new();
        let mut sizes = vec![0.0; self.duals.len()];
        let mut coverage = vec![0.0; self.duals.len()];
        for (choice, cost, constraints) in live {
            let start = entries.len();
            for constraint in constraints {
                entries.push(constraint as u16);
                sizes[constraint] += 1.0;
                coverage[constraint] += self.primal[choice];
            }
            let rate = PRIMAL_RATE / (entries.len() - start).max(1) as f64;
            rows.push(Row { choice, cost, constraints: start..entries.len(), rate, excess: 0.0 });
        }
        let constraints: Vec<(usize, f64)> = sizes
            .iter()
            .enumerate()
            .filter(|(_, sizes)| **sizes > 0.0)
            .map(|(constraint, sizes)| (constraint, DUAL_RATE / sizes))
            .collect();
        let mut steps = 0;
        let mut earlier_slack = f64::INFINITY;
        let slack = loop {
            let slack = budget + MARGIN - self.step(&constraints, &mut rows, &entries, &mut coverage);
            steps += 1;
            slice.charge((entries.len() + 3 * rows.len() + constraints.len()) as u64);
            if slack < 0.0 {
                return None;
            } else if steps % ROUND == 0 {
                let is_stuck = earlier_slack - slack < slack / 10.0 || steps >= MOST_STEPS;
                if is_stuck && (self.is_warm || steps >= COLD_STEPS) {
                    break slack;
                }
                earlier_slack = slack;
            }
        };
        self.is_warm = true;
        let merit = |row: &Row| (row.excess + slack >= 0.0).then_some((row.excess * 1024.0) as i32);
        Some(rows.iter().map(|row| (row.choice, merit(row))).collect())
    }

    /// Takes one step and returns the bound. It raises the duals of constraints that are covered less than once, and
    /// then moves the fractional solution towards the choices whose loads exceed their costs. `coverage` is how often
    /// that solution covers each constraint, extrapolated one step ahead.
    fn step(
        &mut self,
        constraints: &[(usize, f64)],
        rows: &mut [Row],
        entries: &[u16],
        coverage: &mut [f64],
    ) -> f64 {
        let mut bound = 0.0;
        for &(constraint, rate) in constraints {
            let dual = &mut self.duals[constraint];
            *dual = (*dual + rate * (1.0 - std::mem::take(&mut coverage[constraint]))).max(0.0);
            bound += *dual;
        }
        for row in rows {
            let constraints = &entries[row.constraints.clone()];
            let mut load = 0.0;
            for &constraint in constraints {
                load += self.duals[usize::from(constraint)];
            }
            row.excess = load - row.cost;
            bound -= row.excess.max(0.0);
            let old = self.primal[row.choice];
            let new = (old + row.rate * row.excess).clamp(0.0, 1.0);
            self.primal[row.choice] = new;
            if old + new > 0.0 {
                for &constraint in constraints {
                    coverage[usize::from(constraint)] += 2.0 * new - old;
                }
            }
        }
        bound
    }
}
