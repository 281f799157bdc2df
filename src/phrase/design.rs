//! Redrawing a packing's pieces and its board, and writing the whole problem as a puzzle file.
//!
//! A redrawn packing is a puzzle file that is held in memory, with the phrase's words after it as before.

use std::collections::BTreeMap;

use super::print::board_words;
use super::words::{file_word, has_extension};
use super::{Problem, Source, parse};
use crate::base::error::Result;
use crate::base::files::Files;
use crate::base::sorting::collect_tree;
use crate::geometry::{Board, Cell, CellSet, CellTerm, Lattice, Shape, Step, drawn, sketch};
use crate::puzzles::tiling::{BoardText, Draft, DrawnPiece, Earlier, PUZZLE, Redrawing};
use crate::puzzles::words::{Setting, Value, WITHOUT};

/// The name of that file.
pub(super) const UNSAVED: &str = "(unsaved).toml";

/// What a new puzzle starts as.
const NEW_PUZZLE: &str = "name = 'New puzzle'\nboard = '4x3'\n[[piece]]\nname = 'A'\nshape = '#'\n";

impl Problem {
    /// A small board and one piece, to be drawn on.
    pub(crate) fn new_puzzle() -> Result<Self> {
        Self::of_puzzle_file(UNSAVED, NEW_PUZZLE)
    }

    /// Whether it holds drawing that is in no file. A new puzzle that is still as it started does not.
    pub(crate) fn has_unsaved_drawing(&self) -> bool {
        self.is_unsaved() && self.0.files.texts()[UNSAVED] != NEW_PUZZLE
    }

    fn draft(&self) -> Result<Draft> {
        Draft::of(&self.0.phrase, &mut self.0.files.clone())
    }

    /// In the order of the tray. Fails unless the problem is a packing.
    pub(crate) fn drawn_pieces(&self) -> Result<Vec<DrawnPiece>> {
        Ok(self.draft()?.pieces())
    }

    /// Whether its pieces were redrawn, and are in no file.
    pub(crate) fn is_unsaved(&self) -> bool {
        self.0.phrase.argument == UNSAVED
    }

    /// The puzzle file that it was read from, unless that is built in.
    pub(crate) fn puzzle_file_name(&self) -> Option<&str> {
        let name = &self.0.phrase.argument;
        (*self.0.phrase.kind == PUZZLE && has_extension(name, "toml") && !self.is_unsaved()).then_some(name)
    }

    /// The problem after a change to the named piece. One that loses its form also loses its tiles after `with`.
    pub(crate) fn redrawn(&self, name: &str, redrawing: &Redrawing) -> Result<Self> {
        let mut draft = self.draft()?;
        let mut setting = self.0.phrase.setting()?.clone();
        draft.redraw(name, redrawing)?;
        if matches!(redrawing, Redrawing::Form(_) | Redrawing::Remove) {
            let mut lost = self.family().picture(&[]).tiles;
            lost.retain(|tile| tile.name.as_deref() == Some(name));
            keep_clues(&mut setting, |cells| lost.iter().all(|tile| tile.cells != cells));
        }
        Self::of_draft(&draft, setting)
    }

    /// The problem under another title, or with an empty one under none.
    pub(crate) fn retitled(&self, title: &str) -> Result<Self> {
        let mut draft = self.draft()?;
        draft.title = (!title.is_empty()).then(|| title.to_owned());
        Self::of_draft(&draft, self.0.phrase.setting()?.clone())
    }

    /// The problem on a board of just these cells, which are in order. Clues that no longer lie on it are dropped.
    pub(crate) fn on_board(&self, cells: &[Cell]) -> Result<Self> {
        let mut setting = self.0.phrase.setting()?.clone();
        let is_inverted = setting.outline()?.is_inverted();
        keep_clues(&mut setting, |clue| clue.iter().all(|cell| cells.binary_search(cell).is_ok()));
        // A label must lie on the outline, so a cell that has one is cut out of it as a hole.
        let holes: Vec<Cell> = setting
            .labels
            .iter()
            .map(|&(cell, _)| cell)
            .filter(|cell| cells.binary_search(cell).is_err())
            .collect();
        let outline = Board::of_cells(setting.lattice, &[cells, &holes].concat())?.inverted(is_inverted);
        setting.shape = Shape::Drawn { file: UNSAVED.into(), board: outline.clone(), notes: Vec::new() };
        cut_holes(&mut setting, holes);
        // A drawing is read without its empty margins, which would move every cell.
        let is_box = outline.is_full() && setting.lattice != Lattice::Triangles;
        if is_box || outline.corners()[0] != setting.lattice.origin() {
            setting = boxed(setting, &outline.keeping(|cell| cells.binary_search(&cell).is_ok())?)?;
        }
        Self::of_draft(&self.draft()?, setting)
    }

