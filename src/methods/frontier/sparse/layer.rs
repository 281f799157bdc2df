//! The states that a sweep has reached, and how it takes them through one step.
//!
//! A batch of states first makes all its moves, and then the arrivals are filed. Both halves are shared
//! among the threads: the first by states, and the second by giving each thread a table of its own.

use rayon::prelude::*;

use super::masks::{Masks, origin};
use super::table::{Format, Table, hash};
use crate::methods::budget::{Attempt, Budget};
use crate::methods::frontier::labels::Labels;
use crate::methods::frontier::plan::{PIECE, Plan, Step};

/// The words of records that one thread takes in a batch, about 1 ms of work.
const BATCH: usize = 1 << 15;

/// With fewer states, sharing them costs more than it saves.
const FEWEST_SHARED: usize = 1 << 13;

/// The work of an arrival, besides the words of its record: 12 ns while the table fits the cache, and then 22.
const ARRIVAL_WORK: [u64; 2] = [12, 22];
const CACHED_STATES: usize = 1 << 15;

/// The arrivals whose places in a large table are read together.
const PREFETCHED: usize = 64;

/// The work between looks at the control.
const WORK_AT_ONCE: u64 = 200_000;

pub struct Layer {
    pub format: Format,
    /// The records, in any number of lists.
    pub records: Vec<Vec<u64>>,
    /// No state may cost more pieces.
    limit: u32,
    keeps_costs_apart: bool,
    labels: Option<Labels>,
    tables: Vec<Table>,
    /// For each thread and each table.
    arrivals: Vec<Vec<Vec<u64>>>,
    /// Work that the budget has not yet been told of.
    unpaid: u64,
}

/// A move that was made, with the numbers of its states.
pub struct Arrival {
    pub from: usize,
    pub by: usize,
    pub to: usize,
    pub cost: u64,
}

impl Layer {
    /// The states before the first step: a blank one that has cost each of so many pieces already.
    pub fn first(plan: &Plan, costs: &[u32], limit: u32, terms: usize, keeps_costs_apart: bool) -> Self {
        let key = plan.bits().div_ceil(64).max(1) + usize::from(keeps_costs_apart);
        let key = if key == 3 { 4 } else { key };
        let counts = (0..terms).map(|term| u64::from(term == 0));
        let record = |&cost: &u32| {
            std::iter::repeat_n(0, key).chain([plan.floor + u64::from(cost) * PIECE]).chain(counts.clone())
        };
        let (format, tables, arrivals) = (Format { key, terms, limbs: 1 }, Vec::new(), Vec::new());
        Self {
            format,
            records: vec![costs.iter().flat_map(record).collect()],
            limit,
            keeps_costs_apart,
            labels: plan.labels.clone(),
            tables,
            arrivals,
            unpaid: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.records.iter().map(Vec::len).sum::<usize>() / self.format.record()
    }

    pub fn states(&self) -> impl Iterator<Item = &[u64]> {
        self.records.iter().flat_map(|records| records.chunks_exact(self.format.record()))
    }

    pub fn keep_cheapest(&mut self, kept: usize) {
        let (key, mut states) = (self.format.key, Vec::from_iter(self.states()));
        states.select_nth_unstable_by_key(kept, |state| (state[key], hash(&state[..key])));
        let records = vec![states[..kept].concat()];
        self.unpaid += 2 * ARRIVAL_WORK[0] * self.len() as u64;
        self.records = records;
    }

    /// Takes every state through a step. With a `log` of the arrivals, it uses one thread, and numbers the
    /// states in the order of their records. `held` is the bytes that are in use besides.
    pub async fn advance(
        &mut self,
        step: &Step,
        mut log: Option<&mut Vec<Arrival>>,
        held: usize,
        budget: &Budget<'_>,
    ) -> Attempt<()> {
        let labels = self.labels.clone();
        let masks = Masks::new(step, labels.as_ref(), self.format.key, self.limit, self.keeps_costs_apart);
        let is_shared = log.is_none() && self.len() >= FEWEST_SHARED;
        let threads = if is_shared { budget.threads.get() } else { 1 };
        self.tables.resize_with(threads.next_power_of_two(), Table::default);
        self.arrivals.resize_with(threads, Vec::new);
        self.arrivals.iter_mut().for_each(|lists| lists.resize_with(self.tables.len(), Vec::new));
        while !self.fill_tables(&masks, step.moves.len(), log.as_deref_mut(), held, budget).await? {
            self.lengthen();
        }
        self.records.resize_with(self.tables.len(), Vec::new);
        for (records, table) in self.records.iter_mut().zip(&mut self.tables) {
            std::mem::swap(records, &mut table.records);
        }
        Ok(())
    }

    /// Gives up if a count overflows.
    async fn fill_tables(
        &mut self,
        masks: &Masks<'_>,
        moves: usize,
        mut log: Option<&mut Vec<Arrival>>,
        held: usize,
        budget: &Budget<'_>,
    ) -> Attempt<bool> {
        let (format, before, threads) = (self.format, self.len(), self.arrivals.len());
        let expected = before / self.tables.len();
        self.tables.iter_mut().for_each(|table| table.reset(expected));
        let each = BATCH.div_ceil(format.record() * (1 + moves / 16));
        let (record_bytes, mut first) = (size_of::<u64>() * format.record(), 0);
        for batch in self.records.iter().flat_map(|records| records.chunks(threads * each * format.record()))
        {
            let after: usize = self.tables.iter().map(|table| table.len).sum();
            let logged = log.as_ref().map_or(0, |log| size_of_val(&log[..]));
            budget.reserve(held + logged + before * record_bytes + after * (record_bytes + 16)).await?;
            let (lists, tables) = (&mut self.arrivals, &mut self.tables);
            let pass = Pass { format, masks, batch, first };
            let arrivals = match format.key {
                1 => pass.run::<1>(lists, tables, log.as_deref_mut()),
                2 => pass.run::<2>(lists, tables, log.as_deref_mut()),
                4 => pass.run::<4>(lists, tables, log.as_deref_mut()),
                _ => pass.run::<0>(lists, tables, log.as_deref_mut()),
            };
            if self.tables.iter().any(|table| table.has_carried) {
                return Ok(false);
            }
            let states = batch.len() / format.record();
            let arrival_work = ARRIVAL_WORK[usize::from(before > CACHED_STATES)] + format.record() as u64;
            let work = arrivals as u64 * arrival_work + (states * moves * format.key / 2) as u64;
            (first, self.unpaid) = (first + states, self.unpaid + 300 + work / threads as u64);
            if self.unpaid > WORK_AT_ONCE {
                budget.spend(std::mem::take(&mut self.unpaid)).await?;
            }
        }
        Ok(true)
    }

    /// Gives each count one more word.
    fn lengthen(&mut self) {
        let format = self.format;
        self.tables.iter_mut().for_each(|table| table.records = Vec::new());
        for records in &mut self.records {
            let mut longer =
                Vec::with_capacity(records.len() / format.record() * (format.record() + format.terms));
            for record in records.chunks_exact(format.record()) {
                let (state, counts) = record.split_at(format.key + 1);
                longer.extend(state);
                counts.chunks(format.limbs).for_each(|count| longer.extend(count.iter().chain([&0])));
            }
            *records = longer;
        }
        self.format.limbs += 1;
    }

    /// Tells the budget of the last of the work.
    pub async fn settle(&mut self, budget: &Budget<'_>) -> Attempt<()> {
        budget.spend(std::mem::take(&mut self.unpaid)).await
    }
}

/// One batch of records, the first of which has this number.
#[derive(Clone, Copy)]
struct Pass<'a> {
    format: Format,
    masks: &'a Masks<'a>,
    batch: &'a [u64],
    first: usize,
}

