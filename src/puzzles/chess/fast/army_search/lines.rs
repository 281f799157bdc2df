//! Bounds from the lines that pieces ride.

use super::options::{Candidates, Contest};
use super::quota::Quota;
use super::sight::{Direction, Sight};
use super::{Descent, Node};
use crate::base::bits::Bits;
use crate::base::inlined::InlineIterator;

/// With fewer pieces than this to come on a side, its cells are quicker to choose than its lines.
const FEWEST_FOR_LINES: u32 = 3;

impl<const W: usize> Descent<'_, W> {
    /// Bans one side's pieces from a line.
    #[inline(always)]
    pub(super) fn clear_line(&self, node: &mut Node<W>, line: u16, side: usize) {
        let kinds =
            self.plan.kinds.iter().zip_inline(&mut node.live).filter_inline(|(kind, _)| kind.side == side);
        for (_, live) in kinds {
            *live &= !self.plan.shared_lines[usize::from(line)];
        }
    }

    /// Records that white must have a piece on a line, which bans black from it.
    #[inline(always)]
    pub(super) fn require_white(&mut self, node: &mut Node<W>, line: u16) {
        self.clear_line(node, line, 1);
        self.white_lines.push(line);
    }

    #[inline(always)]
    fn by_side(&self, sets: &[Bits<W>]) -> [Bits<W>; 2] {
        let mut sides = [Bits::EMPTY; 2];
        for (kind, &set) in self.plan.kinds.iter().zip_inline(sets) {
            sides[kind.side] |= set;
        }
        sides
    }

    /// The lines that white was given and has no piece on.
    #[inline(always)]
    pub(super) fn unfilled_white_lines(&self) -> impl Iterator<Item = Bits<W>> + '_ {
        let white = self.by_side(&self.stand)[0];
        let lines = self.white_lines.iter().map(|&line| self.plan.shared_lines[usize::from(line)]);
        lines.filter(move |&line| (line & white).is_empty())
    }

    #[inline(always)]
    pub(super) fn shares_lines(&self, quota: &Quota) -> bool {
        !self.plan.shared_lines.is_empty() && quota.sides.iter().all(|side| side.need >= FEWEST_FOR_LINES)
    }

    /// Finds the line to branch on. A line can hold pieces of only one side, so its room is the larger of the two
    /// sides' live cells.
    #[inline(always)]
    pub(super) fn contested_line(&mut self, node: &Node<W>, quota: &Quota) -> Contest {
        let plan = self.plan;
        let [white, black] = self.by_side(&node.live);
        self.slice.charge((3 * W * plan.shared_lines.len()) as u64);
        if self.unfilled_white_lines().any(|line| (line & white).is_empty()) {
            return Contest::Infeasible;
        }
        let mut best = (0, 0);
        let mut start = 0;
        for &end in &plan.shared_ends {
            let mut room = 0;
            for (at, &line) in plan.shared_lines[start..end].iter().enumerate() {
                let own = (line & white).len();
                let other = (line & black).len();
                room += own.max(other);
                best = best.max((own * other, start + at));
            }
            if room < quota.all().need {
                return Contest::Infeasible;
            }
            start = end;
        }
        let (product, line) = best;
        if product > 0 { Contest::Over(line as u16) } else { Contest::Settled }
    }

    /// A pigeonhole bound on riders. Two riders that are next to each other on a line give two guards, to each other
    /// or to a piece between them. So every rider beyond the first on a line uses up two of the guards that all the
    /// pieces together may have. If no guards are allowed, a line holds one rider.
    ///
    /// Considers branching on a line that is still free, or on one where white must have a piece.
    #[inline(always)]
    pub(super) fn consider_lines(
        &mut self,
        sight: &Sight<W>,
        node: &mut Node<W>,
        quota: &Quota,
        candidates: &mut Candidates<W>,
    ) -> Option<()> {
        let plan = self.plan;
        let kinds = self.plan.kinds.len();
        if !self.white_lines.is_empty() {
            for line in self.unfilled_white_lines() {
                candidates.consider(&node.live[..kinds], true, |kind| {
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
        let non_walls = (node.occupied & !sight.walls).len() + quota.all().room;
        let allowed = plan.guarded.most.saturating_mul(non_walls) / 2;
        let mut pairs = 0;
        let mut surveys = [None; MAX_DIRECTIONS];
        for (direction, survey) in sight.directions.iter().zip_inline(&mut surveys) {
            let own = *survey.insert(self.survey(direction, node));
            let needed = own.pairs + wanted(direction).saturating_sub(own.free);
            pairs = if plan.features.has_separate_rays { pairs + needed } else { pairs.max(needed) };
        }
        let is_spent = allowed.checked_sub(pairs)? == 0 && (plan.features.has_separate_rays || allowed == 0);
        for (direction, own) in sight.directions.iter().zip(surveys.into_iter().flatten()) {
            if is_spent && wanted(direction) <= own.free {
                for &kind in direction.riders.iter() {
                    node.live[kind] &= !own.held;
                }
            }
        }
        for (direction, own) in sight.directions.iter().zip(surveys.into_iter().flatten()) {
            if own.free > 0 && wanted(direction) + 1 >= own.free {
                let all = is_spent && wanted(direction) >= own.free;
                let riders =
                    |kind: usize| if direction.riders.contains(&kind) { own.scarcest } else { Bits::EMPTY };
                candidates.consider(&node.live[..kinds], all, riders);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn survey(&mut self, Direction { riders, segments }: &Direction<W>, node: &Node<W>) -> Survey<W> {
        let mut stand = Bits::EMPTY;
        let mut live = Bits::EMPTY;
        for &kind in riders {
            stand |= self.stand[kind];
            live |= node.live[kind];
        }
        let mut survey = Survey { pairs: stand.len(), free: 0, held: Bits::EMPTY, scarcest: Bits::EMPTY };
        let mut fewest = u32::MAX;
        for &segment in segments {
            if !(segment & stand).is_empty() {
                survey.pairs -= 1;
                survey.held |= segment;
            } else if let cells @ 1.. = (segment & live).len() {
                survey.free += 1;
                if cells < fewest {
                    fewest = cells;
                    survey.scarcest = segment;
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
