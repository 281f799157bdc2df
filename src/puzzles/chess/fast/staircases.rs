//! Counts bishops and rooks in polynomial time, by dynamic programming on Ferrers boards ("staircases").
//!
//! Such a piece has two lines, here called its row and its column. Turned by 45° and sorted by length, the
//! diagonals of one colour of a square board make a staircase: each row has all the columns of the one before.
//!
//! ```text
//!   # . # . #       #
//!   . # . # .       #
//!   # . # . #       # # #
//!   . # . # .       # # #
//!   # . # . #       # # # # #
//! ```
//!
//! A covering leaves no cell with both its lines empty. So if some row is the last to be empty, the pieces cover
//! just when each of its columns has one, and so has each later row. That makes a [`Case`] for each row, and one
//! for none. Within a case the rows are filled in order. Every later row meets all the columns met so far, so it
//! matters only how many of those there are of each [`ColumnKind`].

use std::hash::Hash;
use std::ops::AddAssign;

use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::base::arithmetic::Components;
use crate::base::control::{Control, Meter};
use crate::base::error::{Error, Result};
use crate::base::sorting::Arrange;
use crate::geometry::{Cell, Step, Topology};
use crate::model::Symmetry;
use crate::plan::Formula;
use crate::puzzles::chess::goal::Goal;
use crate::puzzles::chess::moves::lines;
use crate::puzzles::chess::one_kind::OneKind;
use crate::puzzles::chess::rules::MAX_MARKED_AREA;
use crate::puzzles::words::{Amount, Range};

/// The most states that a row may pass through. Measured at 200 to 400 bytes each, with the row before.
const MAX_STATES: usize = 2_000_000;

/// A problem whose cells fall into staircases that share no line.
pub struct Staircases {
    goal: Goal,
    amount: Amount,
    /// The lengths of the rows of each, the shortest first.
    stairs: Vec<Vec<u32>>,
}

impl Staircases {
    /// The problem as staircases, if the cells to cover are those where a piece may stand, and their lines nest.
    pub fn of(rules: &OneKind) -> Option<Self> {
        let OneKind { goal, pieces, piece, board, group: _, pins, allowed: _, targets: _, is_split: _ } =
            rules;
        let ways = [("bishop", [(1, 1), (1, -1)]), ("rook", [(0, 1), (1, 0)])];
        let (_, steps) = ways.into_iter().find(|(name, _)| piece.moves_as(name))?;
        let is_plain =
            board.topology() == Topology::Plane && board.box_len() <= MAX_MARKED_AREA && pins.is_empty();
        let targets_stands = || board.cells().all(|cell| rules.is_allowed(cell) == rules.is_target(cell));
        if !is_plain || *goal == Goal::Mixed || !(*goal == Goal::Unguard || targets_stands()) {
            return None;
        }
        let stands: Vec<Cell> = board.cells().filter(|&cell| rules.is_allowed(cell)).collect();
        let lines = steps.map(|(files, ranks)| lines(board, &stands, Step::new(files, ranks)));
        let mut joined = Components::new(board.box_len());
        for line in lines.iter().flatten() {
            joined.join(line.iter().map(|&cell| board.index(cell)));
        }
        let mut parts = FxHashMap::<usize, [Vec<Vec<Cell>>; 2]>::default();
        for (way, lines) in lines.into_iter().enumerate() {
            for line in lines {
                parts.entry(joined.least(board.index(line[0]))).or_default()[way].push(line);
            }
        }
        let mut stairs: Vec<Vec<u32>> = parts.into_values().map(nested_rows).collect::<Option<_>>()?;
        stairs.arrange();
        Some(Self { goal: *goal, amount: *pieces, stairs })
    }

    /// A bound on the optimum.
    pub fn best_conceivable(&self) -> u32 {
        let ends = self.stairs.iter().map(|rows| self.conceivable(rows));
        ends.map(|ends| if self.amount == Amount::Most { ends.most } else { ends.least }).sum()
    }

    /// Bounds on the number of pieces in a solution on one staircase.
    fn conceivable(&self, rows: &[u32]) -> Range {
        let needs = Case::all(self.goal, rows).map(|case| case.pieces_needed(State::default(), 0, 0));
        let most = if self.goal.is_independent() {
            rows.iter().fold(0, |placed, &length| length.min(placed + 1))
        } else {
            rows.iter().sum()
        };
        Range { least: needs.min().unwrap_or(0), most }
    }

