//! Branch and bound on bitsets, for one kind of piece with any goal and board.
//!
//! A node knows which targets are uncovered and which cells are still free to take a piece. Symmetry and the bounds
//! remove cells from the free set. Then [`super::choices`] picks a set of cells of which every solution uses one.
//! Each of them is tried in turn and then banned, so no solution is visited twice.

use super::choices::{Choices, Chooser};
use super::conditions::Conditions;
use super::graph::Graph;
use super::ranking::{Ranking, Standing};
use super::tables::{Node, Tables};
use crate::base::arithmetic::vectorised;
use crate::base::bits::Bits;
use crate::base::error::{Error, Result};
use crate::model::Placement;
use crate::puzzles::chess::goal::{Goal, Guard, guard_of};
use crate::puzzles::chess::one_kind::OneKind;
use crate::search::{Branch, Flow, Label, Rule, Search, Slice};

/// With fewer pieces left, it is cheaper to find the solutions than to ask if they can be representatives.
const FEWEST_FOR_SYMMETRY: u32 = 3;

/// The most cells of a board that is searched.
pub const MAX_CELLS: usize = 2_500;

const RULE: &str = "first-cell";

pub fn refuse_too_large(rules: &OneKind) -> Result<()> {
    match rules.board.len() {
        ..=MAX_CELLS => Ok(()),
        cells => Err(Error::TooLarge(format!(
            "the board has {cells} cells, past the limit of {MAX_CELLS} for a chess search"
        ))),
    }
}

/// The search, with the narrowest bitsets that hold the board. If `rule` was saved by this search, its order of the
/// cells is kept.
pub fn search(rules: &OneKind, pieces: u32, rule: Option<&Rule>) -> Box<dyn Search> {
    match rules.board.len().div_ceil(64) {
        1 => Box::new(General::<1>::new(rules, pieces, rule)),
        2 => Box::new(General::<2>::new(rules, pieces, rule)),
        3 => Box::new(General::<3>::new(rules, pieces, rule)),
        4 => Box::new(General::<4>::new(rules, pieces, rule)),
        5..=8 => Box::new(General::<8>::new(rules, pieces, rule)),
        _ => Box::new(General::<{ MAX_CELLS.div_ceil(64) }>::new(rules, pieces, rule)),
    }
}

struct General<const W: usize> {
    rules: OneKind,
    pieces: u32,
    graph: Graph,
    tables: Tables<W>,
    ranking: Ranking,
}

/// The state of the search during one slice.
struct Descent<'a, const W: usize> {
    search: &'a General<W>,
    chooser: Chooser<'a, W>,
    slice: &'a mut Slice,
}

impl<const W: usize> General<W> {
    fn new(rules: &OneKind, pieces: u32, rule: Option<&Rule>) -> Self {
        let graph = Graph::of(rules);
        let saved = match rule {
            Some(Rule::Special { name, order }) if name == RULE => &order[..],
            _ => &[],
        };
        let saved = saved.iter().filter_map(|&placement| rules.cell(placement));
        let ranking = Ranking::new(rules, &graph, saved);
        Self { rules: rules.clone(), pieces, tables: Tables::new(rules, &graph), ranking, graph }
    }

    /// The node with the pieces that a branch has placed, or `None` if they cannot all be placed.
    fn start(&self, conditions: &Conditions) -> Option<Node<W>> {
        let Graph { stands, cells, .. } = &self.graph;
        let free = stands.iter().map(|&cell| cell as usize).filter(|&cell| conditions.permits(cells[cell]));
        let mut node = self.tables.root(free.collect(), self.pieces);
        for &man in &conditions.made {
            let cell = self.graph.vertex(man)?;
            if !node.free.contains(cell) || node.left == 0 {
                return None;
            }
            node = self.tables.with(&node, cell);
        }
        Some(node)
    }

    fn placement(&self, cell: usize) -> Placement {
        self.rules.placement(self.graph.cells[cell])
    }
}

impl<const W: usize> Search for General<W> {
    fn explore(&self, branch: &Branch, slice: &mut Slice) -> Flow {
        let conditions = Conditions::of(branch, &self.rules);
        let Some(node) = self.start(&conditions) else { return Flow::Continue(()) };
        Descent { search: self, chooser: Chooser::new(&self.tables), slice }.descend(node)
    }

    fn rule(&self) -> Rule {
        Rule::special(RULE, self.ranking.cells().map(|cell| self.placement(cell)).collect())
    }
}

impl<const W: usize> Descent<'_, W> {
    #[inline(never)]
    fn descend(&mut self, node: Node<W>) -> Flow {
        vectorised(
            #[inline(always)]
            || {
                match node.left {
                    0 if node.uncovered.is_empty() => self.report(&node),
                    0 => {}
                    1 => self.finish(&node),
                    _ => return self.branch(node),
                }
                Flow::Continue(())
            },
        )
    }

    /// Tries every place for the last piece.
    #[inline(always)]
    fn finish(&mut self, node: &Node<W>) {
        let tables = &self.search.tables;
        self.slice.charge(10 + 4 * W as u64);
        let mut last = node.free;
        for target in node.uncovered.iter() {
            last &= tables.coverers[target];
            if last.is_empty() {
                return;
            }
        }
        for cell in last.iter() {
            self.report(&tables.with(node, cell));
        }
    }

    #[inline(always)]
    fn branch(&mut self, mut node: Node<W>) -> Flow {
        let search = self.search;
        let mut tried = Bits::<W>::EMPTY;
        while let Some(Choices { cells, others }) = self.choose(&mut node) {
            for at in cells.clone() {
                let cell = self.chooser.cell(at);
                if self.slice.is_spent() || self.descend(search.tables.with(&node, cell)).is_break() {
                    let tried = tried.iter().map(|cell| search.placement(cell));
                    return self.slice.cut(tried, search.placement(cell), cells.end - at - 1 + others);
                }
                node.free.remove(cell);
                tried.insert(cell);
            }
            self.chooser.release(cells);
            if others == 0 {
                break;
            }
        }
        Flow::Continue(())
    }

    #[inline(always)]
    fn choose(&mut self, node: &mut Node<W>) -> Option<Choices> {
        let mut steps = 0;
        let standing = match node.left {
            FEWEST_FOR_SYMMETRY.. => self.search.ranking.narrow(&node.men, &mut node.free, &mut steps),
            _ => Standing::Open,
        };
        self.slice.charge(20 + 3 * steps);
        self.chooser.choose(node, standing, self.slice)
    }

    /// Reports an arrangement, if it meets the goal and is the representative of its class.
    #[inline(always)]
    fn report(&mut self, node: &Node<W>) {
        let search = self.search;
        let goal = search.rules.goal;
        let guard = guard_of(
            !(node.men & node.guarded).is_empty(),
            (search.tables.targets & !node.guarded).is_empty(),
        );
        let mut steps = 0;
        if (goal != Goal::Mixed || guard == Guard::Mixed)
            && let Some(symmetry) = search.ranking.classify(&node.men, &mut steps)
        {
            let label = Label { symmetry, tag: search.rules.is_split.then(|| guard.tag()) };
            self.slice.found(label, || node.men.iter().map(|cell| search.placement(cell)).collect());
        }
        self.slice.charge(20 + u64::from(search.pieces) + 3 * steps);
    }
}
