//! Writes a matrix within the limits of Knuth's programs.
//!
//! They take names of at most eight bytes, colours of one, no upper bound of 0 and no first line
//! without a primary item. Whatever breaks a limit is rewritten so that the solutions stay the
//! same, and a comment says what became of it.

use std::io::{self, BufWriter, Write};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::wording::printable;
use crate::model::{Entry, Item, Matrix};

const MAX_NAME_BYTES: usize = 8;

/// A comment must fit the same line buffer as everything else.
const MAX_COMMENT_CHARS: usize = 200;

/// What a colour can be written as.
const COLOUR_LETTERS: &[u8; 62] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// The sizes that one of Knuth's programs is compiled for.
struct Capacity {
    program: &'static str,
    /// `max_cols`.
    items: u64,
    /// `max_nodes`: one for each item, each option and each entry.
    nodes: u64,
    /// `max_level`. The programs stop when they reach it, so a solution must have fewer options.
    levels: u64,
}

const DLX2: Capacity = Capacity { program: "DLX2", items: 100_000, nodes: 10_000_000, levels: 5_000 };
const DLX3: Capacity = Capacity { program: "DLX3", items: 10_000, nodes: 100_000_000, levels: 500 };

/// Writes a matrix as Knuth's programs read it, under a comment that gives its title. Returns a
/// warning for each size that is too large for them.
pub fn write(matrix: &Matrix, title: &str, out: &mut dyn Write) -> io::Result<Vec<String>> {
    let mut out = BufWriter::new(out);
    let mut spelling = Spelling::of(matrix);
    for comment in title.lines().chain(spelling.notes.iter().map(String::as_str)) {
        let characters: Vec<char> = printable(comment).chars().collect();
        for part in characters.chunks(MAX_COMMENT_CHARS) {
            writeln!(out, "| {}", part.iter().collect::<String>())?;
        }
    }
    let mut primary: Vec<String> = matrix.items().filter_map(|item| spelling.declaration(item)).collect();
    // An item that needs more than it may have becomes one that is in no option.
    if matrix.items().any(|item| matrix.multiplicity(item).is_some_and(|times| times.is_empty())) {
        primary.push(spelling.fresh_name());
    }
    // The first line needs a primary item. If there is none, one is invented, with an option of its own.
    let filler = primary.is_empty().then(|| spelling.fresh_name());
    primary.extend(filler.clone());
    write!(out, "{}", primary.join(" "))?;
    let secondary = matrix.items().filter(|&item| matrix.multiplicity(item).is_none());
    for (at, name) in secondary.flat_map(|item| &spelling.names[item.index()]).enumerate() {
        write!(out, "{} {name}", if at == 0 { " |" } else { "" })?;
    }
    writeln!(out)?;
    for entries in matrix.options().map(|option| matrix.entries(option)) {
        if entries.iter().all(|entry| !is_barred(matrix, entry.item)) {
            writeln!(out, "{}", spelling.option(entries))?;
        }
    }
    if let Some(filler) = filler {
        writeln!(out, "{filler}")?;
    }
    out.flush()?;
    Ok(size_warnings(&spelling))
}

/// A warning for each size that exceeds what Knuth's programs are compiled for.
fn size_warnings(spelling: &Spelling) -> Vec<String> {
    let matrix = spelling.matrix;
    let multiplicities = || matrix.items().filter_map(|item| matrix.multiplicity(item));
    let capacity = if multiplicities().all(|times| times == (1..=1)) { DLX2 } else { DLX3 };
    let items: usize = spelling.names.iter().map(Vec::len).sum();
    let nodes = items + matrix.options().len() + matrix.entry_count();
    let sizes = [
        (items as u64, capacity.items, "the file has", "items", "max_cols"),
        (nodes as u64, capacity.nodes, "the file needs", "nodes", "max_nodes"),
        (greatest_depth(matrix), capacity.levels - 1, "a solution may have", "options", "max_level"),
    ];
    let warning = |(size, most, subject, things, constant)| {
        format!(
            "{subject} {size} {things}, and Knuth's {} takes {most} unless its {constant} is raised",
            capacity.program
        )
    };
    sizes.into_iter().filter(|&(size, most, ..)| size > most).map(warning).collect()
}

/// No solution has more options than this.
///
/// Share each option equally among its primary items. An item then gets at most the share of its shortest option, as
/// many times as it may be covered.
fn greatest_depth(matrix: &Matrix) -> u64 {
    let mut shortest = vec![usize::MAX; matrix.items().len()];
    for entries in matrix.options().map(|option| matrix.entries(option)) {
        let primary = || entries.iter().filter(|entry| matrix.multiplicity(entry.item).is_some());
        let length = primary().count();
        for entry in primary() {
            shortest[entry.item.index()] = shortest[entry.item.index()].min(length);
        }
    }
    let share =
        |item: Item| Some(f64::from(*matrix.multiplicity(item)?.end()) / shortest[item.index()] as f64);
    let depth: f64 = matrix.items().filter_map(share).sum();
    (depth.round() as u64).min(matrix.options().len() as u64)
}

