use proptest::prelude::*;

use super::*;
use crate::geometry::Cell;
use crate::search::testing::seeded;

fn printed(phrase: &str) -> String {
    Problem::parse(phrase).unwrap_or_else(|error| panic!("{phrase}: {error}")).to_string()
}

fn holding(phrase: &str, files: &[[&str; 2]]) -> Result<Problem> {
    let files = files.iter().map(|&[name, text]| (name.to_owned(), text.to_owned())).collect();
    Problem::from_source(Source { problem: phrase.to_owned(), files })
}

#[test]
fn phrases_are_read_as_people_type_them() {
    for (typed, clean) in [
        ("Cover  QUEENS 6×6", "cover queen 6x6"),
        ("covering 3 queens on 6 x 6", "cover 3 queen 6x6"),
        ("span knight 6", "span knight 6x6"),
        ("dominos 6 by 4", "dominoes 6x4"),
        ("domino 6X 4 Toroidal", "dominoes 6x4 torus"),
        ("dominoes 4 *4 without A1, d1", "dominoes 4x4 without a1,d1"),
        ("dominoes AZTEC: 3", "dominoes aztec:3"),
        (
            "cover rook 4 target black with a1 b2 cylinder with c3",
            "cover rook 4x4 cylinder with a1,b2,c3 target dark",
        ),
        ("pack Pentominoes + o4 8", "pack pentominoes+O4 8x8"),
        ("pack I3:21 8x8 one-sided gap 1", "pack I3:21 8x8 gaps 1 one-sided"),
        ("Five-Queens torus", "cover queen 8x8 torus"),
        ("ENDLESS-CHAIN", "endless-chain"),
        ("endless-chain 8x8", "endless-chain"),
        ("endless-chain torus", "endless-chain torus"),
        ("endless-chain 16x4", "endless-chain 16x4"),
    ] {
        assert_eq!(printed(typed), clean);
        assert_eq!(printed(clean), clean);
    }
}

#[test]
fn errors_name_the_word_at_fault() {
    for (phrase, message) in [
        ("", "expected a problem"),
        ("covr queen 5x5", "'covr' is not a kind of problem; did you mean 'cover'?"),
        ("endles-chain", "did you mean 'endless-chain'?"),
        ("domination queen 5", "'cover' lets a piece stand unguarded"),
        ("cover quen 5x5", "'quen'"),
        ("cover queen", "expected a board, such as 8x8, after 'queen'"),
        ("cover queen 5y5", "'5y5' is not a board"),
        ("cover queen 0x5", "'0x5' has no cells"),
        ("cover queen 5x5 torsu", "'torsu' cannot follow the board; did you mean 'torus'?"),
        ("cover queen 5x5 torus cylinder", "'cylinder' contradicts"),
        ("cover queen 5x5 with f1", "'f1' after 'with' is off the 5x5 board"),
        ("cover queen 5x5 without c3 on c3", "'c3' after 'on' is a hole"),
        ("cover queen 5x5 target drak", "'drak' is not a cell; did you mean 'dark'?"),
        ("cover queen 5x5 tatami", "'tatami' is only for dominoes and packings"),
        ("dominoes 4x4 target dark", "'target' is only for chess problems"),
        ("dominoes 2x2 without border", "no cells left"),
        ("dominoes 99999999999999999999999x2", "'99999999999999999999999' is far past the limit"),
        ("dominoes 999999x999999", "past the limit"),
        ("dominoes nowhere.txt", "cannot read nowhere.txt"),
        ("dominoes \"nowhere", "never closed"),
        ("matrix.dlx torus", "'torus' cannot follow a DLX file"),
        ("board.txt", "'board.txt' is not a .toml, .dlx or .json file"),
    ] {
        let error = Problem::parse(phrase).unwrap_err().to_string();
        assert!(error.contains(message), "{phrase}: {error}");
    }
}

#[test]
fn every_catalogue_entry_is_a_standard_phrase_with_a_name_of_its_own() {
    for entry in catalogue::entries() {
        assert_eq!(printed(&entry.name), entry.printed());
    }
}

