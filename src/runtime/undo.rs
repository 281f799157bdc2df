//! Undoing and redoing, for a change of problem or for a move in a game.

/// The states before the present one, and those that were undone.
pub struct Undo<T> {
    earlier: Vec<T>,
    later: Vec<T>,
    /// The most earlier states that are kept.
    limit: usize,
}

impl<T> Undo<T> {
    pub fn new(limit: usize) -> Self {
        Self { earlier: Vec::new(), later: Vec::new(), limit }
    }

    pub fn is_empty(&self) -> bool {
        self.earlier.is_empty()
    }

    /// Notes the state that a new change leaves. What was undone can no longer be redone.
    pub fn record(&mut self, left: T) {
        self.forget_later();
        self.earlier.push(left);
        if self.earlier.len() > self.limit {
            self.earlier.remove(0);
        }
    }

    pub fn forget_later(&mut self) {
        self.later.clear();
    }

    /// The state to go back to from this one, if there is one.
    pub fn undo(&mut self, present: T) -> Option<T> {
        let earlier = self.earlier.pop()?;
        self.later.push(present);
        Some(earlier)
    }

    pub fn redo(&mut self, present: T) -> Option<T> {
        let later = self.later.pop()?;
        self.earlier.push(present);
        Some(later)
    }

    pub fn states_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.earlier.iter_mut().chain(&mut self.later)
    }
}

#[cfg(test)]
mod tests {
    use super::Undo;

    #[test]
    fn a_new_change_forgets_what_was_undone_and_the_oldest_state_goes_first() {
        let mut undo = Undo::new(2);
        for state in 1..=3 {
            undo.record(state);
        }
        assert_eq!([undo.undo(4), undo.undo(3), undo.undo(2)], [Some(3), Some(2), None]);
        assert_eq!(undo.redo(2), Some(3));
        undo.record(3);
        assert_eq!(undo.redo(9), None);
    }
}
