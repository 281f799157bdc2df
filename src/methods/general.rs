//! The search of any model: for all its classes, or straight for those of one symmetry type.
//!
//! A class of one type has an image whose stabiliser is exactly some chosen subgroup of that type. So there is one
//! *case* for each conjugacy class of such subgroups, which searches the quotient by one of them and drops what proves
//! to be more symmetric. The subgroup's normaliser picks the representative, by [`leads`](super::leads).

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::{Attempt, Halt};
use super::engine::Engine;
use super::leads::{self, Lead};
use crate::base::control::Control;
use crate::base::sorting::Arrange;
use crate::model::{
    Choice, Decision, Element, Model, Placement, Remarks, SideRule, Subgroups, Symmetry, SymmetryType, System,
};
use crate::search::{Branch, Case, Flow, Label, Rule, Search, Sieve, Slice};

/// The most terms in all the quotients of one search together.
const MAX_TERMS: usize = 2_000_000;

pub struct General {
    cases: Vec<Arc<CaseSearch>>,
}

/// One case, before it has an engine.
pub struct Quotient {
    pub system: System,
    subgroup: Symmetry,
    normaliser: Symmetry,
    /// The whole group, if a solution must be fixed by none of it outside the subgroup.
    whole: Option<Symmetry>,
    side: Option<Arc<SideRule>>,
}

struct CaseSearch {
    /// Without its constraints, which the engine has.
    system: System,
    owners: FxHashMap<Placement, usize>,
    engine: Box<dyn Search>,
    engine_ignores_links: bool,
    /// The elements that fix all the case's solutions.
    subgroup: Symmetry,
    /// The elements that take the case's solutions to one another.
    normaliser: Symmetry,
    leads: Vec<Lead>,
    /// For each lead, the placements that no representative has beside it.
    outranked: Vec<Vec<Placement>>,
    rule: Case,
    /// The whole group, and those of its elements that must not fix a solution.
    forbidden: Option<(Symmetry, Vec<Element>)>,
    side: Option<Arc<SideRule>>,
}

/// Picks out the representatives among the solutions that hold one lead, or that hold none.
struct LeadSieve {
    case: Arc<CaseSearch>,
    lead: Option<usize>,
}

impl General {
    /// The systems that a search for one symmetry type, or for all, has to go through.
    pub fn quotients(
        Model { system, side }: Model,
        symmetry: &Symmetry,
        only: Option<SymmetryType>,
        control: &Control,
    ) -> Attempt<Vec<Quotient>> {
        let Some(only) = only.filter(|only| only.order() > 1) else {
            let (subgroup, normaliser) = (symmetry.identity(), symmetry.clone());
            return Ok(vec![Quotient { system, subgroup, normaliser, whole: None, side }]);
        };
        let subgroups = Subgroups::of(symmetry, control)?;
        let mut quotients = Vec::new();
        let mut terms = 0;
        for class in subgroups.of_type(Some(only)) {
            control.check()?;
            let subgroup = subgroups.subgroup(class);
            let system = system.quotient(&subgroup);
            terms += system.size();
            if terms > MAX_TERMS {
                return Err(Halt::Declined(format!(
                    "describing the symmetric solutions takes more than the limit of {MAX_TERMS} terms"
                )));
            }
            quotients.push(Quotient {
                system,
                subgroup,
                normaliser: subgroups.normaliser(class),
                whole: Some(symmetry.clone()),
                side: side.clone(),
            });
        }
        Ok(quotients)
    }

    /// The search of those quotients, each by its engine. It takes its leads from a `saved` rule that has them.
    pub fn new(quotients: Vec<Quotient>, engines: Vec<Engine>, saved: Option<&Rule>) -> Self {
        let mut cases = Vec::new();
        for (quotient, engine) in quotients.into_iter().zip(engines) {
            let leads = saved.and_then(|rule| rule.leads(cases.len()));
            cases.push(Arc::new(CaseSearch::new(quotient, engine, leads)));
        }
        Self { cases }
    }
}

impl Search for General {
    fn explore(&self, branch: &Branch, slice: &mut Slice) -> Flow {
        let is_out = |case: &usize| {
            branch.banned().any(|banned| banned.as_case() == Some(*case))
                || branch.made().filter_map(Placement::as_case).any(|made| made != *case)
        };
        let mut open = (0..self.cases.len()).filter(|case| !is_out(case));
        match (open.next(), open.count()) {
            (None, _) => Flow::Continue(()),
            (Some(case), 0) => self.cases[case].explore(branch, slice),
            (Some(case), others) => slice.cut([], Placement::case(case), others),
        }
    }

