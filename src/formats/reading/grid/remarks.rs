//! Telling a title, a comment or a trailer from a row.
//!
//! ```text
//! a remark        not a remark
//! Room 101        @@@@            it has no word
//! Puzzle #1       ##  <- top      a cell comes before the first word
//! # My board      top: # #        it has two marks in a run
//! 8 x 8           abcd            it is as wide as a row, and has only letters in one case
//! ```

use super::tokens::{bit, is_separator};
use rustc_hash::FxHashSet;

/// The marks for no cell that prose does not use as a dash or a rule.
const DOTS: &str = ".·□";

/// The longest line that can be a remark.
const MAX_REMARK_BYTES: usize = 1 << 24;

/// A run of letters, a run of digits or one other character.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Word,
    /// A number of 0s and 1s, or `true` or `false`.
    Bits {
        has_cell: bool,
    },
    Mark {
        is_cell: bool,
    },
    Other,
}

impl Part {
    fn has_cell(self) -> bool {
        matches!(self, Self::Bits { has_cell: true } | Self::Mark { is_cell: true })
    }
}

/// Whether the text is like `8x8` or `8 x 8`.
pub fn is_size(text: &str) -> bool {
    let is_number = |side: &str| !side.starts_with('0') && side.trim().parse::<u64>().is_ok();
    text.split_once(['x', 'X', '×']).is_some_and(|(files, ranks)| is_number(files) && is_number(ranks))
}

/// Whether a line is surely no row of a grid that has these marks for cells, and this width if that is known.
pub fn is_remark(line: &str, cell_marks: &str, width: Option<usize>) -> bool {
    let text = without_comment_sign(line.trim());
    if text.len() > MAX_REMARK_BYTES || width.is_some_and(|width| is_row_of_letters(text, width)) {
        return false;
    } else if is_size(text) || is_underline(text, width) {
        return true;
    }
    let parts = parts(text, cell_marks);
    let first_word = match parts.iter().position(|&part| part == Part::Word) {
        Some(first_word) => first_word,
        None if has_short_name(line.trim()) => 0,
        None => return false,
    };
    let opens_with_cell = parts[..first_word].iter().any(|part| part.has_cell());
    !opens_with_cell && !parts.windows(2).any(is_piece_of_a_row)
}

/// Whether the line is like `=====`, and not as wide as a row.
fn is_underline(line: &str, width: Option<usize>) -> bool {
    line.len() > 2 && line.chars().all(|c| c == '=') && width != Some(line.len())
}

/// Whether the line is like `# v2` or `A =`. Its name is too short to be a word, but the sign shows that it is a remark.
fn has_short_name(line: &str) -> bool {
    let after_sign = line.strip_prefix("# ").and_then(|rest| rest.split(is_separator).next());
    let is_comment = after_sign.is_some_and(|name| name.chars().count() > 1);
    without_comment_sign(line).starts_with(char::is_alphanumeric) && (is_comment || line.ends_with(" ="))
}

/// Whether two parts in a run are like `# .` or `1 0`.
fn is_piece_of_a_row(pair: &[Part]) -> bool {
    matches!(pair, [Part::Bits { .. }, Part::Bits { .. }] | [Part::Mark { .. }, Part::Mark { .. }])
        && pair.iter().any(|part| part.has_cell())
}

/// `My board` for `# My board`.
fn without_comment_sign(line: &str) -> &str {
    let comment = line.strip_prefix("# ").or_else(|| line.strip_prefix('#'));
    comment.filter(|comment| comment.starts_with(char::is_alphanumeric)).unwrap_or(line)
}

/// Whether the line is a row or several like `abbc`, or a row like `a a jan b` or `True False`.
fn is_row_of_letters(line: &str, width: usize) -> bool {
    let words = line.split(is_separator).filter(|word| !word.is_empty());
    let is_row = |word: &str| {
        word.chars().all(char::is_alphabetic) && !is_capitalised(word) && word.chars().count() == width
    };
    let letters = words.clone().filter(|word| word.parse().is_ok_and(char::is_alphabetic)).count();
    let bits = words.clone().filter(|word| bit(word).is_some()).count();
    words.clone().all(is_row) || (words.count() == width && 2 * (letters + bits) > width)
}

fn has_case(letter: char) -> bool {
    letter.is_lowercase() || letter.is_uppercase()
}

fn is_capitalised(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_uppercase) && word.len() > 1 && letters.all(char::is_lowercase)
}

/// The parts of a line. A word has three different letters, so `AAB` and `XXXY` are none, or is in a script
/// with no capitals.
fn parts(line: &str, cell_marks: &str) -> Vec<Part> {
    let has_bits = cell_marks.contains('1');
    let mut parts = Vec::new();
    // The size in `8 x 8 board` is one word.
    for word in line.replace(" x ", "x").split(is_separator) {
        if is_size(word) {
            parts.push(Part::Word);
            continue;
        }
        let characters: Vec<char> = word.chars().collect();
        let are_alike = |a: &char, b: &char| {
            (a.is_alphabetic() && b.is_alphabetic()) || (a.is_ascii_digit() && b.is_ascii_digit())
        };
        for run in characters.chunk_by(are_alike) {
            let text = String::from_iter(run);
            let different: FxHashSet<char> = run.iter().copied().collect();
            if run.iter().all(|&c| c == '0' || c == '1') {
                parts.push(Part::Bits { has_cell: has_bits && run.contains(&'1') });
            } else if has_bits && bit(&text).is_some() {
                parts.push(Part::Bits { has_cell: true });
            } else if run.iter().all(|&c| cell_marks.contains(c) || DOTS.contains(c)) {
                parts.extend(run.iter().map(|&c| Part::Mark { is_cell: !DOTS.contains(c) }));
            } else if run[0].is_alphabetic() && (different.len() > 2 || !has_case(run[0])) {
                parts.push(Part::Word);
            } else {
                parts.push(Part::Other);
            }
        }
    }
    parts
}
