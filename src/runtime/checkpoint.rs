//! Checkpoint files, and the lock that keeps a second process off one.
//!
//! Each save replaces the file, so the new file is locked before it takes the name, and whoever
//! locks a file makes sure that it still has that name. A killed process leaves no lock behind.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::Job;
use super::record::Record;
use super::upgrade::upgrade;
use crate::base::error::{Error, Result};
use crate::base::files::stored::{self, Kind, Stored};
use crate::base::files::{Existing, read_text, write_prepared};
use crate::base::wording::shell_word;
use crate::phrase::Problem;

/// A problem and how far its count has come.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub problem: Problem,
    pub job: Job,
}

impl Checkpoint {
    /// Reads a file without claiming it.
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|cause| Error::Read { name: name.clone(), cause })?;
        Self::from_file(&name, &file)
    }

    fn from_file(name: &str, file: &File) -> Result<Self> {
        Self::from_stored(name, Stored::open(name, &read_text(name, file)?)?)
    }

    pub(super) fn from_stored(name: &str, stored: Stored) -> Result<Self> {
        let refusal = match stored.kind {
            Kind::Checkpoint => None,
            Kind::Problem => {
                Some("this is a saved problem, not a checkpoint; give it to 'chequer count'".into())
            }
            Kind::Game => {
                let name = shell_word(Path::new(name));
                Some(format!("this is a saved game, not a checkpoint; go on with it by 'chequer {name}'"))
            }
            Kind::State => Some("this is the explorer's list of recent problems, not a checkpoint".into()),
        };
        if let Some(cause) = refusal {
            return Err(Error::malformed(name, None, cause));
        }
        let record: Record = stored.upgraded(upgrade).content()?;
        let in_file = |error: Error| Error::malformed(name, None, error.to_string());
        let problem = Problem::from_source(record.source.clone()).map_err(in_file)?;
        Ok(Self { job: record.job(problem.family()).map_err(in_file)?, problem })
    }

    /// Writes the file, and returns it locked.
    fn write(&self, path: &Path, existing: Existing) -> Result<File> {
        let record = Record::of(self.problem.source(), &self.job, self.problem.family())?;
        let lock = |file: &File| _ = file.try_lock();
        write_prepared(path, existing, lock, Box::new(|out| stored::write(Kind::Checkpoint, &record, out)))
    }
}

/// A checkpoint file that this process alone works on.
pub struct CheckpointFile {
    path: PathBuf,
    _lock: File,
}

impl CheckpointFile {
    /// A slow disk makes saves rarer, so that they take at most this small a part of the time.
    pub const SAVES_TAKE_ONE_IN: u32 = 100;

    /// Saves to a new file, or with [`Existing::Replace`] over one that no process is working on.
    pub fn create(path: &Path, existing: Existing, checkpoint: &Checkpoint) -> Result<Self> {
        let _old = (existing == Existing::Replace && path.exists()).then(|| lock(path)).transpose()?;
        Ok(Self { path: path.to_owned(), _lock: checkpoint.write(path, existing)? })
    }

    /// Claims a file and reads it.
    pub fn open(path: &Path) -> Result<(Self, Checkpoint)> {
        let file = lock(path)?;
        let checkpoint = Checkpoint::from_file(&path.display().to_string(), &file)?;
        Ok((Self { path: path.to_owned(), _lock: file }, checkpoint))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the file. On failure the last good save stands.
    pub fn save(&mut self, checkpoint: &Checkpoint) -> Result<()> {
        self._lock = checkpoint.write(&self.path, Existing::Replace)?;
        Ok(())
    }
}

fn lock(path: &Path) -> Result<File> {
    let unreadable = |cause| Error::Read { name: path.display().to_string(), cause };
    // Network file systems lock only what is open for writing.
    let file = File::options()
        .read(true)
        .write(true)
        .open(path)
        .or_else(|_| File::open(path))
        .map_err(unreadable)?;
    if !is_held(&file.try_lock()) && still_named(&file, path).map_err(unreadable)? {
        Ok(file)
    } else {
        Err(Error::invalid(format!("{} is in use: another process is working on it", path.display())))
    }
}

/// Whether another process has the lock. A file system without locks has many ways to say so, such
/// as ENOLCK on NFS and 524 on a Cray, and none of them is a reason to stop.
fn is_held(attempt: &Result<(), TryLockError>) -> bool {
    matches!(attempt, Err(TryLockError::WouldBlock))
}

fn still_named(file: &File, path: &Path) -> io::Result<bool> {
    Ok(same_file::Handle::from_file(file.try_clone()?)? == same_file::Handle::from_path(path)?)
}
