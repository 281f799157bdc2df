use proptest::prelude::*;

use crate::formats::reading::*;
use crate::geometry::{Board, Cell, Topology, cell_list};
use crate::search::testing::seeded;

fn board(files: u64, ranks: u64, holes: &str) -> Board {
    let is_hole = |cell: Cell| holes.split(' ').any(|hole| hole == cell.to_string());
    Board::rectangle(files, ranks).unwrap().keeping(|cell| !is_hole(cell)).unwrap()
}

/// The cells that are read, or the error.
fn read_men(text: &str, board: &Board) -> String {
    let found = without_remarks(text, board, false, |block| men(block, board));
    found.map_or_else(|error| error.to_string(), |(cells, _)| cell_list(cells, " "))
}

/// The tiles that are read, with a `*` after a patch that may be several, or the error.
fn read_tiles(text: &str, board: &Board) -> String {
    let written = |tile: WrittenTile| {
        let name = tile.name.map_or_else(String::new, |name| name + ":");
        format!("{name}{}{}", cell_list(tile.cells, "-"), if tile.may_be_several { "*" } else { "" })
    };
    match without_remarks(text, board, true, |block| tiles(block, board)) {
        Ok((mut tiles, _)) => {
            tiles.sort_by(|a, b| a.cells.cmp(&b.cells));
            tiles.into_iter().map(written).collect::<Vec<_>>().join(" ")
        }
        Err(error) => error.to_string(),
    }
}

const MEN: &[&str] = &[
    "a1 b3 d2",
    "a1b3d2",
    "A1,B3,D2",
    "Qa1, Qb3 and Qd2.",
    "QA1 QB3 QD2",
    "♕a1 ♕b3 ♕d2",
    "{d2; b3; a1}",
    "a1\nb3\nd2\n",
    "White: Qa1, Qb3, Qd2",
    "Queens on a1, b3 and d2",
    "1302",
    "Solution 1: 1302",
    "queens = ['a1', 'b3', 'd2']",
    "0 1 0 0 0 0 0 1 1 0 0 0",
    "[[\".Q..\", \"...Q\", \"Q...\"]]",
    "array([[0., 1., 0., 0.],\n [0., 0., 0., 1.],\n [1., 0., 0., 0.]])",
    "False True False False\nFalse False False True\nTrue False False False",
    ".Q.. ...Q Q...",
    "0100, 0001, 1000",
    ".Q.....QQ...",
    "N=4, first solution\n.Q..\n...Q\nQ...",
    "My answer:\n\n1302",
    "1Q2/3q/Q3",
    "1Q2/3Q/Q3 w - - 0 1",
    "[FEN \"1Q2/3Q/Q3 w - - 0 1\"]",
    "1Q2/3Q/Q3 w - - id \"cover queen dir/board.txt\";",
    "{\"problem\": \"cover queen 4x3\",\n \"line\": \"a1 b3 d2\"}",
    "\u{feff}.Q..\r\n...Q\r\nQ...\r\n",
    "```\n. Q . .\n\n. . . Q\n\nQ . . .\n```",
    "> .Q..\n> ...Q\n> Q...",
    ".Q..\n...Q\nQ...\n\nIs this correct?",
    " _ _ _ _\n|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|",
    "[\".Q..\",\"...Q\",\"Q...\"]",
    "{{0,1,0,0},{0,0,0,1},{1,0,0,0}}",
    "& Q & & \\\\ \\hline\n& & & Q \\\\\nQ & & & \\\\",
    "cover queen 4x3:\u{a0}class 1\n.\u{a0}Q . .\n. . . Q\nQ . . .",
    "-X--\n---X\nX---",
    "0100\n0001\n1000",
    "0 1 0 0\n0 0 0 1\n1 0 0 0",
    "[[0, 1, 0, 0],\n [0, 0, 0, 1],\n [1, 0, 0, 0]]",
    "[[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0]]",
    "[\".Q..\",\n \"...Q\",\n \"Q...\"]",
    "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]",
    "\tQ\t\t\n\t\t\tQ\nQ\t\t\t",
    ",Q,,\n,,,Q\nQ,,,",
    "xQxx\nxx.Q\nQxxx",
    "⬜♛⬜⬛\n⬛⬜⬛♕\n♛⬛⬜⬛",
    "Three queens\n3 . Q . .\n2 . . . Q\n1 Q . . .\n  a b c d",
    "  A B C D\n3 . ♟\u{fe0e} . . 3\n2 . . . ♙ 2\n1 ♙ . . . 1\n  A B C D",
    "1 . . . Q\n2 Q . . .\n3 . . Q .\n  d c b a",
    "  0 1 2 3\n0 . Q . .\n1 . . . Q\n2 Q . . .",
    "3 0 1 0 0\n2 0 0 0 1\n1 1 0 0 0",
    "3|   Q\n2|       Q\n1| Q\n +--------\n   a b c d",
    "+----+\n|-Q--|\n|---Q|\n|Q---|\n+----+",
    "  ╔═════════╗\n3 ║ · ♕ · · ║\n2 ║ · · · ♕ ║\n1 ║ ♕ · · · ║\n  ╚═════════╝\n    a b c d",
    "+---+---+---+---+\n|   |:Q:|   |:::| 3\n+---+---+---+---+\n|:::|   |:::| Q | 2\n+---+---+---+---+\n| Q |:::|   |:::| 1\n+---+---+---+---+\n  a   b   c   d",
    "|   | a | b | c | d |\n|---|---|---|---|---|\n| 3 |   | Q |   |   |\n| 2 |   |   |   | Q |\n| 1 | Q |   |   |   |",
];

