//! A panic on any thread leaves a usable terminal. The test runs itself again in a pseudo-terminal to see.

use std::io::Read;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::*;
use crate::tui::terminal::Screen;

const THREAD: &str = "CHEQUER_TEST_PANIC";

fn panic_on(thread: &str) {
    let Explorer { mut app, events, .. } = Explorer::start("dominoes 2x2", MONO);
    if thread == "drawing" {
        let mut screen = Screen::take(events.panic_handler()).unwrap();
        screen.draw(|frame| crate::tui::panes::draw(&mut app, frame)).unwrap();
        panic!("the drawing thread fell over");
    }
    std::thread::spawn(|| {
        while !crossterm::terminal::is_raw_mode_enabled().unwrap() {
            std::thread::yield_now();
        }
        std::thread::sleep(Duration::from_millis(100));
        crate::runtime::Pool::new(None)
            .unwrap()
            .run(|| -> crate::base::error::Result<()> { panic!("the pool thread fell over") })
    });
    crate::tui::run_on_terminal(&mut app, &events).unwrap();
}

#[test]
fn a_panic_on_any_thread_restores_the_terminal_and_is_reported() {
    if let Ok(thread) = std::env::var(THREAD) {
        return panic_on(&thread);
    }
    for thread in ["drawing", "pool"] {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_on_any_thread_restores", "--nocapture"]);
        command.env(THREAD, thread);
        command.env("RUST_BACKTRACE", "0");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut bytes = Vec::new();
        _ = pair.master.try_clone_reader().unwrap().read_to_end(&mut bytes);
        let mut emulator = vt100::Parser::new(100.try_into().unwrap(), 400.try_into().unwrap(), 0);
        emulator.process(&bytes);
        let screen = emulator.screen();
        assert!(String::from_utf8_lossy(&bytes).contains("Statistics") && !child.wait().unwrap().success());
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(
            screen.contents().contains(&format!("the {thread} thread fell over")),
            "{}",
            screen.contents()
        );
        assert!(format!("{:?}", pair.master.get_termios().unwrap().local_flags).contains("ICANON"));
    }
}
