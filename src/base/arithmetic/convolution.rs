//! Products of long lists of digits, by the number-theoretic transform modulo four primes at once.

use num_bigint::BigUint;

use super::{Fields, Residues};
use crate::base::inlined::InlineIterator;

/// The bits in a piece of a number. It is less than 10¹⁶, as every digit here must be.
pub const PIECE_BITS: u64 = 53;
/// The most bits in a product.
pub const MAX_BITS: u64 = (PIECE_BITS << MAX_LOG_LEN) - 2 * PIECE_BITS;

/// The longest convolution. Its sums of up to 2¹⁷ products stay below the product of the primes.
const MAX_LOG_LEN: u32 = 18;
const PRIMES: [u32; 4] = [2_146_959_361, 2_142_502_913, 2_135_162_881, 2_134_638_593];
/// A root of unity of order 2¹⁸ modulo each.
const ROOTS: [u32; 4] = [1_098_319_562, 1_483_439_287, 1_561_637_470, 843_765_672];

/// A number's pieces, the least first.
pub fn pieces(number: &BigUint) -> Vec<u64> {
    let words = number.to_u64_digits();
    let piece = |bit: u64| {
        let word = |offset| u128::from(*words.get((bit / 64 + offset) as usize).unwrap_or(&0));
        ((word(1) << 64 | word(0)) >> (bit % 64)) as u64 % (1 << PIECE_BITS)
    };
    (0..number.bits().div_ceil(PIECE_BITS)).map(|at| piece(at * PIECE_BITS)).collect()
}

/// The transform of one factor, which can be reused for any number of products of the same length.
pub struct Factor(Vec<Residues<1>>);

pub struct Convolver {
    fields: Fields<1>,
    /// Roots of unity in bit-reversed order, so that each length of transform uses a prefix.
    roots: Vec<Residues<1>>,
}

impl Convolver {
    /// For products of up to `len` digits, a power of two.
    pub fn new(len: usize) -> Self {
        let fields = Fields::new(&PRIMES);
        let mut roots = Vec::with_capacity(len / 2);
        fields.vectorised(
            #[inline(always)]
            |fields| {
                roots.push(fields.constant(1));
                while roots.len() < len / 2 {
                    let twiddle =
                        fields.power(&fields.residues(ROOTS), (1 << MAX_LOG_LEN) / (4 * roots.len()));
                    for at in 0..roots.len() {
                        roots.push(fields.mul(&roots[at], &twiddle));
                    }
                }
            },
        );
        Self { fields, roots }
    }

    /// Prepares digits for products of `len` places. The factor also undoes every scaling on the way,
    /// and holds the weights of the Chinese remainder theorem.
    pub fn factor(&self, digits: &[u64], len: usize) -> Factor {
        let weight = |prime: u32| {
            let others = PRIMES.into_iter().product::<BigUint>() / prime;
            let inverse = (others * len).modinv(&prime.into()).expect("the primes are different and odd");
            u32::try_from((inverse << 128u32) % prime).expect("a residue is less than its prime")
        };
        let weights = PRIMES.map(weight);
        self.fields.vectorised(
            #[inline(always)]
            |fields| {
                let scale = fields.residues(weights);
                let mut values = self.transform(fields, digits, len);
                for value in &mut values {
                    *value = fields.mul(value, &scale);
                }
                Factor(values)
            },
        )
    }

    /// Appends the convolution of `digits` with a factor. Its entries are the digits of the product before carrying.
    pub fn multiply(&self, digits: &[u64], factor: &Factor, sums: &mut Vec<u128>) {
        let all: u128 = PRIMES.into_iter().map(u128::from).product();
        let others = PRIMES.map(|prime| all / u128::from(prime));
        self.fields.vectorised(
            #[inline(always)]
            |fields| {
                let mut values = self.transform(fields, digits, factor.0.len());
                for (value, other) in values.iter_mut().zip_inline(&factor.0) {
                    *value = fields.mul(value, other);
                }
                self.invert(fields, &mut values);
                for value in &values {
                    let sum: u128 =
                        fields.numbers(value).zip(others).map(|(term, other)| u128::from(term) * other).sum();
                    let sum = sum.min(sum.wrapping_sub(2 * all));
                    sums.push(sum.min(sum.wrapping_sub(all)));
                }
            },
        );
    }

    /// The transform of `digits` padded to `len`, divided by 2⁶⁴.
    #[inline(always)]
    fn transform(&self, fields: &Fields<1>, digits: &[u64], len: usize) -> Vec<Residues<1>> {
        let mut values = Vec::with_capacity(len);
        for &digit in digits {
            values.push(fields.shrunk(digit));
        }
        // While the upper halves are zero, a round only copies.
        let filled = digits.len().next_power_of_two();
        values.resize(filled, Residues::splat(0));
        for _ in 1..len / filled {
            values.extend_from_within(..filled);
        }
        for half in (0..filled.ilog2()).rev().map(|log| 1 << log) {
            for (block, root) in values.chunks_exact_mut(2 * half).zip(&self.roots) {
                let (low, high) = block.split_at_mut(half);
                for (a, b) in low.iter_mut().zip_inline(high) {
                    let twiddled = fields.mul(b, root);
                    (*a, *b) = (fields.add(a, &twiddled), fields.sub(a, &twiddled));
                }
            }
        }
        values
    }

    /// The inverse transform times its length. It runs the same butterflies transposed, which leaves the entries in
    /// reverse order.
    #[inline(always)]
    fn invert(&self, fields: &Fields<1>, values: &mut [Residues<1>]) {
        for half in (0..values.len().ilog2()).map(|log| 1 << log) {
            for (block, root) in values.chunks_exact_mut(2 * half).zip(&self.roots) {
                let (low, high) = block.split_at_mut(half);
                for (a, b) in low.iter_mut().zip_inline(high) {
                    (*a, *b) = (fields.add(a, b), fields.mul(&fields.sub(a, b), root));
                }
            }
        }
        values[1..].reverse();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_primes_suffice_for_the_longest_convolution() {
        assert!(10u128.pow(32) * (1 << (MAX_LOG_LEN - 1)) < PRIMES.into_iter().map(u128::from).product());
        for (prime, root) in PRIMES.into_iter().zip(ROOTS) {
            let half_turn = BigUint::from(root).modpow(&(1u32 << (MAX_LOG_LEN - 1)).into(), &prime.into());
            assert_eq!(half_turn, (prime - 1).into());
        }
    }
}
