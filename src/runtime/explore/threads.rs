//! What the threads of a run do.
//!
//! The portfolio first finds the search that `list` would use, with the finders at work for as long as there is no
//! solution to show. That search then streams on a thread of its own, so that the board stays live during a long formula,
//! and the portfolio goes on to the count with the stream as its search.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::shared::{Event, Shared, Trail};
use super::work::Work;
use crate::base::error::{Error, Result};
use crate::methods::{Allowed, Attempt};
use crate::plan::{
    Finding, Knowledge, Method, Offer, Portfolio, Progress, Request, SearchReport, SearchState, Seat, Start,
    Turn, Want,
};
use crate::runtime::bookmarks::Bookmarks;
use crate::runtime::find::checked;
use crate::runtime::list::Numbered;
use crate::runtime::selection::Selection;
use crate::runtime::throttle::Throttle;
use crate::search::{Census, Flow, Keep};

const REPORT_EVERY: Duration = Duration::from_millis(40);

pub(super) fn spawn(shared: &Arc<Shared>, work: Work) {
    let shared = shared.clone();
    if let Some(census) = &work.progress.counted {
        shared.total.get_or_init(|| census.clone());
    }
    thread::spawn(move || {
        let is_whole = work.progress.search.as_ref().is_none_or(|saved| saved.only.is_none());
        let mut reporter = Reporter::new(&shared, is_whole);
        let outcome = shared.in_pool(|| explore(work, &mut reporter));
        // Whatever has not yet ended ends with the portfolio.
        let outcome = match outcome {
            Err(error) if reporter.is_seeking => {
                end_search(&shared, Err(error));
                Ok(())
            }
            outcome => outcome,
        };
        reporter.end_count(outcome);
        shared.send(Event::FindEnded(reporter.fault.map_or(Ok(()), Err), Instant::now()));
    });
}

fn explore(work: Work, reporter: &mut Reporter) -> Result<()> {
    let shared = reporter.shared;
    let instance = shared.problem.family().instance();
    let has_count = work.has_count(instance);
    let mut progress = work.progress;
    if let Some(census) = &progress.counted {
        // The count has proved any optimum, so no better number need be searched.
        let pieces = census.pieces.filter(|_| instance.size().is_optimum());
        if pieces.is_some() && progress.search.as_ref().is_none_or(|search| search.pieces != pieces) {
            progress.search = Some(SearchState::at(pieces, None));
        }
    }
    let mut portfolio = Portfolio::resume(instance, Allowed::ALL, &shared.control, progress);
    if reporter.is_whole {
        portfolio = portfolio.with_finders(0);
    }
    if has_count {
        reporter.end_count(Ok(()));
    } else if reporter.is_whole {
        portfolio = portfolio.counting_throughout();
    }
    reporter.show_seeking(&portfolio.known.search);

    let mut watch = |known: &Knowledge| {
        reporter.watch(known)?;
        if known.limit.is_some() { Flow::Break(()) } else { Flow::Continue(()) }
    };
    let mut listing = portfolio.narrow(None, &mut watch).map(|()| None);
    if listing.is_ok() && portfolio.is_met(Request::Optimum) {
        listing = portfolio.pursue_solutions(Request::Listing, &mut watch);
    }
    let listing = match (listing, portfolio.known.limit.clone()) {
        (Ok(None), Some(limit)) if !portfolio.known.is_empty() => Err(Error::TooLarge(limit)),
        (listing, _) => listing,
    };
    reporter.tell_all(&portfolio.known)?;
    let stream = match listing {
        Ok(Some(start)) => Some(Box::new(Stream::spawn(shared, start)) as _),
        Ok(None) => {
            let state = portfolio.known.search.clone();
            reporter.show_search(&state);
            shared.send(Event::Searched { state: state.clone(), latest: None });
            end_search(shared, shared.publish(|progress| progress.search = Some(state)));
            None
        }
        Err(limit @ Error::TooLarge(_)) => {
            end_search(shared, Err(limit));
            None
        }
        Err(error) => return Err(error),
    };
    reporter.is_seeking = false;
    let is_streaming = stream.is_some();
    portfolio.replace_searches(stream);
    if !reporter.is_whole {
        return Ok(());
    }
    if !has_count {
        count(&mut portfolio, reporter, is_streaming)?;
    }
    if !is_streaming {
        let _past_limits = portfolio.pursue(Request::Solution, &mut |known| reporter.watch(known));
        reporter.tell_all(&portfolio.known)?;
    }
    Ok(())
}

/// Goes on until the counter has ended, or until the stream has met every solution.
fn count(portfolio: &mut Portfolio, reporter: &mut Reporter, is_streaming: bool) -> Result<()> {
    let counted = portfolio.pursue(Request::Count(Want::Classes), &mut |known| {
        reporter.watch(known)?;
        if known.has_counter_ended { Flow::Break(()) } else { Flow::Continue(()) }
    });
    reporter.tell_all(&portfolio.known)?;
    reporter.end_count(match counted {
        // The search's limit has been told, and says enough unless the counter was the likelier to answer.
        Err(Error::TooLarge(_)) if portfolio.known.has_counter_ended && is_streaming => Ok(()),
        Ok(()) if !is_streaming && portfolio.known.counted.is_none() && !portfolio.known.is_empty() => {
            portfolio.known.limit.clone().map_or(Ok(()), |limit| Err(Error::TooLarge(limit)))
        }
        counted => counted,
    });
    Ok(())
}

fn end_search(shared: &Shared, outcome: Result<()>) {
    _ = shared.search_ended.set(outcome.is_ok());
    shared.send(Event::SearchEnded(outcome, Instant::now()));
}

