//! Indices of cells that had some property when they were added. Those that have lost it go when they are met.

use rand::RngExt;

use crate::methods::Dice;

pub struct Suspects {
    list: Vec<usize>,
    is_listed: Vec<bool>,
}

impl Suspects {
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
