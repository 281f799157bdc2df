//! Arrangements as the literature writes them. The chess ones are from G. P. Jelliss, Chess-Piece
//! Arrangement Problems, part 3, The Games and Puzzles Journal 38 (2005), or correct a figure there.

use std::collections::BTreeSet;

use super::problem;
use crate::puzzles::{Notation, Outcome};

const SPANNING_QUEENS: &str = "104603 136002 140502 140520 160025 160304 201405 201605 205104 206104 241005 \
                               250014 250630 260015 261005 306104 261040";

/// The standard form of an arrangement that solves the problem.
fn standard_form(phrase: &str, text: &str) -> String {
    let problem = problem(phrase, &[]).unwrap();
    let family = problem.family();
    match family.check(text).unwrap().outcome {
        Outcome::Solves { placements, .. } => {
            family.write(Notation::Line, &family.standard_form(Notation::Line, &placements))
        }
        Outcome::Fails(faults) => panic!("{phrase}: {text}: {faults:?}"),
    }
}

#[test]
fn every_notation_checks() {
    for (phrase, text, pieces) in [
        ("span queen 5x5", "a1b4d3", 3),
        ("span queen 5x5", "a1c4e3", 3),
        ("span wazir 8x8", "26,48,15,37,26,48,15,37", 16),
        ("dominate wazir 8x8", "25,2578,5,123,678,4,1247,47", 20),
        ("mixed wazir 8x8", "36,18,45,27,27,45,18,36", 16),
        ("mixed wazir 8x8", "36,18,45,27,5,138,6,247", 16),
        ("dominate wazir 8x8 target dark", "4,17,6,3,8,15,0,37", 10),
        ("span 20 fers 8x8", "27,2457,0,1368,1368,0,2457,27", 20),
        ("span fers 8x8", "25,2578,0,147,147,0,2578,25", 18),
        ("dominate fers 8x8", "bcfg2367", 16),
        ("dominate knight 8x8 torus", "a23,c58,e67,g14", 8),
    ] {
        assert_eq!(standard_form(phrase, text).split(' ').count(), pieces, "{phrase}: {text}");
    }
}

#[test]
fn the_seventeen_spans_of_queens_are_different_classes() {
    let classes: BTreeSet<String> =
        SPANNING_QUEENS.split(' ').map(|digits| standard_form("span queen 6x6", digits)).collect();
    assert_eq!(classes.len(), 17);
}

#[test]
fn the_endless_chain_checks_as_a_grid_of_letters() {
    let beside_its_chain = "\
        AAAAKKKK  ····┌──┐
        CEEEEECL  ···┌┘··│
        CDDDDHCL  ···└┐··│
        CBBBBHCL  ·┌──┘··│
        CDDDDHCL  ·└┐····│
        NNNNNNIJ  ┌─┘····│
        MMMMMGIJ  │··┌─┐┌┘
        FFFFFGIJ  └──┘·└┘·";
    let letters: Vec<&str> = beside_its_chain.lines().map(|line| &line.trim()[..8]).collect();
    let form = standard_form("endless-chain", beside_its_chain);
    assert_eq!(form.split(' ').count(), 18);
    assert_eq!(standard_form("endless-chain", &letters.join("\n")), form);
}
