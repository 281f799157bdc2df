//! What a matrix asks of a solution, in words: why there is none, or why some options are not one.

use std::ops::RangeInclusive;

use num_integer::Integer;

use crate::base::wording::{plural, quoted};
use crate::model::{Entry, Item, Matrix, Placement};
use crate::puzzles::Fault;

/// A simple proof that the matrix has no solution.
pub fn obstacle(matrix: &Matrix) -> Option<String> {
    scarce_item(matrix).or_else(|| indivisible(matrix))
}

fn scarce_item(matrix: &Matrix) -> Option<String> {
    let mut sizes = vec![0; matrix.items().len()];
    for entry in matrix.options().flat_map(|option| matrix.entries(option)) {
        sizes[entry.item.index()] += 1;
    }
    matrix.items().find_map(|item| {
        let need = *matrix.multiplicity(item)?.start();
        let size = sizes[item.index()];
        (size < need).then(|| match (quoted(matrix.name(item)), size) {
            (name, 0) => format!("the item {name} is in no option"),
            (name, _) => format!("the item {name} needs {need} options and is in only {size}"),
        })
    })
}

/// Where every option covers a multiple of some number of primary items, so does every solution.
fn indivisible(matrix: &Matrix) -> Option<String> {
    let is_primary = |entry: &&Entry| matrix.multiplicity(entry.item).is_some();
    let lengths =
        matrix.options().map(|option| matrix.entries(option).iter().filter(is_primary).count() as u64);
    let step = lengths.fold(0, |step, length| step.gcd(&length));
    let exact = |times: RangeInclusive<u32>| (times.start() == times.end()).then(|| u64::from(*times.end()));
    let total: u64 =
        matrix.items().filter_map(|item| matrix.multiplicity(item)).map(exact).sum::<Option<u64>>()?;
    (step > 1 && !total.is_multiple_of(step)).then(|| {
        let times = plural(total, "time");
        format!(
            "the primary items must be covered {times} in all, and each option covers a multiple of {step}"
        )
    })
}

/// Each item that these options cover wrongly.
pub fn faults(matrix: &Matrix, options: &[Placement]) -> Vec<Fault> {
    let mut uses: Vec<Vec<Entry>> = vec![Vec::new(); matrix.items().len()];
    for &entry in options.iter().flat_map(|&option| matrix.entries(option)) {
        uses[entry.item.index()].push(entry);
    }
    let causes = matrix.items().filter_map(|item| {
        let wrong = misuse(matrix, item, &uses[item.index()])?;
        Some(format!("the item {} {wrong}", quoted(matrix.name(item))))
    });
    causes.map(|cause| Fault { cause, cells: Vec::new() }).collect()
}

fn misuse(matrix: &Matrix, item: Item, uses: &[Entry]) -> Option<String> {
    let covered = || format!("is covered {}", plural(uses.len(), "time"));
    let Some(times) = matrix.multiplicity(item) else {
        let (first, others) = uses.split_first()?;
        let other = others.iter().find(|&other| other != first || first.colour.is_none())?;
        let name = |colour| quoted(matrix.colour_name(colour));
        return Some(match (first.colour, other.colour) {
            (Some(one), Some(another)) => format!("is coloured both {} and {}", name(one), name(another)),
            _ => format!("{}, which needs one colour throughout", covered()),
        });
    };
    (!times.contains(&(uses.len() as u32))).then(|| match times.into_inner() {
        _ if uses.is_empty() => "is not covered".into(),
        (least, most) if least == most => format!("{}, not {most}", covered()),
        (least, most) => format!("{}, not {least} to {most}", covered()),
    })
}
