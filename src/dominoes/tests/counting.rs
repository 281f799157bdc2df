//! Formulas and determinants.

use super::*;

#[test]
fn formulas_agree_with_the_search() {
    for topology in [Topology::Plane, Topology::Cylinder, Topology::Torus] {
        for (files, ranks) in (1..=12).flat_map(|files| (1..=12).map(move |ranks| (files, ranks))) {
            if files * ranks <= 36 {
                let family = Dominoes::new(board(files, ranks, topology, ""));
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
