//! Checks a finished arrangement against all the rules, blocking included, and reports it.

use super::plan::Plan;
use super::sight::Sight;
use super::{Choice, Descent, Man};
use crate::base::arithmetic::vectorised;
use crate::base::bits::Bits;
use crate::geometry::Motion;
use crate::puzzles::chess::goal::{Goal, Guard, guard_of};
use crate::puzzles::words::Range;
use crate::search::Label;

impl<const W: usize> Descent<'_, W> {
    /// The cells that a piece guards now. Walls may be among them.
    #[inline(always)]
    pub(super) fn guards(&self, sight: &Sight<W>, Man { kind, cell }: Man, occupied: &Bits<W>) -> Bits<W> {
        let plan = self.plan;
        let kind = usize::from(kind);
        let cell = usize::from(cell);
        let own = &plan.kinds[kind];
        let views = &sight.kinds[kind];
        if own.hops.is_empty() && (!own.rides || (views.possible.to[cell] & *occupied).is_empty()) {
            return views.possible.to[cell];
        }
        let mut guarded = Bits::EMPTY;
        for &(way, _) in &own.moves {
            guarded |= plan.ways[way].ride(cell, occupied);
        }
        for &way in &own.hops {
            if let Some(&beyond) = plan.ways[way].cut(cell, occupied).1.get(1) {
                guarded.insert(beyond.into());
            }
        }
        guarded
    }

    /// Reports the arrangement, if it is a solution and is the representative of its class. Its numbers of pieces
    /// must already be right.
    #[inline(always)]
    pub(super) fn report(&mut self, sight: &Sight<W>, occupied: Bits<W>, compared: Option<u32>) {
        let plan = self.plan;
        self.slice.charge(4 + self.men.len() as u64);
        if !self.white_lines.is_empty() && self.unfilled_white_lines().next().is_some() {
            return;
        }
        let is_settled =
            !(plan.features.is_blockable || plan.features.counts_guards || plan.features.needs_guards)
                && plan.gaps == Range::ANY;
        let mut tag = None;
        if !is_settled {
            let Some(guard) = self.judge_apart(sight, occupied) else { return };
            tag = plan.features.has_split.then(|| guard.tag());
        }
        let mut symmetry = plan.images.asymmetric;
        if compared.is_some() {
            let Some(fixing) = self.ties(u32::MAX) else { return };
            symmetry = plan.rules.group.symmetry_type(fixing.into_iter().chain([&Motion::IDENTITY]));
        }
        let men = &self.men;
        self.slice.found(Label { symmetry, tag }, || {
            men.iter().map(|&man| plan.placement(Choice::Man(man))).collect()
        });
    }

    /// The same as [`Descent::judge`], as a call. That keeps the search's own function short enough to compile quickly.
    #[inline(never)]
    fn judge_apart(&mut self, sight: &Sight<W>, occupied: Bits<W>) -> Option<Guard> {
        vectorised(
            #[inline(always)]
            || self.judge(sight, occupied),
        )
    }

    /// Which of the pieces are guarded, or `None` if the arrangement breaks a rule.
    #[inline(always)]
    fn judge(&mut self, sight: &Sight<W>, occupied: Bits<W>) -> Option<Guard> {
        let plan = self.plan;
        let non_walls = occupied & !sight.walls;
        let mut guarded = [Bits::EMPTY; 2];
        let mut sides = [Bits::EMPTY; 2];
        let is_lasting = !plan.features.is_blockable;
        self.slice.charge(self.men.len() as u64 * if is_lasting { 3 } else { 25 });
        for &man in &self.men {
            let kind = usize::from(man.kind);
            let cell = usize::from(man.cell);
            let side = plan.kinds[kind].side;
            guarded[side] |= if is_lasting {
                sight.kinds[kind].lasting.to[cell]
            } else {
                self.guards(sight, man, &occupied)
            };
            sides[side].insert(cell);
        }
        let all = guarded[0] | guarded[1];
        let threatened = non_walls
            & if plan.features.has_sides { (guarded[0] & sides[1]) | (guarded[1] & sides[0]) } else { all };
        let gaps = sight.targets & !(if plan.features.occupying_covers { all | occupied } else { all });
        let breaks_a_rule = !plan.gaps.contains(gaps.len() as usize)
            || (plan.guarded.most == 0 && !threatened.is_empty())
            || (plan.guarded.least > 0 && threatened != non_walls)
            || (plan.rules.covered.least > 0 && !(sight.targets & !(all | occupied)).is_empty());
        if breaks_a_rule || (plan.features.counts_guards && !self.has_right_counts(sight, occupied)) {
            return None;
        }
        let guard = guard_of(!threatened.is_empty(), (non_walls & sight.targets & !threatened).is_empty());
        (plan.rules.goal != Some(Goal::Mixed) || guard == Guard::Mixed).then_some(guard)
    }

    /// Whether each piece and each target has as many guards as `guarded` and `covered` allow.
    fn has_right_counts(&mut self, sight: &Sight<W>, occupied: Bits<W>) -> bool {
        let plan = self.plan;
        let mut counts = [[0u16; 64]; W];
        let counts = counts.as_flattened_mut();
        for &man in &self.men {
            for cell in self.guards(sight, man, &occupied).iter() {
                counts[cell] += 1;
            }
        }
        self.slice.charge(60 * (W + self.men.len()) as u64);
        // That no piece is guarded is known already, and may go by sides.
        let guarded = if plan.guarded.most == 0 { Range::ANY } else { plan.guarded };
        let covers = |cell: usize| usize::from(counts[cell]) + usize::from(occupied.contains(cell));
        (occupied & !sight.walls).iter().all(|cell| guarded.contains(counts[cell].into()))
            && sight.targets.iter().all(|cell| plan.rules.covered.contains(covers(cell)))
    }
}

impl<'a, const W: usize> Descent<'a, W> {
    /// Compares the arrangement with its images, on the `finished` kinds only. Returns `None` if an image comes
    /// first, and otherwise the motions whose images are still tied. When every kind is finished, those motions are
    /// the stabiliser without the identity.
    #[inline(never)]
    pub(super) fn ties(&mut self, finished: u32) -> Option<Vec<&'a Motion>> {
        let Plan { rules, cells, kinds, images, .. } = self.plan;
        let ranks = |kind: usize, motion: &Motion| -> Bits<W> {
            let mut ranks = Bits::EMPTY;
            for cell in self.stand[kind].iter() {
                ranks.insert(images.ranks[rules.board.index(motion.apply(cells[cell]))].into());
            }
            ranks
        };
        let is_finished = |kind: usize| finished & (1 << kind) != 0;
        let first = ranks(0, &Motion::IDENTITY);
        let mut ties = Vec::new();
        self.slice.charge(images.motions.len() as u64 * u64::from(5 + 4 * self.copies[0]));
        'motions: for (motion, sources) in &images.motions {
            for (kind, &source) in sources[..kinds.len()].iter().enumerate() {
                if !(is_finished(kind) && is_finished(source.into())) {
                    break;
                }
                let own = if kind == 0 { first } else { ranks(kind, &Motion::IDENTITY) };
                match (own ^ ranks(source.into(), motion)).first() {
                    Some(rank) if own.contains(rank) => continue 'motions,
                    Some(_) => return None,
                    None => {}
                }
            }
            ties.push(motion);
        }
        Some(ties)
    }
}
