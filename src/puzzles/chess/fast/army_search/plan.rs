//! What a search works out once: its order of kinds, and which bounds apply.

use std::cmp::Reverse;

use super::images::Images;
use super::ways::{Rays, has_separate_rays, segments, ways};
use crate::base::bits::Bits;
use crate::base::sorting::Arrange;
use crate::geometry::Cell;
use crate::model::Symmetry;
use crate::puzzles::chess::moves::Move;
use crate::puzzles::chess::rules::{Numbers, Placed, Rules};
use crate::puzzles::words::Range;

/// The most directions whose lines are shared out between two sides.
const MAX_SHARED: usize = 8;

pub struct Plan<const W: usize> {
    pub rules: Rules,
    /// The board's cells in order. A bitset holds indices into this list.
    pub cells: Vec<Cell>,
    pub board: Bits<W>,
    pub targets: Bits<W>,
    /// The kinds of piece: first the walls, and then the rest from the longest reach to the shortest.
    pub kinds: Vec<Kind<W>>,
    /// How many of the kinds are walls.
    pub walls: usize,
    /// Every move that some kind has, and its reverse.
    pub ways: Vec<Rays>,
    /// The unlimited rides that every kind but the walls has, if counts of guards can be kept by direction.
    pub common: Vec<usize>,
    /// The lines that all the pieces of two sides ride, one direction after another.
    pub shared_lines: Vec<Bits<W>>,
    /// Where each direction ends among them.
    pub shared_ends: Vec<usize>,
    pub images: Images,
    pub sides: [Range; 2],
    pub gaps: Range,
    pub guarded: Range,
    pub features: Features,
    /// The work of making a [`super::Sight`].
    pub sight_work: u64,
}

/// Facts about the rules that the search tests at every node.
pub struct Features {
    pub has_sides: bool,
    pub has_equal_sides: bool,
    pub has_split: bool,
    pub occupying_covers: bool,
    /// Whether a piece other than a wall can spoil a guard, or make one.
    pub is_blockable: bool,
    /// Whether no ray meets a piece other than a wall, since none may be guarded.
    pub is_unobstructed: bool,
    pub counts_guards: bool,
    /// Whether [`super::Node::at_least`] is just the number of guards that each cell has now.
    pub counts_exactly: bool,
    /// Whether the army is one kind of leaper, which may have some guards but not many.
    pub limits_one_leaper: bool,
    /// Whether some rule needs cells or pieces to be guarded.
    pub needs_guards: bool,
    /// Whether two cells are on at most one ray, so that guards along different ones add up.
    pub has_separate_rays: bool,
}

pub struct Kind<const W: usize> {
    pub term: usize,
    pub side: usize,
    pub stands: Bits<W>,
    pub copies: Range,
    /// Its moves among [`Plan::ways`], each with whether what it guards stays guarded.
    pub moves: Vec<(usize, bool)>,
    pub hops: Vec<usize>,
    /// Whether some move goes more than one step.
    pub rides: bool,
}

