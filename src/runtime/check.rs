//! Judging an arrangement as a person gives it, for the command line and the explorer alike.

use std::num::NonZeroUsize;

use super::pool::Pool;
use crate::base::error::{Error, Result};
use crate::formats::reading::{self, FirstRank};
use crate::model::Size;
use crate::puzzles::{Family, Medium, Outcome, Verdict};

/// The verdict on the arrangement in a text, and a note for each line that was passed over.
pub fn check(family: &dyn Family, text: &str, first_rank: FirstRank) -> Result<(Verdict, Vec<String>)> {
    // Working out a tiling's pieces is a search, which needs the deep stack of a pool's thread.
    let (verdict, notes) = Pool::new(Some(NonZeroUsize::MIN))?.run(|| match family.board() {
        None => Ok((family.check(text)?, Vec::new())),
        Some(board) => reading::without_remarks(
            text,
            board,
            matches!(family.facts().medium, Medium::Tiles(_) | Medium::NamedTiles),
            |block| family.check(&reading::with_ranks_from_one(block, first_rank, board)?),
        ),
    })?;
    // A command that failed leaves an empty text, which must not pass for its answer.
    if reading::is_blank(text) && !asks_for_nothing(family, &verdict, text) {
        return Err(Error::invalid("the solution is empty"));
    }
    Ok((verdict, notes))
}

/// Whether the problem allows a solution with no pieces, on which this is the verdict.
fn asks_for_nothing(family: &dyn Family, verdict: &Verdict, text: &str) -> bool {
    let obeys_rules = matches!(verdict.outcome, Outcome::Solves { .. });
    match family.size() {
        Size::Exactly(pieces) => pieces == 0,
        Size::Most { high: 0, .. } => obeys_rules,
        // An empty line is how `line` writes such a solution, and is not what a failed command leaves.
        Size::Fewest { .. } | Size::Most { .. } => obeys_rules && text == "\n",
        Size::Unasked => obeys_rules,
    }
}
