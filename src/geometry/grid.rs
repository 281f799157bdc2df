//! A board: a box of cells, less its holes, with none, one or both pairs of edges glued.

use std::sync::Arc;

use super::{Cell, Lattice, Side, Step};
use crate::base::error::{Error, Result};

/// The most files, ranks or layers of any board. Each family has tighter limits of its own.
const MAX_SIDE: u64 = 1_000_000;
/// The most cells in the box of a plane board.
const MAX_AREA: u64 = 25_000_000;
/// The most cells in the box of a glued board, whose group has up to twelve motions a cell.
const MAX_GLUED_AREA: usize = 65_536;
/// The same when it has holes, since each motion is then tried on each hole.
const MAX_GLUED_AREA_WITH_HOLES: usize = 10_000;

/// Which edges of the box are glued.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topology {
    #[default]
    Plane,
    /// The left edge is glued to the right.
    Cylinder,
    /// The left edge is glued to the right, and the top to the bottom.
    Torus,
}

/// How far it is round a glued board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Gluing {
    /// The files round the board, or 0 if its left and right edges are not glued.
    pub files: i32,
    /// The same for its ranks.
    pub ranks: i32,
    /// Whether each rank starts one file further to the right, as in a parallelogram of triangles.
    leans: bool,
}

impl Gluing {
    pub const NONE: Self = Self { files: 0, ranks: 0, leans: false };

    #[inline]
    pub fn wrap(self, cell: Cell) -> Cell {
        if self.files == 0 {
            return cell;
        }
        let lean = i32::from(self.leans);
        let rank = if self.ranks == 0 { cell.rank } else { cell.rank.rem_euclid(self.ranks) };
        Cell { file: (cell.file - lean * cell.rank).rem_euclid(self.files) + lean * rank, rank, ..cell }
    }

    /// The two steps that lead right round the board. Where edges are not glued, the step is none.
    pub fn periods(self) -> [Step; 2] {
        [Step::new(self.files, 0), Step::new(i32::from(self.leans) * self.ranks, self.ranks)]
    }
}

/// A non-empty set of cells in a box whose bottom left is `a1`. Cloning is cheap.
///
/// Cells are numbered through the box in their order, holes included. In `3x2 without b2`:
///
/// ```text
/// 2   1 . 5
/// 1   0 2 4
///     a b c
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    lattice: Lattice,
    /// Whether `a1` is a triangle that points down.
    is_inverted: bool,
    files: i32,
    ranks: i32,
    /// 1 on a flat lattice.
    layers: i32,
    topology: Topology,
    len: usize,
    /// Whether each cell of the box is present, by [`Board::index`]; `None` when all are.
    present: Option<Arc<[bool]>>,
}

impl Board {
    pub fn rectangle(files: u64, ranks: u64) -> Result<Self> {
        Self::whole_box(Lattice::Squares, [files, ranks, 1])
    }

    /// Every cell of so many files, ranks and layers. Only cubes have more than one layer.
    pub fn whole_box(lattice: Lattice, sides: [u64; 3]) -> Result<Self> {
        let size = size_in_words(lattice, sides);
        if sides.contains(&0) {
            return Err(Error::invalid(format!("the board '{size}' has no cells")));
        }
        if sides.iter().any(|&side| side > MAX_SIDE) || sides.iter().product::<u64>() > MAX_AREA {
            return Err(Error::TooLarge(format!(
                "the board '{size}' is past the limit of {MAX_SIDE} cells a side and {MAX_AREA} in all"
            )));
        }
        let [files, ranks, layers] = sides.map(|side| side as i32);
        let len = (files * ranks * layers) as usize;
        Ok(Self {
            lattice,
            is_inverted: false,
            files,
            ranks,
            layers,
            topology: Topology::Plane,
            len,
            present: None,
        })
    }

    /// The board of just these cells, in the least box that starts at `a1` and holds them. None is left of `a1` or below it.
    pub fn of_cells(lattice: Lattice, cells: &[Cell]) -> Result<Self> {
        let last = cells.iter().fold(lattice.origin(), |last, &cell| last.merged(cell, i32::max));
        let whole = Self::whole_box(lattice, (last - lattice.origin()).parts().map(|span| span as u64 + 1))?;
        let mut is_kept = vec![false; whole.box_len()];
        cells.iter().for_each(|&cell| is_kept[whole.index(cell)] = true);
        whole.keeping(|cell| is_kept[whole.index(cell)])
    }

    /// The same cells of triangles, with `a1` pointing down or else up.
    pub fn inverted(self, is_inverted: bool) -> Self {
        Self { is_inverted, ..self }
    }

    /// The Aztec diamond of this order, in a box of twice as many files and ranks.
    pub fn aztec(order: u64) -> Result<Self> {
        let side = order.saturating_mul(2);
        let square = Self::rectangle(side, side)?;
        let side = square.files;
        square.keeping(|cell| (2 * cell.file + 1 - side).abs() + (2 * cell.rank + 1 - side).abs() <= side)
    }

