//! Sets of states as zero-suppressed decision diagrams (Minato, 1993), which also number their members.
//!
//! A set is split by its first variable, and the states without it are numbered first. Equal sets are one node.

use rustc_hash::FxHashMap;

use super::rewrites::{Touch, Variable};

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
    known: FxHashMap<(Variable, [Set; 2]), Set>,
    unions: FxHashMap<[Set; 2], Set>,
    /// For the present rewrite, by how many of its touches are left.
    images: FxHashMap<(Set, usize), Set>,
    /// How many unions and images have been worked out.
    pub operations: u64,
}

impl Sets {
    pub fn new() -> Self {
        let end = |size| Node { variable: Variable::MAX, halves: [Set::EMPTY; 2], size };
        let (known, unions, images) = Default::default();
        Self { nodes: vec![end(0), end(1)], known, unions, images, operations: 0 }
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
        *self.known.entry((variable, halves)).or_insert_with(|| {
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
        } else if let Some(&known) = self.unions.get(&both) {
            return known;
        }
        let variable = self.first_variable(one).min(self.first_variable(other));
        let [ones, others] = both.map(|set| self.halves(set, variable));
        let halves = [0, 1].map(|half| self.union(ones[half], others[half]));
        let union = self.joined(variable, halves);
        self.unions.insert(both, union);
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
}
