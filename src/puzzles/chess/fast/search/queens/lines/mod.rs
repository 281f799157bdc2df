//! Choosing the empty lines, in three stages. Each step tries an open line as empty, and then rejects it.
//!
//! 1. The frame: the outermost empty files and ranks.
//! 2. The other lines of the direction in which the frame is narrow. The budget of [`waste`] rules out more and
//!    more lines of the wide direction, and the choice is dropped when too few are left.
//! 3. The other lines of the wide direction. More of them only add crossings, so a choice whose [`Matching`]
//!    already needs too many queens is dropped with all that extend it.
//!
//! Lines are taken from the outside inwards. The outermost crossings share the fewest diagonals, so a greedy
//! matching in that order is large, and is large early.
//!
//! Only choices that no motion improves are followed. As their keys compare:
//!
//! - the empty files are at least their mirror image, and so are the empty ranks;
//! - on a square, the empty files are at least the empty ranks.
//!
//! If none of these is an equality, every covering with these empty lines is asymmetric and stands for its class.

mod direction;
mod waste;

use super::cells::{FilesAndRanks, Placing, Stop};
use super::layout::LineSet;
use super::matching::{Matching, Sizes};
use super::problem::Queens;
use crate::base::arithmetic::vectorised;
use crate::base::inlined::InlineArray;
use crate::puzzles::chess::derived::Derived;
use crate::puzzles::chess::fast::search::conditions::Conditions;
use crate::search::Flow;
use direction::{Direction, Lines};
use waste::Frame;

const FILES: usize = 0;
const RANKS: usize = 1;

/// The state of the search for empty lines during one slice.
pub struct Choosing<'a, const W: usize> {
    pieces: u32,
    directions: [Direction; 2],
    /// From the second stage on: the frame, and whether it is narrow in files or in ranks.
    frame: Frame,
    narrow: usize,
    /// In the third stage: the empty lines of the narrow direction, the outermost first.
    inwards: Vec<u32>,
    /// Where the slice ran out at each level, the deepest first, with the lines rejected before that.
    stops: Vec<([LineSet; 2], Stop)>,
    placing: Placing<'a, W>,
}

impl<'a, const W: usize> Choosing<'a, W> {
    pub fn new(search: &Queens<W>, placing: Placing<'a, W>) -> Self {
        let Queens { rules, pieces, .. } = search;
        let directions = [
            Direction::new(rules.board.files(), Derived::EmptyFile, rules.goal, *pieces),
            Direction::new(rules.board.ranks(), Derived::EmptyRank, rules.goal, *pieces),
        ];

        Self {
            pieces: *pieces,
            directions,
            frame: Frame::default(),
            narrow: FILES,
            inwards: Vec::new(),
            stops: Vec::new(),
            placing,
        }
    }

    pub fn run(mut self, conditions: &Conditions) -> Flow {
        let [Some(files), Some(ranks)] = self.directions.map(|direction| direction.start(conditions)) else {
            return Flow::Continue(());
        };
        let flow = self.choose_frame([files, ranks]);
        // Each stop lists every line rejected so far, but a cut must name only those rejected at its own level.
        let mut stops = self.stops.into_iter().peekable();
        while let Some((rejected, Stop { tried, taken, untried })) = stops.next() {
            let earlier = stops.peek().map_or([LineSet::NONE; 2], |(rejected, _)| *rejected);
            let lines = [FILES, RANKS].into_iter().flat_map(|axis| {
                rejected[axis]
                    .without(earlier[axis])
                    .iter()
                    .map(move |line| (self.directions[axis].empty_line)(line as i32))
            });
            self.placing.cut(Stop { tried: lines.chain(tried).collect(), taken, untried });
        }
        flow
    }

    /// Stage 1: decides the outermost open line of either direction, until all four sides of the frame are empty
    /// lines.
    fn choose_frame(&mut self, mut lines: [Lines; 2]) -> Flow {
        while self.could_end(lines, FILES) && self.could_end(lines, RANKS) {
            self.placing.slice.charge(30);
            let open_end = [FILES, RANKS].into_iter().find_map(|axis| {
                let mut ends = lines[axis].possible().ends()?.into_iter();
                Some((axis, ends.find(|&end| lines[axis].open.contains(end))?))
            });
            let Some((axis, line)) = open_end else {
                let ends = lines.map_inline(|lines| lines.empty.ends().unwrap_or_default());
                let [width, height] = ends.map(|[low, high]| high - low);
                self.narrow = if width <= height { FILES } else { RANKS };
                self.frame = Frame { narrow: ends[self.narrow], wide: ends[1 - self.narrow] };
                return self.choose_narrow(lines[self.narrow], lines[1 - self.narrow]);
            };
            let mut more = lines;
            more[axis] = self.directions[axis].with(lines[axis], line);
            if self.placing.slice.is_spent() || self.choose_frame(more).is_break() {
                return self.stop_at(lines, axis, line);
            }
            lines[axis].reject(line);
        }
        Flow::Continue(())
    }

