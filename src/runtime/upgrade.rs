//! Checkpoints and parts of format versions 1 and 2, rewritten as version 3. Nothing else knows of them.
//!
//! Those versions gave the search's rule as an English sentence, and had nothing on methods or recounts.

use serde_json::{Value, json};

use crate::methods::BRANCH;
use crate::puzzles::words::Amount;
use crate::search::{Case, Rule};

/// How each special search's sentence began, and the name that its rule has now.
const SPECIAL_RULES: [(&str, &str); 6] = [
    ("of two images, prefer the one with a piece on the first of these cells", "first-cell"),
    ("the least image, comparing the files of the queens", "middle-queens"),
    ("of two images, prefer the one that leaves empty the first line", "empty-lines"),
    ("of two images, the one with the first piece that the other lacks", "middle-first"),
    ("the image whose list of each cell's partner is least, taking cells file", "partners-by-file"),
    ("the image whose list of each cell's partner is least, taking cells rank", "partners-by-rank"),
];

/// What is not as those versions wrote it is left alone, to be refused when the record is read.
pub fn upgrade(record: &mut Value) {
    record["avoid"] = json!([]);
    record["used"] = json!([]);
    record["verify"] = json!("unasked");
    let has_one_kind = record["problem"].as_str().is_some_and(has_one_kind_of_piece);
    let Some(search) = record.get_mut("search").filter(|search| search.is_object()) else { return };
    let Some(sentence) = search["rule"].as_str().map(str::to_owned) else { return };
    if sentence == "there is no solution" {
        search["rule"] = Value::Null;
    } else if let Some(rule) = rule(&sentence) {
        search["rule"] = json!(rule);
    }
    if sentence.starts_with("in each case") {
        search["method"] = json!(BRANCH.word);
        if has_one_kind {
            let branches = search["open"].as_array_mut().into_iter().flatten();
            branches
                .filter_map(|branch| branch.get_mut("then")?.as_array_mut())
                .flatten()
                .for_each(name_the_piece);
        }
    }
}

/// For a chess phrase, which is a verb, perhaps a number, an army, and perhaps `vs`.
fn has_one_kind_of_piece(phrase: &str) -> bool {
    let mut words = phrase.split_whitespace().skip(1).skip_while(|word| Amount::parse(word).is_some());
    words.next().is_some_and(|army| !army.contains('+')) && words.next() != Some("vs")
}

fn rule(sentence: &str) -> Option<Rule<String>> {
    let words = |list: &str| Vec::from_iter(list.split_whitespace().map(str::to_owned));
    let case =
        |fixed_by, text: &str| Some(Case { fixed_by, leads: words(text.split_once("the leads are")?.1) });
    if let Some((_, name)) = SPECIAL_RULES.iter().find(|(start, _)| sentence.starts_with(start)) {
        let cells = sentence.split_once("at which they differ: ").map_or("", |(_, cells)| cells);
        Some(Rule::Special { name: (*name).into(), order: words(cells) })
    } else if sentence.starts_with("every ") {
        Some(Rule::Leads(vec![Case { fixed_by: Vec::new(), leads: Vec::new() }]))
    } else if sentence.starts_with("in each case") {
        // Each case is such as "the motions 0 3, the leads are a1 b1", where motion 0 is the identity.
        let cases = sentence.split("; in the case of ").skip(1).map(|text| {
            let motions = text.split_once(',')?.0.split_whitespace().filter_map(|number| number.parse().ok());
            case(motions.filter(|&motion| motion > 0).collect(), text)
        });
        cases.collect::<Option<_>>().map(Rule::Leads)
    } else {
        Some(Rule::Leads(vec![case(Vec::new(), sentence)?]))
    }
}

/// With one kind of piece, the model may no longer have a choice for an empty cell. To make that choice is to rule the
/// piece out there, and to rule it out is to place the piece.
fn name_the_piece(decision: &mut Value) {
    let Some(text) = decision.as_str() else { return };
    if let Some(cell) = text.strip_prefix("+empty-") {
        *decision = json!(format!("-{cell}"));
    } else if let Some(cell) = text.strip_prefix("-empty-") {
        *decision = json!(format!("+{cell}"));
    }
}
