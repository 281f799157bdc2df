//! The clique cover bound, for goals in which no piece may be guarded.
//!
//! A clique is a set of cells that all exclude each other, so it holds at most one piece. However the free cells are
//! split into cliques, there cannot be more pieces than cliques.

use super::graph::{Graph, Vertex};
use crate::base::sorting::Arrange;

/// The cells where a piece may stand, split into cliques.
pub type Partition = Vec<Vec<Vertex>>;

/// A few good partitions, the smallest first: a rider's lines in each direction, and a greedy one.
pub fn partitions(graph: &Graph) -> Vec<Partition> {
    let mut partitions = graph.lines.clone();
    for partition in &mut partitions {
        for line in partition.iter_mut() {
            line.retain(|cell| graph.stands.binary_search(cell).is_ok());
        }
        partition.retain(|line| !line.is_empty());
    }
    partitions.push(paired_up(graph, greedy(graph)));
    partitions.arrange_by_key(Vec::len);
    let mut distinct: Vec<Partition> = Vec::new();
    for partition in partitions {
        if distinct.first().is_none_or(|best| partition.len() <= best.len() + 1)
            && !distinct.contains(&partition)
        {
            distinct.push(partition);
        }
    }
    distinct
}

/// Starts a clique at each cell that is not yet in one, and adds every later rival that fits.
fn greedy(graph: &Graph) -> Partition {
    let mut free = vec![false; graph.cells.len()];
    for &cell in graph.stands.iter() {
        free[cell as usize] = true;
    }
    let mut cliques = Vec::new();
    for &first in &graph.stands {
        if std::mem::take(&mut free[first as usize]) {
            let mut clique = vec![first];
            for &next in &graph.rivals[first as usize] {
                if free[next as usize] && clique.iter().all(|&member| graph.are_rivals(member, next)) {
                    free[next as usize] = false;
                    clique.push(next);
                }
            }
            cliques.push(clique);
        }
    }
    cliques
}

/// Joins cliques of one cell in pairs, by augmenting paths through the cliques of two. For a piece
/// that changes colour at each move this gives a largest matching, and by Kőnig's theorem the exact bound.
fn paired_up(graph: &Graph, cliques: Partition) -> Partition {
    let (small, mut cliques): (Partition, Partition) =
        cliques.into_iter().partition(|clique| clique.len() <= 2);
    let mut mates = vec![None; graph.cells.len()];
    for clique in &small {
        let a = clique[0];
        let b = clique[clique.len() - 1];
        mates[a as usize] = Some(b);
        mates[b as usize] = Some(a);
    }
    for single in small.iter().filter(|clique| clique.len() == 1) {
        if mates[single[0] as usize] == Some(single[0]) {
            augment(graph, single[0], &mut mates, &mut vec![false; graph.cells.len()]);
        }
    }
    cliques.extend(mates.iter().zip(0..).filter_map(|(&mate, cell)| match mate? {
        mate if mate == cell => Some(vec![cell]),
        mate => (cell < mate).then(|| vec![cell, mate]),
    }));
    cliques
}

/// Looks for an augmenting path that gives `cell` a new mate. In `mates`, an unmatched cell is its own mate, and a
/// cell of a larger clique has none.
fn augment(graph: &Graph, cell: Vertex, mates: &mut [Option<Vertex>], seen: &mut [bool]) -> bool {
    seen[cell as usize] = true;
    for &rival in &graph.rivals[cell as usize] {
        let (Some(mate), false) = (mates[rival as usize], seen[rival as usize]) else { continue };
        seen[rival as usize] = true;
        if mate == rival || augment(graph, mate, mates, seen) {
            mates[cell as usize] = Some(rival);
            mates[rival as usize] = Some(cell);
            return true;
        }
    }
    false
}
