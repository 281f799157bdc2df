//! Pinning one tile of a solution, so that every solution must have it.

use super::Problem;
use crate::base::error::{Error, Result};
use crate::geometry::Cell;
use crate::model::Placement;
use crate::puzzles::words::{Takes, Value};

const WITH: &str = "with";

impl Problem {
    pub(crate) fn can_pin_tiles(&self) -> bool {
        self.0.phrase.kind.word(WITH).is_some_and(|word| word.takes == Takes::Tiles)
    }

    /// The problem without the pin on a cell or, if there is none, with the solution's tile there pinned.
    pub(crate) fn with_pin_toggled(&self, cell: Cell, solution: &[Placement]) -> Result<Self> {
        let mut phrase = self.0.phrase.clone();
        if let Some(setting) = &mut phrase.setting
            && let Some(Value::Tiles(pins)) = setting.words.get_mut(WITH)
            && let Some(at) = pins.iter().position(|pin| pin.cells.contains(&cell))
        {
            pins.remove(at);
            if pins.is_empty() {
                setting.words.remove(WITH);
            }
            return Self::of(phrase, self.0.files.clone());
        }
        let tile = solution.iter().find(|&&tile| self.family().cells(tile).contains(&cell));
        self.with_pieces(&[*tile.ok_or_else(|| Error::invalid(format!("no tile lies on {cell} to pin")))?])
    }
}
