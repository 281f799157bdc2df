//! A solution as one JSON object on one line.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Numbering;
use crate::base::sorting::{Arrange, collect_tree};
use crate::base::wording::printable_json;
use crate::geometry::{Cell, LinkKind, Marking, Picture};
use crate::model::Placement;
use crate::puzzles::{Family, Medium, Notation};
use crate::search::Solution;

#[derive(Serialize)]
struct Record<'a> {
    problem: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    partial: bool,
    number: u128,
    numbering: &'static str,
    symmetry: String,
    /// The tag under its split's key, if there is one.
    #[serde(flatten)]
    tag: BTreeMap<&'static str, &'static str>,
    line: String,
    #[serde(flatten)]
    content: Content<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content<'a> {
    Men {
        cells: Vec<String>,
        guarded: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        gaps: Option<Vec<String>>,
    },
    Tiles {
        pieces: Vec<Piece<'a>>,
        gaps: Vec<String>,
        /// The sides of each cell that the chain crosses, as a puzzle file writes them.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        links: BTreeMap<String, String>,
        /// The letter of each cell's colour, or the letters of its edges clockwise.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        marks: BTreeMap<String, String>,
    },
    Route {
        /// In the order in which they are visited.
        cells: Vec<String>,
        closed: bool,
    },
    Options {
        options: &'a [String],
    },
}

#[derive(Serialize)]
struct Piece<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    cells: Vec<String>,
}

pub fn record(
    problem: &str,
    family: &dyn Family,
    numbering: Numbering,
    number: u128,
    solution: &Solution,
    partial: bool,
) -> String {
    let picture = family.picture(&solution.placements);
    let record = Record {
        problem,
        partial,
        number,
        numbering: numbering.noun(),
        symmetry: solution.label.symmetry.to_string(),
        tag: collect_tree(solution.label.tag.map(|tag| (tag.split.key, tag.name()))),
        line: family.write(Notation::Line, &solution.placements),
        content: content(family, &picture, &solution.placements),
    };
    printable_json(&serde_json::to_string(&record).expect("every key is a string"))
}

fn content<'a>(family: &dyn Family, picture: &'a Picture, placements: &[Placement]) -> Content<'a> {
    let (medium, gaps) = (family.facts().medium, || names(family.placements().gaps(placements)));
    if medium == Medium::Lines {
        return Content::Options { options: &picture.text };
    }
    if medium == Medium::Route {
        let cells = picture.marks.numbered.iter().map(Cell::to_string).collect();
        return Content::Route { cells, closed: picture.marks.ends.is_empty() };
    }
    if medium == Medium::Men {
        let men = picture.men.iter();
        let guarded = names(men.clone().filter(|man| man.guarded).map(|man| man.cell).collect());
        return Content::Men {
            cells: names(men.map(|man| man.cell).collect()),
            guarded,
            gaps: family.facts().places_gaps.then(gaps),
        };
    }
    let mut tiles: Vec<_> = picture.tiles.iter().collect();
    tiles.arrange_by_key(|tile| &tile.cells);
    let pieces =
        tiles.iter().map(|tile| Piece { name: tile.name.as_deref(), cells: names(tile.cells.clone()) });
    let link = |marking: Marking| {
        let (side, kind) = marking.link()?;
        Some(if kind == LinkKind::Flat { ['N', 'E', 'S', 'W'] } else { ['n', 'e', 's', 'w'] }[side as usize])
    };
    let (links, marks) = (by_cell(picture, link), by_cell(picture, |marking| marking.mark.letter()));
    Content::Tiles { pieces: pieces.collect(), gaps: gaps(), links, marks }
}

fn names(mut cells: Vec<Cell>) -> Vec<String> {
    cells.sort_unstable();
    cells.iter().map(Cell::to_string).collect()
}

/// The letters of each cell's markings, in order.
fn by_cell(picture: &Picture, letter: impl Fn(Marking) -> Option<char>) -> BTreeMap<String, String> {
    let mut markings = picture.markings.clone();
    markings.arrange();
    let mut words: BTreeMap<String, String> = BTreeMap::new();
    for (cell, letter) in markings.into_iter().filter_map(|marking| Some((marking.cell, letter(marking)?))) {
        words.entry(cell.to_string()).or_default().push(letter);
    }
    words
}
