//! Whatever is printed is true as it stands, without standard error.

use serde_json::Value;

use crate::support::{Folder, run};

#[test]
fn check_judges_the_optimum_too() {
    let folder = Folder::new();
    for (problem, solution, better) in [
        ("eight-queens", "a1", 8),
        ("cover king 3x3", "a1 c1 a3 c3", 1),
        ("cover 1 queen 4x4 gaps fewest", "a1", 4),
        ("cover king:fewest+rook 3x1", "king:a1 rook:c1", 0),
        ("unguard queen vs queen 4x4", "queen:a1 black-queen:b3", 2),
        ("dominoes 2x2 gaps fewest", "a1-a2", 0),
        ("pack L3:most 3x2", "L3:a1-a2-b1", 2),
        ("pack squares:fewest 2x2", "SQ1:a1 SQ1:a2 SQ1:b1 SQ1:b2", 1),
    ] {
        folder.write("solution.txt", solution);
        let verdict = folder.run(&format!("check {problem} --solution solution.txt --json")).json(1);
        assert!(verdict["valid"] == false && verdict["better"] == better, "{verdict}");
        folder.write("best.txt", folder.run(&format!("find {problem} --format line")).ends(0));
        assert_eq!(folder.run(&format!("check {problem} --solution best.txt --json")).json(0)["valid"], true);
    }
    assert!(run("check eight-queens --solution a1").ends(1).contains("the most is 8"));
    run("check unguard any queen 8x8 --solution a1").ends(0);
}

#[test]
fn an_optimum_that_is_not_settled_is_neither_valid_nor_invalid() {
    let folder = Folder::new();
    folder.write("knights.txt", folder.run("find cover 62 knight 20x20 --format line").ends(0));
    let check = "check cover knight 20x20 --solution knights.txt --timeout 1";
    assert_eq!(folder.run(&format!("{check} --json")).json(3)["valid"], Value::Null);
    assert!(folder.run(check).ends(3).contains("but is not proved best"));
}

#[test]
fn an_unproved_best_goes_under_its_own_number() {
    let found = run("find cover knight 30x30 --timeout 2 --format json").json(3);
    let knights = found["cells"].as_array().unwrap().len();
    assert_eq!(found["problem"], format!("cover {knights} knight 30x30"));
}

#[test]
fn a_resumed_count_is_verified() {
    let folder = Folder::new();
    let stopped = folder.run("count unguard queen 13x13 --verify --checkpoint v.json --timeout 0.02 --json");
    assert!(matches!(stopped.status, Some(0 | 3)), "{stopped:?}");
    if !folder.path("v.json").exists() {
        folder.run("count unguard queen 13x13 --verify --checkpoint v.json").ends(0);
    }
    for _ in 0..2 {
        let count = folder.run("resume v.json --json").json(0);
        assert!(count["verified"] == true && count["total"] == "73712", "{count}");
    }
}

#[test]
fn every_count_has_an_independent_route() {
    let count = run("count cover rook+wall:any 3x3 --symmetry axial-lateral --verify --json").json(0);
    assert!(count["verified"] == true && count["total"] == "4", "{count}");
}

#[test]
fn a_recurrence_holds_past_every_number_in_the_phrase() {
    let found = run("recurrence pack I2:0..50 2xn --json");
    let found: Value = serde_json::from_str(&found.out).unwrap();
    assert!(found["from"] == 51 && found["coefficients"] == serde_json::json!([]), "{found}");
    // Up to n = 20 the totals are powers of 2.
    let found = run("recurrence unguard any rider:0,20 1xn --json --timeout 20");
    assert!(found.status != Some(0) && !found.out.contains(r#""coefficients":["2"]"#), "{found:?}");
    let conjecture = run("recurrence cover king 2xn").ends(3);
    assert!(conjecture.lines().nth(1).unwrap().starts_with("conjecture"), "{conjecture}");
}

#[test]
fn a_recurrence_may_be_all_zeros_or_start_late() {
    assert!(run("recurrence pack L3+I2:any 1xn").ends(0).contains("a(n) = 0 for n >= 0"));
    let late = run("recurrence dominoes 3xn without b2 --json").json(0);
    assert!(late["offset"] == 2 && late["proved"] == true, "{late}");
    let late = run("recurrence dominoes 2xn without a2,b2").ends(0);
    assert!(late.contains("from a(3)") || late.contains("from a(2)"), "{late}");
}

#[test]
fn a_table_names_what_it_counts() {
    let table = run("table dominoes 2nx2n --n 1..2 --symmetry rotary --format csv").lines();
    assert_eq!(table[0], "n,rotary-total,rotary-classes,complete");
    let gaps = run("table cover 1 queen nxn gaps fewest --n 4..4 --format csv").lines();
    assert_eq!(gaps, ["n,optimum,total,classes,complete", "4,4,4,1,true"]);
    let pieces = run("table cover 1 queen nxn gaps fewest --n 4..4 --format csv --column pieces").lines();
    assert_eq!(pieces[1], "4,1,true");
}

#[test]
fn floating_point_appears_only_in_its_lessons() {
    for problem in ["dominoes 100x100 --total", "dominoes 12x12"] {
        assert!(!run(&format!("count {problem}")).ends(0).contains("floating"));
    }
    assert!(run("count twelve-square").ends(0).contains("floating point"));
}

#[test]
fn a_document_is_whole_or_absent() {
    assert!(run("find unguard queen 100x100 --format tikz").ends(0).ends_with("\\end{document}\n"));
    run("find unguard 2500 king 100x100 --format tikz").refuses("TeX's memory");
}

#[test]
fn a_limit_is_stated_once() {
    let ran = run("count dominoes 1000x1000 tatami");
    assert_eq!(ran.err.matches("limit").count(), 1, "{ran:?}");
}
