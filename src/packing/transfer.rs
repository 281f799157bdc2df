//! Counting packings without visiting them, by a transfer matrix.
//!
//! Fill the first empty cell in every way, and merge the partial packings that leave the same
//! cells empty and the same copies in hand, since they have the same completions. That pays when
//! the pieces are of few kinds and the board is narrow, which is when solutions are most numerous.
//!
//! A packing that a group of motions fixes is a union of orbits of placements, and these cover each
//! orbit of cells once. So the same count, over orbits, gives the number that each subgroup fixes.

use num_bigint::BigUint;
use num_traits::{CheckedAdd, One, Zero};
use rustc_hash::FxHashMap;

use super::model::Packing;
use super::order::Order;
use super::piece::Piece;
use crate::board::Group;
use crate::error::{Error, Result};
use crate::family::Want;
use crate::search::{Control, Figures, Placement};

/// The most ways in which partial packings on the same cells can differ in their copies. With
/// more, too few of them merge.
const MAX_HANDS: usize = 1_500;
/// The most bytes that the fronts of one count may hold, not counting their tables' spare room.
const MAX_BYTES: usize = 48 << 20;

/// The cells from the first empty one on that are filled, and the copies left of each piece.
type Front = (u128, u64);

/// Where the copies left of a piece are counted. The bit above them is set, and a borrow clears it.
#[derive(Clone, Copy)]
struct Counter {
    shift: u32,
    most: u32,
    least: u32,
}

/// An orbit of placements, from the first orbit of cells that it covers.
struct Move {
    cells: u128,
    copies: u64,
}

/// The packings that one subgroup fixes.
struct Quotient<'a> {
    /// `None` for a piece that is never too few or too many.
    counters: &'a [Option<Counter>],
    /// By first orbit of cells.
    moves: Vec<Vec<Move>>,
}

/// Counts the solutions of a problem that suits it.
pub struct Transfer<'a> {
    packing: &'a Packing,
    counters: Vec<Option<Counter>>,
}

fn too_wide() -> Error {
    Error::TooLarge("the board is too wide for the transfer matrix".into())
}

/// `None` in place of a count that proved too large.
fn unless_too_large<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::TooLarge(_)) => Ok(None),
        other => other.map(Some),
    }
}

impl Counter {
    fn width(self) -> u32 {
        u32::BITS - self.most.leading_zeros()
    }

    fn guard(self) -> u64 {
        1 << (self.shift + self.width())
    }

    fn is_satisfied(self, copies: u64) -> bool {
        let left = (copies & (self.guard() - 1)) >> self.shift;
        u64::from(self.most) - left >= u64::from(self.least)
    }
}

impl<'a> Transfer<'a> {
    /// `None` for a chain, and for pieces of too many kinds.
    pub fn new(packing: &'a Packing) -> Option<Self> {
        let mut shift = 0;
        let counter = |Piece { copies, form, .. }: &Piece| {
            let room = (packing.board.len() / form.area()) as u32;
            let counter = Counter { shift, most: copies.most.min(room), least: copies.least };
            let matters = copies.least > 0 || copies.most < room;
            shift += if matters { counter.width() + 1 } else { 0 };
            matters.then_some(counter)
        };
        let counters: Vec<Option<Counter>> = packing.pieces.iter().map(counter).collect();
        // The area that is filled tells the number of one piece from those of the others.
        let mut ways: Vec<usize> =
            counters.iter().flatten().map(|counter| counter.most as usize + 1).collect();
        ways.sort_unstable();
        ways.pop();
        let hands = ways.into_iter().fold(1, usize::saturating_mul);
        (packing.rules.chain.is_none() && hands <= MAX_HANDS && shift <= u64::BITS)
            .then_some(Self { packing, counters })
    }

    /// `None` if the fronts outgrow their memory. Classes are left out on a glued board.
    pub fn count(&self, want: Want, control: &Control) -> Result<Option<Figures>> {
        let group = &self.packing.group;
        let Some(total) = unless_too_large(self.fixed(&Group::trivial(), control))? else { return Ok(None) };
        if want == Want::Total || group.is_glued() || total.is_zero() {
            return Ok(Some(Figures::total(total)));
        }
        let fixed = |subgroup: &Group| match subgroup.order() {
            1 => Ok(total.clone()),
            _ => self.fixed(subgroup, control),
        };
        let figures = unless_too_large(Figures::from_fixed(group, fixed))?;
        Ok(Some(figures.unwrap_or_else(|| Figures::total(total))))
    }

    /// The number of solutions that a subgroup fixes: in machine words if they will hold it.
    fn fixed(&self, subgroup: &Group, control: &Control) -> Result<BigUint> {
        let quotient = Quotient { counters: &self.counters, moves: self.moves(subgroup)? };
        let report = |share: f64| {
            if subgroup.order() == 1 {
                control.report(share);
            }
            control.check()
        };
        match quotient.count::<u128>(|_| 0, report)? {
            Some(count) => Ok(count.into()),
            None => Ok(quotient
                .count(|count: &BigUint| count.bits() as usize / 8, report)?
                .expect("a big integer has room")),
        }
    }

