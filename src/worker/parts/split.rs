//! Cutting a search into parts of about equal work.
//!
//! The tree is cut into many more pieces than there are parts, each piece's work is estimated by
//! Knuth's random probes, and large pieces are cut again. Each part is then dealt many pieces, so
//! that the errors of the estimates mostly cancel.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::family::{Family, Size, Want};
use crate::search::{Branch, Control, Keep, Position, Search, Slice, Tally};
use crate::worker::{Hunt, Job, Method, Part, fresh_seed};

const PIECES_PER_PART: usize = 48;
const MAX_PIECES: usize = 100_000;
/// The fewest pieces whose estimates add up to a fair estimate of the whole.
const MIN_PIECES: usize = 2_000;
const PROBES_PER_PIECE: u32 = 4;
/// The work in each step of a probe, which is enough to finish a tiny branch exactly.
const PROBE_WORK: u64 = 20_000;
const MAX_ROUNDS: usize = 100;

pub struct Split {
    pub jobs: Vec<Job>,
    /// The estimated CPU time of all the parts together, on this machine.
    pub seconds: f64,
}

struct Piece {
    branch: Branch,
    work: f64,
    /// Whether it was found that it cannot be cut further.
    whole: bool,
}

pub fn split(family: &dyn Family, parts: u32, control: &Control) -> Result<Split> {
    if matches!(family.size(), Size::Fewest { .. } | Size::Most { .. }) {
        return Err(Error::invalid(
            "a chess problem needs its number of pieces K to be split, as in 'cover 8 queen 14x14'",
        ));
    }
    let mut start = Hunt::start(family, None);
    let (mut pieces, mut seconds) = (Vec::new(), 0.0);
    if !start.is_finished(family) {
        let search = family.search(start.pieces)?;
        start.rule = Some(search.rule());
        pieces = cut_up(&*search, parts as usize, control)?;
        seconds = pieces.iter().map(|piece| piece.work).sum::<f64>() * seconds_per_work(&*search);
    }
    let run = format!("{:016x}", fresh_seed());
    let job = |(open, number): (Vec<Branch>, u32)| Job {
        part: Some(Part { run: run.clone(), number, of: parts }),
        hunt: Some(Hunt { position: Position { tally: Tally::default(), open }, ..start.clone() }),
        ..Job::new(Want::Classes, Method::Search)
    };
    Ok(Split { jobs: deal(pieces, parts as usize).into_iter().zip(1..).map(job).collect(), seconds })
}

/// The branches that one step leaves, unless that step finds solutions or ends the branch.
fn children(search: &dyn Search, branch: &Branch) -> Option<Vec<Branch>> {
    let harvest = Slice::run(search, branch, 0, Keep::Nothing);
    (harvest.tally.is_empty() && !harvest.open.is_empty()).then_some(harvest.open)
}

fn cut_up(search: &dyn Search, parts: usize, control: &Control) -> Result<Vec<Piece>> {
    let wanted = (parts * PIECES_PER_PART).clamp(MIN_PIECES, MAX_PIECES);
    let mut fresh = even_branches(search, wanted, control)?;
    let mut pieces: Vec<Piece> = Vec::new();
    for round in 0..MAX_ROUNDS {
        let estimate = |(at, branch): (usize, Branch)| {
            let mut rng = ChaCha8Rng::seed_from_u64((round << 24 | at) as u64);
            let probes = (0..PROBES_PER_PIECE).map(|_| probe(search, &branch, &mut rng, control));
            Ok(Piece {
                work: probes.sum::<Result<f64>>()? / f64::from(PROBES_PER_PIECE),
                branch,
                whole: false,
            })
        };
        pieces.extend(
            std::mem::take(&mut fresh)
                .into_par_iter()
                .enumerate()
                .map(estimate)
                .collect::<Result<Vec<_>>>()?,
        );
        let large = pieces.iter().map(|piece| piece.work).sum::<f64>() / (parts * 8) as f64;
        if round + 1 < MAX_ROUNDS && pieces.len() < 2 * wanted {
            pieces.retain_mut(|piece| {
                if piece.whole || piece.work <= large {
                    return true;
                }
                let open = children(search, &piece.branch);
                piece.whole = open.is_none();
                fresh.extend(open.into_iter().flatten());
                piece.whole
            });
        }
        if fresh.is_empty() {
            break;
        }
    }
    Ok(pieces)
}

/// About so many branches, made by always cutting the one with the largest share of the tree.
fn even_branches(search: &dyn Search, wanted: usize, control: &Control) -> Result<Vec<Branch>> {
    // Shares are positive, so their bits sort as they do.
    let mut largest = BinaryHeap::from([(1f64.to_bits(), 0)]);
    let mut branches = vec![Some(Branch::root())];
    let mut whole = 0;
    while largest.len() + whole < wanted
        && let Some((_, at)) = largest.pop()
    {
        control.check()?;
        let Some(open) = branches[at].as_ref().and_then(|branch| children(search, branch)) else {
            whole += 1;
            continue;
        };
        branches[at] = None;
        for branch in open {
            largest.push((branch.share.to_bits(), branches.len()));
            branches.push(Some(branch));
        }
    }
    Ok(branches.into_iter().flatten().collect())
}

/// An unbiased estimate of a branch's work, from one random path down it.
fn probe(search: &dyn Search, branch: &Branch, rng: &mut ChaCha8Rng, control: &Control) -> Result<f64> {
    let mut branch = branch.clone();
    let (mut work, mut weight) = (0.0, 1.0);
    loop {
        control.check()?;
        branch.share = 1.0;
        let mut harvest = Slice::run(search, &branch, PROBE_WORK, Keep::Nothing);
        work += weight * harvest.work as f64;
        let open: f64 = harvest.open.iter().map(|branch| branch.share).sum();
        let mut point = rng.random::<f64>() * open;
        let chosen = harvest.open.iter().position(|branch| {
            point -= branch.share;
            point < 0.0
        });
        let Some(chosen) = chosen.filter(|_| work < 1e200) else {
            return Ok(work);
        };
        branch = harvest.open.swap_remove(chosen);
        weight *= open / branch.share;
    }
}

/// What a unit of work takes here, from the first few slices.
fn seconds_per_work(search: &dyn Search) -> f64 {
    let (mut position, mut work, started) = (Position::start(), 1, Instant::now());
    while started.elapsed() < Duration::from_millis(100)
        && let Some(harvest) = position.step(search, search.slice_work(), Keep::Nothing)
    {
        work += harvest.work;
    }
    started.elapsed().as_secs_f64() / work as f64
}

/// Gives each piece, the largest first, to the part with the least work. Shares become shares of a part.
fn deal(mut pieces: Vec<Piece>, parts: usize) -> Vec<Vec<Branch>> {
    pieces.sort_by(|a, b| b.work.total_cmp(&a.work));
    let mut hands = vec![Vec::new(); parts];
    let mut lightest: BinaryHeap<_> = (0..parts).map(|part| Reverse((0f64.to_bits(), part))).collect();
    for Piece { mut branch, work, .. } in pieces {
        let Some(Reverse((load, part))) = lightest.pop() else { break };
        branch.share = work.max(1.0);
        lightest.push(Reverse(((f64::from_bits(load) + branch.share).to_bits(), part)));
        hands[part].push(branch);
    }
    for hand in &mut hands {
        let load: f64 = hand.iter().map(|branch| branch.share).sum();
        hand.iter_mut().for_each(|branch| branch.share /= load);
        hand.reverse();
    }
    hands
}
