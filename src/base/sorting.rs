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
    use proptest::prelude::*;

    use super::Arrange;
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
    }
}
