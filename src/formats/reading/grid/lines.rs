//! From a text to its lines, with a line for each row of a program's list.
//!
//! ```text
//! board = [[1, 0],        1, 0
//!  [1, 1], [0, 1]]        1, 1   and   0, 1
//! ["#.", "##"]            #.     and   ##
//! ['#', '.']              #,.
//! ```

use super::tokens::{QUOTES, bit, is_separator};
use super::{Line, Refusal};
use crate::base::files::{has_word, is_code_fence, plain_line_endings, plain_spaces};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// Selectors of a glyph's style, the space of no width, and the byte-order mark.
const INVISIBLE: [char; 4] = ['\u{fe0e}', '\u{fe0f}', '\u{200b}', '\u{feff}'];

/// The most lines of a grid. It leaves room for the largest matrix.
const MAX_LINES: usize = 6_000_000;

/// The most bytes of the name before a list.
const MAX_NAME_BYTES: usize = 100;

/// The text as it looks: with no colour codes, invisible marks or code fences, and with plain spaces.
pub fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for line in console::strip_ansi_codes(&plain_line_endings(text)).lines() {
        if !is_code_fence(line) {
            plain += &plain_spaces(line).replace(INVISIBLE, "");
        }
        plain.push('\n');
    }
    plain
}

/// The line without the name or the call round a list, as in `rows = […]`, `array([…], dtype=int)` or `Board: […]`.
pub fn without_name(line: &str) -> &str {
    let follows_name = |&(at, opener): &(usize, &str)| {
        let name = line[..at].trim();
        let is_caption = opener != "(" && name.strip_suffix(':').is_some_and(is_caption);
        name.starts_with(char::is_alphabetic) && (name.ends_with(['=', '(']) || is_caption)
    };
    let start = line.match_indices(OPENERS).take_while(|&(at, _)| at <= MAX_NAME_BYTES).find(follows_name);
    let list = start.map_or(line, |(at, _)| &line[at..]);
    match list.rsplit_once("], ") {
        Some((before, keyword)) if keyword.contains('=') && keyword.ends_with(')') => &list[..=before.len()],
        _ => list,
    }
}

/// Whether the text before a colon is like `Solution 1`, and not like a piece's name.
fn is_caption(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && has_word(text) && !text.contains(':')
}

/// The lines of a text whose first line has this number.
///
/// In a list, a string of `row_width` characters or more is a whole row, and shorter strings are the cells of one.
pub fn lines(text: &str, first_line: usize, row_width: usize) -> Result<Vec<Line>, Refusal> {
    let mut reader = Reader { lines: Vec::new(), number: first_line, depth: 0, row_width };
    for (number, line) in (first_line..).zip(plain(text).lines()) {
        reader.number = number;
        let list = without_name(line).trim();
        let has_brackets = reader.depth > 0 || list.starts_with(OPENERS);
        if has_brackets && is_list(list, reader.depth) {
            reader.read_list(list)?;
        } else if let Some(row) = lone_string(line) {
            reader.add(row)?;
        } else {
            reader.add(line)?;
        }
    }
    if reader.depth > 0 {
        return Err(Refusal::at(
            reader.number,
            "the list is not closed, or a remark follows its last bracket",
        ));
    }
    Ok(reader.lines)
}

fn is_bracket(c: char) -> bool {
    OPENERS.contains(&c) || CLOSERS.contains(&c)
}

/// What a part of a list holds, without the bracket after it and the commas round it.
fn items(part: &str) -> &str {
    part.trim_end_matches(is_bracket).trim_matches(is_separator)
}

/// Whether only commas stand between the line's lists. `[#][#]` and `[Q] . .` are not lists but cells in brackets.
fn is_list(line: &str, mut depth: usize) -> bool {
    let mut follows_list = false;
    for part in line.split_inclusive(is_bracket) {
        let opens = part.ends_with(OPENERS);
        let lies_outside_lists = !items(part).is_empty() && (opens || follows_list || depth == 0);
        if lies_outside_lists || (opens && follows_list && !part.contains(',')) {
            return false;
        }
        depth += usize::from(opens);
        follows_list = part.ends_with(CLOSERS);
    }
    true
}

/// The strings of `"#.", "##"`, if there is nothing else.
fn strings(items: &str) -> Option<Vec<&str>> {
    let quote = items.chars().next().filter(|c| QUOTES.contains(c))?;
    let parts: Vec<&str> = items.split(quote).collect();
    let are_apart = parts.iter().step_by(2).all(|between| between.chars().all(is_separator));
    (are_apart && parts.len() % 2 == 1).then(|| parts.into_iter().skip(1).step_by(2).collect())
}

/// The row of a line such as `"#.#",` that was copied out of a list.
fn lone_string(line: &str) -> Option<&str> {
    let line = line.trim_matches(' ');
    match strings(line)?[..] {
        [row] if line.strip_suffix(',').unwrap_or(line).ends_with(QUOTES) => Some(row),
        _ => None,
    }
}

struct Reader {
    lines: Vec<Line>,
    /// The number of the line that is being read.
    number: usize,
    /// How many lists are open.
    depth: usize,
    row_width: usize,
}

impl Reader {
    fn add(&mut self, text: &str) -> Result<(), Refusal> {
        if self.lines.len() == MAX_LINES {
            return Err(Refusal::at(self.number, format!("the grid is past the limit of {MAX_LINES} lines")));
        }
        self.lines.push(Line { number: self.number, text: text.to_owned(), ends_list: false });
        Ok(())
    }

    fn end_list(&mut self) {
        if self.lines.last().is_some_and(|line| !line.ends_list) {
            self.lines.push(Line { number: self.number, text: String::new(), ends_list: true });
        }
    }

    /// Whether a string in a list is too long to be one cell.
    fn is_whole_row(&self, string: &str) -> bool {
        string.chars().count() >= self.row_width && bit(string).is_none()
    }

    /// Adds the rows on one line of a list.
    fn read_list(&mut self, line: &str) -> Result<(), Refusal> {
        let mut follows_opener = false;
        for part in line.split_inclusive(is_bracket) {
            let closes = part.ends_with(CLOSERS);
            let items = items(part);
            // The part is a row's own list, as the middle of `[1, 0]` is, or else it lies in a list of rows.
            let mut is_one_row = follows_opener && closes;
            match strings(items) {
                // Strings such as `"#.", "##"` are a row each.
                Some(rows) if rows.iter().any(|row| self.is_whole_row(row)) => {
                    is_one_row = false;
                    for row in rows {
                        self.add(row)?;
                    }
                }
                _ if items.is_empty() => {}
                _ if !is_one_row && self.depth > 1 => {
                    return Err(Refusal::at(self.number, "a row runs over several lines; put it on one"));
                }
                Some(cells) => self.add(&cells.join(","))?,
                None => self.add(items)?,
            }
            if closes && !is_one_row {
                self.end_list();
            }
            follows_opener = part.ends_with(OPENERS);
            self.depth = (self.depth + usize::from(follows_opener)).saturating_sub(usize::from(closes));
        }
        Ok(())
    }
}
