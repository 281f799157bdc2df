//! What is kept in the state folder: the lists, and the work and the game of each problem. Every call blocks.
//!
//! Two explorers may share the folder. So each write takes the lock, reads what is there now, and merges with it.

use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::folder::{self, Folder, MAX_FILE_BYTES, Shelf};
use super::lists::{Addition, Lists};
use crate::base::error::{Error, Result};
use crate::base::files::stored::{Kind, Stored};
use crate::base::parallel::lock;
use crate::phrase::{Problem, Source};
use crate::runtime::explore::Work;
use crate::runtime::play::{GameRecord, SavedGame};
use crate::runtime::record::Record;
use crate::runtime::upgrade::upgrade;

/// A finished count is trusted only by the release that made it, since a later one may have mended a fault.
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// The most positions of one game that are kept from other explorers.
const MAX_OTHER_POSITIONS: usize = 8;

pub struct Store {
    folder: Folder,
    /// Each position that this explorer has read or written, with its file's name. Any other position in a file is
    /// another explorer's, and is kept beside the new one.
    seen: Mutex<FxHashSet<(String, Vec<String>)>>,
}

/// A game or a checkpoint in its usual format, with the phrase that it is kept under.
#[derive(Serialize)]
struct Kept<T> {
    #[serde(flatten)]
    content: T,
    kept_for: String,
}

/// What a kept file says of its problem.
#[derive(Deserialize)]
struct Owner {
    kept_for: String,
    #[serde(flatten)]
    source: Source,
}

#[derive(Serialize)]
struct WorkRecord {
    #[serde(flatten)]
    checkpoint: Record,
    #[serde(flatten)]
    effort: Effort,
}

/// Which release did some work, and how long it took.
#[derive(Serialize, Deserialize)]
struct Effort {
    release: String,
    milliseconds: u64,
}

/// What a problem is kept under: its phrase with whole paths, and the text of its files.
struct Key<'a> {
    problem: &'a Problem,
    phrase: String,
    /// A checksum of those. A file under this name is still compared with the whole problem.
    file_name: String,
}

impl<'a> Key<'a> {
    fn of(problem: &'a Problem) -> Result<Self> {
        if !Store::has_room_for(problem) {
            return Err(Error::TooLarge("the problem's files are too large to be kept".into()));
        }
        let phrase = problem.absolute_phrase();
        let mut texts = crc32fast::Hasher::new();
        for text in problem.file_texts() {
            texts.update(text.as_bytes());
        }
        let file_name = format!("{:08x}{:08x}.json", crc32fast::hash(phrase.as_bytes()), texts.finalize());
        Ok(Self { problem, phrase, file_name })
    }

    /// Reads a file, unless there is none or it is for another problem.
    fn read(&self, path: &Path) -> Result<Option<Stored>> {
        let Some(mut stored) = folder::read(path)? else { return Ok(None) };
        if stored.kind == Kind::Checkpoint {
            stored = stored.upgraded(upgrade);
        }
        let Owner { kept_for, source } = stored.content()?;
        let has_same_texts = source.files.values().eq(self.problem.file_texts());
        Ok((kept_for == self.phrase && has_same_texts).then_some(stored))
    }

    fn write(&self, path: &Path, kind: Kind, content: impl Serialize) -> Result<()> {
        folder::write(path, kind, &Kept { content, kept_for: self.phrase.clone() })?;
        folder::prune_beside(path);
        Ok(())
    }
}

impl Store {
    pub fn new(state_folder: &Path) -> Self {
        Self { folder: Folder::new(state_folder), seen: Mutex::default() }
    }

    pub fn has_room_for(problem: &Problem) -> bool {
        problem.file_texts().map(str::len).sum::<usize>() <= MAX_FILE_BYTES / 4
    }

    pub fn lists(&self) -> Result<Lists> {
        folder::read(&self.folder.lists())?.map_or(Ok(Lists::default()), |stored| stored.content())
    }

    /// Damaged lists are replaced.
    pub fn add_to_lists(&self, addition: Addition) -> Result<()> {
        let _lock = self.folder.lock()?;
        let mut lists = match self.lists() {
            Err(Error::Malformed { .. }) => Lists::default(),
            lists => lists?,
        };
        lists.add(addition);
        folder::write(&self.folder.lists(), Kind::State, &lists)
    }

