//! Tilings by dominoes.
//!
//! Only `list` and the live board visit tilings, by [`search`]. Totals come from a [`formula`] or from
//! [`kasteleyn`]'s determinant, and the [`classes`] from the same determinant on a [`quotient`] of the
//! board. The inverse of that matrix gives the [`sampling`] and the [`shares`].

mod aztec;
mod classes;
mod determinant;
mod formula;
mod graph;
mod kasteleyn;
mod meter;
mod modular;
mod obstacle;
mod quotient;
mod recount;
mod region;
mod sampling;
mod search;
mod shares;
mod surface;
#[cfg(test)]
mod tests;
mod written;

use std::sync::OnceLock;

use num_bigint::BigUint;
use num_traits::Zero;

use self::aztec::Diamond;
use self::formula::Formula;
use self::region::Region;
use self::sampling::{Bisection, CellByCell};
use self::search::Tilings;
use crate::board::{Board, Cell, Group, Motion, Picture};
use crate::error::{Error, Result};
use crate::family::{Encoding, Family, Notation, Recount, Sampler, Share, Verdict, Want};
use crate::reading;
use crate::search::{Census, Control, Fact, Figures, Placement, Search};

/// The most tilings of a glued board that are searched for their classes unasked.
const MAX_SEARCHED: u32 = 100_000_000;

pub fn family(board: Board) -> Result<Box<dyn Family>> {
    Ok(Box::new(Dominoes::new(board)))
}

struct Dominoes {
    region: Region,
    group: Group,
    formula: Option<Formula>,
    obstacle: OnceLock<Option<String>>,
    /// Kept, since the classes and the shares start from it.
    total: OnceLock<BigUint>,
}

impl Dominoes {
    fn new(board: Board) -> Self {
        let (group, region) = (Group::of(&board), Region::new(board));
        Self {
            formula: Formula::of(&region),
            region,
            group,
            obstacle: OnceLock::new(),
            total: OnceLock::new(),
        }
    }

    fn total(&self, control: &Control) -> Result<&BigUint> {
        if let Some(total) = self.total.get() {
            return Ok(total);
        }
        let total = match self.formula {
            Some(formula) => formula.tilings(control)?,
            None => kasteleyn::tilings(&self.region, control)?,
        };
        Ok(self.total.get_or_init(|| total))
    }

    /// Whether the classes of a glued board with this total are within reach of the search.
    fn admit_search(&self, total: &BigUint) -> Result<()> {
        if *total > BigUint::from(MAX_SEARCHED) {
            return Err(Error::TooLarge(format!(
                "a glued board of over {MAX_SEARCHED} tilings is searched only with --method search"
            )));
        }
        search::admit(&self.region, &self.group)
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
        self.obstacle.get_or_init(|| obstacle::find(&self.region)).clone()
    }

    fn search(&self, _pieces: Option<u32>) -> Result<Box<dyn Search>> {
        Ok(Box::new(Tilings::new(&self.region, &self.group)?))
    }

    fn count(&self, want: Want, control: &Control) -> Result<Option<Census>> {
        let total = self.total(control)?;
        let alone = || Figures::total(total.clone());
        let figures = if want == Want::Total || total.is_zero() {
            Ok(alone())
        } else if self.group.order() == 1 {
            let symmetry = self.group.symmetry_type(self.group.motions());
            Ok(Figures { types: Some([(symmetry, total.clone())].into()), ..alone() })
        } else if self.group.is_glued() {
            self.admit_search(total).map(|()| alone())
        } else {
            classes::figures(&self.region, &self.group, total, control)
        };
        match figures {
            Err(Error::TooLarge(reason)) => {
                let fact = Fact::new(Fact::CLASSES, format!("not computed: {reason}"));
                Ok(Some(Census { facts: vec![fact], ..alone().into() }))
            }
            figures => Ok(Some(figures?.into())),
        }
    }

    fn facts(&self, total: &BigUint) -> Vec<Fact> {
        self.formula.and_then(|formula| formula.in_floating_point(total)).into_iter().collect()
    }

    fn worth_searching(&self, total: &BigUint) -> bool {
        self.group.is_glued() && self.admit_search(total).is_ok()
    }

    fn recount(&self, _pieces: Option<u32>, searched: bool, control: &Control) -> Result<Recount> {
        let total = match searched {
            true => self.total(control)?.clone(),
            false => recount::tilings(&self.region, self.formula.is_some(), control)?,
        };
        Ok(Recount::Total(total))
    }

    fn sampler(&self, _control: &Control) -> Result<Option<Box<dyn Sampler>>> {
        let region = &self.region;
        Ok(Some(match self.formula {
            Some(Formula::Aztec { order }) => Box::new(Diamond::sampler(region, order)?),
            _ if region.is_torus() || !region.is_chequered() => Box::new(CellByCell::new(region)?),
            _ => Box::new(Bisection::new(region)?),
        }))
    }

    fn shares(&self, control: &Control) -> Result<Option<Vec<(Placement, Share)>>> {
        let region = &self.region;
        if let Some(Formula::Aztec { order }) = self.formula {
            return Diamond::shares(region, order, control).map(Some);
        }
        shares::admit_region(region)?;
        Ok(Some(match self.total(control)? {
            total if total.is_zero() => region.dominoes().map(|domino| (domino, Share::Never)).collect(),
            total if region.is_torus() => shares::by_removal(region, &self.group, total, control)?,
            total => shares::planar(region, total, control)?,
        }))
    }

    fn image(&self, placement: Placement, motion: &Motion) -> Placement {
        self.region.image(placement, motion)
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
