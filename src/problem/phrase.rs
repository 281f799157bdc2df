//! What a phrase says, and how it is written back.

use std::fmt;
use std::sync::Arc;

use super::words::file_word;
use crate::board::{Setting, Shape, Topology};
use crate::chess::{Goal, Piece};
use crate::packing::{PieceSet, Puzzle};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phrase {
    OnBoard(Head, Box<Setting>),
    /// The name of a DLX file.
    Matrix(String),
}

/// The words before the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Head {
    Dominoes,
    Chess { goal: Goal, pieces: Option<u32>, piece: Piece },
    Pack(PieceSet),
    Puzzle(Arc<PuzzleFile>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct PuzzleFile {
    /// The word that names it in a phrase.
    pub word: String,
    pub puzzle: Puzzle,
    /// The file's own board, which a phrase may replace or add words to.
    pub setting: Setting,
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (head, setting) = match self {
            Self::Matrix(name) => return f.write_str(&file_word(name)),
            Self::OnBoard(head, setting) => (head, &**setting),
        };
        match head {
            Head::Dominoes => f.write_str("dominoes")?,
            Head::Chess { goal, pieces: None, piece } => write!(f, "{} {piece}", goal.name())?,
            Head::Chess { goal, pieces: Some(pieces), piece } => {
                write!(f, "{} {pieces} {piece}", goal.name())?
            }
            Head::Pack(set) => write!(f, "pack {set}")?,
            Head::Puzzle(file) => {
                f.write_str(&file.word)?;
                if file.setting == *setting {
                    return Ok(());
                } else if file.setting == Setting::plain(setting.shape.clone()) {
                    return write_words(f, setting);
                }
            }
        }
        write!(f, " {}", shape_word(&setting.shape))?;
        write_words(f, setting)
    }
}

pub fn shape_word(shape: &Shape) -> String {
    match shape {
        Shape::Rectangle { files, ranks } => format!("{files}x{ranks}"),
        Shape::Aztec(order) => format!("aztec:{order}"),
        Shape::Drawn { file, .. } => file_word(file),
    }
}

pub const fn topology_word(topology: Topology) -> &'static str {
    match topology {
        Topology::Plane => "plane",
        Topology::Cylinder => "cylinder",
        Topology::Torus => "torus",
    }
}

fn write_words(f: &mut fmt::Formatter<'_>, setting: &Setting) -> fmt::Result {
    let Setting { shape: _, topology, without, with, on, target, gaps, one_sided } = setting;
    if *topology != Topology::Plane {
        write!(f, " {}", topology_word(*topology))?;
    }
    for (word, cells) in [("without", without), ("with", with), ("on", on), ("target", target)] {
        if !cells.is_empty() {
            write!(f, " {word} {cells}")?;
        }
    }
    if let Some(gaps) = gaps {
        write!(f, " gaps {gaps}")?;
    }
    if *one_sided {
        f.write_str(" one-sided")?;
    }
    Ok(())
}
