//! Reads the input of Knuth's DLX1, DLX2 and DLX3, and the looser form that other tools write.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::base::error::{Error, Result};
use crate::base::wording::{did_you_mean, plural, printable, quoted};
use crate::methods::cover::check_size;
use crate::model::{Colour, Entry, Item, Matrix};

/// The most names that are searched for one like a misspelt item.
const MAX_SUGGESTIONS: usize = 10_000;

/// What is wrong with a line.
type Cause = String;

/// The matrix in a file's text, and any warnings about it.
pub fn read(name: &str, text: &str) -> Result<(Matrix, Vec<String>)> {
    let mut lines = lines(text);
    let Some((first, items)) = lines.next() else {
        return Err(Error::malformed(name, None, "there is no line of items"));
    };
    check_limits(items, lines.clone().map(|(_, line)| line))
        .map_err(|error| Error::TooLarge(format!("{}: {error}", printable(name))))?;
    let mut reader = Reader::default();
    reader.items(items).map_err(|cause| Error::malformed(name, Some(first), cause))?;
    let second = lines.clone().next().map_or(first, |(number, _)| number);
    let mut dropped = Vec::new();
    for (number, line) in lines {
        let fault = |cause| {
            // Other tools start with the numbers of items and options, and their next line then names no item.
            let is_size = words(items).count() <= 3 && words(items).all(|word| word.parse::<u64>().is_ok());
            if is_size && number == second {
                let cause =
                    format!("{} looks like a size, but the first line must list the items", quoted(items));
                return Error::malformed(name, Some(first), cause);
            }
            Error::malformed(name, Some(number), cause)
        };
        if !reader.option(number, line).map_err(fault)? {
            dropped.push(number);
        }
    }
    let warning = note_on_lines(name, &dropped, "this option has no primary item and is dropped");
    Ok((reader.matrix, slashed_item(name, text).into_iter().chain(warning).collect()))
}

/// One note for all the lines with these numbers, if there are any.
pub fn note_on_lines(name: &str, lines: &[usize], note: &str) -> Option<String> {
    let (first, others) = lines.split_first()?;
    let more = if others.is_empty() {
        String::new()
    } else {
        format!(" (and {} like it)", plural(others.len(), "other"))
    };
    Some(format!("{}, line {first}: {note}{more}", printable(name)))
}

/// A warning about the first word that starts with `//`, which begins a comment here and is an item to Knuth's programs.
fn slashed_item(name: &str, text: &str) -> Option<String> {
    let mut lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| line.contains("//") && !line.trim_start().starts_with('|'));
    lines.find_map(|(number, line)| {
        let word = line.split_whitespace().find(|word| word.starts_with("//"))?;
    let name = printable(name);
    let word = quoted(word);
        Some(format!("{name}, line {number}: warning: {word} is read as a comment, but Knuth's programs take it for an item"))
    })
}

/// The lines that are neither blank nor comments, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let matters = |line: &str| !(line.is_empty() || line.starts_with('|') || line.starts_with("//"));
    (1..).zip(text.lines().map(str::trim_start)).filter(move |(_, line)| matters(line))
}

/// The words of a line, up to any comment.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().take_while(|word| !word.starts_with("//"))
}

/// Refuses a file that is too large before anything is built from it.
fn check_limits<'a>(items: &str, options: impl Iterator<Item = &'a str>) -> Result<()> {
    let items = words(items).filter(|&word| word != "|").take(crate::methods::cover::MAX_ITEMS + 1).count();
    check_size(items, 0, 0)?;
    let mut entries = 0;
    for (before, line) in options.enumerate() {
        entries += words(line).count();
        check_size(items, before + 1, entries)?;
    }
    Ok(())
}

struct Column {
    item: Item,
    is_primary: bool,
    /// The last line that used the item.
    line: usize,
}

#[derive(Default)]
struct Reader<'a> {
    matrix: Matrix,
    columns: FxHashMap<&'a str, Column>,
    colours: FxHashMap<&'a str, Colour>,
    /// The option being read.
    entries: Vec<Entry>,
}