    /// The solutions with this many pieces, or with as many as the problem allows.
    pub fn total(&self, pieces: Option<u32>, control: &Control) -> Result<BigUint> {
        let wanted = pieces.map_or(self.amount.range(), Range::exactly);
        // With no upper limit, all numbers that are enough are as good as the least.
        let enough = wanted.last_end();
        let all = self.stairs.iter().fold(Range::NONE, |all, rows| all + self.conceivable(rows));
        let meter = Meter::new(control, self.stairs.iter().map(|rows| rows.len() as u64 + 1).sum());
        let mut product = FxHashMap::from_iter([(0, BigUint::from(1u32))]);
        for alike in self.stairs.chunk_by(Vec::eq) {
            let own = self.conceivable(&alike[0]);
            let share = Range {
                least: wanted.least.saturating_sub(all.most - own.most),
                most: wanted.most.saturating_sub(all.least - own.least),
            };
            let mut counts = FxHashMap::default();
            for case in Case::all(self.goal, &alike[0]) {
                for (state, ways) in case.fill(share, enough, &meter)? {
                    add(&mut counts, state.pieces, ways);
                }
                meter.advance(alike.len() as u64)?;
            }
            for _ in alike {
                for (before, ways) in std::mem::take(&mut product) {
                    meter.check()?;
                    for (more, count) in counts.iter().filter(|&(more, _)| before + more <= wanted.most) {
                        add(&mut product, enough.min(before + more), &ways * count);
                    }
                }
            }
        }
        Ok(product.into_iter().filter(|&(pieces, _)| pieces >= wanted.least).map(|(_, ways)| ways).sum())
    }
}

/// Takes the direction with fewer lines as the rows, and returns their lengths, shortest first. Returns `None` unless
/// they form a staircase, in which a row of k cells meets the k longest columns.
fn nested_rows(mut lines: [Vec<Vec<Cell>>; 2]) -> Option<Vec<u32>> {
    lines.arrange_by_key(Vec::len);
    for lines in lines.iter_mut() {
        lines.arrange_by_key(Vec::len);
    }
    let [rows, columns] = lines;
    let longest_first = columns.iter().rev().enumerate();
    let places: FxHashMap<Cell, usize> =
        longest_first.flat_map(|(place, column)| column.iter().map(move |&cell| (cell, place))).collect();
    let is_nested = rows.iter().all(|row| row.iter().all(|cell| places[cell] < row.len()));
    is_nested.then(|| rows.iter().map(|row| row.len() as u32).collect())
}

fn add<K: Hash + Eq>(counts: &mut FxHashMap<K, BigUint>, key: K, ways: BigUint) {
    counts.entry(key).or_default().add_assign(ways);
}

/// What a column still means for the count. A row's pieces go on the kinds in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ColumnKind {
    /// Nothing: it may take more pieces or none.
    Settled,
    /// Its one piece is unguarded, and must not stay so.
    Lonely,
    /// It is empty, and must not stay so.
    Needy,
    /// It is empty, and may stay so.
    Spare,
}

/// What the present row holds.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Row {
    #[default]
    Empty,
    /// One piece, in a column that was empty.
    Unguarded,
    Guarded,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    pieces: u32,
    /// The columns of each kind. The rest are settled.
    lonely: u32,
    needy: u32,
    spare: u32,
    row: Row,
}

/// The solutions on one staircase that have the same last empty row.
struct Case<'a> {
    goal: Goal,
    rows: &'a [u32],
    /// The rows from this one on need a piece. The one before it is empty, unless nothing need be covered.
    first_needy_row: usize,
    /// So many of the first columns need a piece.
    needy_columns: u32,
}

impl<'a> Case<'a> {
    fn all(goal: Goal, rows: &'a [u32]) -> impl Iterator<Item = Self> {
        let covers = goal != Goal::Unguard;
        (if covers { 0 } else { rows.len() }..=rows.len()).map(move |first_needy_row| {
            let needy_columns = if covers && first_needy_row > 0 { rows[first_needy_row - 1] } else { 0 };
            Self { goal, rows, first_needy_row, needy_columns }
        })
    }

    /// The ways to each state after the last row, leaving out those that cannot have a `wanted` number of pieces.
    fn fill(&self, wanted: Range, enough: u32, meter: &Meter) -> Result<FxHashMap<State, BigUint>> {
        let mut states = FxHashMap::from_iter([(State::default(), BigUint::from(1u32))]);
        let mut met = 0;
        let mut cells_left = self.rows.iter().sum::<u32>();
        for (row, &length) in self.rows.iter().enumerate() {
            let is_affordable =
                |state: State| state.pieces + self.pieces_needed(state, row + 1, length) <= wanted.most;
            states = states
                .into_iter()
                .map(|(state, ways)| (self.with_new_columns(state, met, length), ways))
                .collect();
            let is_kept_empty = self.goal != Goal::Unguard && row + 1 == self.first_needy_row;
            for &kind in if is_kept_empty { &[] } else { self.kinds() } {
                for (before, mut ways) in std::mem::take(&mut states) {
                    meter.check()?;
                    let columns = before.columns(kind, length);
                    // A piece lowers the number still needed by at most one. So once there are too many, more cannot
                    // help.
                    for pieces in 0..=columns {
                        let Some(after) =
                            self.with_pieces(before, kind, pieces).filter(|&after| is_affordable(after))
                        else {
                            break;
                        };
                        let more = &ways * (columns - pieces) / (pieces + 1);
                        add(&mut states, State { pieces: after.pieces.min(enough), ..after }, ways);
                        ways = more;
                    }
                    if states.len() > MAX_STATES {
                        return Err(Error::TooLarge(format!(
                            "with so many pieces, the count by lines passes its limit of {MAX_STATES} states"
                        )));
                    }
                }
            }
            met = length;
            cells_left -= length;
            for (state, ways) in std::mem::take(&mut states) {
                let is_lonely = state.row == Row::Unguarded && self.goal == Goal::Dominate;
                let ended = State { lonely: state.lonely + u32::from(is_lonely), row: Row::Empty, ..state };
                let is_right = state.row != Row::Empty || row < self.first_needy_row;
                if is_right && is_affordable(ended) && state.pieces + cells_left >= wanted.least {
                    add(&mut states, ended, ways);
                }
            }
        }
        states.retain(|state, _| state.needy + state.lonely == 0);
        Ok(states)
    }

