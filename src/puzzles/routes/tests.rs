//! Routes held to a brute force, classes included.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::kind::rules;
use super::rules::End;
use super::rules::Rules;
use crate::geometry::Cell;
use crate::methods::Dice;
use crate::model::{Placement, Size};
use crate::phrase::Problem;
use crate::plan::Want;
use crate::plan::testing::{Means, planned};
use crate::puzzles::words::Amount;
use crate::puzzles::{Notation, Outcome};
use crate::search::testing::seeded;

/// A phrase on a board of at most a dozen cells, with any mixture of words.
fn random_phrase(seed: u64) -> String {
    let mut dice = Dice::seed_from_u64(seed);
    let pick = |dice: &mut Dice, words: &[&str]| (*words.choose(dice).unwrap()).to_owned();
    let verb = pick(&mut dice, &["tour", "path"]);
    let k = pick(&mut dice, &["", "", "any", "any", "most", "fewest", "4", "3..5", "6..", "1"]);
    let (piece, boards): (&str, &[&str]) = *[
        ("wazir", &["4x2", "3x3", "2x5", "1x1", "1x4"][..]),
        ("knight", &["4x3", "3x3"]),
        ("king", &["3x2", "2x2"]),
        ("rook", &["2x3", "1x5"]),
        ("bishop", &["3x3", "4x3"]),
        ("queen", &["2x3"]),
        ("line:1,0/fers", &["3x2"]),
    ]
    .choose(&mut dice)
    .unwrap();
    let mut words = vec![verb.clone(), k, piece.into(), pick(&mut dice, boards)];
    // Glued, the larger boards would have too many routes.
    let may_glue = !["knight", "bishop"].contains(&piece);
    let surfaces: &[&str] = if may_glue { &["torus", "cylinder", "uncrossed"] } else { &["uncrossed"] };
    let mut optional = vec![surfaces, &["induced"], &["without b2", "without a1"]];
    optional.push(&["with a1-a2", "with a2-b2-b1", "with a1-b3", "with a1-b2"]);
    if verb == "path" {
        optional.extend([
            &["from a1", "from dark", "from corners"][..],
            &["to top-right", "to light", "to border"],
        ]);
    }
    for choices in optional {
        if dice.random_ratio(1, 4) {
            words.push(pick(&mut dice, choices));
        }
    }
    words.join(" ")
}

/// Whether two moves share a point other than an end of both, by trying many points along the first.
fn touch([a, b]: [Cell; 2], [c, d]: [Cell; 2]) -> bool {
    const PARTS: i32 = 2520;
    let point = |cell: Cell| (cell.file * PARTS, cell.rank * PARTS);
    let common = [a, b].into_iter().filter(|cell| [c, d].contains(cell)).map(point).collect::<Vec<_>>();
    (0..=PARTS).any(|part| {
        let (x, y) = (a.file * PARTS + (b.file - a.file) * part, a.rank * PARTS + (b.rank - a.rank) * part);
        let (from, to) = (point(c), point(d));
        (x - from.0) * (to.1 - from.1) == (y - from.1) * (to.0 - from.0)
            && (from.min(to)..=from.max(to)).contains(&(x, y))
            && !common.contains(&(x, y))
    })
}

/// Every route by a plain depth-first search, as its set of moves, with its number of cells.
fn brute_force(rules: &Rules) -> BTreeSet<(usize, Vec<[Cell; 2]>)> {
    let is_move = |from: Cell, to: Cell| {
        rules.piece.moves().iter().any(|way| way.ray(&rules.board, from).any(|cell| cell == to))
    };
    let cells: Vec<Cell> = rules.board.cells().collect();
    let mut routes = BTreeSet::new();
    let mut waiting: Vec<Vec<Cell>> = cells.iter().map(|&cell| vec![cell]).collect();
    while let Some(route) = waiting.pop() {
        let (first, last) = (route[0], route[route.len() - 1]);
        for &next in cells.iter().filter(|&&next| !route.contains(&next) && is_move(last, next)) {
            waiting.push([&route[..], &[next]].concat());
        }
        let mut moves: Vec<[Cell; 2]> = route.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        let is_whole = if rules.is_closed {
            moves.push([last, first]);
            route.len() >= 3 && is_move(last, first)
        } else {
            (route.len() >= 2 || cells.len() == 1)
                && rules.may_end(End::From, first)
                && rules.may_end(End::To, last)
        };
        for pair in &mut moves {
            pair.sort_unstable();
        }
        moves.sort_unstable();
        let pairs = || route.iter().flat_map(|&one| route.iter().map(move |&other| [one, other]));
        let has_chord = || {
            pairs().any(|[one, other]| one < other && is_move(one, other) && !moves.contains(&[one, other]))
        };
        if is_whole
            && rules.cells.range().contains(route.len())
            && rules.pins.iter().all(|pin| moves.contains(pin))
            && !(rules.is_induced && has_chord())
        {
            routes.insert((route.len(), moves));
        }
    }
    if rules.is_uncrossed {
        let all: BTreeSet<[Cell; 2]> = routes.iter().flat_map(|(_, moves)| moves.clone()).collect();
        let pairs = all.iter().flat_map(|&one| all.iter().map(move |&other| (one, other)));
        let crossings: Vec<_> = pairs.filter(|&(one, other)| one < other && touch(one, other)).collect();
        routes.retain(|(_, moves)| {
            !crossings.iter().any(|(one, other)| moves.contains(one) && moves.contains(other))
        });
    }
    let lengths = routes.iter().map(|&(length, _)| length);
    let best = match rules.cells {
        Amount::Fewest => lengths.min(),
        Amount::Most => lengths.max(),
        Amount::Range(_) => None,
    };
    routes.retain(|&(length, _)| best.is_none_or(|best| best == length));
    routes
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_means_agrees_with_a_brute_force(seed: u64) {
        let phrase = random_phrase(seed);
        let problem = Problem::parse(&phrase);
        prop_assume!(problem.is_ok());
        let problem = problem.unwrap();
        let family = problem.family();
        let rules = rules(problem.phrase(), phrase.starts_with("tour")).unwrap();
        let routes = brute_force(&rules);
        let solutions: BTreeSet<Vec<Placement>> = routes
            .iter()
            .map(|(_, moves)| rules.solution(moves.iter().map(|&pair| rules.move_between(pair).unwrap())))
            .collect();
        let mut classes = BTreeSet::new();
        for solution in &solutions {
            let orbit = family.symmetry().orbit(solution);
            prop_assert!(orbit.iter().all(|image| solutions.contains(image)), "{}", phrase);
            classes.insert(orbit.into_iter().min());
        }
        for means in [Means::Searches, Means::Frontier] {
            let census = planned(family, Want::Classes, means);
            prop_assert_eq!(&census.all.total, &routes.len().into(), "{}", phrase);
            prop_assert_eq!(census.all.classes(), Some(classes.len().into()), "{}", phrase);
            if let (Size::Fewest { .. } | Size::Most { .. }, Some(&(length, _))) = (family.size(), routes.first()) {
                prop_assert_eq!(census.pieces, Some(length as u32), "{}", phrase);
            }
        }
        for solution in solutions.iter().take(3) {
            let diagram = crate::formats::pictures::diagram(&family.picture(solution));
            for text in [family.write(Notation::Line, solution), diagram] {
                let outcome = family.check(&text).unwrap().outcome;
                let is_same = matches!(outcome, Outcome::Solves { placements, .. } if placements == *solution);
                prop_assert!(is_same, "{}: {}", phrase, text);
            }
        }
    }
}
