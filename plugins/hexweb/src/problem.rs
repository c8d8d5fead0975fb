//! A well-formed puzzle, ready for the solvers.

use crate::board::{HAS, MOST};
use crate::{Arrows, Board, Fault, Layout, Node, Puzzle};

/// A board, the pieces to seat on it, and the pins.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub(crate) board: Board,
    /// How many pieces have each arrow set. The empty set counts the free nodes.
    pub(crate) stock: [u8; MOST],
    /// The arrow sets of which there are any.
    pub(crate) kinds: u64,
    /// For each node, the arrow sets that its pin allows and that do not point off the board.
    pub(crate) fits: [u64; MOST],
    /// For each node, the arrow sets that fit on it or on a later one.
    pub(crate) fits_later: [u64; MOST],
    pub(crate) pinned: u64,
    /// The best guess at a solution, which the search tries first. It has the pinned pieces in their places.
    pub(crate) guess: Layout,
}

impl Problem {
    /// Indexes a puzzle, or gives the first of its faults.
    pub fn new(puzzle: &Puzzle) -> Result<Self, Fault> {
        if let Some(fault) = puzzle.faults().into_iter().next() {
            return Err(fault);
        }
        let mut problem = Self::on(Board::new(puzzle.nodes.clone()));
        problem.restock(problem.layout(puzzle, &puzzle.homes().unwrap_or_else(|| puzzle.starts())));
        for piece in puzzle.pieces.iter().filter(|piece| piece.pinned) {
            if let Some(node) = problem.board.index_of(piece.at) {
                problem.pin(node);
            }
        }
        Ok(problem)
    }

    /// A board that has no stock yet.
    pub(crate) fn on(board: Board) -> Self {
        let mut fits = [0; MOST];
        for (fits, next) in fits.iter_mut().zip(&board.next).take(board.len()) {
            *fits =
                (0..6).fold(u64::MAX, |fits, dir| fits & if usize::from(next[dir]) < MOST { !0 } else { !HAS[dir] });
        }
        let mut problem =
            Self { board, stock: [0; MOST], kinds: 0, fits, fits_later: [0; MOST], pinned: 0, guess: Layout::FREE };
        problem.look_ahead();
        problem
    }

    fn look_ahead(&mut self) {
        let mut later = 0;
        for node in (0..self.board.len()).rev() {
            later |= self.fits[node];
            self.fits_later[node] = later;
        }
    }

    /// Takes the pieces of a layout as the stock, and the layout as the guess.
    pub(crate) fn restock(&mut self, layout: Layout) {
        (self.stock, self.kinds, self.guess) = ([0; MOST], 0, layout);
        for node in 0..self.board.len() {
            self.stock[layout[node].index()] += 1;
            self.kinds |= 1 << layout[node].index();
        }
        // A pinned piece may have been given more arrows.
        for node in crate::board::bits(self.pinned).filter(|node| self.fits[*node] != 0).collect::<Vec<_>>() {
            self.fits[node] = 1 << layout[node].index();
            self.look_ahead();
        }
    }

    /// Pins the piece that the guess has on a node.
    pub(crate) fn pin(&mut self, node: usize) {
        self.pinned |= 1 << node;
        self.fits[node] &= 1 << self.guess[node].index();
        self.look_ahead();
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The layout that has each piece of `puzzle` at its entry of `places`.
    pub fn layout(&self, puzzle: &Puzzle, places: &[Node]) -> Layout {
        let mut layout = Layout::FREE;
        for (piece, place) in puzzle.pieces.iter().zip(places) {
            if let Some(node) = self.board.index_of(*place) {
                layout[node] = piece.arrows;
            }
        }
        layout
    }

    /// Where each piece of `puzzle` stands in a layout of its pieces. Of twins, each keeps its pin, or else its home.
    pub fn places(&self, puzzle: &Puzzle, layout: &Layout) -> Vec<Node> {
        let mut seats: Vec<(Node, Arrows)> = self.board.pieces(layout).collect();
        let mut places = vec![None; puzzle.pieces.len()];
        for round in 0..3 {
            for (place, piece) in places.iter_mut().zip(&puzzle.pieces).filter(|(place, _)| place.is_none()) {
                let suits = |node: Node| [piece.pinned && node == piece.at, Some(node) == piece.home, true][round];
                let seat = seats.iter().position(|(node, arrows)| *arrows == piece.arrows && suits(*node));
                *place = seat.map(|seat| seats.remove(seat).0);
            }
        }
        places.into_iter().zip(&puzzle.pieces).map(|(place, piece)| place.unwrap_or(piece.at)).collect()
    }
}
