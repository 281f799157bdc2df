//! Formulas and determinants.

use num_traits::Zero;

use super::*;
use crate::model::Symmetry;
use crate::puzzles::tiling::fast::dominoes::formula::Formula;
use crate::puzzles::tiling::fast::dominoes::graph::Graph;
use crate::puzzles::tiling::fast::dominoes::recount::{Front, banded};
use crate::search::testing::seeded;

fn by_determinant(family: &Dominoes) -> BigUint {
    kasteleyn::tilings(&family.whole, &Control::default()).unwrap()
}

fn by_transfer_matrix(family: &Dominoes) -> BigUint {
    let graph = Graph::new(&family.whole);
    Front::of(&graph).unwrap().tilings(&graph, &Control::default()).unwrap()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn determinants_and_the_search_agree_type_by_type(board in boards(7, &[Topology::Plane])) {
        let family = dominoes(board);
        let figures = searched(&family);
        prop_assert_eq!(&by_determinant(&family), &figures.total);
        prop_assert_eq!(counted(&family, Want::Classes), figures);
    }

    #[test]
    fn determinants_and_the_transfer_matrix_agree_on_glued_boards(
        board in boards(6, &[Topology::Cylinder, Topology::Torus, Topology::Torus]),
    ) {
        let family = dominoes(board);
        let total = by_transfer_matrix(&family);
        prop_assert_eq!(&by_determinant(&family), &total);
        prop_assert_eq!(counted(&family, Want::Total).total, total);
    }

    #[test]
    fn both_rules_of_signs_agree_on_larger_boards(board in boards(16, &[Topology::Plane])) {
        let family = dominoes(board);
        let total = banded(&Graph::new(&family.whole), &Control::default()).unwrap();
        // The fixed counts must also leave whole numbers of classes.
        prop_assert_eq!(counted(&family, Want::Classes).total, total);
    }
}

#[test]
fn odd_holes_on_the_axes_and_at_the_centre_leave_the_types_right() {
    for (files, ranks, holes) in [
        (7, 7, "d4"),
        (7, 7, "c3,c4,c5,d3,d4,d5,e3,e4,e5"),
        (7, 7, "d2,d6,b4,f4,a1,a7,g1,g7,d4"),
        (7, 6, "d2,d5"),
        (7, 6, "d3,d4"),
        (8, 6, "b2,g2,b5,g5"),
        (8, 6, "c3,f4,b5,g2"),
        (8, 8, "b3,c7,g6,f2,d4,d5,e4,e5"),
        (8, 8, "a1,b2,c3,d4,e5,f6,g7,h8,a8,b7,c6,d5,e4,f3,g2,h1"),
        (7, 7, "a1,b2,c3,d4,e5,f6,g7,a3,c1,a5,e1,a7,g1,c7,g3,e7,g5"),
    ] {
        let family = plane(files, ranks, holes);
        assert_eq!(counted(&family, Want::Classes), searched(&family), "{files}x{ranks} without {holes}");
    }
}

#[test]
fn parts_that_a_diagonal_mirror_exchanges_give_diagonal_types() {
    let corner = |cell: Cell| cell.file < 2 && cell.rank > 2;
    let whole = board(5, 5, Topology::Plane, "");
    let family =
        dominoes(whole.keeping(|cell| corner(cell) || corner(Cell::new(cell.rank, cell.file))).unwrap());
    let figures = counted(&family, Want::Classes);
    assert_eq!(figures, searched(&family));
    assert!(figures.types.unwrap().contains_key(&SymmetryType::AxialDiagonal));
}

#[test]
fn many_holes_make_many_stages_and_the_same_total() {
    for seed in 0..3 {
        for family in
            [perforated(300, 6, Topology::Plane, 9, seed), perforated(40, 30, Topology::Plane, 5, seed)]
        {
            let total = banded(&Graph::new(&family.whole), &Control::default()).unwrap();
            assert!(!total.is_zero());
            assert_eq!(by_determinant(&family), total);
        }
        for (files, topology) in [(120, Topology::Torus), (121, Topology::Torus), (121, Topology::Cylinder)] {
            let family = perforated(files, 4, topology, 14, seed);
            assert_eq!(by_determinant(&family), by_transfer_matrix(&family), "{files} {topology:?}");
        }
    }
}

