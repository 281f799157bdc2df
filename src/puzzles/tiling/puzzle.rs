//! Puzzle files: a board, pieces drawn by hand, and perhaps marks that must meet.

use std::collections::BTreeSet;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::matching::Edges;
use super::named;
use super::packing::MAX_PIECES;
use super::piece::{MAX_COPIES, MAX_PIECE_AREA, Piece, on_lattice};
use super::polyform::Polyform;
use super::printed_forms::{BoardColours, coloured_form, edge_words, edged_form, linked_form};
use super::rules::ChainRule;
use crate::base::error::{Error, Result};
use crate::base::files::plain_spaces;
use crate::base::sorting::distinct;
use crate::base::wording::{did_you_mean, printable, quoted};
use crate::formats::reading::drawing;
use crate::formats::reading::grid::Refusal;
use crate::geometry::{Cell, Lattice};
use crate::puzzles::words::{Amount, FileBoard, Range};

pub const MAX_FILE_BYTES: usize = 1 << 20;
const MAX_NAME_LENGTH: usize = 60;
/// The indent from which the later rows of a drawing look like a margin.
const HANGING_INDENT: usize = 4;

const PUZZLE_KEYS: [&str; 11] =
    ["name", "board", "grid", "labels", "colours", "flips", "turns", "chain", "match", "border", "piece"];
const PIECE_KEYS: [&str; 7] = ["name", "copies", "shape", "cells", "links", "colours", "edges"];
/// The keys that give a piece its form. It has at most one of them.
pub(super) const FORM_KEYS: [&str; 5] = ["shape", "cells", "links", "colours", "edges"];

type Value<'a> = Spanned<DeValue<'a>>;

/// A puzzle file, read and checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub title: Option<String>,
    /// How drawings with other marks than `#` and `.` were read.
    pub readings: Vec<String>,
    pub flips: bool,
    pub turns: bool,
    pub chain: Option<ChainRule>,
    pub edges: Edges,
    pub colours: Option<BoardColours>,
    /// `fewest` or `most`, if that is asked of some pieces' copies.
    pub optimum: Option<Amount>,
    pub pieces: Vec<Piece>,
}

/// The file being read, which puts a name and a line to each fault.
struct Source<'a> {
    name: &'a str,
    text: &'a str,
    lattice: Lattice,
    readings: Vec<String>,
    optimum: Option<Amount>,
    edges: Edges,
}

impl Puzzle {
    /// The file's board, which the phrase parser turns into a setting. That settles the lattice for its pieces.
    pub fn board(name: &str, text: &str) -> Result<FileBoard> {
        let text = &plain_spaces(text);
        let (source, table) = Source::open(name, text, Lattice::Squares)?;
        let labels =
            |value| Ok::<_, Error>((source.string(value, "labels")?.to_owned(), source.first_line(value)));
        let labels = table.get("labels").map(labels).transpose()?;
        let grid = table.get("grid").map(|grid| source.grid(grid)).transpose()?;
        let Some(board) = table.get("board") else {
            // A file with no board may be no puzzle at all, and what is wrong with its pieces says so better.
            Self::parse(name, text, grid.unwrap_or_default())?;
            return Err(source.lack("a board, such as board = \"8x8\""));
        };
        Ok(FileBoard {
            text: source.drawing(board, "board")?.to_owned(),
            line: source.first_line(board),
            labels,
            grid,
        })
    }

