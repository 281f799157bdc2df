//! Small changes to a problem, as the explorer makes them.

use super::kinds::kinds;
use super::print::shape_word;
use super::{Problem, labels, values};
use crate::base::error::{Error, Result};
use crate::base::sorting::{Arrange, distinct};
use crate::geometry::{Board, Cell, CellSet, CellTerm, Shape};
use crate::model::Placement;
use crate::puzzles::words::{
    Amount, Argument, COVERED, CYLINDER, GAPS, GUARDED, Kind, Phrase, PlacedTile, Range, Setting, TORUS,
    Takes, VERSUS, Value, WITHOUT, Word,
};
use crate::puzzles::{Counted, Notation};

/// The topologies, in the order in which they are stepped through.
const GLUINGS: [Option<&str>; 3] = [None, Some(CYLINDER.name()), Some(TORUS.name())];

const SIDES: [Field; 3] = [Field::Files, Field::Ranks, Field::Layers];

/// The fields that are the amounts after words.
static AMOUNTS: [(Field, &Word); 3] =
    [(Field::Gaps, &GAPS), (Field::Guarded, &GUARDED), (Field::Covered, &COVERED)];

/// A part of a problem that can be stepped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// All the sides at once.
    Size,
    Files,
    Ranks,
    Layers,
    /// The word before the board: the chess piece, or the set of a packing.
    Piece,
    Goal,
    /// K. Stepping down from 1 gives the goal's own optimum, then `any`, and then the opposite optimum.
    Pieces,
    /// Stepping down from no gaps gives `any`, and then `fewest`.
    Gaps,
    /// Stepping down from 0 removes the rule.
    Guarded,
    Covered,
    Topology,
    /// On a calendar, the month and the day that are left out.
    Date,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Moves a field on by so many values, or back.
    Step(Field, i32),
    /// Sets K, or with `None` asks for the optimum.
    Pieces(Option<Amount>),
    /// Cuts a hole, or fills it.
    Hole(Cell),
    /// Pins a piece, or takes it away.
    Pin(Cell),
}

impl Problem {
    /// The fields that this problem has, each with its value in words.
    pub(crate) fn fields(&self) -> Vec<(Field, String)> {
        let Phrase { kind, pieces, argument, rival, setting: Some(setting), .. } = &self.0.phrase else {
            return Vec::new();
        };
        let mut fields = Vec::from_iter(
            labels::date(setting).map(|date| (Field::Date, labels::labels_of(date).join(" "))),
        );
        if !matches!(setting.shape, Shape::Drawn { .. }) {
            fields.push((Field::Size, shape_word(&setting.shape)));
        }
        if let Shape::Rectangle { .. } | Shape::Box(_) = setting.shape {
            fields.extend(SIDES.into_iter().zip(setting.shape.sides().iter().map(u64::to_string)));
        }
        if matches!(kind.argument, Some(Argument::Name { .. })) {
            let rival = rival.as_ref().map(|rival| format!(" {VERSUS} {rival}")).unwrap_or_default();
            fields.push((Field::Piece, format!("{argument}{rival}")));
        }
        if goals(kind).len() > 1 {
            fields.push((Field::Goal, kind.verbs[0].into()));
        }
        if let Some(optimum) = kind.optimum {
            let is_implied =
                self.family().facts().counted == Counted::Pieces && self.family().size().is_optimum();
            let pieces = pieces.or(is_implied.then_some(optimum));
            fields.push((Field::Pieces, pieces.map_or("as listed".into(), |pieces| pieces.to_string())));
        }
        for (field, word) in AMOUNTS.into_iter().filter(|(_, word)| kind.word(word.name()).is_some()) {
            let unsaid = if word.takes == Takes::Range || kind.optimum == Some(Amount::Most) {
                "free"
            } else {
                "none"
            };
            fields.push((field, setting.amount(word).map_or(unsaid.into(), |amount| amount.to_string())));
        }
        if setting.can_be_glued() {
            fields.push((Field::Topology, gluing(setting).unwrap_or("plane").into()));
        }
        fields
    }

    /// Whether a piece can be pinned by naming its cell.
    pub(crate) fn can_pin(&self) -> bool {
        pin_word(self.0.phrase.kind).is_some()
    }

