//! The envelope of every JSON file that chequer opens again: a format, a version and a checksum.
//!
//! The checksum is the CRC-32 of the rest of the file, written compactly with its keys sorted, so
//! a file may be reindented but not altered. Contents hold no floating-point numbers, whose
//! spelling is not fixed.

use std::io::Write;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::write::unwritten;
use crate::base::error::{Error, Result};
use crate::base::wording::{printable, printable_json};

/// What a stored file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Problem,
    Checkpoint,
    Game,
    /// The lists that the explorer keeps in its state folder.
    State,
}

impl Kind {
    /// The version of the format that this release writes. It reads all the earlier ones too.
    const fn version(self) -> u64 {
        match self {
            Self::Problem | Self::Game | Self::State => 1,
            Self::Checkpoint => 3,
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Problem => "chequer-problem",
            Self::Checkpoint => "chequer-checkpoint",
            Self::Game => "chequer-game",
            Self::State => "chequer-state",
        }
    }
}

/// A stored file whose envelope is sound.
pub struct Stored {
    pub kind: Kind,
    name: String,
    content: Value,
}

impl Stored {
    pub fn open(name: &str, text: &str) -> Result<Self> {
        let refused = |cause: &str| Error::malformed(name, None, cause);
        let mut fields: Map<String, Value> =
            serde_json::from_str(text).map_err(|error| match error.is_eof() {
                true => refused("the file is cut short"),
                false => Error::malformed(
                    name,
                    Some(error.line()),
                    "the file is damaged, or is not one that chequer saved",
                ),
            })?;
        let format = fields.get("format").and_then(Value::as_str);
        let kind = [Kind::Problem, Kind::Checkpoint, Kind::Game, Kind::State]
            .into_iter()
            .find(|kind| format == Some(kind.name()));
        let kind = kind
            .ok_or_else(|| refused("this is not a problem, game, checkpoint or part that chequer saved"))?;
        if let Some(version) =
            fields.get("version").and_then(Value::as_u64).filter(|&version| version > kind.version())
        {
            return Err(refused(&format!(
                "a newer chequer wrote this, in format version {version}; this one reads up to version {}",
                kind.version()
            )));
        }
        let claimed = fields.shift_remove("checksum");
        let content = Value::Object(fields);
        if claimed.as_ref().and_then(Value::as_str) != Some(&checksum(&content)) {
            return Err(refused("the checksum does not match: the file was altered or damaged"));
        }
        Ok(Self { kind, name: name.to_owned(), content })
    }

    /// Rewrites the content, if the file is of an earlier version than this release writes.
    pub fn upgraded(mut self, upgrade: fn(&mut Value)) -> Self {
        if self.content["version"].as_u64() < Some(self.kind.version()) {
            upgrade(&mut self.content);
        }
        self
    }

    pub fn content<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(&self.content)
            .map_err(|error| Error::malformed(&self.name, None, printable(&error.to_string())))
    }
}

/// Writes the fields of `content` inside the envelope.
pub fn write(kind: Kind, content: &impl Serialize, out: &mut dyn Write) -> Result<()> {
    #[derive(Serialize)]
    struct Envelope<'a, T> {
        format: &'static str,
        version: u64,
        #[serde(flatten)]
        content: &'a T,
    }
    let envelope = Envelope { format: kind.name(), version: kind.version(), content };
    let mut file = serde_json::to_value(envelope).map_err(|error| Error::Internal(error.to_string()))?;
    file["checksum"] = checksum(&file).into();
    writeln!(out, "{}", printable_json(&format!("{file:#}"))).map_err(unwritten)
}

fn checksum(content: &Value) -> String {
    let mut sorted = content.clone();
    sorted.sort_all_objects();
    format!("crc32:{:08x}", crc32fast::hash(sorted.to_string().as_bytes()))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[derive(Debug, serde::Deserialize)]
    enum Choice {
        Only,
    }

    #[test]
    fn an_unknown_word_is_quoted_without_its_controls() {
        let content = serde_json::json!({"key": "a\nb"});
        let stored = Stored { kind: Kind::Problem, name: "f".into(), content };
        let error = stored.content::<BTreeMap<String, Choice>>().unwrap_err().to_string();
        assert!(error.contains("`a\u{fffd}b`"), "{error}");
    }
}
