//! What `check` says of an arrangement.

use crate::geometry::{Cell, Picture};
use crate::model::{Placement, Tag};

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
        picture.marks.faults = faults.iter().flat_map(|fault| fault.cells.iter().copied()).collect();
        picture.marks.faults.sort_unstable();
        picture.marks.faults.dedup();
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
