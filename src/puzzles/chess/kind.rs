//! The verbs and words of a chess phrase.

use super::army;
use super::family::Chess;
use super::fast;
use super::goal::Goal;
use super::piece::Piece;
use super::quotas::{self, COLUMNS, DIAGONALS, ROWS};
use super::rules::{MAX_KINDS, MAX_MARKED_AREA, Minimal, Placed, Rules};
use super::sentence::{Places, piece_meanings, sentence};
use crate::base::error::{Error, Result};
use crate::base::files::Files;
use crate::base::sorting::Arrange;
use crate::base::wording::quoted;
use crate::geometry::{Cell, Group, Lattice, Topology};
use crate::puzzles::words::{
    Amount, Argument, BoardFrom, Built, COVERED, GAPS, GUARDED, Kind, Phrase, PlacedTile, REGIONS, Range,
    Setting, Takes, Word,
};

/// The most cells in the box of a glued board.
const MAX_GLUED_AREA: usize = 4_096;

static WITH: Word =
    Word { spellings: &["with"], takes: Takes::Men, help: "pieces already stand on the cells that follow" };
static ON: Word =
    Word { spellings: &["on"], takes: Takes::Cells, help: "pieces may stand only on the cells that follow" };
static TARGET: Word = Word {
    spellings: &["target", "targets"],
    takes: Takes::Cells,
    help: "only the cells that follow must be covered",
};
static CONNECTED: Word = Word {
    spellings: &["connected"],
    takes: Takes::Nothing,
    help: "the pieces form one group, joined by their attacks",
};
static MINIMAL: Word = Word {
    spellings: &["minimal"],
    takes: Takes::Nothing,
    help: "lifting any piece would leave some cell bare",
};
static WORDS: [&Word; 12] = [
    &WITH, &ON, &TARGET, &GAPS, &GUARDED, &COVERED, &CONNECTED, &MINIMAL, &ROWS, &COLUMNS, &DIAGONALS,
    &REGIONS,
];

// Graph theory's "domination" is `cover`, so no form of that word stands for `dominate`.
pub static COVER: Kind =
    kind(&["cover", "covers", "covering", "coverings"], "every cell is occupied or guarded", |phrase, _| {
        build(Some(Goal::Cover), phrase)
    });
pub static SPAN: Kind =
    kind(&["span", "spans", "spanning"], "a covering in which no piece is guarded", |phrase, _| {
        build(Some(Goal::Span), phrase)
    });
pub static DOMINATE: Kind =
    kind(&["dominate", "dominates"], "a covering in which every piece is guarded", |phrase, _| {
        build(Some(Goal::Dominate), phrase)
    });
pub static MIXED: Kind =
    kind(&["mixed", "mix"], "a covering in which only some pieces are guarded", |phrase, _| {
        build(Some(Goal::Mixed), phrase)
    });
pub static UNGUARD: Kind = Kind {
    optimum: Some(Goal::Unguard.optimum()),
    ..kind(
        &["unguard", "unguards", "unguarded", "nonattacking", "non-attacking"],
        "no piece guards another",
        |phrase, _| build(Some(Goal::Unguard), phrase),
    )
};
pub static PLACE: Kind = Kind {
    optimum: Some(Amount::Most),
    ..kind(&["place", "places"], "any arrangement; add rules after the board", |phrase, _| {
        build(None, phrase)
    })
};

const fn kind(
    verbs: &'static [&'static str],
    help: &'static str,
    build: fn(&Phrase, &mut Files) -> Result<Built>,
) -> Kind {
    let argument = Some(Argument::Name {
        usage: "ARMY",
        wanted: "a piece, such as queen,",
        standard: army::standard,
        lattice: |_, _| None,
        completions: piece_meanings,
        steps: piece_names,
    });
    Kind {
        verbs,
        extension: None,
        noun: "chess problems",
        help,
        takes_k: true,
        optimum: Some(Goal::Cover.optimum()),
        fix_optimum: Some(fix_optimum),
        argument,
        board: BoardFrom::Phrase,
        words: &WORDS,
        methods: &fast::METHODS,
        build,
    }
}