#[test]
fn formulas_agree_with_determinants() {
    let sizes = (1..=14).flat_map(|files| (1..=14).map(move |ranks| (files, ranks)));
    for (files, ranks) in sizes.chain([(44, 44), (35, 48), (59, 30), (3, 500), (301, 4)]) {
        for topology in [Topology::Plane, Topology::Cylinder, Topology::Torus] {
            let family = dominoes(board(files, ranks, topology, ""));
            assert_eq!(
                counted(&family, Want::Total).total,
                by_determinant(&family),
                "{files}x{ranks} {topology:?}"
            );
        }
    }
    for order in [1, 2, 7, 30] {
        let family = dominoes(Board::aztec(order).unwrap());
        assert_eq!(counted(&family, Want::Total).total, by_determinant(&family));
    }
    // Wide enough for the elimination to fold its sums.
    let family = dominoes(board(61, 62, Topology::Torus, ""));
    assert_eq!(counted(&family, Want::Total).total, by_determinant(&family));
}

#[test]
fn a_rectangle_is_known_however_it_is_cut() {
    assert_eq!(Formula::of(&plane(3, 3, "a1,a2,a3").whole), Some(Formula::Rectangle { files: 2, ranks: 3 }));
    let opened = dominoes(board(4, 3, Topology::Torus, "a1,a2,a3"));
    assert_eq!(Formula::of(&opened.whole), Some(Formula::Cylinder { girth: 3, length: 3 }));
    assert_eq!(Formula::of(&plane(4, 4, "a1,a4,d1,d4").whole), Some(Formula::Aztec { order: 2 }));
    assert_eq!(Formula::of(&plane(4, 4, "a1,a4,d1,c2").whole), None);
}

#[test]
fn gluing_a_side_shorter_than_three_adds_no_domino() {
    let total =
        |files, ranks, topology| counted(&dominoes(board(files, ranks, topology, "")), Want::Total).total;
    assert_eq!(total(2, 2, Topology::Torus), 2u32.into());
    assert_eq!(total(2, 5, Topology::Cylinder), total(2, 5, Topology::Plane));
    assert_eq!(total(2, 6, Topology::Torus), total(6, 2, Topology::Cylinder));
    assert_eq!(total(1, 6, Topology::Torus), 2u32.into());
}

#[test]
fn past_the_limits_the_total_comes_alone_with_the_reason() {
    for (family, limit) in
        [(plane(258, 258, ""), "65536"), (dominoes(board(18, 18, Topology::Torus, "")), "2048 symmetries")]
    {
        let census = crate::plan::testing::finished(&family, Want::Classes, Means::All).counted.unwrap();
        assert_eq!(census.all.types, None);
        assert!(census.facts[0].value.contains(limit), "{:?}", census.facts);
    }
}

#[test]
fn a_count_past_the_limits_is_refused_with_the_limit() {
    for (family, limit) in
        [(plane(3000, 3002, ""), "limit of 12000000000"), (plane(1002, 1000, "a1,a2"), "limit of 1000000")]
    {
        let refusal = family.determinant().fixed(&family.symmetry().identity(), None, &Control::default());
        assert!(matches!(&refusal, Err(Error::TooLarge(message)) if message.contains(limit)), "{refusal:?}");
    }
}

#[test]
fn a_count_reports_its_progress_and_can_be_stopped() {
    for holes in ["", "c3,c4"] {
        let control = Control::default();
        plane(30, 32, holes).determinant().fixed(&Symmetry::trivial(), None, &control).unwrap();
        assert_eq!(control.progress(), 1.0);
        control.stop();
        assert!(matches!(
            plane(30, 32, holes).determinant().fixed(&Symmetry::trivial(), None, &control),
            Err(Error::Stopped)
        ));
    }
}

#[test]
fn formulas_agree_with_the_search() {
    for topology in [Topology::Plane, Topology::Cylinder, Topology::Torus] {
        for (files, ranks) in (1..=12).flat_map(|files| (1..=12).map(move |ranks| (files, ranks))) {
            if files * ranks <= 36 {
                let family = dominoes(board(files, ranks, topology, ""));
                let total = counted(&family, Want::Total).total;
                assert_eq!(total, searched(&family).total, "{files}x{ranks} {topology:?}");
            }
        }
    }
}

#[test]
fn large_rectangles_end_in_the_digits_that_a_resultant_gives() {
    for (files, ranks, end) in [(1000, 1000, 914_908_160_000u64), (1000, 1002, 446_061_833_769)] {
        assert_eq!(counted(&plane(files, ranks, ""), Want::Total).total % 10u64.pow(12), end.into());
    }
}
