//! A plain search on lists and counters, to check the quick ones by. It knows no symmetry.
//!
//! It branches on the bare target with the fewest ways to be covered. A bare target costs at least
//! `1 / g` of a piece, where `g` is the most bare targets that any piece covering it would cover;
//! if the costs exceed the pieces left, the branch is dead.

use super::demands::Demands;
use crate::board::{Cell, SymmetryType};
use crate::chess::Goal;
use crate::chess::rules::Rules;
use crate::search::{Branch, Flow, Guard, Search, Slice};

/// One piece, in the fixed point of the bound.
const WHOLE: usize = 1 << 16;

/// Cells go by their place in `cells`.
pub struct Plain {
    rules: Rules,
    pieces: usize,
    cells: Vec<Cell>,
    /// The targets that a piece on each cell covers.
    covers: Vec<Vec<u16>>,
    /// The cells from which each target is covered.
    coverers: Vec<Vec<u16>>,
    /// The cells that a piece on each cell rules out.
    rivals: Vec<Vec<u16>>,
}

#[derive(Clone)]
struct Node {
    men: Vec<Cell>,
    bare: Vec<bool>,
    free: Vec<bool>,
}

impl Plain {
    pub fn new(rules: &Rules, pieces: u32) -> Self {
        let cells: Vec<Cell> = rules.board.cells().collect();
        let table = |list: &dyn Fn(Cell) -> Vec<Cell>| -> Vec<Vec<u16>> {
            let place = |cell: &Cell| cells.partition_point(|other| other < cell) as u16;
            cells.iter().map(|&cell| list(cell).iter().map(place).collect()).collect()
        };
        let own = |cell: Cell| rules.goal.occupying_covers().then_some(cell);
        let covers = table(&|cell| {
            rules.guards(cell).into_iter().chain(own(cell)).filter(|&to| rules.is_target(to)).collect()
        });
        let coverers = table(&|cell| rules.guardians(cell).into_iter().chain(own(cell)).collect());
        let rivals = table(&|cell| match rules.goal.is_independent() {
            true => [rules.guards(cell), rules.guardians(cell)].concat(),
            false => Vec::new(),
        });
        Self { rules: rules.clone(), pieces: pieces as usize, cells, covers, coverers, rivals }
    }

    fn start(&self, demands: &Demands) -> Option<Node> {
        let rules = &self.rules;
        let root = Node {
            men: Vec::new(),
            bare: self.cells.iter().map(|&cell| rules.is_target(cell)).collect(),
            free: self.cells.iter().map(|cell| rules.is_allowed(*cell) && demands.permits(*cell)).collect(),
        };
        demands.made.iter().try_fold(root, |node, man| {
            let at = self.cells.binary_search(man).ok()?;
            (node.free[at] && node.men.len() < self.pieces).then(|| self.with(&node, at))
        })
    }

    fn with(&self, node: &Node, at: usize) -> Node {
        let mut node = node.clone();
        node.men.push(self.cells[at]);
        node.free[at] = false;
        self.covers[at].iter().for_each(|&target| node.bare[target as usize] = false);
        self.rivals[at].iter().for_each(|&rival| node.free[rival as usize] = false);
        node
    }

    fn descend(&self, mut node: Node, demands: &Demands, slice: &mut Slice) -> Flow {
        slice.charge(100 + node.free.len() as u64);
        if node.men.len() == self.pieces {
            if !node.bare.contains(&true) && demands.features_fit(node.men.iter().copied()) {
                self.report(&node.men, slice);
            }
            return Flow::Continue(());
        }
        let choices = self.choices(&node, slice);
        let placement = |&at: &usize| self.rules.placement(self.cells[at]);
        for (tried, &at) in choices.iter().enumerate() {
            if slice.is_spent() || self.descend(self.with(&node, at), demands, slice).is_break() {
                return slice.cut(
                    choices[..tried].iter().map(placement),
                    placement(&at),
                    choices.len() - tried - 1,
                );
            }
            node.free[at] = false;
        }
        Flow::Continue(())
    }

    /// Free cells of which every solution below the node has one.
    fn choices(&self, node: &Node, slice: &mut Slice) -> Vec<usize> {
        let left = self.pieces - node.men.len();
        let free: Vec<usize> = (0..self.cells.len()).filter(|&at| node.free[at]).collect();
        if free.len() < left {
            return Vec::new();
        }
        let ways =
            |target: usize| self.coverers[target].iter().map(|&at| at as usize).filter(|&at| node.free[at]);
        let bare = || (0..self.cells.len()).filter(|&target| node.bare[target]);
        let Some(tightest) = bare().min_by_key(|&target| ways(target).count()) else {
            return self.fillers(free, left, slice);
        };
        let mut gains = vec![0; self.cells.len()];
        bare().flat_map(ways).for_each(|at| gains[at] += 1);
        slice.charge(bare().map(|target| 4 * self.coverers[target].len() as u64).sum());
        let cost = |target| WHOLE / ways(target).map(|at| gains[at]).max().unwrap_or(1);
        if bare().map(cost).sum::<usize>() > left * WHOLE { Vec::new() } else { ways(tightest).collect() }
    }

    /// With nothing left to cover: the free cells outside `left - 1` sets of mutual rivals.
    fn fillers(&self, mut free: Vec<usize>, left: usize, slice: &mut Slice) -> Vec<usize> {
        for _ in 1..left {
            let Some(first) = free.pop() else { break };
            let mut common: Vec<usize> = self.rivals[first].iter().map(|&rival| rival as usize).collect();
            while let Some(next) = common.pop() {
                slice.charge(50);
                if let Ok(at) = free.binary_search(&next) {
                    free.remove(at);
                    common.retain(|&other| self.rivals[next].contains(&(other as u16)));
                }
            }
        }
        free
    }

    fn report(&self, men: &[Cell], slice: &mut Slice) {
        let rules = &self.rules;
        slice.charge(100 * men.len() as u64);
        if rules.goal != Goal::Mixed || rules.guard(men) == Guard::Mixed {
            slice.found(SymmetryType::Asymmetric.into(), || {
                men.iter().map(|&man| rules.placement(man)).collect()
            });
        }
    }
}

impl Search for Plain {
    fn explore(&self, branch: &Branch, slice: &mut Slice) -> Flow {
        let demands = Demands::of(branch, &self.rules);
        self.start(&demands).map_or(Flow::Continue(()), |node| self.descend(node, &demands, slice))
    }

    fn rule(&self) -> String {
        "every solution stands for itself".into()
    }
}
