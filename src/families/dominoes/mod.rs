//! Tilings by dominoes.
//!
//! Totals come from a [`formula`] or from [`kasteleyn`]'s determinant, and on a plane board the classes from the
//! same determinant on a [`quotient`] of it. The inverse of that matrix gives the [`sampling`] and the
//! [`shares`]. The [`search`] visits tilings, and [`tilings`] offers all these as a family.

mod aztec;
mod determinant;
mod formula;
mod graph;
mod kasteleyn;
mod matchings;
mod obstacle;
mod quotient;
mod recount;
mod region;
mod sampling;
mod search;
mod shares;
mod surface;
#[cfg(test)]
mod tests;
mod tilings;
mod written;

use crate::error::Result;
use crate::files::Files;
use crate::phrase::{Amount, BoardFrom, Built, FIXED, GAPS, Kind, Phrase, Takes, Word};
use crate::seams::{FAULT_FREE, Seams, TATAMI};
use matchings::{Matchings, Rules};

static WITH: Word = Word { spellings: &["with"], takes: Takes::Tiles };

pub static KIND: Kind = Kind {
    verbs: &["dominoes", "domino", "dominos", "dimer", "dimers"],
    extension: None,
    noun: "dominoes",
    help: "tilings by dominoes",
    takes_k: false,
    optimum: None,
    fix_optimum: None,
    argument: None,
    board: BoardFrom::Phrase,
    words: &[&WITH, &GAPS, &FIXED, &FAULT_FREE, &TATAMI],
    build,
};

fn build(phrase: &Phrase, _: &mut Files) -> Result<Built> {
    let setting = phrase.setting()?;
    let board = setting.board()?;
    let pins = setting.tiles(&WITH, &board)?;
    let gaps = setting.amount(&GAPS).unwrap_or(Amount::exactly(0));
    let rules = Rules { gaps, is_fixed: setting.has(&FIXED), seams: Seams::of(setting, &board)? };
    let mut dominoes = tilings::Dominoes::new(board, pins)?;
    dominoes.shows_floating_point = phrase.shows_floating_point;
    Ok(if rules == Rules::PLAIN { Built::of(dominoes) } else { Built::of(Matchings::new(dominoes, rules)) })
}
