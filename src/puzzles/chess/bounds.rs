//! The range in which the fewest or the most pieces of one kind must lie, by simple counting.

use super::fast::search::{MAX_CELLS, room_unguarded};
use super::goal::Goal;
use super::moves::{Move, lines};
use super::one_kind::OneKind;
use super::rules::MAX_MARKED_AREA;
use crate::geometry::Cell;
use crate::model::Size;

pub fn size(rules: &OneKind) -> Size {
    let fewest = || fewest_to_cover(rules).max(fewest_queens(rules)).max(rules.pins.len());
    rules.pieces.size(|| [fewest(), most(rules)].map(|end| end as u32))
}

pub fn target_count(rules: &OneKind) -> usize {
    match rules.goal {
        Goal::Unguard => 0,
        _ => rules.targets.as_ref().map_or(rules.board.len(), Vec::len),
    }
}

/// The most targets that one piece covers or, on a board too large to search, a bound on that.
pub fn reach(rules: &OneKind) -> usize {
    if rules.board.len() > MAX_CELLS {
        return 1 + rules.piece.moves().iter().map(|way| way.longest(&rules.board)).sum::<usize>();
    }
    let covers = |cell: Cell| {
        let own = rules.goal.occupying_covers().then_some(cell);
        rules.guards(cell).into_iter().chain(own).filter(|&cell| rules.is_target(cell)).count()
    };
    rules.board.cells().filter(|&cell| rules.is_allowed(cell)).map(covers).max().unwrap_or(0)
}

pub fn fewest_to_cover(rules: &OneKind) -> usize {
    target_count(rules).div_ceil(reach(rules).max(1))
}

/// Covering by queens takes at least half the shorter side, by the argument in `search::queens::lines::waste`. This
/// is used only on boards too large to search, so that elsewhere `--verify` need not trust it.
pub fn fewest_queens(rules: &OneKind) -> usize {
    let covers = rules.plain_goal("queen").is_some_and(|goal| goal != Goal::Unguard);
    let side = rules.board.files().min(rules.board.ranks()) as usize;
    if covers && rules.board.len() > MAX_CELLS { side / 2 } else { 0 }
}

/// An upper bound on the number of pieces in a solution.
pub fn most(rules: &OneKind) -> usize {
    if !rules.goal.is_independent() {
        rules.room()
    } else if rules.board.len() <= MAX_CELLS {
        room_unguarded(rules)
    } else {
        fewest_lines(rules).or_else(|| leapers_cliques(rules)).unwrap_or(usize::MAX).min(rules.room())
    }
}

/// A greedy clique cover bound for a leaper. A clique is a set of cells that all guard each other, such as a 2x2
/// block for a king, and holds at most one piece.
fn leapers_cliques(rules: &OneKind) -> Option<usize> {
    let board = &rules.board;
    let moves = rules.piece.moves();
    if board.box_len() > MAX_MARKED_AREA || moves.iter().any(|way| way.range > 1) {
        return None;
    }
    let mut is_used = vec![false; board.box_len()];
    let mut cliques = 0;
    for first in board.cells() {
        if is_used[board.index(first)] {
            continue;
        }
        let mut clique = vec![first];
        for cell in rules.guards(first).into_iter().filter(|&cell| !is_used[board.index(cell)]) {
            let guards = |&other: &Cell| moves.iter().any(|way| board.step(other, way.step) == Some(cell));
            if clique.iter().all(guards) {
                clique.push(cell);
            }
        }
        for cell in clique {
            is_used[board.index(cell)] = true;
        }
        cliques += 1;
    }
    Some(cliques)
}

/// The fewest lines that one of a rider's moves divides the board into. Each holds one unguarded piece at most.
fn fewest_lines(rules: &OneKind) -> Option<usize> {
    let board = &rules.board;
    let count = |way: &Move| {
        if board.box_len() <= MAX_MARKED_AREA {
            let stands: Vec<Cell> = board.cells().filter(|&cell| rules.is_allowed(cell)).collect();
            return lines(board, &stands, way.step).len();
        }
        // So large a board is a whole rectangle. A line starts at each cell that is not one step on from another.
        let inner = |side: i32, step: i32| (side - step.abs()).max(0) as usize;
        board.len() - inner(board.files(), way.step.files) * inner(board.ranks(), way.step.ranks)
    };
    rules.piece.moves().iter().filter(|way| way.range == Move::UNLIMITED).map(count).min()
}
