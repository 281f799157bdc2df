//! The shortest linear recurrence of some whole numbers.
//!
//! Berlekamp and Massey's algorithm finds it modulo one prime after another, until the integers that these give fit
//! every term exactly. None over the integers is shorter than the one modulo a prime, so that is the shortest.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::modular::{Primes, inverse};

/// a(n) = c₁ a(n−1) + c₂ a(n−2) + …, after the first terms.
#[derive(Debug, PartialEq, Eq)]
pub struct Recurrence {
    /// The last is not 0.
    pub coefficients: Vec<BigInt>,
    /// The terms before it holds.
    pub terms: Vec<BigInt>,
    /// The n of the first of those.
    pub offset: usize,
}

fn primes() -> impl Iterator<Item = u64> {
    Primes::new(1 << 31, 2).map(u64::from)
}

/// How many terms start the shortest recurrence. It may be fewer than the truth, though hardly ever.
pub fn likely_length(terms: &[BigUint]) -> usize {
    primes().take(1).map(|prime| modulo(terms, prime).len() - 1).sum()
}

/// The shortest connection polynomial modulo a prime, from its constant 1 up, with zeros to one past its length.
fn modulo(terms: &[BigUint], prime: u64) -> Vec<u64> {
    let terms: Vec<u64> = terms.iter().map(|term| (term % prime).to_u64().unwrap_or(0)).collect();
    // The polynomial before the length last changed, how far out it then was, and where.
    let (mut now, mut before, mut last_miss, mut changed_at) = (vec![1], vec![1], 1, 0);
    for at in 1..=terms.len() {
        let miss = now
            .iter()
            .zip(terms[..at].iter().rev())
            .fold(0, |sum, (factor, term)| (sum + factor * term) % prime);
        if miss == 0 {
            continue;
        }
        let (scale, shift) =
            (miss * u64::from(inverse(last_miss as u32, prime as u32)) % prime, at - changed_at);
        let mut next = now.clone();
        next.resize(now.len().max(before.len() + shift), 0);
        for (own, other) in next[shift..].iter_mut().zip(&before) {
            *own = (*own + (prime - scale) * other) % prime;
        }
        if next.len() > now.len() {
            (before, last_miss, changed_at) = (now, miss, at);
        }
        now = next;
    }
    now
}

impl Recurrence {
    /// `None` if the terms are too few to settle one with whole coefficients.
    pub fn of(terms: &[BigUint]) -> Option<Self> {
        let signed: Vec<BigInt> = terms.iter().cloned().map(BigInt::from).collect();
        let longest = terms.iter().map(BigUint::bits).max().unwrap_or(0) + terms.len() as u64;
        let (mut polynomial, mut modulus) = (Vec::new(), BigInt::from(1));
        // This is far more than any counting sequence needs, and ends the search if the coefficients are fractions.
        for prime in primes().take(8 + (longest * terms.len().min(64) as u64 / 30) as usize) {
            let residues = modulo(terms, prime);
            if 2 * (residues.len() - 1) >= terms.len() {
                return None;
            } else if residues.len() < polynomial.len() {
                continue;
            } else if residues.len() > polynomial.len() {
                (polynomial, modulus) = (vec![BigInt::ZERO; residues.len()], 1.into());
            }
            let small = |number: &BigInt| {
                num_integer::Integer::mod_floor(number, &prime.into()).to_u64().unwrap_or(0)
            };
            let (unit, mut is_settled) = (u64::from(inverse(small(&modulus) as u32, prime as u32)), true);
            for (coefficient, residue) in polynomial.iter_mut().zip(residues) {
                let step = ((residue + prime - small(coefficient)) * unit % prime) as i64;
                *coefficient += &modulus * if 2 * step > prime as i64 { step - prime as i64 } else { step };
                is_settled &= step == 0;
            }
            modulus *= prime;
            let from = polynomial.len() - 1;
            if is_settled && (from..terms.len()).all(|at| convolved(&polynomial, &signed[..=at]).is_zero()) {
                let coefficients = trimmed(polynomial.into_iter().skip(1).map(|factor| -factor).collect());
                return Some(Self { coefficients, terms: signed[..from].to_vec(), offset: 0 });
            }
        }
        None
    }

