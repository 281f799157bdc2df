//! The problem that remains at a node, once it is small enough for bitsets. Its options and items are renumbered from
//! 0.
//!
//! Each item is represented in the cheapest way that works. An item with room for one option only makes its options
//! clash with each other. An item that needs one option is satisfied by any of them. Only an item that needs several,
//! or has room for some of its options but not all, is *counted*.

use std::ops::Range;

use super::layout::{Layout, Occurrence, Quota, UNCOLOURED};
use super::sparse::Sets;
use crate::model::Placement;
use crate::search::Slice;

/// The most live options in a subproblem.
pub const MAX_OPTIONS: usize = 4096;

/// The most needy or counted items in a subproblem.
pub const MAX_ITEMS: usize = 256;

/// The most rows, which keeps the widest table under 10 MB.
const MAX_ROWS: usize = 16_384;

/// A row is the set of options that have some item, or that give an item some colour.
pub type Row = u16;

/// An option clashes with those that are in the row `item` and not in the row `colour`.
#[derive(Clone, Copy)]
pub struct Clash {
    pub item: Row,
    pub colour: Row,
}

/// An item that is needy or counted, with what it still needs and has room for.
#[derive(Clone, Copy)]
pub struct Tracked {
    pub row: Row,
    pub quota: Quota,
}

/// The options and items that a table is made from.
pub struct Contents {
    /// The options, by their numbers in the subproblem.
    pub candidates: Vec<u16>,
    /// The counted items, and then the others that are needy.
    pub items: Vec<Tracked>,
    pub counted: usize,
}

/// A live option.
pub struct Candidate {
    pub placement: Placement,
    /// Its stretch of [`Subproblem::rows`].
    rows: Range<u32>,
    /// Its stretch of [`Subproblem::clashes`].
    clashes: Range<u32>,
}

pub struct Subproblem {
    pub candidates: Vec<Candidate>,
    /// The rows that each option is in.
    pub rows: Vec<Row>,
    clashes: Vec<Clash>,
    pub row_count: usize,
    /// The counted items, and then the others that are needy. They have the first rows.
    items: Vec<Tracked>,
    counted: usize,
}

/// The rows given to a matrix's items and colours. It is blank between uses.
pub struct Numbering {
    rows: Vec<Option<Row>>,
    /// The item or colour of each row.
    numbered: Vec<u32>,
}

impl Numbering {
    pub fn new(layout: &Layout) -> Self {
        Self { rows: vec![None; layout.id_count], numbered: Vec::new() }
    }

    /// The row of an item or a colour. One that has no row yet gets the next, unless the rows have run out.
    fn row(&mut self, id: u32) -> Option<Row> {
        let row = &mut self.rows[id as usize];
        if row.is_none() && self.numbered.len() < MAX_ROWS {
            *row = Some(self.numbered.len() as Row);
            self.numbered.push(id);
        }
        *row
    }

    fn clear(&mut self) {
        for id in self.numbered.drain(..) {
            self.rows[id as usize] = None;
        }
    }
}

impl Subproblem {
    /// What is left of the problem, unless that is past a limit.
    pub fn of(layout: &Layout, sets: &Sets, numbering: &mut Numbering, slice: &mut Slice) -> Option<Self> {
        if sets.live_count(layout) > MAX_OPTIONS {
            return None;
        }
        let options: Vec<u32> = sets.live_options().collect();
        let entries: usize = options.iter().map(|&option| layout.span(option).len()).sum();
        slice.charge((500 + layout.options() / 64 + sets.chosen().len() + 6 * entries) as u64);
        let subproblem = Self::numbered(layout, sets, &options, numbering);
        numbering.clear();
        subproblem
    }

    fn numbered(layout: &Layout, sets: &Sets, options: &[u32], numbering: &mut Numbering) -> Option<Self> {
        let is_counted = |&item: &u32| {
            let Quota { need, room } = sets.quota(item);
            need > 1 || (2..sets.size(item)).contains(&room)
        };
        let used = options
            .iter()
            .flat_map(|&option| layout.occurrences_of(option))
            .map(|occurrence| occurrence.item);
        for item in used.filter(is_counted) {
            numbering.row(item)?;
        }
        let counted = numbering.numbered.len();
        for item in sets.needy() {
            numbering.row(item)?;
        }
        if numbering.numbered.len() > MAX_ITEMS {
            return None;
        }
        let items =
            numbering.numbered.iter().zip(0..).map(|(&item, row)| Tracked { row, quota: sets.quota(item) });
        let candidates = Vec::with_capacity(options.len());
        let items = items.collect();
        let mut subproblem =
            Self { candidates, rows: Vec::new(), clashes: Vec::new(), row_count: 0, items, counted };
        for &option in options {
            subproblem.add(Placement(option), layout.occurrences_of(option), sets, numbering)?;
        }
        subproblem.row_count = numbering.numbered.len() + 1;
        let blank = numbering.numbered.len() as Row;
        for clash in subproblem.clashes.iter_mut() {
            clash.colour = clash.colour.min(blank);
        }
        Some(subproblem)
    }

    /// Adds an option. Its uncoloured entries get the colour `Row::MAX`, which the caller replaces with an empty row.
    fn add(
        &mut self,
        placement: Placement,
        occurrences: &[Occurrence],
        sets: &Sets,
        numbering: &mut Numbering,
    ) -> Option<()> {
        let rows = self.rows.len() as u32;
        let clashes = self.clashes.len() as u32;
        for occurrence in occurrences {
            let is_tracked = numbering.rows[occurrence.item as usize]
                .is_some_and(|row| usize::from(row) < self.items.len());
            let can_clash = sets.quota(occurrence.item).room == 1 && sets.size(occurrence.item) > 1;
            if !is_tracked && !can_clash {
                continue;
            }
            let item = numbering.row(occurrence.item)?;
            self.rows.push(item);
            if can_clash {
                let colour = if occurrence.colour == UNCOLOURED {
                    None
                } else {
                    Some(numbering.row(occurrence.colour)?)
                };
                self.rows.extend(colour);
                self.clashes.push(Clash { item, colour: colour.unwrap_or(Row::MAX) });
            }
        }
        let rows = rows..self.rows.len() as u32;
        let clashes = clashes..self.clashes.len() as u32;
        self.candidates.push(Candidate { placement, rows, clashes });
        Some(())
    }

    /// All of the subproblem, for its first table.
    pub fn contents(&self) -> Contents {
        let candidates = (0..self.candidates.len() as u16).collect();
        Contents { candidates, items: self.items.clone(), counted: self.counted }
    }

    #[inline(always)]
    pub fn rows_of(&self, candidate: u16) -> &[Row] {
        let Range { start, end } = self.candidates[usize::from(candidate)].rows;
        &self.rows[start as usize..end as usize]
    }

    #[inline(always)]
    pub fn clashes_of(&self, candidate: u16) -> &[Clash] {
        let Range { start, end } = self.candidates[usize::from(candidate)].clashes;
        &self.clashes[start as usize..end as usize]
    }
}
