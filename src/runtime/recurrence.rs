//! The linear recurrence of a strip's totals, and its proof.
//!
//! Cut a long strip across. A solution is a left part and a right part that agree on the frontier's state there, so
//! with S states the matrix of the totals a(i + j), for i and j far enough from the ends, has rank at most S. The totals
//! then obey some recurrence that starts after B terms, where B is S and the length of those ends. If one that
//! starts after L terms fits the first L + B, the two agree for ever.

use num_bigint::BigUint;

use super::Job;
use crate::base::arithmetic::{Recurrence, likely_length};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::geometry::Cell;
use crate::methods::frontier::states_at_a_cut;
use crate::methods::{Allowed, Halt};
use crate::phrase::{Problem, Strip, instantiate};
use crate::plan::Want;

/// The most terms that are counted for a proof, and past the horizon to find a recurrence that cannot be proved.
const MAX_PROVING_TERMS: usize = 5_000;
const MAX_GUESSING_TERMS: usize = 600;

/// A recurrence that is not proved must fit this many terms more than settle it.
const CONFIRMING_TERMS: usize = 40;

/// The strip that is swept for the bound is this many times as long as any rule or named cell reaches. Its first
/// and last fifths then hold all that the ends affect, so the three between are like the middle of any longer strip.
const REACHES: u64 = 10;

pub struct Found {
    pub recurrence: Recurrence,
    /// How many terms it fits.
    pub terms: usize,
    /// B, if there is one.
    pub bound: Option<usize>,
}

impl Found {
    pub fn is_proved(&self) -> bool {
        self.bound.is_some_and(|bound| self.terms >= self.recurrence.terms.len() + bound)
    }
}

/// `guessed` sees the recurrence if it is plain well before it is proved.
pub fn recurrence(template: &str, control: &Control, guessed: &dyn Fn(Found)) -> Result<Found> {
    let bound = match Strip::of(template)?.map(|strip| bound(&strip, control)) {
        None | Some(Err(Halt::Declined(_))) => None,
        Some(bound) => Some(bound?),
    };
    let provable = bound.filter(|&bound| bound < MAX_PROVING_TERMS);
    let horizon = horizon(template)?;
    if provable.is_none() && horizon > MAX_PROVING_TERMS {
        return Err(Error::TooLarge(format!(
            "a number in the problem may have no effect until n = {horizon}, which is past the limit of {MAX_PROVING_TERMS} terms; use smaller numbers"
        )));
    }
    let most_terms = if provable.is_some() { 2 * MAX_PROVING_TERMS } else { horizon + MAX_GUESSING_TERMS };
    let offset = first_n(template, horizon);
    let (mut terms, mut wanted, mut has_guessed) = (Vec::new(), 8, false);
    loop {
        while terms.len() < wanted {
            terms.push(total(template, (offset + terms.len()) as u32, control)?);
        }
        let length = likely_length(&terms);
        let to_guess = horizon.max(2 * length) + CONFIRMING_TERMS;
        let to_prove = provable.map(|bound| length + bound.max(length + 1));
        let is_guessed = terms.len() >= to_guess;
        let is_over = to_prove.map_or(is_guessed, |to_prove| terms.len() >= to_prove);
        if (is_over || (is_guessed && !has_guessed))
            && let Some(recurrence) = Recurrence::of(&terms)
        {
            let found = Found { recurrence: Recurrence { offset, ..recurrence }, terms: terms.len(), bound };
            if is_over {
                return Ok(found);
            }
            guessed(found);
            has_guessed = true;
        }
        if terms.len() >= most_terms {
            return Err(Error::TooLarge(format!(
                "no recurrence was found within the limit of {} terms, though one of a higher order may exist",
                terms.len()
            )));
        }
        wanted = to_prove.unwrap_or(to_guess).clamp(terms.len() + 1, terms.len() + terms.len() / 4 + 1);
    }
}

