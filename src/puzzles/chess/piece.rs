//! Pieces: their names and their moves.

use std::cmp::Reverse;
use std::fmt;

use super::betza;
use super::moves::Move;
use crate::base::error::{Error, Result};
use crate::base::sorting::Arrange;
use crate::base::wording::{did_you_mean, quoted};
use crate::geometry::{Board, Cell, Figure, Step, Turn};

/// The longest leap, in files or ranks.
const MAX_LEAP: i32 = 1000;

/// A kind of piece. It prints as the word that parses back to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    name: String,
    figure: Figure,
    /// Sorted, with no step twice.
    moves: Vec<Move>,
    /// The lines along which it hops, in the same order.
    hops: Vec<Move>,
}

/// How a named piece moves.
enum Movement {
    Betza(&'static str),
    Leaps(&'static [Step]),
    Pawn,
    /// Over the first piece on each of these lines.
    Hops(&'static str),
}

struct Named {
    /// The standard name, and then its synonyms.
    names: &'static [&'static str],
    figure: Figure,
    movement: Movement,
}

const fn named(names: &'static [&'static str], figure: Figure, movement: Movement) -> Named {
    Named { names, figure, movement }
}

const NAMED: [Named; 21] = {
    use Figure::Fairy;
    use Movement::{Betza, Leaps};
    [
        named(&["wazir", "vizier", "vizir", "visir"], Fairy('W'), Betza("W")),
        named(&["fers", "ferz", "firzan"], Fairy('F'), Betza("F")),
        named(&["dabbaba", "dabbabah", "dababba", "dabbabba"], Fairy('D'), Betza("D")),
        named(&["alfil", "elephant"], Fairy('A'), Betza("A")),
        named(&["knight", "horse"], Figure::Knight, Betza("N")),
        named(&["camel"], Fairy('C'), Betza("C")),
        named(&["zebra"], Fairy('Z'), Betza("Z")),
        named(&["giraffe"], Fairy('G'), Leaps(&[Step::new(1, 4)])),
        named(&["antelope"], Fairy('T'), Leaps(&[Step::new(3, 4)])),
        named(&["fiveleaper", "5-leaper"], Fairy('V'), Leaps(&[Step::new(0, 5), Step::new(3, 4)])),
        named(&["king", "commoner"], Figure::King, Betza("K")),
        named(&["pawn"], Figure::Pawn, Movement::Pawn),
        named(&["rook", "castle"], Figure::Rook, Betza("R")),
        named(&["bishop"], Figure::Bishop, Betza("B")),
        named(&["queen"], Figure::Queen, Betza("Q")),
        named(&["nightrider", "knightrider"], Fairy('H'), Betza("NN")),
        named(&["amazon", "superqueen", "maharajah", "maharaja"], Fairy('M'), Betza("QN")),
        named(&["empress", "chancellor", "marshal", "marshall"], Fairy('E'), Betza("RN")),
        named(&["princess", "archbishop", "cardinal"], Fairy('S'), Betza("BN")),
        named(&["grasshopper"], Fairy('J'), Movement::Hops("Q")),
        named(&["wall"], Fairy('X'), Leaps(&[])),
    ]
};

impl Named {
    /// Whether a word in lower case is one of the names, or its plural. Hyphens do not matter.
    fn answers_to(&self, word: &str) -> bool {
        let word = word.replace('-', "");
        let ending = |name: &&str| word.strip_prefix(&name.replace('-', ""));
        self.names.iter().any(|name| matches!(ending(name), Some("" | "s" | "es")))
    }

    fn piece(&self) -> Piece {
        let betza = |notation| betza::moves(notation).expect("the table's notation is sound");
        let (moves, hops) = match self.movement {
            Movement::Betza(notation) => (betza(notation), Vec::new()),
            Movement::Leaps(steps) => {
                (steps.iter().flat_map(|&step| Move::all_ways(step, 1)).collect(), Vec::new())
            }
            Movement::Pawn => {
                ([-1, 1].map(|files| Move { step: Step::new(files, 1), range: 1 }).into(), Vec::new())
            }
            Movement::Hops(notation) => (Vec::new(), betza(notation)),
        };
        Piece::new(self.names[0].into(), self.figure, moves, hops)
    }
}

impl Piece {
    /// The standard name of every named piece.
    pub fn names() -> Vec<&'static str> {
        NAMED.iter().map(|named| named.names[0]).collect()
    }

