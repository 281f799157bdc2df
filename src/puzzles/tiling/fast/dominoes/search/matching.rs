//! A partial tiling, with one way to finish it.
//!
//! A bad domino may doom a tiling thousands of cells later, so the search keeps a perfect matching
//! of the cells still bare. Laying a domino against it leaves two cells without partners, and the
//! tiling can be finished exactly if an alternating path joins them. Edmonds's blossoms find that
//! path even where an odd glued side spoils the colouring.

use crate::puzzles::tiling::fast::dominoes::graph::{Graph, NONE, Vertex};

/// The attempts that [`Matching::plainly_dooms`] makes.
const SHORT_LOOK: usize = 2;

/// Where a vertex stands in the tree of alternating paths.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Unseen,
    /// Reached by a path that ends in a matched edge, or the root.
    Even,
    Odd,
}

#[derive(Clone, Copy)]
struct Node {
    /// The neighbours that a domino may still join it to, in increasing order and then [`NONE`].
    options: [Vertex; 4],
    partner: Vertex,
    /// The vertex before it on an alternating path.
    from: Vertex,
    /// A step towards the base of its blossom.
    base: Vertex,
    /// The last hunt for a common base that passed here.
    hunt: u32,
    reach: Reach,
    covered: bool,
}

#[derive(Clone)]
pub struct Matching {
    nodes: Vec<Node>,
    /// The even vertices of the tree, in the order in which they are scanned.
    queue: Vec<Vertex>,
    hunts: u32,
    /// The vertices scanned since [`Matching::take_effort`].
    effort: u64,
}

impl Matching {
    /// A bare board with a perfect matching, if it has one.
    pub fn of(graph: &Graph) -> Option<Self> {
        let node = |(base, mut options): (Vertex, [Vertex; 4])| {
            options.sort_unstable();
            Node { options, partner: NONE, from: NONE, base, hunt: 0, reach: Reach::Unseen, covered: false }
        };
        let nodes = (0..).zip(graph.neighbours.iter().copied()).map(node).collect();
        let mut matching = Self { nodes, queue: Vec::new(), hunts: 0, effort: 0 };
        matching.mend().then_some(Self { effort: 0, ..matching })
    }

    #[inline]
    fn node(&mut self, vertex: Vertex) -> &mut Node {
        &mut self.nodes[vertex as usize]
    }

    #[inline]
    pub fn is_covered(&self, vertex: Vertex) -> bool {
        self.nodes[vertex as usize].covered
    }

    #[inline]
    pub fn partner(&self, vertex: Vertex) -> Vertex {
        self.nodes[vertex as usize].partner
    }

    /// The bare neighbours that a domino may join a vertex to, in increasing order.
    #[inline]
    pub fn options(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + '_ {
        let options = self.nodes[vertex as usize].options.into_iter();
        options.filter(|&option| option != NONE && !self.is_covered(option))
    }

