//! The ways to a count, and sets of them.

/// A way to a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Route {
    Formula,
    Frontier,
    OwnSearch,
    GeneralSearch,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Routes(u8);

impl Routes {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self::SEARCHES.with(Route::Formula).with(Route::Frontier);
    pub const SEARCHES: Self = Self::NONE.with(Route::OwnSearch).with(Route::GeneralSearch);

    pub const fn with(self, route: Route) -> Self {
        Self(self.0 | 1 << route as u8)
    }

    pub const fn has(self, route: Route) -> bool {
        self.0 >> route as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Route> {
        let all = [Route::Formula, Route::Frontier, Route::OwnSearch, Route::GeneralSearch];
        all.into_iter().filter(move |&route| self.has(route))
    }

    pub const fn others(self) -> Self {
        Self(Self::ALL.0 & !self.0)
    }
}
