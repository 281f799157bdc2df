//! Where a board lies on the screen: its scale, its panning, and the way back from the mouse to a cell.

use ratatui::layout::{Constraint, Layout, Margin, Position, Rect, Size};

use super::chart::{Chart, Scale};
use super::scene::{Axis, Scene};
use crate::geometry::{Board, Cell, Lattice, Side, Step, Topology, Turn, Viewpoint};
use crate::tui::theme::Theme;

/// Pixels to a cell, from the largest.
const PITCHES: [i32; 12] = [26, 22, 18, 16, 14, 12, 10, 8, 6, 4, 2, 1];
/// Cells to a pixel, from the smallest.
const STRIDES: [i32; 24] =
    [2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 32, 40, 48, 64, 80, 96, 128, 160, 192, 256, 384];
/// Zooming out stops before a board's shorter side has fewer pixels than this.
const THINNEST: i32 = 4;

/// How far the letter of an edge stands from its cell's middle, as a share of the way to the next cell's.
const LETTER_REACH: f64 = 0.28;

/// The most cubes that are also drawn as a solid, which is done afresh for every frame.
const MAX_SOLID_CELLS: usize = 10_000;

impl Scale {
    /// The scales at which a scene can be drawn, from the largest. There is always one.
    pub fn all(scene: &Scene) -> Vec<Self> {
        let shorter = scene.board().files().min(scene.board().ranks());
        let strides = STRIDES.into_iter().filter(|stride| shorter / stride >= THINNEST);
        PITCHES
            .into_iter()
            .map(|pitch| Self { pitch, stride: 1 })
            .chain(strides.map(|stride| Self { pitch: 1, stride }))
            .collect()
    }

    /// Whether tiles are outlined in box-drawing lines, which adds a column and a row to the board.
    fn has_walls(self, scene: &Scene, theme: Theme) -> bool {
        let (picture, is_map) = (scene.picture(), !scene.picture().regions.is_empty());
        let least = if theme.ascii || is_map || !picture.markings.is_empty() { 4 } else { 2 };
        self.pitch >= least
            && !theme.has_blocks()
            && (is_map || !picture.chequered)
            && !scene.chart.is_slanted()
    }

    /// The columns and rows that the whole board takes.
    fn extent(self, chart: Chart, has_walls: bool) -> (i32, i32) {
        let ((width, height), wall) = (chart.pixels(self), i32::from(has_walls));
        (width + wall, (height + wall + 1) / 2)
    }

    /// Those that a thumbnail takes, as far as a screen could hold them.
    pub fn size(self, scene: &Scene, theme: Theme) -> Size {
        self.size_of_chart(scene.chart, self.has_walls(scene, theme))
    }

    /// The same for the thumbnail of some tile on all the cells of a board.
    pub fn size_of_piece(self, piece: &Board, theme: Theme) -> Size {
        let chart = Chart::of(piece, std::iter::empty());
        self.size_of_chart(chart, !theme.has_blocks() && !chart.is_slanted())
    }

    /// A thumbnail of cubes is just their solid, with edges of half the pitch.
    fn size_of_chart(self, chart: Chart, has_walls: bool) -> Size {
        let (mut columns, mut rows) = self.extent(chart, has_walls);
        if chart.lattice == Lattice::Cubes {
            let ((width, height), edge) =
                (chart.solid_size(), f64::from(self.pitch) / f64::from(2 * self.stride));
            (columns, rows) = ((width * edge).ceil() as i32, (height * edge / 2.0).ceil() as i32);
        }
        Size::new(columns.min(10_000) as u16, rows.min(10_000) as u16)
    }
}

/// The user's zooming and panning. By default the board is as large as fits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Camera {
    pub scale: Option<Scale>,
    /// The cell to keep in the middle of a board that does not fit.
    pub centre: Option<Cell>,
    pub viewpoint: Viewpoint,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// The part of the screen that the board covers.
    pub area: Rect,
    /// The part that it may use, with its coordinates and its seams.
    pub(super) room: Rect,
    /// The part for the solid picture of cubes, which is empty for other cells.
    pub(super) solid: Rect,
    pub(super) viewpoint: Viewpoint,
    pub scale: Scale,
    pub has_coordinates: bool,
    /// The width of the ranks' numbers to the left, or 0 if there are none.
    pub(super) margin: u16,
    /// The rows for the stitches that mark a glued edge, above the board and again below it.
    pub(super) seam_rows: u16,
    pub(super) walls: bool,
    /// Where text cannot be centred, it leans away from a tile's left wall, or to the left under a chess
    /// glyph, which many fonts draw too wide.
    leans_right: bool,
    /// Whether some of the board is out of sight.
    pub cropped: bool,
    /// The board's pixel at the top left of `area`.
    corner: (i32, i32),
    pub(super) chart: Chart,
}

