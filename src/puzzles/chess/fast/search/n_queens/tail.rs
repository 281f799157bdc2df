//! Counts the ways to fill the last ranks of n queens, with no branches for the CPU to mispredict.
//!
//! Each rank has a stack of positions that are waiting for a queen there. A pass over a stack tries the next free
//! cell of each position. The position stays if it has more cells to try, and its child joins the next stack if it
//! has any. With AVX2, a pass takes eight positions at a time.

use crate::base::bits::Bits;
use crate::base::inlined::InlineIterator;
use crate::geometry::Cell;

/// The most ranks in a tail, which then takes a few hundred thousand steps at worst.
pub const MOST_RANKS: usize = 12;
/// The positions in a full pass.
const PASS: usize = 256;
/// A stack is worked down as soon as it has a full pass, and a vector may be stored past its end.
const CAPACITY: usize = 2 * PASS + 8;

/// A rank with no queen.
#[derive(Clone, Copy)]
pub struct Rank {
    pub rank: i32,
    /// The files that the queens outside the tail leave free.
    pub free: u32,
}

/// What the queens of the tail guard on one rank, and where the next may still be tried.
#[derive(Clone, Copy, Default)]
struct Position {
    files: u32,
    rising: u32,
    falling: u32,
    untried: u32,
}

impl Position {
    fn first(rank: Rank) -> Self {
        Self { untried: rank.free, ..Self::default() }
    }

    /// Puts a queen on the first untried cell, and returns the position `gap` ranks up, where
    /// `free` is free of the other queens.
    #[inline(always)]
    fn step(&mut self, gap: u32, free: u32) -> Self {
        let queen = self.untried & self.untried.wrapping_neg();
        self.untried ^= queen;
        let files = self.files | queen;
        let rising = (self.rising | queen) << gap;
        let falling = (self.falling | queen) >> gap;
        Self { files, rising, falling, untried: free & !(files | rising | falling) }
    }
}

/// Every way to fill the ranks, each after the queens already placed.
pub fn solutions(men: &[Cell], ranks: &[Rank]) -> Vec<Vec<Cell>> {
    fn fill(mut position: Position, ranks: &[Rank], men: &mut Vec<Cell>, found: &mut Vec<Vec<Cell>>) {
        let [here, rest @ ..] = ranks else { return found.push(men.clone()) };
        let next = rest.first().unwrap_or(here);
        for file in Bits([position.untried.into()]).iter() {
            men.push(Cell::new(file as i32, here.rank));
            fill(position.step((next.rank - here.rank) as u32, next.free), rest, men, found);
            men.pop();
        }
    }
    let mut found = Vec::new();
    fill(
        ranks.first().map_or_else(Position::default, |&rank| Position::first(rank)),
        ranks,
        &mut men.to_vec(),
        &mut found,
    );
    found
}

/// Positions, stored as one array for each field so that they can be loaded as vectors.
#[derive(Clone)]
struct Stack {
    fields: [[u32; CAPACITY]; 4],
    len: usize,
}

impl Stack {
    /// Stores a position, and keeps it if it has a cell to try.
    #[inline(always)]
    fn push_if_open(&mut self, Position { files, rising, falling, untried }: Position) {
        for (field, value) in self.fields.iter_mut().zip_inline([files, rising, falling, untried]) {
            field[self.len] = value;
        }
        self.len += usize::from(untried != 0);
    }

    /// Tries one cell of each position from `start` on.
    fn pass(&mut self, start: usize, next: &mut Self, gap: u32, free: u32) {
        for at in start..std::mem::replace(&mut self.len, start) {
            let [files, rising, falling, untried] = self.fields.each_ref().map(|field| field[at]);
            let mut position = Position { files, rising, falling, untried };
            next.push_if_open(position.step(gap, free));
            self.push_if_open(position);
        }
    }
}

/// The stacks, which are empty between counts.
pub struct Counter {
    stacks: Vec<Stack>,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<pulp::x86::V3>,
}

impl Default for Counter {
    fn default() -> Self {
        Self {
            stacks: vec![Stack { fields: [[0; CAPACITY]; 4], len: 0 }; MOST_RANKS],
            #[cfg(target_arch = "x86_64")]
            avx2: pulp::x86::V3::try_new(),
        }
    }
}

impl Counter {
    /// The ways to fill the ranks, and the steps taken.
    pub fn count(&mut self, ranks: &[Rank]) -> (u64, u64) {
        let last = match ranks {
            [] => return (1, 0),
            [only] => return (only.free.count_ones().into(), 0),
            _ => ranks.len() - 1,
        };
        self.stacks[0].push_if_open(Position::first(ranks[0]));
        let mut count = 0;
        let mut steps = 0;
        // Stacks before `first` are finished, and those after `level` have less than a full pass.
        let mut first = 0;
        let mut level = 0;
        while first < last {
            let len = self.stacks[level].len;
            if level == first && len == 0 {
                (first, level) = (first + 1, first + 1);
            } else if level > first && len < PASS {
                level -= 1;
            } else {
                steps += len.min(PASS) as u64;
                self.pass(level, (ranks[level + 1].rank - ranks[level].rank) as u32, ranks[level + 1].free);
                // Only one file is left for the last rank.
                count += std::mem::take(&mut self.stacks[last].len) as u64;
                level += 1;
            }
        }
        (count, steps)
    }