    pub fn work(&self, problem: &Problem) -> Result<Option<Work>> {
        let key = Key::of(problem)?;
        match self.work_on(Shelf::Long, &key)? {
            Some(work) => Ok(Some(work)),
            None => self.work_on(Shelf::Quick, &key),
        }
    }

    fn work_on(&self, shelf: Shelf, key: &Key) -> Result<Option<Work>> {
        let path = self.folder.on_shelf(shelf, &key.file_name);
        let Some(stored) = key.read(&path)? else { return Ok(None) };
        let record = WorkRecord { checkpoint: stored.content()?, effort: stored.content()? };
        let family = key.problem.family();
        let job = record.checkpoint.job(family).map_err(|error| damaged(&path, &error))?;
        let mut work =
            Work { progress: job.progress, time: Duration::from_millis(record.effort.milliseconds) };
        if record.effort.release != RELEASE {
            let unfinished = work.unfinished_search(family.instance()).cloned();
            return Ok(unfinished.map(|search| Work { time: work.time, ..Work::of_search(Some(search)) }));
        }
        work.progress.search.take_if(|search| search.only.is_some());
        work.count(family).map_err(|error| damaged(&path, &error))?;
        Ok(Some(work))
    }

    pub fn keep_work(&self, problem: &Problem, mut work: Work) -> Result<()> {
        let key = Key::of(problem)?;
        let _lock = self.folder.lock()?;
        if let Ok(Some(earlier)) = self.work(problem) {
            work = work.merged(earlier, problem.family().instance());
        }
        let record = WorkRecord {
            checkpoint: Record::of(problem.source(), &work.job(), problem.family())?,
            effort: Effort { release: RELEASE.into(), milliseconds: work.time.as_millis() as u64 },
        };
        let [quick, long] =
            [Shelf::Quick, Shelf::Long].map(|shelf| self.folder.on_shelf(shelf, &key.file_name));
        let (path, stale) = if work.time < Work::QUICK { (quick, long) } else { (long, quick) };
        key.write(&path, Kind::Checkpoint, record)?;
        _ = fs::remove_file(stale);
        Ok(())
    }

    pub fn game(&self, problem: &Problem) -> Result<Option<SavedGame>> {
        let key = Key::of(problem)?;
        let path = self.folder.on_shelf(Shelf::Games, &key.file_name);
        let Some(stored) = key.read(&path)? else { return Ok(None) };
        let record: GameRecord = stored.content()?;
        let mut seen = lock(&self.seen);
        for moves in record.other_moves.iter().chain([&record.moves]) {
            seen.insert((key.file_name.clone(), moves.clone()));
        }
        let saved = SavedGame::from_record(record).map_err(|error| damaged(&path, &error))?;
        Ok(Some(SavedGame { asked: problem.clone(), ..saved }))
    }

    /// Any position in the file that another explorer has put there stays, beside this one.
    pub fn keep_game(&self, game: &SavedGame) -> Result<()> {
        let key = Key::of(&game.asked)?;
        let path = self.folder.on_shelf(Shelf::Games, &key.file_name);
        let mut record = game.record()?;
        let _lock = self.folder.lock()?;
        let earlier = key.read(&path).ok().flatten().map(|stored| stored.content::<GameRecord>());
        let mut seen = lock(&self.seen);
        seen.insert((key.file_name.clone(), record.moves.clone()));
        if let Some(Ok(earlier)) = earlier {
            let mut other_moves = earlier.other_moves;
            other_moves.push(earlier.moves);
            other_moves
                .retain(|moves| !moves.is_empty() && !seen.contains(&(key.file_name.clone(), moves.clone())));
            record.other_moves = other_moves.split_off(other_moves.len().saturating_sub(MAX_OTHER_POSITIONS));
        }
        drop(seen);
        key.write(&path, Kind::Game, record)
    }
}

fn damaged(path: &Path, error: &Error) -> Error {
    Error::malformed(&path.display().to_string(), None, error.to_string())
}
