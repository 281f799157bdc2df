//! The grammar of a phrase. Every error names the word at fault.

use std::collections::VecDeque;
use std::path::Path;

use super::catalogue::{self, MAPS, PUZZLES};
use super::kinds::{self, kinds};
use super::labels;
use super::values::{amount, moves, size, tiles};
use super::words::{self, Token, has_extension};
use crate::base::error::{Error, Result};
use crate::base::files::Files;
use crate::base::sorting::{Arrange, collect_tree};
use crate::base::wording::{did_you_mean, quoted};
use crate::formats::reading::drawing::{self, Drawing};
use crate::formats::reading::map::{self, Map};
use crate::geometry::{CellSet, Lattice, Shape};
use crate::puzzles::tiling;
use crate::puzzles::words::{
    Amount, Argument, BoardFrom, CYLINDER, FileBoard, Kind, Phrase, REGIONS, Setting, TORUS, Takes, VERSUS,
    Value, Word,
};

pub fn parse(text: &str, files: &mut Files) -> Result<Phrase> {
    Parser { words: words::split(text)?, last: String::new(), files, is_typed: true }.phrase()
}

/// Reads a phrase that chequer itself printed, in which nothing can have been meant in another way.
pub fn parse_printed(text: &str, files: &mut Files) -> Result<Phrase> {
    Parser { words: words::split(text)?, last: String::new(), files, is_typed: false }.phrase()
}

struct Parser<'a> {
    words: VecDeque<Token>,
    /// The word last taken, for saying what is missing after it.
    last: String,
    files: &'a mut Files,
    is_typed: bool,
}

