//! What a family of problems gives the rest of the program.

use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;

use crate::board::{Board, Cell, Form, Man, Picture};
use crate::error::{Error, Result};
use crate::model::{Bound, Logic, Matrix};
use crate::search::{Census, Control, Fact, Placement, Tag};
use crate::solve::{Size, Solvable};

/// One problem, and how its solutions are drawn, written and read.
pub trait Family: Solvable {
    /// `None` for a problem with no geometry.
    fn board(&self) -> Option<&Board>;

    fn medium(&self) -> Medium;

    /// What its solutions' traces are called, in the plural, if they leave any. It is a JSON key.
    fn traces(&self) -> Option<&'static str> {
        None
    }

    /// Lines of statistics to go with the exact total, however it was found. They must be quick.
    fn facts(&self, _total: &BigUint) -> Vec<Fact> {
        Vec::new()
    }

    /// A source of exactly uniform solutions, if the family has a quicker one than searching.
    fn sampler(&self, _control: &Control) -> Result<Option<Box<dyn Sampler>>> {
        Ok(None)
    }

    /// In how many stages a uniform solution can be seen to grow. It is 0 if there is no such way to make one.
    fn stages(&self) -> u32 {
        0
    }

    /// A solution after so many of its stages, from 1. The same generator gives the stages of the same solution.
    fn grown(&self, _stage: u32, _rng: &mut ChaCha8Rng, _control: &Control) -> Result<Picture> {
        Ok(self.picture(&[]))
    }

    /// How often each possible placement is used, if that is known without searching.
    fn shares(&self, _control: &Control) -> Result<Option<Vec<(Placement, Share)>>> {
        Ok(None)
    }

    /// The cells that a placement lies on.
    fn cells(&self, placement: Placement) -> Vec<Cell>;

    /// The cell that a placement keeps empty, if it is a gap.
    fn gap(&self, _placement: Placement) -> Option<Cell> {
        None
    }

    /// Whether the model has a placement for each gap.
    fn places_gaps(&self) -> bool {
        true
    }

    /// A solution's gaps, in order.
    fn gaps(&self, placements: &[Placement]) -> Vec<Cell> {
        marked_gaps(self, placements)
    }

    /// How many pieces a solution with these placements has.
    fn pieces(&self, placements: &[Placement]) -> u32 {
        placements.iter().filter(|&&placement| self.gap(placement).is_none()).count() as u32
    }

    /// What [`Solvable::size`] is a number of, in the plural.
    fn counted(&self) -> &'static str {
        "pieces"
    }

    /// Whether the fewest or the most is asked for. Unlike [`Solvable::size`], it is quick on any board.
    fn asks_for_optimum(&self) -> bool {
        self.size().is_optimum()
    }

    /// What [`Solvable::size`] counts, for a solution.
    fn cost(&self, placements: &[Placement]) -> u32 {
        if self.counted() == "gaps" { self.gaps(placements).len() as u32 } else { self.pieces(placements) }
    }

    /// The number of pieces in every solution of that size, if they plainly all have the same.
    fn same_pieces(&self, size: Option<u32>) -> Option<u32> {
        if self.counted() == "pieces" { size } else { None }
    }

    /// No rule ties cells that lie further apart than this, and a strip this long can break any range. It proves recurrences.
    fn reach(&self) -> Option<u32> {
        None
    }

    /// Whether the rules ask for a piece or a gap, even of a board with no cells.
    fn needs_something(&self) -> bool {
        false
    }

    /// The cells that the man on a cell guards, among some that are in order. On an empty cell, one of the first kind stands in.
    fn guards(&self, _men: &[Man], _cell: Cell) -> Vec<Cell> {
        Vec::new()
    }

    /// Whether black and white are two sides, and not guarded and unguarded pieces.
    fn has_sides(&self) -> bool {
        false
    }

    /// A solution, a partial position in any order, or with no placements the bare problem.
    fn picture(&self, placements: &[Placement]) -> Picture;

    /// `None` if its pieces cannot be put down by hand.
    fn playable(&self) -> Option<&dyn Playable> {
        None
    }

    /// The notations that [`Family::write`] knows for this problem.
    fn notations(&self) -> &'static [Notation] {
        &[Notation::Line]
    }

    /// A solution just as it lies, on one line, in one of [`Family::notations`].
    fn write(&self, notation: Notation, placements: &[Placement]) -> String;

    /// Reads an arrangement and judges it. Fails if the text is unreadable or names a cell off the board.
    fn check(&self, text: &str) -> Result<Verdict>;

    /// The problem as an exact cover with the same total, apart from what it leaves out. Any optimum is left free.
    fn encode(&self) -> Result<Encoding>;

    /// Requires what the model's side rule asks of a solution, or fails with the name of a rule that logic cannot
    /// state. It is asked only of a side rule that turns some solutions down.
    fn state_side_rule(&self, _logic: &mut dyn Logic) -> Result<(), &'static str> {
        Err("a rule that only a search can follow")
    }
}

/// The gaps that are among some placements, in order.
pub fn marked_gaps(family: &(impl Family + ?Sized), placements: &[Placement]) -> Vec<Cell> {
    let mut gaps: Vec<Cell> = placements.iter().filter_map(|&placement| family.gap(placement)).collect();
    gaps.sort_unstable();
    gaps
}

/// What a family adds to the rules of play that all share: pieces lie on the board, apart, while they last.
pub trait Playable {
    fn tray(&self) -> Vec<TrayPiece>;

    /// The placement of a piece of the tray that is laid on the board in one of its poses.
    fn placement_of(&self, piece: usize, laid: &Form) -> Option<Placement>;

