//! Random tilings, and the shares of dominoes.

use super::*;
use crate::puzzles::Notation;
use crate::search::testing::seeded;

fn draws(family: &Dominoes, seed: u64) -> impl Iterator<Item = Vec<Placement>> {
    let (control, mut rng) = (Control::default(), ChaCha8Rng::seed_from_u64(seed));
    let sampler = family.determinant().sampler(None).unwrap().unwrap();
    std::iter::repeat_with(move || sampler.draw(&mut rng, &control).unwrap().0)
}

fn shares(family: &Dominoes) -> Vec<(Placement, Share)> {
    family.determinant().shares(None, &Control::default()).unwrap().unwrap()
}

fn value(share: Share) -> f64 {
    match share {
        Share::Never => 0.0,
        Share::Some(share) => share,
        Share::Always => 1.0,
    }
}

/// Pearson's test, which a uniform sampler fails about once in a thousand seeds.
fn assert_uniform(family: &Dominoes, each: usize) {
    let all = brute_force(family);
    let mut seen = vec![0.0; all.len()];
    for tiling in draws(family, 1961).take(each * all.len()) {
        seen[all.binary_search(&tiling).unwrap()] += 1.0;
    }
    let chi_square: f64 = seen.iter().map(|seen| (seen - each as f64).powi(2) / each as f64).sum();
    let freedom = all.len() as f64 - 1.0;
    assert!((chi_square - freedom).abs() < 3.7 * (2.0 * freedom).sqrt(), "{chi_square} on {freedom}");
}

#[test]
fn drawing_is_uniform_on_boards_with_holes() {
    // Flips alone do not connect the 196 tilings of the first.
    assert_uniform(&plane(5, 5, "c3"), 30);
    assert_uniform(&plane(6, 4, "b2,e2"), 40);
    assert_uniform(&dominoes(board(4, 4, Topology::Cylinder, "b2,b3")), 40);
}

#[test]
fn drawing_is_uniform_on_diamonds_and_glued_boards() {
    assert_uniform(&dominoes(Board::aztec(4).unwrap()), 30);
    assert_uniform(&dominoes(board(4, 3, Topology::Torus, "")), 20);
    assert_uniform(&dominoes(board(5, 3, Topology::Cylinder, "c2")), 30);
}

#[test]
fn large_boards_are_drawn_whole() {
    let aztec = dominoes(Board::aztec(50).unwrap());
    // Both sweeps of a thin L have their middle along an arm, which is no place to cut.
    let bend = board(600, 600, Topology::Plane, "").keeping(|cell| cell.file < 4 || cell.rank < 2).unwrap();
    for family in
        [dominoes(bend), plane(40, 40, "t20,t21,c3,al37"), perforated(150, 8, Topology::Plane, 7, 0), aztec]
    {
        assert_is_tiling(&family, &draws(&family, 0).next().unwrap());
    }
}

#[test]
fn a_seed_always_draws_the_same_tiling() {
    let first = |family: Dominoes| family.write(Notation::Line, &draws(&family, 7).next().unwrap());
    assert_eq!(first(plane(4, 4, "")), "a1-b1 a2-b2 a3-a4 b3-c3 b4-c4 c1-d1 c2-d2 d3-d4");
    assert_eq!(first(dominoes(Board::aztec(2).unwrap())), "a2-a3 b1-c1 b2-c2 b3-c3 b4-c4 d2-d3");
}

#[test]
fn a_board_with_no_tiling_cannot_be_drawn() {
    for family in [plane(3, 3, ""), plane(4, 4, "a1,d4"), plane(5, 3, "c2"), plane(5, 4, "a2,c2,d1,e3,e1,b4")]
    {
        let sampler = family.determinant().sampler(None).unwrap().unwrap();
        assert!(sampler.draw(&mut ChaCha8Rng::seed_from_u64(0), &Control::default()).is_err());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn shares_are_those_of_the_list_and_draws_are_in_it(board in boards(6, ANY_TOPOLOGY)) {
        prop_assume!(board.len() <= 30);
        let family = dominoes(board);
        let (all, shares) = (brute_force(&family), shares(&family));
        prop_assert!(shares.iter().map(|&(domino, _)| domino).eq(family.whole.dominoes()));
        for (domino, share) in shares {
            let with = all.iter().filter(|tiling| tiling.contains(&domino)).count();
            prop_assert_eq!(share == Share::Never, with == 0);
            prop_assert_eq!(share == Share::Always, with > 0 && with == all.len());
            prop_assert!((value(share) * all.len() as f64 - with as f64).abs() < 1e-9);
        }
        if !all.is_empty() {
            prop_assert!(draws(&family, 0).take(3).all(|tiling| all.contains(&tiling)));
        }
    }
}

#[test]
fn shuffled_shares_are_the_exact_ones_even_where_the_diamond_is_frozen() {
    let family = dominoes(Board::aztec(24).unwrap());
    let control = Control::default();
    let exact = crate::puzzles::tiling::fast::dominoes::shares::planar(
        &family.whole,
        &kasteleyn::tilings(&family.whole, &control).unwrap(),
        &control,
    )
    .unwrap();
    for (shuffled, exact) in shares(&family).into_iter().zip(exact) {
        assert!(shuffled.0 == exact.0 && matches!(exact.1, Share::Some(_)));
        assert!((value(shuffled.1) - value(exact.1)).abs() < 1e-12);
    }
}

#[test]
fn each_cell_of_a_large_board_is_covered_once_on_average() {
    let family = perforated(40, 40, Topology::Plane, 6, 1);
    let mut cover = vec![0.0; family.whole.board.box_len()];
    for (domino, share) in shares(&family) {
        family
            .cells(domino)
            .into_iter()
            .for_each(|cell| cover[family.whole.board.index(cell)] += value(share));
    }
    assert!(
        family.whole.board.cells().all(|cell| (cover[family.whole.board.index(cell)] - 1.0).abs() < 1e-12)
    );
}
