//! Exactly uniform solutions: from the family's own sampler, or by number from a finished search.

use std::hash::{BuildHasher, RandomState};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::bookmarks::Bookmarks;
use super::list::{Numbered, Take, hunt_for_solutions};
use super::{Hunt, Selection};
use crate::error::Result;
use crate::family::{Family, Sampler, Want};
use crate::search::{Control, Flow, Keep, Search, Solution};

/// The most draws that one replay of a search serves.
const DRAWS_AT_ONCE: usize = 1 << 16;

/// A number that is different on every call.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// Draws solutions with replacement, in batches, until `limit` are drawn or `take` breaks.
pub fn sample(family: &dyn Family, seed: u64, limit: u64, control: &Control, take: Take) -> Result<()> {
    let Some(urn) = Urn::fill(family, control)? else {
        return Ok(());
    };
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut drawn = 0;
    while drawn < limit {
        let solutions = urn.draw(family, &mut rng, limit - drawn, control)?;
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
pub enum Urn {
    Sampler(Box<dyn Sampler>),
    Searched { search: Box<dyn Search>, bookmarks: Bookmarks },
}

impl Urn {
    /// `None` if there is no solution.
    pub fn fill(family: &dyn Family, control: &Control) -> Result<Option<Self>> {
        if family.obstacle().is_some() {
            return Ok(None);
        }
        if let Some(sampler) = family.sampler(control)? {
            let none = family.count(Want::Total, control)?.is_some_and(|census| census.is_zero());
            return Ok((!none).then_some(Self::Sampler(sampler)));
        }
        let mut hunt = hunt_for_solutions(family, control)?;
        let mut bookmarks = Bookmarks::new(hunt.position.clone());
        hunt.pursue(family, |search, Hunt { position, .. }| {
            bookmarks = Bookmarks::new(position.clone());
            position.walk(search, Keep::Nothing, control, |position, harvest| {
                control.report(1.0 - position.share_left());
                bookmarks.pass(&harvest);
                Flow::Continue(())
            })
        })?;
        if hunt.position.tally.is_empty() {
            return Ok(None);
        }
        Ok(Some(Self::Searched { search: family.search(hunt.pieces)?, bookmarks }))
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
            Self::Sampler(sampler) => {
                let mut placements = sampler.draw(rng, control)?;
                placements.sort_unstable();
                let label = family.group().symmetry_type(&family.stabiliser(&placements)).into();
                Ok(vec![Solution { placements, label }])
            }
            Self::Searched { search, bookmarks } => {
                let total = Selection::ALL.count(&bookmarks.position().tally, family);
                let numbers: Vec<u128> =
                    (0..wanted).take(DRAWS_AT_ONCE).map(|_| rng.random_range(1..=total)).collect();
                let mut sorted = numbers.clone();
                sorted.sort_unstable();
                sorted.dedup();
                let found = bookmarks.fetch(family, &**search, Selection::ALL, sorted, control)?;
                let solution = |&number: &u128| {
                    found[found.partition_point(|found| found.number < number)].solution.clone()
                };
                Ok(numbers.iter().map(solution).collect())
            }
        }
    }
}
