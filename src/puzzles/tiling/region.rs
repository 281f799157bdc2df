//! A board as dominoes see it: which cells are neighbours, and how dominoes are numbered.
//!
//! A domino is a pair of neighbouring cells, on any lattice. Gluing a side of one or two cells makes no new pair, so
//! only longer sides wrap.

use std::fmt::Write;

use crate::base::error::{Error, Result};
use crate::geometry::{Board, Cell, Lattice, Motion, Picture, Side, Step, Tile, Topology};
use crate::model::Placement;

/// A board, and which of its edges a domino can cross.
#[derive(Clone, Debug)]
pub struct Region {
    pub board: Board,
    /// Whether the last file neighbours the first.
    pub wraps_files: bool,
    /// Whether the last rank neighbours the first.
    pub wraps_ranks: bool,
    /// Which way to sweep it, where a saved search has settled that.
    pub by_file: Option<bool>,
}

impl Region {
    pub fn new(board: Board) -> Self {
        Self {
            wraps_files: board.topology() != Topology::Plane && board.files() > 2,
            wraps_ranks: board.topology() == Topology::Torus && board.ranks() > 2,
            by_file: None,
            board,
        }
    }

    /// Refuses a task on a board of more than `limit` cells.
    pub fn admit(&self, limit: usize, task: &str) -> Result<()> {
        let cells = self.board.len();
        if cells <= limit {
            return Ok(());
        }
        Err(Error::TooLarge(format!("the board has {cells} cells, past the limit of {limit} for {task}")))
    }

    /// What a domino leaves bare, if anything.
    pub fn without(&self, domino: Placement) -> Result<Option<Self>> {
        let covered = self.cells(domino);
        let rest = || self.board.keeping(|cell| !covered.contains(&cell)).map(Self::new);
        (self.board.len() > 2).then(rest).transpose()
    }

    /// Whether no domino crosses an edge of the box.
    pub fn is_flat(&self) -> bool {
        !self.wraps_files && !self.wraps_ranks
    }

    /// Whether its cells and dominoes are some or all of those of squares, as the special methods need. Triangles are
    /// squares that each lack a neighbour, unless they are glued.
    pub fn is_within_squares(&self) -> bool {
        match self.board.lattice() {
            Lattice::Squares => true,
            Lattice::Triangles => self.board.topology() == Topology::Plane,
            Lattice::Cubes | Lattice::Hexagons => false,
        }
    }

    pub fn is_torus(&self) -> bool {
        self.wraps_files && self.wraps_ranks
    }

    /// Whether every domino covers one cell of each colour, as it does on squares unless an odd side wraps.
    pub fn is_chequered(&self) -> bool {
        let odd = |wraps: bool, side: i32| wraps && side % 2 == 1;
        match self.board.lattice() {
            Lattice::Squares => {
                !odd(self.wraps_files, self.board.files()) && !odd(self.wraps_ranks, self.board.ranks())
            }
            lattice => lattice != Lattice::Hexagons,
        }
    }

    /// For a region that [lies within squares](Region::is_within_squares).
    #[inline]
    pub fn neighbour(&self, cell: Cell, side: Side) -> Option<Cell> {
        let to = cell + side.step();
        if self.board.in_box(to) {
            return self.board.neighbour(cell, side);
        }
        let wraps = if to.rank == cell.rank { self.wraps_files } else { self.wraps_ranks };
        if wraps { self.board.neighbour(cell, side) } else { None }
    }

