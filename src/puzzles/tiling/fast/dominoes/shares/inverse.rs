//! Each entry of a matrix times the opposite entry of its inverse, modulo a prime.
//!
//! For Kasteleyn's matrix that is the share of tilings that hold the entry's domino (Kenyon).
//!
//! Follow a [`Plan`] of one stage. Run forwards, it gives `F`, each column in terms of the seeds, and
//! the matrix `D` of constraints. Run backwards on the transpose it gives `G`, the effect of each
//! row's right-hand side on the constraints. The inverse is `F·D⁻¹·G`, plus what a right-hand side
//! does with the seeds held still; and among a row's own columns that moves only its pivot.

use crate::base::arithmetic::modular::{Echelon, Modulus};
use crate::base::arithmetic::vectorised;
use crate::base::control::Meter;
use crate::base::error::{Error, Result};
use crate::base::inlined::InlineIterator;
use crate::puzzles::tiling::fast::dominoes::determinant::{Entry, Plan, Sparse, Stages, Step};

/// So many products of residues can be summed in a word.
const MAX_UNREDUCED: usize = 128;

/// One equation solved for one unknown, whose coefficient is ±1.
type Substitution = (u32, Entry);

pub struct Inverse<'a> {
    matrix: &'a Sparse,
    transposed: Sparse,
    seeds: Vec<u32>,
    constraints: Vec<u32>,
    forwards: Vec<Substitution>,
    backwards: Vec<Substitution>,
}

/// A vector of residues for each unknown, with a place for each seed.
struct Vectors {
    modulus: Modulus,
    width: usize,
    residues: Vec<u32>,
}

impl<'a> Inverse<'a> {
    pub fn new(matrix: &'a Sparse) -> Self {
        let mut seeds = Vec::new();
        let mut constraints = Vec::new();
        let mut forwards = Vec::new();
        for step in Plan::new(matrix, Stages::One).stages.into_iter().flat_map(|stage| stage.steps) {
            match step {
                Step::Seed(column) => seeds.push(column),
                Step::Solve(row, pivot) => forwards.push((row, pivot)),
                Step::Constrain(row) => constraints.push(row),
            }
        }
        let turned = |&(row, pivot): &Substitution| (pivot.column, Entry { column: row, ..pivot });
        let backwards = forwards.iter().rev().map(turned).collect();
        Self { matrix, transposed: matrix.transposed(), seeds, constraints, forwards, backwards }
    }

    /// About how many operations on words one prime takes.
    pub fn work(&self) -> u64 {
        let seeds = self.seeds.len() as u64;
        4 * self.matrix.entries().len() as u64 * (seeds + 40) + 2 * seeds.pow(3)
    }

    /// The share of each entry in turn. The prime must not divide the determinant.
    pub fn shares(&self, modulus: Modulus, meter: &Meter) -> Result<Vec<u32>> {
        vectorised(
            #[inline(always)]
            || self.solve(modulus, meter),
        )
    }

    #[inline(always)]
    fn solve(&self, modulus: Modulus, meter: &Meter) -> Result<Vec<u32>> {
        let mut columns = Vectors::identity(modulus, self.matrix.order(), &self.seeds);
        columns.extend(self.matrix, &self.forwards);
        self.invert_constraints(&mut columns, meter)?;
        columns.extend(self.matrix, &self.forwards);
        let mut rows = Vectors::identity(modulus, self.matrix.order(), &self.constraints);
        rows.extend(&self.transposed, &self.backwards);
        let mut shares = Vec::with_capacity(self.matrix.entries().len());
        for (row, entries) in (0..).zip(self.matrix.rows()) {
            for entry in entries {
                shares.push(modulus.times(dot(columns.of(entry.column), rows.of(row), modulus), entry.value));
            }
        }
        for &(row, pivot) in &self.forwards {
            for at in self.matrix.places(row).filter(|&at| self.matrix.entries()[at].column == pivot.column) {
                shares[at] = modulus.reduce(i64::from(shares[at]) + 1);
            }
        }
        Ok(shares)
    }

    /// Given `F`, replaces the vectors of the seeds with the rows of `D⁻¹`.
    #[inline(always)]
    fn invert_constraints(&self, columns: &mut Vectors, meter: &Meter) -> Result<()> {
        let width = self.seeds.len();
        let mut echelon = Echelon::new(columns.modulus.prime(), width, width);
        let mut sum = vec![0; width];
        for (at, &row) in self.constraints.iter().enumerate() {
            meter.check()?;
            columns.sum(self.matrix.row(row).iter().copied(), &mut sum);
            let border = (0..width).map(|other| -i32::from(other == at));
            echelon.begin(0);
            echelon.add(&border.chain(sum.iter().map(|&entry| entry as i32)).collect::<Vec<_>>(), 1);
            echelon
                .keep()
                .ok_or_else(|| Error::Internal("a board with tilings has a singular matrix".into()))?;
        }
        for (at, &seed) in self.seeds.iter().enumerate() {
            meter.check()?;
            let mut unit = vec![0; width + 1];
            unit[width] = 1;
            echelon.begin(at);
            echelon.add(&unit, 1);
            for (place, entry) in columns.of_mut(seed).iter_mut().zip(echelon.remainder()) {
                *place = entry;
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn dot(a: &[u32], b: &[u32], modulus: Modulus) -> u32 {
    let mut total = 0;
    for (a, b) in a.chunks(MAX_UNREDUCED).zip(b.chunks(MAX_UNREDUCED)) {
        let sum = a.iter().zip_inline(b).fold(0, |sum, (&a, &b)| sum + u64::from(a) * u64::from(b));
        total = modulus.reduce(sum as i64 + i64::from(total));
    }
    total
}

impl Vectors {
    /// A unit vector for each of the `free` unknowns, and zero for the rest of `order`.
    fn identity(modulus: Modulus, order: usize, free: &[u32]) -> Self {
        let mut vectors = Self { modulus, width: free.len(), residues: vec![0; order * free.len()] };
        for (at, &unknown) in free.iter().enumerate() {
            vectors.of_mut(unknown)[at] = 1;
        }
        vectors
    }

    #[inline(always)]
    fn of(&self, unknown: u32) -> &[u32] {
        &self.residues[unknown as usize * self.width..][..self.width]
    }

    #[inline(always)]
    fn of_mut(&mut self, unknown: u32) -> &mut [u32] {
        &mut self.residues[unknown as usize * self.width..][..self.width]
    }

    /// The sum of at most four vectors, each times ±1.
    #[inline(always)]
    fn sum(&self, terms: impl Iterator<Item = Entry>, sum: &mut [u32]) {
        let prime = self.modulus.prime();
        sum.fill(0);
        for term in terms {
            let pairs = sum.iter_mut().zip_inline(self.of(term.column));
            match term.value {
                1 => pairs.for_each(|(sum, residue)| *sum += residue),
                _ => pairs.for_each(|(sum, residue)| *sum += prime - residue),
            }
        }
        for sum in sum {
            for multiple in [4 * prime, 2 * prime, prime] {
                *sum = (*sum).min(sum.wrapping_sub(multiple));
            }
        }
    }

    /// Solves each equation in turn for its unknown.
    #[inline(always)]
    fn extend(&mut self, matrix: &Sparse, substitutions: &[Substitution]) {
        let mut sum = vec![0; self.width];
        for &(row, pivot) in substitutions {
            let others = matrix.row(row).iter().filter(|entry| entry.column != pivot.column);
            self.sum(others.map(|&entry| Entry { value: -entry.value * pivot.value, ..entry }), &mut sum);
            self.of_mut(pivot.column).copy_from_slice(&sum);
        }
    }
}
