//! A packing as an exact cover.
//!
//! Cells are primary items, and so are pieces, with their copies as multiplicities. Where marks must meet, each
//! edge between two cells is a secondary item, coloured by the mark on it. Only a chain's single loop is beyond it.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::chain::Edge;
use super::packing::Packing;
use super::polyform::{OutwardSide, outward_sides};
use super::seams::SeamItems;
use crate::base::sorting::distinct;
use crate::geometry::{Cell, LinkKind, Mark};
use crate::model::{Colour, Entry, Item, Matrix, Placement};
use crate::puzzles::Encoding;
use crate::puzzles::words::Range;

/// The items of a packing's matrix, which give each placement's option.
pub struct Items<'a> {
    packing: &'a Packing,
    cells: FxHashMap<Cell, Item>,
    pieces: FxHashMap<usize, Item>,
    /// The items that count all the pieces, and all the optimised ones, where a rule bounds those.
    all_pieces: Option<Item>,
    optimised_pieces: Option<Item>,
    /// Empty unless marks must meet.
    edges: FxHashMap<Edge, Item>,
    /// The colour that a mark gives an edge from the first of the edge's two cells, and from the second. Two marks meet
    /// just if they give it the same colour.
    first_colours: FxHashMap<Option<Mark>, Colour>,
    second_colours: FxHashMap<Option<Mark>, Colour>,
    seams: SeamItems,
    /// For `apart`, the item of each edge, on which only one tile may end.
    shared_sides: FxHashMap<Edge, Item>,
    /// For each cell, the items of the openings through it: those that count a gap there, and those that count a tile.
    gap_openings: FxHashMap<Cell, Vec<Item>>,
    tile_openings: FxHashMap<Cell, Vec<Item>>,
}

impl<'a> Items<'a> {
    /// Adds the items for these cells.
    pub fn of_cells(packing: &'a Packing, cells: impl Iterator<Item = Cell>, matrix: &mut Matrix) -> Self {
        let cells = cells.map(|cell| (cell, matrix.primary(cell.to_string(), 1..=1))).collect();
        Self {
            packing,
            cells,
            pieces: FxHashMap::default(),
            all_pieces: None,
            optimised_pieces: None,
            edges: FxHashMap::default(),
            first_colours: FxHashMap::default(),
            second_colours: FxHashMap::default(),
            seams: SeamItems::default(),
            shared_sides: FxHashMap::default(),
            gap_openings: FxHashMap::default(),
            tile_openings: FxHashMap::default(),
        }
    }

    /// Adds the items that count copies. A piece that may be used any number of times needs none.
    pub fn add_pieces(&mut self, matrix: &mut Matrix) {
        self.add_pieces_within(matrix, |Range { least, most }, room| {
            least..=most.min(room.max(1)).max(least)
        });
    }

    /// The same, with each item's range from its piece's copies and the most that there is room for.
    pub fn add_pieces_within(&mut self, matrix: &mut Matrix, range: fn(Range, u32) -> RangeInclusive<u32>) {
        let packing = self.packing;
        for (index, piece) in
            packing.pieces.iter().enumerate().filter(|(_, piece)| piece.copies != Range::ANY)
        {
            let room = (packing.board.len() / piece.form.area()) as u32;
            self.pieces.insert(index, matrix.primary(item_name(packing, index), range(piece.copies, room)));
        }
        let mut total = |name: &str, wanted: Range| {
            (wanted != Range::ANY).then(|| matrix.primary(name, range(wanted, packing.board.len() as u32)))
        };
        self.all_pieces = total("pieces", packing.rules.pieces);
        self.optimised_pieces = total("in-all", packing.rules.optimised_copies());
    }

    /// Adds the items that make the marks on touching sides meet, if there are any.
    pub fn add_sides(&mut self, matrix: &mut Matrix) {
        let rules = &self.packing.rules;
        if !rules.matches_sides() {
            return;
        }
        if rules.chain.is_some() {
            let [flat, edge_on] = [LinkKind::Flat, LinkKind::EdgeOn].map(|kind| Some(Mark::of_link(kind)));
            for (link, name) in [(None, "0"), (flat, "1"), (edge_on, "2")] {
                let colour = matrix.colour(name);
                self.first_colours.insert(link, colour);
                self.second_colours.insert(link, colour);
            }
        }
        let edges = &rules.matching.edges;
        for &mark in edges.words.keys() {
            self.first_colours.insert(Some(mark), matrix.colour(String::from_iter(mark.letter())));
        }
        for &mark in edges.words.keys() {
            let colour = match edges.partner(mark) {
                Some(partner) => self.first_colours[&Some(partner)],
                None => matrix.colour(String::from_iter(mark.letter().into_iter().chain(['!']))),
            };
            self.second_colours.insert(Some(mark), colour);
        }
        self.edges = self.edge_items("", matrix);
    }

