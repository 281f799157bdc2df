//! A lower bound that lets a sweep drop hopeless states, from the dual of the linear relaxation.
//!
//! A *cover constraint* here is one that asks for at least one of its choices. Each gets a dual variable, its *price*, so
//! that no choice meets constraints worth more than its own cost. A state must then still pay at least the prices of all
//! its unmet ones. Any such prices give a true bound, and the higher their sum, the more states are dropped.

use super::plan::PIECE;
use crate::base::sorting::Arrange;
use crate::methods::budget::{Attempt, Budget};
use crate::model::{Bound, Constraint, System};

/// The work of finding good prices, for each term of the system.
const PRICE_WORK: u64 = 1_000;

/// The rounds of [`CoverConstraints::smoothed`], over which its temperature falls from the first to the last.
const ROUNDS: i32 = 150;
const TEMPERATURES: [f64; 2] = [0.2, 0.01];

/// The constraints that ask for at least one choice, in the system's order. Each gets a price.
pub struct CoverConstraints<'a> {
    system: &'a System,
    covers: Vec<&'a Constraint>,
}

impl<'a> CoverConstraints<'a> {
    pub fn of(system: &'a System) -> Self {
        let covers = system.constraints.iter().filter(|constraint| constraint.bound == Bound::AT_LEAST_ONE);
        Self { system, covers: covers.collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.covers.is_empty()
    }

    fn cost(&self, choice: usize) -> f64 {
        self.system.choices[choice].cost.into()
    }

    /// Prices that give all they can to each constraint in turn. They are the best there are for kings.
    pub fn greedy_prices(&self) -> Vec<u64> {
        self.topped_up(vec![0; self.covers.len()])
    }

    /// The better of the greedy prices and of some that come close to the best for any system.
    pub async fn careful_prices(&self, budget: &Budget<'_>) -> Attempt<Vec<u64>> {
        let greedy = self.greedy_prices();
        if self.can_be_met_for(greedy.iter().sum()) {
            return Ok(greedy);
        }
        let rough = self.smoothed(budget).await?;
        let mut loads = vec![0.0; self.system.choices.len()];
        for (cover, price) in self.covers.iter().zip(&rough) {
            cover.choices().for_each(|choice| loads[choice] += price / self.cost(choice));
        }
        let fitted = self.covers.iter().zip(&rough).map(|(cover, price)| {
            let fullest = cover.choices().map(|choice| loads[choice]).fold(f64::MIN_POSITIVE, f64::max);
            (price / fullest * PIECE as f64) as u64
        });
        let both = [self.topped_up(fitted.collect()), greedy];
        Ok(both.into_iter().max_by_key(|prices| prices.iter().sum::<u64>()).unwrap_or_default())
    }

    /// Whether a greedy pick of choices meets every constraint for this much. No prices can then add up to more.
    fn can_be_met_for(&self, mut funds: u64) -> bool {
        let mut covers_of = vec![Vec::new(); self.system.choices.len()];
        for (at, cover) in self.covers.iter().enumerate() {
            cover.choices().for_each(|choice| covers_of[choice].push(at));
        }
        let mut is_met = vec![false; self.covers.len()];
        for cover in self.order() {
            if is_met[cover] {
                continue;
            }
            let gain = |&choice: &usize| covers_of[choice].iter().filter(|&&cover| !is_met[cover]).count();
            let Some(best) = self.covers[cover].choices().max_by_key(gain) else { return false };
            let cost = u64::from(self.system.choices[best].cost) * PIECE;
            let Some(left) = funds.checked_sub(cost) else { return false };
            funds = left;
            covers_of[best].iter().for_each(|&cover| is_met[cover] = true);
        }
        true
    }

    /// The constraints by their first choices, and then the small first: they use up the room of fewest choices.
    fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.covers.len()).collect();
        order.arrange_by_key(|&cover| (self.covers[cover].choices().next(), self.covers[cover].terms.len()));
        order
    }

    /// Coordinate ascent on the dual, with an exponential penalty in place of each choice's limit.
    async fn smoothed(&self, budget: &Budget<'_>) -> Attempt<Vec<f64>> {
        let [hot, cold] = TEMPERATURES;
        let cooling = (cold / hot).powf(1.0 / f64::from(ROUNDS));
        let mut prices = vec![0.0; self.covers.len()];
        // How much of each choice the relaxation takes: exp((load - cost) / temperature).
        let mut taken: Vec<f64> =
            (0..self.system.choices.len()).map(|choice| (-self.cost(choice) / hot).exp()).collect();
        let work = PRICE_WORK * self.system.size() as u64 / ROUNDS as u64;
        for round in 0..ROUNDS {
            let temperature = hot * cooling.powi(round);
            for (cover, price) in self.covers.iter().zip(&mut prices) {
                let met: f64 = cover.choices().map(|choice| taken[choice]).sum();
                let rise = f64::max(-temperature * met.max(1e-30).ln(), -*price);
                *price += rise;
                let factor = (rise / temperature).exp();
                cover.choices().for_each(|choice| taken[choice] *= factor);
            }
            taken.iter_mut().for_each(|share| *share = share.powf(1.0 / cooling));
            budget.spend(work).await?;
        }
        Ok(prices)
    }

    /// Grants each wish as far as the limits allow, and then raises each price as far as they allow.
    /// This is in whole numbers, so that no rounding before it can make the bound wrong.
    fn topped_up(&self, wishes: Vec<u64>) -> Vec<u64> {
        let mut room: Vec<u64> =
            self.system.choices.iter().map(|choice| u64::from(choice.cost) * PIECE).collect();
        let mut raise = |cover: &Constraint, wish: u64| {
            let rise = cover.choices().map(|choice| room[choice]).fold(wish, u64::min);
            cover.choices().for_each(|choice| room[choice] -= rise);
            rise
        };
        let mut prices: Vec<u64> =
            self.covers.iter().zip(wishes).map(|(cover, wish)| raise(cover, wish)).collect();
        self.order().into_iter().for_each(|cover| prices[cover] += raise(self.covers[cover], u64::MAX));
        prices
    }
}
