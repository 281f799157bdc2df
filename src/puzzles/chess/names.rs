//! What an army's terms are called, in lists and in diagrams.

use super::army;
use super::rules::{Placed, Rules};
use crate::base::error::{Error, Result};
use crate::base::wording::quoted;
use crate::geometry::{Cell, Figure};

const BLACK: &str = "black-";

/// The letters that a kind may take when its own is shared. None is a chessman's, or a mark for a bare cell.
const FREE_LETTERS: &str = "ACDEFGHILMSTUVWYZJ";

impl Rules {
    /// Such as `black-bishop@dark`. No other term has it.
    pub fn full_name(&self, term: usize) -> String {
        format!("{}{}", ["", BLACK][self.terms[term].side], self.terms[term])
    }

    /// The same without the colour, where the cell tells which term it is.
    pub fn name(&self, term: usize) -> String {
        let own = &self.terms[term];
        let may_go_anywhere = |other: &army::Term| {
            other.shade.is_none() && (&other.piece, other.side) == (&own.piece, own.side)
        };
        if self.terms.iter().any(may_go_anywhere) {
            self.full_name(term)
        } else {
            format!("{}{}", ["", BLACK][own.side], own.piece)
        }
    }

    /// How each term is drawn. Where two names on one side share a letter, the later takes a free one.
    pub fn figures(&self) -> Vec<Figure> {
        let mut figures: Vec<Figure> = self.terms.iter().map(|term| term.piece.figure()).collect();
        for at in 1..figures.len() {
            let mut friends = (0..at).filter(|&earlier| self.terms[earlier].side == self.terms[at].side);
            if let Some(twin) = friends.clone().find(|&earlier| self.name(earlier) == self.name(at)) {
                figures[at] = figures[twin];
            } else if friends.any(|earlier| figures[earlier] == figures[at]) {
                let mut free = FREE_LETTERS.chars().map(Figure::Fairy);
                figures[at] =
                    free.find(|figure| !figures.contains(figure)).expect("there are more letters than terms");
            }
        }
        figures
    }

    /// What each letter stands for, if some term cannot have its own.
    pub fn key(&self) -> Option<String> {
        let figures = self.figures();
        if self.terms.iter().zip(&figures).all(|(term, &figure)| term.piece.figure() == figure) {
            return None;
        }
        let mut entries: Vec<String> = (0..figures.len())
            .map(|term| format!("{} = {}", self.letter(term, &figures), self.name(term)))
            .collect();
        entries.dedup();
        Some(entries.join(", "))
    }

    fn letter(&self, term: usize, figures: &[Figure]) -> char {
        if self.terms[term].side == 0 {
            figures[term].letter()
        } else {
            figures[term].letter().to_ascii_lowercase()
        }
    }

    /// The piece that a name or a letter stands for on a cell. With one side, a letter's case does not matter.
    pub fn called(&self, word: &str, cell: Cell) -> Result<Placed> {
        let figures = self.figures();
        let lower = word.to_lowercase();
        let colour = [BLACK, "white-"].into_iter().find(|colour| lower.starts_with(colour));
        let bare = word.get(colour.map_or(0, str::len)..).unwrap_or(word);
        let name = army::standard(bare)
            .map(|name| if colour == Some(BLACK) { format!("{BLACK}{name}") } else { name });
        let fits = |&term: &usize| match (word.parse::<char>(), &name) {
            (Ok(letter), _) if self.has_sides() => letter == self.letter(term, &figures),
            (Ok(letter), _) => letter.to_ascii_uppercase() == figures[term].letter(),
            (_, Ok(name)) => [self.name(term), self.full_name(term)].contains(name),
            _ => false,
        };
        let term = (0..self.terms.len()).filter(fits).min_by_key(|&term| !self.terms[term].suits(cell));
        term.map(|term| Placed { cell, term }).ok_or_else(|| {
            let known = (0..figures.len())
                .map(|term| format!("{} ({})", self.full_name(term), self.letter(term, &figures)));
            Error::invalid(format!(
                "{} on {cell} is not one of the problem's pieces: {}",
                quoted(word),
                known.collect::<Vec<_>>().join(", ")
            ))
        })
    }
}
