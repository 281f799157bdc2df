//! Sets of small numbers, of any size.

use crate::base::inlined::InlineIterator;

/// The positions of a word's set bits, the lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// A set of the numbers below a bound that is chosen at run time. Sets that are combined must have the same bound.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BitSet(Vec<u64>);

impl BitSet {
    pub fn new(bound: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self(vec![0; bound.div_ceil(64)]);
        for member in members {
            set.insert(member);
        }
        set
    }

    #[inline]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    /// The number of machine words, which is what an operation on the whole set costs.
    pub fn words(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    /// The members in increasing order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.common(self)
    }

    /// The members of both sets, in increasing order.
    #[inline]
    pub fn common<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + Clone + 'a {
        let mut next_word = 0;
        let mut word = 0u64;
        std::iter::from_fn(move || {
            while word == 0 {
                word = self.0.get(next_word)? & other.0.get(next_word)?;
                next_word += 1;
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(64 * (next_word - 1) + bit)
        })
    }

    #[inline]
    pub fn common_len(&self, other: &Self) -> usize {
        let mut len = 0;
        for (own, other) in self.0.iter().zip_inline(&other.0) {
            len += (own & other).count_ones() as usize;
        }
        len
    }

    #[inline]
    pub fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip_inline(&other.0).all(|(own, other)| own & !other == 0)
    }

    #[inline]
    pub fn add_all(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip_inline(&other.0) {
            *own |= other;
        }
    }

    #[inline]
    pub fn remove_all(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip_inline(&other.0) {
            *own &= !other;
        }
    }

    #[inline]
    pub fn keep_only(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip_inline(&other.0) {
            *own &= other;
        }
    }
}
