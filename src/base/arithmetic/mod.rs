//! Arithmetic on very long numbers, where the library's is what a count would wait for.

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
