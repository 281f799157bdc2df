//! The numbers `2cos(2πj/d)` modulo a prime.
//!
//! Each is `ζʲ + ζ⁻ʲ` for a root of unity `ζ` of order `d`. If a prime is next to a multiple of `d`,
//! its field or the quadratic extension of it has such a root, and the sums lie in the field
//! itself. Any identity between integer polynomials in the real cosines holds for these too.

use crate::base::arithmetic;
use crate::base::arithmetic::modular::{Primes, enough};
use crate::base::error::{Error, Result};

/// The primes that are worked on together.
pub const LANES: usize = 16;
pub type Fields = arithmetic::Fields<{ LANES / 4 }>;
pub type Residues = arithmetic::Residues<{ LANES / 4 }>;

/// The first primes with cosines of this order whose product is at least `2^bits`.
pub fn primes(order: u32, bits: u64) -> Result<Vec<u32>> {
    enough(Primes::new(1 << 31, order), bits)
        .ok_or_else(|| Error::Internal(format!("too few primes have roots of unity of order {order}")))
}

/// `2cos(2πj/d)` for `j` = 0, 1, 2 and so on, modulo a batch of primes.
pub struct Cosines {
    first: Residues,
    current: Residues,
    next: Residues,
}

impl Cosines {
    /// `fields` are those of `primes`.
    #[inline(always)]
    pub fn new(order: &Order, primes: &[u32], fields: &Fields) -> Self {
        let first = fields.residues(primes.iter().map(|&prime| order.first_cosine(prime)));
        Self { current: fields.constant(2), next: first, first }
    }

    #[inline(always)]
    pub fn advance(&mut self, fields: &Fields) -> Residues {
        let after = fields.sub(&fields.mul(&self.first, &self.next), &self.current);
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
        let mut rest = order;
        let mut prime_factors = Vec::new();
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
        let cycle = if (prime - 1).is_multiple_of(self.order) { prime - 1 } else { prime + 1 };
        let field = arithmetic::Fields::new(&[prime]);
        let mut attempts = (3..).step_by(8).filter_map(|first| {
            field.vectorised(
                #[inline(always)]
                |field| self.attempt(field, first, cycle / self.order),
            )
        });
        attempts.next().expect("a cyclic group has a generator")
    }

    /// Tries one power of eight elements at once, those with traces from `first` on.
    #[inline(always)]
    fn attempt(&self, field: &arithmetic::Fields<2>, first: u32, exponent: u32) -> Option<u32> {
        let [powers, _] = field.lucas(&field.residues(first..), exponent);
        let mut suits = [true; 8];
        for divisor in std::iter::once(&1).chain(&self.prime_factors) {
            let traces = field.numbers(&field.lucas(&powers, self.order / divisor)[0]);
            for (suits, trace) in suits.iter_mut().zip(traces) {
                // Only 1 has the trace 2.
                *suits &= (trace == 2) == (*divisor == 1);
            }
        }
        field.numbers(&powers).zip(suits).find_map(|(trace, suits)| suits.then_some(trace))
    }
}
