//! The graph of a region: a vertex for each cell and an edge for each domino.
//!
//! Vertices are numbered in a sweep along the region's length, so that neighbours have close
//! numbers. Every method here is quicker the shorter that sweep's front.

use crate::base::inlined::InlineArray;
use crate::geometry::{Cell, Side};
use crate::model::Placement;
use crate::puzzles::tiling::region::Region;

/// A cell's place in the sweep.
pub type Vertex = u32;

/// No vertex.
pub const NONE: Vertex = Vertex::MAX;

pub struct Graph {
    pub region: Region,
    /// The cell of each vertex.
    pub cells: Vec<Cell>,
    /// Each vertex's neighbours clockwise from the north, with [`NONE`] where there is none.
    pub neighbours: Vec<[Vertex; 4]>,
    /// The vertex of each cell, by its index in the box.
    vertices: Vec<Vertex>,
}

impl Graph {
    pub fn new(region: &Region) -> Self {
        let board = &region.board;
        let cells: Vec<Cell> = if region.sweeps_by_file() {
            board.cells().collect()
        } else {
            let rank = |rank| (0..board.files()).map(move |file| Cell::new(file, rank));
            (0..board.ranks()).flat_map(rank).filter(|&cell| board.contains(cell)).collect()
        };
        let mut vertices = vec![0; board.box_len()];
        for (vertex, &cell) in (0..).zip(&cells) {
            vertices[board.index(cell)] = vertex;
        }
        let beside = |cell, side| region.neighbour(cell, side).map_or(NONE, |to| vertices[board.index(to)]);
        let neighbours = cells.iter().map(|&cell| Side::ALL.map(|side| beside(cell, side))).collect();
        Self { region: region.clone(), cells, neighbours, vertices }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The vertex of a cell of the board.
    #[inline]
    pub fn vertex(&self, cell: Cell) -> Vertex {
        self.vertices[self.region.board.index(cell)]
    }

    #[inline]
    pub fn cell(&self, vertex: Vertex) -> Cell {
        self.cells[vertex as usize]
    }

    /// The domino on two neighbours.
    pub fn domino(&self, a: Vertex, b: Vertex) -> Placement {
        match self.neighbours[a as usize].map_inline(|neighbour| neighbour == b) {
            [true, ..] => self.region.onward(self.cell(a), Side::North),
            [_, true, ..] => self.region.onward(self.cell(a), Side::East),
            [_, _, true, _] => self.region.onward(self.cell(b), Side::North),
            _ => self.region.onward(self.cell(b), Side::East),
        }
    }

    /// The vertices that a domino covers.
    pub fn ends(&self, domino: Placement) -> [Vertex; 2] {
        self.region.cells(domino).map(|cell| self.vertex(cell))
    }
}
