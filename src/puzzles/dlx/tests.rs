use proptest::prelude::*;

use super::*;
use crate::methods::cover::testing::{brute_force, random_matrix};
use crate::model::Entry;
use crate::puzzles::Outcome;
use crate::search::Rule;
use crate::search::testing::{representatives, seeded};

/// Knuth's example of colours, whose one solution is the second option and the fourth.
const COLOURED: &str = "| colours\nA B C | X Y\nA B X:0 Y:0\nA C X:1 Y:1\nX:0 Y:1\nB X:1\nC Y:1";

fn problem(text: &str) -> Box<dyn Family> {
    built(reader::read("m.dlx", text).unwrap()).family
}

fn lines(text: &str) -> Vec<String> {
    let problem = problem(text);
    let solutions = representatives(&*crate::plan::testing::own_search(&*problem, None)).0;
    solutions.iter().map(|solution| problem.write(Notation::Line, &solution.placements)).collect()
}

fn refusal(text: &str) -> String {
    reader::read("m.dlx", text).expect_err("the file is refused").to_string()
}

fn causes(text: &str, solution: &str) -> Vec<String> {
    match problem(text).check(solution).unwrap().outcome {
        Outcome::Solves { .. } => Vec::new(),
        Outcome::Fails(faults) => faults.into_iter().map(|fault| fault.cause).collect(),
    }
}

