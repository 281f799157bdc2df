//! Tilings by dominoes.

mod formula;
mod graph;
mod meter;
mod modular;
mod obstacle;
mod region;
mod search;
#[cfg(test)]
mod tests;
mod written;

use num_bigint::BigUint;

use self::formula::Formula;
use self::region::Region;
use self::search::Tilings;
use crate::board::{Board, Cell, Group, Motion, Picture};
use crate::error::Result;
use crate::family::{Encoding, Family, Notation, Recount, Verdict, Want};
use crate::reading;
use crate::search::{Census, Control, Fact, Figures, Placement, Search};

pub fn family(board: Board) -> Result<Box<dyn Family>> {
    Ok(Box::new(Dominoes::new(board)))
}

struct Dominoes {
    region: Region,
    group: Group,
    formula: Option<Formula>,
}

impl Dominoes {
    fn new(board: Board) -> Self {
        let (group, region) = (Group::of(&board), Region::new(board));
        Self { formula: Formula::of(&region), region, group }
    }
}

impl Family for Dominoes {
    fn board(&self) -> Option<&Board> {
        Some(&self.region.board)
    }

    fn group(&self) -> &Group {
        &self.group
    }

    fn obstacle(&self) -> Option<String> {
        obstacle::find(&self.region)
    }

    fn search(&self, _pieces: Option<u32>) -> Result<Box<dyn Search>> {
        Ok(Box::new(Tilings::new(&self.region, &self.group)?))
    }

    fn count(&self, _want: Want, control: &Control) -> Result<Option<Census>> {
        self.formula.map(|formula| Ok(Figures::total(formula.tilings(control)?).into())).transpose()
    }

    fn facts(&self, total: &BigUint) -> Vec<Fact> {
        self.formula.and_then(|formula| formula.in_floating_point(total)).into_iter().collect()
    }

    fn recount(&self, _pieces: Option<u32>, _searched: bool, _control: &Control) -> Result<Recount> {
        Ok(Recount::Search(Box::new(Tilings::new(&self.region, &Group::trivial())?)))
    }

    fn image(&self, placement: Placement, motion: &Motion) -> Placement {
        let [a, b] = self.region.cells(placement).map(|cell| motion.apply(cell));
        self.region.domino(a, b).expect("a symmetry takes neighbours to neighbours")
    }

    fn cells(&self, placement: Placement) -> Vec<Cell> {
        self.region.cells(placement).into()
    }

    fn picture(&self, placements: &[Placement]) -> Picture {
        written::picture(&self.region, placements)
    }

    fn write(&self, _notation: Notation, placements: &[Placement]) -> String {
        written::line(&self.region, placements)
    }

    fn placement_name(&self, placement: Placement) -> String {
        written::name(&self.region, placement)
    }

    fn placement_named(&self, name: &str) -> Option<Placement> {
        written::named(&self.region, name)
    }

    fn check(&self, text: &str) -> Result<Verdict> {
        Ok(written::judge(&self.region, &reading::tiles(text, &self.region.board)?))
    }

    fn encode(&self) -> Result<Encoding> {
        Ok(Encoding { matrix: written::matrix(&self.region)?, warnings: Vec::new() })
    }
}
