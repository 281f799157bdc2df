//! Pieces, their numbers of copies, and which is the mirror image of which.

use std::collections::BTreeMap;

use super::polyform::Polyform;
use crate::base::error::{Error, Result};
use crate::base::sorting::{Arrange, grouped};
use crate::base::wording::quoted;
use crate::geometry::{Cell, Lattice, Turn};
use crate::puzzles::words::Range;

/// The most copies of a piece that can be asked for.
pub const MAX_COPIES: u32 = 1_000_000;
pub const MAX_PIECE_AREA: usize = 1_000;

/// The form on a board's lattice, unless it is of other cells. `word` names it.
pub fn on_lattice(form: Polyform, word: &str, lattice: Lattice) -> Result<Polyform> {
    let own = form.lattice();
    form.on(lattice).ok_or_else(|| {
        Error::invalid(format!("{} is made of {own}, and the board of {lattice}", quoted(word)))
    })
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub name: String,
    pub copies: Range,
    pub form: Polyform,
    /// Whether its copies count towards the optimum.
    pub is_optimised: bool,
}

impl Piece {
    /// The one piece of `dominoes`, which has no name. It is drawn along a rank.
    pub fn unnamed_domino(lattice: Lattice) -> Self {
        let form = Polyform::blank(lattice, [Cell::A1, Cell::new(1, 0)]);
        Self { name: String::new(), copies: Range::ANY, form, is_optimised: false }
    }

    pub fn is_unnamed(&self) -> bool {
        self.name.is_empty()
    }

    pub fn is_domino(&self) -> bool {
        self.form.area() == 2 && self.form.is_connected() && !self.form.has_marks()
    }
}

/// The pieces in the order of their names: those of one name added up, and those with no copies left out.
pub fn gathered(pieces: impl IntoIterator<Item = Piece>) -> Vec<Piece> {
    let merged = |known: Piece, more: Piece| Piece {
        copies: known.copies + more.copies,
        is_optimised: known.is_optimised || more.is_optimised,
        ..known
    };
    let used = pieces.into_iter().filter(|piece| piece.copies.most > 0);
    let named = grouped(used.map(|piece| (piece.name.clone(), piece)));
    named.into_iter().filter_map(|(_, alike)| alike.into_iter().reduce(merged)).collect()
}

/// The piece that a turn makes of each piece, if it maps the set to itself. `forms` has each one's poses, in order.
///
/// A piece that cannot be turned so needs a partner that lies that way, with as many copies. Where several would
/// do, they pair off in order; any other pairing only renames pieces, and so gives the same counts.
pub fn partners(pieces: &[Piece], forms: &[Vec<Polyform>], turn: Turn) -> Option<Vec<usize>> {
    let mut partners = vec![0; pieces.len()];
    let mut alike: BTreeMap<(&[Polyform], Range, bool), Vec<usize>> = BTreeMap::new();
    for (index, piece) in pieces.iter().enumerate() {
        alike.entry((&forms[index], piece.copies, piece.is_optimised)).or_default().push(index);
    }
    for (&(poses, copies, is_optimised), these) in &alike {
        let mut turned: Vec<Polyform> = poses.iter().map(|pose| pose.turned(turn)).collect();
        turned.arrange();
        let those =
            alike.get(&(&turned[..], copies, is_optimised)).filter(|those| those.len() == these.len())?;
        these.iter().zip(those).for_each(|(&piece, &partner)| partners[piece] = partner);
    }
    Some(partners)
}
