//! The two colours of cells. A diagonal keeps to one colour, so the search holds nearly everything twice.

use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

use crate::base::bits::Bits;
use crate::geometry::Cell;

#[derive(Clone, Copy)]
pub enum Colour {
    Dark,
    Light,
}

impl Colour {
    pub const BOTH: [Self; 2] = [Self::Dark, Self::Light];

    #[inline(always)]
    pub fn of(cell: Cell) -> Self {
        if cell.is_dark() { Self::Dark } else { Self::Light }
    }
}

/// One value for each colour.
#[derive(Clone, Copy, Default)]
pub struct ByColour<T>([T; 2]);

impl<T> ByColour<T> {
    #[inline(always)]
    pub const fn new(dark: T, light: T) -> Self {
        Self([dark, light])
    }

    #[inline(always)]
    pub fn from_fn(value: impl Fn(Colour) -> T) -> Self {
        Self::new(value(Colour::Dark), value(Colour::Light))
    }
}

impl<T> Index<Colour> for ByColour<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, colour: Colour) -> &T {
        &self.0[colour as usize]
    }
}

impl<T> IndexMut<Colour> for ByColour<T> {
    #[inline(always)]
    fn index_mut(&mut self, colour: Colour) -> &mut T {
        &mut self.0[colour as usize]
    }
}

impl ByColour<u32> {
    #[inline(always)]
    pub fn total(self) -> u32 {
        self[Colour::Dark] + self[Colour::Light]
    }
}

/// A set of cells, each by its number among those of its colour. `a - b` is `a` without `b`.
pub type CellSet<const W: usize> = ByColour<Bits<W>>;

impl<const W: usize> CellSet<W> {
    pub const EMPTY: Self = Self([Bits::EMPTY; 2]);

    pub fn len(self) -> u32 {
        self[Colour::Dark].len() + self[Colour::Light].len()
    }
}

impl<const W: usize> BitOr for CellSet<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, Self([dark, light]): Self) -> Self {
        Self::new(self[Colour::Dark] | dark, self[Colour::Light] | light)
    }
}

impl<const W: usize> BitAnd for CellSet<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, Self([dark, light]): Self) -> Self {
        Self::new(self[Colour::Dark] & dark, self[Colour::Light] & light)
    }
}

impl<const W: usize> Sub for CellSet<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, Self([dark, light]): Self) -> Self {
        self & Self::new(!dark, !light)
    }
}
