//! Graphs drawn on a surface, and Kasteleyn's orientation of their edges.
//!
//! The drawing is a rotation system: the order of the edges round each vertex, from which the faces follow,
//! holes and all. If every face has an odd number of edges that point clockwise, then on a plane
//! every perfect matching has the same sign in the Pfaffian.

use super::determinant::{Entry, Sparse};
use super::graph::{Graph, NONE, Vertex};
use crate::geometry::Side;

/// The places for edges round a vertex: two on each side, clockwise from the north.
const SLOTS: u32 = 8;

/// One end of an edge: a vertex and a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dart(u32);

impl Dart {
    const UNUSED: Self = Self(u32::MAX);

    /// The first slot on a side of a vertex.
    pub fn new(vertex: Vertex, side: Side) -> Self {
        Self(vertex * SLOTS + 2 * side as u32)
    }

    pub fn vertex(self) -> Vertex {
        self.0 / SLOTS
    }

    pub fn side(self) -> Side {
        Side::ALL[(self.0 % SLOTS / 2) as usize]
    }

    /// The next slot clockwise.
    pub fn next(self) -> Self {
        Self(self.vertex() * SLOTS + (self.0 + 1) % SLOTS)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

/// A graph and its drawing. It may have double edges, but no loops.
#[derive(Default)]
pub struct Surface {
    /// The other end of each dart's edge.
    twins: Vec<Dart>,
}

/// A connected part of a surface.
pub struct Component {
    /// In increasing order.
    pub vertices: Vec<Vertex>,
    /// Whether every edge joins the two colours of [`Oriented::is_dark`].
    pub is_bipartite: bool,
}

/// A surface with a Kasteleyn orientation.
pub struct Oriented {
    pub surface: Surface,
    pub components: Vec<Component>,
    /// Whether each dart's edge points away from it.
    outward: Vec<bool>,
    dark: Vec<bool>,
}

impl Surface {
    /// A region's graph, as it lies on the board.
    pub fn of(graph: &Graph) -> Self {
        let mut surface = Self { twins: vec![Dart::UNUSED; graph.len() * SLOTS as usize] };
        for (vertex, neighbours) in (0..).zip(&graph.neighbours) {
            for side in [Side::North, Side::East] {
                let other = neighbours[side as usize];
                if other != NONE {
                    surface.join(Dart::new(vertex, side), Dart::new(other, side.opposite()));
                }
            }
        }
        surface
    }

    pub fn len(&self) -> usize {
        self.twins.len() / SLOTS as usize
    }

    pub fn add_vertex(&mut self) -> Vertex {
        self.twins.extend([Dart::UNUSED; SLOTS as usize]);
        self.len() as Vertex - 1
    }

    pub fn join(&mut self, a: Dart, b: Dart) {
        self.twins[a.index()] = b;
        self.twins[b.index()] = a;
    }

    pub fn twin(&self, dart: Dart) -> Dart {
        self.twins[dart.index()]
    }

    /// The darts of a vertex's edges.
    pub fn darts(&self, vertex: Vertex) -> impl Iterator<Item = Dart> + '_ {
        (vertex * SLOTS..(vertex + 1) * SLOTS).map(Dart).filter(|&dart| self.twin(dart) != Dart::UNUSED)
    }

    /// The darts round a face, from this one.
    fn face(&self, start: Dart) -> impl Iterator<Item = Dart> + '_ {
        std::iter::successors(Some(start), move |&dart| {
            let mut next = self.twin(dart).next();
            while self.twin(next) == Dart::UNUSED {
                next = next.next();
            }
            (next != start).then_some(next)
        })
    }

