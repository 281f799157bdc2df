//! A set of cell indices with lazy deletion. Each had some property when it was added, and is dropped when it is
//! picked and found to have lost it.

use rand::RngExt;

use crate::methods::Dice;

pub struct LazySet {
    list: Vec<usize>,
    is_listed: Vec<bool>,
}

impl LazySet {
    pub fn new(cells: usize) -> Self {
        Self { list: Vec::new(), is_listed: vec![false; cells] }
    }

    pub fn add(&mut self, index: usize) {
        if !std::mem::replace(&mut self.is_listed[index], true) {
            self.list.push(index);
        }
    }

    pub fn pop(&mut self) -> Option<usize> {
        self.list.pop().inspect(|&index| self.is_listed[index] = false)
    }

    /// One at random, of those that still have the property.
    pub fn pick(&mut self, dice: &mut Dice, holds: impl Fn(usize) -> bool) -> Option<usize> {
        while !self.list.is_empty() {
            let at = dice.random_range(0..self.list.len() as u32) as usize;
            if holds(self.list[at]) {
                return Some(self.list[at]);
            }
            self.is_listed[self.list.swap_remove(at)] = false;
        }
        None
    }
}
