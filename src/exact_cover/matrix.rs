//! An exact cover problem: items, and the options that cover them.

use std::ops::RangeInclusive;

use crate::search::Placement;

/// A column of the matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item(u32);

/// Options may share a secondary item if they give it the same colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(u32);

/// An item as an option uses it. Only a secondary item can have a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}
