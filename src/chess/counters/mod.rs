//! Counting arrangements without visiting them, and the choice of when to.
//!
//! Rooks on a whole rectangle have closed forms ([`rooks`]). Anything else can be swept by a
//! transfer matrix ([`transfer`]), whose time does not depend on the number of solutions but grows
//! fast with the width of its frontier. Both end in the same census ([`assembly`]).

mod assembly;
mod lattice;
mod layer;
mod plan;
mod prices;
mod reach;
mod rooks;
mod sweep;
mod system;
mod transfer;

use rooks::Rooks;
use sweep::Meter;
use transfer::{Limits, Transfer};

use super::rules::Rules;
use super::{Goal, search};
use crate::error::{Error, Result};
use crate::family::Want;
use crate::search::{Census, Control};

/// The census, or `None` if searching is the better or only way.
pub fn count(rules: &Rules, want: Want, control: &Control) -> Result<Option<Census>> {
    if let Some(rooks) = Rooks::of(rules) {
        let census = assembly::census(&rooks, rules, want, control)?;
        let facts =
            if matches!(rules.goal, Goal::Cover | Goal::Dominate) { rooks.partitions() } else { Vec::new() };
        return Ok(Some(Census { facts, ..census }));
    }
    let Some(limits) = reach::first_limits(rules) else { return Ok(None) };
    match (sweep(rules, limits, want, control), search::refuse_too_large(rules)) {
        (Err(Error::TooLarge(_)), Ok(())) => {
            control.report(0.0);
            Ok(None)
        }
        (Err(Error::TooLarge(sweep)), Err(search)) => Err(Error::TooLarge(format!("{search}, and {sweep}"))),
        (outcome, _) => outcome.map(Some),
    }
}

/// Sweeps within the limits, and again with more memory if the solutions are many enough to earn it.
fn sweep(rules: &Rules, limits: Limits, want: Want, control: &Control) -> Result<Census> {
    let mut transfer = Transfer::new(rules, limits);
    let outcome = assembly::census(&transfer, rules, want, control);
    let earned = match &outcome {
        _ if limits.bytes == sweep::MAX_BYTES => 0,
        Ok(census) if want == Want::Classes && census.all.types.is_none() => {
            reach::bytes_to_spare(&census.all.total)
        }
        Err(Error::TooLarge(_)) => {
            reach::bytes_to_spare(&transfer.survey(assembly::demand_of(rules.goal), Meter::new(control))?)
        }
        _ => 0,
    };
    if earned <= limits.bytes {
        return outcome;
    }
    transfer.limits.bytes = earned;
    control.report(0.0);
    assembly::census(&transfer, rules, want, control)
}

#[cfg(test)]
mod tests;
