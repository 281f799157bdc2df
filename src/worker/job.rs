//! A count from start to finish: what was asked, what is known so far, and the answer that this gives.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::by::{Breakdown, By};
use super::throttle::Throttle;
use crate::error::{Error, Result};
use crate::family::Family;
use crate::search::{Census, Control, Fact, Figures};
use crate::solve::{self, Findings, Question, Routes, Size, Want};

/// How often a running search says where it is.
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// How to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Use whichever of the formulas, the counter and the searches is quickest
    #[default]
    Auto,
    /// Visit the solutions
    Search,
}

/// Which part of a split search a job is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    /// The same in all the parts of one split, and in no others.
    pub run: String,
    /// From 1.
    pub number: u32,
    pub of: u32,
}

/// Where a recount by an independent route stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verification {
    #[default]
    Unasked,
    Pending,
    Agreed,
}

/// The whole state of a count, which is what a checkpoint stores.
#[derive(Clone, Debug)]
pub struct Job {
    pub question: Question,
    pub method: Method,
    pub part: Option<Part>,
    pub findings: Findings,
    /// What the total is to be split by, once it is known.
    pub by: Option<By>,
    pub breakdown: Option<Breakdown>,
    pub verification: Verification,
}

/// What a job has to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// Whether the census is that of the whole problem, and final.
    pub complete: bool,
    /// `None` if nothing is known yet.
    pub census: Option<Census>,
    /// Why there is no solution.
    pub reason: Option<String>,
    /// The number of pieces being tried while the optimum is still unproved.
    pub trying: Option<u32>,
}

impl Job {
    pub fn new(question: impl Into<Question>, method: Method) -> Self {
        Self {
            question: question.into(),
            method,
            part: None,
            findings: Findings::default(),
            by: None,
            breakdown: None,
            verification: Verification::Unasked,
        }
    }

    pub fn is_finished(&self, family: &dyn Family) -> bool {
        self.findings.is_finished(family) && self.by.is_some() == self.breakdown.is_some()
    }

    /// Works in the current pool until the job is finished or stopped, showing `watch` a copy now and then.
    pub fn advance(
        &mut self,
        family: &dyn Family,
        control: &Control,
        watch: &(dyn Fn(Job) + Sync),
    ) -> Result<()> {
        let allowed = if self.method == Method::Auto { Routes::ALL } else { Routes::SEARCHES };
        let (blank, mut throttle) =
            (Self { findings: Findings::default(), ..self.clone() }, Throttle::new(REPORT_EVERY));
        solve::count(family, self.question, allowed, &mut self.findings, control, &mut |findings| {
            if throttle.is_due() {
                watch(Self { findings: findings(), ..blank.clone() });
            }
        })?;
        if let (Some(by), None) = (self.by, &self.breakdown) {
            watch(self.clone());
            let (census, is_searched) = (self.findings.census(family), self.findings.counted.is_none());
            self.breakdown = Some(by.split(family, self.question, &census, is_searched, control)?);
        }
        Ok(())
    }

    /// What is known so far. Fails if a counter and the finished search disagree.
    pub fn answer(&self, family: &dyn Family) -> Result<Answer> {
        let Findings { counted, search, .. } = &self.findings;
        let is_finished = self.is_finished(family);
        let complete = self.part.is_none() && is_finished;
        let mut census = match (search.as_ref().map(|search| search.census(family)), counted) {
            (Some(found), Some(counted)) if is_finished => Some(reconciled(found, counted)?),
            (found, counted) => counted.clone().or(found),
        };
        let is_whole = complete && self.question.only.is_none();
        if let Some(census) = &mut census {
            if let Size::Exactly(pieces) = family.size() {
                census.pieces = Some(pieces);
            }
            if self.question.want == Want::Total {
                (census.all.types, census.split, census.traces) = Default::default();
            }
            if is_whole {
                let facts = family.facts(&census.all.total);
                census.facts.retain(|fact| !facts.contains(fact));
                census.facts.extend(facts);
            }
        }
        let is_none = census.as_ref().is_some_and(|census| complete && census.is_zero());
        let unproved = census.as_ref().is_some_and(|census| census.pieces.is_none());
        let ruled_out = || {
            (unproved && family.size().is_optimum())
                .then(|| format!("every number of {} was ruled out", family.counted()))
        };
        let reason = if is_none { family.obstacle().or_else(ruled_out) } else { None };
        let trying =
            if unproved && !complete { search.as_ref().and_then(|search| search.pieces) } else { None };
        Ok(Answer { complete, census, reason, trying })
    }
}

/// A finished search's census with the counter's facts, once the two are seen to agree.
fn reconciled(found: Census, counted: &Census) -> Result<Census> {
    let agree = |found: &Figures, counted: &Figures| {
        found.total == counted.total && (counted.types.is_none() || found.types == counted.types)
    };
    let parts_agree =
        counted.split.iter().all(|(tag, part)| found.split.get(tag).is_none_or(|found| agree(found, part)));
    if !agree(&found.all, &counted.all) || !parts_agree {
        let (found, counted) = (&found.all.total, &counted.all.total);
        return Err(Error::Internal(format!(
            "the search (total {found}) and the counter (total {counted}) disagree"
        )));
    }
    let still_true = |fact: &&Fact| fact.label != Fact::CLASSES;
    Ok(Census { facts: counted.facts.iter().filter(still_true).cloned().collect(), ..found })
}
