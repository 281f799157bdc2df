//! The planner: the searches and the counter take turns until one of them has the answer.
//!
//! Whatever the counter learns on the way, the searches skip to. If both finish, the caller compares them.

use num_bigint::BigUint;

use super::budget::Halt;
use super::counter::{Counting, Step};
use super::paths::led_search;
use super::route::{Route, Routes};
use super::searcher::{Searcher, Until};
use super::solvable::{Question, Solvable, Want};
use super::state::SearchState;
use super::turns::{HEAD_START, Turns};
use crate::board::SymmetryType;
use crate::error::{Error, Result};
use crate::search::{Census, Control, Flow, SLICE_WORK, Search};

/// The most solutions that are searched for their classes when the counter gave only their number.
const MAX_SEARCHED: u32 = 1_000_000_000;

/// How long a search for solutions may meet none, about 200 ms, before the counter is asked if there are any.
const PATIENCE: u64 = 50 * SLICE_WORK;

const SEARCH: usize = 0;
const COUNTER: usize = 1;

/// What is known of a count, and how to carry on with it.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// What the counter gave: exact, though perhaps without classes.
    pub counted: Option<Census>,
    /// The search, if it has begun and is still needed.
    pub search: Option<SearchState>,
    /// The routes that the total came by.
    pub used: Routes,
    /// Whether the counter is now the likelier to finish.
    pub is_counting: bool,
    /// Why the counter declined, if it was the favourite.
    pub counter_limit: Option<String>,
}

impl Findings {
    pub fn is_finished(&self, problem: &dyn Solvable) -> bool {
        self.search.as_ref().map_or(self.counted.is_some(), |search| search.is_finished(problem))
    }

    /// The census, once they are finished.
    pub fn census(&self, problem: &dyn Solvable) -> Census {
        self.search
            .as_ref()
            .map(|search| search.census(problem))
            .or_else(|| self.counted.clone())
            .unwrap_or_default()
    }
}

/// Sees the findings as they grow. It must be quick, and may call on them only when it wants them.
pub type Watch<'a> = &'a mut (dyn FnMut(&dyn Fn() -> Findings) + Send);

/// A search that has not yet met its first solution, and soon will.
pub struct Start {
    pub search: Box<dyn Search>,
    pub state: SearchState,
    /// Whether it is the family's own.
    pub is_own: bool,
}

/// Whether the search should go on for the classes, once the counter has given this total.
pub fn is_worth_searching(counted: &Census) -> bool {
    counted.all.total <= BigUint::from(MAX_SEARCHED)
}

/// Carries a count on by these routes, in the current pool, until it is finished or stopped.
pub fn count(
    problem: &dyn Solvable,
    question: Question,
    allowed: Routes,
    findings: &mut Findings,
    control: &Control,
    watch: Watch,
) -> Result<()> {
    if findings.is_finished(problem) {
        return Ok(());
    }
    let mut state = findings.search.take().unwrap_or_else(|| SearchState::start(problem));
    if question.only.is_some() && state.only.is_none() {
        let outcome = settle_pieces(problem, question.only, &mut state, allowed, control, watch);
        if outcome.is_err() {
            findings.search = Some(state);
            return outcome;
        }
    }
    let mut race = Race::new(problem, question, state, allowed, Until::End, control);
    race.findings.counted = findings.counted.take();
    race.findings.used = findings.used;
    let outcome = race.run(watch);
    *findings = race.findings();
    outcome
}

/// The search that first meets a solution of this type, or of any, at the right number of pieces.
pub fn first_solution(
    problem: &dyn Solvable,
    only: Option<SymmetryType>,
    control: &Control,
) -> Result<Option<Start>> {
    let may_be_led = problem.hints().may_lead_list(only);
    if !may_be_led && only.is_none() {
        return first_solution_from(problem, SearchState::start(problem), control);
    }
    let Some(state) = settled_start(problem, only, control)? else { return Ok(None) };
    if may_be_led && let Some(search) = led_search(problem, &state, control)? {
        return Ok(Some(Start {
            state: SearchState { rule: Some(search.rule()), ..state },
            search,
            is_own: false,
        }));
    }
    first_solution_from(problem, state, control)
}

/// The start of a search at the right number of pieces, unless it is known that there is no solution.
pub fn settled_start(
    problem: &dyn Solvable,
    only: Option<SymmetryType>,
    control: &Control,
) -> Result<Option<SearchState>> {
    let mut state = SearchState::start(problem);
    settle_pieces(problem, only, &mut state, Routes::ALL, control, &mut |_| {})?;
    Ok((!state.is_finished(problem)).then_some(state))
}

