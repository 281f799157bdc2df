//! Bounds from the lines that pieces ride.

use super::options::Offer;
use super::quota::Quota;
use super::sight::{Direction, Sight};
use super::{Descent, Node};
use crate::base::bits::Bits;

/// With fewer pieces than this to come on a side, its cells are quicker to choose than its lines.
const FEWEST_FOR_LINES: u32 = 3;

impl<const W: usize> Descent<'_, W> {
    /// Takes a line from one side.
    #[inline(always)]
    pub(super) fn clear_line(&self, node: &mut Node<W>, line: u16, side: usize) {
        let kinds = self.plan.kinds.iter().zip(&mut node.live).filter(|(kind, _)| kind.side == side);
        kinds.for_each(|(_, live)| *live &= !self.plan.shared_lines[usize::from(line)]);
    }

    #[inline(always)]
    pub(super) fn promise(&mut self, node: &mut Node<W>, line: u16) {
        self.clear_line(node, line, 1);
        self.promised.push(line);
    }

    #[inline(always)]
    fn by_side(&self, sets: &[Bits<W>]) -> [Bits<W>; 2] {
        let mut sides = [Bits::EMPTY; 2];
        self.plan.kinds.iter().zip(sets).for_each(|(kind, &set)| sides[kind.side] |= set);
        sides
    }

    /// The lines that white was given and has no piece on.
    #[inline(always)]
    pub(super) fn unkept_promises(&self) -> impl Iterator<Item = Bits<W>> + '_ {
        let white = self.by_side(&self.stand)[0];
        let lines = self.promised.iter().map(|&line| self.plan.shared_lines[usize::from(line)]);
        lines.filter(move |&line| (line & white).is_empty())
    }

    #[inline(always)]
    pub(super) fn shares_lines(&self, quota: &Quota) -> bool {
        !self.plan.shared_lines.is_empty() && quota.sides.iter().all(|side| side.need >= FEWEST_FOR_LINES)
    }

    /// The line that the two sides would most like both to use, if any. A line holds only one side, so it fails if the
    /// lines of some direction cannot hold the pieces to come.
    #[inline(always)]
    pub(super) fn contested_line(&mut self, node: &Node<W>, quota: &Quota) -> Option<Option<u16>> {
        let (plan, [white, black]) = (self.plan, self.by_side(&node.live));
        self.slice.charge((3 * W * plan.shared_lines.len()) as u64);
        if self.unkept_promises().any(|line| (line & white).is_empty()) {
            return None;
        }
        let (mut best, mut start) = ((0, 0), 0);
        for &end in &plan.shared_ends {
            let mut room = 0;
            for (at, &line) in plan.shared_lines[start..end].iter().enumerate() {
                let (own, other) = ((line & white).len(), (line & black).len());
                room += own.max(other);
                best = best.max((own * other, start + at));
            }
            if room < quota.all().need {
                return None;
            }
            start = end;
        }
        Some((best.0 > 0).then_some(best.1 as u16))
    }

    /// Two riders next to each other on a line make two guards, each of the other or of a piece between them. So the riders
    /// beyond one for each line use up the guards that the pieces may have between them. With none allowed, a line holds
    /// one. The lines that are still free are offered, and so are those that white was promised.
    #[inline(always)]
    pub(super) fn offer_lines(
        &mut self,
        sight: &Sight<W>,
        node: &mut Node<W>,
        quota: &Quota,
        offer: &mut Offer<W>,
    ) -> Option<()> {
        let (plan, kinds) = (self.plan, self.plan.kinds.len());
        if !self.promised.is_empty() {
            for line in self.unkept_promises() {
                offer.consider(&node.live[..kinds], true, |kind| {
                    if plan.kinds[kind].side == 0 { line } else { Bits::EMPTY }
                });
            }
        }
        let wanted = |Direction { riders, .. }: &Direction<W>| {
            let listed = riders.iter().map(|&kind| quota.kinds[kind].need).sum();
            if riders.len() == kinds - plan.walls { quota.all().need } else { listed }
        };
        // A survey does not pay for two unguarded riders, which rule out each other's lines as they are placed.
        if sight.directions.iter().all(|direction| wanted(direction) <= 2 * u32::from(plan.guarded.most == 0))
        {
            return Some(());
        }
        let fighters = (node.occupied & !sight.walls).len() + quota.all().room;
        let allowed = plan.guarded.most.saturating_mul(fighters) / 2;
        let (mut pairs, mut surveys) = (0, [None; MAX_DIRECTIONS]);
        for (direction, survey) in sight.directions.iter().zip(&mut surveys) {
            let own = *survey.insert(self.survey(direction, node));
            let needed = own.pairs + wanted(direction).saturating_sub(own.free);
            pairs = if plan.traits.has_separate_rays { pairs + needed } else { pairs.max(needed) };
        }
        let is_spent = allowed.checked_sub(pairs)? == 0 && (plan.traits.has_separate_rays || allowed == 0);
        for (direction, own) in sight.directions.iter().zip(surveys.into_iter().flatten()) {
            if is_spent && wanted(direction) <= own.free {
                direction.riders.iter().for_each(|&kind| node.live[kind] &= !own.held);
            }
        }
        for (direction, own) in sight.directions.iter().zip(surveys.into_iter().flatten()) {
            if own.free > 0 && wanted(direction) + 1 >= own.free {
                let all = is_spent && wanted(direction) >= own.free;
                let riders =
                    |kind: usize| if direction.riders.contains(&kind) { own.scarcest } else { Bits::EMPTY };
                offer.consider(&node.live[..kinds], all, riders);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn survey(&mut self, Direction { riders, segments }: &Direction<W>, node: &Node<W>) -> Survey<W> {
        let (mut stand, mut live) = (Bits::EMPTY, Bits::EMPTY);
        riders.iter().for_each(|&kind| (stand, live) = (stand | self.stand[kind], live | node.live[kind]));
        let (mut survey, mut fewest) =
            (Survey { pairs: stand.len(), free: 0, held: Bits::EMPTY, scarcest: Bits::EMPTY }, u32::MAX);
        for &segment in segments {
            if !(segment & stand).is_empty() {
                survey.pairs -= 1;
                survey.held |= segment;
            } else if let cells @ 1.. = (segment & live).len() {
                survey.free += 1;
                if cells < fewest {
                    (fewest, survey.scarcest) = (cells, segment);
                }
            }
        }
        self.slice.charge((10 + 2 * W * segments.len()) as u64);
        survey
    }
}

/// The most directions that are surveyed. The bound holds for any of them.
const MAX_DIRECTIONS: usize = 8;

/// The lines of one direction.
#[derive(Clone, Copy)]
struct Survey<const W: usize> {
    /// The riders beyond one for each line.
    pairs: u32,
    /// How many lines have no rider and could take one.
    free: u32,
    /// The cells of the lines that have a rider.
    held: Bits<W>,
    /// The free line with the fewest live cells.
    scarcest: Bits<W>,
}
