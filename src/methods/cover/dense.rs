//! Algorithm X on bitsets, in tables that narrow as the live options thin.
//!
//! A node's live options are one set. Choosing an option is an AND with the set of those that fit
//! beside it, an item's number of options is a population count, and there is nothing to undo.
//!
//! A narrower table makes each node below it cheaper, but costs as much to make as a hundred nodes.
//! So each width has an account of what its tables have saved and cost, and is used while in credit.

use pulp::Arch;

use super::remnant::{Contents, Remnant};
use crate::model::Placement;
use crate::search::{Flow, Slice};

/// A subtree with fewer options is too small for a table of its own.
const MIN_OPTIONS: usize = 33;

/// Every account gains a unit of work for so many nodes, so that a width in debt is tried again.
const NODES_PER_GRANT: u64 = 4;

/// The words of options that a node reads in a unit of work.
const WORDS_PER_WORK: u64 = 8;

/// What the tables of one remnant share.
pub struct Run<'a> {
    pub arch: Arch,
    pub remnant: &'a Remnant,
    pub slice: &'a mut Slice,
    /// The options chosen above the current table.
    pub chosen: Vec<Placement>,
    nodes: u64,
    /// The work saved by tables of 1, 2, 4, ... words, less the work of making them.
    accounts: [i64; 7],
}

/// The words in the narrowest table for so many options and items.
#[inline(always)]
pub fn width(options: usize, items: usize) -> usize {
    let words = options.div_ceil(64).next_power_of_two();
    if items <= 64 { words } else { words.max(4) }
}

impl<'a> Run<'a> {
    pub fn new(arch: Arch, remnant: &'a Remnant, chosen: Vec<Placement>, slice: &'a mut Slice) -> Self {
        Self { arch, remnant, slice, chosen, nodes: 0, accounts: [0; 7] }
    }

    /// Charges for making a table of so many options and items.
    pub fn charge_table(&mut self, options: usize, items: usize) {
        self.slice.charge(self.table_work(options, items));
    }

    fn table_work(&self, options: usize, items: usize) -> u64 {
        let (remnant, words) = (self.remnant, width(options, items));
        let entries = options * remnant.rows.len() / remnant.candidates.len().max(1);
        (200 + (remnant.row_count * words + entries * (words + 12)) / 8) as u64
    }

    /// Charges for making and judging so many nodes.
    #[inline(always)]
    pub fn charge_nodes(&mut self, nodes: usize, items: usize, words: usize) {
        self.nodes += nodes as u64;
        self.slice.charge((40 + nodes * (10 + items * (words + 3) / 5)) as u64);
    }

    /// Whether a node with so many options and items should leave a table of so many words.
    #[inline(always)]
    pub fn should_narrow(&self, options: usize, items: usize, words: usize) -> bool {
        let narrower = width(options, items);
        let credit = self.accounts[narrower.ilog2() as usize] + (self.nodes / NODES_PER_GRANT) as i64;
        // With `&` there is one jump, and it is seldom taken.
        (narrower < words) & (options >= MIN_OPTIONS) & (credit >= 0)
    }

    /// Has `search` go through a subtree in a narrower table than its own, which has so many words,
    /// and enters what that saved and cost in the narrower width's account.
    pub fn narrow(
        &mut self,
        contents: Contents,
        words: usize,
        search: fn(Contents, &mut Self) -> Flow,
    ) -> Flow {
        let (options, items, before) = (contents.candidates.len(), contents.items.len(), self.nodes);
        let flow = search(contents, self);
        let narrower = width(options, items);
        let saved = (self.nodes - before) * (items * (words - narrower)) as u64 / WORDS_PER_WORK;
        self.accounts[narrower.ilog2() as usize] += saved as i64 - self.table_work(options, items) as i64;
        flow
    }
}
