//! `find`, and each general finder by itself, held to brute force on random models.

use std::sync::Arc;

use proptest::prelude::*;

use super::tests::Random;
use super::*;
use crate::base::control::Control;
use crate::methods::{Allowed, Branching, Candidate, Finder, ModelFinder, Technique};
use crate::model::testing::solutions;
use crate::model::{
    Bound, Choice, Constraint, Model, Placement, Remarks, SideRule, Size, Strictness, Subgroups, System,
};
use crate::search::Flow;
use crate::search::testing::seeded;

/// A problem with a side rule now and then, and all that obeys its rules, at any cost.
fn random(seed: u64, asked: u32) -> (Random, Vec<Candidate>) {
    let mut problem = Random::new(seed, asked).0;
    let passes = move |solution: &[Placement]| !seed.is_multiple_of(3) || solution.len() % 3 != 1;
    if seed.is_multiple_of(3) {
        problem.model.side = Some(SideRule::new(Strictness::Stated(Box::new(|_| {})), move |solution| {
            passes(solution).then(Remarks::default)
        }));
    }
    let all = solutions(&problem.model.system).into_iter().filter(|(solution, _)| passes(solution));
    let all = all.map(|(placements, cost)| Candidate { placements, cost }).collect();
    (problem, all)
}

/// The cost of the answer, if there is one.
fn best_cost(size: Size, all: &[Candidate]) -> Option<u32> {
    let mut costs = all.iter().map(|solution| solution.cost);
    match size {
        Size::Unasked | Size::Fewest { .. } => costs.min(),
        Size::Most { .. } => costs.max(),
        Size::Exactly(pieces) => costs.find(|&cost| cost == pieces),
    }
}

/// All that a finder gives in a few turns, or until it has one of this cost.
fn finds(mut finder: ModelFinder, turns: usize, enough: Option<u32>) -> Vec<Candidate> {
    let mut found: Vec<Candidate> = Vec::new();
    for _ in 0..turns {
        let turn = Finder::advance(&mut finder, 20_000).unwrap();
        found.extend(turn.found);
        if turn.is_last || found.last().is_some_and(|last| Some(last.cost) == enough) {
            break;
        }
    }
    found
}

/// Bars of lengths 2 and 3 on a ring of cells, with gaps that are limited or that cost something.
fn ring(cells: u32, gaps: Option<(u32, u32)>) -> Model {
    let lengths = [2, 3, 1];
    let tiles: Vec<(u32, u32)> =
        lengths.iter().flat_map(|&length| (0..cells).map(move |at| (at, length))).collect();
    let those = |keep: &dyn Fn(u32, u32) -> bool| -> Vec<u32> {
        (0..).zip(&tiles).filter(|&(_, &(at, length))| keep(at, length)).map(|(choice, _)| choice).collect()
    };
    let on_cell = |cell| those(&|at, length| (cell + cells - at) % cells < length);
    let mut constraints: Vec<_> =
        (0..cells).map(|cell| Constraint::counting(Bound::EXACTLY_ONE, on_cell(cell))).collect();
    constraints.push(Constraint::counting(Bound::Sum { least: 0, most: 1 }, those(&|_, length| length == 2)));
    let tally =
        |(least, most)| Constraint::counting(Bound::Sum { least, most }, those(&|_, length| length == 1));
    constraints.extend(gaps.map(tally));
    let choice = |(number, &(_, length)): (u32, &(u32, u32))| Choice {
        links: Vec::new(),
        placements: vec![Placement(number)],
        cost: (gaps.is_none() && length == 1).into(),
        ..Choice::default()
    };
    let system = System::new((0..).zip(&tiles).map(choice).collect(), constraints);
    system.into()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn it_finds_a_solution_just_if_there_is_one_and_the_true_optimum(seed in any::<u64>(), asked in 0..13u32) {
        let (problem, all) = random(seed, asked);
        let best = best_cost(problem.size, &all);
        let found = find(&problem.instance(), seed, Allowed::ALL, &Control::default(), &mut |known| {
            assert!(known.best.as_ref().is_none_or(|so_far| all.contains(so_far)));
            if let (Some(bounds), Some(best)) = (known.bounds(), best) {
                assert!(!Bounds { found: Some(best), ..bounds }.is_crossed());
            }
            Flow::Continue(())
        });
        let found = found.unwrap();
        prop_assert_eq!(found.as_ref().map(|found| found.cost), best);
        prop_assert!(found.is_none_or(|found| all.contains(&found)));
    }

    #[test]
    fn learning_never_loses_the_last_solution(seed in any::<u64>(), asked in 6..13u32) {
        let (Random { model, size, .. }, all) = random(seed | 1, asked);
        prop_assume!(model.side.is_none());
        let method = Technique::Cdcl(if seed.is_multiple_of(2) { Branching::Activity } else { Branching::InOrder });
        let found = finds(ModelFinder::new(Arc::new(model), size, method, None, seed), 1_000, None);
        prop_assert_eq!(found.last().map(|found| found.cost), best_cost(size, &all));
    }
}

