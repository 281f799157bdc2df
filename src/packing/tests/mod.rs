//! Packings held to brute force, to their exact covers and to published counts.

mod brute_force;
mod counts;

use std::sync::Arc;

use super::model::{Packing, Rules};
use super::search::Packer;
use super::{PieceSet, Puzzle};
use crate::board::{Board, Setting, Shape, Topology};
use crate::search::{Census, Keep, Position, SLICE_WORK, Search, Solution, Tally};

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
