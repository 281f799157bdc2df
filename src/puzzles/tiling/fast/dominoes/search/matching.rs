//! A partial tiling, with one way to finish it.
//!
//! A bad domino may doom a tiling thousands of cells later, so the search keeps a perfect matching
//! of the cells still uncovered. Laying a domino against it leaves two cells without partners, and the
//! tiling can be finished exactly if an alternating path joins them. Edmonds's blossoms find that
//! path even where an odd glued side spoils the colouring.

use crate::puzzles::tiling::fast::dominoes::graph::{Graph, NONE, Vertex};

/// The attempts that [`Matching::is_quickly_refuted`] makes.
const QUICK_ATTEMPTS: usize = 2;

/// Where a vertex stands in the tree of alternating paths.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Parity {
    Unseen,
    /// Reached by a path that ends in a matched edge, or the root.
    Even,
    Odd,
}

#[derive(Clone, Copy)]
struct VertexState {
    /// The neighbours that a domino may still join it to, in increasing order and then [`NONE`].
    options: [Vertex; 4],
    partner: Vertex,
    /// The vertex before it on an alternating path.
    from: Vertex,
    /// A step towards the base of its blossom.
    base: Vertex,
    /// The number of the last call to [`Matching::common_base`] that passed here.
    visited_by: u32,
    parity: Parity,
    covered: bool,
}

#[derive(Clone)]
pub struct Matching {
    states: Vec<VertexState>,
    /// The even vertices of the tree, in the order in which they are scanned.
    queue: Vec<Vertex>,
    base_searches: u32,
    /// The vertices scanned since [`Matching::take_effort`].
    effort: u64,
}

impl Matching {
    /// An empty board with a perfect matching, if it has one.
    pub fn of(graph: &Graph) -> Option<Self> {
        let state = |(base, mut options): (Vertex, [Vertex; 4])| {
            options.sort_unstable();
            VertexState {
                options,
                partner: NONE,
                from: NONE,
                base,
                visited_by: 0,
                parity: Parity::Unseen,
                covered: false,
            }
        };
        let states = (0..).zip(graph.neighbours.iter().copied()).map(state).collect();
        let mut matching = Self { states, queue: Vec::new(), base_searches: 0, effort: 0 };
        matching.repair().then_some(Self { effort: 0, ..matching })
    }

    #[inline]
    fn state(&mut self, vertex: Vertex) -> &mut VertexState {
        &mut self.states[vertex as usize]
    }

    #[inline]
    pub fn is_covered(&self, vertex: Vertex) -> bool {
        self.states[vertex as usize].covered
    }

    #[inline]
    pub fn partner(&self, vertex: Vertex) -> Vertex {
        self.states[vertex as usize].partner
    }

    /// The uncovered neighbours that a domino may join a vertex to, in increasing order.
    #[inline]
    pub fn options(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + '_ {
        let options = self.states[vertex as usize].options.into_iter();
        options.filter(|&option| option != NONE && !self.is_covered(option))
    }

