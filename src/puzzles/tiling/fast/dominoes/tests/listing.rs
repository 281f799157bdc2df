//! The search, and what is written and read.

use super::*;
use crate::formats::reading::WrittenTile;
use crate::puzzles::{Notation, Outcome};
use crate::search::testing::{representatives, seeded};
use crate::search::{Keep, Position, Rule};

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn the_search_finds_one_tiling_of_each_class(board in boards(6, ANY_TOPOLOGY)) {
        prop_assume!(board.len() <= 30 || board.topology() == Topology::Plane);
        let dominoes = super::dominoes(board);
        let family: &dyn Family = &*dominoes;
        let mut all = Vec::new();
        for solution in representatives(&*own_search(family, None)).0 {
            let stabiliser = family.symmetry().stabiliser(&solution.placements);
            prop_assert_eq!(solution.label.symmetry, stabiliser.symmetry_type());
            all.extend(family.symmetry().orbit(&solution.placements));
        }
        all.sort();
        prop_assert!(all.is_empty() || family.obstacle().is_none());
        prop_assert_eq!(all, brute_force(&dominoes));
    }

    #[test]
    fn the_exact_cover_has_the_same_total(board in boards(4, ANY_TOPOLOGY)) {
        let family = dominoes(board);
        let search = crate::methods::cover::search(family.exact_cover().unwrap().matrix.into()).unwrap();
        prop_assert_eq!(representatives(&*search).0.len(), brute_force(&family).len());
    }

    #[test]
    fn names_lead_back_to_their_dominoes(board in boards(5, ANY_TOPOLOGY)) {
        let family = dominoes(board);
        for domino in family.whole.dominoes() {
            prop_assert_eq!(family.placements().named(&family.placements().name(domino)), Some(domino));
        }
    }
}

#[test]
fn long_boards_obey_the_contract_before_and_in_the_endgame() {
    for family in [plane(3, 14, "a1,a2"), plane(40, 2, "a1,b1,e1,g2,h2,j1,m1,n1,r1,t2,u2,w1,z1,aa1")] {
        let (_, tally) = representatives(&*own_search(&family, None));
        let total = Census::of_tally(&tally, family.group().order(), None, None).all.total;
        assert_eq!(total, brute_force(&family).len().into());
    }
}

#[test]
fn the_chessboard_has_its_published_classes() {
    let figures = searched(&plane(8, 8, ""));
    assert_eq!((figures.classes(), figures.total), (Some(1_629_189u32.into()), 12_988_816u32.into()));
}

#[test]
fn large_boards_give_a_tiling_within_a_few_slices() {
    let boards = [
        Board::aztec(20).unwrap(),
        board(60, 60, Topology::Plane, ""),
        board(50, 50, Topology::Plane, "c3,av47,y20,y30,aa41,b50"),
        board(15, 16, Topology::Torus, "c3,h9"),
        board(21, 30, Topology::Cylinder, ""),
    ];
    let run = |board| {
        let family = dominoes(board);
        let (search, mut position) = (own_search(&family, None), Position::start());
        let mut slices = std::iter::from_fn(|| position.step(&*search, search.slice_work(), Keep::First));
        let first = slices.by_ref().take(100).find_map(|mut result| result.solutions.pop());
        assert_is_tiling(&family, &first.unwrap().placements);
    };
    let deep = std::thread::Builder::new().stack_size(64 << 20);
    deep.spawn(move || boards.into_iter().for_each(run)).unwrap().join().unwrap();
}

#[test]
fn dominoes_that_fail_are_charged_as_they_fail() {
    // The diamond's first tilings are frozen, so nearly every other choice on the way back fails.
    let search = own_search(&dominoes(Board::aztec(16).unwrap()), None);
    let mut position = Position::start();
    for _ in 0..200 {
        assert!(position.step(&*search, 100_000, Keep::Nothing).unwrap().work < 200_000);
    }
}

#[test]
fn a_board_too_large_to_list_is_refused_with_the_limit() {
    let refusal = |family: Dominoes| match special_search(&family, None, None) {
        Err(Error::TooLarge(message)) => message,
        _ => panic!("not refused"),
    };
    assert!(refusal(plane(2000, 2000, "")).contains("limit of 40000"));
    assert!(refusal(dominoes(board(28, 28, Topology::Torus, ""))).contains("limit of 4000000"));
}

#[test]
fn stored_names_never_change() {
    let family = dominoes(board(3, 4, Topology::Torus, ""));
    let tiling = ["a1-c1", "b1-b4", "a2-a3"].map(|name| family.placements().named(name).unwrap());
    assert_eq!(family.write(Notation::Line, &tiling), "a1-c1 a2-a3 b1-b4");
    for name in ["a1-b2", "a1-a1", "a4-a5", "a1", "a1-a2-a3", ""] {
        assert_eq!(family.placements().named(name), None, "{name}");
    }
    let rule = |files, ranks| own_search(&plane(files, ranks, ""), None).rule();
    assert_eq!(rule(4, 4), Rule::special("partners-by-file", Vec::new()));
    assert_eq!(rule(4, 5), Rule::special("partners-by-rank", Vec::new()));
    let saved = special_search(&plane(4, 5, ""), None, Some(&rule(4, 4))).unwrap().unwrap();
    assert_eq!((saved.rule(), representatives(&*saved).0.len()), (rule(4, 4), 33));
}

#[test]
fn simple_reasons_are_given() {
    for (family, reason) in [
        (plane(9, 9, ""), "the area is odd: 81 cells"),
        (plane(8, 8, "a1,h8"), "the colours are unbalanced: 30 dark cells and 32 light"),
        (plane(4, 4, "a2,b1,c3,d4"), "a1 has no neighbour"),
        (plane(5, 4, "a2,c2,d1,e3,e1,b4"), "a1 and c1 both have b1 as their only neighbour"),
        (plane(8, 3, "d1,d2,d3,e1,e2,e3"), "the part of the board that holds a1 has an odd area: 9 cells"),
    ] {
        let found = family.obstacle().unwrap_or_default();
        assert!(found.starts_with(reason), "{found}");
    }
    assert_eq!(dominoes(board(5, 4, Topology::Cylinder, "a1,c3")).obstacle(), None);
}

#[test]
fn written_tiles_are_judged() {
    let family = plane(3, 2, "");
    let causes = |text: &str, may_be_several| {
        let cells = |tile: &str| tile.split('-').map(|cell| cell.parse().unwrap()).collect();
        let tiles = text.split(' ').map(|tile| WrittenTile {
            name: None,
            cells: cells(tile),
            is_drawn: may_be_several,
            may_be_several,
            links: None,
        });
        match family.packing.check(tiles.collect()).unwrap().outcome {
            Outcome::Solves { placements, .. } => family.write(Notation::Line, &placements),
            Outcome::Fails(faults) => faults.into_iter().map(|fault| fault.cause + ".").collect(),
        }
    };
    assert_eq!(causes("b1-c1 a1-a2 b2-c2", false), "a1-a2 b1-c1 b2-c2");
    assert_eq!(causes("a1-a2-b1-c1 b2-c2", true), "a1-a2 b1-c1 b2-c2");
    assert_eq!(causes("a1-a2-b1-c1 b2-c2", false), "a tile of 4 cells is not a domino.");
    assert!(causes("a1-a2-b1-b2 c1-c2", true).ends_with("in just one way."));
    assert_eq!(causes("a1-a2 b1-c2 b2-c1", false), "a tile's two cells are not neighbours.".repeat(2));
    assert_eq!(causes("a1-a2 a1-b1", false), "1 cell is covered more than once.3 cells are not covered.");
}
