//! The last row of a long sweep, kept in a file so that a stopped count can carry on from it.
//!
//! The file is named by a hash of all that the sweep depends on, so a count that starts again finds it on
//! reaching the same sweep. A row that is missing or damaged, or cannot be written, costs only time.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::base::control::{Control, RowFiles};
use crate::base::files::{Existing, unwritten, write_whole};

/// Raise this when states are numbered or stored differently.
const LAYOUT: u32 = 2;

/// Large rows are saved less often, so that saves take at most this small a part of the time.
const SAVES_TAKE_ONE_IN: u32 = 20;

const WORDS_AT_ONCE: usize = 1 << 13;

pub struct SavedRow<'a> {
    control: &'a Control,
    /// `None` if the count keeps no rows.
    path: Option<PathBuf>,
    every: Duration,
    due: Instant,
}

/// Two numbers that say where the sweep is, and its lists of words.
type Row = ([usize; 2], Vec<Vec<u64>>);

impl<'a> SavedRow<'a> {
    pub fn of(sweep: impl Hash, control: &'a Control) -> Self {
        let path = control.rows.as_ref().map(|rows| {
            let mut hasher = DefaultHasher::new();
            (LAYOUT, env!("CARGO_PKG_VERSION"), sweep).hash(&mut hasher);
            rows.folder.join(format!("{:016x}.{}", hasher.finish(), RowFiles::EXTENSION))
        });
        let every = control.rows.as_ref().map_or(Duration::ZERO, |rows| rows.every);
        Self { control, path, every, due: Instant::now() + every }
    }

    pub fn exists(&self) -> bool {
        self.path.as_ref().is_some_and(|path| path.exists())
    }

    /// The two numbers of the saved row, without reading the rest. They may be damaged.
    pub fn place(&self) -> Option<[usize; 2]> {
        let mut bytes = [[0; 8]; 2];
        File::open(self.path.as_ref()?).ok()?.read_exact(bytes.as_flattened_mut()).ok()?;
        Some(bytes.map(|word| u64::from_le_bytes(word) as usize))
    }

    pub fn load(&self) -> Option<Row> {
        read(self.path.as_ref()?).ok()
    }

    /// Whether it is time to save a row. The last is always saved if an earlier one was.
    pub fn is_due(&self, is_last: bool) -> bool {
        self.path.is_some() && (Instant::now() >= self.due || (is_last && self.exists()))
    }

    /// Saves a row if one is due.
    pub fn offer<'b>(&mut self, place: [usize; 2], lists: impl Iterator<Item = &'b [u64]>, is_last: bool) {
        let Some(path) = &self.path else { return };
        let start = Instant::now();
        if self.is_due(is_last) {
            _ = path.parent().map(fs::create_dir_all);
            let lists: Vec<&[u64]> = lists.collect();
            _ = write_whole(path, Existing::Replace, |out| {
                write(place, &lists, self.control, out).map_err(unwritten)
            });
            self.due = Instant::now() + self.every.max(start.elapsed() * SAVES_TAKE_ONE_IN);
        }
    }
}

/// The place, the number of lists, each list after its length, and a checksum.
fn write(place: [usize; 2], lists: &[&[u64]], control: &Control, out: &mut dyn Write) -> io::Result<()> {
    let mut checksum = crc32fast::Hasher::new();
    let mut put = |words: &[u64]| {
        words.chunks(WORDS_AT_ONCE).try_for_each(|words| {
            if control.is_stopped() {
                return Err(io::Error::other("stopped"));
            }
            let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            checksum.update(&bytes);
            out.write_all(&bytes)
        })
    };
    put(&[place[0], place[1], lists.len()].map(|number| number as u64))?;
    lists.iter().try_for_each(|list| put(&[list.len() as u64]).and_then(|()| put(list)))?;
    out.write_all(&checksum.finalize().to_le_bytes())
}

fn read(path: &Path) -> io::Result<Row> {
    let (mut file, mut checksum) = (BufReader::new(File::open(path)?), crc32fast::Hasher::new());
    let mut take = |count: u64| -> io::Result<Vec<u64>> {
        let mut words = Vec::new();
        while (words.len() as u64) < count {
            let mut bytes = vec![0; 8 * (count - words.len() as u64).min(WORDS_AT_ONCE as u64) as usize];
            file.read_exact(&mut bytes)?;
            checksum.update(&bytes);
            words.extend(bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes));
        }
        Ok(words)
    };
    let head = take(3)?;
    let lists =
        (0..head[2]).map(|_| take(1).and_then(|length| take(length[0]))).collect::<io::Result<_>>()?;
    let mut stored = [0; 4];
    file.read_exact(&mut stored)?;
    if stored != checksum.finalize().to_le_bytes() {
        return Err(io::ErrorKind::InvalidData.into());
    }
    Ok(([head[0] as usize, head[1] as usize], lists))
}
