//! The polyominoes that have names, and their families.
//!
//! A name is a letter or two and a size. Each is drawn here with `/` between its rows, top row first.

use super::polyomino::Polyomino;
use crate::geometry::Cell;

/// The longest straight piece with a name: `I1` to `I100`. Squares are `SQ1` to `SQ100`.
const LONGEST_BAR: i32 = 100;

type Drawn = (&'static str, &'static str);

/// Every free polyomino of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceFamily {
    pub name: &'static str,
    members: &'static [Drawn],
}

pub const FAMILIES: [PieceFamily; 6] = [
    PieceFamily { name: "monominoes", members: &[("O1", "#")] },
    PieceFamily { name: "dominoes", members: &[("I2", "##")] },
    PieceFamily { name: "trominoes", members: &[("I3", "###"), ("L3", "#./##")] },
    PieceFamily { name: "tetrominoes", members: TETROMINOES },
    PieceFamily { name: "pentominoes", members: PENTOMINOES },
    PieceFamily { name: "hexominoes", members: HEXOMINOES },
];

const TETROMINOES: &[Drawn] =
    &[("I4", "####"), ("L4", "#./#./##"), ("O4", "##/##"), ("S4", ".##/##."), ("T4", "###/.#.")];

const PENTOMINOES: &[Drawn] = &[
    ("F5", ".##/##./.#."),
    ("I5", "#####"),
    ("L5", "#./#./#./##"),
    ("N5", ".#/.#/##/#."),
    ("P5", "##/##/#."),
    ("T5", "###/.#./.#."),
    ("U5", "#.#/###"),
    ("V5", "#../#../###"),
    ("W5", "#../##./.##"),
    ("X5", ".#./###/.#."),
    ("Y5", ".#/##/.#/.#"),
    ("Z5", "##./.#./.##"),
];

/// There are more hexominoes than letters, so some double theirs.
const HEXOMINOES: &[Drawn] = &[
    ("A6", "###/##./#.."),
    ("B6", "###./..##/..#."),
    ("C6", "##/#./#./##"),
    ("D6", "#./##/##/#."),
    ("E6", ".##/##./.##"),
    ("F6", ".##/##./.#./.#."),
    ("FF6", ".##/.#./##./.#."),
    ("G6", "##/#./##/.#"),
    ("H6", "#../###/#.#"),
    ("HH6", "#../###/.#./.#."),
    ("I6", "######"),
    ("J6", "..#/#.#/###"),
    ("K6", "##./###/.#."),
    ("L6", "#./#./#./#./##"),
    ("M6", "##../.##./..##"),
    ("N6", ".#/.#/.#/##/#."),
    ("NN6", ".#/##/##/#."),
    ("O6", "###/###"),
    ("P6", "##/##/#./#."),
    ("Q6", "##./##./.##"),
    ("R6", "##./###/#.."),
    ("S6", ".#/.#/##/#./#."),
    ("SS6", "#../#../###/..#"),
    ("T6", "###/.#./.#./.#."),
    ("TT6", "#../###/#../#.."),
    ("U6", "#.#./####"),
    ("V6", "#../#../#../###"),
    ("W6", "#../#../##./.##"),
    ("WW6", "#../##./.##/.#."),
    ("X6", ".#./###/.#./.#."),
    ("XX6", ".#./.##/##./.#."),
    ("Y6", ".#/##/.#/.#/.#"),
    ("YY6", ".#/.#/##/.#/.#"),
    ("Z6", "##./.#./.#./.##"),
    ("ZZ6", "##./.#./.##/..#"),
];

/// Other usual names. Each is a piece of its own, and in no family.
const OTHERS: &[Drawn] = &[("V3", "#./##"), ("J4", ".#/.#/##"), ("N4", ".#/##/#."), ("Z4", "##./.##")];

impl PieceFamily {
    /// The names and forms of its members; if `one_sided`, with the other hand of each that has one.
    pub fn members(self, one_sided: bool) -> Vec<(String, Polyomino)> {
        self.members.iter().flat_map(|drawn| hands(drawn, one_sided)).collect()
    }
}

fn hands(&(name, drawing): &Drawn, both: bool) -> impl Iterator<Item = (String, Polyomino)> + use<> {
    let form = drawn(drawing);
    let other = (both && form.is_chiral()).then(|| (format!("{name}m"), form.mirrored()));
    [(name.to_owned(), form)].into_iter().chain(other)
}

fn drawn(drawing: &str) -> Polyomino {
    let rows = drawing.split('/').rev().zip(0..);
    Polyomino::blank(rows.flat_map(|(row, rank)| {
        row.chars().zip(0..).filter(|&(mark, _)| mark == '#').map(move |(_, file)| Cell::new(file, rank))
    }))
}

fn table() -> impl Iterator<Item = &'static Drawn> {
    FAMILIES.iter().flat_map(|family| family.members).chain(OTHERS)
}

/// Every piece that is drawn here, with its other hand if `both`.
pub fn pieces(both: bool) -> impl Iterator<Item = (String, Polyomino)> {
    table().flat_map(move |drawn| hands(drawn, both))
}

pub fn bar(length: i32) -> (String, Polyomino) {
    (format!("I{length}"), Polyomino::blank((0..length).map(|file| Cell::new(file, 0))))
}

pub fn square(side: i32) -> (String, Polyomino) {
    (format!("SQ{side}"), Polyomino::blank((0..side * side).map(|at| Cell::new(at / side, at % side))))
}

/// The proper spelling and the form of the piece that a word names, in any letter case.
pub fn piece(word: &str) -> Option<(String, Polyomino)> {
    let word = word.to_ascii_uppercase();
    let name = word.strip_suffix('M').unwrap_or(&word);
    let form = match table().find(|(known, _)| *known == name) {
        Some((_, drawing)) => drawn(drawing),
        None => {
            let size = |prefix: &str| (1..=LONGEST_BAR).find(|size| format!("{prefix}{size}") == name);
            size("I").map(bar).or_else(|| size("SQ").map(square))?.1
        }
    };
    Some(if name == word { (word, form) } else { (format!("{name}m"), form.mirrored()) })
}

/// The family that a word names, in any letter case, singular or plural.
pub fn family(word: &str) -> Option<PieceFamily> {
    let word = word.to_ascii_lowercase().replace("triomino", "tromino").replace("tetrimino", "tetromino");
    let stem = word.strip_suffix("es").or_else(|| word.strip_suffix('s')).unwrap_or(&word);
    FAMILIES.into_iter().find(|family| family.name.strip_suffix("es") == Some(stem))
}