#[test]
fn every_way_of_writing_men_gives_the_same_cells() {
    for text in MEN {
        assert_eq!(read_men(text, &board(4, 3, "")), "a1 b3 d2", "{text}");
    }
}

#[test]
fn the_board_decides_what_runs_of_letters_and_digits_mean() {
    for (text, files, ranks, cells) in [
        ("a23,c58", 8, 8, "a2 a3 c5 c8"),
        ("bg27", 8, 8, "b2 b7 g2 g7"),
        ("26,0,1", 3, 8, "a2 a6 c1"),
        ("[2, 4, 1, 3]", 4, 4, "a2 b4 c1 d3"),
        ("Solution 1: [2, 4, 1, 3]", 4, 4, "a2 b4 c1 d3"),
        ("13", 1, 5, "a1 a3"),
        ("a23 ab2", 30, 30, "a23 ab2"),
        ("12 1 10", 3, 12, "a12 b1 c10"),
        ("10Q1/12", 12, 2, "k2"),
        ("1Q2", 4, 1, "b1"),
        ("b1", 2, 1, "b1"),
        ("4 w - -", 4, 1, ""),
        ("", 4, 4, ""),
    ] {
        assert_eq!(read_men(text, &board(files, ranks, "")), cells, "{text}");
    }
}

#[test]
fn holes_may_be_blank_or_marked() {
    for text in ["  Q .\n. . Q\nQ   .", "#Q.\n..Q\nQ#.", "#x.\n..x\nx#.", ".Q.\n..Q\nQ..", "*Q1/2Q/Q*1"] {
        assert_eq!(read_men(text, &board(3, 3, "a3 b1")), "a1 b3 c2", "{text}");
    }
    assert_eq!(read_men("Q..\n...\n...", &board(3, 3, "a3")), "'a3' is a hole in the 3x3 board");
    assert_eq!(read_men("Q.\n..Q\nQ.", &board(3, 3, "a3 c1")), "a1 b3 c2");
    assert!(read_men("Q..\n..\n...", &board(3, 3, "a3")).starts_with("the diagram has 2 cells"));
}

