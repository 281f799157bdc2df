//! Products of very long numbers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use num_bigint::BigUint;

use super::convolution::{Convolver, MAX_BITS, PIECE_BITS, pieces};

/// A shorter factor is multiplied as quickly by the library.
const MIN_BITS: u64 = 16_000;

pub fn times(a: &BigUint, b: &BigUint) -> BigUint {
    if a.bits().min(b.bits()) < MIN_BITS || a.bits() + b.bits() > MAX_BITS {
        return a * b;
    }
    let a = pieces(a);
    let b = pieces(b);
    let len = (a.len() + b.len()).next_power_of_two();
    let convolver = Convolver::new(len);
    let mut sums = Vec::with_capacity(len);
    convolver.multiply(&a, &convolver.factor(&b, len), &mut sums);
    // `pending` holds the next `bits` bits of the product, and `carry` what lies above them.
    let mut words = Vec::new();
    let mut carry = 0;
    let mut pending = 0u128;
    let mut bits = 0;
    for sum in &sums[..a.len() + b.len()] {
        carry += sum;
        pending |= (carry % (1 << PIECE_BITS)) << bits;
        carry >>= PIECE_BITS;
        bits += PIECE_BITS;
        while bits >= 32 {
            words.push(pending as u32);
            pending >>= 32;
            bits -= 32;
        }
    }
    words.push(pending as u32);
    BigUint::new(words)
}

/// The product of many numbers, always multiplying the two smallest.
pub fn product(factors: impl IntoIterator<Item = BigUint>) -> BigUint {
    let mut heap: BinaryHeap<_> = factors.into_iter().map(Reverse).collect();
    loop {
        match (heap.pop(), heap.pop()) {
            (Some(Reverse(a)), Some(Reverse(b))) => heap.push(Reverse(times(&a, &b))),
            (last, _) => return last.map_or(1u32.into(), |last| last.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_are_those_of_the_library() {
        let ones = |bits: u64| (BigUint::from(1u32) << bits) - 1u32;
        let lengths = [0, MIN_BITS, 512 * PIECE_BITS, 512 * PIECE_BITS + 1, 100_003];
        for (a, b) in lengths.into_iter().flat_map(|a| lengths.map(|b| (ones(a), ones(b)))) {
            assert_eq!(times(&a, &b), &a * &b);
            assert_eq!(product([&a / 1001u32, &b / 23u32, 5u32.into()]), a / 1001u32 * (b / 23u32) * 5u32);
        }
        assert_eq!(product([]), 1u32.into());
    }
}
