//! Sets of states as zero-suppressed decision diagrams (Minato, 1993), which also number their members.
//!
//! A set is split by its first variable, and the states without it are numbered first. Equal sets are one node.

use rustc_hash::FxHashMap;

use super::rewrites::{Touch, Variable, mirrored};
use crate::base::inlined::InlineArray;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set(u32);

impl Set {
    pub const EMPTY: Self = Self(0);
    /// Just the state in which nothing is raised.
    pub const BLANK: Self = Self(1);
}

struct Node {
    variable: Variable,
    /// The states without the variable, and the rest of those with it.
    halves: [Set; 2],
    size: u64,
}

pub struct Sets {
    nodes: Vec<Node>,
    /// A table for each variable. Those of the open ones then stay in the cache.
    known: FxHashMap<Variable, FxHashMap<(Set, Set), Set>>,
    unions: FxHashMap<(Set, Set), Set>,
    /// For the present rewrite, by how many of its touches are left.
    images: FxHashMap<(Set, usize), Set>,
    sources: FxHashMap<([Set; 2], usize), Set>,
    /// How many unions and images have been worked out.
    pub operations: u64,
}

impl Sets {
    pub fn new() -> Self {
        let end = |size| Node { variable: Variable::MAX, halves: [Set::EMPTY; 2], size };
        let (known, unions, images, sources) = Default::default();
        Self { nodes: vec![end(0), end(1)], known, unions, images, sources, operations: 0 }
    }

    /// Frees the tables that only the making of sets needs. No more may be made after this.
    pub fn freeze(self) -> Self {
        Self { nodes: self.nodes, operations: self.operations, ..Self::new() }
    }

    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    /// It stops at `u64::MAX`.
    pub fn size(&self, set: Set) -> u64 {
        self.nodes[set.0 as usize].size
    }

    pub fn first_variable(&self, set: Set) -> Variable {
        self.nodes[set.0 as usize].variable
    }

    /// The states without and with a variable that is not after the set's first.
    pub fn halves(&self, set: Set, variable: Variable) -> [Set; 2] {
        let node = &self.nodes[set.0 as usize];
        if node.variable == variable { node.halves } else { [set, Set::EMPTY] }
    }

    fn joined(&mut self, variable: Variable, halves: [Set; 2]) -> Set {
        if halves[1] == Set::EMPTY {
            return halves[0];
        }
        let size = self.size(halves[0]).saturating_add(self.size(halves[1]));
        *self.known.entry(variable).or_default().entry(halves.into()).or_insert_with(|| {
            self.nodes.push(Node { variable, halves, size });
            Set(self.nodes.len() as u32 - 1)
        })
    }

    /// Every state of these variables, which are in order.
    pub fn all(&mut self, variables: &[Variable]) -> Set {
        variables.iter().rev().fold(Set::BLANK, |rest, &variable| self.joined(variable, [rest; 2]))
    }

    pub fn union(&mut self, one: Set, other: Set) -> Set {
        let both @ [one, other] = [one.min(other), one.max(other)];
        if one == Set::EMPTY || one == other {
            return other;
        } else if let Some(&known) = self.unions.get(&(one, other)) {
            return known;
        }
        let variable = self.first_variable(one).min(self.first_variable(other));
        let [ones, others] = both.map_inline(|set| self.halves(set, variable));
        let halves = [0, 1].map_inline(|half| self.union(ones[half], others[half]));
        let union = self.joined(variable, halves);
        self.unions.insert((one, other), union);
        self.operations += 1;
        union
    }

    /// What a rewrite makes of a set.
    pub fn image(&mut self, set: Set, touches: &[Touch]) -> Set {
        self.images.clear();
        self.unions.clear();
        self.rest_of_image(set, touches)
    }

    fn rest_of_image(&mut self, set: Set, touches: &[Touch]) -> Set {
        let Some((touch, later)) = touches.split_first() else { return set };
        if set == Set::EMPTY {
            return set;
        } else if let Some(&known) = self.images.get(&(set, touches.len())) {
            return known;
        }
        let variable = self.first_variable(set).min(touch.variable);
        let halves = self.halves(set, variable);
        let halves = if variable < touch.variable {
            halves.map(|half| self.rest_of_image(half, touches))
        } else {
            let taken = match touch.before {
                Some(before) => halves[usize::from(before)],
                None => self.union(halves[0], halves[1]),
            };
            let rest = self.rest_of_image(taken, later);
            if touch.after { [Set::EMPTY, rest] } else { [rest, Set::EMPTY] }
        };
        let image = self.joined(variable, halves);
        self.images.insert((set, touches.len()), image);
        self.operations += 1;
        image
    }

    /// The states of the first set that a rewrite takes into the second. With no touches, that is their intersection.
    pub fn sources(&mut self, ends: [Set; 2], touches: &[Touch]) -> Set {
        self.sources.clear();
        self.unions.clear();
        self.rest_of_sources(ends, touches)
    }