/// Passes on what the portfolio learns.
struct Reporter<'a> {
    shared: &'a Arc<Shared>,
    /// Whether the run is for all symmetry types. One for a single type only searches.
    is_whole: bool,
    /// Whether the portfolio's own search is the one on the screen.
    is_seeking: bool,
    is_counting: bool,
    throttle: Throttle,
    counted: Option<Census>,
    best: Option<u32>,
    /// What went wrong in reporting.
    fault: Option<Error>,
}

impl<'a> Reporter<'a> {
    fn new(shared: &'a Arc<Shared>, is_whole: bool) -> Self {
        let throttle = Throttle::new(REPORT_EVERY);
        Self {
            shared,
            is_whole,
            is_seeking: true,
            is_counting: true,
            throttle,
            counted: None,
            best: None,
            fault: None,
        }
    }

    fn watch(&mut self, known: &Knowledge) -> Flow {
        if !self.throttle.is_due() {
            return Flow::Continue(());
        }
        if self.is_seeking {
            self.show_seeking(&known.search);
        }
        self.fault = self.tell_all(known).err();
        if self.fault.is_some() { Flow::Break(()) } else { Flow::Continue(()) }
    }

    /// Solutions cannot be browsed until their search is chosen, so a state that has some is not shown before then.
    fn show_seeking(&self, state: &SearchState) {
        if !state.has_found() {
            self.show_search(state);
        }
    }

    fn show_search(&self, state: &SearchState) {
        *self.shared.trail() = Some(Trail { state: state.clone(), found: None });
        self.shared.search_work.fetch_add(1, Relaxed);
        self.shared.offer(Event::Searched { state: state.clone(), latest: None });
    }

    /// Sends any new census, and any better solution than the last.
    fn tell_all(&mut self, known: &Knowledge) -> Result<()> {
        let shared = self.shared;
        let is_new = self.is_whole && self.is_counting && known.counted != self.counted;
        if let Some(census) = known.counted.as_ref().filter(|_| is_new) {
            self.counted = Some(census.clone());
            shared.total.get_or_init(|| census.clone());
            let Progress { counted, used, .. } = known.progress(false);
            shared.publish(|progress| (progress.counted, progress.used) = (counted, used))?;
        }
        if let Some(best) =
            known.best.as_ref().filter(|best| known.listing.is_none() && self.best != Some(best.cost))
        {
            self.best = Some(best.cost);
            shared.send(Event::Found(checked(shared.problem.family(), best)?, best.cost));
        }
        Ok(())
    }

    fn end_count(&mut self, outcome: Result<()>) {
        if std::mem::take(&mut self.is_counting) {
            self.shared.send(Event::CountEnded(outcome, Instant::now()));
        }
    }
}

/// The streaming search, as a method. Its turn is to wait until the stream has done its share of the work.
struct Stream {
    shared: Arc<Shared>,
    /// The work of each slice. It is closed when the stream ends.
    slices: Receiver<u64>,
}

impl Stream {
    fn spawn(shared: &Arc<Shared>, start: Start) -> Self {
        let (sender, slices) = mpsc::channel();
        let bookmarks = Bookmarks::new(start.state.position.clone());
        *shared.trail() =
            Some(Trail { state: start.state.clone(), found: Some((start.search.clone(), bookmarks)) });
        shared.send(Event::Searched { state: start.state.clone(), latest: None });
        let own = shared.clone();
        thread::spawn(move || end_search(&own, own.in_pool(|| stream(&own, start, &sender))));
        Self { shared: shared.clone(), slices }
    }
}

impl Method for Stream {
    fn advance(&mut self, offer: Offer, _known: &Knowledge) -> Attempt<Turn> {
        let mut turn = Turn { work: offer.work, ..Turn::default() };
        let mut work: u64 = self.slices.try_iter().sum();
        while work < offer.work * offer.threads() as u64 && !turn.is_last {
            match self.slices.recv() {
                Ok(slice) => work += slice,
                Err(_) => turn.is_last = true,
            }
        }
        if let Some(trail) = self.shared.trail().as_ref()
            && let Some((search, _)) = &trail.found
        {
            let work = self.shared.search_work.load(Relaxed);
            let report =
                SearchReport { seat: Seat::Favourite, search: search.clone(), state: trail.state(), work };
            turn.findings.push(Finding::Position(report));
        }
        Ok(turn)
    }
}

/// Searches to the end, and shows a class now and then.
fn stream(shared: &Shared, Start { search, state: start }: Start, slices: &Sender<u64>) -> Result<()> {
    let family = shared.problem.family();
    let mut state = start.clone();
    let mut latest = None;
    let mut throttle = Throttle::new(REPORT_EVERY);
    state.position.walk(&*search, Keep::First, &shared.control, |position, mut result| {
        if let Some(Trail { found: Some((_, bookmarks)), .. }) = &mut *shared.trail() {
            bookmarks.pass(&result);
        }
        shared.search_work.fetch_add(result.work, Relaxed);
        _ = slices.send(result.work);
        let is_first = latest.is_none() && !result.solutions.is_empty();
        if let Some(solution) = result.solutions.pop() {
            let classes = |tally| Selection::default().count(tally, family);
            latest =
                Some(Numbered { number: classes(&position.tally) - classes(&result.tally) + 1, solution });
        }
        if is_first || throttle.is_due() {
            let state = SearchState { position: position.clone(), ..start.clone() };
            shared.offer(Event::Searched { state, latest: latest.clone() });
        }
        Flow::Continue(())
    })?;
    shared.send(Event::Searched { state: state.clone(), latest });
    shared.publish(|progress| progress.search = Some(state))
}
