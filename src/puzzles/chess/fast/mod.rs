//! The special methods for chess pieces. `docs/methods.md` says how each works, and what it is worth.

pub mod annealer;
pub mod army_search;
pub mod finders;
pub mod recount;
pub mod rooks;
pub mod search;
pub mod staircases;

use crate::methods::{MethodName, Name, Role};

pub static N_QUEENS: MethodName =
    MethodName::new("n-queens", Role::Search, "the search for n queens on n by n");
pub static QUEEN_LINES: MethodName =
    MethodName::new("queen-lines", Role::Search, "the search for queens' coverings, by their empty lines");
pub static ONE_KIND: MethodName =
    MethodName::new("chess-search", Role::Search, "the search for one kind of piece");
pub static ARMY: MethodName =
    MethodName::new("army-search", Role::Search, "the search for any chess problem");
pub static ROOKS: MethodName =
    MethodName::new("rooks", Role::Counter, "closed forms for rooks on a rectangle");
pub static STAIRCASES: MethodName =
    MethodName::new("staircases", Role::Counter, "a recurrence for bishops and rooks whose lines nest");
pub static RIDERS: MethodName =
    MethodName::new("riders", Role::Finder, "local search for riders on a large board");
pub static SWAPS: MethodName =
    MethodName::new("swaps", Role::Finder, "local search for one rider in each line");
pub static ANNEALER: MethodName =
    MethodName::new("annealer", Role::Finder, "simulated annealing for an army");
pub static ONE_KIND_RECOUNT: MethodName = MethodName::new(
    "chess-recount",
    Role::Search,
    "the search for one kind of piece without symmetry, for --verify",
)
.for_recounts();
pub static ARMY_RECOUNT: MethodName = MethodName::new(
    "army-recount",
    Role::Counter,
    "a plain count of armies that block each other, for --verify",
)
.for_recounts();

pub static METHODS: [Name; 11] = [
    &N_QUEENS,
    &QUEEN_LINES,
    &ONE_KIND,
    &ARMY,
    &ROOKS,
    &STAIRCASES,
    &RIDERS,
    &SWAPS,
    &ANNEALER,
    &ONE_KIND_RECOUNT,
    &ARMY_RECOUNT,
];
