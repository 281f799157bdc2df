//! Orders of a matrix's items that may give the transfer-matrix counter a narrow frontier.
//!
//! An option is placed with the first of its items. A file often lists its items in a good order, so that order and
//! its reverse are two candidates. The other two are breadth-first orders of the graph in which items are joined if
//! they share an option. They recover the shape of a grid whose items were shuffled.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::sorting::Arrange;
use crate::model::{Matrix, ORDERS, Placement};

/// Each item's place in each order.
pub fn item_places(matrix: &Matrix) -> Vec<[u32; ORDERS]> {
    let mut options = vec![Vec::new(); matrix.items().len()];
    for option in matrix.options() {
        for entry in matrix.entries(option).iter() {
            options[entry.item.index()].push(option);
        }
    }
    let graph = Graph { matrix, options };
    let corner = Vec::from_iter(
        (0..graph.options.len())
            .filter(|&item| graph.degree(item) > 0)
            .min_by_key(|&item| graph.degree(item)),
    );
    let side = corner.first().map(|&corner| graph.side_from(corner)).unwrap_or_default();
    let from_side = graph.breadth_first_places(side);
    let from_corner = graph.breadth_first_places(corner);
    (0..graph.options.len())
        .map(|item| [item as u32, !(item as u32), from_side[item], from_corner[item]])
        .collect()
}

struct Graph<'a> {
    matrix: &'a Matrix,
    /// Those of each item.
    options: Vec<Vec<Placement>>,
}

impl Graph<'_> {
    fn degree(&self, item: usize) -> usize {
        self.options[item].len()
    }

    /// The items of each option of `item` that has not been seen yet. Those options are marked as seen.
    fn fresh_neighbours(&self, item: usize, seen: &mut [bool]) -> Vec<usize> {
        let fresh =
            self.options[item].iter().filter(|option| !std::mem::replace(&mut seen[option.index()], true));
        fresh.flat_map(|&option| self.matrix.entries(option)).map(|entry| entry.item.index()).collect()
    }

    /// Each item's place in a Cuthill–McKee order that begins with the items in `start`.
    fn breadth_first_places(&self, start: Vec<usize>) -> Vec<u32> {
        let mut places = vec![u32::MAX; self.options.len()];
        let mut seen = vec![false; self.matrix.options().len()];
        let mut queue = Vec::new();
        let mut fresh = start;
        let mut others = 0..places.len();
        for next in 0.. {
            if next == queue.len() && fresh.iter().all(|&item| places[item] != u32::MAX) {
                fresh.extend(others.find(|&item| places[item] == u32::MAX));
            }
            for item in fresh {
                if places[item] == u32::MAX {
                    places[item] = queue.len() as u32;
                    queue.push(item);
                }
            }
            let Some(&item) = queue.get(next) else { break };
            fresh = self.fresh_neighbours(item, &mut seen);
            // Those that share most with it are the nearest.
            fresh.sort_unstable();
            let mut shared: Vec<&[usize]> = fresh.chunk_by(|one, other| one == other).collect();
            shared.arrange_by_key(|run| Reverse(run.len()));
            fresh = shared.into_iter().map(|run| run[0]).collect();
        }
        places
    }

    /// The cheapest path from `corner` to another item with as few options, where items with many options cost more.
    /// On a grid this is the short side.
    fn side_from(&self, corner: usize) -> Vec<usize> {
        let mut before = vec![None; self.options.len()];
        let mut seen = vec![false; self.matrix.options().len()];
        let mut waiting = BinaryHeap::from([Reverse((0, corner, corner))]);
        while let Some(Reverse((length, item, from))) = waiting.pop() {
            if before[item].is_some() {
                continue;
            }
            before[item] = Some(from);
            if item != corner && self.degree(item) == self.degree(corner) {
                return std::iter::successors(Some(item), |&at| before[at].filter(|&from| from != at))
                    .collect();
            }
            let onward = |next: usize| Reverse((length + self.degree(next).pow(2), next, item));
            waiting.extend(self.fresh_neighbours(item, &mut seen).into_iter().map(onward));
        }
        vec![corner]
    }
}