    /// Finds a Kasteleyn orientation. The edges outside a spanning forest form a spanning tree of the faces. Working
    /// inwards from its leaves, each face is made odd by directing the edge to its parent. The root face is then odd
    /// too, if its component has an even number of vertices.
    pub fn oriented(self) -> Oriented {
        let forest = Forest::of(&self);
        let mut outward: Vec<bool> = (0..).zip(&self.twins).map(|(dart, &twin)| Dart(dart) < twin).collect();
        for entrance in self.entrances(&forest.tree_edges).into_iter().rev() {
            if self.face(entrance).filter(|dart| outward[dart.index()]).count() % 2 == 0 {
                outward.swap(entrance.index(), self.twin(entrance).index());
            }
        }
        Oriented { surface: self, components: forest.components, outward, dark: forest.dark }
    }

    /// The dart by which each face but the roots is first entered, crossing no branch of the forest.
    fn entrances(&self, tree_edges: &[bool]) -> Vec<Dart> {
        let mut seen = vec![false; self.twins.len()];
        let mut entrances = Vec::new();
        let mut waiting = Vec::new();
        for root in (0..self.len() as Vertex).flat_map(|vertex| self.darts(vertex)) {
            waiting.push(root);
            while let Some(entrance) = waiting.pop() {
                if seen[entrance.index()] {
                    continue;
                }
                if entrance != root {
                    entrances.push(entrance);
                }
                for dart in self.face(entrance) {
                    seen[dart.index()] = true;
                    if !tree_edges[dart.index()] && !seen[self.twin(dart).index()] {
                        waiting.push(self.twin(dart));
                    }
                }
            }
        }
        entrances
    }
}

/// A spanning forest, coloured alternately.
struct Forest {
    /// Whether each dart's edge is in it.
    tree_edges: Vec<bool>,
    dark: Vec<bool>,
    components: Vec<Component>,
}

impl Forest {
    fn of(surface: &Surface) -> Self {
        let len = surface.len();
        let mut forest = Self {
            tree_edges: vec![false; surface.twins.len()],
            dark: vec![true; len],
            components: Vec::new(),
        };
        let mut component_of = vec![None; len];
        for vertex in 0..len as Vertex {
            let component = match component_of[vertex as usize] {
                Some(component) => component,
                None => forest.grow(surface, vertex, &mut component_of),
            };
            forest.components[component as usize].vertices.push(vertex);
        }
        forest
    }

    /// Adds the tree of a new component, and records that its vertices belong to it.
    fn grow(&mut self, surface: &Surface, root: Vertex, component_of: &mut [Option<u32>]) -> u32 {
        let component = self.components.len() as u32;
        let mut is_bipartite = true;
        component_of[root as usize] = Some(component);
        let mut tips = vec![root];
        while let Some(tip) = tips.pop() {
            for dart in surface.darts(tip) {
                let twin = surface.twin(dart);
                let next = twin.vertex() as usize;
                if component_of[next].replace(component).is_none() {
                    self.tree_edges[dart.index()] = true;
                    self.tree_edges[twin.index()] = true;
                    self.dark[next] = !self.dark[tip as usize];
                    tips.push(twin.vertex());
                }
                is_bipartite &= self.dark[next] != self.dark[tip as usize];
            }
        }
        self.components.push(Component { vertices: Vec::new(), is_bipartite });
        component
    }
}

impl Oriented {
    /// The entry of Kasteleyn's skew matrix in the dart's row and its twin's column.
    pub fn sign(&self, dart: Dart) -> i32 {
        if self.outward[dart.index()] { 1 } else { -1 }
    }

    pub fn is_dark(&self, vertex: Vertex) -> bool {
        self.dark[vertex as usize]
    }

    /// Part of the skew matrix, with each entry times a weight.
    ///
    /// `place` numbers as many columns as there are rows, and is `None` for any other neighbour of a row.
    pub fn matrix(
        &self,
        rows: &[Vertex],
        place: impl Fn(Vertex) -> Option<u32>,
        weight: impl Fn(Dart) -> i32,
    ) -> Sparse {
        let entry = |dart: Dart| {
            let column = place(self.surface.twin(dart).vertex())?;
            Some(Entry { column, value: self.sign(dart) * weight(dart) })
        };
        Sparse::new(rows.iter().map(|&row| self.surface.darts(row).filter_map(&entry)))
    }
}
