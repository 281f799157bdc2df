//! A matrix in the flat form that the engines read.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::model::{Entry, Matrix};

/// The room of an item that no solution could cover too often.
pub const UNLIMITED: u32 = u32::MAX;

/// The colour id of an entry that has no colour.
pub const UNCOLOURED: u32 = u32::MAX;

/// One item of one option. Knuth calls this a node.
#[derive(Clone, Copy)]
pub struct Occurrence {
    pub option: u32,
    pub item: u32,
    /// An id for this colour of this item, or [`UNCOLOURED`]. These ids come after the numbers of the items.
    pub colour: u32,
}

/// How many more options an item must have, and how many more it may have.
///
/// A secondary item needs none and has room for one, or for any number of one colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Quota {
    pub need: u32,
    pub room: u32,
}

pub struct Layout {
    /// Those of each option in turn.
    pub occurrences: Vec<Occurrence>,
    /// Where each option starts in `occurrences`, and where the last one ends.
    starts: Vec<u32>,
    /// Each item's quota before any option is chosen.
    pub quotas: Vec<Quota>,
    /// Whether any option gives each item a colour.
    pub has_colours: Vec<bool>,
    /// The number of items and colours together.
    pub id_count: usize,
}

impl Layout {
    pub fn new(matrix: &Matrix) -> Self {
        let items = matrix.items().len();
        let mut colours: FxHashMap<Entry, u32> = FxHashMap::default();
        let mut occurrences = Vec::with_capacity(matrix.entry_count());
        let mut starts = vec![0];
        for option in matrix.options() {
            for &entry in matrix.entries(option) {
                let next_id = (items + colours.len()) as u32;
                let colour = entry.colour.map_or(UNCOLOURED, |_| *colours.entry(entry).or_insert(next_id));
                occurrences.push(Occurrence { option: option.0, item: entry.item.index() as u32, colour });
            }
            starts.push(occurrences.len() as u32);
        }
        let quota = |item| {
            let times = matrix.multiplicity(item).unwrap_or(0..=1);
            Quota { need: *times.start(), room: *times.end() }
        };
        let mut has_colours = vec![false; items];
        for entry in colours.keys() {
            has_colours[entry.item.index()] = true;
        }
        Self {
            occurrences,
            starts,
            quotas: matrix.items().map(quota).collect(),
            has_colours,
            id_count: items + colours.len(),
        }
    }

    /// Removes the upper bounds that another bound implies. An item that is in every option limits the size of a
    /// solution, and so limits how often any other item can be covered.
    pub fn without_redundant_bounds(mut self) -> Self {
        let sizes = self.sizes();
        let everywhere = (0..sizes.len()).filter(|&item| sizes[item] as usize == self.options());
        let limiting = everywhere.filter(|&item| self.quotas[item].room > 1);
        if let Some(tightest) = limiting.min_by_key(|&item| self.quotas[item].room) {
            let most = self.quotas[tightest].room;
            for (item, quota) in self.quotas.iter_mut().enumerate() {
                if item != tightest && quota.room >= most.max(quota.need) {
                    quota.room = UNLIMITED;
                }
            }
        }
        self
    }

    /// How many options each item is in.
    pub fn sizes(&self) -> Vec<u32> {
        let mut sizes = vec![0; self.quotas.len()];
        for occurrence in self.occurrences.iter() {
            sizes[occurrence.item as usize] += 1;
        }
        sizes
    }

    pub fn options(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where an option lies in `occurrences`.
    #[inline]
    pub fn span(&self, option: u32) -> Range<usize> {
        self.starts[option as usize] as usize..self.starts[option as usize + 1] as usize
    }

    #[inline]
    pub fn occurrences_of(&self, option: u32) -> &[Occurrence] {
        &self.occurrences[self.span(option)]
    }
}
