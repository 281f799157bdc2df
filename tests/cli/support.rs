//! Running the binary in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_chequer");

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

/// A file of the project.
pub fn project(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Runs a command line that needs no files.
pub fn run(line: &str) -> Ran {
    Folder::new().run(line)
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary with these arguments, which are apart by spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(line.split_whitespace());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    /// Runs a shell script in which `chequer` is the binary.
    pub fn shell(&self, script: &str) -> Ran {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let folders = PathBuf::from(BINARY)
            .parent()
            .map(PathBuf::from)
            .into_iter()
            .chain(std::env::split_paths(&inherited));
        self.program("sh")
            .args(["-c", script])
            .env("PATH", std::env::join_paths(folders).unwrap())
            .output()
            .unwrap()
            .into()
    }

    fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.current_dir(self.0.path()).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }
}

impl From<Output> for Ran {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        Self {
            status: status.code(),
            out: String::from_utf8(stdout).unwrap(),
            err: String::from_utf8(stderr).unwrap(),
        }
    }
}

impl Ran {
    /// The standard output of a run that ended with this status.
    #[track_caller]
    pub fn ends(self, status: i32) -> String {
        assert_eq!(self.status, Some(status), "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn json(self, status: i32) -> Value {
        serde_json::from_str(&self.ends(status)).unwrap()
    }

    #[track_caller]
    pub fn lines(self) -> Vec<String> {
        self.ends(0).lines().map(str::to_owned).collect()
    }

    /// Checks that the run was bad input, printed no result, and said this.
    #[track_caller]
    pub fn refuses(self, message: &str) {
        assert!(self.err.contains(message), "expected {message:?} in {self:?}");
        assert_eq!(self.ends(2), "");
    }
}
