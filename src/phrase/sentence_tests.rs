//! Problems in plain English.

use super::Problem;

const SENTENCES: &str = "
cover knight 9x9 | the fewest knights that occupy or attack every cell of 9x9
cover 1 queen 3x3 | one queen that occupies or attacks every cell of 3x3
span 2..5 fers 4x4 torus | 2 to 5 ferses that occupy or attack every cell of the 4x4 torus, with no piece attacked
dominate wazir 8x8 target dark | the fewest wazirs that attack the dark cells of 8x8, occupied or not
cover 4 queen 8x8 gaps fewest | 4 queens that occupy or attack as much as possible of 8x8
cover queen 8x8 gaps 2 on diagonal with d4 | the fewest queens that occupy or attack all but 2 cells of 8x8, with pieces only on the diagonal and one piece given
unguard queen 8x8 | the most queens on 8x8, with no piece attacked
unguard queen:9+wall 8x8 | 9 queens and one wall on 8x8, with no piece attacked
unguard queen vs queen 5x5 | the most white queens and the most black queens on 5x5, with equally many on each side and neither side attacking the other
cover king:any+bishop@dark 4x4 | the fewest pieces (any number of kings and one bishop on dark cells) that occupy or attack every cell of 4x4
place king 6x6 guarded 0..1 | the most kings on 6x6, with each piece attacked by at most one other
dominoes 8x8 without a1,h8 | the tilings of 8x8 without a1 and h8 by dominoes
dominoes aztec:3 gaps any tatami | the tilings of the Aztec diamond of order 3 by dominoes, with any number of cells left empty and no four tiles meeting at a point
pack pentominoes 10x9 one-sided | the tilings of 10x9 by the 18 pentominoes, with no piece flipped over
pack tetrominoes:2+L3:any 8x8 | the tilings of 8x8 by 2 copies of each tetromino and any number of copies of L3
pack squares:fewest 13x11 | the tilings of 13x11 by the fewest squares
pack 5 squares:any 5x4 | the tilings of 5x4 by any number of squares, with 5 pieces in all
pack S4:most 8x8 | the tilings of 8x8 by the most copies of S4, with any number of cells left empty
calendar without dec,29 | the tilings of the board except dec and 29 by the 8 pieces
endless-chain | the tilings of 8x8 by the 18 pieces, with the chain in one loop and no piece flipped over
";

#[test]
fn a_phrase_is_read_back_with_every_rule_that_it_has() {
    for line in SENTENCES.trim().lines() {
        let (phrase, sentence) = line.split_once(" | ").unwrap();
        assert_eq!(Problem::parse(phrase).unwrap().sentence().solutions, sentence);
    }
}

#[test]
fn a_goal_is_an_instruction() {
    let goal = |phrase| Problem::parse(phrase).unwrap().sentence().goal.clone();
    assert_eq!(goal("pack pentominoes 10x6"), "Use the 12 pentominoes to cover 10x6.");
    assert_eq!(goal("unguard 8 queen 8x8"), "Place 8 queens on 8x8, with no piece attacked.");
}

#[test]
fn words_in_the_wrong_order_are_refused_with_an_offer() {
    let error = Problem::parse("tile 6x10 with pentominoes").unwrap_err().to_string();
    assert!(error.ends_with("did you mean 'pack pentominoes 6x10'?"), "{error}");
}
