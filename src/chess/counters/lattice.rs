//! The subgroups of a glued board's group, and classes from the solutions that each fixes.
//!
//! Every subgroup is reached from a smaller one by adding a motion. Conjugate subgroups fix equally
//! many solutions, so one of each kind is enough to count.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{CheckedSub, Zero};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::board::{Bits, Cell, Group, Motion, Step, SymmetryType};
use crate::error::{Error, Result};
use crate::search::{Control, Figures};

/// The order of the group of the 16 by 16 torus, and the largest whose subgroups are found.
pub const MAX_ORDER: usize = 2_048;

/// Some motions, by their places in the group.
type Members = Bits<{ MAX_ORDER / 64 }>;

pub struct Lattice {
    order: usize,
    /// The subgroups in sets of conjugates, the largest first.
    kinds: Vec<Vec<Members>>,
}

/// A group's multiplication table.
struct Table {
    order: usize,
    products: Vec<u16>,
    inverses: Vec<usize>,
}

impl Table {
    fn of(group: &Group) -> Self {
        let motions = group.motions();
        // A motion is known by what it does to one cell and to a step on no mirror.
        let (cell, step) = (Cell::A1, Step::new(1, 2));
        let effects: Vec<_> =
            motions.iter().map(|motion| (motion.apply(cell), motion.turn.apply(step))).collect();
        let places: FxHashMap<(Cell, Step), u16> = effects.iter().copied().zip(0..).collect();
        let after = |motion: &Motion, &(cell, step): &(Cell, Step)| {
            places[&(motion.apply(cell), motion.turn.apply(step))]
        };
        let mut products = Vec::with_capacity(motions.len().pow(2));
        motions.iter().for_each(|motion| products.extend(effects.iter().map(|effect| after(motion, effect))));
        let inverses =
            products.chunks(motions.len()).filter_map(|row| row.iter().position(|&product| product == 0));
        Self { order: motions.len(), inverses: inverses.collect(), products }
    }

    fn product(&self, one: usize, other: usize) -> usize {
        self.products[one * self.order + other].into()
    }

    fn generated_by(&self, generators: &[usize]) -> Members {
        let (mut members, mut fresh) = (Members::from_iter([0]), vec![0]);
        while let Some(member) = fresh.pop() {
            for product in generators.iter().map(|&generator| self.product(generator, member)) {
                if !members.contains(product) {
                    members.insert(product);
                    fresh.push(product);
                }
            }
        }
        members
    }

    /// The motions `by * member`.
    fn coset(&self, by: usize, subgroup: Members) -> impl Iterator<Item = usize> {
        subgroup.iter().map(move |member| self.product(by, member))
    }

    /// One motion from each coset of a subgroup.
    fn transversal(&self, subgroup: Members) -> Vec<usize> {
        let mut seen = Members::EMPTY;
        let is_new = |&motion: &usize| {
            let is_new = !seen.contains(motion);
            self.coset(motion, subgroup).take_while(|_| is_new).for_each(|member| seen.insert(member));
            is_new
        };
        (0..self.order).filter(is_new).collect()
    }
}

impl Lattice {
    pub fn of(group: &Group, control: &Control) -> Result<Self> {
        if group.motions().len() > MAX_ORDER {
            return Err(Error::TooLarge(format!("the group has more than {MAX_ORDER} motions")));
        }
        let table = Table::of(group);
        let (mut known, mut kinds) = (FxHashSet::default(), Vec::new());
        let mut waiting: Vec<Vec<usize>> = vec![Vec::new()];
        while let Some(generators) = waiting.pop() {
            let subgroup = table.generated_by(&generators);
            if known.contains(&subgroup) {
                continue;
            }
            control.check()?;
            let transversal = table.transversal(subgroup);
            let conjugate = |&by: &usize| -> Members {
                table.coset(by, subgroup).map(|member| table.product(member, table.inverses[by])).collect()
            };
            kinds.push(
                transversal.iter().map(conjugate).filter(|&other| known.insert(other)).collect::<Vec<_>>(),
            );
            waiting.extend(transversal[1..].iter().map(|&motion| [&generators[..], &[motion]].concat()));
        }
        kinds.sort_by_key(|conjugates| std::cmp::Reverse(conjugates[0].len()));
        Ok(Self { order: table.order, kinds })
    }

    /// One subgroup of each kind, the largest first and the trivial one last.
    pub fn subgroups(&self, group: &Group) -> Vec<Group> {
        let subgroup = |conjugates: &Vec<Members>| {
            let mut kept = (0..).map(|at| conjugates[0].contains(at));
            group.clone().keeping(|_| kept.next() == Some(true))
        };
        self.kinds.iter().map(subgroup).collect()
    }

    /// The figures, from the number of solutions that each of [`Lattice::subgroups`] fixes.
    pub fn figures(&self, fixed: &[BigUint]) -> Result<Figures> {
        let inconsistent =
            || Error::Internal("the counts of symmetric solutions contradict each other".into());
        // For each kind so far that has any, the solutions whose whole stabiliser is one such subgroup.
        let mut exact: Vec<(&[Members], BigUint)> = Vec::new();
        let (mut total, mut types) = (BigUint::ZERO, BTreeMap::new());
        for (conjugates, fixed) in self.kinds.iter().zip(fixed) {
            let holding = |larger: &[Members]| {
                larger.iter().filter(|&&larger| (conjugates[0] & !larger).is_empty()).count()
            };
            let more_symmetric = exact.iter().map(|(larger, count)| count * holding(larger)).sum();
            let count = fixed.checked_sub(&more_symmetric).ok_or_else(inconsistent)?;
            if count.is_zero() {
                continue;
            }
            let (solutions, stabiliser) = (&count * conjugates.len(), conjugates[0].len());
            let (classes, rest) = solutions.div_rem(&BigUint::from(self.order / stabiliser as usize));
            if !rest.is_zero() {
                return Err(inconsistent());
            }
            total += solutions;
            *types.entry(SymmetryType::Order(stabiliser)).or_default() += classes;
            exact.push((conjugates, count));
        }
        Ok(Figures { total, types: Some(types) })
    }
}
