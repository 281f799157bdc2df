//! A second count, by routes that share no pruning with the first.

use num_bigint::BigUint;

use super::budget::{Attempt, Budget, Halt};
use super::counter::Counter;
use super::cover;
use super::general::General;
use super::part::solutions;
use super::plan::{Findings, count};
use super::route::{Route, Routes};
use super::solvable::{Hints, Question, Recount, Solvable, Want};
use super::state::SearchState;
use crate::board::SymmetryType;
use crate::error::Result;
use crate::search::{Census, Control};
use crate::wording::plural;

/// How a recount differs from a census that came by the routes `used`, or `None` if it agrees.
///
/// A claimed optimum is checked too: every better number of pieces must have no solution. The recount of
/// a whole problem uses no symmetry.
pub fn verify(
    problem: &dyn Solvable,
    census: &Census,
    only: Option<SymmetryType>,
    used: Routes,
    control: &Control,
) -> Result<Option<String>> {
    let hints = problem.hints();
    let budget = Budget::new(
        Hints { bytes: if hints.counter_first { usize::MAX } else { hints.bytes }, ..hints },
        used.others(),
        control,
    );
    let sums = problem.sums();
    let mut counter = Counter::new(problem, sums.as_ref(), None, true, &budget);
    for pieces in problem.size().levels() {
        let is_claimed = pieces == census.pieces;
        let found = match only {
            Some(_) if is_claimed => of_one_type(problem, only, pieces, used, control)?,
            _ => budget.finish(Box::pin(recount(problem, &mut counter, pieces, used, &budget)))?,
        };
        let expected = if is_claimed { &census.all.total } else { &BigUint::ZERO };
        if found != *expected {
            let size = pieces.map(|pieces| format!(" with {}", plural(pieces, "piece"))).unwrap_or_default();
            return Ok(Some(format!("the count is {expected}{size}, but the recount is {found}")));
        } else if is_claimed {
            break;
        }
    }
    Ok(None)
}

async fn recount(
    problem: &dyn Solvable,
    counter: &mut Counter<'_>,
    pieces: Option<u32>,
    used: Routes,
    budget: &Budget<'_>,
) -> Attempt<BigUint> {
    let own = match problem.recount(pieces, used, budget.control).map_err(Halt::Failed)? {
        Some(Recount::Total(total)) => return Ok(total),
        Some(Recount::Search(search)) => Some(search),
        None => None,
    };
    let searched = async {
        let search = match own {
            Some(search) => search,
            None => {
                let mut model = problem.model(pieces)?;
                let mut engine = None;
                if used.has(Route::GeneralSearch) {
                    // The other engine numbers the choices from the other end. A system with costs has only one
                    // engine, which then meets its choices in the opposite order.
                    engine = model.system.matrix().map(|matrix| cover::second_search(&matrix)).transpose()?;
                    let backwards: Vec<u32> = (0..model.system.choices.len() as u32).rev().collect();
                    model.system = model.system.reordered(&backwards);
                }
                Box::new(General::without_symmetry(model, pieces, engine)?)
            }
        };
        solutions(&*search, 1, u64::MAX, budget).await
    };
    let searched = async { searched.await.inspect_err(|_| budget.is_alone.set(true)) };
    budget.race([Box::pin(searched), Box::pin(counter.total(pieces))], budget.is_favourite.get().into()).await
}

fn of_one_type(
    problem: &dyn Solvable,
    only: Option<SymmetryType>,
    pieces: Option<u32>,
    used: Routes,
    control: &Control,
) -> Result<BigUint> {
    // If every method had a share, the own search had only parts, and the whole problem is new to it.
    let is_exhausted =
        [Route::Frontier, Route::OwnSearch, Route::GeneralSearch].into_iter().all(|route| used.has(route));
    let allowed = if is_exhausted { Routes::NONE.with(Route::OwnSearch) } else { used.others() };
    let mut findings = Findings { search: Some(SearchState::at(pieces, only)), ..Findings::default() };
    count(problem, Question { want: Want::Total, only }, allowed, &mut findings, control, &mut |_| {})?;
    Ok(findings.census(problem).all.total)
}
