//! A map of regions that is pasted in, as a problem of its own.

use super::print::printed;
use super::words::file_word;
use super::{Problem, Source};
use crate::base::sorting::collect_tree;
use crate::formats::reading::map;
use crate::geometry::{Lattice, Shape};
use crate::puzzles::words::{REGIONS, Setting};
use rustc_hash::FxHashSet;

/// The name of the file that holds it, which is only in memory.
pub(super) const PASTED_MAP: &str = "(pasted).txt";

/// No smaller board has a solution to the Queens puzzle.
const LEAST_SIDE: usize = 4;

impl Problem {
    /// The problem on a pasted map, if the text is one: a whole square with as many regions as rows.
    ///
    /// It has this problem's numbers for rows, columns and regions if this is on a map too, so a Star Battle leads to
    /// another. Otherwise it is the Queens puzzle.
    pub(crate) fn on_pasted_map(&self, text: &str) -> Option<Self> {
        let map = map::read(text, 1, Lattice::Squares, map::names_a_region).ok()?;
        let side = FxHashSet::from_iter(map.names.iter().map(|(_, name)| name)).len();
        if side < LEAST_SIDE
            || !map.board.is_full()
            || map.board.size().parts() != [side as i32, side as i32, 1]
        {
            return None;
        }
        let mut phrase = self.0.phrase.clone();
        let problem = match phrase.setting.take().filter(|setting| setting.has(&REGIONS)) {
            Some(mut setting) => {
                setting.words.retain(|word, _| ["rows", "columns", "diagonals", "regions"].contains(word));
                let shape = Shape::Drawn { file: PASTED_MAP.into(), board: map.board, notes: Vec::new() };
                (phrase.setting, phrase.pieces) =
                    (Some(Setting { words: setting.words, ..Setting::plain(shape) }), None);
                printed(&phrase)
            }
            None => format!("unguard king {} rows 1 columns 1 regions 1", file_word(PASTED_MAP)),
        };
        Self::from_source(Source { problem, files: collect_tree([(PASTED_MAP.into(), text.into())]) }).ok()
    }
}
