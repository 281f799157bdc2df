//! The sweep that keeps its counts in flat arrays, with no keys.
//!
//! A first pass finds the set of states after each step ([`layers`]). Those of a grid are very regular, so a decision
//! diagram holds millions in a few hundred nodes ([`sets`]), and numbers them. Each move then adds runs of one array
//! to runs of the next ([`routes`]), a vector at a time. It cannot drop states for their cost.
//!
//! A *plane* is an array with one digit of one cost's count for every state. A *rewrite* is a move, written as the bits
//! that it tests and sets, and its *route* lists the runs that it adds. A *stretch* is the steps between two carries. It
//! is divided into *batches*, each of which is one pass through memory, and a thread takes one *panel* of a batch at a time.
//! Between the steps it keeps its part of each plane in a *buffer*, as the batch's [`schedule`] directs.

mod batch;
mod blocks;
mod columns;
mod kernel;
mod layers;
mod pairing;
mod planes;
mod rewrites;
mod routes;
mod schedule;
mod sets;
mod step;
mod sweep;
mod word;
mod workers;

pub use batch::Sizes;
pub use layers::{Layers, MAX_WIDTH};
use sweep::Sweep;

use super::plan::Plan;
use super::request::{Counts, Request};
use super::saved::SavedRow;
use crate::methods::budget::{Attempt, Budget};

/// Counts with the layers of a plan, or of its fold.
pub async fn count(
    layers: &Layers,
    plan: &Plan,
    request: Request,
    sizes: Sizes,
    budget: &Budget<'_>,
) -> Attempt<Counts> {
    Sweep::new(layers, request, sizes, budget).count(saved(plan, request, budget)).await
}

/// If a row of such a count has been saved, the [fingerprint](Layers::fingerprint) of its layout.
pub fn saved_layout(plan: &Plan, request: Request, budget: &Budget) -> Option<usize> {
    let [_, fingerprint] = saved(plan, request, budget).place()?;
    Some(fingerprint)
}

fn saved<'a>(plan: &Plan, request: Request, budget: &Budget<'a>) -> SavedRow<'a> {
    SavedRow::of(("dense", plan, request), budget.control)
}