    /// A puzzle file of the draft on the setting's shape, with the setting's words after it.
    fn of_draft(draft: &Draft, mut setting: Setting) -> Result<Self> {
        let words = std::mem::take(&mut setting.words);
        let mut files = Files::holding(holding(draft.written(&board_text(setting)?, Earlier::default())));
        let mut phrase = parse::parse(UNSAVED, &mut files)?;
        phrase.setting = Some(Setting { words, ..phrase.setting()?.clone() });
        Self::of(phrase, files)
    }

    /// The text of a puzzle file that holds this whole problem. It is checked by reading it back.
    pub(crate) fn puzzle_file(&self) -> Result<String> {
        let text = self.draft()?.written(&board_text(self.0.phrase.setting()?.clone())?, Earlier::default());
        Self::of_puzzle_file(UNSAVED, &text)?;
        Ok(text)
    }

    /// The same problem, as it is read from that file.
    pub(crate) fn in_puzzle_file(&self) -> Result<Self> {
        Self::of_puzzle_file(UNSAVED, &self.puzzle_file()?)
    }

    /// Its puzzle file as an edit of an earlier text, which keeps its comments and its order. It is to be saved under
    /// `name`, beside which a board's file is looked for. There is none if that text is too unlike a puzzle file.
    pub(crate) fn puzzle_file_from(&self, earlier: &str, name: &str) -> Result<Option<String>> {
        let Ok(document) = crate::base::files::plain_spaces(earlier).parse() else { return Ok(None) };
        let board_of = |problem: &Self| board_text(problem.0.phrase.setting()?.clone());
        let earlier = Earlier {
            document,
            draft: Draft::of_file(name, earlier, self.0.phrase.setting()?.lattice).ok(),
            board: Self::of_puzzle_file(name, earlier).and_then(|earlier| board_of(&earlier)).ok(),
        };
        let text = self.draft()?.written(&board_of(self)?, earlier);
        // The edit is used only if it reads back as just what a new file would.
        let wanted = self.in_puzzle_file()?.puzzle_file()?;
        let read_back = Self::of_puzzle_file(name, &text).and_then(|edited| edited.puzzle_file());
        Ok(read_back.is_ok_and(|read_back| read_back == wanted).then_some(text))
    }

    fn of_puzzle_file(name: &str, text: &str) -> Result<Self> {
        let files = collect_tree([(name.to_owned(), text.to_owned())]);
        Self::from_source(Source { problem: file_word(name), files })
    }
}

/// Drops each tile after `with` whose cells fail the test, and the word if that is all of them.
fn keep_clues(setting: &mut Setting, is_kept: impl Fn(&[Cell]) -> bool) {
    if let Some(Value::Tiles(clues)) = setting.words.get_mut("with") {
        clues.retain(|clue| is_kept(&clue.cells));
        if clues.is_empty() {
            setting.words.remove("with");
        }
    }
}

fn holding(text: String) -> BTreeMap<String, String> {
    collect_tree([(UNSAVED.into(), text)])
}

fn board_text(mut setting: Setting) -> Result<BoardText> {
    let board = setting.board()?;
    if matches!(setting.shape, Shape::Drawn { .. }) && !setting.words.is_empty() {
        setting = boxed(setting, &board)?;
    }
    let size = setting.outline()?.size();
    let labels = (!setting.labels.is_empty()).then(|| drawn(size, setting.labels.clone()));
    let board = if let Shape::Drawn { .. } = setting.shape { sketch(&board) } else { in_words(&setting) };
    Ok(BoardText { board, labels })
}

/// Makes these cells the setting's only holes.
fn cut_holes(setting: &mut Setting, holes: impl IntoIterator<Item = Cell>) {
    let holes: Vec<CellTerm> = holes.into_iter().map(CellTerm::Cell).collect();
    setting.words.remove(WITHOUT.name());
    if !holes.is_empty() {
        setting.words.insert(WITHOUT.name(), Value::Cells(CellSet(holes)));
    }
}

