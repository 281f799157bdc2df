//! The tree that the scan walks: a position in two words, and the step to the next.
//!
//! Whatever was decided before the scan began is in the *ground*: the cells that are blocked and
//! the patterns that are allowed at each place. So its own position is only the first empty place,
//! the window from there on, and the copies left.

use super::dead_ends::Position;
use super::order::Tail;
use super::patterns::{Pattern, Patterns, Probe, Spot, WINDOW, probes};
use super::state::State;
use crate::base::bits::Bits;
use crate::base::inlined::InlineIterator;

/// The tables for up to `64 * W` patterns.
pub struct Tables<const W: usize> {
    pub patterns: Patterns,
    /// The patterns of each stage.
    tables: Vec<Vec<Pattern<W>>>,
    /// The probes of each stage. All have as many.
    probes: Vec<Vec<Probe<W>>>,
    /// For each byte of the tail's cells in the first stage's order, the same cells in its own.
    crosswise: Vec<[u64; 256]>,
}

#[derive(Clone, Copy)]
pub struct Ground<const W: usize> {
    /// The window from here: holes, cells already covered, and all beyond the stage.
    blocked: u64,
    allowed: Bits<W>,
}

#[derive(Clone, Copy)]
pub struct Node<const W: usize> {
    pub position: Position,
    /// The patterns of the pieces that have a copy left.
    available: Bits<W>,
    /// Those of them that fit at the first empty place.
    pub fits: Bits<W>,
}

/// One stage, on its ground.
#[derive(Clone, Copy)]
pub struct View<'a, const W: usize> {
    table: &'a [Pattern<W>],
    probes: &'a [Probe<W>],
    /// Up to the place where the stage ends.
    ground: &'a [Ground<W>],
}

/// The tables, on the ground that one state gives them.
pub struct Tree<'a, const W: usize> {
    /// The first stage's, and the tail's. A board with no tail has the first stage's in both places.
    views: [View<'a, W>; 2],
    crosswise: &'a [[u64; 256]],
    /// The place in the first stage where the tail begins, or else where that stage ends.
    tail_start: usize,
}

impl<const W: usize> Tables<W> {
    pub fn new(patterns: Patterns) -> Self {
        let tables: Vec<_> = patterns.stages.iter().map(|stage| patterns.table(stage)).collect();
        let mut probes: Vec<_> = tables.iter().map(|table| probes(table)).collect();
        let most = probes.iter().map(Vec::len).max().unwrap_or(0);
        for probes in &mut probes {
            probes.resize(most, Probe { shift: 0, fits: [!Bits::EMPTY; 256] });
        }
        Self { crosswise: patterns.tail.map(crosswise).unwrap_or_default(), patterns, tables, probes }
    }

    pub fn probe_count(&self) -> usize {
        self.probes[0].len()
    }

    pub fn ground(&self, state: &State) -> Vec<Ground<W>> {
        let Patterns { stages, tail, .. } = &self.patterns;
        let mut ground = vec![Ground { blocked: u64::MAX, allowed: Bits::EMPTY }; self.patterns.end() + 1];
        for place in state.empty_places() {
            ground[place].blocked = 0;
            if let Some(place) = tail.and_then(|tail| tail.place(place)) {
                ground[stages[1].places.start + place].blocked = 0;
            }
        }
        for stage in stages {
            for place in stage.places.clone().rev() {
                ground[place].blocked = ground[place + 1].blocked << 1 | ground[place].blocked & 1;
            }
            for Spot { place, pattern } in state.live_options().filter_map(|option| stage.spots[option]) {
                ground[place as usize].allowed.insert(pattern as usize);
            }
        }
        ground
    }

    pub fn tree<'a>(&'a self, ground: &'a [Ground<W>]) -> Tree<'a, W> {
        let Patterns { stages, tail, .. } = &self.patterns;
        let views = [0, stages.len() - 1].map(|stage| {
            let table = &self.tables[stage];
            let probes = &self.probes[stage];
            View { table, probes, ground: &ground[..=stages[stage].places.end] }
        });
        Tree {
            views,
            crosswise: &self.crosswise,
            tail_start: tail.map_or(views[0].end(), |tail| tail.start()),
        }
    }

