use proptest::prelude::*;

use super::program::{Program, Sum, Weighted};
use super::testing::{accepts, cnf_solutions, lp_solutions};
use crate::phrase::Problem;
use crate::search::testing::seeded;

proptest! {
    #![proptest_config(seeded(150))]

    /// Many of these sums are long enough to be merged.
    #[test]
    fn the_clauses_of_a_sum_hold_just_within_its_range(
        terms in proptest::collection::vec((any::<bool>(), 1..3u32), 1..120),
        (below, above) in (-1..3i32, proptest::option::of(-1..3i32)),
    ) {
        let total: u32 = terms.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum();
        let least = total.saturating_add_signed(-below);
        let most = above.map(|above| total.saturating_add_signed(above).max(least).max(2));
        let mut program = Program::default();
        let weighted = terms.iter().map(|&(_, weight)| Weighted { variable: program.variable(), weight, places: [0; 4] });
        let sum = Sum { terms: weighted.collect(), least: if most.is_none() { least.max(1) } else { least }, most };
        let is_within = sum.least <= total && most.is_none_or(|most| total <= most);
        program.add_sum(sum);
        let values: Vec<bool> = terms.iter().map(|&(holds, _)| holds).collect();
        prop_assert_eq!(accepts(program.variables, &program.clauses, &values), is_within);
    }
}

#[test]
fn tilings_and_armies_have_an_assignment_each() {
    for phrase in [
        "dominoes 4x4",
        "dominoes 3x3",
        "dominoes 1x1",
        "dominoes 2x1 with a1-b1",
        "dominoes 4x3 with a1-a2",
        "dominoes 4x3 gaps 2..4",
        "dominoes 4x4 tatami",
        "dominoes 3x3 gaps fewest",
        "pack tetrominoes:0..1 4x3",
        "pack L3:2+I2:any 4x3 with I2:a1-a2",
        "pack squares:fewest 5x4",
        "pack S4:most 4x4",
        "pack bars:any 3x3 fault-free",
        "unguard queen vs queen 4x3",
        "cover 2 knight 3x3 gaps fewest",
        "place queen 3x3 guarded 2",
        "dominate rook:any+wall 3x3",
        "mixed knight 4x2",
        "place rook 3x3 on a1,c1 guarded 1",
        "mixed grasshopper:any+king 3x3",
        "tour wazir 4x4",
        "tour any king 3x2 with a1-b2",
        "tour most knight 4x3",
        "path wazir 3x3 from corners",
        "path 3..4 wazir 3x2 induced",
        "path wazir 1x1",
        "cover any wazir 3x3 connected",
        "place rook+knight+wall 3x2 connected",
    ] {
        let problem = Problem::parse(phrase).unwrap();
        let total = problem.total().unwrap();
        assert_eq!(total, lp_solutions(problem.family()).len().into(), "{phrase}");
        if !problem.family().size().is_optimum() {
            assert_eq!(total, cnf_solutions(problem.family()).len().into(), "{phrase}");
        }
    }
}
