//! The state folder, as files: where it is, and reading, writing and pruning it.
//!
//! ```text
//! v1/lists.json    the prompt's history, recent problems and the user's files
//! v1/games/        a saved game for each problem that was played
//! v1/long/         a checkpoint for each count or search that took a second or more
//! v1/quick/        the same for the others, so that browsing never pushes a long one out
//! v1/lock          held while a file is read and then replaced
//! ```
//!
//! A layout that an older release could not share would go in `v2`.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::Serialize;

use crate::base::error::{Error, Result};
use crate::base::files::stored::{self, Kind, Stored};
use crate::base::files::{Existing, read_text, unwritten, write_whole};
use crate::base::sorting::Arrange;

/// The most bytes in one file, and the most files and bytes on one shelf.
pub const MAX_FILE_BYTES: usize = 4 << 20;
pub const MAX_SHELF_FILES: usize = 200;
const MAX_SHELF_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    Games,
    Long,
    Quick,
}

pub struct Folder(PathBuf);

/// The folder that `CHEQUER_STATE` names or, if that is not set, the platform's own. There is none if it is `off`.
pub fn state_folder(variable: Option<OsString>) -> Option<PathBuf> {
    match variable.filter(|value| !value.is_empty()) {
        Some(value) if value.eq_ignore_ascii_case("off") => None,
        Some(folder) => Some(folder.into()),
        None => {
            let platform = etcetera::base_strategy::choose_native_strategy().ok()?;
            Some(platform.state_dir().unwrap_or_else(|| platform.data_dir()).join("chequer"))
        }
    }
}

impl Folder {
    pub fn new(state_folder: &Path) -> Self {
        Self(state_folder.join("v1"))
    }

    pub fn lists(&self) -> PathBuf {
        self.0.join("lists.json")
    }

    pub fn on_shelf(&self, shelf: Shelf, name: &str) -> PathBuf {
        let shelf = match shelf {
            Shelf::Games => "games",
            Shelf::Long => "long",
            Shelf::Quick => "quick",
        };
        self.0.join(shelf).join(name)
    }

    /// Waits until no other explorer is writing. The lock is held for as long as the file is open.
    pub fn lock(&self) -> Result<File> {
        create_folder(&self.0)?;
        let path = self.0.join("lock");
        let file = File::create(&path).map_err(|cause| write_error(&path, cause))?;
        // Some file systems have no locks. Each file is still replaced whole there.
        _ = file.lock();
        Ok(file)
    }
}

/// `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<Stored>> {
    let name = path.display().to_string();
    match File::open(path) {
        Ok(file) => Stored::open(&name, &read_text(&name, file)?).map(Some),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::Read { name, cause }),
    }
}

/// Replaces a file whole. It fails with [`Error::TooLarge`] if the file would be past the limit.
pub fn write(path: &Path, kind: Kind, content: &impl Serialize) -> Result<()> {
    let mut bytes = Vec::new();
    stored::write(kind, content, &mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::TooLarge(format!("{} would be past the limit of a kept file", path.display())));
    }
    if let Some(folder) = path.parent() {
        create_folder(folder)?;
    }
    write_whole(path, Existing::Replace, |out| out.write_all(&bytes).map_err(unwritten))
}

/// Removes the oldest files beside this one, until their shelf is within its limits.
pub fn prune_beside(newest: &Path) {
    let Some(Ok(entries)) = newest.parent().map(fs::read_dir) else { return };
    let mut files = Vec::new();
    for entry in entries.flatten() {
        if let Ok(metadata) = entry.metadata() {
            files.push((entry.path(), metadata.modified().ok(), metadata.len()));
        }
    }
    files.arrange_by_key(|(path, modified, _)| (path != newest, Reverse(*modified)));
    let mut bytes = 0;
    for (newer, (path, _, length)) in files.into_iter().enumerate() {
        bytes += length;
        if newer >= MAX_SHELF_FILES || bytes > MAX_SHELF_BYTES {
            _ = fs::remove_file(path);
        }
    }
}

/// What someone has typed and opened is nobody else's business, so the folder is private.
fn create_folder(path: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    builder.recursive(true);
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.create(path).map_err(|cause| write_error(path, cause))
}

fn write_error(path: &Path, cause: io::Error) -> Error {
    Error::Write { name: path.display().to_string(), cause }
}
