//! The sweeps and the diagram, held to brute force and to each other.

use std::collections::BTreeMap;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::fold::Mirrored;
use super::*;
use crate::base::control::Control;
use crate::model::Placement;
use crate::model::testing::{RandomModel, random_model, solutions};
use crate::phrase::Problem;
use crate::search::testing::{representatives, seeded};

fn finish<T>(control: &Control, work: impl AsyncFnOnce(&Budget) -> Attempt<T>) -> Attempt<T> {
    let budget = Budget::new(usize::MAX, false, control);
    budget.finish(Box::pin(work(&budget)))
}

fn frontier(system: &System, aim: Aim) -> Frontier {
    finish(&Control::default(), async |budget| Frontier::new(system, aim, usize::MAX, budget).await).unwrap()
}

/// Sizes at which even a small board has tiles, blocks and chunks.
const TINY: Sizes =
    Sizes { chunk: 3, block: 8, narrowest_tile: 1, interleaved_block: 2, interleaved_panel: 32 };
const SMALL: Sizes =
    Sizes { chunk: 50, block: 128, narrowest_tile: 4, interleaved_block: 8, interleaved_panel: 512 };

const NO_TRIAL: u64 = u64::MAX / 2;

/// The counts that are not zero, for the costs that were asked for.
fn tidy(mut counts: Counts, request: Request) -> Counts {
    let from = if let Request::Each { from, .. } = request { from } else { 0 };
    counts.retain(|(cost, count)| (from..=request.limit()).contains(cost) && *count != BigUint::ZERO);
    counts
}

fn in_table(plan: &Plan, request: Request, control: &Control) -> Counts {
    let sweep =
        async |budget: &Budget| Sparse::new(plan, request, control).count(plan, &|_, _| false, budget).await;
    tidy(finish(control, sweep).unwrap().unwrap(), request)
}

/// The counts from flat arrays, if they take the plan.
fn in_arrays(plan: &Plan, request: Request, sizes: Sizes, control: &Control) -> Option<Counts> {
    let counts = finish(control, async |budget| {
        dense::count(&Layers::new(plan, None, NO_TRIAL, budget).await?, plan, request, sizes, budget).await
    });
    Some(tidy(counts.ok()?, request))
}

/// The same from a folded sweep, if there is one.
fn folded(Source { system, symmetry, aim }: Source, request: Request, sizes: Sizes) -> Option<Counts> {
    let folded = planner::folded_plan(&Mirrored::of(system, symmetry)?, aim, usize::MAX)?;
    let counts = finish(&Control::default(), async |budget| {
        let layers = Layers::folded(&folded, NO_TRIAL, budget).await?;
        dense::count(&layers, &folded.plan, request, sizes, budget).await
    });
    Some(tidy(counts.ok()?, request))
}

/// The counts from the table, and from the flat arrays if they take the plan.
fn swept(plan: &Plan, request: Request, control: &Control) -> (Counts, Option<Counts>) {
    (in_table(plan, request, control), in_arrays(plan, request, Sizes::USUAL, control))
}

fn symmetry_of(phrase: &str) -> Symmetry {
    Problem::parse(phrase).unwrap().family().instance().symmetry.clone()
}

