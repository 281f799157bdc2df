//! Changing the problem.

use super::*;

impl Explorer {
    fn runs(&mut self, phrase: &str) -> &mut Self {
        self.until(phrase, |explorer| explorer.app.session.title == phrase)
    }
}

#[test]
fn fields_step_and_undo() {
    let mut explorer = Explorer::finished("cover queen 4x4");
    explorer.press("\t→").runs("cover queen 5x5").see("186").settle();
    explorer.press("↑↑↑↑↑→").runs("cover 4 queen 5x5").press("↓↓↓↓←").runs("cover 4 queen 5x5 torus");
    explorer.press("uu").runs("cover queen 5x5").press("uu").see("nothing to undo").runs("cover queen 4x4");
    explorer.click("›").runs("cover queen 5x5");
    Explorer::finished("cover queen 3x3")
        .press("\t↑↑↑↑↑←")
        .runs("cover any queen 3x3")
        .settle()
        .see("total by pieces");
}

#[test]
fn the_cursor_cuts_holes_and_pins_pieces() {
    let mut explorer = Explorer::finished("cover king 4x4");
    explorer
        .press("cx→↑\n")
        .runs("cover king 4x4 without a1 with b2")
        .press("u←↓x")
        .runs("cover king 4x4")
        .settle();
    let area = explorer.app.map.projection.unwrap().area;
    explorer
        .mouse(MouseEventKind::Down(MouseButton::Right), area.right() - 1, area.y)
        .runs("cover king 4x4 without d4");
}

#[test]
fn a_bad_phrase_or_edit_leaves_the_problem_as_it_was() {
    let mut explorer = Explorer::finished("dominoes 1x2");
    explorer.press(":cover qeen 5x5\n").see("'qeen'").press("␛").runs("dominoes 1x2").see("class 1 of 1");
    explorer.press("\t←").see("no cells").runs("dominoes 1x2");
}

#[test]
fn the_prompt_completes_and_remembers() {
    let mut explorer = Explorer::finished("dominoes 2x2");
    explorer
        .press(":ung\tkni\t3x3\n")
        .runs("unguard knight 3x3")
        .press(":dominoes 2x4\n")
        .runs("dominoes 2x4");
    explorer.press(":↑↑\n").runs("unguard knight 3x3");
}

#[test]
fn a_refused_phrase_stays_at_the_prompt_to_be_mended() {
    let mut explorer = Explorer::finished("dominoes 2x2");
    explorer.press(":cover qeen 4x4\n").see("'qeen'").see("│ cover qeen 4x4");
    explorer.press("←←←←←←←u\n").runs("cover queen 4x4");
    assert!(explorer.app.dialog.is_none());
}

#[test]
fn the_catalogue_is_searched_and_a_title_can_be_typed() {
    let mut explorer = Explorer::finished("dominoes 2x2");
    explorer.press("/JELLISS fers").see("span fers 8x8").press("↓\n").runs("dominate fers 8x8");
    explorer.press("/zzz\n").see("Nothing in the catalogue").press("␛:two by th\t\n").runs("dominoes 2x3");
}

#[test]
fn variants_unfold_beside_the_running_problem() {
    let mut explorer = Explorer::finished("span queen 6x6");
    assert!(!explorer.resize(120, 50).see("+3").screen().contains("3 queens span"));
    explorer.press("↓↓").see("▸ Wazirs span").press("↑\n").runs("cover queen 5x5").see("3 queens span");
    explorer.press("↓\n").runs("span queen 5x5");
}

#[test]
fn redo_takes_back_an_undo_until_another_change() {
    let mut explorer = Explorer::finished("dominoes 2x2");
    explorer
        .press("\t→")
        .runs("dominoes 3x3")
        .press("→")
        .runs("dominoes 4x4")
        .press("uu")
        .runs("dominoes 2x2");
    explorer
        .press("UU")
        .runs("dominoes 4x4")
        .press("uu↓→")
        .runs("dominoes 3x2")
        .press("U")
        .see("nothing to redo");
}
