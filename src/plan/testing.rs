//! Each sort of method by itself, for the families' tests.

use super::counting::Counting;
use super::{
    Finding, Instance, Knowledge, Method, Offer, Portfolio, Progress, Question, Recount, Request,
    SearchState, Wanted, count, verify,
};
use crate::base::control::Control;
use crate::methods::{Allowed, Engine, FRONTIER, GENERAL_METHODS, General, Halt, Name, OBSTACLE, Role};
use crate::model::SymmetryType;
use crate::phrase::methods;
use crate::puzzles::Family;
use crate::search::{Census, Flow, Rule, Search};

/// Anything that a test may hold a problem as.
pub trait Subject {
    fn subject(&self) -> &Instance;
}

impl Subject for Instance {
    fn subject(&self) -> &Instance {
        self
    }
}

impl<T: Family + ?Sized> Subject for T {
    fn subject(&self) -> &Instance {
        self.instance()
    }
}

impl Subject for Box<dyn Family> {
    fn subject(&self) -> &Instance {
        self.instance()
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Means {
    All,
    Formula,
    Frontier,
    Searches,
    GeneralSearch,
}

impl Means {
    fn allowed(self) -> Allowed {
        let is_general = |name: Name| GENERAL_METHODS.contains(&name);
        let has = |name: Name| match self {
            Self::All => true,
            Self::Formula => name.role == Role::Counter && !is_general(name),
            Self::Frontier => name == &FRONTIER,
            Self::Searches => name.role == Role::Search,
            Self::GeneralSearch => name.role == Role::Search && is_general(name),
        };
        let avoided = methods().into_iter().filter(|&name| name != &OBSTACLE && !has(name)).collect();
        Allowed { avoided, ..Allowed::default() }
    }
}

/// The family's own search: the quickest, or one that follows a rule.
pub fn special_search(
    problem: &(impl Subject + ?Sized),
    pieces: Option<u32>,
    saved: Option<&Rule>,
) -> crate::base::error::Result<Option<Box<dyn Search>>> {
    let wanted = Wanted { pieces, saved, allowed: Allowed::ALL };
    Ok(problem.subject().special_search(wanted)?.map(|(_, search)| search))
}

pub fn own_search(problem: &(impl Subject + ?Sized), pieces: Option<u32>) -> Box<dyn Search> {
    special_search(problem, pieces, None).unwrap().unwrap()
}

pub fn general_search(
    problem: &(impl Subject + ?Sized),
    pieces: Option<u32>,
    only: Option<SymmetryType>,
    saved: Option<&Rule>,
) -> Box<dyn Search> {
    let instance = problem.subject();
    let model = instance.model(pieces).unwrap();
    let quotients = General::quotients(model, &instance.symmetry, only, &Control::default()).unwrap();
    let engines =
        quotients.iter().map(|it| Engine::new(&it.system, it.system.cost_to_choose(pieces), Allowed::ALL));
    let engines = engines.collect::<Result<_, _>>().unwrap();
    Box::new(General::new(quotients, engines, saved))
}

/// The family's own search, or the general one for a problem that has none.
pub fn any_search(problem: &(impl Subject + ?Sized), pieces: Option<u32>) -> Box<dyn Search> {
    special_search(problem, pieces, None)
        .unwrap()
        .unwrap_or_else(|| general_search(problem, pieces, None, None))
}

/// A finished count by the portfolio. Where only searches are asked for, the counter sits out.
pub fn finished(problem: &(impl Subject + ?Sized), question: impl Into<Question>, means: Means) -> Progress {
    let mut allowed = means.allowed();
    if matches!(means, Means::Searches | Means::GeneralSearch) {
        allowed.only = Allowed::SEARCHES.only;
    }
    let instance = problem.subject();
    let mut progress = Progress::default();
    count(instance, question.into(), &allowed, &mut progress, &Control::default(), &mut |_| {
        Flow::Continue(())
    })
    .unwrap();
    assert!(progress.is_finished(instance));
    progress
}

pub fn planned(problem: &(impl Subject + ?Sized), question: impl Into<Question>, means: Means) -> Census {
    finished(problem, question, means).census(problem.subject())
}

/// What the counter alone comes to, or why it declines. It may have searches count parts and quotients.
pub fn counted(
    problem: &(impl Subject + ?Sized),
    question: impl Into<Question>,
    means: Means,
) -> Result<Census, String> {
    let instance = problem.subject();
    let Question { want, only } = question.into();
    let control = Control::default();
    let mut pieces = instance.size().first();
    if only.is_some() {
        let mut portfolio = Portfolio::new(instance, Allowed::ALL, &control);
        portfolio.narrow(None, &mut |_| Flow::Continue(())).unwrap();
        pieces = portfolio.known.pieces();
    }
    let allowed = means.allowed();
    let known = Knowledge::new(instance, &allowed, Progress::default());
    let mut counting = Counting::new(instance, &SearchState::at(pieces, only), &allowed, &control);
    loop {
        let turn = match counting
            .advance(Offer { work: 1 << 40, request: Request::Count(want), is_raced: false }, &known)
        {
            Ok(turn) => turn,
            Err(Halt::Declined(reason)) => return Err(reason),
            Err(Halt::Failed(error)) => panic!("{error}"),
        };
        for finding in turn.findings {
            if let Finding::Census(census, _) = finding
                && (turn.is_last || want == super::Want::Total)
            {
                return Ok(census);
            }
        }
    }
}

/// Fails unless a recount agrees with a finished count, by some method that the count did not use.
pub fn assert_verified(
    problem: &(impl Subject + ?Sized),
    progress: &Progress,
    only: Option<SymmetryType>,
    context: &str,
) {
    let instance = problem.subject();
    let recount = verify(instance, &progress.census(instance), only, &progress.used, &Control::default());
    let is_independent =
        |by: Option<Name>| by.is_none_or(|by| by == &OBSTACLE || !progress.used.contains(&by));
    assert!(matches!(recount, Ok(Recount::Agrees(by)) if is_independent(by)), "{context}: {recount:?}");
}
