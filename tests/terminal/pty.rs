//! The real binary in a pseudo-terminal, seen through a terminal emulator.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;

pub const CHEQUER: &str = env!("CARGO_BIN_EXE_chequer");
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const HOME: &str = "\x1b[H";
/// The Escape key, in a form that cannot be taken for the start of another key.
pub const ESCAPE: &str = "\x1b[27u";

/// Only a hang takes this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(90);

struct Output {
    emulator: vt100::Parser,
    bytes: Vec<u8>,
}

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Arc<Mutex<Output>>,
    folder: TempDir,
}

/// Waits until the probe gives something, and fails with the description if it never does.
pub fn eventually<T>(mut probe: impl FnMut() -> Option<T>, describe: impl FnOnce() -> String) -> T {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(found) = probe() {
            return found;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("{}", describe());
}

fn some(size: u16) -> NonZeroU16 {
    size.try_into().unwrap()
}

impl Terminal {
    /// The explorer at 80x24 in full colour.
    pub fn explore(arguments: &[&str]) -> Self {
        Self::start(CHEQUER, arguments, (80, 24), &[("COLORTERM", "truecolor")])
    }

    /// Runs a program in an empty folder, with only these variables beside `TERM` and `PATH`. It remembers nothing
    /// unless they name a state folder.
    pub fn start(
        program: &str,
        arguments: &[&str],
        (cols, rows): (u16, u16),
        variables: &[(&str, &str)],
    ) -> Self {
        let pair = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let folder = TempDir::new().unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(folder.path());
        command.env_clear();
        let usual = [("TERM", "xterm-256color"), ("PATH", "/usr/bin:/bin"), ("CHEQUER_STATE", "off")];
        usual.iter().chain(variables).for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();
        let output = Arc::new(Mutex::new(Output {
            emulator: vt100::Parser::new(some(rows), some(cols), 0),
            bytes: Vec::new(),
        }));
        let (mut reader, shared) = (pair.master.try_clone_reader().unwrap(), output.clone());
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let mut output = shared.lock().unwrap();
                output.emulator.process(&buffer[..length]);
                output.bytes.extend(&buffer[..length]);
            }
        });
        Self { keyboard: pair.master.take_writer().unwrap(), master: pair.master, child, output, folder }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.press(&format!("\x1b[200~{text}\x1b[201~"))
    }

    /// The column and the row, from 0, of the first place where the screen shows the text.
    pub fn place(&mut self, text: &str) -> (u16, u16) {
        let rows: Vec<String> = self.see(text).screen().rows(0, u16::MAX).collect();
        let found = |(y, row): (u16, &String)| Some((row[..row.find(text)?].chars().count() as u16, y));
        (0..).zip(&rows).find_map(found).unwrap()
    }

    pub fn click(&mut self, text: &str) -> &mut Self {
        let place = self.place(text);
        self.drag(&[place])
    }

    /// Presses the left button at the first place, moves through the others, and lets go at the last.
    pub fn drag(&mut self, places: &[(u16, u16)]) -> &mut Self {
        for (at, (x, y)) in places.iter().enumerate() {
            let button = if at == 0 { 0 } else { 32 };
            self.press(&format!("\x1b[<{button};{};{}M", x + 1, y + 1));
        }
        let (x, y) = places[places.len() - 1];
        self.press(&format!("\x1b[<0;{};{}m", x + 1, y + 1))
    }

    pub fn shows(&self, text: &str) -> bool {
        self.screen().contents().contains(text)
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.output.lock().unwrap().emulator.screen_mut().set_size(some(rows), some(cols));
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -s {name} {}", self.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    pub fn screen(&self) -> vt100::Screen {
        self.output.lock().unwrap().emulator.screen().clone()
    }

    /// All that the program has written.
    pub fn transcript(&self) -> String {
        String::from_utf8_lossy(&self.output.lock().unwrap().bytes).into_owned()
    }

    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        eventually(
            || holds(self).then_some(()),
            || format!("never saw {what}:\n{}", self.screen().contents()),
        );
        self
    }

    /// Waits for the text to appear.
    pub fn see(&mut self, text: &str) -> &mut Self {
        self.until(text, |terminal| terminal.shows(text))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn file(&self, name: &str) -> String {
        let text = std::fs::read_to_string(self.path(name));
        text.unwrap_or_else(|error| panic!("{name}: {error}\n{}", self.screen().contents()))
    }

    /// Waits for the screen, the cursor, the mouse and pasting to be as a shell expects.
    pub fn see_restored(&mut self) -> &mut Self {
        self.until("the terminal restored", |terminal| {
            let screen = terminal.screen();
            let mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
            !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste() || mouse)
        })
    }

    /// Waits for the program to end with the terminal restored, and gives its exit status.
    pub fn end(&mut self) -> u32 {
        let output = self.output.clone();
        let describe = || format!("it never ended:\n{}", output.lock().unwrap().emulator.screen().contents());
        let status = eventually(|| self.child.try_wait().unwrap(), describe);
        self.see_restored();
        let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        assert!(modes.contains("ICANON") && modes.contains("ISIG"), "still in raw mode: {modes}");
        status.exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            _ = self.child.kill();
            _ = self.child.wait();
        }
    }
}
