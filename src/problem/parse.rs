//! The grammar of a phrase. Every error names the word at fault.

use std::collections::VecDeque;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use super::catalogue::{self, PUZZLES};
use super::phrase::{Head, Phrase, PuzzleFile};
use super::vocabulary::{CELL_WORDS, QUALIFIERS, Qualifier, VERBS, Verb};
use super::words::{self, Word, file_word, is_digits, is_times};
use crate::board::{CellSet, CellTerm, Drawing, Setting, Shape, Topology};
use crate::chess::Piece;
use crate::error::{Error, Result};
use crate::input::{Files, did_you_mean, quoted};
use crate::packing::{PieceSet, Puzzle};

pub fn parse(text: &str, files: &mut Files) -> Result<Phrase> {
    Parser { words: words::split(text)?, last: String::new(), files }.phrase()
}

/// Whether the file's name ends in this extension, in any letter case.
pub fn has_extension(name: &str, extension: &str) -> bool {
    Path::new(name).extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

struct Parser<'a> {
    words: VecDeque<Word>,
    /// The word last taken, for saying what is missing after it.
    last: String,
    files: &'a mut Files,
}

impl Parser<'_> {
    fn take(&mut self, wanted: &str) -> Result<Word> {
        let word = self.words.pop_front().ok_or_else(|| match self.last.is_empty() {
            true => Error::invalid(format!("expected {wanted}")),
            false => Error::invalid(format!("expected {wanted} after {}", quoted(&self.last))),
        })?;
        self.last.clone_from(&word.text);
        Ok(word)
    }

    fn next_is(&self, test: impl FnOnce(&Word) -> bool) -> bool {
        self.words.front().is_some_and(test)
    }

    fn phrase(&mut self) -> Result<Phrase> {
        let first = self.take("a problem, such as 'dominoes 8x8' or 'cover queen 5x5'")?;
        let Some(verb) = VERBS.meaning(&first.key()) else {
            return self.named(&first);
        };
        let head = match verb {
            Verb::Dominoes => Head::Dominoes,
            Verb::Pack => {
                Head::Pack(PieceSet::parse(&self.take("a set of pieces, such as pentominoes,")?.text)?)
            }
            Verb::Chess(goal) => {
                let pieces = self
                    .next_is(Word::is_number)
                    .then(|| number(&self.take("a number")?.text))
                    .transpose()?;
                Head::Chess {
                    goal,
                    pieces,
                    piece: Piece::parse(&self.take("a piece, such as queen,")?.text)?,
                }
            }
        };
        if self.next_is(|word| word.key() == "on") {
            self.take("on")?;
        }
        let setting = Setting::plain(self.shape()?);
        Ok(Phrase::OnBoard(head, self.qualified(setting, verb)?.into()))
    }

    /// A phrase that starts with a name from the catalogue or with a file.
    fn named(&mut self, first: &Word) -> Result<Phrase> {
        let key = first.key();
        if let Some((name, text)) = PUZZLES.into_iter().find(|(name, _)| *name == key) {
            self.files.provide(name, text);
            return self.puzzle(name, name.to_owned());
        }
        if let Some(entry) = catalogue::entries().find(|entry| entry.name == key) {
            words::split(&entry.phrase)?.into_iter().rev().for_each(|word| self.words.push_front(word));
            return self.phrase();
        }
        let name = &first.text;
        if has_extension(name, "toml") {
            return self.puzzle(name, file_word(name));
        }
        if has_extension(name, "dlx") {
            return match self.words.front() {
                None => Ok(Phrase::Matrix(name.clone())),
                Some(word) => Err(Error::invalid(format!(
                    "{} cannot follow a DLX file, which has no board",
                    quoted(&word.text)
                ))),
            };
        }
        if first.is_path() {
            return Err(Error::invalid(format!(
                "{} is not a .toml, .dlx or .json file; a drawn board goes after the kind of problem, as in 'dominoes board.txt'",
                quoted(name)
            )));
        }
        let mut hint =
            did_you_mean(name, VERBS.words().chain(catalogue::entries().map(|entry| entry.name.as_str())));
        if key.starts_with("dominati") {
            hint = "; 'cover' lets a piece stand unguarded and 'dominate' does not".into();
        } else if hint.is_empty() {
            hint = format!(
                "; start with {}, a name from the catalogue, or a file",
                VERBS.words().collect::<Vec<_>>().join(", ")
            );
        }
        Err(Error::invalid(format!("{} is not a kind of problem{hint}", quoted(name))))
    }

    fn puzzle(&mut self, name: &str, word: String) -> Result<Phrase> {
        let puzzle = Puzzle::parse(name, self.files.read(name)?)?;
        let own = self.puzzle_setting(name, &puzzle)?;
        let has_board = self.next_is(|word| word.is_path() || size(word).is_some());
        let setting = if has_board { Setting::plain(self.shape()?) } else { own.clone() };
        let setting = self.qualified(setting, Verb::Pack)?;
        Ok(Phrase::OnBoard(Head::Puzzle(Arc::new(PuzzleFile { word, puzzle, setting: own })), setting.into()))
    }

    /// A puzzle file's `board`: a drawn grid, or a board with its trailing words.
    fn puzzle_setting(&mut self, name: &str, puzzle: &Puzzle) -> Result<Setting> {
        let text = puzzle.board.trim();
        let is_word = |c: char| c.is_alphanumeric() && !"xXoO01".contains(c);
        let starts_with_size = words::split(text)
            .is_ok_and(|words| words.front().is_some_and(|word| !word.is_number() && size(word).is_some()));
        if text.contains('\n')
            || !(text.contains(is_word) || starts_with_size || text == "10" || text == "11")
        {
            let drawing = Drawing::read(name, puzzle.board_line, &puzzle.board)?;
            return Ok(Setting::plain(Shape::Drawn { file: name.to_owned(), drawing }));
        }
        let read = |files: &mut Files| {
            let mut words = words::split(text)?;
            if let Some(file) = words.front_mut().filter(|word| word.is_path() || size(word).is_none()) {
                let beside = Path::new(name).with_file_name(&file.text).display().to_string();
                if file.is_path() || files.exists(&beside) {
                    *file = Word { text: beside, in_quotes: true };
                }
            }
            let mut parser = Parser { words, last: "board".into(), files };
            let setting = Setting::plain(parser.shape()?);
            let setting = parser.qualified(setting, Verb::Pack)?;
            setting.board().map(|_| setting)
        };
        read(self.files).map_err(|error| match error {
            Error::Invalid(cause) => Error::malformed(name, Some(puzzle.board_line), cause),
            other => other,
        })
    }

    fn shape(&mut self) -> Result<Shape> {
        let word = self.take("a board, such as 8x8,")?;
        if let Some(shape) = size(&word) {
            return shape;
        }
        if !word.is_path() && !self.files.exists(&word.text) {
            return Err(Error::invalid(format!(
                "{} is not a board; write a size such as 8x5, aztec:4, or the name of a file that draws one",
                quoted(&word.text)
            )));
        }
        let drawing = Drawing::read(&word.text, 1, self.files.read(&word.text)?)?;
        Ok(Shape::Drawn { file: word.text, drawing })
    }

    /// The setting with all the remaining words applied.
    fn qualified(&mut self, mut setting: Setting, verb: Verb) -> Result<Setting> {
        while !self.words.is_empty() {
            let word = self.take("a word")?;
            let fault = |cause: &str| Error::invalid(format!("{} {cause}", quoted(&word.text)));
            let Some(qualifier) = QUALIFIERS.meaning(&word.key()) else {
                let mut hint = did_you_mean(&word.text, QUALIFIERS.words());
                if hint.is_empty() {
                    let known: Vec<&str> =
                        QUALIFIERS.words_where(|qualifier| qualifier.suits(verb)).collect();
                    hint = format!("; the words that can are {}", known.join(", "));
                }
                return Err(fault(&format!("cannot follow the board{hint}")));
            };
            match qualifier {
                Qualifier::Gaps | Qualifier::OneSided if !qualifier.suits(verb) => {
                    return Err(fault("is only for packings"));
                }
                _ if !qualifier.suits(verb) => return Err(fault("is only for chess problems")),
                Qualifier::Glue(topology) if [Topology::Plane, topology].contains(&setting.topology) => {
                    setting.topology = topology
                }
                Qualifier::Glue(_) => {
                    return Err(fault("contradicts an earlier word: a board is a torus or a cylinder"));
                }
                Qualifier::Without => self.cells(&mut setting.without)?,
                Qualifier::With => self.cells(&mut setting.with)?,
                Qualifier::On => self.cells(&mut setting.on)?,
                Qualifier::Target => self.cells(&mut setting.target)?,
                Qualifier::Gaps if setting.gaps.is_some() => return Err(fault("is given twice")),
                Qualifier::Gaps => setting.gaps = Some(number(&self.take("a number")?.text)?),
                Qualifier::OneSided => setting.one_sided = true,
            }
        }
        Ok(setting)
    }

    /// Adds a list of cells, apart by commas or spaces, to the set.
    fn cells(&mut self, set: &mut CellSet) -> Result<()> {
        let terms = |word: &Word| {
            word.text.split(',').filter(|term| !term.is_empty()).map(cell_term).collect::<Result<Vec<_>>>()
        };
        loop {
            let word = self.take("cells, such as a1,h8 or dark,")?;
            let named = terms(&word)?;
            if named.is_empty() {
                return Err(Error::invalid(format!("{} names no cells", quoted(&word.text))));
            }
            set.0.extend(named);
            if !self.next_is(|word| terms(word).is_ok()) {
                return Ok(());
            }
        }
    }
}

