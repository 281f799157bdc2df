//! `check`.

use serde_json::json;

use crate::support::{Folder, run};

#[test]
fn a_solution_is_described() {
    let verdict = run("check span queen 6x6 --solution 201605 --json").json(0);
    assert_eq!(
        (&verdict["valid"], &verdict["guard"], &verdict["guarded"]),
        (&json!(true), &json!("span"), &json!([]))
    );
    let turned = run("check span queen 6x6 --solution 506102 --json").json(0);
    assert_eq!(turned["standard"], verdict["standard"]);
    assert_eq!(turned["symmetry"], verdict["symmetry"]);
}

#[test]
fn faults_are_named_and_a_cell_off_the_board_is_bad_input() {
    let verdict = run("check cover rook 3x3 --solution a1,b2 --json").json(1);
    assert_eq!((&verdict["valid"], &verdict["faults"][0]["cells"]), (&json!(false), &json!(["c3"])));
    run("check cover rook 3x3 --solution a1,b2,d3").refuses("d3");
    run("check cover rook 3x3 --solution missing.txt").refuses("cannot read missing.txt");
}

#[test]
fn the_number_of_pieces_must_be_within_the_amount() {
    run("check span any fers 8x8 --solution 27,2457,0,1368,1368,0,2457,27").ends(0);
    run("check span 18 fers 8x8 --solution 27,2457,0,1368,1368,0,2457,27").ends(1);
}

#[test]
fn a_solution_may_come_from_a_file_or_standard_input() {
    let folder = Folder::new();
    folder.write("tiling", folder.run("list endless-chain --limit 1").ends(0));
    folder.run("check endless-chain --solution tiling").ends(0);
    let file = std::fs::File::open(folder.path("tiling")).unwrap();
    assert!(
        folder.command("check endless-chain --solution -").stdin(file).output().unwrap().status.success()
    );
}
