//! How many of something a phrase asks for.

use std::fmt;
use std::ops::Add;

use crate::base::error::{Error, Result};
use crate::base::wording::quoted;
use crate::model::Size;

/// It prints in words, as `2 to 5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Range {
    pub least: u32,
    /// `u32::MAX` for no limit.
    pub most: u32,
}

/// It prints as a phrase has it: `7`, `2..5`, `2..`, `any`, `fewest` or `most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Range(Range),
    Fewest,
    Most,
}

impl Range {
    pub const NONE: Self = Self::exactly(0);
    pub const ONE: Self = Self::exactly(1);
    pub const ANY: Self = Self { least: 0, most: u32::MAX };

    pub const fn exactly(number: u32) -> Self {
        Self { least: number, most: number }
    }

    pub fn is_exact(self) -> bool {
        self.least == self.most
    }

    pub fn is_unlimited(self) -> bool {
        self.most == u32::MAX
    }

    pub fn contains(self, number: usize) -> bool {
        (self.least as usize..=self.most as usize).contains(&number)
    }

    /// How far outside it a number is.
    pub fn distance(self, number: u32) -> u32 {
        self.least.saturating_sub(number).max(number.saturating_sub(self.most))
    }

    /// The numbers in both. If there are none, its least is above its most.
    pub fn within(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    /// The greatest number that it names.
    pub fn last_end(self) -> u32 {
        if self.is_unlimited() { self.least } else { self.most }
    }
}

impl Amount {
    pub const fn exactly(number: u32) -> Self {
        Self::Range(Range::exactly(number))
    }

    /// `None` if the word is not meant as an amount.
    pub fn parse(word: &str) -> Option<Result<Self>> {
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let (least, most) = match &*word.to_ascii_lowercase() {
            "any" => return Some(Ok(Self::Range(Range::ANY))),
            "fewest" => return Some(Ok(Self::Fewest)),
            "most" => return Some(Ok(Self::Most)),
            _ => word.split_once("..").unwrap_or((word, word)),
        };
        if least.is_empty() || !is_digits(least) || !is_digits(most) {
            return None;
        }
        let (word, most) = (quoted(word), if most.is_empty() { Ok(u32::MAX) } else { most.parse() });
        Some(match (least.parse(), most) {
            (Ok(least), Ok(most)) if least <= most => Ok(Self::Range(Range { least, most })),
            (Ok(_), Ok(_)) => {
                Err(Error::invalid(format!("{word} is an empty range; the smaller number goes first")))
            }
            _ => Err(Error::TooLarge(format!("{word} is far past the limit for a number in a phrase"))),
        })
    }

    /// The numbers that a solution may have, whether or not it is the best.
    pub fn range(self) -> Range {
        if let Self::Range(range) = self { range } else { Range::ANY }
    }

    pub fn exact(self) -> Option<u32> {
        self.range().is_exact().then_some(self.range().least)
    }

    pub fn is_optimum(self) -> bool {
        matches!(self, Self::Fewest | Self::Most)
    }

    /// What it asks of the planner, given the least and the greatest number that could be an optimum.
    /// A range is a rule of the model, and asks nothing.
    pub fn size(self, ends: impl FnOnce() -> [u32; 2]) -> Size {
        if let Self::Range(_) = self {
            return self.exact().map_or(Size::Unasked, Size::Exactly);
        }
        let [low, high] = ends();
        if self == Self::Fewest { Size::Fewest { low, high } } else { Size::Most { low, high } }
    }
}

impl Add for Range {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self { least: self.least.saturating_add(more.least), most: self.most.saturating_add(more.most) }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ANY => f.write_str("any"),
            Self { least, .. } if self.is_exact() => write!(f, "{least}"),
            Self { least, .. } if self.is_unlimited() => write!(f, "at least {least}"),
            Self { least, most } => write!(f, "{least} to {most}"),
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fewest => f.write_str("fewest"),
            Self::Most => f.write_str("most"),
            Self::Range(range) if range.is_exact() || range == Range::ANY => range.fmt(f),
            Self::Range(range @ Range { least, .. }) if range.is_unlimited() => write!(f, "{least}.."),
            Self::Range(Range { least, most }) => write!(f, "{least}..{most}"),
        }
    }
}
