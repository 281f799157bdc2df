//! The pieces that have names, and their families.
//!
//! A polyomino of up to six cells has its usual name, which is a letter or two and a size. Each is drawn here with `/`
//! between its rows, top row first. All other families are generated, and their pieces are lettered in order: `H4a`,
//! `H4b` and so on.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::piece::MAX_PIECE_AREA;
use super::polyform::Polyform;
use crate::base::sorting::collect_tree;
use crate::geometry::Lattice::{Cubes, Hexagons, Squares, Triangles};
use crate::geometry::{Board, Cell, Lattice};

/// The longest straight piece with a name: `I1` to `I100`. Squares are `SQ1` to `SQ100`.
const LONGEST_BAR: i32 = 100;

/// The letters of generated pieces. An `m` after a name stands for the mirror image, so it is not among them.
const LETTERS: &[u8] = b"abcdefghijklnopqrstuvwxyz";

type Drawn = (&'static str, &'static str);
pub type NamedForm = (String, Polyform);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceFamily {
    pub name: &'static str,
    pub lattice: Lattice,
    members: Members,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Members {
    Drawn(&'static [Drawn]),
    /// Every different piece of so many cells.
    OfSize(usize),
    /// Piet Hein's: the pieces of three or four cubes that are not boxes.
    Soma,
}

const fn polyominoes(name: &'static str, members: &'static [Drawn]) -> PieceFamily {
    PieceFamily { name, lattice: Squares, members: Members::Drawn(members) }
}

const fn generated(name: &'static str, lattice: Lattice, size: usize) -> PieceFamily {
    PieceFamily { name, lattice, members: Members::OfSize(size) }
}

pub const FAMILIES: [PieceFamily; 27] = [
    polyominoes("monominoes", &[("O1", "#")]),
    polyominoes("dominoes", &[("I2", "##")]),
    polyominoes("trominoes", &[("I3", "###"), ("L3", "#./##")]),
    polyominoes("tetrominoes", TETROMINOES),
    polyominoes("pentominoes", PENTOMINOES),
    polyominoes("hexominoes", HEXOMINOES),
    generated("heptominoes", Squares, 7),
    generated("octominoes", Squares, 8),
    PieceFamily { name: "soma", lattice: Cubes, members: Members::Soma },
    generated("monocubes", Cubes, 1),
    generated("dicubes", Cubes, 2),
    generated("tricubes", Cubes, 3),
    generated("tetracubes", Cubes, 4),
    generated("pentacubes", Cubes, 5),
    generated("monohexes", Hexagons, 1),
    generated("dihexes", Hexagons, 2),
    generated("trihexes", Hexagons, 3),
    generated("tetrahexes", Hexagons, 4),
    generated("pentahexes", Hexagons, 5),
    generated("hexahexes", Hexagons, 6),
    generated("moniamonds", Triangles, 1),
    generated("diamonds", Triangles, 2),
    generated("triamonds", Triangles, 3),
    generated("tetriamonds", Triangles, 4),
    generated("pentiamonds", Triangles, 5),
    generated("hexiamonds", Triangles, 6),
    generated("heptiamonds", Triangles, 7),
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
    pub fn members(self, one_sided: bool) -> Vec<NamedForm> {
        static MADE: [OnceLock<Vec<NamedForm>>; FAMILIES.len()] = [const { OnceLock::new() }; _];
        let at =
            FAMILIES.iter().position(|family| family.name == self.name).expect("it is one of the families");
        MADE[at]
            .get_or_init(|| self.make())
            .iter()
            .flat_map(|piece| hands(piece.clone(), one_sided))
            .collect()
    }

    fn make(self) -> Vec<NamedForm> {
        match self.members {
            Members::Drawn(table) => table.iter().map(drawn).collect(),
            Members::OfSize(size) => all_of_size(self.lattice, size),
            Members::Soma => {
                let is_box = |form: &Polyform| {
                    form.form().size().parts().iter().product::<i32>() == form.area() as i32
                };
                [3, 4]
                    .into_iter()
                    .flat_map(|size| all_of_size(Cubes, size))
                    .filter(|(_, form)| !is_box(form))
                    .collect()
            }
        }
    }

    /// What one member is called, and what several are.
    pub fn nouns(self) -> (String, String) {
        let plural_ending = if matches!(self.lattice, Squares | Hexagons) { "es" } else { "s" };
        match self.name.strip_suffix(plural_ending) {
            Some(one) => (one.into(), self.name.into()),
            None => ("Soma piece".into(), "Soma pieces".into()),
        }
    }
}

/// Grows the pieces from one cell, a cell at a time. Each is known by the least of its poses.
fn all_of_size(lattice: Lattice, size: usize) -> Vec<NamedForm> {
    let mut forms: BTreeSet<Polyform> = collect_tree([Polyform::blank(lattice, [Cell::A1])]);
    for _ in 1..size {
        forms =
            collect_tree(forms.iter().flat_map(Polyform::grown).map(|form| form.poses(true).swap_remove(0)));
    }
    let letters = |at: usize| {
        let first = (at / LETTERS.len()).checked_sub(1);
        first
            .into_iter()
            .chain([at % LETTERS.len()])
            .map(|letter| char::from(LETTERS[letter]))
            .collect::<String>()
    };
    let named = |(at, form)| (format!("{}{size}{}", initial(lattice), letters(at)), form);
    forms.into_iter().enumerate().map(named).collect()
}

/// What the names of a lattice's generated pieces start with.
fn initial(lattice: Lattice) -> char {
    match lattice {
        Squares => 'P',
        Cubes => 'C',
        Hexagons => 'H',
        Triangles => 'T',
    }
}

fn hands((name, form): NamedForm, both: bool) -> impl Iterator<Item = NamedForm> {
    let other = (both && form.is_chiral()).then(|| (format!("{name}m"), form.mirrored()));
    [(name, form)].into_iter().chain(other)
}

fn drawn(&(name, drawing): &Drawn) -> NamedForm {
    let rows = drawing.split('/').rev().zip(0..);
    let cells = rows.flat_map(|(row, rank)| {
        row.chars().zip(0..).filter(|&(mark, _)| mark == '#').map(move |(_, file)| Cell::new(file, rank))
    });
    (name.to_owned(), Polyform::blank(Squares, cells))
}

fn table() -> impl Iterator<Item = &'static Drawn> {
    let drawings =
        |family: &PieceFamily| if let Members::Drawn(table) = family.members { table } else { &[] };
    FAMILIES.iter().flat_map(drawings).chain(OTHERS)
}

/// Every piece that is drawn here, with its other hand if `both`.
pub fn pieces(both: bool) -> impl Iterator<Item = NamedForm> {
    table().flat_map(move |piece| hands(drawn(piece), both))
}

pub fn bar(length: i32) -> NamedForm {
    (format!("I{length}"), Polyform::blank(Squares, (0..length).map(|file| Cell::new(file, 0))))
}

pub fn square(side: i32) -> NamedForm {
    (
        format!("SQ{side}"),
        Polyform::blank(Squares, (0..side * side).map(|at| Cell::new(at / side, at % side))),
    )
}

/// The sides of a rectangle such as `2x3`, or of a brick such as `1x2x4`.
pub fn sides(word: &str) -> Option<Vec<u64>> {
    let side =
        |digits: &str| digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()));
    word.split(['x', 'X', '×'])
        .map(side)
        .collect::<Option<Vec<u64>>>()
        .filter(|sides| (2..=3).contains(&sides.len()))
}