fn piece_names(lattice: Lattice) -> Vec<String> {
    Piece::names(lattice).into_iter().map(str::to_owned).collect()
}

fn build(goal: Option<Goal>, phrase: &Phrase) -> Result<Built> {
    let rules = rules(goal, phrase)?;
    let setting = phrase.setting()?;
    let places = Places {
        board: setting.board_in_words(&phrase.argument),
        allowed: setting.cells_in_words(&ON),
        targets: setting.cells_in_words(&TARGET),
    };
    let sentence = sentence(&rules, &places);
    Ok(Built::of(Chess::new(rules), sentence))
}

pub fn rules(goal: Option<Goal>, phrase: &Phrase) -> Result<Rules> {
    let setting = phrase.setting()?;
    let mut terms = army::parse(&phrase.argument, 0, setting.lattice)?;
    terms.extend(
        phrase
            .rival
            .iter()
            .map(|rival| army::parse(rival, 1, setting.lattice))
            .collect::<Result<Vec<_>>>()?
            .concat(),
    );
    refuse_senseless(goal, phrase, &terms)?;
    refuse_too_large(setting, &terms, goal)?;
    let board = setting.board()?;
    let gaps = setting.amount(&GAPS);
    let some_only = |cells: &Vec<Cell>| cells.len() < board.len();
    let range = |word| setting.amount(word).map_or(Range::ANY, Amount::range);
    let has_optimum = terms.iter().map(|term| term.copies).chain(gaps).any(Amount::is_optimum);
    let implied = if has_optimum || are_fixed(&terms) { None } else { phrase.kind.optimum };
    let mut rules = Rules {
        goal,
        terms,
        pieces: phrase.pieces.or(implied).unwrap_or(Amount::Range(Range::ANY)),
        gaps,
        guarded: range(&GUARDED),
        covered: range(&COVERED),
        is_connected: setting.has(&CONNECTED),
        minimal: setting
            .has(&MINIMAL)
            .then_some(Minimal { occupying_covers: goal.is_none_or(Goal::occupying_covers) }),
        quotas: quotas::of(setting, &board)?,
        group: Group::trivial(),
        pins: Vec::new(),
        allowed: setting.cells(&ON, &board)?.filter(some_only),
        targets: setting.cells(&TARGET, &board)?.filter(some_only),
        is_split: goal == Some(Goal::Cover) && gaps.is_none(),
        board,
    };
    rules.pins = pins(&rules, setting)?;
    Ok(rules.with_optimum_on_sides().with_own_group())
}

/// Puts numbers in place of the fewest or the most pieces, or copies of one piece.
fn fix_optimum(phrase: &mut Phrase, numbers: Range, _: &mut Files) -> Result<()> {
    let lattice = phrase.setting()?.lattice;
    let mut sides = vec![army::parse(&phrase.argument, 0, lattice)?];
    if let Some(rival) = &phrase.rival {
        sides.push(army::parse(rival, 1, lattice)?);
    }
    let were_equal = sides.len() == 2 && sides.iter().all(|terms| !are_fixed(terms));
    let optimised = sides.iter().enumerate().find_map(|(side, terms)| {
        terms.iter().position(|term| term.copies.is_optimum()).map(|term| (side, term))
    });
    let Some((side, term)) = optimised else {
        phrase.pieces = Some(Amount::Range(numbers));
        return Ok(());
    };
    let terms = &mut sides[side];
    terms[term].copies = Amount::exactly(0);
    if were_equal && are_fixed(terms) {
        // K makes two sides equal only while both have open copies, so the number must go into K.
        let others: u32 = terms.iter().map(|term| term.copies.range().least).sum();
        let in_all = Range { least: numbers.least + others, most: numbers.most.saturating_add(others) };
        phrase.pieces = Some(Amount::Range(in_all));
        terms[term].copies = Amount::Range(Range::ANY);
    } else {
        terms[term].copies = Amount::Range(numbers);
    }
    phrase.argument = army::written(&sides[0]);
    phrase.rival = sides.get(1).map(|terms| army::written(terms));
    Ok(())
}

fn are_fixed(terms: &[army::Term]) -> bool {
    terms.iter().all(|term| term.copies.exact().is_some())
}

