//! Every row of the tables in `tests/tables/`, which give their sources.

use std::fs;

use crate::support::{project, run};

#[test]
fn every_published_count_is_reproduced() {
    let tables: Vec<_> =
        fs::read_dir(project("tests/tables")).unwrap().map(|table| table.unwrap().path()).collect();
    assert!(!tables.is_empty());
    for table in tables {
        let text = fs::read_to_string(&table).unwrap();
        let (heading, rows) = text.split_once('\n').unwrap();
        assert_eq!(heading, "problem\tpieces\ttotal\tclasses\tsource");
        assert!(!rows.trim().is_empty(), "{} has no rows", table.display());
        rows.lines().for_each(reproduce);
    }
}

fn reproduce(row: &str) {
    let [problem, pieces, total, classes, _source] = row.split('\t').collect::<Vec<_>>()[..] else {
        panic!("a row has five columns: {row}");
    };
    assert!([pieces, total, classes].iter().any(|figure| !figure.is_empty()), "{row} has no figure");
    let count =
        run(&format!("count {problem} --json {}", if classes.is_empty() { "--total" } else { "" })).json(0);
    assert_eq!(count["complete"], true, "{problem}");
    for (key, expected) in [
        (if count["pieces"].is_null() { "optimum" } else { "pieces" }, pieces),
        ("total", total),
        ("classes", classes),
    ] {
        assert!(
            expected.is_empty() || count[key].to_string().trim_matches('"') == expected,
            "{row} but {count}"
        );
    }
}
