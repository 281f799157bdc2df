//! Where each cell of a board lies among the pixels, at any scale and on any lattice.

use crate::base::inlined::InlineArray;
use crate::geometry::{Board, Cell, Lattice, Spot, Step};

/// `pitch` pixels for `stride` cells. One of the two is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    pub pitch: i32,
    pub stride: i32,
}

impl Scale {
    pub(super) fn pixels(self, cells: i32) -> i32 {
        (cells * self.pitch + self.stride - 1) / self.stride
    }

    /// The pixels across a hexagon or a triangle, and up one of their ranks. Where it can be, a rank is whole rows high.
    fn of_slanted(self) -> (f64, f64) {
        let width = f64::from(self.pitch) / f64::from(self.stride);
        let height = width * Lattice::Hexagons.rank_height();
        (width, if self.pitch > 1 { 2.0 * (height / 2.0).round() } else { height })
    }
}

/// Pixels are counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chart {
    pub lattice: Lattice,
    /// The files, ranks and layers of the board's box.
    pub size: Step,
    /// How many layers stand side by side. They are a cell apart, and the rest go in further rows.
    pub abreast: i32,
    /// For hexagons and triangles, the board's [`Board::offset`], and the corners of what is drawn.
    pub offset: Step,
    pub extent: [Spot; 2],
}

impl Chart {
    /// `holes` are drawn as well as the board's cells.
    pub fn of(board: &Board, holes: impl Iterator<Item = Cell>) -> Self {
        let chart = Self {
            lattice: board.lattice(),
            size: board.size(),
            abreast: 1,
            offset: board.offset(),
            extent: Default::default(),
        };
        if !chart.is_slanted() {
            return chart;
        }
        Self {
            extent: Spot::bounds(holes.flat_map(|hole| board.polygon(hole)).chain(board.extent())),
            ..chart
        }
    }

    /// Whether its cells are hexagons or triangles, which do not follow the edges of characters.
    pub fn is_slanted(&self) -> bool {
        matches!(self.lattice, Lattice::Hexagons | Lattice::Triangles)
    }

    /// The pixels across the whole board, and down it.
    pub fn pixels(&self, scale: Scale) -> (i32, i32) {
        if self.is_slanted() {
            let ([low, high], (width, height)) = (self.extent, scale.of_slanted());
            // Rounding must not add a pixel to a length that is whole.
            let whole = |length: f64| (length - 1e-6).ceil() as i32;
            return (whole((high.x - low.x) * width), whole((high.y - low.y) * height));
        }
        let rows = (self.size.layers + self.abreast - 1) / self.abreast;
        (
            scale.pixels(self.abreast * (self.size.files + 1) - 1),
            scale.pixels(rows * (self.size.ranks + 1) - 1),
        )
    }

    /// The pixels across the solid picture of a box of cubes, and down it, for each pixel of a cube's edge.
    pub fn solid_size(&self) -> (f64, f64) {
        let width = f64::from(self.size.files + self.size.ranks);
        (width, width / 2.0 + f64::from(self.size.layers))
    }

    /// The side of the largest square of whole characters that fits in a cell.
    pub fn inner(&self, Scale { pitch, .. }: Scale) -> i32 {
        let inner = match self.lattice {
            Lattice::Squares | Lattice::Cubes => pitch,
            Lattice::Hexagons => (pitch * 3 / 4) / 2 * 2,
            Lattice::Triangles => pitch / 4 * 2,
        };
        inner.max(pitch.min(2))
    }

    /// How many cells lie to the left of a square or a cube, and how many above it.
    fn column_and_row(&self, cell: Cell) -> (i32, i32) {
        let layer = (cell - self.lattice.origin()).layers;
        (
            cell.file + layer % self.abreast * (self.size.files + 1),
            self.size.ranks - 1 - cell.rank + layer / self.abreast * (self.size.ranks + 1),
        )
    }

    pub fn middle(&self, cell: Cell, scale: Scale) -> (f64, f64) {
        if self.is_slanted() {
            let ([low, high], (width, height)) = (self.extent, scale.of_slanted());
            let spot = self.lattice.spot(cell + self.offset);
            return ((spot.x - low.x) * width, (high.y - spot.y) * height);
        }
        let (column, row) = self.column_and_row(cell);
        let middle = |cells: i32| (f64::from(cells) + 0.5) * f64::from(scale.pitch) / f64::from(scale.stride);
        (middle(column), middle(row))
    }

    /// The top left pixel of a cell's [inner square](Chart::inner).
    pub fn corner(&self, cell: Cell, scale: Scale) -> (i32, i32) {
        if self.is_slanted() {
            let ((x, y), half) = (self.middle(cell, scale), f64::from(self.inner(scale)) / 2.0);
            return ((x - half).round() as i32, 2 * ((y - half) / 2.0).round() as i32);
        }
        let (column, row) = self.column_and_row(cell);
        (column / scale.stride * scale.pitch, row / scale.stride * scale.pitch)
    }

    /// The cell at a point, which may be off the board.
    #[inline]
    pub fn cell_at(&self, x: f64, y: f64, scale: Scale) -> Cell {
        if self.is_slanted() {
            let ([low, high], (width, height)) = (self.extent, scale.of_slanted());
            return self.lattice.cell_at(Spot::new(low.x + x / width, high.y - y / height)) + -self.offset;
        }
        let [column, row] =
            [x, y].map_inline(|at| (at.floor() as i32).div_euclid(scale.pitch) * scale.stride);
        let Step { files, ranks, .. } = self.size;
        if self.lattice == Lattice::Squares {
            return Cell::new(column, ranks - 1 - row);
        }
        let layer = 1 + row.div_euclid(ranks + 1) * self.abreast + column.div_euclid(files + 1);
        Cell::new(column.rem_euclid(files + 1), ranks - 1 - row.rem_euclid(ranks + 1)).in_layer(layer)
    }
}
