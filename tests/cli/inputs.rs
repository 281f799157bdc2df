//! Files as people have them, from `tests/inputs`.

use std::fs;

use crate::support::{Folder, project};

fn inputs() -> Folder {
    let folder = Folder::new();
    for entry in fs::read_dir(project("tests/inputs")).unwrap().map(Result::unwrap) {
        folder.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    folder
}

#[test]
fn ordinary_files_are_counted_rightly() {
    let folder = inputs();
    for (phrase, total, note) in [
        ("dominoes white-squares.txt", "17", "read '■' as a cell and '□' as no cell"),
        ("dominoes title-room.txt", "2", "passed over line 1, 'Room 101'"),
        ("dominoes quoted.csv", "2", ""),
        ("dominoes board-as-list.txt", "3", "read '1' as a cell"),
        ("letter-shapes.toml", "4", ""),
        ("pack pieces.txt 3x2", "4", ""),
        ("dlx matrix.txt", "2", ""),
        ("matrix zero-one.csv", "2", ""),
        ("slashes.dlx", "1", "warning: '//x' is read as a comment"),
    ] {
        let ran = folder.run(&format!("count {phrase} --json"));
        assert!(ran.err.contains(note) && ran.err.is_empty() == note.is_empty(), "{ran:?}");
        assert_eq!(ran.json(0)["total"], total, "{phrase}");
    }
}

#[test]
fn spacing_and_wrapping_do_not_change_a_count() {
    let folder = inputs();
    for (phrase, total) in [
        ("pack list-of-pieces.txt 4x3", "20"),
        ("dominoes octave-grid.txt", "7"),
        ("dominoes two-spaces.txt", "11"),
        ("dominoes numpy-floats.txt", "6"),
        ("dominoes two-space-bits.txt", "6"),
        ("dominoes size-above-bits.txt", "89"),
        ("indented-labels.toml without red,tea", "4"),
        ("no-break-space.toml", "2"),
        ("matrix assigned-list.txt", "3"),
        ("matrix title-one.txt", "3"),
        ("matrix booleans.csv", "3"),
    ] {
        assert_eq!(folder.run(&format!("count {phrase} --json")).json(0)["total"], total, "{phrase}");
    }
}

#[test]
fn a_board_that_may_be_drawn_the_other_way_round_gets_a_warning() {
    let ran = inputs().run("count dominoes dots-are-free.txt --json");
    assert!(ran.err.contains("the board is 2x1") && ran.err.contains("if '.' is a free cell"), "{ran:?}");
    assert_eq!(ran.json(0)["total"], "1");
}

#[test]
fn a_file_that_could_mean_two_things_is_refused_with_the_cause() {
    let folder = inputs();
    for (command, cause) in [
        ("count dominoes two-marks.txt", "line 2: 'O' and 'X' could mean opposite things"),
        ("count dominoes strange-last-row.txt", "line 3: '@' is not a mark"),
        ("count hanging-shape.toml", "line 6: 'shape' is indented below its first row"),
        ("count coordinates.toml", "rows or the coordinates of cells"),
        ("count matrix decimal-commas.tsv", "line 1: '1,0' has a decimal comma"),
        ("count size-line.dlx", "line 1: '3 5' looks like a size"),
        ("check pack T4:4 4x4 --solution extra-rank.txt", "the diagram has 5 ranks"),
        ("count calendar without 12,25", "could be a date or two days; name the month, as in dec,25"),
        ("count calendar without 25 12", "as in dec,25"),
        ("count calendar without december,25", "labels such as 'jun'; did you mean 'dec'?"),
    ] {
        folder.run(command).refuses(cause);
    }
    assert_eq!(
        folder.run("count calendar without e4,d2 --json").json(0)["problem"],
        "calendar without e4,d2"
    );
}

#[test]
fn check_reads_a_diagram_by_what_it_knows_of_the_problem() {
    let folder = inputs();
    for arguments in [
        "calendar gaps 2 --solution calendar-crosses.txt",
        "calendar without mar,14 --solution calendar-ragged.txt",
        "dominoes 4x3 gaps 2 --solution zero-gaps.txt",
        "dominoes 3x3 without b2 --solution minus-one-hole.txt",
        "pack L3:2 3x2 --solution colour-codes.txt",
        "unguard queen 5x5 --solution nested-rows.txt",
        "unguard queen 5x5 --solution flat-bits.txt",
    ] {
        assert_eq!(folder.run(&format!("check {arguments} --json")).json(0)["valid"], true, "{arguments}");
    }
    // These digits are Jelliss's, so they have seven queens.
    folder.run("check unguard queen 8x8 --solution zero-based-run.txt").ends(1);
    let calendar = folder.read("calendar-crosses.txt");
    for (month, day) in [("#", "#"), ("0", "0"), ("-1", "-1"), ("mar", "14")] {
        folder.write("f.txt", calendar.replacen('X', month, 1).replacen('X', day, 1));
        folder.run("check calendar gaps 2 --solution f.txt").ends(0);
        folder.run("check calendar without mar,14 --solution f.txt").ends(0);
        folder.run("check calendar gaps 3 --solution f.txt").ends(1);
    }
    // A piece of the wrong shape is no gap, and a piece may not run into a hole.
    folder.run("check dominoes 3x2 gaps any --solution AAA,BBC").ends(1);
    folder.run("check dominoes 3x1 without c1 --solution AAA").refuses("'c1' is a hole");
}

#[cfg(unix)]
#[test]
fn check_reads_a_key_of_letters_and_an_empty_line() {
    for (phrase, format) in [("unguard betza:B2+betza:R2 4x4", "text"), ("pack L3:most 2x1", "line")] {
        let script = format!("chequer find {phrase} --format {format} | chequer check {phrase} --solution -");
        assert!(Folder::new().shell(&script).ends(0).starts_with("This is a solution"), "{phrase}");
    }
}

#[cfg(unix)]
#[test]
fn every_command_reads_standard_input_and_a_checkpoint_keeps_it() {
    for (phrase, file, total) in [
        ("dlx -", "matrix.txt", 2),
        ("matrix -", "zero-one.csv", 2),
        ("pack - 3x2", "pieces.txt", 4),
        ("dominoes -", "board-as-list.txt", 3),
    ] {
        let folder = inputs();
        let piped = |command: &str| folder.shell(&format!("chequer {command} {phrase} < {file}"));
        let count = piped("count --json --verify --checkpoint saved.json").json(0);
        assert_eq!([&count["problem"], &count["total"]], [phrase, &total.to_string()]);
        assert_eq!(piped("list --all --format line").lines().len(), total);
        folder.write("drawn.txt", piped("sample --format line").ends(0));
        piped("check --solution drawn.txt").ends(0);
        piped("check --solution -").refuses("standard input cannot hold both");
        folder.write("encoded.dlx", piped("encode").ends(0));
        piped("split --parts 1 --dir parts").ends(0);
        folder.run("resume parts/part-1.json").ends(0);
        for command in ["resume saved.json", "count saved.json", "count encoded.dlx", "merge parts"] {
            assert_eq!(
                folder.run(&format!("{command} --json")).json(0)["total"],
                count["total"],
                "{command}"
            );
        }
    }
    let table =
        inputs().shell("echo '##' | chequer table 'pack -:any nx2' --n 1..4 --format bfile --threads 1");
    assert_eq!(table.lines(), ["1 1", "2 2", "3 3", "4 5"]);
}

#[test]
fn two_files_cannot_give_one_name_to_their_pieces() {
    let folder = inputs();
    folder.write("more.txt", "AAA");
    folder
        .run("count pack pieces.txt+more.txt 3x3")
        .refuses("'pieces.txt' and 'more.txt' both have a piece 'A'");
}

#[test]
fn a_line_that_could_be_a_row_or_a_remark_is_refused() {
    let folder = inputs();
    folder.run("count dominoes comment-on-first-row.txt").refuses("line 1: '<' is not a mark");
    folder.run("count dominoes bare-hash-comment.txt").refuses("line 2: this '#' could be a cell");
    folder.run("count dominoes size-line-board.txt").refuses("line 1: '11' could be a number or a row");
}

#[test]
fn pieces_and_matrices_that_could_be_read_two_ways_are_refused() {
    let folder = Folder::new();
    for (phrase, text, cause) in [
        ("pack f.txt:any 3x2", "L\n\n#\n##\n\nI\n\n###\n", "line 1: this could be a piece of one cell"),
        ("pack f.txt:any 3x2", "1\n\nX\nXX\n", "line 1: this could be a piece of one cell"),
        ("matrix f.txt", "[1,0;0,1]\n", "both ',' and ';'"),
        ("matrix f.txt", "[\n[\n1,\n0\n],\n[\n0,\n1\n]\n]\n", "line 3: a row runs over several lines"),
    ] {
        folder.write("f.txt", text);
        folder.run(&format!("count {phrase}")).refuses(cause);
    }
    for (phrase, text) in [("pack f.txt 3x1", "A\n\nBB\n"), ("matrix f.txt", "[\n[1,1],\n[1,1]\n]\n")] {
        folder.write("f.txt", text);
        assert_eq!(folder.run(&format!("count {phrase} --json")).json(0)["total"], "2", "{phrase}");
    }
}

#[test]
fn from_zero_leaves_a_diagram_of_digits_as_it_is() {
    for arguments in [
        "span 4 queen 4x4 --solution 0100,0001,1000,0010",
        "dominoes 3x2 --solution 112,332",
        "unguard rook 2x2 --solution [0,1]",
    ] {
        Folder::new().run(&format!("check {arguments} --from-zero")).ends(0);
    }
}

#[test]
fn check_finds_the_solution_in_a_programs_output() {
    let folder = inputs();
    for (arguments, message) in [
        ("unguard queen 8x8 --solution heading-8x8.txt", "chequer: skipped the line 'Solution 3'\n"),
        ("unguard queen 4x4 --solution trailer-word.txt", "chequer: skipped the line 'Done'\n"),
        ("unguard queen 4x4 --solution count-above-grid.txt", "chequer: skipped the line '4'\n"),
        ("pack L4:2+S4+I4 4x4 --solution rows-on-one-line.txt", ""),
        ("unguard queen 8x8 --solution zero-based.txt --from-zero", ""),
    ] {
        let ran = folder.run(&format!("check {arguments} --json"));
        assert_eq!(ran.err, message);
        assert_eq!(ran.json(0)["valid"], true, "{arguments}");
    }
    folder.run("check unguard queen 8x8 --solution zero-based.txt").refuses("--from-zero");
    folder.run("check cover queen 5x5 --solution Ka1,Rb4,Nd2").refuses("both 'K' and 'R'");
}

#[test]
fn an_empty_text_is_a_solution_only_where_no_pieces_are_asked_for() {
    let check = |phrase: &str| inputs().run(&format!("check {phrase} --solution empty.txt"));
    for phrase in ["unguard queen 8x8", "unguard 2 queen 8x8", "dominoes 2x2", "slashes.dlx"] {
        check(phrase).refuses("the solution is empty");
    }
    let folder = Folder::new();
    folder.write("cut.txt", "unguard queen 4x4: class 1, birotary\n");
    folder.run("check unguard queen 4x4 --solution cut.txt").refuses("the solution is empty");
    check("unguard 0 queen 8x8").ends(0);
    check("pack O4:any 2x2 gaps 4").ends(0);
}

#[test]
fn json_holds_no_character_that_steers_a_terminal() {
    let (folder, name) = (Folder::new(), "a\u{9b}\u{202e}b.txt");
    folder.write(name, "##");
    for command in ["count --json", "list --format json", "check --solution a1-b1 --json"] {
        let ran = folder.run(&format!("{command} dominoes {name}"));
        assert!(ran.out.is_ascii(), "{ran:?}");
        assert_eq!(ran.json(0)["problem"], format!("dominoes {name}"));
    }
}
