//! A phrase in its standard form.

use super::catalogue::PUZZLES;
use super::words::{file_word, has_extension, one_word};
use crate::board::{CellSet, CellTerm, Shape};
use crate::phrase::{Argument, Phrase, VERSUS, Value};

pub fn printed(phrase: &Phrase) -> String {
    let Phrase { kind, pieces, argument, rival, setting, files_setting, shows_floating_point: _ } = phrase;
    let stands_alone = kind.extension.is_some_and(|extension| has_extension(argument, extension));
    let mut words: Vec<String> = Vec::new();
    if !stands_alone {
        words.extend(kind.verbs.first().map(|&verb| verb.to_owned()));
    }
    words.extend(pieces.map(|pieces| pieces.to_string()));
    words.extend(kind.argument.as_ref().map(|form| match form {
        Argument::File if !kind.verbs.is_empty() || PUZZLES.iter().all(|(name, _)| name != argument) => {
            file_word(argument)
        }
        _ => one_word(argument),
    }));
    words.extend(rival.iter().map(|rival| format!("{VERSUS} {rival}")));
    if let Some(setting) = setting.as_ref().filter(|&setting| Some(setting) != files_setting.as_ref()) {
        if !files_setting.as_ref().is_some_and(|own| own.shape == setting.shape && own.words.is_empty()) {
            words.push(shape_word(&setting.shape));
        }
        let given = kind.all_words().filter_map(|word| setting.words.get_key_value(word.name()));
        let term = |term: &CellTerm| match *term {
            CellTerm::Cell(cell) if let Some(label) = setting.label(cell) => label.into(),
            other => other.to_string(),
        };
        words.extend(given.map(|(name, value)| match value {
            Value::Cells(CellSet(terms)) => {
                format!("{name} {}", terms.iter().map(term).collect::<Vec<String>>().join(","))
            }
            _ => format!("{name}{value}"),
        }));
    }
    words.join(" ")
}

pub fn shape_word(shape: &Shape) -> String {
    match shape {
        Shape::Rectangle { files, ranks } => format!("{files}x{ranks}"),
        Shape::Aztec(order) => format!("aztec:{order}"),
        Shape::Drawn { file, .. } => file_word(file),
    }
}
