//! What the explorer can ask of a run besides its count.

use std::path::PathBuf;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::heat::{Heat, heat};
use super::{Shared, Trail};
use crate::error::{Error, Result};
use crate::export::{Exporter, Format, Numbering};
use crate::output::{Existing, write_whole};
use crate::search::{Control, Search, Solution};
use crate::worker::sample::Urn;
use crate::worker::{Numbered, Selection};

/// How many solutions an export holds in memory at once.
const EXPORT_BATCH: usize = 1 << 12;

#[derive(Clone, Debug)]
pub enum Request {
    /// Up to `count` solutions from number `first`.
    Solutions {
        selection: Selection,
        first: u128,
        count: usize,
    },
    Sample {
        seed: u64,
    },
    Heat,
    /// Writes the first `count` solutions of the selection.
    Export {
        selection: Selection,
        count: u128,
        path: PathBuf,
        format: Format,
        existing: Existing,
    },
}

#[derive(Debug)]
pub enum Reply {
    Solutions(Vec<Numbered>),
    /// `None` if there is no solution.
    Sample(Option<Solution>),
    /// Comes again and again until it is complete.
    Heat(Heat),
    Exported {
        count: u128,
    },
}

/// What is kept from one request to the next.
#[derive(Default)]
pub(super) struct Desk {
    search: Option<(Option<u32>, Box<dyn Search>)>,
    urn: Option<Urn>,
}

impl Desk {
    pub(super) fn answer(
        &mut self,
        shared: &Shared,
        request: Request,
        control: &Control,
        interim: &(dyn Fn(Reply) + Sync),
    ) -> Result<Reply> {
        let family = shared.problem.family();
        match request {
            Request::Solutions { selection, first, count } => {
                let (search, trail) = self.replay(shared)?;
                trail
                    .bookmarks
                    .fetch(family, search, selection, (first..=u128::MAX).take(count), control)
                    .map(Reply::Solutions)
            }
            Request::Sample { seed } => {
                if self.urn.is_none() {
                    self.urn = Urn::fill(family, control)?;
                }
                let drawn = self
                    .urn
                    .as_ref()
                    .map(|urn| urn.draw(family, &mut ChaCha8Rng::seed_from_u64(seed), 1, control));
                Ok(Reply::Sample(drawn.transpose()?.and_then(|mut solutions| solutions.pop())))
            }
            Request::Heat => heat(family, control, &|heat| interim(Reply::Heat(heat))).map(Reply::Heat),
            Request::Export { selection, count, path, format, existing } => {
                let (search, trail) = self.replay(shared)?;
                let numbering = if selection.all { Numbering::Solutions } else { Numbering::Classes };
                write_whole(&path, existing, |out| {
                    let mut exporter =
                        Exporter::new(&shared.problem.to_string(), family, format, numbering, out)?;
                    for first in (1..=count).step_by(EXPORT_BATCH) {
                        for found in trail.bookmarks.fetch(
                            family,
                            search,
                            selection,
                            (first..=count).take(EXPORT_BATCH),
                            control,
                        )? {
                            exporter.write(found.number, &found.solution)?;
                        }
                    }
                    exporter.finish()
                })?;
                Ok(Reply::Exported { count })
            }
        }
    }

    /// The search that is running, and the way that it has come.
    fn replay(&mut self, shared: &Shared) -> Result<(&dyn Search, Trail)> {
        let trail = shared.trail().clone().ok_or_else(|| Error::invalid("the search has not begun"))?;
        let search = match self.search.take() {
            Some((pieces, search)) if pieces == trail.pieces => search,
            _ => shared.problem.family().search(trail.pieces)?,
        };
        Ok((&*self.search.insert((trail.pieces, search)).1, trail))
    }
}
