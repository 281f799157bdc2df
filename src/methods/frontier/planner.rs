//! From a system to its plan. Two flags with the same uses left are the same flag from then on, and share a slot.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::flags::{Flag, Kind, Use, flags};
use super::linking::add_links;
use super::plan::{Aim, Effect, Field, Move, Plan, Priced, Step};
use crate::base::sorting::Arrange;
use crate::model::{Bound, Constraint, System};

#[derive(Clone, Copy)]
enum Status {
    Unopened,
    Open(Priced),
    /// Ended, or joined to another.
    Gone,
}

/// A plan in the making.
struct Planner<'a> {
    system: &'a System,
    aim: Aim,
    flags: Vec<Flag>,
    statuses: Vec<Status>,
    /// The open flag that has each suffix of uses left.
    by_suffix: FxHashMap<u32, usize>,
    sums: Vec<(&'a Constraint, Field)>,
    /// For each choice, the flags and then the sums that it is in, numbered together.
    homes: Vec<Vec<u32>>,
    /// The slots below `width` that are not in use.
    free: BTreeSet<usize>,
    width: usize,
}

/// The plan for a system in the order that it has, unless its frontier has over `most_slots`.
pub fn plan(system: &System, aim: Aim, prices: &[u64], most_slots: usize) -> Option<Plan> {
    let (flags, sums) = flags(system, prices);
    let mut homes = vec![Vec::new(); system.choices.len()];
    for (flag, number) in flags.iter().zip(0..) {
        for used in &flag.uses {
            homes[used.choice as usize].push(number);
        }
    }
    for (sum, number) in sums.iter().zip(flags.len() as u32..) {
        for choice in sum.choices() {
            homes[choice].push(number);
        }
    }
    let with_field = |sum: &'_ Constraint| match sum.bound {
        Bound::Sum { least, most } => {
            let cap = if most == Bound::UNLIMITED { least } else { most };
            Some(Field { slot: 0, least: least.into(), most: most.into(), cap: cap.into() })
        }
        Bound::Agree => None,
    };
    let sums = sums.into_iter().map(|sum| Some((sum, with_field(sum)?))).collect::<Option<_>>()?;
    let statuses = vec![Status::Unopened; flags.len()];
    let mut planner = Planner {
        system,
        aim,
        flags,
        statuses,
        by_suffix: FxHashMap::default(),
        sums,
        homes,
        free: BTreeSet::new(),
        width: 0,
    };
    let mut steps = Vec::new();
    let mut start = 0;
    while start < system.choices.len() {
        let end = planner.end_of_step(start);
        steps.push(planner.step(start..end));
        if planner.width > most_slots {
            return None;
        }
        start = end;
    }
    let mut plan = Plan { steps, floor: prices.iter().sum(), width: planner.width, labels: None };
    if system.is_impossible() {
        plan.steps = vec![Step::default()];
    } else if let Some(connected) = &system.connected {
        add_links(&mut plan, system, connected, most_slots - planner.width)?;
    }
    Some(plan)
}

