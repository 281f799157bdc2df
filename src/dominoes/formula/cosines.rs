//! The numbers `2cos(2πj/d)` modulo a prime.
//!
//! Each is `ζʲ + ζ⁻ʲ` for a root of unity `ζ` of order `d`. If a prime is next to a multiple of `d`,
//! its field or the quadratic extension of it has such a root, and the sums lie in the field
//! itself. Any identity between integer polynomials in the real cosines holds for these too.

use crate::dominoes::modular::{Fields, LANES, Primes, Residues, enough};
use crate::error::{Error, Result};

/// The first primes with cosines of this order whose product is at least `2^bits`.
pub fn primes(order: u32, bits: u64) -> Result<Vec<u32>> {
    enough(Primes::new(1 << 31, order), bits)
        .ok_or_else(|| Error::Internal(format!("too few primes have roots of unity of order {order}")))
}

/// `2cos(2πj/d)` for `j` = 0, 1, 2 and so on, modulo a batch of primes.
pub struct Cosines {
    pub fields: Fields,
    first: Residues,
    current: Residues,
    next: Residues,
}

impl Cosines {
    pub fn new(order: &Order, primes: &[u32]) -> Self {
        let fields = Fields::new(primes);
        let mut numbers = [0; LANES];
        for (number, &prime) in numbers.iter_mut().zip(primes) {
            *number = order.first_cosine(prime).into();
        }
        let first = fields.residues(&numbers);
        Self { current: fields.constant(2), next: first, first, fields }
    }

    #[inline(always)]
    pub fn advance(&mut self) -> Residues {
        let after = self.fields.sub(&self.fields.mul(&self.first, &self.next), &self.current);
        std::mem::replace(&mut self.current, std::mem::replace(&mut self.next, after))
    }
}

/// The order of a root of unity.
pub struct Order {
    order: u32,
    prime_factors: Vec<u32>,
}

impl Order {
    pub fn new(order: u32) -> Self {
        let (mut rest, mut prime_factors) = (order, Vec::new());
        while let Some(factor) = (2..=rest).find(|&factor| rest.is_multiple_of(factor)) {
            prime_factors.push(factor);
            while rest.is_multiple_of(factor) {
                rest /= factor;
            }
        }
        Self { order, prime_factors }
    }

    /// `ζ + ζ⁻¹` for some `ζ` of exactly this order: a power of the first element that has one.
    fn first_cosine(&self, prime: u32) -> u32 {
        let field = Fields::<1>::new(&[prime]);
        let cycle = if (prime - 1).is_multiple_of(self.order) { prime - 1 } else { prime + 1 };
        let power = |trace: &Residues<1>, exponent| field.lucas(trace, exponent)[0];
        let is_one = |trace: Residues<1>| field.numbers(&trace) == [2];
        let primitive = |trace: &Residues<1>| {
            is_one(power(trace, self.order))
                && self.prime_factors.iter().all(|factor| !is_one(power(trace, self.order / factor)))
        };
        let found = (3..).map(|trace| power(&field.constant(trace), cycle / self.order)).find(primitive);
        field.numbers(&found.expect("a cyclic group has a generator"))[0]
    }
}
