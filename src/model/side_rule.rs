//! Rules that no linear constraint states, and that are judged on finished solutions.

use std::sync::Arc;

use super::logic::Logic;
use super::placement::Placement;
use super::tag::Tag;

pub struct SideRule {
    pub judge: Box<Judge>,
    pub strictness: Strictness,
}

/// Judges a sorted solution of the system. `None` means that it is no solution of the problem.
type Judge = dyn Fn(&[Placement]) -> Option<Remarks> + Send + Sync;

/// Requires in logic what a judge asks of a solution.
type Statement = dyn Fn(&mut dyn Logic) + Send + Sync;

/// Whether a side rule rejects any solutions, and if so what other people's solvers can be told of it.
pub enum Strictness {
    /// It passes every solution, and only remarks on them.
    Remarks,
    Stated(Box<Statement>),
}

impl SideRule {
    pub fn new(
        strictness: Strictness,
        judge: impl Fn(&[Placement]) -> Option<Remarks> + Send + Sync + 'static,
    ) -> Arc<Self> {
        Arc::new(Self { judge: Box::new(judge), strictness })
    }
}

/// What a side rule has to say of a solution that it passes.
#[derive(Default)]
pub struct Remarks {
    pub tag: Option<Tag>,
    /// Something that many classes may share and whose different values are counted, such as a chain's path.
    pub trace: Option<String>,
}
