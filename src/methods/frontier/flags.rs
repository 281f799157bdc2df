//! Constraints as the bits that a frontier must remember.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::model::{Bound, Constraint, System, Term};

/// What a flag's bit means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Nothing has met the need yet. Something must.
    Need,
    /// The one choice that is asked for has been taken.
    Exact,
    /// A choice has been taken that rules out some later ones.
    Ban,
}

/// What one choice has to do with a flag.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Use {
    pub choice: u32,
    /// Taking it changes the bit.
    pub flips: bool,
    /// It cannot be taken once the bit has changed.
    pub yields: bool,
}

pub struct Flag {
    pub kind: Kind,
    /// In the order of their choices.
    pub uses: Vec<Use>,
    pub price: u64,
    /// For each use, a number that two flags share just if they are the same flag from that use on.
    /// It is empty for a flag that never joins another.
    pub futures: Vec<u32>,
}

/// A system's constraints: as flags, and those that need a number of several bits. `prices` are the needs'.
pub fn flags<'a>(system: &'a System, prices: &[u64]) -> (Vec<Flag>, Vec<&'a Constraint>) {
    let (mut flags, mut sums, mut prices) = (Vec::new(), Vec::new(), prices.iter().copied());
    let mut known: FxHashMap<(Use, u32), u32> = FxHashMap::default();
    let mut add = |kind: Kind, price: u64, uses: Vec<Use>| {
        let mut futures = Vec::new();
        if kind != Kind::Exact {
            let mut future = kind as u32;
            for &next in uses.iter().rev() {
                let fresh = known.len() as u32 + 3;
                future = *known.entry((next, future)).or_insert(fresh);
                futures.push(future);
            }
            futures.reverse();
        }
        flags.push(Flag { kind, uses, price, futures });
    };
    for constraint @ Constraint { bound, terms } in &system.constraints {
        let all =
            |yields| terms.iter().map(|term| Use { choice: term.choice, flips: true, yields }).collect();
        match *bound {
            Bound::AT_LEAST_ONE => add(Kind::Need, prices.next().unwrap_or(0), all(false)),
            Bound::EXACTLY_ONE => add(Kind::Exact, 0, all(true)),
            Bound::AT_MOST_ONE => add(Kind::Ban, 0, all(true)),
            Bound::Sum { .. } => sums.push(constraint),
            Bound::Agree => {
                for colour in BTreeSet::from_iter(terms.iter().map(|term| term.value)) {
                    let uses = ban_on(colour, terms);
                    if !uses.is_empty() {
                        add(Kind::Ban, 0, uses);
                    }
                }
            }
        }
    }
    (flags, sums)
}

/// The uses of the flag that rules out one colour, from the first that can raise it to the last that it can stop.
fn ban_on(colour: u32, terms: &[Term]) -> Vec<Use> {
    let start = terms.iter().position(|term| term.value != colour).unwrap_or(0);
    let end = terms.iter().rposition(|term| term.value == colour).map_or(0, |last| last + 1);
    let used =
        |&Term { choice, value }: &Term| Use { choice, flips: value != colour, yields: value == colour };
    terms[start..end.max(start)].iter().map(used).collect()
}