impl<const W: usize> Plan<W> {
    pub fn new(rules: &Rules, symmetry: &Symmetry, level: Option<u32>) -> Self {
        let cells = Vec::from_iter(rules.board.cells());
        let guarded = rules.guard_range();
        let Numbers { copies, sides, gaps, .. } = rules.numbers(level);
        let those = |is_in: &dyn Fn(Cell) -> bool| -> Bits<W> {
            (0..cells.len()).filter(|&at| is_in(cells[at])).collect()
        };
        let ways = ways(rules, &cells);
        let place =
            |way: &Move| ways.iter().position(|own| own.way == *way).expect("every move is among the ways");
        let kind = |term: usize| {
            let piece = &rules.terms[term].piece;
            let is_barred = guarded.least > guarded.most && !piece.is_wall();
            Kind {
                term,
                side: rules.terms[term].side,
                stands: those(&|cell| !is_barred && rules.may_stand(Placed { cell, term })),
                copies: copies[term],
                moves: piece.moves().iter().map(|way| (place(way), rules.is_lasting(term, *way))).collect(),
                rides: piece.moves().iter().any(|way| way.range > 1),
                hops: piece.hops().iter().map(place).collect(),
            }
        };
        let mut kinds: Vec<Kind<W>> = (0..rules.terms.len()).map(kind).collect();
        let is_wall = |kind: &Kind<W>| rules.terms[kind.term].piece.is_wall();
        let reach = |kind: &Kind<W>| kind.moves.iter().map(|&(way, _)| ways[way].reach()).sum::<usize>();
        kinds.arrange_by_key(|kind| (!is_wall(kind), Reverse(reach(kind))));
        let walls = kinds.iter().filter(|kind| is_wall(kind)).count();
        let ridden_by_all = (0..ways.len()).filter(|&way| {
            ways[way].way.range == Move::UNLIMITED && kinds[walls..].iter().all(|kind| kind.has(way))
        });
        let has_sides = rules.has_sides();
        let has_separate_rays = has_separate_rays(rules, &ways);
        let is_unobstructed = guarded.most == 0 && !has_sides;
        let common: Vec<usize> =
            if has_separate_rays && !is_unobstructed { ridden_by_all.clone().collect() } else { Vec::new() };
        let mut shared_lines = Vec::new();
        let mut shared_ends = Vec::new();
        let shared = if has_sides && walls == 0 { MAX_SHARED } else { 0 };
        for way in ridden_by_all.filter(|&way| ways[way].is_line()).take(shared) {
            shared_lines.extend(segments(&ways, way, cells.len(), Bits::EMPTY));
            shared_ends.push(shared_lines.len());
        }
        let is_counted =
            |&(way, _): &(usize, bool)| is_unobstructed || ways[way].way.range == 1 || common.contains(&way);
        let features = Features {
            has_sides,
            has_equal_sides: rules.has_equal_sides(),
            has_split: rules.is_split,
            occupying_covers: rules.occupying_covers(),
            is_blockable: kinds.iter().any(Kind::is_blockable),
            is_unobstructed,
            counts_guards: rules.counts_guards(),
            counts_exactly: rules.counts_guards()
                && kinds.iter().all(|kind| kind.hops.is_empty() && kind.moves.iter().all(is_counted)),
            limits_one_leaper: matches!(&kinds[..], [kind] if !kind.rides && walls == 0)
                && !has_sides
                && guarded.most > 0
                && !guarded.is_unlimited(),
            needs_guards: (gaps.most as usize) < cells.len() || guarded.least > 0 || rules.covered.least > 0,
            has_separate_rays,
        };
        Self {
            board: those(&|_| true),
            targets: those(&|cell| rules.is_target(cell)),
            images: Images::new(rules, symmetry, &kinds.iter().map(|kind| kind.term).collect::<Vec<_>>()),
            sight_work: 12 * kinds.iter().map(|kind| reach(kind) + W * cells.len()).sum::<usize>() as u64,
            rules: rules.clone(),
            cells,
            kinds,
            walls,
            ways,
            common,
            shared_lines,
            shared_ends,
            sides,
            gaps,
            guarded,
            features,
        }
    }

    /// Whether it counts if one kind guards another.
    #[inline(always)]
    pub fn is_hostile(&self, kind: usize, other: usize) -> bool {
        other >= self.walls && (!self.features.has_sides || self.kinds[kind].side != self.kinds[other].side)
    }
}

impl<const W: usize> Kind<W> {
    pub fn has(&self, way: usize) -> bool {
        self.moves.iter().any(|&(own, _)| own == way)
    }

    pub fn is_blockable(&self) -> bool {
        !self.hops.is_empty() || self.moves.iter().any(|&(_, is_lasting)| !is_lasting)
    }
}
