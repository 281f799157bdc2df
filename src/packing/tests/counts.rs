//! Counts that are published, or small enough to see.

use std::collections::BTreeMap;

use super::*;

#[test]
fn the_endless_chain_has_43_classes_on_8_paths() {
    let chain = puzzle(ENDLESS_CHAIN, 8, 8);
    let (solutions, tally) = run(&Packer::new(chain.clone()), Keep::All);
    let census = Census::of_tally(&tally, chain.group.order(), false);
    assert_eq!((chain.group.order(), census.all.total, census.paths), (4, 172u32.into(), Some(8)));
    let mut classes: BTreeMap<String, usize> = BTreeMap::new();
    for solution in &solutions {
        *classes.entry(chain.path(&solution.placements)).or_default() += 1;
        assert_eq!(chain.picture(&solution.placements).links.len(), 2 * 34);
        assert!(!chain.line(&solution.placements).contains('~'));
    }
    let mut classes: Vec<usize> = classes.into_values().collect();
    classes.sort_unstable();
    assert_eq!(classes, [1, 1, 2, 3, 5, 7, 9, 15]);
}

#[test]
fn with_links_of_one_kind_the_chain_has_51_classes_on_12_paths() {
    let census = census(&puzzle(&ENDLESS_CHAIN.replace("nS", "NS").replace("sE", "SE"), 8, 8));
    assert_eq!(census.all.classes(), Some(51u32.into()));
    assert_eq!((census.all.total, census.paths), (204u32.into(), Some(12)));
}

#[test]
fn the_chain_as_misprinted_has_an_odd_number_of_turns() {
    let text = ENDLESS_CHAIN.replace("\"B\"\ncopies = 2", "\"B\"").replace("\"G\"", "\"G\"\ncopies = 2");
    let chain = puzzle(&text, 8, 8);
    assert_eq!(chain.obstacle().unwrap(), "the chain has 21 turns, and a loop needs an even number");
    assert_eq!(figures(&chain), (0, 0));
}

#[test]
fn the_classics_have_their_published_counts() {
    assert_eq!(figures(&pack("pentominoes", board(20, 3, ""), FREE)), (8, 2));
    assert_eq!(figures(&pack("pentominoes", board(8, 8, "d4,d5,e4,e5"), FREE)), (520, 65));
    assert_eq!(figures(&pack("tetrominoes:2", board(8, 5, ""), FREE)).0, 3106);
    assert_eq!(figures(&pack("I3:21", board(8, 8, ""), Rules { gaps: 1, ..FREE })), (1424, 178));
}

#[test]
fn a_piece_may_fit_only_round_a_hole() {
    assert_eq!(figures(&pack("P5", board(2, 3, "b1"), FREE)), (1, 1));
    assert_eq!(figures(&pack("P5", board(6, 3, "a1,a2,a3,b1,b2,b3,c1,c2,c3,d1,d2,d3,f3"), FREE)), (1, 1));
}

#[test]
fn a_mirror_counts_only_if_each_one_sided_piece_has_its_partner() {
    let order = |set| pack(set, board(4, 4, ""), ONE_SIDED).group.order();
    assert_eq!([order("L4:4"), order("L4:2+L4m:2"), order("L4:3+L4m"), order("T4:4")], [4, 8, 4, 8]);
    assert_eq!([order("L4:2+J4:2"), order("L4+L4m+J4")], [8, 4]);
}

#[test]
fn round_a_glued_board_a_placement_is_its_cells() {
    assert_eq!(figures(&pack("I4:2", glued(4, 2, Topology::Cylinder), FREE)), (1, 1));
    assert_eq!(pack("I5", glued(4, 4, Topology::Torus), FREE).placements().len(), 0);
}
