//! A plain file of pieces, in which blank lines divide the drawings.
//!
//! ```text
//! AA        the piece A
//! A
//!
//! ###       the piece 2, since it is the second drawing
//! ```

use super::named::NamedForm;
use super::packing::MAX_PIECES;
use super::piece::MAX_PIECE_AREA;
use super::polyform::Polyform;
use super::puzzle::MAX_FILE_BYTES;
use crate::base::error::{Error, Result};
use crate::base::wording::printable;
use crate::formats::reading::drawing;
use crate::formats::reading::grid::{Line, is_separator};
use crate::geometry::Lattice;
use rustc_hash::FxHashMap;

/// The letters that any drawing may use for its cells, and so may be nobody's own.
const COMMON_LETTERS: &str = "XxOo";

struct Block {
    /// The number of its first line.
    line: usize,
    form: Polyform,
    letter: Option<char>,
    /// Whether the whole drawing is one letter or digit.
    is_lone_mark: bool,
}

impl Block {
    /// Whether it could be the title of the next drawing, which has no letter of its own.
    fn could_name(&self, next: &Self) -> bool {
        let is_common = |letter| COMMON_LETTERS.contains(letter) && self.letter != Some(letter);
        self.is_lone_mark && next.letter.is_none_or(is_common)
    }
}

/// A piece for each drawing, and notes on how they were read. Drawings in one letter are copies of one piece.
pub fn read(name: &str, text: &str, lattice: Lattice) -> Result<(Vec<NamedForm>, Vec<String>)> {
    if text.len() > MAX_FILE_BYTES {
        return Err(Error::TooLarge(format!("{name} is past the limit of 1 MB for a file of pieces")));
    }
    if text.lines().any(|line| line.trim() == "[[piece]]") {
        return Err(Error::malformed(name, None, "this is a puzzle file; give its name without 'pack'"));
    }
    let (mut blocks, mut notes) = (Vec::new(), Vec::new());
    let lines = drawing::lines(name, 1, text)?;
    let divides = |line: &Line| line.text.chars().all(is_separator);
    for paragraph in lines.split(divides).filter(|paragraph| !paragraph.is_empty()) {
        let line = paragraph[0].number;
        if let Some(note) = drawing::prose(paragraph) {
            notes.push(note);
            continue;
        }
        if blocks.len() == MAX_PIECES {
            return Err(Error::TooLarge(format!("{name} is past the limit of {MAX_PIECES} pieces")));
        }
        let drawing = drawing::piece(name, line, paragraph, lattice)?;
        let form = Polyform::of_board(&drawing.board);
        refuse_odd_form(&form).map_err(|cause| Error::malformed(name, Some(line), cause))?;
        for note in drawing.notes {
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
        let is_lone_mark =
            matches!(paragraph, [row] if row.text.trim().parse().is_ok_and(char::is_alphanumeric));
        blocks.push(Block { line, form, letter: drawing.letter, is_lone_mark });
    }
    if blocks.is_empty() {
        return Err(Error::malformed(name, None, "no pieces are drawn; draw each in '#' or in a letter"));
    }
    if let Some(pair) = blocks.windows(2).find(|pair| pair[0].could_name(&pair[1])) {
        let cause = "this could be a piece of one cell or the next piece's name; draw one cell as '#', or a piece in its letter";
        return Err(Error::malformed(name, Some(pair[0].line), cause));
    }
    let pieces = named(name, &blocks)?;
    notes.extend(twins(&blocks, &pieces));
    Ok((pieces, notes.into_iter().map(|note| format!("{}: {note}", printable(name))).collect()))
}

fn refuse_odd_form(form: &Polyform) -> Result<(), String> {
    if form.area() > MAX_PIECE_AREA {
        return Err(format!("this piece is past the limit of {MAX_PIECE_AREA} cells"));
    }
    if !form.is_connected() {
        return Err(
            "this drawing is in several parts; put a blank line between pieces, or use a puzzle file".into(),
        );
    }
    Ok(())
}

fn named(name: &str, blocks: &[Block]) -> Result<Vec<NamedForm>> {
    let mut pieces = Vec::new();
    for (number, block) in (1usize..).zip(blocks) {
        let unlike = blocks.iter().find(|other| other.letter == block.letter && other.form != block.form);
        let name = match (block.letter, unlike) {
            (Some(letter), None) => letter.to_string(),
            (Some(letter), Some(other)) if !COMMON_LETTERS.contains(letter) => {
                let cause = format!(
                    "'{letter}' is drawn differently on line {}; give each piece its own letter, and draw its copies alike",
                    block.line
                );
                return Err(Error::malformed(name, Some(other.line), cause));
            }
            _ => number.to_string(),
        };
        pieces.push((name, block.form.clone()));
    }
    Ok(pieces)
}

/// A note on the first two numbered pieces of one shape, which may be meant as copies.
fn twins(blocks: &[Block], pieces: &[NamedForm]) -> Option<String> {
    let mut seen = FxHashMap::default();
    let mut numbered = blocks.iter().zip(pieces).filter(|(_, (name, _))| name.parse::<usize>().is_ok());
    numbered.find_map(|(block, _)| {
        let earlier = seen.insert(block.form.poses(true), block.line)?;
        Some(format!(
            "the pieces on lines {earlier} and {} have one shape but count as different; to make them copies, draw them alike and in one letter",
            block.line
        ))
    })
}
