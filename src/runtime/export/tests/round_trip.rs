//! Whatever is exported, `check` reads back as the same solution.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::{exported, problem, some_solutions};
use crate::geometry::Cell;
use crate::model::Placement;
use crate::phrase::Problem;
use crate::puzzles::{Family, Outcome};
use crate::runtime::export::{Format, Numbering, diagram};
use crate::search::Solution;
use crate::search::testing::seeded;

const READABLE: [Format; 5] = [Format::Text, Format::Line, Format::Json, Format::Fen, Format::Jelliss];

/// Names that look like cells, walls, gaps, labels, markup or nothing at all.
const NAMES: &[&str] = &[
    "A",
    "a",
    "b",
    "v",
    "U",
    "D",
    "1",
    "0",
    "a1",
    "L5m",
    "é",
    "Ω",
    "駒",
    "·",
    ".",
    "-",
    "|",
    "#",
    "─",
    "+",
    "a-b",
    "a,b",
    "x=y",
    "\"q\"",
    "{\"k\"",
    "<&>",
    "\\%$",
    "(p)",
    "```",
    "two words",
    "a_rather_long_name",
];

fn read_back(family: &dyn Family, text: &str) -> Vec<Placement> {
    match family.check(text).map(|verdict| verdict.outcome) {
        Ok(Outcome::Solves { mut placements, .. }) => {
            placements.sort_unstable();
            placements
        }
        Ok(Outcome::Fails(faults)) => panic!("{faults:?} in\n{text}"),
        Err(error) => panic!("{error} in\n{text}"),
    }
}

/// Checks some solutions in every format that suits them, and says whether there were any.
fn round_trips(problem: &Problem) -> bool {
    let family = problem.family();
    let solutions = some_solutions(family);
    for (found, motion) in solutions.iter().zip(family.symmetry().elements().iter().rev().step_by(3).cycle())
    {
        let solution = [Solution {
            placements: family.symmetry().moved(&found.placements, *motion),
            label: found.label,
        }];
        let formats = READABLE.into_iter().filter(|format| format.suits(family).is_ok());
        let texts = formats.map(|format| exported(problem, format, Numbering::Solutions, &solution).unwrap());
        for text in texts.chain([diagram(&family.picture(&solution[0].placements))]) {
            assert_eq!(read_back(family, &text), solution[0].placements, "{problem}\n{text}");
        }
    }
    if solutions.len() > 1 {
        for format in [Format::Text, Format::Json] {
            let text = exported(problem, format, Numbering::Classes, &solutions).unwrap();
            assert!(
                family.check(&text).is_err_and(|error| error.to_string().contains("solutions")),
                "{text}"
            );
        }
    }
    !solutions.is_empty()
}

