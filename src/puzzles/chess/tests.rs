use proptest::prelude::*;

use super::encode;
use super::goal::Goal;
use super::one_kind::OneKind;
use super::position::Position;
use super::rules::Placed;
use super::testing::{self, any_piece, best_number, family, phrases, rules};
use crate::geometry::{Cell, cell_list};
use crate::methods::cover;
use crate::methods::encode::testing::{cnf_solutions, lp_solutions};
use crate::model::Size;
use crate::plan::Want;
use crate::plan::testing::{Means, assert_verified, finished, own_search};
use crate::puzzles::{Encoding, Notation};
use crate::search::testing::{representatives, seeded};
use crate::search::{Branch, Keep, Slice};

fn cells(list: &str) -> Vec<Cell> {
    list.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_searches_agree_with_brute_force(phrase in phrases(16, any_piece())) {
        let rules = rules(&phrase);
        let pieces = rules.pieces.exact().or(best_number(&rules)).unwrap_or(3);
        let (found, tally) = representatives(&*own_search(&family(&phrase), Some(pieces)));
        prop_assert_eq!(tally, testing::tally(&rules, pieces));
        for solution in found {
            prop_assert_eq!(testing::faults(&phrase, &rules.men(&solution.placements)), []);
        }
    }

    #[test]
    fn obstacles_and_sizes_rule_out_no_solution(phrase in phrases(16, any_piece())) {
        let census = testing::census(&rules(&phrase));
        let family = family(&phrase);
        prop_assert!(family.obstacle().is_none() || census.all.total == 0u32.into());
        if let (Size::Fewest { low, high } | Size::Most { low, high }, Some(best)) = (family.size(), census.pieces) {
            prop_assert!((low..=high).contains(&best));
        }
        if census.pieces.is_none() && !phrase.starts_with("span") {
            prop_assert!(family.obstacle().is_some());
        }
    }

    #[test]
    fn checking_passes_the_solutions_alone(phrase in phrases(9, any_piece()), set in 0..512u32) {
        let rules = rules(&phrase);
        let men: Vec<Cell> = rules.board.cells().filter(|&cell| set >> rules.board.index(cell) & 1 == 1).collect();
        let solutions = testing::solutions(&rules, rules.pieces.exact().unwrap_or(men.len() as u32));
        let expected = solutions.iter().find(|(solution, _)| *solution == men).map(|&(_, guard)| guard);
        prop_assert_eq!(testing::faults(&phrase, &men).is_empty(), expected.is_some());
        let all_rules = testing::all_rules(&phrase);
        let position = Position::new(&all_rules, men.iter().map(|&cell| Placed { cell, term: 0 }).collect());
        prop_assert!(expected.is_none_or(|guard| guard == position.guard()));
    }
}

#[test]
fn riders_stop_at_holes_and_leapers_jump_them() {
    for (phrase, from, guards) in [
        ("cover rook 5x1 without c1", "a1", "b1"),
        ("cover dabbaba 5x1 without b1", "a1", "c1"),
        ("cover rider:0,2 5x1 without b1", "a1", "c1 e1"),
        ("cover rook 5x1 cylinder without c1", "a1", "b1 d1 e1"),
        ("cover rook 1x3 torus", "a1", "a2 a3"),
        ("cover dabbaba 2x2 torus", "a1", ""),
        ("cover betza:R2 5x1", "a1", "b1 c1"),
        ("cover pawn 3x3", "b2", "a3 c3"),
    ] {
        assert_eq!(cell_list(rules(phrase).guards(from.parse().unwrap()), " "), guards, "{phrase}");
    }
}

#[test]
fn the_group_fits_the_whole_problem() {
    for (phrase, order) in [
        ("cover pawn 4x4", 2),
        ("cover pawn 4x4 torus", 32),
        ("cover queen 8x8 target dark", 4),
        ("cover queen 8x8 on border", 8),
        ("cover queen 8x8 with a1", 2),
        ("cover queen 8x8 with a2", 1),
        ("cover queen 8x8 torus with a2", 8),
        ("cover king 3x2 without a1,a2", 8),
    ] {
        assert_eq!(rules(phrase).group.order(), order, "{phrase}");
    }
}