impl Projection {
    /// Centres a scene in `room`, with coordinates unless they would cost it its outlines or its fit.
    pub fn new(scene: &Scene, room: Rect, camera: Camera, theme: Theme) -> Self {
        if scene.board().lattice() == Lattice::Cubes {
            return Self { viewpoint: camera.viewpoint, ..Self::of_cubes(scene, room, camera, theme) };
        }
        let scales = Scale::all(scene);
        let largest = |framed| {
            let fitting = |&scale: &Scale| {
                Some(Self::at(scene, scene.chart, room, scale, None, framed, theme)).filter(|it| !it.cropped)
            };
            scales.iter().find_map(fitting)
        };
        let chosen = camera.scale.filter(|scale| scales.contains(scale));
        match (chosen, largest(true), largest(false)) {
            (None, Some(framed), Some(bare)) if framed.scale.pitch >= 4 || framed.scale == bare.scale => {
                framed
            }
            (None, _, Some(bare)) => bare,
            _ => {
                let scale = chosen.unwrap_or(scales[scales.len() - 1]);
                Self::at(scene, scene.chart, room, scale, camera.centre, true, theme)
            }
        }
    }

    /// The layers, and the solid beside them or above them. The two are as large as can be, and about equally so.
    fn of_cubes(scene: &Scene, room: Rect, camera: Camera, theme: Theme) -> Self {
        let layers = scene.board().layers();
        let scales = Scale::all(scene);
        let chosen = camera.scale.filter(|scale| scales.contains(scale));
        let (solid_width, solid_height) = scene.chart.solid_size();
        let mut best: Option<((f64, f64), Self)> = None;
        for &scale in scales.iter().filter(|&&scale| chosen.is_none_or(|chosen| scale == chosen)) {
            for rows_of_layers in 1..=layers.min(room.height.into()) {
                let chart = Chart { abreast: (layers + rows_of_layers - 1) / rows_of_layers, ..scene.chart };
                let (columns, rows) = scale.extent(chart, scale.has_walls(scene, theme));
                if columns > room.width.into() || rows >= room.height.into() {
                    continue;
                }
                let beside =
                    Layout::horizontal([Constraint::Fill(1), Constraint::Length(columns as u16 + 2)])
                        .areas(room);
                let above =
                    Layout::vertical([Constraint::Fill(1), Constraint::Length(rows as u16 + 2)]).areas(room);
                for [solid, rest] in [beside, above] {
                    let edge = (f64::from(solid.width) / solid_width)
                        .min(f64::from(2 * solid.height) / solid_height);
                    let is_drawn = edge >= 1.0 && scene.board().box_len() <= MAX_SOLID_CELLS;
                    let (edge, solid, rest) =
                        if is_drawn { (edge, solid, rest) } else { (0.0, Rect::ZERO, room) };
                    let pitch = f64::from(scale.pitch) / f64::from(scale.stride);
                    // The smaller of the two pictures matters most, and then their sum.
                    let merit = (edge.min(1.5 * pitch).max(pitch.min(2.0)), edge + pitch);
                    if best.is_none_or(|(best, _)| merit > best) {
                        best = Some((
                            merit,
                            Self { solid, ..Self::at(scene, chart, rest, scale, None, true, theme) },
                        ));
                    }
                }
            }
        }
        let cropped = || {
            let chart = Chart { abreast: layers.isqrt(), ..scene.chart };
            Self::at(
                scene,
                chart,
                room,
                chosen.unwrap_or(scales[scales.len() - 1]),
                camera.centre,
                true,
                theme,
            )
        };
        best.map_or_else(cropped, |(_, projection)| projection)
    }

    /// A scene at one scale with no coordinates.
    pub fn thumbnail(scene: &Scene, room: Rect, scale: Scale, theme: Theme) -> Self {
        let flat = Self::at(scene, scene.chart, room, scale, None, false, theme);
        if scene.board().lattice() == Lattice::Cubes {
            Self { area: Rect::ZERO, solid: room, ..flat }
        } else {
            flat
        }
    }

