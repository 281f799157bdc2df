//! Armies, gaps and two sides, in each command.

use serde_json::{Value, json};

use crate::support::{Folder, run};

const OFFICERS: &str = "dominate king+queen+rook:2+bishop:2+knight:2 8x8";

#[test]
fn the_pieces_and_the_optimum_have_their_own_keys() {
    for (problem, pieces, optimum, group) in [
        ("cover 4 queen 8x8 gaps fewest", json!(4), json!(2), 8),
        ("unguard queen:most+wall 5x5", json!(6), json!(5), 8),
        ("unguard queen vs queen 5x5", json!(4), json!(4), 16),
        ("unguard queen:1 vs queen 4x4", json!(6), json!(6), 8),
        ("place any king 3x3 guarded 1", Value::Null, Value::Null, 8),
        ("unguard bishop@dark+bishop@light 4x4", json!(2), Value::Null, 8),
        ("unguard pawn vs pawn 2x2", json!(2), json!(2), 4),
    ] {
        let count = run(&format!("count {problem} --verify --json")).json(0);
        let keys = ["problem", "pieces", "optimum", "group"].map(|key| count[key].clone());
        assert_eq!(keys, [json!(problem), pieces, optimum, json!(group)]);
    }
}

#[test]
fn no_nearest_miss_is_offered_if_gaps_would_not_help() {
    for problem in ["cover 3 queen:2+rook:2 8x8", "cover 200 queen 4x4"] {
        assert!(run(&format!("count {problem} --json")).json(0)["nearest"].is_null(), "{problem}");
    }
}

#[test]
fn a_board_too_large_to_count_points_to_find() {
    run("count cover queen 60x60").refuses("'chequer find'");
}

#[test]
fn a_problem_with_no_solution_points_to_its_nearest_miss() {
    for (problem, nearest) in [
        ("cover 4 queen 8x8", "cover 4 queen 8x8 gaps fewest"),
        ("dominate knight 3x3", "dominate any knight 3x3 gaps fewest"),
        ("unguard 5 queen vs queen 5x5", "unguard queen vs queen 5x5"),
    ] {
        assert_eq!(run(&format!("count {problem} --json")).json(0)["nearest"], nearest);
    }
}

#[test]
fn check_reads_names_letters_and_fen() {
    for solution in [
        "r7/8/2b2k2/3n4/4n3/2q2b2/8/7r",
        "Ra8,Bc6,Kf6,Nd5,Ne4,Qc3,Bf3,Rh1",
        "rook:a8,bishop:c6,king:f6,knight:d5,knight:e4,queen:c3,bishop:f3,Rooks:h1",
    ] {
        assert_eq!(run(&format!("check {OFFICERS} --solution {solution} --json")).json(0)["valid"], true);
    }
    run(&format!("check {OFFICERS} --solution a8,c6")).refuses("does not say which piece");
    run(&format!("check {OFFICERS} --solution Pa8")).refuses("'P' on a8 is not one of");
    let blocked = run("check cover rook+wall 4x1 --solution Ra1,Xb1 --json").json(1);
    assert_eq!(blocked["faults"][0]["cells"], json!(["c1", "d1"]));
}

#[test]
fn sides_gaps_and_shared_letters_are_written_out() {
    let sides = "list unguard queen vs queen 3x3 with queen:a1,black-queen:b3 --format";
    assert_eq!(run(&format!("{sides} line")).lines(), ["queen:a1 black-queen:b3"]);
    assert_eq!(run(&format!("{sides} fen")).lines(), ["1q1/3/Q2 w - - 0 1"]);
    let gaps = "list cover 1 rook 2x2 with a1 gaps 1";
    assert_eq!(run(&format!("{gaps} --format json")).json(0)["gaps"], json!(["b2"]));
    assert!(run(gaps).ends(0).contains("· □"));
    let lines = "list unguard line:1,1+line:0,1 2x2";
    assert!(run(lines).ends(0).contains("U = line:1,1, A = line:0,1"));
    run(&format!("{lines} --format fen")).refuses("share a letter");
}

#[test]
fn tables_samples_and_matrices_take_an_army() {
    let table = run("table unguard queen:n+1+wall nxn --n 6..7 --format bfile").lines();
    assert_eq!(table[table.len() - 2..], ["6 16", "7 20"]);
    assert_eq!(run("table unguard n betza:N:n nxn --n 3..3 --format bfile").lines().pop().unwrap(), "3 36");
    let drawn =
        run("sample unguard queen:7+wall 6x6 --seed 1 --format line").ends(0).trim().replace(' ', ",");
    run(&format!("check unguard queen:7+wall 6x6 --solution {drawn}")).ends(0);
    let folder = Folder::new();
    folder.write("army.dlx", run("encode unguard king:2+rook 4x4 with rook:a1").ends(0));
    assert_eq!(
        folder.run("count army.dlx --json").json(0)["total"],
        run("count unguard king:2+rook 4x4 with rook:a1 --json").json(0)["total"]
    );
    run("encode unguard queen:5+wall 5x5").refuses("use 'cnf' or 'lp'");
}