#[test]
fn doubtful_men_are_refused_with_the_cause() {
    for (text, cause) in [
        ("a1 e2", "'e2' is off the 4x3 board"),
        ("a10", "'a10' is off the 4x3 board"),
        ("aa1", "'aa1' is off the 4x3 board"),
        ("a1 b2 a1", "'a1' is given twice"),
        ("a1 b2 c", "'c' is not a cell"),
        ("Ka1, Rb3", "both 'K' and 'R'"),
        ("♕a1 ♜b3", "both '♕' and '♜'"),
        ("a1 b3\nand then d2", "'then' is not a cell"),
        ("a1 b3\nz9", "'z9' is off"),
        ("Solution 3\nQ...\n...\n....\nDone here", "has 3 cells in the row '...'"),
        ("Q...\n....\n....\n..?..", "the diagram has 4 ranks"),
        ("1302\nQ...\n....\n....", "the diagram has 4 ranks"),
        ("BC1", "'B' could be a piece or a file"),
        ("queens", "'queens' is not an arrangement"),
        ("130", "the ranks of 3 files, but the board has 4"),
        ("1402", "'b4' is off"),
        ("10,2,3,1", "'10' does not name ranks"),
        ("[1, 3, 0, 2]", "may count ranks from 0"),
        ("(1,2), (3,1)", "pairs of numbers"),
        ("-Q--\n----\n---Q\nQ---", "the diagram has 4 ranks"),
        ("Q...\n....\n....\n\n....\n....\nQ...", "holds 2 solutions"),
        ("Solution 1\nQ...\n....\n....\nSolution 2\n....\n....\nQ...", "holds 2 solutions"),
        ("1302 2031", "holds 2 solutions"),
        ("1302\n2031\n3102", "holds 3 solutions"),
        ("a1 b3\na2 c3", "holds 2 solutions"),
        ("Q3/4/4\n4/4/Q3", "holds 2 solutions"),
        ("{\"line\": \"a1\"}\n{\"line\": \"a2\"}", "holds 2 solutions"),
        ("cover king 4x3: class 1\n\ncover king 4x3: class 2", "holds 2 solutions"),
        ("{\"total\": \"2\"}", "has no \"line\""),
        ("Q3/4", "the FEN has 2 ranks, but the board has 3"),
        ("Q3/5/4", "rank 2 of the FEN, '5', has 5 files"),
        ("Q3/4/K3", "both 'Q' and 'K'"),
        ("Q...\n....", "the diagram has 2 ranks, but the board is 4x3"),
        ("Q...\n....\n....\n....", "the diagram has 4 ranks"),
        ("3 Q . .\n2 . . .\n1 . . .", "has 3 cells in the row '3 Q . .'"),
        ("3 Q . . .\n2 . Q .\n1 . . . .\n  a b c d", "has 3 cells in the row '2 . Q .'"),
        ("x.o.\n....\n....", "both 'x' and 'o'"),
    ] {
        let error = read_men(text, &board(4, 3, ""));
        assert!(error.contains(cause), "{text}: {error}");
    }
}

const DOMINOES: &[&str] = &[
    "a1-b1 a2-b2 c1-c2",
    "c2-c1, a1-b1, a2-b2",
    "a1 - b1, a2 - b2, c1 - c2",
    "a1b1 a2b2\nc1c2",
    "a1,b1 a2,b2 c1,c2",
    "(a1, b1), (a2, b2), (c1, c2)",
    "<>^\n<>v",
    "> < v\n> < ^",
    "LRU\nLRD",
    "LRU LRD",
    "+---+---+---+\n|       |   |\n+---+---+   +\n|       |   |\n+---+---+---+",
    "+--+--+--+\n|     |  |\n+-----+  |\n|     |  |\n+-----+--+",
    " _____\n|___| |\n|___|_|",
    "┌───┬─┐\n├───┤ │\n└───┴─┘",
    "┏━━━┳━┓\n┃ │ ┃ ┃\n┣━━━┫─┃\n┃ │ ┃ ┃\n┗━━━┻━┛",
];

