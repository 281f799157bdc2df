//! Sets of small numbers in a fixed number of machine words.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// A set of the numbers below `64 * W`.
///
/// Every method is inlined, so that it is compiled for the CPU features of the search that calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline(always)]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        let mut len = 0;
        for at in 0..W {
            len += self.0[at].count_ones();
        }
        len
    }

    /// The least member.
    #[inline(always)]
    pub fn first(&self) -> Option<usize> {
        let at = self.0.iter().position(|&word| word != 0)?;
        Some(at * 64 + self.0[at].trailing_zeros() as usize)
    }

    /// The members in increasing order.
    #[inline(always)]
    pub fn iter(self) -> Members<W> {
        Members { word: self.0[0], at: 0, set: self }
    }
}

/// See [`Bits::iter`].
#[derive(Clone)]
pub struct Members<const W: usize> {
    set: Bits<W>,
    at: usize,
    word: u64,
}

impl<const W: usize> Iterator for Members<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.word = *self.set.0.get(self.at + 1)?;
            self.at += 1;
        }
        let member = self.at * 64 + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(member)
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        for member in members {
            set.insert(member);
        }
        set
    }
}

impl<const W: usize> Not for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; W])
    }
}

macro_rules! word_by_word {
    ($Op:ident $op:ident $OpAssign:ident $op_assign:ident) => {
        impl<const W: usize> $OpAssign for Bits<W> {
            #[inline(always)]
            fn $op_assign(&mut self, other: Self) {
                for at in 0..W {
                    self.0[at].$op_assign(other.0[at]);
                }
            }
        }

        impl<const W: usize> $Op for Bits<W> {
            type Output = Self;

            #[inline(always)]
            fn $op(mut self, other: Self) -> Self {
                self.$op_assign(other);
                self
            }
        }
    };
}

word_by_word!(BitAnd bitand BitAndAssign bitand_assign);
word_by_word!(BitOr bitor BitOrAssign bitor_assign);
word_by_word!(BitXor bitxor BitXorAssign bitxor_assign);
