//! What is left of a problem when it is small enough for bitsets, numbered afresh from 0.
//!
//! Each item that still matters takes the cheapest part that does its job. One with room for a
//! single option only makes options clash. One that needs a single option is met by any of them.
//! Only one that needs several, or has room for some but not all, must be counted.

use std::ops::Range;

use super::layout::{Layout, Node, Quota, UNSHADED};
use super::sparse::Sets;
use crate::model::Placement;
use crate::search::Slice;

/// The most live options in a remnant.
pub const MAX_OPTIONS: usize = 4096;

/// The most needy or counted items in a remnant.
pub const MAX_ITEMS: usize = 256;

/// The most rows, which keeps the widest table under 10 MB.
const MAX_ROWS: usize = 16_384;

/// A row is the set of options that have some item, or that give an item some colour.
pub type Row = u16;

/// An option clashes with those that are in the row `item` and not in the row `shade`.
#[derive(Clone, Copy)]
pub struct Clash {
    pub item: Row,
    pub shade: Row,
}

/// An item that is needy or counted, with what it still needs and has room for.
#[derive(Clone, Copy)]
pub struct Tracked {
    pub row: Row,
    pub quota: Quota,
}

/// The options and items that a table is made from.
pub struct Contents {
    /// The options, by their numbers in the remnant.
    pub candidates: Vec<u16>,
    /// The counted items, and then the others that are needy.
    pub items: Vec<Tracked>,
    pub counted: usize,
}

/// A live option.
pub struct Candidate {
    pub placement: Placement,
    /// Its stretch of [`Remnant::rows`].
    rows: Range<u32>,
    /// Its stretch of [`Remnant::clashes`].
    clashes: Range<u32>,
}

pub struct Remnant {
    pub candidates: Vec<Candidate>,
    /// The rows that each option is in.
    pub rows: Vec<Row>,
    clashes: Vec<Clash>,
    pub row_count: usize,
    /// The counted items, and then the others that are needy. They have the first rows.
    items: Vec<Tracked>,
    counted: usize,
}

/// The rows given to a matrix's items and shades. It is blank between uses.
pub struct Numbering {
    rows: Vec<Option<Row>>,
    /// The item or shade of each row.
    numbered: Vec<u32>,
}

impl Numbering {
    pub fn new(layout: &Layout) -> Self {
        Self { rows: vec![None; layout.marks], numbered: Vec::new() }
    }

    /// The row of an item or a shade, which is the next free one if it had none.
    fn row(&mut self, mark: u32) -> Option<Row> {
        let row = &mut self.rows[mark as usize];
        if row.is_none() && self.numbered.len() < MAX_ROWS {
            *row = Some(self.numbered.len() as Row);
            self.numbered.push(mark);
        }
        *row
    }

    fn clear(&mut self) {
        self.numbered.drain(..).for_each(|mark| self.rows[mark as usize] = None);
    }
}

impl Remnant {
    /// What is left of the problem, unless that is past a limit.
    pub fn of(layout: &Layout, sets: &Sets, numbering: &mut Numbering, slice: &mut Slice) -> Option<Self> {
        if sets.live_count(layout) > MAX_OPTIONS {
            return None;
        }
        let options: Vec<u32> = sets.live_options().collect();
        let entries: usize = options.iter().map(|&option| layout.span(option).len()).sum();
        slice.charge((500 + layout.options() / 64 + sets.chosen().len() + 6 * entries) as u64);
        let remnant = Self::numbered(layout, sets, &options, numbering);
        numbering.clear();
        remnant
    }

    fn numbered(layout: &Layout, sets: &Sets, options: &[u32], numbering: &mut Numbering) -> Option<Self> {
        let is_counted = |&item: &u32| {
            let Quota { need, room } = sets.quota(item);
            need > 1 || (2..sets.size(item)).contains(&room)
        };
        let used = options.iter().flat_map(|&option| layout.nodes_of(option)).map(|node| node.item);
        used.filter(is_counted).try_for_each(|item| numbering.row(item).map(drop))?;
        let counted = numbering.numbered.len();
        sets.needy().try_for_each(|item| numbering.row(item).map(drop))?;
        if numbering.numbered.len() > MAX_ITEMS {
            return None;
        }
        let items =
            numbering.numbered.iter().zip(0..).map(|(&item, row)| Tracked { row, quota: sets.quota(item) });
        let (candidates, items) = (Vec::with_capacity(options.len()), items.collect());
        let mut remnant =
            Self { candidates, rows: Vec::new(), clashes: Vec::new(), row_count: 0, items, counted };
        for &option in options {
            remnant.add(Placement(option), layout.nodes_of(option), sets, numbering)?;
        }
        remnant.row_count = numbering.numbered.len() + 1;
        let blank = numbering.numbered.len() as Row;
        remnant.clashes.iter_mut().for_each(|clash| clash.shade = clash.shade.min(blank));
        Some(remnant)
    }

    /// Adds a candidate. Its uncoloured entries get the greatest shade, to be made a blank row later.
    fn add(
        &mut self,
        placement: Placement,
        nodes: &[Node],
        sets: &Sets,
        numbering: &mut Numbering,
    ) -> Option<()> {
        let (rows, clashes) = (self.rows.len() as u32, self.clashes.len() as u32);
        for node in nodes {
            let is_tracked =
                numbering.rows[node.item as usize].is_some_and(|row| usize::from(row) < self.items.len());
            let can_clash = sets.quota(node.item).room == 1 && sets.size(node.item) > 1;
            if !is_tracked && !can_clash {
                continue;
            }
            let item = numbering.row(node.item)?;
            self.rows.push(item);
            if can_clash {
                let shade = if node.shade == UNSHADED { None } else { Some(numbering.row(node.shade)?) };
                self.rows.extend(shade);
                self.clashes.push(Clash { item, shade: shade.unwrap_or(Row::MAX) });
            }
        }
        let (rows, clashes) = (rows..self.rows.len() as u32, clashes..self.clashes.len() as u32);
        self.candidates.push(Candidate { placement, rows, clashes });
        Some(())
    }

    /// All of the remnant, for its first table.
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
