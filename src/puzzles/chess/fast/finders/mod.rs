//! Ways to find riders' arrangements on boards whose model would be too large: a queen on 200x200 has 800 terms.

mod lines;
mod riders;
mod swaps;

pub use riders::Riders;
pub use swaps::Swaps;
