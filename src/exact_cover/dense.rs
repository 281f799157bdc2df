//! Algorithm X on bitsets.
//!
//! The live options are one set. Choosing an option is an AND with the set of those that fit beside
//! it, an item's number of options is a population count, and there is nothing to undo. As the set
//! thins, the options that are left move to a narrower table, so that most nodes read few words.

use pulp::Arch;

use super::layout::Quota;
use super::remnant::{Items, MAX_ITEMS, Remnant};
use crate::board::{Bits, SymmetryType};
use crate::search::{Flow, Placement, Slice};

/// Reports every solution of a remnant, until the slice is spent.
pub fn search(arch: Arch, mut remnant: Remnant, slice: &mut Slice) -> Flow {
    let chosen = std::mem::take(&mut remnant.chosen);
    let needs = remnant.quotas.map(|Quota { need, .. }| need as i32);
    let rooms = remnant.quotas.map(|Quota { room, .. }| room);
    let candidates = (0..remnant.candidates.len() as u16).collect();
    Run { arch, remnant: &remnant, slice, chosen, needs, rooms }.tabulate(candidates, remnant.needy)
}

/// Some of a remnant's options, as sets of `W` words.
struct Table<const W: usize> {
    /// Each option's number in the remnant.
    candidates: Vec<u16>,
    rows: Vec<Bits<W>>,
    /// For each option, the others that do not clash with it.
    fits: Vec<Bits<W>>,
}

impl<const W: usize> Table<W> {
    #[inline(always)]
    fn new(remnant: &Remnant, candidates: Vec<u16>, slice: &mut Slice) -> Self {
        let members = || candidates.iter().map(|&at| &remnant.candidates[usize::from(at)]).enumerate();
        let mut rows = vec![Bits::EMPTY; remnant.row_count];
        for (option, candidate) in members() {
            for &row in remnant.rows_of(candidate) {
                rows[usize::from(row)].insert(option);
            }
        }
        let mut fits = Vec::with_capacity(candidates.len());
        let mut entries = 0;
        for (option, candidate) in members() {
            let mut clashing = Bits::EMPTY;
            for clash in remnant.clashes_of(candidate) {
                clashing |= rows[usize::from(clash.item)] & !rows[usize::from(clash.shade)];
            }
            clashing.insert(option);
            fits.push(!clashing);
            entries += candidate.rows.len();
        }
        slice.charge((100 + (rows.len() * W + entries * (W + 8)) / 6) as u64);
        Self { candidates, rows, fits }
    }
}

/// A position in a table.
#[derive(Clone, Copy)]
struct Node<const W: usize> {
    live: Bits<W>,
    needy: Items,
}

/// The needy item with the fewest ways forward: options that can be its first in a solution.
#[derive(Clone, Copy)]
struct Scarcest {
    item: usize,
    ways: i32,
}

struct Run<'a> {
    arch: Arch,
    remnant: &'a Remnant,
    slice: &'a mut Slice,
    chosen: Vec<Placement>,
    /// Each item's quota. Only those of the counted items change.
    needs: [i32; MAX_ITEMS],
    rooms: [u32; MAX_ITEMS],
}