fn written(matrix: &Matrix) -> String {
    let mut bytes = Vec::new();
    write(matrix, "title", &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn colours_and_multiplicities_are_read() {
    assert_eq!(lines(COLOURED), ["A C X:1 Y:1 | B X:1"]);
    assert_eq!(lines("2|a 0:1|b\na\na b\nb"), ["a | a b"]);
    assert_eq!(lines("0|a b\na b\nb"), ["b"]);
}

#[test]
fn files_from_other_tools_are_read() {
    let text = "// note\n\n\tfirst_long_name  b | édge // items\n first_long_name édge:sky\n  | note\nb édge:sky \nb édge:s";
    assert_eq!(lines(text), ["first_long_name édge:sky | b édge:sky"]);
}

#[test]
fn an_option_with_no_primary_item_is_dropped_with_a_warning() {
    let warnings = |text| reader::read("m.dlx", text).unwrap().1;
    assert_eq!(warnings(COLOURED), ["m.dlx, line 5: this option has no primary item and is dropped"]);
    assert!(warnings("a | x\nx\na\nx:1\nx")[0].ends_with("dropped (and 2 others like it)"));
}

#[test]
fn every_way_of_writing_0s_and_1s_gives_the_same_matrix() {
    for text in [
        "1,1,0\n0,0,1",
        "1 1 0\n\n 0  0 1 \n",
        "110\n001",
        "Exercise 1\nTrue True False\nFalse False True",
        "array([[1., 1., 0.],\n       [0., 0., 1.]], dtype=float32)",
        "# A comment\n1;1;0;\n0;0;1;",
        "A title\na,b,c\n\"1\",\"1\",\"0\"\n0, 0, 1\n0,0,0",
        "1\t1\t0\n0\t0\t1",
        "[[1, 1, 0],\n [0, 0, 1]]",
        "```\n[[1 1 0], [0 0 1]]\n```",
        "1.000e+00 1E+00 0.000e+00\n0. 0. 1.",
    ] {
        assert_eq!(written(&zero_one::read("m", text).expect(text).0), "| title\n1 2 3\n1 2\n3\n", "{text}");
    }
    assert_eq!(
        zero_one::read("m", "a b\n0 0\n1 1\n0 0").unwrap().1,
        [
            "m, line 1: this heading is skipped",
            "m, line 2: this row has no 1 and is dropped (and 1 other like it)"
        ]
    );
}

#[test]
fn a_doubtful_matrix_of_0s_and_1s_is_refused_by_line() {
    for (text, message) in [
        ("1,0\n1,0,1", "m, line 2: this row has 3 columns, but the first has 2"),
        ("2 3\n1 1 0\n0 0 1", "m, line 1: '2' is not 0 or 1"),
        (
            "01 10\n10 01",
            "m, line 1: the rows are spaced in different ways; put a space between all the entries or none",
        ),
        ("#N/A,1\n0,1", "m, line 1: '#N/A' is not 0 or 1"),
        ("1,0.5", "m, line 1: '0.5' is not 0 or 1"),
        ("1\t\n\t1", "m, line 1: an entry is blank; write 0 there"),
        ("first,1,0\nsecond,0,1", "m, line 1: 'first' is not 0 or 1"),
        ("[[1 0\n  1]]", "m, line 1: a row runs over several lines; put it on one"),
        ("a = [[1, 0]]\nb = [[0, 1]]", "m, line 2: this follows the end of the list of rows"),
        ("1,0\t0,0", "m, line 1: '1,0' has a decimal comma; write 0 or 1"),
        ("p q r\np q", "m: there is no row of 0s and 1s"),
    ] {
        assert_eq!(zero_one::read("m", text).expect_err(text).to_string(), message);
    }
}

#[test]
fn the_bar_may_touch_the_first_secondary_item() {
    assert_eq!(lines("A B |X Y\nA X\nB X\nB Y"), ["A X | B Y"]);
}

#[test]
fn a_comment_that_knuth_would_take_for_an_item_gets_a_warning() {
    let warnings = |text| reader::read("m.dlx", text).unwrap().1;
    assert!(
        warnings("| //note\nA //x\nA")[0].starts_with("m.dlx, line 2: warning: '//x' is read as a comment")
    );
    assert!(warnings("a //\na")[0].starts_with("m.dlx, line 1: warning: '//' is read as a comment"));
    assert_eq!(warnings("| see //x\nA\nA"), [""; 0]);
}

#[test]
fn a_file_too_large_for_knuths_programs_gets_a_warning() {
    let warnings = |items: usize, times| {
        let mut matrix = Matrix::default();
        for at in 0..items {
            let item = matrix.primary(at.to_string(), times..=1);
            matrix.option([item]);
        }
        write(&matrix, "title", &mut std::io::sink()).unwrap()
    };
    assert_eq!([warnings(4_999, 1), warnings(499, 0)], [[""; 0]; 2]);
    assert_eq!(
        warnings(5_000, 1),
        ["a solution may have 5000 options, and Knuth's DLX2 takes 4999 unless its max_level is raised"]
    );
    assert_eq!(
        warnings(10_001, 0)[0],
        "the file has 10001 items, and Knuth's DLX3 takes 10000 unless its max_cols is raised"
    );
}

#[test]
fn a_malformed_file_gets_its_name_line_and_cause() {
    for (text, expected) in [
        ("| only a comment\n", "m.dlx: there is no line of items"),
        ("\na b a", "m.dlx, line 2: the item 'a' is listed twice"),
        ("a | b | c", "m.dlx, line 1: there is a second '|'"),
        ("a b|c", "m.dlx, line 1: 'b|c' does not begin with a multiplicity"),
        ("a |b |c", "m.dlx, line 1: there is a second '|'"),
        ("3:2|a", "m.dlx, line 1: the lower bound in '3:2|a' is above"),
        ("99999999999|a", "m.dlx, line 1: the multiplicity in '99999999999|a' is above"),
        ("2| a", "m.dlx, line 1: there is no item after '2|'"),
        ("a | 2|b", "m.dlx, line 1: the secondary item 'b' has a multiplicity"),
        ("a:1 b", "m.dlx, line 1: 'a:1' cannot name an item"),
        ("a\u{1b}b", "m.dlx, line 1: 'a\u{fffd}b' has a control character"),
        ("apple\n| note\naple", "m.dlx, line 3: 'aple' is not in the line of items; did you mean 'apple'?"),
        ("a b\na b a", "m.dlx, line 2: the item 'a' is in this option twice"),
        ("a\na:1", "m.dlx, line 2: the primary item 'a' has a colour"),
        ("a | x\na x:", "m.dlx, line 2: there is no colour after 'x:'"),
        ("a | x\na x :1", "m.dlx, line 2: there is no item before ':1'"),
        ("a | x\na | x", "m.dlx, line 2: '|' has a '|', which belongs in the line of items"),
    ] {
        assert!(refusal(text).starts_with(expected), "{}", refusal(text));
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let text = "a ".repeat(cover::MAX_ITEMS + 1);
    assert_eq!(refusal(&text), "m.dlx: the exact cover has more than the limit of 2000000 items");
}

#[test]
fn zero_is_explained() {
    let reason = |text| problem(text).obstacle().unwrap_or_default();
    assert_eq!(reason("a b\na"), "the item 'b' is in no option");
    assert_eq!(reason("3|a\na\na"), "the item 'a' needs 3 options and is in only 2");
    assert!(reason("a b c\na b\nb c").starts_with("the primary items must be covered 3 times in all"));
    assert_eq!(reason("a b 0:1|c\na b\nb c"), "");
}

#[test]
fn equal_options_are_told_apart() {
    assert_eq!(lines("a b\na b\nb a\na b"), ["a b", "b a :2", "a b :3"]);
    assert_eq!(causes("2|a\na\na", "a\na"), [""; 0]);
    assert_eq!(causes("2|a\na\na", "a :2 | a :2"), ["'a :2' is chosen too often"]);
    assert_eq!(causes("2|a\na\na", "a | a :3"), ["'a :3' is not an option"]);
    assert_eq!(causes("2|a\na\na", "a | a :0"), ["'a :0' is not an option"]);
    assert_eq!(causes("3|a\na\na\na", "a | a :2 | a"), [""; 0]);
    assert_eq!(causes("2|a\na\na", "a | a | a"), ["'a' is chosen too often"]);
}

#[test]
fn check_names_each_fault() {
    assert_eq!(causes(COLOURED, "m.dlx: class 1, asymmetric\nX:1 B\nA C X:1 Y:1\n"), [""; 0]);
    assert_eq!(causes(COLOURED, "B X:1"), ["the item 'A' is not covered", "the item 'C' is not covered"]);
    assert_eq!(causes(COLOURED, "A B X:0 Y:0 | C Y:1"), ["the item 'Y' is coloured both '0' and '1'"]);
    assert_eq!(causes(COLOURED, "A C X:1 Y:1 | B X:1 | C Y:1"), ["the item 'C' is covered 2 times, not 1"]);
    assert_eq!(causes(COLOURED, "A B C"), ["'A B C' is not an option"]);
    assert!(problem(COLOURED).check("A Z").is_err());
}

#[test]
fn stored_names_do_not_change() {
    let problem = problem(COLOURED);
    assert_eq!(problem.placements().name(Placement(2)), "3");
    assert_eq!(
        ["0", "3", "5"].map(|name| problem.placements().named(name)),
        [None, Some(Placement(2)), None]
    );
    assert_eq!(crate::plan::testing::own_search(&*problem, None).rule(), Rule::every_solution());
}

#[test]
fn what_knuths_programs_would_refuse_is_rewritten() {
    let mut matrix = Matrix::default();
    let edge = matrix.secondary("edge");
    let sides = [matrix.primary("a long name", 1..=1), matrix.primary("edge", 1..=u32::MAX)];
    let barred = matrix.primary("#1", 0..=0);
    matrix.option([sides[0], barred]);
    for colour in 0..100 {
        let entry = Entry { item: edge, colour: Some(matrix.colour(colour.to_string())) };
        for side in sides {
            matrix.option([side.into(), entry]);
        }
    }
    let text = written(&matrix);
    let body: Vec<&str> = text.lines().filter(|line| !line.starts_with('|')).collect();
    assert_eq!(body[..2], ["#3 1:202|#4 | edge #2", "#3 edge:a #2:a"]);
    assert!(text.contains("| a long name is written #3\n"));
    assert_eq!(lines(&text).len(), 100);
    assert_eq!(lines(&written(&Matrix::default())).len(), 1);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_written_matrix_has_as_many_solutions(seed: u64, options in 0..11usize) {
        let matrix = random_matrix(seed, options);
        prop_assert_eq!(lines(&written(&matrix)).len(), brute_force(&matrix).len());
    }

    #[test]
    fn check_accepts_just_the_solutions_and_reads_them_back(seed: u64, options in 0..7usize) {
        let matrix = random_matrix(seed, options);
        let solutions = brute_force(&matrix);
        let problem = Dlx::new(matrix);
        prop_assert!(problem.instance().obstacle().is_none() || solutions.is_empty());
        for set in 0..1 << options {
            let chosen: Vec<Placement> = (0..options).filter(|at| set >> at & 1 == 1).map(Placement::at).collect();
            for text in [problem.write(Notation::Line, &chosen), problem.picture(&chosen).text.join("\n")] {
                let read = match problem.check(&text).unwrap().outcome {
                    Outcome::Solves { placements, .. } => Some(placements),
                    Outcome::Fails(_) => None,
                };
                prop_assert_eq!(read.as_ref(), solutions.iter().find(|&solution| *solution == chosen));
            }
        }
    }

    #[test]
    fn no_text_causes_a_panic(text in "([ab02é:|/]{0,3}[ \n]){0,12}", solution in "[ab02é:| \n]{0,12}") {
        if let Ok(Built { family: problem, .. }) = reader::read("m.dlx", &text).map(built) {
            let solves = problem.check(&solution).is_ok_and(|verdict| matches!(verdict.outcome, Outcome::Solves { .. }));
            prop_assert!(!solves || !lines(&text).is_empty());
        }
    }
}
