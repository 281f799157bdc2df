//! The table of a phrase with `n` in it.

use tempfile::TempDir;

use super::*;

#[test]
fn a_table_fills_in_as_far_as_it_is_read_and_its_rows_open() {
    let mut explorer = Explorer::start("dominoes 2xn", MONO);
    explorer.settle().see("on a log scale").press("↓↓↓↓").see("dominoes 2x5: total 8");
    explorer.press("\n").see("class 1 of 5").press("␛").see("dominoes 2x5: total 8");
    explorer.press("→").see("classes 5").settle().key(KeyCode::End).settle().see("2x28");
    assert_eq!(explorer.app.table().unwrap().rows.len(), 51);
    explorer.press("\n").see("tilings of 2x28").press("T").see("2x28: classes");
    explorer.press(":dominoes 2x2\n").see("class 1 of 1").press("T").see("dominoes nxn");
}

#[test]
fn a_table_starts_where_its_phrase_makes_sense_and_a_piece_named_n_is_no_letter() {
    let mut explorer = Explorer::finished("dominoes 2x2");
    explorer.press(":dominoes 2xn without a3,b3\n").see("2x3 without a3,b3: total 2");
    explorer.press(":cover qeen nxn\n").see("'qeen'").press("␛:pack N5:2 4x4\n").see("no solutions");
}

#[test]
fn a_column_is_copied_and_the_table_exported_as_the_command_prints_it() {
    let (folder, mut explorer) = (TempDir::new().unwrap(), Explorer::start("dominoes 2xn", MONO));
    let effects = explorer.settle().press("y").app.take_effects();
    assert!(
        matches!(&effects[..], [Effect::Copy(list)] if list.starts_with("# dominoes 2xn: total, from n = 1\n1, 2, 3, 5, 8, ") && list.ends_with(", 75025"))
    );
    for (keys, name, start) in [
        ("e", "a.csv", "n,total,classes,complete\n1,1,1,true\n2,2,1,true\n"),
        ("→e", "b.txt", "1 1\n2 1\n3 2\n4 4\n"),
    ] {
        let path = folder.path().join(name);
        explorer.press(keys).paste(&path.display().to_string()).press("\n").see("Wrote 24 rows");
        assert!(std::fs::read_to_string(path).unwrap().starts_with(start), "{name}");
    }
}

#[test]
fn pasted_terms_are_compared_with_the_column_that_they_are_most_like() {
    let mut explorer = Explorer::start("cover queen nxn", MONO);
    explorer.until("seven rows", |it| it.app.table().unwrap().rows.len() >= 7).press("X");
    explorer.paste("1, 4, 1, 12, 187, 4").see("at n = 5: 186 here, 187 pasted").see("▸   5").see("✗ 187");
    explorer.paste("1,1,1,2,3,3,4").see("no difference in 7 terms").see("5x5: pieces 3");
    assert!(!explorer.press("␛").screen().contains("pasted"));
}

#[test]
fn a_strip_shows_its_recurrence() {
    Explorer::start("dominoes 4xn", MONO)
        .see("(proved): a(n) = a(n-1) + 5*a(n-2) + a(n-3) - a(n-4) for n >= 4");
}

#[test]
fn pasted_terms_pass_only_when_all_are_compared() {
    let mut explorer = Explorer::start("dominoes 2xn", MONO);
    explorer.settle().paste("4, 6, 7, 9, 1, 2, 3").see("4 not compared; no difference in 3 terms");
    explorer.paste("1, 2, 3").see("✓ no difference in 3 terms");
    explorer.paste("24 75025\n25 121393\n26 196419\n").see("the first difference is at n = 26");
}

#[test]
fn a_recurrence_with_no_proof_is_a_conjecture() {
    Explorer::start("unguard any rook 1xn", MONO).see("totals (conjecture, fits");
}

#[test]
fn a_copied_column_keeps_each_term_s_place_and_can_be_pasted_back() {
    let mut explorer = Explorer::start("pack L3:fewest 3xn", MONO);
    explorer.until("six rows", |it| it.app.table().unwrap().rows.len() >= 6);
    let copied = explorer.press("X←y").copied();
    assert!(copied.starts_with("# pack L3:fewest 3xn: optimum, from n = 1\n-, 2, -, 4, -, 6"), "{copied}");
    explorer.paste(&copied).see("✓ no difference").see("first pasted at n = 2");
}

#[test]
fn marks_between_thousands_and_a_gap_in_a_b_file_make_no_false_difference() {
    let mut explorer = Explorer::start("dominoes 2xn", MONO);
    explorer.settle().paste("1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987, 1,597, 2,584\n");
    explorer.see("✓ no difference in 17 terms");
    explorer.paste("1 1\n2 2\n3 3\n5 8\n6 13\n7 21\n").see("✓ no difference in 6 terms");
}
