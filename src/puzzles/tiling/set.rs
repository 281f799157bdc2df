//! The SET of a phrase: `pentominoes+O4`, `Y5:any`, `pieces.txt`.

use std::fmt;

use super::drawn_set;
use super::named::{self, NamedForm, PieceFamily};
use super::piece::{MAX_COPIES, MAX_PIECE_AREA, Piece, on_lattice};
use super::polyform::Polyform;
use super::rules::Freedom;
use crate::base::error::{Error, Result};
use crate::base::files::{Files, STANDARD_INPUT};
use crate::base::wording::{did_you_mean, quoted};
use crate::formats::reading::drawing;
use crate::geometry::{Board, Lattice};
use crate::puzzles::words::Amount;
use rustc_hash::FxHashMap;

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
    Piece(String, Polyform),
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

    /// The lattice that the pieces settle. Polyominoes settle none, since they may also lie in a box.
    pub fn lattice(&self, files: &mut Files) -> Option<Lattice> {
        let lattice = |term: &Term| match &term.name {
            Name::Family(family) => Some(family.lattice),
            Name::Piece(_, form) => Some(form.lattice()),
            Name::File(file) => drawing::evident_lattice(files.read(file).ok()?),
            Name::Squares | Name::Bars => None,
        };
        self.0.iter().filter_map(lattice).find(|&lattice| lattice != Lattice::Squares)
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
        freedom: Freedom,
        files: &mut Files,
    ) -> Result<(Vec<Piece>, Vec<String>)> {
        let (mut pieces, mut notes) = (Vec::new(), Vec::new());
        let mut file_of_piece = FxHashMap::default();
        for term in &self.0 {
            let forms = match &term.name {
                Name::Family(family) => family.members(!freedom.flips),
                Name::Squares => fitting(named::square, board),
                Name::Bars => fitting(named::bar, board),
                // Once it can be turned, 3x2 is the same piece as 2x3.
                Name::Piece(name, _)
                    if freedom.turns
                        && let Some(mut sides) = named::sides(name) =>
                {
                    sides.sort_unstable();
                    Vec::from_iter(named::block(&sides))
                }
                Name::Piece(name, form) => vec![(name.clone(), form.clone())],
                Name::File(file) => {
                    let (forms, more_notes) = drawn_set::read(file, files.read(file)?, board.lattice())?;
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
            for (name, form) in forms {
                pieces.push(Piece {
                    name,
                    copies,
                    form: on_lattice(form, &term.to_string(), board.lattice())?,
                    is_optimised,
                });
            }
        }
        Ok((pieces, notes))
    }
}

/// The piece of each size, up to the first that fits nowhere or is past the limit, which the packing then refuses.
///
/// On hexagons and triangles it gives just the first, which is then refused as a piece of the wrong cells.
fn fitting(piece: fn(i32) -> NamedForm, board: &Board) -> Vec<NamedForm> {
    let fits = |(_, form): &NamedForm| {
        let Some(form) = form.clone().on(board.lattice()) else { return form.area() == 1 };
        form.poses(false).iter().any(|pose| board.cells().any(|origin| pose.laid(board, origin).is_some()))
    };
    (1..).map(piece).take_while(|(_, form)| form.area() <= 2 * MAX_PIECE_AREA).take_while(fits).collect()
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
        if named::sides(word).is_some_and(|sides| named::block(&sides).is_none()) {
            return Err(Error::invalid(format!(
                "the piece {} must have from 1 to {MAX_PIECE_AREA} cells",
                quoted(word)
            )));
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
        hint = "; name a family such as pentominoes, soma, tetrahexes or hexiamonds, a piece such as Y5 or 2x3, or a file such as ./pieces".into();
    }
    Error::invalid(format!("{} is not a piece or a family of pieces{hint}", quoted(word)))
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
