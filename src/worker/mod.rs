//! Running problems: counting, listing, sampling and saving, for the command line and the explorer.

#[cfg(test)]
mod amount_tests;
mod bookmarks;
mod by;
mod check;
mod checkpoint;
mod encode;
pub mod explore;
mod find;
mod job;
mod list;
mod optimum;
mod parts;
mod pool;
mod pose;
mod record;
mod recurrence;
#[cfg(test)]
mod rule_tests;
mod sample;
mod selection;
#[cfg(test)]
mod tests;
mod throttle;

pub use by::{Breakdown, By};
pub use check::check;
pub use checkpoint::{Checkpoint, CheckpointFile};
pub use encode::encode;
pub use find::{bounds_within, checked, find};
pub use job::{Answer, Job, Method, Part, Verification};
pub use list::{Numbered, Take, list, list_sorted};
pub use optimum::{Optimality, optimality};
pub use parts::{MAX_PARTS, merge, split};
pub use pool::{MAX_THREADS, Pool};
pub use pose::pose;
pub use recurrence::{Found, recurrence};
pub use sample::{fresh_seed, sample};
pub use selection::Selection;
use throttle::Throttle;
