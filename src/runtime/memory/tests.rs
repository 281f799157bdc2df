//! The store, in folders of its own.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use tempfile::TempDir;

use super::*;
use crate::base::control::Control;
use crate::base::files::stored::{self, Kind};
use crate::plan::SearchState;
use crate::plan::testing::any_search;
use crate::runtime::play::Game;
use crate::search::Keep;

fn open(folder: &Path) -> Memory {
    Memory::new(Some(folder), &(Arc::new(|| ()) as Waker))
}

fn problem(phrase: &str) -> Problem {
    Problem::parse(phrase).unwrap()
}

fn counted(problem: &Problem) -> Work {
    let mut job = Job::new(Want::Classes, Allowed::ALL);
    job.advance(problem.family(), &Control::default(), &drop).unwrap();
    Work { progress: job.progress, time: Duration::ZERO }
}

fn total(memory: &Memory, problem: &Problem) -> Option<String> {
    Some(memory.work(problem)?.count(problem.family()).unwrap().census?.all.total.to_string())
}

/// A search that has met at least so many classes.
fn searched(problem: &Problem, classes: u64) -> Work {
    let search = any_search(problem.family(), None);
    let mut state = SearchState { rule: Some(search.rule()), ..SearchState::at(None, None) };
    while classes_met(&state) < classes {
        state.position.step(&*search, 200, Keep::Nothing);
    }
    Work { time: Duration::from_secs(60), ..Work::of_search(Some(state)) }
}

fn classes_met(search: &SearchState) -> u64 {
    search.position.tally.classes(None)
}

fn game(phrase: &str, moves: &[&str]) -> SavedGame {
    let game = Game::new(problem(phrase)).unwrap();
    let placed: Vec<_> = moves.iter().map(|name| game.family().placements().named(name).unwrap()).collect();
    SavedGame { moves: game.moves(&placed), ..SavedGame::new(problem(phrase)) }
}

