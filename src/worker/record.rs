//! A job in the problem's own terms, as checkpoints and parts store it. `docs/clusters.md` gives the format.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Hunt, Job, Method, Part};
use crate::error::{Error, Result};
use crate::family::{Family, Want};
use crate::input::quoted;
use crate::problem::Source;
use crate::search::{Branch, Census, Decision, Fact, Figures, Guard, Label, Position, Tally};

/// No search can have met more classes, so sums of stored tallies cannot overflow.
const MAX_CLASSES: u64 = 1 << 62;

#[derive(Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    pub source: Source,
    total_only: bool,
    method: Method,
    part: Option<Part>,
    counted: Option<CensusRecord>,
    search: Option<SearchRecord>,
}

#[derive(Serialize, Deserialize)]
struct CensusRecord {
    pieces: Option<u32>,
    #[serde(flatten)]
    all: FiguresRecord,
    guard: BTreeMap<String, FiguresRecord>,
    facts: Vec<[String; 2]>,
}

#[derive(Serialize, Deserialize)]
struct FiguresRecord {
    total: String,
    symmetry: Option<BTreeMap<String, String>>,
}

#[derive(Serialize, Deserialize)]
struct SearchRecord {
    pieces: Option<u32>,
    rule: Option<String>,
    found: Vec<FoundRecord>,
    paths: Vec<String>,
    /// In the order in which they are to be searched.
    open: Vec<BranchRecord>,
}

#[derive(Serialize, Deserialize)]
struct FoundRecord {
    symmetry: String,
    guard: Option<String>,
    classes: String,
}

#[derive(Serialize, Deserialize)]
struct BranchRecord {
    /// How many of its first decisions are those of the branch before.
    keep: usize,
    /// The rest: `+` and a placement that is made, or `-` and one that is ruled out.
    then: Vec<String>,
    share: String,
}

impl Record {
    pub fn of(source: Source, job: &Job, family: &dyn Family) -> Self {
        Self {
            source,
            total_only: job.want == Want::Total,
            method: job.method,
            part: job.part.clone(),
            counted: job.counted.as_ref().map(CensusRecord::of),
            search: job.hunt.as_ref().map(|hunt| SearchRecord::of(hunt, family)),
        }
    }

    pub fn job(&self, family: &dyn Family) -> Result<Job> {
        if self
            .part
            .as_ref()
            .is_some_and(|part| !(1..=part.of).contains(&part.number) || self.search.is_none())
        {
            return Err(Error::invalid("the part's number or its search is missing"));
        }
        Ok(Job {
            want: if self.total_only { Want::Total } else { Want::Classes },
            method: self.method,
            part: self.part.clone(),
            counted: self.counted.as_ref().map(CensusRecord::census).transpose()?,
            hunt: self.search.as_ref().map(|search| search.hunt(family)).transpose()?,
        })
    }
}

impl CensusRecord {
    fn of(census: &Census) -> Self {
        Self {
            pieces: census.pieces,
            all: FiguresRecord::of(&census.all),
            guard: census
                .guard
                .iter()
                .map(|(guard, figures)| (guard.to_string(), FiguresRecord::of(figures)))
                .collect(),
            facts: census.facts.iter().map(|fact| [fact.label.clone(), fact.value.clone()]).collect(),
        }
    }

    fn census(&self) -> Result<Census> {
        let guard = self.guard.iter().map(|(guard, figures)| Ok((guard.parse()?, figures.figures()?)));
        Ok(Census {
            pieces: self.pieces,
            all: self.all.figures()?,
            guard: guard.collect::<Result<_>>()?,
            paths: None,
            facts: self.facts.iter().map(|[label, value]| Fact::new(label, value)).collect(),
        })
    }
}

impl FiguresRecord {
    fn of(figures: &Figures) -> Self {
        let symmetry = figures
            .types
            .as_ref()
            .map(|types| types.iter().map(|(name, count)| (name.to_string(), count.to_string())).collect());
        Self { total: figures.total.to_string(), symmetry }
    }

    fn figures(&self) -> Result<Figures> {
        let types = |types: &BTreeMap<String, String>| {
            types
                .iter()
                .map(|(name, count)| Ok((name.parse()?, number::<BigUint>(count)?)))
                .collect::<Result<_>>()
        };
        Ok(Figures { total: number(&self.total)?, types: self.symmetry.as_ref().map(types).transpose()? })
    }
}

impl SearchRecord {
    fn of(hunt: &Hunt, family: &dyn Family) -> Self {
        let Position { tally, open } = &hunt.position;
        let found = tally.labels().map(|(label, classes)| FoundRecord {
            symmetry: label.symmetry.to_string(),
            guard: label.guard.map(|guard| guard.to_string()),
            classes: classes.to_string(),
        });
        let name = |decision| match decision {
            Decision::Make(placement) => format!("+{}", family.placement_name(placement)),
            Decision::Ban(placement) => format!("-{}", family.placement_name(placement)),
        };
        let branch = |(at, branch): (usize, &Branch)| {
            let alike = |before: &Branch| {
                before.decisions().zip(branch.decisions()).take_while(|(a, b)| a == b).count()
            };
            let keep = open.get(at + 1).map_or(0, alike);
            BranchRecord {
                keep,
                then: branch.decisions().skip(keep).map(name).collect(),
                share: format!("{:.3e}", branch.share),
            }
        };
        Self {
            pieces: hunt.pieces,
            rule: hunt.rule.clone(),
            found: found.collect(),
            paths: tally.paths().map(str::to_owned).collect(),
            open: open.iter().enumerate().rev().map(branch).collect(),
        }
    }

    fn hunt(&self, family: &dyn Family) -> Result<Hunt> {
        if !family.size().admits(self.pieces) {
            return Err(Error::invalid("the search's number of pieces does not suit the problem"));
        }
        let mut decisions = Vec::new();
        let mut open = Vec::new();
        for BranchRecord { keep, then, share } in &self.open {
            decisions.truncate(*keep);
            for name in then {
                decisions.push(decision(name, family)?);
            }
            open.push(Branch::new(decisions.clone(), number(share)?));
        }
        open.reverse();
        Ok(Hunt {
            pieces: self.pieces,
            rule: self.rule.clone(),
            position: Position { tally: self.tally()?, open },
        })
    }

    fn tally(&self) -> Result<Tally> {
        let mut tally = Tally::default();
        let mut sum = 0u64;
        for FoundRecord { symmetry, guard, classes } in &self.found {
            let label = Label {
                symmetry: symmetry.parse()?,
                guard: guard.as_deref().map(str::parse::<Guard>).transpose()?,
            };
            let classes = number(classes)?;
            sum = sum.saturating_add(classes);
            if sum > MAX_CLASSES {
                return Err(Error::invalid("the tally is larger than any search could make"));
            }
            tally.add(label, classes);
        }
        self.paths.iter().for_each(|path| tally.add_path(path.clone()));
        Ok(tally)
    }
}

fn decision(text: &str, family: &dyn Family) -> Result<Decision> {
    let decision = match text.split_at_checked(1) {
        Some(("+", name)) => family.placement_named(name).map(Decision::Make),
        Some(("-", name)) => family.placement_named(name).map(Decision::Ban),
        _ => None,
    };
    decision.ok_or_else(|| Error::invalid(format!("{} is not a decision in this problem", quoted(text))))
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| Error::invalid(format!("{} is not a number", quoted(text))))
}