/// The rectangle or the brick with these sides, unless it has no cells or too many.
pub fn block(sides: &[u64]) -> Option<NamedForm> {
    let lattice = if sides.len() == 3 { Cubes } else { Squares };
    let board = Board::whole_box(lattice, [sides[0], sides[1], *sides.get(2).unwrap_or(&1)]).ok()?;
    let name = sides.iter().map(u64::to_string).collect::<Vec<_>>().join("x");
    (board.len() <= MAX_PIECE_AREA).then(|| (name, Polyform::of_board(&board)))
}

/// The proper spelling and the form of the piece that a word names, in any letter case.
pub fn piece(word: &str) -> Option<NamedForm> {
    if let Some(sides) = sides(word) {
        return block(&sides);
    }
    let word = word.to_ascii_uppercase();
    let name = word.strip_suffix('M').unwrap_or(&word);
    let size = |prefix: &str| (1..=LONGEST_BAR).find(|size| format!("{prefix}{size}") == name);
    let could_hold_it = |family: &PieceFamily| matches!(family.members, Members::OfSize(size) if name.starts_with(&format!("{}{size}", initial(family.lattice))));
    let generated = || {
        let members = FAMILIES.into_iter().find(could_hold_it)?.members(false);
        members.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(name))
    };
    let (proper, form) = (table().find(|(known, _)| *known == name).map(drawn))
        .or_else(|| size("I").map(bar))
        .or_else(|| size("SQ").map(square))
        .or_else(generated)?;
    Some(if name == word { (proper, form) } else { (proper + "m", form.mirrored()) })
}

/// The family that a word names, in any letter case, singular or plural.
pub fn family(word: &str) -> Option<PieceFamily> {
    let word = word.to_ascii_lowercase().replace("triomino", "tromino").replace("tetrimino", "tetromino");
    let is_named = |family: &PieceFamily| {
        family.name == word || matches!(word.strip_prefix(&family.nouns().0), Some("" | "s"))
    };
    FAMILIES.into_iter().find(is_named)
}