/// As [`first_solution`], from some state and by the usual searches.
pub fn first_solution_from(
    problem: &dyn Solvable,
    state: SearchState,
    control: &Control,
) -> Result<Option<Start>> {
    let only = state.only;
    let mut race = Race::new(
        problem,
        Question { want: Want::Total, only },
        state,
        Routes::ALL,
        Until::FirstSolution,
        control,
    );
    race.run(&mut |_| {})?;
    let is_own = race.searcher.route() == Some(Route::OwnSearch);
    let (state, search) = race.searcher.end();
    Ok(if state.is_finished(problem) { None } else { search.map(|search| Start { search, state, is_own }) })
}

/// Takes the state of a search of the whole problem to the start of one for a single type, unless there is no solution.
fn settle_pieces(
    problem: &dyn Solvable,
    only: Option<SymmetryType>,
    state: &mut SearchState,
    allowed: Routes,
    control: &Control,
    watch: Watch,
) -> Result<()> {
    if problem.size().is_optimum() {
        let mut race =
            Race::new(problem, Want::Total.into(), state.clone(), allowed, Until::FirstSolution, control);
        race.needs_solution = false;
        let outcome = race.run(watch);
        *state = race.searcher.end().0;
        outcome?;
    }
    if !state.is_finished(problem) {
        *state = SearchState::at(state.pieces, only);
    }
    Ok(())
}

/// The race to the right number of pieces, for a caller who has other work to do between its turns.
///
/// It ends before the search's first solution, or when the counter has a total. Its turns are the same on any
/// number of threads.
pub struct Settling<'a>(Race<'a>);

impl<'a> Settling<'a> {
    pub fn new(problem: &'a dyn Solvable, allowed: Routes, control: &'a Control) -> Self {
        let state = SearchState::start(problem);
        let race = Race::new(problem, Want::Total.into(), state, allowed, Until::FirstSolution, control);
        race.counting.iter().for_each(Counting::keep_to_one_thread);
        Self(Race { needs_solution: false, is_stepped: true, ..race })
    }

    /// The work of one more turn, or `None` at the end.
    pub fn take_turn(&mut self) -> Result<Option<u64>> {
        let work = |race: &Race| race.turns.work(SEARCH) + race.turns.work(COUNTER);
        let before = work(&self.0);
        Ok(self.0.take_turn(&mut |_| {})?.then(|| work(&self.0) - before))
    }

    /// Whether the counter is the likelier to finish.
    pub fn is_counting(&self) -> bool {
        self.0.findings.is_counting
    }

    pub fn searcher(&self) -> &Searcher<'a> {
        &self.0.searcher
    }

    pub fn end(self) -> Searcher<'a> {
        self.0.searcher
    }
}

struct Race<'a> {
    control: &'a Control,
    want: Want,
    until: Until,
    /// Whether the search must go on although the counter has all the figures.
    needs_solution: bool,
    /// Whether it is a [`Settling`].
    is_stepped: bool,
    searcher: Searcher<'a>,
    /// Why the search is out of the race, if it is.
    search_out: Option<Out>,
    counting: Option<Counting<'a>>,
    is_counter_waiting: bool,
    /// Why the counter declined.
    counter_limit: Option<String>,
    /// All but the search.
    findings: Findings,
    turns: Turns,
}

enum Out {
    Declined(String),
    NotNeeded,
}

impl<'a> Race<'a> {
    fn new(
        problem: &'a dyn Solvable,
        question: Question,
        state: SearchState,
        allowed: Routes,
        until: Until,
        control: &'a Control,
    ) -> Self {
        let counts = allowed.has(Route::Formula) || allowed.has(Route::Frontier);
        let pieces = state.only.and(state.pieces);
        Self {
            control,
            want: question.want,
            until,
            needs_solution: until == Until::FirstSolution,
            is_stepped: false,
            counting: counts.then(|| Counting::new(problem, question, pieces, allowed, control)),
            searcher: Searcher::new(problem, state, allowed, until),
            search_out: None,
            is_counter_waiting: false,
            counter_limit: None,
            findings: Findings::default(),
            turns: Turns::new(HEAD_START),
        }
    }

