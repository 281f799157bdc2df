//! Stepping through a list.

/// The place so many steps on from `at`, round and round a list of `count`.
pub fn cycled(at: usize, steps: i32, count: usize) -> usize {
    (at as i64 + i64::from(steps)).rem_euclid(count.max(1) as i64) as usize
}

/// The same, stopping at 0 and at `last`.
pub fn stepped(at: usize, steps: i32, last: usize) -> usize {
    at.min(last).saturating_add_signed(steps as isize).min(last)
}
