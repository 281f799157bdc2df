//! The names of methods, and the user's choice among them.

use std::fmt;

/// What `--method` and `--avoid` call a method. Each family names its special methods beside their code.
#[derive(Debug, PartialEq, Eq)]
pub struct MethodName {
    pub word: &'static str,
    pub role: Role,
    /// What it is, in a few words.
    pub help: &'static str,
    /// Whether it is kept for `--verify`, as being too slow or too plain for anything else.
    pub is_recount: bool,
}

pub type Name = &'static MethodName;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It tells how many solutions there are without visiting them.
    Counter,
    /// It visits every solution.
    Search,
    /// It comes upon solutions, and proves nothing.
    Finder,
}

impl MethodName {
    pub const fn new(word: &'static str, role: Role, help: &'static str) -> Self {
        Self { word, role, help, is_recount: false }
    }

    pub const fn for_recounts(self) -> Self {
        Self { is_recount: true, ..self }
    }
}

impl fmt::Display for MethodName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word)
    }
}

pub static OBSTACLE: MethodName =
    MethodName::new("obstacle", Role::Counter, "a simple reason for a total of 0, such as an odd area");
pub static FRONTIER: MethodName = MethodName::new("frontier", Role::Counter, "a transfer matrix");
pub static EXACT_COVER: MethodName = MethodName::new("exact-cover", Role::Search, "Algorithm X on bitsets");
pub static SPARSE_SETS: MethodName =
    MethodName::new("sparse-sets", Role::Search, "Algorithm X on sparse sets, from the last option back");
pub static BRANCH: MethodName = MethodName::new("branch", Role::Search, "branch and bound");
pub static BRANCH_BACKWARDS: MethodName =
    MethodName::new("branch-backwards", Role::Search, "branch and bound, from the last choice back");
pub static LOCAL_SEARCH: MethodName =
    MethodName::new("local-search", Role::Finder, "local search with weighted constraints");
pub static CDCL: MethodName = MethodName::new("cdcl", Role::Finder, "conflict-driven clause learning");

pub static GENERAL_METHODS: [Name; 8] =
    [&OBSTACLE, &FRONTIER, &EXACT_COVER, &SPARSE_SETS, &BRANCH, &BRANCH_BACKWARDS, &LOCAL_SEARCH, &CDCL];

/// What `--method` asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Only {
    #[default]
    Auto,
    /// The solutions are visited, and not counted in any other way.
    Search,
    Named(Name),
}

impl fmt::Display for Only {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Search => "search",
            Self::Named(name) => name.word,
        })
    }
}

/// The methods that may be used.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Allowed {
    pub only: Only,
    pub avoided: Vec<Name>,
    /// Whether the methods that are kept for `--verify` may be used without being named.
    pub allows_recounts: bool,
}

impl Allowed {
    pub const ALL: &Self = &Self { only: Only::Auto, avoided: Vec::new(), allows_recounts: false };
    pub const SEARCHES: &Self = &Self { only: Only::Search, avoided: Vec::new(), allows_recounts: false };

    /// An obstacle is looked for whatever else is chosen, since it is found while the rules are read.
    pub fn has(&self, name: Name) -> bool {
        let is_chosen = match self.only {
            Only::Auto => self.allows_recounts || !name.is_recount,
            Only::Search => !name.is_recount && name.role != Role::Counter,
            Only::Named(only) => only == name,
        };
        (is_chosen || name == &OBSTACLE) && !self.avoided.contains(&name)
    }

    /// Whether solutions may be counted without being visited.
    pub fn has_counters(&self) -> bool {
        match self.only {
            Only::Auto => true,
            Only::Search => false,
            Only::Named(name) => name.role == Role::Counter,
        }
    }

    /// Why no method is left, when the user's choice is the cause.
    pub fn refusal(&self) -> String {
        match self.only {
            Only::Named(name) if name.role == Role::Finder => {
                format!(
                    "'{name}' only finds solutions, and cannot count them or prove a result; choose another --method"
                )
            }
            Only::Named(name) => format!(
                "the method '{name}' cannot answer this; choose another --method, or leave the flag out"
            ),
            Only::Auto | Only::Search => {
                "none of the methods that --method and --avoid allow can answer this".into()
            }
        }
    }
}

impl From<Only> for Allowed {
    fn from(only: Only) -> Self {
        Self { only, ..Self::default() }
    }
}
