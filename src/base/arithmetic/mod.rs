//! Exact arithmetic: modular methods, and faster products and printing than `num-bigint` has for very long numbers.

mod components;
mod convolution;
mod cpu;
mod decimal;
pub mod modular;
mod product;
mod recurrence;
mod residues;

pub use components::Components;
pub use cpu::vectorised;
pub use decimal::decimal;
pub use product::{product, times};
pub use recurrence::{Recurrence, likely_length};
pub use residues::{Digits, Fields, Residues};
