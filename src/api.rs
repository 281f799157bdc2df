//! What a program can do with a [`Problem`]: count it, and go through its solutions.

use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::base::control::Control;
use crate::base::error::Error;
use crate::formats::pictures::diagram;
use crate::methods::Allowed;
use crate::model::SymmetryType;
use crate::phrase::Problem;
use crate::plan::{Start, Want, listing};
use crate::puzzles::Notation;
use crate::runtime::{Job, Pool, Selection};
use crate::search::{self, Census, Flow, Keep, Search, Walk};

/// The exact and final count of a problem.
///
/// Dominoes tile 3x2 in three ways. The first two are mirror images, so there are two classes:
///
/// ```text
/// ┌───┬───────┐   ┌───────┬───┐   ┌───┬───┬───┐
/// │   ├───────┤   ├───────┤   │   │   │   │   │
/// └───┴───────┘   └───────┴───┘   └───┴───┴───┘
/// ```
///
/// ```
/// let count = chequer::Problem::parse("dominoes 3x2")?.count()?;
/// assert_eq!((count.total(), count.classes()), (&3u32.into(), Some(2u32.into())));
/// # Ok::<(), chequer::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    census: Census,
    group: u32,
    pieces: Option<u32>,
    optimum: Option<u32>,
}

/// One solution. It prints on one line, as `a1 b4 d3` or `a1-a2 b1-b2`.
///
/// ```
/// let problem = chequer::Problem::parse("pack L3:2 3x2 with L3:a1-a2-b1")?;
/// let solution = problem.solutions().next().expect("there is one")?;
/// assert_eq!(solution.to_string(), "L3:a1-a2-b1 L3:b2-c1-c2");
/// assert_eq!(solution.diagram().trim(), "
///   ┌───┬───────┐
/// 2 │   │    L3 │
///   │   └───┐   │
/// 1 │ L3    │   │
///   └───────┴───┘
///     a   b   c".trim());
/// # Ok::<(), chequer::Error>(())
/// ```
#[derive(Clone)]
pub struct Solution {
    problem: Problem,
    solution: search::Solution,
}

/// An iterator over solutions, which searches only as far as it is asked to. It ends after an error.
pub struct Solutions {
    problem: Problem,
    selection: Selection,
    stage: Stage,
    found: std::vec::IntoIter<search::Solution>,
}

enum Stage {
    NotBegun,
    Searching { pool: Pool, search: Arc<dyn Search>, walk: Box<Walk> },
    Over,
}

impl Problem {
    /// Counts the solutions and their symmetry classes, on every core.
    ///
    /// # Errors
    ///
    /// If the problem is past a stated limit.
    pub fn count(&self) -> Result<Count, Error> {
        self.counted(Want::Classes)
    }

    /// Counts the solutions alone, which can be much quicker.
    ///
    /// # Errors
    ///
    /// If the problem is past a stated limit.
    pub fn total(&self) -> Result<BigUint, Error> {
        self.counted(Want::Total).map(|count| count.census.all.total)
    }

    /// One solution of each symmetry class, in the order of `chequer list`.
    pub fn representatives(&self) -> Solutions {
        self.select(Selection::default())
    }

    /// Every solution, in the order of `chequer list --all`.
    pub fn solutions(&self) -> Solutions {
        self.select(Selection::ALL)
    }

    fn counted(&self, want: Want) -> Result<Count, Error> {
        let mut job = Job::new(want, Allowed::ALL);
        Pool::new(None)?.run(|| job.advance(self.family(), &Control::default(), &drop))?;
        let census = job.answer(self.family())?.census.ok_or(Error::Stopped)?;
        let [pieces, optimum] = self.family().pieces_and_optimum(&census);
        Ok(Count { census, group: self.family().group().order(), pieces, optimum })
    }

    fn select(&self, selection: Selection) -> Solutions {
        Solutions { problem: self.clone(), selection, stage: Stage::NotBegun, found: Vec::new().into_iter() }
    }
}

impl Count {
    /// The number of chess pieces: the one asked for, or the proved optimum.
    pub fn pieces(&self) -> Option<u32> {
        self.pieces
    }

    /// The fewest or the most of something, if the problem asks for that and has a solution.
    pub fn optimum(&self) -> Option<u32> {
        self.optimum
    }

    /// The order of the problem's symmetry group.
    pub fn group_order(&self) -> u32 {
        self.group
    }

    /// The number of solutions.
    pub fn total(&self) -> &BigUint {
        &self.census.all.total
    }

    /// The number of symmetry classes, unless the problem is too large for them.
    pub fn classes(&self) -> Option<BigUint> {
        self.census.all.classes()
    }

    /// The number of classes of each type that has any; nothing if the classes are not known.
    pub fn symmetry(&self) -> impl Iterator<Item = (SymmetryType, &BigUint)> {
        self.census.all.types.iter().flatten().map(|(&symmetry, classes)| (symmetry, classes))
    }
}

impl Solution {
    /// What leaves the solution unchanged.
    pub fn symmetry(&self) -> SymmetryType {
        self.solution.label.symmetry
    }

    /// The solution drawn in text, for people to read.
    pub fn diagram(&self) -> String {
        diagram(&self.problem.family().picture(&self.solution.placements))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problem.family().write(Notation::Line, &self.solution.placements))
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solution").field(&self.to_string()).finish()
    }
}

impl Solutions {
    /// Searches on to the next slice that has solutions. None are found only at the end.
    fn search_on(&mut self) -> Result<Vec<search::Solution>, Error> {
        let (family, control) = (self.problem.family(), Control::default());
        if matches!(self.stage, Stage::NotBegun) {
            let pool = Pool::new(None)?;
            self.stage = match pool.run(|| listing(family.instance(), None, Allowed::ALL, &control))? {
                Some(Start { search, state, .. }) => {
                    Stage::Searching { pool, search, walk: Walk::new(state.position, Keep::All).into() }
                }
                None => Stage::Over,
            };
        }
        let (mut found, selection) = (Vec::new(), self.selection);
        if let Stage::Searching { pool, search, walk } = &mut self.stage {
            pool.run(|| {
                walk.run(&**search, &control, &mut |_, result| {
                    found.extend(
                        result.solutions.into_iter().flat_map(|class| selection.members(class, family)),
                    );
                    if found.is_empty() { Flow::Continue(()) } else { Flow::Break(()) }
                })
            })?;
        }
        Ok(found)
    }
}

impl Iterator for Solutions {
    type Item = Result<Solution, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.found.len() == 0 {
            match self.search_on() {
                Ok(found) => self.found = found.into_iter(),
                Err(error) => {
                    self.stage = Stage::Over;
                    return Some(Err(error));
                }
            }
        }
        self.found.next().map(|solution| Ok(Solution { problem: self.problem.clone(), solution }))
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("problem", &self.problem).finish_non_exhaustive()
    }
}
