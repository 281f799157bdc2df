//! The solutions of the files that are written, read from their text.

use std::collections::BTreeMap;

use crate::puzzles::Family;

/// The weights of the literals that hold add up to at least `least`.
struct Row {
    terms: Vec<(i64, i32)>,
    least: i64,
}

/// The names in each assignment that satisfies the clauses, all sorted.
pub fn cnf_solutions(family: &dyn Family) -> Vec<Vec<String>> {
    let mut text = Vec::new();
    super::write_cnf(family.program().unwrap(), &[String::new()], &mut text).unwrap();
    let (mut names, mut shown, mut header, mut rows) = (BTreeMap::new(), Vec::new(), Vec::new(), Vec::new());
    for line in String::from_utf8(text).unwrap().lines().skip(1) {
        let numbers = |words: &[&str]| Vec::from_iter(words.iter().map(|word| word.parse::<i32>().unwrap()));
        match &line.split(' ').collect::<Vec<_>>()[..] {
            ["c", "p", "show", variables @ .., "0"] => shown.extend(numbers(variables)),
            ["c", variable, name] => _ = names.insert(variable.parse().unwrap(), (*name).to_owned()),
            ["p", "cnf", sizes @ ..] => header = numbers(sizes),
            [literals @ .., "0"] => rows.push(Row {
                terms: numbers(literals).into_iter().map(|literal| (1, literal)).collect(),
                least: 1,
            }),
            _ => panic!("{line}"),
        }
    }
    assert!(shown.iter().eq(names.keys()) && header[1] as usize == rows.len());
    solutions(header[0] as usize, &rows, &names)
}

/// The same for the best assignments of the integer program. Names are as it spells them.
pub fn lp_solutions(family: &dyn Family) -> Vec<Vec<String>> {
    let mut text = Vec::new();
    super::write_lp(family.program().unwrap(), &[], &mut text).unwrap();
    let text = String::from_utf8(text).unwrap().replace("\n  ", "");
    let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with('\\')).collect();
    let binary = lines.iter().position(|&line| line == "Binary").unwrap();
    let variables: Vec<&str> =
        lines[binary + 1..lines.len() - 1].iter().flat_map(|line| line.split_whitespace()).collect();
    let terms = |sum: &str| {
        let signed = sum.replace(" + ", ";+ ").replace(" - ", ";- ");
        let term = |term: &str| {
            let (factor, name) = term.rsplit_once(' ').unwrap();
            let factor = if factor.len() == 1 { format!("{factor}1") } else { factor.replace(' ', "") };
            (
                factor.parse::<i64>().unwrap(),
                variables.iter().position(|&own| own == name).unwrap() as i32 + 1,
            )
        };
        let terms: Vec<(i64, i32)> = signed.split(';').skip(1).map(term).collect();
        let is_new = |(at, term): (usize, &(i64, i32))| terms[..at].iter().all(|other| other.1 != term.1);
        assert!(terms.iter().enumerate().all(is_new), "a variable is named twice in {sum}");
        terms
    };
    let at_least = |terms: &[(i64, i32)], least: i64, sign: i64| Row {
        terms: terms
            .iter()
            .map(|&(factor, variable)| (factor.abs(), variable * (factor * sign).signum() as i32))
            .collect(),
        least: least * sign - terms.iter().map(|(factor, _)| (factor * sign).min(0)).sum::<i64>(),
    };
    let mut rows = Vec::new();
    for line in &lines[3..binary] {
        let [bound, relation, sum] = line.rsplitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let signs = [(1, "<="), (-1, ">=")].into_iter().filter(|&(_, other)| relation != other);
        rows.extend(signs.map(|(sign, _)| at_least(&terms(sum), bound.parse().unwrap(), sign)));
    }
    let named = variables
        .iter()
        .zip(1..)
        .filter_map(|(name, number)| Some((number, name.split_once('_')?.1.to_owned())));
    let names: BTreeMap<i32, String> = named.collect();
    let costs = terms(lines[1]);
    let cost = |solution: &Vec<String>| {
        let has = |variable| names.get(variable).is_some_and(|name| solution.contains(name));
        let cost: i64 = costs.iter().filter(|(_, variable)| has(variable)).map(|(cost, _)| cost).sum();
        if lines[0] == "Maximize" { -cost } else { cost }
    };
    let mut found = solutions(variables.len(), &rows, &names);
    let best = found.iter().map(cost).min();
    found.retain(|solution| Some(cost(solution)) == best);
    found
}

fn solutions(variables: usize, rows: &[Row], names: &BTreeMap<i32, String>) -> Vec<Vec<String>> {
    let (mut open, mut found) = (vec![vec![None; variables + 1]], Vec::new());
    while let Some(mut values) = open.pop() {
        if !propagate(&mut values, rows) {
            continue;
        }
        if let Some(free) = (1..=variables).find(|&variable| values[variable].is_none()) {
            for value in [false, true] {
                values[free] = Some(value);
                open.push(values.clone());
            }
        } else {
            let held = names.iter().filter(|&(&variable, _)| values[variable as usize] == Some(true));
            let mut solution: Vec<String> = held.map(|(_, name)| name.clone()).collect();
            solution.sort();
            found.push(solution);
        }
    }
    found.sort();
    found
}

/// Sets each literal that a row cannot do without, and says whether all rows can still hold.
fn propagate(values: &mut [Option<bool>], rows: &[Row]) -> bool {
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for Row { terms, least } in rows {
            let possible = terms
                .iter()
                .filter(|(_, literal)| values[literal.unsigned_abs() as usize] != Some(*literal < 0));
            let slack = possible.map(|(weight, _)| weight).sum::<i64>() - least;
            if slack < 0 {
                return false;
            }
            for &(_, literal) in terms.iter().filter(|&&(weight, _)| weight > slack) {
                let value = &mut values[literal.unsigned_abs() as usize];
                has_changed |= value.is_none();
                value.get_or_insert(literal > 0);
            }
        }
    }
    true
}

/// Whether some clauses can hold when just these of the first variables do. They must leave no other one free.
pub(super) fn accepts(variables: i32, clauses: &[Vec<i32>], first: &[bool]) -> bool {
    let row =
        |clause: &Vec<i32>| Row { terms: clause.iter().map(|&literal| (1, literal)).collect(), least: 1 };
    let mut values: Vec<Option<bool>> = [false].iter().chain(first).copied().map(Some).collect();
    values.resize(variables as usize + 1, None);
    let holds = propagate(&mut values, &clauses.iter().map(row).collect::<Vec<_>>());
    assert!(!holds || values.iter().all(Option::is_some));
    holds
}
