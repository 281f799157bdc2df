//! The special methods for tilings. `docs/methods.md` says how each works, and what it is worth.

pub mod blocks;
pub mod dominoes;
pub mod packer;

use crate::methods::{MethodName, Name, Role};

pub static DETERMINANT: MethodName = MethodName::new(
    "determinant",
    Role::Counter,
    "Kasteleyn's determinant for dominoes, and its product formulas",
);
pub static DOMINO_SEARCH: MethodName =
    MethodName::new("domino-search", Role::Search, "a search for dominoes that never reaches a dead end");
pub static PACKER: MethodName = MethodName::new("packer", Role::Search, "the search for packings");
pub static BLOCKS: MethodName =
    MethodName::new("blocks", Role::Finder, "tiling a large rectangle with tilings of small ones");
pub static DOMINO_RECOUNT: MethodName =
    MethodName::new("domino-recount", Role::Counter, "an independent count of dominoes, for --verify")
        .for_recounts();

pub static METHODS: [Name; 5] = [&DETERMINANT, &DOMINO_SEARCH, &PACKER, &BLOCKS, &DOMINO_RECOUNT];
