//! The table of every kind of problem.

use crate::families::{chess, dlx, dominoes, packing};
use crate::phrase::{Argument, BoardFrom, Kind};

pub static KINDS: &[&Kind] = &[
    &dominoes::KIND,
    &chess::COVER,
    &chess::SPAN,
    &chess::DOMINATE,
    &chess::MIXED,
    &chess::UNGUARD,
    &chess::PLACE,
    &packing::PACK,
    &packing::PUZZLE,
    &dlx::KIND,
    &dlx::ZERO_ONE,
    #[cfg(test)]
    &crate::families::toy::KIND,
];

pub fn kinds() -> impl Iterator<Item = &'static Kind> + Clone {
    KINDS.iter().copied()
}

/// The kind whose verb this is, in lower case.
pub fn with_verb(key: &str) -> Option<&'static Kind> {
    kinds().find(|kind| kind.verbs.contains(&key))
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