#[test]
fn local_search_alone_nearly_always_reaches_the_optimum() {
    let (mut tried, mut reached) = (0, 0);
    for seed in 0..200 {
        let (Random { model, size, .. }, all) = random(seed, seed as u32 % 11);
        let has_colours = model.system.constraints.iter().any(|constraint| constraint.bound == Bound::Agree);
        if let (Some(best), false) = (best_cost(size, &all), has_colours) {
            let found = finds(
                ModelFinder::new(Arc::new(model), size, Technique::LocalSearch, None, seed),
                50,
                Some(best),
            );
            tried += 1;
            reached += usize::from(found.last().is_some_and(|found| found.cost == best));
        }
    }
    assert!(tried > 50 && reached * 10 >= tried * 9, "{reached} of {tried}");
}

#[test]
fn local_search_puts_back_the_gaps_that_it_left_out() {
    for cells in 4..=5 {
        let optima = [Size::Fewest { low: 0, high: cells }, Size::Most { low: 0, high: cells }];
        let limits = [(0, 2), (1, 1), (2, 3), (3, 9)].map(|gaps| (Some(gaps), Size::Unasked));
        for (gaps, size) in optima.map(|size| (None, size)).into_iter().chain(limits) {
            let model = ring(cells, gaps);
            let all = solutions(&model.system).into_iter();
            let all: Vec<_> = all.map(|(placements, cost)| Candidate { placements, cost }).collect();
            let best = best_cost(size, &all);
            let found =
                finds(ModelFinder::new(Arc::new(model), size, Technique::LocalSearch, None, 1), 50, best);
            assert!(found.iter().all(|found| all.contains(found)), "{cells} {gaps:?}");
            assert_eq!(found.last().map(|found| found.cost), best, "{cells} {gaps:?} {size:?}");
        }
    }
}

#[test]
fn every_finder_gives_only_solutions_on_every_quotient() {
    let techniques = [Technique::LocalSearch, Technique::Cdcl(Branching::Activity)];
    let mut successes = [0; 2];
    for seed in 0..150 {
        let (Random { model, symmetry, size }, all) = random(seed, seed as u32 % 13);
        let classes = Subgroups::of(&symmetry, &Control::default()).unwrap();
        let subgroup = classes.subgroup(seed as usize % classes.len());
        let model = Arc::new(model);
        for (technique, successes) in techniques.into_iter().zip(&mut successes) {
            let found = finds(
                ModelFinder::new(model.clone(), size, technique, Some(subgroup.clone()), seed),
                5,
                None,
            );
            assert!(found.iter().all(|found| all.contains(found)), "seed {seed}");
            *successes += usize::from(!found.is_empty());
        }
    }
    assert!(successes.iter().all(|&successes| successes > 30), "{successes:?}");
}
