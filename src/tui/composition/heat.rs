//! Heat maps: from each placement's share of the solutions to each cell's or each domino's.
//!
//! No solution has two placements on one cell, so the shares of those on a cell add up.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::card::{Art, Card, shortened};
use crate::base::sorting::{Arrange, grouped};
use crate::geometry::{Board, Cell, Picture, Step};
use crate::model::Placement;
use crate::plan::Share;
use crate::puzzles::{Family, Medium};
use crate::runtime::explore::Heat;
use crate::tui::canvas::{HeatRange, Overlay};
use crate::tui::numbers::percent;
use crate::tui::theme::Theme;

/// The most options of an exact cover that are listed.
const MAX_OPTIONS: usize = 100_000;
/// A sum of shares this near to 1 falls short only by rounding.
const ROUNDING: f64 = 1e-13;

type Shares = [(Placement, Share)];

/// One of the maps that a problem has, and what it measures.
pub fn card(family: &dyn Family, heat: &Heat, layer: i32, theme: Theme) -> (Vec<Card>, Vec<String>) {
    let mut bare = family.picture(&[]);
    let shares = &heat.shares[..];
    let Some(board) = family.board() else {
        return (vec![options(family, shares)], vec!["how often each option is chosen".into()]);
    };
    let (overlay, remark) = match family.facts().medium {
        Medium::Men | Medium::Lines => {
            (cells(family, shares, &bare), "how often each cell is occupied".into())
        }
        Medium::Route => (heat_of_moves(family, heat, &mut bare), "how often each move is made".into()),
        Medium::Tiles(noun) => (joins(family, board, shares), format!("how often each {noun} is used")),
        Medium::NamedTiles => {
            let named = |&(placement, share)| Some((piece_name(family, placement)?, (placement, share)));
            packing(family, board, shares, &grouped(shares.iter().filter_map(named)), layer)
        }
    };
    (vec![Card::new(bare, overlay, theme)], vec![remark])
}

/// Gives a picture every move that some route makes in place of its own lines, and returns their shares.
pub fn heat_of_moves(family: &dyn Family, heat: &Heat, picture: &mut Picture) -> Overlay {
    let mut used: Vec<(Placement, Share)> = heat.shares.clone();
    used.retain(|&(placement, share)| share != Share::Never && !family.cells(placement).is_empty());
    used.arrange_by(|one, other| one.1.fraction().total_cmp(&other.1.fraction()));
    let pinned = family.picture(&[]).lines;
    picture.lines.clear();
    for &(placement, _) in &used {
        let lines = family.picture(&[placement]).lines;
        picture.lines.push(*lines.iter().find(|line| !pinned.contains(line)).unwrap_or(&lines[0]));
    }
    picture.marks = Default::default();
    let (_, range) = summed(used.iter().copied());
    Overlay::Lines { shares: used.into_iter().map(|(_, share)| share).collect(), range }
}

/// How often the piece of this name covers each cell or, where all tiles are alike, each pair of cells.
pub fn heat_overlay(family: &dyn Family, heat: &Heat, piece: &str) -> Overlay {
    let mut shares = heat.shares.clone();
    match (family.facts().medium, family.board()) {
        (Medium::Tiles(_), Some(board)) => return joins(family, board, &shares),
        (Medium::NamedTiles, _) => shares.retain(|&(it, _)| piece_name(family, it).as_deref() == Some(piece)),
        _ => {}
    }
    cells(family, &shares, &family.picture(&[]))
}

fn piece_name(family: &dyn Family, placement: Placement) -> Option<String> {
    let cells = family.cells(placement);
    family.picture(&[placement]).tiles.into_iter().find(|tile| tile.cells == cells)?.name
}

