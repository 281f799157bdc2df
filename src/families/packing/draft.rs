//! A packing's pieces as they are being designed, and the puzzle file that holds them.

use super::kind::{PACK, PUZZLE, set_pieces};
use super::named;
use super::piece::{Piece, gathered};
use super::polyomino::Polyomino;
use super::puzzle::Puzzle;
use super::rules::ChainRule;
use super::set::PieceSet;
use crate::board::{Form, drawn};
use crate::error::{Error, Result};
use crate::files::Files;
use crate::phrase::{Amount, Phrase, Range};

/// All of a puzzle file but its board and its labels.
pub struct Draft {
    title: Option<String>,
    flips: bool,
    turns: bool,
    chain: Option<ChainRule>,
    optimum: Option<Amount>,
    /// In the order of their names, which is that of the tray.
    pieces: Vec<Piece>,
}

/// A piece as its file draws it.
#[derive(Clone)]
pub struct DrawnPiece {
    /// This is users' text.
    pub name: String,
    pub form: Form,
    pub copies: Amount,
}

/// A change to one piece.
#[derive(Clone)]
pub enum Redrawing {
    /// It has at least one cell. A name that is new gets one copy.
    Form(Form),
    /// So many more copies, or fewer. Below 1 comes `any`.
    Copies(i32),
    Remove,
}

impl Draft {
    pub fn of(phrase: &Phrase, files: &mut Files) -> Result<Self> {
        if *phrase.kind == PUZZLE {
            let Puzzle { title, flips, turns, chain, optimum, pieces, .. } =
                Puzzle::parse(&phrase.argument, files.read(&phrase.argument)?)?;
            Ok(Self { title, flips, turns, chain, optimum, pieces: gathered(pieces) })
        } else if *phrase.kind == PACK {
            if let Some(pieces) = phrase.pieces {
                return Err(Error::invalid(format!(
                    "a puzzle file cannot hold the number of pieces in all; leave '{pieces}' out of the phrase to draw them"
                )));
            }
            let set = PieceSet::parse(&phrase.argument)?;
            let pieces = gathered(set_pieces(&set, phrase.setting()?, files)?.0);
            Ok(Self { title: None, flips: true, turns: true, chain: None, optimum: set.optimum(), pieces })
        } else {
            Err(Error::invalid(
                "only a packing, such as 'pack L3:any 6x6', has pieces to draw or to save as a puzzle",
            ))
        }
    }

    pub fn pieces(&self) -> Vec<DrawnPiece> {
        let drawn = |piece: &Piece| DrawnPiece {
            name: piece.name.clone(),
            form: piece.form.form(),
            copies: self.optimum_of(piece).unwrap_or(Amount::Range(piece.copies)),
        };
        self.pieces.iter().map(drawn).collect()
    }

    fn optimum_of(&self, piece: &Piece) -> Option<Amount> {
        if piece.is_optimised { self.optimum } else { None }
    }

    pub fn redraw(&mut self, name: &str, redrawing: &Redrawing) -> Result<()> {
        match (self.pieces.binary_search_by(|piece| piece.name.as_str().cmp(name)), redrawing) {
            (Ok(at), Redrawing::Form(form)) => self.pieces[at].form = Polyomino::of_form(form),
            (Err(at), Redrawing::Form(form)) => {
                let (name, form) = (name.to_owned(), Polyomino::of_form(form));
                self.pieces.insert(at, Piece { name, copies: Range::ONE, form, is_optimised: false });
            }
            (Ok(at), &Redrawing::Copies(by)) => {
                let piece = &mut self.pieces[at];
                (piece.copies, piece.is_optimised) = (stepped(piece.copies, by), false);
            }
            (Ok(_), Redrawing::Remove) if self.pieces.len() == 1 => {
                return Err(Error::invalid("a puzzle needs at least one piece"));
            }
            (Ok(at), Redrawing::Remove) => _ = self.pieces.remove(at),
            (Err(_), _) => return Err(Error::invalid("that piece is no longer in the tray")),
        }
        Ok(())
    }

    /// The puzzle file that has these texts for its `board` and its `labels`.
    pub fn written(&self, board: &str, labels: Option<&str>) -> String {
        let has_links = self.pieces.iter().any(|piece| piece.form.has_links());
        let chain = ChainRule::NAMED.into_iter().find(|&(_, rule)| has_links && self.chain == Some(rule));
        let keys = [
            self.title.as_deref().map(|title| entry("name", title)),
            Some(entry("board", board)),
            labels.map(|labels| entry("labels", labels)),
            (!self.flips).then(|| entry("flips", false)),
            (!self.turns).then(|| entry("turns", false)),
            chain.map(|(word, _)| entry("chain", word)),
        ];
        keys.into_iter().flatten().chain(self.pieces.iter().map(|piece| self.tables(piece))).collect()
    }

    /// Copies that a piece must have, besides the fewest or the most, take a table of their own.
    fn tables(&self, piece: &Piece) -> String {
        let table = |copies: String| {
            format!("\n[[piece]]\n{}{copies}{}", entry("name", &*piece.name), drawing(piece))
        };
        let Range { least, most } = piece.copies;
        match self.optimum_of(piece).map(|optimum| table(entry("copies", optimum.to_string()))) {
            Some(optimised) if least > 0 => table(entry("copies", least)) + &optimised,
            Some(optimised) => optimised,
            None => table(match piece.copies {
                Range::ONE => String::new(),
                Range::ANY => entry("copies", "any"),
                copies if copies.is_exact() => entry("copies", least),
                copies if copies.is_unlimited() => format!("copies = [{least}, \"any\"]\n"),
                _ => entry("copies", vec![least, most]),
            }),
        }
    }
}

/// A range keeps its least number for as long as it can.
fn stepped(copies: Range, by: i32) -> Range {
    let most = if copies.is_unlimited() { 0 } else { copies.most };
    match most.saturating_add_signed(by) {
        0 => Range::ANY,
        most if copies.is_exact() || copies.is_unlimited() => Range::exactly(most),
        most => Range { least: copies.least.min(most), most },
    }
}

fn entry(key: &str, value: impl Into<toml::Value>) -> String {
    format!("{key} = {}\n", value.into())
}

/// The `shape` or the `links` of a piece, unless its name says it all.
fn drawing(piece: &Piece) -> String {
    if named::piece(&piece.name).is_some_and(|(_, form)| form == piece.form) {
        return String::new();
    }
    let (key, between) = if piece.form.has_links() { ("links", " ") } else { ("shape", "") };
    let form = piece.form.form();
    let marks =
        form.cells.iter().copied().zip(piece.form.squares().iter().map(|square| square.sides.to_string()));
    entry(key, drawn(form.size(), between, marks))
}
