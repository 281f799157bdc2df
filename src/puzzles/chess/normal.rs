//! The normal form of the rules, so that a question is as quick to answer however it is worded.
//!
//! | as it is written | as the methods see it |
//! |---|---|
//! | `cover queen:5 8x8` | `cover 5 queen 8x8` |
//! | `place knight 8x8 covered 1..`, `place knight 8x8 gaps 0` | `cover most knight 8x8` |
//! | `place queen 8x8 guarded 0` | `unguard queen 8x8` |
//! | `cover knight 8x8 guarded 0` | `span knight 8x8` |
//! | `cover knight 8x8 guarded 1..` | `dominate knight 8x8` |
//!
//! The solutions, the placements, the group and the split all stay those of the problem as it is written.

use super::goal::Goal;
use super::rules::Rules;
use crate::puzzles::words::{Amount, Range};

const AT_LEAST_ONE: Range = Range { least: 1, ..Range::ANY };

impl Rules {
    pub fn normal(mut self) -> Self {
        self.fold_copies_into_k();
        self.fold_coverage_into_goal();
        self.fold_guards_into_goal();
        self
    }

    /// With one kind of piece, its copies and K count the same thing.
    fn fold_copies_into_k(&mut self) {
        let [term] = &mut self.terms[..] else { return };
        self.pieces = match (self.pieces, term.copies) {
            (Amount::Range(Range::ANY), copies) => copies,
            (Amount::Range(k), Amount::Range(copies)) if k.within(copies).least <= k.within(copies).most => {
                Amount::Range(k.within(copies))
            }
            _ => return,
        };
        term.copies = Amount::Range(Range::ANY);
    }

    /// To have no gaps, or every cell covered at least once, is to be a covering.
    fn fold_coverage_into_goal(&mut self) {
        let has_no_gaps = self.gaps == Some(Amount::exactly(0));
        let covers_all = self.covered == AT_LEAST_ONE && self.gaps.is_none();
        if self.terms.iter().any(|term| term.side == 1) || !(has_no_gaps || covers_all) {
            return;
        }
        self.goal = Some(match self.goal {
            None => Goal::Cover,
            Some(Goal::Unguard) => Goal::Span,
            Some(covering) => covering,
        });
        self.gaps = None;
        if self.covered == AT_LEAST_ONE {
            self.covered = Range::ANY;
        }
    }

    fn fold_guards_into_goal(&mut self) {
        // A guarded piece covers its own cell only if that is a target, and a wall needs no guard.
        let covers_every_cell =
            self.terms.len() == 1 && !self.has_walls() && self.targets.is_none() && self.gaps.is_none();
        self.goal = match (self.goal, self.guarded) {
            (None | Some(Goal::Unguard), Range::NONE) => Some(Goal::Unguard),
            (Some(Goal::Cover | Goal::Span), Range::NONE) => Some(Goal::Span),
            (Some(Goal::Cover | Goal::Dominate), AT_LEAST_ONE) if covers_every_cell => Some(Goal::Dominate),
            _ => return,
        };
        self.guarded = Range::ANY;
    }
}
