//! The grid on which a piece is drawn.
//!
//! It runs ahead of the problem, which is read in the background, so that no key waits or is lost.

use super::steps::cycled;
use crate::base::error::{Error, Result};
use crate::geometry::{Board, Cell, Form, Step};
use crate::phrase::{DrawnPiece, Problem};

/// The fewest cells along a side of the grid.
const LEAST_SIDE: i32 = 8;

pub struct Easel {
    /// The running problem's pieces, in the order of its tray. There is at least one.
    pieces: Vec<DrawnPiece>,
    /// The piece that is being drawn, where it lies on the grid.
    pub piece: DrawnPiece,
    pub grid: Board,
    pub cursor: Cell,
}

impl Easel {
    /// With this piece of the problem's tray on it.
    pub fn new(problem: &Problem, piece: usize) -> Result<Self> {
        let pieces = problem.drawn_pieces()?;
        let (piece, grid) = (pieces[piece].clone(), Board::rectangle(1, 1)?);
        let mut easel = Self { cursor: piece.form.cells[0], piece, grid, pieces };
        easel.centre()?;
        Ok(easel)
    }

    /// Takes up the pieces of a problem that has just been started.
    pub fn follow(&mut self, problem: &Problem) -> Result<()> {
        self.pieces = problem.drawn_pieces()?;
        Ok(())
    }

    /// The piece's place in the tray, or its neighbour's if it is not there.
    pub fn place(&self) -> usize {
        self.pieces.partition_point(|piece| piece.name < self.piece.name).min(self.pieces.len() - 1)
    }

    /// Shows the piece as the problem has it, which differs after an undo or a change that was refused.
    pub fn catch_up(&mut self) -> Result<()> {
        let (true_piece, Form { cells, links }) = (&self.pieces[self.place()], self.piece.form.clone());
        if true_piece.name != self.piece.name || true_piece.form != Form::new(cells, links) {
            return self.take(self.place());
        }
        self.piece.copies = true_piece.copies;
        Ok(())
    }

    pub fn take(&mut self, place: usize) -> Result<()> {
        self.pieces.get(place).cloned().map_or(Ok(()), |piece| self.lay(piece))
    }

    pub fn take_next(&mut self, steps: i32) -> Result<()> {
        self.take(cycled(self.place(), steps, self.pieces.len()))
    }

    /// Begins a piece of one cell, named by the first letter or number that is free.
    pub fn begin_piece(&mut self) -> Result<()> {
        let mut names = ('A'..='Z').map(String::from).chain((1u32..).map(|number| number.to_string()));
        let is_free = |name: &String| {
            self.pieces.iter().chain([&self.piece]).all(|piece| !piece.name.eq_ignore_ascii_case(name))
        };
        let name = names.find(is_free).expect("there are more names than pieces");
        self.lay(DrawnPiece { name, form: Form::new(vec![Cell::A1], Vec::new()), ..self.piece.clone() })
    }

    /// Adds the cell under the cursor, or takes it away with its links.
    pub fn toggle(&mut self) -> Result<()> {
        let (Form { cells, links }, cursor) = (&mut self.piece.form, self.cursor);
        match cells.binary_search(&cursor) {
            Ok(_) if cells.len() == 1 => return Err(Error::invalid("a piece needs a cell; x removes it")),
            Ok(at) => {
                cells.remove(at);
                links.retain(|link| link.cell != cursor);
            }
            Err(_) if links.iter().any(|link| link.cell + link.side.step() == cursor) => {
                return Err(Error::invalid(
                    "the chain leaves the piece there, and would run into a blank cell",
                ));
            }
            Err(at) => cells.insert(at, cursor),
        }
        let is_at_edge = [0, self.grid.files() - 1].contains(&cursor.file)
            || [0, self.grid.ranks() - 1].contains(&cursor.rank);
        if is_at_edge { self.centre() } else { Ok(()) }
    }

    fn lay(&mut self, piece: DrawnPiece) -> Result<()> {
        (self.cursor, self.piece) = (piece.form.cells[0], piece);
        self.centre()
    }

    /// Moves the piece and the cursor to the middle of a grid that leaves room on every side.
    fn centre(&mut self) -> Result<()> {
        let form = &self.piece.form;
        let home = Form::new(form.cells.clone(), form.links.clone());
        let Step { files, ranks } = home.size();
        let [width, height] = [files, ranks].map(|side| LEAST_SIDE.max(side + 2));
        self.grid = Board::rectangle(width as u64, height as u64)?;
        let step = home.cells[0] + Step::new((width - files) / 2, (height - ranks) / 2) - form.cells[0];
        (self.piece.form, self.cursor) = (form.moved(|cell| cell + step), self.cursor + step);
        Ok(())
    }
}