impl Parser<'_> {
    /// Takes the next word. `wanted` describes it, for the error if there is none.
    fn take(&mut self, wanted: &str) -> Result<Token> {
        let word = self.words.pop_front().ok_or_else(|| match self.last.is_empty() {
            true => Error::invalid(format!("expected {wanted}")),
            false => Error::invalid(format!("expected {wanted} after {}", quoted(&self.last))),
        })?;
        self.last.clone_from(&word.text);
        Ok(word)
    }

    fn next_is(&self, test: impl FnOnce(&Token) -> bool) -> bool {
        self.words.front().is_some_and(test)
    }

    fn phrase(&mut self) -> Result<Phrase> {
        let first = self.take("a problem, such as 'dominoes 8x8' or 'cover queen 5x5'")?;
        if kinds::LOZENGES.contains(&&*first.key()) {
            if self.take_lattice()?.is_some_and(|lattice| lattice != Lattice::Triangles) {
                return Err(Error::invalid(
                    "'lozenges' are always of triangles; use 'dominoes' for other cells",
                ));
            }
            self.words.extend(words::split("of triangles")?);
            return self.rest(&tiling::DOMINOES, None, String::new());
        }
        let Some(kind) = kinds::with_verb(&first.key()) else {
            return self.named(&first);
        };
        let has_pieces = kind.takes_k && self.next_is(|word| Amount::parse(&word.key()).is_some());
        let pieces = if has_pieces { Some(amount(&self.take("a number")?.text)?) } else { None };
        let argument = match &kind.argument {
            Some(Argument::Name { wanted, standard, .. }) => standard(&self.take(wanted)?.text)?,
            Some(Argument::File) => self.take("a file")?.text,
            None => String::new(),
        };
        self.rest(kind, pieces, argument)
    }

    /// The phrase from its board on.
    fn rest(&mut self, kind: &'static Kind, pieces: Option<Amount>, argument: String) -> Result<Phrase> {
        let mut phrase = Phrase {
            kind,
            pieces,
            argument,
            rival: None,
            setting: None,
            files_setting: None,
            shows_floating_point: false,
        };
        let is_versus = |word: &Token| [VERSUS, "vs.", "versus"].contains(&&*word.key());
        if let (Some(_), Some(Argument::Name { wanted, standard, .. })) = (kind.optimum, &kind.argument)
            && self.next_is(is_versus)
        {
            self.take(VERSUS)?;
            phrase.rival = Some(standard(&self.take(wanted)?.text)?);
            if self.next_is(is_versus) {
                return Err(Error::invalid("'vs' comes twice, but a problem has only two sides"));
            }
        }
        let setting = match kind.board {
            BoardFrom::Nowhere => {
                let Some(word) = self.words.front() else { return Ok(phrase) };
                return Err(Error::invalid(format!(
                    "{} cannot follow {}, which has no board",
                    quoted(&word.text),
                    kind.noun
                )));
            }
            BoardFrom::Phrase => {
                if self.next_is(|word| word.key() == "on") {
                    self.take("on")?;
                }
                let implied = match &kind.argument {
                    Some(Argument::Name { lattice, .. }) => lattice(&phrase.argument, self.files),
                    _ => None,
                };
                self.board(implied)?
            }
            BoardFrom::File(board_of) => {
                let name = &phrase.argument;
                let FileBoard { text, line, labels, grid } = board_of(name, self.files.read(name)?)?;
                let mut own = self.files_setting(kind, name, &text, line, grid)?;
                if let Some((text, line)) = labels {
                    labels::read(&mut own, kind, name, &text, line)?;
                }
                let implied = Some(own.lattice).filter(|&lattice| lattice != Lattice::Squares);
                let has_board = self.next_is(|word| word.is_path() || size(word).is_some());
                let mut setting = if has_board { self.board(implied)? } else { own.clone() };
                if (&setting.shape, setting.lattice) == (&own.shape, own.lattice) {
                    setting.labels.clone_from(&own.labels);
                }
                phrase.files_setting = Some(own);
                setting
            }
        };
        Ok(Phrase { setting: Some(self.with_trailing_words(setting, kind)?), ..phrase })
    }

    /// A phrase that starts with a name from the catalogue or with a file.
    fn named(&mut self, first: &Token) -> Result<Phrase> {
        let key = first.key();
        if let Some((name, text)) = PUZZLES.into_iter().find(|(name, _)| *name == key) {
            self.files.provide(name, text);
            return self.rest(&tiling::PUZZLE, None, name.to_owned());
        }
        let entry = catalogue::entries().find(|entry| entry.name == key);
        let phrase =
            if key == "today" { Some(labels::today()) } else { entry.map(|entry| entry.phrase.clone()) };
        if let Some(phrase) = phrase {
            for word in words::split(&phrase)?.into_iter().rev() {
                self.words.push_front(word);
            }
            let shows_floating_point = entry.is_some_and(|entry| entry.floating_point);
            return Ok(Phrase { shows_floating_point, ..self.phrase()? });
        }
        let name = &first.text;
        if let Some(kind) =
            kinds().find(|kind| kind.extension.is_some_and(|extension| has_extension(name, extension)))
        {
            return self.rest(kind, None, name.clone());
        }
        if first.is_path() {
            let extensions: Vec<String> =
                kinds().filter_map(|kind| Some(format!(".{}", kind.extension?))).collect();
            return Err(Error::invalid(format!(
                "{} is not a {} or .json file; say first what it holds, as in 'dominoes FILE', 'pack FILE 8x8', 'dlx FILE' or 'matrix FILE'",
                quoted(name),
                extensions.join(", ")
            )));
        }
        let mut hint =
            did_you_mean(name, kinds::verbs().chain(catalogue::entries().map(|entry| entry.name.as_str())));
        if key.starts_with("dominati") {
            hint = "; 'cover' lets a piece stand unguarded and 'dominate' does not".into();
        } else if hint.is_empty() {
            hint = format!(
                "; start with {}, a name from the catalogue, or a file",
                kinds::verbs().collect::<Vec<_>>().join(", ")
            );
        }
        Err(Error::invalid(format!("{} is not a kind of problem{hint}", quoted(name))))
    }

    /// The board in a file, whose text starts at this line: a drawn grid, or a board with its trailing words.
    fn files_setting(
        &mut self,
        kind: &Kind,
        name: &str,
        written: &str,
        line: usize,
        grid: Option<Lattice>,
    ) -> Result<Setting> {
        let text = written.trim();
        let is_word = |c: char| c.is_alphanumeric() && !"xXoOv01".contains(c);
        let starts_with_size = words::split(text)
            .is_ok_and(|words| words.front().is_some_and(|word| !word.is_number() && size(word).is_some()));
        // These could be rows of 0s and 1s, but are much likelier to be the sides of squares.
        let is_side = text == "10" || text == "11";
        if text.contains('\n') || !(text.contains(is_word) || starts_with_size || is_side) {
            return drawn_setting(name, line, written, grid);
        }
        let read = |files: &mut Files| {
            let mut words = words::split(text)?;
            if let Some(file) = words.front_mut().filter(|word| word.is_path() || size(word).is_none()) {
                let beside = Path::new(name).with_file_name(&file.text).display().to_string();
                if file.is_path() || files.exists(&beside) {
                    *file = Token { text: beside, in_quotes: true };
                }
            }
            let mut parser = Parser { words, last: "board".into(), files, is_typed: false };
            let setting = parser.board(grid)?;
            if let Some(grid) = grid.filter(|&grid| grid != setting.lattice) {
                return Err(Error::invalid(format!(
                    "the board is of {}, and 'grid' says {grid}",
                    setting.lattice
                )));
            }
            let setting = parser.with_trailing_words(setting, kind)?;
            setting.board().map(|_| setting)
        };
        read(self.files).map_err(|error| match error {
            Error::Invalid(cause) => Error::malformed(name, Some(line), cause),
            other => other,
        })
    }

    /// Takes words such as `of hexagons` from wherever they stand. A drawing cannot be read until they are known.
    fn take_lattice(&mut self) -> Result<Option<Lattice>> {
        let mut named = None;
        while let Some(at) = (1..self.words.len()).find(|&at| self.words[at - 1].key() == "of")
            && let Some(lattice) = Lattice::named(&self.words[at].key())
        {
            self.words.drain(at - 1..=at);
            if named.replace(lattice).is_some_and(|earlier| earlier != lattice) {
                return Err(Error::invalid("'of' is given twice, but a board has only one kind of cell"));
            }
        }
        Ok(named)
    }

    /// The board, on the lattice that the phrase names, or else on the one that its pieces have `implied`.
    fn board(&mut self, implied: Option<Lattice>) -> Result<Setting> {
        let lattice = self.take_lattice()?.or(implied);
        let word = self.take("a board, such as 8x8,")?;
        if let Some(shape) = size(&word) {
            let plain = Setting::plain(shape?);
            return Ok(Setting { lattice: lattice.unwrap_or(plain.lattice), ..plain });
        }
        if let Some((name, text)) = MAPS.into_iter().find(|(name, _)| *name == word.text) {
            self.files.provide(name, text);
        }
        if !word.is_path() && !self.files.exists(&word.text) {
            return Err(Error::invalid(format!(
                "{} is not a board; write a size such as 8x5, 3x4x5, aztec:4, triangle:5, hexagon:3, or the name of a file that draws one",
                quoted(&word.text)
            )));
        }
        let text = self.files.read(&word.text)?;
        if self.words.iter().any(|word| word.key() == REGIONS.name()) {
            let by_marks = if text.contains('|') { Lattice::Cubes } else { Lattice::Squares };
            return mapped_setting(&word.text, text, lattice.unwrap_or(by_marks));
        }
        drawn_setting(&word.text, 1, text, lattice)
    }

    /// The setting with all the remaining words applied.
    fn with_trailing_words(&mut self, mut setting: Setting, kind: &Kind) -> Result<Setting> {
        while !self.words.is_empty() {
            let token = self.take("a word")?;
            let fault = |cause: &str| Error::invalid(format!("{} {cause}", quoted(&token.text)));
            let word = kind.word(&token.key()).ok_or_else(|| fault(&why_not(&token, kind)))?;
            let before = setting.words.remove(word.name());
            let value = match (self.takes(word, before.as_ref()), before) {
                (Takes::Nothing, _) => Value::Nothing,
                (Takes::Amount, None) => Value::Amount(amount(&self.take("a number")?.text)?),
                (Takes::Range, None) => match self.take("a number")?.text {
                    text if !text.starts_with(char::is_alphabetic) || text.eq_ignore_ascii_case("any") => {
                        Value::Amount(amount(&text)?)
                    }
                    text => {
                        return Err(fault(&format!("takes a number or a range, and not {}", quoted(&text))));
                    }
                },
                (Takes::Pieces, None) => {
                    Value::Pieces(tiling::standard_set(&self.take("a set of pieces, such as L5,")?.text)?)
                }
                (Takes::Amount | Takes::Range | Takes::Pieces, Some(_)) => {
                    return Err(fault("is given twice"));
                }
                (Takes::Tiles, Some(Value::Cells(_))) => {
                    return Err(fault(
                        "names some pieces but not others; name them all, as in queen:d4,rook:a1",
                    ));
                }
                (Takes::Cells | Takes::Men, before) => {
                    let before =
                        if let Some(Value::Cells(CellSet(cells))) = before { cells } else { Vec::new() };
                    if self.is_typed {
                        self.refuse_numeric_date(&setting)?;
                    }
                    let terms = |list: &str| labels::cell_terms_in(list, &setting);
                    Value::Cells(CellSet(self.list(before, "cells, such as a1,h8 or dark,", &terms)?))
                }
                (Takes::Moves, before) => {
                    let before = if let Some(Value::Tiles(moves)) = before { moves } else { Vec::new() };
                    let mut moves = self.list(before, "moves, such as a1-b3-c5,", &moves)?;
                    moves.arrange();
                    moves.dedup();
                    Value::Tiles(moves)
                }
                (Takes::Tiles, before) => {
                    let before = if let Some(Value::Tiles(tiles)) = before { tiles } else { Vec::new() };
                    let mut tiles = self.list(before, "tiles, such as a1-a2 or L3:a1-a2-b1,", &tiles)?;
                    if let Some(Argument::Name { standard, .. }) = &kind.argument {
                        // A label with no standard spelling may name a piece in a file.
                        for label in tiles.iter_mut().filter_map(|tile| tile.label.as_mut()) {
                            *label = standard(label).unwrap_or_else(|_| label.clone());
                        }
                    }
                    tiles.arrange();
                    tiles.dedup();
                    Value::Tiles(tiles)
                }
            };
            setting.words.insert(word.name(), value);
            if setting.has(&TORUS) && setting.has(&CYLINDER) {
                return Err(fault(
                    "contradicts an earlier word: a board cannot be both a torus and a cylinder",
                ));
            }
        }
        Ok(setting)
    }

    /// Refuses the next words if they are such as `12,25` or `12 25`, which could be a date or two days.
    fn refuse_numeric_date(&self, setting: &Setting) -> Result<()> {
        let is_numeric = |word: &&Token| word.text.chars().all(|c| c.is_ascii_digit() || c == ',');
        let numbers = self.words.iter().take_while(is_numeric).flat_map(|word| word.text.split(','));
        labels::refuse_numeric_date(&Vec::from_iter(numbers.filter(|number| !number.is_empty())), setting)
    }

    /// What follows a word here, where it may be cells or named men.
    fn takes(&self, word: &Word, before: Option<&Value>) -> Takes {
        let names_men =
            matches!(before, Some(Value::Tiles(_))) || self.next_is(|next| next.text.contains(':'));
        if word.takes == Takes::Men && names_men { Takes::Tiles } else { word.takes }
    }

    /// Reads items from the following words, separated by commas or spaces, and appends them to `list`.
    fn list<T>(
        &mut self,
        mut list: Vec<T>,
        wanted: &str,
        read: &dyn Fn(&str) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        loop {
            let word = self.take(wanted)?;
            let named = read(&word.text)?;
            if named.is_empty() {
                return Err(Error::invalid(format!("{} names no cells", quoted(&word.text))));
            }
            list.extend(named);
            if !self.next_is(|word| read(&word.text).is_ok()) {
                return Ok(list);
            }
        }
    }
}

