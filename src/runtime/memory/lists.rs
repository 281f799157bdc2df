//! The phrases that were typed, the problems that were opened, and the user's own files.

use std::path::{self, Path};

use serde::{Deserialize, Serialize};

use crate::phrase::{Problem, file_word};

const MAX_HISTORY: usize = 200;
const MAX_RECENT: usize = 6;
const MAX_FILES: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lists {
    /// The phrases that were typed at the prompt, with the latest last.
    pub history: Vec<String>,
    /// Problems that name no file, with the latest first.
    pub recent: Vec<Visit>,
    /// The latest problem of each of the user's files, with the latest first.
    pub files: Vec<Visit>,
}

/// A way back to a problem that was opened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visit {
    /// It opens the problem from any folder.
    pub phrase: String,
    /// The same without the folders.
    pub title: String,
    /// The whole path of the user's file that the phrase names.
    pub file: Option<String>,
    /// Whether its solutions were hidden, so that it must open in play.
    #[serde(rename = "play")]
    pub is_puzzle: bool,
}

/// An addition to the lists. It can be made to a newer copy of them too, so that two explorers lose nothing.
#[derive(Clone)]
pub enum Addition {
    Typed(String),
    Visited(Visit),
}

impl Visit {
    /// `None` if the problem cannot be opened again.
    pub fn to_problem(problem: &Problem, is_puzzle: bool) -> Option<Self> {
        let phrase = problem.can_be_reopened().then(|| problem.absolute_phrase())?;
        // A board's file may be named only by a puzzle file, which is then the one to list.
        let files = problem.own_files().into_iter().map(|file| file.display().to_string());
        let file = files.max_by_key(|file| phrase.contains(file));
        Some(Self { phrase, title: problem.short_phrase(), file, is_puzzle })
    }

    /// To a file that opens by its name alone.
    pub fn to_file(path: &Path) -> Option<Self> {
        let file = path::absolute(path).ok()?.to_str()?.to_owned();
        let title = path.file_name()?.display().to_string();
        Some(Self { phrase: file_word(&file), title, file: Some(file), is_puzzle: false })
    }

    pub fn to_sequence(phrase: &str) -> Self {
        Self { phrase: phrase.into(), title: phrase.into(), file: None, is_puzzle: false }
    }
}

impl Lists {
    pub fn add(&mut self, addition: Addition) {
        match addition {
            Addition::Typed(phrase) => {
                self.history.retain(|earlier| *earlier != phrase);
                self.history.push(phrase);
                self.history.drain(..self.history.len().saturating_sub(MAX_HISTORY));
            }
            Addition::Visited(visit) if visit.file.is_some() => {
                self.files.retain(|earlier| earlier.file != visit.file);
                self.files.insert(0, visit);
                self.files.truncate(MAX_FILES);
            }
            Addition::Visited(visit) => {
                self.recent.retain(|earlier| earlier.phrase != visit.phrase);
                self.recent.insert(0, visit);
                self.recent.truncate(MAX_RECENT);
            }
        }
    }
}
