//! Cells, their algebraic names, and the steps between them.

use std::fmt::{self, Write};
use std::ops::{Add, Mul, Neg, Sub};
use std::str::FromStr;

use crate::base::error::Error;
use crate::base::wording::quoted;

/// A square, a cube, a hexagon or a triangle. Cells sort by file, then by rank and then by layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Files and ranks are counted from 0 at `a1`.
    pub file: i32,
    pub rank: i32,
    /// A cube's layer, counted from 1 at the bottom. A flat cell has 0, and so its name has no layer.
    pub layer: i32,
}

/// A displacement: so many files to the right, ranks up the board and layers above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    pub files: i32,
    pub ranks: i32,
    pub layers: i32,
}

/// One of a square's four sides. North is up the board.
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
        Self { file, rank, layer: 0 }
    }

    pub const fn in_layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// The cell whose file, rank and layer are each chosen from those of two cells, as by `i32::min`.
    pub fn merged(self, other: Self, choose: fn(i32, i32) -> i32) -> Self {
        Self::new(choose(self.file, other.file), choose(self.rank, other.rank))
            .in_layer(choose(self.layer, other.layer))
    }

    /// Whether the cell has the colour of `a1`, or of `a1/1`. Hexagons cannot be chequered.
    pub const fn is_dark(self) -> bool {
        (self.file + self.rank + self.layer - self.layer.signum()) % 2 == 0
    }
}

impl Step {
    pub const fn new(files: i32, ranks: i32) -> Self {
        Self { files, ranks, layers: 0 }
    }

    pub const fn solid(files: i32, ranks: i32, layers: i32) -> Self {
        Self { files, ranks, layers }
    }

    pub const fn parts(self) -> [i32; 3] {
        [self.files, self.ranks, self.layers]
    }

    /// The most files, ranks or layers that it crosses.
    pub fn length(self) -> u32 {
        self.files.unsigned_abs().max(self.ranks.unsigned_abs()).max(self.layers.unsigned_abs())
    }

    pub fn is_parallel_to(self, other: Self) -> bool {
        let (one, two) = (self.parts(), other.parts());
        (0..3).all(|axis| one[axis] * two[(axis + 1) % 3] == one[(axis + 1) % 3] * two[axis])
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

    /// The side that a step crosses, if it is one to a neighbouring square.
    pub fn of(step: Step) -> Option<Self> {
        Self::ALL.into_iter().find(|side| side.step() == step)
    }

    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

impl Add<Step> for Cell {
    type Output = Self;
    fn add(self, step: Step) -> Self {
        Self::new(self.file + step.files, self.rank + step.ranks).in_layer(self.layer + step.layers)
    }
}

impl Sub for Cell {
    type Output = Step;
    fn sub(self, from: Self) -> Step {
        Step::solid(self.file - from.file, self.rank - from.rank, self.layer - from.layer)
    }
}

impl Mul<i32> for Step {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        Self::solid(self.files * times, self.ranks * times, self.layers * times)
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
    fmt::from_fn(|f| write_file(file, f)).to_string()
}

fn write_file(file: i32, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if file >= 26 {
        write_file(file / 26 - 1, f)?;
    }
    f.write_char(char::from(b'a' + file.rem_euclid(26) as u8))
}

/// The cells' names with a separator between them.
pub fn cell_list(cells: impl IntoIterator<Item = Cell>, separator: &str) -> String {
    cells.into_iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(separator)
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_file(self.file, f)?;
        write!(f, "{}", self.rank + 1)?;
        if self.layer == 0 { Ok(()) } else { write!(f, "/{}", self.layer) }
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let number = |digits: &str| {
            let is_plausible = digits.len() <= 8 && digits.bytes().all(|byte| byte.is_ascii_digit());
            digits.parse::<i32>().ok().filter(|&number| is_plausible && number > 0)
        };
        let (square, layer) =
            name.split_once('/').map_or((name, Some(0)), |(square, layer)| (square, number(layer)));
        let digits = square.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let letters = &square[..square.len() - digits.len()];
        match (letters.len(), number(digits), layer) {
            (1..=5, Some(rank), Some(layer)) => {
                let file = letters
                    .bytes()
                    .fold(0, |file, b| file * 26 + i32::from(b.to_ascii_lowercase() - b'a') + 1);
                Ok(Self::new(file - 1, rank - 1).in_layer(layer))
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
        assert_eq!("b3/2".parse::<Cell>().unwrap(), Cell::new(1, 2).in_layer(2));
        assert_eq!(Cell::A1.in_layer(1).to_string(), "a1/1");
        for name in
            ["", "a1/0", "a1/", "a1/2/3", "a", "1", "a0", "a+1", "a1b", "é1", "aaaaaaaaa1", "a99999999999"]
        {
            assert!(name.parse::<Cell>().is_err(), "{name}");
        }
    }
}