    /// The kinds of column that can take a piece.
    fn kinds(&self) -> &'static [ColumnKind] {
        match self.goal {
            Goal::Span | Goal::Unguard => &[ColumnKind::Needy, ColumnKind::Spare],
            Goal::Dominate => {
                &[ColumnKind::Settled, ColumnKind::Lonely, ColumnKind::Needy, ColumnKind::Spare]
            }
            Goal::Cover | Goal::Mixed => &[ColumnKind::Settled, ColumnKind::Needy],
        }
    }

    /// The state when the columns met grow from `met` to `length`. To a mere covering, a spare column is settled.
    fn with_new_columns(&self, state: State, met: u32, length: u32) -> State {
        let needy = self.needy_columns.clamp(met, length) - met;
        let spare = if self.goal == Goal::Cover { 0 } else { length - met - needy };
        State { needy: state.needy + needy, spare: state.spare + spare, ..state }
    }

    /// The state with so many more pieces in the row, all on one kind of column, if the goal allows that.
    fn with_pieces(&self, mut state: State, kind: ColumnKind, pieces: u32) -> Option<State> {
        state.pieces += pieces;
        match kind {
            ColumnKind::Settled => {}
            ColumnKind::Lonely => state.lonely -= pieces,
            ColumnKind::Needy => state.needy -= pieces,
            ColumnKind::Spare => state.spare -= pieces,
        }
        state.row = match (state.row, pieces, kind) {
            (row, 0, _) => row,
            (Row::Empty, 1, ColumnKind::Needy | ColumnKind::Spare) => Row::Unguarded,
            _ => Row::Guarded,
        };
        (state.row != Row::Guarded || !self.goal.is_independent()).then_some(state)
    }

    /// A lower bound on the pieces still to come, when `met` columns have been met and the rows from `next` not begun.
    ///
    /// A piece serves one row and one column. To dominate, let a line that is empty and needs a piece weigh 2, and a
    /// lonely column 1. Then s new pieces that their lines connect lie on at most s + 1 lines, which weigh at most 3s
    /// if s is 2 or more. One by itself must be guarded by an earlier piece, so its lines weigh at most 2 + 1.
    fn pieces_needed(&self, state: State, next: usize, met: u32) -> u32 {
        let rows = (self.rows.len() - next.max(self.first_needy_row)) as u32;
        let columns = state.needy + self.needy_columns.saturating_sub(met);
        let weight = if self.goal == Goal::Dominate { 2 * (rows + columns) + state.lonely } else { 0 };
        rows.max(columns + state.lonely).max(weight.div_ceil(3))
    }
}

impl State {
    /// The columns of one kind, in a row of this length. The settled ones are asked for before the row has a piece.
    fn columns(self, kind: ColumnKind, length: u32) -> u32 {
        match kind {
            ColumnKind::Settled => length - self.lonely - self.needy - self.spare,
            ColumnKind::Lonely => self.lonely,
            ColumnKind::Needy => self.needy,
            ColumnKind::Spare => self.spare,
        }
    }
}

/// Finding the staircases takes a look at every cell, so it is left until they are asked for.
pub struct StaircaseFormula {
    rules: Arc<OneKind>,
    staircases: OnceLock<Option<Staircases>>,
}

impl StaircaseFormula {
    pub fn new(rules: Arc<OneKind>) -> Self {
        Self { rules, staircases: OnceLock::new() }
    }

    fn staircases(&self) -> Option<&Staircases> {
        self.staircases.get_or_init(|| Staircases::of(&self.rules)).as_ref()
    }
}

impl Formula for StaircaseFormula {
    fn fixed(&self, subgroup: &Symmetry, pieces: Option<u32>, control: &Control) -> Result<Option<BigUint>> {
        if subgroup.order() > 1 {
            return Ok(None);
        }
        self.staircases().map(|staircases| staircases.total(pieces, control)).transpose()
    }

    fn bound(&self) -> Option<u32> {
        self.staircases().map(Staircases::best_conceivable)
    }
}
