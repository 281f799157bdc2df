//! The steps of a sweep: an order for a part's choices, and what each does to the frontier.
//!
//! All that the choices so far can matter to the rest is which needs they have begun and not met,
//! and which later choices they forbid. Each of those has a slot in a state's key while it is open.
//! Two needs with the same choices left are the same need from then on, and share a slot.

use rustc_hash::FxHashMap;

use super::prices::{self, PIECE};
use super::system::Part;
use crate::board::{Cell, Step};

/// The most slots in a key.
pub const MAX_WIDTH: usize = 256;

/// A frontier this narrow has so few states that good prices would cost more than they save.
const NARROW: usize = 16;

/// Which end of the range of piece numbers a sweep counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// A solution's cost is its number of pieces.
    Fewest,
    /// A solution's cost is the number of pieces that it leaves out.
    Most,
}

/// An open need.
#[derive(Clone, Copy)]
pub struct Priced {
    pub slot: usize,
    pub price: u64,
}

/// One choice.
#[derive(Default)]
pub struct Stride {
    /// What it costs to take the choice, and to pass it by.
    pub take: u64,
    pub pass: u64,
    /// The slots of the needs that begin here.
    pub opens: Vec<usize>,
    /// The needs that taking it meets.
    pub meets: Vec<Priced>,
    /// The slots of the needs that end here.
    pub due: Vec<usize>,
    /// The slot that says if it is forbidden.
    pub ban: Option<usize>,
    /// The slots of the later choices that it forbids.
    pub bans: Vec<usize>,
    /// Afterwards, the first need of each pair joins the second, which gets the sum of their prices.
    pub joins: Vec<[Priced; 2]>,
}

pub struct Plan {
    pub strides: Vec<Stride>,
    /// The price of all the needs, which is the cost of the first state.
    pub floor: u64,
    /// No solution costs more pieces.
    pub room: u32,
    /// The number of slots.
    pub width: usize,
}

/// A part in the order that keeps its frontier narrowest, going along lines in one of these directions.
pub fn in_best_order(part: &Part, directions: &[Step]) -> Part {
    let orders = directions.iter().map(|&direction| places(part, direction));
    let scored = orders.map(|places| (breadth(part, &places), places));
    let best = scored.min_by(|one, other| one.0.total_cmp(&other.0));
    best.map_or_else(|| part.clone(), |(_, places)| part.reordered(&places))
}

/// Each choice's place when the board is read line by line. An orbit comes with its first cell.
fn places(part: &Part, Step { files, ranks }: Step) -> Vec<u32> {
    let position = |cell: &Cell| {
        let [x, y, dx, dy] = [cell.file, cell.rank, files, ranks].map(i64::from);
        (x * dy - y * dx, x * dx + y * dy)
    };
    let mut order: Vec<usize> = (0..part.choices.len()).collect();
    order.sort_by_cached_key(|&choice| part.choices[choice].iter().map(position).min());
    let mut places = vec![0; order.len()];
    order.into_iter().zip(0..).for_each(|(choice, place)| places[choice] = place);
    places
}

/// A guess at the number of states in all, if each open slot multiplies them by a half again.
fn breadth(part: &Part, places: &[u32]) -> f64 {
    let place = |choice: &u32| places[*choice as usize] as usize;
    let mut banned_from: Vec<usize> = (0..places.len()).collect();
    for [one, other] in part.clashes.iter().map(|pair| pair.each_ref().map(place)) {
        banned_from[one.max(other)] = banned_from[one.max(other)].min(one.min(other));
    }
    let needs =
        part.needs.iter().filter_map(|need| need.iter().map(place).min().zip(need.iter().map(place).max()));
    let mut changes = vec![0; places.len()];
    for (first, last) in needs.chain(banned_from.into_iter().zip(0..)) {
        changes[first] += 1;
        changes[last] -= 1;
    }
    let open = changes.into_iter().scan(0, |open, change| {
        *open += change;
        Some(1.5f64.powi(*open))
    });
    open.sum()
}

impl Plan {
    /// The plan for a part in the order that it has, unless its frontier has over `most_slots`.
    pub fn new(part: &Part, aim: Aim, most_slots: usize) -> Option<Self> {
        let priced = |prices: Vec<u64>| Self::priced(part, aim, &prices, most_slots.min(MAX_WIDTH));
        if aim == Aim::Most {
            return priced(vec![0; part.needs.len()]);
        }
        let plan = priced(prices::greedy(part))?;
        if plan.width <= NARROW || part.needs.is_empty() { Some(plan) } else { priced(prices::careful(part)) }
    }

    fn priced(part: &Part, aim: Aim, prices: &[u64], most_slots: usize) -> Option<Self> {
        let mut slots = Slots::default();
        let mut needs = part.needs.iter().zip(prices).peekable();
        let mut clashes = part.clashes.iter().peekable();
        // The open needs by the choices that they have left, and the slots of the choices that may be forbidden.
        let mut open: FxHashMap<&[u32], Priced> = FxHashMap::default();
        let mut bans: FxHashMap<u32, usize> = FxHashMap::default();
        let mut strides = Vec::with_capacity(part.choices.len());
        for choice in 0..part.choices.len() as u32 {
            let cost = u64::from(part.weight(choice as usize)) * PIECE;
            let (take, pass) = if aim == Aim::Fewest { (cost, 0) } else { (0, cost) };
            let mut stride = Stride { take, pass, ban: bans.remove(&choice), ..Stride::default() };
            let mut met: Vec<(&[u32], Priced)> = open.extract_if(|left, _| left[0] == choice).collect();
            met.sort_by_key(|(_, need)| need.slot);
            while let Some((need, &price)) = needs.next_if(|(need, _)| need[0] == choice) {
                let slot = slots.take();
                stride.opens.push(slot);
                met.push((need, Priced { slot, price }));
            }
            while let Some(&[_, later]) = clashes.next_if(|pair| pair[0] == choice) {
                stride.bans.push(*bans.entry(later).or_insert_with(|| slots.take()));
            }
            if slots.made > most_slots {
                return None;
            }
            for (left, need) in met {
                stride.meets.push(need);
                if left.len() == 1 {
                    stride.due.push(need.slot);
                } else if let Some(same) = open.get_mut(&left[1..]) {
                    stride.joins.push([need, *same]);
                    same.price += need.price;
                } else {
                    open.insert(&left[1..], need);
                }
            }
            slots.free.extend(stride.joins.iter().map(|[need, _]| need.slot).chain(stride.ban));
            slots.free.extend(&stride.due);
            strides.push(stride);
        }
        Some(Self { strides, floor: prices.iter().sum(), room: part.room(), width: slots.made })
    }

    /// No solution costs fewer pieces.
    pub fn least_cost(&self) -> u32 {
        self.floor.div_ceil(PIECE) as u32
    }
}

#[derive(Default)]
struct Slots {
    made: usize,
    free: Vec<usize>,
}

impl Slots {
    fn take(&mut self) -> usize {
        self.free.pop().unwrap_or_else(|| {
            self.made += 1;
            self.made - 1
        })
    }
}
