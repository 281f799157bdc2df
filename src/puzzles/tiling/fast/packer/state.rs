//! A partial packing, and the options that could still join it.

use std::cmp::Reverse;
use std::ops::Range;

use super::sets::{Set, Sets, Word};
use crate::model::Placement;
use crate::puzzles::tiling::chain::Loops;
use crate::puzzles::tiling::packing::Packing;
use crate::puzzles::tiling::piece::Piece;
use crate::puzzles::tiling::rules::ChainRule;

/// How many empty cells, from the first, are considered for branching.
const HORIZON: usize = 1024;
/// A cell beside the latest placement with so few options is taken without looking further.
const FEW_ENOUGH: u32 = 3;

pub struct State<'a> {
    packing: &'a Packing,
    sets: &'a Sets,
    /// The options that overlap nothing, meet every link, have a copy left and are not banned.
    live: Vec<u64>,
    /// The runs of `live` that have changed, in order.
    trail: Vec<Range<usize>>,
    /// What those runs held before.
    saved: Vec<u64>,
    /// The empty cells, as a bitset of their places in the order.
    empty: Vec<u64>,
    room: usize,
    /// The area of the copies that must still be placed.
    required_area: usize,
    used: Vec<u32>,
    loops: Option<Loops>,
    made: Vec<usize>,
    /// The words read or written since [`State::take_work`].
    work: usize,
}

/// A moment to which a state can return.
#[derive(Clone, Copy)]
pub struct Mark {
    trail: usize,
    made: usize,
}

/// The first so many numbers, as a bitset.
fn all_below(count: usize) -> Vec<u64> {
    (0..count.div_ceil(64)).map(|at| u64::MAX >> (64 * (at + 1)).saturating_sub(count)).collect()
}

/// The members of one word of a bitset.
#[inline(always)]
fn members(Word { at, bits }: Word) -> impl Iterator<Item = usize> {
    crate::base::bits::ones(bits).map(move |bit| at * 64 + bit)
}

fn all_members(words: &[u64]) -> impl Iterator<Item = usize> + '_ {
    words.iter().enumerate().flat_map(|(at, &bits)| members(Word { at, bits }))
}

impl<'a> State<'a> {
    pub fn new(packing: &'a Packing, sets: &'a Sets) -> Self {
        let pieces = &packing.pieces;
        Self {
            packing,
            sets,
            live: all_below(sets.options.len()),
            trail: Vec::new(),
            saved: Vec::new(),
            empty: sets.board.clone(),
            room: packing.board.len(),
            required_area: pieces.iter().map(|piece| piece.copies.least as usize * piece.form.area()).sum(),
            used: vec![0; pieces.len()],
            loops: (packing.rules.chain == Some(ChainRule::OneLoop)).then(|| Loops::new(&packing.board)),
            made: Vec::new(),
            work: 0,
        }
    }

    pub fn is_live(&self, option: usize) -> bool {
        self.live[option / 64] >> (option % 64) & 1 == 1
    }

    pub fn has_made(&self, option: usize) -> bool {
        self.made.contains(&option)
    }

