//! What a puzzle file prints on its pieces and its board: links, colours and edges.

use std::collections::BTreeMap;

use super::matching::Edges;
use super::polyform::{Polyform, Sides, Square, square_at};
use crate::base::error::{Error, Result};
use crate::base::sorting::collect_tree;
use crate::base::wording::{plural, quoted};
use crate::formats::reading::grid::{self, Refusal};
use crate::formats::reading::{map, marks_on_cells};
use crate::geometry::{Board, Cell, Lattice, Mark};

/// The `colours` of a puzzle, which mean nothing until its board is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardColours {
    /// `chequered`, or a grid of letters.
    pub text: String,
    /// The file's name, and the line on which the text starts.
    pub place: (String, usize),
}

impl BoardColours {
    /// The colour of each cell of a board that has one.
    pub fn on(&self, board: &Board) -> Result<BTreeMap<Cell, Mark>> {
        let fault = |cause: String| {
            Error::malformed(&self.place.0, Some(self.place.1), format!("in 'colours', {cause}"))
        };
        if ["chequered", "checkered"].contains(&&*self.text.trim().to_lowercase()) {
            if board.lattice() == Lattice::Hexagons {
                return Err(fault("hexagons cannot be chequered; give a grid of letters".into()));
            }
            let colour = |cell: Cell| if cell.is_dark() { Mark::BLACK } else { Mark::WHITE };
            return Ok(collect_tree(board.cells().map(|cell| (cell, colour(cell)))));
        }
        let mut colours = BTreeMap::new();
        for (cell, word) in marks_on_cells(&grid::plain(&self.text), board).map_err(|error| {
            fault(error.to_string().replace("; give one solution, as its rows or as a list of cells", ""))
        })? {
            match word.parse().ok().and_then(Mark::of_letter) {
                Some(colour) => _ = colours.insert(cell, colour),
                None if word == "." => {}
                None => {
                    return Err(fault(format!("{} is not one letter, or '.' for any colour", quoted(&word))));
                }
            }
        }
        Ok(colours)
    }
}

/// Reads the `colours` of a piece, whose lines a refusal counts from 0. A `#` is a cell with no colour.
pub fn coloured_form(text: &str, lattice: Lattice) -> Result<Polyform, Refusal> {
    let map = map::read(text, 0, lattice, |letter| letter.is_ascii_alphanumeric() || letter == '#')?;
    if let Some(remark) = map.remarks.first() {
        return Err(Refusal::at(remark.number, format!("{} is not a row of letters", quoted(&remark.text))));
    }
    let mut squares = Vec::new();
    for (cell, word) in map.names {
        let letter =
            word.parse().map_err(|_| Refusal::at(0, format!("{} is not one letter", quoted(&word))))?;
        squares.push(Square { colour: Mark::of_letter(letter), ..Square::blank(cell + map.board.offset()) });
    }
    Ok(Polyform::new(lattice, squares))
}

/// The words of a piece's `edges`.
pub fn edge_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

/// Reads the `edges` of a piece. `edges` must have all its words.
pub fn edged_form(text: &str, edges: &Edges, lattice: Lattice) -> Result<Polyform, String> {
    let marks: Vec<Mark> = edge_words(text).filter_map(|word| edges.mark(word)).collect();
    let sides = lattice.sides(Cell::A1).len();
    if lattice == Lattice::Cubes {
        return Err("'edges' is only for flat cells, and not for cubes".into());
    } else if marks.len() != sides {
        return Err(format!("'edges' has {}, and {lattice} have {sides} sides", plural(marks.len(), "mark")));
    }
    let sides = Sides::of_marks(marks.into_iter().enumerate());
    Ok(Polyform::new(lattice, vec![Square { sides, ..Square::blank(Cell::A1) }]))
}

/// Reads the text of `links`, whose lines a refusal counts from 0.
pub fn linked_form(text: &str) -> Result<Polyform, Refusal> {
    let mut rows = grid::lines(text, 0, usize::MAX)?;
    rows.retain(|row| !row.is_blank());
    if let Some(pair) = rows.windows(2).find(|pair| pair[1].number != pair[0].number + 1) {
        return Err(Refusal::at(pair[0].number + 1, "each row must be on the line after the last"));
    }
    let mut squares = Vec::new();
    for (row, words) in rows.iter().zip(grid::word_grid(&rows)?) {
        for word in words {
            let sides = linked_sides(word.text).map_err(|cause| Refusal::at(row.number, cause))?;
            squares.push(Square {
                cell: Cell::new(word.column as i32, -(row.number as i32)),
                sides,
                colour: None,
            });
        }
    }
    squares.sort_unstable();
    for square in &squares {
        for (side, kind) in square.sides.links() {
            let next = square_at(&squares, square.cell + side.step());
            if let Some(next) = next.filter(|next| next.sides.link(side.opposite()) != Some(kind)) {
                let cause = format!("a link of '{}' is not met by '{}' beside it", square.sides, next.sides);
                return Err(Refusal::at(square.cell.rank.unsigned_abs() as usize, cause));
            }
        }
    }
    if squares.is_empty() {
        Err(Refusal::at(0, "no cells are drawn"))
    } else {
        Ok(Polyform::new(Lattice::Squares, squares))
    }
}

fn linked_sides(word: &str) -> Result<Sides, String> {
    let sides = Sides::parse(word).ok_or_else(|| {
        format!(
            "{} is not a cell; write its linked sides (NE, sW), '#' or '.', with spaces between them",
            quoted(word)
        )
    })?;
    match sides.links().count() {
        odd @ (1 | 3) => Err(format!(
            "{} has {}; a loop crosses two sides of a cell, or all four",
            quoted(word),
            plural(odd, "link")
        )),
        _ => Ok(sides),
    }
}
