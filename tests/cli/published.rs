//! Every row of the tables in `tests/tables/`, which give their sources.

use std::fs;

use crate::support::{project, run};

#[test]
fn every_published_count_is_reproduced() {
    let mut rows = 0;
    for table in fs::read_dir(project("tests/tables")).unwrap() {
        for row in fs::read_to_string(table.unwrap().path()).unwrap().lines().skip(1) {
            let [problem, pieces, total, classes, _source] = row.split('\t').collect::<Vec<_>>()[..] else {
                panic!("a row has five columns: {row}");
            };
            let count =
                run(&format!("count {problem} --json {}", if classes.is_empty() { "--total" } else { "" }))
                    .json(0);
            assert_eq!(count["complete"], true, "{problem}");
            for (key, expected) in [("pieces", pieces), ("total", total), ("classes", classes)] {
                assert!(
                    expected.is_empty() || count[key].to_string().trim_matches('"') == expected,
                    "{row} but {count}"
                );
            }
            rows += 1;
        }
    }
    assert!(rows > 20);
}
