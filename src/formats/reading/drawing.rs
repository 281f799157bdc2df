//! Boards and pieces as people draw them: which lines are the rows, and which are remarks.
//!
//! The rows run from the first line with a cell to the last, and [`super::marks`] places their cells.
//! Every other line must be a margin or a remark, since to pass over a doubtful one could change the board.

use super::grid::{self, Line, Refusal, bit, is_remark, is_separator, is_size};
use super::marks::{ADVICE, CELL_MARKS, Marks, NONE_MARKS, least_board};
use super::other_drawings::{self, BARS, TRIANGLES};
use crate::base::error::Result;
use crate::base::files::has_word;
use crate::base::wording::{plural, quoted};
use crate::geometry::{Board, Lattice, file_name};
use rustc_hash::FxHashSet;

/// The most remarks that a note names one by one.
const MAX_NAMED_REMARKS: usize = 10;

/// A shape read from text.
#[derive(Debug)]
pub struct Drawing {
    /// The shape in its least box.
    pub board: Board,
    /// The lines that were passed over, and how the marks were read if they were not just `#` and `.`.
    pub notes: Vec<String>,
    /// The letter of every cell, if they are drawn in one.
    pub letter: Option<char>,
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Board,
    Piece,
}

/// Reads a board, top rank first. `name` and `first_line` say where it stands, for errors.
pub fn board(name: &str, first_line: usize, text: &str, lattice: Lattice) -> Result<Drawing> {
    let lines = lines(name, first_line, text)?;
    read(&lines, CELL_MARKS, lattice, Subject::Board, first_line).map_err(|refusal| refusal.in_file(name))
}

/// The lattice that a drawing's own marks show: triangles, or layers with bars between them. Hexagons have no such sign.
pub fn evident_lattice(text: &str) -> Option<Lattice> {
    let has_layers = |line: &str| {
        let is_layer = |layer: &str| {
            !layer.trim().is_empty() && (is_row(layer, CELL_MARKS) || only_letter(layer).is_some())
        };
        line.contains(|c| BARS.contains(c)) && line.split(|c| BARS.contains(c)).all(is_layer)
    };
    // A 'v' by itself could be the letter of a piece of squares.
    let has_triangles =
        |line: &str| has_cell(line, TRIANGLES) && line.contains(|c| c != 'v' && TRIANGLES.contains(c));
    let plain = grid::plain(text);
    let mut lines = plain.lines();
    // A row of carets may also underline a title, but then the rows below it have the marks of squares.
    if lines.clone().any(has_triangles) && !lines.clone().any(|line| has_cell(line, CELL_MARKS)) {
        return Some(Lattice::Triangles);
    }
    lines.any(has_layers).then_some(Lattice::Cubes)
}

/// Reads a piece. If no row has the usual marks, any one letter may stand for the cells.
pub fn piece(name: &str, first_line: usize, lines: &[Line], lattice: Lattice) -> Result<Drawing> {
    let mut cell_marks = CELL_MARKS.to_owned();
    let texts = || lines.iter().map(|line| without_bars(&line.text, lattice));
    if !texts().any(|text| has_cell(&text, CELL_MARKS)) {
        cell_marks.extend(texts().find_map(|text| only_letter(&text)));
    }
    read(lines, &cell_marks, lattice, Subject::Piece, first_line).map_err(|refusal| refusal.in_file(name))
}

/// The lines of one drawing or several. A string of two marks or more in a list is a row.
pub fn lines(name: &str, first_line: usize, text: &str) -> Result<Vec<Line>> {
    grid::lines(text, first_line, 2).map_err(|refusal| refusal.in_file(name))
}

/// The note that passes over lines with no drawing among them, if each is a remark in small letters.
pub fn prose(lines: &[Line]) -> Option<String> {
    let is_prose = |line: &Line| {
        let is_comment = line.text.trim_start().starts_with('#');
        (has_word(&line.text) || is_comment) && is_remark(&line.text, CELL_MARKS, None)
    };
    if lines.iter().all(is_prose) { passed_over(&lines.iter().collect::<Vec<_>>()) } else { None }
}