    /// The dominoes laid.
    pub fn laid(&self) -> impl Iterator<Item = [Vertex; 2]> + '_ {
        let first = |(vertex, state): &(Vertex, &VertexState)| state.covered && *vertex < state.partner;
        (0..).zip(&self.states).filter(first).map(|(vertex, state)| [vertex, state.partner])
    }

    pub fn take_effort(&mut self) -> u64 {
        std::mem::take(&mut self.effort)
    }

    /// Lays a domino, and returns false if it overlaps another. The matching may then need [`Matching::repair`].
    pub fn force(&mut self, [a, b]: [Vertex; 2]) -> bool {
        if self.is_covered(a) || self.is_covered(b) {
            return self.partner(a) == b;
        }
        self.unpair(a);
        self.unpair(b);
        self.pair(a, b);
        self.cover([a, b], true);
        true
    }

    /// Rules a domino out, and returns false if it is laid. The matching may then need [`Matching::repair`].
    pub fn ban(&mut self, [a, b]: [Vertex; 2]) -> bool {
        if self.partner(a) == b {
            if self.is_covered(a) {
                return false;
            }
            self.unpair(a);
        }
        for (end, other) in [(a, b), (b, a)] {
            for gone in self.state(end).options.iter_mut().filter(|option| **option == other) {
                *gone = NONE;
            }
        }
        true
    }

    /// Makes the matching perfect again. Returns false if that is impossible, so that the tiling cannot be finished.
    pub fn repair(&mut self) -> bool {
        (0..self.states.len() as Vertex)
            .all(|vertex| self.partner(vertex) != NONE || self.augment(vertex, usize::MAX) == Some(true))
    }

    /// Lays a domino on uncovered cells if the tiling can then be finished.
    #[inline]
    pub fn lay(&mut self, domino: [Vertex; 2]) -> bool {
        self.lay_within(domino, usize::MAX) == Some(true)
    }

    /// Whether a short look shows that no tiling is finished with this domino on uncovered cells.
    pub fn is_quickly_refuted(&mut self, domino: [Vertex; 2]) -> bool {
        let finishes = self.lay_within(domino, QUICK_ATTEMPTS);
        self.lift(domino);
        finishes == Some(false)
    }

    /// As [`Matching::lay`], but gives up with `None` after so many attempts.
    ///
    /// When the two cells left without partners cannot be joined, one is often shut in a corner. So
    /// the attempts start from each in turn, and each goes twice as far as the last.
    #[inline]
    fn lay_within(&mut self, [a, b]: [Vertex; 2], attempts: usize) -> Option<bool> {
        let unmatched = [self.partner(a), self.partner(b)];
        self.force([a, b]);
        if unmatched[0] == b {
            return Some(true);
        }
        let finishes = (0..attempts).find_map(|attempt| self.augment(unmatched[attempt % 2], 16 << attempt));
        if finishes != Some(true) {
            self.lift([a, b]);
            self.pair(a, unmatched[0]);
            self.pair(b, unmatched[1]);
        }
        finishes
    }

    /// Takes a domino up. Its cells stay partners, so the matching stays perfect.
    #[inline]
    pub fn lift(&mut self, domino: [Vertex; 2]) {
        self.cover(domino, false);
    }

    fn cover(&mut self, domino: [Vertex; 2], covered: bool) {
        for end in domino {
            self.state(end).covered = covered;
        }
    }

    fn pair(&mut self, a: Vertex, b: Vertex) {
        self.state(a).partner = b;
        self.state(b).partner = a;
    }

    fn unpair(&mut self, vertex: Vertex) {
        let partner = std::mem::replace(&mut self.state(vertex).partner, NONE);
        if partner != NONE {
            self.state(partner).partner = NONE;
        }
    }

    /// Looks for an augmenting path from `root`, and flips the matching along it. Returns whether there is one, or
    /// `None` if that is still unknown after scanning `limit` vertices.
    fn augment(&mut self, root: Vertex, limit: usize) -> Option<bool> {
        self.enqueue(root);
        let end = self.grow(limit);
        let settled = end.is_some() || self.queue.len() <= limit;
        self.effort += self.queue.len() as u64;
        while let Some(even) = self.queue.pop() {
            for vertex in [even, self.partner(even)].into_iter().filter(|&vertex| vertex != NONE) {
                let state = self.state(vertex);
                state.parity = Parity::Unseen;
                state.base = vertex;
            }
        }
        let mut unmatched = end.unwrap_or(NONE);
        while unmatched != NONE {
            let from = self.state(unmatched).from;
            let next = self.partner(from);
            self.pair(unmatched, from);
            unmatched = next;
        }
        settled.then_some(end.is_some())
    }

    /// Grows the tree breadth first, until it reaches a vertex with no partner.
    fn grow(&mut self, limit: usize) -> Option<Vertex> {
        let mut scanned = 0;
        while scanned < limit
            && let Some(&even) = self.queue.get(scanned)
        {
            scanned += 1;
            for next in self.state(even).options {
                if next == NONE || self.is_covered(next) {
                    continue;
                }
                let VertexState { parity, partner, .. } = *self.state(next);
                if parity == Parity::Unseen {
                    self.state(next).from = even;
                    if partner == NONE {
                        return Some(next);
                    }
                    self.state(next).parity = Parity::Odd;
                    self.enqueue(partner);
                } else if parity == Parity::Even && self.base(even) != self.base(next) {
                    let base = self.common_base(even, next);
                    self.shrink(even, next, base);
                    self.shrink(next, even, base);
                }
            }
        }
        None
    }

    fn enqueue(&mut self, vertex: Vertex) {
        self.state(vertex).parity = Parity::Even;
        self.queue.push(vertex);
    }

    /// The base of a vertex's blossom, by union-find with path splitting.
    fn base(&mut self, mut vertex: Vertex) -> Vertex {
        while self.state(vertex).base != vertex {
            let next = self.state(vertex).base;
            self.state(vertex).base = self.state(next).base;
            vertex = next;
        }
        vertex
    }

    /// Where the paths from two even vertices to the root meet.
    fn common_base(&mut self, mut a: Vertex, mut b: Vertex) -> Vertex {
        self.base_searches += 1;
        loop {
            if a != NONE {
                let base = self.base(a);
                let visited_by = self.base_searches;
                if std::mem::replace(&mut self.state(base).visited_by, visited_by) == visited_by {
                    return base;
                }
                let partner = self.partner(base);
                a = if partner == NONE { NONE } else { self.state(partner).from };
            }
            (a, b) = (b, a);
        }
    }

    /// Takes one side of an odd cycle into the blossom at `base`, so that paths may go round either way.
    fn shrink(&mut self, mut vertex: Vertex, mut across: Vertex, base: Vertex) {
        while self.base(vertex) != base {
            self.state(vertex).from = across;
            across = self.partner(vertex);
            if self.state(across).parity == Parity::Odd {
                self.enqueue(across);
            }
            for member in [vertex, across] {
                if self.state(member).base == member {
                    self.state(member).base = base;
                }
            }
            vertex = self.state(across).from;
        }
    }
}
