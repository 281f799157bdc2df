//! A picture of hexagons, triangles or cubes as a vector image. Each cell is a polygon, and the walls are drawn over them.
//!
//! Cubes are drawn twice: as a solid, and to the right of it layer by layer.

use unicode_width::UnicodeWidthStr;

use super::chessmen;
use super::labels::{name_cell, shortened};
use super::palette::{DARK, GREY, LIGHT, LINE, PINNED, Palette, TARGET};
use super::printing::{printed, region_colour};
use super::vector::{CELL, Colour, Image, Pen, Point, Segment, Shape, circle, closed};
use crate::base::sorting::grouped;
use crate::geometry::{Board, Cell, Facing, Lattice, Layout, Side, Spot, Step, Viewpoint, file_name};

const WALL: i32 = 6;
const HAIRLINE: i32 = 2;
const MARGIN: i32 = 70;
const COORDINATE_SIZE: i32 = 34;

/// Past this many cells, the coordinates would be too small to read, and are left out.
const MAX_LETTERED_CELLS: usize = 2_500;

pub fn image(layout: &Layout) -> Image {
    let mosaic = Mosaic { layout, board: layout.board };
    let [low, high] = layout.board.extent().map(|spot| mosaic.point(spot));
    let mut image = Image {
        shapes: mosaic.shapes(),
        low: Point::new(low.x - MARGIN, low.y - MARGIN),
        high: Point::new(high.x + MARGIN, high.y + MARGIN / 2),
    };
    if layout.board.lattice() == Lattice::Cubes {
        // A loose piece has no place in the layers of a board.
        if layout.picture.is_loose {
            image = Image { shapes: Vec::new(), high: image.low, ..image };
        }
        mosaic.add_solid(&mut image);
    }
    image
}

struct Mosaic<'a> {
    layout: &'a Layout<'a>,
    board: &'a Board,
}

fn stroke(from: Point, to: Point) -> [Segment; 2] {
    [Segment::Move(from), Segment::Line(to)]
}

