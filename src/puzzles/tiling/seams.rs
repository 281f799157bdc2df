//! Rules on where the seams between tiles may run.
//!
//! Each is a set of *needs*, which a tile meets by lying across a seam that there might have been.
//!
//! ```text
//! +-------+-------+     `fault-free` wants a tile across each inner grid line, and two lines here have none.
//! +-------+-------+
//! +-------+-------+     `tatami` wants a gap, or a tile on two cells, at each point. The middle one has neither.
//! ```

use crate::base::error::{Error, Result};
use crate::base::sorting::Arrange;
use crate::geometry::{Board, Cell, Lattice, Step, Topology};
use crate::model::{Entry, Item, Matrix};
use crate::puzzles::Fault;
use crate::puzzles::words::{Setting, Takes, Word};

pub static FAULT_FREE: Word = Word {
    spellings: &["fault-free", "faultfree", "fault_free"],
    takes: Takes::Nothing,
    help: "a tile must cross every inner grid line",
};
pub static TATAMI: Word =
    Word { spellings: &["tatami"], takes: Takes::Nothing, help: "no four tiles may meet at a point" };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seams {
    pub fault_free: bool,
    pub tatami: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    /// The line to the left of a file.
    File(i32),
    /// The line below a rank.
    Rank(i32),
    /// The plane beneath a layer.
    Layer(i32),
    /// The point at the bottom left of a cell.
    Point(Cell),
}

/// A matrix's item for each need, in order.
#[derive(Default)]
pub struct SeamItems(Vec<(Need, Item)>);

/// From the cell at a point's top right to each of the four round it.
const ROUND: [Step; 4] = [Step::new(0, 0), Step::new(-1, 0), Step::new(0, -1), Step::new(-1, -1)];

/// The four cells round the point at a cell's bottom left, unless they are fewer.
fn round(board: &Board, cell: Cell) -> Option<Vec<Cell>> {
    let mut cells = ROUND.iter().map(|&step| board.step(cell, step)).collect::<Option<Vec<Cell>>>()?;
    cells.sort_unstable();
    cells.dedup();
    (cells.len() == 4).then_some(cells)
}

impl Seams {
    pub const FREE: Self = Self { fault_free: false, tatami: false };

    pub fn is_free(self) -> bool {
        self == Self::FREE
    }

    pub fn of(setting: &Setting, board: &Board) -> Result<Self> {
        let seams = Self { fault_free: setting.has(&FAULT_FREE), tatami: setting.has(&TATAMI) };
        let meaningless = match board.lattice() {
            Lattice::Squares => None,
            _ if seams.tatami => Some(&TATAMI),
            Lattice::Cubes => None,
            _ => seams.fault_free.then_some(&FAULT_FREE),
        };
        if let Some(word) = meaningless {
            return Err(Error::invalid(format!("'{}' has no meaning on {}", word.name(), board.lattice())));
        }
        if seams.fault_free && !(board.is_full() && board.topology() == Topology::Plane) {
            return Err(Error::invalid("'fault-free' is only for a whole rectangle with no glued edges"));
        }
        Ok(seams)
    }

    /// In order.
    fn needs(self, board: &Board) -> Vec<Need> {
        let mut needs = Vec::new();
        if self.fault_free {
            needs.extend((1..board.files()).map(Need::File).chain((1..board.ranks()).map(Need::Rank)));
            needs.extend((2..=board.layers()).map(Need::Layer));
        }
        if self.tatami {
            needs.extend(board.cells().filter(|&cell| round(board, cell).is_some()).map(Need::Point));
        }
        needs
    }

    /// Adds an item for each need, which at most so many options may meet.
    pub fn add_items(self, board: &Board, most: u32, matrix: &mut Matrix) -> SeamItems {
        let item = |need| {
            let name = match need {
                Need::File(file) => format!("file{file}"),
                Need::Rank(rank) => format!("rank{rank}"),
                Need::Layer(layer) => format!("layer{layer}"),
                Need::Point(cell) => format!("+{cell}"),
            };
            (need, matrix.primary(name, 1..=most))
        };
        SeamItems(self.needs(board).into_iter().map(item).collect())
    }

    /// A need that no more tiles could meet. A line may yet be crossed, but not a point that has its four tiles.
    pub fn objection(self, board: &Board, tiles: impl Iterator<Item = Vec<Cell>>) -> Option<Fault> {
        Self { fault_free: false, ..self }.faults(board, tiles).pop()
    }

    /// The needs that a whole tiling leaves unmet. Its tiles must not overlap.
    pub fn faults(self, board: &Board, tiles: impl Iterator<Item = Vec<Cell>>) -> Vec<Fault> {
        if self == Self::FREE {
            return Vec::new();
        }
        let (mut met, mut is_empty) = (Vec::new(), vec![true; board.box_len()]);
        for tile in tiles {
            tile.iter().for_each(|&cell| is_empty[board.index(cell)] = false);
            met.extend(met_by(board, &tile, false));
        }
        met.extend(
            board
                .cells()
                .filter(|&cell| is_empty[board.index(cell)])
                .flat_map(|gap| met_by(board, &[gap], true)),
        );
        met.arrange();
        let line = |beside: &dyn Fn(&Cell) -> bool| Fault {
            cause: "a grid line runs right across, and no tile crosses it".into(),
            cells: board.cells().filter(beside).collect(),
        };
        let fault = |need| match need {
            Need::File(file) => line(&|cell| [file - 1, file].contains(&cell.file)),
            Need::Rank(rank) => line(&|cell| [rank - 1, rank].contains(&cell.rank)),
            Need::Layer(layer) => line(&|cell| [layer - 1, layer].contains(&cell.layer)),
            Need::Point(cell) => Fault {
                cause: "four tiles meet at a point".into(),
                cells: round(board, cell).unwrap_or_default(),
            },
        };
        self.needs(board).into_iter().filter(|need| met.binary_search(need).is_err()).map(fault).collect()
    }
}

impl SeamItems {
    /// Those that a tile or a gap on these cells meets.
    pub fn entries(&self, board: &Board, cells: &[Cell], is_gap: bool) -> Vec<Entry> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let place = |need| self.0.binary_search_by_key(&need, |&(own, _)| own).ok();
        met_by(board, cells, is_gap).into_iter().filter_map(place).map(|at| self.0[at].1.into()).collect()
    }
}

/// Each once, whether or not the rules have them.
fn met_by(board: &Board, cells: &[Cell], is_gap: bool) -> Vec<Need> {
    let inner = |line: fn(&Cell) -> i32| {
        let lines = cells.iter().map(line);
        lines.clone().min().unwrap_or(0) + 1..=lines.max().unwrap_or(0)
    };
    let mut points: Vec<Cell> =
        cells.iter().flat_map(|&cell| ROUND.map(|step| board.find(cell + -step))).flatten().collect();
    points.arrange();
    let shared = points.chunk_by(|one, other| one == other).filter(|run| is_gap || run.len() > 1);
    let lines = inner(|cell| cell.file).map(Need::File).chain(inner(|cell| cell.rank).map(Need::Rank));
    let planes = inner(|cell| cell.layer).map(Need::Layer);
    lines.chain(planes).chain(shared.map(|run| Need::Point(run[0]))).collect()
}
