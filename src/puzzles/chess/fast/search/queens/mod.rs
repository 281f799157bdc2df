//! Coverings of a plain rectangle by queens, searched line by line.
//!
//! K queens leave all but K files and all but K ranks empty, and the cells where those lines cross
//! can be covered only along diagonals. There are far fewer ways to choose the empty lines than
//! the queens, and most choices need too many diagonals. So [`lines`] chooses the lines, and
//! [`cells`] places queens for the choices that survive. The crossings of each colour are covered
//! by the queens of that colour alone, so it first decides how many those are.

mod cells;
mod layout;
mod lines;
mod matching;
mod problem;

use super::conditions::Conditions;
use crate::geometry::Group;
use crate::puzzles::chess::goal::Goal;
use crate::puzzles::chess::one_kind::OneKind;
use crate::search::{Branch, Flow, Rule, Search, Slice};
use cells::Placing;
use lines::Choosing;
use problem::Queens;

/// The lines of one direction are the bits of a `u32`.
const MAX_SIDE: u32 = 32;

/// Whether this search can take the problem.
pub fn applies(rules: &OneKind, pieces: u32) -> bool {
    matches!(rules.plain_goal("queen"), Some(Goal::Cover | Goal::Span | Goal::Dominate | Goal::Mixed))
        && [rules.board.files(), rules.board.ranks()]
            .iter()
            .all(|&side| (pieces..=MAX_SIDE).contains(&(side as u32)))
        && rules.group == Group::of(&rules.board)
}

/// Whether there are enough crossings for it to be quicker than the general search. With fewer than one and a half
/// for each queen nearly every choice of lines survives, and under five queens either search is instant.
pub fn pays(rules: &OneKind, pieces: u32) -> bool {
    let empty = |side: i32| (side as u32).saturating_sub(pieces);
    pieces >= 5 && 2 * empty(rules.board.files()) * empty(rules.board.ranks()) >= 3 * pieces
}

pub fn search(rules: &OneKind, pieces: u32) -> Box<dyn Search> {
    match rules.board.len().div_ceil(128) {
        ..=2 => Box::new(Queens::<2>::new(rules, pieces)),
        3 => Box::new(Queens::<3>::new(rules, pieces)),
        4 => Box::new(Queens::<4>::new(rules, pieces)),
        _ => Box::new(Queens::<8>::new(rules, pieces)),
    }
}

impl<const W: usize> Search for Queens<W> {
    fn explore(&self, branch: &Branch, slice: &mut Slice) -> Flow {
        let conditions = Conditions::of(branch, &self.rules);
        Choosing::new(self, Placing::new(self, &conditions, slice)).run(&conditions)
    }

    /// Of two images, the representative leaves empty the first line at which they differ. The files are taken before
    /// the ranks, each in the order first, last, second, second last. Then the one whose sorted cells come first wins.
    fn rule(&self) -> Rule {
        Rule::special("empty-lines", Vec::new())
    }
}
