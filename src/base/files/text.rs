//! Bytes as text, and what wraps text that is passed around.

use std::borrow::Cow;

use crate::base::error::{Error, Result};
use rustc_hash::FxHashSet;

/// UTF-8, or UTF-16 after a byte-order mark, with `\n` for every line ending.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    let text = plain_line_endings(&text);
    match text.find(|c| c == '\0' || (damaged && c == char::REPLACEMENT_CHARACTER)) {
        None => Ok(text.into_owned()),
        Some(at) => Err(Error::malformed(
            name,
            Some(1 + text[..at].matches('\n').count()),
            "this is not UTF-8 text, or UTF-16 with a byte-order mark; save the file as UTF-8",
        )),
    }
}

/// The text with `\n` for CRLF, and for the lone CR that a terminal sends in a paste.
pub fn plain_line_endings(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// The text with a plain space for each of the others that web pages and word processors write.
pub fn plain_spaces(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ")
}

/// Whether the line opens or closes a block of code in Markdown, on a forum or on a web page.
pub fn is_code_fence(line: &str) -> bool {
    let line = line.trim();
    line.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphanumeric))
        || ["[code]", "[/code]", "<pre>", "</pre>"].contains(&line)
}

/// Whether the line has three different small letters in a run.
pub fn has_word(line: &str) -> bool {
    line.split(|c: char| !c.is_lowercase()).any(|run| run.chars().collect::<FxHashSet<_>>().len() >= 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn little_endian(text: &str) -> Vec<u8> {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_text() {
        let forms: [Vec<u8>; 5] = [
            "#█\n.#\n".into(),
            "\u{feff}#█\r\n.#\r\n".into(),
            "#█\r.#\r".into(),
            little_endian("\u{feff}#█\r\n.#\r\n"),
            "\u{feff}#█\n.#\n".encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in forms {
            assert_eq!(decode("board", &bytes).unwrap(), "#█\n.#\n");
        }
    }

    #[test]
    fn other_encodings_are_refused_by_line() {
        for (bytes, line) in [(b"##\ncaf\xe9\n".into(), 2), (little_endian("##\n##\n"), 1)] {
            let error = decode("board", &bytes).unwrap_err().to_string();
            assert!(error.starts_with(&format!("board, line {line}: this is not UTF-8")), "{error}");
        }
    }
}
