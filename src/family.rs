//! What a family of problems gives the rest of the program.

use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;

use crate::board::{Board, Cell, Group, Motion, Picture};
use crate::error::Result;
use crate::exact_cover::Matrix;
use crate::search::{Census, Control, Fact, Guard, Placement, Search};

/// One problem: its rules, its search, its counters and its notations.
///
/// Making one checks the input and is quick; tables that cost time belong to the search.
/// Methods that take a [`Control`] run in the worker's rayon pool.
pub trait Family: Send + Sync {
    /// `None` for a problem with no geometry.
    fn board(&self) -> Option<&Board>;

    /// The motions that map the whole problem to itself.
    fn group(&self) -> &Group;

    /// A simple proof that there is no solution, in a sentence without its full stop.
    fn obstacle(&self) -> Option<String>;

    /// How many pieces a solution has.
    fn size(&self) -> Size {
        Size::Unasked
    }

    /// Whether solutions are labelled with a [`Guard`].
    fn splits_by_guard(&self) -> bool {
        false
    }

    /// The search for solutions of this many pieces; `pieces` is `None` for [`Size::Unasked`].
    ///
    /// Fails with [`crate::Error::TooLarge`] if the problem can only be counted.
    fn search(&self, pieces: Option<u32>) -> Result<Box<dyn Search>>;

    /// Counts without visiting solutions, or returns `None` if searching is the better or only way.
    ///
    /// The census may hold more than was wanted, or only the total.
    fn count(&self, _want: Want, _control: &Control) -> Result<Option<Census>> {
        Ok(None)
    }

    /// Lines of statistics to go with the exact total, however it was found. They must be quick.
    fn facts(&self, _total: &BigUint) -> Vec<Fact> {
        Vec::new()
    }

    /// Whether to search for the classes when a counter gave only this total.
    fn worth_searching(&self, total: &BigUint) -> bool {
        *total <= BigUint::from(1_000_000_000u32)
    }

    /// An independent route to the total at this many pieces, with no symmetry pruning.
    ///
    /// `searched` says whether the first count came from [`Family::search`] or [`Family::count`].
    fn recount(&self, pieces: Option<u32>, searched: bool, control: &Control) -> Result<Recount>;

    /// A source of exactly uniform solutions, if the family has a quicker one than searching.
    fn sampler(&self, _control: &Control) -> Result<Option<Box<dyn Sampler>>> {
        Ok(None)
    }

    /// How often each possible placement is used, if that is known without searching.
    fn shares(&self, _control: &Control) -> Result<Option<Vec<(Placement, Share)>>> {
        Ok(None)
    }

    /// Where a motion of the group takes a placement.
    fn image(&self, placement: Placement, motion: &Motion) -> Placement;

    /// The cells that a placement lies on.
    fn cells(&self, placement: Placement) -> Vec<Cell>;

    /// The cells that a chess piece on this cell guards.
    fn guards(&self, _cell: Cell) -> Vec<Cell> {
        Vec::new()
    }

    /// A solution, a partial position in any order, or with no placements the bare problem.
    fn picture(&self, placements: &[Placement]) -> Picture;

    /// The notations that [`Family::write`] knows for this problem.
    fn notations(&self) -> &'static [Notation] {
        &[Notation::Line]
    }

    /// A solution just as it lies, on one line, in one of [`Family::notations`].
    fn write(&self, notation: Notation, placements: &[Placement]) -> String;

    /// A placement in the problem's own terms. Files store these names, so they never change.
    fn placement_name(&self, placement: Placement) -> String;

    /// The inverse of [`Family::placement_name`].
    fn placement_named(&self, name: &str) -> Option<Placement>;

    /// Reads an arrangement and judges it. Fails if the text is unreadable or names a cell off the board.
    fn check(&self, text: &str) -> Result<Verdict>;

    /// The problem as an exact cover with the same total, apart from what the warnings say.
    fn encode(&self) -> Result<Encoding>;
}

/// How many pieces a solution has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// The question does not arise.
    Unasked,
    Exactly(u32),
    /// The first number from `low` up to `high` that has solutions. None outside them can be the fewest.
    Fewest {
        low: u32,
        high: u32,
    },
    /// The first number from `high` down to `low` that has solutions. None outside them can be the most.
    Most {
        low: u32,
        high: u32,
    },
}

impl Size {
    /// Whether a search at this number of pieces is one of the problem's kind.
    pub fn admits(self, pieces: Option<u32>) -> bool {
        match self {
            Self::Unasked => pieces.is_none(),
            Self::Exactly(asked) => pieces == Some(asked),
            Self::Fewest { .. } | Self::Most { .. } => pieces.is_some(),
        }
    }
}

/// How much of the census is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    Total,
    Classes,
}

/// A second route to a total.
pub enum Recount {
    /// A search that reports every solution as a class of its own.
    Search(Box<dyn Search>),
    Total(BigUint),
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
    /// Each rule that the matrix cannot express.
    pub warnings: Vec<String>,
}

/// What is found on checking an arrangement.
pub struct Verdict {
    /// The arrangement as it was read.
    pub picture: Picture,
    pub outcome: Outcome,
}

pub enum Outcome {
    Solves { placements: Vec<Placement>, guard: Option<Guard> },
    Fails(Vec<Fault>),
}

/// One rule that an arrangement breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub cause: String,
    pub cells: Vec<Cell>,
}

impl dyn Family + '_ {
    /// A solution's image under a motion, sorted.
    pub fn moved(&self, placements: &[Placement], motion: &Motion) -> Vec<Placement> {
        let mut image: Vec<Placement> =
            placements.iter().map(|&placement| self.image(placement, motion)).collect();
        image.sort_unstable();
        image
    }

    /// The motions that leave a sorted solution unchanged.
    pub fn stabiliser(&self, placements: &[Placement]) -> Vec<Motion> {
        let fixes = |motion: &&Motion| {
            placements.iter().all(|&p| placements.binary_search(&self.image(p, motion)).is_ok())
        };
        self.group().motions().iter().filter(fixes).copied().collect()
    }

    /// The different images of a solution, itself first.
    pub fn orbit(&self, placements: &[Placement]) -> Vec<Vec<Placement>> {
        let mut seen = rustc_hash::FxHashSet::default();
        let images = self.group().motions().iter().map(|motion| self.moved(placements, motion));
        images.filter(|image| seen.insert(image.clone())).collect()
    }

    /// The image of a solution whose written form comes first.
    pub fn standard_form(&self, notation: Notation, placements: &[Placement]) -> Vec<Placement> {
        let key = |image: &Vec<Placement>| notation.sort_key(self.write(notation, image));
        self.orbit(placements).into_iter().min_by_key(key).expect("an orbit holds its own solution")
    }
}

impl Notation {
    /// What written forms sort by. Jelliss puts those without commas first; a comma sorts before
    /// every digit, so the rest compare file by file.
    pub fn sort_key(self, written: String) -> (bool, String) {
        (self == Self::Jelliss && written.contains(','), written)
    }
}
