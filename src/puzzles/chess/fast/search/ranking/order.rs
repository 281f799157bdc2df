//! The order of the cells, orbit by orbit. Checkpoints store it, as part of the rule.

use std::cmp::Reverse;

use crate::base::sorting::Arrange;
use crate::geometry::{Cell, Topology};
use crate::puzzles::chess::fast::search::graph::{Graph, Vertex};
use crate::puzzles::chess::one_kind::OneKind;

/// A *place* is a position in this order, and the first cell of an orbit is its *leader*.
pub struct Order {
    /// The cells where a piece may stand and none is pinned.
    pub cells: Vec<Vertex>,
    /// For each place, the place just past its orbit.
    orbit_ends: Vec<usize>,
}

impl Order {
    /// Puts first the cells most likely to have a piece: those that cover the most, or rule out the
    /// fewest. Each orbit goes by distance from its leader. A `saved` order overrides both.
    pub fn new(rules: &OneKind, graph: &Graph, saved: impl Iterator<Item = Cell>) -> Self {
        let mut saved_places = vec![usize::MAX; graph.cells.len()];
        for (cell, place) in saved.filter_map(|cell| graph.vertex(cell)).zip(0..) {
            saved_places[cell] = place;
        }
        let mut likeliest: Vec<usize> = graph.stands.iter().map(|&cell| cell as usize).collect();
        likeliest.retain(|&cell| !rules.is_pinned(graph.cells[cell]));
        likeliest.arrange_by_key(|&cell| {
            (saved_places[cell], Reverse(graph.covers[cell].len()), graph.rivals[cell].len())
        });
        let mut cells = Vec::new();
        let mut orbit_ends = Vec::new();
        let mut ranked = vec![false; graph.cells.len()];
        for leader in likeliest {
            if ranked[leader] {
                continue;
            }
            let from = graph.cells[leader];
            let motions = rules.group.motions().iter();
            let mut orbit: Vec<usize> =
                motions.filter_map(|motion| graph.vertex(motion.apply(from))).collect();
            orbit
                .arrange_by_key(|&cell| (saved_places[cell], distance(rules, from, graph.cells[cell]), cell));
            orbit.dedup();
            for cell in orbit {
                ranked[cell] = true;
                cells.push(cell as Vertex);
            }
            orbit_ends.resize(cells.len(), cells.len());
        }
        Self { cells, orbit_ends }
    }

    /// The orbit whose leader is at this place.
    #[inline(always)]
    pub fn orbit(&self, start: usize) -> &[Vertex] {
        &self.cells[start..self.orbit_ends[start]]
    }

    #[inline(always)]
    pub fn is_leader(&self, place: usize) -> bool {
        place == 0 || self.orbit_ends[place - 1] == place
    }

    pub fn leaders(&self) -> impl Iterator<Item = Vertex> {
        (0..self.cells.len()).filter(|&place| self.is_leader(place)).map(|place| self.cells[place])
    }
}

/// The square of the shortest distance, across glued edges too.
fn distance(rules: &OneKind, from: Cell, to: Cell) -> i64 {
    let board = &rules.board;
    let step = to - from;
    let across = |gap: i32, side: i32, glued: bool| match i64::from(gap.abs()) {
        gap if glued => gap.min(i64::from(side) - gap),
        gap => gap,
    };
    across(step.files, board.files(), board.topology() != Topology::Plane).pow(2)
        + across(step.ranks, board.ranks(), board.topology() == Topology::Torus).pow(2)
}
