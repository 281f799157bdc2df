//! Which problems are swept, and how large a sweep may grow before the search takes over.
//!
//! A search is quick where solutions are few and each piece settles much. A sweep is quick where
//! the frontier is narrow, however many solutions there are. Between those, the sweep is given a
//! little memory, and more in proportion to the solutions that the search would have to visit.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::plan::MAX_WIDTH;
use super::sweep::MAX_BYTES;
use super::transfer::Limits;
use crate::board::Topology;
use crate::chess::Goal;
use crate::chess::piece::Move;
use crate::chess::rules::{MAX_MARKED_AREA, Rules};

/// The most pairs of a cell and a guardian that are tabulated.
const MAX_GUARDINGS: usize = 4_000_000;

/// The widest frontier that is tried, unless the piece rides along at most two kinds of line.
const WIDE: usize = 64;

/// The widest frontier that is tried where the search is likely to be quick.
const MODEST: usize = 40;

/// The memory that a sweep may always try with. Filling it takes a few milliseconds.
const TRIAL_BYTES: usize = 1 << 20;

/// The most cells on which a piece that rides in many directions is tried.
const MAX_RIDDEN_CELLS: usize = 64;

/// A board this many times as long as it is wide is a strip.
const STRIP: i32 = 3;

/// The limits of the first attempt, or `None` if no sweep is worth trying.
pub fn first_limits(rules: &Rules) -> Option<Limits> {
    let (board, moves) = (&rules.board, rules.piece.moves());
    let (short, long) = (board.files().min(board.ranks()), board.files().max(board.ranks()));
    let longest = if rules.group.is_glued() { board.len() } else { long as usize };
    let guardians: usize = moves.iter().map(|way| longest.min(way.range as usize)).sum();
    if board.box_len() > MAX_MARKED_AREA || board.len() * guardians > MAX_GUARDINGS {
        return None;
    }
    let rides = moves.iter().any(|way| way.range == Move::UNLIMITED);
    // A torus doubles the frontier, and gives the search a large group and a close bound.
    let suits_search = board.topology() == Topology::Torus && rules.goal != Goal::Unguard;
    let (slots, bytes) = match rides {
        true if moves.len() <= 4 => (MAX_WIDTH, MAX_BYTES),
        true if rules.pieces.is_some() && board.len() <= MAX_RIDDEN_CELLS => (MAX_WIDTH, TRIAL_BYTES),
        true => return None,
        false if long >= STRIP * short || (steps_to_neighbours(moves) && !suits_search) => (WIDE, MAX_BYTES),
        false => (MODEST, TRIAL_BYTES),
    };
    Some(Limits { slots, bytes })
}

/// The memory that is worth using to avoid visiting at least this many solutions.
pub fn bytes_to_spare(solutions: &BigUint) -> usize {
    solutions.to_usize().map_or(MAX_BYTES, |solutions| solutions.saturating_mul(16).min(MAX_BYTES))
}

/// Whether the piece moves like a king or part of one, perhaps on a coarser grid.
fn steps_to_neighbours(moves: &[Move]) -> bool {
    let lengths = || moves.iter().flat_map(|way| [way.step.files.abs(), way.step.ranks.abs()]);
    let grain = lengths().fold(0, |grain, length| grain.gcd(&length));
    moves.iter().all(|way| way.range == 1) && lengths().all(|length| length <= grain)
}
