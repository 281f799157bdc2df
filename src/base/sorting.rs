//! Sorting for lists that are sorted once, and not in a search's inner loop.
//!
//! The standard sort is compiled afresh for each type and closure, at about 10 kB a time, which came to an eighth of the whole
//! build. This one calls a single copy of it.

use std::cmp::Ordering;

pub trait Arrange<T> {
    /// The same as `sort_by`.
    fn arrange_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// The same as `sort`.
    fn arrange(&mut self)
    where
        T: Ord,
    {
        self.arrange_by(T::cmp);
    }

    /// The same as `sort_by_key`.
    fn arrange_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.arrange_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &mut |one, other| compare(&self[one], &self[other]));
        for (place, other) in swaps.into_iter().enumerate() {
            self.swap(place, other);
        }
    }
}

/// The items in order, each once. A `BTreeSet` would do as well, but is compiled afresh for each type.
pub fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.arrange();
    items.dedup();
    items
}

/// The keys in order, each with its values in the order that they came.
pub fn grouped<K: Ord, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut pairs = Vec::from_iter(pairs);
    pairs.arrange_by(|one, other| one.0.cmp(&other.0));
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.last_mut() {
            Some((last, values)) if *last == key => values.push(value),
            _ => groups.push((key, vec![value])),
        }
    }
    groups
}

/// The same as `collect` into a `BTreeMap` or a `BTreeSet`, which would compile a sort of its own.
pub fn collect_tree<T, Tree: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> Tree {
    let mut tree = Tree::default();
    tree.extend(items);
    tree
}

/// Sorts the indices `0..length`, and returns the result as swaps: swapping each index in turn with its entry sorts
/// the list.
#[inline(never)]
fn swaps(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    for place in 0..length {
        // An item that stood before this place has been swapped away, perhaps more than once.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use proptest::prelude::*;

    use super::{Arrange, distinct, grouped};
    use crate::search::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn it_agrees_with_the_standard_sort(mut list in prop::collection::vec((0..9u8, any::<u8>()), 0..60)) {
            let mut expected = list.clone();
            expected.sort_by_key(|pair| pair.0);
            list.arrange_by_key(|pair| pair.0);
            prop_assert_eq!(list, expected);
        }

        #[test]
        fn sets_and_groups_agree_with_trees(list in prop::collection::vec((0..9u8, 0..4u8), 0..60)) {
            let mut groups: BTreeMap<u8, Vec<u8>> = BTreeMap::new();
            for &(key, value) in &list {
                groups.entry(key).or_default().push(value);
            }
            prop_assert_eq!(grouped(list.clone()), Vec::from_iter(groups));
            prop_assert_eq!(distinct(list.clone()), Vec::from_iter(BTreeSet::from_iter(list)));
        }
    }
}
