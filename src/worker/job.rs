//! A count from start to finish: a simple reason for zero, then a counter, then the search.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Hunt;
use crate::error::{Error, Result};
use crate::family::{Family, Size, Want};
use crate::search::{Census, Control, Fact, Figures, Flow, Keep};

/// How often a running search says where it is.
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// How to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Use a formula or a counter wherever that is quicker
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

/// The whole state of a count, which is what a checkpoint stores.
#[derive(Clone, Debug)]
pub struct Job {
    pub want: Want,
    pub method: Method,
    pub part: Option<Part>,
    /// What a counter gave: exact, though perhaps without classes.
    pub counted: Option<Census>,
    pub hunt: Option<Hunt>,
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
    pub fn new(want: Want, method: Method) -> Self {
        Self { want, method, part: None, counted: None, hunt: None }
    }

    pub fn is_finished(&self, family: &dyn Family) -> bool {
        match (&self.hunt, &self.counted) {
            (Some(hunt), _) => hunt.is_finished(family),
            (None, Some(census)) => {
                self.want == Want::Total
                    || census.all.types.is_some()
                    || !family.worth_searching(&census.all.total)
            }
            (None, None) => false,
        }
    }

    /// Works in the current pool until the job is finished or stopped, showing `watch` a copy now and then.
    pub fn advance(
        &mut self,
        family: &dyn Family,
        control: &Control,
        watch: &(dyn Fn(Job) + Sync),
    ) -> Result<()> {
        if self.hunt.is_none()
            && self.counted.is_none()
            && self.method == Method::Auto
            && family.obstacle().is_none()
        {
            self.counted = family.count(self.want, control)?;
        }
        if self.is_finished(family) {
            return Ok(());
        }
        let plan = Self { hunt: None, ..self.clone() };
        let hunt = self.hunt.get_or_insert_with(|| Hunt::start(family, plan.counted.as_ref()));
        let mut reported = Instant::now();
        let outcome = hunt.pursue(family, |search, Hunt { pieces, rule, position }| {
            position.walk(search, Keep::Nothing, control, |position, _| {
                if reported.elapsed() >= REPORT_EVERY {
                    reported = Instant::now();
                    let hunt = Hunt { pieces: *pieces, rule: rule.clone(), position: position.clone() };
                    watch(Self { hunt: Some(hunt), ..plan.clone() });
                }
                Flow::Continue(())
            })
        });
        match outcome {
            // The counter's total stands, without classes.
            Err(Error::TooLarge(_)) if self.counted.is_some() => self.hunt = None,
            other => other?,
        }
        Ok(())
    }

    /// What is known so far. Fails if a counter and the finished search disagree.
    pub fn answer(&self, family: &dyn Family) -> Result<Answer> {
        let searched = self.hunt.as_ref().is_some_and(|hunt| hunt.is_finished(family));
        let complete = self.part.is_none() && (searched || (self.hunt.is_none() && self.counted.is_some()));
        let mut census = match (self.hunt.as_ref().map(|hunt| hunt.census(family)), &self.counted) {
            (Some(found), Some(counted)) if searched => Some(reconciled(found, counted)?),
            (found, counted) => counted.clone().or(found),
        };
        if let Some(census) = &mut census {
            if let Size::Exactly(pieces) = family.size() {
                census.pieces = Some(pieces);
            }
            if self.want == Want::Total {
                (census.all.types, census.guard, census.paths) = Default::default();
            }
            if complete {
                census.facts.extend(family.facts(&census.all.total));
            }
        }
        let reason = census
            .as_ref()
            .filter(|census| complete && census.is_zero())
            .and_then(|_| reason_for_zero(family));
        let unproved = census.as_ref().is_some_and(|census| !complete && census.pieces.is_none());
        let trying = self.hunt.as_ref().and_then(|hunt| hunt.pieces).filter(|_| unproved);
        Ok(Answer { complete, census, reason, trying })
    }
}

/// A finished search's census with the counter's facts, once the two are seen to agree.
fn reconciled(found: Census, counted: &Census) -> Result<Census> {
    let agree = |found: &Figures, counted: &Figures| {
        found.total == counted.total && (counted.types.is_none() || found.types == counted.types)
    };
    let parts_agree = counted
        .guard
        .iter()
        .all(|(guard, part)| found.guard.get(guard).is_none_or(|found| agree(found, part)));
    if !agree(&found.all, &counted.all) || !parts_agree {
        let (found, counted) = (&found.all.total, &counted.all.total);
        return Err(Error::Internal(format!(
            "the search (total {found}) and the counter (total {counted}) disagree"
        )));
    }
    let still_true = |fact: &&Fact| fact.label != Fact::CLASSES;
    Ok(Census { facts: counted.facts.iter().filter(still_true).cloned().collect(), ..found })
}

fn reason_for_zero(family: &dyn Family) -> Option<String> {
    let optimum = matches!(family.size(), Size::Fewest { .. } | Size::Most { .. });
    family.obstacle().or_else(|| optimum.then(|| "every number of pieces was ruled out".into()))
}
