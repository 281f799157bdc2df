//! Local search with weights: mend a broken constraint as cheaply as possible, and let those that stay broken
//! grow heavier until they are worth mending.
//!
//! The scheme is that of RWLS for set covering (Gao, Yao, Weise and Li) and NuMVC for vertex covers (Cai, Su,
//! Luo and Sattar). [`Walker`] takes any sums. [`covering()`] takes only plain coverings, three times as fast.

mod covering;
mod scores;
mod slack;
mod walker;

pub use covering::covering;
pub use slack::has_slack;
pub use walker::Walker;
