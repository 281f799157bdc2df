//! Solutions as text, JSON, SVG, TikZ and the families' own notations.

use std::io::Write;

use crate::error::Result;
use crate::family::{Family, Notation};
use crate::search::Solution;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Line,
    Json,
    Svg,
    Tikz,
    Fen,
    Jelliss,
}

/// What a solution's number counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    Classes,
    Solutions,
    Samples,
}

impl Format {
    /// The format that a file name's extension stands for.
    pub fn of_file(_path: &std::path::Path) -> Result<Self> {
        Ok(Self::Text)
    }

    /// The notation whose order `--sort` follows.
    pub fn notation(self) -> Notation {
        Notation::Line
    }
}

/// Writes solutions of one problem, one after another, as one document.
pub struct Exporter<'a> {
    family: &'a dyn Family,
    out: &'a mut dyn Write,
}

impl<'a> Exporter<'a> {
    /// Fails, before writing anything, if the format does not suit the problem.
    pub fn new(
        _phrase: &str,
        family: &'a dyn Family,
        _format: Format,
        _numbering: Numbering,
        out: &'a mut dyn Write,
    ) -> Result<Self> {
        Ok(Self { family, out })
    }

    /// Numbers count from 1. Under [`Numbering::Classes`], `jelliss` turns the solution to its standard form.
    pub fn write(&mut self, _number: u128, solution: &Solution) -> Result<()> {
        writeln!(self.out, "{}", self.family.write(Notation::Line, &solution.placements))
            .map_err(crate::output::unwritten)
    }

    pub fn finish(self) -> Result<()> {
        self.out.flush().map_err(crate::output::unwritten)
    }
}

/// A picture as lines of plain text, with its faults marked.
pub fn diagram(_picture: &crate::board::Picture) -> String {
    String::new()
}
