//! The innermost loop: finding the needy item with the fewest options.
//!
//! Nodes that are near each other in the tree need nearly the same items. So each lane of a vector
//! takes one node, and one pass over the items that any of them needs serves them all.

use pulp::Arch;

use super::layout::Quota;
use crate::base::bits::Bits;

/// The nodes that are judged together.
pub const LANES: usize = 4;

/// In a wider table than this, it is quicker to take one node at a time and stop at an item with no options.
const MAX_LANED_WORDS: usize = 8;

/// A node's live options and needy items.
#[derive(Clone, Copy)]
pub struct Position<const W: usize, const I: usize> {
    pub live: Bits<W>,
    pub needy: Bits<I>,
}

/// An item's number of branches and its row in one number, so that one `min` finds the first item with the fewest.
///
/// ```text
/// bit  31        30 to 16    15 to 0
///      unneeded  branches    row
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scarcest(u32);

const BRANCHES_SHIFT: i32 = 16;
/// More branches than any item has.
const MAX_BRANCHES: u32 = 0x7fff;

impl Scarcest {
    #[inline(always)]
    fn new(branches: u32, row: usize) -> Self {
        Self(branches << BRANCHES_SHIFT | row as u32)
    }

    /// What a position with no needy item has: the row of every option.
    #[inline(always)]
    fn nothing<const I: usize>() -> Self {
        Self::new(MAX_BRANCHES, 64 * I)
    }

    /// Whether every item has options enough.
    #[inline(always)]
    pub fn is_viable(self) -> bool {
        self.0 >> BRANCHES_SHIFT > 0
    }

    /// The row to branch on, if the position is viable.
    #[inline(always)]
    pub fn row(self) -> Option<u16> {
        self.is_viable().then_some(self.any_row())
    }

    /// The row, which means nothing unless the position is viable.
    #[inline(always)]
    pub fn any_row(self) -> u16 {
        self.0 as u16
    }

    /// The first needy item with the fewest branches, which are the options that could be its first in a solution.
    /// The counted items come first and have `quotas`. The others need one option each.
    #[inline(always)]
    pub fn of<const W: usize, const I: usize>(
        rows: &[Bits<W>],
        position: &Position<W, I>,
        quotas: &[Quota],
    ) -> Self {
        let mut least = Self::nothing::<I>();
        for at in 0..I {
            let mut word = position.needy.0[at];
            while word != 0 {
                let item = 64 * at + word.trailing_zeros() as usize;
                word &= word - 1;
                let options = (rows[item] & position.live).len();
                let needed_later = quotas.get(item).map_or(0, |quota| quota.need - 1);
                least = least.min(Self::new(options.saturating_sub(needed_later), item));
                if W > MAX_LANED_WORDS && !least.is_viable() {
                    return least;
                }
            }
        }
        least
    }

    /// [`Scarcest::of`] for several positions whose items need one option each.
    #[inline(always)]
    pub fn of_each<const W: usize, const I: usize>(
        arch: Arch,
        rows: &[Bits<W>],
        positions: [&Position<W, I>; LANES],
    ) -> [Self; LANES] {
        match arch {
            #[cfg(target_arch = "x86_64")]
            Arch::V3(simd) if W <= MAX_LANED_WORDS => Self::in_lanes(simd, rows, positions),
            _ => {
                let mut each = [Self(0); LANES];
                for (lane, scarcest) in each.iter_mut().enumerate() {
                    *scarcest = Self::of(rows, positions[lane], &[]);
                }
                each
            }
        }
    }

    /// Counts bits by looking up each nibble in a table that a register holds.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn in_lanes<const W: usize, const I: usize>(
        simd: pulp::x86::V3,
        rows: &[Bits<W>],
        [a, b, c, d]: [&Position<W, I>; LANES],
    ) -> [Self; LANES] {
        use pulp::cast;
        let avx = simd.avx;
        let avx2 = simd.avx2;
        let bit_counts = cast([[0u8, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 2]);
        let zero = avx._mm256_setzero_si256();
        let low_nibbles = avx._mm256_set1_epi8(0xf);
        // Each word of the four nodes' live options, as its low and its high nibbles.
        let mut lives = [[zero; 2]; W];
        for (at, [low, high]) in lives.iter_mut().enumerate() {
            let live = cast([a.live.0[at], b.live.0[at], c.live.0[at], d.live.0[at]]);
            *low = avx2._mm256_and_si256(live, low_nibbles);
            *high = avx2._mm256_and_si256(avx2._mm256_srli_epi64::<4>(live), low_nibbles);
        }
        let mut least = avx._mm256_set1_epi64x(Self::nothing::<I>().0.into());
        for at in 0..I {
            let [a, b, c, d] = [a.needy.0[at], b.needy.0[at], c.needy.0[at], d.needy.0[at]];
            let met = cast([!a, !b, !c, !d]);
            let mut needed_by_any = a | b | c | d;
            while needed_by_any != 0 {
                let bit = needed_by_any.trailing_zeros() as usize;
                needed_by_any &= needed_by_any - 1;
                // The item's live options, counted byte by byte and then added up in each lane.
                let mut bytes = zero;
                let row = &rows[64 * at + bit];
                for (word, &[low, high]) in lives.iter().enumerate() {
                    let options = avx._mm256_set1_epi64x(row.0[word] as i64);
                    let low = avx2._mm256_and_si256(options, low);
                    let high = avx2._mm256_and_si256(avx2._mm256_srli_epi64::<4>(options), high);
                    bytes = avx2._mm256_add_epi8(bytes, avx2._mm256_shuffle_epi8(bit_counts, low));
                    bytes = avx2._mm256_add_epi8(bytes, avx2._mm256_shuffle_epi8(bit_counts, high));
                }
                let branches = avx2._mm256_slli_epi32::<BRANCHES_SHIFT>(avx2._mm256_sad_epu8(bytes, zero));
                let bit = avx._mm256_set1_epi64x(bit as i64);
                let item = avx2._mm256_or_si256(bit, avx._mm256_set1_epi64x(64 * at as i64));
                // A node that does not need the item gets the top bit, and so never picks it.
                let unneeded = avx2._mm256_slli_epi32::<31>(avx2._mm256_srlv_epi64(met, bit));
                least = avx2._mm256_min_epu32(
                    least,
                    avx2._mm256_or_si256(branches, avx2._mm256_or_si256(item, unneeded)),
                );
            }
        }
        let [a, b, c, d]: [u64; LANES] = cast(least);
        [Self(a as u32), Self(b as u32), Self(c as u32), Self(d as u32)]
    }
}