    /// All the rest of the file, with its pieces on a lattice.
    pub fn parse(name: &str, text: &str, lattice: Lattice) -> Result<Self> {
        let text = &plain_spaces(text);
        let (mut source, table) = Source::open(name, text, lattice)?;
        let title =
            table.get("name").map(|title| source.string(title, "name")).transpose()?.map(str::to_owned);
        let flag = |key: &str| {
            let wrong = |value| source.fault(value, format!("'{key}' must be true or false"));
            table.get(key).map_or(Ok(true), |value| value.get_ref().as_bool().ok_or_else(|| wrong(value)))
        };
        let (flips, turns) = (flag("flips")? || lattice == Lattice::Cubes, flag("turns")?);
        let colours = |value| {
            let (text, place) =
                (source.string(value, "colours")?.to_owned(), (name.to_owned(), source.first_line(value)));
            Ok::<_, Error>(BoardColours { text, place })
        };
        let colours = table.get("colours").map(colours).transpose()?;
        source.edges = source.edges(&table)?;
        let pieces = source.pieces(table.get("piece"), flips, turns)?;
        let chain = source.chain(table.get("chain"), &pieces)?;
        let mut squares = pieces.iter().flat_map(|piece| piece.form.squares());
        if colours.is_none() && squares.any(|square| square.colour.is_some()) {
            return Err(source
                .lack("colours for its board, such as colours = \"chequered\", since its pieces have them"));
        }
        let Source { readings, optimum, edges, .. } = source;
        Ok(Self { title, readings, flips, turns, chain, edges, colours, optimum, pieces })
    }
}

impl<'a> Source<'a> {
    /// Reads the file as TOML, and checks its keys.
    fn open(name: &'a str, text: &'a str, lattice: Lattice) -> Result<(Self, DeTable<'a>)> {
        if text.len() > MAX_FILE_BYTES {
            return Err(Error::TooLarge(format!("{name} is past the limit of 1 MB for a puzzle file")));
        }
        let source =
            Self { name, text, lattice, readings: Vec::new(), optimum: None, edges: Edges::default() };
        let table = DeTable::parse(text).map_err(|error| {
            Error::malformed(
                name,
                error.span().map(|span| source.line(span.start)),
                printable(error.message()),
            )
        })?;
        source.check_keys(table.get_ref(), &PUZZLE_KEYS, "a puzzle")?;
        Ok((source, table.into_inner()))
    }

    fn grid(&self, value: &Value) -> Result<Lattice> {
        let word = self.string(value, "grid")?;
        let unknown = || {
            self.fault(
                value,
                format!("{} is not 'squares', 'cubes', 'hexagons' or 'triangles'", quoted(word)),
            )
        };
        Lattice::named(word).ok_or_else(unknown)
    }

