//! Where a board lies on the screen: its scale, its panning, and the way back from the mouse to a cell.

use ratatui::layout::{Margin, Position, Rect, Size};

use super::scene::{Axis, Scene};
use crate::geometry::{Cell, Side, Topology, Turn, file_name};
use crate::tui::theme::Theme;

/// Pixels to a cell, from the largest.
const PITCHES: [i32; 12] = [26, 22, 18, 16, 14, 12, 10, 8, 6, 4, 2, 1];
/// Cells to a pixel, from the smallest.
const STRIDES: [i32; 24] =
    [2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 32, 40, 48, 64, 80, 96, 128, 160, 192, 256, 384];
/// Zooming out stops before a board's shorter side has fewer pixels than this.
const THINNEST: i32 = 4;

/// `pitch` pixels for `stride` cells. One of the two is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    pub pitch: i32,
    pub stride: i32,
}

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
        let least = if theme.ascii || !scene.picture().links.is_empty() { 4 } else { 2 };
        self.pitch >= least && !theme.has_blocks() && !scene.picture().chequered
    }

    fn pixels(self, cells: i32) -> i32 {
        (cells * self.pitch + self.stride - 1) / self.stride
    }

    /// The columns and rows that the whole board takes.
    fn extent(self, scene: &Scene, theme: Theme) -> (i32, i32) {
        let wall = i32::from(self.has_walls(scene, theme));
        let height = self.pixels(scene.board().ranks()) + wall;
        (self.pixels(scene.board().files()) + wall, (height + 1) / 2)
    }

    /// The same, as far as a screen could hold it.
    pub fn size(self, scene: &Scene, theme: Theme) -> Size {
        let (columns, rows) = self.extent(scene, theme);
        Size::new(columns.min(10_000) as u16, rows.min(10_000) as u16)
    }
}

/// The user's zooming and panning. By default the board is as large as fits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Camera {
    pub scale: Option<Scale>,
    /// The cell to keep in the middle of a board that does not fit.
    pub centre: Option<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Projection {
    /// The part of the screen that the board covers.
    pub area: Rect,
    /// The part that it may use, with its coordinates and its seams.
    room: Rect,
    pub scale: Scale,
    /// The width of the ranks' numbers to the left, or 0 if there are no coordinates.
    margin: u16,
    /// The rows that stitches would like, above the board and again below it.
    seam_rows: u16,
    pub(super) walls: bool,
    /// Where text cannot be centred, it leans away from a tile's left wall, or against a chess glyph's spill.
    leans_right: bool,
    /// Whether some of the board is out of sight.
    pub cropped: bool,
    /// The board's pixel at the top left of `area`.
    corner: (i32, i32),
    ranks: i32,
}

impl Projection {
    /// Centres a scene in `room`, with coordinates unless they would cost it its outlines or its fit.
    pub fn new(scene: &Scene, room: Rect, camera: Camera, theme: Theme) -> Self {
        let scales = Scale::all(scene);
        let largest = |framed| {
            let fitting = |&scale: &Scale| {
                Some(Self::at(scene, room, scale, None, framed, theme)).filter(|it| !it.cropped)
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
                Self::at(scene, room, scale, camera.centre, true, theme)
            }
        }
    }

    /// A scene at one scale with no coordinates.
    pub fn thumbnail(scene: &Scene, room: Rect, scale: Scale, theme: Theme) -> Self {
        Self::at(scene, room, scale, None, false, theme)
    }