    /// The problem with these pieces already placed, besides any that it has. Its placements keep their numbers.
    pub(crate) fn with_pieces(&self, placements: &[Placement]) -> Result<Self> {
        let family = self.family();
        let mut phrase = self.0.phrase.clone();
        let no_word = || Error::invalid(format!("{} has no pieces to place", phrase.kind.noun));
        let word = phrase.kind.word("with").ok_or_else(no_word)?;
        let mut setting = phrase.setting()?.clone();
        let cells = |&placement: &Placement| family.cells(placement);
        if placements.iter().flat_map(cells).next().is_none() {
            return Ok(self.clone());
        }
        let value = if self.pins_by_cell(word) {
            let mut all = setting.cells(word, &setting.board()?)?.unwrap_or_default();
            all.extend(placements.iter().flat_map(cells));
            Value::Cells(CellSet(distinct(all).into_iter().map(CellTerm::Cell).collect()))
        } else {
            let mut all = setting.tiles(word, &setting.board()?)?.to_vec();
            let read = if word.takes == Takes::Moves { values::moves } else { values::tiles };
            all.extend(read(&family.write(Notation::Line, placements).replace(' ', ","))?);
            Value::Tiles(distinct(all))
        };
        setting.words.insert(word.name(), value);
        phrase.setting = Some(setting);
        Self::of(phrase, self.0.files.clone())
    }

    /// The problem after one change. Named cells and tiles that a smaller board loses are dropped.
    pub(crate) fn edited(&self, edit: Edit) -> Result<Self> {
        let mut phrase = self.0.phrase.clone();
        let kind = phrase.kind;
        let mut setting = phrase.setting()?.clone();
        match (edit, &kind.argument, pin_word(kind)) {
            (Edit::Step(field @ (Field::Size | Field::Files | Field::Ranks | Field::Layers), by), ..) => {
                resize(&mut setting, field, by)?
            }
            (Edit::Step(Field::Date, by), ..) if labels::step_date(&mut setting, by).is_some() => {}
            (Edit::Step(Field::Topology, by), ..) => {
                let next = cycle(&GLUINGS, &gluing(&setting), by);
                setting.words.retain(|&word, _| !GLUINGS.contains(&Some(word)));
                setting.words.extend(next.map(|word| (word, Value::Nothing)));
            }
            (Edit::Step(Field::Piece, by), Some(Argument::Name { steps, .. }), _) => {
                phrase.argument = cycle(&steps(setting.lattice), &phrase.argument, by);
                setting.words.retain(|_, value| !matches!(value, Value::Tiles(_)));
            }
            (Edit::Step(Field::Goal, by), ..) if goals(kind).len() > 1 => {
                phrase.kind = cycle(&goals(kind), &kind, by)
            }
            (Edit::Step(Field::Pieces, by), ..) if kind.optimum.is_some() => {
                let other = if kind.optimum == Some(Amount::Most) { Amount::Fewest } else { Amount::Most };
                phrase.pieces = stepped(phrase.pieces.filter(|&own| Some(own) != kind.optimum), by, other);
            }
            (Edit::Step(field, by), ..)
                if let Some((_, word)) =
                    AMOUNTS.iter().find(|(own, word)| *own == field && kind.word(word.name()).is_some()) =>
            {
                let amount = match (word.takes, setting.amount(word)) {
                    (Takes::Range, None) => (by > 0).then(|| Amount::exactly(by as u32 - 1)),
                    (Takes::Range, Some(own)) => {
                        own.range().least.checked_add_signed(by).map(Amount::exactly)
                    }
                    (_, own) => stepped(own, by, Amount::Fewest),
                };
                setting.words.remove(word.name());
                setting.words.extend(amount.map(|amount| (word.name(), Value::Amount(amount))));
            }
            (Edit::Pieces(wanted), ..) if kind.optimum.is_some() => phrase.pieces = wanted,
            (Edit::Pin(cell), _, Some(word)) if self.pins_by_cell(word) => {
                toggle(word, cell, &setting.board()?, &mut setting)?
            }
            (Edit::Pin(cell), _, Some(word)) => self.pin_next_kind(word, cell, &mut setting)?,
            (Edit::Hole(cell), ..) => toggle(&WITHOUT, cell, &setting.outline()?, &mut setting)?,
            _ => return Err(Error::invalid(format!("that change does not apply to {}", kind.noun))),
        }
        if !matches!(edit, Edit::Pin(_)) {
            let board = setting.board()?;
            for word in kind.words.iter() {
                confine(word, &board, &mut setting);
            }
        }
        Self::of(Phrase { setting: Some(setting), ..phrase }, self.0.files.clone())
    }

