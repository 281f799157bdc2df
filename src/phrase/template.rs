//! A phrase in which `n` stands for a number: `cover queen nxn`, `dominoes 2nx2n+1`.

use super::words::{self, Token, file_word, is_times};
use crate::base::error::{Error, Result};
use crate::base::wording::quoted;

/// The phrase for one value of `n`. Fails if the template has no `n`.
pub fn instantiate(template: &str, n: u32) -> Result<String> {
    with_letter(template, 'n', n)
}

/// The template with a value for one letter. Fails if it lacks that letter.
pub fn with_letter(template: &str, letter: char, value: u32) -> Result<String> {
    let words = words::split(template)?;
    let filled =
        |word: &Token| if word.in_quotes { file_word(&word.text) } else { fill(word, letter, value) };
    if words.iter().all(|word| word.in_quotes || filled(word) == word.text) {
        let example = if letter == 'n' { "cover queen nxn" } else { "dominoes nxm" };
        return Err(Error::invalid(format!(
            "{} has no {letter} in it, as '{example}' has",
            quoted(template)
        )));
    }
    Ok(words.iter().map(filled).collect::<Vec<_>>().join(" "))
}

fn fill(word: &Token, letter: char, n: u32) -> String {
    let is_path = Token { text: word.text.replace("..", ""), ..*word }.is_path();
    let divides = |c: char| is_times(c) || matches!(c, ':' | ',' | '+' | '.');
    let mut filled = String::new();
    let mut rest = word.text.as_str();
    while !rest.is_empty() {
        // Beside a file's name, only copies can be a number: `n.txt:n`.
        if (!is_path || filled.ends_with(':') || filled.ends_with(".."))
            && !filled.to_lowercase().ends_with("betza:")
            && let Some((value, after)) = linear(rest, letter, n)
            && (after.is_empty() || after.starts_with(divides))
        {
            filled += &value.to_string();
            rest = after;
        }
        let field = rest.split_inclusive(divides).next().unwrap_or(rest);
        filled += field;
        rest = &rest[field.len()..];
    }
    filled
}

/// The value of `n`, `2n` or `2n+1` at the start of the text, and what follows it.
fn linear(text: &str, letter: char, n: u32) -> Option<(i128, &str)> {
    fn leading_number(text: &str) -> (Option<u32>, &str) {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        text[..text.len() - rest.len()].parse().map_or((None, text), |number| (Some(number), rest))
    }
    let (factor, rest) = leading_number(text);
    let rest = rest.strip_prefix([letter, letter.to_ascii_uppercase()])?;
    let value = i128::from(factor.unwrap_or(1)) * i128::from(n);
    match rest.strip_prefix(['+', '-']).map(leading_number) {
        Some((Some(offset), after)) if rest.starts_with('+') => Some((value + i128::from(offset), after)),
        Some((Some(offset), after)) => Some((value - i128::from(offset), after)),
        _ => Some((value, rest)),
    }
}
