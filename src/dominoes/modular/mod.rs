//! Exact integers from their residues modulo many small primes.

mod field;
mod primes;
mod remainders;

pub use field::{Fields, LANES, Residues};
pub use primes::{Primes, enough};
pub use remainders::{Remainders, product};

/// The inverse of a non-zero residue.
pub fn inverse(value: u32, prime: u32) -> u32 {
    let (mut larger, mut smaller) = (prime, value);
    let (mut before, mut factor) = (0i64, 1i64);
    while smaller > 1 {
        (before, factor) = (factor, before - i64::from(larger / smaller) * factor);
        (larger, smaller) = (smaller, larger % smaller);
    }
    (if factor < 0 { factor + i64::from(prime) } else { factor }) as u32
}

pub fn times(a: u32, b: u32, prime: u32) -> u32 {
    (u64::from(a) * u64::from(b) % u64::from(prime)) as u32
}
