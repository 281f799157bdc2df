//! The choice of what to branch on: the fewest pieces of which a solution needs one.

use std::cmp::Reverse;

use super::bounds::{Gains, keep};
use super::quota::Quota;
use super::sight::Sight;
use super::{COUNTS, Choice, Descent, MAX_KINDS, Man, Node, Step};
use crate::base::bits::Bits;

/// With so few options, looking for fewer among the cells costs more than it saves.
const FEW_OPTIONS: u32 = 3;

/// The best options so far.
pub struct Offer<const W: usize> {
    cells: [Bits<W>; MAX_KINDS],
    /// Their number, and more if they leave a branch with none of them.
    width: u32,
    all: bool,
}

impl<const W: usize> Offer<W> {
    /// Considers the live pieces on some cells for each kind, and says how many they are. If they are `all`, every
    /// solution has one.
    #[inline(always)]
    pub fn consider(&mut self, live: &[Bits<W>], all: bool, cells: impl Fn(usize) -> Bits<W>) -> u32 {
        let mut options = 0;
        for (kind, &live) in live.iter().enumerate() {
            options += (live & cells(kind)).len();
        }
        let width = if all { options } else { 2 * options + 1 };
        if width < self.width && (all || options > 0) {
            (self.width, self.all) = (width, all);
            live.iter().enumerate().for_each(|(kind, &live)| self.cells[kind] = live & cells(kind));
        }
        options
    }
}

