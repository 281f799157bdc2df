//! The ways in which the ends of some strands can be paired, and what a new link does to each.
//!
//! Ends are known by their *ranks*, which count them across the frontier. A matching gets its number when it first
//! arises. So on a flat grid only those that do not cross have numbers, and six ends have 5 of them and not 15.

use crate::base::inlined::InlineArray;
use rustc_hash::FxHashMap;

/// The most vertices that may be open at once.
pub const MAX_PLACES: usize = 24;

/// In a table, the matching of which a link would close a loop too soon.
pub const DEAD: u32 = u32::MAX;

/// For each end, the rank of the end that it is paired with. The rest are 0.
type Mates = [u8; MAX_PLACES];

/// One tip of a new link.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tip {
    /// It meets the end that had this rank.
    Meets(u8),
    /// It becomes an end, which will have this rank.
    Becomes(u8),
}

/// What a move does to the matchings of so many ends.
#[derive(Clone, Copy)]
pub struct Edit {
    ends: u8,
    tips: [Tip; 2],
}

impl Edit {
    const TIPS: usize = 2 * MAX_PLACES;
    const COUNT: usize = (MAX_PLACES / 2 + 1) * Self::TIPS * Self::TIPS;

    #[inline]
    pub fn new(ends: u32, [one, other]: [Tip; 2]) -> Self {
        Self { ends: ends as u8, tips: [one.min(other), one.max(other)] }
    }

    /// The edit that changes no matching.
    #[inline]
    pub fn none(ends: u32) -> Self {
        Self::new(ends, [Tip::Meets(0), Tip::Becomes(0)])
    }

    pub fn ends(self) -> usize {
        self.ends.into()
    }

    fn ends_after(self) -> usize {
        let new_ends = self.tips.iter().filter(|tip| matches!(tip, Tip::Becomes(_))).count();
        self.ends() + 2 * new_ends - 2
    }

    #[inline]
    fn index(self) -> usize {
        let [one, other] = self.tips.map_inline(|tip| match tip {
            Tip::Meets(rank) => usize::from(rank),
            Tip::Becomes(rank) => usize::from(rank) + MAX_PLACES,
        });
        (self.ends() / 2 * Self::TIPS + one) * Self::TIPS + other
    }

    /// The matching afterwards, unless a loop is closed while other strands are still open.
    fn apply(self, mates: &Mates) -> Option<Mates> {
        let mut after = Mates::default();
        if let [Tip::Meets(one), Tip::Meets(other)] = self.tips
            && mates[usize::from(one)] == other
        {
            return (self.ends == 2).then_some(after);
        } else if self.ends_after() == 0 {
            return Some(after);
        }
        // The ends that stay keep their order, and take the ranks that the new ends leave free.
        let staying = (0..self.ends).filter(|&rank| !self.tips.contains(&Tip::Meets(rank)));
        let free_ranks = (0..).filter(|&rank| !self.tips.contains(&Tip::Becomes(rank)));
        let mut new_ranks = Mates::default();
        for (old, new) in staying.clone().zip(free_ranks) {
            new_ranks[usize::from(old)] = new;
        }
        let mate_of = |old: u8| new_ranks[usize::from(mates[usize::from(old)])];
        for old in staying {
            after[usize::from(new_ranks[usize::from(old)])] = mate_of(old);
        }
        // The strand that the link is now a part of ends at these two.
        let [one, other] = self.tips.map_inline(|tip| match tip {
            Tip::Meets(rank) => mate_of(rank),
            Tip::Becomes(rank) => rank,
        });
        after[usize::from(one)] = other;
        after[usize::from(other)] = one;
        Some(after)
    }
}

/// The matchings that have arisen, and a table for each edit that has been made.
pub struct Matchings {
    /// By half the number of ends.
    numbered: Vec<Numbered>,
    /// By [`Edit::index`]: for each matching's number, its number afterwards or [`DEAD`].
    tables: Vec<Vec<u32>>,
    entries: usize,
}

#[derive(Default)]
struct Numbered {
    all: Vec<Mates>,
    numbers: FxHashMap<Mates, u32>,
}

impl Numbered {
    fn number(&mut self, mates: Mates) -> u32 {
        *self.numbers.entry(mates).or_insert_with(|| {
            self.all.push(mates);
            self.all.len() as u32 - 1
        })
    }
}

impl Matchings {
    /// Only the empty matching has arisen.
    pub fn new() -> Self {
        let mut numbered: Vec<Numbered> = (0..=MAX_PLACES / 2).map(|_| Numbered::default()).collect();
        numbered[0].number(Mates::default());
        Self { numbered, tables: vec![Vec::new(); Edit::COUNT], entries: 0 }
    }

    /// For each number of ends, how many matchings have arisen.
    pub fn lengths(&self) -> [usize; MAX_PLACES + 1] {
        std::array::from_fn(|ends| self.numbered[ends / 2].all.len())
    }

    #[inline]
    pub fn table(&self, edit: Edit) -> &[u32] {
        &self.tables[edit.index()]
    }

    /// Makes an edit's table cover the first so many matchings. Returns how many entries that adds.
    pub fn tabulate(&mut self, edit: Edit, length: usize) -> usize {
        let table = &mut self.tables[edit.index()];
        let missing = table.len()..length;
        for number in missing.clone() {
            let after = edit.apply(&self.numbered[edit.ends() / 2].all[number]);
            table.push(after.map_or(DEAD, |mates| self.numbered[edit.ends_after() / 2].number(mates)));
        }
        self.entries += missing.len();
        missing.len()
    }

    pub fn bytes(&self) -> usize {
        let matchings: usize = self.numbered.iter().map(|numbered| numbered.all.len()).sum();
        size_of::<u32>() * self.entries + 4 * size_of::<Mates>() * matchings
    }

    /// Every matching, for a saved row: how many ends it has, and then their mates in three words.
    pub fn to_words(&self) -> Vec<u64> {
        let mut words = Vec::new();
        for (numbered, half) in self.numbered.iter().zip(0..) {
            for mates in &numbered.all {
                words.push(2 * half);
                words.extend(mates.as_chunks().0.iter().copied().map(u64::from_le_bytes));
            }
        }
        words
    }

    /// The inverse of [`Matchings::to_words`].
    pub fn from_words(words: &[u64]) -> Self {
        let mut matchings = Self::new();
        for [ends, packed @ ..] in words.as_chunks::<4>().0 {
            let mates = std::array::from_fn(|end| packed[end / 8].to_le_bytes()[end % 8]);
            matchings.numbered[*ends as usize / 2].number(mates);
        }
        matchings
    }
}
