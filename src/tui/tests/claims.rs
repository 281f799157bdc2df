//! What the explorer shows, copies and writes claims no more than is known.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::Problem;

#[test]
fn an_export_from_an_unfinished_search_says_that_it_is_partial() {
    let folder = TempDir::new().unwrap();
    let mut explorer = Explorer::start("unguard 30 queen 30x30 with a1", MONO);
    explorer.until("a solution", |it| it.app.session.count() > 0).press(" ").see("paused");
    for (name, mark) in
        [("a.txt", "(partial list)\n"), ("a.json", "\"partial\":true"), ("a.epd", "c0 \"partial list\";")]
    {
        explorer.press("e\t").see("-partial.txt").name(&folder, name).see("found so far to");
        assert!(fs::read_to_string(folder.path().join(name)).unwrap().contains(mark), "{name}");
    }
    let mut finished = Explorer::finished("unguard queen 5x5");
    finished.press("e\t").see("-all.txt").name(&folder, "all.txt").see("Wrote 2 solutions");
    assert!(!fs::read_to_string(folder.path().join("all.txt")).unwrap().contains("partial"));
}

#[test]
fn a_best_so_far_is_copied_and_exported_under_its_own_number() {
    let folder = TempDir::new().unwrap();
    let mut explorer = Explorer::start("cover knight 30x30", MONO);
    let copied = explorer.see("found; at least").press("y").copied();
    let knights = copied.matches(['♘', '♞']).count();
    assert!(copied.starts_with(&format!("cover {knights} knight 30x30: ")), "{copied}");
    explorer.press("e").name(&folder, "best.json").see("not proved to be the best");
    let record: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.path().join("best.json")).unwrap()).unwrap();
    let knights = record["cells"].as_array().unwrap().len();
    assert_eq!(record["problem"], format!("cover {knights} knight 30x30"));
}

#[test]
fn a_pasted_arrangement_is_a_solution_only_if_it_is_the_best() {
    let folder = TempDir::new().unwrap();
    let mut explorer = Explorer::finished("unguard queen 4x4");
    explorer.press("m").paste("a2 b4 c1 d3").see("✓ pasted: a solution");
    explorer.paste("a1").see("✗ pasted: not the best").see("pieces: 1, but 4 is possible");
    assert!(explorer.press("y").copied().starts_with("unguard 1 queen 4x4: "));
    for name in ["both.txt", "both.svg"] {
        let keys = if name == "both.txt" { "me\t" } else { "e\t" };
        explorer.press(keys).name(&folder, name).see("Wrote 2 solutions");
        let both = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(both.contains("unguard queen 4x4") && both.contains("unguard 1 queen 4x4: "), "{both}");
    }
}

#[test]
fn a_pasted_best_so_far_is_not_called_a_solution() {
    let mut explorer = Explorer::start("cover knight 30x30", MONO);
    let copied = explorer.see("found; at least").press("Xy").copied();
    assert!(!explorer.paste(&copied).see("pasted: not").screen().contains('✓'));
}

#[test]
fn a_position_s_phrase_carries_the_optimum_of_the_whole_problem() {
    let mut explorer = Explorer::start("pack squares:fewest 5x4", MONO);
    let phrase = explorer.press("P").settle().press("\n").see("dead end").press("y").copied();
    assert!(phrase.starts_with("pack 5 squares:any 5x4 with "), "{phrase}");
    assert_eq!(Problem::parse(&phrase).unwrap().total().unwrap(), 0u32.into());
}

#[test]
fn a_goal_that_is_not_proved_says_so() {
    Explorer::start("cover wazir 60x60", MONO).press("P").see("or fewer (the best found)");
}
