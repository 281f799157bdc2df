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
    /// The open flag that has each future.
    by_future: FxHashMap<u32, usize>,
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
        flag.uses.iter().for_each(|used| homes[used.choice as usize].push(number));
    }
    for (sum, number) in sums.iter().zip(flags.len() as u32..) {
        sum.choices().for_each(|choice| homes[choice].push(number));
    }
    let with_field = |sum: &'_ Constraint| match sum.bound {
        Bound::Sum { least, most } => {
            let cap = if most == Bound::UNLIMITED { least } else { most };
            Some(Field { slot: 0, least: least.into(), most: most.into(), cap: cap.into() })
        }
        Bound::Agree => None,
    };
    let sums = sums.into_iter().map(|sum| Some((sum, with_field(sum)?))).collect::<Option<_>>()?;
    let (statuses, by_future, free) =
        (vec![Status::Unopened; flags.len()], Default::default(), BTreeSet::new());
    let mut planner = Planner { system, aim, flags, statuses, by_future, sums, homes, free, width: 0 };
    let (mut steps, mut start) = (Vec::new(), 0);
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
                    && used.yields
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
            step.begins.push((slot, across));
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
        self.free.extend(&step.ends);
        step.moves.iter_mut().for_each(|next| next.effects.sort_unstable());
        // No move can leave a need that both begins and ends here.
        let is_stuck =
            |&(effect, slot): &(Effect, usize)| effect == Effect::NeedsClear && step.opens.contains(&slot);
        step.moves.retain(|next| !next.effects.iter().any(is_stuck));
        step
    }

    /// Takes a flag past its uses in one step.
    fn pass_flag(&mut self, number: usize, choices: &Range<usize>, step: &mut Step) {
        let Flag { kind, ref uses, price, ref futures } = self.flags[number];
        let [from, to] =
            [choices.start, choices.end].map(|end| uses.partition_point(|used| (used.choice as usize) < end));
        let (is_last, future) = (to == uses.len(), futures.get(to).copied());
        let across = self.system.choices[uses[uses.len() - 1].choice as usize].places[1].saturating_add(1);
        let twin = future.and_then(|future| self.by_future.get(&future)).copied();
        let twin_slot = twin
            .and_then(|twin| if let Status::Open(open) = self.statuses[twin] { Some(open) } else { None });
        let (own, is_new) = match (std::mem::replace(&mut self.statuses[number], Status::Gone), twin_slot) {
            (Status::Gone, _) => return,
            (Status::Open(own), _) => (own, false),
            (Status::Unopened, Some(twin)) if kind == Kind::Ban => (twin, true),
            (Status::Unopened, _) => (Priced { slot: self.take_slots(1, across, step), price }, true),
        };
        if is_new && kind == Kind::Need {
            step.opens.push(own.slot);
        }
        let mut flips = vec![false; step.moves.len()];
        for used in &self.flags[number].uses[from..to] {
            let at = 1 + used.choice as usize - choices.start;
            let next = &mut step.moves[at];
            flips[at] = used.flips;
            if used.yields && !is_new {
                next.effects.push((Effect::NeedsClear, own.slot));
            }
            if used.flips && kind == Kind::Need {
                next.effects.push((Effect::Clears, own.slot));
                next.refunds.extend((own.price > 0).then_some(own));
            } else if used.flips && !is_last {
                next.effects.push((Effect::Raises, own.slot));
            }
        }
        if is_last {
            for (next, flips) in step.moves.iter_mut().zip(flips) {
                next.effects.push((Effect::Clears, own.slot));
                match kind {
                    Kind::Need if !flips => next.effects.push((Effect::NeedsClear, own.slot)),
                    Kind::Exact if !flips => next.effects.push((Effect::NeedsRaised, own.slot)),
                    Kind::Need | Kind::Exact | Kind::Ban => {}
                }
            }
            step.ends.push(own.slot);
        } else if let Some((twin, same)) = twin.zip(twin_slot) {
            if same.slot != own.slot {
                step.joins.push([own, same]);
                self.statuses[twin] = Status::Open(Priced { price: same.price + own.price, ..same });
                step.ends.push(own.slot);
            }
        } else {
            self.statuses[number] = Status::Open(own);
            self.by_future.extend(future.map(|future| (future, number)));
        }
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
            step.closes.push(field);
            step.ends.extend(field.slots());
        }
    }
}
