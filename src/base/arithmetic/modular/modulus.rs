//! Arithmetic modulo one odd prime below 2³¹.

/// A prime, with the reciprocal that saves dividing by it.
#[derive(Clone, Copy)]
pub struct Modulus {
    prime: i64,
    /// `2⁶⁴/p`, rounded down.
    reciprocal: i64,
}

impl Modulus {
    pub fn new(prime: u32) -> Self {
        Self { prime: prime.into(), reciprocal: (u64::MAX / u64::from(prime)) as i64 }
    }

    #[inline(always)]
    pub fn prime(self) -> u32 {
        self.prime as u32
    }

    /// Barrett's reduction: the estimated quotient is out by at most one.
    #[inline(always)]
    pub fn reduce(self, number: i64) -> u32 {
        let quotient = ((i128::from(number) * i128::from(self.reciprocal)) >> 64) as i64;
        let rest = number.wrapping_sub(quotient.wrapping_mul(self.prime)) as u64;
        let rest = rest.min(rest.wrapping_add(self.prime as u64));
        rest.min(rest.wrapping_sub(self.prime as u64)) as u32
    }

    #[inline(always)]
    pub fn times(self, a: impl Into<i64>, b: impl Into<i64>) -> u32 {
        self.reduce(a.into() * b.into())
    }
}

/// The inverse of a non-zero residue, by Euclid's algorithm.
pub fn inverse(residue: u32, prime: u32) -> u32 {
    let mut larger = prime;
    let mut smaller = residue;
    let mut before = 0i64;
    let mut factor = 1i64;
    while smaller > 1 {
        (before, factor) = (factor, before - i64::from(larger / smaller) * factor);
        (larger, smaller) = (smaller, larger % smaller);
    }
    (if factor < 0 { factor + i64::from(prime) } else { factor }) as u32
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::search::testing::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn reducing_agrees_with_dividing(number: i64, shift in 0..64) {
            for prime in [3, 5, 65_537, 268_435_399, 2_147_483_647] {
                let modulus = Modulus::new(prime);
                let multiple = number - number % i64::from(prime);
                for number in [number >> shift, multiple, i64::MIN, i64::MAX] {
                    let residue = modulus.reduce(number);
                    prop_assert_eq!(i64::from(residue), number.rem_euclid(prime.into()));
                    prop_assert!(residue == 0 || modulus.times(residue, inverse(residue, prime)) == 1);
                }
            }
        }
    }
}
