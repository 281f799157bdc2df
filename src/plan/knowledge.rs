//! What the methods report, and what the portfolio makes of it all.
//!
//! Whatever one method proves, the others see at their next turn. A search skips the numbers of pieces that the counter
//! has ruled out, and a finder's solution is the best as soon as the searches have ruled out every better number.

use std::sync::Arc;

use num_bigint::BigUint;

use super::bounds::Bounds;
use super::instance::{Instance, Sampler, Share};
use super::progress::Progress;
use super::state::SearchState;
use super::tuning::{CLEAR_LEAD, MOST_SEARCHED, RIVALS_TRIAL};
use crate::base::error::{Error, Result};
use crate::methods::{Allowed, Candidate, Name, OBSTACLE};
use crate::model::{Placement, Size, SymmetryType};
use crate::search::{Census, Search};

/// Something that a method has learnt in its turn.
pub enum Finding {
    /// An arrangement that obeys the rules, though perhaps not with the best number of pieces.
    Solution(Candidate),
    /// This method has proved that no number of pieces better than this one has a solution.
    Bound(Name, u32),
    /// This method has proved that there is no solution.
    Empty(Name),
    /// An exact total, perhaps with its classes, and the methods that it rests on.
    Census(Census, Vec<Name>),
    /// The counter now seems likelier to finish than the search.
    CounterLeads,
    /// How far a search has come.
    Position(SearchReport),
    /// A search that is about to meet its first solution.
    Listing(Start),
    /// The same, led by a diagram, so that it meets no dead end.
    LedListing(Start),
    Diagram(Draws),
}

/// Two searches may run at once, where it is not known which is the quicker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Favourite,
    Rival,
}

#[derive(Clone)]
pub struct SearchReport {
    pub seat: Seat,
    pub search: Arc<dyn Search>,
    pub state: SearchState,
    /// Its work at this number of pieces.
    pub work: u64,
}

/// A search, and the state from which it will soon meet a solution.
#[derive(Clone)]
pub struct Start {
    pub search: Arc<dyn Search>,
    pub state: SearchState,
}

/// For each placement, the share of the solutions that use it.
pub type Shares = Vec<(Placement, Share)>;

/// What a diagram of all the solutions gives.
pub struct Draws {
    pub sampler: Box<dyn Sampler>,
    /// They are unknown if a side rule turns some solutions down.
    pub shares: Box<dyn FnOnce() -> Option<Shares> + Send + Sync>,
}

pub struct Knowledge {
    pub size: Size,
    /// The state of the leading search. Every number of pieces that is better than its own is known to be impossible.
    pub search: SearchState,
    /// Whether that state came from a checkpoint, so that only a search with the same rule can go on from it.
    pub is_resumed: bool,
    /// The latest from each seat, at the present number of pieces.
    reports: [Option<SearchReport>; 2],
    /// The search that a count has kept, once the rival's trial is over.
    pub leader: Option<Seat>,
    pub counted: Option<Census>,
    /// Whether the counter is the likelier to finish.
    pub is_counting: bool,
    /// The best solution that has been found.
    pub best: Option<Candidate>,
    pub listing: Option<Start>,
    pub is_listing_led: bool,
    pub draws: Option<Draws>,
    pub has_counter_ended: bool,
    /// Why the counter declined, if it was the favourite.
    pub counter_limit: Option<String>,
    /// Why no answer can be proved, once every exact method has declined. Only finders are then at work.
    pub limit: Option<String>,
    counted_by: Vec<Name>,
    /// The methods that have ruled out numbers of pieces, or searched the last one.
    proved_by: Vec<Name>,
    /// Whether a search has met every solution.
    is_searched: bool,
}

