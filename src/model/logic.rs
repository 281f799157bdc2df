//! Side rules in the terms of logic, for solvers that cannot call a judge.

use super::Placement;

/// Something that is true or false of a solution: a variable's number from 1, negated for its opposite, as in DIMACS.
pub type Literal = i32;

/// Makes literals from others. Each holds just if what it is made for does.
pub trait Logic {
    fn has(&mut self, placement: Placement) -> Literal;

    fn any(&mut self, literals: Vec<Literal>) -> Literal;

    fn at_least(&mut self, number: u32, literals: &[Literal]) -> Literal;

    /// Rules out the solutions in which none of these holds.
    fn require_any(&mut self, literals: Vec<Literal>);

    fn all(&mut self, literals: Vec<Literal>) -> Literal {
        -self.any(literals.into_iter().map(|literal| -literal).collect())
    }
}
