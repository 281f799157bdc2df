//! What the explorer can ask of a run besides its count. Each call blocks, so each is made from a thread of its own.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::heat::{Heat, heat};
use super::{Move, Shared, Stepper, Trail};
use crate::error::{Error, Result};
use crate::export::{Exporter, Format, Numbering};
use crate::family::{Family, Want};
use crate::output::Existing;
use crate::problem::Problem;
use crate::search::{Control, Search, Solution};
use crate::worker::sample::Urn;
use crate::worker::{Checkpoint, CheckpointFile, Hunt, Job, Method, Numbered, Selection};

/// About how many placements an export holds in memory at once.
const EXPORT_PLACEMENTS: usize = 1 << 21;

/// A search, and the number of pieces that it is for.
type Replay = (Option<u32>, Arc<dyn Search>);

#[derive(Clone)]
pub struct Desk {
    pub(super) shared: Arc<Shared>,
    replay: Arc<Mutex<Option<Replay>>>,
    sampler: Arc<OnceLock<Option<Urn>>>,
}

impl Desk {
    pub(super) fn new(shared: Arc<Shared>) -> Self {
        Self { shared, replay: Arc::default(), sampler: Arc::default() }
    }

    pub fn problem(&self) -> &Problem {
        &self.shared.problem
    }

    fn family(&self) -> &dyn Family {
        self.problem().family()
    }

    /// The selected solutions with these numbers, which the search must have passed.
    pub fn solutions(
        &self,
        selection: Selection,
        numbers: RangeInclusive<u128>,
        control: &Control,
    ) -> Result<Vec<Numbered>> {
        self.shared.in_pool(|| {
            let trail = self.trail()?;
            trail.bookmarks.fetch(self.family(), &*self.search(trail.pieces)?, selection, numbers, control)
        })
    }

    /// Writes the first `count` selected solutions, and reports its progress to `control`.
    pub fn export(
        &self,
        selection: Selection,
        count: u128,
        format: Format,
        out: &mut dyn Write,
        control: &Control,
    ) -> Result<()> {
        let numbering = if selection.all { Numbering::Solutions } else { Numbering::Classes };
        let mut exporter = Exporter::new(&self.problem().to_string(), self.family(), format, numbering, out)?;
        let (mut written, mut batch) = (0, 1);
        while written < count {
            let last = count.min(written + batch);
            for Numbered { number, solution } in self.solutions(selection, written + 1..=last, control)? {
                control.check()?;
                exporter.write(number, &solution)?;
                control.report(number as f64 / count as f64);
                batch = (EXPORT_PLACEMENTS / (solution.placements.len() + 16)).max(1) as u128;
            }
            written = last;
        }
        exporter.finish()
    }

    /// An exactly uniform solution: from the family's sampler, or by number from the finished search.
    pub fn sample(&self, seed: u64, control: &Control) -> Result<Solution> {
        let (family, mut rng) = (self.family(), ChaCha8Rng::seed_from_u64(seed));
        let none = || Error::invalid("there is no solution to draw");
        let searched = self.shared.findings().hunt.clone();
        let drawn = match searched.map(|hunt| Selection::ALL.count(&hunt.position.tally, family)) {
            Some(0) => None,
            Some(total) => {
                let number = rng.random_range(1..=total);
                self.solutions(Selection::ALL, number..=number, control)?.pop().map(|found| found.solution)
            }
            None => self.shared.in_pool(|| self.sampler(control)?.draw(family, &mut rng, 1, control))?.pop(),
        };
        drawn.ok_or_else(none)
    }

    /// The family's own sampler, which may be used only once a solution is known to exist.
    fn sampler(&self, control: &Control) -> Result<&Urn> {
        let unready = || Error::invalid("a uniform sample of this problem must wait for the count to finish");
        self.shared.total.get().filter(|census| !census.is_zero()).ok_or_else(unready)?;
        if self.sampler.get().is_none() {
            _ = self.sampler.set(self.family().sampler(control)?.map(Urn::Sampler));
        }
        self.sampler.get().and_then(Option::as_ref).ok_or_else(unready)
    }

    /// Every placement's share of the solutions. `interim` sees the shares so far, if they take a search.
    pub fn heat(&self, control: &Control, interim: &(dyn Fn(Heat) + Sync)) -> Result<Heat> {
        self.shared.in_pool(|| heat(self.family(), control, interim))
    }

    /// Takes so many steps in slow motion. It starts afresh whenever the run reaches another number of pieces.
    pub fn step(&self, stepper: Option<Stepper>, steps: u32, control: &Control) -> Result<(Stepper, Move)> {
        self.shared.in_pool(|| {
            let reached = self.shared.trail().as_ref().map(|trail| trail.pieces);
            let pieces = reached.unwrap_or_else(|| Hunt::start(self.family(), None).pieces);
            let mut stepper = match stepper.filter(|stepper| stepper.pieces() == pieces) {
                Some(stepper) => stepper,
                None => Stepper::new(self.search(pieces)?, pieces),
            };
            for _ in 1..steps {
                control.check()?;
                stepper.step();
            }
            let made = stepper.step();
            Ok((stepper, made))
        })
    }

    /// The count as it stands: what is final if anything is, and otherwise the search so far.
    pub fn count(&self) -> Checkpoint {
        let mut job = self.shared.findings().clone();
        if job.counted.is_none() && job.hunt.is_none() {
            job.hunt = self.shared.trail().as_ref().map(Trail::hunt);
        }
        Checkpoint { problem: self.problem().clone(), job }
    }

    /// Saves the search as it stands, for `chequer resume` or the explorer to carry on.
    pub fn save(&self, path: &Path, existing: Existing) -> Result<()> {
        let hunt = self.shared.trail().as_ref().map(Trail::hunt);
        let job = Job { hunt, ..Job::new(Want::Classes, Method::Search) };
        CheckpointFile::create(path, existing, &Checkpoint { problem: self.problem().clone(), job }).map(drop)
    }

    fn trail(&self) -> Result<Trail> {
        self.shared.trail().clone().ok_or_else(|| Error::invalid("the search has not begun"))
    }

    /// A search like the running one, made once for each number of pieces.
    fn search(&self, pieces: Option<u32>) -> Result<Arc<dyn Search>> {
        let mut replay = self.replay.lock().unwrap_or_else(PoisonError::into_inner);
        let search = match replay.take() {
            Some((known, search)) if known == pieces => search,
            _ => self.family().search(pieces)?.into(),
        };
        *replay = Some((pieces, search.clone()));
        Ok(search)
    }
}