#[test]
fn any_file_name_prints_back() {
    for name in ["board.txt", "my board.txt", "8x8", "it's \"odd\", this+.txt"] {
        let phrase = format!("dominoes {}", words::file_word(name));
        let problem = holding(&phrase, &[[name, "##\n##\n"]]).unwrap();
        assert_eq!((problem.to_string(), problem.family().board().unwrap().len()), (phrase, 4));
    }
    for (phrase, name, text) in [
        ("dlx -", "-", "a\na"),
        ("dlx \"my items\"", "my items", "a\na"),
        ("matrix m.dlx", "m.dlx", "1"),
        ("pack my.txt:2+I3 3x3 with A:a1-a2", "my.txt", "AA"),
        ("pack \"my pieces.txt:any\" 2x2", "my pieces.txt", "##"),
        ("pack C:\\pieces 2x2", "C:\\pieces", "##"),
    ] {
        assert_eq!(holding(phrase, &[[name, text]]).unwrap().to_string(), phrase);
    }
    assert_eq!(holding("DLX m.dlx", &[["m.dlx", "a\na"]]).unwrap().to_string(), "m.dlx");
}

#[test]
fn a_puzzle_gives_its_board_by_size_by_drawing_or_by_a_file_beside_it() {
    for (board, cells) in [
        ("\"3x2 without a1,a2\"", 4),
        ("\"10x10\"", 100),
        ("\"10\"", 100),
        ("\"####\"", 4),
        ("\"xxxx\"", 4),
        ("\"\"\"\n#.\n##\n\"\"\"", 3),
        ("\"ring.txt cylinder\"", 8),
    ] {
        let puzzle = format!("board = {board}\n[[piece]]\nname = \"A\"\nshape = \"#\"\n");
        let problem =
            holding("set/a.toml", &[["set/a.toml", &puzzle], ["set/ring.txt", "###\n#.#\n###"]]).unwrap();
        assert_eq!(problem.family().board().unwrap().len(), cells, "{board}");
    }
    let error =
        holding("a.toml", &[["a.toml", "\nboard = \"4x4 torsu\"\n[[piece]]\nname = \"A\"\nshape = \"#\""]])
            .unwrap_err();
    assert!(error.to_string().starts_with("a.toml, line 2: 'torsu'"), "{error}");
}

#[test]
fn edits_change_the_phrase() {
    let cell = |name: &str| name.parse::<Cell>().unwrap();
    for (before, edit, after) in [
        ("cover queen 5x5 without e5 with a1,e4", Edit::Step(Field::Size, -1), "cover queen 4x4 with a1"),
        ("dominoes 4x4", Edit::Step(Field::Files, 1), "dominoes 5x4"),
        ("dominoes 4x4", Edit::Step(Field::Topology, -1), "dominoes 4x4 torus"),
        ("cover queen 5x5", Edit::Step(Field::Goal, 1), "span queen 5x5"),
        ("cover 1 queen 5x5", Edit::Step(Field::Pieces, -1), "cover queen 5x5"),
        ("cover queen 5x5 with c3", Edit::Hole(cell("c3")), "cover queen 5x5 without c3"),
        ("cover queen 5x5 with c3", Edit::Pin(cell("c3")), "cover queen 5x5"),
        ("dominoes 3x3 without diagonal", Edit::Hole(cell("b2")), "dominoes 3x3 without a1,c3"),
        ("endless-chain", Edit::Hole(cell("a1")), "endless-chain without a1"),
    ] {
        let edited = Problem::parse(before).unwrap().edited(edit).unwrap();
        assert_eq!(edited.to_string(), after);
        assert_eq!(Problem::parse(after).unwrap().0.phrase, edited.0.phrase);
    }
}

