//! Tilings drawn with walls, in any of three styles:
//!
//! ```text
//! +---+---+---+     _____     ┌───┬─┐
//! | A     |   |    |___| |    ├───┤ │
//! +---+---+   +    |___|_|    └───┴─┘
//! | B     | C |
//! +---+---+---+
//! ```
//!
//! The coordinates, or else the outermost walls, give a frame: where each cell's corners are in the
//! text. It fits only if every upright wall stands on a corner. A tile is then what the walls enclose.

mod frame;

use frame::{Frame, is_wall};
use rustc_hash::FxHashMap;

use super::coordinates::{FileLabels, leading_number};
use super::diagram::wrong_size;
use super::written_tile::{GAPS, WrittenTile, patches};
use crate::base::error::{Error, Result};
use crate::base::sorting::Arrange;
use crate::base::wording::quoted;
use crate::geometry::{Board, Cell, Side};

/// The tiles between the walls, or `None` if the text is not such a diagram.
pub fn read(text: &str, board: &Board) -> Option<Result<Vec<WrittenTile>>> {
    let (key, lines): (Vec<&str>, Vec<&str>) = text.lines().partition(|line| key_entry(line).is_some());
    let characters: Vec<Vec<char>> = lines.iter().map(|line| line.chars().collect()).collect();
    let labels =
        lines.iter().rev().filter(|line| !line.contains(is_wall)).find_map(|line| FileLabels::read(line));
    let labels = labels.filter(|labels| labels.lettered);
    let by_labels = labels.as_ref().and_then(|labels| Frame::by_labels(&lines, &characters, labels, board));
    let Some(frame) = by_labels.or_else(|| Frame::by_walls(&characters, board)) else {
        let drawn = lines.iter().filter(|line| line.contains(is_wall)).count() > 2
            && text.contains(['+', '┬', '├', '_']);
        return drawn.then(|| Err(wrong_size("has walls for another size, or they do not line up", board)));
    };
    let is_stray = |&(index, line): &(usize, &&str)| {
        !frame.spans_line(index) && line.contains(char::is_alphanumeric) && FileLabels::read(line).is_none()
    };
    if let Some((_, line)) = lines.iter().enumerate().find(is_stray) {
        return Some(Err(Error::invalid(format!("the line {} is outside the walls", quoted(line.trim())))));
    }
    let ranks: Vec<usize> = lines
        .iter()
        .filter(|line| line.contains(is_wall))
        .filter_map(|line| Some(leading_number(line)?.0))
        .collect();
    if labels.as_ref().is_some_and(|labels| {
        labels.reversed || (ranks.len() > 1 && ranks.iter().copied().eq(1..=ranks.len()))
    }) {
        return Some(Err(Error::invalid(
            "the diagram's coordinates run the wrong way; a1 is at the bottom left",
        )));
    }
    Some(match labels.map(|labels| labels.columns.len() as i32) {
        Some(files) if files != frame.size.files => Err(wrong_size(&format!("has {files} files"), board)),
        _ => enclosed(&frame, board).map(|tiles| named_by(&key, tiles)),
    })
}

/// The regions that the walls enclose, less the gaps, each with the name that is written in it.
fn enclosed(frame: &Frame, board: &Board) -> Result<Vec<WrittenTile>> {
    let is_gap = |cell: Cell| frame.word(cell).is_some_and(|word| word.chars().all(|c| GAPS.contains(c)));
    let cells: Vec<Cell> = board.cells().filter(|&cell| !is_gap(cell)).collect();
    for &cell in &cells {
        for side in Side::ALL.into_iter().filter(|&side| !frame.wall(cell, side)) {
            let beyond = board.neighbour(cell, side).filter(|&beyond| !is_gap(beyond));
            if beyond.is_none_or(|beyond| frame.wall(beyond, side.opposite())) {
                return Err(Error::invalid(format!("the wall round the piece on '{cell}' is not closed")));
            }
        }
    }
    let regions =
        board.regions(&cells, |cell, step| Side::of(step).is_some_and(|side| !frame.wall(cell, side)));
    let words: FxHashMap<Cell, String> =
        cells.iter().filter_map(|&cell| Some((cell, frame.word(cell)?))).collect();
    let chained = frame.has_chain();
    // A table rules every cell, and only its letters say which belong together.
    if regions.len() == cells.len() && words.len() == cells.len() && !chained {
        return Ok(patches(&words, board));
    }
    regions.into_iter().map(|cells| tile(cells, frame, chained)).collect()
}

fn tile(cells: Vec<Cell>, frame: &Frame, chained: bool) -> Result<WrittenTile> {
    let mut words = cells.iter().filter_map(|&cell| frame.word(cell));
    let name = words.next();
    match (&name, words.find(|word| Some(word) != name.as_ref())) {
        (Some(one), Some(other)) => Err(Error::invalid(format!(
            "the piece on '{}' is named both {} and {}; is a wall missing?",
            cells[0],
            quoted(one),
            quoted(&other)
        ))),
        _ => Ok(WrittenTile {
            links: chained.then(|| frame.links(&cells)),
            ..WrittenTile::single(name, cells)
        }),
    }
}

/// A line such as `a = "long name"` or `b = "X" in parts`: the letter, the name and whether it is in parts.
fn key_entry(line: &str) -> Option<(&str, &str, bool)> {
    let (letter, rest) = line.trim().split_once(" = \"")?;
    let (name, remark) = rest.rsplit_once('"')?;
    Some((letter, name, remark == " in parts"))
}

/// Gives the tiles their names from the key, and joins those that are parts of one.
fn named_by(key: &[&str], tiles: Vec<WrittenTile>) -> Vec<WrittenTile> {
    let entries = key.iter().filter_map(|line| key_entry(line));
    let key: FxHashMap<&str, (&str, bool)> =
        entries.map(|(letter, name, in_parts)| (letter, (name, in_parts))).collect();
    let mut first_parts: FxHashMap<&str, usize> = FxHashMap::default();
    let mut named: Vec<WrittenTile> = Vec::new();
    for mut tile in tiles {
        if let Some((&letter, &(name, in_parts))) =
            tile.name.as_deref().and_then(|letter| key.get_key_value(letter))
        {
            let place =
                if in_parts { *first_parts.entry(letter).or_insert(named.len()) } else { named.len() };
            if let Some(whole) = named.get_mut(place) {
                whole.cells.append(&mut tile.cells);
                whole.links.iter_mut().for_each(|links| links.extend(tile.links.iter().flatten()));
                continue;
            }
            tile.name = Some(name.to_owned());
            tile.may_be_several &= !in_parts;
        }
        named.push(tile);
    }
    for tile in &mut named {
        tile.cells.sort_unstable();
        tile.links.iter_mut().for_each(|links| links.arrange());
    }
    named
}