    /// The board with holes wherever `keep` says no. The box stays as it is.
    pub fn keeping(&self, keep: impl Fn(Cell) -> bool) -> Result<Self> {
        let present: Arc<[bool]> = self.box_cells().map(|cell| self.contains(cell) && keep(cell)).collect();
        let len = present.iter().filter(|&&present| present).count();
        if len == 0 {
            return Err(Error::invalid("the board has no cells left"));
        }
        Self { len, present: (len < present.len()).then_some(present), ..*self }.glued(self.topology)
    }

    /// The board with more holes, at these cells of its box.
    pub fn without(&self, holes: impl IntoIterator<Item = Cell>) -> Result<Self> {
        let mut is_cut = vec![false; self.box_len()];
        holes.into_iter().for_each(|hole| is_cut[self.index(hole)] = true);
        self.keeping(|cell| !is_cut[self.index(cell)])
    }

    pub fn glued(self, topology: Topology) -> Result<Self> {
        let (limit, kind) = match self.present {
            None => (MAX_GLUED_AREA, "a glued board"),
            Some(_) => (MAX_GLUED_AREA_WITH_HOLES, "a glued board with holes"),
        };
        if topology != Topology::Plane && self.box_len() > limit {
            let (files, ranks) = (self.files, self.ranks);
            return Err(Error::TooLarge(format!(
                "'{files}x{ranks}' is past the limit of {limit} cells for {kind}"
            )));
        }
        Ok(Self { topology, ..self })
    }

    #[inline]
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    pub fn is_of_squares(&self) -> bool {
        self.lattice == Lattice::Squares
    }

    pub fn is_inverted(&self) -> bool {
        self.is_inverted
    }

    /// The step that takes a cell of the board to a cell of the lattice that points the same way.
    #[inline]
    pub fn offset(&self) -> Step {
        Step::new(self.is_inverted.into(), 0)
    }

    /// Such as `the 8x8 board`, for messages.
    pub fn in_words(&self) -> String {
        match self.lattice {
            Lattice::Squares | Lattice::Cubes => {
                format!(
                    "the {} board",
                    size_in_words(self.lattice, self.size().parts().map(|side| side as u64))
                )
            }
            lattice => format!("the board of {lattice}"),
        }
    }

    /// The files, ranks and layers of the box.
    pub fn size(&self) -> Step {
        Step::solid(self.files, self.ranks, self.layers)
    }

    pub fn files(&self) -> i32 {
        self.files
    }

    pub fn ranks(&self) -> i32 {
        self.ranks
    }

    pub fn layers(&self) -> i32 {
        self.layers
    }

    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The number of cells in the box, holes included: the bound on [`Board::index`].
    pub fn box_len(&self) -> usize {
        self.files as usize * self.ranks as usize * self.layers as usize
    }

    /// Whether the box has no holes.
    pub fn is_full(&self) -> bool {
        self.present.is_none()
    }

