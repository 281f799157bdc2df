//! Judging a route straight from the rules.

use rustc_hash::FxHashSet;

use super::rules::Rules;
use crate::base::error::Result;
use crate::base::sorting::Arrange;
use crate::base::wording::plural;
use crate::formats::reading;
use crate::geometry::Cell;
use crate::puzzles::{Fault, Verdict};

pub fn check(rules: &Rules, text: &str) -> Result<Verdict> {
    // A lone 0 in a grid is the first cell, and not an unvisited one, if the route could start there.
    let may_start = |first, second| rules.visits_all() || rules.move_between([first, second]).is_some();
    let mut route = reading::route(text, &rules.board, may_start)?;
    if rules.is_closed && route.len() > 1 && route.first() == route.last() {
        route.pop();
    }
    let mut steps: Vec<[Cell; 2]> = route.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    if let (true, [first, _, .., last]) = (rules.is_closed, &route[..]) {
        steps.push([*last, *first]);
    }
    let mut moves: Vec<usize> = steps.iter().filter_map(|&step| rules.move_between(step)).collect();
    moves.arrange();
    moves.dedup();

    // One broken move may explain everything else, so it is named alone.
    let faults = match first_illegal_move(rules, &route, &steps) {
        Some(fault) => vec![fault],
        None => [
            wrong_length(rules, &route),
            wrong_ends(rules, &route),
            missing_pins(rules, &moves),
            crossing(rules, &moves),
            chord(rules, &route, &moves),
        ]
        .into_iter()
        .flatten()
        .collect(),
    };
    let mut picture = rules.picture(&moves);
    picture.marks.numbered = route;
    Ok(Verdict::of(picture, faults, rules.solution(moves), None))
}

fn first_illegal_move(rules: &Rules, route: &[Cell], steps: &[[Cell; 2]]) -> Option<Fault> {
    let mut visited: FxHashSet<Cell> = route.first().copied().into_iter().collect();
    for (&[from, to], number) in steps.iter().zip(1..) {
        let is_closing = number == route.len();
        let cause = if !is_closing && !visited.insert(to) {
            format!("move {number} visits {to} a second time")
        } else if rules.move_between([from, to]).is_some() {
            continue;
        } else if is_closing {
            format!("its ends, {to} and {from}, are not a move apart, so it is a path and not a tour")
        } else {
            format!("move {number}, from {from} to {to}, is not a move of the {}", rules.piece)
        };
        return Some(Fault { cause, cells: vec![from, to] });
    }
    None
}

fn wrong_length(rules: &Rules, route: &[Cell]) -> Option<Fault> {
    let visits = format!("it visits {}", plural(route.len(), "cell"));
    let shortest = rules.possible_lengths().least;
    if rules.lengths().contains(route.len()) {
        None
    } else if rules.visits_all() && route.len() < rules.board.len() {
        let visited: FxHashSet<&Cell> = route.iter().collect();
        let cells: Vec<Cell> = rules.board.cells().filter(|cell| !visited.contains(cell)).collect();
        Some(Fault { cause: format!("it leaves out {}", plural(cells.len(), "cell")), cells })
    } else if route.len() < shortest as usize {
        Some(Fault { cause: format!("{visits}, and a route needs at least {shortest}"), cells: Vec::new() })
    } else {
        Some(Fault {
            cause: format!("{visits}, and the problem asks for {}", rules.cells.range()),
            cells: Vec::new(),
        })
    }
}

fn wrong_ends(rules: &Rules, route: &[Cell]) -> Option<Fault> {
    let ends @ [first, last] = [*route.first()?, *route.last()?];
    let cause = format!("its ends, {first} and {last}, are not where 'from' and 'to' ask");
    (!rules.allows_ends(ends)).then(|| Fault { cause, cells: ends.into() })
}

fn missing_pins(rules: &Rules, moves: &[usize]) -> Option<Fault> {
    let is_made = |pin| rules.move_between(pin).is_some_and(|number| moves.binary_search(&number).is_ok());
    let pin @ [one, other] = *rules.pins.iter().find(|&&pin| !is_made(pin))?;
    Some(Fault { cause: format!("it lacks the move {one}-{other}, which follows 'with'"), cells: pin.into() })
}

pub fn crossing(rules: &Rules, moves: &[usize]) -> Option<Fault> {
    if !rules.is_uncrossed {
        return None;
    }
    for (at, &one) in moves.iter().enumerate() {
        let [a, b] = rules.cells_of(one);
        let mut near = moves[at + 1..].iter().take_while(|&&other| rules.cells_of(other)[0].file <= b.file);
        if let Some(&other) = near.find(|&&other| rules.cross(one, other)) {
            let [c, d] = rules.cells_of(other);
            return Some(Fault { cause: format!("{a}-{b} meets {c}-{d}"), cells: vec![a, b, c, d] });
        }
    }
    None
}

pub fn chord(rules: &Rules, route: &[Cell], moves: &[usize]) -> Option<Fault> {
    if !rules.is_induced {
        return None;
    }
    let visited: FxHashSet<Cell> = route.iter().copied().collect();
    let is_chord = |&number: &usize| {
        moves.binary_search(&number).is_err()
            && rules.cells_of(number).iter().all(|cell| visited.contains(cell))
    };
    let number = route.iter().flat_map(|&cell| rules.moves.at(rules.board.index(cell))).find(is_chord)?;
    let cells @ [one, other] = rules.cells_of(number);
    Some(Fault {
        cause: format!("{one} and {other} are a move apart, but not next on the route"),
        cells: cells.into(),
    })
}
