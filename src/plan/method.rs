//! A method, as the portfolio's loop sees it.

use super::knowledge::{Finding, Knowledge};
use super::request::Request;
use crate::methods::Attempt;

/// A way to make progress on a problem, a turn at a time.
pub trait Method {
    /// Does about the work that it is offered, and reports what it has learnt. A method that declines has no more turns.
    ///
    /// What it does must depend on the offer, on what is known and on its own past alone, and never on the clock.
    fn advance(&mut self, offer: Offer, known: &Knowledge) -> Attempt<Turn>;
}

#[derive(Clone, Copy)]
pub struct Offer {
    /// In about nanoseconds.
    pub work: u64,
    pub request: Request,
    /// Whether a search is at work on the whole problem.
    pub is_raced: bool,
}

impl Offer {
    /// The number of threads that the work is taken to be shared among.
    pub fn threads(self) -> usize {
        if self.request.has_one_answer() { rayon::current_num_threads() } else { 1 }
    }
}

/// What came of a method's turn.
#[derive(Default)]
pub struct Turn {
    pub work: u64,
    pub findings: Vec<Finding>,
    /// Whether it has no more to give.
    pub is_last: bool,
    /// Whether it can go on only with more memory, which a search may yet earn it.
    pub is_waiting: bool,
}

impl Turn {
    /// A method's last turn, which took no work to speak of.
    pub fn last(findings: impl IntoIterator<Item = Finding>) -> Self {
        Self { findings: findings.into_iter().collect(), is_last: true, ..Self::default() }
    }
}