    /// The node at which each piece has so many copies to spare, and nothing is placed.
    pub fn root(&self, tree: &Tree<W>, spare: &[u32]) -> Node<W> {
        let fields = self.patterns.fields.iter().zip(spare);
        let counters = fields.map(|(field, &spare)| field.unit * u64::from(spare)).sum();
        tree.views[0].first_empty_from(0, counters, self.patterns.of_pieces(|piece| spare[piece] > 0))
    }
}

fn crosswise(tail: Tail) -> Vec<[u64; 256]> {
    let moved = |from: usize| tail.place(tail.start() + from).map_or(0, |to| 1 << to);
    let table = |first: usize| {
        std::array::from_fn(|byte| {
            (0..8).filter(|bit| byte >> bit & 1 == 1).map(|bit| moved(first + bit)).sum()
        })
    };
    (0..tail.area()).step_by(8).map(table).collect()
}

impl<'a, const W: usize> Tree<'a, W> {
    /// Moves a node to the tail's stage if it has reached the tail. Returns the node and the view of its stage.
    #[inline(always)]
    pub fn settle(&self, mut node: Node<W>) -> (Node<W>, View<'a, W>) {
        let Position { window, counters, place } = node.position;
        let end = self.views[0].end();
        if (self.tail_start..end).contains(&place) {
            let empty = (!window << (place - self.tail_start)).to_le_bytes();
            let mut filled = u64::MAX;
            for (table, byte) in self.crosswise.iter().zip_inline(empty) {
                filled ^= table[usize::from(byte)];
            }
            node = self.views[1].advance(end + 1, filled, counters, node.available);
        }
        (node, self.views[usize::from(node.position.place > end)])
    }
}

impl<const W: usize> View<'_, W> {
    /// The same view, whose probes are known to be this many so that the loop over them unrolls; 0 for any.
    #[inline(always)]
    pub fn unrolled<const PROBES: usize>(self) -> Self {
        if PROBES == 0 { self } else { Self { probes: &self.probes[..PROBES], ..self } }
    }

    /// The place of a node at which the board is full.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.ground.len() - 1
    }

    /// The node after a pattern that fits, and whether it may have children or is a solution.
    #[inline(always)]
    pub fn child(&self, node: &Node<W>, pattern: usize) -> (Node<W>, bool) {
        let Position { window, counters, place } = node.position;
        let Pattern { cells, field, others } = self.table[pattern];
        let counters = counters - field.unit;
        let remains = Bits([0u64.wrapping_sub(u64::from(counters & field.mask != 0)); W]);
        let available = node.available & (others | remains);
        if window | cells == u64::MAX {
            std::hint::cold_path();
            return (self.first_empty_from(place + WINDOW, counters, available), true);
        }
        let child = self.advance(place, window | cells, counters, available);
        (child, !child.fits.is_empty())
    }

    /// The node at the first empty place of a window that is not full.
    #[inline(always)]
    fn advance(&self, place: usize, filled: u64, counters: u64, available: Bits<W>) -> Node<W> {
        let place = place + filled.trailing_ones() as usize;
        let Ground { blocked, allowed } = self.ground[place];
        let window = filled >> filled.trailing_ones();
        let mut fits = allowed & available;
        for probe in self.probes {
            fits &= probe.fits[usize::from((window >> probe.shift) as u8)];
        }
        Node { position: Position { window: window | blocked, counters, place }, available, fits }
    }

    /// The node at the first empty place from this one on, where the scan has placed nothing.
    #[inline(always)]
    fn first_empty_from(&self, mut place: usize, counters: u64, available: Bits<W>) -> Node<W> {
        place = place.min(self.end());
        while place < self.end() && self.ground[place].blocked & 1 == 1 {
            place += 1;
        }
        let Ground { blocked, allowed } = self.ground[place];
        Node { position: Position { window: blocked, counters, place }, available, fits: allowed & available }
    }
}
