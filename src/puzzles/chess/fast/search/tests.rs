use proptest::prelude::*;
use proptest::sample::select;

use super::{general, n_queens, queens};
use crate::geometry::cell_list;
use crate::model::Decision;
use crate::plan::Want;
use crate::plan::testing::{Means, counted, own_search, special_search};
use crate::puzzles::chess::derived::Derived;
use crate::puzzles::chess::family::Chess;
use crate::puzzles::chess::goal::{BY_GUARD, Goal};
use crate::puzzles::chess::one_kind::OneKind;
use crate::puzzles::chess::rules::Rules;
use crate::puzzles::chess::testing::{all_rules, any_piece, family, faults, phrases, rules, tally};
use crate::search::testing::{representatives, seeded};
use crate::search::{Branch, Census, Keep, Position, Rule, Search, Slice, Solution, Tally};

/// Everything in a branch, in order, from small slices.
fn solutions_in(search: &dyn Search, branch: Branch) -> Vec<Solution> {
    let mut position = Position { tally: Tally::default(), open: vec![branch] };
    let slices = std::iter::from_fn(|| position.step(search, 500, Keep::All));
    let mut solutions: Vec<Solution> = slices.flat_map(|result| result.solutions).collect();
    solutions.sort_by(|a, b| a.placements.cmp(&b.placements));
    solutions
}

fn whole_tally(search: &dyn Search) -> Tally {
    Slice::run(search, &Branch::root(), u64::MAX, Keep::Nothing).tally
}

