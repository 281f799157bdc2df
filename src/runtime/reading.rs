//! What a phrase is taken to mean while it is still being typed.

use std::fs;

use crate::phrase::{Completion, Problem, instantiate, reordered};

/// The largest file that is read before its phrase has been accepted.
const MAX_FILE_BYTES: u64 = 1 << 20;

/// The row of a sequence that is read back as an example.
const EXAMPLE_N: u32 = 8;

#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub typed: String,
    /// The problem in plain English, if the text is a whole phrase. It may hold users' text.
    pub sentence: Option<String>,
    /// If it is not, the phrases that its words make in the right order.
    pub offers: Vec<Completion>,
}

impl Reading {
    /// It builds the problem, which may take a while, and counts nothing.
    pub fn of(typed: String) -> Self {
        if !is_safe_to_read(&typed) {
            return Self { typed, ..Self::default() };
        }
        let offer = |phrase: String| {
            Some(Completion { meaning: sentence(&phrase)?, word: phrase.clone(), line: phrase })
        };
        let sentence = sentence(&typed);
        let offers = if sentence.is_none() {
            reordered(&typed).into_iter().filter_map(offer).collect()
        } else {
            Vec::new()
        };
        Self { typed, sentence, offers }
    }
}

fn sentence(phrase: &str) -> Option<String> {
    if let Ok(problem) = Problem::parse(phrase) {
        return Some(problem.sentence().solutions.clone());
    }
    let example = Problem::parse(&instantiate(phrase, EXAMPLE_N).ok()?).ok()?;
    Some(format!("a table; at n = {EXAMPLE_N}, {}", example.sentence().solutions))
}

/// A half-typed name may be that of a pipe, a device or a huge file, none of which may be read unasked.
fn is_safe_to_read(typed: &str) -> bool {
    let words = typed.split(|c: char| c.is_whitespace() || "+:".contains(c));
    let mut names = words.chain(typed.split(['"', '\'']));
    names.all(|name| match fs::metadata(name) {
        Ok(file) => file.is_dir() || file.is_file() && file.len() <= MAX_FILE_BYTES,
        Err(_) => true,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_is_read_back_and_words_out_of_order_get_offers() {
        let sentence = |typed: &str| Reading::of(typed.into()).sentence;
        assert_eq!(sentence("dominoes 2xn").unwrap(), "a table; at n = 8, the tilings of 2x8 by dominoes");
        assert_eq!(sentence("cover knig"), None);
        let Reading { sentence, offers, .. } = Reading::of("pentominoes 6x10".into());
        assert_eq!(sentence, None);
        assert_eq!(offers[0].line, "pack pentominoes 6x10");
        assert_eq!(offers[0].meaning, "the tilings of 6x10 by the 12 pentominoes");
    }

    #[test]
    fn a_large_file_is_not_read_while_its_name_is_typed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("m.dlx");
        for (comments, is_read) in [(1, true), (300_000, false)] {
            fs::write(&path, "| c\n".repeat(comments) + "a\na\n").unwrap();
            assert_eq!(Reading::of(path.display().to_string()).sentence.is_some(), is_read);
        }
    }
}
