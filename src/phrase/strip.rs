//! Phrases in which only the board's length grows with `n`, and boards with no cells at all.

use super::template::instantiate;
use super::{Problem, parse};
use crate::base::error::{Error, Result};
use crate::base::files::Files;
use crate::base::wording::quoted;
use crate::geometry::{Cell, CellSet, CellTerm, Shape};
use crate::puzzles::words::{Amount, GAPS, Phrase, Range, Setting, Value, WITHOUT};

/// A problem whose rules are the same all along the board, apart from its two ends.
pub struct Strip {
    phrase: Phrase,
    files: Files,
    /// Whether it is the number of files that grows.
    pub grows_in_files: bool,
    pub width: u64,
    /// Every cell that the phrase names is within this of an end.
    pub margin: u32,
    /// Whether dark and light cells differ, so that the rules repeat only every two lines.
    pub is_chequered: bool,
}

impl Strip {
    /// Fails unless exactly one side of the board grows with `n`. Returns `None` if the rules also change with `n`,
    /// or differ along the board.
    pub fn of(template: &str) -> Result<Option<Self>> {
        let mut files = Files::default();
        let mut at = |n| parse::parse(&instantiate(template, n)?, &mut files);
        let phrase = at(100)?;
        let next = at(101)?;
        let (grows_in_files, width) = match (sides(&phrase), sides(&next)) {
            (Some([files, ranks]), Some([more, same])) if files < more && ranks == same => (true, ranks),
            (Some([files, ranks]), Some([same, more])) if ranks < more && files == same => (false, files),
            _ => {
                let template = quoted(template);
                return Err(Error::invalid(format!(
                    "{template} is not a strip; put n in just one side of the board, as in 'dominoes 4xn'"
                )));
            }
        };
        let mut named = Vec::new();
        let mut is_chequered = false;
        for value in phrase.setting()?.words.values() {
            match value {
                Value::Nothing | Value::Amount(_) => {}
                Value::Tiles(tiles) => named.extend(tiles.iter().flat_map(|tile| &tile.cells)),
                Value::Cells(CellSet(terms)) => {
                    for term in terms {
                        match *term {
                            CellTerm::Cell(cell) => named.push(cell),
                            CellTerm::Box(corners) => named.extend(corners),
                            CellTerm::Dark | CellTerm::Light => is_chequered = true,
                            CellTerm::Border | CellTerm::Corners | CellTerm::Corner { .. } => {}
                            CellTerm::Diagonal | CellTerm::Centre => return Ok(None),
                        }
                    }
                }
            }
        }
        let along = |cell: Cell| if grows_in_files { cell.file } else { cell.rank };
        let margin = named.into_iter().map(along).max().unwrap_or(0) as u32 + 1;
        let is_steady = with_sides(&phrase, [1, 1]) == with_sides(&next, [1, 1]);
        Ok(is_steady.then_some(Self { phrase, files, grows_in_files, width, margin, is_chequered }))
    }

    pub fn of_length(&self, length: u64) -> Result<Problem> {
        let sides = if self.grows_in_files { [length, self.width] } else { [self.width, length] };
        Problem::of(with_sides(&self.phrase, sides), self.files.clone())
    }
}

impl Problem {
    /// Parses one term of a sequence, and also returns whether its board has no cells. No problem can be built on
    /// such a board, so the one returned is then a cell larger each way, and serves only to give the rules and the
    /// group.
    pub(crate) fn in_sequence(phrase: &str) -> Result<(Self, bool)> {
        let mut files = Files::default();
        let phrase = parse::parse(phrase, &mut files)?;
        let is_all_holes = || {
            let setting = phrase.setting.as_ref()?;
            let outline = phrase.setting.as_ref()?.outline().ok()?;
            Some(setting.cells(&WITHOUT, &outline).ok()??.len() == outline.len())
        };
        let Some(sides) = sides(&phrase).filter(|sides| sides.contains(&0) || is_all_holes() == Some(true))
        else {
            return Ok((Self::of(phrase, files)?, false));
        };
        let mut larger = with_sides(&phrase, sides.map(|side| side + 1));
        if let Some(Setting { words, .. }) = &mut larger.setting {
            let is_named = |term: &CellTerm| matches!(term, CellTerm::Cell(_) | CellTerm::Box(_));
            for (word, value) in &*words {
                if matches!(value, Value::Tiles(_))
                    || matches!(value, Value::Cells(CellSet(terms)) if terms.iter().any(is_named))
                {
                    return Err(Error::invalid(format!(
                        "the cells after '{word}' are off a board with no cells"
                    )));
                }
            }
            words.retain(|_, value| !matches!(value, Value::Cells(_)));
            // With gaps, even a set of no pieces makes sense.
            if phrase.kind.word(GAPS.name()).is_some() && phrase.kind.optimum.is_none() {
                words.entry(GAPS.name()).or_insert(Value::Amount(Amount::Range(Range::ANY)));
            }
        }
        Ok((Self::of(larger, files)?, true))
    }
}

/// The files and ranks of a rectangle, or of the diamond of order 0.
fn sides(phrase: &Phrase) -> Option<[u64; 2]> {
    match phrase.setting.as_ref()?.shape {
        Shape::Rectangle { files, ranks } => Some([files, ranks]),
        Shape::Aztec(0) => Some([0, 0]),
        Shape::Aztec(_) | Shape::Drawn { .. } => None,
    }
}

fn with_sides(phrase: &Phrase, [files, ranks]: [u64; 2]) -> Phrase {
    let resized = |setting: &Setting| Setting { shape: Shape::Rectangle { files, ranks }, ..setting.clone() };
    Phrase { setting: phrase.setting.as_ref().map(resized), ..phrase.clone() }
}