    /// One piece, or a compound such as `queen/leaper:2,5`.
    pub fn parse(word: &str) -> Result<Self> {
        if !word.contains('/') {
            return Self::simple(word);
        }
        let parts: Vec<Self> = word.split('/').map(Self::simple).collect::<Result<_>>()?;
        if parts.iter().any(Self::is_wall) {
            return Err(Error::invalid(format!("a 'wall' has no moves to give to {}", quoted(word))));
        }
        let name = parts.iter().map(|part| &*part.name).collect::<Vec<_>>().join("/");
        let all = |of: fn(&Self) -> &[Move]| parts.iter().flat_map(of).copied().collect();
        Ok(Self::new(name, Figure::Fairy('U'), all(Self::moves), all(Self::hops)))
    }

    fn simple(word: &str) -> Result<Self> {
        let (kind, detail) = word.split_once(':').unwrap_or((word, ""));
        let (name, letter, moves) = match kind.to_lowercase().as_str() {
            "betza" => (format!("betza:{detail}"), 'U', betza::moves(detail)?),
            "leaper" | "leapers" => {
                let step = leap(word, "leaper", detail)?;
                (format!("leaper:{},{}", step.files, step.ranks), 'L', Move::all_ways(step, 1).into())
            }
            "rider" | "riders" => {
                let step = leap(word, "rider", detail)?;
                let moves = Move::all_ways(step, Move::UNLIMITED).into();
                (format!("rider:{},{}", step.files, step.ranks), 'Y', moves)
            }
            "line" => {
                let step = two_numbers(word, "line", detail, -MAX_LEAP)?;
                let way = Move { step: step.max(-step), range: Move::UNLIMITED };
                (format!("line:{},{}", way.step.files, way.step.ranks), 'U', vec![way, way.reversed()])
            }
            _ => return Self::called(word),
        };
        let piece = Self::new(name, Figure::Fairy(letter), moves, Vec::new());
        let twin = NAMED.iter().find(|named| named.piece().moves == piece.moves);
        Ok(Self { figure: twin.map_or(piece.figure, |twin| twin.figure), ..piece })
    }

    fn called(word: &str) -> Result<Self> {
        let lower = word.to_lowercase();
        NAMED.iter().find(|named| named.answers_to(&lower)).map(Named::piece).ok_or_else(|| {
            let known = NAMED.iter().flat_map(|named| named.names.iter().copied());
            let kind = word.split(':').next().unwrap_or(word);
            let mut hint = did_you_mean(kind, known.chain(["leaper:", "rider:", "line:", "betza:"]));
            if hint.is_empty() {
                hint = "; try queen, knight, wazir, leaper:1,4, rider:1,2 or betza:BN".into();
            }
            Error::invalid(format!("{} is not a chess piece{hint}", quoted(word)))
        })
    }

    fn new(name: String, figure: Figure, mut moves: Vec<Move>, mut hops: Vec<Move>) -> Self {
        for ways in [&mut moves, &mut hops] {
            ways.arrange_by_key(|way| (way.step, Reverse(way.range)));
            ways.dedup_by_key(|way| way.step);
        }
        Self { name, figure, moves, hops }
    }

    /// The piece as it moves on a board turned this way.
    pub fn turned(&self, turn: Turn) -> Self {
        let turned =
            |ways: &[Move]| ways.iter().map(|&way| Move { step: turn.apply(way.step), ..way }).collect();
        Self::new(self.name.clone(), self.figure, turned(&self.moves), turned(&self.hops))
    }

    /// The piece as the second side has it. Only a pawn differs: it guards down the board.
    pub fn for_black(&self) -> Self {
        self.turned(Turn::Half)
    }

    pub fn hops(&self) -> &[Move] {
        &self.hops
    }

    pub fn is_wall(&self) -> bool {
        self.moves.is_empty() && self.hops.is_empty()
    }

