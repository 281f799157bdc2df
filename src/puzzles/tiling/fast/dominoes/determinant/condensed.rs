//! A sparse matrix condensed to its constraints, over the integers and so once for all primes.
//!
//! Chosen entries of the inverse come the same way. A *source* row is given a right-hand side that is
//! a variable of its own, and a *probe* column's expression is noted; clearing the seeds from a
//! probe leaves its value in terms of the sources.

use super::expression::{Constraint, Expression};
use super::plan::{Plan, Stage, Step};
use super::{Entry, Sparse};
use crate::base::arithmetic::modular::Echelon;
use crate::base::arithmetic::vectorised;
use crate::base::control::Meter;
use crate::base::error::Result;
use crate::base::sorting::Arrange;

/// The steps or rows between two looks at the meter.
const STRIDE: usize = 64;

/// The entries of the inverse that are wanted. Neither list has repeats.
#[derive(Default)]
pub struct Border {
    pub sources: Vec<u32>,
    pub probes: Vec<u32>,
}

pub struct Condensed {
    constraints: Vec<Constraint>,
    /// In the order of the border's.
    probes: Vec<Constraint>,
    sources: usize,
    /// The product of the pivots.
    sign: i32,
}

/// A matrix modulo one prime.
pub struct Residue {
    /// The determinant, times a sign that depends only on where the matrix has entries of ±1.
    pub determinant: u32,
    /// For each probe, its entry of the inverse for each source; nothing if the determinant is zero.
    pub inverse: Vec<u32>,
}

impl Condensed {
    pub fn new(matrix: &Sparse, plan: &Plan, border: &Border, meter: &Meter) -> Result<Self> {
        let mut elimination = Elimination {
            matrix,
            border,
            expressions: vec![Expression::default(); matrix.order()],
            waiting: plan.uses.clone(),
            first: 0,
            used: border.sources.len(),
            width: border.sources.len(),
            constraints: Vec::new(),
            probes: Vec::new(),
            sign: 1,
        };
        for stage in &plan.stages {
            elimination.open(stage);
            for steps in stage.steps.chunks(STRIDE) {
                meter.check()?;
                vectorised(
                    #[inline(always)]
                    || elimination.take(steps),
                );
            }
        }
        elimination.probes.arrange_by_key(|&(place, _)| place);
        let probes = elimination.probes.into_iter().map(|(_, probe)| probe).collect();
        Ok(Self {
            constraints: elimination.constraints,
            probes,
            sources: border.sources.len(),
            sign: elimination.sign,
        })
    }

    pub fn residue(&self, prime: u32, meter: &Meter) -> Result<Residue> {
        vectorised(
            #[inline(always)]
            || self.eliminate(prime, meter),
        )
    }

    #[inline(always)]
    fn eliminate(&self, prime: u32, meter: &Meter) -> Result<Residue> {
        let mut echelon = Echelon::new(prime, self.constraints.len(), self.sources);
        let mut inverse = Vec::with_capacity(self.probes.len() * self.sources);
        for (at, row) in self.constraints.iter().chain(&self.probes).enumerate() {
            if at % STRIDE == STRIDE - 1 {
                meter.check()?;
            }
            row.load(&mut echelon);
            if at >= self.constraints.len() {
                inverse.extend(echelon.remainder());
            } else if echelon.keep().is_none() {
                return Ok(Residue { determinant: 0, inverse });
            }
        }
        Ok(Residue { determinant: echelon.modulus().times(echelon.determinant(), self.sign), inverse })
    }
}

/// A plan being carried out. The variables are the sources, and then the seeds of the stage.
struct Elimination<'a> {
    matrix: &'a Sparse,
    border: &'a Border,
    /// Each column's, while a row still needs it.
    expressions: Vec<Expression>,
    /// How many rows still need each column.
    waiting: Vec<u8>,
    /// The seeds of earlier stages.
    first: usize,
    /// The variables so far, and in all.
    used: usize,
    width: usize,
    constraints: Vec<Constraint>,
    /// Each with its place in the border.
    probes: Vec<(usize, Constraint)>,
    sign: i32,
}

impl Elimination<'_> {
    /// Makes a seed of each inherited column, constrained to equal its old expression.
    fn open(&mut self, stage: &Stage) {
        let sources = self.border.sources.len();
        let joint = self.width + stage.inherited.len();
        let width = sources + stage.seeds;
        for (at, &column) in stage.inherited.iter().enumerate() {
            let expression = &mut self.expressions[column as usize];
            let mut difference = expression.widened(self.width, joint);
            difference.add(&Expression::variable(self.width + at, joint), -1);
            self.constraints.push(difference.constraint(self.first, self.width + at + 1, joint));
            *expression = Expression::variable(sources + at, width);
        }
        self.first += self.width - sources;
        self.used = sources + stage.inherited.len();
        self.width = width;
    }

    #[inline(always)]
    fn take(&mut self, steps: &[Step]) {
        for &step in steps {
            match step {
                Step::Seed(column) => {
                    self.used += 1;
                    self.express(column, Expression::variable(self.used - 1, self.width));
                }
                Step::Solve(row, pivot) => {
                    // The pivot's own expression is still empty, and a pivot is its own inverse.
                    let expression = self.residual(row, -pivot.value);
                    self.express(pivot.column, expression);
                    self.sign *= pivot.value;
                }
                Step::Constrain(row) => {
                    let residual = self.residual(row, 1);
                    self.constraints.push(residual.constraint(self.first, self.used, self.width));
                }
            }
        }
    }

    /// A row's left-hand side less its right, times a sign.
    #[inline(always)]
    fn residual(&mut self, row: u32, sign: i32) -> Expression {
        let mut sum = Expression::default();
        for &Entry { column, value } in self.matrix.row(row) {
            let expression = &mut self.expressions[column as usize];
            let waiting = &mut self.waiting[column as usize];
            sum.add(expression, sign * value);
            *waiting -= 1;
            if *waiting == 0 {
                *expression = Expression::default();
            }
        }
        if let Some(at) = self.border.sources.iter().position(|&source| source == row) {
            sum.add(&Expression::variable(at, self.width), -sign);
        }
        sum.settle(self.width);
        sum
    }

    fn express(&mut self, column: u32, expression: Expression) {
        if let Some(at) = self.border.probes.iter().position(|&probe| probe == column) {
            self.probes.push((at, expression.clone().constraint(self.first, self.used, self.width)));
        }
        self.expressions[column as usize] = expression;
    }
}
