//! What a branch and the pins ask of a solution.

use crate::geometry::Cell;
use crate::model::Placement;
use crate::puzzles::chess::derived::Derived;
use crate::puzzles::chess::one_kind::OneKind;
use crate::search::Branch;

/// A branch's decisions and the problem's pins, sorted by kind. They may contradict each other.
pub struct Conditions {
    /// The cells with a piece, in order.
    pub made: Vec<Cell>,
    /// The cells without one, in order.
    pub banned: Vec<Cell>,
    /// Decisions about empty lines and dark cells, which only the search for queens' coverings makes.
    pub required: Vec<Derived>,
    pub forbidden: Vec<Derived>,
}

impl Conditions {
    pub fn of(branch: &Branch, rules: &OneKind) -> Self {
        let pins = rules.pins.iter().map(|&pin| rules.placement(pin));
        let made: Vec<Placement> = branch.made().chain(pins).collect();
        let banned: Vec<Placement> = branch.banned().collect();
        let derived = |placements: &[Placement]| {
            placements.iter().filter_map(|&placement| Derived::of(placement, &rules.board)).collect()
        };
        Self {
            made: rules.men(&made),
            banned: rules.men(&banned),
            required: derived(&made),
            forbidden: derived(&banned),
        }
    }

    /// Whether a piece may stand here.
    pub fn permits(&self, cell: Cell) -> bool {
        self.banned.binary_search(&cell).is_err()
    }
}