proptest! {
    #![proptest_config(seeded(100))]

    /// Boards too large for brute force have enough pieces for the weights to come in.
    #[test]
    fn the_bounds_lose_nothing_up_to_the_optimum(phrase in phrases(42, any_piece())) {
        let all_rules = Rules { pieces: rules(&phrase).goal.optimum(), ..all_rules(&phrase) };
        let rules = OneKind::of(&all_rules).unwrap();
        let swept = counted(&Chess::new(all_rules), Want::Classes, Means::Frontier);
        prop_assume!(swept.as_ref().is_ok_and(|swept| swept.all.types.is_some() && swept.all.total < 2_000u32.into()));
        let swept = swept.unwrap();
        prop_assume!(swept.pieces.is_some());
        let pieces = swept.pieces.unwrap();
        let tally = representatives(&*general::search(&rules, pieces, None)).1;
        let split = (rules.goal == Goal::Cover).then_some(&BY_GUARD);
        prop_assert_eq!(Census { pieces: Some(pieces), ..Census::of_tally(&tally, rules.group.order(), split, None) }, swept);
        let better = if rules.goal == Goal::Unguard { pieces + 1 } else { pieces.wrapping_sub(1).min(1_000) };
        prop_assert!(whole_tally(&*general::search(&rules, better, None)).is_empty());
    }

    #[test]
    fn queens_by_lines_agree_with_brute_force(
        goal in select(&Goal::ALL[..4]),
        (files, ranks, pieces) in (1..=6u32, 1..=6u32, 0..=4u32),
    ) {
        let (rules, pieces) = (rules(&format!("{} queen {files}x{ranks}", goal.name())), pieces.min(files).min(ranks));
        prop_assert!(queens::applies(&rules, pieces));
        prop_assert_eq!(representatives(&*queens::search(&rules, pieces)).1, tally(&rules, pieces));
    }

    #[test]
    fn the_search_by_lines_obeys_decisions_about_lines_and_colours(
        decisions in proptest::collection::vec((any::<bool>(), 0..3usize, 0..5i32), 1..4),
    ) {
        let cover = rules("cover queen 5x5");
        let features = decisions.iter().map(|&(wanted, kind, at)| {
            (wanted, [Derived::EmptyFile(at), Derived::EmptyRank(at), Derived::OnDark(at as u32)][kind])
        });
        let decide = |(wanted, feature): (bool, Derived)| {
            [Decision::Ban, Decision::Make][usize::from(wanted)](feature.placement(&cover.board))
        };
        let branch = Branch::new(features.clone().map(decide).collect(), 1.0);
        let search = queens::search(&cover, 3);
        let mut expected = solutions_in(&*search, Branch::root());
        expected.retain(|solution| {
            let men = cover.men(&solution.placements);
            let holds = |feature| match feature {
                Derived::OnDark(pieces) => men.iter().filter(|man| man.is_dark()).count() == pieces as usize,
                line => men.iter().all(|&man| !line.bars(man)),
            };
            features.clone().all(|(wanted, feature)| holds(feature) == wanted)
        });
        prop_assert_eq!(solutions_in(&*search, branch), expected);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// With about half as many queens as lines, the budget of waste is all but spent.
    #[test]
    fn the_budget_of_waste_loses_nothing(
        goal in select(&Goal::ALL[..4]),
        (pieces, files, ranks) in (3..=5u32).prop_flat_map(|k| (Just(k), k + 2..=2 * k + 1, 2 * k - 1..=2 * k + 2)),
        is_turned: bool,
    ) {
        let (files, ranks) = if is_turned { (ranks, files) } else { (files, ranks) };
        let rules = rules(&format!("{} queen {files}x{ranks}", goal.name()));
        let expected = whole_tally(&*general::search(&rules, pieces, None));
        prop_assert_eq!(whole_tally(&*queens::search(&rules, pieces)), expected);
    }
}

#[test]
fn queens_need_half_the_shorter_side() {
    for (files, ranks) in (4..=11).flat_map(|files| [(files, files), (files, files + 1), (files + 3, files)])
    {
        let rules = rules(&format!("cover queen {files}x{ranks}"));
        let too_few = general::search(&rules, files.min(ranks) / 2 - 1, None);
        assert_eq!(whole_tally(&*too_few).classes(None), 0, "{files}x{ranks}");
    }
    assert_eq!(crate::puzzles::chess::bounds::size(&rules("cover queen 70x61")).first(), Some(30));
}

#[test]
fn queens_by_lines_agree_with_the_general_search() {
    for phrase in [
        "cover 5 queen 8x8",
        "cover 5 queen 9x11",
        "span 5 queen 11x7",
        "span 6 queen 9x9",
        "dominate 5 queen 8x9",
        "mixed 5 queen 9x9",
        "cover 5 queen 6x32",
        "cover 5 queen 11x11",
        "cover 5 queen 11x10",
        "cover 5 queen 12x7",
    ] {
        let rules = rules(phrase);
        let pieces = rules.pieces.exact().unwrap();
        let expected = whole_tally(&*general::search(&rules, pieces, None));
        assert_eq!(representatives(&*queens::search(&rules, pieces)).1, expected, "{phrase}");
    }
}

#[test]
fn n_queens_agree_with_the_general_search() {
    for side in 4..=10 {
        let phrase = format!("unguard queen {side}x{side}");
        let rules = rules(&phrase);
        assert!(n_queens::applies(&rules, side));
        let (found, tally) = representatives(&n_queens::NQueens::new(&rules));
        assert_eq!(tally, whole_tally(&*general::search(&rules, side, None)), "{side}");
        assert!(found.iter().all(|solution| solves(&phrase, side, solution)));
    }
}

fn solves(phrase: &str, pieces: u32, solution: &Solution) -> bool {
    let men = rules(phrase).men(&solution.placements);
    men.len() == pieces as usize && faults(phrase, &men).is_empty()
}

#[test]
fn the_first_of_very_many_solutions_comes_within_a_few_slices() {
    for phrase in [
        "cover 20 rook 20x20",
        "dominate 15 rook 15x15",
        "mixed 12 rook 12x12",
        "cover 80 knight 20x20",
        "cover 11 queen 20x20",
        "cover 17 queen 20x20",
        "cover 30 knight 10x10 torus",
        "unguard 36 king 12x12 torus",
        "unguard 144 king 24x24",
        "unguard 450 knight 30x30",
        "unguard 24 queen 24x24",
    ] {
        let rules = rules(phrase);
        let pieces = rules.pieces.exact().unwrap();
        let (search, mut position) = (own_search(&family(phrase), Some(pieces)), Position::start());
        let slices = std::iter::from_fn(|| position.step(&*search, 200_000, Keep::First));
        let first = slices.take(100).find_map(|result| result.solutions.into_iter().next());
        assert!(first.is_some_and(|solution| solves(phrase, pieces, &solution)), "{phrase}");
    }
}

fn special_rule(name: &str, order: &str, rules: &OneKind) -> Rule {
    Rule::special(name, order.split_whitespace().map(|cell| rules.placement(cell.parse().unwrap())).collect())
}

/// Checkpoints store these rules, and the representatives must go on obeying them.
#[test]
fn the_rules_for_representatives_stay_as_they_are() {
    for (phrase, name, order, first) in [
        ("cover 4 knight 3x3", "first-cell", "a1 a3 c1 c3 a2 b1 b3 c2 b2", "a1 a2 a3 b2"),
        ("cover 5 queen 10x10", "empty-lines", "", "b4 d10 f6 h2 j8"),
        ("unguard 6 queen 6x6", "middle-queens", "", "a3 b6 c2 d5 e1 f4"),
    ] {
        let rules = rules(phrase);
        let search = own_search(&family(phrase), rules.pieces.exact());
        assert_eq!(search.rule(), special_rule(name, order, &rules));
        let men = rules.men(&solutions_in(&*search, Branch::root())[0].placements);
        assert_eq!(cell_list(men, " "), first);
    }
}

#[test]
fn any_search_answers_to_its_saved_rule() {
    let (ten, five, knights) = ("cover 5 queen 10x10", "cover 3 queen 5x5", "cover 4 knight 3x3");
    for (phrase, rule) in [
        (ten, general::search(&rules(ten), 5, None).rule()),
        (five, queens::search(&rules(five), 3).rule()),
        (knights, special_rule("first-cell", "b2 c2 b3 a2 b1 c3 a1 a3 c1", &rules(knights))),
    ] {
        let pieces = rules(phrase).pieces.exact();
        let favourite = own_search(&family(phrase), pieces);
        let saved = special_search(&family(phrase), pieces, Some(&rule)).unwrap().unwrap();
        assert!(favourite.rule() != rule && saved.rule() == rule, "{rule:?}");
        assert_eq!(representatives(&*saved).1, whole_tally(&*favourite));
    }
}
