//! The one place that reads a user's file, and the record of what a problem has read.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::sync::OnceLock;

use super::text::decode;
use crate::base::error::{Error, Result};

/// The name that stands for standard input.
pub const STANDARD_INPUT: &str = "-";

/// What came on standard input. It comes only once, and `table` reads its phrase for every row.
static PIPED: OnceLock<String> = OnceLock::new();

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
            let text = if name == STANDARD_INPUT { standard_input()? } else { from_disk(name)? };
            self.texts.insert(name.to_owned(), text);
        }
        Ok(&self.texts[name])
    }

    /// Whether the name is that of a file, at hand or on the disk.
    pub fn exists(&self, name: &str) -> bool {
        name == STANDARD_INPUT || self.texts.contains_key(name) || std::path::Path::new(name).exists()
    }

    pub fn texts(&self) -> &BTreeMap<String, String> {
        &self.texts
    }
}

fn from_disk(name: &str) -> Result<String> {
    let unreadable = |cause| Error::Read { name: name.to_owned(), cause };
    let file = File::open(name).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > MAX_FILE_BYTES {
        return Err(too_large(name));
    }
    read_text(name, file)
}

fn standard_input() -> Result<String> {
    if let Some(text) = PIPED.get() {
        return Ok(text.clone());
    }
    if io::stdin().is_terminal() {
        return Err(Error::invalid("'-' stands for standard input, but nothing is piped to it"));
    }
    let text = read_text(STANDARD_INPUT, io::stdin())?;
    Ok(PIPED.get_or_init(|| text).clone())
}

/// Whether a phrase has used up standard input.
pub fn has_read_standard_input() -> bool {
    PIPED.get().is_some()
}

/// All the text of a source, with `\n` for every line ending.
pub fn read_text(name: &str, source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    source
        .take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| Error::Read { name: name.to_owned(), cause })?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(too_large(name));
    }
    decode(name, &bytes)
}

fn too_large(name: &str) -> Error {
    Error::TooLarge(format!("{name} is larger than the limit of {} MB", MAX_FILE_BYTES >> 20))
}