fn system_of(phrase: &str) -> System {
    let system = Problem::parse(phrase).unwrap().family().instance().model(None).unwrap().system;
    in_order(&system, best_order(&system))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_sweep_agrees_with_brute_force(seed: u64, is_most: bool, from in 0..6u32, more in 0..9u32) {
        let RandomModel { system, symmetry, .. } = random_model(seed);
        let mut expected: BTreeMap<u32, BigUint> = BTreeMap::new();
        for (_, pieces) in solutions(&system) {
            *expected.entry(if is_most { system.room() - pieces } else { pieces }).or_default() += 1u32;
        }
        let source = Source { system: &system, symmetry: &symmetry, aim: if is_most { Aim::Most } else { Aim::Fewest } };
        let frontier = frontier(&system, source.aim);
        let (plan, control, to) = (frontier.plan().unwrap(), Control::default(), from + more);
        let within = |from| expected.range(from..=to).map(|(&cost, count)| (cost, count.clone()));
        let mut cases = vec![(Request::Cheapest { limit: to }, Vec::from_iter(within(0).take(1)))];
        if let Some((least, _)) = within(0).next() {
            cases.push((Request::Each { least, from, to }, within(from).collect()));
        }
        for (request, expected) in cases {
            prop_assert_eq!(&in_table(plan, request, &control), &expected);
            for sizes in [TINY, Sizes::USUAL] {
                prop_assert!(in_arrays(plan, request, sizes, &control).is_none_or(|counts| counts == expected));
                prop_assert!(folded(source, request, sizes).is_none_or(|counts| counts == expected));
            }
        }
    }

    #[test]
    fn a_diagram_has_just_the_solutions(seed: u64, which in 0..40usize) {
        let system = random_model(seed).system;
        let mut all = solutions(&system);
        let cost = all.get(which).map_or(which as u32 % 4, |&(_, cost)| cost);
        all.retain(|&(_, own)| own == cost);
        let diagram = finish(&Control::default(), async |budget| diagram(&system, cost, Size::Unasked, usize::MAX, budget).await).unwrap();
        let placement = |choice: usize| system.choices[choice].placements[0];
        let found = representatives(&diagram).0.into_iter();
        let found = found.map(|found| (found.placements.iter().map(|choice| placement(choice.index())).collect(), cost));
        prop_assert_eq!(&Vec::from_iter(found), &all);
        prop_assert_eq!(diagram.is_empty(), all.is_empty());
        let is_marked: Vec<bool> = (0..system.choices.len()).map(|choice| choice % 3 == 0).collect();
        let split = finish(&Control::default(), async |budget| diagram.split(&is_marked, budget).await).unwrap();
        prop_assert_eq!(split.values().sum::<BigUint>(), all.len().into());
        for (marks, count) in split {
            let has_just = |solution: &Vec<Placement>| {
                (0..is_marked.len()).step_by(3).all(|at| solution.contains(&placement(at)) == marks.contains(&(at as u32)))
            };
            prop_assert_eq!(count, all.iter().filter(|(solution, _)| has_just(solution)).count().into());
        }
        if !all.is_empty() {
            let shares = finish(&Control::default(), async |budget| Weights::of(diagram, budget).await).unwrap().shares();
            for choice in 0..system.choices.len() {
                let uses = all.iter().filter(|(solution, _)| solution.contains(&placement(choice))).count();
                match shares.get(&choice) {
                    None => prop_assert_eq!(uses, 0),
                    Some(None) => prop_assert_eq!(uses, all.len()),
                    Some(Some(share)) => prop_assert!(uses < all.len() && (share * all.len() as f64 - uses as f64).abs() < 1e-6),
                }
            }
        }
    }
}

/// These have counts of several digits, states in several chunks, keys of several words, sums and joins.
#[test]
fn the_two_sweeps_agree_on_larger_problems() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for (phrase, aim, spread) in [
        ("pack O1:any+I2:any 15x15", Aim::Fewest, 0),
        ("pack L3:any+O4:3+O1:2..5 6x30", Aim::Fewest, 0),
        ("pack I20:any 20x25", Aim::Fewest, 0),
        ("cover wazir 11x11", Aim::Fewest, 0),
        ("dominate king 5x24", Aim::Fewest, 40),
        ("unguard king 6x60", Aim::Most, 5),
        ("cover bishop 4x7 cylinder", Aim::Fewest, 3),
    ] {
        let (frontier, control) = (frontier(&system_of(phrase), aim), Control::default());
        let plan = frontier.plan().unwrap();
        let (sparse, dense) =
            pool.install(|| swept(plan, Request::Cheapest { limit: plan.most_cost() }, &control));
        assert_eq!(Some(&sparse), dense.as_ref(), "{phrase}");
        let least = sparse[0].0;
        if spread > 0 {
            let (sparse, dense) =
                swept(plan, Request::Each { least, from: least + 2, to: least + spread }, &control);
            assert!(!sparse.is_empty() && Some(sparse) == dense, "{phrase}");
        }
    }
}