    /// The number of each cell's orbit, by index in the box, and how many orbits there are.
    fn cell_orbits(&self, subgroup: &Group) -> (Vec<Option<usize>>, usize) {
        let board = &self.packing.board;
        let order = Order::of(board);
        let mut cells: Vec<_> = board.cells().collect();
        cells.sort_by_key(|&cell| order.place(cell));
        let (mut orbits, mut count) = (vec![None; board.box_len()], 0);
        for cell in cells {
            if orbits[board.index(cell)].is_none() {
                subgroup
                    .motions()
                    .iter()
                    .for_each(|motion| orbits[board.index(motion.apply(cell))] = Some(count));
                count += 1;
            }
        }
        (orbits, count)
    }

    fn moves(&self, subgroup: &Group) -> Result<Vec<Vec<Move>>> {
        let packing = self.packing;
        let (cell_orbits, count) = self.cell_orbits(subgroup);
        let mut moves: Vec<Vec<Move>> = (0..count).map(|_| Vec::new()).collect();
        for placement in packing.placements() {
            let mut orbit: Vec<Placement> =
                subgroup.motions().iter().map(|motion| packing.image(placement, motion)).collect();
            orbit.sort_unstable();
            orbit.dedup();
            let Some(copies) = self.copies_in(&orbit).filter(|_| orbit[0] == placement) else { continue };
            let mut cells: Vec<_> = orbit.iter().flat_map(|&member| packing.cells(member)).collect();
            cells.sort_unstable();
            if cells.windows(2).all(|pair| pair[0] != pair[1]) {
                let covered = cells.iter().filter_map(|&cell| cell_orbits[packing.board.index(cell)]);
                let first = covered.clone().min().expect("a placement has a cell");
                let mut bits = covered.map(|orbit| 1u128.checked_shl((orbit - first) as u32));
                let cells = bits.try_fold(0, |cells, bit| Some(cells | bit?)).ok_or_else(too_wide)?;
                moves[first].push(Move { cells, copies });
            }
        }
        Ok(moves)
    }

    /// What some placements, in order, take from the counters, unless that is more than they hold.
    fn copies_in(&self, placements: &[Placement]) -> Option<u64> {
        let piece = |&placement: &Placement| self.packing.piece_of(placement);
        let taken = placements.chunk_by(|a, b| piece(a) == piece(b)).map(|copies| {
            let Some(counter) = self.counters[piece(&copies[0])] else { return Some(0) };
            (copies.len() <= counter.most as usize).then(|| (copies.len() as u64) << counter.shift)
        });
        taken.sum()
    }
}

impl Quotient<'_> {
    /// `None` if a count overflows. `heap` gives the bytes that one holds beyond its own size.
    fn count<N: Clone + CheckedAdd + Zero + One>(
        &self,
        heap: impl Fn(&N) -> usize,
        report: impl Fn(f64) -> Result<()>,
    ) -> Result<Option<N>> {
        let counters = || self.counters.iter().flatten();
        let guards: u64 = counters().map(|counter| counter.guard()).sum();
        let full_hand: u64 = counters().map(|counter| u64::from(counter.most) << counter.shift).sum();
        // The fronts by their first empty orbit of cells; the last are the whole packings.
        let mut layers: Vec<FxHashMap<Front, N>> = vec![FxHashMap::default(); self.moves.len() + 1];
        layers[0].insert((0, guards | full_hand), N::one());
        let mut held = 1;
        for (first, moves) in self.moves.iter().enumerate() {
            let layer = std::mem::take(&mut layers[first]);
            for (done, (&(filled, copies), ways)) in layer.iter().enumerate() {
                if done % 1024 == 0 {
                    report(first as f64 / self.moves.len() as f64)?;
                    if held * (size_of::<(Front, N)>() + heap(ways)) > MAX_BYTES {
                        return Err(too_wide());
                    }
                }
                for next in moves.iter().filter(|next| next.cells & filled == 0) {
                    let (filled, copies) = (filled | next.cells, copies - next.copies);
                    if copies & guards == guards {
                        let step = filled.trailing_ones();
                        let front = (filled.unbounded_shr(step), copies);
                        let sum = layers[first + step as usize].entry(front).or_insert_with(N::zero);
                        held += usize::from(sum.is_zero());
                        let Some(greater) = sum.checked_add(ways) else { return Ok(None) };
                        *sum = greater;
                    }
                }
            }
            held -= layer.len();
        }
        let whole = layers[self.moves.len()].iter();
        let mut solutions =
            whole.filter(|((_, copies), _)| counters().all(|counter| counter.is_satisfied(*copies)));
        Ok(solutions.try_fold(N::zero(), |total, (_, ways)| total.checked_add(ways)))
    }
}
