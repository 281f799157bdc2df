//! Redrawing a packing's pieces, and writing the whole problem as a puzzle file.
//!
//! A redrawn packing is a puzzle file that is held in memory, with the phrase's words after it as before.

use std::collections::BTreeMap;

use super::print::shape_word;
use super::words::has_extension;
use super::{Problem, Source, parse};
use crate::board::{Board, CellSet, CellTerm, Shape, Step, drawn};
use crate::error::Result;
use crate::families::packing::{Draft, DrawnPiece, PUZZLE, Redrawing};
use crate::files::Files;
use crate::phrase::{Setting, Value, WITHOUT};

/// The name of that file.
const UNSAVED: &str = "(unsaved).toml";

impl Problem {
    fn draft(&self) -> Result<Draft> {
        Draft::of(&self.0.phrase, &mut self.0.files.clone())
    }

    /// In the order of the tray. Fails unless the problem is a packing.
    pub(crate) fn drawn_pieces(&self) -> Result<Vec<DrawnPiece>> {
        Ok(self.draft()?.pieces())
    }

    /// Whether the two have one phrase, and were read from the same files.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.to_string() == other.to_string() && self.source() == other.source()
    }

    /// Whether its pieces were redrawn, and are in no file.
    pub(crate) fn is_unsaved(&self) -> bool {
        self.0.phrase.argument == UNSAVED
    }

    /// The puzzle file that it was read from, unless that is built in.
    pub(crate) fn puzzle_file_name(&self) -> Option<&str> {
        let name = &self.0.phrase.argument;
        (*self.0.phrase.kind == PUZZLE && has_extension(name, "toml") && !self.is_unsaved()).then_some(name)
    }

    /// The problem after a change to the named piece. One that loses its form also loses its tiles after `with`.
    pub(crate) fn redrawn(&self, name: &str, redrawing: &Redrawing) -> Result<Self> {
        let (mut draft, mut setting) = (self.draft()?, self.0.phrase.setting()?.clone());
        draft.redraw(name, redrawing)?;
        let mut words = std::mem::take(&mut setting.words);
        if let (Some(Value::Tiles(clues)), Redrawing::Form(_) | Redrawing::Remove) =
            (words.get_mut("with"), redrawing)
        {
            let mut lost = self.family().picture(&[]).tiles;
            lost.retain(|tile| tile.name.as_deref() == Some(name));
            clues.retain(|clue| lost.iter().all(|tile| tile.cells != clue.cells));
            if clues.is_empty() {
                words.remove("with");
            }
        }
        let mut files = Files::holding(holding(written(&draft, setting)?));
        let mut phrase = parse::parse(UNSAVED, &mut files)?;
        phrase.setting = Some(Setting { words, ..phrase.setting()?.clone() });
        Self::of(phrase, files)
    }

    /// The text of a puzzle file that is this whole problem, once it is seen to open.
    pub(crate) fn puzzle_file(&self) -> Result<String> {
        let text = written(&self.draft()?, self.0.phrase.setting()?.clone())?;
        Self::from_source(Source { problem: UNSAVED.into(), files: holding(text.clone()) })?;
        Ok(text)
    }
}

fn holding(text: String) -> BTreeMap<String, String> {
    BTreeMap::from([(UNSAVED.into(), text)])
}

fn written(draft: &Draft, setting: Setting) -> Result<String> {
    let board = setting.board()?;
    let size = Step::new(board.files(), board.ranks());
    let labels = (!setting.labels.is_empty()).then(|| drawn(size, " ", setting.labels.clone()));
    let board = match setting.shape {
        Shape::Drawn { .. } if setting.words.is_empty() => {
            drawn(size, "", board.cells().map(|cell| (cell, "#".into())))
        }
        Shape::Drawn { .. } => in_words(&boxed(setting, &board)),
        _ => in_words(&setting),
    };
    Ok(draft.written(&board, labels.as_deref()))
}

