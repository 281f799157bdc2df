//! Square matrices with a few small entries in each row.

use std::ops::Range;

/// A non-zero entry of a row.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub column: u32,
    pub value: i32,
}

/// A matrix in compressed sparse row form.
#[derive(Clone)]
pub struct Sparse {
    entries: Vec<Entry>,
    /// Where each row starts in `entries`, and where the last ends.
    starts: Vec<u32>,
}

impl Sparse {
    /// The matrix with these rows. Entries of a row that share a column are added together.
    pub fn new(rows: impl Iterator<Item = impl Iterator<Item = Entry>>) -> Self {
        let mut entries = Vec::<Entry>::new();
        let mut starts = vec![0];
        for row in rows {
            let start = entries.len();
            for entry in row {
                match entries[start..].iter_mut().find(|other| other.column == entry.column) {
                    Some(other) => other.value += entry.value,
                    None => entries.push(entry),
                }
            }
            starts.push(entries.len() as u32);
        }
        Self { entries, starts }
    }

    pub fn order(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where a row's entries are among all of them.
    #[inline]
    pub fn places(&self, row: u32) -> Range<usize> {
        self.starts[row as usize] as usize..self.starts[row as usize + 1] as usize
    }

    /// Every entry, row by row.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    #[inline]
    pub fn row(&self, row: u32) -> &[Entry] {
        &self.entries[self.places(row)]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Entry]> {
        (0..self.order() as u32).map(|row| self.row(row))
    }

    pub fn transposed(&self) -> Self {
        let mut starts = vec![0; self.starts.len()];
        for entry in self.entries.iter() {
            starts[entry.column as usize] += 1;
        }
        for column in 1..starts.len() {
            starts[column] += starts[column - 1];
        }
        let mut entries = self.entries.clone();
        for row in (0..self.order() as u32).rev() {
            for entry in self.row(row) {
                let start = &mut starts[entry.column as usize];
                *start -= 1;
                entries[*start as usize] = Entry { column: row, value: entry.value };
            }
        }
        Self { entries, starts }
    }

    /// A number of bits that the determinant's size does not exceed: by Hadamard's inequality, it is
    /// at most the product of the lengths of the rows.
    pub fn hadamard_bits(&self) -> u64 {
        // The product of the squared lengths is at most `leading · 2^dropped`.
        let mut leading = 1u64;
        let mut dropped = 0;
        for row in self.rows() {
            leading *= row.iter().map(|entry| entry.value.pow(2) as u64).sum::<u64>().max(1);
            let excess = leading.ilog2().saturating_sub(40);
            leading = leading.div_ceil(1 << excess);
            dropped += u64::from(excess);
        }
        (dropped + u64::from(leading.ilog2()) + 1).div_ceil(2)
    }
}
