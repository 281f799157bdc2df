//! How far a count has come, which is all that a checkpoint needs to carry it on.

use super::instance::Instance;
use super::state::SearchState;
use crate::methods::{Name, Role};
use crate::search::Census;

/// With a search, the count is finished when that is. Without one, it is finished when the counter has a census.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// What the counter gave. It is exact, though it may lack the classes.
    pub counted: Option<Census>,
    pub search: Option<SearchState>,
    /// The methods that the total and any optimum rest on. The one that gave the total is the last.
    pub used: Vec<Name>,
    /// Whether the counter is now the likelier to finish.
    pub is_counting: bool,
    /// Why the counter declined, if it was the favourite.
    pub counter_limit: Option<String>,
}

impl Progress {
    pub fn of_search(search: Option<SearchState>) -> Self {
        Self { search, ..Self::default() }
    }

    pub fn is_finished(&self, instance: &Instance) -> bool {
        match &self.search {
            Some(search) => search.is_finished(instance),
            None => self.counted.is_some(),
        }
    }

    /// The census, once the count is finished.
    pub fn census(&self, instance: &Instance) -> Census {
        match &self.search {
            Some(search) => search.census(instance),
            None => self.counted.clone().unwrap_or_default(),
        }
    }

    /// The method that gave the total. A counter may have had searches count some parts, and is named before them.
    pub fn method(&self) -> Option<Name> {
        let counter = self.used.iter().rfind(|name| name.role == Role::Counter && self.counted.is_some());
        counter.or(self.used.last()).copied()
    }
}
