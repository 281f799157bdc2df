//! The state of a search as sparse sets, after Knuth's "dancing cells".
//!
//! Each item keeps its options in an array, the live ones first. Hiding an option swaps it to the
//! end of the live part in each of its items; undoing that only lengthens the parts again.
//!
//! The arrays are left shuffled, so nothing that this file answers depends on their order: the
//! options of an item are sorted, and the needy items sit in a linked list that keeps its order.

use super::layout::{Layout, Quota, UNCOLOURED};

/// An item's stretch of [`Sets::members`].
#[derive(Clone, Copy)]
struct Set {
    start: u32,
    live: u32,
    /// How many more options the item must have; negative once it has more than its least.
    need: i32,
    /// How many more uncoloured uses it may have.
    room: u32,
}

/// An item's neighbours among those that need options. The list's head comes after the last item.
#[derive(Clone, Copy)]
struct Link {
    before: u32,
    after: u32,
}

/// A state to go back to.
#[derive(Clone, Copy)]
pub struct Mark {
    hidden: usize,
    chosen: usize,
}

/// The needy item with the fewest branches.
#[derive(Clone, Copy)]
pub struct Scarcest {
    pub item: u32,
    /// Its number of branches: how many of its options could be the first of them that a solution has.
    pub branches: u32,
    /// How many items were looked at.
    pub scanned: u32,
}

/// What is left of a problem after some options are chosen and some ruled out.
pub struct Sets {
    sets: Vec<Set>,
    /// The occurrences of each item in turn.
    members: Vec<u32>,
    /// Where each occurrence is in `members`.
    places: Vec<u32>,
    links: Vec<Link>,
    needy: usize,
    /// A bit for each option that is neither chosen nor ruled out.
    live: Vec<u64>,
    hidden: Vec<u32>,
    chosen: Vec<u32>,
    /// The occurrences visited since [`Sets::take_effort`] was last called.
    effort: u64,
}

impl Sets {
    /// The state before any decision, or `None` if some item's need cannot be met.
    pub fn new(layout: &Layout) -> Option<Self> {
        let mut sets = Vec::with_capacity(layout.quotas.len());
        let mut start = 0;
        for (size, &Quota { need, room }) in layout.sizes().into_iter().zip(&layout.quotas) {
            if need > size.min(room) {
                return None;
            }
            sets.push(Set { start, live: 0, need: need as i32, room });
            start += size;
        }
        let mut members = vec![0; layout.occurrences.len()];
        let mut places = Vec::with_capacity(layout.occurrences.len());
        for (at, occurrence) in layout.occurrences.iter().enumerate() {
            let set = &mut sets[occurrence.item as usize];
            members[(set.start + set.live) as usize] = at as u32;
            places.push(set.start + set.live);
            set.live += 1;
        }
        let head = sets.len() as u32;
        let list: Vec<u32> = (0..head).filter(|&item| sets[item as usize].need > 0).chain([head]).collect();
        let mut links = vec![Link { before: head, after: head }; sets.len() + 1];
        for (&before, &after) in list.iter().zip(list.iter().cycle().skip(1)) {
            links[before as usize].after = after;
            links[after as usize].before = before;
        }
        let mut live = vec![0; layout.options().div_ceil(64)];
        for option in 0..layout.options() {
            live[option / 64] |= 1 << (option % 64);
        }
        let hidden = Vec::new();
        let chosen = Vec::new();
        let mut state =
            Self { sets, members, places, links, needy: list.len() - 1, live, hidden, chosen, effort: 0 };
        let mut barred = (0..head).filter(|&item| layout.quotas[item as usize].room == 0);
        barred.all(|item| state.hide_all_but(layout, item, UNCOLOURED)).then_some(state)
    }

    pub fn chosen(&self) -> &[u32] {
        &self.chosen
    }

    pub fn is_live(&self, option: u32) -> bool {
        self.live.get(option as usize / 64).is_some_and(|word| word >> (option % 64) & 1 == 1)
    }

    pub fn live_count(&self, layout: &Layout) -> usize {
        layout.options() - self.hidden.len()
    }

