//! The order of choices that keeps a frontier narrowest.

use crate::base::sorting::Arrange;
use crate::model::{Bound, Choice, ORDERS, System};

/// An open vertex of a loop multiplies the states by about as much as this many open constraints do.
const LOOP_VERTEX: usize = 2;

/// One of the orders that a system's choices suggest.
pub struct Order {
    pub number: usize,
    /// Whether an earlier order has just the same breadth. It is then most likely no better: on a square board, for
    /// example, the ranks are like the files.
    pub is_tied: bool,
}

/// The number of the best order.
pub fn best_order(system: &System) -> usize {
    let narrowest = breadths(system).into_iter().min_by(|one, other| one.1.total_cmp(&other.1));
    narrowest.map_or(0, |(order, _)| order)
}

/// The orders that are not the same as an earlier one. Those that are tied come last.
pub fn distinct_orders(system: &System) -> Vec<Order> {
    let breadths = breadths(system);
    let mut orders = Vec::new();
    for (at, &(number, own)) in breadths.iter().enumerate() {
        orders.push(Order { number, is_tied: breadths[..at].iter().any(|&(_, earlier)| earlier == own) });
    }
    orders.arrange_by_key(|order| order.is_tied);
    orders
}

/// The number of each distinct order, with its [`breadth`].
fn breadths(system: &System) -> Vec<(usize, f64)> {
    let places = |order: usize| system.choices.iter().map(move |choice| choice.places[order]);
    let is_new = |&order: &usize| (0..order).all(|earlier| places(earlier).ne(places(order)));
    (0..ORDERS).filter(is_new).map(|order| (order, breadth(system, &sequence(system, order)))).collect()
}

/// The system in one of its orders. That order becomes the first of each
/// choice's places, and the one that runs across it the second.
pub fn in_order(system: &System, order: usize) -> System {
    let mut ordered = system.reordered(&sequence(system, order));
    for Choice { places, .. } in &mut ordered.choices {
        *places = std::array::from_fn(|other| places[other ^ order]);
    }
    ordered
}

fn sequence(system: &System, order: usize) -> Vec<u32> {
    let mut sequence: Vec<u32> = (0..system.choices.len() as u32).collect();
    sequence.arrange_by_key(|&choice| system.choices[choice as usize].places[order]);
    sequence
}

/// A guess at the number of states in all, if each open constraint multiplies them by a half again.
fn breadth(system: &System, sequence: &[u32]) -> f64 {
    let mut steps = vec![0; sequence.len()];
    sequence.iter().enumerate().for_each(|(step, &choice)| steps[choice as usize] = step);
    let mut changes = vec![0; steps.len()];
    let mut open_between = |first: usize, last: usize| {
        changes[first] += 1;
        changes[last] -= 1;
    };
    // All the pairs that rule out one later choice share a slot.
    let mut banned_from: Vec<usize> = (0..steps.len()).collect();
    for constraint in &system.constraints {
        let steps = constraint.choices().map(|choice| steps[choice]);
        let Some((first, last)) = steps.clone().min().zip(steps.max()) else { continue };
        if constraint.bound == Bound::AT_MOST_ONE && constraint.terms.len() == 2 {
            banned_from[last] = banned_from[last].min(first);
        } else {
            open_between(first, last);
        }
    }
    if let Some(connected) = &system.connected {
        let mut steps_at = vec![Vec::new(); connected.vertices(system.links())];
        for (step, &choice) in sequence.iter().enumerate() {
            for &vertex in system.choices[choice as usize].links.iter().flatten() {
                steps_at[vertex as usize].push(step);
            }
        }
        for own in &steps_at {
            if let [first, .., last] = own[..] {
                for _ in 0..if connected.is_loop() { LOOP_VERTEX } else { 1 } {
                    open_between(first, last);
                }
            }
            // With two links behind it and two ahead, a vertex may be full as well as unused or an end.
            if let (true, &[_, second, .., second_last, _]) = (connected.is_loop(), &own[..]) {
                open_between(second, second_last);
            }
        }
    }
    banned_from.into_iter().zip(0..).for_each(|(first, last)| open_between(first, last));
    let widths = changes.into_iter().scan(0, |open, change| {
        *open += change;
        Some(1.5f64.powi(*open))
    });
    widths.sum()
}
