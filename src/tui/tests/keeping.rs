//! Searches, moves and comments outlive edits, saves and quitting.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::runtime::CheckpointFile;

fn open(path: &Path) -> Explorer {
    Explorer::start(&path.display().to_string(), MONO)
}

fn dominoes(board: &str) -> String {
    format!("board = '{board}'\n\n# The only piece.\n[[piece]]\nname = 'I2'\ncopies = 'any'\n")
}

#[test]
fn an_edit_that_leaves_the_same_problem_keeps_the_search() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("p.toml");
    fs::write(&path, dominoes("10x10")).unwrap();
    let mut explorer = open(&path);
    explorer.until("solutions", |it| it.app.session.count() > 0).press(" ").see("paused");
    let found = explorer.app.session.count();
    fs::write(&path, format!("# A comment.\nname = 'Mine'\n{}", dominoes("10x10"))).unwrap();
    assert!(explorer.see("Mine").app.session.run.is_paused());
    assert!(explorer.app.session.count() >= found);
}

#[test]
fn the_moves_that_an_edit_leaves_legal_stay_and_the_others_come_back_with_the_board() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("p.toml");
    fs::write(&path, dominoes("4x4")).unwrap();
    let mut explorer = open(&path);
    explorer.press("P").settle().paste("I2:a1-b1 I2:c4-d4").until("two moves", |it| it.placed() == 2);
    fs::write(&path, dominoes("4x2")).unwrap();
    assert_eq!(explorer.see("Lifted 1 piece").see("2 ways to finish").placed(), 1);
    fs::write(&path, dominoes("4x4")).unwrap();
    explorer.until("both moves", |it| it.placed() == 2);
}

#[test]
fn moves_wait_while_the_pieces_are_drawn() {
    let mut explorer = Explorer::start("pack L3:2+I2:3 4x3", MONO);
    explorer.paste("L3:a1-a2-b1").see("to finish").press("d").settle().press("+").settle();
    assert_eq!(explorer.press("␛").see("dead end").placed(), 1);
}

#[cfg(unix)]
#[test]
fn saving_a_puzzle_keeps_its_comments_and_follows_a_link() {
    let folder = TempDir::new().unwrap();
    let (real, link) = (folder.path().join("real.toml"), folder.path().join("link.toml"));
    fs::write(&real, dominoes("4x2")).unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    let mut explorer = open(&link);
    explorer.press("d").settle().press("+").see("(unsaved)").settle();
    explorer.press("w\n").see("Overwrite?").press("y").see("Saved");
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(real).unwrap(), dominoes("4x2").replace("'any'", "1"));
}

#[test]
fn a_saved_game_opens_as_it_was() {
    let folder = TempDir::new().unwrap();
    let mut explorer = Explorer::start("unguard queen 6x6 with a2", MONO);
    explorer.press("P").settle().press("ii").settle().press("ii").settle();
    let picture = explorer.app.play().unwrap().picture();
    explorer.press("w").name(&folder, "game").see("Saved the game");
    let mut opened = open(&folder.path().join("game.json"));
    assert_eq!(opened.see("1 way to finish").placed(), 2);
    assert_eq!(opened.app.play().unwrap().picture().men, picture.men);
    assert_eq!(opened.key(KeyCode::Home).placed(), 0);
}

#[test]
fn a_position_that_is_saved_as_a_puzzle_keeps_the_goal() {
    let folder = TempDir::new().unwrap();
    let mut explorer = Explorer::start("pack squares:fewest 5x4", MONO);
    explorer.press("P").settle().press("\n").see("dead end").press("w").name(&folder, "p.toml").see("Saved");
    open(&folder.path().join("p.toml")).see("no solutions");
}

#[test]
fn a_version_1_game_opens() {
    let mut explorer = open(Path::new("tests/formats/game-1.json"));
    assert_eq!(explorer.see("to finish").see("fewest pieces: 5").placed(), 2);
    assert_eq!(explorer.key(KeyCode::Home).placed(), 0);
}

#[test]
fn an_opened_checkpoint_is_saved_on_quitting() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("long.json");
    let mut first = Explorer::start("dominoes 10x10", MONO);
    first.app.worth_saving = Duration::ZERO;
    first.until("solutions", |it| it.app.session.count() > 0).press("qy").name(&folder, "long.json");
    first.until("the end", |it| it.app.has_effects());
    let before = first.app.session.count();
    drop(first);

    let mut second = open(&path);
    let found = second.until("more", |it| it.app.session.count() > 2 * before).app.session.count();
    assert!(CheckpointFile::open(&path).is_err(), "the explorer holds the lock");
    assert_eq!(second.press("q").app.take_effects(), [Effect::Quit]);
    assert!(second.app.finish()[0].starts_with("Saved the search"));
    assert!(open(&path).until("a report", |it| it.app.session.count() > 0).app.session.count() >= found);
}
