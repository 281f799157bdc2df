//! What the finders come upon, as a solution that may be shown.

use std::num::NonZeroUsize;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::pool::Pool;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::methods::{Allowed, Candidate};
use crate::phrase::Problem;
use crate::plan::{self, Bounds, Knowledge, Portfolio, Progress, Request, SearchState};
use crate::puzzles::{Family, Notation, Outcome};
use crate::search::{Flow, Label, Solution};

/// Writes an arrangement down and puts it through the family's own check, which shares nothing with the finders.
/// It needs the deep stack of a pool's thread.
pub fn checked(family: &dyn Family, found: &Candidate) -> Result<Solution> {
    let placements = found.placements.clone();
    let symmetry = family.symmetry().stabiliser(&placements).symmetry_type();
    match family.check(&family.write(Notation::Line, &placements))?.outcome {
        Outcome::Solves { tag, .. } => {
            Ok(Solution { placements, label: Label { symmetry, tag: family.split().and(tag) } })
        }
        Outcome::Fails(faults) => {
            let causes: Vec<String> = faults.into_iter().map(|fault| fault.cause).collect();
            Err(Error::Internal(format!("what was found fails its check: {}", causes.join("; "))))
        }
    }
}

/// [`plan::find`] in the current pool, for a caller who wants only its end, once that has passed its check.
/// It does not wait for an optimum that is past proving.
pub fn find(family: &dyn Family, control: &Control) -> Result<Option<Candidate>> {
    let found = plan::find(family.instance(), 0, Allowed::ALL, control, &mut |known| {
        if known.size.is_optimum() && known.limit.is_some() { Flow::Break(()) } else { Flow::Continue(()) }
    })?;
    if let Some(found) = &found {
        checked(family, found)?;
    }
    Ok(found)
}

/// The bounds on an optimum that the finders come to in so long. Work that is slow to stop is left behind, and
/// on a large board even [`Family::size`] is such work.
pub fn bounds_within(problem: &Problem, proved: Option<u32>, time: Duration) -> Option<Bounds> {
    let (problem, deadline, (sender, news)) = (problem.clone(), Instant::now() + time, mpsc::channel());
    thread::spawn(move || {
        let (family, control) = (problem.family(), Control::with_timeout(Some(time)));
        let Some(bounds) = Bounds::of(family.size(), None, proved) else { return Ok(()) };
        _ = sender.send(bounds);
        Pool::new(Some(NonZeroUsize::MIN))?.run(|| {
            let progress = Progress::of_search(Some(SearchState::at(Some(bounds.proved), None)));
            let mut portfolio =
                Portfolio::resume(family.instance(), Allowed::ALL, &control, progress).with_finders(0);
            let mut told = None;
            let mut tell = |known: &Knowledge| {
                if let Some(best) = known.best.as_ref().filter(|best| told != Some(best.cost)) {
                    told = Some(best.cost);
                    if checked(family, best).is_err() {
                        return Flow::Break(());
                    }
                    _ = sender.send(Bounds { found: told, ..bounds });
                }
                Flow::Continue(())
            };
            portfolio.pursue(Request::Solution, &mut tell)?;
            let _ = tell(&portfolio.known);
            Ok(())
        })
    });
    std::iter::from_fn(|| news.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok()).last()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::Want;
    use crate::plan::testing::{Means, planned};

    fn found(problem: &Problem, seed: u64, threads: usize) -> Option<Candidate> {
        let work = || {
            let found = plan::find(
                problem.family().instance(),
                seed,
                Allowed::ALL,
                &Control::default(),
                &mut |_| Flow::Continue(()),
            )?;
            found.iter().try_for_each(|found| checked(problem.family(), found).map(drop))?;
            Ok(found)
        };
        Pool::new(NonZeroUsize::new(threads))
            .unwrap()
            .run(work)
            .unwrap_or_else(|error| panic!("{problem}: {error}"))
    }

    #[test]
    fn it_agrees_with_the_count_under_every_kind_of_rule() {
        let goals = ["cover", "span", "dominate", "mixed", "unguard"];
        let chess = [
            "knight 5x4",
            "queen 5x5 with a2",
            "3 rook 4x3",
            "2..3 pawn 3x2",
            "most king 4x4 torus",
            "0 king 2x2",
        ];
        let chess = goals.iter().flat_map(|goal| chess.map(|rest| format!("{goal} {rest}")));
        let tilings = [
            "dominoes 4x4 without a1,d4",
            "dominoes 5x4 with a1-a2",
            "dominoes 5x6 fault-free",
            "dominoes 5x5 gaps fewest",
            "dominoes 4x4 tatami",
            "pack T4:any 6x6",
            "pack T4:any 8x4",
            "pack S4:most 5x5",
            "pack L3:any 6x4 fixed",
            "pack L3:any 4x4 gaps most",
            "pack X5:3 7x5 gaps 20",
            "pack squares:fewest 6x5",
            "pack tetrominoes 5x4",
            "pack L3:any+O4:fewest 5x5",
        ];
        for (phrase, seed) in chess.chain(tilings.map(String::from)).zip(0..) {
            let problem = Problem::parse(&phrase).unwrap();
            let census = planned(problem.family(), Want::Total, Means::All);
            let found = found(&problem, seed, 1);
            assert_eq!(found.is_none(), census.is_zero(), "{phrase}");
            assert!(
                found.is_none_or(|found| census.pieces.is_none_or(|pieces| pieces == found.cost)),
                "{phrase}"
            );
        }
    }

    #[test]
    fn a_seed_gives_one_solution_on_any_number_of_threads() {
        for phrase in ["cover 37 knight 15x15", "cover knight 8x8", "pack L5:any 10x10 cylinder"] {
            let problem = Problem::parse(phrase).unwrap();
            let solution = found(&problem, 1, 1);
            assert!(solution.is_some() && solution == found(&problem, 1, 3), "{phrase}");
        }
    }

    #[test]
    fn boards_past_counting_have_an_answer() {
        for (phrase, cost) in [
            ("unguard queen 300x300", 300),
            ("unguard 70 amazon 90x80", 70),
            ("span 60 rook 60x70", 60),
            ("cover 62 queen 85x80", 62),
            ("dominate 120 bishop 81x81", 120),
            ("cover 601 knight 60x60", 601),
            ("unguard 899 king 60x60", 899),
            ("unguard king 61x60", 930),
            ("pack L3:any 40x40 without a1", 0),
            ("pack Y5:any 40x35", 0),
            ("pack T4:most 32x28", 224),
            ("pack X5:16 12x12 gaps 64", 0),
        ] {
            assert_eq!(
                found(&Problem::parse(phrase).unwrap(), 0, 1).map(|found| found.cost),
                Some(cost),
                "{phrase}"
            );
        }
    }
}
