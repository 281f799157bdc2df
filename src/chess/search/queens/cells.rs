//! Placing the queens, once the empty lines are chosen.
//!
//! Every other line must get a queen, and the diagonals must cover the crossings. The colour with
//! fewer queens goes first, since it seldom can be covered.

use std::ops::ControlFlow;

use super::layout::{Colour, Halves, colour, union};
use super::lines::{Lines, inwards};
use super::matching::{Matching, Sizes};
use super::{Queens, bits, classify};
use crate::board::{Bits, Cell, SymmetryType};
use crate::chess::Goal;
use crate::chess::feature::Feature;
use crate::chess::goal::guard_of;
use crate::chess::search::demands::Demands;
use crate::search::{Flow, Guard, Label, Slice};

const ODD: u32 = 0xAAAA_AAAA;
/// The search branches on the crossing with the fewest free cells among so many of the outermost.
const TARGETS_TO_COMPARE: usize = 4;

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    /// The crossings still to cover.
    bare: Halves<W>,
    free: Halves<W>,
    /// The queens still to place on each colour.
    left: [u32; 2],
    /// The files and the ranks that still need a queen. There are never more than queens.
    open: [u32; 2],
}

/// Where a slice ran out among the numbers of queens on dark cells.
pub struct Stop {
    pub tried: Vec<Feature>,
    pub taken: Feature,
    pub untried: usize,
}

/// One slice's placing of queens.
pub struct Placing<'a, const W: usize> {
    search: &'a Queens<W>,
    demands: &'a Demands,
    pub slice: &'a mut Slice,
    /// The cells that the branch does not ban.
    permitted: Halves<W>,
    /// The numbers of queens on dark cells that it allows.
    dark_numbers: u64,
    files: Lines,
    /// The same, in the order of their turns.
    file_list: Vec<u32>,
    /// The cells of the empty files.
    file_cells: Halves<W>,
    /// The files and the ranks that have a queen.
    occupied: [u32; 2],
    /// Whether some motion keeps the empty lines.
    tied: bool,
    /// Two matchings of the crossings.
    matched: [Halves<W>; 2],
    first: Colour,
    men: Vec<Cell>,
}

impl<'a, const W: usize> Placing<'a, W> {
    pub fn new(search: &'a Queens<W>, demands: &'a Demands, slice: &'a mut Slice) -> Self {
        let layout = &search.layout;
        let (all, banned) = (union(&layout.files, u32::MAX), layout.set(demands.banned.iter().copied()));
        let allows = |&dark: &u32| {
            let differs = |feature: &Feature| matches!(*feature, Feature::OnDark(other) if other != dark);
            !demands.required.iter().any(differs) && !demands.forbidden.contains(&Feature::OnDark(dark))
        };
        Self {
            search,
            demands,
            slice,
            permitted: [all[0] & !banned[0], all[1] & !banned[1]],
            dark_numbers: (0..=search.pieces).filter(allows).map(|dark| 1 << dark).sum(),
            files: Lines::default(),
            file_list: Vec::new(),
            file_cells: [Bits::EMPTY; 2],
            occupied: [0; 2],
            tied: false,
            matched: [[Bits::EMPTY; 2]; 2],
            first: 0,
            men: Vec::new(),
        }
    }

    pub fn set_files(&mut self, files: Lines) {
        self.files = files;
        self.file_list.clear();
        self.file_list.extend(inwards(files, self.search.rules.board.files() as u32));
        self.file_cells = union(&self.search.layout.files, files.set);
        self.occupied[0] = !files.set & u32::MAX >> (32 - self.search.rules.board.files());
    }

    /// Matches the crossings file by file.
    #[inline(always)]
    pub fn across(&self, ranks: u32) -> Matching {
        let mut matching = Matching::default();
        for &file in &self.file_list {
            matching.add(file, ranks);
        }
        matching
    }

    /// Records a level of the unwinding, unless the branch has already decided all of it.
    #[cold]
    pub fn cut_at_feature(&mut self, tried: Vec<Feature>, taken: Feature, untried: usize) -> Flow {
        if tried.is_empty() && self.demands.required.contains(&taken) {
            return Flow::Break(());
        }
        let placement = |feature: Feature| feature.placement(&self.search.rules.board);
        self.slice.cut(tried.into_iter().map(placement), placement(taken), untried)
    }

    /// Tries each number of queens on dark cells, with these ranks empty.
    #[inline(always)]
    pub fn split(&mut self, ranks: Lines, sizes: Sizes, tied: bool) -> ControlFlow<Stop> {
        let board = &self.search.rules.board;
        self.occupied[1] = !ranks.set & u32::MAX >> (32 - board.ranks());
        self.slice.charge(10);
        let numbers = self.dark_numbers & self.numbers_by_parity() & self.numbers_by(sizes);
        if numbers == 0 {
            return ControlFlow::Continue(());
        }
        self.tied = tied;
        let root = self.root(ranks);
        for dark in Bits([numbers]).iter() {
            let taken = Feature::OnDark(dark as u32);
            if self.slice.is_spent() && !self.demands.required.contains(&taken)
                || self.start(root, dark as u32).is_break()
            {
                let tried =
                    Bits([numbers & ((1 << dark) - 1)]).iter().map(|dark| Feature::OnDark(dark as u32));
                let untried = (numbers >> dark).count_ones() as usize - 1;
                return ControlFlow::Break(Stop { tried: tried.collect(), taken, untried });
            }
        }
        ControlFlow::Continue(())
    }

