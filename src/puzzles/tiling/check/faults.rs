//! Why a written tiling is not a solution, and on which cells.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::case::{Case, Rule, first_cover};
use super::claims::Claim;
use crate::base::error::Result;
use crate::base::sorting::{Arrange, collect_tree, distinct, grouped};
use crate::base::wording::{plural, quoted};
use crate::formats::reading::{WrittenTile, empty_and_shared};
use crate::geometry::Cell;
use crate::model::{Matrix, Placement};
use crate::puzzles::Fault;
use crate::puzzles::tiling::encode::Items;
use crate::puzzles::tiling::notation::MARK;
use crate::puzzles::tiling::packing::Packing;
use crate::puzzles::tiling::piece::Piece;
use crate::puzzles::tiling::polyform::{Polyform, Square};
use crate::puzzles::tiling::rules::Freedom;
use crate::puzzles::words::Range;

fn fault(cause: impl Into<String>, mut cells: Vec<Cell>) -> Fault {
    cells.sort_unstable();
    cells.dedup();
    Fault { cause: cause.into(), cells }
}

/// The cells that no tile covers; and the faults if they are too many or too few, or tiles overlap.
pub fn in_cover(packing: &Packing, tiles: &[WrittenTile]) -> (Vec<Cell>, Vec<Fault>) {
    let [empty, shared] = empty_and_shared(&packing.board, tiles);
    let mut faults = Vec::new();
    if !shared.is_empty() {
        faults.push(fault("pieces overlap", shared));
    }
    let cells = plural(empty.len(), "cell");
    match packing.rules.gaps.range() {
        gaps if gaps.contains(empty.len()) => {}
        Range::NONE => faults.push(fault(format!("the pieces leave {cells} empty"), empty.clone())),
        gaps => faults.push(fault(format!("the pieces leave {cells} empty, not {gaps}"), empty.clone())),
    }
    (empty, faults)
}

