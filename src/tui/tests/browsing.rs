//! Browsing, filtering and the statistics.

use super::*;
use crate::tui::app::Effect;
use crate::tui::composition::Subject;

#[test]
fn the_keys_go_to_any_solution() {
    let mut explorer = Explorer::finished("span queen 6x6");
    explorer.see("8×14 + 4×1 + 2×2 = 120").press("p").see("class 1 of 17");
    explorer.press("nn→←").see("class 3 of 17").key(KeyCode::End).see("class 17 of 17");
    explorer
        .press("g12\n")
        .see("class 12 of 17")
        .press("g18\n")
        .see("the last is number 17")
        .press("␛")
        .see("class 12 of 17");
    explorer.press("gx\n").see("'x' is not a number").press("␛").key(KeyCode::Home).see("class 1 of 17");
    explorer.press("a").see("solution 1 of 120").press("r").see("random sample");
}

#[test]
fn filters_combine() {
    let mut explorer = Explorer::finished("cover queen 5x5");
    explorer.press("f↑↑\n").see("class 1 of 15").see("only dominate").press("a").see("solution 1 of 70");
    explorer
        .press("af")
        .click("everything")
        .see("class 1 of 37")
        .press("f")
        .click("○ axial-diagonal")
        .see("class 1 of 13");
}

#[test]
fn the_filter_finds_a_symmetry_type_that_the_whole_search_would_take_years_to_meet() {
    let mut explorer = Explorer::start("dominoes 12x12", MONO);
    explorer
        .see("6,632,560,613,086,062")
        .press("f")
        .see("birotary                          5,196")
        .click("○ birotary")
        .see("class 1 of 5,196")
        .see("only birotary");
    let session = &explorer.app.session;
    let Subject::Solution(shown) = &session.composition.as_ref().unwrap().subject else {
        panic!("no tiling")
    };
    let (family, placements) = (session.family(), &shown.solution.placements);
    assert_eq!(placements.len(), 72);
    assert_eq!(family.symmetry().stabiliser(placements).symmetry_type().to_string(), "birotary");
}

#[test]
fn a_running_search_is_marked_as_unfinished_and_can_be_browsed_paused_and_cancelled() {
    let mut explorer = Explorer::start("dominoes 10x10", MONO);
    explorer.see("searching").see("258,584,046,368").until("many", |it| it.app.session.count() > 50_000);
    explorer.press("g40,000\n").see("class 40,000 of").press(" ").see("paused").settle();
    assert!(explorer.screen().contains('+') && !explorer.screen().contains("done"));
    explorer
        .press(" ")
        .see("searching")
        .press("X")
        .see("cancelled")
        .settle()
        .press("n")
        .see("class 40,001 of");
}

#[test]
fn the_answer_comes_first_and_nothing_moves_as_the_search_goes_on() {
    let mut explorer = Explorer::start("dominoes 10x10", MONO);
    explorer
        .see("258,584,046,368")
        .see("32,324,350,352")
        .until("the counter's end", |it| !it.app.session.run.is_counting());
    for found in [1, 20_000_000] {
        let screen = explorer.until("more", |it| it.app.session.count() >= found).screen();
        let row = |text: &str| screen.lines().position(|line| line.contains(&format!("│{text}")));
        assert_eq!(
            ["total ", "classes ", "searching", "classes by"].map(row),
            [2, 3, 5, 11].map(Some),
            "{screen}"
        );
    }
}

#[test]
fn a_search_that_cannot_start_claims_no_classes() {
    let screen = Explorer::start("dominoes 300x300", MONO).see("done").see("not computed│").screen();
    assert!(!screen.contains(" 0+"), "{screen}");
}

#[test]
fn floating_point_is_mentioned_only_in_its_lesson() {
    assert!(!Explorer::finished("dominoes 9x9").resize(120, 60).screen().contains("(wrong"));
    Explorer::start("twelve-square", MONO).resize(120, 60).see("floating point").see("wrong");
}

#[test]
fn fewest_is_said_only_of_a_proved_number() {
    let mut explorer = Explorer::start("cover queen 28x28", MONO);
    explorer.see(" found; at least");
    assert!(!explorer.screen().contains("fewest pieces"));
    Explorer::finished("cover queen 5x5").see("fewest pieces         3");
}

#[test]
fn a_board_past_searching_shows_what_is_found() {
    let mut explorer = Explorer::start("unguard queen 100x100", MONO);
    explorer.see("one solution").see("most pieces").settle();
    assert!(explorer.screen().contains("done") && explorer.app.session.pick().is_ok());
    Explorer::start("cover 15 queen 28x28 with a1,a2,a3", MONO).see("no solution yet");
}

#[test]
fn a_huge_count_is_abridged_and_its_board_is_a_sample() {
    // 2 to the power 210 is 1.645504557321… times 10 to the 63.
    Explorer::start("dominoes aztec:20", COLOUR).see("164550455732…").see("(64 digits)").see("random sample");
}