impl<'a> Reader<'a> {
    fn items(&mut self, line: &'a str) -> Result<(), Cause> {
        let mut is_primary = true;
        for mut word in words(line) {
            if let Some(after_bar) = word.strip_prefix('|') {
                if !std::mem::take(&mut is_primary) {
                    return Err("there is a second '|' among the items".into());
                }
                word = after_bar;
            }
            if word.is_empty() {
                continue;
            }
            let (times, name) = declaration(word)?;
            let item = match times {
                _ if is_primary => self.matrix.primary(name, times.unwrap_or(1..=1)),
                None => self.matrix.secondary(name),
                Some(_) => return Err(format!("the secondary item {} has a multiplicity", quoted(name))),
            };
            if self.columns.insert(name, Column { item, is_primary, line: 0 }).is_some() {
                return Err(format!("the item {} is listed twice", quoted(name)));
            }
        }
        Ok(())
    }

    /// Adds an option, or says that it has no primary item.
    fn option(&mut self, number: usize, line: &'a str) -> Result<bool, Cause> {
        self.entries.clear();
        let mut has_primary = false;
        for word in words(line) {
            let (name, colour) = split_entry(word);
            let Some(column) = self.columns.get_mut(name) else {
                return Err(unknown_item(&self.matrix, word));
            };
            if std::mem::replace(&mut column.line, number) == number {
                return Err(format!("the item {} is in this option twice", quoted(name)));
            }
            let item = column.item;
            let is_primary = column.is_primary;
            let colour = match colour {
                None => None,
                Some(_) if is_primary => {
                    return Err(format!("the primary item {} has a colour", quoted(name)));
                }
                Some("") => return Err(format!("there is no colour after {}", quoted(word))),
                Some(colour) => Some(self.colour(colour)?),
            };
            has_primary |= is_primary;
            self.entries.push(Entry { item, colour });
        }
        if has_primary {
            self.matrix.option(self.entries.iter().copied());
        }
        Ok(has_primary)
    }

    fn colour(&mut self, name: &'a str) -> Result<Colour, Cause> {
        if let Some(&colour) = self.colours.get(name) {
            return Ok(colour);
        }
        check_printable(name)?;
        Ok(*self.colours.entry(name).or_insert(self.matrix.colour(name)))
    }
}

/// The item and any colour in a word of an option.
pub fn split_entry(word: &str) -> (&str, Option<&str>) {
    let colon = word.bytes().position(|byte| byte == b':');
    colon.map_or((word, None), |at| (&word[..at], Some(&word[at + 1..])))
}

/// Says that a word of an option names no item.
pub fn unknown_item(matrix: &Matrix, word: &str) -> Cause {
    match split_entry(word).0 {
        "" => format!("there is no item before {}", quoted(word)),
        name if name.contains('|') => {
            format!("{} has a '|', which belongs in the line of items", quoted(word))
        }
        name => {
            let known = matrix.items().take(MAX_SUGGESTIONS).map(|item| matrix.name(item));
            let short = known.filter(|known| known.len() <= 100);
            format!("{} is not in the line of items{}", quoted(name), did_you_mean(name, short))
        }
    }
}

/// The multiplicity, if there is one, and the name in `u:v|name`, `v|name` or `name`.
fn declaration(word: &str) -> Result<(Option<RangeInclusive<u32>>, &str), Cause> {
    let (times, name) = match word.split_once('|') {
        Some((times, name)) => (Some(multiplicity(word, times)?), name),
        None => (None, word),
    };
    if name.is_empty() {
        return Err(format!("there is no item after {}", quoted(word)));
    }
    if name.contains([':', '|']) || name.starts_with("//") {
        return Err(format!(
            "{} cannot name an item: a name has no ':' or '|', nor '//' first",
            quoted(name)
        ));
    }
    check_printable(name)?;
    Ok((times, name))
}

fn multiplicity(word: &str, times: &str) -> Result<RangeInclusive<u32>, Cause> {
    let bound = |digits: &str| {
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            let forms = "write '2|item' or '1:3|item', or put spaces round a '|' before secondary items";
            return Err(format!("{} does not begin with a multiplicity; {forms}", quoted(word)));
        }
        digits.parse().map_err(|_| format!("the multiplicity in {} is above {}", quoted(word), u32::MAX))
    };
    let (least, most) = times.split_once(':').unwrap_or((times, times));
    let times = bound(least)?..=bound(most)?;
    if times.is_empty() {
        return Err(format!("the lower bound in {} is above the upper one", quoted(word)));
    }
    Ok(times)
}

fn check_printable(name: &str) -> Result<(), Cause> {
    if printable(name) == name { Ok(()) } else { Err(format!("{} has a control character", quoted(name))) }
}
