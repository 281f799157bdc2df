//! The rule by which a search picks one image of a solution to stand for its class.
//!
//! Half a search under one rule and half under another would count some classes twice and others not at all. So a
//! checkpoint stores the rule, and only a search that follows the same one may carry it on.

use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::model::Placement;

/// In a file, each placement is its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule<P = Placement> {
    /// In each case: of the images that hold the earliest possible lead, the least as a sorted list of placements.
    Leads(Vec<Case<P>>),
    /// A special search's own rule, which may compare placements in an order that it chose. A search that comes to
    /// follow another rule must give it another name.
    Special { name: String, order: Vec<P> },
}

/// A search for one symmetry type has a case for each conjugacy class of subgroups. Any other has one case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case<P = Placement> {
    /// The numbers of the elements, besides the identity, that fix the case's solutions.
    pub fixed_by: Vec<u32>,
    pub leads: Vec<P>,
}

impl Rule {
    /// The rule of a search for all symmetry types, with these leads.
    pub fn with_leads(leads: Vec<Placement>) -> Self {
        Self::Leads(vec![Case { fixed_by: Vec::new(), leads }])
    }

    /// The rule of a search that knows of no symmetry.
    pub fn every_solution() -> Self {
        Self::with_leads(Vec::new())
    }

    pub fn special(name: &str, order: Vec<Placement>) -> Self {
        Self::Special { name: name.into(), order }
    }

    /// The leads of a case, if the rule has them.
    pub fn leads(&self, case: usize) -> Option<&[Placement]> {
        match self {
            Self::Leads(cases) => cases.get(case).map(|case| &case.leads[..]),
            Self::Special { .. } => None,
        }
    }
}

impl<P> Rule<P> {
    /// The same rule with each placement turned into its name, or back.
    pub fn translated<Q>(&self, translate: &dyn Fn(&P) -> Result<Q>) -> Result<Rule<Q>> {
        let all = |placements: &[P]| placements.iter().map(translate).collect::<Result<Vec<Q>>>();
        Ok(match self {
            Self::Special { name, order } => Rule::Special { name: name.clone(), order: all(order)? },
            Self::Leads(cases) => {
                let mut translated = Vec::new();
                for Case { fixed_by, leads } in cases {
                    translated.push(Case { fixed_by: fixed_by.clone(), leads: all(leads)? });
                }
                Rule::Leads(translated)
            }
        })
    }
}
