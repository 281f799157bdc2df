//! Simple proofs that a packing has no solution.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::packing::Packing;
use super::piece::Piece;
use super::polyform::{Polyform, Square, square_at};
use crate::base::arithmetic::Components;
use crate::base::wording::{plural, quoted};
use crate::geometry::{Cell, Lattice, LinkKind, Side, cell_list};
use crate::puzzles::words::Range;

/// The most cells that a reason names.
const MAX_NAMED: usize = 8;

impl Packing {
    pub fn obstacle(&self) -> Option<String> {
        let proofs = [
            Self::bad_pins,
            Self::areas,
            Self::misfit,
            Self::unreachable,
            Self::regions,
            Self::colours,
            Self::chain_parity,
        ];
        proofs.iter().find_map(|proof| proof(self))
    }

    pub fn areas(&self) -> Option<String> {
        let amount = self.gap().map_or(Range::NONE, |gap| self.pieces[gap].copies);
        let (cells, gaps) = (self.board.len() as u64, u64::from(amount.least));
        let Some(room) = cells.checked_sub(gaps) else {
            return Some(format!("a board of {} cannot have {}", plural(cells, "cell"), plural(gaps, "gap")));
        };
        let area = |copies: fn(&Piece) -> u32| -> u64 {
            self.real_pieces().iter().map(|piece| u64::from(copies(piece)) * piece.form.area() as u64).sum()
        };
        let (least, most) = (area(|piece| piece.copies.least), area(|piece| piece.copies.most));
        if !amount.is_exact() {
            let fits = least <= room && self.can_add((room - least) as usize);
            return (!fits).then(|| {
                format!("the areas differ: no choice of copies and gaps makes {}", plural(cells, "cell"))
            });
        }
        let besides = if gaps > 0 { format!(" besides its {}", plural(gaps, "gap")) } else { String::new() };
        let (bound, area) = match room {
            _ if least == most && room != least => ("", least),
            _ if room < least => ("at least ", least),
            _ if room > most => ("at most ", most),
            _ if self.can_add((room - least) as usize) => return None,
            _ => {
                let room = plural(room, "cell");
                return Some(format!(
                    "the areas differ: no choice of copies covers the board's {room}{besides}"
                ));
            }
        };
        let area = plural(area, "cell");
        Some(format!("the areas differ: the pieces cover {bound}{area} and the board has {room}{besides}"))
    }

    /// Whether the copies that may be left out can make up this area.
    fn can_add(&self, area: usize) -> bool {
        let mut sums = BigUint::one();
        let up_to_area = (BigUint::one() << (area + 1)) - 1u32;
        for piece in &self.pieces {
            let mut spare = ((piece.copies.most - piece.copies.least) as usize).min(area / piece.form.area());
            while spare > 0 {
                // Batches of a half, a quarter and so on add up to any number.
                let batch = spare.div_ceil(2);
                sums = (&sums | &sums << (batch * piece.form.area())) & &up_to_area;
                spare -= batch;
            }
        }
        sums.bit(area as u64)
    }

    fn misfit(&self) -> Option<String> {
        let fits = |piece: usize| self.placements_of(piece).next().is_some();
        let nothing_fits = self.gap().is_none() && !(0..self.pieces.len()).any(fits);
        let at_fault =
            |&(index, piece): &(usize, &Piece)| (piece.copies.least > 0 || nothing_fits) && !fits(index);
        let (_, piece) = self.pieces.iter().enumerate().find(at_fault)?;
        let lies = |form: &Polyform| {
            self.board.cells().any(|origin| self.rules.matching.laid(form, &self.board, origin).is_some())
        };
        let remedy = match piece.form.poses(true).iter().any(lies) {
            true if !self.rules.freedom.turns => ", though it would fit if it could be turned",
            true => ", though it would fit if it could be turned over",
            false if !piece.form.without_marks().poses(true).iter().any(lies) => "",
            false if piece.form.has_links() => " without a link that leads nowhere",
            false if piece.form.has_edges() => " with the right marks on the border",
            false => " on its own colours",
        };
        Some(format!("piece {} fits nowhere{remedy}", quoted(&piece.name)))
    }

