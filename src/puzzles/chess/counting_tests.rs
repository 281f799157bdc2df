//! The counter on chess problems.

use num_bigint::BigUint;
use proptest::prelude::*;

use super::goal::Goal;
use super::testing::{self, any_piece, family, phrases, rules};
use crate::base::control::Control;
use crate::base::error::Error;
use crate::methods::Allowed;
use crate::plan::testing::{Means, counted, planned};
use crate::plan::{Progress, Want, count};
use crate::search::testing::seeded;
use crate::search::{Census, Flow};

fn swept(phrase: &str) -> Census {
    counted(&family(phrase), Want::Classes, Means::Frontier).unwrap()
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

    #[test]
    fn the_general_search_agrees_with_brute_force(phrase in phrases(16, any_piece())) {
        let family = family(&phrase);
        prop_assert_eq!(planned(&family, Want::Classes, Means::GeneralSearch), testing::census(&rules(&phrase)));
    }

    /// Without a frontier, each part goes to the family's own search, and each quotient to the general one.
    #[test]
    fn parts_that_are_searched_apart_agree_with_brute_force(
        phrase in phrases(16, prop::sample::select(&["fers", "bishop", "dabbaba", "camel", "pawn"][..])),
    ) {
        let family = family(&phrase);
        let searched = counted(&family, Want::Classes, Means::Searches);
        prop_assume!(searched.is_ok());
        prop_assert_eq!(searched.unwrap(), testing::census(&rules(&phrase)));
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
            if goal != Goal::Unguard || !problem.contains("target") {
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
            // On the narrowest boards the first number of pieces has no solution, and the forms do not go further.
            if files.min(ranks) >= 3 || !matches!(goal, Goal::Dominate | Goal::Mixed) {
                assert_eq!(
                    counted(&family(&phrase), Want::Classes, Means::Formula),
                    Ok(swept(&phrase)),
                    "{phrase}"
                );
            }
            assert_eq!(counted(&family(&phrase), Want::Classes, Means::All), Ok(swept(&phrase)), "{phrase}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn staircases_agree_with_the_sweep(
        goal in prop::sample::select(&Goal::ALL[..]),
        amount in prop_oneof![
            prop::sample::select(&["fewest", "most", "any"][..]).prop_map(str::to_owned),
            (0..14u32).prop_map(|pieces| pieces.to_string()),
            (0..12u32, 0..5u32).prop_map(|(least, more)| format!("{least}..{}", least + more)),
            (0..20u32).prop_map(|least| format!("{least}..")),
        ],
        (side, shape) in (2..=6u32, 0..5),
    ) {
        let on_dark = if goal == Goal::Unguard { "on dark" } else { "on dark target dark" };
        let problem = match shape {
            0 => format!("bishop {side}x{side}"),
            1 => format!("bishop {side}x{}", side - 1),
            2 => format!("bishop {0}x{0} {on_dark}", side + 1),
            3 => format!("rook {side}x3 without a1"),
            _ => format!("rook aztec:{}", side / 2),
        };
        let phrase = format!("{} {amount} {problem}", goal.name());
        let [by_lines, swept] = [Means::Formula, Means::Frontier].map(|routes| {
            counted(&family(&phrase), Want::Total, routes).map(|census| (census.pieces, census.all.total))
        });
        prop_assert_eq!(by_lines, Ok(swept.unwrap()), "{}", phrase);
    }
}

#[test]
fn eight_rooks_dominate_by_partition() {
    let facts = family("dominate rook 8x8").remarks(&695_424u32.into());
    let lines: Vec<String> = facts.iter().map(|fact| format!("{}: {}", fact.label, fact.value)).collect();
    let expected = [
        "dominations with a rook in each file: 347712",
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
    let refusal = counted(&family("cover knight 14x14"), Want::Total, Means::Frontier).unwrap_err();
    assert!(refusal.contains("limit of 16 MB"), "{refusal}");
    let stopped = Control::default();
    stopped.stop();
    for phrase in ["cover king 10x10", "dominate rook 100x100"] {
        let family = family(phrase);
        let mut progress = Progress::default();
        let outcome =
            count(family.instance(), Want::Total.into(), Allowed::ALL, &mut progress, &stopped, &mut |_| {
                Flow::Continue(())
            });
        assert!(
            matches!(outcome, Err(Error::Stopped)) && !progress.is_finished(family.instance()),
            "{phrase}"
        );
    }
}