    /// The first n at which it holds.
    pub fn holds_from(&self) -> usize {
        self.offset + self.terms.len()
    }

    /// The generating function's, from the constant up.
    pub fn denominator(&self) -> Vec<BigInt> {
        [1.into()].into_iter().chain(self.coefficients.iter().map(|factor| -factor)).collect()
    }

    pub fn numerator(&self) -> Vec<BigInt> {
        let denominator = self.denominator();
        let from_offset = (0..self.terms.len()).map(|at| convolved(&denominator, &self.terms[..=at]));
        trimmed(std::iter::repeat_n(BigInt::ZERO, self.offset).chain(from_offset).collect())
    }
}

/// The coefficient of the last term's power, in the product of a polynomial and a series.
fn convolved(polynomial: &[BigInt], terms: &[BigInt]) -> BigInt {
    polynomial.iter().zip(terms.iter().rev()).map(|(factor, term)| factor * term).sum()
}

fn trimmed(mut polynomial: Vec<BigInt>) -> Vec<BigInt> {
    while polynomial.pop_if(|last| last.is_zero()).is_some() {}
    polynomial
}

/// In the notation of the OEIS.
impl Recurrence {
    pub fn equation(&self) -> String {
        let earlier = sum(&self.coefficients, |at| format!("a(n-{})", at + 1));
        format!("a(n) = {earlier} for n >= {}", self.holds_from())
    }

    pub fn generating_function(&self) -> String {
        let power = |at: usize| ["", "x"].get(at).map_or_else(|| format!("x^{at}"), |&low| low.into());
        let [above, below] = [self.numerator(), self.denominator()].map(|factors| sum(&factors, power));
        format!("({above})/({below})")
    }
}

/// Such as `1 - x + 5*x^2`.
fn sum(factors: &[BigInt], name: impl Fn(usize) -> String) -> String {
    let mut sum = String::new();
    for (at, factor) in factors.iter().enumerate().filter(|(_, factor)| !factor.is_zero()) {
        sum += [["", "-"], [" + ", " - "]][usize::from(!sum.is_empty())][usize::from(factor.is_negative())];
        sum += &match (factor.magnitude(), name(at)) {
            (size, name) if name.is_empty() => size.to_string(),
            (size, name) if size.is_one() => name,
            (size, name) => format!("{size}*{name}"),
        };
    }
    if sum.is_empty() { "0".into() } else { sum }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::search::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_recurrence_is_found_and_goes_on_rightly(start in prop::collection::vec((0..4u32, 0..3u32), 0..9), big in 0..90u32) {
            let mut terms: Vec<BigUint> = start.iter().map(|&(term, _)| term.into()).collect();
            while terms.len() < 40 {
                let earlier = terms.iter().rev().zip(&start);
                terms.push(earlier.map(|(term, &(_, factor))| (term * factor) << (big * (factor / 2))).sum());
            }
            let found = Recurrence::of(&terms[..20]).unwrap();
            prop_assert!(found.terms.len() <= start.len() && found.terms.len() == likely_length(&terms));
            let (mut series, numerator): (Vec<BigInt>, _) = (Vec::new(), found.numerator());
            for at in 0..40 {
                series.push(numerator.get(at).cloned().unwrap_or_default() + convolved(&found.coefficients, &series));
            }
            prop_assert_eq!(series, Vec::from_iter(terms.into_iter().map(BigInt::from)));
        }
    }

    #[test]
    fn factorials_have_none() {
        let factorials: Vec<BigUint> = (0..30u32).map(|n| (1..=n).map(BigUint::from).product()).collect();
        assert_eq!(Recurrence::of(&factorials), None);
    }
}
