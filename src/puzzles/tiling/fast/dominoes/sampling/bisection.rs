//! Uniform tilings of any two-coloured planar region, holes and all, by halving it again and again.
//!
//! The dominoes that cross a cut are drawn with their exact probabilities. Given those, the two sides
//! are tiled independently and uniformly. Kasteleyn's signs for the whole region serve for each piece,
//! since whatever has been taken away is itself tiled.

use rand::rngs::ChaCha8Rng;

use super::cut::{Crossing, Cut};
use super::no_tiling;
use crate::base::arithmetic::modular::echelon_primes;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::geometry::Cell;
use crate::model::Placement;
use crate::puzzles::tiling::fast::dominoes::graph::{Graph, Vertex};
use crate::puzzles::tiling::fast::dominoes::surface::{Oriented, Surface};
use crate::puzzles::tiling::fast::dominoes::tiling_sampler::TilingSampler;
use crate::puzzles::tiling::region::Region;

/// The most cells: a square of side 200.
const MAX_CELLS: usize = 40_000;

pub struct Bisection {
    graph: Graph,
    oriented: Oriented,
}

/// One tiling being drawn.
struct Drawing<'a> {
    sampler: &'a Bisection,
    /// Working space: a number for each of the vertices in hand.
    places: Vec<Option<u32>>,
    covered: Vec<bool>,
    tiling: Vec<Placement>,
    rng: &'a mut ChaCha8Rng,
    control: &'a Control,
}

/// A part of the board, with its vertices in order by files or by ranks, and where to cut that list.
struct Halving {
    ordered: Vec<Vertex>,
    /// How many vertices come before the cut.
    first: usize,
    crossings: u32,
}

impl Bisection {
    pub fn new(region: &Region) -> Result<Self> {
        region.admit(MAX_CELLS, "drawing tilings")?;
        let graph = Graph::new(region);
        Ok(Self { oriented: Surface::of(&graph).oriented(), graph })
    }
}

impl TilingSampler for Bisection {
    fn draw(&self, rng: &mut ChaCha8Rng, control: &Control) -> Result<Vec<Placement>> {
        let len = self.graph.len();
        let places = vec![None; len];
        let covered = vec![false; len];
        let mut drawing = Drawing { sampler: self, places, covered, tiling: Vec::new(), rng, control };
        for component in &self.oriented.components {
            drawing.tile(component.vertices.clone())?;
        }
        drawing.tiling.sort_unstable();
        Ok(drawing.tiling)
    }
}

impl Drawing<'_> {
    /// Tiles those of these vertices that are still uncovered.
    fn tile(&mut self, mut piece: Vec<Vertex>) -> Result<()> {
        piece.retain(|&vertex| !self.covered[vertex as usize]);
        if piece.is_empty() {
            return Ok(());
        }
        let [by_file, by_rank] = [|cell: Cell| (cell.file, cell.rank), |cell: Cell| (cell.rank, cell.file)]
            .map(|order| self.narrowest(piece.clone(), order));
        let Halving { mut ordered, first, .. } =
            if by_rank.crossings < by_file.crossings { by_rank } else { by_file };
        self.cross(&ordered, first)?;
        let second = ordered.split_off(first);
        self.tile(ordered)?;
        self.tile(second)
    }

    /// The cut in this order that the fewest dominoes cross, with at least a fifth of the vertices on each side.
    ///
    /// In one direction or the other that is about the square root of the area, whatever the shape.
    fn narrowest(&mut self, mut ordered: Vec<Vertex>, order: fn(Cell) -> (i32, i32)) -> Halving {
        let graph = &self.sampler.graph;
        ordered.sort_unstable_by_key(|&vertex| order(graph.cell(vertex)));
        self.number(&ordered);
        let mut crossings = 0;
        let mut cuts = Vec::new();
        for (at, &vertex) in (0..).zip(&ordered) {
            for other in graph.neighbours[vertex as usize].into_iter().filter_map(|other| self.place(other)) {
                crossings = if other > at { crossings + 1 } else { crossings - 1 };
            }
            let sides = [at as usize + 1, ordered.len() - 1 - at as usize];
            if sides.iter().all(|&side| side >= ordered.len().div_ceil(5)) {
                cuts.push((crossings, sides[0].abs_diff(sides[1]), sides[0]));
            }
        }
        self.forget(&ordered);
        let (crossings, _, first) = cuts.into_iter().min().unwrap_or_default();
        Halving { ordered, first, crossings }
    }

    fn number(&mut self, vertices: &[Vertex]) {
        for (place, &vertex) in (0..).zip(vertices) {
            self.places[vertex as usize] = Some(place);
        }
    }

    fn place(&self, vertex: Vertex) -> Option<u32> {
        *self.places.get(vertex as usize)?
    }

    fn forget(&mut self, vertices: &[Vertex]) {
        for &vertex in vertices.iter() {
            self.places[vertex as usize] = None;
        }
    }

    /// Lays the dominoes that join the `first` so many vertices of a piece to the rest.
    fn cross(&mut self, piece: &[Vertex], first: usize) -> Result<()> {
        let Bisection { graph, oriented } = self.sampler;
        let (rows, columns): (Vec<Vertex>, Vec<Vertex>) = piece.iter().partition(|&&v| oriented.is_dark(v));
        if rows.len() != columns.len() {
            return Err(no_tiling());
        }
        self.number(&columns);
        let matrix = oriented.matrix(&rows, |vertex| self.place(vertex), |_| 1);
        self.forget(&columns);
        let first_rows = piece[..first].iter().filter(|&&vertex| oriented.is_dark(vertex)).count();
        let first_columns = first - first_rows;
        let cut = Cut::new(&matrix, first_rows as u32, first_columns as u32);
        for Crossing { row, entry } in cut.draw(echelon_primes, self.rng, self.control)? {
            let [a, b] = [rows[row as usize], columns[entry.column as usize]];
            self.covered[a as usize] = true;
            self.covered[b as usize] = true;
            self.tiling.push(graph.domino(a, b));
        }
        Ok(())
    }
}
