//! Chosen options as text: each as the file has it, one a line or with ` | ` between them.
//!
//! Equal options count separately, so the second has `:2` after it, and so on. No item can be
//! mistaken for that word, or for a bar.

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::reader::{split_entry, unknown_item};
use crate::base::error::{Error, Result};
use crate::base::sorting::Arrange;
use crate::base::wording::quoted;
use crate::model::{Entry, Item, Matrix, Placement};
use crate::puzzles::Fault;

/// What makes options equal: their items and the names of their colours, in the order of the items.
type Content<'a> = Vec<(Item, Option<&'a str>)>;

/// A matrix's options by their written forms.
pub struct Options {
    matrix: Arc<Matrix>,
    /// Made when it is first needed: counting does without.
    index: OnceLock<Index>,
}

struct Index {
    /// Every option by the hash of its content and then by the content, so that equal ones are together and in order.
    by_hash: Vec<(u64, Placement)>,
    /// Which copy each option is, from 1.
    copies: Vec<u32>,
}

impl Options {
    pub fn new(matrix: Arc<Matrix>) -> Self {
        Self { matrix, index: OnceLock::new() }
    }

    /// The options in the order of the file, one a line.
    pub fn lines(&self, placements: &[Placement]) -> Vec<String> {
        let mut sorted = placements.to_vec();
        sorted.sort_unstable();
        sorted.into_iter().map(|option| self.written(option)).collect()
    }

    pub fn line(&self, placements: &[Placement]) -> String {
        self.lines(placements).join(" | ")
    }

    /// The options that a text names, sorted, and a fault for each that the file does not have.
    pub fn read(&self, text: &str) -> Result<(Vec<Placement>, Vec<Fault>)> {
        let items = self.matrix.items().map(|item| (self.matrix.name(item), item)).collect();
        let mut chosen = FxHashSet::default();
        let mut faults = Vec::new();
        let mut untried = FxHashMap::default();
        for line in text.lines() {
            let words: Vec<&str> = line.split_whitespace().collect();
            for words in words.split(|&word| word == "|").filter(|words| !words.is_empty()) {
                let copies = self.named(words, &items)?;
                // If the same option is named again, take the next of its copies.
                let rest = untried.entry((copies.first(), copies.len())).or_insert_with(|| copies.iter());
                if !rest.any(|&(_, option)| chosen.insert(option)) {
                    let wrong = if copies.is_empty() { "is not an option" } else { "is chosen too often" };
                    faults.push(Fault {
                        cause: format!("{} {wrong}", quoted(&words.join(" "))),
                        cells: Vec::new(),
                    });
                }
            }
        }
        let mut chosen: Vec<Placement> = chosen.into_iter().collect();
        chosen.sort_unstable();
        Ok((chosen, faults))
    }

    /// The options that these words may mean: every equal one, unless the last word picks a copy.
    fn named(&self, words: &[&str], items: &FxHashMap<&str, Item>) -> Result<&[(u64, Placement)]> {
        let copy = words.last().and_then(|word| word.strip_prefix(':')?.parse::<usize>().ok());
        let entry = |word: &&'_ str| {
            let item = items.get(split_entry(word).0);
            item.copied().ok_or_else(|| Error::invalid(unknown_item(&self.matrix, word)))
        };
        let words = &words[..words.len() - usize::from(copy.is_some())];
        let content = words.iter().map(|word| Ok((entry(word)?, split_entry(word).1)));
        let mut content: Content = content.collect::<Result<_>>()?;
        content.arrange();
        let all = &self.index().by_hash;
        let hash = FxBuildHasher.hash_one(&content);
        let order = |&(other, option): &(u64, Placement)| {
            other.cmp(&hash).then_with(|| self.content(option).cmp(&content))
        };
        let equal =
            &all[all.partition_point(|x| order(x).is_lt())..all.partition_point(|x| order(x).is_le())];
        Ok(match copy {
            None => equal,
            Some(copy) if (1..=equal.len()).contains(&copy) => &equal[copy - 1..copy],
            Some(_) => &[],
        })
    }

    fn written(&self, option: Placement) -> String {
        let word = |&Entry { item, colour }: &Entry| match colour {
            Some(colour) => format!("{}:{}", self.matrix.name(item), self.matrix.colour_name(colour)),
            None => self.matrix.name(item).to_owned(),
        };
        let copy = Some(self.index().copies[option.index()]).filter(|&copy| copy > 1);
        let words = self.matrix.entries(option).iter().map(word).chain(copy.map(|copy| format!(":{copy}")));
        words.collect::<Vec<_>>().join(" ")
    }

    fn content(&self, option: Placement) -> Content<'_> {
        let named = |entry: &Entry| (entry.item, entry.colour.map(|colour| self.matrix.colour_name(colour)));
        let mut content: Content = self.matrix.entries(option).iter().map(named).collect();
        content.arrange();
        content
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let hashed =
                self.matrix.options().map(|option| (FxBuildHasher.hash_one(self.content(option)), option));
            let mut by_hash: Vec<_> = hashed.collect();
            let order = |a: &(u64, Placement), b: &(u64, Placement)| {
                a.0.cmp(&b.0).then_with(|| self.content(a.1).cmp(&self.content(b.1)))
            };
            by_hash.arrange_by(order);
            let mut copies = vec![1; by_hash.len()];
            for equal in by_hash.chunk_by(|a, b| order(a, b).is_eq()) {
                for (&(_, option), copy) in equal.iter().zip(1..) {
                    copies[option.index()] = copy;
                }
            }
            Index { by_hash, copies }
        })
    }
}
