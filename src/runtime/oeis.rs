//! Naming a sequence by its terms, from a list of entries in the On-Line Encyclopedia of Integer Sequences.
//!
//! The list only labels terms that chequer has counted. No count is ever taken from it.

use rustc_hash::FxHashSet;
use std::sync::LazyLock;

use serde::Deserialize;

/// The fewest terms that must agree, and the fewest different values among them. Fewer may well be chance.
const LEAST_TERMS: usize = 5;
const LEAST_VALUES: usize = 4;
/// Small terms agree by chance more easily, so more of them are needed.
const LEAST_SMALL_TERMS: usize = 6;
const SMALL_DIGITS: usize = 2;

/// The most terms in a search. With more, an entry that lists only a few would be missed.
const MAX_SEARCHED_TERMS: usize = 8;

#[derive(Debug, Deserialize)]
pub struct Known {
    /// Such as `A000170`.
    pub number: String,
    pub title: String,
    /// Its terms, apart by spaces, with `-` for one that is not at hand. They need not start with the entry's first.
    terms: String,
}

/// A known sequence, and how many of the counted terms were seen to be its terms.
#[derive(Debug)]
pub struct Agreement {
    pub known: &'static Known,
    pub terms: usize,
}

const LIST: &str = include_str!("../../assets/sequences.toml");

fn known() -> &'static [Known] {
    #[derive(Deserialize)]
    struct List {
        sequence: Vec<Known>,
    }
    static KNOWN: LazyLock<List> =
        LazyLock::new(|| toml::from_str(LIST).expect("the list of sequences is valid"));
    &KNOWN.sequence
}

/// The known sequence that agrees with most of these terms, and differs from none that lies beside one of its own.
/// It may leave out the zeros, as an entry for dominoes leaves out the odd squares.
pub fn recognise(counted: &[&str]) -> Option<Agreement> {
    let without_zeros: Vec<&str> = counted.iter().copied().filter(|&term| term != "0").collect();
    let mut agreements = Vec::new();
    for known in known() {
        let terms: Vec<&str> = known.terms.split(' ').collect();
        for counted in [counted, &without_zeros] {
            let later_counted = (0..counted.len()).map(|start| agreeing(&counted[start..], &terms));
            let later_known = (1..terms.len()).map(|start| agreeing(counted, &terms[start..]));
            for agreed in later_counted.chain(later_known).flatten() {
                if is_telling(&agreed) {
                    agreements.push(Agreement { known, terms: agreed.len() });
                }
            }
        }
    }
    agreements.into_iter().max_by_key(|agreement| agreement.terms)
}

/// The terms that two lists share when they are laid side by side, unless they differ in any.
fn agreeing<'a>(counted: &[&'a str], known: &[&str]) -> Option<Vec<&'a str>> {
    let pairs = counted.iter().zip(known).filter(|&(_, &term)| term != "-");
    pairs.map(|(own, term)| (own == term).then_some(*own)).collect()
}

fn is_telling(terms: &[&str]) -> bool {
    let values = FxHashSet::from_iter(terms);
    let are_small = values.iter().all(|term| term.len() <= SMALL_DIGITS);
    values.len() >= LEAST_VALUES && terms.len() >= if are_small { LEAST_SMALL_TERMS } else { LEAST_TERMS }
}

/// The address that searches the OEIS for these terms, in at most `width` characters, if there are enough for that.
/// The first terms are left out while they are 0 or 1, since entries differ most in where they start.
pub fn search_link(counted: &[&str], width: usize) -> Option<String> {
    let terms = counted.iter().copied().skip_while(|term| ["0", "1"].contains(term));
    let mut terms: Vec<&str> = terms.take(MAX_SEARCHED_TERMS).collect();
    while terms.len() >= 3 {
        let link = format!("https://oeis.org/search?q={}", terms.join(","));
        if link.len() <= width {
            return Some(link);
        }
        terms.pop();
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::phrase::{Problem, instantiate};

    fn named(terms: &str) -> Option<(&'static str, usize)> {
        recognise(&Vec::from_iter(terms.split(' '))).map(|found| (found.known.number.as_str(), found.terms))
    }

    #[test]
    fn a_sequence_is_named_only_while_enough_terms_agree_and_none_differs() {
        assert_eq!(named("1 4 1 12 186 4 86 4860"), Some(("A002564", 8)));
        assert_eq!(named("1 4 1 12 186 4 86 4861"), None);
        assert_eq!(named("1 4 1 12"), None);
        assert_eq!(named("1 4 8 2 10 4 40 92 352"), Some(("A000170", 7)));
        assert_eq!(named("0 2 0 36 0 6728 0 12988816 0 258584046368"), Some(("A004003", 5)));
    }

    #[test]
    fn a_link_holds_as_many_whole_terms_as_fit() {
        let terms = ["0", "1", "3", "11", "41", "153", "571"];
        assert_eq!(search_link(&terms, 38).unwrap(), "https://oeis.org/search?q=3,11,41,153");
        assert_eq!(search_link(&terms[..4], 80), None);
    }

    #[test]
    fn the_small_terms_of_each_entry_are_those_of_its_problem() {
        let list: toml::Table = toml::from_str(LIST).unwrap();
        let entries = list["sequence"].as_array().unwrap();
        assert!(entries.len() > 40);
        let mut recounted = 0;
        for entry in entries {
            let text = |key: &str| entry[key].as_str().unwrap();
            let first = entry["first"].as_integer().unwrap() as u32;
            for (n, term) in (first..=4).zip(text("terms").split(' ')).filter(|&(_, term)| term != "-") {
                let problem = Problem::parse(&instantiate(text("problem"), n).unwrap()).unwrap();
                let count = problem.count().unwrap();
                let counted = match text("column") {
                    "pieces" => count.pieces().unwrap().to_string(),
                    "classes" => count.classes().unwrap().to_string(),
                    _ => count.total().to_string(),
                };
                assert_eq!(counted, term, "{} at {problem}", text("number"));
                recounted += 1;
            }
        }
        assert!(recounted > 60, "{recounted}");
    }
}
