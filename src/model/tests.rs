use num_bigint::BigUint;
use proptest::prelude::*;

use super::testing::{RandomModel, random_model, solutions};
use super::*;
use crate::base::control::Control;
use crate::search::testing::seeded;
use crate::search::{Census, Tally};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn tidying_keeps_the_solutions(seed: u64) {
        let model = random_model(seed);
        prop_assert_eq!(solutions(&model.system), solutions(&model.untidy));
    }

    #[test]
    fn given_keeps_the_solutions_that_obey(seed: u64, decisions in prop::collection::vec((any::<bool>(), 0..13u32), 0..5)) {
        let system = random_model(seed).system;
        let mut expected = solutions(&system);
        expected.retain(|(solution, _)| decisions.iter().all(|&(is_made, at)| solution.contains(&Placement(at)) == is_made));
        let decide = |&(is_made, at): &(bool, u32)| if is_made { Decision::Make(Placement(at)) } else { Decision::Ban(Placement(at)) };
        let (first, second) = decisions.split_at(decisions.len() / 2);
        prop_assert_eq!(solutions(&system.assuming(first.iter().map(decide)).assuming(second.iter().map(decide))), expected);
    }

    #[test]
    fn a_quotient_keeps_the_solutions_that_its_subgroup_fixes(seed: u64) {
        let RandomModel { system, symmetry, .. } = random_model(seed);
        let (subgroups, all) = (Subgroups::of(&symmetry, &Control::default()).unwrap(), solutions(&system));
        for kind in 0..subgroups.len() {
            let subgroup = subgroups.subgroup(kind);
            let mut expected = all.clone();
            expected.retain(|(solution, _)| subgroup.stabiliser(solution).order() == subgroup.order());
            prop_assert_eq!(solutions(&system.quotient(&subgroup)), expected);
        }
    }

    #[test]
    fn a_solution_is_one_of_each_part(seed: u64) {
        let system = random_model(seed).system;
        let mut products = vec![(Vec::new(), 0)];
        for part in system.clone().parts() {
            prop_assert_eq!(part.clone().parts().len(), 1);
            let with = |(more, cost): (Vec<Placement>, u32)| products.iter().map(move |(solution, so_far)| ([&solution[..], &more].concat(), so_far + cost));
            products = solutions(&part).into_iter().flat_map(with).collect();
        }
        products.iter_mut().for_each(|(solution, _)| solution.sort());
        products.sort();
        prop_assert_eq!(products, solutions(&system));
    }

    #[test]
    fn fixed_counts_give_the_classes_of_each_type(seed: u64) {
        let RandomModel { system, symmetry, .. } = random_model(seed);
        let (subgroups, all) = (Subgroups::of(&symmetry, &Control::default()).unwrap(), solutions(&system));
        let mut tally = Tally::default();
        for (solution, _) in all.iter().filter(|(solution, _)| symmetry.orbit(solution).iter().min() == Some(solution)) {
            tally.add(symmetry.stabiliser(solution).symmetry_type().into(), 1);
        }
        let fixed = |kind| BigUint::from(solutions(&system.quotient(&subgroups.subgroup(kind))).len());
        let fixed: Vec<BigUint> = (0..subgroups.len()).map(fixed).collect();
        for only in subgroups.types().map(Some).chain([None]) {
            prop_assert_eq!(subgroups.figures(&fixed, only).unwrap(), Census::of_tally(&tally, symmetry.order(), None, only).all);
        }
    }
}
