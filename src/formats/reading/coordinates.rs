//! The coordinates round a diagram: files above or below it, and ranks at its sides.
//!
//! ```text
//! 3 . Q . 3      0 1 2      1 . . Q
//! 2 . . Q 2    0 . Q .      2 Q . .
//! 1 Q . . 1    1 . . Q      3 . Q .
//!   a b c      2 Q . .        c b a
//! ```

use std::ops::Range;

use super::grid::{Separator, Token};
use crate::geometry::file_name;

/// What divides the cells of a rank, or frames it.
pub const BARS: [char; 5] = ['|', '│', '┃', '║', '¦'];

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
        let line = line.replace(BARS, " ").replace('&', " ");
        [Separator::Spaces, Separator::Nothing]
            .into_iter()
            .find_map(|separator| Self::of(&separator.split(&line).collect::<Vec<_>>()))
    }

    fn of(labels: &[Token]) -> Option<Self> {
        let is_file = |(file, label): (i32, &Token)| label.text.eq_ignore_ascii_case(&file_name(file));
        let counts_from =
            |first: usize| (first..).zip(labels).all(|(number, label)| label.text.parse() == Ok(number));
        let forwards = !labels.is_empty() && (0..).zip(labels).all(is_file);
        let reversed = !labels.is_empty() && !forwards && (0..).zip(labels.iter().rev()).all(is_file);
        let numbered = labels.len() > 2 && (counts_from(0) || counts_from(1));
        let columns = labels.iter().map(Token::columns).collect();
        (forwards || reversed || numbered).then_some(Self { columns, lettered: !numbered, reversed })
    }
}

/// The rows of a diagram with spaces where the numbers of its ranks were.
pub struct Unnumbered {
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
fn counting(rows: &[String], number: fn(&str) -> Option<(usize, usize)>) -> Option<(Vec<usize>, bool)> {
    let (numbers, places): (Vec<usize>, Vec<usize>) =
        rows.iter().map(|row| number(row)).collect::<Option<_>>()?;
    let counts = |first: usize| first..first + numbers.len();
    let falls = [1, 0].into_iter().any(|first| counts(first).rev().eq(numbers.iter().copied()));
    let rises = [1, 0].into_iter().any(|first| counts(first).eq(numbers.iter().copied()));
    (falls || rises).then_some((places, !falls))
}

/// The ways to read the rows: as they are, and then without the numbers that count them.
///
/// The numbers could be cells, as in the tiling `2 2 3` over `1 1 3`, unless the files are `lettered` or
/// no other cell is a number.
pub fn without_ranks(rows: Vec<String>, lettered: bool) -> Vec<Unnumbered> {
    let without_left = without_left_numbers(&rows);
    let without_right = without_right_numbers(without_left.as_ref().map_or(&rows, |left| &left.rows));
    let names_ranks = lettered && without_left.is_some();
    let mut readings: Vec<Unnumbered> = without_right.into_iter().chain(without_left).collect();
    let has_digits = |rows: &[String]| rows.iter().any(|row| row.contains(|c: char| c.is_ascii_digit()));
    let are_only_digits = rows.len() > 2 && readings.first().is_some_and(|bare| !has_digits(&bare.rows));
    if !names_ranks && !are_only_digits {
        readings.insert(0, Unnumbered { rows, downwards: false });
    }
    readings
}

/// `3: . Q` as `   . Q`, so that the marks stay in line with the files' labels.
fn without_left_numbers(rows: &[String]) -> Option<Unnumbered> {
    let (ends, downwards) = counting(rows, leading_number)?;
    let blanked = |(row, end): (&String, usize)| {
        let end = end + usize::from(row[end..].starts_with(['\t', ',', ';', ':']));
        " ".repeat(row[..end].chars().count()) + &row[end..]
    };
    Some(Unnumbered { rows: rows.iter().zip(ends).map(blanked).collect(), downwards })
}

/// `. Q 3` as `. Q`.
fn without_right_numbers(rows: &[String]) -> Option<Unnumbered> {
    let (starts, downwards) = counting(rows, trailing_number)?;
    let cut = |(row, start): (&String, usize)| row[..start].to_owned();
    Some(Unnumbered { rows: rows.iter().zip(starts).map(cut).collect(), downwards })
}