/// An n well past the one at which each number in the phrase first matters. Until then the totals can follow a false
/// pattern: those of `pack I2:0..50 2xn` are Fibonacci numbers up to n = 50.
fn horizon(template: &str) -> Result<usize> {
    let mut largest = numbers_in(template).into_iter().max().unwrap_or(0);
    // The pieces in a file, and the room that all the copies take, are not among the phrase's numbers.
    let roomy = largest.clamp(100, MAX_PROVING_TERMS);
    if let Ok((problem, _)) = Problem::in_sequence(&instantiate(template, roomy as u32)?) {
        let reach = problem.family().facts().reach.map_or(0, |reach| reach as usize);
        // A family such as `bars` reaches as far as the strip is long, however long that is.
        let longer = Problem::in_sequence(&instantiate(template, roomy as u32 + 1)?);
        if longer.is_ok_and(|(longer, _)| longer.family().facts().reach == problem.family().facts().reach) {
            largest = largest.max(reach);
        }
    }
    Ok(largest.saturating_mul(2))
}

/// Each number in a phrase, and the place of each file that it names, as in `cv1`.
fn numbers_in(template: &str) -> Vec<usize> {
    let mut numbers = Vec::new();
    for word in template.split_whitespace().filter(|word| !word.replace("..", "").contains(['.', '/'])) {
        for digits in word.split(|c: char| !c.is_ascii_digit()) {
            numbers.extend(digits.parse::<usize>());
        }
        for name in word.split(|c: char| !c.is_ascii_alphanumeric()) {
            if !name.ends_with('n')
                && let Ok(cell) = name.parse::<Cell>()
            {
                numbers.push(cell.file as usize);
            }
        }
    }
    numbers
}

/// The first n at which the phrase makes sense: `dominoes 3xn without b2` has no b2 before n = 2. If there is none up
/// to the horizon, it is 0, and counting that term gives the reason.
fn first_n(template: &str, horizon: usize) -> usize {
    let makes_sense = |&n: &usize| {
        let problem = instantiate(template, n as u32).and_then(|phrase| Problem::in_sequence(&phrase));
        !matches!(problem, Err(Error::Invalid(_)))
    };
    (0..=horizon.min(MAX_PROVING_TERMS) + 1).find(makes_sense).unwrap_or(0)
}

fn total(template: &str, n: u32, control: &Control) -> Result<BigUint> {
    let at_n = |error| match error {
        Error::Invalid(cause) => Error::Invalid(format!("at n = {n}: {cause}")),
        Error::TooLarge(cause) => Error::TooLarge(format!("at n = {n}: {cause}")),
        other => other,
    };
    let (problem, has_no_cells) = Problem::in_sequence(&instantiate(template, n)?).map_err(at_n)?;
    if has_no_cells {
        return Ok(u32::from(!problem.family().facts().needs_something).into());
    }
    let mut job = Job::new(Want::Total, Allowed::ALL);
    job.advance(problem.family(), control, &drop).map_err(at_n)?;
    Ok(job.progress.census(problem.family().instance()).all.total)
}

fn bound(strip: &Strip, control: &Control) -> Result<usize, Halt> {
    let unbounded = || Halt::Declined("a rule reaches all along the strip".into());
    let first = strip.of_length(2 * (strip.width + u64::from(strip.margin)) + 100)?;
    let reach = first.family().facts().reach.ok_or_else(unbounded)?;
    let length = REACHES * (u64::from(reach) + u64::from(strip.margin));
    // A family such as `bars` has longer pieces on a longer strip, and a shorter strip may lack some.
    let length = length.max(strip.width);
    let mut states = 0;
    for length in length..=length + u64::from(strip.is_chequered) {
        let problem = strip.of_length(length)?;
        if problem.family().facts().reach != Some(reach) {
            return Err(unbounded());
        }
        states = states.max(states_at_a_cut(
            problem.family().instance().model(None)?,
            problem.family().size(),
            strip.axis,
            control,
        )?);
    }
    // Where colours matter, the even and the odd terms each have such a recurrence in every other term.
    let bound = states.saturating_add(length + 1).saturating_mul(if strip.is_chequered { 4 } else { 1 });
    Ok(usize::try_from(bound).unwrap_or(usize::MAX))
}
