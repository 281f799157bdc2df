//! Gaussian elimination modulo a prime, one row at a time.
//!
//! A new row is cleared from the left by the rows already kept, and is kept in its turn at the first
//! column that has none. Only a row's span of non-zero entries is touched, so a banded matrix
//! costs only its band. The primes are short enough for a hundred products to be summed in a word
//! before any is reduced, which leaves an inner loop of one multiplication and one addition.
//!
//! Rows may have a border: extra entries that are carried along and never lead.

use std::ops::Range;
use std::sync::LazyLock;

use super::modulus::inverse;
use super::{Modulus, Primes};
use crate::base::inlined::InlineIterator;

/// Every prime, entry and factor is less than `2^BITS` in size.
const BITS: u32 = 28;
/// So many products, added to a folded sum of at most 2⁶⁰, stay below 2⁶³.
const MAX_UNFOLDED: u32 = 110;

/// The primes that suit an [`Echelon`], the largest first. There are millions.
pub fn echelon_primes() -> impl Iterator<Item = u32> {
    static FIRST: LazyLock<Vec<u32>> = LazyLock::new(|| Primes::new(1 << BITS, 1).take(200).collect());
    let rest = std::iter::once_with(|| Primes::new(FIRST[FIRST.len() - 1], 1));
    FIRST.iter().copied().chain(rest.flatten())
}

/// The row being cleared.
struct Sums {
    /// 2³² modulo the prime.
    radix: i32,
    border: Vec<i64>,
    columns: Vec<i64>,
    /// Every column outside this is zero.
    span: Range<usize>,
    /// The products added since the sums were last *folded*, which is a cheap partial reduction modulo the prime.
    unfolded: u32,
}

pub struct Echelon {
    modulus: Modulus,
    sums: Sums,
    /// Where in `kept` the row that leads in each column lies, once there is one.
    rows: Vec<Option<Range<usize>>>,
    /// The border of each row, and its entries after the leading one, which is scaled to -1.
    kept: Vec<i32>,
    /// The leading column of each row in turn.
    leads: Vec<usize>,
    /// The product of the leading entries.
    scale: u32,
}

#[inline(always)]
fn add_multiple(sums: &mut [i64], entries: &[i32], factor: i32) {
    for (sum, &entry) in sums.iter_mut().zip_inline(entries) {
        *sum = sum.wrapping_add(i64::from(entry) * i64::from(factor));
    }
}

impl Sums {
    #[inline(always)]
    fn add(&mut self, first: usize, row: &[i32], factor: u32) {
        let (border, entries) = row.split_at(self.border.len());
        add_multiple(&mut self.border, border, factor as i32);
        add_multiple(&mut self.columns[first..], entries, factor as i32);
        self.span.end = self.span.end.max(first + entries.len());
        self.unfolded += 1;
        if self.unfolded == MAX_UNFOLDED {
            self.unfolded = 0;
            for sums in [&mut self.border[..], &mut self.columns[self.span.clone()]] {
                for sum in sums {
                    *sum = i64::from((*sum >> 32) as i32) * i64::from(self.radix) + i64::from(*sum as u32);
                }
            }
        }
    }
}

impl Echelon {
    pub fn new(prime: u32, order: usize, border: usize) -> Self {
        let modulus = Modulus::new(prime);
        let radix = modulus.reduce(1 << 32) as i32;
        let sums = Sums { radix, border: vec![0; border], columns: vec![0; order], span: 0..0, unfolded: 0 };
        Self { modulus, sums, rows: vec![None; order], kept: Vec::new(), leads: Vec::new(), scale: 1 }
    }

    pub fn modulus(&self) -> Modulus {
        self.modulus
    }

    /// Starts a row that is zero before column `first`.
    #[inline(always)]
    pub fn begin(&mut self, first: usize) {
        let sums = &mut self.sums;
        sums.border.fill(0);
        sums.columns[sums.span.clone()].fill(0);
        sums.span = first..first;
        sums.unfolded = 0;
    }

    /// Adds to the row a multiple of a border and then entries, from its first uncleared column on.
    #[inline(always)]
    pub fn add(&mut self, row: &[i32], factor: u32) {
        self.sums.add(self.sums.span.start, row, factor);
    }

    /// Clears the row as far as the kept rows can, and returns the column and entry that then lead.
    #[inline(always)]
    pub fn clear(&mut self) -> Option<(usize, u32)> {
        while !self.sums.span.is_empty() {
            let column = self.sums.span.start;
            let entry = self.modulus.reduce(self.sums.columns[column]);
            if entry != 0 {
                let Some(row) = self.rows[column].clone() else { return Some((column, entry)) };
                self.sums.add(column + 1, &self.kept[row], entry);
            }
            self.sums.columns[column] = 0;
            self.sums.span.start += 1;
        }
        None
    }

    /// Takes 1 from a column that no kept row leads, in a cleared row with nothing before it.
    #[inline(always)]
    pub fn decrement(&mut self, column: usize) {
        self.sums.columns[column] -= 1;
        self.sums.span = column..self.sums.span.end.max(column + 1);
    }

    /// Clears the row and keeps it. Returns its leading column, unless nothing is left of it.
    #[inline(always)]
    pub fn keep(&mut self) -> Option<usize> {
        let (column, entry) = self.clear()?;
        let modulus = self.modulus;
        let start = self.kept.len();
        let factor = -i64::from(inverse(entry, modulus.prime()));
        for sums in [&self.sums.border[..], &self.sums.columns[column + 1..self.sums.span.end]] {
            let first = self.kept.len();
            self.kept.resize(first + sums.len(), 0);
            for (entry, &sum) in self.kept[first..].iter_mut().zip_inline(sums) {
                *entry = modulus.times(modulus.reduce(sum), factor) as i32;
            }
        }
        self.rows[column] = Some(start..self.kept.len());
        self.leads.push(column);
        self.scale = modulus.times(self.scale, entry);
        Some(column)
    }

    /// Clears the row with a full set of kept rows, and returns what is left of its border.
    #[inline(always)]
    pub fn remainder(&mut self) -> impl Iterator<Item = u32> + '_ {
        self.clear();
        self.sums.border.iter().map(|&sum| self.modulus.reduce(sum))
    }

    /// The determinant of the rows that were offered to [`Echelon::keep`], one for each column.
    pub fn determinant(mut self) -> u32 {
        if self.leads.len() < self.rows.len() {
            return 0;
        }
        let mut sign = 1;
        for row in 0..self.leads.len() {
            while self.leads[row] != row {
                let other = self.leads[row];
                self.leads.swap(row, other);
                sign = -sign;
            }
        }
        self.modulus.times(self.scale, sign)
    }
}