    /// The problem that asks for this number where this one asks for the fewest or the most, such as
    /// `cover 135 knight 30x30` for `cover knight 30x30`. A problem with no optimum is returned as it is.
    ///
    /// The two may number their placements differently, and may have different groups.
    pub(crate) fn with_optimum(&self, number: u32) -> Result<Self> {
        self.with_optimum_among(Range::exactly(number))
    }

    /// The same for any number in a range, such as `cover 0..135 knight 30x30`.
    pub(crate) fn with_optimum_among(&self, numbers: Range) -> Result<Self> {
        if !self.family().size().is_optimum() {
            return Ok(self.clone());
        }
        let mut phrase = self.0.phrase.clone();
        if let Some(setting) = &mut phrase.setting
            && setting.amount(&GAPS).is_some_and(Amount::is_optimum)
        {
            setting.words.insert(GAPS.name(), Value::Amount(Amount::Range(numbers)));
        } else if let Some(fix_optimum) = phrase.kind.fix_optimum {
            fix_optimum(&mut phrase, numbers, &mut self.0.files.clone())?;
        }
        let problem = Self::of(phrase.clone(), self.0.files.clone())?;
        if !problem.family().size().is_optimum() {
            return Ok(problem);
        }
        // An army with open copies and no K asks for an optimum of its own, unless K is `any`.
        phrase.pieces = Some(Amount::Range(Range::ANY));
        Self::of(phrase, self.0.files.clone())
    }

    /// For chess, a problem to turn to if this one has no solution: the same with the fewest gaps, or the most pieces.
    pub(crate) fn nearest_miss(&self) -> Option<Self> {
        let mut phrase = self.0.phrase.clone();
        if phrase.kind.optimum? == Amount::Most {
            if matches!(phrase.pieces, None | Some(Amount::Most)) {
                return None;
            }
            phrase.pieces = None;
        } else {
            if self.family().size().is_optimum() {
                phrase.pieces = Some(Amount::Range(Range::ANY));
            }
            phrase.setting.as_mut()?.words.insert(GAPS.name(), Value::Amount(Amount::Fewest));
        }
        if phrase == self.0.phrase {
            return None;
        }
        // Gaps are no help if, say, the pieces do not fit on the board.
        let nearest = Self::of(phrase, self.0.files.clone()).ok()?;
        nearest.family().obstacle().is_none().then_some(nearest)
    }

    fn kinds_of_piece(&self) -> Vec<String> {
        let tray = self.family().playable().map(|rules| rules.tray()).unwrap_or_default();
        tray.into_iter().map(|piece| piece.name).collect()
    }

    /// Whether the pieces after this word need no names, and have none.
    fn pins_by_cell(&self, word: &Word) -> bool {
        let value = self.0.phrase.setting.as_ref().and_then(|setting| setting.words.get(word.name()));
        word.takes == Takes::Men
            && !matches!(value, Some(Value::Tiles(_)))
            && self.kinds_of_piece().len() == 1
    }

    /// Cycles the pin on a cell: from none to the first kind of piece, through the other kinds, and back to none.
    fn pin_next_kind(&self, word: &Word, cell: Cell, setting: &mut Setting) -> Result<()> {
        let mut pins = setting.tiles(word, &setting.board()?)?.to_vec();
        let pinned = self.family().picture(&[]).men.into_iter().find(|man| man.cell == cell);
        let next = self.kinds_of_piece().into_iter().nth(pinned.map_or(0, |man| man.kind + 1));
        pins.retain(|pin| pin.cells != [cell]);
        pins.extend(next.map(|name| PlacedTile { label: Some(name), cells: vec![cell] }));
        pins.arrange();
        setting.words.remove(word.name());
        if !pins.is_empty() {
            setting.words.insert(word.name(), Value::Tiles(pins));
        }
        Ok(())
    }
}

