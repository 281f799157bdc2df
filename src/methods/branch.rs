//! Branch and bound, for the solutions of any system that have a given cost.
//!
//! It branches on the unmet constraint with the fewest live choices. The cost that is left to pay bounds it from both
//! sides. It must be enough to meet the cover constraints ([`Relaxation`]), and the live choices must be able to use it up.
//!
//! A *cover constraint* is one that any one of its choices meets: "at least one of these", or "exactly one".

use std::cmp::Reverse;

use num_integer::Integer;

use super::budget::{Attempt, Halt};
use super::groups::{Groups, Standing};
use super::relaxation::Relaxation;
use crate::base::bits::BitSet;
use crate::base::sorting::Arrange;
use crate::model::{Bound, Constraint, Placement, SymmetryType, System, Term};
use crate::search::{Branch, Flow, Search, Slice};

/// The most choices, and the most cover constraints. Each of the three tables then takes 8 MB.
const MAX_SIZE: usize = 8_192;

/// With fewer of the dearest choices to pay for, the relaxation costs more than it saves.
const FEWEST_TO_RELAX: u32 = 4;

pub struct Backtrack {
    cost: u32,
    costs: Vec<u32>,
    /// Each cost and the choices that have it, the dearest last.
    by_cost: Vec<(u32, BitSet)>,
    /// For each choice, the choices that it rules out. It is among them itself.
    conflicts: Vec<BitSet>,
    /// The choices of each cover constraint.
    covers: Vec<BitSet>,
    /// For each choice, the cover constraints that it meets.
    meets: Vec<BitSet>,
    /// The cover constraints that may be met more than once.
    loose_covers: BitSet,
    /// The other constraints, whose terms have to be added up.
    sums: Vec<SumConstraint>,
    /// For each choice, the sums that it is in, with its value in each.
    values: Vec<Vec<(usize, u32)>>,
    /// This is present if the solutions must be connected.
    groups: Option<Groups>,
}

struct SumConstraint {
    least: u32,
    most: u32,
    terms: Vec<Term>,
}

#[derive(Clone)]
struct Node {
    /// The choices that may still be taken.
    live: BitSet,
    /// The cover constraints that no choice has met yet.
    unmet: BitSet,
    /// What each sum has come to so far.
    totals: Vec<u32>,
    /// The cost that is still to pay.
    left: u32,
    /// The relaxation as the nearest node above left it.
    relaxation: Option<Relaxation>,
}

/// How to go on from a node.
struct Branching {
    /// Every solution below the node has one of these choices.
    options: Vec<usize>,
    /// Whether the node is itself a solution.
    is_solution: bool,
}

/// What the constraints that are not yet met ask for.
enum Unmet {
    /// One of them can no longer be met.
    DeadEnd,
    Nothing,
    /// These are the live choices of the one that has the fewest.
    OneOf(Vec<usize>),
}

impl Backtrack {
    pub fn new(system: &System, cost: u32) -> Attempt<Self> {
        let is_cover =
            |constraint: &&Constraint| [Bound::AT_LEAST_ONE, Bound::EXACTLY_ONE].contains(&constraint.bound);
        let size = system.choices.len();
        let covers = system.constraints.iter().filter(is_cover).count();
        if size.max(covers) > MAX_SIZE {
            return Err(Halt::Declined(format!(
                "the problem is past the limit of {MAX_SIZE} choices for a search"
            )));
        }
        let costs: Vec<u32> = system.choices.iter().map(|choice| choice.cost).collect();
        let mut different_costs = costs.clone();
        different_costs.sort_unstable();
        different_costs.dedup();
        let with_choices =
            |cost: u32| (cost, BitSet::new(size, (0..size).filter(|&choice| costs[choice] == cost)));
        let mut search = Self {
            cost,
            by_cost: different_costs.into_iter().map(with_choices).collect(),
            costs,
            conflicts: (0..size).map(|choice| BitSet::new(size, [choice])).collect(),
            covers: Vec::new(),
            meets: vec![BitSet::new(covers, []); size],
            loose_covers: BitSet::new(covers, []),
            sums: Vec::new(),
            values: vec![Vec::new(); size],
            groups: system.connected.as_ref().map(|connected| Groups::new(system, connected)),
        };
        for constraint in &system.constraints {
            search.add(constraint);
        }
        Ok(search)
    }

