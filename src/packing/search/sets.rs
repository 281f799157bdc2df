//! Which placements rule each other out, as sparse bitsets.
//!
//! Placements are renumbered as *options* in the order of their first cells, so those on one cell
//! lie close together and a set of them touches few words.

use super::order::Order;
use crate::board::{LinkKind, Side};
use crate::packing::chain::{ChainRule, Strand};
use crate::packing::model::Packing;
use crate::packing::polyomino::{Square, square_at};
use crate::search::Placement;

const LINKS: [Option<LinkKind>; 3] = [None, Some(LinkKind::Flat), Some(LinkKind::EdgeOn)];

/// The members of a set that lie in one word.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub at: usize,
    pub bits: u64,
}

/// A set of options, as its words that are not empty.
#[derive(Clone, Debug, Default)]
pub struct Set(pub Vec<Word>);

/// A placement as the search makes it.
#[derive(Debug)]
pub struct Choice {
    pub placement: Placement,
    pub piece: usize,
    /// Its cells, by their places in the order.
    pub cells: Box<[u32]>,
    /// The members of [`Sets::clashes`] that it rules out.
    pub clashes: Box<[u32]>,
    /// Its strands, if loops must be counted.
    pub strands: Box<[Strand]>,
}

#[derive(Debug)]
pub struct Sets {
    pub options: Vec<Choice>,
    /// The option of each placement.
    numbers: Vec<u32>,
    pub on_cell: Vec<Set>,
    pub of_piece: Vec<Set>,
    /// For each cell, side and link, the options on that cell that have something else on that side.
    pub clashes: Vec<Set>,
}

impl Set {
    /// Adds an option after all that the set holds.
    fn push(&mut self, option: usize) {
        let (at, bits) = (option / 64, 1 << (option % 64));
        match self.0.last_mut() {
            Some(last) if last.at == at => last.bits |= bits,
            _ => self.0.push(Word { at, bits }),
        }
    }
}

impl Sets {
    pub fn new(packing: &Packing, order: &Order) -> Self {
        let cells = order.cells().len();
        let clashes = packing.rules.chain.map_or(0, |_| cells * Side::ALL.len() * LINKS.len());
        let mut placements: Vec<Placement> = packing.placements().collect();
        placements
            .sort_by_cached_key(|&p| packing.squares(p).iter().map(|square| order.place(square.cell)).min());
        let mut sets = Self {
            options: Vec::with_capacity(placements.len()),
            numbers: vec![0; placements.len()],
            on_cell: vec![Set::default(); cells],
            of_piece: vec![Set::default(); packing.pieces.len()],
            clashes: vec![Set::default(); clashes],
        };
        placements.into_iter().for_each(|placement| sets.add(packing, order, placement));
        sets
    }

    fn add(&mut self, packing: &Packing, order: &Order, placement: Placement) {
        let (option, piece) = (self.options.len(), packing.piece_of(placement));
        let squares = packing.squares(placement);
        let cells: Box<[u32]> = squares.iter().map(|square| order.place(square.cell) as u32).collect();
        self.numbers[placement.index()] = option as u32;
        self.of_piece[piece].push(option);
        cells.iter().for_each(|&cell| self.on_cell[cell as usize].push(option));
        let clashes =
            packing.rules.chain.map(|_| self.add_links(packing, order, &squares)).unwrap_or_default();
        let strands = match packing.rules.chain {
            Some(ChainRule::OneLoop) => packing.strands(placement).collect(),
            _ => Box::default(),
        };
        self.options.push(Choice { placement, piece, cells, clashes, strands });
    }

    /// Files the next option under the links that it would not meet, and returns the sets that do not meet it.
    fn add_links(&mut self, packing: &Packing, order: &Order, squares: &[Square]) -> Box<[u32]> {
        let clash = |cell, side: Side, link: usize| {
            (order.place(cell) * Side::ALL.len() + side as usize) * LINKS.len() + link
        };
        let mut clashes = Vec::new();
        for (square, side) in squares.iter().flat_map(|square| Side::ALL.map(|side| (square, side))) {
            let next = packing.board.neighbour(square.cell, side);
            let Some(next) = next.filter(|&next| square_at(squares, next).is_none()) else { continue };
            for (link, kind) in LINKS.into_iter().enumerate() {
                if kind == square.sides.link(side) {
                    clashes.push(clash(next, side.opposite(), link) as u32);
                } else {
                    self.clashes[clash(square.cell, side, link)].push(self.options.len());
                }
            }
        }
        clashes.into()
    }

    pub fn option(&self, placement: Placement) -> usize {
        self.numbers[placement.index()] as usize
    }
}
