//! A lower bound on the cost of meeting some needs.
//!
//! Give each need any price, and call the price of all that a choice meets its load. Then a solution costs
//! at least
//!
//! ```text
//! the sum of the prices - the sum over the choices of max(0, load - cost)
//! ```
//!
//! and `cost - load` more if it takes a choice whose load is under its cost. That holds for any prices; good
//! ones come from a few steps of Chambolle and Pock's primal-dual method, which moves them against a
//! fractional solution. It uses only sums and products, which are the same on every CPU.

use crate::search::Slice;

/// The sizes of the steps for shares and for prices, each over the length of its row or column. They are those
/// of the chess search, which were tuned on knights.
const SHARE_RATE: f64 = 8.0;
const PRICE_RATE: f64 = 0.19;

/// The steps between two looks at whether the bound is still rising.
const ROUND: u64 = 10;
/// The fewest steps from a cold start, and the most from any.
const COLD_STEPS: u64 = 80;
const MOST_STEPS: u64 = 200;

/// Far more than the rounding error of any sum here, and far less than any cost.
const MARGIN: f64 = 1e-6;

/// What a node hands to its children, who start from it.
#[derive(Clone)]
pub struct Relaxation {
    prices: Vec<f64>,
    /// How much of each choice the fractional solution takes.
    shares: Vec<f64>,
    is_warm: bool,
}

/// A live choice.
struct Row {
    choice: usize,
    cost: f64,
    /// Where its needs are in the list of them all.
    needs: std::ops::Range<usize>,
    rate: f64,
    /// Its load less its cost.
    excess: f64,
}

impl Relaxation {
    pub fn new(choices: usize, needs: usize) -> Self {
        Self { prices: vec![0.0; needs], shares: vec![0.0; choices], is_warm: false }
    }

    /// How promising each live choice is, or `None` for one that no solution within the budget takes; or
    /// nothing if there is no such solution. Each comes with its cost, of about 1, and the unmet needs that it meets.
    pub fn merits<N: Iterator<Item = usize>>(
        &mut self,
        live: impl Iterator<Item = (usize, f64, N)>,
        budget: f64,
        slice: &mut Slice,
    ) -> Option<Vec<(usize, Option<i32>)>> {
        let (mut rows, mut entries) = (Vec::new(), Vec::new());
        let [mut ways, mut met] = [0.0; 2].map(|zero| vec![zero; self.prices.len()]);
        for (choice, cost, needs) in live {
            let start = entries.len();
            for need in needs {
                entries.push(need as u16);
                ways[need] += 1.0;
                met[need] += self.shares[choice];
            }
            let rate = SHARE_RATE / (entries.len() - start).max(1) as f64;
            rows.push(Row { choice, cost, needs: start..entries.len(), rate, excess: 0.0 });
        }
        let needs: Vec<(usize, f64)> = ways
            .iter()
            .enumerate()
            .filter(|(_, ways)| **ways > 0.0)
            .map(|(need, ways)| (need, PRICE_RATE / ways))
            .collect();
        let (mut steps, mut earlier) = (0, f64::INFINITY);
        let slack = loop {
            let slack = budget + MARGIN - self.step(&needs, &mut rows, &entries, &mut met);
            steps += 1;
            slice.charge((entries.len() + 3 * rows.len() + needs.len()) as u64);
            if slack < 0.0 {
                return None;
            } else if steps % ROUND == 0 {
                let is_stuck = earlier - slack < slack / 10.0 || steps >= MOST_STEPS;
                if is_stuck && (self.is_warm || steps >= COLD_STEPS) {
                    break slack;
                }
                earlier = slack;
            }
        };
        self.is_warm = true;
        let merit = |row: &Row| (row.excess + slack >= 0.0).then_some((row.excess * 1024.0) as i32);
        Some(rows.iter().map(|row| (row.choice, merit(row))).collect())
    }

    /// Raises the prices of needs that are met less than once, moves the shares towards the overloaded choices,
    /// and returns the bound. `met` is how far the shares meet each need, extrapolated a step ahead.
    fn step(&mut self, needs: &[(usize, f64)], rows: &mut [Row], entries: &[u16], met: &mut [f64]) -> f64 {
        let mut bound = 0.0;
        for &(need, rate) in needs {
            let price = &mut self.prices[need];
            *price = (*price + rate * (1.0 - std::mem::take(&mut met[need]))).max(0.0);
            bound += *price;
        }
        for row in rows {
            let needs = entries[row.needs.clone()].iter().map(|&need| usize::from(need));
            row.excess = needs.clone().map(|need| self.prices[need]).sum::<f64>() - row.cost;
            bound -= row.excess.max(0.0);
            let old = self.shares[row.choice];
            let new = (old + row.rate * row.excess).clamp(0.0, 1.0);
            self.shares[row.choice] = new;
            if old + new > 0.0 {
                needs.for_each(|need| met[need] += 2.0 * new - old);
            }
        }
        bound
    }
}
