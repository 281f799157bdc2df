//! Which solution stands for its class, and what follows for a partial position.
//!
//! The cells are ranked, orbit by orbit. Of two images of a solution, the better has a piece on
//! the first cell at which they differ, and the best of all is the representative. So its first
//! piece leads its orbit, and only motions that bring another piece there can give a better image.

use std::cmp::{Ordering, Reverse};
use std::ops::Range;

use super::graph::{Graph, Vertex};
use crate::board::{Bits, Cell, Motion, SymmetryType, Topology, Turn, cell_list};
use crate::chess::rules::Rules;

pub struct Ranking {
    /// The cells where a piece may stand and none is pinned, the first first.
    order: Vec<Vertex>,
    /// For each place in `order`, the place just past its orbit.
    orbit_ends: Vec<usize>,
    /// For each cell, the motions that take the leader of its orbit there, less the identity.
    arrivals: Vec<Vec<Mover>>,
    /// For each turn and each place in `order`, where in `grid` the turn's first motion takes that cell.
    turned: [Vec<u32>; 8],
    /// The box twice over in each direction, so that a shift is an addition.
    grid: Vec<Vertex>,
    /// The type of a solution that the whole group fixes.
    whole: SymmetryType,
    /// Whether no motion moves a ranked cell.
    is_trivial: bool,
}

/// A motion as a turn and an offset into [`Ranking::grid`].
#[derive(Clone, Copy)]
struct Mover {
    turn: Turn,
    shift: u32,
}

/// What symmetry says of a partial position.
pub enum Standing<const W: usize> {
    /// An image is better so far. Every representative has a piece on one of these free cells, of
    /// which there may be none.
    Behind(Bits<W>),
    /// Some motion keeps the position as it is. Deciding this cell, the first that is free, will
    /// cut images away.
    Tied(usize),
    /// It leads every image, but some could still overtake it. Deciding this cell helps to settle that.
    Ahead(usize),
    Open,
}

impl Ranking {
    /// Ranks first the cells most likely to have a piece: those that cover the most, or rule out the
    /// fewest. Each orbit goes by distance from its first cell.
    pub fn new(rules: &Rules, graph: &Graph) -> Self {
        let (board, motions) = (&rules.board, rules.group.motions());
        let height = 2 * board.ranks();
        let spot = |cell: Cell| (cell.file * height + cell.rank) as u32;
        let vertex = |cell| graph.vertex(cell).unwrap_or(0);
        let doubled =
            (0..2 * board.files()).flat_map(|file| (0..height).map(move |rank| Cell::new(file, rank)));
        let grid = doubled.map(|cell| vertex(board.wrap(cell)) as Vertex).collect();
        let firsts = Turn::ALL.map(|turn| motions.iter().find(|motion| motion.turn == turn));
        let mover = |motion: &Motion| {
            let first = firsts[motion.turn as usize].unwrap_or(motion);
            let shift = board.wrap(Cell::A1 + (motion.apply(Cell::A1) - first.apply(Cell::A1)));
            Mover { turn: motion.turn, shift: spot(shift) }
        };

        let mut cells: Vec<usize> = graph.stands.iter().map(|&cell| cell as usize).collect();
        cells.retain(|&cell| !rules.is_pinned(graph.cells[cell]));
        cells.sort_by_key(|&cell| (Reverse(graph.covers[cell].len()), graph.rivals[cell].len()));
        let (mut order, mut orbit_ends) = (Vec::new(), Vec::new());
        let mut arrivals = vec![Vec::new(); graph.cells.len()];
        let mut ranked = vec![false; graph.cells.len()];
        for leader in cells {
            if ranked[leader] {
                continue;
            }
            let from = graph.cells[leader];
            let mut orbit = vec![leader];
            for motion in &motions[1..] {
                let image = vertex(motion.apply(from));
                arrivals[image].push(mover(motion));
                orbit.push(image);
            }
            orbit.sort_by_cached_key(|&cell| (distance(rules, from, graph.cells[cell]), cell));
            orbit.dedup();
            orbit.iter().for_each(|&cell| ranked[cell] = true);
            order.extend(orbit.iter().map(|&cell| cell as Vertex));
            orbit_ends.resize(order.len(), order.len());
        }
        let turned = firsts.map(|first| {
            let image = |motion: &Motion, cell: Vertex| spot(motion.apply(graph.cells[cell as usize]));
            order.iter().filter_map(|&cell| Some(image(first?, cell))).collect()
        });
        let is_trivial = orbit_ends.iter().zip(1..).all(|(&end, next)| end == next);
        Self {
            order,
            orbit_ends,
            arrivals,
            turned,
            grid,
            whole: rules.group.symmetry_type(motions),
            is_trivial,
        }
    }

    pub fn rule(&self, graph: &Graph) -> String {
        let cells = cell_list(self.order.iter().map(|&cell| graph.cells[cell as usize]), " ");
        format!(
            "of two images, prefer the one with a piece on the first of these cells at which they differ: {cells}"
        )
    }