#[test]
fn n_stands_for_a_number_and_never_for_a_letter() {
    for (template, phrase) in [
        ("cover n knight NxN", "cover 4 knight 4x4"),
        ("dominoes 2n x 2n+1", "dominoes 8 x 9"),
        ("dominoes 4xn", "dominoes 4x4"),
        ("dominoes aztec:n-1", "dominoes aztec:3"),
        ("pack N5:n+O4 n×3 without n1 gaps n", "pack N5:4+O4 4×3 without n1 gaps 4"),
        ("pack nxn.txt:n+I2 3xn", "pack nxn.txt:4+I2 3x4"),
        ("span betza:N n", "span betza:N 4"),
        ("span leaper:1,n n.txt", "span leaper:1,4 n.txt"),
    ] {
        assert_eq!(instantiate(template, 4).unwrap(), phrase);
    }
    assert!(instantiate("cover knight 5x5", 4).unwrap_err().to_string().contains("has no n"));
}

/// Phrases that are mostly right, with a stray word now and then.
fn phrases() -> impl Strategy<Value = String> {
    let head = "dominoes|(cover|span|dominate|mixed|unguard) ([0-9]{1,2} )?(queen|pawn|knights|(leaper|rider):[0-9],[0-9]|betza:[WFNRB0-9a]{0,4})\
        |pack (pentominoes|[ILOZ][0-7]m?)(:[0-9]|:any)?(\\+I3)?|endless-chain|puzzle-a-day";
    let board = "[0-6](x[0-6])?|aztec:[0-3]|";
    let word = "torus|cylinder|one-sided|gaps [0-9]|(without|with|on|target) ([a-d][0-4]|dark|border|diagonal)(,[a-c][1-3])?|\\PC{0,4}|[\"',:+x×n ]{1,3}";
    (head, board, prop::collection::vec(word, 0..3))
        .prop_map(|(head, board, words)| format!("{head} {board} {}", words.join(" ")))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_phrase_panics_and_every_problem_prints_back(phrase in phrases()) {
        let _ = (completions(&phrase), instantiate(&phrase, 3));
        let problem = Problem::parse(&phrase);
        prop_assume!(problem.is_ok());
        let problem = problem.unwrap();
        let again = Problem::parse(&problem.to_string()).unwrap();
        prop_assert_eq!(&again.0.phrase, &problem.0.phrase);
    }
}

#[test]
fn a_number_can_stand_in_for_any_optimum() {
    for (phrase, fixed) in [
        ("cover queen 5x5", "cover 3 queen 5x5"),
        ("span most knight 4x4", "span 8 knight 4x4"),
        ("cover queen:fewest 4x4", "cover queen:2 4x4"),
        ("cover king:fewest+rook:0..1 4x4", "cover any king+rook:0..1 4x4"),
        ("cover 2 queen 5x5 gaps fewest", "cover 2 queen 5x5 gaps 2"),
        ("unguard queen vs queen 4x4", "unguard 2 queen vs queen 4x4"),
        ("unguard queen:most vs queen 4x4", "unguard 2 queen vs queen 4x4"),
        ("unguard king:most+rook vs knight 4x3", "unguard 2 king:any+rook vs knight 4x3"),
        ("dominoes 3x3 gaps fewest", "dominoes 3x3 gaps 1"),
        ("pack S4:most 4x4", "pack S4:3 4x4 gaps any"),
        ("pack L3:most 2x1", "pack 0 L3:any 2x1 gaps any"),
        ("pack squares:fewest 5x4", "pack 5 squares:any 5x4"),
        ("pack most tetrominoes:0..1 4x3", "pack 2 tetrominoes:0..1 4x3 gaps any"),
        ("pack fewest L3:any+I2:any 4x4", "pack 6 L3:any+I2:any 4x4"),
        ("pack trominoes:fewest+O4:any 4x5", "pack trominoes:fewest+O4:any 4x5 in-all 4"),
        ("pack L3+L3:most 4x4 gaps 1..", "pack L3+L3:most 4x4 gaps 1.. in-all 5"),
    ] {
        let problem = Problem::parse(phrase).unwrap();
        let count = problem.count().unwrap();
        let same = problem.with_optimum(count.optimum().unwrap()).unwrap();
        assert_eq!(same.to_string(), fixed);
        let reread = Problem::parse(fixed).unwrap().count().unwrap();
        assert_eq!((reread.total(), reread.optimum()), (count.total(), None), "{phrase}");
    }
}