impl Planner<'_> {
    /// A step takes the choices at one place, such as the tiles whose first cell it is, as far as they exclude each other.
    fn end_of_step(&self, start: usize) -> usize {
        let choices = &self.system.choices;
        let run = |flag: &Flag| {
            let uses = flag.uses[flag.uses.partition_point(|used| (used.choice as usize) < start)..].iter();
            let is_next = |&(used, choice): &(&Use, usize)| {
                used.choice as usize == choice
                    && used.flips
                    && used.requires_clear
                    && choices[choice].places[0] == choices[start].places[0]
            };
            uses.zip(start..).take_while(is_next).count()
        };
        let flags = self.homes[start].iter().filter_map(|&home| self.flags.get(home as usize));
        start + flags.map(run).fold(1, usize::max)
    }

    /// The first run of so many free slots within one word, now in use.
    fn take_slots(&mut self, count: usize, across: u32, step: &mut Step) -> usize {
        let is_free = |slot| slot >= self.width || self.free.contains(&slot);
        let fits = |&first: &usize| first % 64 + count <= 64 && (first..first + count).all(is_free);
        let first = self.free.iter().copied().chain(self.width..).find(fits).expect("slots never run out");
        self.free.extend(self.width..first);
        self.width = self.width.max(first + count);
        for slot in first..first + count {
            self.free.remove(&slot);
            step.new_slots.push((slot, across));
        }
        first
    }

    fn step(&mut self, choices: Range<usize>) -> Step {
        let cost = |choice: usize| self.system.choices[choice].cost;
        let all: u32 = choices.clone().map(cost).sum();
        let taking = |choice: Option<usize>| {
            let cost = choice.map_or(0, cost);
            Move {
                choice: choice.map(|choice| choice as u32),
                cost: if self.aim == Aim::Fewest { cost } else { all - cost },
                ..Move::default()
            }
        };
        let moves = [None].into_iter().chain(choices.clone().map(Some)).map(taking).collect();
        let mut step = Step { moves, ..Step::default() };
        let mut homes: Vec<usize> =
            self.homes[choices.clone()].iter().flatten().map(|&home| home as usize).collect();
        // The flags that are open go first, so that a new one finds any that it can join.
        homes.arrange_by_key(|&home| (!matches!(self.statuses.get(home), Some(Status::Open(_))), home));
        homes.dedup();
        for home in homes {
            match home.checked_sub(self.flags.len()) {
                None => self.pass_flag(home, &choices, &mut step),
                Some(sum) => self.pass_sum(sum, &choices, &mut step),
            }
        }
        self.free.extend(&step.freed_slots);
        for taking in &mut step.moves {
            taking.effects.sort_unstable();
        }
        // No move can leave unmet a cover constraint that both begins and ends here.
        let is_stuck = |&(effect, slot): &(Effect, usize)| {
            effect == Effect::RequiresClear && step.new_covers.contains(&slot)
        };
        step.moves.retain(|next| !next.effects.iter().any(is_stuck));
        step
    }

    /// Takes a flag past its uses in one step. It gets a slot if it is new, and afterwards it ends, stays open, or joins
    /// a *twin*, which is an open flag with the same uses left.
    fn pass_flag(&mut self, number: usize, choices: &Range<usize>, step: &mut Step) {
        let Flag { kind, ref uses, price, ref suffixes } = self.flags[number];
        let first_use = uses.partition_point(|used| (used.choice as usize) < choices.start);
        let later_use = uses.partition_point(|used| (used.choice as usize) < choices.end);
        let suffix = suffixes.get(later_use).copied();
        let twin = suffix.and_then(|suffix| self.open_flag_with(suffix));
        let across = self.system.choices[uses[uses.len() - 1].choice as usize].places[1].saturating_add(1);
        let is_last = later_use == uses.len();

        let status = std::mem::replace(&mut self.statuses[number], Status::Gone);
        let own = match (status, twin) {
            (Status::Gone, _) => return,
            (Status::Open(own), _) => own,
            // A new ban can raise its twin's slot at once.
            (Status::Unopened, Some((_, twins))) if kind == Kind::Ban => twins,
            (Status::Unopened, _) => Priced { slot: self.take_slots(1, across, step), price },
        };
        let is_new = matches!(status, Status::Unopened);
        let passage = Passage { kind, own, is_new, is_last };
        passage.add_effects(&self.flags[number].uses[first_use..later_use], choices.start, step);

        if is_last {
            step.freed_slots.push(own.slot);
        } else if let Some((twin, twins)) = twin {
            if twins.slot != own.slot {
                step.joins.push([own, twins]);
                self.statuses[twin] = Status::Open(Priced { price: twins.price + own.price, ..twins });
                step.freed_slots.push(own.slot);
            }
        } else {
            self.statuses[number] = Status::Open(own);
            if let Some(suffix) = suffix {
                self.by_suffix.insert(suffix, number);
            }
        }
    }

    /// The open flag that has just this suffix of uses left, and its slot.
    fn open_flag_with(&self, suffix: u32) -> Option<(usize, Priced)> {
        let flag = *self.by_suffix.get(&suffix)?;
        if let Status::Open(slot) = self.statuses[flag] { Some((flag, slot)) } else { None }
    }

    /// Takes a sum past its terms in one step.
    fn pass_sum(&mut self, number: usize, choices: &Range<usize>, step: &mut Step) {
        let (Constraint { terms, .. }, mut field) = self.sums[number];
        let [from, to] = [choices.start, choices.end]
            .map(|end| terms.partition_point(|term| (term.choice as usize) < end));
        if from == 0 {
            field.slot = self.take_slots(field.width(), 0, step);
            self.sums[number].1 = field;
        }
        for term in &terms[from..to] {
            step.moves[1 + term.choice as usize - choices.start].adds.push((field, term.value.into()));
        }
        if to == terms.len() {
            step.finished_sums.push(field);
            step.freed_slots.extend(field.slots());
        }
    }
}

/// One flag on its way through one step.
struct Passage {
    kind: Kind,
    own: Priced,
    /// Whether this step has its first use, and whether it has its last.
    is_new: bool,
    is_last: bool,
}

impl Passage {
    /// Tells each of the step's moves what it does with the flag's slot. The step starts at `first_choice`.
    fn add_effects(&self, uses: &[Use], first_choice: usize, step: &mut Step) {
        let Self { kind, own, is_new, is_last } = *self;
        if is_new && kind == Kind::Cover {
            step.new_covers.push(own.slot);
        }
        let mut flips = vec![false; step.moves.len()];
        for used in uses {
            // The first move takes nothing.
            let at = 1 + used.choice as usize - first_choice;
            let taking = &mut step.moves[at];
            flips[at] = used.flips;
            if used.requires_clear && !is_new {
                taking.effects.push((Effect::RequiresClear, own.slot));
            }
            if used.flips && kind == Kind::Cover {
                taking.effects.push((Effect::Clears, own.slot));
                if own.price > 0 {
                    taking.refunds.push(own);
                }
            } else if used.flips && !is_last {
                taking.effects.push((Effect::Raises, own.slot));
            }
        }
        if !is_last {
            return;
        }
        // A move that does not meet the constraint itself can be made only if an earlier one did.
        for (taking, flips) in step.moves.iter_mut().zip(flips) {
            taking.effects.push((Effect::Clears, own.slot));
            match kind {
                Kind::Cover if !flips => taking.effects.push((Effect::RequiresClear, own.slot)),
                Kind::Exact if !flips => taking.effects.push((Effect::RequiresRaised, own.slot)),
                Kind::Cover | Kind::Exact | Kind::Ban => {}
            }
        }
    }
}