    /// Takes from `free` the cells that no representative with these men can use, and counts its `steps`.
    #[inline(never)]
    pub fn narrow<const W: usize>(&self, men: &Bits<W>, free: &mut Bits<W>, steps: &mut u64) -> Standing<W> {
        let mut start = 0;
        let orbit = loop {
            let Some(&leader) = self.order.get(start).filter(|_| !self.is_trivial) else {
                return Standing::Open;
            };
            let orbit = &self.order[start..self.orbit_ends[start]];
            if men.contains(leader as usize) {
                break orbit;
            } else if free.contains(leader as usize) {
                return self.next_in_order(start, men, free).map_or(Standing::Open, Standing::Tied);
            } else if orbit.iter().any(|&cell| men.contains(cell as usize)) {
                return Standing::Behind(Bits::EMPTY);
            }
            orbit.iter().for_each(|&cell| free.remove(cell as usize));
            start += orbit.len();
        };
        let (mut tied, mut close) = (false, false);
        let mut fewest: Option<Bits<W>> = None;
        for &mover in self.challengers(orbit, men) {
            let difference = self.difference(mover, start, men, steps);
            let end = difference.map_or(self.order.len(), |(at, _)| at + 1);
            let mut unsettled = Bits::EMPTY;
            for (own, other) in self.pairs(mover, start..end).filter(|(own, other)| own != other) {
                if free.contains(own) {
                    unsettled.insert(own);
                } else if unsettled.is_empty() && !men.contains(own) {
                    free.remove(other);
                }
            }
            match difference {
                Some((_, Ordering::Less)) if unsettled.is_empty() => return Standing::Behind(unsettled),
                Some((_, Ordering::Less)) => {
                    fewest = fewest.into_iter().chain([unsettled]).min_by_key(Bits::len);
                }
                Some((at, _)) => {
                    let image = self.pairs(mover, at..end).any(|(_, other)| free.contains(other));
                    close |= image || !unsettled.is_empty();
                }
                None => tied |= !unsettled.is_empty(),
            }
        }
        match fewest {
            Some(cells) => Standing::Behind(cells),
            None if tied => self.next_in_order(start, men, free).map_or(Standing::Open, Standing::Tied),
            None if close && start == 0 && !self.is_glued() => {
                self.next_in_order(start, men, free).map_or(Standing::Open, Standing::Ahead)
            }
            None => Standing::Open,
        }
    }

    /// The symmetry type of a solution, if it is its class's representative.
    #[inline(never)]
    pub fn classify<const W: usize>(&self, men: &Bits<W>, steps: &mut u64) -> Option<SymmetryType> {
        let first = self.order.iter().position(|&cell| men.contains(cell as usize));
        let Some(start) = first else { return Some(self.whole) };
        if start > 0 && self.orbit_ends[start - 1] != start {
            return None;
        }
        let (mut order, mut turns) = (1, 1u8 << Turn::Identity as u8);
        for &mover in self.challengers(&self.order[start..self.orbit_ends[start]], men) {
            match self.difference(mover, start, men, steps) {
                Some((_, Ordering::Less)) => return None,
                None => (order, turns) = (order + 1, turns | 1 << mover.turn as u8),
                _ => {}
            }
        }
        Some(match order {
            _ if self.is_glued() => SymmetryType::Order(order),
            1 => SymmetryType::Asymmetric,
            _ => SymmetryType::of_turns(Turn::ALL.into_iter().filter(|&turn| turns >> turn as u8 & 1 == 1)),
        })
    }

    fn is_glued(&self) -> bool {
        matches!(self.whole, SymmetryType::Order(_))
    }

    /// The motions whose images also have a piece on the leader of this orbit.
    #[inline(always)]
    fn challengers<'a, const W: usize>(
        &'a self,
        orbit: &'a [Vertex],
        men: &'a Bits<W>,
    ) -> impl Iterator<Item = &'a Mover> {
        orbit
            .iter()
            .filter(|&&cell| men.contains(cell as usize))
            .flat_map(|&cell| &self.arrivals[cell as usize])
    }

    /// The cells at some places of the ranking, each with the cell whose piece it has in an image.
    #[inline(always)]
    fn pairs(&self, mover: Mover, places: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
        let spots = &self.turned[mover.turn as usize][places.clone()];
        let image = move |&spot: &u32| self.grid[(spot + mover.shift) as usize] as usize;
        self.order[places].iter().map(|&own| own as usize).zip(spots.iter().map(image))
    }

    /// The first place at which the men differ from an image, and whether they are `Greater`,
    /// having the piece there. Both are empty before `start`.
    #[inline(always)]
    fn difference<const W: usize>(
        &self,
        mover: Mover,
        start: usize,
        men: &Bits<W>,
        steps: &mut u64,
    ) -> Option<(usize, Ordering)> {
        let orders = self
            .pairs(mover, start..self.order.len())
            .map(|(own, other)| men.contains(own).cmp(&men.contains(other)));
        let difference = (start..).zip(orders).find(|(_, order)| order.is_ne());
        *steps += (difference.map_or(self.order.len(), |(at, _)| at + 1) - start) as u64;
        difference
    }

    /// The first free cell, unless the search has already placed a piece beyond it.
    fn next_in_order<const W: usize>(&self, start: usize, men: &Bits<W>, free: &Bits<W>) -> Option<usize> {
        let mut cells = self.order[start..].iter().map(|&cell| cell as usize);
        cells.find(|&cell| free.contains(cell)).filter(|_| !cells.any(|cell| men.contains(cell)))
    }
}

/// The square of the shortest distance, across glued edges too.
fn distance(rules: &Rules, from: Cell, to: Cell) -> i64 {
    let (board, step) = (&rules.board, to - from);
    let across = |gap: i32, side: i32, glued: bool| match i64::from(gap.abs()) {
        gap if glued => gap.min(i64::from(side) - gap),
        gap => gap,
    };
    across(step.files, board.files(), board.topology() != Topology::Plane).pow(2)
        + across(step.ranks, board.ranks(), board.topology() == Topology::Torus).pow(2)
}
