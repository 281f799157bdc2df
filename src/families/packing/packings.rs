//! A packing problem as the rest of the program sees it.

use std::sync::{Arc, OnceLock};

use super::blocks::Blocks;
use super::piece::Piece;
use super::placements::Packing;
use super::rules::ChainRule;
use super::search::Packer;
use crate::board::{Board, Cell, Picture};
use crate::error::Result;
use crate::families::marked_gaps;
use crate::family::{Encoding, Family, Medium, Notation, Playable, Verdict};
use crate::model::{Action, Logic, Model};
use crate::phrase::Range;
use crate::reading;
use crate::seams::Seams;
use crate::search::{NoSolutions, Placement, Search};
use crate::solve::{Finder, Hints, Size, Solvable, saved_leads};

pub struct Packings {
    packing: Arc<Packing>,
    action: Action,
    obstacle: OnceLock<Option<String>>,
}

impl Packings {
    pub fn new(packing: impl Into<Arc<Packing>>) -> Self {
        let packing = packing.into();
        Self { action: packing.action(), packing, obstacle: OnceLock::new() }
    }
}

impl Solvable for Packings {
    fn action(&self) -> &Action {
        &self.action
    }

    fn model(&self, _pieces: Option<u32>) -> Result<Model> {
        self.packing.model()
    }

    fn placement_name(&self, placement: Placement) -> String {
        self.packing.placement_name(placement)
    }

    fn placement_named(&self, name: &str) -> Option<Placement> {
        self.packing.placement_named(name)
    }

    fn obstacle(&self) -> Option<String> {
        self.obstacle.get_or_init(|| self.packing.obstacle()).clone()
    }

    fn size(&self) -> Size {
        self.packing.size()
    }

    fn hints(&self) -> Hints {
        self.packing.hints()
    }

    fn finder(&self, _seed: u64) -> Option<Box<dyn Finder>> {
        Some(Box::new(Blocks::of(&self.packing)?))
    }

    fn search(&self, pieces: Option<u32>, rule: Option<&str>) -> Result<Option<Box<dyn Search>>> {
        self.packing.refuse_too_large_to_count()?;
        if self.packing.rules.seams != Seams::FREE || self.packing.rules.has_totals() {
            return Ok(None);
        }
        let leads = rule.and_then(|rule| saved_leads(rule, |name| self.placement_named(name)));
        let packing = match pieces {
            Some(copies) => self.packing.with_copies(copies).map(Arc::new),
            None => Some(self.packing.clone()),
        };
        Ok(packing.map(|packing| -> Box<dyn Search> {
            if pieces.is_some() && packing.areas().is_some() {
                Box::new(NoSolutions)
            } else {
                Box::new(Packer::with_leads(packing, leads))
            }
        }))
    }
}

impl Family for Packings {
    fn board(&self) -> Option<&Board> {
        Some(&self.packing.board)
    }

    fn medium(&self) -> Medium {
        Medium::NamedTiles
    }

    fn traces(&self) -> Option<&'static str> {
        self.packing.rules.chain.map(|_| "paths")
    }

    /// A gap lies on no cell: it only keeps one empty.
    fn cells(&self, placement: Placement) -> Vec<Cell> {
        if self.packing.is_gap(placement) { Vec::new() } else { self.packing.cells(placement) }
    }

    fn gap(&self, placement: Placement) -> Option<Cell> {
        self.packing.is_gap(placement).then(|| self.packing.cells(placement)[0])
    }

    fn counted(&self) -> &'static str {
        if self.packing.rules.gaps.is_optimum() {
            "gaps"
        } else if self.packing.real_pieces().iter().all(|piece| piece.is_optimised) {
            "pieces"
        } else {
            "copies"
        }
    }

    fn cost(&self, placements: &[Placement]) -> u32 {
        placements.iter().filter(|&&placement| self.packing.piece(placement).is_optimised).count() as u32
    }

    fn same_pieces(&self, size: Option<u32>) -> Option<u32> {
        let (pieces, rules) = (self.packing.real_pieces(), self.packing.rules);
        let area = pieces.first()?.form.area();
        if rules.pieces.is_exact() {
            Some(rules.pieces.least)
        } else if self.counted() == "pieces" && size.is_some() {
            size
        } else if pieces.iter().all(|piece| piece.copies.is_exact()) {
            Some(pieces.iter().map(|piece| piece.copies.least).sum())
        } else if pieces.iter().all(|piece| piece.form.area() == area) {
            let gaps = if rules.gaps.is_optimum() { size } else { rules.gaps.exact() };
            Some((self.packing.board.len().checked_sub(gaps? as usize)? / area) as u32)
        } else {
            None
        }
    }

    fn reach(&self) -> Option<u32> {
        let pieces = &self.packing.pieces;
        let ends = pieces
            .iter()
            .flat_map(|piece| piece.form.squares())
            .flat_map(|square| [square.cell.file, square.cell.rank]);
        let extent = ends.clone().max()?.abs_diff(ends.min()?);
        // A shorter strip might have no room for one copy too many, and so no limit in its model.
        let room = |piece: &Piece| (piece.copies.last_end() + 1).saturating_mul(piece.form.area() as u32);
        let rules = self.packing.rules;
        let most_in_all = rules.pieces.last_end().max(rules.optimised_copies().last_end());
        let largest = pieces.iter().map(|piece| piece.form.area() as u32).max()?;
        let room_for_all =
            if rules.has_totals() { most_in_all.saturating_add(1).saturating_mul(largest) } else { 1 };
        pieces.iter().filter(|piece| piece.copies != Range::ANY).map(room).chain([extent, room_for_all]).max()
    }

    fn needs_something(&self) -> bool {
        let rules = self.packing.rules;
        rules.chain == Some(ChainRule::OneLoop)
            || rules.pieces.least > 0
            || rules.optimised_copies().least > 0
            || self.packing.pieces.iter().any(|piece| piece.copies.least > 0)
    }

    fn playable(&self) -> Option<&dyn Playable> {
        Some(&*self.packing)
    }

    fn picture(&self, placements: &[Placement]) -> Picture {
        Picture { labels: self.packing.labels.clone(), ..self.packing.picture(placements) }
    }

    fn write(&self, _notation: Notation, placements: &[Placement]) -> String {
        self.packing.line(placements)
    }

    fn check(&self, text: &str) -> Result<Verdict> {
        let packing = &*self.packing;
        let names: Vec<&str> = packing.real_pieces().iter().map(|piece| piece.name.as_str()).collect();
        let tiles = reading::tiles(text, &packing.board)?;
        marked_gaps::judge(tiles, &packing.board, packing.rules.gaps.range(), &names, |tiles| {
            packing.check(tiles)
        })
    }

    fn encode(&self) -> Result<Encoding> {
        Ok(self.packing.encode())
    }

    fn state_side_rule(&self, _logic: &mut dyn Logic) -> Result<(), &'static str> {
        self.packing.rules.unstated().map_or(Ok(()), Err)
    }
}
