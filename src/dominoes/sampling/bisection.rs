//! Uniform tilings of any two-coloured planar region, holes and all, by halving it again and again.
//!
//! The dominoes that cross a cut are drawn with their exact probabilities. Given those, the two sides
//! are tiled independently and uniformly. Kasteleyn's signs for the whole region serve for each piece,
//! since whatever has been taken away is itself tiled.

use rand_chacha::ChaCha8Rng;

use super::cut::{Crossing, Cut};
use super::no_tiling;
use crate::board::Cell;
use crate::dominoes::graph::{Graph, NONE, Vertex};
use crate::dominoes::modular::echelon_primes;
use crate::dominoes::region::Region;
use crate::dominoes::surface::{Oriented, Surface};
use crate::error::Result;
use crate::family::Sampler;
use crate::search::{Control, Placement};

/// The most cells: a square of side 200.
const MAX_CELLS: usize = 40_000;

pub struct Bisection {
    graph: Graph,
    oriented: Oriented,
}

/// One tiling being drawn.
struct Drawing<'a> {
    sampler: &'a Bisection,
    /// The column of each light vertex of the piece in hand, and [`NONE`] for the rest.
    places: Vec<u32>,
    covered: Vec<bool>,
    tiling: Vec<Placement>,
    rng: &'a mut ChaCha8Rng,
    control: &'a Control,
}

impl Bisection {
    pub fn new(region: &Region) -> Result<Self> {
        region.admit(MAX_CELLS, "drawing tilings")?;
        let graph = Graph::new(region);
        Ok(Self { oriented: Surface::of(&graph).oriented(), graph })
    }

    /// Puts a piece's vertices in a sweep along its longer side.
    fn sweep(&self, piece: &mut [Vertex]) {
        let extent = |of: fn(Cell) -> i32| {
            let along = piece.iter().map(|&vertex| of(self.graph.cell(vertex)));
            along.clone().max().zip(along.min()).map(|(high, low)| high - low)
        };
        let by_file = extent(|cell| cell.file) >= extent(|cell| cell.rank);
        piece.sort_unstable_by_key(|&vertex| {
            let Cell { file, rank } = self.graph.cell(vertex);
            if by_file { (file, rank) } else { (rank, file) }
        });
    }
}

impl Sampler for Bisection {
    fn draw(&self, rng: &mut ChaCha8Rng, control: &Control) -> Result<Vec<Placement>> {
        let len = self.graph.len();
        let (places, covered) = (vec![NONE; len], vec![false; len]);
        let mut drawing = Drawing { sampler: self, places, covered, tiling: Vec::new(), rng, control };
        for component in &self.oriented.components {
            drawing.tile(component.vertices.clone())?;
        }
        drawing.tiling.sort_unstable();
        Ok(drawing.tiling)
    }
}

impl Drawing<'_> {
    /// Tiles those of these vertices that are still bare.
    fn tile(&mut self, mut piece: Vec<Vertex>) -> Result<()> {
        piece.retain(|&vertex| !self.covered[vertex as usize]);
        if piece.is_empty() {
            return Ok(());
        }
        self.sampler.sweep(&mut piece);
        self.cross(&piece)?;
        let second = piece.split_off(piece.len() / 2);
        self.tile(piece)?;
        self.tile(second)
    }

    /// Lays the dominoes that join the first half of a piece to the second.
    fn cross(&mut self, piece: &[Vertex]) -> Result<()> {
        let Bisection { graph, oriented } = self.sampler;
        let (rows, columns): (Vec<Vertex>, Vec<Vertex>) = piece.iter().partition(|&&v| oriented.is_dark(v));
        if rows.len() != columns.len() {
            return Err(no_tiling());
        }
        (0..).zip(&columns).for_each(|(place, &column)| self.places[column as usize] = place);
        let matrix =
            oriented.matrix(&rows, |v| Some(self.places[v as usize]).filter(|&at| at != NONE), |_| 1);
        columns.iter().for_each(|&column| self.places[column as usize] = NONE);
        let first_rows = piece[..piece.len() / 2].iter().filter(|&&vertex| oriented.is_dark(vertex)).count();
        let first_columns = piece.len() / 2 - first_rows;
        let cut = Cut::new(&matrix, first_rows as u32, first_columns as u32);
        for Crossing { row, entry } in cut.draw(echelon_primes, self.rng, self.control)? {
            let [a, b] = [rows[row as usize], columns[entry.column as usize]];
            (self.covered[a as usize], self.covered[b as usize]) = (true, true);
            self.tiling.push(graph.domino(a, b));
        }
        Ok(())
    }
}
