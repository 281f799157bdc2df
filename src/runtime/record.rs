//! A job in the problem's own terms, as checkpoints and parts store it. `docs/clusters.md` gives the format.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::by::By;
use super::job::{Job, Part, Verification};
use crate::base::error::{Error, Result};
use crate::base::sorting::collect_tree;
use crate::base::wording::quoted;
use crate::methods::{Allowed, Name};
use crate::model::{Decision, Figures, Placement, Tag};
use crate::phrase::{Source, method_named, only_named};
use crate::plan::{Progress, Question, SearchState, Want};
use crate::puzzles::Family;
use crate::search::{Branch, Census, Fact, Label, Position, Rule, Tally};

/// No search can have met more classes, so sums of stored tallies cannot overflow.
const MAX_CLASSES: u64 = 1 << 62;

/// What stands before the number of a search's case, in a decision.
const CASE: &str = "case-";

#[derive(Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    pub source: Source,
    total_only: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    only: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<By>,
    #[serde(skip_serializing_if = "Option::is_none")]
    breakdown: Option<Vec<[String; 2]>>,
    /// The names of methods may change between releases, so any that is not known is passed over.
    method: String,
    avoid: Vec<String>,
    /// The methods that the total rests on, which a recount must avoid.
    used: Vec<String>,
    verify: VerifyRecord,
    verified_by: Option<String>,
    part: Option<Part>,
    counted: Option<CensusRecord>,
    search: Option<SearchRecord>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum VerifyRecord {
    Unasked,
    Pending,
    Agreed,
}

#[derive(Serialize, Deserialize)]
struct CensusRecord {
    pieces: Option<u32>,
    #[serde(flatten)]
    all: FiguresRecord,
    #[serde(rename = "guard")]
    split: BTreeMap<String, FiguresRecord>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    only: Option<String>,
    method: Option<String>,
    rule: Option<Rule<String>>,
    found: Vec<FoundRecord>,
    #[serde(rename = "paths")]
    traces: Vec<String>,
    /// In the order in which they are to be searched.
    open: Vec<BranchRecord>,
}

#[derive(Serialize, Deserialize)]
struct FoundRecord {
    symmetry: String,
    #[serde(rename = "guard")]
    tag: Option<String>,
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
    pub fn of(source: Source, job: &Job, family: &dyn Family) -> Result<Self> {
        let words = |names: &[Name]| names.iter().map(ToString::to_string).collect();
        let (verify, verified_by) = match job.verification {
            Verification::Unasked => (VerifyRecord::Unasked, None),
            Verification::Pending => (VerifyRecord::Pending, None),
            Verification::Agreed(by) => (VerifyRecord::Agreed, by.map(ToString::to_string)),
        };
        Ok(Self {
            source,
            total_only: job.question.want == Want::Total,
            only: job.question.only.map(|only| only.to_string()),
            by: job.by,
            breakdown: job
                .breakdown
                .as_ref()
                .map(|counts| counts.iter().map(|(key, count)| [key.clone(), count.to_string()]).collect()),
            method: job.allowed.only.to_string(),
            avoid: words(&job.allowed.avoided),
            used: words(&job.progress.used),
            verify,
            verified_by,
            part: job.part.clone(),
            counted: job.progress.counted.as_ref().map(CensusRecord::of),
            search: job.progress.search.as_ref().map(|state| SearchRecord::of(state, family)).transpose()?,
        })
    }

    pub fn job(&self, family: &dyn Family) -> Result<Job> {
        if self
            .part
            .as_ref()
            .is_some_and(|part| !(1..=part.of).contains(&part.number) || self.search.is_none())
        {
            return Err(Error::invalid("the part's number or its search is missing"));
        }
        let want = if self.total_only { Want::Total } else { Want::Classes };
        let question = Question { want, only: self.only.as_deref().map(str::parse).transpose()? };
        let progress = Progress {
            counted: self.counted.as_ref().map(|counted| counted.census(family)).transpose()?,
            search: self.search.as_ref().map(|search| search.state(family)).transpose()?,
            used: methods(&self.used),
            ..Progress::default()
        };
        if progress
            .search
            .as_ref()
            .is_some_and(|search| search.only.is_some() && search.only != question.only)
        {
            return Err(Error::invalid("the search is for another symmetry type than the count"));
        }
        let counts = |counts: &Vec<[String; 2]>| {
            counts.iter().map(|[key, count]| Ok((key.clone(), number(count)?))).collect::<Result<_>>()
        };
        let breakdown = self.breakdown.as_ref().map(counts).transpose()?;
        Ok(Job {
            question,
            allowed: Allowed {
                avoided: methods(&self.avoid),
                ..only_named(&self.method).unwrap_or_default().into()
            },
            part: self.part.clone(),
            progress,
            by: self.by,
            breakdown,
            verification: match self.verify {
                VerifyRecord::Unasked => Verification::Unasked,
                VerifyRecord::Pending => Verification::Pending,
                VerifyRecord::Agreed => {
                    Verification::Agreed(self.verified_by.as_deref().and_then(method_named))
                }
            },
        })
    }
}

impl CensusRecord {
    fn of(census: &Census) -> Self {
        Self {
            pieces: census.pieces,
            all: FiguresRecord::of(&census.all),
            split: collect_tree(
                census.split.iter().map(|(tag, figures)| (tag.to_string(), FiguresRecord::of(figures))),
            ),
            facts: census.facts.iter().map(|fact| [fact.label.clone(), fact.value.clone()]).collect(),
        }
    }

