//! The verbs and words of a tiling's phrase.

use std::sync::Arc;

use super::family::Tiling;
use super::fast;
use super::matching::Matching;
use super::packing::Packing;
use super::piece::Piece;
use super::puzzle::Puzzle;
use super::rules::{Freedom, Rules};
use super::seams::{FAULT_FREE, Seams, TATAMI};
use super::sentence;
use super::set::PieceSet;
use super::spacing::{APART, EXCLUDING, MAXIMAL, Spacing};
use crate::base::error::{Error, Result};
use crate::base::files::Files;
use crate::base::sorting::collect_tree;
use crate::geometry::{Board, Lattice};
use crate::puzzles::words::{
    Amount, Argument, BoardFrom, Built, FIXED, GAPS, Kind, Phrase, Range, Setting, Takes, Value, Word,
};

/// The sets that the explorer steps through.
fn usual_sets(lattice: Lattice) -> &'static [&'static str] {
    match lattice {
        Lattice::Squares => &[
            "trominoes:any",
            "tetrominoes:2",
            "tetrominoes:any",
            "pentominoes",
            "pentominoes+O4",
            "pentominoes:any",
        ],
        Lattice::Cubes => &["tricubes:any", "soma", "tetracubes", "pentominoes"],
        Lattice::Hexagons => &["trihexes:any", "tetrahexes", "trihexes+tetrahexes", "tetrahexes:any"],
        Lattice::Triangles => &["triamonds:any", "tetriamonds:any", "hexiamonds", "hexiamonds:any"],
    }
}

static WITH: Word =
    Word { spellings: &["with"], takes: Takes::Tiles, help: "the tiles that follow are already in place" };
static ONE_SIDED: Word = Word {
    spellings: &["one-sided", "onesided", "one_sided"],
    takes: Takes::Nothing,
    help: "pieces may not be flipped over",
};
static IN_ALL: Word = Word {
    spellings: &["in-all"],
    takes: Takes::Range,
    help: "so many copies, in place of the fewest or the most",
};
static WORDS: [&Word; 10] =
    [&WITH, &GAPS, &IN_ALL, &ONE_SIDED, &FIXED, &FAULT_FREE, &TATAMI, &MAXIMAL, &EXCLUDING, &APART];

pub static DOMINOES: Kind = Kind {
    verbs: &["dominoes", "domino", "dominos", "dimer", "dimers"],
    extension: None,
    noun: "dominoes",
    help: "dominoes fill the board",
    takes_k: false,
    optimum: None,
    fix_optimum: None,
    argument: None,
    board: BoardFrom::Phrase,
    words: &[&WITH, &GAPS, &FIXED, &FAULT_FREE, &TATAMI, &MAXIMAL, &EXCLUDING, &APART],
    methods: &fast::METHODS,
    build: |phrase, files| {
        let setting = phrase.setting()?;
        let board = setting.board()?;
        let rules = rules(setting, &board, None)?;
        let domino = Piece::unnamed_domino(board.lattice());
        let packing = packing(board, vec![domino], rules, setting, files)?;
        let sentence = sentence::of_dominoes(&packing, phrase);
        Ok(Built::of(Tiling::showing(Arc::new(packing), phrase.shows_floating_point), sentence))
    },
};

pub static PACK: Kind = Kind {
    verbs: &["pack", "packs", "packing", "packings", "tile", "tiling", "tilings"],
    extension: None,
    noun: "packings",
    help: "pieces such as polyominoes fill the board",
    takes_k: true,
    optimum: None,
    fix_optimum: Some(fix_optimum_of_set),
    argument: Some(Argument::Name {
        usage: "SET",
        wanted: "a set of pieces, such as pentominoes,",
        standard: standard_set,
        lattice: |word, files| PieceSet::parse(word).ok()?.lattice(files),
        completions: sentence::name_meanings,
        steps: |lattice| usual_sets(lattice).iter().map(|&set| set.to_owned()).collect(),
    }),
    board: BoardFrom::Phrase,
    words: &WORDS,
    methods: &fast::METHODS,
    build: |phrase, files| {
        let set = PieceSet::parse(&phrase.argument)?;
        let (packing, notes) = of_set(&set, phrase.pieces, phrase.setting()?, files)?;
        let sentence = sentence::of_set(&packing, phrase, &set);
        Ok(Built { notes, ..Built::of(Tiling::new(packing), sentence) })
    },
};