    fn rule(&self) -> Rule {
        Rule::Leads(self.cases.iter().map(|case| case.rule.clone()).collect())
    }

    fn slice_work(&self) -> u64 {
        self.cases.iter().map(|case| case.engine.slice_work()).max().unwrap_or(0)
    }
}

impl CaseSearch {
    fn new(quotient: Quotient, engine: Engine, saved: Option<&[Placement]>) -> Self {
        let Quotient { mut system, subgroup, normaliser, whole, side } = quotient;
        let forbidden = whole.map(|whole| {
            let mut outside = whole.others().to_vec();
            outside.retain(|element| !subgroup.others().contains(element));
            (whole, outside)
        });
        let candidates_for_leads = match saved {
            Some(saved) => saved.to_vec(),
            None => candidates(&system, &normaliser),
        };
        let openers = if normaliser.order() > 1 { openers(&system) } else { Vec::new() };
        system.constraints.clear();
        if engine.is_backwards {
            system.choices.reverse();
        }
        let owners = system.owners();
        let mut leads = Lead::among(candidates_for_leads, &normaliser);
        let rule = Case {
            fixed_by: subgroup.others().iter().map(|element| element.0).collect(),
            leads: leads.iter().map(|lead| lead.placement).collect(),
        };
        // Another search's lead may be no choice here, since the model shows that no solution has it.
        leads.retain(|lead| owners.contains_key(&lead.placement));
        let outranked = leads.iter().map(|lead| outranked(&openers, lead, &normaliser)).collect();
        Self {
            system,
            owners,
            engine: engine.search,
            engine_ignores_links: engine.ignores_links,
            subgroup,
            normaliser,
            leads,
            outranked,
            rule,
            forbidden,
            side,
        }
    }

    /// A branch's decisions in terms of the choices, or `None` if one of them contradicts the model.
    fn decisions(&self, branch: &Branch) -> Option<Vec<Decision>> {
        let mut decisions = Vec::new();
        for decision in branch.decisions() {
            let (Decision::Make(placement) | Decision::Ban(placement)) = decision;
            match (self.owners.get(&placement).copied().map(Placement::at), decision) {
                (Some(choice), Decision::Make(_)) => decisions.push(Decision::Make(choice)),
                (Some(choice), Decision::Ban(_)) => decisions.push(Decision::Ban(choice)),
                _ if placement.as_case().is_some() => {}
                (None, Decision::Make(_)) if self.system.given.placements.contains(&placement) => {}
                (None, Decision::Ban(_)) if !self.system.given.placements.contains(&placement) => {}
                (None, _) => return None,
            }
        }
        Some(decisions)
    }

    /// A representative holds one of the leads, and no image of an earlier one. So the search branches on each lead in
    /// turn, and once the branch has made one, the engine does the rest.
    fn explore(self: &Arc<Self>, branch: &Branch, slice: &mut Slice) -> Flow {
        let Some(mut decisions) = self.decisions(branch) else { return Flow::Continue(()) };
        let choice = |placement| Placement::at(self.owners[&placement]);
        let (mut below, mut excluded) = (None, Vec::new());
        for (at, lead) in self.leads.iter().enumerate() {
            slice.charge(100 + decisions.len() as u64);
            if decisions.contains(&Decision::Make(choice(lead.placement))) {
                below = Some(at);
                excluded.extend(self.outranked[at].iter().copied().map(choice));
                break;
            } else if !decisions.contains(&Decision::Ban(choice(lead.placement))) {
                return slice.cut([], lead.placement, self.leads.len() - at);
            }
            excluded.extend(lead.orbit().map(choice));
        }
        excluded.sort_unstable();
        excluded.dedup();
        let inner = excluded.into_iter().map(Decision::Ban).chain(decisions.drain(..)).collect();
        slice.through(
            Arc::new(LeadSieve { case: self.clone(), lead: below }),
            &*self.engine,
            &Branch::new(inner, 1.0),
        )
    }
}

/// The openers that an element of the lead's stabiliser maps to a lesser placement. A solution with the lead and such an
/// opener has a lesser image with the same lead, so it is not a representative.
fn outranked(openers: &[Placement], lead: &Lead, symmetry: &Symmetry) -> Vec<Placement> {
    let keeping: Vec<Element> = lead.elements_from(lead.placement).collect();
    let is_outranked =
        |&opener: &Placement| keeping.iter().any(|&element| symmetry.image(opener, element) < opener);
    openers.iter().copied().filter(is_outranked).collect()
}

