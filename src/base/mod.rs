//! What everything else stands on: numbers, bitsets, files, errors, and the limits of a run.

pub mod arithmetic;
pub mod bits;
pub mod control;
pub mod error;
pub mod files;
pub mod inlined;
pub mod memory;
pub mod parallel;
pub mod sorting;
pub mod wording;
