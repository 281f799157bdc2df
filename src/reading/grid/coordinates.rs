//! The labels round a diagram: files above or below it, and ranks at its sides.

use std::ops::Range;

use super::BARS;
use super::columns::{Mark, characters, words};
use crate::board::file_name;

/// A line that names the files.
pub struct FileLabels {
    /// The columns of the text that each label takes, from the left.
    pub columns: Vec<Range<usize>>,
    /// Whether they are letters, as on a chessboard, or numbers, as on a matrix.
    pub lettered: bool,
    /// Whether `a` is on the right, as Black sees the board.
    pub reversed: bool,
}

impl FileLabels {
    pub fn read(line: &str) -> Option<Self> {
        Self::of(&words(line)).or_else(|| Self::of(&characters(line)))
    }

    fn of(marks: &[Mark]) -> Option<Self> {
        let is_file = |(file, mark): (i32, &Mark)| mark.text.eq_ignore_ascii_case(&file_name(file));
        let counts_from =
            |first: usize| (first..).zip(marks).all(|(number, mark)| mark.text.parse() == Ok(number));
        let forwards = !marks.is_empty() && (0..).zip(marks).all(is_file);
        let reversed = !marks.is_empty() && !forwards && (0..).zip(marks.iter().rev()).all(is_file);
        let numbered = marks.len() > 2 && (counts_from(0) || counts_from(1));
        let columns = marks.iter().map(|mark| mark.columns.clone()).collect();
        (forwards || reversed || numbered).then_some(Self { columns, lettered: !numbered, reversed })
    }
}

/// The rows of a diagram with spaces where its rank labels were.
pub struct Unlabelled {
    pub rows: Vec<String>,
    /// Whether rank 1 is at the top.
    pub downwards: bool,
}

/// The number that opens a line, and the place just after it.
pub fn leading_number(line: &str) -> Option<(usize, usize)> {
    let rest = line.trim_start_matches(is_margin);
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    Some((rest[..digits].parse().ok()?, line.len() - rest.len() + digits))
}

/// The number that ends a line, and its place.
fn trailing_number(line: &str) -> Option<(usize, usize)> {
    let rest = line.trim_end_matches(is_margin);
    let start = rest.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    Some((rest[start..].parse().ok()?, start))
}

fn is_margin(c: char) -> bool {
    c == ' ' || BARS.contains(&c)
}

/// The places of the numbers and whether they rise, if they count the rows from one end.
fn run(rows: &[String], number: fn(&str) -> Option<(usize, usize)>) -> Option<(Vec<usize>, bool)> {
    let (numbers, places): (Vec<usize>, Vec<usize>) =
        rows.iter().map(|row| number(row)).collect::<Option<_>>()?;
    let counts = |first: usize| first..first + numbers.len();
    let falls = [1, 0].into_iter().any(|first| counts(first).rev().eq(numbers.iter().copied()));
    let rises = [1, 0].into_iter().any(|first| counts(first).eq(numbers.iter().copied()));
    (falls || rises).then_some((places, !falls))
}

/// The ways to read the rows, likeliest first. Numbers at the side may be cells, where cells are numbers.
pub fn without_ranks(lines: &[&str], lettered: bool) -> Vec<Unlabelled> {
    let whole = Unlabelled { rows: lines.iter().map(|&line| line.to_owned()).collect(), downwards: false };
    let left = run(&whole.rows, leading_number).map(|(ends, downwards)| {
        let blank = |(row, end): (&String, usize)| {
            let end = end + usize::from(row[end..].starts_with(['\t', ',', ':']));
            " ".repeat(row[..end].chars().count()) + &row[end..]
        };
        Unlabelled { rows: whole.rows.iter().zip(ends).map(blank).collect(), downwards }
    });
    let rows = &left.as_ref().unwrap_or(&whole).rows;
    let right = run(rows, trailing_number).map(|(starts, downwards)| {
        let cut = |(row, start): (&String, usize)| row[..start].to_owned();
        Unlabelled { rows: rows.iter().zip(starts).map(cut).collect(), downwards }
    });
    let bare = right.as_ref().or(left.as_ref());
    let only_labels = bare.is_some_and(|bare| {
        lines.len() > 2 && !bare.rows.iter().any(|row| row.contains(|c: char| c.is_ascii_digit()))
    });
    let readings = match (only_labels, lettered) {
        (true, _) => [right.or(left), None, None],
        (false, true) if left.is_some() => [left, right, None],
        (false, _) => [Some(whole), left, right],
    };
    readings.into_iter().flatten().collect()
}
