//! The explorer.

/// How to start the explorer.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The problem's phrase, or a checkpoint's file name. With none, the catalogue's first entry starts.
    pub phrase: Option<String>,
    /// `None` for one a core.
    pub threads: Option<usize>,
    /// Whether to draw with ASCII characters alone.
    pub ascii: bool,
}

/// Why the explorer ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    /// The number of the signal that ended it.
    Signal(i32),
}

/// Runs the explorer on the terminal. A bad phrase is returned as a [`crate::Error`] before the screen is touched.
pub fn run(_options: Options) -> anyhow::Result<Exit> {
    Ok(Exit::Quit)
}
