//! How pasted terms compare with a sequence's own.

use super::terms::PastedTerms;

/// How far before the table's first n a list may start. The OEIS starts most at 0 or 1.
const MAX_EARLY: i64 = 8;
/// How far after it a list may start, as a part from the middle of the sequence does.
const MAX_LATE: i64 = 100;

/// Pasted terms laid beside counted ones.
pub struct Comparison<'a> {
    pub agreements: usize,
    pub first_difference: Option<u32>,
    pasted: &'a PastedTerms,
    /// The n at which the pasted terms' place 0 lies.
    shift: i64,
}

impl<'a> Comparison<'a> {
    /// A list is laid where most of it agrees and, among equals, nearest to the first counted term.
    pub fn of<'b>(pasted: &'a PastedTerms, counted: impl Iterator<Item = (u32, &'b str)> + Clone) -> Self {
        let laid = |shift: i64| {
            let mut comparison = Self { agreements: 0, first_difference: None, pasted, shift };
            for (n, term) in counted.clone() {
                match comparison.at(n) {
                    Some(pasted) if pasted == term => comparison.agreements += 1,
                    Some(_) => _ = comparison.first_difference.get_or_insert(n),
                    None => {}
                }
            }
            comparison
        };
        if pasted.is_numbered {
            return laid(0);
        }
        let first = counted.clone().next().map_or(1, |(n, _)| i64::from(n));
        let level = first - laid(0).start();
        let shifts = level - MAX_EARLY..=level + MAX_LATE;
        laid(shifts.max_by_key(|&shift| (laid(shift).agreements, -(shift - level).abs())).unwrap_or(level))
    }

    /// The n of the first pasted term.
    pub fn start(&self) -> i64 {
        self.shift + self.pasted.terms.keys().next().unwrap_or(&0)
    }

    /// The n after that of the last pasted term.
    pub fn end(&self) -> i64 {
        self.shift + self.pasted.terms.keys().next_back().unwrap_or(&0) + 1
    }

    /// How many pasted terms are not seen to agree.
    pub fn unconfirmed(&self) -> usize {
        self.pasted.terms.len() - self.agreements
    }

    /// The pasted term that lies beside this n.
    pub fn at(&self, n: u32) -> Option<&'a str> {
        self.pasted.terms.get(&(i64::from(n) - self.shift)).map(String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_are_laid_where_they_fit_and_b_files_where_they_say() {
        let counted = ["1", "2", "3", "5", "8", "13", "21", "34", "55", "89", "144", "233"];
        for (text, start, agreements, difference) in [
            ("1, 2, 3, 5, 8, ...", 1, 5, None),
            ("[1,1,2,3,6,8]", 0, 4, Some(4)),
            ("5\r\n8\r\n13\r\n21", 4, 4, None),
            ("144, 233, 377", 11, 2, None),
            ("-, 2, -, 5", 2, 2, None),
            ("# A000045\n0 0\n1 1\n2 1\n3 2\n", 0, 1, Some(2)),
            ("1 1\n2 2\n5 8\n6 14", 1, 3, Some(6)),
            ("7 7", 1, 0, Some(1)),
        ] {
            let pasted = PastedTerms::read(text).unwrap();
            let found = Comparison::of(&pasted, (1..).zip(counted));
            assert_eq!(
                (found.start(), found.agreements, found.first_difference),
                (start, agreements, difference),
                "{text}"
            );
        }
    }
}
