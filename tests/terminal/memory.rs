//! What one explorer leaves in the state folder, the next one finds.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::pty::{CHEQUER, Terminal, UP, eventually};

fn remembering(state: &Path, arguments: &[&str]) -> Terminal {
    Terminal::start(CHEQUER, arguments, (120, 34), &[("CHEQUER_STATE", state.to_str().unwrap())])
}

fn found_so_far(terminal: &Terminal) -> Option<u64> {
    let screen = terminal.screen().contents();
    let number = screen.split_once("+ found")?.0.rsplit([' ', '│']).next()?;
    number.replace(',', "").parse().ok()
}

/// Pauses the search as soon as it shows any solutions, and gives their number.
fn pause(terminal: &mut Terminal) -> u64 {
    terminal.see("searching").until("solutions", |terminal| found_so_far(terminal) > Some(0));
    terminal.press(" ").see("paused").see("space resume");
    eventually(|| found_so_far(terminal), || terminal.screen().contents())
}

#[test]
fn history_recent_problems_files_and_counts_come_back() {
    let (state, files) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let puzzle = files.path().join("mine.toml");
    fs::write(&puzzle, "name = 'Two corners'\nboard = '3x2'\npiece = [{ name = 'L3', copies = 2 }]").unwrap();
    let mut first = remembering(state.path(), &[puzzle.to_str().unwrap()]);
    first
        .see("done")
        .press(":cover king 5x4\r")
        .see("kings that occupy")
        .see("cover king 5x4 ")
        .see("done in");
    first.see("class ");
    assert_eq!(first.press("q").end(), 0);

    let mut second = remembering(state.path(), &[]);
    second.see("RECENT").see("cover king 5x4").see("YOUR FILES").see("mine.toml");
    second.press(&format!(":{UP}\r")).see("remembered").see("R counts again").press("R").see("done in");
}

#[test]
fn a_count_is_not_remembered_once_its_file_has_changed() {
    let (state, files) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let puzzle = files.path().join("strip.toml");
    for (board, total) in [("12x2", " 233"), ("13x2", " 377")] {
        fs::write(&puzzle, format!("board = '{board}'\npiece = [{{ name = 'I2', copies = 'any' }}]"))
            .unwrap();
        let mut terminal = remembering(state.path(), &[puzzle.to_str().unwrap()]);
        assert_eq!(terminal.see("done in").see(total).press("q").end(), 0);
    }
    remembering(state.path(), &[puzzle.to_str().unwrap()]).see("remembered").see(" 377");
}

#[test]
fn two_explorers_keep_a_game_each_with_no_question() {
    let state = TempDir::new().unwrap();
    let games = [["play", "dominoes", "4x4"], ["play", "dominoes", "6x6"]];
    let [mut one, mut other] = games.map(|game| remembering(state.path(), &game));
    one.see("0 pieces down").press("\r").see("1 piece down");
    other.see("0 pieces down").press("\r\r").see("2 pieces down");
    assert_eq!(one.press("q").end(), 0);
    assert_eq!(other.signal("TERM").end(), 143);
    remembering(state.path(), &games[0]).see("1 piece down");
    remembering(state.path(), &games[1]).see("2 pieces down");
    remembering(state.path(), &[]).see("RECENT").see("dominoes 4x4").see("dominoes 6x6");
}

#[test]
fn a_search_carries_on_after_another_problem_and_after_a_signal() {
    let state = TempDir::new().unwrap();
    let mut first = remembering(state.path(), &["dominoes", "10x10"]);
    first.until("a million solutions", |terminal| {
        found_so_far(terminal).is_some_and(|found| found > 1_000_000)
    });
    let before = pause(&mut first);
    first.press(":dominoes 2x2\r").see("class 1 of 1 ").press("u");
    let after_leaving = pause(&mut first);
    assert!(after_leaving >= before);
    assert_eq!(first.signal("TERM").end(), 143);

    let mut second = remembering(state.path(), &["dominoes", "10x10"]);
    assert!(pause(&mut second) >= after_leaving);
}

#[test]
fn a_store_that_cannot_be_written_is_reported_and_quitting_asks() {
    let folder = TempDir::new().unwrap();
    let not_a_folder = folder.path().join("file");
    fs::write(&not_a_folder, "kept").unwrap();
    let mut terminal = remembering(&not_a_folder, &["play", "dominoes", "4x4"]);
    terminal.see("✗").press("\r").see("1 piece down").press("q").see("Save the game?");
    assert_eq!(terminal.press("n").end(), 0);
    assert_eq!(fs::read_to_string(not_a_folder).unwrap(), "kept");
}
