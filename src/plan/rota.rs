//! Each method's share of a round, and when a request is met.
//!
//! The favourite has a head start, and then each outsider has a fixed share of the work. So little is lost when the
//! favourite wins, and only a small factor when it does not. A method that could answer always has some share.

use super::bounds::Bounds;
use super::finding::Prospect;
use super::instance::Hints;
use super::knowledge::{Knowledge, Seat};
use super::request::{Request, Want};
use super::tuning::*;

/// What a method is in the portfolio for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    Bound,
    Search(Seat),
    Counter,
    Diagram,
    Finder(Prospect),
}

const FAVOURITE: Duty = Duty::Search(Seat::Favourite);
const RIVAL: Duty = Duty::Search(Seat::Rival);

/// What the portfolio keeps on each method.
pub struct Account {
    pub duty: Duty,
    pub work: u64,
    /// The work that it is owed. A method that overran its last turn is in debt, and sits out until that is paid.
    pub credit: i64,
    /// Whether it has ended or declined.
    pub is_out: bool,
    /// Why it declined.
    pub limit: Option<String>,
    pub is_waiting: bool,
    /// For a finder: the finders' work when it joins them, and how far its best is from the wanted number of pieces.
    pub joins: u64,
    pub distance: Option<u32>,
}

impl Account {
    pub fn new(duty: Duty) -> Self {
        Self {
            duty,
            work: 0,
            credit: 0,
            is_out: false,
            limit: None,
            is_waiting: false,
            joins: 0,
            distance: None,
        }
    }

    fn prospect(&self) -> Option<Prospect> {
        if let Duty::Finder(prospect) = self.duty { Some(prospect) } else { None }
    }

    fn outsiders_share(&self) -> f64 {
        if self.work < FAIR_TRIAL { SHARE_ON_TRIAL } else { OUTSIDERS_SHARE }
    }
}

/// The model that the general finders work on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum FindersModel {
    /// This portfolio has no finders.
    #[default]
    Unwanted,
    NotYetMade,
    Terms(usize),
    PastLimit(String),
}

/// The state of the contest: everything that a share depends on.
pub struct Rota<'a> {
    pub accounts: &'a [Account],
    pub known: &'a Knowledge,
    pub request: Request,
    pub hints: Hints,
    pub model: &'a FindersModel,
    /// The finders' work when one of them last came nearer than any before.
    pub last_gain: u64,
    pub counts_throughout: bool,
}

