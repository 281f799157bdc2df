//! Wording for messages about what a user typed.

use std::fmt::Display;
use std::path::Path;

/// Whether the character could steer a terminal or reorder its output.
fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with `�` for each character that could steer a terminal or reorder its output.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if steers(c) { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

/// The same JSON with escapes for the controls that its standard lets through, and for direction marks.
pub fn printable_json(json: &str) -> String {
    let needs_escape = |c: char| c > '~' && (steers(c) || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}'));
    let mut escaped = String::with_capacity(json.len());
    let mut done = 0;
    for (at, c) in json.char_indices().filter(|&(_, c)| needs_escape(c)) {
        escaped += &json[done..at];
        escaped += &format!("\\u{:04x}", u32::from(c));
        done = at + c.len_utf8();
    }
    escaped + &json[done..]
}

/// A file's name as it must be typed in a command.
pub fn shell_word(path: &Path) -> String {
    let mut name = printable(&path.display().to_string());
    if name.starts_with('-') {
        name.insert_str(0, "./");
    }
    shlex::try_quote(&name).expect("a printable name has no NUL").into_owned()
}

/// A user's word in quotes, cut short if it is long.
pub fn quoted(word: &str) -> String {
    match word.char_indices().nth(60) {
        Some((end, _)) => format!("'{}…'", printable(&word[..end])),
        None => format!("'{}'", printable(word)),
    }
}

/// `"; did you mean 'queen'?"` if a known word is close to this one, and otherwise nothing.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let word: String = word.chars().take(40).flat_map(char::to_lowercase).collect();
    let tolerance = (word.chars().count() / 3).max(1);
    known
        .into_iter()
        .map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map_or_else(String::new, |(_, name)| format!("; did you mean {}?", quoted(name)))
}

/// `1 cell` or `3 cells`.
pub fn plural(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = match count.as_str() {
        "1" => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// An enum whose values a user chooses among by name.
pub trait Named: Copy + PartialEq + Send + Sync + 'static {
    /// Each value, with its name and a line of help.
    const ALL: &[(Self, &str, &str)];

    fn name(self) -> &'static str {
        Self::ALL.iter().find(|(value, ..)| *value == self).expect("every value has a name").1
    }
}
