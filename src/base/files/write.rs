//! Files written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};

/// How a temporary file's name starts.
pub const DRAFT_PREFIX: &str = ".chequer-";

/// The longest chain of symbolic links that is followed, as on Linux. A longer one is treated as a loop.
const MAX_LINKS: usize = 40;

/// What to do if the file is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Replace,
    /// Fail with [`io::ErrorKind::AlreadyExists`] as the cause.
    Keep,
}

/// Writes a file's contents. It is boxed so that its many callers share one copy of [`write_prepared`].
type Fill<'a> = Box<dyn FnOnce(&mut dyn Write) -> Result<()> + 'a>;

/// Fills a temporary file beside `path`, syncs it and renames it, so that a failure leaves nothing changed.
/// A file that is replaced keeps its mode. If `path` is a symbolic link, the file that it leads to is written.
pub fn write_whole(
    path: &Path,
    existing: Existing,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    write_prepared(path, existing, |_| (), Box::new(fill)).map(drop)
}

/// As [`write_whole`], with a step to take on the new file before it is filled. Returns it still open.
pub fn write_prepared(path: &Path, existing: Existing, prepare: fn(&File), fill: Fill) -> Result<File> {
    let failed = |cause| Error::Write { name: path.display().to_string(), cause };
    // Renaming would put a file in the place of a device or a pipe.
    if existing == Existing::Replace && fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        return Err(failed(io::Error::other("it is not a regular file")));
    }
    let path = &followed(path).map_err(failed)?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |path: &Path| File::create_new(path);
    let mut draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, create).map_err(failed)?;
    if let Ok(old) = fs::metadata(path) {
        // Some file systems have no modes to keep.
        _ = draft.as_file().set_permissions(old.permissions());
    }
    prepare(draft.as_file());
    let mut out = BufWriter::new(draft.as_file_mut());
    fill(&mut out).map_err(|error| match error {
        Error::Write { cause, .. } => failed(cause),
        other => other,
    })?;
    out.into_inner()
        .map_err(io::IntoInnerError::into_error)
        .and_then(|file| file.sync_all())
        .map_err(failed)?;
    match existing {
        Existing::Keep => draft.persist_noclobber(path).map_err(|error| failed(error.error)),
        Existing::Replace => {
            // On Windows `persist` cannot replace a file that is open, as a checkpoint is.
            fs::rename(draft.path(), path).map_err(failed)?;
            draft.disable_cleanup(true);
            Ok(draft.into_file())
        }
    }
}

/// Where a chain of symbolic links ends. Unlike [`fs::canonicalize`], this works if there is no file there yet.
fn followed(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        let target = fs::read_link(&path)?;
        // A relative target starts from the link's folder.
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// The error for a stream that refused a write. [`write_whole`] gives it the file's name.
pub fn unwritten(cause: io::Error) -> Error {
    Error::Write { name: "the output".into(), cause }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    fn write(path: &Path, existing: Existing, text: &str) -> Result<()> {
        write_whole(path, existing, |out| out.write_all(text.as_bytes()).map_err(unwritten))
    }

    #[test]
    fn a_chain_of_links_is_followed_even_to_a_file_that_is_not_there_yet() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::create_dir(path("inner")).unwrap();
        symlink("inner/second", path("first")).unwrap();
        symlink("../real", path("inner/second")).unwrap();
        write(&path("first"), Existing::Keep, "one").unwrap();
        assert!(write(&path("first"), Existing::Keep, "two").is_err());
        assert_eq!(fs::read_to_string(path("real")).unwrap(), "one");
        write(&path("first"), Existing::Replace, "three").unwrap();
        assert_eq!(fs::read_to_string(path("real")).unwrap(), "three");
        assert!(path("first").is_symlink() && path("inner/second").is_symlink());
    }

    #[test]
    fn a_circle_of_links_and_a_link_to_a_folder_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        for (name, target, cause) in
            [("circle", "circle", "form a loop"), ("here", ".", "not a regular file")]
        {
            let link = folder.path().join(name);
            symlink(target, &link).unwrap();
            let error = write(&link, Existing::Replace, "").unwrap_err().to_string();
            assert!(error.contains(cause) && link.is_symlink(), "{error}");
        }
    }
}