/// Tries random phrases, each with the text of a file, of which a fair share must have solutions.
fn hold_for(cases: u32, file: &str, problems: impl Strategy<Value = (String, String)>) {
    let solved = std::cell::Cell::new(0);
    let outcome = TestRunner::new(seeded(cases)).run(&problems, |(phrase, text)| {
        let tried = problem(&phrase, &[(file, &text)]).is_ok_and(|problem| round_trips(&problem));
        solved.set(solved.get() + u32::from(tried));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(solved.get() * 6 > cases, "only {} problems had solutions", solved.get());
}

/// A small board, perhaps thin, glued or with holes. Some have files past `z` or ranks past 9.
fn boards(most_holes: usize) -> impl Strategy<Value = String> {
    let size = prop_oneof![8 => (1..6, 1..6), 1 => (27..30, 1..3), 1 => (1..3, 10..12)];
    let holes = prop::collection::vec((0..30, 0..12), 0..=most_holes);
    (size, select(vec!["", "", " cylinder", " torus"]), holes).prop_map(
        |((files, ranks), topology, holes)| {
            let holes = holes
                .iter()
                .map(|(file, rank)| format!(" without {}", Cell::new(file % files, rank % ranks)));
            let holes: String = holes.collect::<Vec<_>>().join(",").replace(", without ", ",");
            format!("{files}x{ranks}{topology}{holes}")
        },
    )
}

fn phrases(heads: &[&'static str], tails: &[&'static str]) -> impl Strategy<Value = (String, String)> {
    (select(heads.to_vec()), boards(3), select(tails.to_vec()))
        .prop_map(|(head, board, tail)| (format!("{head} {board}{tail}"), String::new()))
}

fn puzzle(board: &str, rules: &str, names: &[&str], key: &str, forms: &[&str]) -> (String, String) {
    let piece = |(name, form): (&&str, &&str)| {
        let (name, form) = (serde_json::json!(name), serde_json::json!(form));
        format!("[[piece]]\nname = {name}\ncopies = \"any\"\n{key} = {form}\n")
    };
    let pieces: String = names.iter().zip(forms).map(piece).collect();
    ("p.toml".into(), format!("board = \"{board}\"\n{rules}\n{pieces}"))
}

fn names(count: usize) -> impl Strategy<Value = Vec<&'static str>> {
    prop::sample::subsequence(NAMES, count).prop_shuffle()
}

#[test]
fn chess_arrangements() {
    let heads = [
        "cover queen",
        "span king",
        "dominate rook",
        "mixed wazir",
        "unguard knight",
        "cover pawn",
        "span bishop",
        "cover amazon",
        "unguard camel",
        "span leaper:1,3",
        "cover 2 betza:BN",
        "unguard 1 bishop",
        "unguard 0 king",
    ];
    hold_for(400, "", phrases(&heads, &["", "", " with a1"]));
}

#[test]
fn domino_tilings() {
    hold_for(400, "", phrases(&["dominoes"], &[""]));
}

#[test]
fn packings_of_named_pieces() {
    let heads = [
        "pack L3:any+I2:any",
        "pack L4:any+L4m:any+I3:any",
        "pack I5:any+O4:any+I2:any",
        "pack P5:any+I3:any+I2:any",
    ];
    hold_for(300, "", phrases(&heads, &["", " one-sided", " gaps 1", " gaps 3"]));
}

#[test]
fn puzzles_with_odd_names_and_pieces_in_parts() {
    let shapes =
        prop::sample::subsequence(vec!["#", "#", "##", "##", "#.#", "#.\n.#", "##\n#.", "###\n#.#\n###"], 3);
    let puzzles = (boards(2), any::<bool>(), names(3), shapes);
    hold_for(
        400,
        "p.toml",
        puzzles.prop_map(|(board, flips, names, shapes)| {
            puzzle(&board, &format!("flips = {flips}"), &names, "shape", &shapes)
        }),
    );
}

#[test]
fn chains() {
    let links = prop::sample::subsequence(
        vec!["#", "WE", "NESW", "we", "nE", "ne", "WE WN", "NE WS", "Se wS", "# NE"],
        4,
    );
    let puzzles = (boards(1), select(vec!["one-loop", "any-loops"]), names(5), links);
    hold_for(
        400,
        "p.toml",
        puzzles.prop_map(|(board, chain, names, links)| {
            puzzle(&board, &format!("chain = \"{chain}\""), &names, "links", &[&["NE"], &links[..]].concat())
        }),
    );
}

#[test]
fn exact_covers() {
    let words = prop::sample::subsequence(vec!["a", "b1", "é", "{\"k\"", "class", "x:1", "y:red"], 1..4);
    hold_for(
        200,
        "m.dlx",
        prop::collection::btree_set(words, 4..16).prop_map(|options| {
            let options: Vec<String> = options.iter().map(|words| words.join(" ")).collect();
            ("m.dlx".into(), format!("a 0:2|b1 0:1|é 0:1|{{\"k\" class | x y\n{}\n", options.join("\n")))
        }),
    );
}