fn files(folder: &TempDir, shelf: &str) -> Vec<PathBuf> {
    fs::read_dir(folder.path().join("v1").join(shelf)).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn the_variable_names_a_folder_or_turns_the_store_off() {
    assert_eq!(state_folder(Some("off".into())), None);
    assert_eq!(state_folder(Some("/some/where".into())), Some("/some/where".into()));
    assert!(state_folder(None).unwrap().ends_with("chequer"));
}

#[test]
fn a_count_is_kept_under_the_text_of_its_files() {
    let folder = TempDir::new().unwrap();
    let board = folder.path().join("board.txt");
    let tiling = |text: &str| {
        fs::write(&board, text).unwrap();
        problem(&format!("dominoes {}", board.display()))
    };
    let mut memory = open(folder.path());
    let small = tiling("###\n###\n");
    memory.keep_work(&small, counted(&small), false);
    memory.flush();
    assert_eq!(total(&open(folder.path()), &tiling("####\n####\n")), None);
    assert_eq!(total(&open(folder.path()), &tiling("###\n###\n")).unwrap(), "3");
}

#[test]
fn another_release_s_count_is_not_trusted_but_its_search_carries_on() {
    let folder = TempDir::new().unwrap();
    let (small, large) = (problem("dominoes 4x4"), problem("dominoes 8x8"));
    let mut memory = open(folder.path());
    memory.keep_work(&small, counted(&small), false);
    memory.keep_work(&large, counted(&large).merged(searched(&large, 10), large.family().instance()), false);
    memory.flush();
    for path in [files(&folder, "quick"), files(&folder, "long")].concat() {
        let mut fields: serde_json::Map<_, _> = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        fields.retain(|key, _| !["format", "version", "checksum"].contains(&key.as_str()));
        fields["release"] = "0.0.1".into();
        stored::write(Kind::Checkpoint, &fields, &mut fs::File::create(&path).unwrap()).unwrap();
    }
    let mut later = open(folder.path());
    assert!(later.work(&small).is_none());
    let progress = later.work(&large).unwrap().progress;
    assert!(progress.counted.is_none() && progress.search.unwrap().has_found());
    assert_eq!(later.take_trouble(), None);
}

#[test]
fn two_explorers_lose_nothing_of_each_other_s() {
    let folder = TempDir::new().unwrap();
    let mut explorers = [open(folder.path()), open(folder.path())];
    let tiling = problem("dominoes 8x8");
    for (memory, (name, classes, domino)) in
        explorers.iter_mut().zip([("one", 5000, "a1-a2"), ("two", 10, "a1-b1")])
    {
        for number in 0..20 {
            memory.note_typed(&format!("{name} {number}"));
        }
        memory.keep_work(&tiling, searched(&tiling, classes), false);
        memory.keep_game(game("dominoes 4x4", &[domino]));
    }
    for memory in &explorers {
        memory.flush();
    }
    let next = open(folder.path());
    assert_eq!(next.lists().history.len(), 40);
    assert!(classes_met(&next.work(&tiling).unwrap().progress.search.unwrap()) >= 5000);
    let kept = next.game(&problem("dominoes 4x4")).unwrap();
    assert_eq!((kept.moves.len(), kept.others.len()), (1, 1));
    assert_ne!(kept.moves, kept.others[0]);
}

#[test]
fn an_explorer_writes_over_its_own_game_and_over_one_that_it_has_opened() {
    let folder = TempDir::new().unwrap();
    for moves in [&["a1-a2"][..], &["a1-b1", "c1-d1"], &[]] {
        let mut memory = open(folder.path());
        memory.game(&problem("dominoes 4x4"));
        memory.keep_game(game("dominoes 4x4", &["d3-d4"]));
        memory.keep_game(game("dominoes 4x4", moves));
        memory.flush();
        assert_eq!(memory.unkept_games().count(), 0);
        let kept = open(folder.path()).game(&problem("dominoes 4x4")).unwrap();
        assert_eq!((kept.moves.len(), kept.others.len()), (moves.len(), 0));
    }
}

#[test]
fn quick_counts_are_bounded_and_push_out_no_long_search() {
    let folder = TempDir::new().unwrap();
    let mut memory = open(folder.path());
    let tiling = problem("dominoes 8x8");
    memory.keep_work(&tiling, searched(&tiling, 10), false);
    for length in 1..folder::MAX_SHELF_FILES + 5 {
        let strip = problem(&format!("dominoes {length}x1"));
        memory.keep_work(&strip, counted(&strip), false);
        memory.flush();
    }
    assert_eq!(files(&folder, "quick").len(), folder::MAX_SHELF_FILES);
    assert!(open(folder.path()).work(&tiling).is_some());
}

#[test]
fn damage_is_told_once_and_the_next_write_mends_it() {
    let folder = TempDir::new().unwrap();
    let tiling = problem("dominoes 4x4");
    let mut first = open(folder.path());
    first.note_typed("dominoes 4x4");
    first.keep_work(&tiling, counted(&tiling), false);
    first.flush();
    let count = &files(&folder, "quick")[0];
    fs::write(count, fs::read_to_string(count).unwrap().replace("\"36\"", "\"37\"")).unwrap();
    fs::write(folder.path().join("v1/lists.json"), "{").unwrap();

    let mut second = open(folder.path());
    assert!(second.take_trouble().unwrap().contains("lists.json"));
    assert_eq!(total(&second, &tiling), None);
    assert_eq!(second.take_trouble(), None);
    second.note_typed("again");
    second.keep_work(&tiling, counted(&tiling), false);
    second.flush();

    let mut third = open(folder.path());
    assert_eq!(total(&third, &tiling).unwrap(), "36");
    assert_eq!(third.lists().history, ["again"]);
    assert_eq!(third.take_trouble(), None);
}

#[test]
fn what_the_store_cannot_take_is_still_held_and_is_asked_about() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("not a folder");
    fs::write(&file, "").unwrap();
    let tiling = problem("dominoes 8x8");
    let mut memory = open(&file);
    memory.keep_work(&tiling, searched(&tiling, 10), false);
    memory.keep_game(game("dominoes 4x4", &["a1-a2"]));
    memory.flush();
    assert!(memory.take_trouble().unwrap().contains("not a folder"));
    assert_eq!(memory.take_trouble(), None);
    assert_eq!((memory.unkept_games().count(), memory.unkept_searches().count()), (1, 1));
    assert!(memory.work(&tiling).is_some() && memory.game(&problem("dominoes 4x4")).is_some());
}

#[test]
fn a_state_folder_of_version_1_opens() {
    let mut memory = open(Path::new("tests/formats/state-1"));
    assert_eq!(memory.lists().history, ["dominoes 10x10"]);
    assert!(
        memory
            .lists()
            .recent
            .iter()
            .any(|visit| visit.is_puzzle && visit.phrase == "calendar without dec,29")
    );
    let game = memory.game(&problem("calendar without dec,29")).unwrap();
    assert_eq!((game.moves.len(), game.score.hints), (2, 2));
    assert!(memory.work(&problem("dominoes 10x10")).unwrap().progress.search.unwrap().has_found());
    assert_eq!(memory.take_trouble(), None);
}
