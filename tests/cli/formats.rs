//! The samples in `tests/formats/`: files that a release wrote, which every later one must open.

use std::fs;

use serde_json::Value;

use crate::support::{Folder, project};

/// A folder with a copy of each sample, since resuming one rewrites it.
fn samples(version: u32) -> Folder {
    let folder = Folder::new();
    for entry in
        fs::read_dir(project(&format!("tests/formats/stored-{version}"))).unwrap().map(Result::unwrap)
    {
        folder.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    folder
}

#[track_caller]
fn assert_counts(count: Value, total: &str, classes: &str) {
    assert!(count["complete"] == true && count["total"] == total && count["classes"] == classes, "{count}");
}

#[test]
fn version_1_checkpoints_finish_with_the_right_census() {
    let folder = samples(1);
    for (name, total, classes) in [
        ("dominoes", "12988816", "1629189"),
        ("queens", "8", "1"),
        ("knights", "800", "100"),
        ("n-queens", "365596", "45752"),
        ("pentominoes", "9356", "2339"),
        ("chain", "172", "43"),
        ("matrix", "14200", "14200"),
        ("guarded", "73712", "9233"),
        ("counted", "33514112", "4191458"),
    ] {
        assert_counts(folder.run(&format!("resume {name}.json --json")).json(0), total, classes);
    }
}

#[test]
fn version_1_parts_merge() {
    let folder = samples(1);
    folder.run("resume part-2.json").ends(0);
    assert_counts(folder.run("merge part-1.json part-2.json --json").json(0), "186", "37");
}

#[test]
fn a_version_1_problem_opens() {
    assert_counts(samples(1).run("count problem.json --json").json(0), "2", "1");
}

#[test]
fn version_2_checkpoints_finish_with_their_one_type() {
    let folder = samples(2);
    assert_counts(folder.run("resume one-type.json --json").json(0), "144140", "36035");
    assert_counts(folder.run("resume counted.json --json").json(0), "2", "1");
}

#[test]
fn a_version_1_checkpoint_with_two_days_as_holes_opens() {
    assert_eq!(samples(1).run("resume two-days.json --json").json(0)["total"], "38");
}

#[test]
fn version_3_checkpoints_finish_and_verify() {
    let folder = samples(3);
    let count = folder.run("resume verify.json --json").json(0);
    assert!(count["verified_by"].is_string(), "{count}");
    assert_counts(count, "9356", "2339");
    assert_counts(folder.run("resume one-type.json --json").json(0), "144140", "36035");
}
