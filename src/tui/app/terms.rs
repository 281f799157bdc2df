//! Reading the terms of a sequence as people paste them: a list, or pairs of an n and its term.
//!
//! A term in the wrong place would be marked as a difference, so a text that leaves a place in doubt is refused.

use std::collections::BTreeMap;

use crate::base::error::{Error, Result};
use crate::base::wording::quoted;

/// What keeps the place of a term that has no value, as in the table.
pub const NO_TERM: &str = "-";

/// The marks that may stand between the thousands of a term. The last three are kinds of space.
const GROUP_MARKS: [char; 8] = [',', '_', '\'', '’', ' ', '\u{a0}', '\u{2009}', '\u{202f}'];

#[derive(Debug, PartialEq, Eq)]
pub struct PastedTerms {
    /// The digits of each term, by its place. There is at least one.
    pub terms: BTreeMap<i64, String>,
    /// Whether a place is the term's n, as in a b-file. In a list, places count from 0.
    pub is_numbered: bool,
}

impl PastedTerms {
    pub fn read(text: &str) -> Result<Self> {
        let lines = lines(text);
        let pairs = pairs(&lines);
        let is_numbered = pairs.is_some();
        let placed = match pairs {
            Some(pairs) => pairs,
            None => (0..).zip(list(&lines)?).collect(),
        };
        let mut terms = BTreeMap::new();
        for (place, word) in placed {
            if word == NO_TERM {
                continue;
            }
            let digits = digits(word).ok_or_else(|| not_a_term(word))?;
            if terms.insert(place, digits).is_some() {
                return Err(Error::invalid(format!("the b-file has two terms for n = {place}")));
            }
        }
        if terms.is_empty() {
            return Err(Error::invalid("there are no terms to compare"));
        }
        Ok(Self { terms, is_numbered })
    }
}

/// The lines that hold something, without comments. A bracket ends a line, so `[(1, 1), (2, 2)]` is two pairs.
fn lines(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    for line in text.split(['\r', '\n']) {
        let uncommented = line.split('#').next().unwrap_or_default();
        for part in uncommented.split(['[', ']', '{', '}', '(', ')']) {
            if part.contains(|c: char| !c.is_whitespace() && !",;".contains(c)) {
                lines.push(part.trim());
            }
        }
    }
    lines
}

/// Each n with its term, if there are several lines and each is such a pair.
fn pairs<'a>(lines: &[&'a str]) -> Option<Vec<(i64, &'a str)>> {
    // The lines `1,597` and `2,584` are two terms.
    if lines.len() < 2 || lines.iter().all(|line| line.contains(',') && digits(line).is_some()) {
        return None;
    }
    let mut pairs = Vec::new();
    for line in lines {
        let (n, term) = line.split_once(|c: char| c.is_ascii_whitespace() || c == ',')?;
        let term = term.trim();
        if term.contains(|c: char| c.is_ascii_whitespace()) || !is_term(term) {
            return None;
        }
        pairs.push((i64::from(n.parse::<i32>().ok()?), term));
    }
    Some(pairs)
}

/// The words of a list.
///
/// A space or a comma may lie between two terms, or between the thousands of one. So the text is divided at the
/// surest marks first, and at the next kind only if that leaves something that is not a term.
fn list<'a>(lines: &[&'a str]) -> Result<Vec<&'a str>> {
    if is_table(lines) {
        return Err(Error::invalid(
            "this is a table of several columns; paste one column, or n and one column",
        ));
    }
    if lines.iter().any(|line| line.replace(' ', "").contains(",,")) {
        return Err(Error::invalid(format!(
            "two commas have no term between them; write {NO_TERM} for none"
        )));
    }
    let fields = divided(lines, &[", ", ";", "\t"]);
    if fields.len() > 1 && fields.iter().all(|field| is_term(field)) && !is_wrapped_at_commas(lines) {
        return Ok(fields);
    }
    let words = divided(&fields, &[" ", "\u{a0}"]);
    if words.len() > 1 && words.iter().all(|word| is_term(word)) && !is_wrapped_at_commas(lines) {
        return Ok(words);
    }
    Ok(divided(&words, &[","]))
}

/// The parts between the marks, without the dots that may stand before a list and after it.
fn divided<'a>(texts: &[&'a str], marks: &[&str]) -> Vec<&'a str> {
    let mut parts = texts.to_vec();
    for mark in marks {
        parts = parts.iter().flat_map(|part| part.split(mark)).collect();
    }
    for part in &mut parts {
        *part = part.trim_matches(|c: char| c.is_whitespace() || c == ',');
    }
    parts.retain(|part| !part.is_empty());
    if let Some(last) = parts.last_mut() {
        *last = last.trim_end_matches(['.', '…', ' ', ',']);
    }
    if parts.first().is_some_and(|first| ["...", "…"].contains(first)) {
        parts.remove(0);
    }
    parts.retain(|part| !part.is_empty());
    parts
}

