//! A partial packing, and the options that could still join it.

use super::sets::{Set, Sets, Word};
use crate::packing::chain::{ChainRule, Loops};
use crate::packing::model::Packing;
use crate::search::Placement;

/// How many empty cells, from the first, are weighed for the next branching.
const HORIZON: usize = 64;

pub struct State<'a> {
    packing: &'a Packing,
    sets: &'a Sets,
    /// The options that overlap nothing, meet every link, have a copy left and are not banned.
    live: Vec<u64>,
    /// What words of `live` were before they changed.
    trail: Vec<Word>,
    /// The empty cells, as a bitset of their places in the order.
    empty: Vec<u64>,
    room: usize,
    /// The area of the copies that must still be placed.
    owed: usize,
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
fn members(Word { at, mut bits }: Word) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (bits != 0).then(|| at * 64 + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        member
    })
}

impl<'a> State<'a> {
    pub fn new(packing: &'a Packing, sets: &'a Sets) -> Self {
        let pieces = &packing.pieces;
        Self {
            packing,
            sets,
            live: all_below(sets.options.len()),
            trail: Vec::new(),
            empty: all_below(packing.board.len()),
            room: packing.board.len(),
            owed: pieces.iter().map(|piece| piece.copies.least as usize * piece.form.area()).sum(),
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

    pub fn is_full(&self) -> bool {
        self.room == 0
    }

    /// Whether the pieces still owed have room, and the chain may yet be one loop if it must.
    pub fn is_viable(&self) -> bool {
        let may_close = |loops: &Loops| loops.may_be_one() && (loops.closed() == 1 || !self.is_full());
        self.owed <= self.room && self.loops.as_ref().is_none_or(may_close)
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) as u64
    }

    pub fn ban(&mut self, option: usize) {
        self.rule_out(&[Word { at: option / 64, bits: 1 << (option % 64) }]);
    }

    #[inline(always)]
    fn rule_out(&mut self, words: &[Word]) {
        let live = &mut self.live[..];
        self.work += 2 * words.len();
        self.trail.extend(words.iter().map(|word| {
            let bits = live[word.at];
            live[word.at] = bits & !word.bits;
            Word { bits, ..*word }
        }));
    }

    /// Makes a live option.
    #[inline(always)]
    pub fn make(&mut self, option: usize) {
        let sets = self.sets;
        let choice = &sets.options[option];
        for &cell in &choice.cells {
            self.rule_out(&sets.on_cell[cell as usize].0);
            self.empty[cell as usize / 64] ^= 1 << (cell % 64);
        }
        for &clash in &choice.clashes {
            self.rule_out(&sets.clashes[clash as usize].0);
        }
        self.room -= choice.cells.len();
        self.owed -= if self.copies_owed(choice.piece) > 0 { choice.cells.len() } else { 0 };
        self.used[choice.piece] += 1;
        if self.used[choice.piece] == self.packing.pieces[choice.piece].copies.most {
            self.rule_out(&sets.of_piece[choice.piece].0);
        }
        if let Some(loops) = &mut self.loops {
            choice.strands.iter().for_each(|&strand| loops.add(strand));
        }
        self.made.push(option);
    }

    fn copies_owed(&self, piece: usize) -> u32 {
        self.packing.pieces[piece].copies.least.saturating_sub(self.used[piece])
    }

    pub fn mark(&self) -> Mark {
        Mark { trail: self.trail.len(), made: self.made.len() }
    }

    /// Takes back everything made or banned since the mark.
    #[inline(always)]
    pub fn rewind(&mut self, mark: Mark) {
        for word in self.trail.drain(mark.trail..).rev() {
            self.live[word.at] = word.bits;
        }
        while self.made.len() > mark.made
            && let Some(option) = self.made.pop()
        {
            let choice = &self.sets.options[option];
            choice.cells.iter().for_each(|&cell| self.empty[cell as usize / 64] ^= 1 << (cell % 64));
            self.room += choice.cells.len();
            self.used[choice.piece] -= 1;
            self.owed += if self.copies_owed(choice.piece) > 0 { choice.cells.len() } else { 0 };
            if let Some(loops) = &mut self.loops {
                choice.strands.iter().for_each(|_| loops.remove());
            }
        }
    }

    /// How many options of a set are live, or some number from `enough` up if there are that many.
    #[inline(always)]
    fn count(&self, set: &Set, enough: u32, work: &mut usize) -> u32 {
        let mut count = 0;
        for words in set.0.chunks(16) {
            *work += words.len() + 2;
            count += words.iter().map(|word| (self.live[word.at] & word.bits).count_ones()).sum::<u32>();
            if count >= enough {
                break;
            }
        }
        count
    }

    /// Appends the live options of the empty cell or owed piece that has fewest. A solution has one of them.
    #[inline(always)]
    pub fn push_fewest_options(&mut self, options: &mut Vec<usize>) {
        let sets = self.sets;
        let empty = self.empty.iter().enumerate().flat_map(|(at, &bits)| members(Word { at, bits }));
        let cells = empty.take(HORIZON).map(|cell| &sets.on_cell[cell]);
        let pieces = sets.of_piece.iter().enumerate().filter(|&(piece, _)| self.copies_owed(piece) > 0);
        let (mut fewest, mut best, mut work) = (u32::MAX, &[][..], self.used.len());
        for set in cells.chain(pieces.map(|(_, set)| set)) {
            let count = self.count(set, fewest, &mut work);
            if count < fewest {
                (fewest, best) = (count, &set.0);
                if count <= 1 {
                    break;
                }
            }
        }
        self.work += work;
        for word in best {
            options.extend(members(Word { bits: word.bits & self.live[word.at], ..*word }));
        }
    }
}
