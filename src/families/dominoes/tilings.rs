//! A domino problem as the rest of the program sees it.
//!
//! Dominoes that are already placed are holes to every method, so a solution's placements leave them out.
//! They come back when it is drawn or written.

use std::sync::OnceLock;

use num_bigint::BigUint;
use num_traits::Zero;
use rand_chacha::ChaCha8Rng;

use super::aztec::Diamond;
use super::formula::Formula;
use super::region::Region;
use super::sampling::{Bisection, CellByCell};
use super::search::{self, Tilings};
use super::{kasteleyn, obstacle, quotient, recount, shares, written};
use crate::board::{Board, Cell, Form, Group, Picture};
use crate::error::{Error, Result};
use crate::family::{Encoding, Family, Look, Medium, Notation, Playable, Sampler, Share, TrayPiece, Verdict};
use crate::model::{Action, Bound, Choice, Constraint, Model, System};
use crate::phrase::{PlacedTile, Range};
use crate::reading;
use crate::search::{Control, Decision, Fact, Placement, Search};
use crate::solve::{Hints, Recount, Route, Routes, Solvable};
use crate::wording::quoted;

/// The memory for the quotients of a glued board. A count that needs more gives up within about a second.
const FRONTIER_BYTES: usize = 64 << 20;

pub struct Dominoes {
    pub(super) whole: Region,
    /// In order.
    pub(super) pins: Vec<Placement>,
    /// A cell that two pins share.
    overlap: Option<Cell>,
    /// What the pins leave bare, unless that is nothing or they overlap.
    rest: Option<Region>,
    action: Action,
    pub(super) formula: Option<Formula>,
    pub(super) shows_floating_point: bool,
    obstacle: OnceLock<Option<String>>,
    /// Kept, since the shares and the recount start from it.
    total: OnceLock<BigUint>,
}

impl Dominoes {
    pub fn new(board: Board, tiles: &[PlacedTile]) -> Result<Self> {
        let whole = Region::new(board);
        let domino = |tile: &PlacedTile| {
            let domino =
                if let (None, &[a, b]) = (&tile.label, &tile.cells[..]) { whole.domino(a, b) } else { None };
            domino.ok_or_else(|| {
                Error::invalid(format!(
                    "{} after 'with' is not a domino, such as a1-a2",
                    quoted(&tile.to_string())
                ))
            })
        };
        let mut pins = tiles.iter().map(domino).collect::<Result<Vec<_>>>()?;
        pins.sort_unstable();
        pins.dedup();
        let mut covered: Vec<Cell> = pins.iter().flat_map(|&pin| whole.cells(pin)).collect();
        covered.sort_unstable();
        let overlap = covered.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
        let rest = match covered.len() {
            0 => Some(whole.clone()),
            cells if cells == whole.board.len() || overlap.is_some() => None,
            _ => Some(Region::new(whole.board.without(covered)?)),
        };
        let region = whole.clone();
        let action = Action::new(Group::of(&whole.board), move |domino, motion| region.image(domino, motion));
        let (action, formula) =
            (action.of_subgroup(action.stabiliser(&pins)), rest.as_ref().and_then(Formula::of));
        Ok(Self {
            whole,
            pins,
            overlap,
            rest,
            action,
            formula,
            shows_floating_point: false,
            obstacle: OnceLock::new(),
            total: OnceLock::new(),
        })
    }

    pub(super) fn total(&self, rest: &Region, control: &Control) -> Result<&BigUint> {
        if let Some(total) = self.total.get() {
            return Ok(total);
        }
        let total = match self.formula {
            Some(formula) => formula.tilings(control)?,
            None => kasteleyn::tilings(rest, control)?,
        };
        Ok(self.total.get_or_init(|| total))
    }

    pub(super) fn overlap_of_pins(&self) -> Option<String> {
        self.overlap.map(|cell| format!("the tiles after 'with' overlap on {cell}"))
    }

    /// The dominoes with the pins among them, in order.
    fn with_pins(&self, dominoes: &[Placement]) -> Vec<Placement> {
        let mut all = [dominoes, &self.pins].concat();
        all.sort_unstable();
        all.dedup();
        all
    }

    fn shares_of(&self, rest: &Region, control: &Control) -> Result<Vec<(Placement, Share)>> {
        if let Some(Formula::Aztec { order }) = self.formula {
            return Diamond::shares(rest, order, control);
        }
        shares::admit_region(rest)?;
        match self.total(rest, control)? {
            total if total.is_zero() => Ok(rest.dominoes().map(|domino| (domino, Share::Never)).collect()),
            total if rest.is_torus() => shares::by_removal(rest, self.group(), total, control),
            total => shares::planar(rest, total, control),
        }
    }
}

impl Solvable for Dominoes {
    fn action(&self) -> &Action {
        &self.action
    }

    fn model(&self, _pieces: Option<u32>) -> Result<Model> {
        let Self { whole, pins, action, .. } = self;
        let board = &whole.board;
        whole.admit(written::MAX_ENCODED_CELLS, "the general methods")?;
        let (mut choices, mut on_cell) = (Vec::new(), vec![Vec::new(); board.box_len()]);
        for (domino, number) in whole.dominoes().zip(0..) {
            whole.cells(domino).into_iter().for_each(|cell| on_cell[board.index(cell)].push(number));
            choices.push(Choice {
                placements: vec![domino],
                cost: 0,
                places: board.first_places(whole.cells(domino)),
            });
        }
        let covered =
            |cell: Cell| Constraint::counting(Bound::EXACTLY_ONE, on_cell[board.index(cell)].iter().copied());
        let system = System::new(choices, board.cells().map(covered).collect())
            .given(pins.iter().copied().map(Decision::Make));
        Ok(Model {
            system: System { given: Choice::default(), ..system },
            action: action.clone(),
            side: None,
        })
    }

