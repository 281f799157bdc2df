//! The rotations, reflections and shifts that map a board to itself.

use super::{Board, Cell, Step, Topology, Turn};
use crate::base::error::{Error, Result};
use crate::model::{Element, SymmetryType};

/// A turn and a shift, as a map of a board's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Motion {
    pub turn: Turn,
    /// The image of `a1`.
    origin: Cell,
    /// The distance round the board in each direction, or 0 where the edges are not glued.
    period: Step,
    /// Whether it also exchanges a problem's two sides.
    pub exchanges: bool,
}

impl Motion {
    pub const IDENTITY: Self =
        Self { turn: Turn::Identity, origin: Cell::A1, period: Step::new(0, 0), exchanges: false };

    #[inline]
    pub fn apply(&self, cell: Cell) -> Cell {
        let wrap = |at: i32, period: i32| if period == 0 { at } else { at.rem_euclid(period) };
        let image = self.origin + self.turn.apply(cell - Cell::A1);
        Cell::new(wrap(image.file, self.period.files), wrap(image.rank, self.period.ranks))
    }

    /// A motion that takes each cell back again.
    pub fn inverse(&self) -> Self {
        let turn = match self.turn {
            Turn::Quarter => Turn::ThreeQuarters,
            Turn::ThreeQuarters => Turn::Quarter,
            own_inverse => own_inverse,
        };
        Self { turn, origin: Cell::A1 + turn.apply(Cell::A1 - self.origin), ..*self }
    }
}

/// A group of motions, the identity first. Motions that move the cells alike still count separately.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    motions: Vec<Motion>,
    glued: bool,
    has_sides: bool,
}

impl Group {
    /// The group of a problem with no geometry.
    pub fn trivial() -> Self {
        Self { motions: vec![Motion::IDENTITY], glued: false, has_sides: false }
    }

    /// Every motion that maps the board's cells onto themselves.
    pub fn of(board: &Board) -> Self {
        let [low, high] = board.corners();
        let span = high - low;
        let period = match board.topology() {
            Topology::Plane => Step::new(0, 0),
            Topology::Cylinder => Step::new(board.files(), 0),
            Topology::Torus => Step::new(board.files(), board.ranks()),
        };
        let square = match board.topology() {
            Topology::Plane => span.files == span.ranks,
            Topology::Cylinder => false,
            Topology::Torus => period.files == period.ranks,
        };
        let mut motions = Vec::new();
        for turn in Turn::ALL.into_iter().filter(|turn| square || !turn.transposes()) {
            // Where the edges are not glued, the least box round the cells must land on itself.
            let [a, b] = [low, high].map(|corner| turn.apply(corner - Cell::A1));
            let origin = low + -Step::new(a.files.min(b.files), a.ranks.min(b.ranks));
            for files in 0..period.files.max(1) {
                for ranks in 0..period.ranks.max(1) {
                    let origin = origin + Step::new(files, ranks);
                    motions.push(Motion { turn, origin, period, exchanges: false });
                }
            }
        }
        let group = Self { motions, glued: board.topology() != Topology::Plane, has_sides: false };
        if board.is_full() {
            return group;
        }
        let matters = |&cell: &Cell| {
            let inside = |at: i32, low: i32, high: i32, period: i32| period > 0 || (low..=high).contains(&at);
            inside(cell.file, low.file, high.file, period.files)
                && inside(cell.rank, low.rank, high.rank, period.ranks)
        };
        let holes: Vec<Cell> =
            board.box_cells().filter(|&cell| !board.contains(cell)).filter(matters).collect();
        group.keeping(|motion| holes.iter().all(|&hole| !board.contains(motion.apply(hole))))
    }

    /// Each motion as it is, and then each with an exchange of sides.
    pub fn with_sides(mut self) -> Self {
        let exchanging: Vec<_> =
            self.motions.iter().map(|&motion| Motion { exchanges: true, ..motion }).collect();
        self.motions.extend(exchanging);
        Self { has_sides: true, ..self }
    }

    /// The subgroup of the motions that `keep` accepts, which must be those that preserve something.
    pub fn keeping(mut self, keep: impl FnMut(&Motion) -> bool) -> Self {
        self.motions.retain(keep);
        self
    }

