//! A route, as a list of its cells or as a grid of numbers.
//!
//! ```text
//! a1-b3-c1        a1, b3, c1        | 1 | . | 3 |        [[0, -1, 2], ...
//! ```

use super::one_solution::filled_lines;
use super::solution::body;
use super::{grid, other_solutions};
use crate::base::error::{Error, Result};
use crate::base::sorting::Arrange;
use crate::base::wording::{plural, quoted};
use crate::geometry::{Board, Cell, Lattice, file_name};

/// What may stand for a cell that is not visited, or for a hole.
const BLANKS: [&str; 9] = [".", "..", "·", "#", "-", "_", "x", "X", "-1"];

/// The cells in the order in which they are visited.
///
/// A lone 0 in a grid is either the first cell or one that is not visited. It is the first if `may_start` accepts it and
/// the cell numbered 1.
pub fn route(text: &str, board: &Board, may_start: impl Fn(Cell, Cell) -> bool) -> Result<Vec<Cell>> {
    let text = body(text)?;
    let names: Vec<&str> = text
        .split(|c: char| !c.is_alphanumeric() && (c != '/' || board.lattice() != Lattice::Cubes))
        .filter(|word| !word.is_empty())
        .collect();
    if !names.is_empty() && !names.iter().any(|name| name.parse::<Cell>().is_ok()) {
        let marks = if board.is_of_squares() {
            marks(&text, board)?
        } else {
            other_solutions::marks(&text.replace('×', " "), board)?
        };
        return in_order(numbers(marks, board)?, may_start);
    }
    let cell = |name: &&str| match name.parse() {
        Ok(cell) if board.contains(cell) => Ok(cell),
        Ok(_) => Err(Error::invalid(format!("{} is not on the board", quoted(name)))),
        Err(error) => Err(error),
    };
    names.iter().map(cell).collect()
}

/// What a grid of squares has on each of them.
fn marks(text: &str, board: &Board) -> Result<Vec<(Cell, String)>> {
    let lines = grid::lines(text, 1, usize::MAX).map_err(|refusal| refusal.in_file("the solution"))?;
    let is_wall = |c: char| grid::is_separator(c) || "|+*×".contains(c) || ('─'..='╿').contains(&c);
    let is_rule =
        |words: &[&str]| words.iter().all(|word| word.len() > 1 && word.chars().all(|c| "-=:".contains(c)));
    let is_files = |words: &[&str]| {
        words.iter().zip(0..).all(|(word, file)| word.eq_ignore_ascii_case(&file_name(file)))
    };
    let mut rows: Vec<Vec<&str>> = Vec::new();
    for line in lines.iter().flat_map(|line| filled_lines(&line.text)) {
        let words: Vec<&str> = line.split(is_wall).filter(|word| !word.is_empty()).collect();
        if !is_rule(&words) && !is_files(&words) {
            rows.push(words);
        }
    }
    if rows.len() != board.ranks() as usize {
        return Err(Error::invalid(format!(
            "the grid has {}, and the board has {}",
            plural(rows.len(), "row"),
            plural(board.ranks(), "rank")
        )));
    }
    let mut marks = Vec::new();
    for (mut row, rank) in rows.into_iter().rev().zip(0..) {
        let mut cells: Vec<Cell> = (0..board.files()).map(|file| Cell::new(file, rank)).collect();
        if row.len() == cells.len() + 1 && row[0] == (rank + 1).to_string() {
            row.remove(0);
        } else if row.len() < cells.len() {
            cells.retain(|&cell| board.contains(cell));
        }
        if row.len() != cells.len() {
            return Err(Error::invalid(format!(
                "the row for rank {} has {}, and that rank has {}",
                rank + 1,
                plural(row.len(), "number"),
                plural(cells.len(), "cell")
            )));
        }
        marks.extend(cells.into_iter().zip(row.into_iter().map(String::from)));
    }
    Ok(marks)
}

/// The cells that have numbers, each after its number.
fn numbers(marks: Vec<(Cell, String)>, board: &Board) -> Result<Vec<(u32, Cell)>> {
    let mut numbers = Vec::new();
    for (cell, word) in marks {
        match word.parse() {
            Ok(number) if board.contains(cell) => numbers.push((number, cell)),
            Ok(0) => {}
            Ok(_) => return Err(Error::invalid(format!("{cell} is a hole, but has the number {word}"))),
            Err(_) if BLANKS.contains(&&*word) => {}
            Err(_) => return Err(Error::invalid(format!("{} on {cell} is not a number", quoted(&word)))),
        }
    }
    Ok(numbers)
}

fn in_order(mut numbers: Vec<(u32, Cell)>, may_start: impl Fn(Cell, Cell) -> bool) -> Result<Vec<Cell>> {
    numbers.arrange();
    let starts_at_zero = match numbers[..] {
        [(0, _)] => true,
        [(0, first), (1, second), ..] => may_start(first, second),
        _ => false,
    };
    numbers.retain(|&(number, _)| starts_at_zero || number > 0);
    for (&(number, _), expected) in numbers.iter().zip(u32::from(!starts_at_zero)..) {
        if number < expected {
            return Err(Error::invalid(format!("the grid has the number {number} twice")));
        } else if number > expected {
            return Err(Error::invalid(format!("the grid lacks the number {expected}")));
        }
    }
    Ok(numbers.into_iter().map(|(_, cell)| cell).collect())
}
