//! A total split by the number of pieces, or by the cells that are left empty.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::Zero;
use serde::{Deserialize, Serialize};

use super::selection::Selection;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::sorting::collect_tree;
use crate::base::wording::Named;
use crate::geometry::{Cell, cell_list};
use crate::methods::{Allowed, Halt};
use crate::model::Placement;
use crate::plan::{self, Forecast, Question, Start};
use crate::puzzles::{Family, Medium, marked_gaps};
use crate::search::{Census, Flow, Keep, Position};

/// The most sets of gaps. They then take about 200 MB.
const MAX_KEYS: usize = 1_000_000;

/// Visiting so many solutions takes minutes.
const MAX_VISITED: u64 = 10_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum By {
    Pieces,
    Gaps,
}

impl Named for By {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Pieces, "pieces", "A count for each number of pieces"),
        (Self::Gaps, "gaps", "A count for each set of cells that is left empty"),
    ];
}

/// The numbers of solutions that are not zero, in the order of their keys.
pub type Breakdown = Vec<(String, BigUint)>;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Pieces(u32),
    Gaps(Vec<Cell>),
}

type Counts = BTreeMap<Key, BigUint>;

fn named(counts: &Counts) -> Breakdown {
    let name = |key: &Key| match key {
        Key::Pieces(pieces) => pieces.to_string(),
        Key::Gaps(cells) => cell_list(cells.iter().copied(), " "),
    };
    counts
        .iter()
        .filter(|(_, count)| !count.is_zero())
        .map(|(key, count)| (name(key), count.clone()))
        .collect()
}

impl By {
    pub fn admit(self, family: &dyn Family) -> Result<()> {
        match (self, family.facts().medium) {
            (Self::Gaps, Medium::Lines) => Err(Error::invalid("'--by gaps' needs a problem with a board")),
            _ => Ok(()),
        }
    }

    fn key(self, family: &dyn Family, placements: &[Placement]) -> Key {
        match self {
            Self::Pieces => Key::Pieces(family.pieces(placements)),
            Self::Gaps => Key::Gaps(family.placements().gaps(placements)),
        }
    }

    /// Splits a finished count. `is_searched` says that it came from visiting the solutions.
    pub fn split(
        self,
        family: &dyn Family,
        question: Question,
        census: &Census,
        is_searched: bool,
        allowed: &Allowed,
        control: &Control,
    ) -> Result<Breakdown> {
        control.begin_stage(0, 1);
        let total = &census.all.total;
        let counts = match (self, family.facts().pieces.at(census.pieces)) {
            _ if total.is_zero() => BTreeMap::new(),
            (Self::Pieces, Some(pieces)) => collect_tree([(Key::Pieces(pieces), total.clone())]),
            _ if question.only.is_some() && *total > MAX_VISITED.into() => {
                return Err(Error::TooLarge(
                    "--by with --symmetry must visit every solution, and there are too many; leave out one of the flags"
                        .into(),
                ));
            }
            _ if is_searched || question.only.is_some() => {
                self.visited(family, question, allowed, control)?
            }
            _ => match self.counted(family, census.pieces, allowed, control) {
                Err(Halt::Declined(_)) if *total <= MAX_VISITED.into() => {
                    self.visited(family, question, allowed, control)?
                }
                counts => counts?,
            },
        };
        if counts.values().sum::<BigUint>() != *total {
            return Err(Error::Internal("the parts of a total do not add up to it".into()));
        }
        Ok(named(&counts))
    }

    /// Adds up the entries of some breakdowns.
    pub fn sum<'a>(self, entries: impl Iterator<Item = &'a (String, BigUint)>) -> Result<Breakdown> {
        Ok(named(&self.keyed(entries)?))
    }

    fn keyed<'a>(self, entries: impl Iterator<Item = &'a (String, BigUint)>) -> Result<Counts> {
        let mut counts = Counts::new();
        for (name, count) in entries {
            let key = match self {
                Self::Pieces => {
                    Key::Pieces(name.parse().map_err(|_| Error::invalid("a breakdown is damaged"))?)
                }
                Self::Gaps => Key::Gaps(name.split_whitespace().map(str::parse).collect::<Result<_>>()?),
            };
            *counts.entry(key).or_default() += count;
        }
        Ok(counts)
    }

    /// Walks a search on from a state, and adds each solution to a breakdown. The two stay in step even if the work is
    /// stopped. `watch` is shown the position after each slice, and can ask for the breakdown there.
    pub fn walk(
        self,
        family: &dyn Family,
        selection: Selection,
        Start { search, state }: &mut Start,
        breakdown: &mut Breakdown,
        control: &Control,
        mut watch: impl FnMut(&Position, &dyn Fn() -> Breakdown) + Send,
    ) -> Result<()> {
        let mut counts = self.keyed(breakdown.iter())?;
        let mut forecast = Forecast::new(&state.position);
        let outcome = state.position.walk(&**search, Keep::All, control, |position, result| {
            control.report(forecast.share_done(&**search, position, &result));
            for class in result.solutions {
                if self == Self::Pieces {
                    *counts.entry(self.key(family, &class.placements)).or_default() +=
                        selection.weight(class.label, family);
                    continue;
                }
                for member in selection.members(class, family) {
                    *counts.entry(self.key(family, &member.placements)).or_default() += 1u32;
                }
            }
            watch(position, &|| named(&counts));
            if counts.len() > MAX_KEYS { Flow::Break(()) } else { Flow::Continue(()) }
        });
        *breakdown = named(&counts);
        if counts.len() > MAX_KEYS {
            return Err(Error::TooLarge(format!(
                "'--by gaps' would list more than the limit of {MAX_KEYS} sets of gaps"
            )));
        }
        outcome
    }

    fn counted(
        self,
        family: &dyn Family,
        pieces: Option<u32>,
        allowed: &Allowed,
        control: &Control,
    ) -> Result<Counts, Halt> {
        Ok(match self {
            Self::Pieces => {
                let counts = plan::polynomial(
                    family.instance(),
                    pieces,
                    &|placement| family.is_piece(placement),
                    allowed,
                    control,
                )?;
                collect_tree((0..).map(Key::Pieces).zip(counts))
            }
            Self::Gaps if !family.facts().places_gaps => {
                return Err(Halt::Declined("there are too many solutions to visit for '--by gaps'; add 'gaps' and their number to the problem".into()));
            }
            Self::Gaps => {
                let counts = plan::split_by_marks(
                    family.instance(),
                    pieces,
                    &|placement| family.is_gap(placement),
                    control,
                )?;
                let key = |gaps: Vec<Placement>| Key::Gaps(marked_gaps(family.placements(), &gaps));
                collect_tree(counts.into_iter().map(|(gaps, count)| (key(gaps), count)))
            }
        })
    }

    fn visited(
        self,
        family: &dyn Family,
        question: Question,
        allowed: &Allowed,
        control: &Control,
    ) -> Result<Counts> {
        let selection = Selection { symmetry: question.only, ..Selection::ALL };
        let mut breakdown = Breakdown::new();
        if let Some(mut start) = plan::listing(family.instance(), selection.only(), allowed, control)? {
            self.walk(family, selection, &mut start, &mut breakdown, control, |_, _| {})?;
        }
        self.keyed(breakdown.iter())
    }
}
