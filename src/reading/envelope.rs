//! What may surround an arrangement: an export's heading, a JSON object, a forum's code fence.

use serde_json::Value;

use crate::error::{Error, Result};

/// The arrangement itself: the text without an export's heading, or the `line` of a JSON export.
///
/// Fails if the text holds several solutions. Blank lines at either end go, and indentation stays.
pub fn body(text: &str) -> Result<String> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let mut lines: Vec<&str> = text.lines().map(str::trim_end).filter(|line| !is_fence(line)).collect();
    let headings = lines.iter().filter(|line| is_heading(line)).count();
    if headings > 1 {
        return Err(several(headings));
    }
    lines.retain(|line| !is_heading(line));
    let text = lines.join("\n");
    let is_json = text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    if is_json { line_of_json(&text) } else { Ok(text.trim_matches('\n').to_owned()) }
}

pub(super) fn several(solutions: usize) -> Error {
    Error::invalid(format!("the text holds {solutions} solutions; give one at a time"))
}

fn is_fence(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("```") || ["[code]", "[/code]", "<pre>", "</pre>"].contains(&line)
}

/// Whether the line is like `span queen 5x5: class 2, asymmetric`.
fn is_heading(line: &str) -> bool {
    let Some((_, label)) = line.rsplit_once(": ") else { return false };
    let numbered = label.split(',').next().and_then(|first| first.split_once(' '));
    matches!(numbered, Some(("class" | "solution" | "sample", number)) if number.parse::<u128>().is_ok())
}

fn line_of_json(text: &str) -> Result<String> {
    let objects: Vec<Value> = serde_json::Deserializer::from_str(text)
        .into_iter()
        .collect::<Result<_, _>>()
        .map_err(|error| Error::invalid(format!("the JSON is malformed: {error}")))?;
    let [object] = &objects[..] else { return Err(several(objects.len())) };
    let line = object["line"].as_str().map(str::to_owned);
    line.ok_or_else(|| Error::invalid("the JSON has no \"line\", which is where a solution is written"))
}
