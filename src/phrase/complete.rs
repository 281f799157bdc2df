//! The words that could finish a phrase as it is typed.

use super::values::cell_words;
use super::{catalogue, kinds};
use crate::puzzles::tiling;
use crate::puzzles::words::{Amount, Argument, BoardFrom, Takes, VERSUS, Word};

/// Each way to complete the last word of `typed`, as the whole line that would result.
pub fn completions(typed: &str) -> Vec<String> {
    let before = typed.trim_end_matches(|c: char| !c.is_whitespace() && c != '+' && c != '/');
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
    let Some((first, mut rest)) = done.split_first() else {
        return owned(kinds::verbs().chain(catalogue::entries().map(|entry| entry.name.as_str())));
    };
    let verbs_kind = kinds::with_verb(first);
    if let Some(kind) = verbs_kind {
        if kind.takes_k && rest.first().is_some_and(|word| Amount::parse(word).is_some()) {
            rest = &rest[1..];
        }
        if rest.get(1) == Some(&VERSUS) {
            rest = &rest[2..];
        }
        match (&kind.argument, &kind.board, rest.len()) {
            (Some(Argument::Name { completions, .. }), _, 0) => return completions(),
            (Some(Argument::File), _, 0) | (_, BoardFrom::Nowhere, _) => return Vec::new(),
            (None, BoardFrom::Phrase, 0) | (Some(_), BoardFrom::Phrase, 1) => {
                return owned(["8x8", "aztec:4"]);
            }
            _ => {}
        }
    }
    let entry = catalogue::entries().find(|entry| entry.name == *first);
    let entrys_kind = entry.and_then(|entry| kinds::with_verb(entry.phrase.split(' ').next()?));
    let kind = verbs_kind.or(entrys_kind).unwrap_or(&tiling::PUZZLE);
    match rest.last().and_then(|word| kind.word(word)).map(|word| word.takes) {
        Some(Takes::Cells | Takes::Men) => owned(cell_words()),
        Some(Takes::Amount) => owned(Amount::WORDS),
        Some(Takes::Tiles | Takes::Range) => Vec::new(),
        Some(Takes::Nothing) | None => owned(kind.all_words().map(Word::name)),
    }
}
