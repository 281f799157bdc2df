//! What local search and clause learning have in common: each looks for one solution of a system.

use std::ops::RangeInclusive;

pub trait Seeker: Send {
    /// Goes on until it has a solution whose choices cost so much, or the work that is left has fallen to 0.
    /// After a solution, it goes on to another.
    fn seek(&mut self, aim: &RangeInclusive<u32>, left: &mut i64) -> Sought;
}

pub enum Sought {
    /// The choices of a solution.
    Found(Vec<u32>),
    NotYet,
    GivenUp,
}
