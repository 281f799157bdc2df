//! A problem as clauses and sums over variables that are 0 or 1.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::base::error::{Error, Result};
use crate::base::sorting::grouped;
use crate::base::wording::printable;
use crate::model::{
    Bound, Choice, Connected, Constraint, Literal, Logic, Model, ORDERS, Placement, Size, Strictness, System,
    Term,
};

/// The most variables that may be spent on connectivity. The file then has about 200 MB.
const MAX_GATES: usize = 3_000_000;

#[derive(Default)]
pub struct Program {
    pub variables: Literal,
    /// The variables that stand for placements, with their names.
    pub names: BTreeMap<Literal, String>,
    /// Each needs one of its literals to hold. None is empty.
    pub clauses: Vec<Vec<Literal>>,
    pub sums: Vec<Sum>,
    pub objective: Option<Objective>,
    owners: FxHashMap<Placement, Literal>,
    /// The variable for "one of these", for each sorted list that has been asked for.
    gates: FxHashMap<Vec<Literal>, Literal>,
}

/// The weights of the variables that hold must add up to a number in a range. It has at least one term.
pub struct Sum {
    pub terms: Vec<Weighted>,
    pub least: u32,
    pub most: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Weighted {
    pub variable: Literal,
    pub weight: u32,
    /// See [`Choice::places`].
    pub places: [u32; ORDERS],
}

impl Weighted {
    fn once(variable: Literal) -> Self {
        Self { variable, weight: 1, places: [0; ORDERS] }
    }
}

pub struct Objective {
    pub is_most: bool,
    pub terms: Vec<Weighted>,
}

impl Program {
    /// The model must be the one for the size's exact number of pieces, if it has one.
    pub fn of(model: Model, size: Size, name: &dyn Fn(Placement) -> String) -> Result<Self> {
        let mut program = Self::default();
        let system = match size.exact() {
            Some(pieces) => model.system.with_cost_between(pieces, pieces),
            None => model.system,
        };
        // What is given has variables too, which must hold. The first bears the cost of all.
        let given = system.given.placements.iter().enumerate().map(|(at, &placement)| Choice {
            placements: vec![placement],
            cost: if at == 0 { system.given.cost } else { 0 },
            ..Choice::default()
        });
        let mut costs = Vec::new();
        for (at, Choice { placements, cost, places, .. }) in
            system.choices.iter().cloned().chain(given).enumerate()
        {
            let variable = program.variable();
            for placement in placements {
                program.owners.insert(placement, variable);
                if cost > 0 || placement.as_derived().is_none() {
                    program.names.insert(variable, printable(&name(placement)));
                }
            }
            if cost > 0 {
                costs.push(Weighted { variable, weight: cost, places });
            }
            if at >= system.choices.len() {
                program.clauses.push(vec![variable]);
            }
        }
        program.objective = size
            .is_optimum()
            .then_some(Objective { is_most: matches!(size, Size::Most { .. }), terms: costs });
        system.constraints.iter().for_each(|constraint| program.constrain(constraint, &system.choices));
        if let Some(connected) = &system.connected {
            program.connect(connected, &system)?;
        }
        if let Some(Strictness::Stated(state)) = model.side.as_ref().map(|side| &side.strictness) {
            state(&mut program);
        }
        Ok(program)
    }

    fn connect(&mut self, connected: &Connected, system: &System) -> Result<()> {
        if connected.gates(system.links()) > MAX_GATES {
            return Err(Error::TooLarge(format!(
                "to say that a solution is connected would take more than the limit of {MAX_GATES} variables; try a smaller board"
            )));
        }
        let always = self.all(Vec::new());
        let mut links = Vec::from_iter(system.given.links.iter().map(|link| (always, link)));
        for (variable, choice) in (1..).zip(&system.choices) {
            links.extend(choice.links.iter().map(|link| (variable, link)));
        }
        connected.state(&links, self);
        Ok(())
    }

    pub fn variable(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    fn constrain(&mut self, Constraint { bound, terms }: &Constraint, choices: &[Choice]) {
        let variable = |term: &Term| term.choice as Literal + 1;
        match *bound {
            Bound::AT_LEAST_ONE => self.require_any(terms.iter().map(variable).collect()),
            Bound::Sum { least, most } => {
                let weighted = |term: &Term| Weighted {
                    variable: variable(term),
                    weight: term.value,
                    places: choices[term.choice as usize].places,
                };
                let most = (most != Bound::UNLIMITED).then_some(most);
                self.sums.push(Sum { terms: terms.iter().map(weighted).collect(), least, most });
            }
            Bound::Agree => {
                let colours = grouped(terms.iter().map(|term| (term.value, variable(term))));
                let used = |(_, choices)| Weighted::once(self.any(choices));
                let terms = colours.into_iter().map(used).collect();
                self.sums.push(Sum { terms, least: 0, most: Some(1) });
            }
        }
    }
}

impl Logic for Program {
    fn has(&mut self, placement: Placement) -> Literal {
        self.any(self.owners.get(&placement).copied().into_iter().collect())
    }

    fn any(&mut self, mut literals: Vec<Literal>) -> Literal {
        literals.sort_unstable();
        literals.dedup();
        if let [only] = literals[..] {
            return only;
        } else if let Some(&gate) = self.gates.get(&literals) {
            return gate;
        }
        let gate = self.variable();
        self.clauses.extend(literals.iter().map(|&literal| vec![-literal, gate]));
        self.clauses.push([&literals[..], &[-gate]].concat());
        self.gates.insert(literals, gate);
        gate
    }

    fn at_least(&mut self, number: u32, literals: &[Literal]) -> Literal {
        let digits = match number as usize {
            0 => return self.all(Vec::new()),
            1 => literals.to_vec(),
            more if more > literals.len() => Vec::new(),
            more => {
                let mut terms: Vec<Weighted> = literals.iter().copied().map(Weighted::once).collect();
                self.count(&mut terms, more, 0).split_off(more - 1)
            }
        };
        self.any(digits)
    }

    fn require_any(&mut self, literals: Vec<Literal>) {
        let clause = if literals.is_empty() { vec![self.any(literals)] } else { literals };
        self.clauses.push(clause);
    }
}