    /// With one queen on each line, those on light cells are as odd in number as the odd lines.
    #[inline(always)]
    fn numbers_by_parity(&self) -> u64 {
        let ([files, ranks], pieces) = (self.occupied, self.search.pieces);
        let light = (files & ODD).count_ones() + (ranks & ODD).count_ones();
        if self.spare_lines() == 0 { (u64::MAX / 3) << ((pieces + light) % 2) } else { u64::MAX }
    }

    /// How many times a queen joins another on a file or a rank.
    #[inline(always)]
    fn spare_lines(&self) -> u32 {
        2 * self.search.pieces - self.occupied[0].count_ones() - self.occupied[1].count_ones()
    }

    /// The numbers of queens on dark cells that could cover a matching. To guard one another,
    /// queens must share a line for every two, and each shared diagonal is one fewer to cover with.
    #[inline(always)]
    fn numbers_by(&self, Sizes { dark, light }: Sizes) -> u64 {
        let pieces = self.search.pieces;
        let to_share = if self.search.rules.goal == Goal::Dominate { pieces.div_ceil(2) } else { 0 };
        if dark + light + to_share.saturating_sub(self.spare_lines()) > 2 * pieces {
            return 0;
        }
        u64::MAX << dark.div_ceil(2) & ((2 << pieces) - 1) >> light.div_ceil(2)
    }

    #[inline(always)]
    fn root(&mut self, ranks: Lines) -> Node<W> {
        let (layout, board) = (&self.search.layout, &self.search.rules.board);
        let rank_cells = union(&layout.ranks, ranks.set);
        self.slice.charge(80);
        self.matched = [[Bits::EMPTY; 2]; 2];
        let [mut along, mut across] = [Matching::default(); 2];
        for rank in inwards(ranks, board.ranks() as u32) {
            for file in bits(along.add(rank, self.files.set)) {
                let cell = Cell::new(file as i32, rank as i32);
                self.matched[0][colour(cell)].insert(layout.number(cell));
            }
        }
        for &file in &self.file_list {
            for rank in bits(across.add(file, ranks.set)) {
                let cell = Cell::new(file as i32, rank as i32);
                self.matched[1][colour(cell)].insert(layout.number(cell));
            }
        }
        let bare = |colour: Colour| self.file_cells[colour] & rank_cells[colour];
        let free = |colour: Colour| self.permitted[colour] & !(self.file_cells[colour] | rank_cells[colour]);
        Node { bare: [bare(0), bare(1)], free: [free(0), free(1)], left: [0; 2], open: self.occupied }
    }

    /// Places the branch's own queens, and searches on.
    #[inline(always)]
    fn start(&mut self, mut node: Node<W>, dark: u32) -> Flow {
        node.left = [dark, self.search.pieces - dark];
        self.first = usize::from(node.left[1] < node.left[0]);
        self.men.clear();
        for &man in &self.demands.made {
            let (colour, cell) = (colour(man), self.search.layout.number(man));
            if node.left[colour] == 0 || !node.free[colour].contains(cell) {
                return Flow::Continue(());
            }
            node = self.with(&node, colour, cell);
            self.men.push(man);
        }
        self.descend(&mut node)
    }

    /// The position with one more queen. When every queen left is needed for an open line, the
    /// other lines close.
    #[inline(always)]
    fn with(&self, node: &Node<W>, colour: Colour, number: usize) -> Node<W> {
        let layout = &self.search.layout;
        let (cell, diagonals) = (layout.cells[colour][number], layout.diagonals[colour][number]);
        let mut child = *node;
        child.bare[colour] &= !diagonals;
        child.left[colour] -= 1;
        child.free[colour].remove(number);
        if self.search.rules.goal == Goal::Span {
            child.free[colour] &= !diagonals;
        }
        let left = child.left[0] + child.left[1];
        for (way, line, lines) in [(0, cell.file, &layout.files), (1, cell.rank, &layout.ranks)] {
            child.open[way] &= !(1 << line);
            if child.open[way].count_ones() == left {
                let closed = match child.open[way] == node.open[way] {
                    true => union(lines, self.occupied[way] & !child.open[way]),
                    false => lines[line as usize % 32],
                };
                child.free = [child.free[0] & !closed[0], child.free[1] & !closed[1]];
            }
        }
        child
    }

