//! The table of every kind of problem.

use crate::methods::{GENERAL_METHODS, Name, Only};
use crate::puzzles::words::{Argument, BoardFrom, Kind};
use crate::puzzles::{chess, dlx, tiling};

pub static KINDS: &[&Kind] = &[
    &tiling::DOMINOES,
    &chess::COVER,
    &chess::SPAN,
    &chess::DOMINATE,
    &chess::MIXED,
    &chess::UNGUARD,
    &chess::PLACE,
    &tiling::PACK,
    &tiling::PUZZLE,
    &dlx::KIND,
    &dlx::ZERO_ONE,
    #[cfg(test)]
    &crate::puzzles::toy::KIND,
];

pub fn kinds() -> impl Iterator<Item = &'static Kind> + Clone {
    KINDS.iter().copied()
}

/// The kind whose verb this is, in lower case.
pub fn with_verb(key: &str) -> Option<&'static Kind> {
    kinds().find(|kind| kind.verbs.contains(&key))
}

/// Every method, each once, with the general ones first.
pub fn methods() -> Vec<Name> {
    let mut methods = GENERAL_METHODS.to_vec();
    for &special in kinds().flat_map(|kind| kind.methods) {
        if !methods.contains(&special) {
            methods.push(special);
        }
    }
    methods
}

pub fn method_named(word: &str) -> Option<Name> {
    methods().into_iter().find(|name| name.word.eq_ignore_ascii_case(word))
}

/// What `--method` takes: `auto`, `search`, or a method's name.
pub fn only_named(word: &str) -> Option<Only> {
    let mut modes = [Only::Auto, Only::Search].into_iter();
    modes
        .find(|mode| mode.to_string().eq_ignore_ascii_case(word))
        .or_else(|| method_named(word).map(Only::Named))
}

/// The standard verbs.
pub fn verbs() -> impl Iterator<Item = &'static str> {
    kinds().filter_map(|kind| kind.verbs.first().copied())
}

/// The grammar of every kind, for `--help`.
pub fn overview() -> String {
    let line = |kind: &Kind| {
        let argument = match (&kind.argument, kind.verbs.first(), kind.extension) {
            (Some(Argument::Name { usage, .. }), ..) => Some((*usage).to_owned()),
            (Some(Argument::File), None, Some(extension)) => Some(format!("FILE.{extension}")),
            (argument, ..) => argument.as_ref().map(|_| "FILE".to_owned()),
        };
        let board = matches!(kind.board, BoardFrom::Phrase).then_some("BOARD");
        let words = [kind.verbs.first().copied(), kind.takes_k.then_some("[K]"), argument.as_deref(), board];
        format!("  {:29}{}\n", words.into_iter().flatten().collect::<Vec<_>>().join(" "), kind.help)
    };
    let mut words: Vec<String> = Vec::new();
    for usage in kinds().flat_map(Kind::all_words).map(|word| word.usage()) {
        words.extend((!words.contains(&usage)).then_some(usage));
    }
    let board = format!(
        "An ARMY is a piece, or several as in king:2+bishop@dark; unguard also takes ARMY vs ARMY. A BOARD is 8x5, aztec:4 or a file that draws it. After it may come {}. K, an AMOUNT and a piece's copies may be 7, 2..5, 2.., any, fewest or most.",
        words.join(", ")
    );
    format!(
        "Problems:\n{}  {:29}a name from 'chequer problems'\n\n{}",
        kinds().map(line).collect::<String>(),
        "NAME",
        textwrap::indent(&textwrap::fill(&board, 76), "  ")
    )
}
