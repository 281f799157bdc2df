//! Local search with constraint weighting. Each step repairs a violated constraint as cheaply as it can, and
//! constraints that stay violated gain weight until they are worth repairing.
//!
//! The scheme is that of RWLS for set covering (Gao, Yao, Weise and Li) and NuMVC for vertex covers (Cai, Su, Luo and
//! Sattar). [`WeightedSearch`] takes any system of sums. [`covering()`] takes only plain set covers, and is three
//! times as fast on them.

mod covering;
mod scores;
mod slack;
mod weighted;

pub use covering::covering;
pub use slack::has_slack;
pub use weighted::WeightedSearch;