    fn pass(&mut self, level: usize, gap: u32, free: u32) {
        let [stack, next, ..] = &mut self.stacks[level..] else {
            unreachable!("the last rank needs no pass")
        };
        let start = stack.len.saturating_sub(PASS);
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = self.avx2 {
            return avx2::pass(simd, stack, start, next, gap, free);
        }
        stack.pass(start, next, gap, free);
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::__m256i;

    use pulp::cast;
    use pulp::x86::V3;

    use super::{CAPACITY, Stack};

    /// For each set of empty lanes, the other lanes in order.
    static SURVIVORS: [[u32; 8]; 256] = {
        let mut table = [[0; 8]; 256];
        let mut empty = 0;
        while empty < 256 {
            let mut rest = !(empty as u8);
            let mut at = 0;
            while rest != 0 {
                table[empty][at] = rest.trailing_zeros();
                rest = rest & (rest - 1);
                at += 1;
            }
            empty += 1;
        }
        table
    };

    /// As [`Stack::pass`].
    pub fn pass(simd: V3, stack: &mut Stack, start: usize, next: &mut Stack, gap: u32, free: u32) {
        simd.vectorize(
            #[inline(always)]
            move || {
                let avx2 = simd.avx2;
                let end = stack.len;
                let (gap, free): (__m256i, __m256i) = (cast([gap; 8]), cast([free; 8]));
                let mut kept = start;
                let mut passed = next.len;
                *stack.fields[3][end..].first_chunk_mut().expect("a stack has room to spare") = [0; 8];
                for vector in 0..(end - start).div_ceil(8) {
                    let [files, rising, falling, untried] = load(&stack.fields, start + 8 * vector);
                    let rest =
                        avx2._mm256_and_si256(untried, avx2._mm256_sub_epi32(untried, cast([1u32; 8])));
                    let queen = avx2._mm256_xor_si256(untried, rest);
                    kept += push_if_open(simd, &mut stack.fields, kept, [files, rising, falling, rest]);
                    let files = avx2._mm256_or_si256(files, queen);
                    let rising = avx2._mm256_sllv_epi32(avx2._mm256_or_si256(rising, queen), gap);
                    let falling = avx2._mm256_srlv_epi32(avx2._mm256_or_si256(falling, queen), gap);
                    let padding = avx2._mm256_cmpeq_epi32(untried, cast([0u32; 8]));
                    let barred = avx2._mm256_or_si256(
                        avx2._mm256_or_si256(files, padding),
                        avx2._mm256_or_si256(rising, falling),
                    );
                    let untried = avx2._mm256_andnot_si256(barred, free);
                    passed += push_if_open(simd, &mut next.fields, passed, [files, rising, falling, untried]);
                }
                stack.len = kept;
                next.len = passed;
            },
        );
    }

    #[inline(always)]
    fn load(fields: &[[u32; CAPACITY]; 4], at: usize) -> [__m256i; 4] {
        let [files, rising, falling, untried] = fields;
        [vector(files, at), vector(rising, at), vector(falling, at), vector(untried, at)]
    }

    #[inline(always)]
    fn vector(field: &[u32; CAPACITY], at: usize) -> __m256i {
        cast::<[u32; 8], _>(*field[at..].first_chunk().expect("a stack has room to spare"))
    }

    /// Stores those of eight positions that have a cell to try, and returns how many they are.
    #[inline(always)]
    fn push_if_open(simd: V3, fields: &mut [[u32; CAPACITY]; 4], at: usize, vectors: [__m256i; 4]) -> usize {
        let empty =
            simd.avx._mm256_movemask_ps(cast(simd.avx2._mm256_cmpeq_epi32(vectors[3], cast([0u32; 8]))))
                as u8;
        let survivors = cast(SURVIVORS[usize::from(empty)]);
        for way in 0..4 {
            let packed: [u32; 8] = cast(simd.avx2._mm256_permutevar8x32_epi32(vectors[way], survivors));
            *fields[way][at..].first_chunk_mut().expect("a stack has room to spare") = packed;
        }
        empty.count_zeros() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_counting_agrees() {
        for (side, ways) in [(0, 1), (1, 1), (2, 0), (8, 92), (11, 2680)] {
            let ranks: Vec<Rank> = (0..side).map(|rank| Rank { rank, free: (1 << side) - 1 }).collect();
            let counted = Counter::default().count(&ranks);
            assert_eq!((counted.0, solutions(&[], &ranks).len()), (ways, ways as usize));
            #[cfg(target_arch = "x86_64")]
            assert_eq!(Counter { avx2: None, ..Counter::default() }.count(&ranks), counted);
        }
    }
}
