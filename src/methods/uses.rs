//! The occurrence lists of a system: for each choice, the constraints that it appears in.

use std::ops::Index;

use crate::model::{Constraint, Term};

/// One appearance of a choice: the constraint, and the value of the choice's term there.
#[derive(Clone, Copy, Default)]
pub struct Use {
    pub constraint: u32,
    pub value: u32,
}

/// All the lists in one array (compressed sparse rows). Indexing by a choice gives its list.
pub struct Uses {
    all: Vec<Use>,
    /// Where each choice's uses start, and where the last one's end.
    starts: Vec<u32>,
}

impl Uses {
    pub fn of(choices: usize, constraints: &[Constraint]) -> Self {
        // A counting sort. The running totals say where each list ends, and filling it backwards leaves its start.
        let mut starts = vec![0; choices + 1];
        for choice in constraints.iter().flat_map(Constraint::choices) {
            starts[choice] += 1;
        }
        for choice in 0..choices {
            starts[choice + 1] += starts[choice];
        }
        let mut all = vec![Use::default(); starts[choices] as usize];
        for (at, constraint) in constraints.iter().enumerate().rev() {
            for &Term { choice, value } in &constraint.terms {
                starts[choice as usize] -= 1;
                all[starts[choice as usize] as usize] = Use { constraint: at as u32, value };
            }
        }
        Self { all, starts }
    }

    /// The number of terms in all.
    pub fn len(&self) -> usize {
        self.all.len()
    }
}

impl Index<u32> for Uses {
    type Output = [Use];

    #[inline(always)]
    fn index(&self, choice: u32) -> &[Use] {
        &self.all[self.starts[choice as usize] as usize..self.starts[choice as usize + 1] as usize]
    }
}