pub static PUZZLE: Kind = Kind {
    verbs: &[],
    extension: Some("toml"),
    noun: "packings",
    help: "a puzzle file",
    takes_k: false,
    optimum: None,
    fix_optimum: Some(|phrase, numbers, _| {
        add_word(phrase, &IN_ALL, Amount::Range(numbers));
        Ok(())
    }),
    argument: Some(Argument::File),
    board: BoardFrom::File(Puzzle::board),
    words: &WORDS,
    methods: &fast::METHODS,
    build: build_puzzle,
};

pub fn standard_set(word: &str) -> Result<String> {
    Ok(PieceSet::parse(word)?.to_string())
}

fn build_puzzle(phrase: &Phrase, files: &mut Files) -> Result<Built> {
    let puzzle = Puzzle::parse(&phrase.argument, files.read(&phrase.argument)?, phrase.setting()?.lattice)?;
    let packing = of_puzzle(&puzzle, phrase.setting()?, files)?;
    Ok(Built {
        sentence: sentence::of_puzzle(&packing, phrase),
        family: Box::new(Tiling::new(packing)),
        title: puzzle.title,
        notes: puzzle.readings,
    })
}

/// The packing of a set with this K, and notes on how the set's files were read.
pub fn of_set(
    set: &PieceSet,
    k: Option<Amount>,
    setting: &Setting,
    files: &mut Files,
) -> Result<(Packing, Vec<String>)> {
    let board = setting.board()?;
    let (mut pieces, notes) = set_pieces(set, setting, files)?;
    let rules = match k {
        Some(k) if k.is_optimum() => {
            if set.optimum().is_some() {
                return Err(Error::invalid("only one amount can be 'fewest' or 'most'"));
            }
            for piece in &mut pieces {
                piece.is_optimised = true;
            }
            rules(setting, &board, Some(k))?
        }
        _ => Rules { pieces: k.map_or(Range::ANY, Amount::range), ..rules(setting, &board, set.optimum())? },
    };
    Ok((packing(board, pieces, rules, setting, files)?, notes))
}

/// Puts numbers in place of the fewest or the most copies, in the plainest words that can say it: `L3:4`,
/// `pack 4 squares:any`, or else `in-all 4`.
fn fix_optimum_of_set(phrase: &mut Phrase, numbers: Range, files: &mut Files) -> Result<()> {
    let set = PieceSet::parse(&phrase.argument)?;
    let setting = phrase.setting()?;
    let (pieces, _) = set_pieces(&set, setting, files)?;
    let implies_gaps = set.optimum().or(phrase.pieces) == Some(Amount::Most) && !setting.has(&GAPS);
    let optimised: Vec<&Piece> = pieces.iter().filter(|piece| piece.is_optimised).collect();
    let is_one_piece =
        matches!(optimised[..], [only] if pieces.iter().filter(|piece| piece.name == only.name).count() == 1);
    let number = Amount::Range(numbers);
    if set.optimum().is_none() {
        phrase.pieces = Some(number);
    } else if is_one_piece && number.range().least > 0 {
        phrase.argument = set.with_copies(number).to_string();
    } else if optimised.len() == pieces.len() && phrase.pieces.is_none() {
        phrase.argument = set.with_copies(Amount::Range(Range::ANY)).to_string();
        phrase.pieces = Some(number);
    } else {
        add_word(phrase, &IN_ALL, number);
        return Ok(());
    }
    if implies_gaps {
        add_word(phrase, &GAPS, Amount::Range(Range::ANY));
    }
    Ok(())
}

