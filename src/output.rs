//! Files written whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::error::{Error, Result};

/// What to do if the file is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Replace,
    /// Fail with [`io::ErrorKind::AlreadyExists`] as the cause.
    Keep,
}

/// Fills a temporary file beside `path`, syncs it and renames it, so that a failure leaves nothing changed.
pub fn write_whole(
    path: &Path,
    existing: Existing,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    write_prepared(path, existing, |_| Ok(()), fill).map(drop)
}

/// As [`write_whole`], with a step to take on the new file before it is filled. Returns it still open.
pub fn write_prepared(
    path: &Path,
    existing: Existing,
    prepare: impl FnOnce(&File) -> io::Result<()>,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<File> {
    let failed = |cause| Error::Write { name: path.display().to_string(), cause };
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |path: &Path| File::create_new(path);
    let mut draft = tempfile::Builder::new().prefix(".chequer-").make_in(folder, create).map_err(failed)?;
    prepare(draft.as_file()).map_err(failed)?;
    let mut out = BufWriter::new(draft.as_file_mut());
    fill(&mut out).map_err(|error| match error {
        Error::Write { cause, .. } => failed(cause),
        other => other,
    })?;
    out.into_inner()
        .map_err(io::IntoInnerError::into_error)
        .and_then(|file| file.sync_all())
        .map_err(failed)?;
    let placed = match existing {
        Existing::Replace => draft.persist(path),
        Existing::Keep => draft.persist_noclobber(path),
    };
    placed.map_err(|error| failed(error.error))
}

/// The error for a stream that refused a write. [`write_whole`] gives it the file's name.
pub fn unwritten(cause: io::Error) -> Error {
    Error::Write { name: "the output".into(), cause }
}