#[test]
fn a_board_with_only_a_half_turn_is_folded_by_that() {
    for phrase in ["cover any king 4x9 without a1,d9", "pack I2:any+L3:any 5x12 without a1,e12"] {
        let (system, symmetry) = (system_of(phrase), symmetry_of(phrase));
        assert_eq!(symmetry.order(), 2);
        let frontier = frontier(&system, Aim::Fewest);
        let plan = frontier.plan().unwrap();
        let request = Request::Cheapest { limit: plan.most_cost() };
        let expected = in_table(plan, request, &Control::default());
        let source = Source { system: &system, symmetry: &symmetry, aim: Aim::Fewest };
        assert!(!expected.is_empty());
        assert_eq!(folded(source, request, SMALL), Some(expected), "{phrase}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// The boards are long enough for counts of several digits, and for more costs than are paired at once.
    #[test]
    fn folded_sweeps_of_boards_agree_with_the_table(
        rules in prop::sample::select(vec![
            "cover wazir", "cover any king", "dominate king", "unguard king", "unguard knight", "span wazir",
            "pack O1:any+I2:any", "pack I2:any+L3:any", "pack squares:any", "pack I3:any+O1:0..3",
        ]),
        (files, ranks) in (3..7u8, 8..24u8),
        ending in prop::sample::select(vec!["", "", "cylinder"]),
        spread in 0..40u32,
    ) {
        let phrase = format!("{rules} {files}x{ranks} {ending}");
        let (system, symmetry) = (system_of(&phrase), symmetry_of(&phrase));
        let aim = if rules.starts_with("unguard") { Aim::Most } else { Aim::Fewest };
        let (source, frontier) = (Source { system: &system, symmetry: &symmetry, aim }, frontier(&system, aim));
        let (plan, control) = (frontier.plan().unwrap(), Control::default());
        let mut requests = vec![Request::Cheapest { limit: plan.most_cost() }];
        if let [(least, _)] = in_table(plan, requests[0], &control)[..] && plan.most_cost() > 0 {
            requests.push(Request::Each { least, from: least + spread / 2, to: least + spread });
        }
        for request in requests {
            let expected = in_table(plan, request, &control);
            prop_assert!(in_arrays(plan, request, SMALL, &control).is_none_or(|counts| counts == expected));
            let folded = folded(source, request, SMALL);
            prop_assert!(folded.as_ref().is_none_or(|counts| *counts == expected));
            prop_assert!(folded.is_some() || !ending.is_empty() || rules.starts_with("span"), "{} is not folded", phrase);
        }
    }
}

#[test]
fn a_sweep_takes_a_layout_that_fits_and_keeps_to_one_that_it_has_saved() {
    let (system, symmetry) = (system_of("cover wazir 8x8"), symmetry_of("cover wazir 8x8"));
    let source = Source { system: &system, symmetry: &symmetry, aim: Aim::Fewest };
    let (frontier, request) = (frontier(&system, source.aim), Request::Each { least: 16, from: 16, to: 64 });
    let plan = frontier.plan().unwrap();
    let best = |control: &Control, saved: Option<usize>| {
        finish(control, async |budget| {
            let mut layouts = Layouts::new(Layers::new(plan, None, NO_TRIAL, budget).await?);
            let layers = layouts.best(source, request, saved, budget).await?;
            let counts = dense::count(layers, plan, request, Sizes::USUAL, budget).await?;
            Ok((layers.likely_bytes(request), layers.fingerprint(), tidy(counts, request)))
        })
        .unwrap()
    };
    let (bytes, _, expected) = best(&Control::default(), None);
    let mut tight = Control::default();
    tight.memory = Some(bytes - 1);
    let (fewer_bytes, fingerprint, counts) = best(&tight, None);
    assert!(fewer_bytes < bytes);
    assert_eq!(counts, expected);
    assert_eq!(best(&Control::default(), Some(fingerprint)), (fewer_bytes, fingerprint, expected));
}

/// The coverings are drawn 20 times each on average. The bound is 4 standard deviations above the mean.
#[test]
fn draws_pass_a_chi_square_test() {
    let system = system_of("cover wazir 4x4");
    let weights = finish(&Control::default(), async |budget| {
        Weights::of(diagram(&system, 7, Size::Unasked, usize::MAX, budget).await?, budget).await
    });
    let all = solutions(&system).into_iter().filter(|&(_, cost)| cost == 7).count();
    let (weights, mut rng, mut seen) = (weights.unwrap(), ChaCha8Rng::seed_from_u64(1), BTreeMap::new());
    (0..20 * all).for_each(|_| *seen.entry(weights.draw(&mut rng)).or_insert(0.0) += 1.0);
    let chi_square: f64 = seen.values().map(|times: &f64| (times - 20.0).powi(2) / 20.0).sum();
    assert_eq!(seen.len(), all);
    assert!(chi_square < all as f64 + 4.0 * (2.0 * all as f64).sqrt(), "{chi_square} for {all}");
}

#[test]
fn a_sweep_carries_on_from_a_saved_row_unless_it_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let mut control = Control::default();
    control.rows = Some(crate::base::control::RowFiles {
        folder: folder.path().into(),
        every: std::time::Duration::ZERO,
    });
    let (frontier, request) =
        (frontier(&system_of("pack O1:any+I2:any 6x40"), Aim::Fewest), Request::Cheapest { limit: 0 });
    let plan = frontier.plan().unwrap();
    let expected = swept(plan, request, &Control::default());
    let first_step = std::cell::Cell::new(usize::MAX);
    let sparse_until = |end: usize| {
        first_step.set(usize::MAX);
        let gives_up = |step: usize, _| {
            first_step.update(|first| first.min(step));
            step == end
        };
        finish(&control, async |budget| {
            Sparse::new(plan, request, &control).count(plan, &gives_up, budget).await
        })
        .unwrap()
    };
    assert_eq!(sparse_until(200), None);
    assert_eq!(sparse_until(usize::MAX), Some(expected.0.clone()));
    assert!(first_step.get() > 0, "it began again");
    // The flat arrays are dropped halfway.
    let budget = Budget::new(16 << 20, false, &control);
    let layers = budget.finish(Box::pin(Layers::new(plan, None, NO_TRIAL, &budget))).unwrap();
    let mut task: crate::methods::budget::Task<_> =
        Box::pin(dense::count(&layers, plan, request, Sizes::USUAL, &budget));
    (0..12).for_each(|_| assert!(budget.poll(&mut task).0.is_pending()));
    assert_eq!(dense::saved_layout(plan, request, &budget), Some(layers.fingerprint()));
    // The first of these carries on, and the second finds the totals that the first has saved.
    assert_eq!(swept(plan, request, &control), expected);
    assert_eq!(swept(plan, request, &control), expected);
    for file in std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path()) {
        let mut bytes = std::fs::read(&file).unwrap();
        let last_word = bytes.len() - 12;
        bytes[last_word] ^= 1;
        std::fs::write(file, bytes).unwrap();
    }
    assert_eq!(swept(plan, request, &control), expected);
}