/// A packing's maps: its gaps if it leaves any, then each piece if there are several, then its joins.
fn packing(
    family: &dyn Family,
    board: &Board,
    shares: &Shares,
    pieces: &[(String, Vec<(Placement, Share)>)],
    layer: i32,
) -> (Overlay, String) {
    let bare = Picture::of(board);
    let gaps = gaps(family, board, shares);
    let full = gaps.iter().all(|&(_, share)| share == Share::Never);
    let named = if pieces.len() > 1 { pieces.len() } else { 0 };
    let layer = layer.rem_euclid((usize::from(!full) + named + 1) as i32) as usize;
    match layer.checked_sub(usize::from(!full)).map(|at| pieces[..named].get(at)) {
        None => {
            let (shares, range) = summed(gaps);
            (Overlay::Cells { shares, range }, "how often each cell is a gap".into())
        }
        Some(Some((name, shares))) => {
            (cells(family, shares, &bare), format!("how often {} covers a cell", shortened(name)))
        }
        Some(None) => (joins(family, board, shares), "how often a piece joins cells".into()),
    }
}

fn cells(family: &dyn Family, shares: &Shares, bare: &Picture) -> Overlay {
    let used = on_cells(family, shares);
    let (shares, range) = summed(used.chain(bare.men.iter().map(|man| (man.cell, Share::Always))));
    Overlay::Cells { shares, range }
}

/// How often each cell is left empty.
fn gaps(family: &dyn Family, board: &Board, shares: &Shares) -> Vec<(Cell, Share)> {
    let (covered, _) = summed(on_cells(family, shares));
    let gap = |cell: Cell| match covered.get(&cell) {
        None | Some(Share::Never) => Share::Always,
        Some(Share::Some(share)) => Share::Some(1.0 - share),
        Some(Share::Always) => Share::Never,
    };
    board.cells().map(|cell| (cell, gap(cell))).collect()
}

fn on_cells(family: &dyn Family, shares: &Shares) -> impl Iterator<Item = (Cell, Share)> {
    shares
        .iter()
        .flat_map(|&(placement, share)| family.cells(placement).into_iter().map(move |cell| (cell, share)))
}

fn joins(family: &dyn Family, board: &Board, shares: &Shares) -> Overlay {
    let mut used: Vec<((Cell, Step), Share)> = Vec::new();
    for &(placement, share) in shares {
        let cells = family.cells(placement);
        let joined = |&(cell, side): &(Cell, Step)| {
            board.step(cell, side).is_some_and(|next| next != cell && cells.contains(&next))
        };
        used.extend(
            cells
                .iter()
                .flat_map(|&cell| board.sides(cell).iter().map(move |&side| (cell, side)))
                .filter(joined)
                .map(|join| (join, share)),
        );
    }
    let (shares, range) = summed(used);
    Overlay::Dominoes { shares, range }
}

/// The shares under each key added up, and the range of the sums.
fn summed<K: Eq + Hash>(used: impl IntoIterator<Item = (K, Share)>) -> (FxHashMap<K, Share>, HeatRange) {
    let mut sums: FxHashMap<K, Share> = FxHashMap::default();
    for (key, share) in used {
        let sum = sums.entry(key).or_insert(Share::Never);
        *sum = match (*sum, share) {
            (Share::Never, share) | (share, Share::Never) => share,
            (Share::Some(a), Share::Some(b)) if a + b < 1.0 - ROUNDING => Share::Some(a + b),
            _ => Share::Always,
        };
    }
    let between =
        sums.values().filter_map(|share| if let Share::Some(share) = share { Some(*share) } else { None });
    let range = HeatRange {
        low: between.clone().reduce(f64::min).unwrap_or(0.0),
        high: between.reduce(f64::max).unwrap_or(1.0),
    };
    (sums, range)
}

fn options(family: &dyn Family, shares: &Shares) -> Card {
    let mut shares = shares.to_vec();
    shares.arrange_by(|a, b| b.1.fraction().total_cmp(&a.1.fraction()));
    let line = |&(placement, share): &(Placement, Share)| {
        format!("{:>6}  {}", percent(share), shortened(&family.picture(&[placement]).text.concat()))
    };
    Card { art: Art::Lines(shares.iter().take(MAX_OPTIONS).map(line).collect()), label: "" }
}
