//! Lex-leader symmetry breaking: which solution represents its class, and which partial positions can lead to one.
//!
//! The cells are put in [`Order`], orbit by orbit. Of two images of a solution, the better has a piece on
//! the first cell at which they differ, and the best of all is the representative. So its first
//! piece leads its orbit, and only motions that bring another piece there can give a better image.
//! Those are the *challengers*.
//!
//! In a partial position a cell has a piece (`●`), is still free (`?`) or is surely empty (`·`). The
//! position and a challenger's image are read side by side, as far as the first cell where just one has a piece:
//!
//! ```text
//! position   ● · ? ·      The image leads at the fourth cell. Only a piece on the third can save the
//! image      ● ? · ●      position, and only if the image's second cell stays empty.
//! ```

mod images;
mod order;

use std::cmp::Ordering;
use std::ops::{ControlFlow, Range};

use super::graph::Graph;
use crate::base::bits::Bits;
use crate::base::inlined::InlineIterator;
use crate::geometry::{Cell, Lattice, type_of_turns};
use crate::model::SymmetryType;
use crate::puzzles::chess::one_kind::OneKind;
use images::{GridMotion, Images};
use order::Order;

pub struct Ranking {
    order: Order,
    images: Images,
    /// The type of a solution that the whole group fixes.
    whole: SymmetryType,
    /// Whether no motion moves a ranked cell.
    is_trivial: bool,
}

/// What symmetry says of a partial position.
pub enum Standing<const W: usize> {
    /// An image is better so far. Every representative has a piece on one of these free cells, of
    /// which there may be none.
    Behind(Bits<W>),
    /// Some motion keeps the position as it is. Deciding this cell, the first that is free, will
    /// cut images away.
    Tied(usize),
    /// It leads every image, but some could still overtake it. Deciding this cell helps to settle that.
    Ahead(usize),
    /// Symmetry suggests nothing here.
    Open,
}

/// How a partial position compares with one of its images.
enum Comparison<const W: usize> {
    /// The image is better, unless one of these free cells gets a piece.
    Behind(Bits<W>),
    /// They are the same so far, and may yet differ.
    Tied,
    /// The position is better so far, and may not stay so.
    Ahead,
    /// The image can never be better.
    Safe,
}

impl Ranking {
    /// It ranks the cells in a `saved` order, as far as it can.
    pub fn new(rules: &OneKind, graph: &Graph, saved: impl Iterator<Item = Cell>) -> Self {
        let order = Order::new(rules, graph, saved);
        Self {
            images: Images::new(rules, graph, &order),
            whole: rules.group.symmetry(),
            is_trivial: order.leaders().count() == order.cells.len(),
            order,
        }
    }