fn read(
    lines: &[Line],
    cell_marks: &str,
    lattice: Lattice,
    subject: Subject,
    first_line: usize,
) -> Result<Drawing, Refusal> {
    match lattice {
        Lattice::Squares => squares(lines, cell_marks, subject, first_line),
        Lattice::Cubes if !lines.iter().any(|line| line.text.contains(|c| BARS.contains(c))) => {
            let flat = squares(lines, cell_marks, subject, first_line)?;
            let cubes: Vec<_> = flat.board.cells().map(|cell| cell.in_layer(1)).collect();
            let board = Board::of_cells(lattice, &cubes)
                .map_err(|error| Refusal::at(first_line, error.to_string()))?;
            Ok(Drawing { board, ..flat })
        }
        Lattice::Triangles => other_cells(lines, TRIANGLES, lattice, subject, first_line),
        _ => other_cells(lines, cell_marks, lattice, subject, first_line),
    }
}

/// A row of cubes as if it were one of squares.
fn without_bars(line: &str, lattice: Lattice) -> String {
    line.replace(|c| lattice == Lattice::Cubes && BARS.contains(c), " ")
}

/// Reads a drawing of hexagons, of triangles, or of cubes in layers.
fn other_cells(
    lines: &[Line],
    cell_marks: &str,
    lattice: Lattice,
    subject: Subject,
    first_line: usize,
) -> Result<Drawing, Refusal> {
    let is_a_row = |line: &Line| {
        let is_mark = |c: char| c.is_whitespace() || cell_marks.contains(c) || NONE_MARKS.contains(c);
        without_bars(&line.text, lattice).chars().all(is_mark)
    };
    let draws = |line: &Line| is_a_row(line) && line.text.contains(|c| cell_marks.contains(c));
    let advice = if lattice == Lattice::Triangles {
        "draw '^' and 'v' for triangles, and '.' for none"
    } else {
        ADVICE
    };
    let stray = |line: &Line| {
        Refusal::at(line.number, format!("{} is not a row of {lattice}; {advice}", quoted(line.text.trim())))
    };
    let top = lines.iter().position(draws).unwrap_or(lines.len());
    let end = lines.iter().rposition(draws).map_or(top, |bottom| bottom + 1);
    let remarks: Vec<&Line> =
        lines[..top].iter().chain(&lines[end..]).filter(|line| !is_a_row(line)).collect();
    let may_pass = |line: &Line| {
        (subject == Subject::Piece && is_name(&line.text)) || is_remark(&line.text, cell_marks, None)
    };
    if let Some(line) = remarks.iter().find(|line| !may_pass(line)) {
        return Err(stray(line));
    } else if top == end {
        return Err(Refusal::at(first_line, format!("no cells are drawn; {advice}")));
    }
    let rows = &lines[top..end];
    match rows.iter().find(|row| row.is_blank() || !is_a_row(row)) {
        Some(row) if row.is_blank() => {
            return Err(Refusal::at(
                row.number,
                "a blank line divides the grid; draw a rank with no cells as dots",
            ));
        }
        Some(row) => return Err(stray(row)),
        None => {}
    }
    let letter = rows[0].text.chars().find(|c| c.is_alphabetic() && lattice != Lattice::Triangles);
    Ok(Drawing {
        board: other_drawings::board(rows, cell_marks, lattice)?,
        notes: Vec::from_iter(passed_over(&remarks)),
        letter,
    })
}

fn squares(
    lines: &[Line],
    cell_marks: &str,
    subject: Subject,
    first_line: usize,
) -> Result<Drawing, Refusal> {
    let draws = |line: &Line| has_cell(&line.text, cell_marks);
    let (Some(top), Some(bottom)) = (lines.iter().position(draws), lines.iter().rposition(draws)) else {
        return Err(no_cells(lines, cell_marks, first_line));
    };
    let rows = rows(&lines[top..=bottom], cell_marks)?;
    let outside = lines[..top].iter().chain(&lines[bottom + 1..]).filter(|line| !line.is_blank());
    let (margins, remarks): (Vec<&Line>, Vec<&Line>) =
        outside.partition(|line| is_row(&line.text, cell_marks));
    refuse_coordinates(&rows, &margins, &remarks)?;
    let marks = Marks::of(&rows, cell_marks)?;
    let places = marks.places(&rows)?;
    let board = least_board(&places).map_err(|error| Refusal::at(rows[0].number, error.to_string()))?;

    for line in &remarks {
        let is_name = subject == Subject::Piece && line.number < rows[0].number && is_name(&line.text);
        let is_remark = is_remark(&line.text, cell_marks, Some(board.files() as usize));
        if !(is_remark || is_name || describes(&line.text, &board)) {
            return Err(not_a_row(line, cell_marks));
        }
    }
    for edge in [&rows[0], &rows[rows.len() - 1]] {
        refuse_doubtful_edge(edge, &rows, &remarks)?;
    }

    let mut notes = Vec::from_iter(passed_over(&remarks));
    if CELL_MARKS.contains(marks.cell) || bit(marks.cell).is_some() {
        notes.extend(marks.explained(&places));
    }
    if subject == Subject::Board {
        notes.extend(marks.trimmed_margin(&places, &margins, &board));
    }
    let letter = marks.cell.parse().ok().filter(|letter: &char| letter.is_alphabetic());
    Ok(Drawing { board, notes, letter })
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| is_separator(c) || c == '"' || c == '\'').filter(|word| !word.is_empty())
}