    /// A rule that these placements break, with any after `with`, whatever is added to them. They do not overlap.
    fn objection(&self, _placements: &[Placement]) -> Option<Fault> {
        None
    }
}

/// A kind of piece that a player may put down.
pub struct TrayPiece {
    /// This is users' text.
    pub name: String,
    pub look: Look,
    /// The most that a solution may have, or `u32::MAX`.
    pub copies: u32,
    /// The ways that it may lie. There is at least one.
    pub poses: Vec<Form>,
}

#[derive(Clone, Copy)]
pub enum Look {
    /// Of this [`crate::board::Tile::kind`].
    Tile(u32),
    Man(Man),
}

impl TrayPiece {
    /// The pose that takes the fewest ranks.
    pub fn flat(&self) -> &Form {
        self.poses.iter().min_by_key(|pose| pose.size().ranks).expect("a piece has a pose")
    }
}

/// What a solution is made of, which settles how it is described.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// Pieces that stand on one cell each, and guard others.
    Men,
    /// Tiles that are all alike, and what one is called.
    Tiles(&'static str),
    NamedTiles,
    /// Lines of text, with no board.
    Lines,
}

/// Draws solutions, each equally likely, the same on every machine for the same generator.
pub trait Sampler: Send + Sync {
    /// The problem must have a solution.
    fn draw(&self, rng: &mut ChaCha8Rng, control: &Control) -> Result<Vec<Placement>>;
}

/// The share of all solutions that use something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Share {
    Never,
    /// Strictly between never and always, though it may round to 0 or 1.
    Some(f64),
    Always,
}

impl Share {
    /// From 0 to 1.
    pub const fn fraction(self) -> f64 {
        match self {
            Self::Never => 0.0,
            Self::Some(share) => share,
            Self::Always => 1.0,
        }
    }
}

/// A way to write a solution on one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Line,
    Fen,
    Jelliss,
}

/// A problem as an exact cover.
pub struct Encoding {
    pub matrix: Matrix,
    /// A rule that the matrix does not state, such as `a chain's single loop`.
    pub left_out: Option<&'static str>,
}

impl Encoding {
    /// An option for each choice of a problem's model, known by an item of its own. Sums with weights are left out.
    pub fn of_model(problem: &dyn Solvable) -> Result<Self> {
        let (size, model) = (problem.size(), problem.model(None)?);
        let is_linear = model.is_linear();
        let range = if let Size::Exactly(pieces) = size { [pieces; 2] } else { [0, u32::MAX] };
        let mut system = model.system.costing(range[0], range[1]);
        let all = system.constraints.len();
        system
            .constraints
            .retain(|rule| rule.bound == Bound::Agree || rule.terms.iter().all(|term| term.value == 1));
        let is_whole = is_linear && system.constraints.len() == all;
        let left_out = (!is_whole).then_some("blocking, 'mixed', equal sides or a count of guards");
        let name = |placement| problem.placement_name(placement).replace(':', "@");
        let matrix =
            system.named_matrix(Some(&name)).ok_or_else(|| Error::Internal("a weight is left".into()))?;
        Ok(Self { matrix, left_out })
    }
}

/// What is found on checking an arrangement.
pub struct Verdict {
    /// The arrangement as it was read.
    pub picture: Picture,
    pub outcome: Outcome,
}

#[derive(Clone)]
pub enum Outcome {
    Solves { placements: Vec<Placement>, tag: Option<Tag> },
    Fails(Vec<Fault>),
}

/// One rule that an arrangement breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub cause: String,
    pub cells: Vec<Cell>,
}

impl Fault {
    /// The fault of a tiling that does not have the tiles on these cells, unless there are none.
    pub fn of_missing_pins(cells: Vec<Cell>) -> Option<Self> {
        (!cells.is_empty())
            .then(|| Self { cause: "it does not have all the tiles after 'with'".into(), cells })
    }
}

impl Verdict {
    /// A solution if there are no faults, and otherwise the picture with the faults marked on it.
    pub fn of(
        mut picture: Picture,
        faults: Vec<Fault>,
        placements: Vec<Placement>,
        tag: Option<Tag>,
    ) -> Self {
        picture.faults = faults.iter().flat_map(|fault| fault.cells.iter().copied()).collect();
        picture.faults.sort_unstable();
        picture.faults.dedup();
        Self {
            picture,
            outcome: if faults.is_empty() {
                Outcome::Solves { placements, tag }
            } else {
                Outcome::Fails(faults)
            },
        }
    }
}

impl dyn Family + '_ {
    /// A census's number as a chess problem's pieces, and as an optimum.
    pub fn pieces_and_optimum(&self, census: &Census) -> [Option<u32>; 2] {
        let pieces = if self.medium() == Medium::Men { self.same_pieces(census.pieces) } else { None };
        [pieces, if self.size().is_optimum() { census.pieces } else { None }]
    }

    /// The image of a solution whose written form comes first.
    pub fn standard_form(&self, notation: Notation, placements: &[Placement]) -> Vec<Placement> {
        let key = |image: &Vec<Placement>| notation.sort_key(self.write(notation, image));
        self.action().orbit(placements).into_iter().min_by_key(key).expect("an orbit holds its own solution")
    }
}

impl Notation {
    /// What written forms sort by. Jelliss puts those without commas first; a comma sorts before
    /// every digit, so the rest compare file by file.
    pub fn sort_key(self, written: String) -> (bool, String) {
        (self == Self::Jelliss && written.contains(','), written)
    }
}