/// In a file, no words can follow a drawn grid. So a drawn board that has words is rewritten as its box, with holes.
///
/// A parallelogram of triangles leans to the right, so triangles may have to move that way to lie in one.
fn boxed(mut setting: Setting, board: &Board) -> Result<Setting> {
    let [files, ranks, layers] = board.size().parts().map(|side| side as u64);
    let mut shift = Step::default();
    setting.shape = match board.lattice() {
        Lattice::Squares | Lattice::Hexagons => Shape::Rectangle { files, ranks },
        Lattice::Cubes => Shape::Box([files, ranks, layers]),
        Lattice::Triangles => {
            let overhang = board.cells().map(|cell| cell.rank - cell.file).fold(0, i32::max);
            shift.files = overhang + (overhang + board.offset().files) % 2;
            let furthest = board.cells().map(|cell| cell.file + shift.files - cell.rank).fold(0, i32::max);
            Shape::Rectangle { files: furthest as u64 / 2 + 1, ranks }
        }
    };
    let outline = setting.outline()?;
    cut_holes(&mut setting, outline.cells().filter(|&cell| !board.contains(cell + -shift)));
    let mut named: Vec<&mut Cell> = setting.labels.iter_mut().map(|(cell, _)| cell).collect();
    if let Some(Value::Tiles(clues)) = setting.words.get_mut("with") {
        named.extend(clues.iter_mut().flat_map(|clue| &mut clue.cells));
    }
    named.into_iter().for_each(|cell| *cell = *cell + shift);
    Ok(setting)
}

