//! Packings held to brute force, to their exact covers and to published counts.

mod brute_force;
mod checks;
mod counts;
mod input;

use std::sync::Arc;

use super::model::{Packing, Rules};
use super::search::Packer;
use super::transfer::Transfer;
use super::{PieceSet, Puzzle};
use crate::board::{Board, Setting, Shape, Topology};
use crate::family::{Recount, Want};
use crate::search::{Census, Control, Keep, Position, SLICE_WORK, Search, Solution, Tally};

const ENDLESS_CHAIN: &str = include_str!("../../../assets/puzzles/endless-chain.toml");

const FREE: Rules = Rules { flips: true, gaps: 0, chain: None };
const ONE_SIDED: Rules = Rules { flips: false, ..FREE };

fn board(files: u64, ranks: u64, holes: &str) -> Board {
    let is_hole = |name: String| holes.split(',').any(|hole| hole == name);
    Board::rectangle(files, ranks).unwrap().keeping(|cell| !is_hole(cell.to_string())).unwrap()
}

fn glued(files: u64, ranks: u64, topology: Topology) -> Board {
    board(files, ranks, "").glued(topology).unwrap()
}

fn pack(set: &str, board: Board, rules: Rules) -> Arc<Packing> {
    Arc::new(Packing::new(board, PieceSet::parse(set).unwrap().pieces(!rules.flips), rules).unwrap())
}

/// A puzzle file's pieces and rules on a plain rectangle.
fn puzzle(text: &str, files: u64, ranks: u64) -> Arc<Packing> {
    let setting = Setting::plain(Shape::Rectangle { files, ranks });
    Arc::new(Puzzle::parse("puzzle.toml", text).unwrap().packing(&setting).unwrap())
}

fn run(search: &dyn Search, keep: Keep) -> (Vec<Solution>, Tally) {
    let (mut position, mut solutions) = (Position::start(), Vec::new());
    while let Some(harvest) = position.step(search, SLICE_WORK, keep) {
        solutions.extend(harvest.solutions);
    }
    (solutions, position.tally)
}

fn solutions(packing: &Arc<Packing>) -> Vec<Solution> {
    run(&Packer::new(packing.clone()), Keep::All).0
}

fn census(packing: &Arc<Packing>) -> Census {
    Census::of_tally(&run(&Packer::new(packing.clone()), Keep::Nothing).1, packing.group.order(), false)
}

/// The total and the number of classes.
fn figures(packing: &Arc<Packing>) -> (u64, u64) {
    let all = census(packing).all;
    (all.total.clone().try_into().unwrap(), all.classes().unwrap().try_into().unwrap())
}

/// The total by way of the exact cover.
fn recount(packing: &Packing) -> usize {
    match packing.recount(&Control::default()).unwrap() {
        Recount::Search(search) => run(&*search, Keep::All).0.len(),
        Recount::Total(total) => total.try_into().unwrap(),
    }
}

/// Holds the transfer matrix, wherever it runs, to the tally of a search.
fn counter_agrees(packing: &Packing, tally: &Tally) {
    let count = |transfer: Transfer| transfer.count(Want::Classes, &Control::default()).unwrap();
    if let Some(counted) = Transfer::new(packing).and_then(count) {
        let searched = Census::of_tally(tally, packing.group.order(), false).all;
        assert_eq!(counted.total, searched.total);
        assert!(
            packing.group.is_glued() || counted.types == searched.types,
            "{counted:?} and {searched:?} differ"
        );
    }
}