/// Moves `by` places along the sequence: `optimum`, `any`, no amount, 1, 2, 3 and so on.
fn stepped(amount: Option<Amount>, by: i32, optimum: Amount) -> Option<Amount> {
    let place = match amount {
        None => 0,
        Some(Amount::Range(Range::ANY)) => -1,
        Some(Amount::Range(range)) => i64::from(range.least),
        Some(Amount::Fewest | Amount::Most) => -2,
    };
    match place + i64::from(by) {
        ..=-2 => Some(optimum),
        -1 => Some(Amount::Range(Range::ANY)),
        0 => None,
        number => Some(Amount::exactly(number.min(u32::MAX.into()) as u32)),
    }
}

/// The kinds that differ from this one only in their verbs.
fn goals(kind: &Kind) -> Vec<&'static Kind> {
    kinds().filter(|other| other.noun == kind.noun && other.extension == kind.extension).collect()
}

fn pin_word(kind: &Kind) -> Option<&'static Word> {
    kind.word("with").filter(|word| word.takes == Takes::Men)
}

fn gluing(setting: &Setting) -> Option<&'static str> {
    GLUINGS.into_iter().flatten().find(|word| setting.words.contains_key(word))
}

/// The value so many places on from `current`, or an end of the list if that is not in it.
fn cycle<T: Clone + PartialEq>(values: &[T], current: &T, by: i32) -> T {
    let at = values.iter().position(|value| value == current).map_or(-i64::from(by > 0), |at| at as i64);
    values[(at + i64::from(by)).rem_euclid(values.len() as i64) as usize].clone()
}

fn resize(setting: &mut Setting, field: Field, by: i32) -> Result<()> {
    if let Shape::Drawn { .. } = setting.shape {
        return Err(Error::invalid("a drawn board cannot be resized"));
    }
    let is_stepped = |at: usize| field == Field::Size || field == SIDES[at];
    setting.shape = setting
        .shape
        .resized(|at, side| if is_stepped(at) { side.saturating_add_signed(by.into()) } else { side });
    setting.labels.clear();
    confine(&WITHOUT, &setting.outline()?, setting);
    Ok(())
}

/// Drops the cells and tiles after a word that are off the board, and drops the word too if none is left.
fn confine(word: &Word, board: &Board, setting: &mut Setting) {
    let is_empty = match setting.words.get_mut(word.name()) {
        Some(Value::Cells(CellSet(terms))) => {
            terms.retain(|term| match *term {
                CellTerm::Cell(cell) => board.contains(cell),
                CellTerm::Box([_, high]) => board.in_box(high),
                _ => true,
            });
            terms.is_empty()
        }
        Some(Value::Tiles(tiles)) => {
            tiles.retain(|tile| tile.cells.iter().all(|&cell| board.contains(cell)));
            tiles.is_empty()
        }
        _ => false,
    };
    if is_empty {
        setting.words.remove(word.name());
    }
}

/// Adds one cell to a word's, or removes it. A word such as `border` is spelt out only if it must lose the cell.
fn toggle(word: &Word, cell: Cell, board: &Board, setting: &mut Setting) -> Result<()> {
    let mut set = if let Some(Value::Cells(set)) = setting.words.remove(word.name()) {
        set
    } else {
        CellSet::default()
    };
    if set.cells(word.name(), board)?.contains(&cell) {
        set.0.retain(|term| *term != CellTerm::Cell(cell));
        let rest = set.cells(word.name(), board)?;
        if rest.contains(&cell) {
            set.0 = rest.into_iter().filter(|&other| other != cell).map(CellTerm::Cell).collect();
        }
    } else {
        set.0.push(CellTerm::Cell(cell));
        set.0.arrange_by(Ord::cmp);
    }
    if !set.0.is_empty() {
        setting.words.insert(word.name(), Value::Cells(set));
    }
    Ok(())
}
