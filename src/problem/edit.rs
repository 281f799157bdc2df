//! Small changes to a problem, as the explorer makes them.

use super::Problem;
use super::phrase::{Head, Phrase, shape_word, topology_word};
use crate::board::{Board, Cell, CellSet, CellTerm, Setting, Shape, Topology};
use crate::chess::{Goal, Piece};
use crate::error::{Error, Result};
use crate::packing::PieceSet;

/// The sets that stepping the piece of a packing goes through.
const SETS: [&str; 6] =
    ["trominoes:any", "tetrominoes:2", "tetrominoes:any", "pentominoes", "pentominoes+O4", "pentominoes:any"];

/// A part of a problem that can be stepped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// Both sides at once, or the order of an Aztec diamond.
    Size,
    Files,
    Ranks,
    /// The chess piece, or the set of a packing.
    Piece,
    Goal,
    /// K. Stepping down from 1 asks for the optimum again.
    Pieces,
    Topology,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Moves a field on by so many values, or back.
    Step(Field, i32),
    /// Sets K, or with `None` asks for the optimum.
    Pieces(Option<u32>),
    /// Cuts a hole, or fills it.
    Hole(Cell),
    /// Pins a chess piece, or takes it away.
    Pin(Cell),
}

impl Problem {
    /// The fields that this problem has, each with its value in words.
    pub(crate) fn fields(&self) -> Vec<(Field, String)> {
        let Phrase::OnBoard(head, setting) = &self.0.phrase else {
            return Vec::new();
        };
        let mut fields = match setting.shape {
            Shape::Rectangle { files, ranks } => {
                vec![
                    (Field::Size, shape_word(&setting.shape)),
                    (Field::Files, files.to_string()),
                    (Field::Ranks, ranks.to_string()),
                ]
            }
            Shape::Aztec(_) => vec![(Field::Size, shape_word(&setting.shape))],
            Shape::Drawn { .. } => Vec::new(),
        };
        match head {
            Head::Chess { goal, pieces, piece } => {
                let optimum = if *goal == Goal::Unguard { "most" } else { "fewest" };
                let pieces = pieces.map_or(optimum.into(), |pieces| pieces.to_string());
                fields.extend([
                    (Field::Piece, piece.to_string()),
                    (Field::Goal, goal.name().into()),
                    (Field::Pieces, pieces),
                ]);
            }
            Head::Pack(set) => fields.push((Field::Piece, set.to_string())),
            Head::Dominoes | Head::Puzzle(_) => {}
        }
        fields.push((Field::Topology, topology_word(setting.topology).into()));
        fields
    }

    /// The problem after one change. Named cells that a smaller board loses are dropped.
    pub(crate) fn edited(&self, edit: Edit) -> Result<Self> {
        let Phrase::OnBoard(mut head, mut setting) = self.0.phrase.clone() else {
            return Err(Error::invalid("a DLX file has no board to change"));
        };
        match (edit, &mut head) {
            (Edit::Step(field @ (Field::Size | Field::Files | Field::Ranks), by), _) => {
                resize(&mut setting, field, by)?
            }
            (Edit::Step(Field::Topology, by), _) => {
                setting.topology =
                    cycle(&[Topology::Plane, Topology::Cylinder, Topology::Torus], &setting.topology, by);
            }
            (Edit::Step(Field::Piece, by), Head::Pack(set)) => {
                *set = PieceSet::parse(cycle(&SETS, &&*set.to_string(), by))?
            }
            (Edit::Step(Field::Piece, by), Head::Chess { piece, .. }) => {
                *piece = Piece::parse(cycle(&Piece::names(), &&*piece.to_string(), by))?;
            }
            (Edit::Step(Field::Goal, by), Head::Chess { goal, .. }) => *goal = cycle(&Goal::ALL, goal, by),
            (Edit::Step(Field::Pieces, by), Head::Chess { pieces, .. }) => {
                *pieces = pieces.unwrap_or(0).checked_add_signed(by).filter(|&pieces| pieces > 0);
            }
            (Edit::Pieces(wanted), Head::Chess { pieces, .. }) => *pieces = wanted,
            (Edit::Pin(cell), Head::Chess { .. }) => {
                let board = setting.board()?;
                toggle(&mut setting.with, "with", cell, &board)?;
            }
            (Edit::Hole(cell), _) => {
                let outline = setting.outline()?;
                toggle(&mut setting.without, "without", cell, &outline)?;
            }
            _ => return Err(Error::invalid("only a chess problem has that to change")),
        }
        if !matches!(edit, Edit::Pin(_)) {
            let board = setting.board()?;
            for cells in [&mut setting.with, &mut setting.on, &mut setting.target] {
                confine(cells, &board);
            }
        }
        Self::of(Phrase::OnBoard(head, setting), self.0.files.clone())
    }
}

/// The value so many places on from `current`, or an end of the list if that is not in it.
fn cycle<T: Copy + PartialEq>(values: &[T], current: &T, by: i32) -> T {
    let at = values.iter().position(|value| value == current).map_or(-i64::from(by > 0), |at| at as i64);
    values[(at + i64::from(by)).rem_euclid(values.len() as i64) as usize]
}

fn resize(setting: &mut Setting, field: Field, by: i32) -> Result<()> {
    let step = |side: &mut u64| *side = side.saturating_add_signed(by.into());
    match (&mut setting.shape, field) {
        (Shape::Rectangle { files, .. }, Field::Files) => step(files),
        (Shape::Rectangle { ranks, .. }, Field::Ranks) => step(ranks),
        (Shape::Rectangle { files, ranks }, _) => [files, ranks].into_iter().for_each(step),
        (Shape::Aztec(order), _) => step(order),
        (Shape::Drawn { .. }, _) => return Err(Error::invalid("a drawn board has no size to step")),
    }
    let outline = setting.outline()?;
    confine(&mut setting.without, &outline);
    Ok(())
}

fn confine(cells: &mut CellSet, board: &Board) {
    cells.0.retain(|term| !matches!(term, CellTerm::Cell(cell) if !board.contains(*cell)));
}

/// Adds or removes one cell. A word such as `border` is spelt out only if it must lose the cell.
fn toggle(set: &mut CellSet, word: &str, cell: Cell, board: &Board) -> Result<()> {
    let cells = |set: &CellSet| set.cells(word, board).map(Option::unwrap_or_default);
    if !cells(set)?.contains(&cell) {
        set.0.push(CellTerm::Cell(cell));
        set.0.sort();
        return Ok(());
    }
    set.0.retain(|term| *term != CellTerm::Cell(cell));
    let rest = cells(set)?;
    if rest.contains(&cell) {
        set.0 = rest.into_iter().filter(|&other| other != cell).map(CellTerm::Cell).collect();
    }
    Ok(())
}
