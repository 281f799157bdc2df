//! Solutions as text, JSON, SVG, TikZ and the families' own notations.
//!
//! Whatever is not a family's notation is drawn from a [`Picture`], so no
//! format knows a family. SVG and TikZ share one [`vector`] image and differ only in how they spell it.

mod chessmen;
mod format;
mod json;
mod labels;
mod outline;
mod painting;
mod palette;
mod silhouette;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod tikz;
mod vector;

use std::io::Write;

pub use format::{Format, Numbering};
pub use labels::name_cell;
pub use palette::Palette;
pub use silhouette::Silhouette;
pub use text::diagram;

use crate::board::Picture;
use crate::error::Result;
use crate::family::{Family, Notation};
use crate::files::unwritten;
use crate::search::Solution;
use crate::wording::printable;

/// Writes captioned pictures of boards as one SVG or TikZ document. The title and the captions are users' text.
pub fn write_pictures(
    title: &str,
    pictures: &[(String, Picture)],
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    if format == Format::Tikz {
        return tikz::sheet(title, pictures, out);
    }
    let mut sheet = svg::Sheet::default();
    pictures.iter().try_for_each(|(caption, picture)| sheet.add(caption.clone(), picture))?;
    sheet.write(title, out).map_err(unwritten)
}

/// Writes solutions of one problem, one after another, as one document.
pub struct Exporter<'a> {
    phrase: String,
    family: &'a dyn Family,
    format: Format,
    numbering: Numbering,
    out: &'a mut dyn Write,
    written: u64,
    /// The diagrams of an SVG, which is written only when it is finished.
    sheet: svg::Sheet,
}

impl<'a> Exporter<'a> {
    /// Fails, before writing anything, if the format does not suit the problem.
    pub fn new(
        phrase: &str,
        family: &'a dyn Family,
        format: Format,
        numbering: Numbering,
        out: &'a mut dyn Write,
    ) -> Result<Self> {
        format.suits(family)?;
        Ok(Self {
            phrase: phrase.to_owned(),
            family,
            format,
            numbering,
            out,
            written: 0,
            sheet: svg::Sheet::default(),
        })
    }

    /// Numbers count from 1. Under [`Numbering::Classes`], `jelliss` turns the solution to its standard form.
    pub fn write(&mut self, number: u128, solution: &Solution) -> Result<()> {
        let Self { family, numbering, written, .. } = *self;
        let placements = &solution.placements;
        let outcome = match self.format {
            Format::Jelliss if numbering == Numbering::Classes => {
                let standard = family.standard_form(Notation::Jelliss, placements);
                self.write_line(&family.write(Notation::Jelliss, &standard))
            }
            Format::Line | Format::Jelliss => {
                self.write_line(&family.write(self.format.notation(), placements))
            }
            Format::Fen => self.write_line(&format!("{} w - - 0 1", family.write(Notation::Fen, placements))),
            Format::Epd => {
                let id = printable(&self.phrase).replace('\\', "\\\\").replace('"', "\\\"");
                self.write_line(&format!("{} w - - id \"{id}\";", family.write(Notation::Fen, placements)))
            }
            Format::Json => self.write_line(&json::record(&self.phrase, family, numbering, number, solution)),
            Format::Svg | Format::Tikz => {
                let picture = family.picture(placements);
                let caption = [self.caption(number, solution)].into_iter().chain(picture.key.clone());
                let caption = caption.collect::<Vec<_>>().join("; ");
                if self.format == Format::Svg {
                    self.sheet.add(caption, &picture)
                } else {
                    tikz::diagram(&self.phrase, written, &caption, &picture, self.out)
                }
            }
            Format::Text => {
                let gap = if written == 0 { "" } else { "\n" };
                let (phrase, caption) = (printable(&self.phrase), self.caption(number, solution));
                write!(self.out, "{gap}{phrase}: {caption}\n{}", diagram(&family.picture(placements)))
                    .map_err(unwritten)
            }
        };
        outcome.inspect(|()| self.written += 1)
    }

    /// Closes the document. It must be called even if the search was stopped.
    pub fn finish(self) -> Result<()> {
        let closed = match self.format {
            Format::Svg => self.sheet.write(&self.phrase, self.out),
            Format::Tikz if self.written == 0 => {
                tikz::begin(&self.phrase, self.out).and_then(|()| tikz::end(self.out))
            }
            Format::Tikz => tikz::end(self.out),
            _ => Ok(()),
        };
        closed.and_then(|()| self.out.flush()).map_err(unwritten)
    }

    /// Sends on what has been written so far.
    pub fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(unwritten)
    }

    fn write_line(&mut self, line: &str) -> Result<()> {
        self.out.write_all(line.as_bytes()).and_then(|()| self.out.write_all(b"\n")).map_err(unwritten)
    }

    /// Such as `class 15, rotary, span`.
    fn caption(&self, number: u128, Solution { label, .. }: &Solution) -> String {
        let mut parts = vec![format!("{} {number}", self.numbering.noun())];
        parts.extend(self.family.board().map(|_| label.symmetry.to_string()));
        parts.extend(label.tag.map(|tag| tag.to_string()));
        parts.join(", ")
    }
}
