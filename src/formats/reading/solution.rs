//! What may surround a solution: remarks, an export's heading, a JSON object, a forum's code fence.

use serde_json::Value;

use super::cells::names_a_cell;
use super::fen::is_fen;
use super::grid::{is_remark, is_separator, plain, without_name};
use super::one_solution::{filled_lines, several};
use crate::base::error::{Error, Result};
use crate::base::files::{is_code_fence, plain_line_endings};
use crate::base::wording::quoted;
use crate::geometry::Board;

/// The longest text that is read. The diagram of a million cells takes about half of it.
const MAX_TEXT_BYTES: usize = 40 << 20;

/// The most remarks that are passed over at each end.
const MAX_REMARKS: usize = 20;

/// The marks that show a line with a word in it to be a row of a diagram all the same.
const ROW_MARKS: &str = "Q♔♕♖♗♘♙♚♛♜♝♞♟&";

/// What `read` makes of the text, or failing that of the text between its remarks, and a note for each remark.
///
/// If a diagram `has_letters`, as that of a tiling does, a word as wide as the board could be a row.
pub fn without_remarks<T>(
    text: &str,
    board: &Board,
    has_letters: bool,
    read: impl Fn(&str) -> Result<T>,
) -> Result<(T, Vec<String>)> {
    let text = plain_body(text)?;
    let error = match read(&text) {
        Ok(found) => return Ok((found, Vec::new())),
        Err(error) => error,
    };
    let lines: Vec<&str> = text.lines().collect();
    let is_outside = |line: &&&str| line.is_empty() || is_beside_solution(line, board, has_letters);
    let start = lines.iter().take_while(is_outside).count();
    let end = lines.len() - lines[start..].iter().rev().take_while(is_outside).count();
    let filled = |lines: &[&str]| -> Vec<String> {
        let remarks = lines.iter().filter(|line| !line.is_empty());
        remarks.map(|line| format!("skipped the line {}", quoted(line.trim()))).collect()
    };
    let (above, below) = (filled(&lines[..start]), filled(&lines[end..]));
    if start == end || !(1..=MAX_REMARKS).contains(&above.len().max(below.len())) {
        return Err(error);
    }
    Ok((read(&lines[start..end].join("\n"))?, [above, below].concat()))
}

/// Whether the line is a remark or a count, and no part of a solution in any notation.
fn is_beside_solution(line: &str, board: &Board, has_letters: bool) -> bool {
    let (line, files) = (line.trim(), board.files() as usize);
    let (name, value) = line.split_once('=').map_or(("", line), |(name, value)| (name.trim(), value.trim()));
    // A spreadsheet writes the empty line under a title as commas.
    if has_letters && line.chars().all(is_separator) {
        return true;
    }
    // `4`, `#4` and `n = 4` are too short to be rows.
    let number = value.trim_matches(['#', '.', ':', ')']);
    if number.parse::<u32>().is_ok() && 2 * number.len() <= files {
        return true;
    }
    // A key such as `a = "long name"` says what the letters of a diagram stand for.
    let is_key =
        (name.parse::<char>().is_ok() && value.starts_with(char::is_alphabetic)) || value.starts_with('"');
    let is_notation = is_key || line.starts_with(['{', '"']) || is_fen(line) || names_a_cell(line, board);
    !is_notation && is_remark(line, ROW_MARKS, has_letters.then_some(files))
}

/// The arrangement itself: the text without an export's heading, or the `line` of a JSON export.
///
/// Fails if the text holds several solutions. Blank lines at either end go, and indentation stays.
pub fn body(text: &str) -> Result<String> {
    let text = plain_line_endings(within_limit(text)?.trim_start_matches('\u{feff}'));
    let text = console::strip_ansi_codes(&text);
    let mut lines: Vec<&str> =
        text.lines().map(|line| line.trim_end_matches(' ')).filter(|line| !is_code_fence(line)).collect();
    let headings = lines.iter().filter(|line| is_heading(line)).count();
    if headings > 1 {
        return Err(several(headings));
    }
    lines.retain(|line| !is_heading(line));
    let text = lines.join("\n");
    let is_json = text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    if is_json && text.trim_end().ends_with('}') && text.contains(':') {
        line_of_json(&text)
    } else {
        Ok(text.trim_matches('\n').to_owned())
    }
}

/// The body of a solution on a board, as it looks, and with no name or `Solution 1:` before it on its line.
pub(super) fn plain_body(text: &str) -> Result<String> {
    let body = body(&plain(within_limit(text)?))?;
    Ok(body.lines().map(|line| without_name(without_number(line))).collect::<Vec<_>>().join("\n"))
}

/// `2413` for `Solution 1: 2413`.
fn without_number(line: &str) -> &str {
    let Some((caption, rest)) = line.split_once(": ") else { return line };
    let word = caption.trim_end_matches(|c: char| c.is_ascii_digit() || c == '#' || c == ' ');
    if word.eq_ignore_ascii_case("solution") { rest } else { line }
}

/// Whether the text has nothing in it but space, code fences and an export's heading.
pub fn is_blank(text: &str) -> bool {
    filled_lines(&plain(text)).all(is_heading)
}

fn within_limit(text: &str) -> Result<&str> {
    if text.len() > MAX_TEXT_BYTES {
        let limit = MAX_TEXT_BYTES >> 20;
        return Err(Error::TooLarge(format!("the solution is longer than the limit of {limit} MB")));
    }
    Ok(text)
}

/// Whether the line is like `span queen 5x5: class 2, asymmetric`.
fn is_heading(line: &str) -> bool {
    let Some((_, label)) = line.rsplit_once(": ") else { return false };
    let numbered = label.split(',').next().and_then(|first| first.split_once(' '));
    matches!(numbered, Some(("class" | "solution" | "sample", number)) if number.parse::<u128>().is_ok())
}

fn line_of_json(text: &str) -> Result<String> {
    let objects: Vec<Value> = serde_json::Deserializer::from_str(text)
        .into_iter()
        .collect::<Result<_, _>>()
        .map_err(|error| Error::invalid(format!("the JSON is malformed: {error}")))?;
    let [object] = &objects[..] else { return Err(several(objects.len())) };
    let line = object["line"].as_str().map(str::to_owned);
    line.ok_or_else(|| Error::invalid("the JSON has no \"line\", which is where a solution is written"))
}