impl Run<'_> {
    /// Searches on in the narrowest table that holds these options.
    #[inline(never)]
    fn tabulate(&mut self, candidates: Vec<u16>, needy: Items) -> Flow {
        match candidates.len().div_ceil(64) {
            0..=1 => self.start::<1>(candidates, needy),
            2 => self.start::<2>(candidates, needy),
            3..=4 => self.start::<4>(candidates, needy),
            5..=8 => self.start::<8>(candidates, needy),
            9..=16 => self.start::<16>(candidates, needy),
            17..=32 => self.start::<32>(candidates, needy),
            _ => self.start::<64>(candidates, needy),
        }
    }

    fn start<const W: usize>(&mut self, candidates: Vec<u16>, needy: Items) -> Flow {
        let count = candidates.len();
        let below = |at: usize| u64::MAX.unbounded_shr(64 - count.saturating_sub(64 * at).min(64) as u32);
        let node = Node { live: Bits(std::array::from_fn(below)), needy };
        self.arch.dispatch(
            #[inline(always)]
            || {
                let table = Table::<W>::new(self.remnant, candidates, self.slice);
                self.visit(&table, &node)
            },
        )
    }

    /// Settles a node at once if it can, and otherwise branches.
    #[inline(always)]
    fn visit<const W: usize>(&mut self, table: &Table<W>, node: &Node<W>) -> Flow {
        self.slice.charge(8);
        if node.live.is_empty() {
            if node.needy.is_empty() {
                self.report();
            }
            return Flow::Continue(());
        }
        let scarcest = self.scarcest(table, node);
        if scarcest.is_some_and(|scarcest| scarcest.ways <= 0) {
            return Flow::Continue(());
        }
        self.branch(table, node, scarcest)
    }

    #[inline(always)]
    fn scarcest<const W: usize>(&mut self, table: &Table<W>, node: &Node<W>) -> Option<Scarcest> {
        self.slice.charge(u64::from(node.needy.len()) * (W as u64 + 2) / 4);
        let mut least = i32::MAX;
        for (at, mut word) in node.needy.0.into_iter().enumerate() {
            while word != 0 {
                let item = at * 64 + word.trailing_zeros() as usize;
                word &= word - 1;
                let spare = (table.rows[item] & node.live).len() as i32 - self.needs[item];
                least = least.min(spare << 8 | item as i32);
                if W >= 4 && spare < 0 {
                    return Some(Scarcest { item, ways: 0 });
                }
            }
        }
        (least != i32::MAX).then_some(Scarcest { item: least as usize % MAX_ITEMS, ways: (least >> 8) + 1 })
    }

    #[inline(never)]
    fn branch<const W: usize>(&mut self, table: &Table<W>, node: &Node<W>, on: Option<Scarcest>) -> Flow {
        self.arch.dispatch(
            #[inline(always)]
            || match on {
                Some(on) if W > 1 && on.ways > 2 && node.live.len() as usize <= (16 * W).max(64) => {
                    let mut candidates = Vec::with_capacity(32 * W);
                    candidates.extend(node.live.iter().map(|option| table.candidates[option]));
                    self.tabulate(candidates, node.needy)
                }
                _ => self.try_each(table, *node, on),
            },
        )
    }

    /// Tries each way forward for an item or, if no item is needy, each live option and then none.
    #[inline(always)]
    fn try_each<const W: usize>(
        &mut self,
        table: &Table<W>,
        mut node: Node<W>,
        on: Option<Scarcest>,
    ) -> Flow {
        let (choices, children) = match on {
            Some(Scarcest { item, ways }) => (table.rows[item] & node.live, ways as usize),
            None => (node.live, node.live.len() as usize + 1),
        };
        let placement =
            |option: usize| self.remnant.candidates[usize::from(table.candidates[option])].placement;
        for (at, option) in choices.iter().enumerate() {
            if self.slice.is_spent() || self.try_option(table, &node, option).is_break() {
                return self.slice.cut(
                    choices.iter().take(at).map(placement),
                    placement(option),
                    children - at - 1,
                );
            }
            if at + 1 == children {
                return Flow::Continue(());
            }
            node.live.remove(option);
        }
        self.report();
        Flow::Continue(())
    }

    #[inline(always)]
    fn try_option<const W: usize>(&mut self, table: &Table<W>, node: &Node<W>, option: usize) -> Flow {
        let candidate = &self.remnant.candidates[usize::from(table.candidates[option])];
        let mut child = Node { live: node.live & table.fits[option], needy: node.needy & !candidate.items };
        let counted = candidate.items & self.remnant.counted;
        if !counted.is_empty() {
            for item in counted.iter() {
                self.slice.charge(3);
                self.needs[item] -= 1;
                self.rooms[item] -= 1;
                if self.needs[item] > 0 {
                    child.needy.insert(item);
                }
                if self.rooms[item] == 0 {
                    child.live &= !table.rows[item];
                }
            }
        }
        self.chosen.push(candidate.placement);
        let flow = self.visit(table, &child);
        self.chosen.pop();
        if !counted.is_empty() {
            for item in counted.iter() {
                self.needs[item] += 1;
                self.rooms[item] += 1;
            }
        }
        flow
    }

    #[inline(always)]
    fn report(&mut self) {
        self.slice.charge(self.chosen.len() as u64);
        self.slice.found(SymmetryType::Asymmetric.into(), || self.chosen.clone());
    }
}
