//! G. P. Jelliss's notation: the rank of the piece in each file, or 0 for none (`104603`), and with
//! commas, all the ranks in each file (`26,48,15,37`). Lists such as `[2, 4, 1, 3]` read the same way.

use std::borrow::Cow;

use super::cells::on_board;
use super::diagram;
use super::one_solution::{filled_lines, several};
use crate::base::error::{Error, Result};
use crate::base::sorting::Arrange;
use crate::base::wording::{plural, quoted};
use crate::geometry::{Board, Cell, cell_list};

/// The number that a list of ranks gives the first rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstRank {
    /// As programs count. Every file then has a piece.
    Zero,
    One,
}

/// A list of ranks that counts from 0 as a list of its cells, and any other text as it is.
pub fn with_ranks_from_one<'a>(text: &'a str, first_rank: FirstRank, board: &Board) -> Result<Cow<'a, str>> {
    if first_rank == FirstRank::Zero
        && board.is_of_squares()
        && diagram::lines(text, board).is_ok_and(|lines| is_digits(&lines) && lines.len() == 1)
    {
        Ok(cell_list(read(text, first_rank, board)?, " ").into())
    } else {
        Ok(text.into())
    }
}

/// Whether the lines are numbers alone, and not a grid of 0s and 1s or of spaced numbers.
pub fn is_digits(lines: &[String]) -> bool {
    let text = lines.join("\n");
    let is_binary = !text.contains(|c| ('2'..='9').contains(&c));
    let is_spaced = filled_lines(&text).all(|line| line.contains(' ') && !line.contains(','));
    let is_grid = filled_lines(&text).count() > 1 && (is_binary || is_spaced);
    text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ",;[](){}".contains(c))
        && !is_grid
}

fn groups(line: &str) -> Vec<&str> {
    line.split(|c: char| !c.is_ascii_digit()).filter(|group| !group.is_empty()).collect()
}

pub fn read(text: &str, first_rank: FirstRank, board: &Board) -> Result<Vec<Cell>> {
    let (text, files) = (text.trim(), board.files() as usize);
    let mut bracketed = text.split([')', ']', '}']).map(groups).filter(|numbers| !numbers.is_empty());
    if text.contains(['(', '[', '{'])
        && bracketed.clone().count() > 1
        && bracketed.all(|numbers| numbers.len() == 2)
    {
        return Err(Error::invalid(
            "pairs of numbers may be rows and columns, or files and ranks; write cells like a1",
        ));
    }
    if let lines @ 2.. = filled_lines(text).count() {
        return Err(several(lines));
    }
    let mut groups = groups(text);
    let whole = |word: &str| files > 1 && (word.len() == files || word.split(',').count() == files);
    let words: Vec<&str> = text.split_whitespace().map(|word| word.trim_end_matches([',', ';'])).collect();
    if words.len() > 1
        && words.iter().all(|word| whole(word))
        && (groups.len() != files || !text.contains(','))
    {
        return Err(several(words.len()));
    }
    match groups[..] {
        [run] if files > 1 => groups = (0..run.len()).map(|at| &run[at..=at]).collect(),
        _ if first_rank == FirstRank::One && counts_from_nought(&groups) && groups.len() == files => {
            return Err(Error::invalid(format!(
                "{} may count ranks from 0; say so with --from-zero, or write cells like a1",
                quoted(text)
            )));
        }
        _ => {}
    }
    if groups.len() != files {
        let given = plural(groups.len(), "file");
        return Err(Error::invalid(format!(
            "{} gives the ranks of {given}, but the board has {files}",
            quoted(text)
        )));
    }
    let cells: Result<Vec<Vec<Cell>>> =
        (0..).zip(groups).map(|(file, group)| in_file(file, group, first_rank, board)).collect();
    Ok(cells?.concat())
}

/// Whether the numbers are 0 to n − 1 in some order, as programs print the queens.
fn counts_from_nought(groups: &[&str]) -> bool {
    let mut numbers: Vec<Option<usize>> = groups.iter().map(|group| group.parse().ok()).collect();
    numbers.arrange();
    numbers.len() > 1 && numbers.iter().copied().eq((0..groups.len()).map(Some))
}

fn in_file(file: i32, group: &str, first_rank: FirstRank, board: &Board) -> Result<Vec<Cell>> {
    if first_rank == FirstRank::Zero {
        return match group.parse() {
            Ok(rank) if rank < board.ranks() => Ok(vec![on_board(Cell::new(file, rank), board)?]),
            _ => Err(Error::invalid(format!(
                "{} is not a rank from 0 to {}",
                quoted(group),
                board.ranks() - 1
            ))),
        };
    }
    if group == "0" {
        return Ok(Vec::new());
    }
    let width = if board.ranks() <= 9 { 1 } else { group.len() };
    let cell = |at: usize| match group[at..at + width].parse::<i32>() {
        Ok(rank @ 1..) => on_board(Cell::new(file, rank - 1), board),
        _ => Err(Error::invalid(format!("{} does not name ranks of the board", quoted(group)))),
    };
    (0..group.len()).step_by(width).map(cell).collect()
}
