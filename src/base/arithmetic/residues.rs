//! Arithmetic modulo several odd primes below 2³¹ at once, one in each lane of a vector.
//!
//! A residue `x` is held as any number from `-p` to `p` that is congruent to `x · 2³²`. Montgomery's
//! reduction of a product of two such lies in that range again, so no product needs a correction.

#[cfg(target_arch = "x86_64")]
use pulp::{cast, x86::V3};

use crate::base::inlined::InlineIterator;

/// Four lanes. A residue is a signed number in the low half of its lane, whose high half is zero.
type Quad = [u64; 4];

/// A residue in each of `4Q` lanes.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Residues<const Q: usize>([Quad; Q]);

impl<const Q: usize> Residues<Q> {
    /// The same bits in every lane.
    #[inline(always)]
    pub fn splat(number: u32) -> Self {
        Self([[number.into(); 4]; Q])
    }

    /// These numbers in the first lanes, and the last of them in the rest.
    #[inline(always)]
    fn filled(numbers: impl IntoIterator<Item = u32>) -> Self {
        let mut numbers = numbers.into_iter();
        let mut last = 0;
        let mut all = Self::splat(0);
        for lane in all.0.as_flattened_mut() {
            last = numbers.next().unwrap_or(last);
            *lane = last.into();
        }
        all
    }
}

/// The instructions that work on a [`Quad`]. Both sets give the same bits.
#[derive(Clone, Copy)]
enum Simd {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
}

