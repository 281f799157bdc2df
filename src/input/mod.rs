//! Text as people type and save it: files in any common encoding, and words that may be misspelt.

mod files;
mod words;

pub use files::{Files, read_text};
pub use words::{did_you_mean, plural, printable, quoted};
