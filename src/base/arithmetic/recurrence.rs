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
    /// The initial terms, which come before the recurrence starts to hold.
    pub terms: Vec<BigInt>,
    /// The n of the first of those.
    pub offset: usize,
}

fn primes() -> impl Iterator<Item = u64> {
    Primes::new(1 << 31, 2).map(u64::from)
}

/// The length of the shortest recurrence modulo one prime. It is very rarely less than the true length.
pub fn likely_length(terms: &[BigUint]) -> usize {
    primes().take(1).map(|prime| berlekamp_massey(terms, prime).len() - 1).sum()
}

/// The shortest connection polynomial modulo a prime, constant term first. It is padded with zeros, so that it has
/// one more coefficient than the recurrence's length.
fn berlekamp_massey(terms: &[BigUint], prime: u64) -> Vec<u64> {
    let terms: Vec<u64> = terms.iter().map(|term| (term % prime).to_u64().unwrap_or(0)).collect();
    // `previous` is the polynomial from before the length last changed, at term `changed_at`.
    let mut current = vec![1];
    let mut previous = vec![1];
    let mut last_discrepancy = 1;
    let mut changed_at = 0;
    for at in 1..=terms.len() {
        let discrepancy = current
            .iter()
            .zip(terms[..at].iter().rev())
            .fold(0, |sum, (factor, term)| (sum + factor * term) % prime);
        if discrepancy == 0 {
            continue;
        }
        let scale = discrepancy * u64::from(inverse(last_discrepancy as u32, prime as u32)) % prime;
        let shift = at - changed_at;
        let mut next = current.clone();
        next.resize(current.len().max(previous.len() + shift), 0);
        for (own, other) in next[shift..].iter_mut().zip(&previous) {
            *own = (*own + (prime - scale) * other) % prime;
        }
        if next.len() > current.len() {
            previous = current;
            last_discrepancy = discrepancy;
            changed_at = at;
        }
        current = next;
    }
    current
}

impl Recurrence {
    /// The shortest recurrence with integer coefficients, or `None` if the terms are too few to determine one.
    pub fn of(terms: &[BigUint]) -> Option<Self> {
        let signed: Vec<BigInt> = terms.iter().cloned().map(BigInt::from).collect();
        let longest = terms.iter().map(BigUint::bits).max().unwrap_or(0) + terms.len() as u64;
        let mut polynomial = Vec::new();
        let mut modulus = BigInt::from(1);
        // This is far more than any counting sequence needs, and ends the search if the coefficients are fractions.
        for prime in primes().take(8 + (longest * terms.len().min(64) as u64 / 30) as usize) {
            let residues = berlekamp_massey(terms, prime);
            if 2 * (residues.len() - 1) >= terms.len() {
                return None;
            } else if residues.len() < polynomial.len() {
                continue;
            } else if residues.len() > polynomial.len() {
                polynomial = vec![BigInt::ZERO; residues.len()];
                modulus = 1.into();
            }
            let small = |number: &BigInt| {
                num_integer::Integer::mod_floor(number, &prime.into()).to_u64().unwrap_or(0)
            };
            // One step of the Chinese remainder theorem, which keeps each coefficient as near to zero as it can.
            let unit = u64::from(inverse(small(&modulus) as u32, prime as u32));
            let mut is_unchanged = true;
            for (coefficient, residue) in polynomial.iter_mut().zip(residues) {
                let step = ((residue + prime - small(coefficient)) * unit % prime) as i64;
                *coefficient += &modulus * if 2 * step > prime as i64 { step - prime as i64 } else { step };
                is_unchanged &= step == 0;
            }
            modulus *= prime;
            let from = polynomial.len() - 1;
            if is_unchanged && (from..terms.len()).all(|at| convolved(&polynomial, &signed[..=at]).is_zero())
            {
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

    /// The coefficients of the generating function's denominator, constant term first.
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
        sum += match (sum.is_empty(), factor.is_negative()) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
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