#[test]
fn every_way_of_writing_dominoes_gives_the_same_tiles() {
    for text in DOMINOES {
        assert_eq!(read_tiles(text, &board(3, 2, "")), "a1-b1 a2-b2 c1-c2", "{text}");
    }
}

/// Checks that remarks round a text change nothing, and that each gets a note.
fn remarks_are_passed_over<T: PartialEq + std::fmt::Debug>(
    text: &str,
    board: &Board,
    read: fn(&str, &Board) -> crate::base::error::Result<T>,
) {
    let find = |text: &str| without_remarks(text, board, true, |block| read(block, board)).expect(text);
    let (bare, earlier) = find(text);
    for (above, below) in [("Solution 3", ""), ("", "Done"), ("My best try:\n", "\nTotal: 92 in 0.5 s")] {
        let (found, notes) = find(&format!("{above}\n{text}\n{below}"));
        assert_eq!(found, bare, "{text}");
        let remarks: Vec<&str> =
            [above.trim(), below.trim()].into_iter().filter(|line| !line.is_empty()).collect();
        assert_eq!(notes.len(), earlier.len() + remarks.len(), "{text}");
        assert!(remarks.iter().all(|line| notes.contains(&format!("skipped the line '{line}'"))));
    }
}

#[test]
fn headings_and_trailers_are_passed_over_with_a_note() {
    for text in MEN {
        remarks_are_passed_over(text, &board(4, 3, ""), men);
    }
    for text in DOMINOES {
        remarks_are_passed_over(text, &board(3, 2, ""), tiles);
    }
}

#[test]
fn ranks_may_count_from_zero() {
    let board = board(4, 3, "");
    let cells = |text| with_ranks_from_one(text, FirstRank::Zero, &board).map_err(|error| error.to_string());
    for text in ["0 2 0 1", "[0, 2, 0, 1]", "0201", "a1 b3 c1 d2"] {
        assert_eq!(cells(text).unwrap(), "a1 b3 c1 d2");
    }
    assert_eq!(cells("0 3 0 1").unwrap_err(), "'3' is not a rank from 0 to 2");
}

#[test]
fn names_and_letters_are_kept() {
    for (text, tiles) in [
        ("L:a1-a2-b1 I2:c1-c2", "L:a1-a2-b1 I2:c1-c2"),
        ("(L):a1-a2-b1 B~EW/NW:c1-c2", "(L):a1-a2-b1 B~EW/NW:c1-c2"),
        ("L: a1 a2 b1\nI: c1, c2", "L:a1-a2-b1 I:c1-c2"),
        ("L:a1-a2-b1,I2:c1-c2", "L:a1-a2-b1 I2:c1-c2"),
        ("L:a1,a2,b1;I2:c1,c2", "L:a1-a2-b1 I2:c1-c2"),
        ("L: a1 a2 b1,I: c1 c2", "L:a1-a2-b1 I:c1-c2"),
        ("L: A1 A2 B1/I: C1 C2", "L:a1-a2-b1 I:c1-c2"),
        ("a1,x:a1-a2-b1 b2;x:c1-c2", "a1,x:a1-a2-b1 b2;x:c1-c2"),
        ("0 0 -1\n1 1 -1", "1:a1-b1* 0:a2-b2* -1:c1-c2*"),
        ("My tiling,,\n,,\nL,,I\nL,L,I", "L:a1-a2-b1* I:c1-c2*"),
        ("L.I/LLI", "L:a1-a2-b1* I:c1-c2*"),
        ("L.I\nLLI", "L:a1-a2-b1* I:c1-c2*"),
        ("a b c\na b c", "a:a1-a2* b:b1-b2* c:c1-c2*"),
        ("2 L3 .  I2\n1 L3 L3 I2\n  a  b  c", "L3:a1-a2-b1* I2:c1-c2*"),
        ("2 3 3\n1 1 3", "1:a1-b1* 2:a2* 3:b2-c1-c2*"),
        ("ABA  ┌─┐\nABA  └─┘", "A:a1-a2* B:b1-b2* A:c1-c2*"),
        ("+-+-+-+\n|A|A|B|\n+-+-+-+\n|C|C|B|\n+-+-+-+", "C:a1-b1* A:a2-b2* B:c1-c2*"),
        ("+-----+\n|A A B|\n|C C B|\n+-----+", "C:a1-b1* A:a2-b2* B:c1-c2*"),
        ("+-+-+-+\n|L|.|I|\n+ +-+ +\n|   | |\n+-+-+-+", "L:a1-a2-b1 I:c1-c2"),
    ] {
        assert_eq!(read_tiles(text, &board(3, 2, "")), tiles, "{text}");
    }
    let cylinder = board(3, 1, "").glued(Topology::Cylinder).unwrap();
    assert_eq!(read_tiles("ABA", &cylinder), "A:a1-c1* B:b1*");
}

