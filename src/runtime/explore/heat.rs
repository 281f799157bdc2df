//! How often each placement is used over all solutions.
//!
//! Without a formula or the counter this takes a search of its own. It adds up the representatives, each weighted
//! by the size of its class, and then averages over the group.

use std::collections::BTreeMap;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::sorting::Arrange;
use crate::model::Placement;
use crate::plan::{self, Share, Shares, Start};
use crate::puzzles::Family;
use crate::runtime::{Selection, Throttle};
use crate::search::{Flow, Keep};

const REPORT_EVERY: Duration = Duration::from_millis(250);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heat {
    /// In the order of placements. One that is not listed is never used.
    pub shares: Vec<(Placement, Share)>,
    /// Whether the shares are of all solutions, and not just of those met so far.
    pub complete: bool,
}

pub fn heat(family: &dyn Family, control: &Control, interim: &(dyn Fn(Heat) + Sync)) -> Result<Heat> {
    let Start { search, mut state } = match plan::shares(family.instance(), control)? {
        Shares::Search(start) => start,
        Shares::Known(mut shares) => {
            shares.arrange_by_key(|&(placement, _)| placement);
            return Ok(Heat { shares, complete: true });
        }
    };
    let mut usage = Usage::default();
    let mut throttle = Throttle::new(REPORT_EVERY);
    state.position.walk(&*search, Keep::All, control, |_, result| {
        for class in result.solutions {
            let forms = Selection::ALL.weight(class.label, family);
            usage.total += forms;
            for placement in class.placements {
                *usage.uses.entry(placement).or_default() += forms;
            }
        }
        if throttle.is_due() {
            interim(Heat { shares: usage.shares(family), complete: false });
        }
        Flow::Continue(())
    })?;
    Ok(Heat { shares: usage.shares(family), complete: true })
}

#[derive(Default)]
struct Usage {
    uses: FxHashMap<Placement, u128>,
    total: u128,
}

impl Usage {
    fn shares(&self, family: &dyn Family) -> Vec<(Placement, Share)> {
        let mut sums: BTreeMap<Placement, u128> = BTreeMap::new();
        for (&placement, uses) in &self.uses {
            for image in family.symmetry().images(placement) {
                *sums.entry(image).or_default() += uses;
            }
        }
        let whole = self.total * u128::from(family.group().order());
        let share =
            |sum: u128| if sum == whole { Share::Always } else { Share::Some(sum as f64 / whole as f64) };
        sums.into_iter().map(|(placement, sum)| (placement, share(sum))).collect()
    }
}
