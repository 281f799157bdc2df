//! The words that could finish a phrase as it is typed.

use super::catalogue;
use super::vocabulary::{CELL_WORDS, QUALIFIERS, Qualifier, VERBS, Verb};
use super::words::is_digits;
use crate::chess::Piece;
use crate::packing::PieceSet;

/// Each way to complete the last word of `typed`, as the whole line that would result.
pub fn completions(typed: &str) -> Vec<String> {
    let before = typed.trim_end_matches(|c: char| !c.is_whitespace() && c != '+');
    let start = typed[before.len()..].to_lowercase();
    let done = before.trim_end_matches(|c: char| !c.is_whitespace()).to_lowercase();
    let words = candidates(&done.split_whitespace().collect::<Vec<_>>());
    words
        .into_iter()
        .filter(|word| word.to_lowercase().starts_with(&start))
        .map(|word| format!("{before}{word}"))
        .collect()
}

fn candidates(done: &[&str]) -> Vec<String> {
    fn owned(words: impl IntoIterator<Item = &'static str>) -> Vec<String> {
        words.into_iter().map(str::to_owned).collect()
    }
    let Some((first, rest)) = done.split_first() else {
        return owned(VERBS.words().chain(catalogue::entries().map(|entry| entry.name.as_str())));
    };
    let boards = || owned(["8x8", "aztec:4"]);
    let verb = VERBS.meaning(first);
    match (verb, rest) {
        (Some(Verb::Chess(_)), []) => owned(Piece::names()),
        (Some(Verb::Chess(_)), [pieces]) if is_digits(pieces) => owned(Piece::names()),
        (Some(Verb::Chess(_)), [pieces, _]) if is_digits(pieces) => boards(),
        (Some(Verb::Pack), []) => PieceSet::names(),
        (Some(Verb::Dominoes), []) | (Some(Verb::Chess(_) | Verb::Pack), [_]) => boards(),
        _ => match rest.last().and_then(|word| QUALIFIERS.meaning(word)) {
            Some(Qualifier::Without | Qualifier::With | Qualifier::On | Qualifier::Target) => {
                owned(CELL_WORDS.words())
            }
            Some(Qualifier::Gaps) => Vec::new(),
            _ => owned(QUALIFIERS.words_where(|qualifier| qualifier.suits(verb.unwrap_or(Verb::Pack)))),
        },
    }
}