/// Whether no solution can have an option with this item.
fn is_barred(matrix: &Matrix, item: Item) -> bool {
    matrix.multiplicity(item).is_some_and(|times| times.is_empty() || *times.end() == 0)
}

fn is_plain(word: &str, most_bytes: usize) -> bool {
    let fits = |byte: u8| byte.is_ascii_graphic() && !b":|".contains(&byte);
    (1..=most_bytes).contains(&word.len()) && word.bytes().all(fits) && !word.starts_with("//")
}

/// How a matrix's items and colours are written.
struct Spelling<'a> {
    matrix: &'a Matrix,
    /// Each item's name. One with more colours than there are letters has a name for each digit of a
    /// colour's number: two options agree in its colour just if they agree in every digit.
    names: Vec<Vec<String>>,
    taken: FxHashSet<&'a str>,
    invented: usize,
    /// The number of each colour within its item, unless all keep their names.
    colour_numbers: FxHashMap<Entry, usize>,
    notes: Vec<String>,
}

impl<'a> Spelling<'a> {
    fn of(matrix: &'a Matrix) -> Self {
        let mut taken = FxHashSet::default();
        let mut names = Vec::new();
        for item in matrix.items() {
            let name = matrix.name(item);
            let can_keep = is_plain(name, MAX_NAME_BYTES) && taken.insert(name);
            names.push(if can_keep { vec![name.to_owned()] } else { Vec::new() });
        }
        let mut spelling = Self {
            matrix,
            names,
            taken,
            invented: 0,
            colour_numbers: FxHashMap::default(),
            notes: Vec::new(),
        };
        let colours = spelling.number_colours();
        for item in matrix.items() {
            let digits =
                colours[item.index()].saturating_sub(1).max(1).ilog(COLOUR_LETTERS.len()) as usize + 1;
            let missing = digits - spelling.names[item.index()].len();
            if missing > 0 {
                let fresh: Vec<String> = (0..missing).map(|_| spelling.fresh_name()).collect();
                let names = &mut spelling.names[item.index()];
                names.extend(fresh);
                spelling.notes.push(format!("{} is written {}", matrix.name(item), names.join(" ")));
            }
        }
        spelling
    }

    /// If some colour's name cannot be written, numbers the colours of every item. Returns how many each item was
    /// given.
    fn number_colours(&mut self) -> Vec<usize> {
        let matrix = self.matrix;
        let mut colours = vec![0; matrix.items().len()];
        let mut owners = FxHashMap::default();
        let entries = matrix.options().flat_map(|option| matrix.entries(option));
        let keeps_names = entries.clone().filter_map(|entry| entry.colour).all(|colour| {
            let name = matrix.colour_name(colour);
            is_plain(name, 1) && *owners.entry(name).or_insert(colour) == colour
        });
        if !keeps_names {
            self.notes.push("each item's colours are lettered in the order in which they appear".into());
            for &entry in entries.filter(|entry| entry.colour.is_some()) {
                self.colour_numbers.entry(entry).or_insert_with(|| {
                    colours[entry.item.index()] += 1;
                    colours[entry.item.index()] - 1
                });
            }
        }
        colours
    }

    fn fresh_name(&mut self) -> String {
        loop {
            self.invented += 1;
            let name = format!("#{:x}", self.invented);
            if !self.taken.contains(name.as_str()) {
                return name;
            }
        }
    }

    /// A primary item as the first line has it, unless it is left out.
    fn declaration(&self, item: Item) -> Option<String> {
        if is_barred(self.matrix, item) {
            return None;
        }
        let times = self.matrix.multiplicity(item)?;
        let name = &self.names[item.index()][0];
        // No item is covered more often than there are options, and the bounds must fit a C `int`.
        let cap = self.matrix.options().len() as u32 + 1;
        Some(match (*times.start().min(&cap), *times.end().min(&cap)) {
            (1, 1) => name.clone(),
            (least, most) if least == most => format!("{most}|{name}"),
            (least, most) => format!("{least}:{most}|{name}"),
        })
    }

    fn option(&self, entries: &[Entry]) -> String {
        let mut words = Vec::with_capacity(entries.len());
        for entry in entries {
            let names = &self.names[entry.item.index()];
            match (entry.colour, self.colour_numbers.get(entry)) {
                (None, _) => words.push(names[0].clone()),
                (Some(colour), None) => {
                    words.push(format!("{}:{}", names[0], self.matrix.colour_name(colour)))
                }
                (Some(_), Some(&number)) => {
                    // Each name takes one digit of the number, the lowest first.
                    let mut rest = number;
                    for name in names {
                        let digit = char::from(COLOUR_LETTERS[rest % COLOUR_LETTERS.len()]);
                        words.push(format!("{name}:{digit}"));
                        rest /= COLOUR_LETTERS.len();
                    }
                }
            }
        }
        words.join(" ")
    }
}
