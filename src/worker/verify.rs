//! A second count by another route, with no symmetry pruning.

use num_bigint::BigUint;

use crate::error::Result;
use crate::family::{Family, Recount, Size};
use crate::input::plural;
use crate::search::{Census, Control, Flow, Keep, Position};

/// How a recount differs from the census, or `None` if it agrees.
///
/// A claimed optimum is checked too: every better number of pieces must have no solution.
pub fn verify(
    family: &dyn Family,
    census: &Census,
    searched: bool,
    control: &Control,
) -> Result<Option<String>> {
    let sizes: Vec<Option<u32>> = match family.size() {
        Size::Unasked => vec![None],
        Size::Exactly(pieces) => vec![Some(pieces)],
        Size::Fewest { low, high } => (low..=census.pieces.unwrap_or(high)).map(Some).collect(),
        Size::Most { low, high } => (census.pieces.unwrap_or(low)..=high).rev().map(Some).collect(),
    };
    for pieces in sizes {
        let expected = if pieces == census.pieces { &census.all.total } else { &BigUint::ZERO };
        let found = recount(family, pieces, searched, control)?;
        if found != *expected {
            let size = pieces.map(|pieces| format!(" with {}", plural(pieces, "piece"))).unwrap_or_default();
            return Ok(Some(format!("the count is {expected}{size}, but the recount is {found}")));
        }
    }
    Ok(None)
}

fn recount(family: &dyn Family, pieces: Option<u32>, searched: bool, control: &Control) -> Result<BigUint> {
    match family.recount(pieces, searched, control)? {
        Recount::Total(total) => Ok(total),
        Recount::Search(search) => {
            let mut position = Position::start();
            position.walk(&*search, Keep::Nothing, control, |position, _| {
                control.report(1.0 - position.share_left());
                Flow::Continue(())
            })?;
            Ok(position.tally.labels().map(|(_, solutions)| solutions).sum())
        }
    }
}
