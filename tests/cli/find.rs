//! `find`, and the bounds of a stopped count.

use crate::support::{Folder, run};

#[test]
fn what_it_finds_passes_check() {
    let folder = Folder::new();
    for problem in ["unguard 200 queen 200x200", "cover knight 8x8", "pack T4:any 104x100"] {
        folder.write("found.txt", folder.run(&format!("find {problem} --format line")).ends(0));
        folder.run(&format!("check {problem} --solution found.txt")).ends(0);
    }
}

#[test]
fn the_seed_settles_the_solution() {
    let found = |flags: &str| run(&format!("find unguard 50 queen 50x50 --format line {flags}")).ends(0);
    assert_eq!(found("--seed 1 --threads 1"), found("--seed 1 --threads 2"));
    assert_ne!(found("--seed 1"), found("--seed 2"));
}

#[test]
fn no_solution_is_said_only_when_it_is_proved() {
    let none = run("find cover 4 queen 8x8");
    assert!(none.err.contains("there is no solution"), "{none:?}");
    assert_eq!(none.ends(0), "");
    let stopped = run("find cover 500 knight 60x60 --timeout 0.2");
    assert!(stopped.err.contains("nothing found yet"), "{stopped:?}");
    assert_eq!(stopped.ends(3), "");
}

#[test]
fn a_timeout_gives_the_best_so_far_and_both_bounds() {
    let stopped = run("find cover knight 60x60 --timeout 1 --format line");
    let said = format!("stopped: {} found; at least 400", stopped.out.split_whitespace().count());
    assert!(stopped.err.contains(&said), "{stopped:?}");
    stopped.ends(3);
    let count = run("count cover knight 24x24 --timeout 0.2 --json").json(3);
    assert!(
        count["optimum"].is_null() && count["bounds"]["proved"].as_u64().is_some_and(|least| least >= 64)
    );
    assert!(count["bounds"]["found"].as_u64().is_none_or(|found| found >= 80));
}

#[test]
fn past_a_limit_it_refuses() {
    run("find cover knight 300x300").refuses("65536 cells");
    run("find pack T4:any 300x300").refuses("65536 cells");
    run("count pack O4:any+L3:8 102x102 --method search").refuses("10000 cells");
    run("list cover queen 60x60").refuses("2500");
    run("list dominoes 300x300").refuses("40000");
}
