//! An exact cover problem in plain English.

use crate::base::wording::plural;
use crate::model::Matrix;
use crate::puzzles::words::Sentence;

pub fn sentence(matrix: &Matrix) -> Sentence {
    let multiplicities: Vec<_> = matrix.items().filter_map(|item| matrix.multiplicity(item)).collect();
    let secondary = matrix.items().len() - multiplicities.len();
    let mut conditions = Vec::new();
    if multiplicities.iter().any(|times| *times != (1..=1)) {
        conditions.push("each item covered as often as the file asks".to_owned());
    }
    if secondary > 0 {
        conditions.push(format!("{} that may be left uncovered", plural(secondary, "more item")));
    }
    let items = plural(multiplicities.len(), "item");
    let options = plural(matrix.options().len(), "option");
    Sentence::new(
        &format!("the exact covers of {items} from {options}"),
        &format!("Choose from {options} to cover {items} exactly"),
        &conditions,
    )
}
