//! The classes of a plane region's tilings, from the number that each subgroup fixes.

use num_bigint::BigUint;
use rayon::prelude::*;

use super::graph::Graph;
use super::kasteleyn::{Count, admit};
use super::meter::Meter;
use super::quotient;
use super::region::Region;
use crate::board::Group;
use crate::error::Result;
use crate::search::{Control, Figures};

/// The most cells of a symmetric board whose classes are counted: a square of side 256.
const MAX_CELLS: usize = 65_536;

/// The figures of a plane region with this total. Past the limits they are refused as too large.
pub fn figures(region: &Region, group: &Group, total: &BigUint, control: &Control) -> Result<Figures> {
    region.admit(MAX_CELLS, "classes")?;
    let graph = Graph::new(region);
    let subgroups = Figures::subgroups(group);
    let symmetric = subgroups.par_iter().filter(|subgroup| subgroup.order() > 1);
    let counts: Vec<Count> =
        symmetric.map(|subgroup| Count::of_planar(quotient::surface(&graph, subgroup))).collect();
    let work = counts.iter().map(Count::work).sum();
    admit(work, "counting them")?;
    let meter = Meter::new(control, work);
    let mut fixed = counts.par_iter().map(|count| count.value(&meter)).collect::<Result<Vec<_>>>()?;
    fixed.push(total.clone());
    Figures::from_fixed_counts(group, &fixed)
}
