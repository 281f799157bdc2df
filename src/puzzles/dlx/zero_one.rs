//! Reads a matrix of 0s and 1s. Each row is an option, and each column an item named by its number.

use rustc_hash::FxHashSet;

use super::reader::note_on_lines;
use crate::base::error::{Error, Result};
use crate::base::wording::{plural, printable, quoted};
use crate::formats::reading::grid::is_separator;
use crate::formats::reading::grid::{self, Line, Refusal, Separator, bit, is_remark};
use crate::methods::cover::check_size;
use crate::model::{Item, Matrix};

/// The matrix in a file's text, and any warnings about it.
pub fn read(name: &str, text: &str) -> Result<(Matrix, Vec<String>)> {
    let (headings, rows) = headings_and_rows(text).map_err(|refusal| refusal.in_file(name))?;
    let separator = Separator::of(&rows, |word| word.len() == 1 || word.contains(|c| c != '0' && c != '1'));
    let mut matrix = Matrix::default();
    let mut items: Vec<Item> = Vec::new();
    let mut blank_rows = Vec::new();
    for row in &rows {
        let fault = |cause| Error::malformed(name, Some(row.number), cause);
        let entries = entries(&row.text, separator).map_err(fault)?;
        let ones = entries.iter().filter(|&&is_one| is_one).count();
        check_size(entries.len(), matrix.options().len() + 1, matrix.entry_count() + ones)
            .map_err(|error| Error::TooLarge(format!("{}: {error}", printable(name))))?;
        if items.is_empty() {
            items = (1..=entries.len()).map(|column| matrix.primary(column.to_string(), 1..=1)).collect();
        }
        if entries.len() != items.len() {
            let columns = plural(entries.len(), "column");
            return Err(fault(format!("this row has {columns}, but the first has {}", items.len())));
        }
        if ones == 0 {
            blank_rows.push(row.number);
        } else {
            matrix.option(items.iter().zip(entries).filter(|&(_, is_one)| is_one).map(|(&item, _)| item));
        }
    }
    if items.is_empty() {
        return Err(Error::malformed(name, None, "there is no row of 0s and 1s"));
    }
    let notes = [
        note_on_lines(name, &headings, "this heading is skipped"),
        note_on_lines(name, &blank_rows, "this row has no 1 and is dropped"),
    ];
    Ok((matrix, notes.into_iter().flatten().collect()))
}

/// The numbers of the lines above the matrix, and its rows.
fn headings_and_rows(text: &str) -> Result<(Vec<usize>, Vec<Line>), Refusal> {
    let mut headings = Vec::new();
    let mut rows: Vec<Line> = Vec::new();
    let mut has_ended = false;
    for line in grid::lines(text, 1, 2)? {
        // A spreadsheet's `#N/A` is no comment, but an entry that went wrong.
        let is_comment = line.text.split_whitespace().next() == Some("#");
        has_ended |= line.ends_list && !rows.is_empty();
        if is_comment || line.text.chars().all(is_separator) {
            continue;
        } else if has_ended {
            return Err(Refusal::at(line.number, "this follows the end of the list of rows"));
        } else if rows.is_empty() && is_heading(&line.text) {
            headings.push(line.number);
        } else {
            rows.push(line);
        }
    }
    Ok((headings, rows))
}

/// Whether the line is a title, or gives each column a different name.
fn is_heading(line: &str) -> bool {
    let words: Vec<&str> = Separator::Spaces.split(line).map(|word| word.text).collect();
    let is_name = |word: &&str| word.starts_with(char::is_alphabetic) && bit(word).is_none();
    let are_different = words.iter().collect::<FxHashSet<_>>().len() == words.len();
    // `Exercise 1` is a title, but `first,1` is a row with a label.
    let has_entry = line.split([',', ';', '\t']).any(|field| bit(field.trim()).is_some());
    (words.iter().all(is_name) && are_different) || (is_remark(line, "1", None) && !has_entry)
}

fn entries(row: &str, separator: Separator) -> Result<Vec<bool>, String> {
    if row.contains(',') && row.contains(';') {
        return Err(
            "this line has both ',' and ';'; put each row on a line of its own, with no decimal commas"
                .into(),
        );
    }
    // A row may end in its delimiter, but a tab there stands before a blank entry.
    let row = row.trim_matches(' ');
    let row = row.strip_suffix([',', ';']).unwrap_or(row);
    if separator == Separator::Nothing && row.trim().contains(' ') {
        return Err(
            "the rows are spaced in different ways; put a space between all the entries or none".into()
        );
    }
    let entry = |text: &str| match bit(text) {
        Some(is_one) => Ok(is_one),
        None if text.is_empty() => Err("an entry is blank; write 0 there".to_owned()),
        None if bit(&text.replace(',', ".")).is_some() => {
            Err(format!("{} has a decimal comma; write 0 or 1", quoted(text)))
        }
        None => Err(format!("{} is not 0 or 1", quoted(text))),
    };
    separator.split(row).map(|token| entry(token.text)).collect()
}
