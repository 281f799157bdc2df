//! A chess problem as an exact cover with multiplicities and colours.
//!
//! Each option puts one piece on a cell. The item `pieces` is covered K times, each target (`c3`)
//! at least once, and each pin (`+c3`) once. Where no piece may be guarded, each line that the piece
//! rides is a secondary item (`L2c1`: the line of the second direction from c1). If a direction has just K lines,
//! they are primary and stand in for `pieces`, as in the classic matrix of the n queens. For its other moves, a piece
//! colours the secondary item of its own cell (`@c3`) 1 and those of the cells that it guards 0.

use std::collections::BTreeSet;

use super::fast::search::refuse_too_large;
use super::goal::Goal;
use super::moves::{Move, lines};
use super::one_kind::OneKind;
use crate::base::error::Result;
use crate::base::sorting::collect_tree;
use crate::geometry::Cell;
use crate::model::{Entry, Item, Matrix};
use crate::puzzles::Encoding;
use crate::puzzles::words::Range;
use rustc_hash::FxHashMap;

pub fn encode(rules: &OneKind) -> Result<Encoding> {
    let Range { least, most } = rules.pieces.range();
    refuse_too_large(rules)?;
    let stands: Vec<Cell> = rules.board.cells().filter(|&cell| rules.is_allowed(cell)).collect();
    let mut matrix = Matrix::default();
    let pieces = most.min(stands.len() as u32).max(least);
    let moves = if rules.goal.is_independent() { rules.piece.moves() } else { &[] };
    let (rides, leaps): (Vec<Move>, Vec<Move>) = moves.iter().partition(|way| way.range == Move::UNLIMITED);
    let is_first_way = |at: usize| rides[..at].iter().all(|earlier| earlier.step != -rides[at].step);
    let directions: Vec<Vec<Vec<Cell>>> = (0..rides.len())
        .filter(|&at| is_first_way(at))
        .map(|at| lines(&rules.board, &stands, rides[at].step))
        .collect();
    let all_taken = |lines: &Vec<Vec<Cell>>| least == most && lines.len() == most as usize;
    let count = (!directions.iter().any(all_taken)).then(|| matrix.primary("pieces", least..=pieces));
    let mut on_lines = FxHashMap::<Cell, Vec<Item>>::default();
    for (lines, number) in directions.iter().zip(1..) {
        for line in lines.iter().filter(|line| all_taken(lines) || line.len() > 1) {
            let name = format!("L{number}{}", line[0]);
            let item = if all_taken(lines) { matrix.primary(name, 1..=1) } else { matrix.secondary(name) };
            for &cell in line.iter() {
                on_lines.entry(cell).or_default().push(item);
            }
        }
    }
    let targets = items(rules.board.cells().filter(|&cell| rules.is_target(cell)), |cell| {
        matrix.primary(cell.to_string(), 1..=pieces.min(rules.guardians(cell).len() as u32 + 1))
    });
    let pins = items(rules.pins.iter().copied(), |cell| matrix.primary(format!("+{cell}"), 1..=1));
    let exposed = if leaps.is_empty() { &[] } else { &stands[..] };
    let states = items(exposed.iter().copied(), |cell| matrix.secondary(format!("@{cell}")));
    let [empty, occupied] = ["0", "1"].map(|name| (!states.is_empty()).then(|| matrix.colour(name)));
    for cell in stands {
        let guards = rules.guards(cell);
        let covers = rules.goal.occupying_covers().then_some(&cell).into_iter().chain(&guards);
        let plain = covers.filter_map(|cell| targets.get(cell)).chain(pins.get(&cell)).chain(&count);
        let plain = plain.chain(on_lines.get(&cell).into_iter().flatten());
        let state = |cell: Cell, colour| states.get(&cell).map(|&item| Entry { item, colour });
        let leapt: BTreeSet<Cell> = collect_tree(leaps.iter().flat_map(|&way| rules.ray(cell, way)));
        let coloured =
            state(cell, occupied).into_iter().chain(leapt.into_iter().filter_map(|to| state(to, empty)));
        matrix.option(plain.map(|&item| Entry::from(item)).chain(coloured));
    }
    let left_out = (rules.goal == Goal::Mixed).then_some("that some pieces are guarded and some are not");
    Ok(Encoding { matrix, left_out })
}

fn items(cells: impl Iterator<Item = Cell>, mut add: impl FnMut(Cell) -> Item) -> FxHashMap<Cell, Item> {
    cells.map(|cell| (cell, add(cell))).collect()
}