#[test]
fn doubtful_tilings_are_refused_with_the_cause() {
    for (text, cause) in [
        ("a1-a2 c1-d1", "'d1' is off the 3x2 board"),
        ("a1-a1", "'a1' is given twice"),
        ("a1-a2 L:", "'L:' has no cells"),
        ("a1-a2 b1-b2 c1-c2\na1-b1 a2-b2 c1-c2", "holds 2 solutions"),
        ("A: a1 a2 a3,B: b1 b2", "'a3' is off"),
        ("A:a1-a2B:b1-b2", "'a2B:b1' is not a cell"),
        ("Tiling 1\nAAB\nCCB\nTiling 2\nABB\nACC", "holds 2 solutions"),
        ("AAB\nCCB\nDEF", "has 3 ranks"),
        ("aab\nccb\ndef", "has 3 ranks"),
        ("dominoes", "is not a tiling"),
        ("AAB\nCC", "has 2 cells in the row 'CC'"),
        ("+-+-+\n| | |\n+ + +\n| | |\n+-+-+", "has walls for another size"),
        ("+-+-+-+\n| | |\n+ + + +\n| | | |\n+-+-+-+", "the piece on 'c2' is not closed"),
    ] {
        let error = read_tiles(text, &board(3, 2, ""));
        assert!(error.contains(cause), "{text}: {error}");
    }
}

/// A good text with some characters changed, added or lost.
fn damaged() -> impl Strategy<Value = String> {
    let texts: Vec<&str> = MEN.iter().chain(DOMINOES).copied().collect();
    let marks: Vec<char> = "aQz019 \t\n,:-/|+_.\"[]=é♕┌│─╋\u{fe0e}".chars().collect();
    let edit = (any::<prop::sample::Index>(), 0..4usize, prop::sample::select(marks), 0..12usize);
    (prop::sample::select(texts), prop::collection::vec(edit, 0..4)).prop_map(|(text, edits)| {
        let mut text: Vec<char> = text.chars().collect();
        for (at, lost, mark, copies) in edits {
            let at = at.index(text.len() + 1);
            let copies = if copies < 11 { copies % 2 } else { 25 };
            text.splice(at..(at + lost).min(text.len()), std::iter::repeat_n(mark, copies));
        }
        text.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn whatever_is_read_is_sorted_and_on_the_board(
        text in prop_oneof![9 => damaged(), 1 => "\\PC{0,30}"],
        (files, ranks) in prop_oneof![Just((4, 3)), Just((3, 2)), (1..5u64, 1..5u64), Just((30, 12))],
        glued in any::<bool>(),
        hole in prop::sample::select(vec!["", "", "b1", "a2 b2 c2 d2"]),
    ) {
        let board = board(files, ranks, hole).glued(if glued { Topology::Torus } else { Topology::Plane }).unwrap();
        let tiles = tiles(&text, &board).into_iter().flatten().map(|tile| tile.cells);
        for cells in tiles.chain(men(&text, &board)) {
            prop_assert!(cells.is_sorted_by(|a, b| a < b) && cells.iter().all(|&cell| board.contains(cell)));
        }
    }
}
