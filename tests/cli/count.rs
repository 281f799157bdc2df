//! `count`, and the habits that all commands share.

use serde_json::{Value, json};

use crate::support::{Folder, run};

#[test]
fn json_has_the_promised_keys() {
    let expected = json!({
        "problem": "cover queen 5x5", "complete": true, "pieces": 3, "optimum": 3, "group": 8, "total": "186", "classes": "37",
        "symmetry": {"asymmetric": "11", "axial-lateral": "10", "axial-diagonal": "13", "biaxial-lateral": "1", "biaxial-diagonal": "2"},
        "guard": {"span": {"total": "16", "classes": "2"}, "dominate": {"total": "70", "classes": "15"}, "mixed": {"total": "100", "classes": "20"}},
        "method": "chess-search",
    });
    assert_eq!(run("count cover queen 5x5 --json").json(0), expected);
    let total = run("count cover queen 5x5 --json --total").json(0);
    assert_eq!(
        ["total", "classes", "symmetry", "guard"].map(|key| total[key].clone()),
        [json!("186"), Value::Null, Value::Null, Value::Null]
    );
}

#[test]
fn both_methods_and_the_recount_agree() {
    for problem in [
        "dominoes 6x6",
        "dominoes 4x4 torus",
        "cover king 5x5",
        "dominate rook 4x4",
        "unguard bishop 5x5",
        "puzzle-a-day",
    ] {
        let [auto, search] = ["auto", "search"]
            .map(|method| run(&format!("count {problem} --json --verify --method {method}")).json(0));
        for key in ["pieces", "total", "symmetry", "guard"] {
            assert_eq!(auto[key], search[key], "{problem}");
        }
        assert!(auto["verified"] == true && search["verified"] == true);
    }
}

#[test]
fn zero_is_an_answer_with_a_reason() {
    for (problem, word) in [
        ("dominoes 8x8 without a1,h8", "dark"),
        ("pack pentominoes 8x8", "64"),
        ("dominate knight 3x3", "b2"),
    ] {
        let count = run(&format!("count {problem} --json")).json(0);
        assert_eq!(
            (&count["total"], &count["classes"], &count["complete"]),
            (&json!("0"), &json!("0"), &json!(true))
        );
        assert!(count["reason"].as_str().unwrap().contains(word), "{count}");
    }
}

#[test]
fn a_stopped_count_says_so() {
    let count = run("count cover queen 24x24 --timeout 0.2 --json").json(3);
    assert_eq!((&count["complete"], &count["pieces"]), (&json!(false), &Value::Null));
    let text = run("count dominoes 12x12 --method search --timeout 0.1").ends(3);
    assert!(text.contains("INCOMPLETE") && text.contains("at least"), "{text}");
}

#[test]
fn bad_input_is_named() {
    run("count cover quen 5x5").refuses("'quen'");
    run("count dominoes 4x4 --threads 0").refuses("--threads");
    run("count dominoes 4x4 --timeout soon").refuses("seconds");
    run("cuont dominoes 4x4").refuses("did you mean 'count'?");
    run("cover quen 5x5").refuses("'quen'");
    run("dominoes 4x4").refuses("'chequer count dominoes 4x4'");
    run("count dominoes \u{1b}[2J").refuses("'�[2J'");
}

#[test]
fn a_phrase_may_be_quoted_whole_and_a_file_may_have_spaces() {
    let folder = Folder::new();
    folder.write("my board.txt", "\u{feff}XXX\r\nXXX\r\n");
    for arguments in [&["dominoes", "my board.txt"][..], &["dominoes 'my board.txt'"]] {
        let ran = crate::support::Ran::from(folder.command("count --json").args(arguments).output().unwrap());
        assert_eq!(ran.err, "chequer: my board.txt: read 'X' as a cell\n");
        assert_eq!(ran.json(0)["total"], "3");
    }
}

#[test]
fn an_encoding_has_the_same_total() {
    let folder = Folder::new();
    for (problem, total) in [("dominoes 4x4", "36"), ("cover 3 queen 5x5", "186"), ("puzzle-a-day", "57")] {
        folder.write("problem.dlx", folder.run(&format!("encode {problem}")).ends(0));
        assert_eq!(folder.run("count problem.dlx --json").json(0)["total"], total);
    }
    run("encode endless-chain").refuses("--relax");
}

#[test]
fn every_command_has_help_with_examples_and_completions() {
    let script = run("completions bash").ends(0);
    for command in [
        "problems",
        "count",
        "list",
        "find",
        "sample",
        "check",
        "table",
        "encode",
        "split",
        "resume",
        "merge",
        "completions",
    ] {
        let help = run(&format!("{command} --help")).ends(0);
        assert!(
            help.split_once("Examples:")
                .is_some_and(|(_, examples)| examples.contains(&format!("chequer {command}")))
        );
        assert!(script.contains(command));
    }
    assert_eq!(run("--version").ends(0), format!("chequer {}\n", env!("CARGO_PKG_VERSION")));
    assert!(run("problems").ends(0).contains("endless-chain"));
}
