//! The formats, their file extensions, and the problems that each suits.

use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::wording::{Named, quoted};
use crate::puzzles::{Family, Medium, Notation};

/// The most cells in the box of a TikZ picture. TeX holds a whole picture in a memory of fixed size.
const MAX_TIKZ_CELLS: usize = 10_000;
/// The most cells in the box of an SVG picture, which then takes some tens of megabytes.
const MAX_SVG_CELLS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Line,
    Json,
    Svg,
    Tikz,
    Epd,
    Fen,
    Jelliss,
}

impl Named for Format {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Text, "text", "A heading and a diagram"),
        (Self::Line, "line", "The cells, one solution a line"),
        (Self::Json, "json", "One object a line"),
        (Self::Svg, "svg", "One picture of all the solutions"),
        (Self::Tikz, "tikz", "One LaTeX document"),
        (Self::Epd, "epd", "Chess: one EPD record a line, which names the problem"),
        (Self::Fen, "fen", "Chess: the six fields of FEN, one position a line"),
        (Self::Jelliss, "jelliss", "Chess on up to 9 ranks: the ranks in each file"),
    ];
}

/// What a solution's number counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    Classes,
    Solutions,
    Samples,
}

const EXTENSIONS: [(&str, Format); 12] = [
    ("txt", Format::Text),
    ("text", Format::Text),
    ("line", Format::Line),
    ("json", Format::Json),
    ("jsonl", Format::Json),
    ("ndjson", Format::Json),
    ("svg", Format::Svg),
    ("tex", Format::Tikz),
    ("tikz", Format::Tikz),
    ("fen", Format::Fen),
    ("epd", Format::Epd),
    ("jelliss", Format::Jelliss),
];

impl Format {
    /// The format that a file name's extension stands for. A name without one is text.
    pub fn of_file(path: &Path) -> Result<Self> {
        let Some(extension) = path.extension() else { return Ok(Self::Text) };
        let known = EXTENSIONS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
        known.map(|&(_, format)| format).ok_or_else(|| {
            Error::invalid(format!(
                "the ending {} names no format; use .txt, .json, .svg, .tex, .fen, .epd, .line or .jelliss",
                quoted(&format!(".{}", extension.display()))
            ))
        })
    }

    /// The notation whose order `--sort` follows.
    pub fn notation(self) -> Notation {
        match self {
            Self::Epd | Self::Fen => Notation::Fen,
            Self::Jelliss => Notation::Jelliss,
            Self::Text | Self::Line | Self::Json | Self::Svg | Self::Tikz => Notation::Line,
        }
    }

    /// Fails with the reason if the problem's solutions cannot be written in this format.
    pub fn suits(self, family: &dyn Family) -> Result<()> {
        let known = family.facts().notations.contains(&self.notation());
        let cells = family.board().map_or(0, |board| board.box_len());
        let too_large = |name: &str, limit: usize| {
            Err(Error::TooLarge(format!(
                "the format '{name}' draws at most {limit} cells, and this board has {cells}"
            )))
        };
        let only_for_chess =
            |name| Err(Error::invalid(format!("the format '{name}' is only for chess problems")));
        match self {
            Self::Epd | Self::Fen if !known && family.facts().medium == Medium::Men => Err(Error::invalid(
                "a FEN cannot tell these pieces apart, since two kinds share a letter; use 'line'",
            )),
            Self::Epd if !known => only_for_chess("epd"),
            Self::Fen if !known => only_for_chess("fen"),
            Self::Jelliss if !known => Err(Error::invalid(
                "the format 'jelliss' is only for chess problems on up to 9 ranks, with one kind of piece",
            )),
            Self::Svg if cells > MAX_SVG_CELLS => too_large("svg", MAX_SVG_CELLS),
            Self::Tikz if cells > MAX_TIKZ_CELLS => too_large("tikz", MAX_TIKZ_CELLS),
            _ => Ok(()),
        }
    }
}

impl Numbering {
    pub(super) const fn noun(self) -> &'static str {
        match self {
            Self::Classes => "class",
            Self::Solutions => "solution",
            Self::Samples => "sample",
        }
    }
}
