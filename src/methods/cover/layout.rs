//! A matrix in the flat form that the engines read.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::model::{Entry, Matrix};

/// The room of an item that no solution could cover too often.
pub const UNLIMITED: u32 = u32::MAX;

/// The shade of an entry with no colour.
pub const UNSHADED: u32 = u32::MAX;

/// One item of one option.
#[derive(Clone, Copy)]
pub struct Node {
    pub option: u32,
    pub item: u32,
    /// A number for this colour of this item, different from every item's own; or [`UNSHADED`].
    pub shade: u32,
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
    /// Option by option.
    pub nodes: Vec<Node>,
    /// Where each option starts in `nodes`, and where the last one ends.
    starts: Vec<u32>,
    /// Each item's quota before any option is chosen.
    pub quotas: Vec<Quota>,
    /// Whether any option gives each item a colour.
    pub has_shades: Vec<bool>,
    /// The number of items and shades together.
    pub marks: usize,
}

impl Layout {
    pub fn new(matrix: &Matrix) -> Self {
        let items = matrix.items().len();
        let mut shades: FxHashMap<Entry, u32> = FxHashMap::default();
        let mut nodes = Vec::with_capacity(matrix.entry_count());
        let mut starts = vec![0];
        for option in matrix.options() {
            for &entry in matrix.entries(option) {
                let fresh = (items + shades.len()) as u32;
                let shade = entry.colour.map_or(UNSHADED, |_| *shades.entry(entry).or_insert(fresh));
                nodes.push(Node { option: option.0, item: entry.item.index() as u32, shade });
            }
            starts.push(nodes.len() as u32);
        }
        let quota = |item| {
            let times = matrix.multiplicity(item).unwrap_or(0..=1);
            Quota { need: *times.start(), room: *times.end() }
        };
        let mut has_shades = vec![false; items];
        shades.keys().for_each(|entry| has_shades[entry.item.index()] = true);
        Self {
            nodes,
            starts,
            quotas: matrix.items().map(quota).collect(),
            has_shades,
            marks: items + shades.len(),
        }
    }

    /// Lifts the upper bounds that another implies. An item that is in every option limits the size
    /// of a solution, and so how often any other item can be covered.
    pub fn without_idle_bounds(mut self) -> Self {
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
        self.nodes.iter().for_each(|node| sizes[node.item as usize] += 1);
        sizes
    }

    pub fn options(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where an option lies in `nodes`.
    #[inline]
    pub fn span(&self, option: u32) -> Range<usize> {
        self.starts[option as usize] as usize..self.starts[option as usize + 1] as usize
    }

    #[inline]
    pub fn nodes_of(&self, option: u32) -> &[Node] {
        &self.nodes[self.span(option)]
    }
}