    /// The dominoes laid.
    pub fn laid(&self) -> impl Iterator<Item = [Vertex; 2]> + '_ {
        let first = |(vertex, node): &(Vertex, &Node)| node.covered && *vertex < node.partner;
        (0..).zip(&self.nodes).filter(first).map(|(vertex, node)| [vertex, node.partner])
    }

    pub fn take_effort(&mut self) -> u64 {
        std::mem::take(&mut self.effort)
    }

    /// Lays a domino whatever it does to the matching, unless it overlaps another. See [`Matching::mend`].
    pub fn force(&mut self, [a, b]: [Vertex; 2]) -> bool {
        if self.is_covered(a) || self.is_covered(b) {
            return self.partner(a) == b;
        }
        self.part(a);
        self.part(b);
        self.pair(a, b);
        self.cover([a, b], true);
        true
    }

    /// Rules a domino out, unless it is laid. See [`Matching::mend`].
    pub fn ban(&mut self, [a, b]: [Vertex; 2]) -> bool {
        if self.partner(a) == b {
            if self.is_covered(a) {
                return false;
            }
            self.part(a);
        }
        for (end, other) in [(a, b), (b, a)] {
            self.node(end)
                .options
                .iter_mut()
                .filter(|option| **option == other)
                .for_each(|gone| *gone = NONE);
        }
        true
    }

    /// Finds every vertex a partner, or says that the tiling cannot be finished.
    pub fn mend(&mut self) -> bool {
        (0..self.nodes.len() as Vertex)
            .all(|vertex| self.partner(vertex) != NONE || self.augment(vertex, usize::MAX) == Some(true))
    }

    /// Lays a domino on bare cells if the tiling can then be finished.
    #[inline]
    pub fn lay(&mut self, domino: [Vertex; 2]) -> bool {
        self.lay_within(domino, usize::MAX) == Some(true)
    }

    /// Whether a short look shows that no tiling is finished with this domino on bare cells.
    pub fn plainly_dooms(&mut self, domino: [Vertex; 2]) -> bool {
        let finishes = self.lay_within(domino, SHORT_LOOK);
        self.lift(domino);
        finishes == Some(false)
    }

    /// As [`Matching::lay`], but gives up with `None` after so many attempts.
    ///
    /// When the two cells left without partners cannot be joined, one is often shut in a corner. So
    /// the attempts start from each in turn, and each goes twice as far as the last.
    #[inline]
    fn lay_within(&mut self, [a, b]: [Vertex; 2], attempts: usize) -> Option<bool> {
        let loose = [self.partner(a), self.partner(b)];
        self.force([a, b]);
        if loose[0] == b {
            return Some(true);
        }
        let finishes = (0..attempts).find_map(|attempt| self.augment(loose[attempt % 2], 16 << attempt));
        if finishes != Some(true) {
            self.lift([a, b]);
            self.pair(a, loose[0]);
            self.pair(b, loose[1]);
        }
        finishes
    }

    /// Takes a domino up. Its cells stay partners, so the matching stays perfect.
    #[inline]
    pub fn lift(&mut self, domino: [Vertex; 2]) {
        self.cover(domino, false);
    }

    fn cover(&mut self, domino: [Vertex; 2], covered: bool) {
        domino.into_iter().for_each(|end| self.node(end).covered = covered);
    }

    fn pair(&mut self, a: Vertex, b: Vertex) {
        self.node(a).partner = b;
        self.node(b).partner = a;
    }

    fn part(&mut self, vertex: Vertex) {
        let partner = std::mem::replace(&mut self.node(vertex).partner, NONE);
        if partner != NONE {
            self.node(partner).partner = NONE;
        }
    }

    /// Finds `root` a partner by shifting the matching along a path to another vertex that has none.
    /// Gives up, with `None`, after scanning `limit` vertices.
    fn augment(&mut self, root: Vertex, limit: usize) -> Option<bool> {
        self.enqueue(root);
        let end = self.grow(limit);
        let settled = end.is_some() || self.queue.len() <= limit;
        self.effort += self.queue.len() as u64;
        while let Some(even) = self.queue.pop() {
            for vertex in [even, self.partner(even)].into_iter().filter(|&vertex| vertex != NONE) {
                let node = self.node(vertex);
                (node.reach, node.base) = (Reach::Unseen, vertex);
            }
        }
        let mut loose = end.unwrap_or(NONE);
        while loose != NONE {
            let from = self.node(loose).from;
            let next = self.partner(from);
            self.pair(loose, from);
            loose = next;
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
            for next in self.node(even).options {
                if next == NONE || self.is_covered(next) {
                    continue;
                }
                let Node { reach, partner, .. } = *self.node(next);
                if reach == Reach::Unseen {
                    self.node(next).from = even;
                    if partner == NONE {
                        return Some(next);
                    }
                    self.node(next).reach = Reach::Odd;
                    self.enqueue(partner);
                } else if reach == Reach::Even && self.base(even) != self.base(next) {
                    let base = self.common_base(even, next);
                    self.shrink(even, next, base);
                    self.shrink(next, even, base);
                }
            }
        }
        None
    }

    fn enqueue(&mut self, vertex: Vertex) {
        self.node(vertex).reach = Reach::Even;
        self.queue.push(vertex);
    }

    fn base(&mut self, mut vertex: Vertex) -> Vertex {
        while self.node(vertex).base != vertex {
            let next = self.node(vertex).base;
            self.node(vertex).base = self.node(next).base;
            vertex = next;
        }
        vertex
    }

    /// Where the paths from two even vertices to the root meet.
    fn common_base(&mut self, mut a: Vertex, mut b: Vertex) -> Vertex {
        self.hunts += 1;
        loop {
            if a != NONE {
                let (base, hunt) = (self.base(a), self.hunts);
                if std::mem::replace(&mut self.node(base).hunt, hunt) == hunt {
                    return base;
                }
                let partner = self.partner(base);
                a = if partner == NONE { NONE } else { self.node(partner).from };
            }
            (a, b) = (b, a);
        }
    }

    /// Takes one side of an odd cycle into the blossom at `base`, so that paths may go round either way.
    fn shrink(&mut self, mut vertex: Vertex, mut across: Vertex, base: Vertex) {
        while self.base(vertex) != base {
            self.node(vertex).from = across;
            across = self.partner(vertex);
            if self.node(across).reach == Reach::Odd {
                self.enqueue(across);
            }
            for member in [vertex, across] {
                if self.node(member).base == member {
                    self.node(member).base = base;
                }
            }
            vertex = self.node(across).from;
        }
    }
}
