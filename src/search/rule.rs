//! The rule by which a search picks the canonical representative of each class.
//!
//! If half a search followed one rule and half another, some classes would be counted twice and others not at all. So
//! a checkpoint stores the rule, and only a search that follows the same rule may continue it.

use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::model::Placement;

/// `P` is a [`Placement`] in memory, and that placement's name in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule<P = Placement> {
    /// The *leads* are a list of placements, one from each of some orbits. Take the images of a solution that hold
    /// the earliest possible lead. The representative is the least of them, compared as sorted lists of placements.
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
