//! Solutions as text, JSON, SVG, TikZ and the families' own notations.

mod format;
mod json;
#[cfg(test)]
mod tests;

use std::io::Write;

pub use format::{Format, Numbering};

use crate::base::error::Result;
use crate::base::files::unwritten;
use crate::base::wording::printable;
use crate::formats::pictures::{diagram, svg, tikz};
use crate::geometry::Picture;
use crate::puzzles::{Family, Notation};
use crate::search::Solution;

/// What a document says of itself if it was written before the search had ended.
const PARTIAL: &str = "partial list";

/// Writes a page to print, as SVG or TikZ: a title, the rules, and captioned pictures one under another. All its
/// words are users' text.
pub fn write_page(
    title: &str,
    rules: &str,
    pictures: &[(String, Picture)],
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    if format == Format::Tikz {
        return tikz::sheet(title, rules, pictures, out);
    }
    let mut sheet = svg::Sheet::default();
    for (caption, picture) in pictures {
        sheet.add(caption.clone(), picture)?;
    }
    sheet.write_page(title, rules, out).map_err(unwritten)
}

/// Writes solutions of one problem, one after another, as one document.
pub struct Exporter<'a> {
    phrase: String,
    /// Whether the document holds only some of the solutions that were asked for.
    is_partial: bool,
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
            is_partial: false,
            family,
            format,
            numbering,
            out,
            written: 0,
            sheet: svg::Sheet::default(),
        })
    }

    /// Has the document say that it is a partial list, if its format has a place for that.
    pub fn mark_partial(&mut self) {
        self.is_partial = true;
    }

    /// Numbers count from 1. Under [`Numbering::Classes`], `jelliss` turns the solution to its standard form.
    pub fn write(&mut self, number: u128, solution: &Solution) -> Result<()> {
        self.write_under(&self.phrase.clone(), number, solution)
    }

    /// The same for a solution of another phrase than the document's, which differs only in the number asked for.
    pub fn write_under(&mut self, phrase: &str, number: u128, solution: &Solution) -> Result<()> {
        let Self { family, numbering, written, is_partial, .. } = *self;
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
                let id = printable(phrase).replace('\\', "\\\\").replace('"', "\\\"");
                let comment = if is_partial { format!(" c0 \"{PARTIAL}\";") } else { String::new() };
                let position = family.write(Notation::Fen, placements);
                self.write_line(&format!("{position} w - - id \"{id}\";{comment}"))
            }
            Format::Json => {
                self.write_line(&json::record(phrase, family, numbering, number, solution, is_partial))
            }
            Format::Svg | Format::Tikz => {
                let picture = family.picture(placements);
                let caption = [self.caption(number, solution)].into_iter().chain(picture.key.clone());
                let mut caption = caption.collect::<Vec<_>>().join("; ");
                if phrase != self.phrase {
                    caption = format!("{}: {caption}", printable(phrase));
                }
                if self.format == Format::Svg {
                    self.sheet.add(caption, &picture)
                } else {
                    tikz::diagram(&self.title(), written, &caption, &picture, self.out)
                }
            }
            Format::Text => {
                let gap = if written == 0 { "" } else { "\n" };
                let phrase = printable(phrase);
                let mut caption = self.caption(number, solution);
                if is_partial {
                    caption += &format!(" ({PARTIAL})");
                }
                write!(self.out, "{gap}{phrase}: {caption}\n{}", diagram(&family.picture(placements)))
                    .map_err(unwritten)
            }
        };
        outcome.inspect(|()| self.written += 1)
    }

    /// Closes the document. It must be called even if the search was stopped.
    pub fn finish(self) -> Result<()> {
        let title = self.title();
        let closed = match self.format {
            Format::Svg => self.sheet.write(&title, self.out),
            Format::Tikz if self.written == 0 => {
                tikz::begin(&title, self.out).and_then(|()| tikz::end(self.out))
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

    /// What heads a document that has one heading for all its diagrams.
    fn title(&self) -> String {
        if self.is_partial { format!("{} ({PARTIAL})", self.phrase) } else { self.phrase.clone() }
    }

    /// Such as `class 15, rotary, span`.
    fn caption(&self, number: u128, Solution { label, .. }: &Solution) -> String {
        let mut parts = vec![format!("{} {number}", self.numbering.noun())];
        parts.extend(self.family.board().map(|_| label.symmetry.to_string()));
        parts.extend(label.tag.map(|tag| tag.to_string()));
        parts.join(", ")
    }
}
