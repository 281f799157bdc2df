//! Very long numbers in decimal, with no long division.
//!
//! A number is cut into pieces of 53 bits, each of which is one *limb* of 16 decimal digits.
//! Neighbouring pieces are then joined, the higher times a power of two, until one is left. All that
//! arithmetic is in decimal, and the long products are convolutions.

use std::fmt::Write;

use num_bigint::BigUint;

use super::convolution::{Convolver, MAX_BITS, PIECE_BITS, pieces};

const BASE: u128 = 10u128.pow(16);
/// Shorter numbers are printed as quickly by the library.
const MIN_BITS: u64 = 20_000;
/// Shorter factors use schoolbook multiplication.
const MIN_CONVOLVED: usize = 64;

/// The number's decimal digits.
pub fn decimal(number: &BigUint) -> String {
    if !(MIN_BITS..=MAX_BITS).contains(&number.bits()) {
        return number.to_string();
    }
    let mut limbs = pieces(number);
    limbs.resize(limbs.len().next_power_of_two(), 0);
    join_all(&mut limbs);
    let mut limbs = limbs.iter().rev().skip_while(|&&limb| limb == 0);
    let mut digits = limbs.next().unwrap_or(&0).to_string();
    for limb in limbs {
        write!(digits, "{limb:016}").expect("a string takes any text");
    }
    digits
}

/// Turns pieces into limbs. A run of pieces never needs more limbs than its own places.
fn join_all(limbs: &mut [u64]) {
    let convolver = Convolver::new(limbs.len());
    let mut power = vec![1 << PIECE_BITS];
    let mut sums = Vec::new();
    while power.len() < limbs.len() {
        let half = power.len();
        let spectrum = (half >= MIN_CONVOLVED).then(|| convolver.factor(&power, 2 * half));
        let mut square = [vec![0; half], power.clone()].concat();
        let squaring = (square.len() < limbs.len()).then_some(&mut square[..]);
        for run in limbs.chunks_mut(2 * half).chain(squaring) {
            let high = &run[half..];
            if high.iter().all(|&limb| limb == 0) {
                continue;
            }
            sums.clear();
            match &spectrum {
                Some(spectrum) => convolver.multiply(high, spectrum, &mut sums),
                None => multiply(high, &power, &mut sums),
            }
            run[half..].fill(0);
            carry_into(run, &sums);
        }
        power = square;
    }
}

/// The sums of products for each place of the product of two equally long factors.
fn multiply(a: &[u64], b: &[u64], sums: &mut Vec<u128>) {
    for place in 0..2 * a.len() - 1 {
        let terms = place.saturating_sub(a.len() - 1)..a.len().min(place + 1);
        let pairs = a[terms.clone()].iter().zip(b[terms].iter().rev());
        sums.push(pairs.map(|(&a, &b)| u128::from(a) * u128::from(b)).sum());
    }
    sums.push(0);
}

fn carry_into(limbs: &mut [u64], sums: &[u128]) {
    let mut carry = 0;
    for (limb, sum) in limbs.iter_mut().zip(sums) {
        let total = sum + carry + u128::from(*limb);
        carry = total / BASE;
        *limb = (total - carry * BASE) as u64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_those_of_the_library() {
        for bits in [0, 53, 20_000, 512 * 53, 512 * 53 + 1, 40_000, 2048 * 53, 150_001u32] {
            let two = BigUint::from(1u32) << bits;
            let ten = BigUint::from(10u32).pow(bits * 3 / 10);
            for number in [&two - 1u32, two, &ten - 1u32, ten, BigUint::from(3u32).pow(bits * 5 / 8)] {
                assert_eq!(decimal(&number), number.to_string(), "{bits} bits");
            }
        }
    }
}