impl Mosaic<'_> {
    /// A triangle is drawn larger than other cells, to have as much room inside.
    fn point(&self, spot: Spot) -> Point {
        let lattice = self.board.lattice();
        let width = f64::from(CELL) * if lattice == Lattice::Triangles { 1.5 } else { 1.0 };
        Point::new((spot.x * width).round() as i32, (spot.y * width * lattice.rank_height()).round() as i32)
    }

    fn middle(&self, cell: Cell) -> Point {
        self.point(self.board.spot(cell))
    }

    fn colour(&self, cell: Cell) -> Colour {
        let picture = self.layout.picture;
        let wood = region_colour(self.layout, cell)
            .unwrap_or([LIGHT, DARK, LIGHT.mixed(DARK, 50)][self.board.shade(cell)]);
        match self.layout.owner(cell).map(|tile| picture.tiles[tile].kind) {
            Some(kind) if picture.is_relief => Palette::relief().lit(Facing::ALL[kind as usize % 3]),
            Some(kind) => Palette::colour(Palette::FULL.tint(kind)),
            None if self.layout.man(cell).is_some_and(|man| man.pinned) => wood.mixed(PINNED, 75),
            None if picture.chequered => wood,
            None => LIGHT,
        }
    }

    fn shapes(&self) -> Vec<Shape> {
        let picture = self.layout.picture;
        let mut shapes = self.cells();
        shapes.extend(printed(self.layout, |spot| self.point(spot)));
        shapes.extend(self.walls());
        shapes.extend(self.names());
        for line in &picture.lines {
            // Between layers a line would cross the page, so the solid shows it instead.
            for [from, to] in line.strokes(self.board).into_iter().filter(|[from, to]| from.layer == to.layer)
            {
                let (start, end) = (self.middle(from), self.middle(to));
                let halfway = Point::new(start.x.midpoint(end.x), start.y.midpoint(end.y));
                shapes.push(Shape::drawn(
                    stroke(start, if self.board.contains(to) { end } else { halfway }).into(),
                    LINE,
                    8,
                ));
            }
        }
        let dots = [
            (&picture.marks.numbered, 10, LINE),
            (&picture.marks.ends, 22, LINE),
            (&picture.marks.ends, 12, Colour::WHITE),
            (&picture.marks.gaps, 20, GREY),
            (&picture.marks.targets, 7, TARGET),
        ];
        for (cells, radius, colour) in dots {
            shapes.extend(cells.iter().map(|&cell| Shape::filled(circle(self.middle(cell), radius), colour)));
        }
        if self.board.layers() > 1 {
            for (&cell, number) in picture.marks.numbered.iter().zip(1..) {
                shapes.push(Shape::filled(circle(self.middle(cell), 30), LINE));
                shapes.push(Shape::word(format!("{number}"), self.middle(cell), 30, Colour::WHITE));
            }
        }
        shapes.extend(picture.men.iter().flat_map(|&man| chessmen::man(man, self.middle(man.cell))));
        if !picture.is_loose && self.board.len() <= MAX_LETTERED_CELLS {
            shapes.extend(self.coordinates());
        }
        shapes
    }

    /// All the cells of a tile, or all the bare cells of one colour, are one path. So no seams show between them.
    fn cells(&self) -> Vec<Shape> {
        let paint = |cell: Cell| (self.layout.owner(cell), self.colour(cell));
        let mut shapes = Vec::new();
        for ((_, colour), cells) in grouped(self.board.cells().map(|cell| (paint(cell), cell))) {
            let mut segments = Vec::new();
            for cell in cells {
                segments.extend(closed(self.board.polygon(cell).map(|spot| self.point(spot))));
            }
            shapes.push(Shape::filled(segments, colour));
        }
        shapes
    }

    /// The walls, and a hairline between cells that neither a tile nor their colours tell apart. A glued edge is grey.
    fn walls(&self) -> Vec<Shape> {
        let picture = self.layout.picture;
        let [mut walls, mut hairlines, mut glued] = [const { Vec::new() }; 3];
        for cell in self.board.cells() {
            let corners: Vec<Point> = self.board.polygon(cell).map(|spot| self.point(spot)).collect();
            for (at, &side) in self.board.sides(cell).iter().enumerate().take(corners.len()) {
                let beyond = cell + side;
                let is_inside = self.board.contains(beyond);
                let path = match self.layout.wall_between(cell, beyond) {
                    _ if is_inside && beyond < cell => continue,
                    true if !is_inside && self.board.find(beyond).is_some() => &mut glued,
                    true => &mut walls,
                    false
                        if is_inside
                            && self.layout.owner(cell).is_none()
                            && (!picture.chequered || !picture.regions.is_empty()) =>
                    {
                        &mut hairlines
                    }
                    false => continue,
                };
                path.extend(stroke(corners[at], corners[(at + 1) % corners.len()]));
            }
        }
        let width = if picture.is_relief { WALL / 2 } else { WALL };
        let pens = [(hairlines, GREY, HAIRLINE), (glued, GREY, width), (walls, Colour::INK, width)];
        pens.into_iter()
            .filter(|(path, ..)| !path.is_empty())
            .map(|(path, colour, width)| Shape::drawn(path, colour, width))
            .collect()
    }

    /// Each tile's name, once in each of its layers, and each label that no tile hides.
    fn names(&self) -> Vec<Shape> {
        let picture = self.layout.picture;
        let mut words: Vec<(Cell, &str)> = Vec::new();
        for tile in &picture.tiles {
            let Some(name) = tile.name.as_ref().filter(|_| !self.layout.is_lettered(tile.cells[0])) else {
                continue;
            };
            let layers = grouped(tile.cells.iter().map(|&cell| (cell.layer, cell)));
            words.extend(layers.iter().map(|(_, cells)| (name_cell(cells, self.layout), &**name)));
        }
        let labels = picture
            .marks
            .labels
            .iter()
            .filter(|(cell, label)| !label.is_empty() && self.layout.owner(*cell).is_none());
        words.extend(labels.map(|(cell, label)| (*cell, &**label)));
        let shape = |(cell, word): (Cell, &str)| {
            let word = shortened(word);
            let size = 36.min(110 / word.width().max(1) as i32);
            Shape::word(word, self.middle(cell), size, Colour::INK)
        };
        words.into_iter().map(shape).collect()
    }

    fn coordinates(&self) -> Vec<Shape> {
        let board = self.board;
        let word = |text: String, at: Point| Shape::word(text, at, COORDINATE_SIZE, GREY);
        let [low, _] = board.extent().map(|spot| self.point(spot));
        let mut words = Vec::new();
        for rank in 0..board.ranks() {
            let height = self
                .point(Spot::new(
                    0.0,
                    f64::from(rank) + if board.lattice() == Lattice::Hexagons { 2.0 / 3.0 } else { 0.5 },
                ))
                .y;
            words.push(word((rank + 1).to_string(), Point::new(low.x - MARGIN / 2, height)));
        }
        for (file, layer) in
            (0..board.files()).flat_map(|file| (0..board.layers()).map(move |layer| (file, layer)))
        {
            let bottom = board.lattice().origin() + Step::solid(file, 0, layer);
            let mut at = Point::new(self.middle(bottom).x, low.y - MARGIN / 2);
            // A file of hexagons leans, so its letter stands where the file runs out of the board.
            if board.lattice() == Lattice::Hexagons {
                let Some(lowest) =
                    (0..board.ranks()).map(|rank| Cell::new(file, rank)).find(|&cell| board.contains(cell))
                else {
                    continue;
                };
                at = self.middle(lowest).towards(Side::West, 42).towards(Side::South, 72);
            }
            words.push(word(file_name(file), at));
        }
        if board.lattice() == Lattice::Cubes {
            for layer in 1..=board.layers() {
                let left = self.middle(Cell::A1.in_layer(layer)).x - CELL / 2;
                words.push(word(
                    format!("layer {layer}"),
                    Point::new(left + board.files() * CELL / 2, board.ranks() * CELL + MARGIN / 4 + 4),
                ));
            }
        }
        words
    }

    /// Draws the solid to the left of the image, which grows to hold it.
    fn add_solid(&self, image: &mut Image) {
        let viewpoint = Viewpoint::default();
        let faces = viewpoint.faces(self.layout);
        let [low, high] = Spot::bounds(faces.iter().flat_map(|face| face.corners));
        let edge = f64::from(CELL);
        let right = image.low.x;
        let point = |spot: Spot| {
            let across = (spot.x - high.x) * edge * Lattice::Hexagons.rank_height();
            Point::new(right + across.round() as i32, ((spot.y - low.y) * edge).round() as i32)
        };
        for face in &faces {
            let corners = face.corners.map(point);
            let colour = match self.layout.man(face.cell) {
                Some(man) => {
                    if man.black {
                        GREY
                    } else {
                        Colour::WHITE
                    }
                }
                None => self.colour(face.cell),
            };
            let colour = colour.lit(face.facing);
            image.shapes.push(Shape::Path {
                segments: closed(corners).collect(),
                fill: Some(colour),
                pen: Some(Pen { colour, width: 1 }),
            });
            let edges = (0..4)
                .filter(|&at| !face.is_flush[at])
                .flat_map(|at| stroke(corners[at], corners[(at + 1) % 4]));
            let edges: Vec<Segment> = edges.collect();
            if !edges.is_empty() {
                image.shapes.push(if face.is_occupied {
                    Shape::drawn(edges, Colour::INK, WALL / 2)
                } else {
                    Shape::drawn(edges, GREY, HAIRLINE)
                });
            }
        }
        for line in &self.layout.picture.lines {
            let [from, to] = [line.from, line.from + line.step].map(|cell| point(viewpoint.spot(cell)));
            image.shapes.push(Shape::drawn(stroke(from, to).into(), LINE, 8));
        }
        image.low.x = point(low).x - MARGIN / 2;
        image.high =
            Point::new(image.high.x.max(right + MARGIN / 2), image.high.y.max(point(high).y + MARGIN / 2));
    }
}
