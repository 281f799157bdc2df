//! From a row to its tokens.
//!
//! ```text
//! row          separator         tokens
//! #,,"#"       Delimiter(',')    "#" "" "#"
//! 1.0  0.0     Spaces            "1.0" "0.0"
//! #. #         Nothing           "#" "." "#"
//! ```

use std::ops::Range;

use super::{Line, Refusal};
use crate::base::wording::quoted;

/// What may stand between the fields of a row. If a grid has several, the first of them counts.
const DELIMITERS: [char; 3] = ['\t', ';', ','];
pub const QUOTES: [char; 2] = ['"', '\''];

/// What is written for one cell.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// It is empty for a blank field.
    pub text: &'a str,
    /// How many characters come before it in the row, or how many fields if the grid has a delimiter.
    pub column: usize,
}

impl Token<'_> {
    pub fn columns(&self) -> Range<usize> {
        self.column..self.column + self.text.chars().count()
    }
}

/// What stands between the tokens of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Delimiter(char),
    Spaces,
    /// Each character but a space is a token.
    Nothing,
}

/// Whether the character only keeps tokens apart.
pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || DELIMITERS.contains(&c)
}

impl Separator {
    /// A delimiter if the rows have one; or else spaces, if each word is one token; or else nothing.
    pub fn of(rows: &[impl AsRef<str>], is_token: impl Fn(&str) -> bool) -> Self {
        let rows = rows.iter().map(AsRef::as_ref);
        // The comma in `##,` is only a margin. But if every row is like `,#,` then the commas give the columns.
        let are_lone_marks = rows.clone().all(|row| row.trim_matches(is_separator).chars().nth(1).is_none());
        let inside = |row| if are_lone_marks { row } else { str::trim_matches(row, is_separator) };
        let is_used = |&delimiter: &char| rows.clone().any(|row| inside(row).contains(delimiter));
        if let Some(delimiter) = DELIMITERS.into_iter().find(is_used) {
            Self::Delimiter(delimiter)
        } else if rows.flat_map(|row| Self::Spaces.split(row)).all(|word| is_token(word.text)) {
            Self::Spaces
        } else {
            Self::Nothing
        }
    }

    pub fn split<'a>(self, row: &'a str) -> Box<dyn Iterator<Item = Token<'a>> + 'a> {
        match self {
            Self::Delimiter(delimiter) => {
                let field = |(column, text): (usize, &'a str)| Token { text: unquoted(text.trim()), column };
                Box::new(row.split(delimiter).enumerate().map(field))
            }
            Self::Spaces => {
                let mut next_column = 0;
                let words = row.split(is_separator).map(move |text| {
                    let column = next_column;
                    next_column += text.chars().count() + 1;
                    Token { text: unquoted(text), column }
                });
                Box::new(words.filter(|word| !word.text.is_empty()))
            }
            Self::Nothing => {
                let characters = row.split_inclusive(|_| true).zip(0..);
                let tokens = characters.map(|(text, column)| Token { text, column });
                Box::new(tokens.filter(|token| !token.text.starts_with(is_separator)))
            }
        }
    }
}

fn unquoted(text: &str) -> &str {
    let inside = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
    QUOTES.into_iter().find_map(inside).map_or(text, str::trim)
}

/// The value of `0` or `1`, of a decimal such as `1.` or `0.000e+00`, or of `true` or `false` in any case.
pub fn bit(token: &str) -> Option<bool> {
    let is_decimal = matches!(token.get(1..2), Some("." | "e" | "E"));
    let equals = |digit: &str, word: &str, number: f64| {
        token == digit || token.eq_ignore_ascii_case(word) || (is_decimal && token.parse() == Ok(number))
    };
    if equals("0", "false", 0.0) {
        Some(false)
    } else if equals("1", "true", 1.0) {
        Some(true)
    } else {
        None
    }
}

/// Which of the tokens of a heading a token stands under, if it is just one. `heading` has their columns.
pub fn token_above(token: &Token, heading: &[Range<usize>]) -> Option<usize> {
    let own = token.columns();
    let first = heading.partition_point(|above| above.end <= own.start);
    let end = heading.partition_point(|above| above.start < own.end);
    (first + 1 == end).then_some(first)
}

/// The words of each row of a grid of labels or links. A word's `column` is its file, and `.` is left out.
///
/// A short row with an indent or a wide gap has blank cells, so its words must line up with the longest row's:
///
/// ```text
/// red  tan  sky
///      tea
/// ```
pub fn word_grid(rows: &[Line]) -> Result<Vec<Vec<Token<'_>>>, Refusal> {
    let separator = Separator::of(rows, |_| true);
    let mut grid: Vec<Vec<Token>> = rows.iter().map(|row| separator.split(&row.text).collect()).collect();
    let longest = grid.iter().max_by_key(|words| words.len());
    let heading: Vec<Range<usize>> = longest.into_iter().flatten().map(Token::columns).collect();
    let margin = heading.first().map_or(0, |first| first.start);
    for (row, words) in rows.iter().zip(&mut grid) {
        let has_blanks = separator == Separator::Spaces
            && words.len() < heading.len()
            && (words.first().is_some_and(|first| first.column != margin) || row.text.trim().contains("  "));
        let mut next_file = 0;
        for word in words.iter_mut() {
            let file = if has_blanks { token_above(word, &heading) } else { Some(next_file) };
            let Some(file) = file.filter(|&file| file >= next_file) else {
                let cause = format!(
                    "{} does not line up with any column; write '.' for each blank cell",
                    quoted(word.text)
                );
                return Err(Refusal::at(row.number, cause));
            };
            word.column = file;
            next_file = file + 1;
        }
        words.retain(|word| !matches!(word.text, "" | "."));
    }
    Ok(grid)
}
