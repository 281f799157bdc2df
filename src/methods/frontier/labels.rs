//! How a state remembers which of the open vertices are connected.
//!
//! A vertex of the system's graph is open from its first link to its last, and has a *label* for that long. For a loop,
//! the links so far make some strands, and the label of a strand's end names its other end. Knuth calls that its mate:
//!
//! ```text
//!    +--+     +--+--+
//!    |  |     |     |
//!    a  b  c  d  e  f        a and b are mates, and so are d and f. c and e are unused.
//! ```
//!
//! For a connected group, a label names the first open vertex in the same group. In both, one more bit says that the
//! loop or the group is finished, after which no link may be laid.

use crate::base::inlined::InlineIterator;
use std::ops::Range;

/// The label of a vertex that no link has reached.
const UNUSED: u64 = 0;

/// The label of a vertex that can take no more links.
const FULL: u64 = 1;

/// The label that names the first place. The others follow it.
const FIRST: u64 = 2;

/// Where an open vertex keeps its label, counted among the labels.
pub type Place = u32;

/// The labels in a state's key.
#[derive(Clone, Hash)]
pub struct Labels {
    is_loop: bool,
    mask: u64,
    /// The first slot of each label. None crosses from one word to the next.
    starts: Vec<u32>,
    /// For each word of a key, all the bits of its labels but their lowest.
    upper_bits: Vec<u64>,
    /// The slot that says that the loop or the group is finished.
    finished: usize,
}

/// What a step does with the open vertices, after its move has laid any links.
#[derive(Clone, Default, Hash)]
pub struct VertexChecks {
    /// The places that get a new vertex before the move, each with how far across the frontier that lies.
    pub entering: Vec<(Place, u32)>,
    /// The vertices that have few links still to come, or none.
    pub leaving: Vec<Leaving>,
    /// Whether no link is still to come, so that the loop or the group must be finished.
    pub is_last: bool,
    pub pivot: Option<Pivot>,
}

/// A vertex that is about to leave the frontier.
#[derive(Clone, Copy, Hash)]
pub struct Leaving {
    pub place: Place,
    /// Whether one more end of a link may come. If not, the vertex gives up its place.
    pub has_one_more: bool,
    pub is_required: bool,
}

/// A vertex of a loop that has its last links in this step, so that its label tells which moves can be made.
#[derive(Clone, Hash)]
pub struct Pivot {
    pub place: Place,
    /// The moves that can be made, by its label: [`UNUSED`], [`FULL`], or any other.
    pub moves_by_label: [Range<usize>; 3],
}

impl Labels {
    /// So many labels, in the slots from `first` on.
    pub fn new(is_loop: bool, places: usize, first: usize) -> Self {
        let bits = (places as u64 + FIRST - 1).ilog2() + 1;
        let mut next = first as u32 + 1;
        let mut starts = Vec::new();
        for _ in 0..places {
            if next % 64 + bits > 64 {
                next = next.next_multiple_of(64);
            }
            starts.push(next);
            next += bits;
        }
        let mask = (1 << bits) - 1;
        let mut upper_bits = vec![0; next.div_ceil(64) as usize];
        for start in &starts {
            upper_bits[*start as usize / 64] |= (mask - 1) << (start % 64);
        }
        Self { is_loop, mask, starts, upper_bits, finished: first }
    }

    pub fn places(&self) -> usize {
        self.starts.len()
    }

    pub fn is_loop(&self) -> bool {
        self.is_loop
    }

    /// The slot after the last that they use.
    pub fn end(&self) -> usize {
        self.starts.last().map_or(self.finished + 1, |&last| (last + self.mask.count_ones()) as usize)
    }

    /// The moves that a state may be able to make.
    #[inline(always)]
    pub fn moves(&self, key: &[u64], pivot: &Pivot) -> Range<usize> {
        pivot.moves_by_label[self.get(key, pivot.place).min(FIRST) as usize].clone()
    }

