//! A partial loop, with a trail of its changes so that they can be taken back.
//!
//! The links so far make some strands, and each end of a strand knows the other, which is its mate. Each function that
//! changes the position says whether it can still lead to a solution. If not, it is fit only for [`Position::undo`].

use super::tables::Tables;
use crate::base::inlined::{InlineArray, InlineIterator};
use crate::model::{Bound, Vertex};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Live,
    Made,
    Banned,
}

#[derive(Clone, Copy)]
struct Spot {
    /// How many ends of links are here, up to 2.
    degree: u32,
    /// How many more the live choices have here.
    live_ends: u32,
    /// The other end of its strand, or itself if it has no link.
    mate: Vertex,
}

#[derive(Clone, Copy)]
struct Sum {
    made: u32,
    /// What the live choices could add, and how many they are.
    live: u32,
    live_choices: u32,
}

/// The figures that are saved whole at each branch.
#[derive(Clone, Copy)]
struct Totals {
    strands: u32,
    /// The required vertices that have no link yet.
    unvisited: u32,
    is_closed: bool,
    cost: u32,
    live_cost: u32,
    live_choices: u32,
}

/// A link that was laid, and the mates that its vertices had before.
#[derive(Clone, Copy)]
struct Laid {
    link: [Vertex; 2],
    mates: [Vertex; 2],
}

/// A point to go back to.
#[derive(Clone, Copy)]
pub struct Mark {
    decided: usize,
    laid: usize,
    totals: Totals,
}

pub struct Position<'a> {
    tables: &'a Tables,
    statuses: Vec<Status>,
    spots: Vec<Spot>,
    sums: Vec<Sum>,
    totals: Totals,
    /// The choices that are made or banned, in order.
    decided: Vec<u32>,
    laid: Vec<Laid>,
    /// The vertices that have changed since they were last looked at.
    changed: Vec<Vertex>,
    /// For [`Position::is_still_connectable`].
    is_reached: Vec<bool>,
    work: u64,
}

impl<'a> Position<'a> {
    /// The position with only the given links. It has yet to be propagated.
    pub fn start(tables: &'a Tables) -> Option<Self> {
        let vertices = tables.ends.len() as Vertex;
        let spot =
            |vertex| Spot { degree: 0, live_ends: tables.ends[vertex as usize].len() as u32, mate: vertex };
        let mut sums = Vec::new();
        for constraint in &tables.constraints {
            let live = match constraint.bound {
                Bound::Sum { .. } => constraint.terms.iter().map(|term| term.value).sum(),
                Bound::Agree => 0,
            };
            sums.push(Sum { made: 0, live, live_choices: constraint.terms.len() as u32 });
        }
        let totals = Totals {
            strands: 0,
            unvisited: tables.is_required.iter().filter(|&&is_required| is_required).count() as u32,
            is_closed: false,
            cost: 0,
            live_cost: tables.choices.iter().map(|choice| choice.cost).sum(),
            live_choices: tables.choices.len() as u32,
        };
        let mut position = Self {
            tables,
            statuses: vec![Status::Live; tables.choices.len()],
            spots: (0..vertices).map(spot).collect(),
            sums,
            totals,
            decided: Vec::new(),
            laid: Vec::new(),
            changed: (0..vertices).collect(),
            is_reached: Vec::new(),
            work: 0,
        };
        tables.given.iter().all(|&link| position.lay(link)).then_some(position)
    }

    pub fn live_choices(&self) -> u32 {
        self.totals.live_choices
    }

