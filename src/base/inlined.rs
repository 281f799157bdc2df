//! Forms of `zip`, `filter` and an array's `map` for inner loops.
//!
//! To keep the release build short, the crate is compiled in several units with no optimisation across them. A call to
//! another module is then sure to be inlined only if the function is marked `#[inline]`. The standard versions of these
//! three call helpers that are not marked, so a short loop can take three times as long with them. They are still the
//! right choice everywhere else.

pub trait InlineIterator: Iterator + Sized {
    /// The same as `zip`.
    #[inline(always)]
    fn zip_inline<Other: IntoIterator>(self, other: Other) -> Zip<Self, Other::IntoIter> {
        Zip(self, other.into_iter())
    }

    /// The same as `filter`.
    #[inline(always)]
    fn filter_inline<Test: FnMut(&Self::Item) -> bool>(self, test: Test) -> Filter<Self, Test> {
        Filter { items: self, test }
    }
}

impl<Items: Iterator> InlineIterator for Items {}

/// See [`InlineIterator::zip_inline`].
#[derive(Clone)]
pub struct Zip<One, Other>(One, Other);

impl<One: Iterator, Other: Iterator> Iterator for Zip<One, Other> {
    type Item = (One::Item, Other::Item);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.next()?, self.1.next()?))
    }
}

/// See [`InlineIterator::filter_inline`].
#[derive(Clone)]
pub struct Filter<Items, Test> {
    items: Items,
    test: Test,
}

impl<Items: Iterator, Test: FnMut(&Items::Item) -> bool> Iterator for Filter<Items, Test> {
    type Item = Items::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let item = self.items.next()?;
            if (self.test)(&item) {
                return Some(item);
            }
        }
    }
}

pub trait InlineArray<T, const N: usize> {
    /// The same as `map`, for an array that is not empty.
    fn map_inline<U: Copy>(self, change: impl FnMut(T) -> U) -> [U; N];
}

impl<T: Copy, const N: usize> InlineArray<T, N> for [T; N] {
    #[inline(always)]
    fn map_inline<U: Copy>(self, mut change: impl FnMut(T) -> U) -> [U; N] {
        array_inline(
            #[inline(always)]
            |at| change(self[at]),
        )
    }
}

/// The same as `std::array::from_fn`, for an array that is not empty.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "`enumerate` and `skip` would not be inlined")]
pub fn array_inline<T: Copy, const N: usize>(mut item: impl FnMut(usize) -> T) -> [T; N] {
    let mut array = [item(0); N];
    for at in 1..N {
        array[at] = item(at);
    }
    array
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::search::testing::seeded;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn they_agree_with_the_standard_ones(ones: Vec<u8>, others: Vec<u8>, array: [u8; 5]) {
            prop_assert!(ones.iter().zip_inline(&others).eq(ones.iter().zip(&others)));
            let is_odd = |number: &&u8| *number % 2 == 1;
            prop_assert!(ones.iter().filter_inline(is_odd).eq(ones.iter().filter(is_odd)));
            prop_assert_eq!(array.map_inline(u8::reverse_bits), array.map(u8::reverse_bits));
        }
    }
}