    /// Lays a move's links and checks the vertices. It says whether the state can still lead to a solution.
    #[inline(always)]
    pub fn advance(&self, key: &mut [u64], links: &[Vec<Place>], checks: &VertexChecks) -> bool {
        for link in links {
            let is_laid = if self.is_loop {
                self.lay_strand(key, link[0], link[1])
            } else {
                self.merge_groups(key, link)
            };
            if !is_laid {
                return false;
            }
        }
        for &vertex in &checks.leaving {
            let is_alive =
                if self.is_loop { self.leave_loop(key, vertex) } else { self.leave_group(key, vertex.place) };
            if !is_alive {
                return false;
            }
        }
        !checks.is_last || self.is_finished(key)
    }

    #[inline(always)]
    fn lay_strand(&self, key: &mut [u64], one: Place, other: Place) -> bool {
        let one_label = self.get(key, one);
        let other_label = self.get(key, other);
        if one_label == FULL || other_label == FULL || self.is_finished(key) {
            return false;
        }
        // The ends of the strand that this link is now a part of.
        let one_end = if one_label == UNUSED { one } else { (one_label - FIRST) as Place };
        let other_end = if other_label == UNUSED { other } else { (other_label - FIRST) as Place };
        self.set(key, one, FULL);
        self.set(key, other, FULL);
        if one == other && one_label != UNUSED {
            false
        } else if one_end == other {
            self.finish(key)
        } else {
            self.set(key, one_end, FIRST + u64::from(other_end));
            self.set(key, other_end, FIRST + u64::from(one_end));
            true
        }
    }

    #[inline(always)]
    fn leave_loop(&self, key: &mut [u64], vertex: Leaving) -> bool {
        let label = self.get(key, vertex.place);
        if label == UNUSED && vertex.is_required {
            return false;
        } else if label >= FIRST {
            return vertex.has_one_more;
        }
        // One more link is of no use to an unused vertex. Calling it full lets more states merge.
        self.set(key, vertex.place, if vertex.has_one_more { FULL } else { UNUSED });
        true
    }

    #[inline(always)]
    fn merge_groups(&self, key: &mut [u64], link: &[Place]) -> bool {
        for &place in link {
            if self.get(key, place) == UNUSED {
                self.set(key, place, FIRST + u64::from(place));
            }
        }
        let least = link.iter().fold(u64::MAX, |least, &place| least.min(self.get(key, place)));
        for &place in link {
            let label = self.get(key, place);
            if label != least {
                self.relabel(key, label, least);
            }
        }
        !self.is_finished(key)
    }

    #[inline(always)]
    fn leave_group(&self, key: &mut [u64], place: Place) -> bool {
        let label = self.get(key, place);
        self.set(key, place, UNUSED);
        if label != FIRST + u64::from(place) {
            return true;
        }
        match (place..self.places() as Place).find(|&other| self.get(key, other) == label) {
            Some(heir) => {
                self.relabel(key, label, FIRST + u64::from(heir));
                true
            }
            None => self.finish(key),
        }
    }

    #[inline(always)]
    fn relabel(&self, key: &mut [u64], old: u64, new: u64) {
        for place in (old - FIRST) as Place..self.places() as Place {
            if self.get(key, place) == old {
                self.set(key, place, new);
            }
        }
    }

    /// Notes that a loop or a group can grow no more. That is fatal if there is another.
    #[inline(always)]
    fn finish(&self, key: &mut [u64]) -> bool {
        key[word_of(key, self.finished)] |= 1 << (self.finished % 64);
        // A label from `FIRST` up has some bit besides its lowest.
        key.iter().zip_inline(&self.upper_bits).all(|(word, upper)| word & upper == 0)
    }

    #[inline(always)]
    fn is_finished(&self, key: &[u64]) -> bool {
        key[word_of(key, self.finished)] >> (self.finished % 64) & 1 == 1
    }

    #[inline(always)]
    fn get(&self, key: &[u64], place: Place) -> u64 {
        let start = self.starts[place as usize] as usize;
        key[word_of(key, start)] >> (start % 64) & self.mask
    }

    #[inline(always)]
    fn set(&self, key: &mut [u64], place: Place, label: u64) {
        let start = self.starts[place as usize] as usize;
        let word = &mut key[word_of(key, start)];
        *word = *word & !(self.mask << (start % 64)) | label << (start % 64);
    }
}

/// The word of a key that a slot is in. With one word, the compiler then knows it.
#[inline(always)]
pub fn word_of(key: &[u64], slot: usize) -> usize {
    if key.len() == 1 { 0 } else { slot / 64 }
}
