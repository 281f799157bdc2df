use std::sync::mpsc::channel;

use super::*;
use crate::base::control::Control;
use crate::plan::Share;
use crate::puzzles::Notation;
use crate::runtime::{Selection, list};

const PHRASES: [&str; 4] = ["dominoes 4x5", "cover queen 5x5", "pack L3:any 6x4", "unguard queen 5x5 torus"];

fn finished(phrase: &str) -> Run {
    let (sender, news) = channel();
    let mut run = Run::start(Problem::parse(phrase).unwrap(), None, None, None, move || _ = sender.send(()));
    while !run.is_over() {
        news.recv().unwrap();
        run.poll();
    }
    run
}

fn listed(run: &Run, selection: Selection) -> Vec<Numbered> {
    let mut all = Vec::new();
    let mut take = |batch| {
        all.extend(batch);
        crate::search::Flow::Continue(())
    };
    list(run.problem().family(), selection, 1..=u128::MAX, Allowed::ALL, &Control::default(), &mut take)
        .unwrap();
    all
}

#[test]
fn a_run_numbers_solutions_as_list_does() {
    for (run, selection) in PHRASES
        .into_iter()
        .flat_map(|phrase| [Selection::default(), Selection::ALL].map(|it| (finished(phrase), it)))
    {
        let all = listed(&run, selection);
        assert_eq!(
            run.queries().solutions(selection, 1..=all.len() as u128, &Control::default()).unwrap(),
            all
        );
    }
}

#[test]
fn slow_motion_meets_every_solution_once_and_changes_one_placement_at_a_time() {
    let others =
        ["mixed king 4x4", "cover queen 5x5 with b2", "dominoes 4x4 with a1-a2", "pack I3:5 4x4 gaps 1"];
    for run in PHRASES.into_iter().chain(others).map(finished) {
        let (mut stepper, mut last) = run.queries().step(None, 0, &Control::default()).unwrap();
        let (mut met, line) =
            (Vec::new(), |placements: &[_]| run.problem().family().write(Notation::Line, placements));
        while last.change != MoveKind::Finishes {
            let made = stepper.go(1, &Control::default()).unwrap();
            assert!(made.steps == 1 || made.placements.len().abs_diff(last.placements.len()) <= 1);
            met.extend((made.change == MoveKind::Solves).then(|| line(&made.placements)));
            last = made;
        }
        let mut all: Vec<_> =
            listed(&run, Selection::ALL).iter().map(|it| line(&it.solution.placements)).collect();
        all.sort();
        met.sort();
        assert_eq!((last.solutions as usize, met), (all.len(), all), "{}", run.problem());
    }
}

#[test]
fn slow_motion_goes_back_over_the_same_moves_however_far() {
    let control = Control::default();
    let (mut stepper, start) = finished("dominoes 6x6").queries().step(None, 0, &control).unwrap();
    let moves: Vec<Move> = (0..2000).map(|_| stepper.go(1, &control).unwrap()).collect();
    for (steps, reached) in [(-1, 1999), (-1500, 499), (3, 502), (1000, 1502)] {
        assert_eq!(stepper.go(steps, &control).unwrap(), moves[reached - 1]);
    }
    assert_eq!(stepper.go(-9999, &control).unwrap(), start);
}

#[test]
fn the_heat_of_a_placement_is_its_share_of_all_solutions() {
    for run in PHRASES.map(finished) {
        let (all, heat) =
            (listed(&run, Selection::ALL), run.queries().heat(&Control::default(), &drop).unwrap());
        let mut uses = std::collections::BTreeMap::new();
        all.iter()
            .flat_map(|it| &it.solution.placements)
            .for_each(|&placement| *uses.entry(placement).or_insert(0.0) += 1.0);
        for (placement, share) in heat.shares.into_iter().filter(|(_, share)| *share != Share::Never) {
            assert!((share.fraction() - uses.remove(&placement).unwrap() / all.len() as f64).abs() < 1e-9);
        }
        assert!(heat.complete && uses.is_empty(), "{}", run.problem());
    }
}

#[test]
fn samples_reach_every_solution_and_nothing_else() {
    let run = finished("unguard queen 5x5");
    let draw = |seed| run.queries().sample(seed, &Control::default()).unwrap().placements;
    let drawn: std::collections::BTreeSet<_> = (0..80).map(draw).collect();
    assert_eq!(drawn, listed(&run, Selection::ALL).into_iter().map(|it| it.solution.placements).collect());
}
