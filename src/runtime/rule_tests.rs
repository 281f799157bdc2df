//! `fixed`, `fault-free` and `tatami`, held to a plain test of every tiling that has no such rule.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::base::control::Control;
use crate::geometry::{Board, Cell, Picture, Step};
use crate::methods::Allowed;
use crate::model::Placement;
use crate::phrase::Problem;
use crate::plan::Want;
use crate::plan::testing::{Means, counted};
use crate::puzzles::{Notation, Outcome};
use crate::search::Flow;
use crate::search::testing::seeded;

fn solutions(problem: &Problem, selection: Selection) -> Vec<Vec<Placement>> {
    let mut found = Vec::new();
    let mut take = |batch: Vec<Numbered>| {
        found.extend(batch.into_iter().map(|numbered| numbered.solution.placements));
        Flow::Continue(())
    };
    list(problem.family(), selection, 1..=u128::MAX, Allowed::ALL, &Control::default(), &mut take).unwrap();
    found
}

/// The pieces as they are drawn, by the steps from their first cells.
fn drawing(name: Option<&str>) -> &'static [(i32, i32)] {
    match name {
        None | Some("I2") => &[(0, 0), (1, 0)],
        Some("L3") => &[(0, 0), (0, 1), (1, 0)],
        Some("O4") => &[(0, 0), (0, 1), (1, 0), (1, 1)],
        Some(_) => &[(0, 0)],
    }
}

fn obeys(rule: &str, board: &Board, picture: &Picture) -> bool {
    let at = |cell: Cell, files, ranks| board.step(cell, Step::new(files, ranks));
    let owner = |cell: Option<Cell>| {
        picture.tiles.iter().position(|tile| cell.is_some_and(|cell| tile.cells.contains(&cell)))
    };
    let joins = |cell: Cell, files, ranks| {
        owner(Some(cell)).is_some() && owner(Some(cell)) == owner(at(cell, files, ranks))
    };
    match rule {
        "fixed" => picture.tiles.iter().all(|tile| {
            let laid = |&first: &Cell| {
                BTreeSet::from_iter(
                    drawing(tile.name.as_deref()).iter().map(|&(files, ranks)| at(first, files, ranks)),
                )
            };
            tile.cells.iter().any(|first| laid(first) == tile.cells.iter().copied().map(Some).collect())
        }),
        "fault-free" => {
            (0..board.files() - 1)
                .all(|file| board.cells().any(|cell| cell.file == file && joins(cell, 1, 0)))
                && (0..board.ranks() - 1)
                    .all(|rank| board.cells().any(|cell| cell.rank == rank && joins(cell, 0, 1)))
        }
        _ => board.cells().all(|cell| {
            let round =
                drawing(Some("O4")).iter().filter_map(|&(files, ranks)| owner(at(cell, files, ranks)));
            BTreeSet::from_iter(round).len() < 4
        }),
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn the_rules_keep_just_the_tilings_that_obey_them(
        set in select(&["dominoes", "pack I2:any+O1:0..2", "pack L3:any+O1:0..3", "pack L3:2+I2:any", "pack O4:any+I2:any"][..]),
        board in select(&["3x4", "4x4", "5x3", "2x5", "4x3 cylinder", "3x3 torus", "2x4 torus", "4x4 without b2"][..]),
        gaps in select(&["", "gaps 0..1"][..]),
        rules in proptest::sample::subsequence(&["fixed", "fault-free", "tatami"][..], 1..3),
    ) {
        prop_assume!(!(board.contains(' ') && rules.contains(&"fault-free")));
        let free = Problem::parse(&format!("{set} {board} {gaps}")).unwrap();
        let ruled = Problem::parse(&format!("{free} {}", rules.join(" "))).unwrap();
        let (mut expected, family) = (BTreeSet::new(), ruled.family());
        for (at, solution) in solutions(&free, Selection::ALL).into_iter().enumerate() {
            let (picture, line) = (free.family().picture(&solution), free.family().write(Notation::Line, &solution));
            let is_kept = rules.iter().all(|rule| obeys(rule, family.board().unwrap(), &picture));
            if at % 16 == 0 || (is_kept && expected.len() < 4) {
                prop_assert_eq!(matches!(family.check(&line).unwrap().outcome, Outcome::Solves { .. }), is_kept, "{}", line);
            }
            expected.extend(is_kept.then_some(line));
        }
        let found = solutions(&ruled, Selection::ALL);
        prop_assert_eq!(found.len(), expected.len());
        prop_assert_eq!(BTreeSet::from_iter(found.iter().map(|solution| family.write(Notation::Line, solution))), expected);
        let census = counted(family, Want::Classes, Means::Frontier).unwrap();
        prop_assert_eq!(census.all.classes(), Some(solutions(&ruled, Selection::default()).len().into()));
        prop_assert_eq!(census.all.total, found.len().into());
    }
}

#[test]
fn fixed_pieces_keep_the_motions_that_exchange_their_drawings() {
    for (phrase, order) in [
        ("pack L3:any+O1:any 4x4 fixed", 2),
        ("dominoes 4x4 fixed", 4),
        ("pack S4+Z4+O1:8 4x4 fixed", 4),
        ("pack S4:2+Z4+O1:4 4x4 fixed", 2),
    ] {
        let problem = Problem::parse(phrase).unwrap();
        assert_eq!(problem.family().group().order(), order, "{phrase}");
        let census = counted(problem.family(), Want::Classes, Means::Frontier).unwrap();
        assert_eq!(
            census.all.classes(),
            Some(solutions(&problem, Selection::default()).len().into()),
            "{phrase}"
        );
    }
}