    fn line(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    /// The line on which a string's text starts: TOML drops a line break after the opening quotes.
    fn first_line(&self, string: &Value) -> usize {
        let written = self.text.get(string.span()).unwrap_or_default();
        let breaks = written.trim_start_matches(['"', '\'']).starts_with(['\n', '\r']);
        self.line(string.span().start) + usize::from(breaks)
    }

    fn fault<T>(&self, at: &Spanned<T>, cause: impl Into<String>) -> Error {
        Error::malformed(self.name, Some(self.line(at.span().start)), cause)
    }

    fn lack(&self, what: &str) -> Error {
        Error::malformed(self.name, None, format!("the puzzle needs {what}"))
    }

    fn string<'v>(&self, value: &'v Value, key: &str) -> Result<&'v str> {
        value.get_ref().as_str().ok_or_else(|| self.fault(value, format!("'{key}' must be text in quotes")))
    }

    /// The text of a drawing. If it starts beside its quotes, an indent of the later rows could be a margin or blanks.
    fn drawing<'v>(&self, value: &'v Value, key: &str) -> Result<&'v str> {
        let text = self.string(value, key)?;
        let starts_beside_quotes = self.first_line(value) == self.line(value.span().start);
        let is_on_several_lines = self.line(value.span().end) > self.line(value.span().start);
        let indent = |row: &str| row.len() - row.trim_start().len();
        let first_row = text.lines().next().unwrap_or_default().trim_end();
        let least_indent = text.lines().skip(1).filter(|row| !row.trim().is_empty()).map(indent).min();
        let hangs = !first_row.is_empty() && least_indent >= Some(first_row.len().min(HANGING_INDENT));
        if starts_beside_quotes && is_on_several_lines && hangs {
            let cause = "is indented below its first row; start the drawing on the line after the quotes";
            return Err(self.fault(value, format!("'{key}' {cause}")));
        }
        Ok(text)
    }

    fn check_keys(&self, table: &DeTable, known: &[&str], owner: &str) -> Result<()> {
        let unknown = table.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(()) };
        let word: &str = key.get_ref();
        let hint = match did_you_mean(word, known.iter().copied()) {
            _ if PUZZLE_KEYS.contains(&word) => "; put it above the first [[piece]]".into(),
            _ if PIECE_KEYS.contains(&word) => "; put it under a [[piece]]".into(),
            hint if hint.is_empty() => match known.iter().find(|key| word.starts_with(&key[..3])) {
                Some(key) => format!("; did you mean '{key}'?"),
                None => format!("; the keys are {}", known.join(", ")),
            },
            hint => hint,
        };
        Err(self.fault(key, format!("{} is not a key of {owner}{hint}", quoted(word))))
    }

    fn chain(&self, value: Option<&Value>, pieces: &[Piece]) -> Result<Option<ChainRule>> {
        let linked = pieces.iter().any(|piece| piece.form.has_links());
        let Some(value) = value else {
            let wanted = "chain = \"one-loop\" or chain = \"any-loops\", since its pieces have links";
            return if linked { Err(self.lack(wanted)) } else { Ok(None) };
        };
        let word = self.string(value, "chain")?;
        match ChainRule::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
            Some(_) if !self.edges.words.is_empty() => {
                Err(self.fault(value, "a puzzle cannot have both a 'chain' and 'edges'"))
            }
            Some(&(_, rule)) if linked => Ok(Some(rule)),
            Some(_) => Err(self.fault(value, "'chain' is only for pieces with links, and none has any")),
            None => {
                let hint = did_you_mean(word, ChainRule::NAMED.map(|(name, _)| name));
                Err(self.fault(value, format!("{} is not 'one-loop' or 'any-loops'{hint}", quoted(word))))
            }
        }
    }

    /// The words on all the pieces' edges, and what they must meet.
    fn edges(&self, puzzle: &DeTable) -> Result<Edges> {
        let mut words = Vec::new();
        for piece in puzzle
            .get("piece")
            .and_then(|list| list.get_ref().as_array())
            .into_iter()
            .flat_map(|list| list.iter())
        {
            if let Some(edges) = piece.get_ref().as_table().and_then(|table| table.get("edges")) {
                words.extend(edge_words(self.string(edges, "edges")?));
            }
        }
        let word = |key: &str| match puzzle.get(key) {
            Some(value) if words.is_empty() => {
                Err(self.fault(value, format!("'{key}' is only for pieces with 'edges', and none has any")))
            }
            Some(value) => Ok(Some((value, self.string(value, key)?.trim()))),
            None => Ok(None),
        };
        let by_case = match word("match")? {
            None | Some((_, "same")) => false,
            Some((_, "case")) => true,
            Some((value, other)) => {
                return Err(self.fault(value, format!("{} is not 'same' or 'case'", quoted(other))));
            }
        };
        let border = word("border")?.map(|(_, border)| border);
        words.extend(border);
        let edges = Edges::lettered(distinct(words).into_iter(), by_case).ok_or_else(|| {
            Error::TooLarge(format!(
                "{} is past the limit of {} different marks on edges",
                self.name,
                Edges::MAX_WORDS
            ))
        })?;
        Ok(Edges { border: border.and_then(|border| edges.mark(border)), ..edges })
    }

    fn pieces(&mut self, list: Option<&Value>, flips: bool, turns: bool) -> Result<Vec<Piece>> {
        let tables = match list.map(|list| (list, list.get_ref().as_array())) {
            Some((_, Some(tables))) if !tables.is_empty() => tables,
            Some((list, None)) => return Err(self.fault(list, "each piece must start with [[piece]]")),
            _ => return Err(self.lack("at least one [[piece]]")),
        };
        if tables.len() > MAX_PIECES {
            return Err(Error::TooLarge(format!("{} is past the limit of {MAX_PIECES} pieces", self.name)));
        }
        let mut pieces: Vec<Piece> = Vec::new();
        for table in tables.iter() {
            let piece = self.piece(table)?;
            let namesake = pieces.iter().find(|known| known.name == piece.name);
            let is_alike = |known: &Piece| {
                known.form == piece.form || (turns && known.form.poses(flips).contains(&piece.form))
            };
            if !namesake.is_none_or(is_alike) {
                return Err(
                    self.fault(table, format!("two different pieces are named {}", quoted(&piece.name)))
                );
            }
            pieces.push(piece);
        }
        Ok(pieces)
    }

    fn piece(&mut self, value: &Value) -> Result<Piece> {
        let table = value.get_ref().as_table();
        let table = table.ok_or_else(|| self.fault(value, "each piece must start with [[piece]]"))?;
        self.check_keys(table, &PIECE_KEYS, "a piece")?;
        let name = table.get("name").ok_or_else(|| self.fault(value, "this piece needs a name"))?;
        let name = self.piece_name(name)?;
        let copies = table.get("copies").map_or(Ok(Amount::exactly(1)), |copies| self.amount(copies))?;
        let piece = format!("piece {}", quoted(&name));
        let mut given = FORM_KEYS.into_iter().filter_map(|key| Some((key, table.get(key)?)));
        let form = match (given.next(), given.next()) {
            (Some((one, _)), Some((other, value))) => {
                return Err(self.fault(value, format!("{piece} has both '{one}' and '{other}'; give one")));
            }
            (Some(("shape", shape)), None) => self.shape(shape, &piece)?,
            (Some(("cells", cells)), None) => self.cells(cells, &piece)?,
            (Some((key, printed)), None) => self.printed(key, printed, &piece)?,
            (None, _) => match named::piece(&name) {
                Some((_, form)) => on_lattice(form, &name, self.lattice)
                    .map_err(|error| self.fault(value, error.to_string()))?,
                None => {
                    return Err(self.fault(
                        value,
                        format!("{piece} needs a 'shape' or 'links', or 'colours' or 'edges'"),
                    ));
                }
            },
        };
        if form.area() > MAX_PIECE_AREA {
            return Err(self.fault(value, format!("{piece} is past the limit of {MAX_PIECE_AREA} cells")));
        }
        Ok(Piece { name, copies: copies.range(), form, is_optimised: copies.is_optimum() })
    }

    /// A name that can stand before the cells in a solution's line.
    fn piece_name(&self, value: &Value) -> Result<String> {
        let name = self.string(value, "name")?.split_whitespace().collect::<Vec<_>>().join("_");
        if !(1..=MAX_NAME_LENGTH).contains(&name.chars().count()) {
            return Err(
                self.fault(value, format!("a piece's name must have 1 to {MAX_NAME_LENGTH} characters"))
            );
        }
        if name.contains([':', '~']) || printable(&name) != name {
            let cause = format!("the name {} may not hold ':', '~' or a control character", quoted(&name));
            return Err(self.fault(value, cause));
        }
        Ok(name)
    }

    fn amount(&mut self, value: &Value) -> Result<Amount> {
        match value.get_ref().as_str().and_then(Amount::parse) {
            Some(Ok(optimum)) if optimum.is_optimum() => {
                if *self.optimum.get_or_insert(optimum) != optimum {
                    return Err(self.fault(value, "a puzzle cannot ask for both 'fewest' and 'most'"));
                }
                Ok(optimum)
            }
            _ => self.copies(value).map(Amount::Range),
        }
    }

    fn copies(&self, value: &Value) -> Result<Range> {
        let number = |value: &Value| {
            let integer = value.get_ref().as_integer()?;
            u32::from_str_radix(integer.as_str(), integer.radix()).ok().filter(|&copies| copies <= MAX_COPIES)
        };
        let any =
            |value: &Value| value.get_ref().as_str().is_some_and(|word| word.eq_ignore_ascii_case("any"));
        let copies = match value.get_ref().as_array().map(|range| &range[..]) {
            Some([least, most]) if any(most) => number(least).map(|least| Range { least, ..Range::ANY }),
            Some([least, most]) => number(least).zip(number(most)).map(|(least, most)| Range { least, most }),
            _ if any(value) => Some(Range::ANY),
            _ => number(value).map(Range::exactly),
        };
        copies.filter(|copies| copies.least <= copies.most).ok_or_else(|| {
            let cause = format!("'copies' must be a number up to {MAX_COPIES}, \"any\", \"fewest\", \"most\", or [least, most]");
            self.fault(value, cause)
        })
    }

    fn shape(&mut self, value: &Value, piece: &str) -> Result<Polyform> {
        let first_line = self.first_line(value);
        let drawing = drawing::lines(self.name, first_line, self.drawing(value, "shape")?)
            .and_then(|lines| drawing::piece(self.name, first_line, &lines, self.lattice));
        let drawing = drawing.map_err(|error| match error {
            Error::Malformed { line, cause, .. } => {
                Error::malformed(self.name, line, format!("in {piece}, {cause}"))
            }
            other => other,
        })?;
        for note in drawing.notes {
            if !self.readings.contains(&note) {
                self.readings.push(note);
            }
        }
        Ok(Polyform::of_board(&drawing.board))
    }

    /// A list such as `[[0, 0, 0], [1, 0, 0]]`, which gives the file, the rank and perhaps the layer of each cell.
    fn cells(&self, value: &Value, piece: &str) -> Result<Polyform> {
        let fault = |at: &Value, cause: &str| self.fault(at, format!("in {piece}, {cause}"));
        if !matches!(self.lattice, Lattice::Squares | Lattice::Cubes) {
            return Err(fault(
                value,
                &format!("'cells' is only for squares and cubes; draw {} in 'shape'", self.lattice),
            ));
        }
        let list = value.get_ref().as_array().filter(|list| !list.is_empty());
        let list =
            list.ok_or_else(|| fault(value, "'cells' must be a list such as [[0, 0, 0], [1, 0, 0]]"))?;
        let number = |value: &Value| {
            let integer = value.get_ref().as_integer()?;
            i16::from_str_radix(integer.as_str(), integer.radix()).ok().map(i32::from)
        };
        let mut cells = BTreeSet::<Cell>::new();
        for entry in list.iter() {
            let numbers: Option<Vec<i32>> =
                entry.get_ref().as_array().and_then(|numbers| numbers.iter().map(number).collect());
            let cell = match numbers.as_deref() {
                Some(&[file, rank]) => Cell::new(file, rank),
                Some(&[file, rank, layer]) => Cell::new(file, rank).in_layer(layer),
                _ => {
                    return Err(fault(
                        entry,
                        "a cell must be two or three whole numbers, each at most 32767 from 0",
                    ));
                }
            };
            if self.lattice == Lattice::Squares
                && cells.first().is_some_and(|first| first.layer != cell.layer)
            {
                return Err(fault(entry, "the cells are in several layers, and the board is flat"));
            } else if !cells.insert(cell) {
                return Err(fault(entry, "a cell is given twice"));
            }
        }
        Ok(Polyform::blank(self.lattice, cells))
    }

    /// The form that `links`, `colours` or `edges` gives.
    fn printed(&self, key: &str, value: &Value, piece: &str) -> Result<Polyform> {
        let text = self.string(value, key)?;
        let form = match (key, self.lattice) {
            ("colours", lattice) => coloured_form(self.drawing(value, key)?, lattice),
            ("edges", lattice) => {
                edged_form(text, &self.edges, lattice).map_err(|cause| Refusal::at(0, cause))
            }
            (_, Lattice::Squares) => linked_form(text),
            (_, lattice) => {
                Err(Refusal::at(0, format!("'links' is only for squares, and not for {lattice}")))
            }
        };
        form.map_err(|Refusal { line, cause }| {
            Error::malformed(self.name, Some(self.first_line(value) + line), format!("in {piece}, {cause}"))
        })
    }
}