#[test]
fn arrangements_are_written_as_the_literature_writes_them() {
    for (phrase, men, notation, written) in [
        ("span queen 6x6", "a2 c1 d6 f5", Notation::Jelliss, "201605"),
        ("cover queen 3x3", "a1 a3 c2", Notation::Jelliss, "13,0,2"),
        ("cover queen 3x3", "c2 a1", Notation::Line, "a1 c2"),
        ("cover rook 12x2 without l1", "a1 b1 l2", Notation::Fen, "11R/RR9*"),
    ] {
        let rules = rules(phrase);
        let placements: Vec<_> = cells(men).into_iter().map(|cell| rules.placement(cell)).collect();
        assert_eq!(family(phrase).write(notation, &placements), written);
    }
}

#[test]
fn impossible_problems_say_why() {
    for (phrase, reason) in [
        ("dominate knight 3x3", "no knight can guard b2"),
        ("cover bishop 8x8 on dark", "no bishop can occupy or guard a2"),
        ("span queen 8x8 with a1,h8", "the piece on a1 guards the piece on h8"),
        ("cover queen 8x8 with a2 on dark", "the piece on a2 is outside the cells after 'on'"),
        ("mixed rook 1x40", "whenever a covering leaves one piece unguarded, it leaves them all unguarded"),
        ("mixed king 3x3 with a1,a2,b2", "no covering leaves a piece unguarded"),
        ("unguard 9 queen 8x8", "with more than 8 pieces, one must guard another"),
        ("cover 7 king 8x8", "no king covers more than 9 cells, so 7 pieces cannot cover 64"),
        ("cover 5 king 2x2", "there is no room for 5 pieces on 4 cells"),
    ] {
        assert_eq!(family(phrase).obstacle().as_deref(), Some(reason), "{phrase}");
    }
}

#[test]
fn placements_keep_their_names() {
    let family = family("cover queen 28x3 without b2");
    for name in [
        "a1",
        "ab3",
        "empty-file-a",
        "empty-file-ab",
        "empty-rank-1",
        "empty-rank-3",
        "on-dark-0",
        "on-dark-12",
    ] {
        assert_eq!(family.placements().name(family.placements().named(name).unwrap()), name);
    }
    for name in ["b2", "a4", "empty-file-ac", "empty-rank-0", "on-dark-99999999999", ""] {
        assert_eq!(family.placements().named(name), None, "{name}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_encoding_has_the_same_total_unless_it_leaves_a_rule_out(phrase in phrases(12, any_piece()), pieces in 0..6u32) {
        let rules = OneKind { pieces: crate::puzzles::words::Amount::exactly(pieces), ..rules(&phrase) };
        let Encoding { matrix, left_out } = encode::encode(&rules).unwrap();
        prop_assert_eq!(left_out.is_none(), rules.goal != Goal::Mixed);
        let encoded = OneKind { goal: if left_out.is_none() { rules.goal } else { Goal::Cover }, ..rules };
        let search = cover::search(matrix.into()).unwrap();
        let found = Slice::run(&*search, &Branch::root(), u64::MAX, Keep::All).solutions;
        prop_assert_eq!(found.len(), testing::solutions(&encoded, pieces).len());
    }

    #[test]
    fn clauses_and_integer_programs_have_just_the_solutions(phrase in phrases(9, any_piece())) {
        let (rules, family) = (rules(&phrase), family(&phrase));
        let named = |numbers: Vec<u32>| {
            let solutions = numbers.into_iter().flat_map(|pieces| testing::solutions(&rules, pieces));
            let mut names: Vec<Vec<String>> =
                solutions.map(|(men, _)| men.iter().map(Cell::to_string).collect()).collect();
            names.iter_mut().for_each(|names| names.sort());
            names.sort();
            names
        };
        let allowed = (0..=9).filter(|&pieces| rules.pieces.range().contains(pieces as usize));
        prop_assert_eq!(cnf_solutions(&*family), named(allowed.collect()));
        prop_assert_eq!(lp_solutions(&*family), named(best_number(&rules).into_iter().collect()));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_recount_gives_the_total(phrase in phrases(12, any_piece()), searched: bool) {
        let family = family(&phrase);
        let progress = finished(&family, Want::Total, if searched { Means::Searches } else { Means::All });
        prop_assert_eq!(progress.census(family.instance()).all.total, testing::census(&rules(&phrase)).all.total);
        assert_verified(&family, &progress, None, &phrase);
    }
}
