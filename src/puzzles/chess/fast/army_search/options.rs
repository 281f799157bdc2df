//! Chooses what to branch on: the smallest set of pieces of which every solution has one.

use std::cmp::Reverse;

use super::bounds::{Gains, keep};
use super::quota::Quota;
use super::sight::Sight;
use super::{COUNTS, Choice, Descent, MAX_KINDS, Man, Node, Step};
use crate::base::arithmetic::vectorised;
use crate::base::bits::Bits;
use crate::base::inlined::{InlineArray, InlineIterator};

/// With so few options, looking for fewer among the cells costs more than it saves.
const FEW_OPTIONS: u32 = 3;

/// How two sides stand in sharing out the lines that they both ride.
pub enum Contest {
    /// The lines cannot hold the pieces that are still to come.
    Infeasible,
    /// No line is open to both sides.
    Settled,
    /// This is the line on which both sides have the most live cells.
    Over(u16),
}

/// The best set of options found so far.
pub struct Candidates<const W: usize> {
    cells: [Bits<W>; MAX_KINDS],
    /// The cost of branching on them. It is their number, or over twice that if a solution might have none of them.
    width: u32,
    all: bool,
}

impl<const W: usize> Candidates<W> {
    /// Takes the live pieces on `cells(kind)` as the best set, if they are cheaper to branch on. `all` says that
    /// every solution has one of them. Returns how many they are.
    #[inline(always)]
    pub fn consider(&mut self, live: &[Bits<W>], all: bool, cells: impl Fn(usize) -> Bits<W>) -> u32 {
        let mut options = 0;
        for (kind, &live) in live.iter().enumerate() {
            options += (live & cells(kind)).len();
        }
        let width = if all { options } else { 2 * options + 1 };
        if width < self.width && (all || options > 0) {
            self.width = width;
            self.all = all;
            for (kind, &live) in live.iter().enumerate() {
                self.cells[kind] = live & cells(kind);
            }
        }
        options
    }
}