/// The counts of a loop from the table, and from the factored sweep if that takes the plan.
fn looped(phrase: &str, control: &Control) -> (Counts, Option<Counts>) {
    let frontier = frontier(&system_of(phrase), Aim::Fewest);
    let plan = frontier.plan().unwrap();
    let count =
        |factored: Factored| finish(control, async |budget| factored.count(plan, budget).await).unwrap();
    (swept(plan, Request::Cheapest { limit: 0 }, &Control::default()).0, Factored::new(plan).map(count))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_factored_loop_agrees_with_the_table(
        route in prop::sample::select(vec!["tour", "path", "tour any", "path any"]),
        piece in prop::sample::select(vec!["wazir", "king", "knight", "rook"]),
        (files, ranks) in (2..5u8, 2..5u8),
        ending in prop::sample::select(vec!["", "cylinder", "without a1", "without b2", "without a2,b1"]),
    ) {
        let (sparse, factored) = looped(&format!("{route} {piece} {files}x{ranks} {ending}"), &Control::default());
        prop_assert!(factored.is_none_or(|factored| factored == sparse));
    }
}

/// These have counts of several words, and enough of them to be shared among threads.
#[test]
fn larger_loops_are_factored_and_their_rows_saved() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for phrase in ["path any wazir 11x11 from a1 to k11", "tour king 4x80", "path knight 4x9"] {
        let (sparse, factored) = pool.install(|| looped(phrase, &Control::default()));
        assert!(!sparse.is_empty() && Some(sparse) == factored, "{phrase}");
    }
    let folder = tempfile::tempdir().unwrap();
    let mut control = Control::default();
    control.rows = Some(crate::base::control::RowFiles {
        folder: folder.path().into(),
        every: std::time::Duration::ZERO,
    });
    let frontier = frontier(&system_of("tour king 5x12"), Aim::Fewest);
    let (plan, budget) = (frontier.plan().unwrap(), Budget::unraced(&control));
    let mut task: crate::methods::budget::Task<_> =
        Box::pin(Factored::new(plan).unwrap().count(plan, &budget));
    (0..200).for_each(|_| assert!(budget.poll(&mut task).0.is_pending()));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    let (sparse, resumed) = looped("tour king 5x12", &control);
    assert_eq!(Some(sparse), resumed);
}