fn pins(rules: &Rules, setting: &Setting) -> Result<Vec<Placed>> {
    let unnamed = setting.cells(&WITH, &rules.board)?.unwrap_or_default();
    let unnamed = unnamed.into_iter().map(|cell| PlacedTile { label: None, cells: vec![cell] });
    let pin = |pin: PlacedTile| match (&pin.label, &pin.cells[..]) {
        (Some(name), &[cell]) => rules.called(name, cell),
        (None, &[cell]) if rules.terms.len() == 1 => Ok(Placed { cell, term: 0 }),
        _ => Err(Error::invalid(format!(
            "{} after 'with' must be one piece on one cell, as in {}:{}",
            quoted(&pin.to_string()),
            rules.name(0),
            pin.cells[0]
        ))),
    };
    let named = setting.tiles(&WITH, &rules.board)?.iter().cloned();
    let mut pins = named.chain(unnamed).map(pin).collect::<Result<Vec<_>>>()?;
    pins.arrange();
    pins.dedup();
    Ok(pins)
}

fn refuse_senseless(goal: Option<Goal>, phrase: &Phrase, terms: &[army::Term]) -> Result<()> {
    let setting = phrase.setting()?;
    let verb = phrase.kind.verbs[0];
    let gaps = setting.amount(&GAPS);
    let amounts = terms.iter().map(|term| term.copies).chain(gaps).chain(phrase.pieces);
    let optima: Vec<Amount> = amounts.filter(|amount| amount.is_optimum()).collect();
    Err(Error::invalid(match gaps {
        _ if setting.has(&TARGET) && matches!(goal, None | Some(Goal::Unguard)) => {
            format!(
                "'{verb}' does not take 'target', because it need not cover any cell; use 'on' to say where pieces may stand"
            )
        }
        _ if phrase.rival.is_some() && goal != Some(Goal::Unguard) => {
            format!("'vs' is only for 'unguard', and not for '{verb}'")
        }
        _ if phrase.rival.is_some()
            && are_fixed(terms)
            && let Some(pieces) = phrase.pieces =>
        {
            format!("both sides of 'vs' already say how many pieces they have; leave out '{pieces}'")
        }
        _ if optima.len() > 1 => {
            format!("'{}' is a second optimum; only one amount may be 'fewest' or 'most'", optima[1])
        }
        Some(_) if goal == Some(Goal::Mixed) => {
            "'mixed' does not take 'gaps', because it must cover every cell; use 'cover' to allow gaps".into()
        }
        Some(gaps) if gaps.is_optimum() && phrase.pieces.is_none() && !are_fixed(terms) => {
            format!("'gaps {gaps}' needs a number of pieces, as in '{verb} 4 queen 8x8 gaps {gaps}'")
        }
        _ => return Ok(()),
    }))
}

fn refuse_too_large(setting: &Setting, terms: &[army::Term], goal: Option<Goal>) -> Result<()> {
    if let Some(term) = terms.get(MAX_KINDS) {
        return Err(Error::TooLarge(format!("'{term}' is past the limit of {MAX_KINDS} kinds of piece")));
    }
    let outline = setting.outline()?;
    let is_one_piece = matches!(terms, [term] if term.shade.is_none() && !term.piece.moves().is_empty() && term.piece.hops().is_empty());
    let (limit, kind) = match outline.topology() {
        Topology::Plane if !is_one_piece || goal.is_none() => {
            (MAX_MARKED_AREA, "with an army, a grasshopper, a wall or 'place'")
        }
        Topology::Plane if !outline.is_of_squares() => (MAX_MARKED_AREA, "on other cells than squares"),
        Topology::Plane if outline.is_full() && setting.words.is_empty() => return Ok(()),
        Topology::Plane => (MAX_MARKED_AREA, "with holes, or with words after the board"),
        _ => (MAX_GLUED_AREA, "on a glued board"),
    };
    if outline.box_len() > limit {
        return Err(Error::TooLarge(format!(
            "{} is past the limit of {limit} cells for a chess problem {kind}",
            outline.in_words()
        )));
    }
    Ok(())
}
