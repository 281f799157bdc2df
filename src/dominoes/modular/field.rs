//! Arithmetic modulo several odd primes below 2³¹ at once, one in each lane of a vector.
//!
//! A residue `x` is held as any number from `-p` to `p` that is congruent to `x · 2³²`. Montgomery's
//! reduction of a product of two such lies in that range again, so no product needs a correction.
//! The loops are plain, and vectorise when inlined into a `pulp` dispatch.

use std::array::from_fn;

/// The primes that are worked on together: enough to keep the multipliers busy.
pub const LANES: usize = 16;

/// A residue in each lane: a signed number in the low half of a word, whose high half means nothing.
pub type Residues<const N: usize = LANES> = [u64; N];

#[derive(Clone)]
pub struct Fields<const N: usize = LANES> {
    primes: Residues<N>,
    /// The inverse of each prime modulo 2³².
    inverses: Residues<N>,
    /// 2⁶⁴, which stands for 2³².
    radix: Residues<N>,
}

#[inline(always)]
fn signed(lane: u64) -> i64 {
    i64::from(lane as i32)
}

#[inline(always)]
fn lanes<const N: usize>(lane: impl Fn(usize) -> u64) -> Residues<N> {
    let mut all = [0; N];
    for (at, place) in all.iter_mut().enumerate() {
        *place = lane(at);
    }
    all
}

impl<const N: usize> Fields<N> {
    /// The fields of up to `N` primes. Spare lanes repeat the first.
    pub fn new(primes: &[u32]) -> Self {
        let primes: Residues<N> = from_fn(|at| u64::from(*primes.get(at).unwrap_or(&primes[0])));
        // Each of Newton's steps doubles the number of right bits, and an odd number starts with three.
        let newton = |p: u32| (0..4).fold(p, |x, _| x.wrapping_mul(2u32.wrapping_sub(p.wrapping_mul(x))));
        let inverses = primes.map(|prime| u64::from(newton(prime as u32)));
        Self { primes, inverses, radix: primes.map(|prime| prime.wrapping_neg() % prime) }
    }

    /// The residues of a number below 2³⁰ in each lane.
    #[inline(always)]
    pub fn residues(&self, numbers: &Residues<N>) -> Residues<N> {
        self.mul(numbers, &self.radix)
    }

    #[inline(always)]
    pub fn constant(&self, number: u32) -> Residues<N> {
        self.residues(&[number.into(); N])
    }

    /// The least non-negative numbers that the residues stand for.
    #[inline(always)]
    pub fn numbers(&self, residues: &Residues<N>) -> [u32; N] {
        let plain = self.mul(residues, &[1; N]);
        from_fn(|at| {
            let number = signed(plain[at]);
            (if number < 0 { number + signed(self.primes[at]) } else { number }) as u32
        })
    }

    #[inline(always)]
    fn reduce(&self, at: usize, wide: i64) -> u64 {
        let multiple = (signed(wide as u64) * signed(self.inverses[at])) as u64;
        (wide - signed(multiple) * signed(self.primes[at])) as u64 >> 32
    }

    #[inline(always)]
    pub fn mul(&self, a: &Residues<N>, b: &Residues<N>) -> Residues<N> {
        lanes(|at| self.reduce(at, signed(a[at]) * signed(b[at])))
    }

    /// Brings a number from `-2p` to `2p` back into range.
    #[inline(always)]
    fn narrow(&self, at: usize, sum: i64) -> u64 {
        let prime = self.primes[at] as i64;
        (if sum > 0 { sum - prime } else { sum + prime }) as u64
    }

    #[inline(always)]
    pub fn add(&self, a: &Residues<N>, b: &Residues<N>) -> Residues<N> {
        lanes(|at| self.narrow(at, signed(a[at]) + signed(b[at])))
    }

    #[inline(always)]
    pub fn sub(&self, a: &Residues<N>, b: &Residues<N>) -> Residues<N> {
        lanes(|at| self.narrow(at, signed(a[at]) - signed(b[at])))
    }

    /// `V(k)` and `V(k + 1)` of the Lucas sequence `V(k) = αᵏ + α⁻ᵏ`, where `V(1)` is `trace`.
    #[inline(always)]
    pub fn lucas(&self, trace: &Residues<N>, k: u32) -> [Residues<N>; 2] {
        let two = self.constant(2);
        // Scaled once more, these can be taken from a product before it is reduced.
        let (less_two, less_trace) = (self.residues(&two).map(signed), self.residues(trace).map(signed));
        let (mut doubled, mut other) = (two, *trace);
        let mut swapped = false;
        for bit in (0..u32::BITS - k.leading_zeros()).rev() {
            if (k >> bit & 1 == 1) != swapped {
                (doubled, other, swapped) = (other, doubled, !swapped);
            }
            other = lanes(|at| self.reduce(at, signed(doubled[at]) * signed(other[at]) - less_trace[at]));
            doubled = lanes(|at| self.reduce(at, signed(doubled[at]) * signed(doubled[at]) - less_two[at]));
        }
        if swapped { [other, doubled] } else { [doubled, other] }
    }

    /// In each lane, the product of all these primes but the lane's own.
    #[inline(always)]
    pub fn cofactors(&self, primes: &[u32]) -> [u32; N] {
        // The factors are not scaled, so each loses the product a factor of 2³²: put those in first.
        let mut product = self.constant(1);
        for bit in (0..usize::BITS - primes.len().leading_zeros()).rev() {
            product = self.mul(&product, &product);
            if primes.len() >> bit & 1 == 1 {
                product = self.mul(&product, &self.radix);
            }
        }
        for &prime in primes {
            let difference = |at: usize| u64::from(prime).wrapping_sub(self.primes[at]);
            product = self.mul(&product, &lanes(|at| difference(at) + u64::from(difference(at) == 0)));
        }
        self.numbers(&product)
    }
}