    /// The place of a cell of the box among them all, in the order of cells.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        let flat = cell.file as usize * self.ranks as usize + cell.rank as usize;
        if self.lattice == Lattice::Cubes {
            flat * self.layers as usize + cell.layer as usize - 1
        } else {
            flat
        }
    }

    /// Where the first of some cells comes when the box is read by files, by ranks, and by either kind of diagonal.
    /// For cubes, the last two are by layers and by slanting planes.
    pub fn first_places(&self, cells: impl IntoIterator<Item = Cell>) -> [u32; 4] {
        let places = |cell @ Cell { file, rank, .. }| {
            if self.lattice == Lattice::Cubes {
                return self.places_of_cube(cell);
            }
            let (along, side) =
                if self.files <= self.ranks { (file, self.files) } else { (rank, self.ranks) };
            let diagonals = [file + rank, file + self.ranks - rank].map(|diagonal| diagonal * side + along);
            [file * self.ranks + rank, rank * self.files + file, diagonals[0], diagonals[1]]
                .map(|place| place as u32)
        };
        let least =
            |one: [u32; 4], other: [u32; 4]| std::array::from_fn(|order| one[order].min(other[order]));
        cells.into_iter().map(places).fold([u32::MAX; 4], least)
    }

    fn places_of_cube(&self, cell: Cell) -> [u32; 4] {
        let (at, sides) = ((cell - self.lattice.origin()).parts(), self.size().parts());
        // The place in a slice across one axis, which is read along its shorter side.
        let in_slice = |axis: usize| {
            let (one, other) = ((axis + 1) % 3, (axis + 2) % 3);
            let (long, short) = if sides[one] >= sides[other] { (one, other) } else { (other, one) };
            at[long] * sides[short] + at[short]
        };
        let slice = |axis: usize| self.box_len() as i32 / sides[axis];
        let along = |axis: usize| at[axis] * slice(axis) + in_slice(axis);
        let longest = (0..3).max_by_key(|&axis| sides[axis]).unwrap_or(0);
        let slanting = at.iter().sum::<i32>() * slice(longest) + in_slice(longest);
        [along(0), along(1), along(2), slanting].map(|place| place as u32)
    }

    /// The inverse of [`Board::index`].
    #[inline]
    pub fn cell(&self, index: usize) -> Cell {
        let (flat, layer) = match self.lattice {
            Lattice::Cubes => (index as i32 / self.layers, index as i32 % self.layers + 1),
            _ => (index as i32, 0),
        };
        Cell::new(flat / self.ranks, flat % self.ranks).in_layer(layer)
    }

    #[inline]
    pub fn in_box(&self, cell: Cell) -> bool {
        let Step { files, ranks, layers } = cell - self.lattice.origin();
        (0..self.files).contains(&files)
            && (0..self.ranks).contains(&ranks)
            && (0..self.layers).contains(&layers)
    }

    /// The nearest cell of the box.
    pub fn confined(&self, cell: Cell) -> Cell {
        cell.merged(self.lattice.origin(), i32::max).merged(self.last_in_box(), i32::min)
    }

    fn last_in_box(&self) -> Cell {
        self.lattice.origin() + self.size() + Step::solid(-1, -1, -1)
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.in_box(cell) && self.present.as_ref().is_none_or(|present| present[self.index(cell)])
    }

    /// Every cell of the box, holes included, in order.
    pub fn box_cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let (first, last) = (self.lattice.origin(), self.last_in_box());
        let next = move |&cell: &Cell| match cell {
            _ if cell.layer < last.layer => Some(cell.in_layer(cell.layer + 1)),
            _ if cell.rank < last.rank => Some(Cell { rank: cell.rank + 1, layer: first.layer, ..cell }),
            _ => (cell.file < last.file).then_some(Cell { file: cell.file + 1, ..first }),
        };
        std::iter::successors(Some(first), next)
    }

    /// The cells, in order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let mut rest = self.box_cells();
        std::iter::from_fn(move || self.next_on_board(&mut rest))
    }

    /// It is not inlined, since [`Board::cells`] has very many callers and none of them is in an inner loop.
    #[inline(never)]
    fn next_on_board(&self, cells: &mut impl Iterator<Item = Cell>) -> Option<Cell> {
        cells.find(|&cell| self.contains(cell))
    }

    #[inline]
    pub(super) fn gluing(&self) -> Gluing {
        let leans = self.lattice == Lattice::Triangles;
        let files = if leans { self.files - self.ranks + 1 } else { self.files };
        match self.topology {
            Topology::Plane => Gluing::NONE,
            Topology::Cylinder => Gluing { files, ranks: 0, leans },
            Topology::Torus => Gluing { files, ranks: self.ranks, leans },
        }
    }

    /// The cell brought back into the box across any glued edges.
    #[inline]
    pub fn wrap(&self, cell: Cell) -> Cell {
        self.gluing().wrap(cell)
    }

    /// The same, unless that is a hole or off the board.
    #[inline]
    pub fn find(&self, cell: Cell) -> Option<Cell> {
        Some(self.wrap(cell)).filter(|&cell| self.contains(cell))
    }

    /// Where a step lands, unless that is a hole or off the board. From a triangle, it must cross one of its sides.
    #[inline]
    pub fn step(&self, from: Cell, step: Step) -> Option<Cell> {
        if self.lattice == Lattice::Triangles && !self.sides(from).contains(&step) {
            return None;
        }
        self.find(from + step)
    }

    #[inline]
    pub fn neighbour(&self, cell: Cell, side: Side) -> Option<Cell> {
        self.step(cell, side.step())
    }

    /// The steps across a cell's sides. See [`Lattice::sides`].
    #[inline]
    pub fn sides(&self, cell: Cell) -> &'static [Step] {
        self.lattice.sides(cell + self.offset())
    }

    /// The cell beyond one of a cell's [sides](Board::sides), and which of its own sides that is.
    #[inline]
    pub fn across(&self, cell: Cell, side: usize) -> Option<(Cell, usize)> {
        let step = self.sides(cell)[side];
        let next = self.find(cell + step)?;
        Some((next, self.sides(next).iter().position(|&back| back == -step)?))
    }

    /// The cells beyond a cell's sides. Round a narrow glued board, one may come twice or be the cell itself.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        self.sides(cell).iter().filter_map(move |&side| self.find(cell + side))
    }

    /// The first and the last cell of the least box that holds the cells.
    pub fn corners(&self) -> [Cell; 2] {
        let (first, last) = (self.lattice.origin(), self.last_in_box());
        if self.is_full() {
            return [first, last];
        }
        self.cells().fold([last, first], |[low, high], cell| {
            [low.merged(cell, i32::min), high.merged(cell, i32::max)]
        })
    }

    /// The cells at the corners of the box, some perhaps more than once.
    pub fn box_corners(&self) -> [Cell; 8] {
        let [files, ranks, layers] = self.size().parts().map(|side| [0, side - 1]);
        std::array::from_fn(|at| {
            self.lattice.origin() + Step::solid(files[at & 1], ranks[at >> 1 & 1], layers[at >> 2])
        })
    }
}

fn size_in_words(lattice: Lattice, [files, ranks, layers]: [u64; 3]) -> String {
    if lattice == Lattice::Cubes { format!("{files}x{ranks}x{layers}") } else { format!("{files}x{ranks}") }
}