    fn at(
        scene: &Scene,
        chart: Chart,
        room: Rect,
        scale: Scale,
        centre: Option<Cell>,
        framed: bool,
        theme: Theme,
    ) -> Self {
        let (files, ranks) = (scene.board().files(), scene.board().ranks());
        let walls = scale.has_walls(scene, theme);
        // A column parts the numbers from the board, unless its wall does that and there are no stitches.
        let gap = !walls || scene.board().topology() != Topology::Plane;
        let framed = framed && !scene.picture().is_loose;
        // Layers have their numbers beneath them, in place of coordinates.
        let margin = if chart.lattice == Lattice::Cubes { 0 } else { digits(ranks) + u16::from(gap) };
        let has_coordinates = framed && scale.pitch > 1 && room.width > margin && room.height > 1;
        let margin = if has_coordinates { margin } else { 0 };
        let (width, height) = (room.width - margin, room.height - u16::from(has_coordinates));
        let (columns, rows) = scale.extent(chart, walls);
        let shown = Size::new(columns.min(width.into()) as u16, rows.min(height.into()) as u16);
        let centre =
            chart.middle(centre.unwrap_or(chart.lattice.origin() + Step::new(files / 2, ranks / 2)), scale);
        let skip = |middle: i32, shown: u16, all: i32| {
            (middle - i32::from(shown) / 2).clamp(0, all - i32::from(shown))
        };
        let left = skip(centre.0 as i32, shown.width, columns);
        let top = skip(centre.1 as i32 / 2, shown.height, rows);
        let seam_rows = u16::from(scene.board().topology() == Topology::Torus);
        let x = room.x + margin + (width - shown.width) / 2;
        let y = room.y + (height - shown.height) / 2;
        Self {
            area: Rect::new(x, y, shown.width, shown.height),
            room,
            solid: Rect::ZERO,
            viewpoint: Viewpoint::default(),
            has_coordinates,
            scale,
            margin,
            seam_rows,
            walls,
            leans_right: walls || !scene.picture().chequered,
            cropped: columns > width.into() || rows > height.into(),
            corner: (left, 2 * top),
            chart,
        }
    }

    /// The upper of the two pixels at a place on the screen, counted from the board's top left.
    pub(super) fn pixel(&self, at: Position) -> (i32, i32) {
        let (column, row) =
            (i32::from(at.x) - i32::from(self.area.x), i32::from(at.y) - i32::from(self.area.y));
        (self.corner.0 + column, self.corner.1 + 2 * row)
    }

    /// The cell that a pixel belongs to, and how far right and down in it the pixel is.
    pub(super) fn locate(&self, (x, y): (i32, i32)) -> (Cell, i32, i32) {
        let pitch = self.scale.pitch;
        let cell = self.chart.cell_at(f64::from(x) + 0.5, f64::from(y) + 0.9, self.scale);
        (cell, x.rem_euclid(pitch), y.rem_euclid(pitch))
    }

    /// The cell of the box, which may lie just outside it, at a place on the board.
    pub fn cell_at(&self, at: Position) -> Option<Cell> {
        let (x, y) = self.pixel(at);
        self.area.contains(at).then(|| self.locate((x, y)).0)
    }

    /// The cell in the middle of what is shown.
    pub fn centre(&self) -> Cell {
        let middle = Position::new(self.area.x + self.area.width / 2, self.area.y + self.area.height / 2);
        self.locate(self.pixel(middle)).0
    }

    /// The column and row, perhaps off the screen, of a pixel of a cell's [inner square](Chart::inner).
    pub(super) fn place(&self, cell: Cell, right: i32, down: i32) -> (i32, i32) {
        let (left, top) = self.chart.corner(cell, self.scale);
        let (x, y) = (left + right, top + down);
        (
            i32::from(self.area.x) + x - self.corner.0,
            i32::from(self.area.y) + (y - self.corner.1).div_euclid(2),
        )
    }

    pub(super) fn inner(&self) -> i32 {
        self.chart.inner(self.scale)
    }

    /// The pixels across a cell where its text is.
    pub(super) fn text_width(&self) -> i32 {
        if self.chart.lattice == Lattice::Triangles { self.inner() + 1 } else { self.scale.pitch }
    }

    /// Where a text of this width starts, to lie in the middle of the cell or just above it.
    pub(super) fn centred(&self, cell: Cell, width: usize) -> (i32, i32) {
        let pitch = self.inner();
        let right = (pitch - width as i32 + i32::from(self.leans_right)).div_euclid(2);
        self.place(cell, right, (pitch - i32::from(!self.walls)) / 2)
    }

    pub(super) fn middle(&self, cell: Cell) -> (i32, i32) {
        self.centred(cell, 1)
    }

    /// The middle of a cell from the top left of `area`, in dots of which a pixel has so many each way.
    pub(super) fn middle_dot(&self, cell: Cell, fineness: i32) -> (i32, i32) {
        let (x, y) = self.chart.middle(cell, self.scale);
        let dot =
            |pixels: f64, corner: i32| (pixels * f64::from(fineness)).ceil() as i32 - 1 - corner * fineness;
        (dot(x, self.corner.0), dot(y, self.corner.1))
    }

    /// The cell at a point that lies so many pixels from the top left of `area`.
    pub(super) fn cell_at_point(&self, x: f64, y: f64) -> Cell {
        self.chart.cell_at(f64::from(self.corner.0) + x, f64::from(self.corner.1) + y, self.scale)
    }

