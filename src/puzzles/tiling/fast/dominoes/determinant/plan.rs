//! The order in which a sparse matrix is condensed.
//!
//! Read each row as an equation in the columns. If all but one of its unknowns are already expressed
//! and that one has a coefficient of ±1, the row expresses it too, with no division. When no row is
//! ready, an unknown is taken as a free *seed*; a row with nothing left to express is a *constraint*
//! on the seeds. The constraints form a small matrix with the same determinant, but for its sign.
//!
//! On a board each cell's row expresses the cell beyond it, so there is a seed for every other cell
//! of the first line and of the holes. When holes have added more seeds than the sweep's front has
//! unknowns, those unknowns become the seeds of a new stage, which keeps the small matrix banded.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Entry, Sparse};

#[derive(Clone, Copy)]
pub enum Step {
    /// The column becomes the next seed.
    Seed(u32),
    /// The row expresses the column of this entry.
    Solve(u32, Entry),
    /// The row becomes the next constraint.
    Constrain(u32),
}

/// Steps whose expressions are all in one run of seeds.
#[derive(Default)]
pub struct Stage {
    /// The columns, expressed by the stage before, that are this one's first seeds.
    pub inherited: Vec<u32>,
    pub steps: Vec<Step>,
    /// How many seeds it has, the inherited ones among them.
    pub seeds: usize,
}

/// Whether a plan may have more than one stage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stages {
    One,
    Many,
}

pub struct Plan {
    pub stages: Vec<Stage>,
    /// How many rows have each column.
    pub uses: Vec<u8>,
    /// About how many additions of words make the constraints.
    pub work_once: u64,
    /// About how many multiplications then give their determinant modulo one prime.
    pub work_per_prime: u64,
}

/// What clearing one entry costs beside its multiplications, counted as so many more.
const ENTRY_WORK: u64 = 60;
/// The same for keeping a row.
const ROW_WORK: u64 = 1500;
/// Coefficients grow by a factor of at most 1 + √2 a line, and so by a limb in this many lines.
const LINES_PER_LIMB: u32 = 22;

impl Plan {
    pub fn new(matrix: &Sparse, stages: Stages) -> Self {
        let transposed = matrix.transposed();
        let uses: Vec<u8> = transposed.rows().map(|column| column.len() as u8).collect();
        let mut planner = Planner {
            matrix,
            transposed: &transposed,
            unknowns: matrix.rows().map(|row| row.len() as u8).collect(),
            depths: vec![None; matrix.order()],
            ready: BinaryHeap::new(),
            done: vec![false; matrix.order()],
            waiting: uses.clone(),
            expressed: Vec::new(),
            front: 0,
            stage: Stage::default(),
            constraints: 0,
            band: 0,
            plan: Self { stages: Vec::new(), uses, work_once: 0, work_per_prime: 0 },
        };
        planner.plan_all_rows(stages);
        planner.plan
    }
}

struct Planner<'a> {
    matrix: &'a Sparse,
    transposed: &'a Sparse,
    /// How many columns of each row are not yet expressed.
    unknowns: Vec<u8>,
    /// How many steps each expressed column is from the seeds.
    depths: Vec<Option<u32>>,
    /// The rows that have come down to one unknown.
    ready: BinaryHeap<Reverse<u32>>,
    done: Vec<bool>,
    /// How many rows still need each column.
    waiting: Vec<u8>,
    /// The columns expressed in this stage.
    expressed: Vec<u32>,
    /// How many of those are still needed.
    front: usize,
    stage: Stage,
    /// The constraints of this stage.
    constraints: usize,
    /// The most by which its seeds have outnumbered them.
    band: usize,
    plan: Plan,
}

impl Planner<'_> {
    fn plan_all_rows(&mut self, stages: Stages) {
        for row in 0..self.matrix.order() as u32 {
            while !self.done[row as usize] {
                if self.unknowns[row as usize] <= 1 {
                    self.take(row);
                } else {
                    if stages == Stages::Many && self.stage.seeds > 2 * self.front + 16 {
                        self.next_stage();
                    }
                    self.seed(self.unknown(row).expect("the row has unknowns").column);
                }
                while let Some(Reverse(next)) = self.ready.pop() {
                    self.take(next);
                }
            }
        }
        // A column that no row has makes the determinant zero, as a seed that no constraint has.
        for column in 0..self.matrix.order() as u32 {
            if self.depths[column as usize].is_none() {
                self.seed(column);
            }
        }
        self.plan.stages.push(std::mem::take(&mut self.stage));
    }

    /// The row's first unknown.
    fn unknown(&self, row: u32) -> Option<Entry> {
        let unknowns =
            self.matrix.row(row).iter().filter(|entry| self.depths[entry.column as usize].is_none());
        unknowns.min_by_key(|entry| entry.column).copied()
    }

    fn seed(&mut self, column: u32) {
        self.stage.steps.push(Step::Seed(column));
        self.stage.seeds += 1;
        self.band = self.band.max(self.stage.seeds.saturating_sub(self.constraints));
        self.express(column, 0);
    }

    fn express(&mut self, column: u32, depth: u32) {
        self.depths[column as usize] = Some(depth);
        self.expressed.push(column);
        self.front += 1;
        for &Entry { column: row, .. } in self.transposed.row(column) {
            self.unknowns[row as usize] -= 1;
            if self.unknowns[row as usize] == 1 {
                self.ready.push(Reverse(row));
            }
        }
    }

    /// Uses a row that has at most one unknown.
    fn take(&mut self, row: u32) {
        if std::mem::replace(&mut self.done[row as usize], true) {
            return;
        }
        let entries = self.matrix.row(row);
        let depth = entries.iter().filter_map(|entry| self.depths[entry.column as usize]).max().unwrap_or(0);
        self.plan.work_once += entries.len() as u64 * self.words(depth);
        match self.unknown(row) {
            Some(pivot) if pivot.value.abs() == 1 => {
                self.stage.steps.push(Step::Solve(row, pivot));
                self.express(pivot.column, depth + 1);
            }
            unknown => {
                if let Some(entry) = unknown {
                    self.seed(entry.column);
                }
                self.stage.steps.push(Step::Constrain(row));
                self.count_constraint(depth);
            }
        }
        for entry in entries {
            self.waiting[entry.column as usize] -= 1;
            self.front -= usize::from(self.waiting[entry.column as usize] == 0);
        }
    }

    fn next_stage(&mut self) {
        let mut inherited = std::mem::take(&mut self.expressed);
        inherited.retain(|&column| self.waiting[column as usize] > 0);
        for &column in &inherited {
            let depth = self.depths[column as usize].replace(0);
            self.count_constraint(depth.unwrap_or(0));
        }
        self.expressed = inherited.clone();
        self.constraints = 0;
        self.band = inherited.len();
        let next = Stage { seeds: inherited.len(), inherited, steps: Vec::new() };
        self.plan.stages.push(std::mem::replace(&mut self.stage, next));
    }

    /// About how many words an expression of this depth has.
    fn words(&self, depth: u32) -> u64 {
        (self.stage.seeds as u64 + 8) * u64::from(depth / LINES_PER_LIMB + 1)
    }

    fn count_constraint(&mut self, depth: u32) {
        let clearing = self.constraints as u64 * (2 * self.band as u64 / 3 + ENTRY_WORK);
        self.plan.work_per_prime += self.words(depth) + clearing + ROW_WORK;
        self.constraints += 1;
    }
}
