//! Some of a subproblem's options as bitsets: sets of options in `W` words, and sets of items in `I`.

use super::layout::Quota;
use super::scarcity::Position;
use super::subproblem::{Contents, Subproblem};
use crate::base::bits::Bits;
use crate::base::inlined::InlineIterator;

/// The masks that choosing an option applies to a position.
#[derive(Clone, Copy)]
pub struct Effect<const W: usize, const I: usize> {
    /// The other options that do not clash with it.
    fits: Bits<W>,
    /// The items that it lacks.
    pub lacks: Bits<I>,
}

pub struct Table<const W: usize, const I: usize> {
    pub contents: Contents,
    /// The options of each item. The remaining rows, up to and including row `64 * I`, hold every option.
    pub rows: Vec<Bits<W>>,
    pub effects: Vec<Effect<W, I>>,
    /// Whether this is a plain exact cover: every option has an item, and every item takes exactly one option.
    pub is_exact: bool,
}

/// The numbers below `end`.
#[inline(always)]
pub fn below<const W: usize>(end: usize) -> Bits<W> {
    let mut set = Bits::EMPTY;
    for at in 0..W {
        set.0[at] = !u64::MAX.unbounded_shl(end.saturating_sub(64 * at) as u32);
    }
    set
}

impl<const W: usize, const I: usize> Effect<W, I> {
    #[inline(always)]
    pub fn on(&self, Position { live, needy }: Position<W, I>) -> Position<W, I> {
        Position { live: live & self.fits, needy: needy & self.lacks }
    }
}

impl<const W: usize, const I: usize> Table<W, I> {
    #[inline(always)]
    pub fn new(subproblem: &Subproblem, contents: Contents) -> Self {
        let mut all_rows = vec![Bits::<W>::EMPTY; subproblem.row_count];
        let mut items_of_row = vec![Bits::<I>::EMPTY; subproblem.row_count];
        for (item, tracked) in contents.items.iter().enumerate() {
            items_of_row[usize::from(tracked.row)].insert(item);
        }
        let mut is_exact = contents.counted == 0;
        is_exact &= contents.items.iter().all(|item| item.quota == Quota { need: 1, room: 1 });
        let mut effects = Vec::with_capacity(contents.candidates.len());
        for (option, &candidate) in contents.candidates.iter().enumerate() {
            let mut items = Bits::EMPTY;
            for &row in subproblem.rows_of(candidate) {
                all_rows[usize::from(row)].insert(option);
                items |= items_of_row[usize::from(row)];
            }
            is_exact &= !items.is_empty();
            effects.push(Effect { fits: Bits::EMPTY, lacks: !items });
        }
        for (option, (effect, &candidate)) in effects.iter_mut().zip_inline(&contents.candidates).enumerate()
        {
            let mut clashing = Bits::EMPTY;
            for clash in subproblem.clashes_of(candidate) {
                clashing |= all_rows[usize::from(clash.item)] & !all_rows[usize::from(clash.colour)];
            }
            effect.fits = !clashing;
            effect.fits.remove(option);
        }
        let mut rows = vec![below(contents.candidates.len()); 64 * I + 1];
        for (row, item) in rows.iter_mut().zip_inline(&contents.items) {
            *row = all_rows[usize::from(item.row)];
        }
        Self { contents, rows, effects, is_exact }
    }
}
