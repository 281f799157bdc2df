//! How many more pieces of each kind and side a solution must have, and may.

use super::{Descent, MAX_KINDS, Node};
use crate::base::bits::Bits;
use crate::base::inlined::InlineArray;

/// At least `need` and at most `room` more pieces.
#[derive(Clone, Copy, Default)]
pub struct Remaining {
    pub need: u32,
    pub room: u32,
}

pub struct Quota {
    pub kinds: [Remaining; MAX_KINDS],
    pub sides: [Remaining; 2],
    /// The kinds of which no more can be added, as bits.
    pub finished: u32,
}

impl Quota {
    #[inline(always)]
    pub fn all(&self) -> Remaining {
        Remaining {
            need: self.sides[0].need + self.sides[1].need,
            room: self.sides[0].room + self.sides[1].room,
        }
    }
}

impl<const W: usize> Descent<'_, W> {
    /// Propagates the bounds on the numbers of pieces between kinds and sides. Returns `None` if they cannot be met.
    /// A kind that has no room left loses its live cells.
    #[inline(always)]
    pub(super) fn quota(&self, node: &mut Node<W>) -> Option<Quota> {
        let plan = self.plan;
        let mut quota =
            Quota { kinds: [Remaining::default(); MAX_KINDS], sides: [Remaining::default(); 2], finished: 0 };
        let mut placed = [0; 2];
        let mut free = [Bits::<W>::EMPTY; 2];
        for (at, kind) in plan.kinds.iter().enumerate() {
            let need = kind.copies.least.saturating_sub(self.copies[at]);
            let room = kind.copies.most.checked_sub(self.copies[at])?.min(node.live[at].len());
            if need > room {
                return None;
            }
            quota.kinds[at] = Remaining { need, room };
            quota.sides[kind.side].need += need;
            quota.sides[kind.side].room += room;
            placed[kind.side] += self.copies[at];
            free[kind.side] |= node.live[at];
        }
        let listed = quota.sides;
        for (side, Remaining { need, room }) in quota.sides.iter_mut().enumerate() {
            *need = plan.sides[side].least.saturating_sub(placed[side]).max(*need);
            *room = plan.sides[side].most.checked_sub(placed[side])?.min(*room).min(free[side].len());
        }
        if plan.features.has_equal_sides {
            let least = (placed[0] + quota.sides[0].need).max(placed[1] + quota.sides[1].need);
            let most = (placed[0] + quota.sides[0].room).min(placed[1] + quota.sides[1].room);
            quota.sides = [0, 1].map_inline(|side| Remaining {
                need: least - placed[side],
                room: most.saturating_sub(placed[side]),
            });
            if least > most {
                return None;
            }
        }
        if quota.sides.iter().any(|side| side.need > side.room) {
            return None;
        }
        for (at, kind) in plan.kinds.iter().enumerate() {
            let own = quota.kinds[at];
            let side = quota.sides[kind.side];
            let listed = listed[kind.side];
            let need = side.need.saturating_sub(listed.room - own.room).max(own.need);
            let room = own.room.min(side.room - (listed.need - own.need));
            quota.kinds[at] = Remaining { need, room };
            if room == 0 {
                node.live[at] = Bits::EMPTY;
                quota.finished |= 1 << at;
            }
        }
        Some(quota)
    }
}