    fn census(&self, family: &dyn Family) -> Result<Census> {
        let mut split = BTreeMap::new();
        for (name, figures) in &self.split {
            split.insert(tag(name, family)?, figures.figures()?);
        }
        Ok(Census {
            pieces: self.pieces,
            all: self.all.figures()?,
            split,
            traces: None,
            facts: self.facts.iter().map(|[label, value]| Fact::new(label, value)).collect(),
        })
    }
}

impl FiguresRecord {
    fn of(figures: &Figures) -> Self {
        let symmetry = figures.types.as_ref().map(|types| {
            collect_tree(types.iter().map(|(name, count)| (name.to_string(), count.to_string())))
        });
        Self { total: figures.total.to_string(), symmetry }
    }

    fn figures(&self) -> Result<Figures> {
        let mut types = BTreeMap::new();
        for (name, count) in self.symmetry.iter().flatten() {
            types.insert(name.parse()?, number::<BigUint>(count)?);
        }
        Ok(Figures { total: number(&self.total)?, types: self.symmetry.is_some().then_some(types) })
    }
}

impl SearchRecord {
    fn of(state: &SearchState, family: &dyn Family) -> Result<Self> {
        let Position { tally, open } = &state.position;
        let found = tally.labels().map(|(label, classes)| FoundRecord {
            symmetry: label.symmetry.to_string(),
            tag: label.tag.map(|tag| tag.to_string()),
            classes: classes.to_string(),
        });
        let name = |decision| match decision {
            Decision::Make(placement) => format!("+{}", placement_name(placement, family)),
            Decision::Ban(placement) => format!("-{}", placement_name(placement, family)),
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
        let named = |&placement: &Placement| Ok(family.placements().name(placement));
        Ok(Self {
            pieces: state.pieces,
            only: state.only.map(|only| only.to_string()),
            method: state.method.map(ToString::to_string),
            rule: state.rule.as_ref().map(|rule| rule.translated(&named)).transpose()?,
            found: found.collect(),
            traces: tally.traces().map(str::to_owned).collect(),
            open: open.iter().enumerate().rev().map(branch).collect(),
        })
    }

    fn state(&self, family: &dyn Family) -> Result<SearchState> {
        let cells = family.board().map(|board| board.len() as u32);
        if !family.size().admits(self.pieces) || self.pieces > cells.max(family.size().first()) {
            return Err(Error::invalid("the search's number of pieces does not suit the problem"));
        }
        let mut decisions = Vec::new();
        let mut open = Vec::new();
        for BranchRecord { keep, then, share } in &self.open {
            decisions.truncate(*keep);
            for name in then {
                decisions.push(decision(name, self.only.is_some(), family)?);
            }
            open.push(Branch::new(decisions.clone(), number(share)?));
        }
        open.reverse();
        let placement = |name: &String| {
            let unknown = || Error::invalid(format!("{} is not a placement in this problem", quoted(name)));
            family.placements().named(name).ok_or_else(unknown)
        };
        Ok(SearchState {
            pieces: self.pieces,
            only: self.only.as_deref().map(str::parse).transpose()?,
            method: self.method.as_deref().and_then(method_named),
            rule: self.rule.as_ref().map(|rule| rule.translated(&placement)).transpose()?,
            position: Position { tally: self.tally(family)?, open },
        })
    }

    fn tally(&self, family: &dyn Family) -> Result<Tally> {
        let mut tally = Tally::default();
        let mut sum = 0u64;
        for FoundRecord { symmetry, tag: name, classes } in &self.found {
            let label = Label {
                symmetry: symmetry.parse()?,
                tag: name.as_deref().map(|name| tag(name, family)).transpose()?,
            };
            let classes = number(classes)?;
            sum = sum.saturating_add(classes);
            if sum > MAX_CLASSES {
                return Err(Error::invalid("the tally is larger than any search could make"));
            }
            tally.add(label, classes);
        }
        for trace in &self.traces {
            tally.add_trace(trace.clone());
        }
        Ok(tally)
    }
}

fn methods(words: &[String]) -> Vec<Name> {
    words.iter().filter_map(|word| method_named(word)).collect()
}

fn tag(name: &str, family: &dyn Family) -> Result<Tag> {
    let tag = family.split().and_then(|split| split.named(name));
    tag.ok_or_else(|| Error::invalid(format!("{} is not a kind of solution in this problem", quoted(name))))
}

fn placement_name(placement: Placement, family: &dyn Family) -> String {
    placement
        .as_case()
        .map_or_else(|| family.placements().name(placement), |case| format!("{CASE}{}", case + 1))
}

/// Only a search for one symmetry type has cases.
fn decision(text: &str, has_cases: bool, family: &dyn Family) -> Result<Decision> {
    let named = |name: &str| match name.strip_prefix(CASE).and_then(|number| number.parse::<u16>().ok()) {
        Some(number @ 1..) if has_cases => Some(Placement::case(usize::from(number) - 1)),
        _ => family.placements().named(name),
    };
    let decision = match text.split_at_checked(1) {
        Some(("+", name)) => named(name).map(Decision::Make),
        Some(("-", name)) => named(name).map(Decision::Ban),
        _ => None,
    };
    decision.ok_or_else(|| Error::invalid(format!("{} is not a decision in this problem", quoted(text))))
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| Error::invalid(format!("{} is not a number", quoted(text))))
}
