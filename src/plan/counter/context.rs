//! What all the pieces of one count share.

use std::cell::RefCell;

use crate::methods::{Allowed, Budget, Name};

pub struct Context<'a> {
    pub budget: Budget<'a>,
    pub allowed: &'a Allowed,
    used: RefCell<Vec<Name>>,
}

impl<'a> Context<'a> {
    pub fn new(budget: Budget<'a>, allowed: &'a Allowed) -> Self {
        Self { budget, allowed, used: RefCell::default() }
    }

    /// Notes that a figure came from this method.
    pub fn note(&self, name: Name) {
        if !self.used.borrow().contains(&name) {
            self.used.borrow_mut().push(name);
        }
    }

    pub fn used(&self) -> Vec<Name> {
        self.used.borrow().clone()
    }

    /// Forgets all but the first so many of the methods that were noted.
    pub fn keep_used(&self, count: usize) {
        self.used.borrow_mut().truncate(count);
    }
}
