//! Tables of which cells each piece guards, once the walls are placed.

use super::plan::{Kind, Plan};
use super::ways::{Rays, segments};
use crate::base::bits::Bits;

pub struct Sight<const W: usize> {
    pub kinds: Vec<Views<W>>,
    /// The targets that no wall is on.
    pub targets: Bits<W>,
    pub walls: Bits<W>,
    /// Only where there is one side, and a limit on its pieces' guards.
    pub directions: Vec<Direction<W>>,
}

/// What one kind of piece guards from each cell, under three assumptions about the pieces still to come.
pub struct Views<const W: usize> {
    /// The cells that it guards if the other pieces stand just right.
    pub possible: View<W>,
    /// The cells that stay guarded, either by it or by a blocker that continues its move.
    pub lasting: View<W>,
    /// The cells that it guards itself whatever is added, leaving out the rides in [`Plan::common`].
    pub certain: View<W>,
}

pub struct View<const W: usize> {
    /// For each cell, those that a piece on it guards.
    pub to: Vec<Bits<W>>,
    /// For each cell, those from which it is guarded.
    pub from: Vec<Bits<W>>,
}

/// The stretches between walls and holes of one direction's lines.
pub struct Direction<const W: usize> {
    pub riders: Vec<usize>,
    pub segments: Vec<Bits<W>>,
}

impl<const W: usize> Sight<W> {
    pub fn new(plan: &Plan<W>, walls: Bits<W>) -> Self {
        let direction = |way: usize| Direction {
            riders: (0..plan.kinds.len()).filter(|&kind| plan.kinds[kind].has(way)).collect(),
            segments: segments(&plan.ways, way, plan.cells.len(), walls),
        };
        let has_limit = !plan.guarded.is_unlimited() && !plan.features.has_sides;
        Self {
            kinds: plan.kinds.iter().map(|kind| Views::new(plan, kind, walls)).collect(),
            targets: plan.targets & !walls,
            walls,
            directions: (0..plan.ways.len())
                .filter(|&way| has_limit && plan.ways[way].is_line())
                .map(direction)
                .collect(),
        }
    }
}

impl<const W: usize> Views<W> {
    fn new(plan: &Plan<W>, kind: &Kind<W>, walls: Bits<W>) -> Self {
        let none =
            || View { to: vec![Bits::EMPTY; plan.cells.len()], from: vec![Bits::EMPTY; plan.cells.len()] };
        let mut possible = none();
        let mut lasting = none();
        let mut certain = none();
        let is_unobstructed = plan.features.is_unobstructed;
        for &(at, is_lasting) in &kind.moves {
            let ride = |way: &Rays, cell: usize| way.cut(cell, &walls).0;
            let step =
                |way: &Rays, cell: usize| way.ray(cell).iter().take(1).map(|&to| usize::from(to)).collect();
            possible.add(plan, at, ride);
            if is_lasting {
                lasting.add(plan, at, ride)
            } else {
                lasting.add(plan, at, step)
            }
            if is_unobstructed {
                certain.add(plan, at, ride);
            } else if !plan.common.contains(&at) {
                certain.add(plan, at, step);
            }
        }
        for &at in &kind.hops {
            possible
                .add(plan, at, |way, cell| way.ray(cell).iter().skip(1).map(|&to| usize::from(to)).collect());
        }
        Self { possible, lasting, certain }
    }
}

impl<const W: usize> View<W> {
    fn add(&mut self, plan: &Plan<W>, way: usize, cells: impl Fn(&Rays, usize) -> Bits<W>) {
        let forth = &plan.ways[way];
        let back = &plan.ways[plan.ways[way].back];
        for cell in 0..plan.cells.len() {
            self.to[cell] |= cells(forth, cell);
            self.from[cell] |= cells(back, cell);
        }
    }
}
