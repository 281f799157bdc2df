//! Sums as clauses.
//!
//! A sum is counted in unary, up a tree whose leaves are its terms: the i-th digit of a node holds just if at least
//! i of the terms below it do. No digit past the sum's bound is made. Small nodes are added directly (the totalizer
//! of Bailleux and Boufkhad) and large ones by Batcher's odd-even merge, so n terms up to k take O(n log² k) clauses.

use super::program::{Program, Sum, Weighted};
use crate::base::sorting::Arrange;
use crate::model::{Literal, Logic};

/// The most digits in the shorter of two numbers that are added directly. At 16 a merge takes as many clauses.
const MAX_DIRECT: usize = 16;

/// "At most one" is said pair by pair within groups of this size, which makes about four clauses for each term.
const GROUP: usize = 6;

impl Program {
    pub fn add_sum(&mut self, Sum { mut terms, least, most }: Sum) {
        if most == Some(1) && terms.iter().all(|term| term.weight == 1) {
            let literals: Vec<Literal> = terms.iter().map(|term| term.variable).collect();
            self.at_most_one(&literals);
            self.clauses.extend((least == 1).then_some(literals));
            return;
        }
        let digits = self.count(&mut terms, most.map_or(least, |most| most + 1) as usize, 0);
        if least > 0 {
            self.require_any(digits.get(least as usize - 1).copied().into_iter().collect());
        }
        self.clauses.extend(most.and_then(|most| digits.get(most as usize)).map(|&too_many| vec![-too_many]));
    }

    fn at_most_one(&mut self, literals: &[Literal]) {
        for group in literals.chunks(GROUP) {
            for (at, &one) in group.iter().enumerate() {
                self.clauses.extend(group[..at].iter().map(|&other| vec![-other, -one]));
            }
        }
        if literals.len() > GROUP {
            let groups: Vec<Literal> = literals.chunks(GROUP).map(|group| self.any(group.to_vec())).collect();
            self.at_most_one(&groups);
        }
    }

    /// The first digits of a sum. The terms are halved by files and by ranks in turn, so that each node counts the
    /// pieces in a compact region, which is what a solver can learn about.
    pub fn count(&mut self, terms: &mut [Weighted], digits: usize, depth: usize) -> Vec<Literal> {
        if let [term] = terms {
            return vec![term.variable; digits.min(term.weight as usize)];
        }
        terms.arrange_by_key(|term| term.places[depth % 2]);
        let (left, right) = terms.split_at_mut(terms.len() / 2);
        let [left, right] = [left, right].map(|half| self.count(half, digits, depth + 1));
        self.add(&left, &right, digits)
    }

    /// The first digits of the sum of two numbers, which have no more than that themselves.
    fn add(&mut self, left: &[Literal], right: &[Literal], digits: usize) -> Vec<Literal> {
        let digits = digits.min(left.len() + right.len());
        if left.len().min(right.len()) <= MAX_DIRECT {
            return self.add_directly(left, right, digits);
        }
        // The sums of the halves rounded up and of those rounded down differ by 0, 1 or 2, so when their digits
        // are interleaved only one pair of neighbours can be out of order.
        let [up, down] = [0, 1].map(|skipped| {
            let [left, right] =
                [left, right].map(|number| Vec::from_iter(number.iter().copied().skip(skipped).step_by(2)));
            self.add(&left, &right, digits / 2 + 1 - skipped)
        });
        let mut sum = vec![up[0]];
        for at in 0..digits / 2 {
            let pair: Vec<Literal> = up.get(at + 1).into_iter().chain(down.get(at)).copied().collect();
            sum.push(self.any(pair.clone()));
            if sum.len() < digits {
                sum.push(-self.any(pair.iter().map(|&digit| -digit).collect()));
            }
        }
        sum
    }

    fn add_directly(&mut self, left: &[Literal], right: &[Literal], digits: usize) -> Vec<Literal> {
        let sum: Vec<Literal> = (0..digits).map(|_| self.variable()).collect();
        // No literal is needed to say that a number is at least 0, or at most all its digits.
        let under = |number: &[Literal], value: usize| value.checked_sub(1).map(|digit| -number[digit]);
        let over = |number: &[Literal], value: usize| number.get(value).copied();
        for (a, b) in (0..=left.len()).flat_map(|a| (0..=right.len()).map(move |b| (a, b))) {
            if (1..=digits).contains(&(a + b)) {
                self.clauses.push(
                    [under(left, a), under(right, b), Some(sum[a + b - 1])].into_iter().flatten().collect(),
                );
            }
            if a + b < digits {
                self.clauses
                    .push([over(left, a), over(right, b), Some(-sum[a + b])].into_iter().flatten().collect());
            }
        }
        sum
    }
}
