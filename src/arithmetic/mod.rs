//! Arithmetic on very long numbers, where the library's is what a count would wait for.

mod convolution;
mod cpu;
mod decimal;
mod product;
mod residues;

pub use cpu::vectorised;
pub use decimal::decimal;
pub use product::{product, times};
pub use residues::{Digits, Fields, Residues};