impl Pass<'_> {
    /// Returns the number of arrivals. `W` is as in [`Format::with_key`].
    fn run<const W: usize>(
        self,
        lists: &mut [Vec<Vec<u64>>],
        tables: &mut [Table],
        log: Option<&mut Vec<Arrival>>,
    ) -> usize {
        let threads = lists.len();
        if let [own] = lists {
            self.make_moves::<W>(0, threads, own);
            self.file::<W>(&own[0], &mut tables[0], log);
        } else {
            lists
                .par_iter_mut()
                .enumerate()
                .for_each(|(thread, own)| self.make_moves::<W>(thread, threads, own));
            tables.par_iter_mut().enumerate().for_each(|(at, table)| {
                lists.iter().for_each(|own| self.file::<W>(&own[at], table, None));
            });
        }
        lists.iter().flatten().map(Vec::len).sum::<usize>() / (self.format.key + 2)
    }

    #[inline(never)]
    fn make_moves<const W: usize>(self, thread: usize, threads: usize, lists: &mut [Vec<u64>]) {
        let format = self.format.with_key::<W>();
        let [start, end] =
            [thread, thread + 1].map(|share| self.batch.len() / format.record() * share / threads);
        // The lists' lengths change at every arrival, and must not share a cache line with another thread's.
        let mut own: Vec<Vec<u64>> = Vec::with_capacity(lists.len() + 8);
        own.extend(lists.iter_mut().map(std::mem::take));
        own.iter_mut().for_each(Vec::clear);
        self.masks.arrivals(
            format,
            &self.batch[start * format.record()..end * format.record()],
            start,
            &mut own,
        );
        lists.swap_with_slice(&mut own);
    }

    #[inline(never)]
    fn file<const W: usize>(self, arrivals: &[u64], table: &mut Table, mut log: Option<&mut Vec<Arrival>>) {
        let (format, mut own) = (self.format.with_key::<W>(), std::mem::take(table));
        let mut ahead = arrivals.chunks(PREFETCHED * (format.key + 2));
        for (at, arrival) in arrivals.chunks_exact(format.key + 2).enumerate() {
            if at % PREFETCHED == 0
                && let Some(ahead) = ahead.next()
                && own.len > CACHED_STATES
            {
                own.prefetch(format, ahead.chunks_exact(format.key + 2));
            }
            let (from, by) = origin(arrival);
            let counts = &self.batch[from * format.record()..][format.key + 1..format.record()];
            let to = own.add(format, arrival, counts);
            if let Some(log) = &mut log {
                log.push(Arrival { from: self.first + from, by, to, cost: arrival[format.key] });
            }
        }
        *table = own;
    }
}
