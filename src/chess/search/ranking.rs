//! Which solution stands for its class, and what follows for a partial position.
//!
//! The cells are ranked, orbit by orbit. Of two images of a solution, the better has a piece on
//! the first cell at which they differ, and the best of all is the representative. So its first
//! piece leads its orbit, and only motions that bring another piece there can give a better image.

use std::cmp::Reverse;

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
pub enum Standing {
    /// No representative extends it.
    Beaten,
    /// Deciding this cell, the first that is free, will cut images away: some motion keeps the
    /// position as it is or, on a plane, its pieces are all in the first orbit.
    Tied(usize),
    Open,
}

/// How a position compares with one of its images.
enum Comparison {
    Better,
    Worse,
    Equal,
    /// It turns on cells that are still free.
    Unknown,
    /// The same, and neither has a piece yet where they may first differ.
    Level,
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
    pub fn narrow<const W: usize>(&self, men: &Bits<W>, free: &mut Bits<W>, steps: &mut u64) -> Standing {
        if self.is_trivial {
            return Standing::Open;
        }
        let mut start = 0;
        let orbit = loop {
            let Some(&leader) = self.order.get(start) else { return Standing::Open };
            let orbit = &self.order[start..self.orbit_ends[start]];
            if men.contains(leader as usize) {
                break orbit;
            } else if free.contains(leader as usize) {
                return self.tie(start, men, free);
            } else if orbit.iter().any(|&cell| men.contains(cell as usize)) {
                return Standing::Beaten;
            }
            orbit.iter().for_each(|&cell| free.remove(cell as usize));
            start += orbit.len();
        };
        let mut level = false;
        for &mover in self.challengers(orbit, men) {
            match self.compare(mover, start, men, free, steps) {
                Comparison::Worse => return Standing::Beaten,
                Comparison::Level => level = true,
                Comparison::Unknown => level |= start == 0 && !self.is_glued(),
                _ => {}
            }
        }
        if level { self.tie(start, men, free) } else { Standing::Open }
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
            match self.compare(mover, start, men, &mut { Bits::EMPTY }, steps) {
                Comparison::Worse => return None,
                Comparison::Equal => (order, turns) = (order + 1, turns | 1 << mover.turn as u8),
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

    /// Compares the position with an image, from a place before which both are empty. While they
    /// agree, the image may have no piece where the position can have none.
    #[inline(always)]
    fn compare<const W: usize>(
        &self,
        mover: Mover,
        start: usize,
        men: &Bits<W>,
        free: &mut Bits<W>,
        steps: &mut u64,
    ) -> Comparison {
        for (&own, &spot) in self.order[start..].iter().zip(&self.turned[mover.turn as usize][start..]) {
            let (own, other) = (own as usize, self.grid[(spot + mover.shift) as usize] as usize);
            *steps += 1;
            match (men.contains(own), men.contains(other)) {
                (true, true) => {}
                (true, false) if free.contains(other) => return Comparison::Unknown,
                (true, false) => return Comparison::Better,
                (false, true) if free.contains(own) => return Comparison::Unknown,
                (false, true) => return Comparison::Worse,
                (false, false) if !free.contains(own) => free.remove(other),
                (false, false) if own == other => {}
                (false, false) if free.contains(other) => return Comparison::Level,
                (false, false) => return Comparison::Unknown,
            }
        }
        Comparison::Equal
    }

    /// The first free cell, unless the search has already placed a piece beyond it.
    fn tie<const W: usize>(&self, start: usize, men: &Bits<W>, free: &Bits<W>) -> Standing {
        let mut cells = self.order[start..].iter().map(|&cell| cell as usize);
        match cells.find(|&cell| free.contains(cell)) {
            Some(first) if !cells.any(|cell| men.contains(cell)) => Standing::Tied(first),
            _ => Standing::Open,
        }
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
