//! A puzzle with exactly one solution and no spare clue.
//!
//! It starts with every piece of some solution placed, and lifts each in turn that the rest do without. A clue
//! that is needed among many is needed among fewer, so one pass is enough.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::list::list;
use super::selection::Selection;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::sorting::Arrange;
use crate::methods::Allowed;
use crate::model::Placement;
use crate::phrase::Problem;
use crate::search::Flow;

/// A uniform solution can take as long as a count. A few hops, each to one of the first solutions that share a
/// piece with the last, are varied enough.
const HOPS: usize = 6;
const CHOICES: u128 = 16;

/// The problem with some pieces placed. The same seed gives the same ones.
pub fn pose(problem: &Problem, seed: u64, control: &Control) -> Result<Problem> {
    let (mut clues, mut rng) = (Vec::new(), ChaCha8Rng::seed_from_u64(seed));
    for _ in 0..HOPS {
        let kept = Vec::from_iter(clues.choose(&mut rng).copied());
        let found = completions(problem, &kept, CHOICES, control)?;
        let none = || Error::invalid("the problem has no solution, so it cannot be made into a puzzle");
        clues = found.choose(&mut rng).ok_or_else(none)?.clone();
    }
    // Where more pieces could be added, a whole solution does not settle itself. One that has no room for more does.
    while let Some(fuller) =
        completions(problem, &clues, 2, control)?.into_iter().find(|other| other.len() > clues.len())
    {
        clues = fuller;
    }
    clues.shuffle(&mut rng);
    for at in (0..clues.len()).rev() {
        control.report(1.0 - at as f64 / clues.len() as f64);
        let clue = clues.remove(at);
        if completions(problem, &clues, 2, control)?.len() > 1 {
            clues.insert(at, clue);
        }
    }
    problem.with_pieces(&clues)
}

/// The first few solutions that have these pieces, as all their pieces in order.
fn completions(
    problem: &Problem,
    clues: &[Placement],
    most: u128,
    control: &Control,
) -> Result<Vec<Vec<Placement>>> {
    let (posed, mut found) = (problem.with_pieces(clues)?, Vec::new());
    list(posed.family(), Selection::ALL, 1..=most, Allowed::ALL, control, &mut |batch| {
        for numbered in batch {
            let mut pieces = [clues, &numbered.solution.placements].concat();
            pieces.retain(|&placement| !problem.family().is_gap(placement));
            pieces.arrange();
            pieces.dedup();
            found.push(pieces);
        }
        Flow::Continue(())
    })?;
    Ok(found)
}
