//! Updates a node when a piece is placed, and applies the bounds that remove cells from its live sets.
//!
//! A bound that returns `None` has proved that the node has no solution.

use super::quota::Quota;
use super::sight::Sight;
use super::{COUNTS, Descent, MAX_KINDS, Man, Node};
use crate::base::bits::Bits;
use crate::base::inlined::InlineIterator;

/// What the pieces to come must and can cover.
pub struct Gains<const W: usize> {
    /// The targets that no piece so far could cover.
    pub uncovered: Bits<W>,
    /// How many of them must be covered.
    pub deficit: u32,
    /// The most that each kind could cover, and all together.
    pub most: [u32; MAX_KINDS],
    pub all: u32,
}

impl<const W: usize> Descent<'_, W> {
    /// Records what a piece guards. It must be called before the piece is added to the board.
    #[inline(always)]
    pub(super) fn follow_guards(&mut self, sight: &Sight<W>, node: &mut Node<W>, man: Man) {
        let plan = self.plan;
        let kind = usize::from(man.kind);
        let cell = usize::from(man.cell);
        let views = &sight.kinds[kind];
        node.guarded |= views.lasting.to[cell];
        if plan.guarded.most == 0 {
            for other in (plan.walls..plan.kinds.len()).filter_inline(|&other| plan.is_hostile(kind, other)) {
                node.live[other] &= !(views.lasting.to[cell] | sight.kinds[other].lasting.from[cell]);
            }
        }
        if plan.features.needs_guards {
            let mut occupied = node.occupied;
            occupied.insert(cell);
            if plan.features.is_blockable && node.reached.contains(cell) {
                node.reached = Bits::EMPTY;
                for &other in &self.men {
                    node.reached |= self.reach(sight, other, &occupied);
                }
                self.slice.charge(25 * self.men.len() as u64);
            }
            node.reached |= self.reach(sight, man, &occupied);
        }
        if plan.features.counts_guards {
            // A common ride adds a guard up to the next piece, unless one behind was guarding those cells already.
            let mut fresh = views.certain.to[cell];
            for way in plan.common.iter().map(|&way| &plan.ways[way]) {
                if self.open_behind(sight, node, way.back, cell).is_some() {
                    fresh |= way.ride(cell, &node.occupied);
                }
            }
            for count in (1..COUNTS).rev() {
                node.at_least[count] |= node.at_least[count - 1] & fresh;
            }
            self.slice.charge(10 + 12 * plan.common.len() as u64);
        }
    }

    /// The cells that a piece might guard in the final position. More pieces can only shorten a ride, but they may
    /// give a hopper new hurdles.
    #[inline(always)]
    fn reach(&self, sight: &Sight<W>, man: Man, occupied: &Bits<W>) -> Bits<W> {
        let kind = usize::from(man.kind);
        if self.plan.features.is_blockable && self.plan.kinds[kind].hops.is_empty() {
            self.guards(sight, man, occupied)
        } else {
            sight.kinds[kind].possible.to[usize::from(man.cell)]
        }
    }

    /// The cells along a way from this one, unless a piece other than a wall is among them.
    #[inline(always)]
    fn open_behind(&self, sight: &Sight<W>, node: &Node<W>, way: usize, cell: usize) -> Option<Bits<W>> {
        let (open, rest) = self.plan.ways[way].cut(cell, &node.occupied);
        rest.first().is_none_or(|&blocker| sight.walls.contains(blocker.into())).then_some(open)
    }

    /// The cells where a piece would add a guard to this one by a common ride.
    #[inline(always)]
    pub(super) fn open_rides(&self, sight: &Sight<W>, node: &Node<W>, cell: usize) -> Bits<W> {
        let mut open = Bits::EMPTY;
        for &way in &self.plan.common {
            open |= self.open_behind(sight, node, way, cell).unwrap_or(Bits::EMPTY);
        }
        open
    }

    /// The cells that are surely covered at least so many times, which is below [`COUNTS`].
    #[inline(always)]
    pub(super) fn covered(&self, node: &Node<W>, times: usize) -> Bits<W> {
        node.at_least[times] | (node.occupied & node.at_least[times.saturating_sub(1)])
    }

    /// Enforces the upper limits of `guarded` and `covered`, and bans the pieces that would exceed them.
    #[inline(always)]
    pub(super) fn limit_guards(&mut self, sight: &Sight<W>, node: &mut Node<W>) -> Option<()> {
        let plan = self.plan;
        let mut over = Bits::EMPTY;
        let mut full = Bits::EMPTY;
        let mut barred = Bits::EMPTY;
        if let most @ 1.. = plan.guarded.most as usize
            && most < COUNTS - 1
        {
            let non_walls = node.occupied & !sight.walls;
            over = non_walls & node.at_least[most + 1];
            full = non_walls & node.at_least[most];
            barred = node.at_least[most + 1];
        }
        let most = plan.rules.covered.most as usize;
        if most < COUNTS - 1 {
            over |= sight.targets & self.covered(node, most + 1);
            let filled = sight.targets & self.covered(node, most);
            full |= filled;
            barred |= filled;
        }
        if !over.is_empty() {
            return None;
        }
        for cell in (full & !node.full).iter() {
            barred |= self.open_rides(sight, node, cell);
            for kind in 0..plan.kinds.len() {
                node.live[kind] &= !sight.kinds[kind].certain.from[cell];
            }
            self.slice.charge(5 + 8 * plan.common.len() as u64);
        }
        node.full = full;
        for live in node.live[..plan.kinds.len()].iter_mut() {
            *live &= !barred;
        }
        Some(())
    }

    /// A double count of guards, for leapers of one kind whose own guards are limited. Fails if the pieces would
    /// give out more guards than the cells can take.
    ///
    /// A king gives out 8. A cell can take as many as it has neighbours that may yet hold a king, but under
    /// `guarded 0..4` it takes only 4 if it holds one itself. So each further king also uses up the other 4.
    #[inline(always)]
    pub(super) fn double_count_guards(&mut self, sight: &Sight<W>, node: &Node<W>, need: u32) -> Option<()> {
        let certain = &sight.kinds[0].certain;
        let limit = self.plan.guarded.most;
        let possible = node.occupied | node.live[0];
        let mut given = 0;
        let mut room = 0;
        // How many live cells have each weight, which is what a piece there would give out and use up.
        let mut weights = [0u16; 64];
        for cell in 0..self.plan.cells.len() {
            let guards = (certain.from[cell] & possible).len();
            if node.occupied.contains(cell) {
                given += certain.to[cell].len();
                room += guards.min(limit);
            } else if node.live[0].contains(cell) {
                let used_up = certain.from[cell].len().saturating_sub(limit);
                weights[(certain.to[cell].len() + used_up).min(63) as usize] += 1;
                room += (guards + used_up).min(certain.from[cell].len());
            } else {
                room += guards;
            }
        }
        let mut lacking = need;
        for (weight, &cells) in (0..).zip(&weights) {
            let taken = lacking.min(cells.into());
            given += taken * weight;
            lacking -= taken;
            if lacking == 0 {
                break;
            }
        }
        self.slice.charge((self.plan.cells.len() * (1 + W)) as u64);
        (given <= room).then_some(())
    }

    /// How many of `cells` a piece on `cell` would cover, according to one of its tables in [`Sight`].
    #[inline(always)]
    pub(super) fn gain(&self, table: &[Bits<W>], cell: usize, cells: &Bits<W>) -> u32 {
        (table[cell] & *cells).len() + u32::from(self.plan.features.occupying_covers & cells.contains(cell))
    }

    #[inline(always)]
    fn uncovered(&self, sight: &Sight<W>, node: &Node<W>, guarded: Bits<W>) -> Bits<W> {
        sight.targets & !(if self.plan.features.occupying_covers { guarded | node.occupied } else { guarded })
    }

    /// Bans each piece that would leave more targets uncovered than the best of the other pieces could cover.
    #[inline(always)]
    pub(super) fn limit_by_gains(
        &mut self,
        sight: &Sight<W>,
        node: &mut Node<W>,
        quota: &Quota,
    ) -> Option<Gains<W>> {
        let plan = self.plan;
        let uncovered = self.uncovered(sight, node, node.reached);
        let mut gains = Gains {
            uncovered,
            deficit: uncovered.len().saturating_sub(plan.gaps.most),
            most: [0; MAX_KINDS],
            all: 0,
        };
        if gains.deficit == 0 {
            return Some(gains);
        }
        let mut lasts = [0; MAX_KINDS];
        let mut best = 0;
        for kind in (0..plan.kinds.len()).filter_inline(|&kind| quota.kinds[kind].room > 0) {
            // The two best gains. The first piece gains at most `first`, and each later one at most `second`.
            let mut first = 0;
            let mut second = 0;
            for cell in node.live[kind].iter() {
                let gain = self.gain(&sight.kinds[kind].possible.to, cell, &uncovered);
                (first, second) = (first.max(gain), second.max(first.min(gain)));
            }
            self.slice.charge(u64::from(node.live[kind].len()) * (2 + W as u64));
            gains.most[kind] = first + (quota.kinds[kind].room - 1) * second;
            lasts[kind] = if quota.kinds[kind].room > 1 { second } else { first };
            best = best.max(first);
            gains.all += gains.most[kind];
        }
        if gains.all.min(best * quota.all().room) < gains.deficit {
            return None;
        }
        for kind in (0..plan.kinds.len()).filter_inline(|&kind| quota.kinds[kind].room > 0) {
            let others = (gains.all - lasts[kind]).min(best * (quota.all().room - 1));
            if others < gains.deficit {
                let table = &sight.kinds[kind].possible.to;
                keep(&mut node.live[kind], |cell| {
                    self.gain(table, cell, &uncovered) + others >= gains.deficit
                });
            }
        }
        Some(gains)
    }

    /// Drops the pieces that would leave too few gaps.
    #[inline(always)]
    pub(super) fn keep_gaps(&mut self, sight: &Sight<W>, node: &mut Node<W>) -> Option<()> {
        let uncovered = self.uncovered(sight, node, node.guarded);
        let spare = uncovered.len().checked_sub(self.plan.gaps.least)?;
        for kind in 0..self.plan.kinds.len() {
            self.slice.charge(u64::from(node.live[kind].len()) * (1 + W as u64));
            keep(&mut node.live[kind], |cell| {
                self.gain(&sight.kinds[kind].lasting.to, cell, &uncovered) <= spare
            });
        }
        Some(())
    }

    /// Drops the pieces that would leave an enemy kind too few cells.
    #[inline(always)]
    pub(super) fn keep_room_for_enemies(&mut self, sight: &Sight<W>, node: &mut Node<W>, quota: &Quota) {
        let plan = self.plan;
        let kinds = self.plan.walls..self.plan.kinds.len();
        for enemy in kinds.clone().filter_inline(|&enemy| quota.kinds[enemy].need > 0) {
            for kind in kinds.clone().filter_inline(|&kind| plan.is_hostile(kind, enemy)) {
                let theirs = node.live[enemy];
                let own = &sight.kinds[kind].lasting;
                let other = &sight.kinds[enemy].lasting;
                self.slice.charge(u64::from(node.live[kind].len()) * (1 + W as u64));
                keep(&mut node.live[kind], |cell| {
                    let left = theirs & !(own.to[cell] | other.from[cell]);
                    left.len() >= quota.kinds[enemy].need + u32::from(left.contains(cell))
                });
            }
        }
    }
}

/// Removes the cells that fail a test, without branching.
#[inline(always)]
pub fn keep<const W: usize>(cells: &mut Bits<W>, is_kept: impl Fn(usize) -> bool) {
    for cell in cells.iter() {
        cells.0[cell / 64] ^= u64::from(!is_kept(cell)) << (cell % 64);
    }
}
