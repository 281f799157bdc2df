//! A grid of words as text, for the files that chequer writes.

use rustc_hash::FxHashMap;

use super::{Cell, Step};

/// A grid of this size as text, top rank first, with `.` where there is no word and with the columns lined up.
pub fn drawn(size: Step, between: &str, words: impl IntoIterator<Item = (Cell, String)>) -> String {
    let words: FxHashMap<Cell, String> = words.into_iter().collect();
    let width = words.values().map(|word| word.chars().count()).max().unwrap_or(1);
    let row = |rank| {
        let word = |file| format!("{:width$}", words.get(&Cell::new(file, rank)).map_or(".", String::as_str));
        (0..size.files).map(word).collect::<Vec<_>>().join(between).trim_end().to_owned() + "\n"
    };
    (0..size.ranks).rev().map(row).collect()
}
