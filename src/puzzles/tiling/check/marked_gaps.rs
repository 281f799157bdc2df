//! Gaps that a diagram of a tiling marks as it does the tiles.
//!
//! ```text
//! 1 1 2 0      a a X      a a mar
//! 0 3 2 4      X b b      14 b b
//! ```
//!
//! `0`, `X` and `mar` could each label a tile, and only the problem can tell that they do not.

use rustc_hash::FxHashMap;

use crate::base::error::Result;
use crate::base::sorting::Arrange;
use crate::formats::reading::{WrittenTile, empty_and_shared, gap_mark};
use crate::geometry::Board;
use crate::puzzles::words::Range;
use crate::puzzles::{Outcome, Verdict};

/// The verdict on the tiles as they are written; or, if they are no solution, without those that mark gaps.
///
/// `gaps` is how many the problem allows, and `names` are those of its pieces.
pub fn judge(
    tiles: Vec<WrittenTile>,
    board: &Board,
    gaps: Range,
    names: &[&str],
    judge: impl Fn(Vec<WrittenTile>) -> Result<Verdict>,
) -> Result<Verdict> {
    let without_gaps = without_gaps(&tiles, board, gaps, names);
    let verdict = judge(tiles)?;
    match (&verdict.outcome, without_gaps) {
        (Outcome::Fails(_), Some(tiles)) => judge(tiles),
        _ => Ok(verdict),
    }
}

/// The tiles less those with one mark for gaps, or else less the single cells with labels of their own,
/// if that leaves as many gaps as the problem asks for.
fn without_gaps(
    tiles: &[WrittenTile],
    board: &Board,
    gaps: Range,
    names: &[&str],
) -> Option<Vec<WrittenTile>> {
    // A diagram has one way to show gaps, so any that are blank or dotted are all that it has.
    let [empty, _] = empty_and_shared(board, tiles);
    if gaps == Range::NONE || !empty.is_empty() || tiles.iter().any(|tile| !tile.is_drawn) {
        return None;
    }
    let without = |is_gap: &dyn Fn(&WrittenTile) -> bool| {
        let is_gap = |tile: &&WrittenTile| is_gap(tile) && !names_a_piece(tile, names);
        let area: usize = tiles.iter().filter(is_gap).map(|tile| tile.cells.len()).sum();
        (area > 0 && gaps.contains(area))
            .then(|| tiles.iter().filter(|tile| !is_gap(tile)).cloned().collect())
    };
    let mark = |tile: &WrittenTile| tile.name.as_deref().and_then(gap_mark);
    let mut marks: Vec<&str> = tiles.iter().filter_map(mark).collect();
    marks.arrange();
    marks.dedup();
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    for name in tiles.iter().filter_map(|tile| tile.name.as_deref()) {
        *uses.entry(name).or_default() += 1;
    }
    let has_own_label = |tile: &WrittenTile| tile.name.as_deref().is_none_or(|name| uses[name] == 1);
    let without_mark = marks.into_iter().find_map(|gap| without(&|tile| mark(tile) == Some(gap)));
    without_mark.or_else(|| without(&|tile| tile.cells.len() == 1 && has_own_label(tile)))
}

/// Whether the tile's label is the name of a piece, or is `X` where a piece's name starts with that.
fn names_a_piece(tile: &WrittenTile, names: &[&str]) -> bool {
    let label = tile.name.as_deref().unwrap_or_default();
    names.iter().any(|name| *name == label || (label == "X" && name.starts_with('X') && tile.cells.len() > 1))
}