impl Rota<'_> {
    pub fn is_met(&self) -> bool {
        let known = self.known;
        match self.request {
            _ if known.is_empty() => true,
            Request::Count(want) => known.is_search_over() || self.is_counted(want),
            Request::Optimum => known.is_settled(),
            Request::Solution => known.is_solved(),
            Request::Listing => known.listing.is_some() && (known.is_listing_led || !self.awaits_diagram()),
            Request::Draws => known.draws.is_some() || (known.listing.is_some() && !self.awaits_diagram()),
        }
    }

    /// A total without its classes is the answer only when no method is left to find them.
    fn is_counted(&self, want: Want) -> bool {
        self.known.counted.as_ref().is_some_and(|counted| {
            want == Want::Total
                || (counted.all.types.is_some() && !self.hints.has_traces)
                || !(self.is_in(Duty::Counter) || self.is_raced())
        })
    }

    fn account(&self, duty: Duty) -> Option<&Account> {
        self.accounts.iter().find(|account| account.duty == duty && !account.is_out)
    }

    fn is_in(&self, duty: Duty) -> bool {
        self.account(duty).is_some()
    }

    /// Past the special search's limit, the general one can still give some solutions, though it will never count them.
    /// If it does not meet one soon, the limit stands.
    fn rival_stands_in(&self) -> bool {
        let has_hope = |rival: &Account| rival.work < STAND_INS_TRIAL || self.known.listing.is_some();
        self.request == Request::Listing
            && self.hints.search_can_stall
            && !self.is_in(FAVOURITE)
            && self.account(RIVAL).is_some_and(has_hope)
    }

    /// Whether a search is at work on the whole problem.
    pub fn is_raced(&self) -> bool {
        let is_needed = !matches!(self.request, Request::Count(_)) || self.known.is_worth_searching();
        is_needed && (self.is_in(FAVOURITE) || self.rival_stands_in())
    }

    /// Whether a second method might be the one to list the solutions, so that their order depends on who wins.
    pub fn is_listing_contested(&self) -> bool {
        !self.known.is_resumed && (self.hints.general_rivals || self.may_lead_list())
    }

    fn may_lead_list(&self) -> bool {
        self.hints.counter_first && (self.hints.search_can_stall || self.known.search.only.is_some())
    }

    /// Whether the diagram would serve better than the search has shown that it will.
    fn awaits_diagram(&self) -> bool {
        let known = self.known;
        let Some(diagram) = self.account(Duty::Diagram).filter(|_| !known.is_search_over()) else {
            return false;
        };
        match self.request {
            Request::Count(_) | Request::Optimum => false,
            Request::Solution => self.solution_awaits_diagram(),
            Request::Listing | Request::Draws if !self.is_raced() => self.may_replace_search(),
            Request::Listing => {
                let is_brisk = known.classes_met() >= PLENTY_OF_CLASSES
                    || (known.classes_met() > 0 && known.search_work() >= WAIT_FOR_DIAGRAM);
                self.may_lead_list() && !known.is_resumed && !is_brisk
            }
            Request::Draws => {
                let are_many = self.hints.counter_first || known.search.likely_classes() >= MANY_CLASSES;
                are_many || diagram.work > 0 || known.search_work() < HEAD_START
            }
        }
    }

    fn solution_awaits_diagram(&self) -> bool {
        if self.hints.search_can_stall || self.known.size.is_optimum() {
            // The counter has finished, so the diagram will too.
            self.known.counted.is_some()
        } else {
            !self.is_raced() && self.may_replace_search()
        }
    }

    /// Whether a diagram is worth trying when no search is at work. A search that cannot stall reaches further than any
    /// diagram, so if that one has declined, it is not.
    fn may_replace_search(&self) -> bool {
        self.hints.search_can_stall || self.accounts.iter().all(|account| account.duty != FAVOURITE)
    }

    /// The share of each account, and whether any exact method has one.
    pub fn shares(&self) -> (Vec<f64>, bool) {
        let mut shares: Vec<f64> = self.accounts.iter().map(|account| self.exact_share(account)).collect();
        let is_provable = shares.iter().any(|&share| share > 0.0);
        let finders = self.finders_shares();
        let sum: f64 = finders.iter().sum();
        if sum > 0.0 {
            let together = if is_provable && self.favours_exact_methods() { 1.0 / ODDS } else { ODDS };
            for ((share, account), own) in shares.iter_mut().zip(self.accounts).zip(finders) {
                match account.duty {
                    Duty::Finder(_) => *share = together * own / sum,
                    Duty::Bound => {}
                    _ if self.finders_have_head_start() => *share = 0.0,
                    _ => {}
                }
            }
        }
        (shares, is_provable)
    }

    fn exact_share(&self, account: &Account) -> f64 {
        match account.duty {
            _ if account.is_out => 0.0,
            Duty::Bound => 1.0,
            Duty::Search(seat) => self.searches_share() * self.seats_share(seat, account),
            Duty::Counter => self.counters_share(account),
            Duty::Diagram => {
                let is_due = !self.is_raced() || self.known.search_work() >= HEAD_START;
                if is_due && self.awaits_diagram() { DIAGRAMS_SHARE } else { 0.0 }
            }
            Duty::Finder(_) => 0.0,
        }
    }

    /// Whether the counter works towards the request at all.
    fn is_counter_wanted(&self) -> bool {
        let known = self.known;
        match self.request {
            Request::Count(_) => true,
            // A formula cannot give way, so it waits for a search that is sure to meet a solution soon.
            Request::Listing if self.counts_throughout => self.is_raced() && self.hints.search_can_stall,
            _ if known.counted.is_some() => false,
            Request::Optimum => true,
            Request::Solution => match self.model {
                FindersModel::Terms(terms) => *terms <= MOST_TERMS_COUNTED,
                FindersModel::PastLimit(_) => false,
                FindersModel::NotYetMade => true,
                // A search that cannot stall needs no help, and past its limit a total is of no use.
                FindersModel::Unwanted => known.size.is_optimum() || self.hints.search_can_stall,
            },
            // For a list, the counter is useful only to prove that it is empty.
            Request::Listing | Request::Draws => {
                let is_long = known.search_work() >= WAIT_BEFORE_COUNTING;
                self.hints.search_can_stall && self.is_raced() && is_long && known.listing.is_none()
            }
        }
    }

    /// The counter, if it has the lead over the searches in this request.
    fn leading_counter(&self) -> Option<&Account> {
        let is_listing = matches!(self.request, Request::Listing | Request::Draws);
        self.account(Duty::Counter)
            .filter(|_| self.known.is_counting && !is_listing && self.is_counter_wanted())
    }

    fn counters_share(&self, counter: &Account) -> f64 {
        if !self.is_counter_wanted() {
            0.0
        } else if !self.is_raced() || self.leading_counter().is_some() {
            1.0
        } else if self.account(FAVOURITE).is_some_and(|search| search.work < HEAD_START) {
            0.0
        } else if self.known.is_counting {
            // It is the favourite, but the request is for a list, which only a search can give.
            COUNTERS_SHARE_BESIDE_LIST
        } else {
            counter.outsiders_share()
        }
    }

    /// The share of the search that leads.
    fn searches_share(&self) -> f64 {
        let has_lost = self.known.search.likely_classes() >= LOSING_CLASSES;
        match (self.leading_counter(), self.account(FAVOURITE)) {
            _ if !self.is_raced() => 0.0,
            (Some(counter), _) if counter.work < HEAD_START && !counter.is_waiting => 0.0,
            (Some(counter), _) if has_lost && !counter.is_waiting => TRAILING_SHARE,
            (Some(_), Some(search)) => search.outsiders_share(),
            _ => 1.0,
        }
    }

    /// A search's share, where the one that leads has 1.
    fn seats_share(&self, seat: Seat, account: &Account) -> f64 {
        let known = self.known;
        let has_rival = (self.hints.general_rivals || known.search.is_for_quotient()) && !known.is_resumed;
        let leader = known.leader.filter(|_| matches!(self.request, Request::Count(_)));
        match (seat, leader) {
            (_, Some(leader)) if leader == seat => 1.0,
            (_, Some(_)) => TRAILING_SHARE,
            (Seat::Favourite, None) => 1.0,
            (Seat::Rival, None) if self.rival_stands_in() => 1.0,
            (Seat::Rival, None) if has_rival && known.search_work() >= HEAD_START => {
                account.outsiders_share()
            }
            (Seat::Rival, None) => 0.0,
        }
    }

    fn finders(&self) -> impl Iterator<Item = &Account> {
        self.accounts.iter().filter(|account| account.prospect().is_some())
    }

    pub fn finders_work(&self) -> u64 {
        self.finders().map(|finder| finder.work).sum()
    }

    /// Whether it is their time. Beside a live search, they wait to see whether it is slow to meet a solution.
    fn are_finders_wanted(&self) -> bool {
        let known = self.known;
        let exact_work: u64 =
            self.accounts.iter().filter(|it| it.prospect().is_none()).map(|it| it.work).sum();
        let is_due =
            self.request == Request::Solution || !self.is_raced() || exact_work >= WAIT_BEFORE_FINDING;
        is_due && !known.is_solved() && known.classes_met() == 0
    }

    /// Whether the general finders should now be given their model.
    pub fn is_model_due(&self) -> bool {
        let has_special = self.is_in(Duty::Finder(Prospect::Special));
        *self.model == FindersModel::NotYetMade
            && self.are_finders_wanted()
            && !self.is_in(Duty::Bound)
            && (!has_special || self.finders_work() >= SPECIAL_FINDERS_HEAD_START)
    }

    /// The share of each account among the finders. A quotient is soon searched as well as it ever will be, so it has
    /// a full share only while it leads.
    fn finders_shares(&self) -> Vec<f64> {
        let working = || self.finders().filter(|finder| !finder.is_out);
        let nearest = working().filter_map(|finder| finder.distance).min();
        let leader =
            self.accounts.iter().position(|it| !it.is_out && it.distance.is_some() && it.distance == nearest);
        let now = self.finders_work().max(working().map(|finder| finder.joins).min().unwrap_or(0));
        let are_wanted = self.are_finders_wanted();
        let share = |(at, account): (usize, &Account)| match account.prospect() {
            _ if !are_wanted || account.is_out || account.joins > now => 0.0,
            None => 0.0,
            Some(Prospect::Likely | Prospect::Special) => 1.0,
            Some(Prospect::Unlikely) => UNLIKELY_FINDERS_SHARE,
            Some(Prospect::Symmetric) if leader == Some(at) => 1.0,
            Some(Prospect::Symmetric) if leader.is_some() => LAGGING_QUOTIENTS_SHARE,
            Some(Prospect::Symmetric) => UNLIKELY_FINDERS_SHARE,
        };
        self.accounts.iter().enumerate().map(share).collect()
    }

    /// Whether a likely finder has given up with nothing found, so that there is probably no solution.
    fn have_finders_doubts(&self) -> bool {
        let has_failed =
            |it: &Account| it.duty == Duty::Finder(Prospect::Likely) && it.is_out && it.distance.is_none();
        self.known.best.is_none() && self.accounts.iter().any(has_failed)
    }

    fn finders_have_head_start(&self) -> bool {
        self.request == Request::Solution
            && !self.have_finders_doubts()
            && match self.model {
                FindersModel::NotYetMade => true,
                FindersModel::Terms(terms) => self.finders_work() < FINDERS_HEAD_START * *terms as u64,
                FindersModel::Unwanted | FindersModel::PastLimit(_) => false,
            }
    }

    /// The exact methods have most of the work when the finders have stopped gaining and a proof seems within reach.
    fn favours_exact_methods(&self) -> bool {
        let known = self.known;
        let is_small = matches!(self.model, FindersModel::Terms(..=SMALL_MODEL));
        let is_stale = self.finders_work() >= STALENESS * self.last_gain;
        let is_promising = if known.counted.is_some() {
            true
        } else if self.leading_counter().is_some() {
            known.size.is_optimum() || self.request != Request::Solution
        } else {
            let has_come_far = known.search.position.share_left() <= 1.0 - PROMISING_SHARE;
            known.bounds().is_none_or(Bounds::is_narrow)
                && (has_come_far || self.request != Request::Solution)
        };
        !self.finders_have_head_start()
            && (self.have_finders_doubts() || is_small || (is_stale && is_promising))
    }
}
