//! Cutting the rows of a diagram into cells. Every row must be cut the same way.

use std::ops::Range;

use super::{BARS, FileLabels};
use crate::board::{Board, Cell};

/// Something written in a row, and the columns of the text that it takes.
pub struct Mark<'a> {
    pub text: &'a str,
    pub columns: Range<usize>,
}

type Rows<'a> = Vec<Vec<Mark<'a>>>;

fn is_space(c: char) -> bool {
    c.is_whitespace() || BARS.contains(&c) || matches!(c, ',' | ';' | '&')
}

pub fn characters(line: &str) -> Vec<Mark<'_>> {
    let marks = line.char_indices().zip(0..).filter(|&((_, c), _)| !is_space(c));
    marks
        .map(|((at, c), column)| Mark { text: &line[at..at + c.len_utf8()], columns: column..column + 1 })
        .collect()
}

pub fn words(line: &str) -> Vec<Mark<'_>> {
    let mut next = 0;
    let marks = line.split(is_space).map(|text| {
        let columns = next..next + text.chars().count();
        next = columns.end + 1;
        Mark { text, columns }
    });
    marks.filter(|mark| !mark.text.is_empty()).collect()
}

/// The fields between bars, tabs, commas or ampersands, blank ones included, unless one holds several words.
fn fields(line: &str) -> Option<Vec<Mark<'_>>> {
    let line = line.trim_matches(' ');
    let line = line.strip_prefix(BARS).and_then(|line| line.strip_suffix(BARS)).unwrap_or(line);
    let fields = line.split(|c| is_space(c) && c != ' ').map(str::trim);
    fields.map(|text| (!text.contains(' ')).then_some(Mark { text, columns: 0..0 })).collect()
}

/// The marks of rows that draw these ranks, if some way of cutting them fits the board.
pub fn split(
    rows: &[String],
    ranks: &[i32],
    labels: Option<&FileLabels>,
    board: &Board,
) -> Option<Vec<(Cell, String)>> {
    let reversed = labels.is_some_and(|labels| labels.reversed);
    let cell = |column: usize, rank: i32| {
        Cell::new(if reversed { board.files() - 1 - column as i32 } else { column as i32 }, rank)
    };
    let cuts: [Option<Rows>; 3] = [
        rows.iter().map(|row| fields(row)).collect(),
        Some(rows.iter().map(|row| words(row)).collect()),
        Some(rows.iter().map(|row| characters(row)).collect()),
    ];
    let all: Vec<usize> = (0..board.files() as usize).collect();
    let present =
        |&rank: &i32| all.iter().copied().filter(|&column| board.contains(cell(column, rank))).collect();
    let present: Vec<Vec<usize>> = ranks.iter().map(present).collect();
    let spaced = || cuts[1..].iter().flatten();
    let is_full = |cut: &&Rows| cut.iter().all(|row| row.len() == all.len());
    let (cut, columns) =
        (cuts.iter().flatten().find(is_full).map(|cut| (cut, vec![all.clone(); rows.len()])))
            .or_else(|| {
                spaced().find(|cut| line_up(cut, &present, all.len())).map(|cut| (cut, present.clone()))
            })
            .or_else(|| spaced().find_map(|cut| Some((cut, under_labels(cut, labels?)?))))?;
    let mut marks = Vec::new();
    for ((row, columns), &rank) in cut.iter().zip(columns).zip(ranks) {
        let written = row.iter().zip(columns).filter(|(mark, _)| !mark.text.is_empty());
        marks.extend(written.map(|(mark, column)| (cell(column, rank), mark.text.to_owned())));
    }
    Some(marks)
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> Range<usize> {
    one.start.max(other.start)..one.end.min(other.end)
}

/// Whether the holes are left blank: each cell has a mark, and those of a file stand above one another.
fn line_up(cut: &Rows, present: &[Vec<usize>], files: usize) -> bool {
    let mut shared: Vec<Option<Range<usize>>> = vec![None; files];
    for (row, present) in cut.iter().zip(present) {
        if row.len() != present.len() {
            return false;
        }
        for (mark, &file) in row.iter().zip(present) {
            shared[file] = Some(overlap(shared[file].as_ref().unwrap_or(&mark.columns), &mark.columns));
        }
    }
    let shared: Vec<Range<usize>> = shared.into_iter().flatten().collect();
    shared.iter().all(|columns| !columns.is_empty()) && shared.is_sorted_by(|a, b| a.end <= b.start)
}

/// The label that each mark stands in line with, where bare cells are blank too. If some are dots, a
/// short row has lost one, and what follows it has moved.
fn under_labels(cut: &Rows, labels: &FileLabels) -> Option<Vec<Vec<usize>>> {
    let file = |mark: &Mark| {
        let file = labels.columns.partition_point(|label| label.end <= mark.columns.start);
        let meets = |file: usize| {
            labels.columns.get(file).is_some_and(|label| !overlap(label, &mark.columns).is_empty())
        };
        let is_piece = mark.text.chars().all(|c| c.is_alphabetic() || ('♔'..='♟').contains(&c));
        (is_piece && meets(file) && !meets(file + 1)).then_some(file)
    };
    let files = |row: &Vec<Mark>| {
        row.iter().map(file).collect::<Option<Vec<_>>>().filter(|row| row.is_sorted_by(|a, b| a < b))
    };
    cut.iter().map(files).collect()
}

/// The first row that has the wrong number of cells however it is cut, and that number.
pub fn misfit(rows: &[String], board: &Board) -> Option<(usize, usize)> {
    rows.iter().enumerate().find_map(|(index, row)| {
        let barred = fields(row).map(|fields| fields.len()).filter(|&count| count > 1);
        let (words, characters) = (words(row).len(), characters(row).len());
        let fits = [barred, Some(words), Some(characters)].contains(&Some(board.files() as usize));
        (!fits).then_some((index, barred.unwrap_or(if words > 1 { words } else { characters })))
    })
}
