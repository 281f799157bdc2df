//! Dominoes with gaps or other rules. No determinant counts these, so they have only a model.
//!
//! A gap is a placement too, numbered after all the dominoes.

use rustc_hash::FxHashSet;

use super::region::Region;
use super::tilings::Dominoes;
use super::written;
use crate::board::{Board, Cell, Form, Picture};
use crate::error::Result;
use crate::families::marked_gaps;
use crate::family::{Encoding, Family, Fault, Medium, Notation, Outcome, Playable, TrayPiece, Verdict};
use crate::model::{Action, Choice, Entry, Matrix, Model, System};
use crate::phrase::{Amount, Range};
use crate::reading;
use crate::seams::Seams;
use crate::search::Placement;
use crate::solve::{Hints, Size, Solvable};

const GAP: &str = "~gap:";

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    pub gaps: Amount,
    /// Whether every domino lies level, as `I2` is drawn.
    pub is_fixed: bool,
    pub seams: Seams,
}

impl Rules {
    pub const PLAIN: Self = Self { gaps: Amount::exactly(0), is_fixed: false, seams: Seams::FREE };
}

pub struct Matchings {
    /// The same problem without the rules.
    dominoes: Dominoes,
    rules: Rules,
    action: Action,
}

fn gap_on(region: &Region, cell: Cell) -> Placement {
    Placement::at(2 * region.board.box_len() + region.board.index(cell))
}

fn gap_of(region: &Region, placement: Placement) -> Option<Cell> {
    placement.index().checked_sub(2 * region.board.box_len()).map(|index| region.board.cell(index))
}

impl Matchings {
    /// Whether written tiles are a solution, and if not, why not.
    fn judge(&self, tiles: &[reading::WrittenTile]) -> Verdict {
        let region = self.region();
        let Verdict { picture, outcome } =
            written::judge(region, &self.dominoes.pins, self.rules.gaps.range(), tiles);
        let Outcome::Solves { mut placements, .. } = outcome else { return Verdict { picture, outcome } };
        let mut faults =
            self.rules.seams.faults(&region.board, placements.iter().map(|&domino| self.cells(domino)));
        let turned = placements.iter().filter(|&&domino| self.is_turned(domino));
        faults.extend(turned.map(|&domino| Fault {
            cause: "a fixed domino must lie level".into(),
            cells: self.cells(domino),
        }));
        let [empty, _] = reading::empty_and_shared(&region.board, tiles);
        placements.extend(empty.into_iter().map(|cell| gap_on(region, cell)));
        Verdict::of(picture, faults, placements, None)
    }

    pub fn new(dominoes: Dominoes, rules: Rules) -> Self {
        let region = dominoes.whole.clone();
        let group = dominoes.group().keeping_of(|motion| !(rules.is_fixed && motion.turn.transposes()));
        let action = Action::new(group, move |placement, motion| {
            gap_of(&region, placement)
                .map_or_else(|| region.image(placement, motion), |cell| gap_on(&region, motion.apply(cell)))
        });
        Self { dominoes, rules, action }
    }

    fn region(&self) -> &Region {
        &self.dominoes.whole
    }

    fn is_turned(&self, domino: Placement) -> bool {
        self.rules.is_fixed && self.region().kind(domino) < 2
    }

    /// The exact cover and each option's placement. No item's range goes past `most` without need.
    fn matrix(&self, most: u32) -> Result<(Matrix, Vec<Placement>)> {
        let (Rules { gaps, is_fixed: _, seams }, region) = (self.rules, self.region());
        let (board, gaps, pins) = (&region.board, gaps.range(), &self.dominoes.pins);
        let (mut matrix, items) = written::cell_items(region)?;
        let seams = seams.add_items(board, most, &mut matrix);
        let is_counted = ![Range::NONE, Range::ANY].contains(&gaps);
        let count =
            is_counted.then(|| matrix.primary("gap", gaps.least..=gaps.most.min(most).max(gaps.least)));
        let mut placements: Vec<Placement> =
            written::beside_pins(region, pins).filter(|&domino| !self.is_turned(domino)).collect();
        if gaps != Range::NONE {
            let pinned: FxHashSet<Cell> = pins.iter().flat_map(|&pin| region.cells(pin)).collect();
            placements
                .extend(board.cells().filter(|cell| !pinned.contains(cell)).map(|cell| gap_on(region, cell)));
        }
        for &placement in &placements {
            let gap = self.gap(placement);
            let cells = [self.cells(placement), Vec::from_iter(gap)].concat();
            let own = gap.and(count).into_iter().chain(cells.iter().map(|cell| items[cell]));
            matrix.option(own.map(Entry::from).chain(seams.entries(board, &cells, gap.is_some())));
        }
        Ok((matrix, placements))
    }

