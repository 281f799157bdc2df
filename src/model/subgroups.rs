//! The subgroups of a group, and classes from the solutions that each fixes.
//!
//! Every subgroup is reached from a smaller one by adding an element. Conjugate subgroups fix equally many
//! solutions, so it is enough to count one subgroup of each conjugacy class. The solutions that a subgroup fixes, less
//! those whose stabiliser is larger, have exactly that stabiliser.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{CheckedSub, Zero};
use rustc_hash::FxHashSet;

use super::{Element, Figures, Symmetry, SymmetryType};
use crate::base::bits::BitSet;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::sorting::Arrange;

/// The order of the group of the 16 by 16 torus, and the largest whose subgroups are found.
const MAX_ORDER: usize = 2_048;

/// Some elements, by their places in the group.
type Members = BitSet;

/// The conjugacy classes of subgroups, numbered from the trivial one up to the whole group.
pub struct Subgroups {
    group: Symmetry,
    classes: Vec<ConjugacyClass>,
}

struct ConjugacyClass {
    conjugates: Vec<Members>,
    /// The elements that map the first conjugate to itself.
    normaliser: Members,
    symmetry: SymmetryType,
}

/// A group's multiplication table.
struct Table {
    order: usize,
    products: Vec<u16>,
    inverses: Vec<usize>,
}

impl Table {
    fn of(group: &Symmetry) -> Self {
        let elements = group.elements();
        let order = elements.len();
        let mut products = Vec::with_capacity(order * order);
        for &second in elements {
            for &first in elements {
                let product = group.action().product(second, first);
                products.push(elements.partition_point(|&element| element < product) as u16);
            }
        }
        let inverses = products.chunks(order).filter_map(|row| row.iter().position(|&product| product == 0));
        Self { order, inverses: inverses.collect(), products }
    }

    fn product(&self, one: usize, other: usize) -> usize {
        self.products[one * self.order + other].into()
    }

    fn generated_by(&self, generators: &[usize]) -> Members {
        let (mut members, mut fresh) = (Members::new(self.order, [0]), vec![0]);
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

    /// The elements `by * member`.
    fn coset(&self, by: usize, subgroup: &Members) -> impl Iterator<Item = usize> {
        subgroup.iter().map(move |member| self.product(by, member))
    }

    /// One element from each coset of a subgroup.
    fn transversal(&self, subgroup: &Members) -> Vec<usize> {
        let (mut seen, mut firsts) = (Members::new(self.order, []), Vec::new());
        for element in 0..self.order {
            if !seen.contains(element) {
                self.coset(element, subgroup).for_each(|member| seen.insert(member));
                firsts.push(element);
            }
        }
        firsts
    }
}

impl Subgroups {
    pub fn of(group: &Symmetry, control: &Control) -> Result<Self> {
        if group.elements().len() > MAX_ORDER {
            return Err(Error::TooLarge(format!(
                "the problem has more than the limit of {MAX_ORDER} symmetries"
            )));
        }
        let table = Table::of(group);
        let (mut known, mut classes) = (FxHashSet::default(), Vec::new());
        let mut waiting: Vec<Vec<usize>> = vec![Vec::new()];
        while let Some(generators) = waiting.pop() {
            let subgroup = table.generated_by(&generators);
            if known.contains(&subgroup) {
                continue;
            }
            control.check()?;
            let transversal = table.transversal(&subgroup);
            let (mut conjugates, mut normaliser) = (Vec::new(), subgroup.clone());
            for &by in &transversal {
                let members =
                    table.coset(by, &subgroup).map(|member| table.product(member, table.inverses[by]));
                let conjugate = Members::new(table.order, members);
                if conjugate == subgroup {
                    table.coset(by, &subgroup).for_each(|member| normaliser.insert(member));
                }
                if known.insert(conjugate.clone()) {
                    conjugates.push(conjugate);
                }
            }
            let others: Vec<Element> = subgroup.iter().skip(1).map(|at| group.elements()[at]).collect();
            let symmetry = group.action().symmetry_type(&others);
            classes.push(ConjugacyClass { conjugates, normaliser, symmetry });
            waiting.extend(transversal[1..].iter().map(|&element| [&generators[..], &[element]].concat()));
        }
        classes.arrange_by_key(|class| class.symmetry.order());
        Ok(Self { group: group.clone(), classes })
    }

    pub fn len(&self) -> usize {
        self.classes.len()
    }

    /// The symmetry type of each class.
    pub fn types(&self) -> impl Iterator<Item = SymmetryType> + '_ {
        self.classes.iter().map(|class| class.symmetry)
    }

    /// The classes whose solutions have this symmetry type or, for `None`, all classes.
    pub fn of_type(&self, only: Option<SymmetryType>) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.len()).filter(move |&class| only.is_none_or(|only| only == self.classes[class].symmetry))
    }

    /// One subgroup of a class.
    pub fn subgroup(&self, class: usize) -> Symmetry {
        self.those(&self.classes[class].conjugates[0])
    }

    /// The elements that take the solutions that [`Subgroups::subgroup`] fixes to one another.
    pub fn normaliser(&self, class: usize) -> Symmetry {
        self.those(&self.classes[class].normaliser)
    }

    fn those(&self, members: &Members) -> Symmetry {
        let mut kept = (0..).map(|at| members.contains(at));
        self.group.keeping(|_| kept.next() == Some(true))
    }

    /// How many subgroups of the `larger` class hold any one of the `smaller`.
    pub fn holding(&self, larger: usize, smaller: usize) -> usize {
        let smaller = &self.classes[smaller].conjugates[0];
        self.classes[larger].conjugates.iter().filter(|larger| smaller.is_within(larger)).count()
    }

    /// The figures of one symmetry type, or of all, from the number of solutions that each class fixes.
    ///
    /// For one type, a class that holds no subgroup of that type does not matter, and may be given as 0.
    pub fn figures(&self, fixed: &[BigUint], only: Option<SymmetryType>) -> Result<Figures> {
        let inconsistent =
            || Error::Internal("the counts of symmetric solutions contradict each other".into());
        // For each larger class that has any, the solutions whose whole stabiliser is one such subgroup.
        let mut exact: Vec<(usize, BigUint)> = Vec::new();
        let (mut total, mut types) = (BigUint::ZERO, BTreeMap::new());
        for (class, ConjugacyClass { conjugates, symmetry, .. }) in self.classes.iter().enumerate().rev() {
            if only.is_some() && fixed[class].is_zero() {
                continue;
            }
            let more_symmetric =
                exact.iter().map(|(larger, count)| count * self.holding(*larger, class)).sum();
            let count = fixed[class].checked_sub(&more_symmetric).ok_or_else(inconsistent)?;
            if count.is_zero() {
                continue;
            }
            if only.is_none_or(|only| only == *symmetry) {
                let solutions = &count * conjugates.len();
                let (orbits, rest) = solutions.div_rem(&symmetry.forms(self.group.order()).into());
                if !rest.is_zero() {
                    return Err(inconsistent());
                }
                total += solutions;
                *types.entry(*symmetry).or_default() += orbits;
            }
            exact.push((class, count));
        }
        Ok(Figures { total, types: Some(types) })
    }
}
