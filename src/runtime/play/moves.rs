//! Moves that can be taken from one game to another.
//!
//! A placement is a number that means something in one problem only. A move says which piece lies where, so it
//! outlives an edit to the problem.

use super::game::{Game, Hand};
use crate::geometry::Form;
use crate::model::Placement;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// The piece's name in the tray.
    piece: String,
    laid: Form,
}

impl Game {
    pub fn moves(&self, placed: &[Placement]) -> Vec<Move> {
        let hands = placed.iter().filter_map(|&placement| self.hand_of(placement));
        hands.map(|hand| Move { piece: self.tray[hand.piece].name.clone(), laid: self.laid(hand) }).collect()
    }

    /// The same moves as this game's placements, whatever rules they break. One that has no placement is left out.
    pub fn placements(&self, moves: &[Move]) -> Vec<Placement> {
        moves.iter().filter_map(|made| self.placement_of(self.hand_for(made)?)).collect()
    }

    /// The position that comes of making each move in turn, and passing over those that are not legal here.
    pub fn replayed(&self, moves: &[Move]) -> Vec<Placement> {
        let mut placed = Vec::new();
        for made in moves {
            if let Some(hand) = self.hand_for(made)
                && let Ok(placement) = self.judge(&placed, hand)
            {
                placed.push(placement);
            }
        }
        placed
    }

    fn hand_for(&self, made: &Move) -> Option<Hand> {
        if !made.laid.cells.iter().all(|&cell| self.board().contains(cell)) {
            return None;
        }
        let is_the_move =
            |&hand: &Hand| self.tray[hand.piece].name == made.piece && self.laid(hand) == made.laid;
        self.hands_on(&made.laid.cells).find(is_the_move)
    }
}
