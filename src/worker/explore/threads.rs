//! What the two threads of a run do.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::{Event, Shared, Trail};
use crate::error::Result;
use crate::family::Want;
use crate::search::{Flow, Keep};
use crate::worker::bookmarks::Bookmarks;
use crate::worker::{Hunt, Numbered, Selection};

const REPORT_EVERY: Duration = Duration::from_millis(40);

pub(super) fn spawn(shared: &Arc<Shared>, saved: Option<Hunt>) {
    let run = shared.clone();
    thread::spawn(move || run.send(Event::SearchEnded(run.in_pool(|| search(&run, saved)), Instant::now())));
    let run = shared.clone();
    thread::spawn(move || run.send(Event::CountEnded(run.in_pool(|| count(&run)), Instant::now())));
}

/// The total first, since it is quick, and then the classes.
fn count(shared: &Shared) -> Result<()> {
    let family = shared.problem.family();
    if family.obstacle().is_some() {
        return Ok(());
    }
    for want in [Want::Total, Want::Classes] {
        shared.control.report(0.0);
        let Some(census) = family.count(want, &shared.control)? else { break };
        let whole = census.all.types.is_some() && (!family.splits_by_guard() || !census.guard.is_empty());
        shared.total.get_or_init(|| census.clone());
        shared.publish(|findings| findings.counted = Some(census))?;
        if whole {
            break;
        }
    }
    Ok(())
}

fn search(shared: &Shared, saved: Option<Hunt>) -> Result<()> {
    let family = shared.problem.family();
    let mut hunt = saved.unwrap_or_else(|| Hunt::start(family, None));
    let mut latest = None;
    let follow = |hunt: &Hunt| {
        let bookmarks = Bookmarks::new(hunt.position.clone());
        *shared.trail() = Some(Trail { pieces: hunt.pieces, rule: hunt.rule.clone(), bookmarks });
    };
    follow(&hunt);
    while !hunt.is_finished(family) {
        hunt.pursue(family, |search, hunt| {
            follow(hunt);
            shared.send(Event::Searched { hunt: hunt.clone(), latest: None });
            let Hunt { pieces, rule, position } = hunt;
            let mut reported = Instant::now();
            position.walk(search, Keep::First, &shared.control, |position, mut harvest| {
                if let Some(trail) = &mut *shared.trail() {
                    trail.bookmarks.pass(&harvest);
                }
                let first = latest.is_none() && !harvest.solutions.is_empty();
                if let Some(solution) = harvest.solutions.pop() {
                    let classes = |tally| Selection::default().count(tally, family);
                    latest = Some(Numbered {
                        number: classes(&position.tally) - classes(&harvest.tally) + 1,
                        solution,
                    });
                }
                if first || reported.elapsed() >= REPORT_EVERY {
                    reported = Instant::now();
                    let hunt = Hunt { pieces: *pieces, rule: rule.clone(), position: position.clone() };
                    shared.offer(Event::Searched { hunt, latest: latest.clone() });
                }
                let hopeless = shared.total.get().is_some_and(|census| {
                    census.is_zero() || census.pieces.is_some_and(|best| Some(best) != *pieces)
                });
                if hopeless && position.tally.is_empty() { Flow::Break(()) } else { Flow::Continue(()) }
            })
        })?;
        if !hunt.is_finished(family) {
            hunt = Hunt::start(family, shared.total.get());
        }
    }
    shared.send(Event::Searched { hunt: hunt.clone(), latest });
    shared.publish(|findings| findings.hunt = Some(hunt))
}