/// Cells go by their own names, since a file's board is read before its labels.
fn in_words(setting: &Setting) -> String {
    let given = PUZZLE.all_words().filter_map(|word| setting.words.get_key_value(word.name()));
    given.fold(board_words(setting), |text, (word, value)| format!("{text} {word}{value}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Form;

    fn reopened(problem: &Problem) -> Problem {
        let files = holding(problem.puzzle_file().unwrap());
        Problem::from_source(Source { problem: UNSAVED.into(), files }).unwrap()
    }

    /// All that the count depends on, and all that is drawn.
    fn essence(problem: &Problem) -> impl PartialEq + std::fmt::Debug + use<> {
        let family = problem.family();
        let mut matrix = Vec::new();
        let encoding = family.exact_cover().unwrap();
        crate::puzzles::dlx::write(&encoding.matrix, "", &mut matrix).unwrap();
        let title = problem.title().map(str::to_owned);
        (String::from_utf8(matrix), encoding.left_out, family.size(), family.picture(&[]), title)
    }

    #[test]
    fn a_puzzle_file_opens_as_the_same_problem() {
        for phrase in [
            "endless-chain",
            "calendar",
            "calendar without dec,25",
            "calendar torus gaps 2 fixed",
            "pack tetrominoes+O4:2..+I2:0..2+L3:any 5x4 one-sided tatami with O4:a1-a2-b1-b2",
            "pack squares:fewest+SQ1:2 5x4 without corners",
            "pack S4:most aztec:3",
            "pack tests/inputs/pieces.txt:2 5x4 fault-free",
            "tests/formats/puzzle-1.toml",
        ] {
            let problem = Problem::parse(phrase).unwrap();
            assert_eq!(essence(&reopened(&problem)), essence(&problem), "{phrase}");
            let name = &problem.drawn_pieces().unwrap()[0];
            let same = problem.redrawn(&name.name, &Redrawing::Form(name.form.clone())).unwrap();
            assert_eq!(essence(&same), essence(&problem), "{phrase}");
        }
    }

    #[test]
    fn every_drawing_and_any_text_is_read_back_as_it_was() {
        let text = "name = \"'''\\\"\\\"\\\"\\n\\u001b\\\\\"\nboard = '3x3'\npiece = [{ name = '\"#\\', shape = '#' }]";
        let files = holding(text.into());
        let problem = Problem::from_source(Source { problem: UNSAVED.into(), files }).unwrap();
        for bits in 1..512 {
            let cells = (0..9).filter(|bit| bits >> bit & 1 == 1).map(|bit| Cell::new(bit / 3, bit % 3));
            let form = Form::blank(cells.collect()).at_origin(Lattice::Squares);
            let redrawn = problem.redrawn("\"#\\", &Redrawing::Form(form.clone())).unwrap();
            let [piece] = &redrawn.drawn_pieces().unwrap()[..] else { panic!("{form:?}") };
            assert_eq!((&piece.form, redrawn.title(), redrawn.notes()), (&form, problem.title(), &[][..]));
        }
    }

    const COMMENTED: &str = r###"# My puzzle.
flips = false # One side is painted.
name = 'Mine'
board = '''
XXX
XXX
'''

# The pieces.

# The spare one.
[[piece]]
name = "I2"

# The corner.
[[piece]]
copies = 2 # It is sold in pairs.
name = "my corner"
shape = "##\n#."

[[piece]]
name = "O4"
copies = 0
# The end.
"###;

    /// The text after each change in turn is made to its puzzle and saved over it.
    fn rewritten(text: &str, changes: &[(&str, Redrawing)]) -> String {
        let mut problem = Problem::of_puzzle_file("p.toml", text).unwrap();
        for (name, redrawing) in changes {
            problem = problem.redrawn(name, redrawing).unwrap();
        }
        problem.puzzle_file_from(text, "p.toml").unwrap().unwrap()
    }

    fn one_cell() -> Redrawing {
        Redrawing::Form(Form::of_one_cell(Lattice::Squares))
    }

    #[test]
    fn saving_over_a_file_changes_only_what_was_redrawn() {
        assert_eq!(rewritten(COMMENTED, &[]), COMMENTED);
        for (name, redrawing, before, after) in [
            ("my_corner", Redrawing::Copies(-1), "copies = 2 #", "copies = 1 #"),
            ("my_corner", one_cell(), "\"##\\n#.\"", "\"\"\"\n#\n\"\"\""),
            ("I2", Redrawing::Copies(-1), "\"I2\"\n", "\"I2\"\ncopies = \"any\"\n"),
            ("I2", Redrawing::Remove, "# The spare one.\n[[piece]]\nname = \"I2\"\n\n", ""),
            ("O1", one_cell(), "copies = 0\n", "copies = 0\n\n[[piece]]\nname = \"O1\"\n"),
        ] {
            assert_eq!(rewritten(COMMENTED, &[(name, redrawing)]), COMMENTED.replace(before, after));
        }
    }

    #[test]
    fn pieces_in_a_list_and_pieces_with_links_keep_their_comments_too() {
        let list = "board = '3x2'\npiece = [\n  { name = 'L3' }, # Bent.\n  { name = 'I2' },\n  { name = 'I3' }, # Long.\n]\n";
        assert_eq!(rewritten(list, &[("I2", Redrawing::Remove)]), list.replace("  { name = 'I2' },\n", ""));
        let added = rewritten(list, &[("A", one_cell())]);
        assert!(added.contains("# Bent.") && added.contains("# Long."), "{added}");
        let chain =
            "board = '2x2'\n# A ring.\nchain = 'one-loop'\n[[piece]]\nname = 'A'\n# A bend.\nlinks = 'NE'\n";
        let plain = rewritten(chain, &[("A", one_cell())]);
        assert!(plain.contains("# A ring.") && plain.contains("# A bend.\nshape"), "{plain}");
    }

    #[test]
    fn any_puzzle_can_be_saved_over_any_other() {
        let phrases =
            ["endless-chain", "calendar", "pack squares:fewest+SQ1:2 5x4", "tests/formats/puzzle-1.toml"];
        let problems = phrases.map(|phrase| Problem::parse(phrase).unwrap());
        for (problem, other) in problems.iter().flat_map(|one| problems.iter().map(move |two| (one, two))) {
            let earlier = format!("# Mine.\n{}", other.puzzle_file().unwrap());
            let text = problem.puzzle_file_from(&earlier, "p.toml").unwrap().unwrap();
            assert_eq!(essence(&Problem::of_puzzle_file("p.toml", &text).unwrap()), essence(problem));
            assert!(text.starts_with("# Mine.\n"), "{text}");
        }
        assert_eq!(problems[0].puzzle_file_from("[package]\nname = 'a'", "p.toml").unwrap(), None);
    }

    #[test]
    fn every_drawn_board_keeps_its_cells_where_they_are() {
        let problem = Problem::new_puzzle().unwrap();
        for bits in 1..512 {
            let cells = (0..9).filter(|bit| bits >> bit & 1 == 1).map(|bit| Cell::new(bit / 3, bit % 3));
            let cells: Vec<Cell> = cells.collect();
            let drawn = problem.on_board(&cells).unwrap();
            for problem in [&drawn, &reopened(&drawn)] {
                assert_eq!(Vec::from_iter(problem.family().board().unwrap().cells()), cells);
            }
        }
    }

    #[test]
    fn a_redrawn_calendar_keeps_its_labels_and_its_date() {
        let problem = Problem::parse("calendar without dec,25").unwrap();
        let mut cells: Vec<Cell> = problem.family().board().unwrap().cells().collect();
        cells.push(Cell::new(7, 2));
        let wider = problem.on_board(&cells).unwrap();
        assert_eq!(wider.date().as_deref(), Some("25 Dec"));
        assert_eq!(wider.family().board().unwrap().len(), 42);
    }

    #[test]
    fn a_piece_that_changes_loses_its_clues_alone() {
        let problem = Problem::parse("pack L3:2+I2 4x2 with L3:a1-a2-b1,I2:d1-d2").unwrap();
        let after = |redrawing| problem.redrawn("I2", &redrawing).unwrap().to_string();
        assert_eq!(after(Redrawing::Remove), "(unsaved).toml with L3:a1-a2-b1");
        assert_eq!(after(Redrawing::Copies(1)), "(unsaved).toml with I2:d1-d2,L3:a1-a2-b1");
    }
}
