//! Cells, their algebraic names, and the steps between them.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};
use std::str::FromStr;

use crate::base::error::Error;
use crate::base::wording::quoted;

/// A square of the grid, counted from 0 at `a1`. Cells sort by file and then by rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub file: i32,
    pub rank: i32,
}

/// A displacement: so many files to the right and so many ranks up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    pub files: i32,
    pub ranks: i32,
}

/// One of a cell's four sides. North is up the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Cell {
    pub const A1: Self = Self::new(0, 0);

    pub const fn new(file: i32, rank: i32) -> Self {
        Self { file, rank }
    }

    /// Whether the cell has the colour of `a1`.
    pub const fn is_dark(self) -> bool {
        (self.file + self.rank) % 2 == 0
    }
}

impl Step {
    pub const fn new(files: i32, ranks: i32) -> Self {
        Self { files, ranks }
    }
}

impl Side {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub const fn step(self) -> Step {
        match self {
            Self::North => Step::new(0, 1),
            Self::East => Step::new(1, 0),
            Self::South => Step::new(0, -1),
            Self::West => Step::new(-1, 0),
        }
    }

    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

impl Add<Step> for Cell {
    type Output = Self;
    fn add(self, step: Step) -> Self {
        Self::new(self.file + step.files, self.rank + step.ranks)
    }
}

impl Sub for Cell {
    type Output = Step;
    fn sub(self, from: Self) -> Step {
        Step::new(self.file - from.file, self.rank - from.rank)
    }
}

impl Mul<i32> for Step {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        Self::new(self.files * times, self.ranks * times)
    }
}

impl Neg for Step {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1
    }
}

/// The letters of a file: `a` to `z`, then `aa`, `ab` and so on.
pub fn file_name(file: i32) -> String {
    let letter = char::from(b'a' + file.rem_euclid(26) as u8);
    if file < 26 { letter.to_string() } else { format!("{}{letter}", file_name(file / 26 - 1)) }
}

/// The cells' names with a separator between them.
pub fn cell_list(cells: impl IntoIterator<Item = Cell>, separator: &str) -> String {
    cells.into_iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(separator)
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", file_name(self.file), self.rank + 1)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let digits = name.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let letters = &name[..name.len() - digits.len()];
        let plausible = (1..=5).contains(&letters.len())
            && digits.len() <= 8
            && digits.bytes().all(|b| b.is_ascii_digit());
        match digits.parse::<i32>() {
            Ok(rank) if plausible && rank > 0 => {
                let file = letters
                    .bytes()
                    .fold(0, |file, b| file * 26 + i32::from(b.to_ascii_lowercase() - b'a') + 1);
                Ok(Self::new(file - 1, rank - 1))
            }
            _ => Err(Error::invalid(format!(
                "{} is not a cell; cells are written like a1 or h8",
                quoted(name)
            ))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_go_on_past_z() {
        for (name, file, rank) in
            [("a1", 0, 0), ("z9", 25, 8), ("aa10", 26, 9), ("cd21", 81, 20), ("aaa1", 702, 0)]
        {
            assert_eq!(Cell::new(file, rank).to_string(), name);
            assert_eq!(name.to_uppercase().parse::<Cell>().unwrap(), Cell::new(file, rank));
        }
        for name in ["", "a", "1", "a0", "a+1", "a1b", "é1", "aaaaaaaaa1", "a99999999999"] {
            assert!(name.parse::<Cell>().is_err(), "{name}");
        }
    }
}