/// Whether the line has only marks in it.
fn is_row(line: &str, cell_marks: &str) -> bool {
    let is_mark = |c: char| cell_marks.contains(c) || NONE_MARKS.contains(c);
    words(line).all(|word| word.chars().all(is_mark) || bit(word).is_some()) && !is_size(line)
}

fn has_cell(line: &str, cell_marks: &str) -> bool {
    let is_cell = |word: &str| bit(word).unwrap_or_else(|| word.contains(|c| cell_marks.contains(c)));
    is_row(line, cell_marks) && words(line).any(is_cell)
}

/// The letter of a line such as `.AA`, in which it alone could stand for the cells.
fn only_letter(line: &str) -> Option<char> {
    let mut drawn = words(line).flat_map(str::chars).filter(|&c| !NONE_MARKS.contains(c));
    drawn.next().filter(|&first| first.is_alphabetic() && drawn.all(|c| c == first))
}

/// Whether the line is a piece's name such as `L`, `L:` or `L5`.
fn is_name(line: &str) -> bool {
    let name = line.trim().trim_end_matches(':').trim_end_matches(|c: char| c.is_ascii_digit());
    name.parse().is_ok_and(char::is_alphabetic)
}

/// Whether the line gives the board's own size, as in `3 2`, or names its files, as in `a b c`.
fn describes(line: &str, board: &Board) -> bool {
    let sides = [board.files(), board.ranks()].map(|side| side.to_string());
    let is_side_of_square = sides.iter().all(|side| side == line.trim());
    let names_files =
        board.files() > 1 && words(line).map(str::to_lowercase).eq((0..board.files()).map(file_name));
    words(line).eq(&sides) || words(line).eq(sides.iter().rev()) || is_side_of_square || names_files
}

/// The rows from the first with a cell to the last. Blank lines may stand between all of them, or between none.
fn rows(lines: &[Line], cell_marks: &str) -> Result<Vec<Line>, Refusal> {
    let is_double_spaced = lines.len() > 3
        && lines
            .iter()
            .enumerate()
            .all(|(index, line)| line.is_blank() == (index % 2 == 1) && !line.ends_list);
    for line in lines {
        if !is_row(&line.text, cell_marks) {
            return Err(not_a_row(line, cell_marks));
        } else if line.ends_list {
            return Err(Refusal::at(line.number, "a list of rows ends here, but more rows follow it"));
        } else if line.is_blank() && !is_double_spaced {
            return Err(Refusal::at(
                line.number,
                "a blank line divides the grid; draw a rank with no cells as dots",
            ));
        }
    }
    Ok(lines.iter().filter(|line| !line.is_blank()).cloned().collect())
}

fn no_cells(lines: &[Line], cell_marks: &str, first_line: usize) -> Refusal {
    let filled = || lines.iter().filter(|line| !line.is_blank());
    let is_stray = |line: &&Line| !is_row(&line.text, cell_marks) && !is_remark(&line.text, cell_marks, None);
    if let Some(line) = filled().find(is_stray) {
        return not_a_row(line, cell_marks);
    }
    let row = filled().find(|line| is_row(&line.text, cell_marks));
    let reason = match row.and_then(|row| words(&row.text).next()?.chars().next()) {
        Some(mark) if NONE_MARKS.contains(mark) => format!(", since '{mark}' marks a place with no cell"),
        _ => String::new(),
    };
    Refusal::at(row.map_or(first_line, |row| row.number), format!("no cells are drawn{reason}; {ADVICE}"))
}

