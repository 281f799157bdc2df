//! Tiles that are already placed.
//!
//! A pin rules out every other placement on its cells, which leaves it as the only way to fill them. So it
//! counts towards its piece's copies, and a chain's tile can leave its links free.

use rustc_hash::FxHashMap;

use super::notation::MARK;
use super::packing::Packing;
use crate::base::error::{Error, Result};
use crate::base::sorting::distinct;
use crate::base::wording::{did_you_mean, plural, quoted};
use crate::geometry::Cell;
use crate::model::Placement;
use crate::puzzles::Fault;
use crate::puzzles::words::PlacedTile;

impl Packing {
    /// The packing with these tiles in every solution, under the motions that keep the set of them.
    pub fn with_pins(mut self, tiles: &[PlacedTile]) -> Result<Self> {
        let mut pins = distinct(tiles.iter().map(|tile| self.ways(tile)).collect::<Result<Vec<_>>>()?);
        let marked = distinct(pins.iter().filter(|ways| ways.len() == 1).map(|ways| ways[0]));
        pins.retain(|ways| ways.len() == 1 || !ways.iter().any(|way| marked.binary_search(way).is_ok()));
        self.group = self.group.keeping_of(|motion| {
            pins.iter().all(|ways| {
                let images = distinct(ways.iter().map(|&way| self.image(way, motion)));
                pins.binary_search(&images).is_ok()
            })
        });
        self.pins = pins;
        if !self.pins.is_empty() {
            let owners = self.pins_by_cell();
            let is_barred = |placement: Placement| {
                let mut pins =
                    self.cells(placement).into_iter().filter_map(|cell| owners.get(&cell)).flatten();
                pins.any(|ways| !ways.contains(&placement))
            };
            let mut barred = self.placements_near(owners.keys().copied());
            barred.retain(|&placement| is_barred(placement));
            self.barred = barred;
        }
        Ok(self)
    }

    /// The pins on each cell that has any.
    fn pins_by_cell(&self) -> FxHashMap<Cell, Vec<&[Placement]>> {
        let mut owners: FxHashMap<Cell, Vec<&[Placement]>> = FxHashMap::default();
        for ways in &self.pins {
            for cell in self.cells(ways[0]) {
                owners.entry(cell).or_default().push(ways);
            }
        }
        owners
    }

    /// The placements, in order, that a written tile may be. They are of one piece, and differ in their links.
    fn ways(&self, tile: &PlacedTile) -> Result<Vec<Placement>> {
        let refused =
            |cause: String| Error::invalid(format!("{} after 'with' {cause}", quoted(&tile.to_string())));
        if self.unnamed_dominoes().is_some() {
            let domino = self.placements_on(0, &tile.cells).next().filter(|_| tile.label.is_none());
            return Ok(vec![domino.ok_or_else(|| refused("is not a domino, such as a1-a2".into()))?]);
        }
        let label = tile.label.as_deref();
        let (name, marks) = label
            .and_then(|label| label.split_once(MARK))
            .map_or((label, None), |(name, marks)| (Some(name), Some(marks)));
        let pieces = self.real_pieces();
        let those = |is_it: &dyn Fn(&str) -> bool| {
            (0..pieces.len()).filter(|&at| is_it(&pieces[at].name)).collect::<Vec<_>>()
        };
        let mut named = those(&|own| name.is_none_or(|name| name == own));
        if let (Some(name), []) = (name, &named[..]) {
            named = those(&|own| own.eq_ignore_ascii_case(name));
            if named.is_empty() {
                let hint = did_you_mean(name, pieces.iter().map(|piece| &*piece.name));
                return Err(refused(format!("names no piece of this problem{hint}")));
            }
        }
        let ways = named.iter().flat_map(|&piece| self.placements_on(piece, &tile.cells));
        let ways: Vec<Placement> =
            ways.filter(|&way| marks.is_none_or(|marks| marks == self.marks(way))).collect();
        match (ways.first().map(|&way| self.piece(way)), ways.last().map(|&way| self.piece(way))) {
            (Some(one), Some(other)) if one.name == other.name => Ok(ways),
            (Some(one), Some(other)) => Err(refused(format!(
                "could be {} or {}; name its piece",
                quoted(&one.name),
                quoted(&other.name)
            ))),
            _ if name.is_none() => Err(refused("does not match the shape of any piece".into())),
            _ => {
                Err(refused(format!("does not match the shape of piece {}", quoted(&pieces[named[0]].name))))
            }
        }
    }

    /// Why the pins by themselves leave no solution.
    pub fn bad_pins(&self) -> Option<String> {
        if self.pins.is_empty() {
            return None;
        }
        if let Some(shared) =
            self.pins_by_cell().into_iter().filter(|(_, pins)| pins.len() > 1).map(|(cell, _)| cell).min()
        {
            return Some(format!("the tiles after 'with' overlap on {shared}"));
        }
        self.pins.chunk_by(|one, other| self.piece_of(one[0]) == self.piece_of(other[0])).find_map(|pins| {
            let piece = self.piece(pins[0][0]);
            (pins.len() > piece.copies.most as usize).then(|| {
                format!(
                    "'with' places piece {} {}, and it has {}",
                    quoted(&piece.name),
                    plural(pins.len(), "time"),
                    piece.copies
                )
            })
        })
    }

    /// The ways of each pin that some sorted placements lack.
    pub fn missing_pins<'a>(&'a self, placements: &'a [Placement]) -> impl Iterator<Item = &'a [Placement]> {
        let is_missing = |ways: &&[Placement]| ways.iter().all(|way| placements.binary_search(way).is_err());
        self.pins.iter().map(Vec::as_slice).filter(is_missing)
    }

    /// What is wrong with a sorted packing that lacks some pins.
    pub fn pin_fault(&self, placements: &[Placement]) -> Option<Fault> {
        Fault::of_missing_pins(self.missing_pins(placements).flat_map(|ways| self.cells(ways[0])).collect())
    }
}