    fn add(&mut self, constraint: &Constraint) {
        let Constraint { bound, terms } = constraint;
        let members = BitSet::new(self.costs.len(), constraint.choices());
        if bound.is_exclusive() {
            for choice in members.iter() {
                self.conflicts[choice].add_all(&members);
            }
        }
        match *bound {
            Bound::AT_MOST_ONE => {}
            Bound::AT_LEAST_ONE | Bound::EXACTLY_ONE => {
                for choice in members.iter() {
                    self.meets[choice].insert(self.covers.len());
                }
                if !bound.is_exclusive() {
                    self.loose_covers.insert(self.covers.len());
                }
                self.covers.push(members);
            }
            Bound::Sum { least, most } => {
                for term in terms {
                    self.values[term.choice as usize].push((self.sums.len(), term.value));
                }
                self.sums.push(SumConstraint { least, most, terms: terms.clone() });
            }
            Bound::Agree => {
                let mut terms = terms.clone();
                terms.arrange_by_key(|term| term.value);
                for one_colour in terms.chunk_by(|one, other| one.value == other.value) {
                    let mut other_colours = members.clone();
                    for term in one_colour {
                        other_colours.remove(term.choice as usize);
                    }
                    for term in one_colour {
                        self.conflicts[term.choice as usize].add_all(&other_colours);
                    }
                }
            }
        }
    }

    /// The node with one more choice, if that is live and can be paid for.
    fn with(&self, node: &Node, choice: usize) -> Option<Node> {
        if !node.live.contains(choice) {
            return None;
        }
        let mut child = Node { left: node.left.checked_sub(self.costs[choice])?, ..node.clone() };
        child.live.remove_all(&self.conflicts[choice]);
        child.unmet.remove_all(&self.meets[choice]);
        for &(sum, value) in &self.values[choice] {
            child.totals[sum] += value;
            let room = self.sums[sum].most - child.totals[sum];
            for term in self.sums[sum].terms.iter().filter(|term| term.value > room) {
                child.live.remove(term.choice as usize);
            }
        }
        Some(child)
    }

    fn descend(&self, mut node: Node, chosen: &mut Vec<Placement>, slice: &mut Slice) -> Flow {
        let Some(mut branching) = self.branching(&mut node, slice) else { return Flow::Continue(()) };
        if let Some(groups) = &self.groups {
            slice.charge(groups.work(chosen.len()));
            let standing = groups.standing(chosen, &node.live);
            branching.is_solution &= matches!(standing, Standing::Joined(_));
            if let Standing::Joined(beside) | Standing::Apart(beside) = standing
                && beside.len() < branching.options.len()
            {
                branching.options = beside.iter().collect();
            }
        }
        let Branching { options, is_solution } = branching;
        for (at, &choice) in options.iter().enumerate() {
            chosen.push(Placement::at(choice));
            let child = self.with(&node, choice);
            if slice.is_spent() || child.is_some_and(|child| self.descend(child, chosen, slice).is_break()) {
                let tried = options[..at].iter().copied().map(Placement::at);
                let untried = options.len() - at - 1 + usize::from(is_solution);
                return slice.cut(tried, Placement::at(choice), untried);
            }
            chosen.pop();
            node.live.remove(choice);
        }
        if is_solution {
            slice.found(SymmetryType::Asymmetric.into(), || chosen.clone());
        }
        Flow::Continue(())
    }

    /// Applies the bounds and chooses what to branch on. It gives `None` at a dead end.
    fn branching(&self, node: &mut Node, slice: &mut Slice) -> Option<Branching> {
        let words = node.live.words() as u64;
        let terms: usize = self.sums.iter().map(|sum| sum.terms.len()).sum();
        slice.charge(120 + 4 * words + node.unmet.len() as u64 * (3 + words) + 2 * terms as u64);
        if !self.can_pay(node) {
            return None;
        }
        let mut merits = Vec::new();
        let mut unmet = self.unmet(node);
        let has_a_choice = matches!(&unmet, Unmet::OneOf(options) if options.len() > 1);
        if has_a_choice && node.unmet.common_len(&self.loose_covers) > 0 {
            merits = self.bound_covers(node, slice)?;
            unmet = self.unmet(node);
        }
        match unmet {
            Unmet::DeadEnd => None,
            Unmet::Nothing if node.left == 0 => {
                Some(Branching { options: node.live.iter().collect(), is_solution: true })
            }
            Unmet::Nothing => {
                Some(Branching { options: self.outside_cliques(node, slice), is_solution: false })
            }
            Unmet::OneOf(mut options) => {
                options.sort_by_key(|&choice| Reverse(merits.get(choice).copied()));
                Some(Branching { options, is_solution: false })
            }
        }
    }

    /// Drops the choices that cost too much, and says whether the rest could add up to the cost that is left.
    fn can_pay(&self, node: &mut Node) -> bool {
        let mut all = 0;
        let mut unit = 0;
        for (cost, choices) in &self.by_cost {
            if *cost > node.left {
                node.live.remove_all(choices);
            } else if let live @ 1.. = node.live.common_len(choices) {
                all += cost * live as u32;
                unit = unit.gcd(cost);
            }
        }
        all >= node.left && node.left.is_multiple_of(unit)
    }

