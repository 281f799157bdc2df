//! Exports, saved problems, checkpoints and the clipboard.

use std::fs;

use tempfile::TempDir;

use super::*;

fn lines(folder: &TempDir, name: &str) -> Vec<String> {
    fs::read_to_string(folder.path().join(name)).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn the_current_the_marked_and_all_solutions_are_exported() {
    let (folder, mut explorer) = (TempDir::new().unwrap(), Explorer::finished("span queen 6x6"));
    explorer.press("e\t").name(&folder, "all.line").see("Wrote 17 solutions");
    explorer.press("nmnmmnme\t").name(&folder, "marked.line").see("Wrote 2 solutions");
    explorer.press("ne").name(&folder, "one.line").see("Wrote 1 solution");
    let all = lines(&folder, "all.line");
    assert_eq!(lines(&folder, "marked.line"), [all[1].clone(), all[3].clone()]);
    assert_eq!(lines(&folder, "one.line"), [all[4].clone()]);
}

#[test]
fn a_file_is_replaced_only_on_a_yes_and_a_failure_leaves_nothing() {
    let (folder, mut explorer) = (TempDir::new().unwrap(), Explorer::finished("dominoes 2x2"));
    fs::write(folder.path().join("old.txt"), "old").unwrap();
    explorer.press("e").name(&folder, "old.txt").see("Overwrite?").press("n").settle();
    assert_eq!(lines(&folder, "old.txt"), ["old"]);
    explorer.press("e").name(&folder, "old.txt").see("Overwrite?").press("y").see("Wrote");
    assert!(lines(&folder, "old.txt")[0].contains("dominoes 2x2"));
    explorer.press("e").name(&folder, "no/such.txt").see("cannot write").see("such.txt").press("␛");
    explorer
        .press("e")
        .name(&folder, "board.fen")
        .see("only for chess")
        .press("␛")
        .press("e")
        .name(&folder, "a.png")
        .see("names no format");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn an_edited_problem_is_saved_and_opened() {
    let (folder, mut explorer) = (TempDir::new().unwrap(), Explorer::finished("dominoes 3x3"));
    explorer.press("cx").see("without a1").press("w").name(&folder, "mine").see("Saved");
    Explorer::finished("dominoes 2x2").press(":").name(&folder, "mine.json").see("dominoes 3x3 without a1");
}

#[test]
fn quitting_offers_to_save_a_long_search_which_carries_on() {
    let (folder, mut explorer) = (TempDir::new().unwrap(), Explorer::start("dominoes 10x10", MONO));
    explorer.until("solutions", |it| it.app.session.count() > 100_000);
    assert_eq!(explorer.press("q").app.take_effects(), [Effect::Quit]);
    explorer.app.worth_saving = Duration::ZERO;
    assert_eq!(explorer.press("q␛q").see("Save the search?").press("n").app.take_effects(), [Effect::Quit]);
    let found = explorer.app.session.count();
    explorer.press("qy").name(&folder, "long.json").until("the end", |it| it.app.has_effects());
    let mut resumed = Explorer::start(&folder.path().join("long.json").display().to_string(), MONO);
    assert!(resumed.until("a report", |it| it.app.session.count() > 0).app.session.count() >= found);
    resumed.press("g5\n").see("class 5 of");
}

#[test]
fn copying_gives_the_diagram() {
    let mut explorer = Explorer::finished("span queen 5x5");
    let effects = explorer.press("y").see("Copied").app.take_effects();
    assert!(
        matches!(&effects[..], [Effect::Copy(text)] if text.starts_with("span queen 5x5") && text.contains('♕'))
    );
}

#[test]
fn marks_survive_a_change_of_problem_and_quitting_offers_to_export_them() {
    let (folder, mut explorer) = (TempDir::new().unwrap(), Explorer::finished("span queen 6x6"));
    explorer.press("mnm:dominoes 2x3\n").see("class 1 of 2").settle();
    assert!(!explorer.screen().contains('★'));
    explorer.press("u").see("★ class 1 of 17").press("R").settle().see("★").press("U").see("class 1 of 2");
    assert!(explorer.press("q").see("2 marked").press("␛").app.take_effects().is_empty());
    assert_eq!(explorer.press("qn").app.take_effects(), [Effect::Quit]);
    explorer.press("qy").name(&folder, "marked.line").see("Wrote 2 solutions").see("class 1 of 2");
    assert_eq!(lines(&folder, "marked.line").len(), 2);
    assert!(lines(&folder, "marked.line").iter().all(|queens| queens.split(' ').count() == 4));
    assert_eq!(explorer.press("q").app.take_effects(), [Effect::Quit]);
    explorer.press("u").see("span queen 6x6").settle().press("g9\nmq").see("1 marked");
}

#[test]
fn cleared_marks_can_be_brought_back() {
    Explorer::finished("span queen 6x6").press("mnmM").see("Nothing is marked").press("M").see("2 marked");
}