    fn placement_name(&self, placement: Placement) -> String {
        written::name(&self.whole, placement)
    }

    fn placement_named(&self, name: &str) -> Option<Placement> {
        written::named(self.rest.as_ref()?, name)
    }

    fn obstacle(&self) -> Option<String> {
        let find = || match (self.overlap, &self.rest) {
            (Some(_), _) => self.overlap_of_pins(),
            (None, Some(rest)) if !self.pins.is_empty() => {
                Some(format!("besides the tiles after 'with', {}", obstacle::find(rest)?))
            }
            (None, rest) => obstacle::find(rest.as_ref()?),
        };
        self.obstacle.get_or_init(find).clone()
    }

    fn hints(&self) -> Hints {
        Hints { counter_first: true, bytes: FRONTIER_BYTES, search_can_stall: false, ..Hints::default() }
    }

    fn search(&self, _pieces: Option<u32>, rule: Option<&str>) -> Result<Option<Box<dyn Search>>> {
        let Some(rest) = &self.rest else { return Ok(None) };
        let by_file = [true, false].into_iter().find(|&by_file| rule == Some(&search::rule(by_file)));
        Ok(Some(Box::new(Tilings::new(&Region { by_file, ..rest.clone() }, self.group())?)))
    }

    fn formula(&self, subgroup: &Group, _pieces: Option<u32>, control: &Control) -> Result<Option<BigUint>> {
        match &self.rest {
            Some(rest) if subgroup.order() == 1 => self.total(rest, control).cloned().map(Some),
            Some(rest) if !subgroup.is_glued() => quotient::tilings(rest, subgroup, control).map(Some),
            _ => Ok(None),
        }
    }

    fn recount(&self, _pieces: Option<u32>, used: Routes, control: &Control) -> Result<Option<Recount>> {
        let Some(rest) = &self.rest else { return Ok(None) };
        Ok(Some(Recount::Total(if used.has(Route::Formula) {
            recount::tilings(rest, self.formula.is_some(), control)?
        } else {
            self.total(rest, control)?.clone()
        })))
    }
}

impl Family for Dominoes {
    fn board(&self) -> Option<&Board> {
        Some(&self.whole.board)
    }

    fn medium(&self) -> Medium {
        Medium::Tiles("domino")
    }

    fn facts(&self, total: &BigUint) -> Vec<Fact> {
        match self.formula {
            Some(formula) if self.shows_floating_point => Vec::from_iter(formula.in_floating_point(total)),
            _ => Vec::new(),
        }
    }

    fn sampler(&self, _control: &Control) -> Result<Option<Box<dyn Sampler>>> {
        let Some(rest) = &self.rest else { return Ok(None) };
        Ok(Some(match self.formula {
            Some(Formula::Aztec { order }) => Box::new(Diamond::sampler(rest, order)?),
            _ if rest.is_torus() || !rest.is_chequered() => Box::new(CellByCell::new(rest)?),
            _ => Box::new(Bisection::new(rest)?),
        }))
    }

    fn stages(&self) -> u32 {
        match self.formula {
            Some(Formula::Aztec { order }) if self.pins.is_empty() => order,
            _ => 0,
        }
    }

    fn grown(&self, stage: u32, rng: &mut ChaCha8Rng, control: &Control) -> Result<Picture> {
        Diamond::sampler(&self.whole, self.stages())?.grown(stage, rng, control)
    }

    fn shares(&self, control: &Control) -> Result<Option<Vec<(Placement, Share)>>> {
        let mut shares = self.rest.as_ref().map_or(Ok(Vec::new()), |rest| self.shares_of(rest, control))?;
        shares.extend(self.pins.iter().map(|&pin| (pin, Share::Always)));
        Ok(Some(shares))
    }

    fn cells(&self, placement: Placement) -> Vec<Cell> {
        self.whole.cells(placement).into()
    }

    fn pieces(&self, placements: &[Placement]) -> u32 {
        self.with_pins(placements).len() as u32
    }

    fn same_pieces(&self, _size: Option<u32>) -> Option<u32> {
        Some(self.whole.board.len() as u32 / 2)
    }

    fn reach(&self) -> Option<u32> {
        Some(1)
    }

    fn playable(&self) -> Option<&dyn Playable> {
        Some(self)
    }

    fn picture(&self, placements: &[Placement]) -> Picture {
        written::picture(&self.whole, &self.with_pins(placements))
    }

    fn write(&self, _notation: Notation, placements: &[Placement]) -> String {
        written::line(&self.whole, &self.with_pins(placements))
    }

    fn check(&self, text: &str) -> Result<Verdict> {
        Ok(written::judge(&self.whole, &self.pins, Range::NONE, &reading::tiles(text, &self.whole.board)?))
    }

    fn encode(&self) -> Result<Encoding> {
        Ok(Encoding { matrix: written::matrix(&self.whole, &self.pins)?, left_out: None })
    }
}

impl Playable for Dominoes {
    fn tray(&self) -> Vec<TrayPiece> {
        let poses = [Cell::new(1, 0), Cell::new(0, 1)].map(|end| Form::new(vec![Cell::A1, end], Vec::new()));
        vec![TrayPiece { name: "domino".into(), look: Look::Tile(2), copies: u32::MAX, poses: poses.into() }]
    }

    fn placement_of(&self, _piece: usize, laid: &Form) -> Option<Placement> {
        self.whole.domino(*laid.cells.first()?, *laid.cells.last()?)
    }
}
