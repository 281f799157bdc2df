use std::sync::mpsc::channel;

use super::*;
use crate::base::control::Control;
use crate::plan::Share;
use crate::puzzles::Notation;
use crate::runtime::{Selection, list};

const PHRASES: [&str; 4] = ["dominoes 4x5", "cover queen 5x5", "pack L3:any 6x4", "unguard queen 5x5 torus"];

fn finished(phrase: &str) -> Run {
    carried_on(phrase, Work::default())
}

fn carried_on(phrase: &str, work: Work) -> Run {
    let (sender, news) = channel();
    let mut run = Run::start(Problem::parse(phrase).unwrap(), work, None, None, move || _ = sender.send(()));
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

#[test]
fn a_run_from_earlier_work_has_the_same_answer_and_the_same_numbering() {
    for phrase in PHRASES.into_iter().chain(["dominoes 3x3", "dominate queen 1x1", "pack squares:fewest 5x4"])
    {
        let first = finished(phrase);
        let figures = |run: &Run| {
            let census = run.status().answer.as_ref().unwrap().census.clone().unwrap();
            (census.pieces, census.all, census.split)
        };
        // A quick run keeps only its count, and a long one its finished search.
        for work in [first.work().unwrap(), Work::of_search(first.queries().search())] {
            let second = carried_on(phrase, work);
            assert!(second.is_complete(), "{phrase}");
            assert_eq!(figures(&second), figures(&first), "{phrase}");
            let all = listed(&first, Selection::ALL);
            let again =
                second.queries().solutions(Selection::ALL, 1..=all.len() as u128, &Control::default());
            assert_eq!(again.unwrap(), all, "{phrase}");
        }
    }
}

/// The lessons of every step of slow motion.
fn lessons(phrase: &str) -> Vec<Lesson> {
    let (run, control) = (finished(phrase), Control::default());
    let (mut stepper, mut last) = run.queries().step(None, 0, &control).unwrap();
    let mut lessons = vec![stepper.lesson(run.problem().family(), &last)];
    while last.change != MoveKind::Finishes {
        last = stepper.go(1, &control).unwrap();
        lessons.push(stepper.lesson(run.problem().family(), &last));
    }
    lessons
}

#[test]
fn slow_motion_follows_knuth_s_example_item_by_item() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("knuth.dlx");
    std::fs::write(&path, "a b c d e f g\nc e\na d g\nb c f\na d f\nb g\nd e g\n").unwrap();
    let lessons = lessons(&path.display().to_string());
    assert!(lessons[1].reason.starts_with("Item a has 2 options, and none of the 7 items left has fewer."));
    let first = lessons[1].matrix.as_ref().unwrap();
    let covered = first.columns.iter().filter(|column| column.presence == Presence::Taken);
    assert_eq!(covered.map(|column| &*column.name).collect::<String>(), "adg");
    let live = first.rows.iter().filter(|row| row.presence == Presence::Live);
    assert_eq!(live.map(|row| &*row.name).collect::<String>(), "13");
    assert!(lessons[3].reason.starts_with("Item e has no option left"), "{}", lessons[3].reason);
    let solved = lessons.iter().find(|lesson| lesson.reason.contains("a solution")).unwrap();
    let stack =
        solved.stack.iter().map(|it| format!("{} {}/{} {}", it.item, it.tried, it.options, it.option));
    assert_eq!(stack.collect::<Vec<_>>(), ["item a 2/2 4", "item b 1/1 5", "item c 1/1 1"]);
}

#[test]
fn slow_motion_names_an_item_as_a_cell_a_piece_or_a_line() {
    for (phrase, start) in [
        ("dominoes 3x2", "Cell a1 has 2 options"),
        ("pack L3+O1:any+I2:any 2x2", "Piece L3 has 4 options"),
        ("cover 1 king 3x3", "Cell a1 has 4 options"),
        ("unguard queen 4x4", "Rank 1 has 4 options"),
        ("tour wazir 4x3", "Cell a1 has 2 options"),
        ("path wazir 3x2", "Cell a1 has 3 options"),
    ] {
        let reasons: Vec<String> = lessons(phrase).into_iter().map(|lesson| lesson.reason).collect();
        assert!(reasons.iter().any(|reason| reason.starts_with(start)), "{phrase}: {reasons:#?}");
    }
}

#[test]
fn slow_motion_takes_only_what_is_connected_for_a_solution() {
    for phrase in [
        "tour wazir 4x4",
        "path wazir 3x3",
        "path any wazir 3x3 from a1 to c3",
        "tour any wazir 3x3",
        "tour wazir 4x4 with b2-c2",
        "cover any wazir 3x3 connected",
    ] {
        let solved =
            lessons(phrase).iter().filter(|lesson| lesson.reason.ends_with("are a solution.")).count();
        assert_eq!(Problem::parse(phrase).unwrap().total().unwrap(), solved.into(), "{phrase}");
    }
}
