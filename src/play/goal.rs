//! The number that a finish must reach, where a problem asks for the fewest or the most.
//!
//! It is the optimum of the whole problem. A position's own optimum may be worse, and then the position is a dead end.

use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::family::Family;
use crate::phrase::Range;
use crate::problem::Problem;
use crate::search::{Control, Flow};
use crate::solve::{self, Size};
use crate::worker::checked;

/// How long a game waits for its optimum to be proved, before it makes do with the best that has been found.
pub(super) const PROOF_WAIT: Duration = Duration::from_secs(3);
const LOOK_EVERY: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goal {
    pub number: u32,
    /// If not, the number is only the best that was found, and a better finish counts too.
    #[serde(rename = "proved")]
    pub is_proved: bool,
}

impl Goal {
    /// The optimum or, once `wait` is over, the best number found. It is `None` if there is no solution.
    pub(super) fn of(family: &dyn Family, wait: Duration, control: &Control) -> Result<Option<Self>> {
        let (finding, started) = (Control::default(), Instant::now());
        let best = Mutex::new(None);
        let best_so_far = || best.lock().unwrap_or_else(PoisonError::into_inner);
        // The finders report only when they improve, so another thread has to watch the clock.
        let ended = thread::scope(|scope| {
            scope.spawn(|| {
                while !finding.is_stopped() {
                    if control.is_stopped() || (started.elapsed() >= wait && best_so_far().is_some()) {
                        finding.stop();
                    }
                    thread::sleep(LOOK_EVERY);
                }
            });
            let ended = solve::find(family, 0, &finding, &mut |standing| {
                best_so_far().clone_from(&standing.best);
                Flow::Continue(())
            });
            finding.stop();
            ended
        });
        let (found, is_proved) = match (ended, best_so_far().take()) {
            (Ok(None), _) => return Ok(None),
            (Ok(Some(optimum)), _) => (optimum, true),
            (Err(Error::Stopped | Error::TooLarge(_)), Some(best)) if !control.is_stopped() => (best, false),
            (Err(error), _) => return Err(error),
        };
        checked(family, &found)?;
        Ok(Some(Self { number: found.cost, is_proved }))
    }

    /// The problem whose solutions are the finishes that reach this goal.
    pub(super) fn imposed_on(self, asked: &Problem) -> Result<Problem> {
        let numbers = match asked.family().size() {
            _ if self.is_proved => Range::exactly(self.number),
            Size::Most { .. } => Range { least: self.number, ..Range::ANY },
            _ => Range { most: self.number, ..Range::ANY },
        };
        asked.with_optimum_among(numbers)
    }
}
