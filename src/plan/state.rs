//! How far a search has come: the number of pieces that it has reached, and its position there.
//!
//! The optimum is found by exhausting each hopeless number in turn, so the first number with a
//! solution is proved, and its solutions are met in an order that no timing can change.

use super::instance::Instance;
use super::tuning::HOPELESS_CLASSES;
use crate::methods::Name;
use crate::model::{Size, SymmetryType};
use crate::search::{Census, Position, Rule, Tally};

#[derive(Clone, Debug)]
pub struct SearchState {
    /// The number of pieces being tried. Every better number is known to be impossible.
    pub pieces: Option<u32>,
    /// The one symmetry type that the tally is sure to have in full. With it, `pieces` is settled.
    pub only: Option<SymmetryType>,
    /// The rule for representatives that the tally follows, once the search has begun.
    pub rule: Option<Rule>,
    /// The search that has come so far. Another that follows its rule could carry on as well.
    pub method: Option<Name>,
    pub position: Position,
}

impl SearchState {
    pub fn at(pieces: Option<u32>, only: Option<SymmetryType>) -> Self {
        Self { pieces, only, rule: None, method: None, position: Position::start() }
    }

    /// A search that has ended with no solution.
    pub fn over(instance: &Instance) -> Self {
        Self::at(instance.size().ends()[1], None).exhausted()
    }

    /// The same, known to have no solution at its number of pieces.
    pub fn exhausted(self) -> Self {
        Self { position: Position { tally: Tally::default(), open: Vec::new() }, ..self }
    }

    /// Whether it is for one symmetry type other than the asymmetric, which a quotient of the model can give.
    pub fn is_for_quotient(&self) -> bool {
        self.only.is_some_and(|only| only.order() > 1)
    }

    pub fn has_found(&self) -> bool {
        self.position.tally.classes(self.only) > 0
    }

    /// A rough guess at how many classes there are, from those met so far.
    pub fn likely_classes(&self) -> f64 {
        self.position.tally.classes(self.only) as f64 / (1.0 - self.position.share_left()).max(1e-12)
    }

    /// Whether the search has met thousands of classes, and seems to need years for the rest.
    pub fn is_hopeless(&self) -> bool {
        self.likely_classes() >= HOPELESS_CLASSES
    }

    /// Whether the number of pieces was asked for or is the proved optimum.
    pub fn is_settled(&self, instance: &Instance) -> bool {
        !instance.size().is_optimum() || self.only.is_some() || self.has_found()
    }

    /// The number of pieces to go on to when the position is finished.
    pub fn next_pieces(&self, instance: &Instance) -> Option<u32> {
        if self.is_settled(instance) { None } else { instance.size().after(self.pieces) }
    }

    pub fn is_finished(&self, instance: &Instance) -> bool {
        self.position.is_finished() && self.next_pieces(instance).is_none()
    }

    /// What is known while the optimum is still unproved, such as `6 is impossible; trying 7`.
    pub fn claim(&self, instance: &Instance) -> Option<String> {
        match (instance.size(), self.pieces?) {
            _ if self.is_settled(instance) => None,
            (Size::Most { .. }, pieces) => {
                Some(format!("{} is impossible; trying {pieces}", u64::from(pieces) + 1))
            }
            (_, pieces @ ..=1) => Some(format!("trying {pieces}")),
            (_, pieces) => Some(format!("{} is impossible; trying {pieces}", pieces - 1)),
        }
    }

    /// The census of what has been found so far.
    pub fn census(&self, instance: &Instance) -> Census {
        let found =
            Census::of_tally(&self.position.tally, instance.symmetry.order(), instance.split, self.only);
        Census { pieces: if self.is_settled(instance) { self.pieces } else { None }, ..found }
    }
}