fn cell_term(word: &str) -> Result<CellTerm> {
    CELL_WORDS.meaning(&word.to_lowercase()).map(Ok).unwrap_or_else(|| {
        word.parse().map(CellTerm::Cell).map_err(|error| match did_you_mean(word, CELL_WORDS.words()) {
            hint if hint.is_empty() => error,
            hint => Error::invalid(format!("{} is not a cell{hint}", quoted(word))),
        })
    })
}

/// The shape that a word gives by numbers, or `None` if it is another kind of word.
fn size(word: &Word) -> Option<Result<Shape>> {
    let key = word.key();
    if let Some(order) = key.strip_prefix("aztec:") {
        return Some(number(order).map(Shape::Aztec));
    }
    let (files, ranks) = key.split_once(is_times).unwrap_or((&key, &key));
    (is_digits(files) && is_digits(ranks))
        .then(|| Ok(Shape::Rectangle { files: number(files)?, ranks: number(ranks)? }))
}

fn number<T: FromStr>(word: &str) -> Result<T> {
    match word.parse() {
        Ok(number) if is_digits(word) => Ok(number),
        _ if is_digits(word) => {
            Err(Error::TooLarge(format!("{} is far past the limit for a number in a phrase", quoted(word))))
        }
        _ => Err(Error::invalid(format!("{} is not a whole number", quoted(word)))),
    }
}
