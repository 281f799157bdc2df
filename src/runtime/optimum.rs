//! Whether a solution that obeys the rules also has the fewest or the most.

use std::time::{Duration, Instant};

use super::find::checked;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::methods::Allowed;
use crate::plan;
use crate::puzzles::Family;
use crate::search::Flow;

/// Once a solution is beaten, the portfolio has this much longer to name the optimum itself.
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
/// stopped.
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
    let outcome = plan::find(family.instance(), 0, Allowed::ALL, control, &mut |known| {
        if known.pieces() == Some(cost) {
            verdict = Optimality::Best;
            return Flow::Break(());
        }
        let Some(best) = known.best.as_ref().filter(|best| size.is_better(best.cost, cost)) else {
            return Flow::Continue(());
        };
        let beaten = Optimality::Beaten { number: best.cost, is_optimum: false };
        if verdict != beaten {
            fault = checked(family, best).err();
            verdict = beaten;
            interim(verdict);
        }
        let has_waited = beaten_at.get_or_insert_with(Instant::now).elapsed() >= TIME_TO_NAME_OPTIMUM;
        if has_waited || known.limit.is_some() || fault.is_some() {
            Flow::Break(())
        } else {
            Flow::Continue(())
        }
    });
    if let Some(fault) = fault {
        return Err(fault);
    }
    match outcome {
        Ok(Some(best)) if best.cost == cost => Ok(Optimality::Best),
        Ok(Some(best)) if size.is_better(best.cost, cost) => {
            checked(family, &best)?;
            Ok(Optimality::Beaten { number: best.cost, is_optimum: true })
        }
        Ok(_) => Err(Error::Internal(
            "the solution obeys the rules, but the portfolio ruled its number out".into(),
        )),
        Err(Error::Stopped | Error::TooLarge(_)) => Ok(verdict),
        Err(error) => Err(error),
    }
}
