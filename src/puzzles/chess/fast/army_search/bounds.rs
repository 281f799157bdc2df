//! What a piece does to a node, and the bounds that take cells from its live sets.

use super::quota::Quota;
use super::sight::Sight;
use super::{COUNTS, Descent, MAX_KINDS, Man, Node};
use crate::base::bits::Bits;

/// What the pieces to come must and can cover.
pub struct Gains<const W: usize> {
    /// The targets that no piece so far could cover.
    pub bare: Bits<W>,
    /// How many of them must be covered.
    pub deficit: u32,
    /// The most that each kind could cover, and all together.
    pub most: [u32; MAX_KINDS],
    pub all: u32,
}

impl<const W: usize> Descent<'_, W> {
    /// Notes what a piece guards. It is not yet on the board.
    #[inline(always)]
    pub(super) fn follow_guards(&mut self, sight: &Sight<W>, node: &mut Node<W>, man: Man) {
        let (plan, kind, cell) = (self.plan, usize::from(man.kind), usize::from(man.cell));
        let views = &sight.kinds[kind];
        node.guarded |= views.lasting.to[cell];
        if plan.guarded.most == 0 {
            for other in (plan.walls..plan.kinds.len()).filter(|&other| plan.is_hostile(kind, other)) {
                node.live[other] &= !(views.lasting.to[cell] | sight.kinds[other].lasting.from[cell]);
            }
        }
        if plan.traits.needs_guards {
            let mut occupied = node.occupied;
            occupied.insert(cell);
            if plan.traits.is_blockable && node.reached.contains(cell) {
                node.reached = Bits::EMPTY;
                for &other in &self.men {
                    node.reached |= self.reach(sight, other, &occupied);
                }
                self.slice.charge(25 * self.men.len() as u64);
            }
            node.reached |= self.reach(sight, man, &occupied);
        }
        if plan.traits.counts_guards {
            // A common ride adds a guard up to the next piece, unless one behind was guarding those cells already.
            let mut fresh = views.firm.to[cell];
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

    /// The cells that a piece could guard when more are added. Blocking only grows, but a hop may find any hurdle.
    #[inline(always)]
    fn reach(&self, sight: &Sight<W>, man: Man, occupied: &Bits<W>) -> Bits<W> {
        let kind = usize::from(man.kind);
        if self.plan.traits.is_blockable && self.plan.kinds[kind].hops.is_empty() {
            self.guards(sight, man, occupied)
        } else {
            sight.kinds[kind].could.to[usize::from(man.cell)]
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

    /// Holds pieces and targets to the most guards that they may have.
    #[inline(always)]
    pub(super) fn limit_guards(&mut self, sight: &Sight<W>, node: &mut Node<W>) -> Option<()> {
        let plan = self.plan;
        let (mut over, mut full, mut barred) = (Bits::EMPTY, Bits::EMPTY, Bits::EMPTY);
        if let most @ 1.. = plan.guarded.most as usize
            && most < COUNTS - 1
        {
            let fighters = node.occupied & !sight.walls;
            (over, full, barred) =
                (fighters & node.at_least[most + 1], fighters & node.at_least[most], node.at_least[most + 1]);
        }
        let most = plan.rules.covered.most as usize;
        if most < COUNTS - 1 {
            over |= sight.targets & self.covered(node, most + 1);
            let filled = sight.targets & self.covered(node, most);
            (full, barred) = (full | filled, barred | filled);
        }
        if !over.is_empty() {
            return None;
        }
        for cell in (full & !node.full).iter() {
            barred |= self.open_rides(sight, node, cell);
            (0..plan.kinds.len()).for_each(|kind| node.live[kind] &= !sight.kinds[kind].firm.from[cell]);
            self.slice.charge(5 + 8 * plan.common.len() as u64);
        }
        node.full = full;
        node.live[..plan.kinds.len()].iter_mut().for_each(|live| *live &= !barred);
        Some(())
    }

    /// A double count of guards, for leapers of one kind whose own guards are limited. Fails if the pieces would
    /// give out more guards than the cells can take.
    ///
    /// A king gives out 8. A cell can take as many as it has neighbours that may yet hold a king, but under
    /// `guarded 0..4` it takes only 4 if it holds one itself. So each further king also uses up the other 4.
    #[inline(always)]
    pub(super) fn count_guards_twice(&mut self, sight: &Sight<W>, node: &Node<W>, need: u32) -> Option<()> {
        let firm = &sight.kinds[0].firm;
        let limit = self.plan.guarded.most;
        let possible = node.occupied | node.live[0];
        let mut given = 0;
        let mut room = 0;
        // How many live cells have each weight, which is what a piece there would give out and use up.
        let mut weights = [0u16; 64];
        for cell in 0..self.plan.cells.len() {
            let guards = (firm.from[cell] & possible).len();
            if node.occupied.contains(cell) {
                given += firm.to[cell].len();
                room += guards.min(limit);
            } else if node.live[0].contains(cell) {
                let used_up = firm.from[cell].len().saturating_sub(limit);
                weights[(firm.to[cell].len() + used_up).min(63) as usize] += 1;
                room += (guards + used_up).min(firm.from[cell].len());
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

    /// How many of some cells a piece would cover, by one of the tables of what it guards.
    #[inline(always)]
    pub(super) fn gain(&self, table: &[Bits<W>], cell: usize, cells: &Bits<W>) -> u32 {
        (table[cell] & *cells).len() + u32::from(self.plan.traits.occupying_covers & cells.contains(cell))
    }

    #[inline(always)]
    fn uncovered(&self, sight: &Sight<W>, node: &Node<W>, guarded: Bits<W>) -> Bits<W> {
        sight.targets & !(if self.plan.traits.occupying_covers { guarded | node.occupied } else { guarded })
    }

    /// Drops the pieces that would leave more bare than the best of the others could cover.
    #[inline(always)]
    pub(super) fn limit_by_gains(
        &mut self,
        sight: &Sight<W>,
        node: &mut Node<W>,
        quota: &Quota,
    ) -> Option<Gains<W>> {
        let (plan, bare) = (self.plan, self.uncovered(sight, node, node.reached));
        let mut gains =
            Gains { bare, deficit: bare.len().saturating_sub(plan.gaps.most), most: [0; MAX_KINDS], all: 0 };
        if gains.deficit == 0 {
            return Some(gains);
        }
        let (mut lasts, mut best) = ([0; MAX_KINDS], 0);
        for kind in (0..plan.kinds.len()).filter(|&kind| quota.kinds[kind].room > 0) {
            let (mut first, mut second) = (0, 0);
            for cell in node.live[kind].iter() {
                let gain = self.gain(&sight.kinds[kind].could.to, cell, &bare);
                (first, second) = (first.max(gain), second.max(first.min(gain)));
            }
            self.slice.charge(u64::from(node.live[kind].len()) * (2 + W as u64));
            gains.most[kind] = first + (quota.kinds[kind].room - 1) * second;
            (lasts[kind], best) = (if quota.kinds[kind].room > 1 { second } else { first }, best.max(first));
            gains.all += gains.most[kind];
        }
        if gains.all.min(best * quota.all().room) < gains.deficit {
            return None;
        }
        for kind in (0..plan.kinds.len()).filter(|&kind| quota.kinds[kind].room > 0) {
            let others = (gains.all - lasts[kind]).min(best * (quota.all().room - 1));
            if others < gains.deficit {
                let table = &sight.kinds[kind].could.to;
                keep(&mut node.live[kind], |cell| self.gain(table, cell, &bare) + others >= gains.deficit);
            }
        }
        Some(gains)
    }

    /// Drops the pieces that would leave too few gaps.
    #[inline(always)]
    pub(super) fn keep_gaps(&mut self, sight: &Sight<W>, node: &mut Node<W>) -> Option<()> {
        let bare = self.uncovered(sight, node, node.guarded);
        let spare = bare.len().checked_sub(self.plan.gaps.least)?;
        for kind in 0..self.plan.kinds.len() {
            self.slice.charge(u64::from(node.live[kind].len()) * (1 + W as u64));
            keep(&mut node.live[kind], |cell| self.gain(&sight.kinds[kind].lasting.to, cell, &bare) <= spare);
        }
        Some(())
    }

    /// Drops the pieces that would leave an enemy kind too few cells.
    #[inline(always)]
    pub(super) fn keep_room_for_enemies(&mut self, sight: &Sight<W>, node: &mut Node<W>, quota: &Quota) {
        let (plan, kinds) = (self.plan, self.plan.walls..self.plan.kinds.len());
        for enemy in kinds.clone().filter(|&enemy| quota.kinds[enemy].need > 0) {
            for kind in kinds.clone().filter(|&kind| plan.is_hostile(kind, enemy)) {
                let (theirs, own, other) =
                    (node.live[enemy], &sight.kinds[kind].lasting, &sight.kinds[enemy].lasting);
                self.slice.charge(u64::from(node.live[kind].len()) * (1 + W as u64));
                keep(&mut node.live[kind], |cell| {
                    let left = theirs & !(own.to[cell] | other.from[cell]);
                    left.len() >= quota.kinds[enemy].need + u32::from(left.contains(cell))
                });
            }
        }
    }
}

#[inline(always)]
pub fn keep<const W: usize>(cells: &mut Bits<W>, is_kept: impl Fn(usize) -> bool) {
    for cell in cells.iter() {
        cells.0[cell / 64] ^= u64::from(!is_kept(cell)) << (cell % 64);
    }
}