/// The board that a text draws, which starts at this line of the named file.
fn drawn_setting(name: &str, line: usize, text: &str, lattice: Option<Lattice>) -> Result<Setting> {
    let lattice = lattice.or_else(|| drawing::evident_lattice(text)).unwrap_or_default();
    let Drawing { board, notes, .. } = drawing::board(name, line, text, lattice)?;
    Ok(Setting::plain(Shape::Drawn { file: name.to_owned(), board, notes }))
}

/// The board that a map of regions draws.
fn mapped_setting(name: &str, text: &str, lattice: Lattice) -> Result<Setting> {
    let Map { board, names, remarks } =
        map::read(text, 1, lattice, map::names_a_region).map_err(|refusal| refusal.in_file(name))?;
    let notes = Vec::from_iter(drawing::passed_over(&Vec::from_iter(&remarks)));
    let plain = Setting::plain(Shape::Drawn { file: name.to_owned(), board, notes });
    Ok(Setting { regions: collect_tree(names), ..plain })
}

/// Why a word cannot follow the board of this kind of problem.
fn why_not(token: &Token, kind: &Kind) -> String {
    if token.key() == "of" {
        return "must follow a board, and come before 'hexagons', 'triangles', 'cubes' or 'squares'".into();
    }
    let mut nouns: Vec<&str> =
        kinds().filter(|other| other.word(&token.key()).is_some()).map(|other| other.noun).collect();
    nouns.dedup();
    if !nouns.is_empty() {
        return format!("is only for {}", nouns.join(" and "));
    }
    let mut hint = did_you_mean(&token.text, kinds().flat_map(Kind::all_words).map(Word::name));
    if hint.is_empty() {
        hint = format!(
            "; the words that can follow it are {}",
            kind.all_words().map(Word::name).collect::<Vec<_>>().join(", ")
        );
    }
    format!("cannot follow the board{hint}")
}
