//! A packing as an exact cover, and the second count that goes through it.
//!
//! Cells are primary items, and so are pieces, with their copies as multiplicities. Each edge of a
//! chain's board is a secondary item, coloured by its link. Only the single loop is beyond it.

use std::sync::Arc;

use super::chain::{ChainRule, Edge};
use super::model::Packing;
use super::piece::Copies;
use super::polyomino::square_at;
use crate::board::{LinkKind, Side};
use crate::error::Result;
use crate::exact_cover::{self, Colour, Entry, Item, Matrix};
use crate::family::{Encoding, Recount};
use crate::search::{Control, Flow, Keep, Placement, Position};

/// The items of a packing's matrix, which give each placement's option.
pub struct Items<'a> {
    packing: &'a Packing,
    /// By index in the box.
    cells: Vec<Option<Item>>,
    /// A piece that may be used any number of times needs no item.
    pieces: Vec<Option<Item>>,
    /// Empty unless links must match.
    edges: Vec<Option<Item>>,
    /// For a blank side, a flat link and a link edge-on.
    colours: Vec<Colour>,
}

impl<'a> Items<'a> {
    /// Adds the items for cells and pieces.
    pub fn new(packing: &'a Packing, matrix: &mut Matrix) -> Self {
        let board = &packing.board;
        let cells = board
            .box_cells()
            .map(|cell| board.contains(cell).then(|| matrix.primary(cell.to_string(), 1..=1)));
        let cells = cells.collect();
        let pieces = packing.pieces.iter().enumerate().map(|(index, piece)| {
            let Copies { least, most } = piece.copies;
            let room = (board.len() / piece.form.area()) as u32;
            let most = most.min(room).max(least).max(1);
            (piece.copies != Copies::ANY).then(|| matrix.primary(item_name(packing, index), least..=most))
        });
        Self { packing, cells, pieces: pieces.collect(), edges: Vec::new(), colours: Vec::new() }
    }

    /// Adds the items that make links match, if there is a chain.
    pub fn with_links(mut self, matrix: &mut Matrix) -> Self {
        let board = &self.packing.board;
        if self.packing.rules.chain.is_some() {
            self.colours = ["0", "1", "2"].map(|name| matrix.colour(name)).into();
            self.edges = vec![None; Edge::bound(board)];
            for (cell, (side, arrow)) in
                board.cells().flat_map(|cell| [(Side::North, '^'), (Side::East, '>')].map(|way| (cell, way)))
            {
                let item = board.neighbour(cell, side).map(|_| matrix.secondary(format!("{cell}{arrow}")));
                self.edges[Edge::at(board, cell, side).index()] = item;
            }
        }
        self
    }

    pub fn option(&self, placement: Placement) -> Vec<Entry> {
        let board = &self.packing.board;
        let squares = self.packing.squares(placement);
        let piece = self.pieces[self.packing.piece_of(placement)];
        let cells = squares.iter().filter_map(|square| self.cells[board.index(square.cell)]);
        let mut entries: Vec<Entry> = piece.into_iter().chain(cells).map(Entry::from).collect();
        for square in squares.iter().filter(|_| !self.edges.is_empty()) {
            let outward = |&side: &Side| {
                board.neighbour(square.cell, side).is_some_and(|next| square_at(&squares, next).is_none())
            };
            for side in Side::ALL.into_iter().filter(outward) {
                let colour = Some(match square.sides.link(side) {
                    None => self.colours[0],
                    Some(LinkKind::Flat) => self.colours[1],
                    Some(LinkKind::EdgeOn) => self.colours[2],
                });
                let item = self.edges[Edge::at(board, square.cell, side).index()];
                entries.extend(item.map(|item| Entry { item, colour }));
            }
        }
        entries
    }
}

/// The piece's own name where Knuth's programs would take it and no cell could have it, or else its number.
fn item_name(packing: &Packing, piece: usize) -> String {
    let name = &packing.pieces[piece].name;
    let plain = name.len() <= 8
        && name.starts_with(|letter: char| letter.is_ascii_uppercase())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric());
    match packing.gap() {
        Some(gap) if gap == piece => "gap".into(),
        _ if plain => name.clone(),
        _ => format!("#{}", piece + 1),
    }
}

impl Packing {
    /// The matrix has an option for each placement, under the same number.
    pub fn encode(&self) -> Encoding {
        let mut matrix = Matrix::default();
        let items = Items::new(self, &mut matrix).with_links(&mut matrix);
        for placement in self.placements() {
            matrix.option(items.option(placement));
        }
        let warning = "an exact cover cannot ask for a single loop, so this one also counts packings with any other number";
        let warnings = (self.rules.chain == Some(ChainRule::OneLoop)).then(|| warning.to_owned());
        Encoding { matrix, warnings: warnings.into_iter().collect() }
    }

    pub fn recount(&self, control: &Control) -> Result<Recount> {
        let search = exact_cover::search(Arc::new(self.encode().matrix))?;
        if self.rules.chain != Some(ChainRule::OneLoop) {
            return Ok(Recount::Search(search));
        }
        let mut total = 0;
        Position::start().walk(&*search, Keep::All, control, |position, harvest| {
            total += harvest
                .solutions
                .iter()
                .filter(|solution| self.has_right_loops(&solution.placements))
                .count();
            control.report(1.0 - position.share_left());
            Flow::Continue(())
        })?;
        Ok(Recount::Total(total.into()))
    }
}
