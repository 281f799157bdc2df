use num_bigint::BigUint;
use proptest::prelude::*;

use super::sweep::MAX_BYTES;
use super::*;
use crate::chess::testing::{self, any_piece, phrases, rules};
use crate::search::testing::seeded;

const UNLIMITED: Limits = Limits { slots: usize::MAX, bytes: MAX_BYTES };

fn swept_within(phrase: &str, want: Want, limits: Limits) -> Result<Census> {
    let rules = rules(phrase);
    assembly::census(&Transfer::new(&rules, limits), &rules, want, &Control::default())
}

fn swept(phrase: &str) -> Census {
    swept_within(phrase, Want::Classes, UNLIMITED).unwrap()
}

fn counted(phrase: &str) -> Option<Census> {
    count(&rules(phrase), Want::Classes, &Control::default()).unwrap()
}

fn binomial(n: u32, k: u32) -> BigUint {
    num_integer::binomial(n.into(), k.into())
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_sweep_agrees_with_brute_force(phrase in phrases(16, any_piece())) {
        prop_assert_eq!(swept(&phrase), testing::census(&rules(&phrase)));
    }
}

#[test]
fn every_number_of_pieces_agrees_with_brute_force() {
    for problem in
        ["king 4x4", "fers 5x3 cylinder", "wazir 4x4 torus", "pawn 4x4 target dark", "knight 4x4 with a1"]
    {
        for (goal, pieces) in
            Goal::ALL.into_iter().flat_map(|goal| (0..=17).map(move |pieces| (goal, pieces)))
        {
            if (goal != Goal::Unguard || !problem.contains("target")) && !(7..=10).contains(&pieces) {
                let phrase = format!("{} {pieces} {problem}", goal.name());
                assert_eq!(swept(&phrase), testing::census(&rules(&phrase)), "{phrase}");
            }
        }
    }
}

/// These are wide enough for the beam to drop states, for careful prices, and for long keys.
#[test]
fn wider_boards_agree_with_brute_force() {
    for phrase in [
        "cover 4 queen 6x6",
        "cover 5 king 6x6 torus",
        "cover 6 knight 5x6",
        "span 4 amazon 7x6",
        "unguard 3 queen 8x8",
    ] {
        assert_eq!(swept(phrase), testing::census(&rules(phrase)), "{phrase}");
    }
}

#[test]
fn the_rooks_closed_forms_agree_with_the_sweep() {
    for (files, ranks) in (1..=7).flat_map(|files| (1..=7).map(move |ranks| (files, ranks))) {
        for goal in Goal::ALL {
            let phrase = format!("{} rook {files}x{ranks}", goal.name());
            let rules = rules(&phrase);
            if let Some(rooks) = Rooks::of(&rules) {
                let census = assembly::census(&rooks, &rules, Want::Classes, &Control::default()).unwrap();
                assert_eq!(census, swept(&phrase), "{phrase}");
            }
        }
    }
}

#[test]
fn eight_rooks_dominate_by_partition() {
    let facts = counted("dominate rook 8x8").unwrap().facts;
    let lines: Vec<String> = facts.iter().map(|fact| format!("{}: {}", fact.label, fact.value)).collect();
    let expected = [
        "dominations, one a file: 347712",
        "by rank 8: 8",
        "by rank 6+2: 1568",
        "by rank 5+3: 3136",
        "by rank 4+4: 1960",
        "by rank 4+2+2: 70560",
        "by rank 3+3+2: 94080",
        "by rank 2+2+2+2: 176400",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn counts_grow_past_a_machine_word() {
    // So many unguarded wazirs on a strip are so many cells with no two neighbours.
    for pieces in [20, 100] {
        assert_eq!(swept(&format!("unguard {pieces} wazir 1x300")).all.total, binomial(301 - pieces, pieces));
    }
    // No knight has a move, so each cell is a part of its own.
    assert_eq!(swept("unguard 70 knight 1x200").all.total, binomial(200, 70));
    // Every other file has a king, on either rank.
    assert_eq!(swept("unguard king 401x2").all.total, BigUint::from(2u32).pow(201));
}

#[test]
fn a_sweep_keeps_to_its_memory_and_can_be_stopped() {
    let small = Limits { bytes: 1 << 20, ..UNLIMITED };
    assert!(matches!(swept_within("cover knight 11x11", Want::Total, small), Err(Error::TooLarge(_))));
    let stopped = Control::default();
    stopped.stop();
    for phrase in ["cover king 10x10", "dominate rook 100x100"] {
        assert!(matches!(count(&rules(phrase), Want::Total, &stopped), Err(Error::Stopped)));
    }
}

#[test]
fn each_problem_goes_to_the_quicker_method() {
    for phrase in
        ["cover king 10x10", "span wazir 9x9", "cover knight 4x40", "span bishop 12x12", "cover 9 queen 5x6"]
    {
        assert!(counted(phrase).is_some_and(|census| census.all.types.is_some()), "{phrase}");
    }
    for phrase in
        ["cover knight 11x11", "cover queen 8x8", "dominate wazir 9x9 torus", "cover king 1000x1000"]
    {
        assert_eq!(counted(phrase), None, "{phrase}");
    }
}

#[test]
fn a_board_that_neither_method_can_take_is_refused_with_both_limits() {
    let refusal =
        count(&rules("cover king 100x100"), Want::Total, &Control::default()).unwrap_err().to_string();
    assert!(
        refusal.contains("for a chess search") && refusal.contains("limit of 64 open cells"),
        "{refusal}"
    );
}