    pub fn placements(&self) -> impl Iterator<Item = Placement> + '_ {
        self.made.iter().map(|&option| self.sets.options[option].placement)
    }

    pub fn live_count(&self) -> usize {
        self.live.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    pub fn live_options(&self) -> impl Iterator<Item = usize> + '_ {
        all_members(&self.live)
    }

    pub fn any_live(&self, set: &Set) -> bool {
        set.0.iter().any(|word| self.live[word.at] & word.bits != 0)
    }

    pub fn empty_places(&self) -> impl Iterator<Item = usize> + '_ {
        all_members(&self.empty)
    }

    #[inline(always)]
    fn is_empty(&self, place: usize) -> bool {
        self.empty[place / 64] >> (place % 64) & 1 == 1
    }

    /// The number of empty cells.
    pub fn room(&self) -> usize {
        self.room
    }

    /// The most copies of each piece that may still be placed, provided that every way of filling the board within
    /// those limits is a solution. That is so when no more copies are required, or when the required ones fill all
    /// the room.
    pub fn spare_copies(&self) -> Option<Vec<u32>> {
        let spare = |(index, piece): (usize, &Piece)| match self.required_area {
            0 => (piece.copies.most - self.used[index]).min((self.room / piece.form.area()) as u32),
            _ => self.copies_required(index),
        };
        (self.required_area == 0 || self.required_area == self.room)
            .then(|| self.packing.pieces.iter().enumerate().map(spare).collect())
    }

    pub fn is_full(&self) -> bool {
        self.room == 0
    }

    /// Whether the copies still required have room, and the chain may yet be one loop if it must.
    pub fn is_viable(&self) -> bool {
        let may_close = |loops: &Loops| loops.may_be_one() && (loops.closed() == 1 || !self.is_full());
        self.required_area <= self.room && self.loops.as_ref().is_none_or(may_close)
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) as u64
    }

    pub fn ban(&mut self, option: usize) {
        self.rule_out(&[Word { at: option / 64, bits: 1 << (option % 64) }]);
    }

    #[inline(always)]
    fn rule_out(&mut self, words: &[Word]) {
        let Some((first, last)) = words.first().zip(words.last()) else { return };
        let live = &mut self.live[..];
        let run = first.at..last.at + 1;
        self.work += words.len() + run.len() / 4;
        self.saved.extend_from_slice(&live[run.clone()]);
        self.trail.push(run);
        for word in words {
            live[word.at] &= !word.bits;
        }
    }

    /// Makes a live option.
    #[inline(always)]
    pub fn make(&mut self, option: usize) {
        let sets = self.sets;
        let choice = &sets.options[option];
        for &rivals in &choice.rivals {
            self.rule_out(&sets.rivals[rivals as usize].0);
        }
        for &place in choice.places.iter() {
            self.empty[place as usize / 64] ^= 1 << (place % 64);
        }
        self.room -= choice.places.len();
        self.required_area -= if self.copies_required(choice.piece) > 0 { choice.places.len() } else { 0 };
        self.used[choice.piece] += 1;
        let most = self.packing.pieces[choice.piece].copies.most;
        if most > 1 && self.used[choice.piece] == most {
            self.rule_out(&sets.of_piece(choice.piece).0);
        }
        if let Some(loops) = &mut self.loops {
            for &strand in choice.strands.iter() {
                loops.add(strand);
            }
        }
        self.made.push(option);
    }

    #[inline(always)]
    fn copies_required(&self, piece: usize) -> u32 {
        self.packing.pieces[piece].copies.least.saturating_sub(self.used[piece])
    }

    pub fn mark(&self) -> Mark {
        Mark { trail: self.trail.len(), made: self.made.len() }
    }

    /// Takes back everything made or banned since the mark.
    #[inline(always)]
    pub fn rewind(&mut self, mark: Mark) {
        while self.trail.len() > mark.trail
            && let Some(run) = self.trail.pop()
        {
            let earlier = self.saved.len() - run.len();
            self.live[run].copy_from_slice(&self.saved[earlier..]);
            self.saved.truncate(earlier);
        }
        while self.made.len() > mark.made
            && let Some(option) = self.made.pop()
        {
            let choice = &self.sets.options[option];
            for &cell in choice.places.iter() {
                self.empty[cell as usize / 64] ^= 1 << (cell % 64);
            }
            self.room += choice.places.len();
            self.used[choice.piece] -= 1;
            self.required_area +=
                if self.copies_required(choice.piece) > 0 { choice.places.len() } else { 0 };
            if let Some(loops) = &mut self.loops {
                for _ in choice.strands.iter() {
                    loops.remove();
                }
            }
        }
    }

    /// Appends the live options of an empty cell or required piece that has few. A solution has one of them.
    #[inline(always)]
    pub fn push_fewest_options(&mut self, options: &mut Vec<usize>) {
        let mut fewest = Fewest { live: &self.live, set: &[], count: u32::MAX, work: 0 };
        self.consider(&mut fewest);
        for word in fewest.set {
            for option in members(Word { bits: word.bits & self.live[word.at], ..*word }) {
                options.push(option);
            }
        }
        self.work += fewest.work;
    }

    /// Puts first the options of the pieces that have the most copies still required. The pieces then run out
    /// together, so the search is not left with only the awkward ones, which would delay its first solution.
    pub fn put_in_order(&self, options: &mut [usize]) {
        options.sort_by_key(|&option| Reverse(self.copies_required(self.sets.options[option].piece)));
    }

    /// Considers the cells round the latest placement, then the first empty cells, then the pieces.
    #[inline(always)]
    fn consider<'s>(&'s self, fewest: &mut Fewest<'s>) {
        let latest = self.made.last().map_or(&[][..], |&option| &self.sets.options[option].around);
        for place in latest.iter().map(|&place| place as usize) {
            if self.is_empty(place) && fewest.consider(self.sets.on_cell(place)) == 0 {
                return;
            }
        }
        if fewest.count <= FEW_ENOUGH {
            return;
        }
        for place in self.empty_places().take(HORIZON) {
            if fewest.consider(self.sets.on_cell(place)) <= 1 {
                return;
            }
        }
        for piece in 0..self.used.len() {
            if self.copies_required(piece) > 0 && fewest.consider(self.sets.of_piece(piece)) <= 1 {
                return;
            }
        }
    }
}

/// The set with the fewest live options among those considered so far.
struct Fewest<'a> {
    live: &'a [u64],
    set: &'a [Word],
    count: u32,
    work: usize,
}

impl<'a> Fewest<'a> {
    /// Keeps this set if it has the fewest live options so far, and returns that fewest number.
    #[inline(always)]
    fn consider(&mut self, set: &'a Set) -> u32 {
        let mut count = 0;
        for words in set.0.chunks(64) {
            self.work += words.len() + 4;
            for word in words {
                count += (self.live[word.at] & word.bits).count_ones();
            }
            if count >= self.count {
                return self.count;
            }
        }
        self.set = &set.0;
        self.count = count;
        count
    }
}