    /// The same, leaving this group as it is.
    pub fn keeping_of(&self, keep: impl FnMut(&Motion) -> bool) -> Self {
        Self { motions: self.motions.iter().copied().filter(keep).collect(), ..*self }
    }

    /// The subgroup that has these elements of [`Group::acting`].
    pub fn subgroup(&self, elements: &[Element]) -> Self {
        Self { motions: elements.iter().map(|element| self.motions[element.index()]).collect(), ..*self }
    }

    pub fn motions(&self) -> &[Motion] {
        &self.motions
    }

    pub fn order(&self) -> u32 {
        self.motions.len() as u32
    }

    pub fn is_glued(&self) -> bool {
        self.glued
    }

    /// Refuses a symmetry type in words that this group's solutions never bear.
    pub fn admit(&self, symmetry: SymmetryType) -> Result<()> {
        Err(Error::invalid(match (symmetry, self.glued || self.has_sides) {
            (SymmetryType::Order(_), false) => {
                format!("'{symmetry}' is a type only on boards with glued edges, or with 'vs'")
            }
            (SymmetryType::Order(_), true) | (_, false) => return Ok(()),
            (_, true) => {
                let place = if self.glued { "on a glued board" } else { "with 'vs'" };
                format!("'{symmetry}' is not a symmetry type {place}; use order-1, order-2 and so on")
            }
        }))
    }

    /// The type of a solution that exactly this group fixes.
    pub fn symmetry(&self) -> SymmetryType {
        self.symmetry_type(&self.motions)
    }

    /// The type of a solution that exactly these motions fix, the identity among them.
    pub fn symmetry_type<'a>(&self, stabiliser: impl IntoIterator<Item = &'a Motion>) -> SymmetryType {
        if self.glued || self.has_sides {
            SymmetryType::Order(stabiliser.into_iter().count() as u32)
        } else {
            type_of_turns(stabiliser.into_iter().map(|motion| motion.turn))
        }
    }
}

/// The type of a plane solution that exactly these turns fix.
pub fn type_of_turns(turns: impl IntoIterator<Item = Turn>) -> SymmetryType {
    let set = turns.into_iter().fold(0u8, |set, turn| set | 1 << turn as u8);
    let has = |turn: Turn| set >> turn as u8 & 1 == 1;
    let lateral = has(Turn::MirrorFiles) || has(Turn::MirrorRanks);
    let diagonal = has(Turn::Diagonal) || has(Turn::Antidiagonal);
    match (lateral, diagonal, has(Turn::Half)) {
        (true, true, _) => SymmetryType::Octonary,
        (true, false, true) => SymmetryType::BiaxialLateral,
        (true, false, false) => SymmetryType::AxialLateral,
        (false, true, true) => SymmetryType::BiaxialDiagonal,
        (false, true, false) => SymmetryType::AxialDiagonal,
        (false, false, true) if has(Turn::Quarter) => SymmetryType::Birotary,
        (false, false, true) => SymmetryType::Rotary,
        (false, false, false) => SymmetryType::Asymmetric,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(files: u64, ranks: u64, topology: Topology, holes: &[&str]) -> u32 {
        let board = Board::rectangle(files, ranks).unwrap().glued(topology).unwrap();
        let board = board.keeping(|cell| !holes.contains(&cell.to_string().as_str())).unwrap();
        let group = Group::of(&board);
        assert!(board.cells().all(|cell| group.motions()[0].apply(cell) == cell));
        assert!(
            group.motions().iter().all(|motion| board.cells().all(|cell| board.contains(motion.apply(cell))))
        );
        group.order()
    }

    #[test]
    fn the_group_is_that_of_the_cells_that_remain() {
        assert_eq!(order(8, 8, Topology::Plane, &[]), 8);
        assert_eq!(order(1, 5, Topology::Plane, &[]), 4);
        assert_eq!(order(8, 8, Topology::Plane, &["a1", "h8"]), 4);
        assert_eq!(order(3, 2, Topology::Plane, &["a1", "a2"]), 8);
        assert_eq!(order(8, 8, Topology::Torus, &[]), 512);
        assert_eq!(order(4, 3, Topology::Torus, &["b2"]), 4);
        assert_eq!(order(4, 4, Topology::Cylinder, &[]), 16);
        assert_eq!(order(3, 3, Topology::Cylinder, &["a1", "b1", "c1"]), 12);
    }
}