impl<const W: usize> Descent<'_, W> {
    /// Applies the bounds and returns what to do next, or `None` if there is no solution below the node.
    ///
    /// It is never inlined, since it takes longer to compile as part of the recursion.
    #[inline(never)]
    pub(super) fn choose(&mut self, sight: Option<&Sight<W>>, node: &mut Node<W>) -> Option<Step> {
        vectorised(
            #[inline(always)]
            || self.bound_and_choose(sight, node),
        )
    }

    #[inline(always)]
    fn bound_and_choose(&mut self, sight: Option<&Sight<W>>, node: &mut Node<W>) -> Option<Step> {
        let plan = self.plan;
        let kinds = self.plan.kinds.len();
        self.slice.charge(20 + (8 * kinds * W) as u64);
        let mut quota = self.quota(node)?;
        if node.compared.is_some_and(|compared| compared != quota.finished) && quota.finished & 1 == 1 {
            node.compared = (!self.ties(quota.finished)?.is_empty()).then_some(quota.finished);
        }
        let Some(sight) = sight else {
            let Some(kind) = (0..plan.walls).find(|&kind| quota.kinds[kind].room > 0) else {
                return Some(Step::WallsDone);
            };
            self.options.extend(node.live[kind].iter().map(|cell| Choice::Man(Man::new(kind, cell))));
            return Some(Step::Try { all: quota.kinds[kind].need > 0 });
        };
        if plan.features.counts_guards {
            self.limit_guards(sight, node)?;
        }
        if plan.gaps.least > 0 {
            self.keep_gaps(sight, node)?;
        }
        let shares_lines = self.shares_lines(&quota);
        if plan.features.has_sides && !shares_lines {
            self.keep_room_for_enemies(sight, node, &quota);
        }
        let gains =
            if plan.features.needs_guards { Some(self.limit_by_gains(sight, node, &quota)?) } else { None };
        if plan.features.counts_guards || plan.gaps.least > 0 || plan.features.has_sides || gains.is_some() {
            quota = self.quota(node)?;
        }
        match (quota.all().need, quota.all().room) {
            (_, 0) => return Some(Step::Report),
            (1, 1) => return Some(Step::Last),
            _ => {}
        }
        if plan.features.limits_one_leaper {
            self.double_count_guards(sight, node, quota.all().need)?;
        }
        if shares_lines {
            match self.contested_line(node, &quota) {
                Contest::Infeasible => return None,
                Contest::Settled => {}
                Contest::Over(line) => {
                    self.options.push(Choice::Line(line));
                    return Some(Step::Try { all: false });
                }
            }
        }
        let mut candidates = Candidates { cells: [Bits::EMPTY; MAX_KINDS], width: u32::MAX, all: false };
        self.consider_lines(sight, node, &quota, &mut candidates)?;
        self.consider_kind(sight, node, &quota, gains.as_ref(), &mut candidates);
        if plan.guarded.most == 0 && plan.features.is_blockable {
            self.consider_blockers(sight, node, &mut candidates);
        }
        if let Some(gains) = &gains
            && candidates.width > FEW_OPTIONS
        {
            self.consider_guards(sight, node, gains, &mut candidates)?;
        }
        let start = self.options.len();
        for kind in 0..kinds {
            for cell in candidates.cells[kind].iter() {
                self.options.push(Choice::Man(Man::new(kind, cell)));
            }
        }
        if let Some(Gains { uncovered, deficit: 1.., .. }) = gains {
            put_best_first(&mut self.options[start..], &|choice| match choice {
                Choice::Man(Man { kind, cell }) => {
                    (sight.kinds[usize::from(kind)].possible.to[usize::from(cell)] & uncovered).len()
                }
                Choice::Line(_) => 0,
            });
        }
        // If there are no options, the bounds have removed every live cell, and the caller looks at the node again.
        Some(Step::Try { all: candidates.all })
    }

    /// Considers the first kind that has room. If targets must be covered, its best copy must cover at least an equal
    /// share of what the other kinds cannot.
    #[inline(always)]
    fn consider_kind(
        &self,
        sight: &Sight<W>,
        node: &Node<W>,
        quota: &Quota,
        gains: Option<&Gains<W>>,
        candidates: &mut Candidates<W>,
    ) {
        let kind = quota.finished.trailing_ones() as usize;
        let mut cells = node.live[kind];
        let mut all = quota.kinds[kind].need > 0;
        if let Some(gains) = gains
            && let share @ 1.. = gains.deficit.saturating_sub(gains.all - gains.most[kind])
        {
            let table = &sight.kinds[kind].possible.to;
            let room = quota.kinds[kind].room;
            keep(&mut cells, |cell| room * self.gain(table, cell, &gains.uncovered) >= share);
            all = true;
        }
        candidates.consider(&node.live[..self.plan.kinds.len()], all, |own| {
            if own == kind { cells } else { Bits::EMPTY }
        });
    }

    /// Where a piece guards an enemy that it may not, considers the cells between them, one of which must get a
    /// blocker.
    #[inline(always)]
    fn consider_blockers(&mut self, sight: &Sight<W>, node: &Node<W>, candidates: &mut Candidates<W>) {
        let plan = self.plan;
        for &Man { kind, cell } in &self.men {
            let kind = usize::from(kind);
            let cell = usize::from(cell);
            let mut enemies = Bits::EMPTY;
            for other in (0..plan.kinds.len()).filter_inline(|&other| plan.is_hostile(kind, other)) {
                enemies |= self.stand[other];
            }
            if (sight.kinds[kind].possible.to[cell] & enemies).is_empty() {
                continue;
            }
            self.slice.charge(60);
            let rides = plan.kinds[kind].moves.iter().map(|&(way, _)| (way, 0));
            for (way, beyond) in rides.chain(plan.kinds[kind].hops.iter().map(|&way| (way, 1))) {
                let (between, rest) = plan.ways[way].cut(cell, &node.occupied);
                if rest.get(beyond).is_some_and(|&guarded| enemies.contains(guarded.into())) {
                    candidates.consider(&node.live[..plan.kinds.len()], true, |_| between);
                }
            }
        }
    }

    /// For each piece or target that needs another guard, considers the pieces that could give it. Returns `None` if
    /// too many targets are out of reach.
    #[inline(always)]
    fn consider_guards(
        &mut self,
        sight: &Sight<W>,
        node: &Node<W>,
        gains: &Gains<W>,
        candidates: &mut Candidates<W>,
    ) -> Option<()> {
        let plan = self.plan;
        let non_walls = node.occupied & !sight.walls;
        let live = &node.live[..plan.kinds.len()];
        let is_exact = plan.features.counts_exactly;
        let [guards, covers] = [plan.guarded.least, plan.rules.covered.least]
            .map_inline(|least| (least as usize).min(COUNTS - 1));
        let mut lacking = Bits::EMPTY;
        if guards > 0 {
            lacking |= non_walls & !(if is_exact { node.at_least[guards] } else { node.reached });
        }
        if covers > 0 {
            lacking |= sight.targets
                & !(if is_exact { self.covered(node, covers) } else { node.reached | node.occupied });
        }
        let own = |cell: usize| -> Bits<W> { [cell].into_iter().collect() };
        for cell in lacking.iter() {
            if is_exact {
                let rides = self.open_rides(sight, node, cell) | own(cell);
                candidates.consider(live, true, |kind| sight.kinds[kind].certain.from[cell] | rides);
            } else {
                candidates.consider(live, true, |kind| sight.kinds[kind].possible.from[cell] | own(cell));
            }
        }
        self.slice.charge(u64::from(lacking.len()) * (2 * live.len() * W + 8 * plan.common.len()) as u64);
        if gains.deficit == 0 {
            return Some(());
        }
        self.slice.charge(u64::from(gains.uncovered.len()) * (2 * live.len() * W) as u64);
        let coverers = |cell: usize, kind: usize| {
            sight.kinds[kind].possible.from[cell]
                | if plan.features.occupying_covers { own(cell) } else { Bits::EMPTY }
        };
        let mut open = gains.uncovered;
        if plan.gaps.most > 0 {
            keep(&mut open, |cell| {
                (0..live.len()).any(|kind| !(live[kind] & coverers(cell, kind)).is_empty())
            });
        }
        let spare = open.len().checked_sub(gains.deficit)?;
        for cell in open.iter() {
            candidates.consider(live, spare == 0, |kind| coverers(cell, kind));
        }
        Some(())
    }
}

/// Sorts by falling gain. It is not inlined, so the sort is compiled once and not for each width.
#[inline(never)]
fn put_best_first(options: &mut [Choice], gain: &dyn Fn(Choice) -> u32) {
    options.sort_by_key(|&choice| Reverse(gain(choice)));
}