    /// The live options, in order.
    pub fn live_options(&self) -> impl Iterator<Item = u32> + '_ {
        self.live
            .iter()
            .enumerate()
            .flat_map(|(at, &word)| crate::base::bits::ones(word).map(move |bit| (at * 64 + bit) as u32))
    }

    /// An item's live options, in order.
    pub fn options_of(&self, layout: &Layout, item: u32) -> Vec<u32> {
        let Set { start, live, .. } = self.sets[item as usize];
        let occurrences = &self.members[start as usize..][..live as usize];
        let mut options: Vec<u32> =
            occurrences.iter().map(|&occurrence| layout.occurrences[occurrence as usize].option).collect();
        options.sort_unstable();
        options
    }

    /// How many live options an item is in.
    pub fn size(&self, item: u32) -> u32 {
        self.sets[item as usize].live
    }

    pub fn quota(&self, item: u32) -> Quota {
        let set = self.sets[item as usize];
        Quota { need: set.need.max(0) as u32, room: set.room }
    }

    pub fn needy_count(&self) -> usize {
        self.needy
    }

    /// The items that must have more options, in order.
    pub fn needy(&self) -> impl Iterator<Item = u32> + '_ {
        let head = self.sets.len() as u32;
        let after = move |&item: &u32| Some(self.links[item as usize].after).filter(|&next| next != head);
        std::iter::successors(after(&head), after)
    }

    /// The first needy item with the fewest branches, or `None` if no item is needy.
    pub fn scarcest(&self) -> Option<Scarcest> {
        let mut best = Scarcest { item: 0, branches: u32::MAX, scanned: 0 };
        for item in self.needy() {
            let set = &self.sets[item as usize];
            let branches = (set.live + 1).saturating_sub(set.need as u32);
            best.scanned += 1;
            if branches < best.branches {
                best.item = item;
                best.branches = branches;
                if branches <= 1 {
                    break;
                }
            }
        }
        (best.scanned > 0).then_some(best)
    }

    /// The number of occurrences visited since the last call.
    pub fn take_effort(&mut self) -> u64 {
        std::mem::take(&mut self.effort)
    }

    /// Chooses a hidden option that fits, and says whether the items that lose options still have enough.
    pub fn choose(&mut self, layout: &Layout, option: u32) -> bool {
        self.chosen.push(option);
        for occurrence in
            layout.occurrences_of(option).iter().filter(|occurrence| occurrence.colour == UNCOLOURED)
        {
            let set = &mut self.sets[occurrence.item as usize];
            set.room -= 1;
            set.need -= 1;
            if set.need == 0 {
                let Link { before, after } = self.links[occurrence.item as usize];
                self.links[before as usize].after = after;
                self.links[after as usize].before = before;
                self.needy -= 1;
            }
        }
        let mut enough = true;
        for occurrence in layout.occurrences_of(option) {
            if occurrence.colour != UNCOLOURED || self.sets[occurrence.item as usize].room == 0 {
                enough &= self.hide_all_but(layout, occurrence.item, occurrence.colour);
            }
        }
        enough
    }

    /// Rules out a live option, and says whether its items still have options enough.
    #[inline]
    pub fn hide(&mut self, layout: &Layout, option: u32) -> bool {
        self.live[option as usize / 64] ^= 1 << (option % 64);
        self.hidden.push(option);
        let span = layout.span(option);
        self.effort += span.len() as u64;
        let mut enough = true;
        for (offset, occurrence) in layout.occurrences[span.clone()].iter().enumerate() {
            let at = span.start + offset;
            let set = &mut self.sets[occurrence.item as usize];
            set.live -= 1;
            enough &= set.live as i32 >= set.need;
            let place = self.places[at];
            let end = set.start + set.live;
            let last = std::mem::replace(&mut self.members[end as usize], at as u32);
            self.members[place as usize] = last;
            self.places[last as usize] = place;
            self.places[at] = end;
        }
        enough
    }

    /// Hides an item's options, apart from those that give it this colour.
    fn hide_all_but(&mut self, layout: &Layout, item: u32, colour: u32) -> bool {
        let Set { start, live, .. } = self.sets[item as usize];
        self.effort += u64::from(live / 4);
        let mut enough = true;
        for place in (start..start + live).rev() {
            let occurrence = layout.occurrences[self.members[place as usize] as usize];
            if colour == UNCOLOURED || occurrence.colour != colour {
                enough &= self.hide(layout, occurrence.option);
            }
        }
        enough
    }

    pub fn mark(&self) -> Mark {
        Mark { hidden: self.hidden.len(), chosen: self.chosen.len() }
    }

    /// Undoes every decision since the mark.
    pub fn rewind(&mut self, layout: &Layout, mark: Mark) {
        for option in self.hidden.drain(mark.hidden..) {
            self.live[option as usize / 64] ^= 1 << (option % 64);
            for occurrence in layout.occurrences_of(option).iter() {
                self.sets[occurrence.item as usize].live += 1;
            }
        }
        for option in self.chosen.drain(mark.chosen..).rev() {
            for occurrence in layout
                .occurrences_of(option)
                .iter()
                .rev()
                .filter(|occurrence| occurrence.colour == UNCOLOURED)
            {
                let set = &mut self.sets[occurrence.item as usize];
                set.room += 1;
                set.need += 1;
                if set.need == 1 {
                    let Link { before, after } = self.links[occurrence.item as usize];
                    self.links[before as usize].after = occurrence.item;
                    self.links[after as usize].before = occurrence.item;
                    self.needy += 1;
                }
            }
        }
    }
}