fn add_word(phrase: &mut Phrase, word: &Word, amount: Amount) {
    if let Some(setting) = &mut phrase.setting {
        setting.words.insert(word.name(), Value::Amount(amount));
    }
}

pub fn set_pieces(set: &PieceSet, setting: &Setting, files: &mut Files) -> Result<(Vec<Piece>, Vec<String>)> {
    set.pieces(&setting.board()?, freedom(setting), files)
}

/// In a box, turning a flat piece over is just another turn.
fn freedom(setting: &Setting) -> Freedom {
    Freedom {
        flips: !setting.has(&ONE_SIDED) || setting.lattice == Lattice::Cubes,
        turns: !setting.has(&FIXED),
    }
}

pub fn of_puzzle(puzzle: &Puzzle, setting: &Setting, files: &mut Files) -> Result<Packing> {
    let board = setting.board()?;
    let words = rules(setting, &board, puzzle.optimum)?;
    let Freedom { flips, turns } = words.freedom;
    let freedom = Freedom { flips: flips && puzzle.flips, turns: turns && puzzle.turns };
    let mut colours = puzzle
        .colours
        .as_ref()
        .map(|colours| colours.on(&setting.outline()?))
        .transpose()?
        .unwrap_or_default();
    colours.retain(|&cell, _| board.contains(cell));
    let matching = Matching { edges: puzzle.edges.clone(), colours };
    packing(
        board,
        puzzle.pieces.clone(),
        Rules { freedom, chain: puzzle.chain, matching, ..words },
        setting,
        files,
    )
}

/// `optimum` is what the set or K asks of the optimised pieces.
fn rules(setting: &Setting, board: &Board, optimum: Option<Amount>) -> Result<Rules> {
    if setting.has(&IN_ALL) && optimum.is_none() {
        return Err(Error::invalid(
            "'in-all' needs pieces marked 'fewest' or 'most', as in 'pack squares:fewest 5x4 in-all 6'",
        ));
    }
    let is_spaced = [&MAXIMAL, &EXCLUDING, &APART].iter().any(|word| setting.has(word));
    let implied_gaps = if optimum == Some(Amount::Most) || is_spaced { Range::ANY } else { Range::NONE };
    Ok(Rules {
        freedom: freedom(setting),
        seams: Seams::of(setting, board)?,
        gaps: setting.amount(&GAPS).unwrap_or(Amount::Range(implied_gaps)),
        pieces: Range::ANY,
        copies: setting.amount(&IN_ALL).or(optimum),
        chain: None,
        matching: Matching::default(),
        spacing: Spacing { is_apart: setting.has(&APART), ..Spacing::default() },
    })
}

/// The packing, with the forms that the setting keeps out of its gaps, and with the setting's labels and pins.
fn packing(
    board: Board,
    pieces: Vec<Piece>,
    mut rules: Rules,
    setting: &Setting,
    files: &mut Files,
) -> Result<Packing> {
    let mut excluded = if setting.has(&MAXIMAL) { pieces.clone() } else { Vec::new() };
    if let Some(set) = setting.pieces(&EXCLUDING) {
        let set = PieceSet::parse(set)?;
        if set.terms().any(|(_, copies)| copies != Amount::exactly(1)) {
            return Err(Error::invalid("the pieces after 'excluding' take no number of copies"));
        }
        excluded.extend(set.pieces(&board, rules.freedom, files)?.0);
    }
    let poses = excluded.iter().flat_map(|piece| rules.freedom.poses(&piece.form.with_blank_sides()));
    rules.spacing.excluded = collect_tree(poses);
    let mut packing = Packing::new(board, pieces, rules)?;
    packing.labels.clone_from(&setting.labels);
    let tiles = setting.tiles(&WITH, &packing.board)?;
    packing.with_pins(tiles)
}