/// Defines an operation on lanes by its AVX2 instruction and its meaning in one lane.
macro_rules! lanewise {
    ($(#[$doc:meta])* $name:ident, $instruction:ident, $meaning:expr) => {
        $(#[$doc])*
        #[inline(always)]
        fn $name(self, a: Quad, b: Quad) -> Quad {
            let lane: fn(u64, u64) -> u64 = $meaning;
            match self {
                Self::Portable => [lane(a[0], b[0]), lane(a[1], b[1]), lane(a[2], b[2]), lane(a[3], b[3])],
                #[cfg(target_arch = "x86_64")]
                Self::Avx2(v3) => cast(v3.avx2.$instruction(cast(a), cast(b))),
            }
        }
    };
}

impl Simd {
    lanewise!(add, _mm256_add_epi32, |a, b| (a as u32).wrapping_add(b as u32).into());
    lanewise!(sub, _mm256_sub_epi32, |a, b| (a as u32).wrapping_sub(b as u32).into());
    lanewise!(min, _mm256_min_epu32, u64::min);
    lanewise!(
        /// The whole signed product of the low halves.
        wide_mul, _mm256_mul_epi32, |a, b| (i64::from(a as i32) * i64::from(b as i32)) as u64
    );
    lanewise!(wide_add, _mm256_add_epi64, u64::wrapping_add);
    lanewise!(wide_sub, _mm256_sub_epi64, u64::wrapping_sub);
    lanewise!(wide_shift, _mm256_srlv_epi64, |a, b| a >> b);
}

/// The fields of `4Q` primes.
#[derive(Clone)]
pub struct Fields<const Q: usize> {
    simd: Simd,
    primes: Residues<Q>,
    /// The inverse of each prime modulo 2³².
    inverses: Residues<Q>,
    /// 2⁶⁴, which stands for 2³².
    radix: Residues<Q>,
}

/// The quads that an expression gives for each index. A closure might not be inlined.
macro_rules! quads {
    (|$at:ident| $quad:expr) => {{
        let mut all = [[0; 4]; Q];
        for ($at, place) in all.iter_mut().enumerate() {
            *place = $quad;
        }
        Residues(all)
    }};
}

impl<const Q: usize> Fields<Q> {
    /// Spare lanes repeat the last prime.
    pub fn new(given: &[u32]) -> Self {
        // Each of Newton's steps doubles the number of right bits, and an odd number starts with three.
        let newton = |p: u32| (0..4).fold(p, |x, _| x.wrapping_mul(2u32.wrapping_sub(p.wrapping_mul(x))));
        let primes = || given.iter().copied();
        Self {
            simd: Simd::Portable,
            primes: Residues::filled(primes()),
            inverses: Residues::filled(primes().map(newton)),
            radix: Residues::filled(
                primes().map(|prime| (u64::from(prime).wrapping_neg() % u64::from(prime)) as u32),
            ),
        }
    }

    /// Runs a closure marked `#[inline(always)]` on these fields with the CPU's vector instructions.
    #[inline(always)]
    pub fn vectorised<T>(&self, work: impl FnOnce(&Self) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = V3::try_new() {
            return v3.vectorize(
                #[inline(always)]
                || work(&Self { simd: Simd::Avx2(v3), ..*self }),
            );
        }
        work(&Self { simd: Simd::Portable, ..*self })
    }

    /// The residues of a number in each lane, below 2³¹.
    #[inline(always)]
    pub fn residues(&self, numbers: impl IntoIterator<Item = u32>) -> Residues<Q> {
        self.mul(&Residues::filled(numbers), &self.radix)
    }

    #[inline(always)]
    pub fn constant(&self, number: u32) -> Residues<Q> {
        self.mul(&Residues::splat(number), &self.radix)
    }

    /// The residues of `number / 2⁶⁴`, for a number below 2⁶⁰ and primes above 2³⁰.
    #[inline(always)]
    pub fn shrunk(&self, number: u64) -> Residues<Q> {
        quads!(|at| self.reduce(at, [number; 4]))
    }

    /// The least non-negative numbers that the residues stand for.
    #[inline(always)]
    pub fn numbers(&self, residues: &Residues<Q>) -> impl Iterator<Item = u32> + use<Q> {
        let Residues(plain) =
            quads!(|at| self.positive(at, self.reduce(at, self.simd.wide_mul(residues.0[at], [1; 4]))));
        (0..4 * Q).map(move |lane| plain[lane / 4][lane % 4] as u32)
    }

    /// Montgomery's reduction: a number congruent to `wide / 2³²`.
    #[inline(always)]
    fn reduce(&self, at: usize, wide: Quad) -> Quad {
        let simd = self.simd;
        let multiple = simd.wide_mul(simd.wide_mul(wide, self.inverses.0[at]), self.primes.0[at]);
        simd.wide_shift(simd.wide_sub(wide, multiple), [32; 4])
    }

    /// The same residues, from 0 to `p`.
    #[inline(always)]
    fn positive(&self, at: usize, quad: Quad) -> Quad {
        self.simd.min(quad, self.simd.add(quad, self.primes.0[at]))
    }

    #[inline(always)]
    pub fn mul(&self, a: &Residues<Q>, b: &Residues<Q>) -> Residues<Q> {
        quads!(|at| self.reduce(at, self.simd.wide_mul(a.0[at], b.0[at])))
    }

    #[inline(always)]
    pub fn add(&self, a: &Residues<Q>, b: &Residues<Q>) -> Residues<Q> {
        let simd = self.simd;
        quads!(|at| simd
            .add(self.positive(at, a.0[at]), simd.sub(self.positive(at, b.0[at]), self.primes.0[at])))
    }

    #[inline(always)]
    pub fn sub(&self, a: &Residues<Q>, b: &Residues<Q>) -> Residues<Q> {
        quads!(|at| self.simd.sub(self.positive(at, a.0[at]), self.positive(at, b.0[at])))
    }

    #[inline(always)]
    pub fn power(&self, base: &Residues<Q>, exponent: usize) -> Residues<Q> {
        let mut power = self.constant(1);
        for bit in (0..usize::BITS - exponent.leading_zeros()).rev() {
            power = self.mul(&power, &power);
            if exponent >> bit & 1 == 1 {
                power = self.mul(&power, base);
            }
        }
        power
    }

    /// Rescales residues so that [`Fields::mul_sub`] can subtract them from a product before reducing it.
    #[inline(always)]
    fn subtrahend(&self, residues: &Residues<Q>) -> Residues<Q> {
        let scaled = self.mul(residues, &self.radix);
        quads!(|at| self.positive(at, scaled.0[at]))
    }

    /// `a * b - subtrahend`, with a single reduction.
    #[inline(always)]
    fn mul_sub(&self, a: &Residues<Q>, b: &Residues<Q>, subtrahend: &Residues<Q>) -> Residues<Q> {
        quads!(
            |at| self.reduce(at, self.simd.wide_sub(self.simd.wide_mul(a.0[at], b.0[at]), subtrahend.0[at]))
        )
    }

    /// `V(k)` and `V(k + 1)` of the Lucas sequence `V(k) = αᵏ + α⁻ᵏ`, where `V(1)` is `trace`.
    #[inline(always)]
    pub fn lucas(&self, trace: &Residues<Q>, k: u32) -> [Residues<Q>; 2] {
        let mut squared = self.constant(2);
        let mut other = *trace;
        let less_two = self.subtrahend(&squared);
        let less_trace = self.subtrahend(trace);
        // A step squares `V(k)` for a bit of 0 and `V(k + 1)` for a 1, so they swap where the bits change.
        for bit in (0..u32::BITS - k.leading_zeros()).rev() {
            if (k ^ k >> 1) >> bit & 1 == 1 {
                (squared, other) = (other, squared);
            }
            other = self.mul_sub(&squared, &other, &less_trace);
            squared = self.mul_sub(&squared, &squared, &less_two);
        }
        if k % 2 == 1 { [other, squared] } else { [squared, other] }
    }

    /// The residues of the product of some long numbers. A digit costs a third of a multiplication.
    #[inline(always)]
    pub fn product<'a>(&self, numbers: impl Iterator<Item = &'a Digits>) -> Residues<Q> {
        let simd = self.simd;
        let base = self.constant(1 << DIGIT_BITS);
        // Scaled once more, since each sum is reduced.
        let mut places = [self.radix; DIGITS];
        for at in 1..DIGITS {
            places[at] = self.mul(&places[at - 1], &base);
        }
        let mut product = self.constant(1);
        for Digits(digits) in numbers {
            let mut sum = Residues::<Q>::splat(0);
            for (place, &digit) in places.iter().zip_inline(digits) {
                sum = quads!(|at| simd.wide_add(sum.0[at], simd.wide_mul(place.0[at], [digit; 4])));
            }
            product = self.mul(&product, &quads!(|at| self.reduce(at, sum.0[at])));
        }
        product
    }
}

/// Few and short enough that the sum of each times a residue reduces to 32 bits.
const DIGITS: usize = 20;
const DIGIT_BITS: u32 = 26;

/// A number of up to 520 bits, in the form that [`Fields::product`] takes.
pub struct Digits([u64; DIGITS]);

impl Digits {
    /// The product of up to 16 numbers.
    pub fn of_product(factors: &[u32]) -> Self {
        let mut digits = [0; DIGITS];
        digits[0] = 1;
        for &factor in factors {
            let mut carry = 0;
            for digit in &mut digits {
                carry += *digit * u64::from(factor);
                *digit = carry % (1 << DIGIT_BITS);
                carry >>= DIGIT_BITS;
            }
        }
        Self(digits)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::search::testing::seeded;

    const PRIMES: [u32; 4] = [2_147_483_647, 2_147_483_629, 268_435_399, 65_537];

    fn results(fields: &Fields<1>, a: u32, b: u32) -> [Vec<u32>; 6] {
        let long = [Digits::of_product(&[a; 16]), Digits::of_product(&[b])];
        let [a, b] = [a, b].map(|number| fields.residues(PRIMES.map(|prime| number % prime)));
        let third = fields.lucas(&a, 2)[1];
        let product = fields.product(long.iter());
        [fields.add(&a, &b), fields.sub(&a, &b), fields.mul(&a, &b), third, fields.power(&b, 3), product]
            .map(|residues| fields.numbers(&residues).collect())
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn vectors_and_plain_lanes_agree_with_long_arithmetic(a: u32, b: u32) {
            let fields = Fields::new(&PRIMES);
            let x = i128::from(a);
            let y = i128::from(b);
            let exact = |p: i128| [x + y, x - y, x * y, x * x * x - 3 * x, y * y * y, (0..16).fold(y, |n, _| n * x % p)].map(|n| n.rem_euclid(p));
            let expected = std::array::from_fn(|at| PRIMES.map(|prime| exact(prime.into())[at] as u32).to_vec());
            prop_assert_eq!(&results(&fields, a, b), &expected);
            prop_assert_eq!(fields.vectorised(|fields| results(fields, a, b)), expected);
        }
    }
}