    /// Stage 2: decides the lines of the narrow direction.
    #[inline(never)]
    fn choose_narrow(&mut self, mut narrow: Lines, mut wide: Lines) -> Flow {
        vectorised(
            #[inline(always)]
            || {
                let direction = self.directions[self.narrow];
                while self.could_end(self.both(narrow, wide), self.narrow) {
                    self.placing.slice.charge(15 + u64::from(wide.open.len()));
                    let Some(affordable) = self.frame.affordable(self.pieces, &direction, narrow, wide)
                    else {
                        break;
                    };
                    wide.open = affordable;
                    if wide.possible().len() < self.directions[1 - self.narrow].fewest {
                        break;
                    }
                    let Some(line) = narrow.open.outermost(self.frame.narrow) else {
                        self.inwards.clear();
                        for line in narrow.empty.inwards() {
                            self.inwards.push(line);
                        }
                        return self.choose_wide(
                            narrow,
                            wide,
                            Matching::of(wide.empty.inwards(), narrow.empty),
                        );
                    };
                    if self.placing.slice.is_spent()
                        || self.choose_narrow(direction.with(narrow, line), wide).is_break()
                    {
                        return self.stop_at(self.both(narrow, wide), self.narrow, line);
                    }
                    narrow.reject(line);
                }
                Flow::Continue(())
            },
        )
    }

    /// Stage 3: decides the lines of the wide direction. `matching` is a matching of the crossings so far, built
    /// along those lines.
    #[inline(never)]
    fn choose_wide(&mut self, narrow: Lines, mut wide: Lines, matching: Matching) -> Flow {
        vectorised(
            #[inline(always)]
            || {
                let pieces = self.pieces;
                let axis = 1 - self.narrow;
                self.placing.slice.charge(30 + 3 * u64::from(wide.open.len()));
                let sizes =
                    matching.sizes().max(Matching::of(self.inwards.iter().copied(), wide.empty).sizes());
                if sizes.queens_needed() > pieces {
                    return Flow::Continue(());
                }
                wide.open = wide.open.filter(
                    #[inline(always)]
                    |line| matching.with(line, narrow.empty).sizes().queens_needed() <= pieces,
                );
                while self.could_end(self.both(narrow, wide), axis) {
                    let Some(line) = wide.open.outermost(self.frame.wide) else {
                        return self.place_queens(self.both(narrow, wide), sizes);
                    };
                    let more = self.directions[axis].with(wide, line);
                    if self.placing.slice.is_spent()
                        || self.choose_wide(narrow, more, matching.with(line, narrow.empty)).is_break()
                    {
                        return self.stop_at(self.both(narrow, wide), axis, line);
                    }
                    wide.reject(line);
                }
                Flow::Continue(())
            },
        )
    }

    /// The files and the ranks.
    #[inline(always)]
    fn both(&self, narrow: Lines, wide: Lines) -> [Lines; 2] {
        if self.narrow == FILES { [narrow, wide] } else { [wide, narrow] }
    }

    /// Whether one direction can still reach enough empty lines, in a choice that no symmetry improves.
    #[inline(always)]
    fn could_end(&self, lines: [Lines; 2], axis: usize) -> bool {
        let [width, height] = self.directions.map_inline(|direction| direction.side);
        self.directions[axis].could_end(lines[axis])
            && (width != height || lines[FILES].possible().key(width) >= lines[RANKS].empty.key(width))
    }

    #[inline(always)]
    fn place_queens(&mut self, lines: [Lines; 2], matched: Sizes) -> Flow {
        let [files, ranks] = lines.map_inline(|lines| lines.empty);
        let [width, height] = self.directions.map_inline(|direction| direction.side);
        let symmetric = files == files.mirrored(width) || ranks == ranks.mirrored(height) || files == ranks;
        let placed = self.placing.run(FilesAndRanks { files, ranks }, matched, symmetric);
        placed.map_break(|stop| self.stops.push((lines.map(|lines| lines.rejected), stop)))
    }

    #[cold]
    fn stop_at(&mut self, lines: [Lines; 2], axis: usize, line: u32) -> Flow {
        let stop =
            Stop { tried: Vec::new(), taken: (self.directions[axis].empty_line)(line as i32), untried: 1 };
        self.stops.push((lines.map(|lines| lines.rejected), stop));
        Flow::Break(())
    }
}
