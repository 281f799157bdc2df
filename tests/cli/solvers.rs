//! Encodings in the hands of another solver.

use crate::support::{Folder, Ran, run};

/// Counts a file's models with CaDiCaL, by ruling out each that it finds.
fn models(folder: &Folder, cnf: &str) -> usize {
    let lists = cnf.lines().filter_map(|line| line.strip_prefix("c p show "));
    let shown: Vec<&str> = lists.flat_map(|list| list.split(' ')).filter(|&word| word != "0").collect();
    let mut clauses = cnf.to_owned();
    (0..)
        .find(|_| {
            folder.write("problem.cnf", &clauses);
            // The flag lets the file have more clauses than its header says.
            let ran: Ran = folder.shell("cadical -q -f problem.cnf");
            if ran.status == Some(20) {
                return true;
            }
            for word in
                ran.ends(10).split_whitespace().filter(|word| shown.contains(&word.trim_start_matches('-')))
            {
                clauses += &format!("{} ", -word.parse::<i32>().unwrap());
            }
            clauses += "0\n";
            false
        })
        .unwrap()
}

#[test]
#[ignore = "needs CaDiCaL"]
fn cadical_finds_the_same_totals() {
    let folder = Folder::new();
    for problem in [
        "cover 4 queen 8x8",
        "span queen 5x5",
        "cover queen+knight 3x3 gaps fewest",
        "dominate 6 knight 4x4",
        "mixed 3 rook 3x3",
        "unguard 7 queen 7x7",
        "unguard 32 knight 8x8",
        "dominate king+rook+bishop+knight 4x4",
        "dominoes 4x4",
        "pack L3:any 6x3",
        "tour knight 5x6",
        "cover wazir 4x4 connected",
    ] {
        let found = models(&folder, &folder.run(&format!("encode {problem} --format cnf")).ends(0));
        assert_eq!(
            folder.run(&format!("count {problem} --json")).json(0)["total"],
            found.to_string(),
            "{problem}"
        );
    }
}

#[test]
fn a_file_has_the_problems_own_solutions() {
    let folder = Folder::new();
    for (problem, heading) in [
        ("cover queen 5x5", "cover 3 queen 5x5"),
        ("unguard king+rook:most 3x3", "unguard king+rook:2 3x3"),
        ("dominate knight 3x3", "dominate"),
        ("cover 0 king 2x2", "cover 0 king 2x2"),
        ("cover any wazir 3x3", "cover any wazir 3x3"),
        ("dominoes 3x3 gaps fewest", "dominoes 3x3 gaps 1"),
        ("pack squares:fewest 5x4", "pack 5 squares:any 5x4"),
        ("pack trominoes:fewest+O4:any 4x5", "pack trominoes:fewest+O4:any 4x5 in-all 4"),
    ] {
        let ran = folder.run(&format!("encode {problem}"));
        assert_eq!(ran.err, "", "{problem}");
        let file = ran.ends(0);
        assert!(file.starts_with(&format!("| {heading}")), "{file}");
        folder.write("problem.dlx", file);
        let total = |problem| folder.run(&format!("count {problem} --json")).json(0)["total"].clone();
        assert_eq!(total("problem.dlx"), total(problem), "{problem}");
    }
    assert!(run("encode cover queen 5x5 --format cnf").ends(0).starts_with("c chequer: cover 3 queen 5x5\n"));
    assert!(run("encode cover queen 5x5 --format lp").ends(0).starts_with("\\ chequer: cover queen 5x5\n"));
}

#[test]
fn a_rule_that_a_format_cannot_state_is_refused_or_named_in_the_file() {
    for (line, way_out, left_out) in [
        ("mixed 3 queen 5x5", "use 'cnf' or 'lp'", "some pieces are guarded"),
        ("cover queen+knight 3x3", "use 'cnf' or 'lp'", "blocking"),
        ("endless-chain", "use 'cnf' or 'lp'", "single loop"),
        ("tour knight 6x6", "use 'cnf' or 'lp'", "one route"),
    ] {
        run(&format!("encode {line}")).refuses(way_out);
        let file = run(&format!("encode {line} --relax")).ends(0);
        let heading: Vec<&str> = file.lines().take(2).collect();
        assert!(heading[0].contains("a relaxation of") && heading[1].contains(left_out), "{heading:?}");
    }
    assert!(
        run("encode cover queen 5x5 --format cnf --relax")
            .ends(0)
            .contains("left out: that it has the fewest")
    );
    assert_eq!(run("encode cover queen 40x40 --format cnf --timeout 0.1").ends(3), "");
}

#[test]
fn a_solution_that_reaches_the_last_level_of_knuths_programs_gets_a_warning() {
    for (problem, is_too_deep) in [
        ("dominoes 1x9998", false),
        ("dominoes 1x10000", true),
        ("dominoes 1x996 gaps 2", false),
        ("dominoes 1x998 gaps 2", true),
        ("pack O1:any+I2:any 1x5000", true),
    ] {
        assert_eq!(run(&format!("encode {problem}")).err.contains("max_level"), is_too_deep, "{problem}");
    }
}
