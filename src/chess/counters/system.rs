//! A chess problem as a system of yes-or-no choices, in parts that do not affect each other.
//!
//! An arrangement that a group of motions fixes is a union of orbits, so each orbit of cells is one
//! choice. Covering a target asks for one of some choices, and not guarding forbids some pairs.

use crate::board::{Cell, Motion};
use crate::chess::rules::Rules;

/// What is asked of an arrangement, beyond its pins and its number of pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    Cover,
    Span,
    Dominate,
    /// Both at once, which can be only if no piece stands on a target.
    SpanAndDominate,
    Unguard,
}

impl Demand {
    fn is_independent(self) -> bool {
        matches!(self, Self::Span | Self::SpanAndDominate | Self::Unguard)
    }

    fn occupying_covers(self) -> bool {
        matches!(self, Self::Cover | Self::Span)
    }
}

/// Choices that are tied together, numbered from 0.
#[derive(Clone, Default)]
pub struct Part {
    /// The cells that each choice fills.
    pub choices: Vec<Vec<Cell>>,
    /// Sets of choices, each sorted. A solution takes at least one from each.
    pub needs: Vec<Vec<u32>>,
    /// Pairs of choices, the lesser first. No solution takes both.
    pub clashes: Vec<[u32; 2]>,
}

pub struct System {
    /// The pieces that every solution has.
    pub pins: u32,
    pub parts: Vec<Part>,
}

impl System {
    /// The pieces that all the choices together would place.
    pub fn room(&self) -> u32 {
        self.parts.iter().map(Part::room).sum()
    }
}

/// A problem with its table of moves.
pub struct Graph<'a> {
    pub rules: &'a Rules,
    /// For each cell of the box, those from which a piece guards it.
    guardians: Vec<Vec<Cell>>,
}

/// What an orbit may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Open,
    Pinned,
    Barred,
}

impl<'a> Graph<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let mut guardians = vec![Vec::new(); rules.board.box_len()];
        rules.board.cells().for_each(|cell| guardians[rules.board.index(cell)] = rules.guardians(cell));
        Self { rules, guardians }
    }

    /// The arrangements that a group's motions fix, or `None` if there plainly are none.
    pub fn system(&self, demand: Demand, motions: &[Motion]) -> Option<System> {
        let (rules, board) = (self.rules, &self.rules.board);
        let (orbits, orbit_of) = self.orbits(motions);
        let guardians = |orbit: usize| {
            self.guardians[board.index(orbits[orbit][0])].iter().map(|&cell| orbit_of[board.index(cell)])
        };
        let mut clashes = Vec::new();
        for orbit in (0..orbits.len()).filter(|_| demand.is_independent()) {
            clashes.extend(guardians(orbit).map(|other| [other.min(orbit as u32), other.max(orbit as u32)]));
        }
        let statuses = self.statuses(&orbits, &clashes)?;
        let is = |status, orbit: &u32| statuses[*orbit as usize] == status;
        clashes.retain(|pair| pair.iter().all(|orbit| is(Status::Open, orbit)));
        let mut needs = Vec::new();
        for orbit in (0..orbits.len()).filter(|&orbit| rules.is_target(orbits[orbit][0])) {
            let own = demand.occupying_covers().then_some(orbit as u32);
            let mut need: Vec<u32> = guardians(orbit).chain(own).collect();
            if !need.iter().any(|orbit| is(Status::Pinned, orbit)) {
                need.retain(|orbit| is(Status::Open, orbit));
                need.first()?;
                needs.push(need);
            }
        }
        let open = (0..orbits.len() as u32).filter(|orbit| is(Status::Open, orbit));
        let parts = Part { choices: orbits, needs, clashes }.split(open);
        Some(System { pins: rules.pins.len() as u32, parts })
    }

    /// The orbits, and the number of each cell's.
    fn orbits(&self, motions: &[Motion]) -> (Vec<Vec<Cell>>, Vec<u32>) {
        let board = &self.rules.board;
        let (mut orbits, mut orbit_of) = (Vec::new(), vec![u32::MAX; board.box_len()]);
        for cell in board.cells() {
            if orbit_of[board.index(cell)] == u32::MAX {
                let orbit = sorted(motions.iter().map(|motion| motion.apply(cell)));
                orbit.iter().for_each(|&image| orbit_of[board.index(image)] = orbits.len() as u32);
                orbits.push(orbit);
            }
        }
        (orbits, orbit_of)
    }

    /// What each orbit may hold, or `None` if a pin is barred.
    fn statuses(&self, orbits: &[Vec<Cell>], clashes: &[[u32; 2]]) -> Option<Vec<Status>> {
        let pinned = |orbit: usize| self.rules.is_pinned(orbits[orbit][0]);
        let mut barred: Vec<bool> = orbits.iter().map(|orbit| !self.rules.is_allowed(orbit[0])).collect();
        for [one, other] in clashes.iter().map(|pair| pair.map(|orbit| orbit as usize)) {
            barred[one] |= one == other || pinned(other);
            barred[other] |= pinned(one);
        }
        let status = |orbit| match (pinned(orbit), barred[orbit]) {
            (true, true) => None,
            (true, false) => Some(Status::Pinned),
            (false, true) => Some(Status::Barred),
            (false, false) => Some(Status::Open),
        };
        (0..orbits.len()).map(status).collect()
    }
}

