//! The number that a finish must reach, where a problem asks for the fewest or the most.
//!
//! It is the optimum of the whole problem. A position's own optimum may be worse, and then the position is a dead end.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::methods::Allowed;
use crate::model::Size;
use crate::phrase::Problem;
use crate::plan::{Portfolio, Request};
use crate::puzzles::Family;
use crate::puzzles::words::Range;
use crate::runtime::checked;
use crate::search::Flow;

/// How long a game waits for its optimum to be proved, before it makes do with the best that has been found.
pub(super) const PROOF_WAIT: Duration = Duration::from_secs(3);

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
        let started = Instant::now();
        let mut portfolio = Portfolio::new(family.instance(), Allowed::ALL, control).with_finders(0);
        let ended = portfolio.pursue(Request::Solution, &mut |known| {
            if known.best.is_some() && started.elapsed() >= wait {
                Flow::Break(())
            } else {
                Flow::Continue(())
            }
        });
        let is_proved = portfolio.is_met(Request::Solution);
        let found = match (ended, portfolio.known.best) {
            (Ok(()) | Err(Error::TooLarge(_)), Some(best)) => best,
            (ended, _) => return ended.map(|()| None),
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
