//! Orders of a bare matrix's options, in which a frontier may be narrow.
//!
//! An option goes with the first of its items. A file often lists those well, so its own order is one, and the
//! reverse another. The other two come from which items share options, and find the shape of a shuffled grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::sorting::Arrange;
use crate::model::{Matrix, ORDERS, Placement};

/// Each item's place in each order.
pub fn item_places(matrix: &Matrix) -> Vec<[u32; ORDERS]> {
    let mut options = vec![Vec::new(); matrix.items().len()];
    for option in matrix.options() {
        matrix.entries(option).iter().for_each(|entry| options[entry.item.index()].push(option));
    }
    let graph = Graph { matrix, options };
    let corner = Vec::from_iter(
        (0..graph.options.len())
            .filter(|&item| graph.degree(item) > 0)
            .min_by_key(|&item| graph.degree(item)),
    );
    let side = corner.first().map(|&corner| graph.side_from(corner)).unwrap_or_default();
    let (from_side, from_corner) = (graph.spread(side), graph.spread(corner));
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

    /// The items that share an option with this one, and the option is not yet seen.
    fn fresh_neighbours(&self, item: usize, seen: &mut [bool]) -> Vec<usize> {
        let fresh =
            self.options[item].iter().filter(|option| !std::mem::replace(&mut seen[option.index()], true));
        fresh.flat_map(|&option| self.matrix.entries(option)).map(|entry| entry.item.index()).collect()
    }

    /// Each item's place in a breadth-first order from some, after Cuthill and McKee.
    fn spread(&self, start: Vec<usize>) -> Vec<u32> {
        let (mut places, mut seen) =
            (vec![u32::MAX; self.options.len()], vec![false; self.matrix.options().len()]);
        let (mut queue, mut fresh, mut others) = (Vec::new(), start, 0..places.len());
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

    /// The way to the nearest item with as few options, through items with few: on a grid, its short side.
    fn side_from(&self, corner: usize) -> Vec<usize> {
        let (mut before, mut seen) =
            (vec![None; self.options.len()], vec![false; self.matrix.options().len()]);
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