    #[inline(never)]
    fn descend(&mut self, node: &mut Node<W>) -> Flow {
        self.search.cpu.run(
            #[inline(always)]
            || {
                let colour = if node.bare[self.first].is_empty() { 1 - self.first } else { self.first } % 2;
                if node.bare[colour].is_empty() {
                    return self.fill(node);
                } else if node.left[colour] == 0 {
                    return Flow::Continue(());
                }
                let diagonals = &self.search.layout.diagonals[colour];
                let (bare, free) = (node.bare[colour], node.free[colour]);
                let mut least = u32::MAX;
                for target in bare.iter().take(TARGETS_TO_COMPARE) {
                    least = least.min((diagonals[target] & free).len() << 16 | target as u32);
                }
                let choices = diagonals[least as u16 as usize] & free;
                self.slice.charge(20 + 3 * u64::from(choices.len()));
                let left = node.left[colour] - 1;
                let matched = if left == 0 {
                    [bare; 2]
                } else {
                    [bare & self.matched[0][colour], bare & self.matched[1][colour]]
                };
                for number in choices.iter() {
                    let missed = !diagonals[number];
                    if (matched[0] & missed).len().max((matched[1] & missed).len()) <= 2 * left
                        && self.enter(node, colour, number).is_break()
                    {
                        let mut tried = [Bits::EMPTY; 2];
                        tried[colour] = choices & !node.free[colour];
                        return self.cut(tried, colour, number, (choices & node.free[colour]).len() - 1);
                    }
                    node.free[colour].remove(number);
                }
                Flow::Continue(())
            },
        )
    }

    #[inline(always)]
    fn enter(&mut self, node: &Node<W>, colour: Colour, number: usize) -> Flow {
        if self.slice.is_spent() {
            return Flow::Break(());
        }
        self.men.push(self.search.layout.cells[colour][number]);
        let flow = self.descend(&mut self.with(node, colour, number));
        self.men.pop();
        flow
    }

    /// With every crossing covered, puts the queens left on the open lines, and then anywhere.
    #[inline(never)]
    fn fill(&mut self, node: &mut Node<W>) -> Flow {
        if node.left == [0, 0] {
            self.report();
            return Flow::Continue(());
        }
        let layout = &self.search.layout;
        let free = [0, 1].map(|colour| if node.left[colour] > 0 { node.free[colour] } else { Bits::EMPTY });
        let lines = bits(node.open[0])
            .map(|file| layout.files[file])
            .chain(bits(node.open[1]).map(|rank| layout.ranks[rank]));
        let size = |cells: &Halves<W>| cells[0].len() + cells[1].len();
        let choices =
            lines.map(|line| [line[0] & free[0], line[1] & free[1]]).min_by_key(size).unwrap_or(free);
        self.slice.charge(40 + 10 * u64::from(node.left[0] + node.left[1]));
        let mut tried = [Bits::EMPTY; 2];
        for (colour, number) in
            [0, 1].into_iter().flat_map(|colour| choices[colour].iter().map(move |number| (colour, number)))
        {
            if free[0].len() < node.left[0] || free[1].len() < node.left[1] {
                break;
            }
            if self.enter(node, colour, number).is_break() {
                return self.cut(tried, colour, number, size(&choices) - size(&tried) - 1);
            }
            node.free[colour].remove(number);
            tried[colour].insert(number);
        }
        Flow::Continue(())
    }

    #[cold]
    fn cut(&mut self, tried: Halves<W>, colour: Colour, taken: usize, untried: u32) -> Flow {
        let Queens { rules, layout, .. } = self.search;
        let placement = |colour: Colour, number: usize| rules.placement(layout.cells[colour][number]);
        let tried = [0, 1]
            .into_iter()
            .flat_map(|colour| tried[colour].iter().map(move |number| placement(colour, number)));
        self.slice.cut(tried, placement(colour, taken), untried as usize)
    }

    /// Files a covering, if it meets the goal and stands for its class.
    fn report(&mut self) {
        let (rules, men) = (&self.search.rules, &self.men);
        let guard = guard(men);
        self.slice.charge(men.len() as u64 * if self.tied { 80 } else { 8 });
        let wanted = match rules.goal {
            Goal::Dominate => guard == Guard::Dominate,
            Goal::Mixed => guard == Guard::Mixed,
            _ => true,
        };
        let symmetry = || if self.tied { classify(rules, men) } else { Some(SymmetryType::Asymmetric) };
        if let Some(symmetry) = wanted.then(symmetry).flatten() {
            let label = Label { symmetry, guard: (rules.goal == Goal::Cover).then_some(guard) };
            self.slice.found(label, || men.iter().map(|&man| rules.placement(man)).collect());
        }
    }
}

/// A queen is guarded if one of her four lines has another.
fn guard(men: &[Cell]) -> Guard {
    let lines = |man: &Cell| {
        Bits([man.file, man.rank, man.file + man.rank, man.file - man.rank + 31].map(|line| 1 << line))
    };
    let (mut used, mut shared) = (Bits::EMPTY, Bits::EMPTY);
    for lines in men.iter().map(lines) {
        shared |= used & lines;
        used |= lines;
    }
    guard_of(!shared.is_empty(), men.iter().all(|man| !(lines(man) & shared).is_empty()))
}