impl Knowledge {
    /// What is known at the start, or on carrying a count on.
    pub(super) fn new(instance: &Instance, allowed: &Allowed, progress: Progress) -> Self {
        let size = instance.size();
        let is_resumed = progress.search.as_ref().is_some_and(|search| search.rule.is_some());
        let mut known = Self {
            size,
            search: progress.search.unwrap_or_else(|| SearchState::at(size.first(), None)),
            is_resumed,
            reports: [None, None],
            leader: None,
            counted_by: if progress.counted.is_some() { progress.used.clone() } else { Vec::new() },
            counted: progress.counted,
            is_counting: instance.hints.counter_first && allowed.has_counters(),
            best: None,
            listing: None,
            is_listing_led: false,
            draws: None,
            has_counter_ended: false,
            counter_limit: None,
            limit: None,
            proved_by: progress.used,
            is_searched: false,
        };
        if !known.search.has_found() && allowed.has(&OBSTACLE) && instance.obstacle().is_some() {
            known.rule_out_all(instance);
            known.proved_by = vec![&OBSTACLE];
        }
        known
    }

    /// The best number of pieces that is not ruled out.
    pub fn pieces(&self) -> Option<u32> {
        self.search.pieces
    }

    /// What is known of an optimum from both sides.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::of(self.size, self.best.as_ref().map(|best| best.cost), self.pieces())
    }

    /// Whether it is proved that there is no solution.
    pub fn is_empty(&self) -> bool {
        self.search.position.is_finished() && !self.search.has_found() && self.next_pieces().is_none()
    }

    fn next_pieces(&self) -> Option<u32> {
        if self.search.only.is_some() { None } else { self.size.after(self.pieces()) }
    }

    /// Whether the leading search has come to its end, or is not needed since there is nothing to find.
    pub fn is_search_over(&self) -> bool {
        self.is_empty() || (self.search.position.is_finished() && self.search.has_found())
    }

    /// Whether a solution is at hand, with the best number of pieces if that is asked for.
    pub fn is_solved(&self) -> bool {
        self.best.is_some() && self.bounds().is_none_or(Bounds::is_closed)
    }

    /// Whether the number of pieces is known.
    pub fn is_settled(&self) -> bool {
        let has_solution = self.counted.is_some() || self.search.has_found() || self.is_solved();
        !self.size.is_optimum() || self.search.only.is_some() || has_solution || self.is_empty()
    }

    /// Whether a search could still be of use to a count. It is not if it has too many solutions to visit.
    pub fn is_worth_searching(&self) -> bool {
        self.counted.as_ref().is_none_or(|counted| counted.all.total <= BigUint::from(MOST_SEARCHED))
    }

    pub fn report(&self, seat: Seat) -> Option<&SearchReport> {
        self.reports[seat as usize].as_ref()
    }

    /// The most work that a search has done at the present number of pieces.
    pub fn search_work(&self) -> u64 {
        self.reports.iter().flatten().map(|report| report.work).max().unwrap_or(0)
    }

    /// The most classes that a search has met.
    pub fn classes_met(&self) -> u64 {
        let states = self.reports.iter().flatten().map(|report| &report.state).chain([&self.search]);
        states.map(|state| state.position.tally.classes(state.only)).max().unwrap_or(0)
    }

    /// The count as it stands. `is_final` says that a request for it has been met.
    pub fn progress(&self, is_final: bool) -> Progress {
        // If a search met every solution, the total is its own, whatever the counter had said.
        let total_is_counters = self.counted.is_some() && !self.is_searched;
        let mut used = if total_is_counters { Vec::new() } else { self.proved_by.clone() };
        used.retain(|name| !self.counted_by.contains(name));
        used.extend(&self.counted_by);
        let has_search = if self.counted.is_some() {
            // A census with no search beside it is taken for the final answer, so the search goes only when it is that.
            !(is_final && total_is_counters)
        } else {
            let SearchState { pieces, only, rule, position, .. } = &self.search;
            rule.is_some() || only.is_some() || position.is_finished() || *pieces != self.size.first()
        };
        Progress {
            counted: self.counted.clone(),
            search: has_search.then(|| self.search.clone()),
            used,
            is_counting: self.is_counting,
            counter_limit: self.counter_limit.clone(),
        }
    }

    /// Forgets the searches, so that they start afresh at the present number of pieces.
    pub(super) fn restart_searches(&mut self) {
        self.go_to(self.pieces());
    }

    /// Turns from the whole problem, whose number of pieces is settled, to the solutions of one symmetry type.
    pub(super) fn restrict(&mut self, only: SymmetryType) {
        self.search.only = Some(only);
        self.restart_searches();
        self.counted = None;
        self.counted_by.clear();
        self.proved_by.clear();
    }

    fn go_to(&mut self, pieces: Option<u32>) {
        self.search = SearchState::at(pieces, self.search.only);
        self.is_resumed = false;
        self.is_searched = false;
        self.reports = [None, None];
        self.leader = None;
        self.listing = None;
    }

    fn rule_out_all(&mut self, instance: &Instance) {
        self.search = match self.search.only {
            Some(_) => self.search.clone().exhausted(),
            None => SearchState::over(instance),
        };
    }

    fn note_proof(&mut self, name: Name) {
        self.proved_by.retain(|&other| other != name);
        self.proved_by.push(name);
    }

    /// Adds a finding. It fails if two methods contradict each other.
    pub(super) fn merge(&mut self, finding: Finding, instance: &Instance) -> Result<()> {
        match finding {
            Finding::Solution(found) => {
                let fits = self.size.exact().is_none_or(|pieces| pieces == found.cost);
                if fits && self.best.as_ref().is_none_or(|best| self.size.is_better(found.cost, best.cost)) {
                    self.best = Some(found);
                }
            }
            Finding::Bound(name, pieces) => {
                if self.pieces().is_some_and(|known| self.size.is_better(known, pieces)) {
                    self.go_to(Some(pieces));
                    self.note_proof(name);
                }
            }
            Finding::Empty(name) => {
                self.rule_out_all(instance);
                self.note_proof(name);
            }
            Finding::Census(census, used) => {
                // A search that has met solutions goes on, and the caller compares the two.
                if !self.search.has_found() && census.is_zero() {
                    self.rule_out_all(instance);
                } else if !self.search.has_found() && census.pieces != self.pieces() {
                    self.go_to(census.pieces);
                }
                self.counted = Some(census);
                self.counted_by = used;
            }
            Finding::CounterLeads => self.is_counting = true,
            Finding::Position(report) => self.merge_report(report),
            Finding::Listing(start) => {
                if self.listing.is_none() && start.state.pieces == self.pieces() {
                    self.listing = Some(start);
                }
            }
            Finding::LedListing(start) => {
                self.listing = Some(start);
                self.is_listing_led = true;
            }
            Finding::Diagram(draws) => self.draws = Some(draws),
        }
        let is_whole = self.search.only.is_none();
        if self.best.is_some()
            && is_whole
            && (self.is_empty() || self.bounds().is_some_and(Bounds::is_crossed))
        {
            return Err(Error::Internal(
                "a solution was found where the exact methods said that there is none".into(),
            ));
        }
        Ok(())
    }

    fn merge_report(&mut self, report: SearchReport) {
        // Another method may have ruled its number of pieces out in the same round.
        if report.state.pieces != self.pieces() || self.is_search_over() {
            return;
        }
        let seat = report.seat;
        let is_finished = report.state.position.is_finished();
        let is_alone = self.report(Seat::Favourite).is_none();
        if is_finished || is_alone || seat == self.leader.unwrap_or(Seat::Favourite) {
            self.search = report.state.clone();
        }
        self.reports[seat as usize] = Some(report);
        if !is_finished {
            return self.judge_trial();
        }
        if let Some(name) = self.search.method {
            self.note_proof(name);
        }
        match self.next_pieces() {
            Some(next) if !self.search.has_found() => self.go_to(Some(next)),
            _ => {
                self.leader = Some(seat);
                self.is_searched = true;
            }
        }
    }

    /// The favourite stays in the lead unless the rival has come much further for its work.
    fn judge_trial(&mut self) {
        if let (None, [Some(favourite), Some(rival)]) = (self.leader, &self.reports)
            && rival.work >= RIVALS_TRIAL
        {
            let pace =
                |report: &SearchReport| (1.0 - report.state.position.share_left()) / report.work as f64;
            let leader =
                if pace(rival) > CLEAR_LEAD * pace(favourite).max(1e-20) { rival } else { favourite };
            self.search = leader.state.clone();
            self.leader = Some(leader.seat);
        }
    }
}