/// Whether the lines are those of a list with no spaces, like `144,233,377,` above `610,987`.
fn is_wrapped_at_commas(lines: &[&str]) -> bool {
    let has_bare_commas = |line: &&str| line.trim_end_matches(',').contains(',') && !line.contains(' ');
    lines.iter().all(has_bare_commas) && lines.first().is_some_and(|line| line.ends_with(','))
}

/// Whether there are several lines of three or more columns, of which the first counts up as n does.
fn is_table(lines: &[&str]) -> bool {
    let mut starts = Vec::new();
    for line in lines {
        let columns = divided(&[line], &[" ", "\t", ",", ";"]);
        match columns[..] {
            [n, _, _, ..] if digits(line).is_none() => starts.push(n.parse::<u32>().ok().map(u64::from)),
            _ => return false,
        }
    }
    starts.len() > 1 && starts.windows(2).all(|two| two[0].is_some_and(|n| two[1] == Some(n + 1)))
}

fn is_term(word: &str) -> bool {
    word == NO_TERM || digits(word).is_some()
}

/// The digits of a number that is written plainly, or with one kind of mark between its thousands.
fn digits(word: &str) -> Option<String> {
    let groups: Vec<&str> = match word.chars().find(|c| GROUP_MARKS.contains(c)) {
        Some(mark) => word.split(mark).collect(),
        None => vec![word],
    };
    let is_grouped = (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    let digits = groups.concat();
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    // A leading zero shows that a term was cut in the wrong place.
    let is_whole = digits == "0" || !digits.starts_with('0');
    (is_number && is_whole && (groups.len() == 1 || is_grouped)).then_some(digits)
}

fn not_a_term(word: &str) -> Error {
    let advice = if word.contains("..") || word.contains('…') {
        "it leaves the places of the later terms in doubt"
    } else if word.starts_with('0') {
        "if it is the end of one, leave out the marks between thousands"
    } else {
        "paste a list such as 1, 4, 12, or a b-file"
    };
    Error::invalid(format!("{} is not a term; {advice}", quoted(word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each place with its term, as `0:1 1:2`.
    fn read(text: &str) -> (bool, String) {
        let pasted = PastedTerms::read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let terms: Vec<String> = pasted.terms.iter().map(|(place, term)| format!("{place}:{term}")).collect();
        (pasted.is_numbered, terms.join(" "))
    }

    #[test]
    fn marks_between_thousands_are_told_from_those_between_terms() {
        for text in [
            "610, 987, 1,597, 2,584",
            "610 987 1,597 2,584",
            "610; 987; 1 597; 2 584.",
            "610, 987, 1\u{202f}597, 2\u{202f}584, ...",
            "610\n987\n1,597\n2,584\n",
            "610,\n987,\n1,597,\n2,584",
            "[610, 987, 1_597, 2_584]",
            "610\t987\t1'597\t2'584",
            "610,987,1597,2584,...",
            "610,987,\n1597,2584",
            "610 987 1597 2584",
            "..., 610, 987,\n1597, 2584",
        ] {
            assert_eq!(read(text), (false, "0:610 1:987 2:1597 3:2584".into()), "{text}");
        }
        for text in ["144,233,377,610", "144 233 377 610", "144,233,\n377,610"] {
            assert_eq!(read(text), (false, "0:144 1:233 2:377 3:610".into()), "{text}");
        }
        assert_eq!(read("1,597\n2,584"), (false, "0:1597 1:2584".into()));
    }

    #[test]
    fn every_term_keeps_its_place() {
        assert_eq!(read("-, 2, -, 4"), (false, "1:2 3:4".into()));
        for text in [
            "# A45\n3 3\n5 8\n16 1597\n",
            "3,3\n5,8\n16,1597",
            "[(3, 3), (5, 8), (16, 1597)]",
            "16\t1,597\r5\t8\r4\t-\r3\t3",
        ] {
            assert_eq!(read(text), (true, "3:3 5:8 16:1597".into()), "{text}");
        }
    }

    #[test]
    fn a_text_that_leaves_a_place_in_doubt_is_refused_with_the_cause() {
        for (text, cause) in [
            ("1, two", "'two' is not a term"),
            ("987, 1.597", "'1.597' is not a term"),
            ("", "no terms"),
            ("1, 2, ..., 89", "places of the later terms"),
            ("1, 2, , 5", "two commas"),
            ("1,2,3,75,025", "between thousands"),
            ("1 1\n2 2\n2 3", "two terms for n = 2"),
            ("1 1 1\n2 2 1\n3 3 2", "several columns"),
        ] {
            let error = PastedTerms::read(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
