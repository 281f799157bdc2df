//! Drawing the tray's pieces, and saving them as a puzzle file.

use tempfile::TempDir;

use super::*;

#[test]
fn the_count_follows_the_drawing_and_undo_takes_it_back() {
    let mut explorer = Explorer::finished("pack I2:3 3x2");
    explorer.press("d").see("3 solutions").see("I2 · 2 cells · ×3");
    explorer.press("←\n").see("3 cells").see("no solutions").press("-").see("×2").settle();
    explorer.press("uu").see("3 solutions").see("2 cells · ×3");
    explorer.press("-a").see("A · 1 cell").press("\n").see("a piece needs a cell");
    explorer.press("→\n").see("A · 2 cells").see("9 solutions");
    explorer.press("x").see("I2 · 2 cells").settle().press("x").see("at least one piece");
    explorer.press("--").see("any copies").see("3 solutions").press("␛").see("enter drop");
}

#[test]
fn a_drawn_puzzle_is_saved_only_when_asked_and_is_then_the_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("my puzzle.toml");
    std::fs::write(&path, "kept").unwrap();
    let mut explorer = Explorer::finished("pack O1:2 2x1");
    let grid = explorer.press("d-").settle().app.map.projection.unwrap().area;
    let (column, row) = (grid.x + grid.width * 9 / 16, grid.y + grid.height / 2);
    explorer.mouse(MouseEventKind::Down(MouseButton::Left), column, row).see("2 cells").see("unique");
    explorer.press("q").see("Save the puzzle?").press(&format!("y{}\n", path.display())).see("Overwrite?");
    explorer.press("n").settle();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "kept");
    explorer.press(&format!("w{}\n", path.display())).see("Overwrite?").press("y").see("Saved").settle();
    let text = "board = \"2x1\"\n\n[[piece]]\nname = \"O1\"\nshape = \"\"\"\n##\n\"\"\"\n";
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    assert!(explorer.app.easel.is_some() && explorer.press("q").app.has_effects());
}

#[test]
fn quitting_asks_about_a_drawing_that_was_left_for_another_problem() {
    let (folder, mut explorer) = (TempDir::new().unwrap(), Explorer::finished("pack I2:3 3x2"));
    let path = folder.path().join("left.toml");
    explorer.press("d←\n").see("3 cells").press("␛␛:dominoes 4x4\n").see("dominoes 4x4").settle();
    explorer.press("q").see("Save the puzzle?").press("␛u").settle().press("U").settle();
    explorer.press("q").see("Save the puzzle?").press(&format!("y{}\n", path.display())).see("Saved");
    assert!(std::fs::read_to_string(path).unwrap().contains("###"));
    assert!(explorer.press("q").app.has_effects());
}