#[test]
fn a_board_that_opens_on_a_sample_is_browsed_through_more() {
    let subject = |explorer: &Explorer| explorer.app.session.composition.as_ref().unwrap().subject.clone();
    let mut explorer = Explorer::start("dominoes aztec:18", COLOUR);
    let first = subject(explorer.see("random sample 1").press(" ").settle());
    assert_eq!(
        subject(
            explorer
                .press("→")
                .see("sample 2")
                .press("→→→→→→→")
                .see("sample 9")
                .press("←←←←←←←←")
                .see("sample 1")
        ),
        first
    );
    let Subject::Gallery(page) = subject(explorer.press("v").settle()) else { panic!("no gallery") };
    let tilings: std::collections::BTreeSet<_> =
        page.iter().map(|shown| &shown.solution.placements).collect();
    assert!(tilings.len() == page.len() && page.len() > 1 && first == Subject::Solution(page[0].clone()));
    explorer.press("→\n").see("sample 2").press(" ").until("a class", |it| it.app.session.count() > 0);
    explorer.key(KeyCode::Home).see("class 1 of");
}

/// In slow motion, held before the first step.
fn rewound(phrase: &str) -> Explorer {
    let mut explorer = Explorer::finished(phrase);
    explorer.press("s ").settle().key(KeyCode::Home).settle();
    explorer
}

#[test]
fn slow_motion_names_each_piece_marks_what_failed_and_steps_back() {
    let mut explorer = rewound("unguard queen 4x4");
    explorer.press("→").see("places a queen at a1").see("step 1 · held").press("→→").see("no place left in ");
    assert_eq!(explorer.screen().matches(" × ").count() + explorer.screen().matches("░×░").count(), 4);
    explorer
        .press("→")
        .see("lifts a queen")
        .press("←←←")
        .see("places a queen at a1")
        .press("←")
        .see("the start");
    explorer.press("]]]]]] ").see("the end").see("2 solutions").settle();
    rewound("dominoes 4x4 without a1,d4")
        .press("→")
        .see("places a domino")
        .press("→→→→→→")
        .see("nothing left fits");
    rewound("pack I3+L3:2 3x3").press("→").see("places I3");
    rewound("cover 1 king 4x4").press("→→").see("nothing left to guard");
}

#[test]
fn an_aztec_diamond_grows_by_shuffling() {
    let mut explorer = Explorer::finished("dominoes aztec:4");
    explorer.press("S]]]]").see("order 4 of 4").press("←←").see("order 2 of 4").settle();
    let scene = explorer.app.session.composition.as_ref().unwrap().cards[0].scene().unwrap();
    assert_eq!((scene.board().len(), scene.picture().tiles.len()), (12, 6));
    assert!(scene.board().cells().all(|cell| scene.layout().owner(cell).is_some()));
    explorer.press("␛s").see("places a domino");
    Explorer::finished("dominoes 2x2").press("S").see("only an Aztec diamond");
}

#[test]
fn a_packing_has_a_heat_map_for_each_piece() {
    let mut explorer = Explorer::finished("pack I3:21 8x8 gaps 1");
    explorer.press("h").see("each cell is a gap").see("never");
    assert_eq!(explorer.screen().matches("25").count(), 4, "only four cells can be left over");
    Explorer::finished("pack I3+L3:2 3x3").press("h").see("how often I3").press("→").see("how often L3");
}

#[test]
fn a_paste_is_never_keystrokes() {
    let mut explorer = Explorer::finished("span queen 5x5");
    explorer.paste("q:quit").see("✗").press(":").paste("cover\rqueen 4x4\r").see("cover queen 4x4");
    assert!(explorer.app.dialog.is_some() && explorer.app.take_effects().is_empty());
    assert_eq!(explorer.press("␛q").app.take_effects(), [Effect::Quit]);
}

#[test]
fn the_mouse_chooses_problems_thumbnails_and_keys() {
    let mut explorer = Explorer::finished("dominoes 4x4");
    explorer
        .resize(80, 30)
        .click("Two by three")
        .see("dominoes 2x3")
        .settle()
        .press("a")
        .click("v gallery")
        .settle();
    explorer.mouse(MouseEventKind::ScrollDown, 40, 10).see("solution 3 of 3").click("▸ 3").see("Statistics");
}

#[test]
fn an_arrangement_may_come_as_keys() {
    let mut explorer = Explorer::finished("unguard queen 4x4");
    explorer.press("i").see("Check an arrangement").press("Solution 1\n.q..\n...q\nq...\n..q.x");
    explorer.key(KeyCode::Backspace).see("..q. ");
    explorer.app.input(Input::Key(KeyEvent::new(KeyCode::Char('d'), KeyModifiers::CONTROL)));
    explorer.see("pasted: a solution");
}