    pub fn moves_like(&self, other: &Self) -> bool {
        (&self.moves, &self.hops) == (&other.moves, &other.hops)
    }

    /// Visits the cells that it guards from here, some perhaps more than once.
    pub fn guard(
        &self,
        board: &Board,
        from: Cell,
        is_occupied: impl Fn(Cell) -> bool,
        mut visit: impl FnMut(Cell),
    ) {
        for way in &self.moves {
            for cell in way.ray(board, from) {
                visit(cell);
                if is_occupied(cell) {
                    break;
                }
            }
        }
        for way in &self.hops {
            way.ray(board, from)
                .skip_while(|&cell| !is_occupied(cell))
                .nth(1)
                .into_iter()
                .for_each(&mut visit);
        }
    }

    /// Each direction once, in order of its step.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether it has just the moves of the piece with this standard name.
    pub fn moves_as(&self, name: &str) -> bool {
        NAMED.iter().any(|named| named.names[0] == name && named.piece().moves == self.moves)
    }

    /// How the piece is drawn. Pieces that move alike are drawn alike, however they were named.
    pub fn figure(&self) -> Figure {
        self.figure
    }
}

/// The step of `leaper:1,4` or `rider:1,2`, the smaller number first.
fn leap(word: &str, kind: &str, detail: &str) -> Result<Step> {
    let Step { files, ranks } = two_numbers(word, kind, detail, 0)?;
    Ok(Step::new(files.min(ranks), files.max(ranks)))
}

fn two_numbers(word: &str, kind: &str, detail: &str, least: i32) -> Result<Step> {
    let number = |text: &str| text.parse().ok().filter(|number| (least..=MAX_LEAP).contains(number));
    match detail.split_once(',').and_then(|(a, b)| number(a).zip(number(b))) {
        Some((0, 0)) => Err(Error::invalid(format!("{} does not move", quoted(word)))),
        Some((files, ranks)) => Ok(Step::new(files, ranks)),
        None => Err(Error::invalid(format!(
            "{} needs two numbers from {least} to {MAX_LEAP}, as in {kind}:1,2",
            quoted(word)
        ))),
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn piece(word: &str) -> Piece {
        Piece::parse(word).unwrap()
    }

    #[test]
    fn every_spelling_prints_as_the_standard_one() {
        for name in Piece::names() {
            assert_eq!(piece(name).to_string(), name);
            assert_eq!(piece(&format!("{}S", name.to_uppercase())), piece(name));
        }
        for (word, name) in [
            ("ferzes", "fers"),
            ("Empresses", "empress"),
            ("five-leapers", "fiveleaper"),
            ("archbishop", "princess"),
            ("Leaper:4,1", "leaper:1,4"),
            ("BETZA:BN", "betza:BN"),
        ] {
            assert_eq!(piece(word).to_string(), name);
        }
    }

    #[test]
    fn pieces_that_move_alike_are_drawn_alike() {
        for (word, name) in [
            ("betza:WWFF", "queen"),
            ("betza:W0W2", "rook"),
            ("betza:Q1", "king"),
            ("betza:NB", "princess"),
            ("rider:2,1", "nightrider"),
            ("leaper:1,4", "giraffe"),
            ("betza:J", "zebra"),
        ] {
            assert_eq!(piece(word).moves(), piece(name).moves(), "{word}");
            assert_eq!(piece(word).figure(), piece(name).figure(), "{word}");
        }
        assert_eq!(piece("betza:R2").figure(), Figure::Fairy('U'));
    }

    #[test]
    fn refusals_name_the_cause() {
        for (word, cause) in [
            ("qeen", "did you mean 'queen'?"),
            ("leeper:1,2", "did you mean 'leaper:'?"),
            ("leaper:0,0", "does not move"),
            ("leaper:1", "two numbers"),
            ("rider:1,99999999999", "two numbers"),
            ("betza:", "needs"),
            ("betza:fW", "'f' (forward)"),
            ("betza:WX", "'X'"),
            ("betza:2", "'2'"),
            ("betza:R99999999999", "range"),
        ] {
            let message = Piece::parse(word).unwrap_err().to_string();
            assert!(message.contains(cause), "{word}: {message}");
        }
    }
}
