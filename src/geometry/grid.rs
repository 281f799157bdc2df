//! A board: a box of cells, less its holes, with none, one or both pairs of edges glued.

use std::sync::Arc;

use super::{Cell, Side, Step};
use crate::base::error::{Error, Result};

/// The most files or ranks of any board. Each family has tighter limits of its own.
const MAX_SIDE: u64 = 1_000_000;
/// The most cells in the box of a plane board.
const MAX_AREA: u64 = 25_000_000;
/// The most cells in the box of a glued board, whose group has up to eight motions a cell.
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

/// A non-empty set of cells in a box whose bottom left is `a1`. Cloning is cheap.
///
/// Cells are numbered through the box by file and then by rank, holes included. In `3x2 without b2`:
///
/// ```text
/// 2   1 . 5
/// 1   0 2 4
///     a b c
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    files: i32,
    ranks: i32,
    topology: Topology,
    len: usize,
    /// Whether each cell of the box is present, by [`Board::index`]; `None` when all are.
    present: Option<Arc<[bool]>>,
}

impl Board {
    pub fn rectangle(files: u64, ranks: u64) -> Result<Self> {
        if files == 0 || ranks == 0 {
            return Err(Error::invalid(format!("the board '{files}x{ranks}' has no cells")));
        }
        if files.max(ranks) > MAX_SIDE || files * ranks > MAX_AREA {
            return Err(Error::TooLarge(format!(
                "the board '{files}x{ranks}' is past the limit of {MAX_SIDE} cells a side and {MAX_AREA} in all"
            )));
        }
        let len = (files * ranks) as usize;
        Ok(Self { files: files as i32, ranks: ranks as i32, topology: Topology::Plane, len, present: None })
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

    pub fn files(&self) -> i32 {
        self.files
    }

    pub fn ranks(&self) -> i32 {
        self.ranks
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
        self.files as usize * self.ranks as usize
    }

    /// Whether the box has no holes.
    pub fn is_full(&self) -> bool {
        self.present.is_none()
    }

    /// The place of a cell of the box among them all, in the order of cells.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        cell.file as usize * self.ranks as usize + cell.rank as usize
    }

    /// Where the first of some cells comes when the box is read by files, by ranks, and by either kind of diagonal.
    pub fn first_places(&self, cells: impl IntoIterator<Item = Cell>) -> [u32; 4] {
        let places = |Cell { file, rank }| {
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

    /// The inverse of [`Board::index`].
    #[inline]
    pub fn cell(&self, index: usize) -> Cell {
        Cell::new((index / self.ranks as usize) as i32, (index % self.ranks as usize) as i32)
    }

    #[inline]
    pub fn in_box(&self, cell: Cell) -> bool {
        (0..self.files).contains(&cell.file) && (0..self.ranks).contains(&cell.rank)
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.in_box(cell) && self.present.as_ref().is_none_or(|present| present[self.index(cell)])
    }

    /// Every cell of the box, holes included, in order.
    pub fn box_cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let ranks = self.ranks;
        (0..self.files).flat_map(move |file| (0..ranks).map(move |rank| Cell::new(file, rank)))
    }

    /// The cells, in order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.box_cells().filter(|&cell| self.contains(cell))
    }

    /// The cell brought back into the box across any glued edges.
    #[inline]
    pub fn wrap(&self, cell: Cell) -> Cell {
        match self.topology {
            Topology::Plane => cell,
            Topology::Cylinder => Cell::new(cell.file.rem_euclid(self.files), cell.rank),
            Topology::Torus => Cell::new(cell.file.rem_euclid(self.files), cell.rank.rem_euclid(self.ranks)),
        }
    }

    /// Where a step lands, unless that is a hole or off the board.
    #[inline]
    pub fn step(&self, from: Cell, step: Step) -> Option<Cell> {
        Some(self.wrap(from + step)).filter(|&to| self.contains(to))
    }

    #[inline]
    pub fn neighbour(&self, cell: Cell, side: Side) -> Option<Cell> {
        self.step(cell, side.step())
    }

    /// The bottom left and top right of the least box that holds the cells.
    pub fn corners(&self) -> [Cell; 2] {
        let last = Cell::new(self.files - 1, self.ranks - 1);
        if self.is_full() {
            return [Cell::A1, last];
        }
        self.cells().fold([last, Cell::A1], |[low, high], Cell { file, rank }| {
            [
                Cell::new(low.file.min(file), low.rank.min(rank)),
                Cell::new(high.file.max(file), high.rank.max(rank)),
            ]
        })
    }
}
