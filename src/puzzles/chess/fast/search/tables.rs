//! A problem as bitsets, and a partial position in it.

use super::cliques;
use super::graph::{Graph, Vertex};
use super::stencil::Stencil;
use crate::base::bits::Bits;
use crate::puzzles::chess::goal::Goal;
use crate::puzzles::chess::one_kind::OneKind;

/// The lists of a [`Graph`] as sets, and what the bounds need.
pub struct Tables<const W: usize> {
    pub goal: Goal,
    pub targets: Bits<W>,
    guards: Vec<Bits<W>>,
    pub covers: Vec<Bits<W>>,
    pub coverers: Vec<Bits<W>>,
    pub rivals: Vec<Bits<W>>,
    /// Ways to split the cells into cliques of rivals.
    pub partitions: Vec<Vec<Bits<W>>>,
    pub stencil: Option<Stencil>,
    pub directions: Vec<Direction<W>>,
}

/// A rider's lines in one direction.
pub struct Direction<const W: usize> {
    pub lines: Vec<Bits<W>>,
    /// The cells of the longest line.
    pub longest: u32,
    /// The most cells of a line that a piece off it covers.
    pub crossings: u32,
}

impl<const W: usize> Direction<W> {
    fn new(lines: Vec<Bits<W>>, covers: &[Bits<W>]) -> Self {
        let crossings = lines.iter().flat_map(|&line| {
            let outside = covers.iter().enumerate().filter(move |(cell, _)| !line.contains(*cell));
            outside.map(move |(_, &covers)| (covers & line).len())
        });
        let crossings = crossings.max().unwrap_or(0);
        Self { longest: lines.iter().map(Bits::len).max().unwrap_or(0), crossings, lines }
    }
}

/// A partial position.
#[derive(Clone, Copy)]
pub struct Node<const W: usize> {
    pub men: Bits<W>,
    pub guarded: Bits<W>,
    /// The targets still to cover.
    pub uncovered: Bits<W>,
    /// The cells that may still take a piece.
    pub free: Bits<W>,
    /// The pieces still to place.
    pub left: u32,
    /// How many of the nodes above this one have computed a Lagrangian bound.
    pub level: usize,
}

impl<const W: usize> Tables<W> {
    pub fn new(rules: &OneKind, graph: &Graph) -> Self {
        let set = |list: &Vec<Vertex>| list.iter().map(|&cell| cell as usize).collect();
        let sets = |lists: &Vec<Vec<Vertex>>| lists.iter().map(set).collect();
        let partitions = if rules.goal.is_independent() { cliques::partitions(graph) } else { Vec::new() };
        let covers: Vec<Bits<W>> = sets(&graph.covers);
        let rides = if graph.targets.is_empty() { [].iter() } else { graph.lines.iter() };
        Self {
            directions: rides.map(|lines| Direction::new(sets(lines), &covers)).collect(),
            goal: rules.goal,
            targets: set(&graph.targets),
            guards: sets(&graph.guards),
            covers,
            coverers: sets(&graph.coverers),
            rivals: sets(&graph.rivals),
            partitions: partitions.iter().map(sets).collect(),
            stencil: Stencil::new(&rules.board, graph),
        }
    }

    /// The empty board.
    pub fn root(&self, free: Bits<W>, pieces: u32) -> Node<W> {
        Node { men: Bits::EMPTY, guarded: Bits::EMPTY, uncovered: self.targets, free, left: pieces, level: 0 }
    }

    /// The position with one more piece.
    #[inline(always)]
    pub fn with(&self, node: &Node<W>, cell: usize) -> Node<W> {
        let mut child = Node {
            guarded: node.guarded | self.guards[cell],
            uncovered: node.uncovered & !self.covers[cell],
            free: node.free & !self.rivals[cell],
            left: node.left - 1,
            ..*node
        };
        child.men.insert(cell);
        child.free.remove(cell);
        child
    }
}
