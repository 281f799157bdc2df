//! A chess problem as the rest of the program sees it.

use super::feature::Feature;
use super::notation::{self, MAX_JELLISS_RANKS};
use super::rules::Rules;
use super::{Goal, check, counters, encode, obstacle, search};
use crate::board::{Board, Cell, Group, Motion, Picture, cell_list};
use crate::error::{Error, Result};
use crate::family::{Encoding, Family, Notation, Outcome, Recount, Size, Verdict, Want};
use crate::reading;
use crate::search::{Census, Control, Placement, Search};

pub struct Arrangements {
    rules: Rules,
}

impl Arrangements {
    pub fn new(rules: Rules) -> Self {
        Self { rules }
    }

    fn number(&self, pieces: Option<u32>) -> Result<u32> {
        pieces
            .or(self.rules.pieces)
            .ok_or_else(|| Error::Internal("a chess search needs a number of pieces".into()))
    }
}

impl Family for Arrangements {
    fn board(&self) -> Option<&Board> {
        Some(&self.rules.board)
    }

    fn group(&self) -> &Group {
        &self.rules.group
    }

    fn obstacle(&self) -> Option<String> {
        obstacle::obstacle(&self.rules)
    }

    fn size(&self) -> Size {
        obstacle::size(&self.rules)
    }

    fn splits_by_guard(&self) -> bool {
        self.rules.goal == Goal::Cover
    }

    fn search(&self, pieces: Option<u32>) -> Result<Box<dyn Search>> {
        search::classes(&self.rules, self.number(pieces)?)
    }

    fn count(&self, want: Want, control: &Control) -> Result<Option<Census>> {
        counters::count(&self.rules, want, control)
    }

    fn recount(&self, pieces: Option<u32>, searched: bool, control: &Control) -> Result<Recount> {
        let pieces = self.number(pieces)?;
        let unsymmetric = Rules { pieces: Some(pieces), group: Group::trivial(), ..self.rules.clone() };
        if searched && let Some(census) = counters::count(&unsymmetric, Want::Total, control)? {
            return Ok(Recount::Total(census.all.total));
        }
        let search = match searched && search::is_general(&self.rules, pieces) {
            true => search::plain(&unsymmetric, pieces),
            false => search::general(&unsymmetric, pieces),
        };
        search.map(Recount::Search)
    }

    fn image(&self, placement: Placement, motion: &Motion) -> Placement {
        self.rules.image(placement, motion)
    }

    fn cells(&self, placement: Placement) -> Vec<Cell> {
        self.rules.men(&[placement])
    }

    fn guards(&self, cell: Cell) -> Vec<Cell> {
        if self.rules.board.contains(cell) { self.rules.guards(cell) } else { Vec::new() }
    }

    fn picture(&self, placements: &[Placement]) -> Picture {
        let pins = self.rules.pins.iter().map(|&pin| self.rules.placement(pin));
        let placements: Vec<Placement> = pins.chain(placements.iter().copied()).collect();
        notation::picture(&self.rules, &self.rules.men(&placements))
    }

    fn notations(&self) -> &'static [Notation] {
        if self.rules.board.ranks() <= MAX_JELLISS_RANKS {
            &[Notation::Line, Notation::Fen, Notation::Jelliss]
        } else {
            &[Notation::Line, Notation::Fen]
        }
    }

    fn write(&self, notation: Notation, placements: &[Placement]) -> String {
        let men = self.rules.men(placements);
        match notation {
            Notation::Line => cell_list(men, " "),
            Notation::Fen => notation::fen(&self.rules, &men),
            Notation::Jelliss => notation::jelliss(&self.rules.board, &men),
        }
    }

    fn placement_name(&self, placement: Placement) -> String {
        let board = &self.rules.board;
        Feature::of(placement, board)
            .map_or_else(|| board.cell(placement.index()).to_string(), |feature| feature.to_string())
    }

    fn placement_named(&self, name: &str) -> Option<Placement> {
        let board = &self.rules.board;
        match name.parse() {
            Ok(cell) => board.contains(cell).then(|| self.rules.placement(cell)),
            Err(_) => Feature::named(name, board).map(|feature| feature.placement(board)),
        }
    }

    fn check(&self, text: &str) -> Result<Verdict> {
        let rules = &self.rules;
        let men = reading::men(text, &rules.board)?;
        let faults = check::faults(rules, &men);
        let mut picture = notation::picture(rules, &men);
        picture.faults = faults.iter().flat_map(|fault| fault.cells.iter().copied()).collect();
        picture.faults.sort_unstable();
        picture.faults.dedup();
        let outcome = if faults.is_empty() {
            let placements = men.iter().map(|&man| rules.placement(man)).collect();
            Outcome::Solves { placements, guard: (rules.goal != Goal::Unguard).then(|| rules.guard(&men)) }
        } else {
            Outcome::Fails(faults)
        };
        Ok(Verdict { picture, outcome })
    }

    fn encode(&self) -> Result<Encoding> {
        encode::encode(&self.rules)
    }
}