    /// Which of a cell's sides is nearest to a point that lies so many pixels from the board's top left.
    pub(super) fn nearest_side(&self, board: &Board, cell: Cell, (x, y): (f64, f64)) -> usize {
        let distance = |&(_, &step): &(usize, &Step)| {
            let beyond = self.chart.middle(cell + step, self.scale);
            ((beyond.0 - x).hypot(beyond.1 - y) * 64.0) as i64
        };
        board.sides(cell).iter().enumerate().min_by_key(distance).map_or(0, |(side, _)| side)
    }

    /// The point that lies so many pixels from the top left of `area`, from the board's top left.
    pub(super) fn point(&self, x: f64, y: f64) -> (f64, f64) {
        (f64::from(self.corner.0) + x, f64::from(self.corner.1) + y)
    }

    /// The column and row of the character just inside one side of a cell.
    pub(super) fn inside(&self, cell: Cell, side: Step) -> (i32, i32) {
        let [(x, y), beyond] = [cell, cell + side].map(|cell| self.chart.middle(cell, self.scale));
        let shift = if self.walls { 0.5 } else { 0.0 };
        let (x, y) =
            (x + LETTER_REACH * (beyond.0 - x) + shift, y + LETTER_REACH * (beyond.1 - y) + 2.0 * shift);
        (
            i32::from(self.area.x) + x.floor() as i32 - self.corner.0,
            i32::from(self.area.y) + (y.floor() as i32 - self.corner.1).div_euclid(2),
        )
    }

    pub(super) fn on_screen(&self, place: (i32, i32)) -> Option<Position> {
        within(self.area, place)
    }

    /// The characters just beyond one side of a cell, as far as there is room for them.
    pub(super) fn beside(&self, cell: Cell, side: Side) -> impl Iterator<Item = Position> {
        let (pitch, wall) = (self.scale.pitch, i32::from(self.walls));
        let ((left, top), (right, bottom)) = (self.place(cell, 0, 0), self.place(cell, pitch, pitch));
        let (columns, rows) = match side {
            Side::North => (left + wall..right, top - 1..top),
            Side::South => (left + wall..right, bottom + wall..bottom + wall + 1),
            Side::West => (left - 1..left, top + wall..bottom),
            Side::East => (right + wall..right + wall + 1, top + wall..bottom),
        };
        let near = self.area.outer(Margin::new(1, 1)).intersection(self.room);
        let places = rows.flat_map(move |row| columns.clone().map(move |column| (column, row)));
        places.filter_map(move |place| within(near, place))
    }

    /// The rows that the board takes, with its letters and its stitches.
    pub fn rows(&self) -> u16 {
        let flat = self.area.height + u16::from(self.has_coordinates) + 2 * self.seam_rows;
        if self.solid.is_empty() { flat } else { self.solid.union(self.room).height }
    }

    /// The columns that it takes, without its coordinates.
    pub fn columns(&self) -> u16 {
        if self.solid.is_empty() { self.area.width } else { self.solid.union(self.room).width }
    }

    pub fn shows(&self, cell: Cell) -> bool {
        self.on_screen(self.middle(cell)).is_some()
    }

    /// The cells, on the board or off it, that are at least partly in sight. For scales that give each cell a pixel.
    pub(super) fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        for x in 0..2 * self.area.width {
            for y in 0..2 * self.area.height {
                let cell = self.cell_at_point(f64::from(x) / 2.0, f64::from(y) + 0.5);
                if cells.last() != Some(&cell) {
                    cells.push(cell);
                }
            }
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Whether a mirror or a centre of rotation passes through the pixel.
    pub(super) fn touches(&self, axis: Axis, (x, y): (i32, i32)) -> bool {
        let Scale { pitch, stride } = self.scale;
        // In half pixels, from the axis to the pixel's middle. Outlines shift every cell by half a pixel.
        let half = i32::from(!self.walls);
        let right = 2 * x + half - axis.through.files * pitch / stride;
        let down = 2 * y + half - (2 * self.chart.size.ranks - axis.through.ranks) * pitch / stride;
        let near = |distance: i32| (-1..=0).contains(&distance);
        match axis.turn {
            Turn::MIRROR_FILES => near(right),
            Turn::MIRROR_RANKS => near(down),
            Turn::DIAGONAL => near(right + down),
            Turn::ANTIDIAGONAL => near(right - down),
            _ if pitch <= 2 => near(right) && near(down),
            _ => right.abs() + down.abs() <= 2,
        }
    }
}

pub(super) fn digits(number: i32) -> u16 {
    number.ilog10() as u16 + 1
}

fn within(area: Rect, (column, row): (i32, i32)) -> Option<Position> {
    Some(Position::new(column.try_into().ok()?, row.try_into().ok()?)).filter(|&at| area.contains(at))
}