impl Case<'_> {
    /// What is wrong under the first rule that cannot be obeyed, given that not all can.
    pub fn faults(&self) -> Result<Vec<Fault>> {
        let Some(shaped) = self.solve(Rule::Shapes)? else { return self.misshapen() };
        let Some(counted) = self.solve(Rule::Copies)? else { return Ok(self.miscounted(&shaped)) };
        let Some(linked) = self.solve(Rule::Sides)? else { return Ok(vec![self.unmet_marks(&counted)]) };
        let Some(looped) = self.solve(Rule::Loops)? else { return Ok(vec![self.wrong_loops(&linked)]) };
        Ok(self.packing.last_faults(&looped))
    }

    fn misshapen(&self) -> Result<Vec<Fault>> {
        let mut faults = Vec::new();
        for claim in &self.claims {
            if claim.ways.is_empty() || (claim.tile.may_be_several && !self.divides(claim)?) {
                faults.push(fault(self.misfit(claim), claim.tile.cells.clone()));
            }
        }
        Ok(faults)
    }

    /// Whether a patch, taken alone, is copies of a piece.
    fn divides(&self, claim: &Claim) -> Result<bool> {
        let (mut matrix, mut placements) = (Matrix::default(), Vec::new());
        let items = Items::of_cells(self.packing, claim.tile.cells.iter().copied(), &mut matrix);
        self.add_claim(claim, &items, &mut matrix, &mut placements);
        Ok(first_cover(matrix, &placements, |_| true)?.is_some())
    }

    fn misfit(&self, claim: &Claim) -> String {
        let (board, cells) = (&self.packing.board, &claim.tile.cells);
        let pieces = self.packing.real_pieces();
        let pieces = claim.piece.map_or(pieces, |piece| &pieces[piece..=piece]);
        let has_outline = |piece: &&Piece, freedom: Freedom| {
            let covers = |pose: &Polyform| {
                let mut laid = cells.iter().filter_map(|&origin| pose.laid(board, origin));
                laid.any(|squares| squares.iter().map(|square| &square.cell).eq(cells))
            };
            piece.form.area() == cells.len() && freedom.poses(&piece.form.without_marks()).iter().any(covers)
        };
        let rules = &self.packing.rules;
        let outlined = |freedom| pieces.iter().find(|piece| has_outline(piece, freedom));
        let tile = format!("the tile at {}", cells[0]);
        let copies = if claim.tile.may_be_several { ", nor of several copies" } else { "" };
        match (outlined(rules.freedom), outlined(Freedom::FULL), claim.piece) {
            (Some(piece), ..) => {
                let laid = |pose: Polyform| {
                    let mut laid = cells.iter().filter_map(|&origin| pose.laid(board, origin));
                    laid.find(|squares| squares.iter().map(|square| &square.cell).eq(cells))
                };
                // The way that is written, or else the first, shows what is wrong.
                let written = claim.tile.name.as_deref().and_then(|name| name.split_once(MARK));
                let is_written = |squares: &Vec<Square>| {
                    written.is_none_or(|(_, marks)| marks.split('/').eq(squares.iter().map(Square::word)))
                };
                let way = rules.freedom.poses(&piece.form).into_iter().filter_map(laid).find(is_written);
                let misfit = way
                    .filter(|_| !piece.form.has_links())
                    .and_then(|way| rules.matching.misfit(board, &way));
                let name = quoted(&piece.name);
                match misfit {
                    Some((cell, misfit)) => {
                        format!("piece {name} cannot lie so: {}", misfit.in_words(cell, &rules.matching))
                    }
                    None if piece.form.has_links() => {
                        format!("{tile} has the shape of piece {name}, but not its links")
                    }
                    None => format!("{tile} has the shape of piece {name}, but not its marks"),
                }
            }
            (None, Some(piece), _) => format!(
                "{tile} is piece {} turned{}",
                quoted(&piece.name),
                if rules.freedom.turns { " over" } else { "" }
            ),
            (None, None, Some(_)) => {
                format!("{tile} is not the shape of piece {}{copies}", quoted(&pieces[0].name))
            }
            (None, None, None) => format!("{tile} is not the shape of any piece{copies}"),
        }
    }

    /// The placements among the claims that lie on the same cells as this one.
    fn alternatives(&self, placement: Placement) -> Vec<Placement> {
        let cells = self.packing.cells(placement);
        let claim = self.claims.iter().find(|claim| claim.ways.binary_search(&placement).is_ok());
        let ways = claim.map_or(std::slice::from_ref(&placement), |claim| &claim.ways);
        let on_cells =
            (0..self.packing.pieces.len()).flat_map(|piece| self.packing.placements_on(piece, &cells));
        on_cells.filter(|way| ways.binary_search(way).is_ok()).collect()
    }

    /// Pieces that the text does not tell apart are counted together.
    fn miscounted(&self, placements: &[Placement]) -> Vec<Fault> {
        let packing = self.packing;
        let mut tiles = Vec::new();
        for &placement in placements.iter().filter(|&&placement| !packing.is_gap(placement)) {
            let mut pieces: Vec<usize> =
                self.alternatives(placement).iter().map(|&way| packing.piece_of(way)).collect();
            pieces.dedup();
            tiles.push((pieces, placement));
        }
        let mut uses = grouped(tiles);
        let used = distinct(uses.iter().flat_map(|(pieces, _)| pieces).copied());
        for piece in 0..packing.real_pieces().len() {
            if used.binary_search(&piece).is_err() {
                uses.push((vec![piece], Vec::new()));
            }
        }
        uses.arrange();
        let miscount = |(pieces, placements): (Vec<usize>, Vec<Placement>)| {
            let pieces = pieces.iter().map(|&piece| &packing.pieces[piece]);
            let wanted = pieces.clone().fold(Range::exactly(0), |sum, piece| sum + piece.copies);
            let names = pieces.map(|piece| quoted(&piece.name)).collect::<Vec<_>>().join(" or ");
            let cause = format!("piece {names} is used {}, not {wanted}", plural(placements.len(), "time"));
            let cells = placements.iter().flat_map(|&placement| packing.cells(placement)).collect();
            (!wanted.contains(placements.len())).then(|| fault(cause, cells))
        };
        let mut faults: Vec<Fault> = uses.into_iter().filter_map(miscount).collect();
        let in_all = placements.iter().filter(|&&placement| !packing.is_gap(placement)).count();
        if !packing.rules.pieces.contains(in_all) {
            let (pieces, wanted) = (plural(in_all, "piece"), packing.rules.pieces);
            faults.push(fault(format!("it has {pieces}, and the problem asks for {wanted}"), Vec::new()));
        }
        if faults.is_empty() {
            vec![fault("the pieces are not used in the right numbers", Vec::new())]
        } else {
            faults
        }
    }

    /// The marks that no way of laying the tiles would meet; failing those, the ones that this way leaves loose.
    fn unmet_marks(&self, placements: &[Placement]) -> Fault {
        let mut ways: Vec<_> = placements.iter().map(|&placement| self.alternatives(placement)).collect();
        let mut cells = self.packing.settle_marks(&mut ways);
        if cells.is_empty() {
            cells =
                self.packing.settle_marks(&mut placements.iter().map(|&way| vec![way]).collect::<Vec<_>>());
        }
        if self.packing.rules.chain.is_some() {
            return fault("the chain is broken: a link is not met by one of its kind", cells);
        }
        // Two tiles that are both at fault, in ways that no turning mends, show best where it lies.
        let mut clashes = self.clashes(&Vec::from_iter(ways.iter().map(|ways| ways[0])));
        clashes
            .arrange_by_key(|fault| Reverse(fault.cells.iter().filter(|cell| cells.contains(cell)).count()));
        clashes.into_iter().next().unwrap_or_else(|| fault("the edges do not match", cells))
    }

    /// A fault for each side on which two of these placements' edges do not meet.
    fn clashes(&self, placements: &[Placement]) -> Vec<Fault> {
        let (board, edges) = (&self.packing.board, &self.packing.rules.matching.edges);
        let squares = placements.iter().flat_map(|&tile| self.packing.squares(tile));
        let squares: BTreeMap<Cell, Square> = collect_tree(squares.map(|square| (square.cell, square)));
        let mut faults = Vec::new();
        for (&cell, square) in &squares {
            for (side, own) in square.sides.marks() {
                let Some((next, facing)) = board.across(cell, side) else { continue };
                let other = squares.get(&next).and_then(|square| square.sides.mark(facing));
                if let Some(other) = other.filter(|&other| !edges.meet(Some(own), Some(other))) {
                    let [own, other] = [own, other].map(|mark| quoted(&edges.words[&mark]));
                    let cause = format!("the edge between {cell} and {next} has {own} against {other}");
                    faults.push(fault(cause, vec![cell, next]));
                }
            }
        }
        faults
    }

    /// Marks every loop but the longest.
    fn wrong_loops(&self, placements: &[Placement]) -> Fault {
        let mut loops = self.packing.loop_cells(placements);
        let cause = format!("the chain makes {}, not one", plural(loops.len(), "loop"));
        loops.arrange_by_key(Vec::len);
        loops.pop();
        fault(cause, loops.concat())
    }
}
