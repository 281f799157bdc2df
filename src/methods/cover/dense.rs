//! Algorithm X on bitsets, in tables that get narrower as fewer options stay live.
//!
//! A node's live options are one bitset. Choosing an option is an AND with the set of options that are compatible
//! with it, an item's number of options is a population count, and nothing has to be undone.
//!
//! Moving to a narrower table makes each node below cheaper, but building the table costs as much as a hundred nodes.
//! So each width has an account of the work that its tables have saved and cost, and is used only while that account
//! is in credit.

use pulp::Arch;

use super::subproblem::{Contents, Subproblem};
use crate::model::Placement;
use crate::search::{Flow, Slice};

/// A subtree with fewer options is too small for a table of its own.
const MIN_OPTIONS: usize = 33;

/// Every account gains one unit of work for this many nodes, so that a width in debt is eventually tried again.
const NODES_PER_GRANT: u64 = 4;

/// The words of options that a node reads in a unit of work.
const WORDS_PER_WORK: u64 = 8;

/// What the tables of one subproblem share.
pub struct Run<'a> {
    pub arch: Arch,
    pub subproblem: &'a Subproblem,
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
    pub fn new(arch: Arch, subproblem: &'a Subproblem, chosen: Vec<Placement>, slice: &'a mut Slice) -> Self {
        Self { arch, subproblem, slice, chosen, nodes: 0, accounts: [0; 7] }
    }

    /// Charges for making a table of so many options and items.
    pub fn charge_table(&mut self, options: usize, items: usize) {
        self.slice.charge(self.table_work(options, items));
    }

    fn table_work(&self, options: usize, items: usize) -> u64 {
        let subproblem = self.subproblem;
        let words = width(options, items);
        let entries = options * subproblem.rows.len() / subproblem.candidates.len().max(1);
        (200 + (subproblem.row_count * words + entries * (words + 12)) / 8) as u64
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

    /// Calls `search` on a subtree, which moves from a table of `words` words to a narrower one. Then it records the
    /// saving and the cost in the narrower width's account.
    pub fn narrow(
        &mut self,
        contents: Contents,
        words: usize,
        search: fn(Contents, &mut Self) -> Flow,
    ) -> Flow {
        let options = contents.candidates.len();
        let items = contents.items.len();
        let before = self.nodes;
        let flow = search(contents, self);
        let narrower = width(options, items);
        let saved = (self.nodes - before) * (items * (words - narrower)) as u64 / WORDS_PER_WORK;
        self.accounts[narrower.ilog2() as usize] += saved as i64 - self.table_work(options, items) as i64;
        flow
    }
}
