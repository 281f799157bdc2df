//! The search for the solutions of any system that cost just so much.
//!
//! It branches on the unmet constraint with the fewest live choices. What is left to pay bounds it from
//! both sides: the unmet needs must be affordable ([`Relaxation`]), and the live choices must have room for it.

use std::cmp::Reverse;

use num_integer::Integer;

use super::budget::{Attempt, Halt};
use super::groups::{Groups, Standing};
use super::relaxation::Relaxation;
use crate::base::bits::BitSet;
use crate::model::{Bound, Constraint, Placement, SymmetryType, System, Term};
use crate::search::{Branch, Flow, Search, Slice};

/// The most choices, and the most needs. Each of the three tables then takes 8 MB.
const MAX_SIZE: usize = 8_192;

/// With fewer of the dearest choices to pay for, the relaxation costs more than it saves.
const FEWEST_TO_RELAX: u32 = 4;

pub struct Backtrack {
    cost: u32,
    costs: Vec<u32>,
    /// Each cost and the choices that have it, the dearest last.
    by_cost: Vec<(u32, BitSet)>,
    /// The choices that each rules out, itself among them.
    rivals: Vec<BitSet>,
    /// The choices of each need: a constraint that any one of them meets.
    needs: Vec<BitSet>,
    /// The needs that each choice meets.
    meets: Vec<BitSet>,
    /// The needs that may be met more than once.
    covers: BitSet,
    /// The other sums, which have to be added up.
    counters: Vec<Counter>,
    /// The counters that each choice adds to, with its amounts.
    amounts: Vec<Vec<(usize, u32)>>,
    /// If the solutions must be connected.
    groups: Option<Groups>,
}

struct Counter {
    least: u32,
    most: u32,
    terms: Vec<Term>,
}

#[derive(Clone)]
struct Node {
    live: BitSet,
    unmet: BitSet,
    sums: Vec<u32>,
    /// The cost still to pay.
    left: u32,
    /// Where the nearest node above left it.
    relaxation: Option<Relaxation>,
}

impl Backtrack {
    pub fn new(system: &System, cost: u32) -> Attempt<Self> {
        let is_need =
            |constraint: &&Constraint| [Bound::AT_LEAST_ONE, Bound::EXACTLY_ONE].contains(&constraint.bound);
        let (size, needs) = (system.choices.len(), system.constraints.iter().filter(is_need).count());
        if size.max(needs) > MAX_SIZE {
            return Err(Halt::Declined(format!(
                "the problem is past the limit of {MAX_SIZE} choices for a search"
            )));
        }
        let costs: Vec<u32> = system.choices.iter().map(|choice| choice.cost).collect();
        let those = |cost: u32| (cost, BitSet::new(size, (0..size).filter(|&choice| costs[choice] == cost)));
        let mut search = Self {
            cost,
            by_cost: std::collections::BTreeSet::from_iter(&costs).into_iter().copied().map(those).collect(),
            costs,
            rivals: (0..size).map(|choice| BitSet::new(size, [choice])).collect(),
            needs: Vec::new(),
            meets: vec![BitSet::new(needs, []); size],
            covers: BitSet::new(needs, []),
            counters: Vec::new(),
            amounts: vec![Vec::new(); size],
            groups: system.connected.as_ref().map(|connected| Groups::new(system, connected)),
        };
        system.constraints.iter().for_each(|constraint| search.add(constraint));
        Ok(search)
    }

