//! Exactly uniform solutions: from the family's own sampler, from the counter, or by number from a finished search.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::Selection;
use super::bookmarks::Bookmarks;
use super::list::{Numbered, Take};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::sorting::distinct;
use crate::methods::Allowed;
use crate::model::SymmetryType;
use crate::plan::{self, Draws, Forecast, Sampler, Start};
use crate::puzzles::Family;
use crate::search::{Flow, Keep, Label, Search, Solution};

/// If none of this many draws is asymmetric, a search is the better way to those that are.
const TRIAL_DRAWS: usize = 20;

/// The most draws that one replay of a search serves.
const DRAWS_AT_ONCE: usize = 1 << 16;

/// A number that is different on every call.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// Draws solutions of one symmetry type or of all, with replacement and in batches, until `limit` are drawn or `take` breaks.
pub fn sample(
    family: &dyn Family,
    only: Option<SymmetryType>,
    seed: u64,
    limit: u64,
    allowed: &Allowed,
    control: &Control,
    take: Take,
) -> Result<()> {
    let Some(random) = RandomSolutions::fill(family, only, allowed, control)? else {
        return Ok(());
    };
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut drawn = 0;
    while drawn < limit {
        let solutions = random.draw(family, &mut rng, limit - drawn, control)?;
        let numbers = u128::from(drawn) + 1..;
        drawn += solutions.len() as u64;
        if take(numbers.zip(solutions).map(|(number, solution)| Numbered { number, solution }).collect())
            .is_break()
        {
            break;
        }
    }
    Ok(())
}

/// All of a problem's solutions, ready to be drawn.
pub enum RandomSolutions {
    Sampler(Box<dyn Sampler>),
    /// Draws from a sampler until one is asymmetric, which most are.
    Asymmetric(Box<dyn Sampler>),
    Searched {
        search: Arc<dyn Search>,
        bookmarks: Bookmarks,
        selection: Selection,
    },
}

impl RandomSolutions {
    /// `None` if there is no solution.
    pub fn fill(
        family: &dyn Family,
        only: Option<SymmetryType>,
        allowed: &Allowed,
        control: &Control,
    ) -> Result<Option<Self>> {
        let selection = Selection { symmetry: only, ..Selection::ALL };
        let listing = || plan::listing(family.instance(), selection.only(), allowed, control);
        let start = match selection.only() {
            Some(_) => listing()?,
            None => match plan::draws(family.instance(), None, allowed, control)? {
                Draws::NoSolution => None,
                Draws::Sampler(sampler) if only.is_none() => return Ok(Some(Self::Sampler(sampler))),
                Draws::Sampler(sampler) if draws_asymmetric(&*sampler, family, control)? => {
                    return Ok(Some(Self::Asymmetric(sampler)));
                }
                Draws::Sampler(_) => listing()?,
                Draws::Search(start) => Some(start),
            },
        };
        let Some(Start { search, mut state }) = start else { return Ok(None) };
        let mut bookmarks = Bookmarks::new(state.position.clone());
        let mut forecast = Forecast::new(&state.position);
        state.position.walk(&*search, Keep::Nothing, control, |position, result| {
            control.report(forecast.share_done(&*search, position, &result));
            bookmarks.pass(&result);
            Flow::Continue(())
        })?;
        let has_any = selection.count(&bookmarks.position().tally, family) > 0;
        Ok(has_any.then_some(Self::Searched { search, bookmarks, selection }))
    }

    /// At least one draw and at most `wanted`: as many as are best made together.
    pub fn draw(
        &self,
        family: &dyn Family,
        rng: &mut ChaCha8Rng,
        wanted: u64,
        control: &Control,
    ) -> Result<Vec<Solution>> {
        control.check()?;
        match self {
            Self::Sampler(sampler) => Ok(vec![drawn(&**sampler, family, rng, control)?]),
            Self::Asymmetric(sampler) => loop {
                let solution = drawn(&**sampler, family, rng, control)?;
                if solution.label.symmetry.order() == 1 {
                    return Ok(vec![solution]);
                }
                control.check()?;
            },
            &Self::Searched { ref search, ref bookmarks, selection } => {
                let total = selection.count(&bookmarks.position().tally, family);
                let numbers: Vec<u128> =
                    (0..wanted).take(DRAWS_AT_ONCE).map(|_| rng.random_range(1..=total)).collect();
                let sorted = distinct(numbers.iter().copied());
                let found = bookmarks.fetch(family, &**search, selection, sorted, control)?;
                let solution = |&number: &u128| {
                    found[found.partition_point(|found| found.number < number)].solution.clone()
                };
                Ok(numbers.iter().map(solution).collect())
            }
        }
    }
}

fn drawn(
    sampler: &dyn Sampler,
    family: &dyn Family,
    rng: &mut ChaCha8Rng,
    control: &Control,
) -> Result<Solution> {
    let (mut placements, tag) = sampler.draw(rng, control)?;
    placements.sort_unstable();
    let label = Label { symmetry: family.symmetry().stabiliser(&placements).symmetry_type(), tag };
    Ok(Solution { placements, label })
}

fn draws_asymmetric(sampler: &dyn Sampler, family: &dyn Family, control: &Control) -> Result<bool> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for _ in 0..TRIAL_DRAWS {
        if drawn(sampler, family, &mut rng, control)?.label.symmetry.order() == 1 {
            return Ok(true);
        }
    }
    Ok(false)
}
