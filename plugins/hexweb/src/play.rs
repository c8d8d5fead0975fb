//! A puzzle being played.

use serde::{Deserialize, Serialize};

use crate::{Node, Puzzle};

/// Where the pieces of a [`Puzzle`] are now. Each method is given the puzzle that it was made of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Play {
    places: Vec<Node>,
    moves: u32,
    won: bool,
}

/// Why a move was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The win latches.
    #[error("the puzzle is solved")]
    Solved,
    /// There is nothing to move.
    #[error("there is no piece there")]
    NoPiece,
    /// It would not land on a node.
    #[error("that is off the board")]
    OffBoard,
    /// It would not move.
    #[error("the piece is already there")]
    SameNode,
    /// The piece, or the one that it would swap with, is pinned.
    #[error("a pinned piece cannot move")]
    Pinned,
}

impl Puzzle {
    /// Moves the piece at `from` within `places`, swapping it with any piece at `to`.
    pub(crate) fn shift(&self, places: &mut [Node], from: Node, to: Node) -> Result<(), Refusal> {
        let on = |node: Node| places.iter().position(|place| *place == node);
        let (piece, other) = (on(from).ok_or(Refusal::NoPiece)?, on(to));
        if !self.nodes.contains(&to) {
            return Err(Refusal::OffBoard);
        } else if other.into_iter().chain([piece]).any(|index| self.pieces.get(index).is_some_and(|piece| piece.pinned))
        {
            return Err(Refusal::Pinned);
        } else if from == to {
            return Err(Refusal::SameNode);
        }
        places[piece] = to;
        if let Some(other) = other {
            places[other] = from;
        }
        Ok(())
    }
}

impl Play {
    /// The start. One that is solved is won at once.
    pub fn new(puzzle: &Puzzle) -> Self {
        let places = puzzle.starts();
        Self { won: !places.is_empty() && puzzle.is_solved(&places), places, moves: 0 }
    }

    /// Moves a piece to a free node, or swaps it with the piece there.
    pub fn make_move(&mut self, puzzle: &Puzzle, from: Node, to: Node) -> Result<(), Refusal> {
        if self.won {
            return Err(Refusal::Solved);
        }
        puzzle.shift(&mut self.places, from, to)?;
        self.moves = self.moves.saturating_add(1);
        self.won = puzzle.is_solved(&self.places);
        Ok(())
    }

    /// Where each piece is, in the puzzle's order.
    pub fn places(&self) -> &[Node] {
        &self.places
    }

    /// How many moves and swaps have been made.
    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// Whether it has been solved.
    pub fn is_won(&self) -> bool {
        self.won
    }
}
