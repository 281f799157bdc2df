//! The screen is well used, and holds still.

use crate::pty::{HOME, Terminal};

#[test]
fn boards_of_nine_and_ten_use_the_height_of_a_small_screen() {
    Terminal::explore(&["cover", "knight", "9x9"]).see("a   b   c   d   e   f   g   h   i").see("Statistics");
    let mut terminal = Terminal::explore(&["dominoes", "10x10"]);
    terminal.see("class ").see("Statistics").until("twenty rows of board", |terminal| {
        let screen = terminal.screen();
        (2..22).all(|row| screen.cell(row, 78).unwrap().bgcolor() != vt100::Color::Default)
    });
}

#[test]
fn the_tabs_stay_in_one_place() {
    let mut terminal = Terminal::explore(&["queens-span"]);
    let place = terminal.see("done").place("gallery  orbit");
    for (tab, sign) in [("gallery", "▸ 1"), ("heat", "always"), ("slow", "Algorithm X"), ("table", "nxn")] {
        assert_eq!(terminal.click(tab).see(sign).place("gallery  orbit"), place);
    }
}

#[test]
fn a_date_has_a_ground_of_its_own() {
    let mut terminal = Terminal::explore(&["play", "calendar", "without", "dec,25"]);
    let [date, other] = [terminal.place("▎dec"), terminal.place(" jun")];
    let ground = |(column, row): (u16, u16)| terminal.screen().cell(row, column + 1).unwrap().bgcolor();
    let vt100::Color::Rgb(red, _, blue) = ground(date) else { panic!("the date has no colour") };
    assert!(red < 64 && blue > 128, "it must stand out from both black and white");
    assert_ne!(ground(date), ground(other));
}

#[test]
fn a_search_that_could_never_end_stops_by_itself_and_goes_on_when_asked() {
    let mut terminal = Terminal::explore(&["dominoes", "12x12"]);
    terminal.see("53,060,477,521,960,000").see("too many to list");
    assert!(!terminal.shows("0.0%"));
    terminal.press(" ").see("searching");
}

#[test]
fn a_gallery_names_each_symmetry_type() {
    let mut terminal = Terminal::explore(&["unguard", "queen", "5x5"]);
    terminal.see("done").press(HOME).press("v").see("1 asymmetric").see("2 birotary");
}
