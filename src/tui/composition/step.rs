//! A step of slow motion, in a picture and in words.

use super::card::{Card, shortened};
use crate::geometry::{Cell, Figure, Picture, cell_list};
use crate::model::Placement;
use crate::puzzles::{Family, Medium};
use crate::runtime::explore::{Move, MoveKind};
use crate::tui::canvas::Overlay;
use crate::tui::theme::Theme;

/// The position, and what the step did. It marks the cells of that, unless it is given an overlay.
pub fn card(
    family: &dyn Family,
    step: &Move,
    overlay: impl Fn(&Picture) -> Option<Overlay>,
    theme: Theme,
) -> (Card, String) {
    let (mut picture, mut fresh) = (family.picture(&step.placements), Vec::new());
    let words = match &step.change {
        MoveKind::Starts => "the start".into(),
        MoveKind::Places(placement) | MoveKind::Lifts(placement) => {
            fresh = family.cells(*placement);
            let verb = if matches!(step.change, MoveKind::Places(_)) { "places" } else { "lifts" };
            // The name of a route's move already says where it is.
            let cell = fresh.first().filter(|_| family.facts().medium != Medium::Route);
            let place = cell.map(|cell| format!(" at {cell}")).unwrap_or_default();
            format!("{verb} {}{place}", name(family, *placement))
        }
        MoveKind::Lacks(ways) => {
            picture.marks.faults = failed_cells(family, &picture, ways);
            failure(family, &picture.marks.faults, ways)
        }
        MoveKind::FallsShort => "no room for more".into(),
        MoveKind::BreaksRule => "complete, but breaks a rule".into(),
        MoveKind::Solves => "a solution".into(),
        MoveKind::Finishes => "the end".into(),
    };
    let overlay = overlay(&picture).unwrap_or_else(|| Overlay::Fresh(fresh.into_iter().collect()));
    (Card::new(picture, overlay, theme), words)
}

/// What a placement puts down.
fn name(family: &dyn Family, placement: Placement) -> String {
    let (cells, Picture { tiles, men, .. }) = (family.cells(placement), family.picture(&[placement]));
    let tile = tiles.into_iter().find(|tile| tile.cells == cells).and_then(|tile| tile.name);
    match (family.facts().medium, tile, men.iter().find(|man| cells.contains(&man.cell))) {
        (Medium::Lines, ..) => format!("option {}", family.placements().name(placement)),
        (Medium::Route, ..) => family.placements().name(placement),
        (Medium::Tiles(noun), ..) => format!("a {noun}"),
        (_, Some(name), _) => shortened(&name),
        (.., Some(man)) => match man.figure {
            Figure::King => "a king".into(),
            Figure::Queen => "a queen".into(),
            Figure::Rook => "a rook".into(),
            Figure::Bishop => "a bishop".into(),
            Figure::Knight => "a knight".into(),
            Figure::Pawn => "a pawn".into(),
            Figure::Fairy(letter) => letter.into(),
        },
        _ => "a gap".into(),
    }
}

/// The cells that each of the ways would have covered or guarded. Of those, the ones that no man guards yet
/// are to blame, and if there are none it is a line with no room for its piece.
fn failed_cells(family: &dyn Family, picture: &Picture, ways: &[Placement]) -> Vec<Cell> {
    let reach = |cells: Vec<Cell>| -> Vec<Cell> {
        cells
            .into_iter()
            .flat_map(|cell| family.guards(&picture.men, cell).into_iter().chain([cell]))
            .collect()
    };
    let shared = |mut all: Vec<Cell>, other: Vec<Cell>| {
        all.retain(|cell| other.contains(cell));
        all
    };
    let reaches = ways.iter().map(|&way| reach(family.cells(way))).filter(|cells| !cells.is_empty());
    let all = reaches.reduce(shared).unwrap_or_default();
    let guarded: Vec<Cell> =
        picture.men.iter().flat_map(|man| family.guards(&picture.men, man.cell)).collect();
    let is_tiled = |cell: &Cell| picture.tiles.iter().any(|tile| tile.cells.contains(cell));
    let bare: Vec<Cell> =
        all.iter().copied().filter(|cell| !guarded.contains(cell) && !is_tiled(cell)).collect();
    if bare.is_empty() && family.facts().medium == Medium::Men { all } else { bare }
}

fn failure(family: &dyn Family, cells: &[Cell], ways: &[Placement]) -> String {
    let is_way = |cell: &Cell| ways.iter().any(|&way| family.cells(way).contains(cell));
    let (first, last) = (cells.iter().min().copied(), cells.iter().max().copied());
    match (family.facts().medium, first, ways.first()) {
        (Medium::Men, Some(_), _)
            if cells.len() > 1 && cells.len() == ways.len() && cells.iter().all(is_way) =>
        {
            format!("no place left in {}", cell_list(first.into_iter().chain(last), ".."))
        }
        (Medium::Men, Some(cell), _) => format!("nothing left to guard {cell}"),
        (Medium::Route, Some(cell), _) => format!("no move left at {cell}"),
        (_, Some(cell), _) => format!("nothing left fits {cell}"),
        (Medium::NamedTiles, None, Some(&way)) => format!("no place left for {}", name(family, way)),
        _ => "a dead end".into(),
    }
}