    /// Findings with a search are final when it is finished, and those without when they have a count. So the search
    /// is left out only if it has nothing to save, or if the counter has ended and the search is not needed.
    fn findings(&self) -> Findings {
        let (state, Findings { counted, used, .. }) = (self.searcher.state(), &self.findings);
        let is_searched = self.search_out.is_none() && self.searcher.is_done();
        let is_counted = self.counting.is_none() && self.search_out.is_some() && counted.is_some();
        let has_begun = is_searched || state.rule.is_some() || state.only.is_some() || counted.is_some();
        Findings {
            search: (has_begun && !is_counted).then(|| state.clone()),
            used: if is_searched {
                self.searcher.route().into_iter().fold(*used, Routes::with)
            } else {
                *used
            },
            ..self.findings.clone()
        }
    }

    fn run(&mut self, watch: Watch) -> Result<()> {
        if self.needs_solution {
            self.search(Some(PATIENCE), watch)?;
        }
        while self.take_turn(watch)? {}
        Ok(())
    }

    /// Says whether there was a turn to take.
    fn take_turn(&mut self, watch: Watch) -> Result<bool> {
        if self.searcher.is_done() {
            return Ok(false);
        }
        self.findings.is_counting = self.counting.as_ref().is_some_and(Counting::is_favourite);
        let turn = match (&self.counting, &self.search_out) {
            (Some(_), None)
                if self.findings.is_counting
                    && !self.is_counter_waiting
                    && self.until == Until::End
                    && self.searcher.state().is_hopeless() =>
            {
                COUNTER
            }
            (Some(_), None) => self.turns.next(if self.findings.is_counting { COUNTER } else { SEARCH }),
            (Some(_), Some(_)) => COUNTER,
            (None, None) => SEARCH,
            (None, Some(Out::Declined(limit))) if self.findings.counted.is_none() => {
                let other = self
                    .counter_limit
                    .iter()
                    .filter(|&other| other != limit)
                    .map(|other| format!(", and {other}"));
                return Err(Error::TooLarge(format!("{limit}{}", other.collect::<String>())));
            }
            (None, Some(_)) => return Ok(false),
        };
        if turn == SEARCH {
            self.search(None, watch)?
        } else {
            self.count(watch)?
        }
        Ok(true)
    }

    /// One turn of the search, or so much work.
    fn search(&mut self, work: Option<u64>, watch: Watch) -> Result<()> {
        let Self { searcher, turns, findings, .. } = self;
        // The counter has one thread, so this shares the time on the clock.
        let threads = if self.is_stepped { 1 } else { rayon::current_num_threads() as u64 };
        let (is_raced, mut done) = (self.counting.is_some() || self.is_stepped, 0);
        let outcome = searcher.advance(self.control, &mut |state, slice| {
            watch(&|| Findings { search: Some(state.clone()), ..findings.clone() });
            done += slice;
            let is_over =
                work.map_or_else(|| is_raced && turns.charge(slice / threads + 1), |work| done >= work);
            if is_over { Flow::Break(()) } else { Flow::Continue(()) }
        });
        match outcome {
            Err(Halt::Declined(limit)) if !self.needs_solution => {
                self.search_out = Some(Out::Declined(limit))
            }
            other => other?,
        }
        Ok(())
    }

    /// One step of the counter.
    fn count(&mut self, watch: Watch) -> Result<()> {
        let Some(counting) = &mut self.counting else { return Ok(()) };
        let met = self.search_out.is_none().then(|| self.searcher.state().position.tally.classes(None));
        let step = match counting.step(met) {
            Err(Error::TooLarge(limit)) if self.until == Until::FirstSolution => Step::Declined(limit),
            step => step?,
        };
        self.is_counter_waiting = matches!(step, Step::Waiting);
        match step {
            Step::Worked(work) => _ = self.turns.charge(work),
            Step::Waiting => self.turns.pass(),
            Step::Declined(limit) => {
                self.findings.counter_limit = counting.is_favourite().then(|| limit.clone());
                (self.counting, self.counter_limit) = (None, Some(limit));
            }
            Step::Total(census) => {
                self.findings.used = counting.used();
                self.learn(census);
                watch(&|| self.findings());
            }
            Step::Done(census) => {
                self.findings.used = counting.used();
                self.counting = None;
                self.learn(census);
            }
        }
        Ok(())
    }

    fn learn(&mut self, census: Census) {
        self.searcher.learn(&census);
        let is_enough = self.want == Want::Total || census.all.types.is_some();
        if !self.needs_solution && (is_enough || !is_worth_searching(&census)) {
            self.search_out = Some(Out::NotNeeded);
        }
        self.findings.counted = Some(census);
    }
}
