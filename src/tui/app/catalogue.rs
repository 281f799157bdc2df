//! Finding things in the catalogue. An entry is known by its place among all the entries.

use crate::base::sorting::Arrange;
use crate::phrase::{Entry, catalogue, entries};

/// The entry that this one is folded under, or itself.
pub fn head(entry: usize) -> usize {
    let heads = entries().take(entry + 1).enumerate().filter(|(_, entry)| !entry.variant);
    heads.last().map_or(0, |(at, _)| at)
}

/// The entries in the list. Variants are unfolded only beside the one that is running.
pub fn listed(running: Option<usize>) -> Vec<usize> {
    (0..entries().count()).filter(|&at| head(at) == at || Some(head(at)) == running.map(head)).collect()
}

/// The entries that mention every word, with those that have them all in the title first.
pub fn matching(words: &str) -> Vec<&'static Entry> {
    let words = words.to_lowercase();
    let has_all = |text: &str| words.split_whitespace().all(|word| text.to_lowercase().contains(word));
    let mut found = Vec::new();
    for section in catalogue() {
        found.extend(section.entries.iter().filter(|Entry { name, title, phrase, note, .. }| {
            has_all(&format!("{} {name} {title} {phrase} {note}", section.title))
        }));
    }
    found.arrange_by_key(|entry| !has_all(&entry.title));
    found
}

/// The entry with this title, whatever its case, spaces and punctuation.
pub fn titled(title: &str) -> Option<&'static Entry> {
    let letters = |text: &str| text.to_lowercase().replace([' ', ',', '-', '\'', '’'], "");
    entries().find(|entry| letters(&entry.title) == letters(title))
}

/// The titles that go on from what was typed.
pub fn titles_from(typed: &str) -> Vec<String> {
    let typed = typed.to_lowercase();
    entries()
        .map(|entry| entry.title.clone())
        .filter(|title| title.to_lowercase().starts_with(&typed))
        .collect()
}
