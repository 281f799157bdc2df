//! A lower bound that lets a sweep drop hopeless states.
//!
//! Give each need a price, so that no choice meets needs worth more than its own pieces. Then a
//! state must still pay at least the price of all its unmet needs. Any such prices are right; the
//! higher their sum, the more states are dropped. The best solve the dual of the linear relaxation.

use super::system::Part;

/// One piece, in the units of prices. Every number up to 12 divides it.
pub const PIECE: u64 = 55_440;

/// The rounds of [`smoothed`], over which its temperature falls from the first to the last.
const ROUNDS: i32 = 150;
const TEMPERATURES: [f64; 2] = [0.2, 0.01];

/// Prices that give all they can to each need in turn. They are the best there are for kings.
pub fn greedy(part: &Part) -> Vec<u64> {
    topped_up(part, vec![0; part.needs.len()])
}

/// The better of [`greedy`] and of prices that come close to the best for any piece.
pub fn careful(part: &Part) -> Vec<u64> {
    let rough = smoothed(part);
    let mut loads = vec![0.0; part.choices.len()];
    for (need, price) in part.needs.iter().zip(&rough) {
        need.iter()
            .for_each(|&choice| loads[choice as usize] += price / f64::from(part.weight(choice as usize)));
    }
    let fitted = part.needs.iter().zip(&rough).map(|(need, price)| {
        let fullest = need.iter().map(|&choice| loads[choice as usize]).fold(f64::MIN_POSITIVE, f64::max);
        (price / fullest * PIECE as f64) as u64
    });
    let both = [topped_up(part, fitted.collect()), greedy(part)];
    both.into_iter().max_by_key(|prices| prices.iter().sum::<u64>()).unwrap_or_default()
}

/// Coordinate ascent on the dual, with an exponential penalty in place of each choice's limit.
fn smoothed(part: &Part) -> Vec<f64> {
    let [hot, cold] = TEMPERATURES;
    let cooling = (cold / hot).powf(1.0 / f64::from(ROUNDS));
    let mut prices = vec![0.0; part.needs.len()];
    // How much of each choice the relaxation takes: exp((load - weight) / temperature).
    let weights = (0..part.choices.len()).map(|choice| f64::from(part.weight(choice)));
    let mut taken: Vec<f64> = weights.map(|weight| (-weight / hot).exp()).collect();
    for round in 0..ROUNDS {
        let temperature = hot * cooling.powi(round);
        for (need, price) in part.needs.iter().zip(&mut prices) {
            let met: f64 = need.iter().map(|&choice| taken[choice as usize]).sum();
            let rise = f64::max(-temperature * met.max(1e-30).ln(), -*price);
            *price += rise;
            let factor = (rise / temperature).exp();
            need.iter().for_each(|&choice| taken[choice as usize] *= factor);
        }
        taken.iter_mut().for_each(|share| *share = share.powf(1.0 / cooling));
    }
    prices
}

/// Grants each wish as far as the limits allow, and then raises each price as far as they allow.
/// This is in whole numbers, so that no rounding before it can make the bound wrong.
fn topped_up(part: &Part, wishes: Vec<u64>) -> Vec<u64> {
    let mut room: Vec<u64> =
        (0..part.choices.len()).map(|choice| u64::from(part.weight(choice)) * PIECE).collect();
    let mut raise = |need: &[u32], wish: u64| {
        let rise = need.iter().map(|&choice| room[choice as usize]).fold(wish, u64::min);
        need.iter().for_each(|&choice| room[choice as usize] -= rise);
        rise
    };
    let granted: Vec<u64> = part.needs.iter().zip(wishes).map(|(need, wish)| raise(need, wish)).collect();
    // Small needs first: they use up the room of fewest choices.
    let mut order: Vec<usize> = (0..granted.len()).collect();
    order.sort_by_key(|&need| (part.needs[need][0], part.needs[need].len()));
    let mut prices = granted;
    order.into_iter().for_each(|need| prices[need] += raise(&part.needs[need], u64::MAX));
    prices
}