    /// Each once.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let is_new = move |&(at, next): &(usize, Cell)| {
            next != cell && self.board.neighbours(cell).take(at).all(|earlier| earlier != next)
        };
        self.board.neighbours(cell).enumerate().filter(is_new).map(|(_, next)| next)
    }

    /// The steps from a domino's first cell to its second. A domino's number is made of that cell's index and one of these.
    fn ways(&self) -> &'static [Step] {
        self.board.lattice().onward()
    }

    /// No domino has so high a number.
    pub fn bound(&self) -> usize {
        self.ways().len() * self.board.box_len()
    }

    /// The domino that covers a square and its neighbour to the north or the east.
    #[inline]
    pub fn onward(&self, cell: Cell, side: Side) -> Placement {
        Placement::at(2 * self.board.index(cell) + usize::from(side == Side::East))
    }

    /// The domino on two cells of the board, if they are neighbours. Round a narrow board, it is the first that joins them.
    pub fn domino(&self, a: Cell, b: Cell) -> Option<Placement> {
        [(a.min(b), a.max(b)), (a.max(b), a.min(b))].into_iter().find_map(|(from, to)| {
            let way =
                self.ways().iter().position(|&way| from != to && self.board.step(from, way) == Some(to))?;
            Some(Placement::at(self.ways().len() * self.board.index(from) + way))
        })
    }

    /// Whether a number stands for a domino that fits.
    pub fn has(&self, domino: Placement) -> bool {
        let (cell, way) = self.start(domino);
        let is_first =
            |other| self.board.topology() == Topology::Plane || self.domino(cell, other) == Some(domino);
        self.board.contains(cell) && self.board.step(cell, way).is_some_and(is_first)
    }

    /// `a1-a2 b1-c1`, sorted by cell.
    pub fn line(&self, dominoes: impl Iterator<Item = Placement>) -> String {
        let mut pairs: Vec<[Cell; 2]> = dominoes.map(|domino| self.cells(domino)).collect();
        pairs.sort_unstable();
        let mut line = String::new();
        for [one, other] in pairs {
            let space = if line.is_empty() { "" } else { " " };
            write!(line, "{space}{one}-{other}").expect("a string takes any text");
        }
        line
    }

    /// The dominoes, in the colours of their kinds.
    pub fn picture(&self, dominoes: impl IntoIterator<Item = Placement>) -> Picture {
        let tile = |domino| Tile { name: None, kind: self.kind(domino), cells: self.cells(domino).into() };
        let is_relief = self.board.lattice() == Lattice::Triangles;
        Picture { tiles: dominoes.into_iter().map(tile).collect(), is_relief, ..Picture::of(&self.board) }
    }

    /// Every domino that fits, in order.
    pub fn dominoes(&self) -> impl Iterator<Item = Placement> + '_ {
        (0..self.bound()).map(Placement::at).filter(|&domino| self.has(domino))
    }

    /// The cell that a domino starts on, and the step to its other cell.
    pub fn start(&self, domino: Placement) -> (Cell, Step) {
        let ways = self.ways();
        (self.board.cell(domino.index() / ways.len()), ways[domino.index() % ways.len()])
    }

    /// A domino's cells, in order.
    pub fn cells(&self, domino: Placement) -> [Cell; 2] {
        let (cell, way) = self.start(domino);
        let other = self.board.wrap(cell + way);
        [cell.min(other), cell.max(other)]
    }

    /// Where a symmetry of the board takes a domino.
    pub fn image(&self, domino: Placement, motion: &Motion) -> Placement {
        let [a, b] = self.cells(domino).map(|cell| motion.apply(cell));
        self.domino(a, b).expect("a symmetry takes neighbours to neighbours")
    }

    /// Dominoes that lie the same way are of one kind. Squares have four: upright (0, 1) or level (2, 3), from a dark or a
    /// light cell.
    pub fn kind(&self, domino: Placement) -> u32 {
        let (cell, _) = self.start(domino);
        let way = (domino.index() % self.ways().len()) as u32;
        match self.board.lattice() {
            Lattice::Squares => 2 * way + u32::from(!cell.is_dark()),
            Lattice::Triangles => way + u32::from(self.board.points_up(cell)),
            Lattice::Cubes | Lattice::Hexagons => way,
        }
    }

    /// Whether a sweep file by file has a front no longer than a sweep rank by rank.
    ///
    /// A sweep that wraps round to its own start has two fronts.
    pub fn sweeps_by_file(&self) -> bool {
        if let Some(by_file) = self.by_file {
            return by_file;
        }
        let [low, high] = self.board.corners();
        let span = high - low;
        (span.ranks + 1) << u8::from(self.wraps_files) <= (span.files + 1) << u8::from(self.wraps_ranks)
    }
}