/// The *openers* are the first placements in sorted order, for as long as one exclusive constraint holds them all. In a
/// packing they are those of the first piece. An opener is the least placement of any solution that has it. There are none
/// if placements are given, since a given one could be less.
fn openers(system: &System) -> Vec<Placement> {
    let least = |(at, choice): (usize, &Choice)| Some((*choice.placements.iter().min()?, at));
    let mut choices: Vec<(Placement, usize)> = system.choices.iter().enumerate().filter_map(least).collect();
    choices.retain(|(placement, _)| placement.as_derived().is_none());
    choices.arrange();
    let Some(&(_, first)) = choices.first().filter(|_| system.given.placements.is_empty()) else {
        return Vec::new();
    };
    let mut longest = 0;
    for constraint in system.constraints.iter().filter(|constraint| constraint.bound.is_exclusive()) {
        if constraint.choices().any(|choice| choice == first) {
            let members: FxHashSet<usize> = constraint.choices().collect();
            longest = longest.max(choices.iter().take_while(|(_, choice)| members.contains(choice)).count());
        }
    }
    choices[..longest].iter().map(|&(placement, _)| placement).collect()
}

/// The placements to lead with: those of the cover constraint with the fewest choices, or of a vertex, or else all.
fn candidates(system: &System, symmetry: &Symmetry) -> Vec<Placement> {
    if symmetry.order() == 1 {
        return Vec::new();
    }
    let first = |choice: usize| system.choices[choice].placements[0];
    let can_lead = |choice: &usize| first(*choice).as_derived().is_none();
    let covers = system.constraints.iter().filter(|constraint| constraint.bound.needs_one());
    let covers = covers.filter(|cover| cover.choices().all(|choice| can_lead(&choice)));
    let choices = match covers.min_by_key(|cover| cover.terms.len()) {
        Some(cover) => cover.choices().collect(),
        None => at_busiest_vertex(system, &can_lead).unwrap_or_else(|| (0..system.choices.len()).collect()),
    };
    choices.into_iter().filter(can_lead).map(first).collect()
}

/// The choices at the vertex that has the most, among those where a loop must use one that can lead.
///
/// Few solutions have any one of them, so few have several images that hold the same lead.
fn at_busiest_vertex(system: &System, can_lead: &dyn Fn(&usize) -> bool) -> Option<Vec<usize>> {
    let connected = system.connected.as_ref()?;
    let vertices = connected.vertices(system.links());
    let mut choices_at = vec![Vec::new(); vertices];
    let mut other_ends = vec![0; vertices];
    for &vertex in system.given.links.iter().flatten() {
        other_ends[vertex as usize] += 1;
    }
    for (at, choice) in system.choices.iter().enumerate() {
        for &vertex in choice.links.iter().flatten() {
            if can_lead(&at) {
                choices_at[vertex as usize].push(at);
            } else {
                other_ends[vertex as usize] += 1;
            }
        }
    }
    let required = connected.required().iter().map(|&vertex| vertex as usize);
    let busiest =
        required.filter(|&vertex| other_ends[vertex] < 2).max_by_key(|&vertex| choices_at[vertex].len())?;
    Some(std::mem::take(&mut choices_at[busiest]))
}

impl Sieve for LeadSieve {
    fn sift(&self, found: Vec<Placement>, slice: &mut Slice) {
        let CaseSearch { system, subgroup, normaliser, leads, forbidden, side, .. } = &*self.case;
        if self.case.engine_ignores_links {
            slice.charge(100 * found.len() as u64);
            if !system.is_connected(found.iter().map(|choice| choice.index())) {
                return;
            }
        }
        let solution = system.solution(found.into_iter().map(Placement::index));
        let known = subgroup.others();
        let classified = match self.lead {
            Some(lead) => {
                leads::classify(&solution, leads[lead].challengers(&solution), known, normaliser, slice)
            }
            None => leads::classify(&solution, normaliser.others().iter().copied(), known, normaliser, slice),
        };
        let Some(symmetry) = classified else { return };
        if let Some((whole, outside)) = forbidden {
            slice.charge(40 * outside.len() as u64);
            if outside.iter().any(|&element| whole.fixes(element, &solution)) {
                return;
            }
        }
        slice.charge(if side.is_some() { 200 * solution.len() as u64 } else { 0 });
        let remarks = side.as_ref().map_or_else(|| Some(Remarks::default()), |side| (side.judge)(&solution));
        if let Some(Remarks { tag, trace }) = remarks {
            if let Some(trace) = trace {
                slice.found_trace(trace);
            }
            slice.found(Label { symmetry, tag }, || solution);
        }
    }

    fn placement(&self, choice: Placement) -> Placement {
        self.case.system.choices[choice.index()].placements[0]
    }
}
