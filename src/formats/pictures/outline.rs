//! The outline of a set of cells, as a closed path that may be drawn in from the cells' edges.

use rustc_hash::FxHashSet;

use super::vector::{CELL, Point, Segment};
use crate::geometry::{Cell, Side};

/// One side of a cell of the set that faces a cell outside it. Loops run clockwise round the cells.
type Edge = (Cell, Side);

fn clockwise(side: Side) -> Side {
    Side::ALL[(side as usize + 1) % 4]
}

/// The loops round the cells. Each edge is drawn in by `inset`, and corners are rounded by `radius`.
pub fn outline(
    cells: impl IntoIterator<Item = Cell>,
    holds: impl Fn(Cell) -> bool,
    inset: impl Fn(Cell, Side) -> i32,
    radius: i32,
) -> Vec<Segment> {
    let mut traced: FxHashSet<Edge> = FxHashSet::default();
    let mut segments = Vec::new();
    for first in cells.into_iter().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
        let mut corners = Vec::new();
        let mut edge = first;
        while !holds(edge.0 + edge.1.step()) && traced.insert(edge) {
            let next = after(edge, &holds);
            corners.extend(corners_between(edge, next, &inset));
            edge = next;
        }
        segments.extend(rounded(&corners, radius));
    }
    segments
}

/// The next edge of the loop. Cells that touch only at a corner are kept apart.
fn after((cell, side): Edge, holds: impl Fn(Cell) -> bool) -> Edge {
    let ahead = cell + clockwise(side).step();
    match (holds(ahead), holds(ahead + side.step())) {
        (false, _) => (cell, clockwise(side)),
        (true, false) => (ahead, side),
        (true, true) => (ahead + side.step(), clockwise(side).opposite()),
    }
}

/// Where the path turns as it passes from one edge to the next.
fn corners_between(edge: Edge, next: Edge, inset: impl Fn(Cell, Side) -> i32) -> Vec<Point> {
    let end = Point::middle(edge.0).towards(edge.1, CELL / 2).towards(clockwise(edge.1), CELL / 2);
    let drawn_in = |point: Point, (cell, side): Edge| point.towards(side, -inset(cell, side));
    let (before, beyond) = (drawn_in(end, edge), drawn_in(end, next));
    match edge.1 == next.1 {
        true if before == beyond => Vec::new(),
        true => vec![before, beyond],
        false => vec![drawn_in(before, next)],
    }
}

/// The closed path through the corners of a polygon whose sides are level or upright.
fn rounded(corners: &[Point], radius: i32) -> Vec<Segment> {
    let mut segments = Vec::new();
    for (index, &corner) in corners.iter().enumerate() {
        let [before, beyond] = [corners.len() - 1, 1].map(|offset| corners[(index + offset) % corners.len()]);
        let near = |other: Point, reach: i32| {
            let part = |gap: i32| (gap / 2).clamp(-reach, reach);
            Point::new(corner.x + part(other.x - corner.x), corner.y + part(other.y - corner.y))
        };
        let start = near(before, radius);
        segments.push(if index == 0 { Segment::Move(start) } else { Segment::Line(start) });
        if radius > 0 {
            let handle = radius * 9 / 20;
            segments.push(Segment::Curve([near(before, handle), near(beyond, handle), near(beyond, radius)]));
        }
    }
    segments.extend((!corners.is_empty()).then_some(Segment::Close));
    segments
}