fn not_a_row(line: &Line, cell_marks: &str) -> Refusal {
    let text = quoted(line.text.trim());
    let is_stray = |&c: &char| !cell_marks.contains(c) && !NONE_MARKS.contains(c);
    let stray = words(&line.text).filter(|word| bit(word).is_none()).flat_map(str::chars).find(is_stray);
    let cause = match stray {
        Some(_) if is_remark(&line.text, cell_marks, None) && words(&line.text).count() > 1 => {
            format!("{text} could be part of the grid; put any remark above or below the rows")
        }
        Some(stray) => format!(
            "{} is not a mark; {ADVICE}, and put any remark above or below the rows, starting with a word",
            quoted(&stray.to_string())
        ),
        None => format!("{text} is not a row; {ADVICE}"),
    };
    Refusal::at(line.number, cause)
}

/// Refuses a list such as `[[0, 0], [1, 0], [0, 1]]`. Different pairs of 0s and 1s are a grid only if they join up.
fn refuse_coordinates(rows: &[Line], margins: &[&Line], remarks: &[&Line]) -> Result<(), Refusal> {
    let pair = |line: &Line| -> Option<[i32; 2]> {
        let numbers = words(&line.text).take(3).map(|word| word.parse().ok().filter(|_| word.len() == 1));
        numbers.collect::<Option<Vec<i32>>>()?.try_into().ok()
    };
    let lines = rows.iter().chain(margins.iter().chain(remarks).copied());
    let pairs: Vec<[i32; 2]> = lines.filter_map(pair).collect();
    let are_different = pairs.iter().collect::<FxHashSet<_>>().len() == pairs.len();
    let are_apart = |two: &[[i32; 2]]| two[0][0] * two[1][0] + two[0][1] * two[1][1] == 0;
    let is_list = rows.iter().all(|row| pair(row).is_some()) && are_different;
    // Two cells that touch at a corner are the same shape either way.
    let is_alike = pairs.len() == 2 && !pairs.contains(&[0, 0]);
    if is_list && !is_alike && pairs.windows(2).any(are_apart) {
        let cause = format!("these pairs could be rows or the coordinates of cells; {ADVICE}");
        return Err(Refusal::at(rows[0].number, cause));
    }
    Ok(())
}

/// Refuses a first or last row that could be a number, such as `11`, or the end of a comment, such as `#`.
fn refuse_doubtful_edge(edge: &Line, rows: &[Line], remarks: &[&Line]) -> Result<(), Refusal> {
    let text = edge.text.trim();
    let is_comment_beside =
        |line: &&Line| line.number.abs_diff(edge.number) == 1 && line.text.trim_start().starts_with('#');
    if text.trim_end_matches([' ', '-', '_']) == "#" && remarks.iter().any(is_comment_beside) {
        let cause =
            "this '#' could be a cell or part of the comment; put a blank line between comment and rows";
        return Err(Refusal::at(edge.number, cause));
    }
    let is_number = |word: &str| word.starts_with('1') && word.trim_end_matches('.').parse::<u64>().is_ok();
    let indent = |row: &Line| row.text.len() - row.text.trim_start().len();
    let could_be_size = words(text).count() <= 2 && words(text).all(is_number);
    let is_odd_one = rows.iter().any(|row| row.text.trim().len() != text.len())
        && rows.iter().all(|row| indent(row) >= indent(edge));
    if could_be_size && is_odd_one {
        let cause = "could be a number or a row; remove it, or make the rows equally long";
        return Err(Refusal::at(edge.number, format!("{} {cause}", quoted(text))));
    }
    Ok(())
}

/// `passed over line 1, 'Room 101'`.
pub fn passed_over(remarks: &[&Line]) -> Option<String> {
    let name = |line: &&Line| format!("line {}, {}", line.number, quoted(line.text.trim()));
    let mut names: Vec<String> = remarks.iter().take(MAX_NAMED_REMARKS).map(name).collect();
    if remarks.len() > names.len() {
        names.push(plural(remarks.len() - names.len(), "more line"));
    }
    (!names.is_empty()).then(|| format!("passed over {}", names.join(", and ")))
}
