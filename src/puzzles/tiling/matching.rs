//! What the marks on pieces must meet: each other, the board's edge, and the colours of its cells.
//!
//! The links of a chain and the edges of a tile are both marks on sides. They differ in two things. A link must meet a
//! link, where an edge may also lie beside a blank side. And a link may not lie on the board's edge.

use std::collections::BTreeMap;

use super::polyform::{Polyform, Square, square_at};
use crate::base::sorting::collect_tree;
use crate::geometry::{Board, Cell, Mark};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Matching {
    pub edges: Edges,
    /// The colour of each cell of the board that has one.
    pub colours: BTreeMap<Cell, Mark>,
}

/// What a puzzle file says of the marks on its pieces' edges.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edges {
    /// The word for each mark. It is empty unless some piece has edges.
    pub words: BTreeMap<Mark, String>,
    /// Under `match = "case"`, the mark that each mark meets, if any piece has it. Otherwise a mark meets itself.
    pub partners: Option<BTreeMap<Mark, Mark>>,
    pub border: Option<Mark>,
}

impl Edges {
    /// The most different words, which is the number of letters and digits.
    pub const MAX_WORDS: usize = 62;

    /// Gives each of some different words a letter of its own, if there are enough. It is the word's initial where that
    /// is free, and two words that differ only in case have the same letter in its two cases.
    pub fn lettered<'a>(words: impl Iterator<Item = &'a str>, by_case: bool) -> Option<Self> {
        let words: Vec<&str> = words.collect();
        let mut letters: BTreeMap<&str, char> = BTreeMap::new();
        for &word in &words {
            let initial = word.chars().next().filter(char::is_ascii_alphanumeric);
            let others = ('a'..='z').chain('0'..='9').chain('A'..='Z');
            let spare =
                initial.into_iter().chain(others).filter(|letter| !letters.values().any(|own| own == letter));
            let is_unpaired = |letter: &char| !letters.values().any(|own| own.eq_ignore_ascii_case(letter));
            let in_own_case = |letter: char| {
                if word.starts_with(char::is_uppercase) { letter.to_ascii_uppercase() } else { letter }
            };
            let partner = letters
                .get(&*counterpart(word, &words))
                .and_then(|letter| other_case(&letter.to_string()).parse().ok());
            let partner = partner.filter(|letter| !letters.values().any(|own| own == letter));
            let letter =
                partner.or(spare.clone().find(is_unpaired).map(in_own_case)).or(spare.clone().next())?;
            letters.insert(word, letter);
        }
        let mark = |word: &str| Mark::of_letter(*letters.get(word)?);
        let pair = |word: &&str| mark(word).zip(mark(&counterpart(word, &words)));
        Some(Self {
            words: collect_tree(letters.keys().filter_map(|&word| Some((mark(word)?, word.to_owned())))),
            partners: by_case.then(|| collect_tree(letters.keys().filter_map(pair))),
            border: None,
        })
    }

    pub fn mark(&self, word: &str) -> Option<Mark> {
        self.words.iter().find(|(_, own)| *own == word).map(|(&mark, _)| mark)
    }

    /// The mark that must lie beside this one. It is `None` if no piece has that.
    pub fn partner(&self, mark: Mark) -> Option<Mark> {
        self.partners.as_ref().map_or(Some(mark), |partners| partners.get(&mark).copied())
    }

    /// Whether two sides may lie together.
    pub fn meet(&self, one: Option<Mark>, other: Option<Mark>) -> bool {
        match (one, other) {
            (Some(one), Some(other)) => self.partner(one) == Some(other),
            _ => one.or(other).is_none_or(|mark| mark.link().is_none()),
        }
    }
}

/// The word that this one meets by case. If just one of the others differs from it in case alone, it is that.
fn counterpart(word: &str, words: &[&str]) -> String {
    let mut alike =
        words.iter().filter(|&&other| other != word && other.to_lowercase() == word.to_lowercase());
    match (alike.next(), alike.next()) {
        (Some(other), None) => (*other).to_owned(),
        _ => other_case(word),
    }
}

/// `cat` for `CAT`, and `CAT` for `cat`.
fn other_case(word: &str) -> String {
    let other = |letter: char| match letter.is_uppercase() {
        true => letter.to_lowercase().collect::<String>(),
        false => letter.to_uppercase().collect(),
    };
    word.chars().map(other).collect()
}

impl Matching {
    pub fn has_edges(&self) -> bool {
        !self.edges.words.is_empty()
    }

    /// A pose's squares on a board, as by [`Polyform::laid`], if its marks let it lie there.
    pub fn laid(&self, pose: &Polyform, board: &Board, origin: Cell) -> Option<Vec<Square>> {
        pose.laid(board, origin).filter(|squares| self.misfit(board, squares).is_none())
    }

    /// The first square whose marks could not lie where it is, whatever lay round it, and why.
    pub fn misfit(&self, board: &Board, squares: &[Square]) -> Option<(Cell, Misfit)> {
        for &Square { cell, sides, colour } in squares.iter().filter(|square| !square.is_blank()) {
            if colour.zip(self.colours.get(&cell)).is_some_and(|(own, &wanted)| own != wanted) {
                return Some((cell, Misfit::Colour));
            }
            for (side, mark) in sides.marks() {
                let misfit = match board.across(cell, side) {
                    None if mark.link().is_some() => Some(Misfit::LooseLink),
                    None => self.edges.border.is_some_and(|border| border != mark).then_some(Misfit::Border),
                    // Round a glued board, a piece may meet itself.
                    Some((next, facing)) => square_at(squares, next)
                        .filter(|own| !self.edges.meet(Some(mark), own.sides.mark(facing)))
                        .map(|_| Misfit::Itself),
                };
                if let Some(misfit) = misfit {
                    return Some((cell, misfit));
                }
            }
        }
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    Colour,
    LooseLink,
    Border,
    Itself,
}

impl Misfit {
    /// What is wrong at a cell.
    pub fn in_words(self, cell: Cell, matching: &Matching) -> String {
        match self {
            Self::Colour => {
                let colour = matching.colours.get(&cell).and_then(|mark| mark.letter()).unwrap_or('?');
                format!("the colour on {cell} must be {colour}")
            }
            Self::LooseLink => format!("the chain runs off the board at {cell}"),
            Self::Border => {
                let word = matching.edges.border.map_or("", |border| &matching.edges.words[&border]);
                format!("the edge of {cell} on the border must be {}", crate::base::wording::quoted(word))
            }
            Self::Itself => format!("the piece meets itself round the board at {cell}, and does not match"),
        }
    }
}
