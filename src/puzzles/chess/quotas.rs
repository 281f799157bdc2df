//! Rules on how many pieces each row, column, diagonal or region holds. Walls are not counted.

use rustc_hash::FxHashMap;

use crate::base::error::{Error, Result};
use crate::base::sorting::{Arrange, grouped};
use crate::base::wording::{plural, quoted};
use crate::geometry::{Board, Cell, Lattice, Motion, Step, Topology, file_name};
use crate::puzzles::Fault;
use crate::puzzles::words::{Amount, REGIONS, Range, Setting, Takes, Word};

pub static ROWS: Word =
    Word { spellings: &["rows"], takes: Takes::Range, help: "each row holds so many pieces" };
pub static COLUMNS: Word =
    Word { spellings: &["columns"], takes: Takes::Range, help: "each column holds so many pieces" };
pub static DIAGONALS: Word =
    Word { spellings: &["diagonals"], takes: Takes::Range, help: "each diagonal holds so many pieces" };

/// A division of the board into parts, and how many pieces each part holds.
#[derive(Clone, Debug)]
pub struct Quota {
    pub division: Division,
    pub range: Range,
    /// Each part's name and its cells, in order. Every cell of the board is in just one.
    pub parts: Vec<(String, Vec<Cell>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Division {
    Rows,
    Columns,
    /// The diagonals that rise to the right.
    Rising,
    Falling,
    Regions,
}

impl Division {
    const ALL: [Self; 5] = [Self::Rows, Self::Columns, Self::Rising, Self::Falling, Self::Regions];

    fn word(self) -> &'static Word {
        match self {
            Self::Rows => &ROWS,
            Self::Columns => &COLUMNS,
            Self::Rising | Self::Falling => &DIAGONALS,
            Self::Regions => &REGIONS,
        }
    }

    /// The step along its lines. Regions have none.
    fn step(self) -> Option<Step> {
        match self {
            Self::Rows => Some(Step::new(1, 0)),
            Self::Columns => Some(Step::new(0, 1)),
            Self::Rising => Some(Step::new(1, 1)),
            Self::Falling => Some(Step::new(1, -1)),
            Self::Regions => None,
        }
    }

    /// What one part is called.
    pub fn noun(self) -> &'static str {
        self.word().name().trim_end_matches('s')
    }

    fn lines(self, step: Step, board: &Board) -> Vec<(String, Vec<Cell>)> {
        // Round glued edges, a diagonal runs into those that lie a multiple of this away.
        let period = match (self, board.topology()) {
            (Self::Rows | Self::Columns, _) | (_, Topology::Plane) => i32::MAX,
            (_, Topology::Cylinder) => board.files(),
            (_, Topology::Torus) => num_integer::gcd(board.files(), board.ranks()),
        };
        let line = |cell: Cell| (cell.rank * step.files - cell.file * step.ranks).rem_euclid(period);
        let lines = grouped(board.cells().map(|cell| (line(cell), cell)));
        let name = |first: Cell| match self {
            Self::Rows => format!("{}", first.rank + 1),
            Self::Columns => file_name(first.file),
            Self::Rising => format!("rising from {first}"),
            _ => format!("falling from {first}"),
        };
        let mut lines: Vec<Vec<Cell>> = lines.into_iter().map(|(_, cells)| cells).collect();
        lines.arrange();
        lines.into_iter().map(|cells| (name(cells[0]), cells)).collect()
    }
}

/// The quotas that a phrase asks for.
pub fn of(setting: &Setting, board: &Board) -> Result<Vec<Quota>> {
    let mut quotas = Vec::new();
    for division in Division::ALL {
        let Some(range) = setting.amount(division.word()).map(Amount::range) else { continue };
        let parts = match division.step() {
            None => regions(setting, board)?,
            Some(step) if board.lattice() == Lattice::Squares => division.lines(step, board),
            Some(_) => {
                let word = division.word().name();
                return Err(Error::invalid(format!(
                    "'{word}' is only for squares, and not for {}",
                    board.lattice()
                )));
            }
        };
        quotas.push(Quota { division, range, parts });
    }
    Ok(quotas)
}

fn regions(setting: &Setting, board: &Board) -> Result<Vec<(String, Vec<Cell>)>> {
    if setting.regions.is_empty() {
        return Err(Error::invalid(
            "'regions' needs a map; in place of the board, name a file that has a letter for each cell's region",
        ));
    }
    let on_board = setting.regions.iter().filter(|&(&cell, _)| board.contains(cell));
    Ok(grouped(on_board.map(|(&cell, name)| (name.clone(), cell))))
}

/// Whether a motion maps the quotas to themselves. It may exchange rows with columns, and one region with another.
pub fn are_kept(quotas: &[Quota], motion: &Motion) -> bool {
    let range = |division| {
        quotas.iter().find(|quota| quota.division == division).map_or(Range::ANY, |quota| quota.range)
    };
    let keeps_lines = !motion.turn.transposes() || range(Division::Rows) == range(Division::Columns);
    keeps_lines
        && quotas
            .iter()
            .filter(|quota| quota.division == Division::Regions)
            .all(|regions| regions.is_kept(motion))
}

impl Quota {
    fn is_kept(&self, motion: &Motion) -> bool {
        let parts = self.parts.iter().enumerate();
        let owners: FxHashMap<Cell, usize> =
            parts.flat_map(|(part, (_, cells))| cells.iter().map(move |&cell| (cell, part))).collect();
        // The motion is one to one, so it is enough that no part is torn.
        self.parts.iter().all(|(_, cells)| {
            cells.iter().all(|&cell| owners[&motion.apply(cell)] == owners[&motion.apply(cells[0])])
        })
    }

    /// How many pieces all the parts hold together.
    pub fn in_all(&self) -> Range {
        self.parts.iter().fold(Range::NONE, |sum, _| sum + self.range)
    }

    /// A fault for each part whose number of these pieces is outside a range. Their cells are in order.
    pub fn faults(&self, men: &[Cell], allowed: Range) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (name, cells) in &self.parts {
            let own: Vec<Cell> =
                cells.iter().copied().filter(|cell| men.binary_search(cell).is_ok()).collect();
            if allowed.contains(own.len()) {
                continue;
            }
            let part = match self.division {
                Division::Rows | Division::Columns => format!("{} {name}", self.division.noun()),
                Division::Rising | Division::Falling => format!("the diagonal {name}"),
                Division::Regions => format!("region {}", quoted(name)),
            };
            let cause = format!("{part} has {}, and must have {}", plural(own.len(), "piece"), self.range);
            faults.push(Fault {
                cause,
                cells: if own.len() > allowed.most as usize { own } else { cells.clone() },
            });
        }
        faults
    }
}