    fn at(scene: &Scene, room: Rect, scale: Scale, centre: Option<Cell>, framed: bool, theme: Theme) -> Self {
        let (files, ranks) = (scene.board().files(), scene.board().ranks());
        let walls = scale.has_walls(scene, theme);
        // A column parts the numbers from the board, unless its wall does that and there are no stitches.
        let gap = !walls || scene.board().topology() != Topology::Plane;
        let framed = framed && !scene.picture().is_loose;
        let margin = digits(ranks) + u16::from(gap);
        let margin =
            if framed && scale.pitch > 1 && room.width > margin && room.height > 1 { margin } else { 0 };
        let (width, height) = (room.width - margin, room.height - margin.min(1));
        let (columns, rows) = scale.extent(scene, theme);
        let shown = Size::new(columns.min(width.into()) as u16, rows.min(height.into()) as u16);
        let centre = centre.unwrap_or(Cell::new(files / 2, ranks / 2));
        let skip = |middle: i32, shown: u16, all: i32| {
            (middle - i32::from(shown) / 2).clamp(0, all - i32::from(shown))
        };
        let left = skip(scale.pixels(centre.file) + scale.pitch / 2, shown.width, columns);
        let top = skip((scale.pixels(ranks - 1 - centre.rank) + scale.pitch / 2) / 2, shown.height, rows);
        let seam_rows = u16::from(scene.board().topology() == Topology::Torus);
        let x = room.x + margin + (width - shown.width) / 2;
        let y = room.y + (height - shown.height) / 2;
        Self {
            area: Rect::new(x, y, shown.width, shown.height),
            room,
            scale,
            margin,
            seam_rows,
            walls,
            leans_right: !scene.picture().chequered,
            cropped: columns > width.into() || rows > height.into(),
            corner: (left, 2 * top),
            ranks,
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
        let Scale { pitch, stride } = self.scale;
        let cell = Cell::new(x.div_euclid(pitch) * stride, self.ranks - 1 - y.div_euclid(pitch) * stride);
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

    /// The column and row, perhaps off the screen, of a pixel of a cell.
    pub(super) fn place(&self, cell: Cell, right: i32, down: i32) -> (i32, i32) {
        let Scale { pitch, stride } = self.scale;
        let (x, y) =
            (cell.file / stride * pitch + right, (self.ranks - 1 - cell.rank) / stride * pitch + down);
        (
            i32::from(self.area.x) + x - self.corner.0,
            i32::from(self.area.y) + (y - self.corner.1).div_euclid(2),
        )
    }

    /// Where a text of this width starts, to lie in the middle of the cell or just above it.
    pub(super) fn centred(&self, cell: Cell, width: usize) -> (i32, i32) {
        let pitch = self.scale.pitch;
        let right = (pitch - width as i32 + i32::from(self.leans_right)).div_euclid(2);
        self.place(cell, right, (pitch - i32::from(!self.walls)) / 2)
    }

    pub(super) fn middle(&self, cell: Cell) -> (i32, i32) {
        self.centred(cell, 1)
    }

    /// The middle of a cell from the top left of `area`, in dots of which a pixel has so many each way.
    pub(super) fn middle_dot(&self, cell: Cell, fineness: i32) -> (i32, i32) {
        let Scale { pitch, stride } = self.scale;
        let middle = |cells: i32| ((2 * cells + 1) * pitch * fineness - 1).div_euclid(2 * stride);
        (
            middle(cell.file) - self.corner.0 * fineness,
            middle(self.ranks - 1 - cell.rank) - self.corner.1 * fineness,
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
        self.area.height + u16::from(self.has_coordinates()) + 2 * self.seam_rows
    }

    pub fn has_coordinates(&self) -> bool {
        self.margin > 0
    }

    pub fn shows(&self, cell: Cell) -> bool {
        self.on_screen(self.middle(cell)).is_some()
    }

    /// The cells of the box that are at least partly in sight. For scales that give each cell a pixel.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let first = self.locate(self.corner).0;
        let last = self.locate(self.pixel(Position::new(self.area.right(), self.area.bottom()))).0;
        (first.file..=last.file)
            .flat_map(move |file| (last.rank..=first.rank).map(move |rank| Cell::new(file, rank)))
    }

    /// The files' letters and the ranks' numbers, each where it starts. Long names are spaced out.
    pub(super) fn coordinates(&self, files: i32) -> Vec<(Position, String)> {
        let mut labels = Vec::new();
        if self.margin == 0 {
            return labels;
        }
        let first = self.locate(self.corner).0;
        let letters_row = (self.area.bottom() + self.seam_rows).min(self.room.bottom() - 1);
        let every = (file_name(files - 1).len() + 1).div_ceil(self.scale.pitch as usize) as i32;
        for file in (first.file..files).take(self.area.width.into()).filter(|file| file % every == 0) {
            let name = file_name(file);
            let column = self.centred(Cell::new(file, 0), name.len()).0;
            if column >= self.area.x.into() && column + name.len() as i32 <= self.area.right().into() {
                labels.push((Position::new(column as u16, letters_row), name));
            }
        }
        for rank in (0..=first.rank.min(self.ranks - 1)).rev().take(self.area.height.into()) {
            if let Some(at) = self.on_screen((self.area.x.into(), self.middle(Cell::new(0, rank)).1)) {
                let number = format!("{:>1$}", rank + 1, digits(self.ranks).into());
                labels.push((Position::new(at.x - self.margin, at.y), number));
            }
        }
        labels
    }

    /// Whether a mirror or a centre of rotation passes through the pixel.
    pub(super) fn touches(&self, axis: Axis, (x, y): (i32, i32)) -> bool {
        let Scale { pitch, stride } = self.scale;
        // In half pixels, from the axis to the pixel's middle. Outlines shift every cell by half a pixel.
        let half = i32::from(!self.walls);
        let right = 2 * x + half - axis.through.files * pitch / stride;
        let down = 2 * y + half - (2 * self.ranks - axis.through.ranks) * pitch / stride;
        let near = |distance: i32| (-1..=0).contains(&distance);
        match axis.turn {
            Turn::MirrorFiles => near(right),
            Turn::MirrorRanks => near(down),
            Turn::Diagonal => near(right + down),
            Turn::Antidiagonal => near(right - down),
            _ if pitch <= 2 => near(right) && near(down),
            _ => right.abs() + down.abs() <= 2,
        }
    }
}

fn digits(number: i32) -> u16 {
    number.ilog10() as u16 + 1
}

fn within(area: Rect, (column, row): (i32, i32)) -> Option<Position> {
    Some(Position::new(column.try_into().ok()?, row.try_into().ok()?)).filter(|&at| area.contains(at))
}
