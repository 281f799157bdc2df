//! Connected components, by union and find.

/// The numbers below a bound, in sets that grow by joining. A set is known by its least member.
pub struct Components {
    /// A lesser member of each number's set, or for the least itself.
    lesser: Vec<u32>,
}

impl Components {
    /// Each number in a set of its own.
    pub fn new(bound: usize) -> Self {
        Self { lesser: (0..bound as u32).collect() }
    }

    /// Puts these numbers, and all that they are with, in one set.
    pub fn join(&mut self, members: impl IntoIterator<Item = usize>) {
        members.into_iter().reduce(|one, other| {
            let one = self.least(one);
            let other = self.least(other);
            self.lesser[one.max(other)] = one.min(other) as u32;
            one.min(other)
        });
    }

    /// The least member of a number's set.
    pub fn least(&mut self, mut member: usize) -> usize {
        while self.lesser[member] as usize != member {
            self.lesser[member] = self.lesser[self.lesser[member] as usize];
            member = self.lesser[member] as usize;
        }
        member
    }
}
