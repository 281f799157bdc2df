//! Where a rewrite takes each state's number.
//!
//! Below the last variable that it touches, a rewrite changes nothing. So if the two sets are the same there,
//! a whole run of numbers goes to a whole run. Above, the routes fork as the sets do, and equal forks are shared.
//! A small fork is written out as lists, which keeps the time for each number short however short the runs.

use rustc_hash::FxHashMap;

use super::rewrites::Touch;
use super::sets::{Set, Sets, Split, Way};
use crate::base::inlined::{InlineArray, InlineIterator};

/// A shorter run is quicker as single numbers.
const SHORTEST_RUN: u32 = 8;

/// A route, moved along the old numbers and the new.
#[derive(Clone, Copy)]
pub struct Leg {
    route: u32,
    from: u32,
    to: u32,
}

struct Route {
    shape: Shape,
    /// Its new numbers are all below this.
    reach: u32,
    /// How many runs it has.
    runs: u32,
    /// No more states than this go to any one.
    fan_in: u32,
}

enum Shape {
    Run,
    Fork([Leg; 2], Option<Box<Lists>>),
}

#[derive(Default)]
struct Lists {
    /// The old number and the new.
    singles: Vec<[u32; 2]>,
    /// The same, and the length.
    runs: Vec<[u32; 3]>,
}

/// The routes of one step.
#[derive(Default)]
pub struct Routes {
    routes: Vec<Route>,
    /// For the present rewrite, by how many of its touches are left.
    known: FxHashMap<([Set; 2], usize), Option<Leg>>,
}

impl Routes {
    /// A rewrite's route between each pair of sets, unless it takes none of the first's states.
    pub fn add(
        &mut self,
        sets: &Sets,
        pairs: impl Iterator<Item = [Set; 2]>,
        touches: &[Touch],
    ) -> Vec<Option<Leg>> {
        self.known.clear();
        let legs: Vec<Option<Leg>> = pairs.map(|ends| self.leg(sets, ends, touches)).collect();
        self.write_out(legs.iter().flatten().copied().collect());
        legs
    }

    /// The most states that a rewrite takes to any one.
    pub fn fan_in(sets: &Sets, ends: [Set; 2], touches: &[Touch]) -> u64 {
        let mut routes = Self::default();
        routes.leg(sets, ends, touches).map_or(0, |leg| routes.routes[leg.route as usize].fan_in.into())
    }

    fn push(&mut self, route: Route) -> Leg {
        self.routes.push(route);
        Leg { route: self.routes.len() as u32 - 1, from: 0, to: 0 }
    }

    fn leg(&mut self, sets: &Sets, ends @ [old, new]: [Set; 2], touches: &[Touch]) -> Option<Leg> {
        if ends.contains(&Set::EMPTY) {
            return None;
        } else if let Some(&known) = self.known.get(&(ends, touches.len())) {
            return known;
        }
        let leg = if touches.is_empty() && old == new {
            Some(self.push(Route { shape: Shape::Run, reach: sets.size(old) as u32, runs: 1, fan_in: 1 }))
        } else {
            self.fork(sets, ends, touches)
        };
        self.known.insert((ends, touches.len()), leg);
        leg
    }

    fn fork(&mut self, sets: &Sets, ends: [Set; 2], touches: &[Touch]) -> Option<Leg> {
        let Split { is_touched, ways, later, .. } = sets.split(ends, touches);
        let legs = ways.map(|way| {
            let Way { ends, firsts: [from, to] } = way?;
            let leg = self.leg(sets, ends, later)?;
            Some(Leg { from: leg.from + from as u32, to: leg.to + to as u32, ..leg })
        });
        let [Some(low), Some(high)] = legs else { return legs[0].or(legs[1]) };
        let [one, other] = [low, high].map_inline(|leg| &self.routes[leg.route as usize]);
        let fan_in = if is_touched { one.fan_in + other.fan_in } else { one.fan_in.max(other.fan_in) };
        let (reach, runs) = ((low.to + one.reach).max(high.to + other.reach), one.runs + other.runs);
        Some(self.push(Route { shape: Shape::Fork([low, high], None), reach, runs, fan_in }))
    }

