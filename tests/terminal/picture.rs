//! The README's animation: a short tour of the real screen.

use std::thread::sleep;
use std::time::Duration;

use crate::pty::{CHEQUER, DOWN, HOME, Terminal};
use crate::svg::Animation;

struct Tour {
    terminal: Terminal,
    animation: Animation,
}

impl Tour {
    /// Presses keys, waits for a text, and shows the screen for so many milliseconds.
    fn show(&mut self, keys: &str, text: &str, milliseconds: u32) -> &mut Self {
        // A frame arrives in parts, and is whole when no more comes.
        self.terminal.press(keys).see(text).until("a whole frame", |terminal| {
            let before = terminal.transcript().len();
            sleep(Duration::from_millis(10));
            terminal.transcript().len() == before
        });
        self.animation.add(&self.terminal.screen(), milliseconds);
        self
    }
}

#[test]
#[ignore = "rewrites assets/explorer.svg"]
fn picture() {
    let terminal = Terminal::start(CHEQUER, &[], (120, 34), &[("COLORTERM", "truecolor")]);
    let mut tour = Tour { terminal, animation: Animation::default() };
    for _ in 0..10 {
        sleep(Duration::from_millis(300));
        tour.show("", "class ", 300);
    }
    tour.show("/chain", "Hoffmann", 1000).terminal.press("\r").see("done");
    tour.show(HOME, "class 1 of 43", 1600).show("n", "class 2 of 43", 800);
    tour.terminal.press(":calendar without dec,29\r").see("54");
    tour.show("P", "54 ways to finish", 1200).show("i", "hint: look at", 900);
    tour.terminal.press("c").see("0 pieces down");
    for pieces in 1..=7 {
        let keys = if pieces == 1 { "i" } else { "ii" };
        tour.show(keys, &format!("{pieces} piece"), 350);
    }
    tour.show("ii", "8 hints, 1 of 54", 1800);
    tour.terminal.press("b").see("Statistics");
    tour.show(":", "Choose with tab", 1200).show("span queen 6x6", "✓ the fewest queens", 1600);
    tour.terminal.press("\r").see("= 120");
    tour.show(HOME, "class 1 of 17", 1400).show("v", "▸ 1", 1600);
    tour.terminal.press(":unguard queen 4x4\r").see("unguard queen 4x4 ").press("s ").see("held").press(HOME);
    for step in 1..=4 {
        tour.show("n", &format!("step {step} "), 1100);
    }
    tour.terminal.press("b").see("Statistics");
    tour.terminal.press(":dominoes aztec:26\r").see("sample").press("S ").see("held").press(HOME);
    for order in (2..=26).step_by(3) {
        let keys = if order == 2 { "nn" } else { "nnn" };
        tour.show(keys, &format!("order {order} of"), if order == 26 { 1600 } else { 250 });
    }
    tour.terminal.press(":dominoes 4xn\r").see("4x1: total");
    sleep(Duration::from_secs(2));
    tour.show(&DOWN.repeat(11), "4x12: total", 2500);
    let svg = tour.animation.svg("A tour of the chequer explorer");
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/explorer.svg"), svg).unwrap();
}
