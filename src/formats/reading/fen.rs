//! Forsyth-Edwards notation on a board of any size. Only the first field is read.

use super::cells::on_board;
use super::one_solution::{filled_lines, several};
use crate::base::error::{Error, Result};
use crate::base::wording::{plural, quoted};
use crate::geometry::{Board, Cell};

/// The line without the `[FEN "` of a game file, or a `FEN:` before it.
fn record(line: &str) -> &str {
    let line = ["[FEN ", "FEN:", "FEN "].iter().find_map(|tag| line.strip_prefix(tag)).unwrap_or(line);
    line.trim_start_matches([' ', '"']).trim_end_matches(['"', ']'])
}

/// Whether the text opens with ranks apart by slashes, or with one rank and the side to move.
pub fn is_fen(text: &str) -> bool {
    let mut fields = record(filled_lines(text).next().unwrap_or("")).split_whitespace();
    let (ranks, side) = (fields.next().unwrap_or(""), fields.next());
    ranks.contains('/') || (matches!(side, Some("w" | "b")) && fields.take(2).eq(["-", "-"]))
}

/// The men of a problem with one kind.
pub fn read(text: &str, board: &Board) -> Result<Vec<Cell>> {
    let men = letters(text, board)?;
    let letter = |&(_, letter): &(Cell, char)| letter.to_ascii_uppercase();
    if let Some(pair) = men.windows(2).find(|pair| letter(&pair[0]) != letter(&pair[1])) {
        let (one, other) = (pair[0].1, pair[1].1);
        return Err(Error::invalid(format!(
            "the FEN has both '{one}' and '{other}', but the problem has one kind of piece"
        )));
    }
    men.into_iter().map(|(cell, _)| on_board(cell, board)).collect()
}

/// Each man's letter. Some may be in holes.
pub fn letters(text: &str, board: &Board) -> Result<Vec<(Cell, char)>> {
    let mut fields = record(text.trim()).split_whitespace();
    let ranks: Vec<&str> = fields.next().unwrap_or("").trim_end_matches('/').split('/').collect();
    if let lines @ 2.. = filled_lines(text).count() {
        return Err(if filled_lines(text).all(is_fen) {
            several(lines)
        } else {
            Error::invalid("a FEN is one line, but more lines follow it")
        });
    }
    if let Some(field) = fields.next().filter(|field| !["w", "b"].contains(field)) {
        return Err(Error::invalid(format!(
            "{} follows the FEN's board, where 'w' or 'b' belongs",
            quoted(field)
        )));
    }
    if ranks.len() != board.ranks() as usize {
        let given = plural(ranks.len(), "rank");
        return Err(Error::invalid(format!("the FEN has {given}, but the board has {}", board.ranks())));
    }
    let mut men = Vec::new();
    for (rank, written) in (0..board.ranks()).rev().zip(ranks) {
        men.extend(in_rank(rank, written, board)?);
    }
    Ok(men)
}

/// The men of one rank. A `*` is a hole, as in programs for chess variants.
fn in_rank(rank: i32, written: &str, board: &Board) -> Result<Vec<(Cell, char)>> {
    let (mut men, mut files, mut run) = (Vec::new(), 0i32, 0i32);
    for mark in written.chars() {
        if let Some(digit) = mark.to_digit(10) {
            run = run.saturating_mul(10).saturating_add(digit as i32);
            continue;
        }
        files = files.saturating_add(std::mem::take(&mut run));
        match mark {
            '*' | '.' => {}
            'a'..='z' | 'A'..='Z' => men.push((Cell::new(files, rank), mark)),
            _ => {
                return Err(Error::invalid(format!("{} has no meaning in a FEN", quoted(&mark.to_string()))));
            }
        }
        files = files.saturating_add(1);
    }
    match files.saturating_add(run) {
        files if files == board.files() => Ok(men),
        files => Err(Error::invalid(format!(
            "rank {} of the FEN, {}, has {}, but the board has {}",
            rank + 1,
            quoted(written),
            plural(files, "file"),
            board.files()
        ))),
    }
}
