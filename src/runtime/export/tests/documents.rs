//! What the exports look like.

use std::path::Path;

use insta::assert_snapshot;

use super::{exported, problem};
use crate::geometry::{Board, Cell, Figure, Man, Picture, Tile};
use crate::phrase::Problem;
use crate::puzzles::Outcome;
use crate::runtime::export::{Format, Numbering, diagram, svg, tikz};
use crate::search::{Label, Solution};

const LOOP: &str = r#"board = "3x2"
chain = "one-loop"
piece = [{name = "A", links = "SE We wS"}, {name = "<b>&\\input{x}%", links = "NE WE"}, {name = "C", links = "WN"}]
"#;
const LOOP_LINE: &str = r"A:a2-b2-c2 <b>&\input{x}%:a1-b1 C:c1";
const MATRIX: &str = "a <b> | x\na x:$\n<b> x:$\n";

fn solution(phrase: &str, text: &str) -> (Problem, Solution) {
    let problem = problem(phrase, &[("loop.toml", LOOP), ("m.dlx", MATRIX)]).unwrap();
    let family = problem.family();
    let Outcome::Solves { placements, tag } = family.check(text).unwrap().outcome else {
        panic!("{text} fails")
    };
    let label = Label { symmetry: family.symmetry().stabiliser(&placements).symmetry_type(), tag };
    (problem, Solution { placements, label })
}

fn export(phrase: &str, text: &str, format: Format) -> String {
    let (problem, solution) = solution(phrase, text);
    exported(&problem, format, Numbering::Classes, &[solution]).unwrap()
}

fn examples(format: Format) -> String {
    let examples = [
        ("cover king 4x3 without d3", "b2 c2"),
        ("cover amazon 3x3", "b2"),
        ("dominoes 3x3 without b2", "a1-b1 c1-c2 b3-c3 a2-a3"),
        ("dominoes 4x2 cylinder", "a1-d1 b1-c1 a2-b2 c2-d2"),
        ("pack L3+I2 3x2 gaps 1", "L3:a1-a2-b1 I2:c1-c2"),
        ("loop.toml", LOOP_LINE),
        ("m.dlx", "a x:$ | <b> x:$"),
    ];
    examples.map(|(phrase, text)| export(phrase, text, format)).concat()
}

#[test]
fn text() {
    assert_snapshot!(examples(Format::Text));
}

#[test]
fn json() {
    assert_snapshot!(examples(Format::Json));
}

#[test]
fn svg() {
    assert_snapshot!(
        export("loop.toml", LOOP_LINE, Format::Svg) + &export("m.dlx", "a x:$ | <b> x:$", Format::Svg)
    );
}

#[test]
fn tikz() {
    assert_snapshot!(
        export("cover rook 2x1", "a1", Format::Tikz) + &export("m.dlx", "a x:$ | <b> x:$", Format::Tikz)
    );
}

#[test]
fn faults_are_marked() {
    let marked = |phrase, text| diagram(&problem(phrase, &[]).unwrap().family().check(text).unwrap().picture);
    assert_snapshot!(marked("span king 4x2", "a1 b1") + &marked("dominoes 3x2", "a1-b1 b1-b2"));
}

#[test]
fn men_are_drawn_among_tiles() {
    let man = |file, letter| Man::new(Cell::new(file, 0), Figure::Fairy(letter));
    for chequered in [false, true] {
        let picture = Picture {
            chequered,
            tiles: vec![Tile { name: Some("T".into()), kind: 0, cells: vec![Cell::A1, Cell::new(1, 0)] }],
            men: vec![man(0, 'Y'), man(2, 'Z')],
            ..Picture::of(&Board::rectangle(3, 1).unwrap())
        };
        assert!(diagram(&picture).contains("│ Y   T │ Z │"), "{}", diagram(&picture));
        let (mut sheet, mut svg, mut tikz) = (svg::Sheet::default(), Vec::new(), Vec::new());
        sheet.add(String::new(), &picture).unwrap();
        sheet.write("", &mut svg).unwrap();
        tikz::diagram("", 1, "", &picture, &mut tikz).unwrap();
        let [svg, tikz] = [svg, tikz].map(|bytes| String::from_utf8(bytes).unwrap());
        for letter in ['T', 'Y', 'Z'] {
            assert!(
                svg.contains(&format!(">{letter}<")) && tikz.contains(&format!("{{{letter}}}")),
                "{letter}"
            );
        }
    }
}

#[test]
fn chess_notations() {
    let queens = |format| export("span queen 5x5", "e5 d2 b3", format);
    assert_eq!(queens(Format::Line), "b3 d2 e5\n");
    assert_eq!(queens(Format::Fen), "4Q/5/1Q3/3Q1/5 w - - 0 1\n");
    assert_eq!(export("cover 3 pawn 2x2", "a1 b1 b2", Format::Fen), "1P/PP w - - 0 1\n");
    assert_eq!(queens(Format::Epd), "4Q/5/1Q3/3Q1/5 w - - id \"span queen 5x5\";\n");
    assert_eq!(queens(Format::Jelliss), "02401\n");
    let (problem, solution) = solution("span queen 5x5", "e5 d2 b3");
    assert_eq!(exported(&problem, Format::Jelliss, Numbering::Solutions, &[solution]).unwrap(), "03025\n");
}

#[test]
fn a_name_is_never_markup() {
    let tikz = export("loop.toml", LOOP_LINE, Format::Tikz);
    assert!(!tikz.contains(r"\input") && tikz.contains(r"\texttt{\char92}input"));
}

#[test]
fn any_number_of_solutions_make_one_document() {
    let (problem, solution) = solution("dominoes 2x1", "a1-b1");
    for count in [0, 1, 7] {
        let document =
            |format| exported(&problem, format, Numbering::Samples, &vec![solution.clone(); count]).unwrap();
        let (svg, tikz) = (document(Format::Svg), document(Format::Tikz));
        assert_eq!(
            ["<svg ", "<g ", "</g>", "</svg>"].map(|tag| svg.matches(tag).count()),
            [1, count, count, 1]
        );
        let parts = [r"\begin{document}", r"\begin{tikzpicture}", r"\end{document}"];
        assert_eq!(parts.map(|part| tikz.matches(part).count()), [1, count, 1]);
    }
    let too_many =
        exported(&problem, Format::Svg, Numbering::Samples, &vec![solution; svg::MAX_DIAGRAMS + 1]);
    assert!(too_many.unwrap_err().to_string().starts_with("an SVG holds at most 10000 diagrams"));
}

#[test]
fn a_format_that_does_not_suit_is_refused() {
    for (phrase, format, cause) in [
        ("dominoes 2x2", Format::Fen, "only for chess"),
        ("cover rook 10x10", Format::Jelliss, "up to 9 ranks"),
        ("dominoes 200x200", Format::Tikz, "has 40000"),
    ] {
        let error = exported(&problem(phrase, &[]).unwrap(), format, Numbering::Classes, &[]).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn the_extension_picks_the_format() {
    let format = |name| Format::of_file(Path::new(name)).map_err(|error| error.to_string());
    assert_eq!(
        ["a", "a.txt", "a.b.SVG", "a.tex"].map(format),
        [Format::Text, Format::Text, Format::Svg, Format::Tikz].map(Ok)
    );
    assert!(format("a.png").unwrap_err().starts_with("the ending '.png' names no format"));
}