impl Part {
    /// The pieces that one choice places.
    pub fn weight(&self, choice: usize) -> u32 {
        self.choices[choice].len() as u32
    }

    pub fn room(&self) -> u32 {
        self.choices.iter().map(|cells| cells.len() as u32).sum()
    }

    /// The connected parts of these choices, which must be all that the needs and clashes name.
    fn split(mut self, choices: impl Iterator<Item = u32>) -> Vec<Self> {
        let mut leaders: Vec<u32> = (0..self.choices.len() as u32).collect();
        for tied in self.needs.iter().map(|need| &need[..]).chain(self.clashes.iter().map(|pair| &pair[..])) {
            for &choice in &tied[1..] {
                let (one, other) = (leader(&mut leaders, tied[0]), leader(&mut leaders, choice));
                leaders[one.max(other) as usize] = one.min(other);
            }
        }
        let mut parts: Vec<Self> = Vec::new();
        let (mut part_of, mut numbers) = (vec![0; leaders.len()], vec![0; leaders.len()]);
        for choice in choices {
            let first = leader(&mut leaders, choice);
            let part = if first == choice { parts.len() } else { part_of[first as usize] };
            parts.resize_with(parts.len().max(part + 1), Self::default);
            part_of[choice as usize] = part;
            numbers[choice as usize] = parts[part].choices.len() as u32;
            parts[part].choices.push(std::mem::take(&mut self.choices[choice as usize]));
        }
        let number = |choice: u32| numbers[choice as usize];
        for need in self.needs {
            parts[part_of[need[0] as usize]].needs.push(sorted(need.into_iter().map(number)));
        }
        for pair in sorted(self.clashes) {
            parts[part_of[pair[0] as usize]].clashes.push(pair.map(number));
        }
        parts
    }

    /// The same part with each choice moved to its place in this list.
    pub fn reordered(&self, places: &[u32]) -> Self {
        let place = |choice: u32| places[choice as usize];
        let mut choices = vec![Vec::new(); places.len()];
        self.choices.iter().zip(places).for_each(|(cells, &at)| choices[at as usize] = cells.clone());
        let pair = |&[one, other]: &[u32; 2]| [place(one).min(place(other)), place(one).max(place(other))];
        Self {
            choices,
            needs: sorted(self.needs.iter().map(|need| sorted(need.iter().copied().map(place)))),
            clashes: sorted(self.clashes.iter().map(pair)),
        }
    }
}

/// The least choice that is known to be tied to this one.
fn leader(leaders: &mut [u32], mut choice: u32) -> u32 {
    while leaders[choice as usize] != choice {
        leaders[choice as usize] = leaders[leaders[choice as usize] as usize];
        choice = leaders[choice as usize];
    }
    choice
}

fn sorted<T: Ord>(members: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut members: Vec<T> = members.into_iter().collect();
    members.sort_unstable();
    members.dedup();
    members
}
