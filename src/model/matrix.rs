//! An exact cover problem: items, and the options that cover them.

use std::ops::RangeInclusive;

use super::Placement;

/// A column of the matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item(u32);

/// Options may share a secondary item if they give it the same colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(u32);

impl Item {
    /// Items are numbered from 0 as they are added.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Colour {
    /// Colours are numbered from 0 as they are added.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// An item as an option uses it. Only a secondary item can have a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entry {
    pub item: Item,
    pub colour: Option<Colour>,
}

impl From<Item> for Entry {
    fn from(item: Item) -> Self {
        Self { item, colour: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Column {
    name: String,
    /// How often a primary item is covered; `None` for a secondary item.
    multiplicity: Option<RangeInclusive<u32>>,
}

/// Items and options. The options are the placements of its search, numbered as they are added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Matrix {
    columns: Vec<Column>,
    colours: Vec<String>,
    entries: Vec<Entry>,
    /// Where each option ends in `entries`.
    ends: Vec<usize>,
}

impl Matrix {
    /// Adds an item that a solution covers so many times.
    pub fn primary(&mut self, name: impl Into<String>, multiplicity: RangeInclusive<u32>) -> Item {
        self.columns.push(Column { name: name.into(), multiplicity: Some(multiplicity) });
        Item(self.columns.len() as u32 - 1)
    }

    /// Adds an item that a solution covers at most once, or any number of times in one colour.
    pub fn secondary(&mut self, name: impl Into<String>) -> Item {
        self.columns.push(Column { name: name.into(), multiplicity: None });
        Item(self.columns.len() as u32 - 1)
    }

    /// Adds a colour, different from every other.
    pub fn colour(&mut self, name: impl Into<String>) -> Colour {
        self.colours.push(name.into());
        Colour(self.colours.len() as u32 - 1)
    }

    /// Adds an option, which must have a primary item and no item twice.
    pub fn option<E: Into<Entry>>(&mut self, entries: impl IntoIterator<Item = E>) -> Placement {
        self.entries.extend(entries.into_iter().map(Into::into));
        self.ends.push(self.entries.len());
        Placement::at(self.ends.len() - 1)
    }

    pub fn items(&self) -> impl DoubleEndedIterator<Item = Item> + ExactSizeIterator + Clone + use<> {
        (0..self.columns.len() as u32).map(Item)
    }

    pub fn options(&self) -> impl DoubleEndedIterator<Item = Placement> + ExactSizeIterator + Clone + use<> {
        (0..self.ends.len() as u32).map(Placement)
    }

    pub fn entries(&self, option: Placement) -> &[Entry] {
        let start = option.index().checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.entries[start..self.ends[option.index()]]
    }

    /// The length of all the options together.
    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    pub fn name(&self, item: Item) -> &str {
        &self.columns[item.index()].name
    }

    pub fn colour_name(&self, colour: Colour) -> &str {
        &self.colours[colour.0 as usize]
    }

    /// How often a solution covers a primary item; `None` for a secondary item.
    pub fn multiplicity(&self, item: Item) -> Option<RangeInclusive<u32>> {
        self.columns[item.index()].multiplicity.clone()
    }

    /// The same problem with its items and its options in the opposite order.
    pub fn reversed(&self) -> Self {
        let columns = self.columns.iter().rev().cloned().collect();
        let mut reversed = Self { columns, colours: self.colours.clone(), ..Self::default() };
        let opposite = |item: Item| Item(self.columns.len() as u32 - 1 - item.0);
        for option in self.options().rev() {
            reversed
                .option(self.entries(option).iter().map(|&old| Entry { item: opposite(old.item), ..old }));
        }
        reversed
    }
}
