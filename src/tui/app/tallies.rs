//! A census in words, and how fast the search is coming towards it.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::base::sorting::collect_tree;
use crate::model::{Figures, SymmetryType, Tag};
use crate::phrase::Problem;
use crate::runtime::explore::Run;
use crate::runtime::{Answer, Breakdown, Selection};
use crate::search::{Census, Fact};
use crate::tui::numbers::{abridged, ratio};

/// The most bits in a total whose sum over the classes is written out.
const MAX_IDENTITY_BITS: u64 = 100;

/// A census with its numbers written out.
#[derive(Default)]
pub struct Worded {
    pub total: String,
    pub classes: Option<String>,
    /// The classes of each type, and their share of the commonest type's.
    pub types: BTreeMap<SymmetryType, (String, f64)>,
    /// Such as `8×14 + 4×1 + 2×2 = 120`.
    pub identity: Option<String>,
    /// The total and the classes of each part.
    pub split: BTreeMap<Tag, (String, Option<String>)>,
    pub traces: Option<usize>,
    pub pieces: Option<u32>,
}

/// A final answer. Wording one with huge numbers takes a while, so it is done once, as a task.
pub struct Exact {
    pub figures: Worded,
    pub facts: Vec<Fact>,
    pub reason: Option<String>,
    /// A phrase to try, if there is no solution.
    pub nearest: Option<String>,
    /// The total, or infinity.
    pub total: f64,
}

/// A label, a length from 0 to 1, and a figure.
pub type Bar = (String, f64, String);

pub fn bars(counts: &Breakdown) -> Vec<Bar> {
    let most = counts.iter().map(|(_, count)| count).max().cloned().unwrap_or_default();
    counts.iter().map(|(label, count)| (label.clone(), ratio(count, &most), abridged(count))).collect()
}

impl Worded {
    pub fn of(census: &Census, group: u32) -> Self {
        let classes = |figures: &Figures| figures.classes().as_ref().map(abridged);
        let types = census.all.types.iter().flatten();
        let most = &types.clone().map(|(_, count)| count).max().cloned().unwrap_or_default();
        let short = group > 1 && census.all.total.bits() <= MAX_IDENTITY_BITS;
        Self {
            total: abridged(&census.all.total),
            classes: classes(&census.all),
            types: collect_tree(
                types.map(|(&symmetry, count)| (symmetry, (abridged(count), ratio(count, most)))),
            ),
            identity: short.then(|| census.all.identity(group)).flatten(),
            split: collect_tree(
                census.split.iter().map(|(&tag, part)| (tag, (abridged(&part.total), classes(part)))),
            ),
            traces: census.traces,
            pieces: census.pieces,
        }
    }
}

impl Exact {
    /// The answer came from `first_wording`, whose facts give way to those of the problem as it is worded now.
    pub fn of(answer: &Answer, problem: &Problem, first_wording: &Problem) -> Self {
        let (none, group) = (Census::default(), problem.family().group().order());
        let census = answer.census.as_ref().unwrap_or(&none);
        let total = num_traits::ToPrimitive::to_f64(&census.all.total).unwrap_or(f64::INFINITY);
        let mut facts = census.facts.clone();
        if answer.complete {
            let stale = first_wording.family().remarks(&census.all.total);
            facts.retain(|fact| !stale.contains(fact));
            facts.extend(problem.family().remarks(&census.all.total));
        }
        Self {
            figures: Worded::of(census, group),
            facts,
            reason: answer.reason.clone(),
            nearest: census
                .is_zero()
                .then(|| problem.nearest_miss())
                .flatten()
                .map(|other| other.to_string()),
            total,
        }
    }
}

/// Where the search stood when it began, or was resumed, at its present number of pieces.
#[derive(Default)]
pub struct Pace {
    start: Option<Point>,
    pieces: Option<u32>,
}

#[derive(Clone, Copy)]
struct Point {
    time: Duration,
    found: f64,
    /// The estimated share of the search tree behind it.
    share: f64,
}

/// How a search is getting on.
pub struct Progress {
    pub share: f64,
    /// Whether the share is only an estimate.
    pub estimated: bool,
    /// Solutions a second.
    pub rate: f64,
    pub seconds_left: Option<f64>,
}

impl Point {
    fn of(run: &Run) -> Option<Self> {
        let position = &run.status().search.as_ref()?.position;
        let found = Selection::ALL.count(&position.tally, run.problem().family()) as f64;
        Some(Self { time: run.elapsed(), found, share: (1.0 - position.share_left()).clamp(0.0, 1.0) })
    }
}

impl Pace {
    pub fn observe(&mut self, run: &Run) {
        let pieces = run.status().search.as_ref().and_then(|state| state.pieces);
        if self.start.is_none() || pieces != self.pieces {
            (self.start, self.pieces) = (Point::of(run), pieces);
        }
    }

    /// Goes by the solutions found where the exact `total` is known, and otherwise by the search tree.
    pub fn progress(&self, run: &Run, total: Option<f64>) -> Option<Progress> {
        let (start, now) = (self.start?, Point::of(run)?);
        let total = if now.found > 0.0 { total } else { None };
        let share = |point: Point| total.map_or(point.share, |total| point.found / total);
        let seconds = now.time.saturating_sub(start.time).as_secs_f64().max(1e-3);
        let speed = (share(now) - share(start)) / seconds;
        let seconds_left = (speed > 0.0 && seconds > 0.2).then(|| (1.0 - share(now)) / speed);
        Some(Progress {
            share: share(now),
            estimated: total.is_none(),
            rate: (now.found - start.found) / seconds,
            seconds_left,
        })
    }
}