    fn rest_of_sources(&mut self, ends: [Set; 2], touches: &[Touch]) -> Set {
        if ends.contains(&Set::EMPTY) {
            return Set::EMPTY;
        } else if touches.is_empty() && ends[0] == ends[1] {
            return ends[0];
        } else if let Some(&known) = self.sources.get(&(ends, touches.len())) {
            return known;
        }
        let Split { variable, ways, later, .. } = self.split(ends, touches);
        let halves = ways.map(|way| way.map_or(Set::EMPTY, |way| self.rest_of_sources(way.ends, later)));
        let sources = self.joined(variable, halves);
        self.sources.insert((ends, touches.len()), sources);
        self.operations += 1;
        sources
    }

    /// A bound on how many of a set's states agree in all but some `free` variables, which are in order.
    pub fn most_agreeing(&self, set: Set, free: &[Variable]) -> u64 {
        self.rest_agreeing(set, free, &mut FxHashMap::default())
    }

    fn rest_agreeing(&self, set: Set, free: &[Variable], known: &mut FxHashMap<Set, u64>) -> u64 {
        let Node { variable, halves, size } = self.nodes[set.0 as usize];
        if free.last().is_none_or(|&last| variable > last) {
            return size.min(1);
        } else if let Some(&known) = known.get(&set) {
            return known;
        }
        let [low, high] = halves.map(|half| self.rest_agreeing(half, free, known));
        let most = if free.binary_search(&variable).is_ok() { low + high } else { low.max(high) };
        known.insert(set, most);
        most
    }

    /// Splits a rewrite between two sets by the first variable that any of the three has.
    pub fn split<'a>(&self, ends: [Set; 2], touches: &'a [Touch]) -> Split<'a> {
        let touched = touches.first().map_or(Variable::MAX, |touch| touch.variable);
        let variable = self.first_variable(ends[0]).min(self.first_variable(ends[1])).min(touched);
        let (touch, later) =
            if variable == touched { (Some(touches[0]), &touches[1..]) } else { (None, touches) };
        let [olds, news] = ends.map(|set| self.halves(set, variable));
        let first = |halves: [Set; 2], is_raised: bool| if is_raised { self.size(halves[0]) } else { 0 };
        let ways = [false, true].map_inline(|before| {
            let after = touch.map_or(before, |touch| touch.after);
            touch.is_none_or(|touch| touch.before != Some(!before)).then(|| Way {
                ends: [olds[usize::from(before)], news[usize::from(after)]],
                firsts: [first(olds, before), first(news, after)],
            })
        });
        Split { variable, is_touched: touch.is_some(), ways, later }
    }

    /// Copies some sets from another diagram as far as a `last` variable. Whatever follows that is replaced by `graft`.
    pub fn grafted(&mut self, other: &Self, sets: &[Set], last: Variable, graft: Set) -> Vec<Set> {
        self.images.clear();
        sets.iter().map(|&set| self.rest_grafted(other, set, last, graft)).collect()
    }

    fn rest_grafted(&mut self, other: &Self, set: Set, last: Variable, graft: Set) -> Set {
        let Node { variable, halves, .. } = other.nodes[set.0 as usize];
        if variable > last {
            return if set == Set::EMPTY { set } else { graft };
        } else if let Some(&known) = self.images.get(&(set, 0)) {
            return known;
        }
        let halves = halves.map(|half| self.rest_grafted(other, half, last, graft));
        let copy = self.joined(variable, halves);
        self.images.insert((set, 0), copy);
        copy
    }

    /// The same states in the [`mirrored`] variables. They keep their numbers.
    pub fn mirrored(&mut self, set: Set) -> Set {
        self.images.clear();
        self.rest_mirrored(set)
    }

    fn rest_mirrored(&mut self, set: Set) -> Set {
        if set <= Set::BLANK {
            return set;
        } else if let Some(&known) = self.images.get(&(set, 0)) {
            return known;
        }
        let Node { variable, halves, .. } = self.nodes[set.0 as usize];
        let halves = halves.map(|half| self.rest_mirrored(half));
        let image = self.joined(mirrored(variable), halves);
        self.images.insert((set, 0), image);
        image
    }
}

/// A rewrite between two sets, taken apart at one variable.
pub struct Split<'a> {
    variable: Variable,
    pub is_touched: bool,
    /// Where the states without the variable go, and those with it, unless the rewrite does not take them.
    pub ways: [Option<Way>; 2],
    /// The touches after the variable.
    pub later: &'a [Touch],
}

/// A half of the old set and the half of the new that it goes to.
#[derive(Clone, Copy)]
pub struct Way {
    pub ends: [Set; 2],
    /// The number of each half's first state.
    pub firsts: [u64; 2],
}
