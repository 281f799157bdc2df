//! What a branch and the pins ask of a solution, in cells and lines.

use crate::board::Cell;
use crate::chess::rules::Rules;
use crate::chess::vacancy::Vacancy;
use crate::search::{Branch, Placement};

/// They may contradict each other.
pub struct Demands {
    /// The cells with a piece, in order.
    pub made: Vec<Cell>,
    /// The cells without one, in order.
    banned: Vec<Cell>,
    /// The lines without a piece.
    pub empty: Vec<Vacancy>,
    /// The lines with one.
    pub occupied: Vec<Vacancy>,
}

impl Demands {
    pub fn of(branch: &Branch, rules: &Rules) -> Self {
        let pins = rules.pins.iter().map(|&pin| rules.placement(pin));
        let made: Vec<Placement> = branch.made().chain(pins).collect();
        let banned: Vec<Placement> = branch.banned().collect();
        let lines = |placements: &[Placement]| {
            placements.iter().filter_map(|&placement| Vacancy::of(placement, &rules.board)).collect()
        };
        Self {
            made: rules.men(&made),
            banned: rules.men(&banned),
            empty: lines(&made),
            occupied: lines(&banned),
        }
    }

    /// Whether a piece may stand here.
    pub fn permits(&self, cell: Cell) -> bool {
        self.banned.binary_search(&cell).is_err() && !self.empty.iter().any(|line| line.includes(cell))
    }

    /// Whether the pieces occupy every line that they must.
    #[inline]
    pub fn lines_are_occupied(&self, men: impl Iterator<Item = Cell> + Clone) -> bool {
        self.occupied.iter().all(|line| men.clone().any(|man| line.includes(man)))
    }
}