    fn without_gaps(&self, placements: &[Placement]) -> Vec<Placement> {
        placements.iter().copied().filter(|&placement| self.gap(placement).is_none()).collect()
    }
}

impl Solvable for Matchings {
    fn action(&self) -> &Action {
        &self.action
    }

    fn model(&self, _pieces: Option<u32>) -> Result<Model> {
        let (matrix, placements) = self.matrix(u32::MAX)?;
        let choice = |option: Placement| {
            let placement = placements[option.index()];
            let (gap, board) = (self.gap(placement), &self.region().board);
            let cost = u32::from(gap.is_some() && self.rules.gaps.is_optimum());
            Choice {
                placements: vec![placement],
                cost,
                places: board.first_places(self.cells(placement).into_iter().chain(gap)),
            }
        };
        Ok(Model { system: System::of_matrix(&matrix, choice), action: self.action.clone(), side: None })
    }

    fn placement_name(&self, placement: Placement) -> String {
        self.gap(placement)
            .map_or_else(|| written::name(self.region(), placement), |cell| format!("{GAP}{cell}"))
    }

    fn placement_named(&self, name: &str) -> Option<Placement> {
        let Some(cell) = name.strip_prefix(GAP) else { return written::named(self.region(), name) };
        let cell = cell.parse().ok()?;
        self.region().board.contains(cell).then(|| gap_on(self.region(), cell))
    }

    fn obstacle(&self) -> Option<String> {
        let (cells, gaps) = (self.region().board.len() as u64, self.rules.gaps.range());
        if gaps == Range::NONE {
            return self.dominoes.obstacle();
        }
        let fewest = u64::from(gaps.least) + (cells + u64::from(gaps.least)) % 2;
        let is_possible = fewest <= cells.min(gaps.most.into());
        self.dominoes.overlap_of_pins().or_else(|| {
            (!is_possible)
                .then(|| format!("dominoes cover an even area, so they cannot leave {gaps} of {cells} cells"))
        })
    }

    fn size(&self) -> Size {
        let cells = self.region().board.len() as u32;
        let ends = || [cells % 2, cells.saturating_sub(2 * self.dominoes.pins.len() as u32)];
        if self.rules.gaps.is_optimum() { self.rules.gaps.size(ends) } else { Size::Unasked }
    }

    fn hints(&self) -> Hints {
        Hints { counter_first: true, bytes: usize::MAX, ..Hints::default() }
    }
}

impl Family for Matchings {
    fn board(&self) -> Option<&Board> {
        self.dominoes.board()
    }

    fn medium(&self) -> Medium {
        self.dominoes.medium()
    }

    fn counted(&self) -> &'static str {
        "gaps"
    }

    fn same_pieces(&self, size: Option<u32>) -> Option<u32> {
        Some((self.region().board.len() as u32).checked_sub(size.or(self.rules.gaps.exact())?)? / 2)
    }

    fn cells(&self, placement: Placement) -> Vec<Cell> {
        if self.gap(placement).is_some() { Vec::new() } else { self.dominoes.cells(placement) }
    }

    fn gap(&self, placement: Placement) -> Option<Cell> {
        gap_of(self.region(), placement)
    }

    fn reach(&self) -> Option<u32> {
        Some(self.rules.gaps.range().last_end().max(1))
    }

    fn needs_something(&self) -> bool {
        self.rules.gaps.range().least > 0
    }

    fn playable(&self) -> Option<&dyn Playable> {
        Some(self)
    }

    fn picture(&self, placements: &[Placement]) -> Picture {
        self.dominoes.picture(&self.without_gaps(placements))
    }

    fn write(&self, notation: Notation, placements: &[Placement]) -> String {
        self.dominoes.write(notation, &self.without_gaps(placements))
    }

    fn check(&self, text: &str) -> Result<Verdict> {
        let board = &self.region().board;
        let tiles = reading::tiles(text, board)?;
        marked_gaps::judge(tiles, board, self.rules.gaps.range(), &[], |tiles| Ok(self.judge(&tiles)))
    }

    fn encode(&self) -> Result<Encoding> {
        let (matrix, _) = self.matrix(self.region().board.len() as u32)?;
        Ok(Encoding { matrix, left_out: None })
    }
}

impl Playable for Matchings {
    fn tray(&self) -> Vec<TrayPiece> {
        let mut tray = self.dominoes.tray();
        tray[0].poses.retain(|pose| !self.rules.is_fixed || pose.size().ranks == 1);
        tray
    }

    fn placement_of(&self, piece: usize, laid: &Form) -> Option<Placement> {
        self.dominoes.placement_of(piece, laid)
    }

    fn objection(&self, placements: &[Placement]) -> Option<Fault> {
        let tiles = placements.iter().chain(&self.dominoes.pins).map(|&domino| self.cells(domino));
        self.rules.seams.objection(&self.region().board, tiles)
    }
}
