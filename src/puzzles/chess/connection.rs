//! The rule that the pieces form one group, in which two are joined if either guards the other.

use rustc_hash::FxHashMap;

use super::moves::{Move, lines};
use super::position::Position;
use super::rules::{Placed, Rules};
use crate::base::arithmetic::Components;
use crate::base::error::{Error, Result};
use crate::base::sorting::Arrange;
use crate::geometry::Cell;
use crate::model::{Link, MAX_TERMS, Vertex};
use crate::puzzles::Fault;

/// The link that each of these pieces lays, unless it is a wall. They are in order.
///
/// Two pieces share a vertex if one could guard the other. All the pieces on a line that they ride share just one, since
/// each is joined to the next. Where nothing can be blocked this is the rule itself, and otherwise it follows from the rule.
pub fn links(rules: &Rules, men: &[Placed]) -> Result<Vec<Option<Link>>> {
    if rules.pairs() * rules.terms.len() > MAX_TERMS {
        return Err(Error::TooLarge("the pieces have too many moves on this board for 'connected'".into()));
    }
    let board = &rules.board;
    let is_fighter = |man: &Placed| !rules.terms[man.term].piece.is_wall();
    let mut fighters_on = vec![Vec::new(); board.box_len()];
    for (at, man) in men.iter().enumerate().filter(|(_, man)| is_fighter(man)) {
        fighters_on[board.index(man.cell)].push(at);
    }
    let mut links: Vec<Link> = vec![Vec::new(); men.len()];
    let mut vertices: Vertex = 0;
    let mut join = |members: &[usize]| {
        for &member in members {
            links[member].push(vertices);
        }
        vertices += 1;
    };

    let pieces = || rules.terms.iter().map(|term| &term.piece).filter(|piece| !piece.is_wall());
    let is_ridden_by_all = |way: &Move| {
        way.range == Move::UNLIMITED
            && pieces().all(|piece| piece.moves().contains(way) && piece.moves().contains(&way.reversed()))
    };
    let cells: Vec<Cell> = board.cells().collect();
    for way in pieces().take(1).flat_map(|piece| piece.moves()) {
        if is_ridden_by_all(way) && way.step > -way.step {
            for line in lines(board, &cells, way.step) {
                join(
                    &line.iter().flat_map(|&cell| fighters_on[board.index(cell)].clone()).collect::<Vec<_>>(),
                );
            }
        }
    }
    let mut pairs = Vec::new();
    for (at, man) in men.iter().enumerate() {
        let piece = &rules.terms[man.term].piece;
        let others = piece.moves().iter().filter(|way| !is_ridden_by_all(way));
        let hops = piece.hops().iter().flat_map(|way| way.ray(board, man.cell).skip(1));
        for cell in others.flat_map(|way| way.ray(board, man.cell)).chain(hops) {
            pairs.extend(fighters_on[board.index(cell)].iter().map(|&other| [at.min(other), at.max(other)]));
        }
    }
    pairs.arrange();
    pairs.dedup();
    for pair in pairs {
        join(&pair);
    }
    // A piece that can reach no other is still a group by itself.
    for (link, man) in links.iter_mut().zip(men) {
        if link.is_empty() && is_fighter(man) {
            link.push(vertices);
            vertices += 1;
        }
    }
    Ok(links.into_iter().map(|link| (!link.is_empty()).then_some(link)).collect())
}

/// What is wrong, if the pieces are not one group. It marks those outside the first piece's.
pub fn fault(position: &Position) -> Option<Fault> {
    let rules = position.rules;
    let fighters: Vec<Placed> = position.non_walls().collect();
    let numbers: FxHashMap<Cell, usize> = fighters.iter().map(|man| man.cell).zip(0..).collect();
    let mut groups = Components::new(fighters.len());
    for (at, man) in fighters.iter().enumerate() {
        let is_occupied = |cell| position.occupant(cell).is_some();
        rules.terms[man.term].piece.guard(&rules.board, man.cell, is_occupied, |cell| {
            groups.join(numbers.get(&cell).into_iter().copied().chain([at]));
        });
    }
    let count = (0..fighters.len()).filter(|&at| groups.least(at) == at).count();
    let cells = (0..fighters.len()).filter(|&at| groups.least(at) != 0).map(|at| fighters[at].cell).collect();
    match count {
        0 => Some(Fault { cause: "it has no pieces, so they are not connected".into(), cells }),
        1 => None,
        _ => Some(Fault {
            cause: format!("the pieces are in {count} groups, so they are not connected"),
            cells,
        }),
    }
}