    /// The ranked cells, in order.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.order.cells.iter().map(|&cell| cell as usize)
    }

    /// Removes from `free` the cells that no representative with these pieces can use, and adds its work to `steps`.
    #[inline(never)]
    pub fn narrow<const W: usize>(&self, men: &Bits<W>, free: &mut Bits<W>, steps: &mut u64) -> Standing<W> {
        if self.is_trivial {
            return Standing::Open;
        }
        let start = match self.first_piece(men, free) {
            ControlFlow::Continue(start) => start,
            ControlFlow::Break(standing) => return standing,
        };
        // The worst comparison decides, and among those that are behind, the one with the fewest remedies.
        let mut worst = Comparison::Safe;
        for &motion in self.challengers(start, men) {
            worst = match (worst, self.compare(motion, start, men, free, steps)) {
                (_, Comparison::Behind(remedies)) if remedies.is_empty() => {
                    return Standing::Behind(remedies);
                }
                (Comparison::Behind(old), Comparison::Behind(new)) if new.len() < old.len() => {
                    Comparison::Behind(new)
                }
                (Comparison::Behind(remedies), _) | (_, Comparison::Behind(remedies)) => {
                    Comparison::Behind(remedies)
                }
                (Comparison::Tied, _) | (_, Comparison::Tied) => Comparison::Tied,
                (Comparison::Ahead, _) | (_, Comparison::Ahead) => Comparison::Ahead,
                (Comparison::Safe, Comparison::Safe) => Comparison::Safe,
            };
        }
        match worst {
            Comparison::Behind(remedies) => Standing::Behind(remedies),
            Comparison::Tied => self.next_to_decide(start, men, free).map_or(Standing::Open, Standing::Tied),
            Comparison::Ahead if start == 0 && !self.has_types_by_order() => {
                self.next_to_decide(start, men, free).map_or(Standing::Open, Standing::Ahead)
            }
            Comparison::Ahead | Comparison::Safe => Standing::Open,
        }
    }

    /// The place of the first piece, if it leads its orbit and all before it is surely empty. Otherwise
    /// there is nothing to compare, and the standing is known.
    #[inline(always)]
    fn first_piece<const W: usize>(
        &self,
        men: &Bits<W>,
        free: &mut Bits<W>,
    ) -> ControlFlow<Standing<W>, usize> {
        let mut start = 0;
        while let Some(&leader) = self.order.cells.get(start) {
            if men.contains(leader as usize) {
                return ControlFlow::Continue(start);
            }
            if free.contains(leader as usize) {
                let next = self.next_to_decide(start, men, free);
                return ControlFlow::Break(next.map_or(Standing::Open, Standing::Tied));
            }
            // The leader is surely empty, so a piece anywhere in its orbit would give a better image.
            let orbit = self.order.orbit(start);
            if orbit.iter().any(|&cell| men.contains(cell as usize)) {
                return ControlFlow::Break(Standing::Behind(Bits::EMPTY));
            }
            for &cell in orbit {
                free.remove(cell as usize);
            }
            start += orbit.len();
        }
        ControlFlow::Break(Standing::Open)
    }

    /// Compares a position with one image, and takes from `free` the cells that would make the image better.
    #[inline(always)]
    fn compare<const W: usize>(
        &self,
        motion: GridMotion,
        start: usize,
        men: &Bits<W>,
        free: &mut Bits<W>,
        steps: &mut u64,
    ) -> Comparison<W> {
        let difference = self.first_difference(motion, start, men, steps);
        let end = difference.map_or(self.order.cells.len(), |(place, _)| place + 1);
        // The position's free cells up to the difference: a piece on one of them could change the outcome.
        let mut undecided = Bits::EMPTY;
        for (own, source) in self.pairs(motion, start..end).filter_inline(|(own, source)| own != source) {
            if free.contains(own) {
                undecided.insert(own);
            } else if undecided.is_empty() && !men.contains(own) {
                // The two surely agree before this cell, which is surely empty. So the image's must be too.
                free.remove(source);
            }
        }
        match difference {
            Some((_, Ordering::Less)) => Comparison::Behind(undecided),
            Some((place, _)) => {
                let can_draw_level = self.images.of(motion, place..end).any(|source| free.contains(source));
                if can_draw_level || !undecided.is_empty() { Comparison::Ahead } else { Comparison::Safe }
            }
            None if undecided.is_empty() => Comparison::Safe,
            None => Comparison::Tied,
        }
    }

    /// The symmetry type of a solution, if it is its class's representative.
    #[inline(never)]
    pub fn classify<const W: usize>(&self, men: &Bits<W>, steps: &mut u64) -> Option<SymmetryType> {
        let first = self.order.cells.iter().position(|&cell| men.contains(cell as usize));
        let Some(start) = first else { return Some(self.whole) };
        if !self.order.is_leader(start) {
            return None;
        }
        // The motions that fix the solution: how many, and a bit for each of their turns. The identity is one.
        let mut fixing = 1;
        let mut turns = 1u64;
        for &motion in self.challengers(start, men) {
            match self.first_difference(motion, start, men, steps) {
                Some((_, Ordering::Less)) => return None,
                Some(_) => {}
                None => {
                    fixing += 1;
                    turns |= 1 << motion.turn;
                }
            }
        }
        Some(match fixing {
            _ if self.has_types_by_order() => SymmetryType::Order(fixing),
            1 => SymmetryType::Asymmetric,
            _ => type_of_turns(Lattice::Squares.turns().filter(|turn| turns >> turn.index() & 1 == 1)),
        })
    }

    fn has_types_by_order(&self) -> bool {
        matches!(self.whole, SymmetryType::Order(_))
    }

    /// The motions whose images also have a piece on the leader at this place.
    #[inline(always)]
    fn challengers<const W: usize>(&self, start: usize, men: &Bits<W>) -> impl Iterator<Item = &GridMotion> {
        let occupied = self.order.orbit(start).iter().filter(|&&cell| men.contains(cell as usize));
        occupied.flat_map(|&cell| self.images.motions_to(cell))
    }

    /// The cells at some places, each with its source: the image has a piece on the cell if the
    /// position has one on the source.
    #[inline(always)]
    fn pairs(&self, motion: GridMotion, places: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
        let cells = self.order.cells[places.clone()].iter().map(|&cell| cell as usize);
        cells.zip_inline(self.images.of(motion, places))
    }

    /// The first place at which the position differs from an image. The ordering is `Greater` if it is the position
    /// that has a piece there. Both must be empty before `start`.
    #[inline(always)]
    fn first_difference<const W: usize>(
        &self,
        motion: GridMotion,
        start: usize,
        men: &Bits<W>,
        steps: &mut u64,
    ) -> Option<(usize, Ordering)> {
        let end = self.order.cells.len();
        let orderings =
            self.pairs(motion, start..end).map(|(own, source)| men.contains(own).cmp(&men.contains(source)));
        let difference = (start..).zip_inline(orderings).find(|(_, ordering)| ordering.is_ne());
        *steps += (difference.map_or(end, |(place, _)| place + 1) - start) as u64;
        difference
    }

    /// The first free cell, unless the search has already placed a piece beyond it.
    fn next_to_decide<const W: usize>(&self, start: usize, men: &Bits<W>, free: &Bits<W>) -> Option<usize> {
        let mut cells = self.order.cells[start..].iter().map(|&cell| cell as usize);
        let first_free = cells.find(|&cell| free.contains(cell))?;
        if cells.any(|cell| men.contains(cell)) { None } else { Some(first_free) }
    }
}
