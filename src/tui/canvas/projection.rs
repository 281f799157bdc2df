//! Where a board lies on the screen: its scale, its panning, and the way back from the mouse to a cell.

use ratatui::layout::{Position, Rect, Size};

use super::scene::{Axis, Overlay, Scene};
use crate::board::{Cell, Turn, file_name};
use crate::tui::theme::Theme;

/// Pixels to a cell, from the largest.
const PITCHES: [i32; 14] = [26, 22, 18, 16, 14, 12, 10, 8, 6, 5, 4, 3, 2, 1];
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
    pub fn all(scene: &Scene, theme: Theme) -> Vec<Self> {
        // Only an even pitch gives a cell a middle to write in, or to run a chain through.
        let plain = !scene.picture().chequered && scene.picture().links.is_empty();
        let any = theme.has_blocks()
            && plain
            && !matches!(scene.overlay, Overlay::Cells { .. } | Overlay::Dominoes { .. });
        let pitches = PITCHES.into_iter().filter(|pitch| any || pitch % 2 == 0 || *pitch == 1);
        let shorter = scene.board().files().min(scene.board().ranks());
        let strides = STRIDES.into_iter().filter(|stride| shorter / stride >= THINNEST);
        pitches
            .map(|pitch| Self { pitch, stride: 1 })
            .chain(strides.map(|stride| Self { pitch: 1, stride }))
            .collect()
    }

    /// Whether tiles have an outline, which adds a pixel to the board's width and height.
    pub(super) fn has_walls(self, scene: &Scene, theme: Theme) -> bool {
        let fewest =
            if theme.has_blocks() || theme.ascii || !scene.picture().links.is_empty() { 3 } else { 2 };
        self.pitch >= fewest && !scene.picture().chequered
    }

    /// A chessboard starts half a row down where that puts each glyph in the middle of its cell.
    fn drop(self, scene: &Scene, theme: Theme) -> i32 {
        i32::from(scene.picture().chequered && theme.has_blocks() && self.pitch % 4 == 0)
    }

    fn pixels(self, cells: i32) -> i32 {
        (cells * self.pitch + self.stride - 1) / self.stride
    }

    /// The columns and rows that the whole board takes.
    fn extent(self, scene: &Scene, theme: Theme) -> (i32, i32) {
        let wall = i32::from(self.has_walls(scene, theme));
        let height = self.pixels(scene.board().ranks()) + wall + self.drop(scene, theme);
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
    pub scale: Scale,
    /// The width of the ranks' numbers to the left, or 0 if there are no coordinates.
    pub(super) margin: u16,
    pub(super) walls: bool,
    /// Whether some of the board is out of sight.
    pub cropped: bool,
    /// The board's pixel at the top left of `area`.
    corner: (i32, i32),
    ranks: i32,
}

impl Projection {
    /// Centres a scene in `room`, with coordinates unless they would cost it its outlines or its fit.
    pub fn new(scene: &Scene, room: Rect, camera: Camera, theme: Theme) -> Self {
        let scales = Scale::all(scene, theme);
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
        let margin = ranks.ilog10() as u16 + 1 + u16::from(!walls);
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
        let (x, y) = (room.x + margin + (width - shown.width) / 2, room.y + (height - shown.height) / 2);
        Self {
            area: Rect::new(x, y, shown.width, shown.height),
            scale,
            margin,
            walls,
            cropped: columns > width.into() || rows > height.into(),
            corner: (left, 2 * top - scale.drop(scene, theme)),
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
        self.area.contains(at).then(|| self.locate((x, y.max(0))).0)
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

    /// Where a glyph in the middle of the cell goes.
    pub(super) fn middle(&self, cell: Cell) -> (i32, i32) {
        let pitch = self.scale.pitch;
        self.place(cell, (pitch - i32::from(!self.walls)) / 2, pitch / 2)
    }

    pub(super) fn on_screen(&self, (column, row): (i32, i32)) -> Option<Position> {
        Some(Position::new(column.try_into().ok()?, row.try_into().ok()?))
            .filter(|&at| self.area.contains(at))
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
        let every = (file_name(files - 1).len() + 1).div_ceil(self.scale.pitch as usize) as i32;
        for file in (first.file..files).take(self.area.width.into()).filter(|file| file % every == 0) {
            let (name, column) = (file_name(file), self.middle(Cell::new(file, 0)).0);
            if column >= self.area.x.into() && column + name.len() as i32 <= self.area.right().into() {
                labels.push((Position::new(column as u16, self.area.bottom()), name));
            }
        }
        for rank in (0..=first.rank.min(self.ranks - 1)).rev().take(self.area.height.into()) {
            if let Some(at) = self.on_screen((self.area.x.into(), self.middle(Cell::new(0, rank)).1)) {
                let number = format!("{:>1$}", rank + 1, usize::from(self.margin) - usize::from(!self.walls));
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
