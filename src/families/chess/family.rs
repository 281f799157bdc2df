//! How every chess problem is drawn, written and read, whichever methods solve it.

use num_bigint::BigUint;

use super::Goal;
use super::armies::{ArmyRules, Derived, Measure};
use super::moves::Move;
use super::notation::{self, MAX_JELLISS_RANKS};
use super::position::Position;
use super::{check, logic};
use crate::board::{Board, Cell, Man, Picture};
use crate::error::Result;
use crate::family::{Encoding, Family, Medium, Notation, Playable, Verdict};
use crate::model::Logic;
use crate::phrase::Range;
use crate::search::{Fact, Placement};
use crate::solve::Solvable;

/// A chess problem with its methods.
pub trait Chess: Solvable {
    fn army(&self) -> &ArmyRules;

    /// See [`Family::facts`].
    fn statistics(&self) -> Vec<Fact> {
        Vec::new()
    }

    /// See [`Family::encode`].
    fn exact_cover(&self) -> Result<Encoding>;
}

impl<T: Chess> Family for T {
    fn board(&self) -> Option<&Board> {
        Some(&self.army().board)
    }

    fn medium(&self) -> Medium {
        Medium::Men
    }

    fn facts(&self, _total: &BigUint) -> Vec<Fact> {
        self.statistics()
    }

    fn cells(&self, placement: Placement) -> Vec<Cell> {
        self.army().placed(placement).map(|man| man.cell).into_iter().collect()
    }

    fn gap(&self, placement: Placement) -> Option<Cell> {
        if let Derived::Gap(cell) = Derived::of(placement, &self.army().board)? { Some(cell) } else { None }
    }

    fn places_gaps(&self) -> bool {
        self.army().gaps.is_some()
    }

    fn gaps(&self, placements: &[Placement]) -> Vec<Cell> {
        Position::new(self.army(), self.army().men_and_pins(placements)).gaps()
    }

    fn pieces(&self, placements: &[Placement]) -> u32 {
        let (rules, side) = (self.army(), self.army().counted_side());
        let men = placements.iter().filter_map(|&placement| rules.placed(placement));
        men.filter(|man| rules.terms[man.term].side == side).count() as u32
    }

    fn counted(&self) -> &'static str {
        match self.army().measure() {
            Measure::Pieces => "pieces",
            Measure::Gaps => "gaps",
            Measure::Copies(_) => "copies",
        }
    }

    fn asks_for_optimum(&self) -> bool {
        self.army().size().is_optimum()
    }

    fn cost(&self, placements: &[Placement]) -> u32 {
        match self.army().measure() {
            Measure::Pieces => self.pieces(placements),
            Measure::Gaps => self.gaps(placements).len() as u32,
            Measure::Copies(term) => {
                self.army().men_and_pins(placements).iter().filter(|man| man.term == term).count() as u32
            }
        }
    }

    fn same_pieces(&self, size: Option<u32>) -> Option<u32> {
        let rules = self.army();
        let side = rules.numbers(size).sides[rules.counted_side()];
        if rules.measure() == Measure::Pieces { size } else { side.is_exact().then_some(side.least) }
    }

    fn reach(&self) -> Option<u32> {
        let (rules, numbers) = (self.army(), self.army().numbers(None));
        if rules.has_equal_sides()
            || rules.terms.iter().any(|term| term.shade.is_some() || !term.piece.hops().is_empty())
        {
            return None;
        }
        let across = |way: &Move| {
            way.range.checked_mul(2 * way.step.files.unsigned_abs().max(way.step.ranks.unsigned_abs()))
        };
        let ranges = numbers.copies.iter().chain(&numbers.k).chain([&numbers.gaps]);
        let named = ranges.fold(0u32, |sum, range| sum.saturating_add(range.last_end()));
        let mut moves = rules.terms.iter().flat_map(|term| term.piece.moves());
        moves.try_fold(named, |reach, way| Some(reach.max(across(way)?)))
    }

    fn needs_something(&self) -> bool {
        let numbers = self.army().numbers(None);
        let lacks_none = |range: &Range| !range.contains(0);
        numbers.sides.iter().chain([&numbers.gaps]).any(lacks_none) || self.army().goal == Some(Goal::Mixed)
    }

    fn has_sides(&self) -> bool {
        self.army().has_sides()
    }

    fn guards(&self, men: &[Man], cell: Cell) -> Vec<Cell> {
        let (rules, mut cells) = (self.army(), Vec::new());
        let man = |cell: Cell| men.binary_search_by_key(&cell, |man| man.cell).ok().map(|at| men[at]);
        if rules.board.contains(cell) {
            let piece = &rules.terms[man(cell).map_or(0, |man| man.kind)].piece;
            piece.guard(&rules.board, cell, |cell| man(cell).is_some(), |cell| cells.push(cell));
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn playable(&self) -> Option<&dyn Playable> {
        Some(self.army())
    }

    fn picture(&self, placements: &[Placement]) -> Picture {
        notation::picture(&Position::new(self.army(), self.army().men_and_pins(placements)))
    }

    fn notations(&self) -> &'static [Notation] {
        let rules = self.army();
        if rules.terms.len() == 1 && rules.board.ranks() <= MAX_JELLISS_RANKS {
            &[Notation::Line, Notation::Fen, Notation::Jelliss]
        } else if rules.key().is_none() {
            &[Notation::Line, Notation::Fen]
        } else {
            &[Notation::Line]
        }
    }

    fn write(&self, notation: Notation, placements: &[Placement]) -> String {
        let (rules, men) = (self.army(), self.army().men(placements.iter().copied()));
        match notation {
            Notation::Line => notation::line(rules, &men),
            Notation::Fen => notation::fen(&Position::new(rules, men)),
            Notation::Jelliss => notation::jelliss(&rules.board, &men),
        }
    }

    fn check(&self, text: &str) -> Result<Verdict> {
        let rules = self.army();
        let position = Position::new(rules, notation::read(rules, text)?);
        let placements = position.men.iter().map(|&man| rules.placement(man)).collect();
        let is_covering = rules.goal.is_some_and(|goal| goal != Goal::Unguard) && rules.gaps.is_none();
        let tag = is_covering.then(|| position.guard().tag());
        Ok(Verdict::of(notation::picture(&position), check::faults(&position, None), placements, tag))
    }

    fn encode(&self) -> Result<Encoding> {
        self.exact_cover()
    }

    fn state_side_rule(&self, logic: &mut dyn Logic) -> Result<(), &'static str> {
        logic::state_guards(self.army(), logic);
        Ok(())
    }
}