    /// A secondary item for each edge between two cells, with a name such as `a1^` after the prefix.
    fn edge_items(&self, prefix: &str, matrix: &mut Matrix) -> FxHashMap<Edge, Item> {
        let board = &self.packing.board;
        let mut items = FxHashMap::default();
        for cell in board.cells() {
            let sides = (0..board.sides(cell).len()).filter(|&side| board.across(cell, side).is_some());
            for (edge, _) in
                sides.map(|side| Edge::across(board, cell, side)).filter(|&(_, is_onward)| is_onward)
            {
                let arrow = ['^', '>', '<'][edge.index() % board.lattice().onward().len()];
                items.insert(edge, matrix.secondary(format!("{prefix}{cell}{arrow}")));
            }
        }
        items
    }

    /// Adds the items for any rules on the room between tiles. At most so many tiles may lie on one opening.
    pub fn add_spacing(&mut self, most: u32, matrix: &mut Matrix) {
        let Packing { board, rules, .. } = self.packing;
        if rules.spacing.is_apart {
            self.shared_sides = self.edge_items("=", matrix);
        }
        let openings =
            distinct(board.cells().flat_map(|origin| rules.spacing.openings(board, &rules.matching, origin)));
        // "Not all of its cells are gaps" takes far fewer entries than "some tile touches it". But where every tile is one
        // cell they take equally many, and the second gives a search something to branch on.
        let are_single_cells = self.packing.pieces.iter().all(|piece| piece.form.area() == 1);
        for (cells, number) in openings.into_iter().zip(1..) {
            let counts_gaps = !are_single_cells && cells.len() > 1;
            let times = if counts_gaps { 0..=cells.len() as u32 - 1 } else { 1..=most };
            let item = matrix.primary(format!("o{number}?"), times);
            let openings = if counts_gaps { &mut self.gap_openings } else { &mut self.tile_openings };
            for cell in cells {
                openings.entry(cell).or_default().push(item);
            }
        }
    }

    /// Adds the items for any rules on seams, each of which at most so many tiles may meet.
    pub fn add_seams(&mut self, most: u32, matrix: &mut Matrix) {
        self.seams = self.packing.rules.seams.add_items(&self.packing.board, most, matrix);
    }

    pub fn option(&self, placement: Placement) -> Vec<Entry> {
        let board = &self.packing.board;
        let squares = self.packing.squares(placement);
        let piece = self.pieces.get(&self.packing.piece_of(placement)).copied();
        let cells = squares.iter().map(|square| self.cells[&square.cell]);
        let mut entries: Vec<Entry> = piece.into_iter().chain(cells).map(Entry::from).collect();
        let is_gap = self.packing.is_gap(placement);
        if !is_gap {
            let optimised = self.optimised_pieces.filter(|_| self.packing.piece(placement).is_optimised);
            entries.extend(self.all_pieces.into_iter().chain(optimised).map(Entry::from));
        }
        let cells: Vec<Cell> = squares.iter().map(|square| square.cell).collect();
        entries.extend(self.seams.entries(board, &cells, is_gap));
        let openings = if is_gap { &self.gap_openings } else { &self.tile_openings };
        entries
            .extend(cells.iter().filter_map(|cell| openings.get(cell)).flatten().copied().map(Entry::from));
        if self.edges.is_empty() && self.shared_sides.is_empty() {
            return entries;
        }
        for OutwardSide { cell, side, mark, .. } in outward_sides(board, &squares) {
            let (edge, is_onward) = Edge::across(board, cell, side);
            let colours = if is_onward { &self.first_colours } else { &self.second_colours };
            if let Some(&colour) = colours.get(&mark) {
                entries.push(Entry { item: self.edges[&edge], colour: Some(colour) });
            }
            entries.extend(self.shared_sides.get(&edge).filter(|_| !is_gap).copied().map(Entry::from));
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
    /// The matrix has an option for each placement that the pins leave.
    pub fn encode(&self) -> Encoding {
        let mut matrix = Matrix::default();
        let mut items = Items::of_cells(self, self.board.cells(), &mut matrix);
        items.add_pieces(&mut matrix);
        items.add_sides(&mut matrix);
        items.add_seams(self.board.len() as u32, &mut matrix);
        items.add_spacing(self.board.len() as u32, &mut matrix);
        for placement in self.placements().filter(|placement| self.barred.binary_search(placement).is_err()) {
            matrix.option(items.option(placement));
        }
        Encoding { matrix, left_out: self.rules.unstated() }
    }
}