    fn unmet(&self, node: &Node) -> Unmet {
        let covers = node.unmet.iter().map(|cover| &self.covers[cover]);
        let scarcest = covers.min_by_key(|cover| cover.common_len(&node.live));
        let mut fewest: Option<Vec<usize>> = scarcest.map(|cover| cover.common(&node.live).collect());
        for (SumConstraint { least, terms, .. }, &total) in self.sums.iter().zip(&node.totals) {
            if total >= *least {
                continue;
            }
            let live = terms.iter().filter(|term| node.live.contains(term.choice as usize));
            if total + live.clone().map(|term| term.value).sum::<u32>() < *least {
                return Unmet::DeadEnd;
            } else if fewest.as_ref().is_none_or(|fewest| live.clone().count() < fewest.len()) {
                fewest = Some(live.map(|term| term.choice as usize).collect());
            }
        }
        match fewest {
            None => Unmet::Nothing,
            Some(options) if options.is_empty() => Unmet::DeadEnd,
            Some(options) => Unmet::OneOf(options),
        }
    }

    /// Drops the choices that would leave too little to pay for the other cover constraints. It gives a merit for each
    /// choice, or `None` at a dead end.
    ///
    /// A choice's *gain* is the number of unmet cover constraints that it meets. No later choice can gain more for its
    /// cost than the best one does now. Where much is left to pay, the linear relaxation then gives a closer bound.
    fn bound_covers(&self, node: &mut Node, slice: &mut Slice) -> Option<Vec<i32>> {
        if self.by_cost.first().is_none_or(|&(cheapest, _)| cheapest == 0) {
            return Some(Vec::new());
        }
        slice.charge(node.live.len() as u64 * (6 + node.unmet.words() as u64) + self.costs.len() as u64 / 8);
        let mut gains = vec![0; self.costs.len()];
        let mut best_gain = 0;
        let mut best_cost = 1;
        for choice in node.live.iter() {
            gains[choice] = self.meets[choice].common_len(&node.unmet) as i32;
            if gains[choice] as u32 * best_cost > best_gain * self.costs[choice] {
                best_gain = gains[choice] as u32;
                best_cost = self.costs[choice];
            }
        }
        let unmet = node.unmet.len() as u32;
        for choice in node.live.clone().iter() {
            if (unmet - gains[choice] as u32) * best_cost > best_gain * (node.left - self.costs[choice]) {
                node.live.remove(choice);
            }
        }
        let dearest = self.by_cost.last()?.0;
        if node.left < FEWEST_TO_RELAX * dearest {
            node.relaxation = None;
            return Some(gains);
        }
        let relaxation =
            node.relaxation.get_or_insert_with(|| Relaxation::new(self.costs.len(), self.covers.len()));
        let meets = |choice: usize| self.meets[choice].common(&node.unmet);
        let scaled = |cost: u32| f64::from(cost) / f64::from(dearest);
        let rows = node.live.iter().map(|choice| (choice, scaled(self.costs[choice]), meets(choice)));
        for (choice, merit) in relaxation.merits(rows, scaled(node.left), slice)? {
            match merit {
                Some(merit) => gains[choice] = merit,
                None => node.live.remove(choice),
            }
        }
        Some(gains)
    }

    /// The greedy clique bound. A clique is a set of choices that all conflict, so a solution takes at most one of them.
    /// It is enough to branch on the choices outside some cliques that together fall short of the cost that is left.
    fn outside_cliques(&self, node: &Node, slice: &mut Slice) -> Vec<usize> {
        let mut outside = node.live.clone();
        let mut cost_of_cliques = 0;
        while !outside.is_empty() {
            let mut candidates = outside.clone();
            let mut clique = Vec::new();
            while let Some(choice) = { candidates.iter().next() } {
                slice.charge(10 + 2 * candidates.words() as u64);
                candidates.keep_only(&self.conflicts[choice]);
                candidates.remove(choice);
                clique.push(choice);
            }
            cost_of_cliques += clique.iter().map(|&choice| self.costs[choice]).max().unwrap_or(0);
            if cost_of_cliques >= node.left {
                break;
            }
            for choice in clique {
                outside.remove(choice);
            }
        }
        outside.iter().collect()
    }
}

impl Search for Backtrack {
    fn explore(&self, branch: &Branch, slice: &mut Slice) -> Flow {
        let all = |bound: usize| BitSet::new(bound, 0..bound);
        let mut node = Node {
            live: all(self.costs.len()),
            unmet: all(self.covers.len()),
            totals: vec![0; self.sums.len()],
            left: self.cost,
            relaxation: None,
        };
        for choice in branch.banned() {
            node.live.remove(choice.index());
        }
        let mut chosen = Vec::new();
        for choice in branch.made() {
            if !chosen.contains(&choice) {
                let Some(child) = self.with(&node, choice.index()) else { return Flow::Continue(()) };
                node = child;
                chosen.push(choice);
            }
        }
        self.descend(node, &mut chosen, slice)
    }
}
