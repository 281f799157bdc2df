//! A board as dominoes see it: which cells are neighbours, and how dominoes are numbered.
//!
//! A domino is a pair of different cells. Gluing a side of one or two cells makes no new pair, so
//! only longer sides wrap.

use std::fmt::Write;

use crate::base::error::{Error, Result};
use crate::geometry::{Board, Cell, Motion, Picture, Side, Tile, Topology};
use crate::model::Placement;

/// The sides on which a domino's second cell lies, by the last bit of its placement.
const ONWARD: [Side; 2] = [Side::North, Side::East];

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

    pub fn is_torus(&self) -> bool {
        self.wraps_files && self.wraps_ranks
    }

    /// Whether every domino covers one cell of each colour, as it does unless an odd side wraps.
    pub fn is_chequered(&self) -> bool {
        let odd = |wraps: bool, side: i32| wraps && side % 2 == 1;
        !odd(self.wraps_files, self.board.files()) && !odd(self.wraps_ranks, self.board.ranks())
    }

    #[inline]
    pub fn neighbour(&self, cell: Cell, side: Side) -> Option<Cell> {
        let to = cell + side.step();
        if self.board.in_box(to) {
            return self.board.contains(to).then_some(to);
        }
        let wraps = if to.rank == cell.rank { self.wraps_files } else { self.wraps_ranks };
        if wraps { self.board.neighbour(cell, side) } else { None }
    }

    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        Side::ALL.into_iter().filter_map(move |side| self.neighbour(cell, side))
    }

    /// The domino that covers a cell and its neighbour to the north or the east.
    #[inline]
    pub fn onward(&self, cell: Cell, side: Side) -> Placement {
        Placement::at(2 * self.board.index(cell) + usize::from(side == Side::East))
    }

    /// The domino on two cells of the board, if they are neighbours.
    pub fn domino(&self, a: Cell, b: Cell) -> Option<Placement> {
        [(a, b), (b, a)].into_iter().find_map(|(from, to)| {
            let side = ONWARD.into_iter().find(|&side| self.neighbour(from, side) == Some(to))?;
            Some(self.onward(from, side))
        })
    }

    /// Whether a number stands for a domino that fits.
    pub fn has(&self, domino: Placement) -> bool {
        let (cell, side) = self.start(domino);
        self.board.contains(cell) && self.neighbour(cell, side).is_some()
    }

    pub fn is_level(&self, domino: Placement) -> bool {
        self.start(domino).1 == Side::East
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

    /// The dominoes, in the colours of their four kinds.
    pub fn picture(&self, dominoes: impl IntoIterator<Item = Placement>) -> Picture {
        let tile = |domino| Tile { name: None, kind: self.kind(domino), cells: self.cells(domino).into() };
        Picture { tiles: dominoes.into_iter().map(tile).collect(), ..Picture::of(&self.board) }
    }

    /// Every domino that fits, in order.
    pub fn dominoes(&self) -> impl Iterator<Item = Placement> + '_ {
        self.board.cells().flat_map(move |cell| {
            let fits = move |side: &Side| self.neighbour(cell, *side).is_some();
            ONWARD.into_iter().filter(fits).map(move |side| self.onward(cell, side))
        })
    }

    /// A domino's south or west cell, and the side of it on which the other lies.
    fn start(&self, domino: Placement) -> (Cell, Side) {
        (self.board.cell(domino.index() / 2), ONWARD[domino.index() % 2])
    }

    /// A domino's cells, in order.
    pub fn cells(&self, domino: Placement) -> [Cell; 2] {
        let (cell, side) = self.start(domino);
        let other = self.board.wrap(cell + side.step());
        [cell.min(other), cell.max(other)]
    }

    /// Where a symmetry of the board takes a domino.
    pub fn image(&self, domino: Placement, motion: &Motion) -> Placement {
        let [a, b] = self.cells(domino).map(|cell| motion.apply(cell));
        self.domino(a, b).expect("a symmetry takes neighbours to neighbours")
    }

    /// One of the four kinds of domino: upright (0, 1) or level (2, 3), from a dark or a light cell.
    pub fn kind(&self, domino: Placement) -> u32 {
        let (cell, side) = self.start(domino);
        2 * u32::from(side == Side::East) + u32::from(!cell.is_dark())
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
