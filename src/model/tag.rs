//! A family's own way to sort its solutions into a few named kinds.

use std::cmp::Ordering;
use std::fmt;

/// The tags that solutions can bear, one each: chess coverings by `guard` are `span`, `dominate` or `mixed`.
///
/// Its words are JSON keys, and files store them.
#[derive(Debug)]
pub struct Split {
    pub key: &'static str,
    pub names: &'static [&'static str],
}

/// One name of a [`Split`]. A problem has at most one split, so tags compare by their places in it.
#[derive(Clone, Copy, Debug)]
pub struct Tag {
    place: u8,
    pub split: &'static Split,
}

impl Split {
    #[inline(always)]
    pub const fn tag(&'static self, place: u8) -> Tag {
        Tag { place, split: self }
    }

    pub fn tags(&'static self) -> impl Iterator<Item = Tag> + Clone {
        (0..self.names.len() as u8).map(|place| self.tag(place))
    }

    /// The tag of this name, in any letter case.
    pub fn named(&'static self, name: &str) -> Option<Tag> {
        self.tags().find(|tag| tag.name().eq_ignore_ascii_case(name))
    }
}

impl Tag {
    pub fn name(self) -> &'static str {
        self.split.names[usize::from(self.place)]
    }
}

impl PartialEq for Tag {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place
    }
}

impl Eq for Tag {}

impl Ord for Tag {
    fn cmp(&self, other: &Self) -> Ordering {
        self.place.cmp(&other.place)
    }
}

impl PartialOrd for Tag {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
