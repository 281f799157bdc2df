//! The one place that reads a user's file, and the record of what a problem has read.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;

use crate::error::{Error, Result};

/// The largest file that is read.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// The files that a problem is made from, by the names that its phrase gives them.
///
/// Each is read once and kept, so that a checkpoint can hold the whole problem.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files {
    texts: BTreeMap<String, String>,
}

impl Files {
    /// Files that are already at hand. Any other name is looked for on the disk.
    pub fn holding(texts: BTreeMap<String, String>) -> Self {
        Self { texts }
    }

    /// Supplies a built-in file, unless a copy is already at hand.
    pub fn provide(&mut self, name: &str, text: &str) {
        self.texts.entry(name.to_owned()).or_insert_with(|| text.to_owned());
    }

    /// The text of the named file, with `\n` for every line ending.
    pub fn read(&mut self, name: &str) -> Result<&str> {
        if !self.texts.contains_key(name) {
            let unreadable = |cause| Error::Read { name: name.to_owned(), cause };
            let file = File::open(name).map_err(unreadable)?;
            if file.metadata().map_err(unreadable)?.len() > MAX_FILE_BYTES {
                return Err(too_large(name));
            }
            self.texts.insert(name.to_owned(), read_text(name, file)?);
        }
        Ok(&self.texts[name])
    }

    /// Whether the name is that of a file, at hand or on the disk.
    pub fn exists(&self, name: &str) -> bool {
        self.texts.contains_key(name) || std::path::Path::new(name).exists()
    }

    pub fn texts(&self) -> &BTreeMap<String, String> {
        &self.texts
    }
}

/// Reads UTF-8 or UTF-16 text, without its byte-order mark and with `\n` for every line ending.
pub fn read_text(name: &str, source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    source
        .take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| Error::Read { name: name.to_owned(), cause })?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(too_large(name));
    }
    let mut text = decode(name, bytes)?;
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    // A byte-order mark may open the text, and DOS ends it with Ctrl-Z.
    Ok(text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').to_owned())
}

fn too_large(name: &str) -> Error {
    Error::TooLarge(format!("{name} is larger than the limit of {} MB", MAX_FILE_BYTES >> 20))
}

fn decode(name: &str, bytes: Vec<u8>) -> Result<String> {
    let unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
                Error::malformed(name, Some(line), "this is not UTF-8 or UTF-16 text; save the file as UTF-8")
            });
        }
    };
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.ok()
        .filter(|_| odd_byte.is_empty())
        .ok_or_else(|| Error::malformed(name, None, "the UTF-16 text is cut or damaged"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_text() {
        let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let forms: [Vec<u8>; 6] = [
            "#█\n.#\n".into(),
            "\u{feff}#█\r\n.#\r\n".into(),
            "#█\r.#\r".into(),
            little("\u{feff}#█\r\n.#\r\n"),
            little("#█\n.#\n"),
            big("\u{feff}#█\n.#\n"),
        ];
        for bytes in forms {
            assert_eq!(read_text("board", &bytes[..]).unwrap(), "#█\n.#\n");
        }
    }

    #[test]
    fn other_encodings_are_refused_by_line() {
        let error = read_text("board", &b"##\ncaf\xe9\n"[..]).unwrap_err();
        assert!(error.to_string().starts_with("board, line 2: this is not UTF-8"));
    }
}