    /// The work since this was last called, in about nanoseconds.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    pub fn made(&self) -> impl Iterator<Item = u32> {
        self.decided.iter().copied().filter_inline(|&choice| self.statuses[choice as usize] == Status::Made)
    }

    /// For a position with no live choices.
    pub fn is_solution(&self) -> bool {
        let has_enough = |(at, sum): (u32, &Sum)| sum.made >= self.tables.range(at).0;
        self.totals.is_closed && self.totals.cost == self.tables.cost && (0..).zip(&self.sums).all(has_enough)
    }

    pub fn mark(&self) -> Mark {
        Mark { decided: self.decided.len(), laid: self.laid.len(), totals: self.totals }
    }

    pub fn undo(&mut self, mark: Mark) {
        for Laid { link, mates } in self.laid.drain(mark.laid..).rev() {
            for (vertex, mate) in link.into_iter().zip_inline(mates) {
                self.spots[vertex as usize].degree -= 1;
                self.spots[vertex as usize].mate = mate;
                self.spots[mate as usize].mate = vertex;
            }
        }
        for number in self.decided.drain(mark.decided..) {
            let choice = &self.tables.choices[number as usize];
            let was_made = self.statuses[number as usize] == Status::Made;
            self.statuses[number as usize] = Status::Live;
            for &vertex in choice.links.as_flattened() {
                self.spots[vertex as usize].live_ends += 1;
            }
            for &(constraint, value) in &choice.terms {
                let sum = &mut self.sums[constraint as usize];
                sum.live_choices += 1;
                if self.tables.constraints[constraint as usize].bound != Bound::Agree {
                    sum.live += value;
                    sum.made -= if was_made { value } else { 0 };
                }
            }
        }
        self.totals = mark.totals;
        self.changed.clear();
    }

    pub fn ban(&mut self, number: u32) -> bool {
        match self.statuses[number as usize] {
            Status::Live => self.decide(number, Status::Banned),
            status => status == Status::Banned,
        }
    }

    pub fn make(&mut self, number: u32) -> bool {
        if self.statuses[number as usize] != Status::Live {
            return self.statuses[number as usize] == Status::Made;
        }
        let choice = &self.tables.choices[number as usize];
        self.totals.cost += choice.cost;
        self.decide(number, Status::Made)
            && choice.links.iter().all(|&link| self.lay(link))
            && choice.terms.iter().all(|&(constraint, value)| self.ban_rivals(constraint, value))
    }

    /// Takes a choice out of the live ones.
    #[inline(always)]
    fn decide(&mut self, number: u32, status: Status) -> bool {
        let choice = &self.tables.choices[number as usize];
        self.statuses[number as usize] = status;
        self.decided.push(number);
        self.totals.live_choices -= 1;
        self.totals.live_cost -= choice.cost;
        self.work += 4 + 8 * choice.links.len() as u64 + 4 * choice.terms.len() as u64;
        for &vertex in choice.links.as_flattened() {
            let spot = &mut self.spots[vertex as usize];
            spot.live_ends -= 1;
            // A ban forces nothing at a vertex that is full, or that still has links to spare.
            if status == Status::Made || (spot.degree < 2 && spot.degree + spot.live_ends <= 2) {
                self.changed.push(vertex);
            }
        }
        let mut is_possible = true;
        for &(constraint, value) in &choice.terms {
            let sum = &mut self.sums[constraint as usize];
            sum.live_choices -= 1;
            if let Bound::Sum { least, most } = self.tables.constraints[constraint as usize].bound {
                sum.live -= value;
                sum.made += if status == Status::Made { value } else { 0 };
                is_possible &= sum.made <= most && sum.made + sum.live >= least;
            }
        }
        is_possible
    }

    /// Bans the choices that a constraint no longer has room for, now that one with this value is made.
    fn ban_rivals(&mut self, number: u32, value: u32) -> bool {
        let constraint = &self.tables.constraints[number as usize];
        let made = self.sums[number as usize].made;
        self.work += constraint.terms.len() as u64;
        for term in &constraint.terms {
            let is_rival = match constraint.bound {
                Bound::Sum { most, .. } => term.value > most - made,
                Bound::Agree => term.value != value,
            };
            let is_live = self.statuses[term.choice as usize] == Status::Live;
            if is_rival && is_live && !self.decide(term.choice, Status::Banned) {
                return false;
            }
        }
        true
    }

    fn lay(&mut self, link: [Vertex; 2]) -> bool {
        let [one, other] = link.map_inline(|vertex| self.spots[vertex as usize]);
        let is_own_loop = link[0] == link[1];
        if self.totals.is_closed || one.degree == 2 || other.degree == 2 || (is_own_loop && one.degree > 0) {
            return false;
        }
        self.laid.push(Laid { link, mates: [one.mate, other.mate] });
        for vertex in link {
            let spot = &mut self.spots[vertex as usize];
            self.totals.unvisited -= u32::from(spot.degree == 0 && self.tables.is_required[vertex as usize]);
            spot.degree += 1;
        }
        if one.mate == link[1] {
            self.totals.is_closed = true;
            let other_strands = if is_own_loop { self.totals.strands } else { self.totals.strands - 1 };
            return other_strands == 0 && self.totals.unvisited == 0;
        }
        self.totals.strands = self.totals.strands + 1 - one.degree - other.degree;
        self.spots[one.mate as usize].mate = other.mate;
        self.spots[other.mate as usize].mate = one.mate;
        self.changed.push(one.mate);
        true
    }

    /// Makes and bans whatever the vertices that have changed leave no choice about.
    pub fn propagate(&mut self) -> bool {
        while let Some(vertex) = self.changed.pop() {
            if !self.look_at(vertex) {
                return false;
            }
        }
        if self.totals.is_closed && self.totals.live_choices > 0 {
            self.work += self.statuses.len() as u64;
            for (number, choice) in (0..).zip(&self.tables.choices) {
                let is_useless = self.statuses[number as usize] == Status::Live && !choice.links.is_empty();
                if is_useless && !self.ban(number) {
                    return false;
                }
            }
            self.changed.clear();
        }
        (self.totals.cost..=self.totals.cost + self.totals.live_cost).contains(&self.tables.cost)
    }

    #[inline(always)]
    fn look_at(&mut self, vertex: Vertex) -> bool {
        let Spot { degree, live_ends, mate } = self.spots[vertex as usize];
        let is_needy = self.is_needy(vertex);
        if live_ends == 0 || (is_needy && degree + live_ends < 2) {
            return !is_needy;
        }
        let is_forced = is_needy && degree + live_ends == 2;
        let is_barred = degree == 2 || degree + live_ends < 2;
        // A link to its mate would close the loop, and leave the other strands or vertices out.
        let must_stay_open = degree == 1 && (self.totals.strands > 1 || self.totals.unvisited > 0);
        if !(is_forced || is_barred || must_stay_open) {
            return true;
        }
        let ends = &self.tables.ends[vertex as usize];
        self.work += ends.len() as u64;
        for end in ends {
            let is_possible = if self.statuses[end.choice as usize] != Status::Live {
                true
            } else if is_forced {
                self.make(end.choice)
            } else if is_barred || end.far == mate {
                self.decide(end.choice, Status::Banned)
            } else {
                true
            };
            if !is_possible {
                return false;
            }
        }
        true
    }

    /// Whether the vertex must have another link.
    #[inline(always)]
    fn is_needy(&self, vertex: Vertex) -> bool {
        match self.spots[vertex as usize].degree {
            0 => self.tables.is_required[vertex as usize],
            degree => degree == 1,
        }
    }

    /// Whether live links and strands still join up all the vertices that need a link, with room for the cost.
    pub fn is_still_connectable(&mut self) -> bool {
        let vertices = self.spots.len() as Vertex;
        let Some(first) = (0..vertices).find(|&vertex| self.is_needy(vertex)) else { return true };
        self.is_reached.clear();
        self.is_reached.resize(self.spots.len(), false);
        self.is_reached[first as usize] = true;
        self.changed.push(first);
        let mut free_ends = 0;
        while let Some(vertex) = self.changed.pop() {
            let Spot { degree, mate, .. } = self.spots[vertex as usize];
            let ends = &self.tables.ends[vertex as usize];
            free_ends += 2 - degree;
            self.work += 4 + 2 * ends.len() as u64;
            let live = ends.iter().filter(|end| self.statuses[end.choice as usize] == Status::Live);
            for next in live.map(|end| end.far).chain([mate]) {
                if !std::mem::replace(&mut self.is_reached[next as usize], true) {
                    self.changed.push(next);
                }
            }
        }
        let has_room = |rate: u32| self.totals.cost + rate * (free_ends / 2) >= self.tables.cost;
        self.tables.cost_of_a_link.is_none_or(has_room)
            && (first..vertices).all(|vertex| self.is_reached[vertex as usize] || !self.is_needy(vertex))
    }

    /// A live choice at the needy vertex or the unmet constraint that has the fewest, and how many that has. If nothing is
    /// needy, it is any live choice.
    pub fn scarcest(&mut self) -> Option<(u32, u32)> {
        if self.totals.live_choices == 0 {
            return None;
        }
        self.work += 10 + (self.spots.len() + self.sums.len()) as u64;
        let is_live = |&choice: &u32| self.statuses[choice as usize] == Status::Live;
        // An unvisited vertex needs two of its links, so it is less pressing than a strand's end with as many.
        let width = |&vertex: &Vertex| {
            let Spot { degree, live_ends, .. } = self.spots[vertex as usize];
            live_ends + 1 - degree
        };
        let needy = (0..self.spots.len() as Vertex).filter(|&vertex| self.is_needy(vertex));
        // The forced links have been laid, so no vertex has fewer than two choices.
        let vertex = needy.clone().find(|vertex| width(vertex) <= 2).or_else(|| needy.min_by_key(width));
        let unmet = (0..).zip(&self.sums).filter(|&(at, sum)| sum.made < self.tables.range(at).0);
        let constraint = unmet.map(|(at, sum)| (sum.live_choices, at)).min();
        match (vertex, constraint) {
            (_, Some((options, at)))
                if vertex.is_none_or(|vertex| options < width(&vertex)) && options > 0 =>
            {
                let terms = &self.tables.constraints[at as usize].terms;
                Some((terms.iter().map(|term| term.choice).find(is_live)?, options))
            }
            (Some(vertex), _) => {
                let ends = &self.tables.ends[vertex as usize];
                Some((ends.iter().map(|end| end.choice).find(is_live)?, width(&vertex)))
            }
            (None, _) => Some(((0..self.statuses.len() as u32).find(is_live)?, self.totals.live_choices)),
        }
    }
}