    fn unreachable(&self) -> Option<String> {
        let mut reached = vec![false; self.board.box_len()];
        for cell in self.real_placements().flat_map(|placement| self.cells(placement)) {
            reached[self.board.index(cell)] = true;
        }
        let cells: Vec<Cell> = self.board.cells().filter(|&cell| !reached[self.board.index(cell)]).collect();
        if cells.len() <= self.rules.gaps.range().most as usize {
            return None;
        }
        let more = match cells.len().saturating_sub(MAX_NAMED) {
            0 => String::new(),
            more => format!(" or {}", plural(more, "other cell")),
        };
        let gaps = match self.rules.gaps.range().most {
            0 => String::new(),
            gaps => format!(", and only {gaps} may stay empty"),
        };
        Some(format!("no piece can reach {}{more}{gaps}", cell_list(cells.into_iter().take(MAX_NAMED), ", ")))
    }

    /// A part of the board that no placement leaves must be filled by whole pieces.
    fn regions(&self) -> Option<String> {
        let unit = self.pieces.iter().fold(0, |unit, piece| piece.form.area().gcd(&unit));
        if unit == 1 {
            return None;
        }
        let mut parts = Components::new(self.board.box_len());
        for placement in self.placements().filter(|placement| self.barred.binary_search(placement).is_err()) {
            parts.join(self.cells(placement).into_iter().map(|cell| self.board.index(cell)));
        }
        let mut areas = vec![0; self.board.box_len()];
        self.board.cells().for_each(|cell| areas[parts.least(self.board.index(cell))] += 1);
        let first = areas.iter().position(|area| area % unit != 0)?;
        Some(format!(
            "the part of the board at {} has {}, but pieces fill only multiples of {unit}",
            self.board.cell(first),
            plural(areas[first], "cell")
        ))
    }

    /// Each placement covers so many more dark cells than light, and they must add up to the board's excess.
    fn colours(&self) -> Option<String> {
        if self.board.lattice() == Lattice::Hexagons {
            return None;
        }
        let excess =
            |cells: &[Cell]| cells.iter().map(|cell| if cell.is_dark() { 1 } else { -1 }).sum::<i64>();
        let cells: Vec<Cell> = self.board.cells().collect();
        // The sum lies from `low` to `high`, and differs from `base` by a multiple of `stride`.
        let (mut low, mut high, mut base, mut stride) = (0, 0, 0, 0i64);
        for (index, piece) in self.pieces.iter().enumerate() {
            let excesses: Vec<i64> =
                self.placements_of(index).map(|placement| excess(&self.cells(placement))).collect();
            let Some((&first, &last)) = excesses.iter().min().zip(excesses.iter().max()) else { continue };
            let least = i64::from(piece.copies.least);
            let most = i64::from(piece.copies.most).min((cells.len() / piece.form.area()) as i64);
            low += (first * least).min(first * most);
            high += (last * least).max(last * most);
            base += first * least;
            let from = if most > least { 0 } else { first };
            stride = excesses.iter().fold(stride, |stride, excess| stride.gcd(&(excess - from)));
        }
        let wanted = excess(&cells);
        if (low..=high).contains(&wanted) && (stride.is_zero() || (wanted - base) % stride == 0) {
            return None;
        }
        let dark = cells.iter().filter(|cell| cell.is_dark()).count();
        Some(format!(
            "the colours are unbalanced: however they lie, the pieces cannot cover {dark} dark and {} light cells",
            cells.len() - dark
        ))
    }

    /// A loop turns an even number of times, and links meet in pairs.
    fn chain_parity(&self) -> Option<String> {
        let odd_total = |count: &dyn Fn(&[Square], &Square) -> usize| {
            let mut total = 0;
            for Piece { form, copies, .. } in &self.pieces {
                let each: usize = form.squares().iter().map(|square| count(form.squares(), square)).sum();
                if each % 2 == 1 && !copies.is_exact() {
                    return None;
                }
                total += each * copies.least as usize;
            }
            (total % 2 == 1).then_some(total)
        };
        let bends = |[from, to]: &[Side; 2]| from.opposite() != *to;
        if let Some(turns) = odd_total(&|_, square| square.sides.strands().filter(bends).count()) {
            return Some(format!("the chain has {}, and a loop needs an even number", plural(turns, "turn")));
        }
        let ends = odd_total(&|squares, square| {
            let is_end = |side: Side| square_at(squares, square.cell + side.step()).is_none();
            square.sides.links().filter(|&(side, kind)| kind == LinkKind::EdgeOn && is_end(side)).count()
        })?;
        Some(format!("the pieces have {} in lower case, and links meet in pairs", plural(ends, "loose link")))
    }
}
