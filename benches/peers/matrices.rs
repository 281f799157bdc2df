//! Classic exact covers in their classic encodings.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

pub fn write_all(folder: &Path) -> io::Result<()> {
    fs::write(folder.join("langford-12.dlx"), langford(12))?;
    fs::write(folder.join("queens-14.dlx"), queens(14))?;
    fs::write(folder.join("latin-5.dlx"), latin(5))?;
    fs::write(folder.join("macmahon-4x6.dlx"), macmahon(4, 6))
}

fn words(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(" ")
}

fn grid(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..columns).flat_map(move |column| (0..rows).map(move |row| (row, column)))
}

/// Langford pairs: two of each digit `d` in a row, with `d` places between them.
fn langford(n: usize) -> String {
    let mut file =
        words((1..=n).map(|digit| format!("d{digit}")).chain((1..=2 * n).map(|slot| format!("s{slot}"))))
            + "\n";
    for digit in 1..=n {
        file.extend((1..2 * n - digit).map(|slot| format!("d{digit} s{slot} s{}\n", slot + digit + 1)));
    }
    file
}

/// n queens, with the rows and columns listed from the middle outwards and the diagonals secondary.
fn queens(n: usize) -> String {
    let mut lines: Vec<usize> = (0..n).collect();
    lines.sort_by_key(|line| (2 * line + 1).abs_diff(n));
    let diagonals = words((0..2 * n - 1).map(|diagonal| format!("a{diagonal} b{diagonal}")));
    let mut file = format!("{} | {diagonals}\n", words(lines.iter().map(|line| format!("r{line} c{line}"))));
    file.extend(
        grid(n, n)
            .map(|(row, column)| format!("r{row} c{column} a{} b{}\n", row + column, n - 1 + column - row)),
    );
    file
}

/// Latin squares: a permutation for each row and each column, which agree on the colour of every cell.
fn latin(n: usize) -> String {
    let mut permutations = vec![String::new()];
    for letter in ('a'..).take(n) {
        let insertions = |word: &String| {
            (0..=word.len()).map(|at| format!("{}{letter}{}", &word[..at], &word[at..])).collect::<Vec<_>>()
        };
        permutations = permutations.iter().flat_map(insertions).collect();
    }
    permutations.sort();
    let lines = || ['R', 'C'].into_iter().flat_map(|kind| (0..n).map(move |line| (kind, line)));
    let cells = words(grid(n, n).map(|(row, column)| format!("{row}{column}")));
    let mut file = format!("{} | {cells}\n", words(lines().map(|(kind, line)| format!("{kind}{line}"))));
    for (kind, line) in lines() {
        let entry = |(at, letter)| {
            if kind == 'R' { format!("{line}{at}:{letter}") } else { format!("{at}{line}:{letter}") }
        };
        file.extend(
            permutations
                .iter()
                .map(|word| format!("{kind}{line} {}\n", words(word.chars().enumerate().map(entry)))),
        );
    }
    file
}

/// MacMahon's 24 three-coloured squares in a rectangle, with matching edges and a border of one colour.
fn macmahon(rows: usize, columns: usize) -> String {
    let turns = |square: &str| {
        (0..4).map(|by| format!("{}{}", &square[by..], &square[..by])).collect::<BTreeSet<_>>()
    };
    let colourings = (0..81)
        .map(|code| [27, 9, 3, 1].map(|place| ['a', 'b', 'c'][code / place % 3]).iter().collect::<String>());
    let squares: Vec<String> = colourings.filter(|square| turns(square).first() == Some(square)).collect();
    // Clockwise from the top; the border has no items.
    let edges = |row: usize, column: usize| {
        [
            (row > 0).then(|| format!("h{row}{column}")),
            (column + 1 < columns).then(|| format!("v{row}{}", column + 1)),
            (row + 1 < rows).then(|| format!("h{}{column}", row + 1)),
            (column > 0).then(|| format!("v{row}{column}")),
        ]
    };
    let inner: BTreeSet<String> =
        grid(rows, columns).flat_map(|(row, column)| edges(row, column)).flatten().collect();
    let cells = words(grid(rows, columns).map(|(row, column)| format!("{row}{column}")));
    let mut file = format!("{} {cells} | {}\n", squares.join(" "), words(inner));
    for square in &squares {
        for turned in turns(square) {
            for (row, column) in grid(rows, columns) {
                let sides = || edges(row, column).into_iter().zip(turned.chars());
                if sides().all(|(edge, colour)| edge.is_some() || colour == 'a') {
                    let entries =
                        words(sides().filter_map(|(edge, colour)| Some(format!("{}:{colour}", edge?))));
                    file += &format!("{square} {row}{column} {entries}\n");
                }
            }
        }
    }
    file
}
