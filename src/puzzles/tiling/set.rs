//! The SET of a phrase: `pentominoes+O4`, `Y5:any`, `pieces.txt`.

use std::collections::BTreeMap;
use std::fmt;

use super::drawn_set;
use super::named::{self, PieceFamily};
use super::piece::{MAX_COPIES, Piece};
use super::polyomino::Polyomino;
use super::puzzle::MAX_PIECE_AREA;
use crate::base::error::{Error, Result};
use crate::base::files::{Files, STANDARD_INPUT};
use crate::base::wording::{did_you_mean, quoted};
use crate::geometry::Board;
use crate::puzzles::words::Amount;

/// The most terms in a set.
const MAX_TERMS: usize = 1_000;

/// The SET of a phrase. Prints as the word that parses back to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceSet(Vec<Term>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Term {
    name: Name,
    copies: Amount,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Name {
    Family(PieceFamily),
    /// Of every size that fits.
    Squares,
    Bars,
    Piece(String, Polyomino),
    /// A file that draws pieces.
    File(String),
}

impl PieceSet {
    /// The name of every family and piece.
    pub fn names() -> Vec<String> {
        let families = named::FAMILIES.iter().map(|family| family.name.to_owned());
        families
            .chain(["squares", "bars"].map(String::from))
            .chain(named::pieces(true).map(|(name, _)| name))
            .collect()
    }

    pub fn parse(word: &str) -> Result<Self> {
        if word.split('+').count() > MAX_TERMS {
            return Err(Error::TooLarge(format!(
                "the set has more than the limit of {MAX_TERMS} names joined by '+'"
            )));
        }
        if word.split('+').any(|term| term.is_empty() || term.starts_with(':')) {
            let word = quoted(word);
            return Err(Error::invalid(format!(
                "{word} lacks a name; a set is written like pentominoes+O4:2"
            )));
        }
        let terms = word.split('+').map(Term::parse).collect::<Result<Vec<_>>>()?;
        if terms.iter().filter(|term| term.copies.is_optimum()).count() > 1 {
            return Err(Error::invalid(format!(
                "{}: only one amount can be 'fewest' or 'most'",
                quoted(word)
            )));
        }
        Ok(Self(terms))
    }

    /// The name and the copies of each term.
    pub(super) fn terms(&self) -> impl Iterator<Item = (&Name, Amount)> {
        self.0.iter().map(|term| (&term.name, term.copies))
    }

    pub fn optimum(&self) -> Option<Amount> {
        self.0.iter().map(|term| term.copies).find(|copies| copies.is_optimum())
    }

    /// The same set, with these copies in place of `fewest` or `most`.
    pub fn with_copies(&self, copies: Amount) -> Self {
        let mut set = self.clone();
        for term in set.0.iter_mut().filter(|term| term.copies.is_optimum()) {
            term.copies = copies;
        }
        set
    }

    /// The pieces of each term in turn, and notes on how any files were read.
    pub(super) fn pieces(
        &self,
        board: &Board,
        one_sided: bool,
        files: &mut Files,
    ) -> Result<(Vec<Piece>, Vec<String>)> {
        let (mut pieces, mut notes) = (Vec::new(), Vec::new());
        let mut file_of_piece = BTreeMap::new();
        for term in &self.0 {
            let forms = match &term.name {
                Name::Family(family) => family.members(one_sided),
                Name::Squares => fitting(named::square, board.files().min(board.ranks()), board),
                Name::Bars => fitting(named::bar, board.files().max(board.ranks()), board),
                Name::Piece(name, form) => vec![(name.clone(), form.clone())],
                Name::File(file) => {
                    let (forms, more_notes) = drawn_set::read(file, files.read(file)?)?;
                    notes.extend(more_notes);
                    for (name, _) in &forms {
                        let first = *file_of_piece.entry(name.clone()).or_insert(file);
                        if first != file {
                            let [first, file, name] = [first, file, name].map(|word| quoted(word));
                            return Err(Error::invalid(format!(
                                "{first} and {file} both have a piece {name}; draw each piece in a letter of its own"
                            )));
                        }
                    }
                    forms
                }
            };
            let (copies, is_optimised) = (term.copies.range(), term.copies.is_optimum());
            pieces.extend(forms.into_iter().map(|(name, form)| Piece { name, copies, form, is_optimised }));
        }
        Ok((pieces, notes))
    }
}

/// The piece of each size, up to the first that fits nowhere or is past the limit, which the packing then refuses.
fn fitting(piece: fn(i32) -> (String, Polyomino), largest: i32, board: &Board) -> Vec<(String, Polyomino)> {
    let fits = |(_, form): &(String, Polyomino)| {
        form.poses(false).iter().any(|pose| board.cells().any(|origin| pose.laid(board, origin).is_some()))
    };
    (1..=largest)
        .map(piece)
        .take_while(|(_, form)| form.area() <= 2 * MAX_PIECE_AREA)
        .take_while(fits)
        .collect()
}

impl Term {
    fn parse(term: &str) -> Result<Self> {
        // The colon in `C:\pieces.txt` is part of the name.
        let folder = term.rfind(['/', '\\']).unwrap_or(0);
        let colon = term[folder..].find(':').map(|at| folder + at);
        let (word, copies) = colon.map_or((term, "1"), |at| (&term[..at], &term[at + 1..]));
        let name = Name::parse(word)?;
        let copies = match Amount::parse(copies) {
            Some(Ok(copies)) if copies.range().last_end() <= MAX_COPIES => copies,
            _ => {
                let (copies, term) = (quoted(copies), quoted(term));
                return Err(Error::invalid(format!(
                    "{copies} in {term} is not a number of copies; give a number up to {MAX_COPIES}, a range such as 0..2, 'any', 'fewest' or 'most'"
                )));
            }
        };
        Ok(Self { name, copies })
    }
}

impl Name {
    fn parse(word: &str) -> Result<Self> {
        if word.contains(['.', '/', '\\']) || word == STANDARD_INPUT {
            return Ok(Self::File(word.to_owned()));
        }
        match word.to_ascii_lowercase().trim_end_matches('s') {
            "square" => return Ok(Self::Squares),
            "bar" => return Ok(Self::Bars),
            _ => {}
        }
        let piece = || named::piece(word).map(|(name, form)| Self::Piece(name, form));
        named::family(word).map(Self::Family).or_else(piece).ok_or_else(|| unknown(word))
    }
}

fn unknown(word: &str) -> Error {
    // A bare letter is most likely a pentomino's.
    let mut hint = match named::piece(&format!("{word}5")) {
        Some((name, _)) => format!("; did you mean '{name}'?"),
        None => did_you_mean(word, PieceSet::names().iter().map(String::as_str)),
    };
    if hint.is_empty() {
        hint = "; name a family, from trominoes to hexominoes, a letter and size such as Y5, or a file such as ./pieces".into();
    }
    Error::invalid(format!("{} is not a polyomino or a family of them{hint}", quoted(word)))
}

impl fmt::Display for PieceSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Term::to_string).collect::<Vec<_>>().join("+"))
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Name::Family(family) => f.write_str(family.name)?,
            Name::Squares => f.write_str("squares")?,
            Name::Bars => f.write_str("bars")?,
            Name::Piece(name, _) | Name::File(name) => f.write_str(name)?,
        }
        if self.copies == Amount::exactly(1) { Ok(()) } else { write!(f, ":{}", self.copies) }
    }
}