    /// Writes out the largest forks that are small enough.
    fn write_out(&mut self, mut waiting: Vec<Leg>) {
        // This balances the work of writing the lists against that of reaching them.
        let runs = waiting.iter().map(|leg| self.routes[leg.route as usize].runs).max().unwrap_or(0);
        let (most_runs, mut seen) = (16 + 8 * runs.isqrt(), vec![false; self.routes.len()]);
        while let Some(Leg { route, .. }) = waiting.pop() {
            let Route { shape: Shape::Fork(legs, _), runs, .. } = self.routes[route as usize] else {
                continue;
            };
            if std::mem::replace(&mut seen[route as usize], true) {
                continue;
            } else if runs > most_runs {
                waiting.extend(legs);
                continue;
            }
            let mut lists = Lists::default();
            self.list(Leg { route, from: 0, to: 0 }, &mut lists.runs);
            for [from, to, length] in lists.runs.extract_if(.., |run| run[2] < SHORTEST_RUN) {
                lists.singles.extend((0..length).map(|at| [from + at, to + at]));
            }
            self.routes[route as usize].shape = Shape::Fork(legs, Some(lists.into()));
        }
    }

    fn list(&self, leg: Leg, runs: &mut Vec<[u32; 3]>) {
        let Route { shape, reach, .. } = &self.routes[leg.route as usize];
        match (shape, runs.last_mut()) {
            (Shape::Fork(legs, _), _) => legs.iter().for_each(|inner| self.list(leg.then(*inner), runs)),
            (Shape::Run, Some([from, to, length]))
                if [*from + *length, *to + *length] == [leg.from, leg.to] =>
            {
                *length += reach;
            }
            (Shape::Run, _) => runs.push([leg.from, leg.to, *reach]),
        }
    }

    /// Joins each old value to its new one, for the new values that start at the number `first`.
    /// `waiting` is an empty list to work in.
    #[inline(always)]
    pub fn follow<const LANES: usize>(
        &self,
        root: Leg,
        old: &[[u64; LANES]],
        new: &mut [[u64; LANES]],
        first: usize,
        waiting: &mut Vec<Leg>,
        join: impl Fn(u64, u64) -> u64,
    ) {
        let end = first + new.len();
        waiting.push(root);
        while let Some(leg) = waiting.pop() {
            let Route { shape, reach, .. } = &self.routes[leg.route as usize];
            let (from, to, past) = (leg.from as usize, leg.to as usize, (leg.to + reach) as usize);
            match shape {
                _ if past <= first || to >= end => {}
                Shape::Run => {
                    let (start, past) = (to.max(first), past.min(end));
                    join_runs(&mut new[start - first..past - first], &old[from + start - to..], &join);
                }
                Shape::Fork(_, Some(lists)) if to >= first && past <= end => {
                    let (old, new) = (&old[from..], &mut new[to - first..]);
                    for &[from, to] in &lists.singles {
                        join_lanes(&mut new[to as usize], old[from as usize], &join);
                    }
                    for &[from, to, length] in &lists.runs {
                        join_runs(&mut new[to as usize..][..length as usize], &old[from as usize..], &join);
                    }
                }
                Shape::Fork([low, high], _) => waiting.extend([leg.then(*high), leg.then(*low)]),
            }
        }
    }
}

impl Leg {
    #[inline(always)]
    fn then(self, inner: Self) -> Self {
        Self { route: inner.route, from: self.from + inner.from, to: self.to + inner.to }
    }
}

#[inline(always)]
fn join_lanes<const LANES: usize>(
    new: &mut [u64; LANES],
    old: [u64; LANES],
    join: &impl Fn(u64, u64) -> u64,
) {
    let mut joined = *new;
    for lane in 0..LANES {
        joined[lane] = join(joined[lane], old[lane]);
    }
    *new = joined;
}

#[inline(always)]
fn join_runs<const LANES: usize>(
    new: &mut [[u64; LANES]],
    old: &[[u64; LANES]],
    join: &impl Fn(u64, u64) -> u64,
) {
    for (new, &old) in new.as_flattened_mut().iter_mut().zip_inline(old.as_flattened()) {
        *new = join(*new, old);
    }
}