    fn add(&mut self, constraint: &Constraint) {
        let Constraint { bound, terms } = constraint;
        let members = BitSet::new(self.costs.len(), constraint.choices());
        if bound.is_exclusive() {
            members.iter().for_each(|choice| self.rivals[choice].add_all(&members));
        }
        match *bound {
            Bound::AT_MOST_ONE => {}
            Bound::AT_LEAST_ONE | Bound::EXACTLY_ONE => {
                members.iter().for_each(|choice| self.meets[choice].insert(self.needs.len()));
                if !bound.is_exclusive() {
                    self.covers.insert(self.needs.len());
                }
                self.needs.push(members);
            }
            Bound::Sum { least, most } => {
                terms.iter().for_each(|term| {
                    self.amounts[term.choice as usize].push((self.counters.len(), term.value))
                });
                self.counters.push(Counter { least, most, terms: terms.clone() });
            }
            Bound::Agree => {
                let mut terms = terms.clone();
                terms.sort_unstable_by_key(|term| term.value);
                for alike in terms.chunk_by(|one, other| one.value == other.value) {
                    let mut others = members.clone();
                    alike.iter().for_each(|term| others.remove(term.choice as usize));
                    alike.iter().for_each(|term| self.rivals[term.choice as usize].add_all(&others));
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
        child.live.remove_all(&self.rivals[choice]);
        child.unmet.remove_all(&self.meets[choice]);
        for &(counter, amount) in &self.amounts[choice] {
            child.sums[counter] += amount;
            let Counter { most, terms, .. } = &self.counters[counter];
            let room = most - child.sums[counter];
            terms
                .iter()
                .filter(|term| term.value > room)
                .for_each(|term| child.live.remove(term.choice as usize));
        }
        Some(child)
    }

    fn descend(&self, mut node: Node, chosen: &mut Vec<Placement>, slice: &mut Slice) -> Flow {
        let Some((mut options, mut is_solution)) = self.options(&mut node, slice) else {
            return Flow::Continue(());
        };
        if let Some(groups) = &self.groups {
            slice.charge(groups.work(chosen.len()));
            let standing = groups.standing(chosen, &node.live);
            is_solution &= matches!(standing, Standing::Joined(_));
            if let Standing::Joined(beside) | Standing::Apart(beside) = standing
                && beside.len() < options.len()
            {
                options = beside.iter().collect();
            }
        }
        for (at, &choice) in options.iter().enumerate() {
            chosen.push(Placement::at(choice));
            let child = self.with(&node, choice);
            if slice.is_spent() || child.is_some_and(|child| self.descend(child, chosen, slice).is_break()) {
                let untried = options.len() - at - 1 + usize::from(is_solution);
                return slice.cut(
                    options[..at].iter().copied().map(Placement::at),
                    Placement::at(choice),
                    untried,
                );
            }
            chosen.pop();
            node.live.remove(choice);
        }
        if is_solution {
            slice.found(SymmetryType::Asymmetric.into(), || chosen.clone());
        }
        Flow::Continue(())
    }

    /// Choices of which every solution below the node has one, and whether the node is itself a solution.
    fn options(&self, node: &mut Node, slice: &mut Slice) -> Option<(Vec<usize>, bool)> {
        let words = node.live.words() as u64;
        let counted: usize = self.counters.iter().map(|counter| 2 * counter.terms.len()).sum();
        slice.charge(120 + 4 * words + node.unmet.len() as u64 * (3 + words) + counted as u64);
        self.afford(node)?;
        let mut merits = Vec::new();
        let mut options = self.scarcest(node)?;
        if options.as_ref().is_some_and(|options| options.len() > 1)
            && node.unmet.common_len(&self.covers) > 0
        {
            merits = self.bound(node, slice)?;
            options = self.scarcest(node)?;
        }
        let Some(mut options) = options else {
            let is_paid = node.left == 0;
            return Some((
                if is_paid { node.live.iter().collect() } else { self.fillers(node, slice) },
                is_paid,
            ));
        };
        options.sort_by_key(|&choice| Reverse(merits.get(choice).copied()));
        Some((options, false))
    }

    /// Drops the choices that cost too much, and fails if the rest cannot make up what is left.
    fn afford(&self, node: &mut Node) -> Option<()> {
        let (mut room, mut unit) = (0, 0);
        for (cost, choices) in &self.by_cost {
            if *cost > node.left {
                node.live.remove_all(choices);
            } else if let live @ 1.. = node.live.common_len(choices) {
                (room, unit) = (room + cost * live as u32, unit.gcd(cost));
            }
        }
        (room >= node.left && node.left.is_multiple_of(unit)).then_some(())
    }

    /// The live choices of the unmet constraint that has fewest, if any is unmet. Fails if one cannot be met.
    fn scarcest(&self, node: &Node) -> Option<Option<Vec<usize>>> {
        let need =
            node.unmet.iter().map(|need| &self.needs[need]).min_by_key(|need| need.common_len(&node.live));
        let mut fewest: Option<Vec<usize>> = need.map(|need| need.common(&node.live).collect());
        for (Counter { least, terms, .. }, &sum) in self.counters.iter().zip(&node.sums) {
            if sum < *least {
                let live = terms.iter().filter(|term| node.live.contains(term.choice as usize));
                let (count, reach) =
                    live.clone().fold((0, sum), |(count, reach), term| (count + 1, reach + term.value));
                if reach < *least {
                    return None;
                } else if fewest.as_ref().is_none_or(|fewest| count < fewest.len()) {
                    fewest = Some(live.map(|term| term.choice as usize).collect());
                }
            }
        }
        (!fewest.as_ref().is_some_and(Vec::is_empty)).then_some(fewest)
    }

    /// Drops the choices that would leave too little for the unmet needs, and says how promising each is.
    ///
    /// A choice's gain is the number of unmet needs that it meets. The rest must be met at no better
    /// a rate than the best choice's.
    fn bound(&self, node: &mut Node, slice: &mut Slice) -> Option<Vec<i32>> {
        if self.by_cost.first().is_none_or(|&(cheapest, _)| cheapest == 0) {
            return Some(Vec::new());
        }
        slice.charge(node.live.len() as u64 * (6 + node.unmet.words() as u64) + self.costs.len() as u64 / 8);
        let mut gains = vec![0; self.costs.len()];
        let (mut gain, mut cost) = (0, 1);
        for choice in node.live.iter() {
            gains[choice] = self.meets[choice].common_len(&node.unmet) as i32;
            if gains[choice] as u32 * cost > gain * self.costs[choice] {
                (gain, cost) = (gains[choice] as u32, self.costs[choice]);
            }
        }
        let unmet = node.unmet.len() as u32;
        for choice in node.live.clone().iter() {
            if (unmet - gains[choice] as u32) * cost > gain * (node.left - self.costs[choice]) {
                node.live.remove(choice);
            }
        }
        let dearest = self.by_cost.last()?.0;
        if node.left < FEWEST_TO_RELAX * dearest {
            node.relaxation = None;
            return Some(gains);
        }
        let relaxation =
            node.relaxation.get_or_insert_with(|| Relaxation::new(self.costs.len(), self.needs.len()));
        let meets = |choice: usize| self.meets[choice].common(&node.unmet);
        let cost = |cost: u32| f64::from(cost) / f64::from(dearest);
        let rows = node.live.iter().map(|choice| (choice, cost(self.costs[choice]), meets(choice)));
        for (choice, merit) in relaxation.merits(rows, cost(node.left), slice)? {
            match merit {
                Some(merit) => gains[choice] = merit,
                None => node.live.remove(choice),
            }
        }
        Some(gains)
    }

    /// With nothing unmet: the live choices outside some sets of mutual rivals that cannot make up what is left.
    fn fillers(&self, node: &Node, slice: &mut Slice) -> Vec<usize> {
        let (mut rest, mut room) = (node.live.clone(), 0);
        while !rest.is_empty() {
            let (mut common, mut clique) = (rest.clone(), Vec::new());
            while let Some(choice) = { common.iter().next() } {
                slice.charge(10 + 2 * common.words() as u64);
                common.keep_only(&self.rivals[choice]);
                common.remove(choice);
                clique.push(choice);
            }
            room += clique.iter().map(|&choice| self.costs[choice]).max().unwrap_or(0);
            if room >= node.left {
                break;
            }
            clique.into_iter().for_each(|choice| rest.remove(choice));
        }
        rest.iter().collect()
    }
}

impl Search for Backtrack {
    fn explore(&self, branch: &Branch, slice: &mut Slice) -> Flow {
        let [live, unmet] = [self.costs.len(), self.needs.len()].map(|bound| BitSet::new(bound, 0..bound));
        let mut node =
            Node { live, unmet, sums: vec![0; self.counters.len()], left: self.cost, relaxation: None };
        branch.banned().for_each(|choice| node.live.remove(choice.index()));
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
