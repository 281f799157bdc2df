//! Takes the terminal over, and gives it back as it was however the explorer ends.

use std::io::{self, BufWriter, Stdout, Write, stdout};
use std::mem::ManuallyDrop;
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use crossterm::{cursor, execute};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};

/// Enough for a whole frame, so that the terminal never shows half of one.
const FRAME_BYTES: usize = 1 << 20;

/// A panic ends the process, so a thread that panics first waits this long for the user's work to be saved.
const TIME_TO_SAVE: Duration = Duration::from_secs(30);

static TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal, in raw mode on its alternate screen for as long as this lives.
pub struct Screen {
    /// Never dropped: ratatui's own clean-up prints, and so panics, when the terminal has gone.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
}

impl Screen {
    /// `on_panic` hears of a panic on any thread but this one. It should have this thread save the user's work and end
    /// the process.
    pub fn take(on_panic: impl Fn(String) + Send + Sync + 'static) -> io::Result<Self> {
        let (drawing, report) = (std::thread::current().id(), panic::take_hook());
        panic::set_hook(Box::new(move |panic| {
            if std::thread::current().id() != drawing {
                on_panic(panic.to_string());
                std::thread::sleep(TIME_TO_SAVE);
            }
            give_back();
            report(panic);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, stdout()));
        let screen = Self { terminal: ManuallyDrop::new(Terminal::new(backend)?) };
        crate::base::memory::before_ending(give_back);
        take_over()?;
        Ok(screen)
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.terminal.draw(render).map(drop)
    }

    /// Makes the next frame a whole one. Ratatui's `clear` would ask where the cursor is, and the
    /// input thread would take the answer.
    pub fn forget(&mut self) -> io::Result<()> {
        // Under dtach this may be another terminal than the one that was set up.
        execute!(self.terminal.backend_mut(), EnableMouseCapture, EnableBracketedPaste)?;
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }

    /// Asks the terminal to put the text on the clipboard (OSC 52).
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(self.terminal.backend_mut(), CopyToClipboard::to_clipboard_from(text))
    }

    /// Does what Ctrl-Z does outside raw mode. The shell takes over only when the whole job has
    /// stopped, with any script or `cargo run` that started the explorer.
    pub fn suspend_job(&mut self) -> io::Result<()> {
        give_back();
        #[cfg(unix)]
        stop_by(|| Ok(rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?))?;
        self.retake()
    }

    /// Hands the terminal to the shell and stops this process alone, until it is continued.
    pub fn suspend(&mut self) -> io::Result<()> {
        give_back();
        #[cfg(unix)]
        stop_by(|| signal_hook::low_level::raise(libc::SIGTSTP))?;
        self.retake()
    }

    /// Sets the terminal up again after something else may have had it.
    pub fn retake(&mut self) -> io::Result<()> {
        disable_raw_mode()?;
        take_over()?;
        self.forget()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

/// Has `send` send SIGTSTP while the explorer's handler for it is out of the way, so that it stops the process.
///
/// SIGSTOP would need no such care, but it stops the process even where no shell could continue it, as under
/// `ssh -t`. There the kernel discards SIGTSTP.
#[cfg(unix)]
#[expect(unsafe_code, reason = "signal-hook cannot give a signal its default action back")]
fn stop_by(send: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    // SAFETY: all zeros is a valid `sigaction`, and stands for the default action. The only other action that is
    // installed is the one that the first call hands back.
    unsafe {
        let default: libc::sigaction = std::mem::zeroed();
        let mut handler = default;
        libc::sigaction(libc::SIGTSTP, &default, &mut handler);
        let sent = send();
        libc::sigaction(libc::SIGTSTP, &handler, std::ptr::null_mut());
        sent
    }
}

fn take_over() -> io::Result<()> {
    enable_raw_mode()?;
    if TAKEN.swap(true, Ordering::SeqCst) {
        return Ok(());
    }
    execute!(stdout(), EnterAlternateScreen, EnableMouseCapture, EnableBracketedPaste)
}

/// Errors are dropped: they mean that there is no terminal left to restore.
fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let mut out = stdout();
        let plain = SetAttribute(Attribute::Reset);
        _ = execute!(
            out,
            DisableBracketedPaste,
            DisableMouseCapture,
            plain,
            LeaveAlternateScreen,
            cursor::Show
        );
        _ = out.flush();
        _ = disable_raw_mode();
    }
}
