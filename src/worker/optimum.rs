//! Whether a solution that obeys the rules also has the fewest or the most.

use std::time::{Duration, Instant};

use super::find::checked;
use crate::error::{Error, Result};
use crate::family::Family;
use crate::search::{Control, Flow};
use crate::solve::{self, Bounds};

/// Once a solution is beaten, the planner has this much longer to name the optimum itself.
const TIME_TO_NAME_OPTIMUM: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Optimality {
    /// No solution is better, or the problem asks for no optimum.
    Best,
    /// A solution with this better number exists. `is_optimum` says that none is better still.
    Beaten { number: u32, is_optimum: bool },
    /// Neither could be shown.
    Unproved,
}

/// Judges a solution of this cost in the current pool. `interim` sees the verdict that would stand if the work were
/// stopped. The control is stopped as soon as the verdict is known.
pub fn optimality(
    family: &dyn Family,
    cost: u32,
    control: &Control,
    interim: &dyn Fn(Optimality),
) -> Result<Optimality> {
    let size = family.size();
    if !size.is_optimum() {
        return Ok(Optimality::Best);
    }
    let mut verdict = Optimality::Unproved;
    let mut beaten_at = None;
    let mut fault = None;
    let outcome = solve::find(family, 0, control, &mut |standing| {
        let Some(bounds) = standing.bounds else { return Flow::Continue(()) };
        if bounds.proved == cost {
            verdict = Optimality::Best;
            control.stop();
        } else if let Some(best) = &standing.best
            && (Bounds { proved: cost, ..bounds }).is_crossed()
        {
            fault = fault.take().or(checked(family, best).err());
            verdict = Optimality::Beaten { number: best.cost, is_optimum: false };
            interim(verdict);
            let since = *beaten_at.get_or_insert_with(Instant::now);
            control.stop_at(since + TIME_TO_NAME_OPTIMUM);
            return Flow::Break(());
        }
        Flow::Continue(())
    });
    if let Some(fault) = fault {
        return Err(fault);
    }
    match outcome {
        Ok(Some(best)) if best.cost == cost => Ok(Optimality::Best),
        Ok(Some(best)) if Bounds::of(size, Some(best.cost), Some(cost)).is_some_and(Bounds::is_crossed) => {
            checked(family, &best)?;
            Ok(Optimality::Beaten { number: best.cost, is_optimum: true })
        }
        Ok(_) => {
            Err(Error::Internal("the solution obeys the rules, but the planner ruled its number out".into()))
        }
        Err(Error::Stopped | Error::TooLarge(_)) => Ok(verdict),
        Err(error) => Err(error),
    }
}