impl<const W: usize> Descent<'_, W> {
    /// Applies the bounds and says what to do, unless there is no solution below the node.
    #[inline(always)]
    pub(super) fn choose(&mut self, sight: Option<&Sight<W>>, node: &mut Node<W>) -> Option<Step> {
        let (plan, kinds) = (self.plan, self.plan.kinds.len());
        self.slice.charge(20 + (8 * kinds * W) as u64);
        let mut quota = self.quota(node)?;
        if node.compared.is_some_and(|compared| compared != quota.finished) && quota.finished & 1 == 1 {
            node.compared = (!self.ties(quota.finished)?.is_empty()).then_some(quota.finished);
        }
        let Some(sight) = sight else {
            let Some(kind) = (0..plan.walls).find(|&kind| quota.kinds[kind].room > 0) else {
                return Some(Step::Look);
            };
            self.options.extend(node.live[kind].iter().map(|cell| Choice::Man(Man::new(kind, cell))));
            return Some(Step::Try { all: quota.kinds[kind].need > 0 });
        };
        if plan.traits.counts_guards {
            self.limit_guards(sight, node)?;
        }
        if plan.gaps.least > 0 {
            self.keep_gaps(sight, node)?;
        }
        let shares_lines = self.shares_lines(&quota);
        if plan.traits.has_sides && !shares_lines {
            self.keep_room_for_enemies(sight, node, &quota);
        }
        let gains =
            if plan.traits.needs_guards { Some(self.limit_by_gains(sight, node, &quota)?) } else { None };
        if plan.traits.counts_guards || plan.gaps.least > 0 || plan.traits.has_sides || gains.is_some() {
            quota = self.quota(node)?;
        }
        match (quota.all().need, quota.all().room) {
            (_, 0) => return Some(Step::Judge),
            (1, 1) => return Some(Step::Last),
            _ => {}
        }
        if plan.traits.limits_one_leaper {
            self.count_guards_twice(sight, node, quota.all().need)?;
        }
        if shares_lines && let Some(line) = self.contested_line(node, &quota)? {
            self.options.push(Choice::Line(line));
            return Some(Step::Try { all: false });
        }
        let mut offer = Offer { cells: [Bits::EMPTY; MAX_KINDS], width: u32::MAX, all: false };
        self.offer_lines(sight, node, &quota, &mut offer)?;
        self.offer_kind(sight, node, &quota, gains.as_ref(), &mut offer);
        if plan.guarded.most == 0 && plan.traits.is_blockable {
            self.offer_screens(sight, node, &mut offer);
        }
        if let Some(gains) = &gains
            && offer.width > FEW_OPTIONS
        {
            self.offer_guards(sight, node, gains, &mut offer)?;
        }
        let start = self.options.len();
        for kind in 0..kinds {
            for cell in offer.cells[kind].iter() {
                self.options.push(Choice::Man(Man::new(kind, cell)));
            }
        }
        if let Some(Gains { bare, deficit: 1.., .. }) = gains {
            self.options[start..].sort_by_key(|&choice| match choice {
                Choice::Man(Man { kind, cell }) => {
                    Reverse((sight.kinds[usize::from(kind)].could.to[usize::from(cell)] & bare).len())
                }
                Choice::Line(_) => Reverse(0),
            });
        }
        // With nothing to offer, the bounds have taken all that was live, and the node is looked at again.
        Some(Step::Try { all: offer.all })
    }

    /// The first kind that has room. If cells must be covered, the best of its copies has to cover its share.
    #[inline(always)]
    fn offer_kind(
        &self,
        sight: &Sight<W>,
        node: &Node<W>,
        quota: &Quota,
        gains: Option<&Gains<W>>,
        offer: &mut Offer<W>,
    ) {
        let kind = quota.finished.trailing_ones() as usize;
        let (mut cells, mut all) = (node.live[kind], quota.kinds[kind].need > 0);
        if let Some(gains) = gains
            && let share @ 1.. = gains.deficit.saturating_sub(gains.all - gains.most[kind])
        {
            let (table, room) = (&sight.kinds[kind].could.to, quota.kinds[kind].room);
            keep(&mut cells, |cell| room * self.gain(table, cell, &gains.bare) >= share);
            all = true;
        }
        offer.consider(&node.live[..self.plan.kinds.len()], all, |own| {
            if own == kind { cells } else { Bits::EMPTY }
        });
    }

    /// A guard that is not allowed needs a piece in its way.
    #[inline(always)]
    fn offer_screens(&mut self, sight: &Sight<W>, node: &Node<W>, offer: &mut Offer<W>) {
        let plan = self.plan;
        for &Man { kind, cell } in &self.men {
            let (kind, cell, mut enemies) = (usize::from(kind), usize::from(cell), Bits::EMPTY);
            (0..plan.kinds.len())
                .filter(|&other| plan.is_hostile(kind, other))
                .for_each(|other| enemies |= self.stand[other]);
            if (sight.kinds[kind].could.to[cell] & enemies).is_empty() {
                continue;
            }
            self.slice.charge(60);
            let rides = plan.kinds[kind].moves.iter().map(|&(way, _)| (way, 0));
            for (way, beyond) in rides.chain(plan.kinds[kind].hops.iter().map(|&way| (way, 1))) {
                let (between, rest) = plan.ways[way].cut(cell, &node.occupied);
                if rest.get(beyond).is_some_and(|&guarded| enemies.contains(guarded.into())) {
                    offer.consider(&node.live[..plan.kinds.len()], true, |_| between);
                }
            }
        }
    }

    /// A piece or a target that lacks guards needs one. Fails if more must stay bare than may.
    #[inline(always)]
    fn offer_guards(
        &mut self,
        sight: &Sight<W>,
        node: &Node<W>,
        gains: &Gains<W>,
        offer: &mut Offer<W>,
    ) -> Option<()> {
        let (plan, fighters) = (self.plan, node.occupied & !sight.walls);
        let (live, is_exact) = (&node.live[..plan.kinds.len()], plan.traits.counts_exactly);
        let [guards, covers] =
            [plan.guarded.least, plan.rules.covered.least].map(|least| (least as usize).min(COUNTS - 1));
        let mut lacking = Bits::EMPTY;
        if guards > 0 {
            lacking |= fighters & !(if is_exact { node.at_least[guards] } else { node.reached });
        }
        if covers > 0 {
            lacking |= sight.targets
                & !(if is_exact { self.covered(node, covers) } else { node.reached | node.occupied });
        }
        let own = |cell: usize| -> Bits<W> { [cell].into_iter().collect() };
        for cell in lacking.iter() {
            if is_exact {
                let rides = self.open_rides(sight, node, cell) | own(cell);
                offer.consider(live, true, |kind| sight.kinds[kind].firm.from[cell] | rides);
            } else {
                offer.consider(live, true, |kind| sight.kinds[kind].could.from[cell] | own(cell));
            }
        }
        self.slice.charge(u64::from(lacking.len()) * (2 * live.len() * W + 8 * plan.common.len()) as u64);
        if gains.deficit == 0 {
            return Some(());
        }
        self.slice.charge(u64::from(gains.bare.len()) * (2 * live.len() * W) as u64);
        let coverers = |cell: usize, kind: usize| {
            sight.kinds[kind].could.from[cell]
                | if plan.traits.occupying_covers { own(cell) } else { Bits::EMPTY }
        };
        let mut open = gains.bare;
        if plan.gaps.most > 0 {
            keep(&mut open, |cell| {
                (0..live.len()).any(|kind| !(live[kind] & coverers(cell, kind)).is_empty())
            });
        }
        let spare = open.len().checked_sub(gains.deficit)?;
        for cell in open.iter() {
            offer.consider(live, spare == 0, |kind| coverers(cell, kind));
        }
        Some(())
    }
}
