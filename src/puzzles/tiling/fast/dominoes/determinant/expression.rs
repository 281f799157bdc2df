//! Linear expressions with long integer coefficients, made for adding.
//!
//! The coefficients are held limb by limb, 28 bits to a word. The spare bits take the carries of
//! some twenty additions, so that nearly all the work is adding one run of words to another.

use crate::base::arithmetic::modular::Echelon;
use crate::base::inlined::InlineIterator;

const LIMB_BITS: u32 = 28;
/// Past this the words are carried, so that a row's worth can always be summed.
const MAX_WORD: u64 = 1 << 59;

#[derive(Clone, Default)]
pub struct Expression {
    /// The least limb of each coefficient, then the next of each, and so on.
    words: Vec<i64>,
    /// No word is larger than this.
    bound: u64,
}

/// An expression made ready to be reduced modulo many primes.
pub struct Constraint {
    /// The seed of the first coefficient after the border.
    first: usize,
    width: usize,
    limbs: Vec<i32>,
}

impl Expression {
    /// One variable of `width` of them.
    pub fn variable(at: usize, width: usize) -> Self {
        let mut words = vec![0; width];
        words[at] = 1;
        Self { words, bound: 1 }
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self, factor: i32) {
        if self.words.len() < other.words.len() {
            self.words.resize(other.words.len(), 0);
        }
        let pairs = self.words.iter_mut().zip_inline(&other.words);
        match factor {
            1 => pairs.for_each(|(sum, word)| *sum += word),
            -1 => pairs.for_each(|(sum, word)| *sum -= word),
            _ => pairs.for_each(|(sum, word)| *sum += word * i64::from(factor)),
        }
        self.bound += other.bound * u64::from(factor.unsigned_abs());
    }

    /// Makes room for more additions, if that is needed.
    #[inline(always)]
    pub fn settle(&mut self, width: usize) {
        if self.bound > MAX_WORD {
            self.carry(width);
        }
    }

    /// Leaves each word a signed limb.
    #[inline(always)]
    fn carry(&mut self, width: usize) {
        let mut carries = vec![0; width];
        let mut start = 0;
        while start < self.words.len() || carries.iter().any(|&carry| carry != 0) {
            self.words.resize(self.words.len().max(start + width), 0);
            for (word, carry) in self.words[start..].iter_mut().zip_inline(&mut carries) {
                let sum = *word + *carry;
                *carry = (sum + (1 << (LIMB_BITS - 1))) >> LIMB_BITS;
                *word = sum - (*carry << LIMB_BITS);
            }
            start += width;
        }
        self.bound = 1 << (LIMB_BITS - 1);
    }

    /// The constraint on the first `used` of its `width` variables, whose seeds start at `first`.
    pub fn constraint(mut self, first: usize, used: usize, width: usize) -> Constraint {
        self.carry(width);
        let limbs = self.words.chunks(width.max(1)).flat_map(|limb| &limb[..used]).map(|&word| word as i32);
        Constraint { first, width: used, limbs: limbs.collect() }
    }

    /// The same expression among `wider` variables.
    pub fn widened(&self, width: usize, wider: usize) -> Self {
        let padded =
            |limb: &[i64]| limb.iter().copied().chain(std::iter::repeat(0)).take(wider).collect::<Vec<_>>();
        Self { words: self.words.chunks(width).flat_map(padded).collect(), bound: self.bound }
    }
}

impl Constraint {
    /// Begins a row of the echelon with this.
    #[inline(always)]
    pub fn load(&self, echelon: &mut Echelon) {
        echelon.begin(self.first);
        let modulus = echelon.modulus();
        let mut place = 1;
        for limb in self.limbs.chunks(self.width.max(1)) {
            echelon.add(limb, place);
            place = modulus.reduce(i64::from(place) << LIMB_BITS);
        }
    }
}
