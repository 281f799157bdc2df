//! A puzzle is designed from nothing, and printed.

use crate::pty::{CHEQUER, RIGHT, Terminal};

#[test]
fn a_new_puzzle_is_drawn_named_saved_and_printed() {
    let mut terminal = Terminal::explore(&[]);
    terminal.click("New puzzle").see("drawing").see("solutions");
    let (column, row) = terminal.place("a   b   c");
    let cell = |file: u16, rank: u16| (column + 4 * file, row - 1 - 2 * rank);
    terminal.drag(&[cell(6, 0), cell(6, 1), cell(6, 2)]).see("no solutions");
    terminal.press("a").see("1 cell").press(&format!("{RIGHT}\r{RIGHT}\r")).see("3 cells").see(" solutions");
    terminal.press("tThe annex\r").see("The annex").press("wannex.toml\r").see("Saved");
    let file = terminal.file("annex.toml");
    assert!(file.contains("name = \"The annex\"") && file.contains("###"), "{file}");

    terminal.press("esheet.svg\r").see("Wrote the sheet");
    let sheet = terminal.file("sheet.svg");
    assert!(
        ["210mm", "297mm", ">The annex<", "Use the 2 pieces to cover the board."]
            .iter()
            .all(|text| sheet.contains(text)),
        "{sheet}"
    );

    let path = terminal.path("annex.toml").display().to_string();
    let mut counting = Terminal::start(CHEQUER, &["count", "--total", &path], (200, 24), &[]);
    assert_eq!(counting.see("total").end(), 0);
    assert!(!counting.shows("total  0"));
}