/// No words can follow a grid in a file, so a drawn board that has some becomes its box, with holes.
fn boxed(mut setting: Setting, board: &Board) -> Setting {
    setting.shape = Shape::Rectangle { files: board.files() as u64, ranks: board.ranks() as u64 };
    if !board.is_full() {
        let holes = board.box_cells().filter(|&cell| !board.contains(cell)).map(CellTerm::Cell);
        setting.words.insert(WITHOUT.name(), Value::Cells(CellSet(holes.collect())));
    }
    setting
}

/// Cells go by their own names, since a file's board is read before its labels.
fn in_words(setting: &Setting) -> String {
    let given = PUZZLE.all_words().filter_map(|word| setting.words.get_key_value(word.name()));
    given.fold(shape_word(&setting.shape), |text, (word, value)| format!("{text} {word}{value}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Cell, Form};

    fn reopened(problem: &Problem) -> Problem {
        let files = holding(problem.puzzle_file().unwrap());
        Problem::from_source(Source { problem: UNSAVED.into(), files }).unwrap()
    }

    /// All that the count depends on, and all that is drawn.
    fn essence(problem: &Problem) -> impl PartialEq + std::fmt::Debug + use<> {
        let (family, mut matrix) = (problem.family(), Vec::new());
        let encoding = family.encode().unwrap();
        crate::families::dlx::write(&encoding.matrix, "", &mut matrix).unwrap();
        let title = problem.title().map(str::to_owned);
        (String::from_utf8(matrix), encoding.left_out, family.size(), family.picture(&[]), title)
    }

    #[test]
    fn a_puzzle_file_opens_as_the_same_problem() {
        for phrase in [
            "endless-chain",
            "calendar",
            "calendar without dec,25",
            "calendar torus gaps 2 fixed",
            "pack tetrominoes+O4:2..+I2:0..2+L3:any 5x4 one-sided tatami with O4:a1-a2-b1-b2",
            "pack squares:fewest+SQ1:2 5x4 without corners",
            "pack S4:most aztec:3",
            "pack tests/inputs/pieces.txt:2 5x4 fault-free",
            "tests/formats/puzzle-1.toml",
        ] {
            let problem = Problem::parse(phrase).unwrap();
            assert_eq!(essence(&reopened(&problem)), essence(&problem), "{phrase}");
            let name = &problem.drawn_pieces().unwrap()[0];
            let same = problem.redrawn(&name.name, &Redrawing::Form(name.form.clone())).unwrap();
            assert_eq!(essence(&same), essence(&problem), "{phrase}");
        }
    }

    #[test]
    fn every_drawing_and_any_text_is_read_back_as_it_was() {
        let text = "name = \"'''\\\"\\\"\\\"\\n\\u001b\\\\\"\nboard = '3x3'\npiece = [{ name = '\"#\\', shape = '#' }]";
        let files = holding(text.into());
        let problem = Problem::from_source(Source { problem: UNSAVED.into(), files }).unwrap();
        for bits in 1..512 {
            let cells = (0..9).filter(|bit| bits >> bit & 1 == 1).map(|bit| Cell::new(bit / 3, bit % 3));
            let form = Form::new(cells.collect(), Vec::new());
            let redrawn = problem.redrawn("\"#\\", &Redrawing::Form(form.clone())).unwrap();
            let [piece] = &redrawn.drawn_pieces().unwrap()[..] else { panic!("{form:?}") };
            assert_eq!((&piece.form, redrawn.title(), redrawn.notes()), (&form, problem.title(), &[][..]));
        }
    }

    #[test]
    fn a_piece_that_changes_loses_its_clues_alone() {
        let problem = Problem::parse("pack L3:2+I2 4x2 with L3:a1-a2-b1,I2:d1-d2").unwrap();
        let after = |redrawing| problem.redrawn("I2", &redrawing).unwrap().to_string();
        assert_eq!(after(Redrawing::Remove), "(unsaved).toml with L3:a1-a2-b1");
        assert_eq!(after(Redrawing::Copies(1)), "(unsaved).toml with I2:d1-d2,L3:a1-a2-b1");
    }
}
