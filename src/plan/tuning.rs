//! Every constant that steers the portfolio. None of them can change an answer, only how soon it comes.
//!
//! Work is counted and never timed, so the same methods win on every run. A unit of work is about a nanosecond, and a
//! slice is about four milliseconds.

use crate::search::SLICE_WORK as SLICE;

// Rounds. Each is a fraction of all those before it, so that little is wasted whenever the answer comes.

pub struct Rounds {
    pub fraction: u64,
    pub shortest: u64,
    pub longest: u64,
}

/// A parallel search idles a little at the end of each turn, so a count has long rounds.
pub const COUNTING_ROUNDS: Rounds = Rounds { fraction: 8, shortest: SLICE / 8, longest: 25 * SLICE };

/// Where one solution may end the work, it should not wait long for the round to end.
pub const SEEKING_ROUNDS: Rounds = Rounds { fraction: 32, shortest: SLICE / 128, longest: 2 * SLICE };

// Shares of a round, where the favourite has 1.

/// Most problems are over within this much of the favourite's work, and never pay for a second method.
pub const HEAD_START: u64 = 8 * SLICE;

/// An outsider has the larger share until it has had a fair trial, and then the smaller.
pub const SHARE_ON_TRIAL: f64 = 1.0 / 4.0;
pub const OUTSIDERS_SHARE: f64 = 1.0 / 8.0;
pub const FAIR_TRIAL: u64 = 100 * SLICE;

/// The share of a method that seems to have lost. It is not 0, since the estimates can be wrong.
pub const TRAILING_SHARE: f64 = 1.0 / 64.0;

// Searches.

/// The work of making a search, which is not counted as it is done.
pub const SEARCH_START: u64 = SLICE / 4;

/// The work of starting a slice, which no search charges.
pub const SLICE_START: u64 = 2_000;

/// The work that a rival search has before a count chooses its leader.
pub const RIVALS_TRIAL: u64 = 40 * SLICE;

/// The work in which the general search must meet a solution, to list a problem that is past the special one's limit.
pub const STAND_INS_TRIAL: u64 = 250 * SLICE;

/// A rival that declines is never heard from. So the trial is also over when the favourite has done this much.
pub const LONGEST_TRIAL: u64 = 8 * RIVALS_TRIAL;

/// How many times the favourite's pace a rival must seem to have. The estimates are often out by half that.
pub const CLEAR_LEAD: f64 = 8.0;

/// A search that seems to have this many classes to meet has lost to a counter that is the favourite.
pub const LOSING_CLASSES: f64 = 1e13;

/// One that seems to have this many would take years.
pub const HOPELESS_CLASSES: f64 = 1e15;

/// The most solutions that are searched for their classes when the counter gave only their number.
pub const MOST_SEARCHED: u32 = 1_000_000_000;

// Forecasts of the work that a search has left.

/// A search is not probed until it has done this much. By then a count has chosen its leader.
pub const FORECAST_AFTER: u64 = 250 * SLICE;

/// The paths that a probe follows together, and the work of one step along one of them.
pub const PROBE_PATHS: usize = 16;
pub const PROBE_STEP: u64 = SLICE / 25;

/// The time that probes take beside the search, after so many of them. The first is wanted soon.
pub fn forecasts_share(probes: u64) -> f64 {
    1.0 / (4 + 16 * probes).min(100) as f64
}

// The counter.

/// How long a list may wait for its first solution before the counter is asked if there is one.
pub const WAIT_BEFORE_COUNTING: u64 = 50 * SLICE;

/// The share of a counter that is the favourite, beside a search that has yet to meet the first solution of a list.
pub const COUNTERS_SHARE_BESIDE_LIST: f64 = 4.0;

/// While one solution is sought, no model of more terms is counted, since the counter would hold several copies.
pub const MOST_TERMS_COUNTED: usize = 300_000;

/// The work of making a model and its parts, and of making a quotient, for each term.
pub const MODEL_WORK: u64 = 150;
pub const QUOTIENT_WORK: u64 = 100;

/// The head start of the favourite for one part of a model, or of a quotient.
pub const PARTS_HEAD_START: u64 = SLICE;

/// The work that the search of a part is given, when nothing else would end a hopeless one.
pub const PARTS_DEADLINE: u64 = 250 * SLICE;

// The diagram of all solutions, which can lead a list or give uniform draws.

/// The share of the diagram beside a search that seeks a first solution.
pub const DIAGRAMS_SHARE: f64 = 4.0;

/// A search that has met this many classes will not keep a list waiting, and needs no diagram.
pub const PLENTY_OF_CLASSES: u64 = 100;

/// Nor does one that has met any, if it has worked this long and the diagram is still not ready.
pub const WAIT_FOR_DIAGRAM: u64 = 3 * HEAD_START;

/// A search takes some seconds over this many classes, so a diagram is the quicker way to draw from them.
pub const MANY_CLASSES: f64 = 1e8;

/// A side rule must pass one of this many draws, or drawing until one passes would take too long.
pub const TRIAL_DRAWS: usize = 500;

// Finders.

/// How many times as much work the finders have as the exact methods, or the other way round.
pub const ODDS: f64 = 8.0;

/// The work that a family's own finder has to itself, before a model is made.
pub const SPECIAL_FINDERS_HEAD_START: u64 = 5 * SLICE;

/// The work that the finders have before the exact methods start, for each term: 8 ms for knights on 20x20.
pub const FINDERS_HEAD_START: u64 = 2_000;

/// How long a live search may go without a solution before the finders start.
pub const WAIT_BEFORE_FINDING: u64 = 12 * SLICE;

/// On a model of so few terms the exact methods are always the favourite.
pub const SMALL_MODEL: usize = 500;

/// The finders are stale when their work is this many times what it was at their last gain.
pub const STALENESS: u64 = 4;

/// A search that has done this share of its tree may well finish.
pub const PROMISING_SHARE: f64 = 0.01;

/// The shares among the finders, where the likeliest have 1: of an unlikely one, and of one on a quotient that lags.
pub const UNLIKELY_FINDERS_SHARE: f64 = 1.0 / 4.0;
pub const LAGGING_QUOTIENTS_SHARE: f64 = 1.0 / 32.0;

/// The most terms of a model that has several finders, and of all its quotients together. More would take over 200 MB.
pub const MOST_TERMS_RIVALLED: usize = 800_000;

/// The largest group whose subgroups are all tried, and the most quotients. A square board has seven.
pub const MOST_ELEMENTS: u32 = 128;
pub const MOST_QUOTIENTS: usize = 28;

/// A finder's time to succeed on a small model is about exponentially distributed. So copies with other seeds lose nothing
/// on one thread, and gain on more. They join one by one, once it is plain that the task is hard.
pub const COPIES: u64 = 4;
pub const WAIT_FOR_COPY: u64 = 75 * SLICE;
pub const MOST_TERMS_COPIED: usize = 50_000;
