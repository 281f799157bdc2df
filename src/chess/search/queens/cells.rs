//! Placing the queens, once the empty lines are chosen.
//!
//! Every other line must get a queen, and the diagonals must cover the crossings. The colour with
//! fewer queens goes first, since it seldom can be covered.

use std::ops::ControlFlow;

use super::layout::{Colour, Halves, Square, colour};
use super::lines::{Lines, inwards};
use super::matching::{Matching, Sizes};
use super::{Queens, bits, classify, guard};
use crate::arithmetic::vectorised;
use crate::board::{Bits, Cell, SymmetryType};
use crate::chess::Goal;
use crate::chess::feature::Feature;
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
        let all = Halves::union(&layout.files, u32::MAX);
        let allows = |&dark: &u32| {
            let differs = |feature: &Feature| matches!(*feature, Feature::OnDark(other) if other != dark);
            !demands.required.iter().any(differs) && !demands.forbidden.contains(&Feature::OnDark(dark))
        };
        Self {
            search,
            demands,
            slice,
            permitted: demands.banned.iter().fold(all, |cells, &cell| cells.less(layout.at(cell))),
            dark_numbers: (0..=search.pieces).filter(allows).map(|dark| 1 << dark).sum(),
            files: Lines::default(),
            file_list: Vec::new(),
            file_cells: Halves::EMPTY,
            occupied: [0; 2],
            tied: false,
            matched: [Halves::EMPTY; 2],
            first: 0,
            men: Vec::new(),
        }
    }

    pub fn set_files(&mut self, files: Lines) {
        self.files = files;
        self.file_list.clear();
        self.file_list.extend(inwards(files, self.search.rules.board.files() as u32));
        self.file_cells = Halves::union(&self.search.layout.files, files.set);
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
        self.slice.charge(150);
        let ([mut along, mut across], mut matched) = ([Matching::default(); 2], [Halves::EMPTY; 2]);
        let mut rank_cells = Halves::EMPTY;
        for rank in inwards(ranks, board.ranks() as u32) {
            let line = layout.ranks[rank as usize % 32];
            rank_cells = rank_cells.or(line);
            matched[0] =
                matched[0].or(line.and(Halves::union(&layout.files, along.add(rank, self.files.set))));
        }
        for &file in &self.file_list {
            let line = layout.files[file as usize % 32];
            matched[1] = matched[1].or(line.and(Halves::union(&layout.ranks, across.add(file, ranks.set))));
        }
        self.matched = matched;
        let free = self.permitted.less(self.file_cells.or(rank_cells));
        Node { bare: self.file_cells.and(rank_cells), free, left: [0; 2], open: self.occupied }
    }

    /// Places the branch's own queens, and searches on.
    #[inline(always)]
    fn start(&mut self, mut node: Node<W>, dark: u32) -> Flow {
        let layout = &self.search.layout;
        node.left = [dark, self.search.pieces - dark];
        self.first = usize::from(node.left[1] < node.left[0]);
        self.men.clear();
        for &man in &self.demands.made {
            let square = layout.squares(layout.at(man).and(node.free)).next();
            let Some(square) = square.filter(|_| node.left[colour(man)] > 0) else {
                return Flow::Continue(());
            };
            node = self.with(&node, square);
            self.men.push(man);
        }
        self.descend(&node)
    }

    /// The position with one more queen. When every queen left is needed for an open line, the
    /// other lines close.
    #[inline(always)]
    fn with(&self, node: &Node<W>, square: &Square<W>) -> Node<W> {
        let (layout, cell) = (&self.search.layout, square.cell);
        let light = colour(cell) as u32;
        let left = [node.left[0] + light - 1, node.left[1] - light];
        let open = [node.open[0] & !(1 << cell.file), node.open[1] & !(1 << cell.rank)];
        let mut free = node.free.less(if self.search.rules.goal == Goal::Span {
            square.diagonals
        } else {
            square.itself
        });
        for (way, line, lines) in [(0, cell.file, &layout.files), (1, cell.rank, &layout.ranks)] {
            if open[way].count_ones() == left[0] + left[1] {
                free = free.less(match open[way] == node.open[way] {
                    true => Halves::union(lines, self.occupied[way] & !open[way]),
                    false => lines[line as usize % 32],
                });
            }
        }
        Node { bare: node.bare.less(square.diagonals), free, left, open }
    }

    #[inline(never)]
    fn descend(&mut self, node: &Node<W>) -> Flow {
        vectorised(
            #[inline(always)]
            || match [!node.bare.0[0].is_empty(), !node.bare.0[1].is_empty()] {
                [false, false] => self.fill(*node),
                [true, true] => self.cover(node, self.first),
                [_, light] => self.cover(node, light.into()),
            },
        )
    }

    /// Tries each way to cover one crossing of this colour.
    #[inline(always)]
    fn cover(&mut self, parent: &Node<W>, colour: Colour) -> Flow {
        let Some(left) = parent.left[colour].checked_sub(1) else { return Flow::Continue(()) };
        let squares = &self.search.layout.squares[colour];
        let (bare, free) = (parent.bare.0[colour], parent.free.0[colour]);
        let mut least = u32::MAX;
        for target in bare.iter().take(TARGETS_TO_COMPARE) {
            least = least.min((squares[target].diagonals.0[colour] & free).len() << 16 | target as u32);
        }
        let choices = squares[least as u16 as usize].diagonals.0[colour] & free;
        self.slice.charge(30 + 4 * u64::from(choices.len()));
        let matched = match left {
            0 => [bare; 2],
            _ => [bare & self.matched[0].0[colour], bare & self.matched[1].0[colour]],
        };
        let mut node = *parent;
        for (tried, number) in (1..).zip(choices.iter()) {
            let square = &squares[number];
            let missed = !square.diagonals.0[colour];
            if (matched[0] & missed).len().max((matched[1] & missed).len()) <= 2 * left
                && self.enter(&node, square).is_break()
            {
                return self.cut(parent.free.less(node.free), square, choices.len() - tried);
            }
            node.free = node.free.less(square.itself);
        }
        Flow::Continue(())
    }

    #[inline(always)]
    fn enter(&mut self, node: &Node<W>, square: &Square<W>) -> Flow {
        if self.slice.is_spent() {
            return Flow::Break(());
        }
        self.men.push(square.cell);
        let flow = self.descend(&self.with(node, square));
        self.men.pop();
        flow
    }

    /// With every crossing covered, puts the queens left on the open lines, and then anywhere.
    #[inline(never)]
    fn fill(&mut self, mut node: Node<W>) -> Flow {
        if node.left == [0, 0] {
            self.report();
            return Flow::Continue(());
        }
        let layout = &self.search.layout;
        let free = Halves(
            [0, 1].map(|colour| if node.left[colour] > 0 { node.free.0[colour] } else { Bits::EMPTY }),
        );
        if (0..2).any(|colour| free.0[colour].len() < node.left[colour]) {
            return Flow::Continue(());
        }
        let lines = bits(node.open[0])
            .map(|file| layout.files[file])
            .chain(bits(node.open[1]).map(|rank| layout.ranks[rank]));
        let choices = lines.map(|line| line.and(free)).min_by_key(|cells| cells.len()).unwrap_or(free);
        self.slice.charge(40 + 10 * u64::from(node.left[0] + node.left[1]));
        for square in layout.squares(choices) {
            if self.enter(&node, square).is_break() {
                return self.cut(choices.less(node.free), square, choices.and(node.free).len() - 1);
            }
            node.free = node.free.less(square.itself);
        }
        Flow::Continue(())
    }

    #[cold]
    fn cut(&mut self, tried: Halves<W>, taken: &Square<W>, untried: u32) -> Flow {
        let placement = |square: &Square<W>| self.search.rules.placement(square.cell);
        self.slice.cut(self.search.layout.squares(tried).map(placement), placement(taken), untried as usize)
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
