//! The Chinese remainder theorem.
//!
//! With `M` the product of the primes, the number with residues `r` is the sum of `r·w·M/p`, where
//! the weight `w` is the inverse of `M/p` modulo `p`. The sum is formed up a tree of products, so
//! that the large multiplications are few and balanced.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use num_bigint::{BigInt, BigUint};
use rayon::prelude::*;

use super::modulus::inverse;
use super::{Fields, LANES};
use crate::dominoes::meter::Meter;
use crate::error::Result;

/// A subtree of fewer primes than this is not worth sharing between threads.
const PARALLEL_PRIMES: usize = 1024;

/// Rebuilds numbers from their residues modulo one list of primes.
pub struct Remainders {
    primes: Vec<u32>,
    weights: Vec<u32>,
    tree: Tree,
}

/// The product of a run of primes, and those of its halves unless it is one or two.
struct Tree {
    product: BigUint,
    halves: Option<Box<[Tree; 2]>>,
}

impl Remainders {
    /// The multiplications that [`Remainders::new`] reports for so many primes.
    pub fn work(primes: usize) -> u64 {
        (primes as u64).pow(2)
    }

    pub fn new(primes: &[u32], meter: &Meter) -> Result<Self> {
        let arch = pulp::Arch::new();
        let mut weights = vec![0; primes.len()];
        let batches = weights.par_chunks_mut(LANES).zip(primes.par_chunks(LANES));
        batches.with_min_len(PARALLEL_PRIMES / LANES).try_for_each(|(weights, batch)| {
            let fields: Fields = Fields::new(batch);
            let cofactors = arch.dispatch(
                #[inline(always)]
                || fields.cofactors(primes),
            );
            for ((weight, cofactor), &prime) in weights.iter_mut().zip(cofactors).zip(batch) {
                *weight = inverse(cofactor, prime);
            }
            meter.advance((batch.len() * primes.len()) as u64)
        })?;
        Ok(Self { primes: primes.to_vec(), weights, tree: Tree::of(primes) })
    }

    /// The product of the primes.
    pub fn modulus(&self) -> &BigUint {
        &self.tree.product
    }

    /// For each prime, the inverse of the product of the others.
    pub fn weights(&self) -> &[u32] {
        &self.weights
    }

    /// The least non-negative number with these residues.
    pub fn natural(&self, residues: &[u32]) -> BigUint {
        let weigh =
            |at: usize| u64::from(residues[at]) * u64::from(self.weights[at]) % u64::from(self.primes[at]);
        let terms: Vec<u64> = (0..self.primes.len()).map(weigh).collect();
        self.tree.sum(&self.primes, &terms) % self.modulus()
    }

    /// The number nearest to zero with these residues.
    pub fn integer(&self, residues: &[u32]) -> BigInt {
        let natural = self.natural(residues);
        let short = self.modulus() - &natural;
        if short < natural { -BigInt::from(short) } else { natural.into() }
    }
}

/// Where a run of more than two primes is halved: between pairs, since a pair fills a word.
fn middle(primes: &[u32]) -> usize {
    (primes.len() / 2).next_multiple_of(2)
}

/// Runs two jobs, side by side if they are `large`.
fn both<T: Send>(large: bool, a: impl FnOnce() -> T + Send, b: impl FnOnce() -> T + Send) -> (T, T) {
    if large { rayon::join(a, b) } else { (a(), b()) }
}

impl Tree {
    fn of(primes: &[u32]) -> Self {
        if primes.len() <= 2 {
            return Self {
                product: primes.iter().map(|&p| u64::from(p)).product::<u64>().into(),
                halves: None,
            };
        }
        let (low, high) = primes.split_at(middle(primes));
        let (low, high) = both(primes.len() >= PARALLEL_PRIMES, || Self::of(low), || Self::of(high));
        Self { product: &low.product * &high.product, halves: Some(Box::new([low, high])) }
    }

    /// The sum of each term times all the primes but its own.
    fn sum(&self, primes: &[u32], terms: &[u64]) -> BigUint {
        let Some([low, high]) = self.halves.as_deref() else {
            let other = |at: usize| primes.get(1 - at).map_or(1, |&prime| u64::from(prime));
            return (0..terms.len()).map(|at| terms[at] * other(at)).sum::<u64>().into();
        };
        let at = middle(primes);
        let (low, high) = both(
            primes.len() >= PARALLEL_PRIMES,
            || low.sum(&primes[..at], &terms[..at]) * &high.product,
            || high.sum(&primes[at..], &terms[at..]) * &low.product,
        );
        low + high
    }
}

/// The product of many numbers, always multiplying the two smallest.
pub fn product(factors: impl IntoIterator<Item = BigUint>) -> BigUint {
    let mut heap: BinaryHeap<_> = factors.into_iter().map(Reverse).collect();
    loop {
        match (heap.pop(), heap.pop()) {
            (Some(Reverse(a)), Some(Reverse(b))) => heap.push(Reverse(a * b)),
            (last, _) => return last.map_or(1u32.into(), |last| last.0),
        }
    }
}
