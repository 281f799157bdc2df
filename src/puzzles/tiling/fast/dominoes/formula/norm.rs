//! Products of one polynomial over a set of cosines.
//!
//! Every product formula has the form `∏ f(t)`, where `t = 4 + 2cos(2πj/d)` and `f` comes from the
//! Lucas sequence of `t`, so that a whole line of the board costs one ladder of squarings. The
//! fractions `j/d` with one lowest denominator give an integer by themselves, a norm. Each norm
//! is found modulo primes, and so needs only as many as its own length.

use std::f64::consts::TAU;

use num_bigint::BigUint;
use num_integer::Integer;

use super::cosines::{self, Cosines, Fields, LANES, Order, Residues};
use crate::base::arithmetic::modular::Remainders;
use crate::base::arithmetic::product;
use crate::base::control::{Control, Meter};
use crate::base::error::Result;
use crate::base::parallel;
use crate::base::sorting::grouped;

/// A polynomial in `t`, by way of `V(k) = μᵏ + μ⁻ᵏ` where `μ + μ⁻¹ = t`. None is negative for `t ≥ 2`.
#[derive(Clone, Copy, Debug)]
pub enum Term {
    /// `V(k + 1) + V(k)`.
    Sum(u32),
    /// `V(k + 1) - V(k)`.
    Step(u32),
    /// `V(k + 1) - V(k - 1)`.
    Stride(u32),
    /// `V(k) + 2`.
    PlusTwo(u32),
    /// `V(k) - 2`.
    MinusTwo(u32),
}

impl Term {
    fn index(self) -> u32 {
        let (Self::Sum(k) | Self::Step(k) | Self::Stride(k) | Self::PlusTwo(k) | Self::MinusTwo(k)) = self;
        k
    }

    #[inline(always)]
    fn at(self, fields: &Fields, t: &Residues) -> Residues {
        let [this, next] = fields.lucas(t, self.index());
        match self {
            Self::Sum(_) => fields.add(&next, &this),
            Self::Step(_) => fields.sub(&next, &this),
            Self::Stride(_) => fields.sub(&fields.add(&next, &next), &fields.mul(t, &this)),
            Self::PlusTwo(_) => fields.add(&this, &fields.constant(2)),
            Self::MinusTwo(_) => fields.sub(&this, &fields.constant(2)),
        }
    }

    /// A bound on the term's length in bits at `2πj/d`: as `μ ≥ 1`, it is at most `4μᵏ⁺¹`.
    ///
    /// `log μ` is `2 asinh |cos(πj/d)|`, which is well conditioned, so rounding costs far less than
    /// the thousandth of a bit that is added for it.
    fn bits(self, j: u32, d: u32) -> f64 {
        let log = 2.0 * (TAU / 2.0 * f64::from(j) / f64::from(d)).cos().abs().asinh();
        f64::from(self.index() + 1) * log / std::f64::consts::LN_2 + 2.001
    }
}

/// The product of a term over the cosines of one order.
struct Norm {
    term: Term,
    order: u32,
    /// The `j` up to half the order that have no factor in common with it.
    numerators: Vec<u32>,
    /// How often each occurs in the whole product.
    multiplicity: u32,
    primes: Vec<u32>,
}

impl Norm {
    fn new(term: Term, order: u32, occurrences: u32) -> Result<Self> {
        let numerators: Vec<u32> = (0..=order / 2).filter(|j| j.gcd(&order) == 1).collect();
        let bits: f64 = numerators.iter().map(|&j| term.bits(j, order)).sum();
        let primes = cosines::primes(order, bits as u64 + 2)?;
        Ok(Self { term, order, multiplicity: occurrences / numerators.len() as u32, numerators, primes })
    }

    /// The multiplications for each prime.
    fn work_per_prime(&self) -> u64 {
        2 * u64::from((self.term.index() + 1).ilog2() + 4) * self.numerators.len() as u64
    }

    fn work(&self) -> u64 {
        self.work_per_prime() * self.primes.len() as u64 + Remainders::work(self.primes.len())
    }

    fn value(&self, meter: &Meter) -> Result<BigUint> {
        let order = Order::new(self.order);
        let batches = parallel::try_map(self.primes.chunks(LANES), 1, |primes| {
            let numbers = Fields::new(primes).vectorised(
                #[inline(always)]
                |fields| fields.numbers(&self.residues(fields, Cosines::new(&order, primes, fields))),
            );
            meter.advance(self.work_per_prime() * primes.len() as u64)?;
            Ok(numbers)
        })?;
        let residues: Vec<u32> = batches.into_iter().flatten().take(self.primes.len()).collect();
        Ok(Remainders::new(&self.primes, meter)?.natural(&residues).pow(self.multiplicity))
    }

    #[inline(always)]
    fn residues(&self, fields: &Fields, mut cosines: Cosines) -> Residues {
        let four = fields.constant(4);
        let mut product = fields.constant(1);
        let mut numerators = self.numerators.iter().peekable();
        for j in 0..=self.order / 2 {
            let cosine = cosines.advance(fields);
            if numerators.next_if_eq(&&j).is_some() {
                product = fields.mul(&product, &self.term.at(fields, &fields.add(&four, &cosine)));
            }
        }
        product
    }
}

/// The product of a term at `t = 4 + 2cos(2πj/d)` for each numerator `j`.
///
/// Cosines with the same lowest denominator must all occur equally often.
pub fn over(term: Term, numerators: impl Iterator<Item = u32>, d: u32, control: &Control) -> Result<BigUint> {
    let by_order = grouped(numerators.map(|j| (d / j.gcd(&d), j)));
    let norms = by_order.into_iter().map(|(order, own)| Norm::new(term, order, own.len() as u32));
    let norms = norms.collect::<Result<Vec<_>>>()?;
    let meter = Meter::new(control, norms.iter().map(Norm::work).sum());
    Ok(product(parallel::try_map(&norms, 1, |norm| norm.value(&meter))?))
}
