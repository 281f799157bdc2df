//! Primes from a sieve, the largest first.

use std::sync::LazyLock;

use num_integer::Integer;

use super::modulus::inverse;

/// No prime below this is used. Every composite below 2³² has a factor that is.
const FLOOR: u32 = 1 << 16;

/// The odd primes below [`FLOOR`].
static SMALL: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut composite = vec![false; FLOOR as usize / 2];
    for odd in (3..1 << 8).step_by(2) {
        if !composite[odd / 2] {
            for multiple in composite[odd * odd / 2..].iter_mut().step_by(odd) {
                *multiple = true;
            }
        }
    }
    (1..FLOOR / 2).filter(|&half| !composite[half as usize]).map(|half| 2 * half + 1).collect()
});

/// The primes below a ceiling that are next to a multiple of some number.
pub struct Primes {
    /// An even number, whose multiples' neighbours are the candidates.
    step: u32,
    /// The multiples from this one up have been sieved.
    sieved: u32,
    /// How many multiples to sieve next.
    stretch: u32,
    /// Each small prime that can divide a candidate, with the inverse of `step` modulo it.
    divisors: Vec<(u32, u32)>,
    /// The largest last.
    found: Vec<u32>,
}

impl Primes {
    /// The primes below `ceiling` that are congruent to 1 or -1 modulo `modulus`.
    pub fn new(ceiling: u32, modulus: u32) -> Self {
        let step = modulus.lcm(&2).max(4);
        let small = SMALL.iter().take_while(|&&small| small * small < ceiling);
        let divisors = small.filter(|&&small| !step.is_multiple_of(small));
        let divisors = divisors.map(|&small| (small, inverse(step % small, small))).collect();
        Self { step, sieved: (ceiling - 2) / step + 1, stretch: 1 << 10, divisors, found: Vec::new() }
    }

    /// Sieves the next stretch, unless the floor is reached.
    fn sieve(&mut self) -> Option<()> {
        let low = self.sieved.saturating_sub(self.stretch).max(FLOOR / self.step + 1);
        let len = self.sieved.checked_sub(low).filter(|&len| len > 0)? as usize;
        let mut composite = vec![[false; 2]; len];
        for &(small, inverse) in &self.divisors {
            let offset = small - low % small;
            for (side, root) in [inverse, small - inverse].into_iter().enumerate() {
                let first = ((root + offset) % small) as usize;
                for at in (first..len).step_by(small as usize) {
                    composite[at][side] = true;
                }
            }
        }
        for (multiple, [below, above]) in (low..).map(|at| at * self.step).zip(composite) {
            if !below {
                self.found.push(multiple - 1);
            }
            if !above {
                self.found.push(multiple + 1);
            }
        }
        self.sieved = low;
        self.stretch = (self.stretch * 4).min(1 << 16);
        Some(())
    }
}

impl Iterator for Primes {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        while self.found.is_empty() {
            self.sieve()?;
        }
        self.found.pop()
    }
}

/// The first of these primes whose product is at least `2^bits`, if there are enough.
pub fn enough(primes: impl IntoIterator<Item = u32>, bits: u64) -> Option<Vec<u32>> {
    // The product is at least `leading · 2^dropped`.
    let mut leading = 1u64;
    let mut dropped = 0;
    let mut taken = Vec::new();
    for prime in primes {
        taken.push(prime);
        leading *= u64::from(prime);
        let excess = leading.ilog2().saturating_sub(31);
        leading >>= excess;
        dropped += u64::from(excess);
        if dropped + u64::from(leading.ilog2()) >= bits {
            return Some(taken);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sieve_agrees_with_trial_division() {
        let is_prime = |n: u32| (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor));
        for modulus in [1, 2, 3, 4, 9, 30, 1001] {
            for ceiling in [1 << 31, 90_000] {
                let beside = |n: &u32| (n - 1).is_multiple_of(modulus) || (n + 1).is_multiple_of(modulus);
                let sieved: Vec<u32> = Primes::new(ceiling, modulus).take(300).collect();
                let range = sieved[sieved.len() - 1]..=sieved[0];
                let tried: Vec<u32> = range.rev().filter(beside).filter(|&n| is_prime(n)).collect();
                assert_eq!(sieved, tried);
                assert!(sieved[0] < ceiling);
            }
        }
    }

    #[test]
    fn enough_primes_are_just_enough() {
        assert_eq!(enough([7, 5, 3, 2], 5), Some(vec![7, 5]));
        assert_eq!(enough([7, 5, 3, 2], 6), Some(vec![7, 5, 3]));
        assert_eq!(enough([7, 5, 3, 2], 8), None);
    }
}
