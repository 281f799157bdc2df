//! Exact integers from their residues modulo many small primes.

mod echelon;
mod modulus;
mod primes;
mod remainders;

pub use echelon::{Echelon, echelon_primes};
pub use modulus::{Modulus, inverse};
pub use primes::{Primes, enough};
pub use remainders::Remainders;
