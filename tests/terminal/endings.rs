//! However the explorer ends or stops, the terminal is left as it was found.

use std::io::Read;
use std::process::{Command, Stdio};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::pty::{CHEQUER, HOME, Terminal, eventually};

#[test]
fn a_signal_restores_the_terminal_and_gives_its_status() {
    for (signal, status) in [("TERM", 143), ("INT", 130), ("HUP", 129)] {
        assert_eq!(Terminal::explore(&["dominoes", "10x10"]).see("searching").signal(signal).end(), status);
    }
}

#[test]
fn ctrl_z_and_fg_work_under_a_shell() {
    let mut terminal = Terminal::start("sh", &["-i"], (80, 24), &[("PS1", "ready> "), ("CHEQUER", CHEQUER)]);
    terminal.see("ready>").press("\"$CHEQUER\" queens-span\r").see("done").press("\x1b[H\x1a").see_restored();
    terminal.see("Stopped").press("echo $((6 * 7))nd\r").see("42nd").press("fg\r").see("class 1 of 17");
    terminal.press("n").see("class 2 of 17").press("q").see_restored();
    // Until the explorer has ended, it could still read what is typed.
    terminal.until("the shell's prompt", |it| it.screen().contents().trim_end().ends_with("ready>"));
    assert_eq!(terminal.press("exit\r").end(), 0);
}

#[test]
fn ctrl_z_stops_a_script_that_started_the_explorer() {
    let mut terminal = Terminal::start("sh", &["-i"], (80, 24), &[("PS1", "ready> "), ("CHEQUER", CHEQUER)]);
    let script = "sh -c '\"$CHEQUER\" queens-span; echo $((6 * 7))nd'\r";
    terminal.see("ready>").press(script).see("done").press("\x1b[H\x1a").see_restored();
    terminal.see("Stopped").press("fg\r").see("class 1 of 17").press("q").see("42nd");
    assert_eq!(terminal.press("exit\r").end(), 0);
}

#[test]
fn a_dumb_terminal_is_pointed_to_count() {
    let mut terminal = Terminal::start(CHEQUER, &["dominoes", "4x4"], (200, 24), &[("TERM", "dumb")]);
    assert_eq!(terminal.see("try 'chequer count dominoes 4x4'").end(), 2);
}

#[test]
fn it_ends_when_the_terminal_goes_away_even_if_no_signal_comes() {
    // The shell leads the session and ignores the hang-up, so the explorer is never sent one.
    for script in [r#"exec "$0" dominoes 10x10"#, r#"trap "" HUP; "$0" dominoes 4x4; exit $?"#] {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", script, CHEQUER]);
        command.env("CHEQUER_STATE", "off");
        let mut child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, mut seen, mut buffer) =
            (pair.master.try_clone_reader().unwrap(), Vec::new(), [0; 4096]);
        while !String::from_utf8_lossy(&seen).contains("Statistics") {
            let length = reader.read(&mut buffer).unwrap();
            seen.extend(&buffer[..length]);
        }
        drop((reader, pair));
        assert_eq!(
            eventually(|| child.try_wait().unwrap(), || format!("{script} never ended")).exit_code(),
            129
        );
    }
}

#[test]
fn a_bad_phrase_is_refused_before_the_screen_is_touched() {
    let mut terminal = Terminal::explore(&["cover", "qeen", "5x5"]);
    assert_eq!(terminal.see("'qeen'").end(), 2);
    assert!(!terminal.transcript().contains("\x1b[?1049h"));
}

#[test]
fn with_no_terminal_it_points_to_count() {
    let output = Command::new(CHEQUER).stdin(Stdio::null()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("chequer count"));
}

#[test]
fn ctrl_z_does_not_freeze_where_no_shell_could_continue_it() {
    let mut terminal = Terminal::explore(&["queens-span"]);
    terminal.see("done").press("\x1b[H\x1a");
    terminal.until("the screen taken again", |it| it.transcript().matches("\x1b[?1049h").count() > 1);
    assert_eq!(terminal.see("class 1 of 17").press("n").see("class 2 of 17").press("q").end(), 0);
}

#[test]
fn a_resize_to_the_same_size_draws_everything_again() {
    let mut terminal = Terminal::explore(&["queens-span"]);
    let frames = |terminal: &Terminal| terminal.transcript().matches("Statistics").count();
    let before = frames(terminal.see("done").see("Statistics"));
    terminal.signal("WINCH").until("a whole frame", |terminal| frames(terminal) > before);
}

#[test]
fn ctrl_h_deletes_in_the_box_for_an_arrangement() {
    Terminal::explore(&["unguard", "queen", "4x4"])
        .see("done")
        .press("ia2 b4 c1 d39\x08\x04")
        .see("a solution");
}

#[test]
fn a_signal_saves_an_opened_checkpoint_and_marks_that_were_never_exported() {
    let script = r#""$0" count dominoes 12x12 --method search --checkpoint run.json --timeout 0 >/dev/null 2>&1
        cp run.json before.json; exec "$0" run.json"#;
    let mut terminal = Terminal::start("sh", &["-c", script, CHEQUER], (80, 24), &[]);
    terminal.see("class ").press(HOME).see("class 1 of").press("m").see("★");
    assert_eq!(terminal.signal("TERM").end(), 143);
    terminal.see("Saved the search");
    assert_ne!(terminal.file("run.json"), terminal.file("before.json"));
    assert!(terminal.file("marked.txt").starts_with("dominoes 12x12: class "));
}
