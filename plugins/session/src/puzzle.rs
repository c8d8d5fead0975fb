//! The player's hand on an open puzzle, and its board as data for a renderer.

use barrow_crawl::{Action, Event, Game};
use barrow_hexweb::{Arrows, Node, Play, Puzzle};
use barrow_triggers::Happening;
use serde::Serialize;

use crate::{Input, Session};

/// Where the player points, and which piece is picked up. The rules hear only of finished moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Hand {
    cursor: Option<Node>,
    lifted: Option<Node>,
}

impl Hand {
    /// The cursor starts in the middle of the list, which is near the middle of the board.
    fn cursor(self, puzzle: &Puzzle) -> Option<Node> {
        self.cursor.or(puzzle.nodes.get(puzzle.nodes.len() / 2).copied())
    }

    /// Takes an input while a puzzle is open, and gives the action that it comes to, if any.
    pub fn take(&mut self, input: &Input, puzzle: &Puzzle, play: &Play) -> Option<Action> {
        let cursor = self.cursor(puzzle)?;
        match *input {
            Input::Walk(dir) => {
                let way = barrow_engine::grid::Cell::default().step(dir);
                self.cursor = Some(cursor.towards((way.x, way.y), puzzle.nodes.iter().copied()).unwrap_or(cursor));
            }
            Input::Aim(node) if puzzle.nodes.contains(&node) => self.cursor = Some(node),
            Input::Press(Action::Use | Action::Attack) | Input::Drop if self.lifted.is_some() => {
                let from = self.lifted.take().filter(|from| *from != cursor)?;
                return Some(Action::MovePiece(from, cursor));
            }
            Input::Press(Action::Use | Action::Attack) => {
                let (_, piece) = play.places().iter().zip(&puzzle.pieces).find(|(at, _)| **at == cursor)?;
                // The rules say why a pinned piece stays.
                if piece.pinned {
                    return Some(Action::MovePiece(cursor, cursor));
                }
                self.lifted = Some(cursor);
            }
            Input::Back if self.lifted.take().is_some() => {}
            Input::Back | Input::Press(Action::Flee) => return Some(Action::LeavePuzzle),
            Input::Press(action) => return Some(action),
            _ => {}
        }
        None
    }
}

/// A piece as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct PieceView {
    /// Its node. One that is picked up is shown at the cursor.
    pub at: Node,
    /// Its arrows.
    pub arrows: Arrows,
    /// Those that nothing answers.
    pub unmet: Arrows,
    /// Whether it cannot move.
    pub pinned: bool,
    /// Whether it is picked up.
    pub lifted: bool,
}

/// The open puzzle, or the one that the last move solved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BoardView {
    /// The board.
    pub nodes: Vec<Node>,
    /// The pieces, a lifted one last.
    pub pieces: Vec<PieceView>,
    /// The node that the player points at.
    pub cursor: Option<Node>,
    /// How many moves have been made.
    pub moves: u32,
    /// Whether it is solved.
    pub solved: bool,
}

/// Where a board lies on a screen. Lengths are shares of the screen's shorter side, from its centre.
#[derive(Clone, Copy, Debug)]
pub struct Placing {
    origin: [f32; 2],
    /// From a hexagon's centre to its corner.
    pub size: f32,
}

impl Placing {
    /// The centre of a node.
    pub fn centre(&self, node: Node) -> [f32; 2] {
        [0, 1].map(|axis| self.origin[axis] + node.centre()[axis] * self.size)
    }
}

impl BoardView {
    fn new(puzzle: &Puzzle, play: &Play, hand: Hand) -> Self {
        let cursor = hand.cursor(puzzle).filter(|_| !play.is_won());
        let piece = |(index, (piece, at)): (usize, (&barrow_hexweb::Piece, &Node))| PieceView {
            at: cursor.filter(|_| hand.lifted == Some(*at)).unwrap_or(*at),
            arrows: piece.arrows,
            unmet: puzzle.unmet(play.places(), index),
            pinned: piece.pinned,
            lifted: hand.lifted == Some(*at),
        };
        let mut pieces: Vec<_> = puzzle.pieces.iter().zip(play.places()).enumerate().map(piece).collect();
        pieces.sort_by_key(|piece| piece.lifted);
        Self { nodes: puzzle.nodes.clone(), pieces, cursor, moves: play.moves(), solved: play.is_won() }
    }

    /// Where it lies: a little above the middle, to leave room for messages.
    pub fn placing(&self) -> Placing {
        let span = |axis: usize| {
            let along = self.nodes.iter().map(|node| node.centre()[axis]);
            (along.clone().fold(f32::MAX, f32::min), along.fold(f32::MIN, f32::max))
        };
        let [(left, right), (top, bottom)] = [0, 1].map(span);
        let size = (0.72 / ((right - left).max(bottom - top) + 2.0)).min(0.095);
        Placing { origin: [-size * (left + right) / 2.0, -size * (top + bottom) / 2.0 - 0.05], size }
    }

    /// The node under a point of a screen of this size, both from its top left. A solved board has none to point at.
    pub fn node_under(&self, screen: [f32; 2], point: [f32; 2]) -> Option<Node> {
        let (Placing { origin, size }, unit) = (self.placing(), screen[0].min(screen[1]));
        let node = Node::under([0, 1].map(|axis| ((point[axis] - screen[axis] / 2.0) / unit - origin[axis]) / size));
        (!self.solved && self.nodes.contains(&node)).then_some(node)
    }
}

impl Session {
    pub(crate) fn board(&self) -> Option<BoardView> {
        let just_solved = |game: &Game| {
            let chain = self.last_asked()?.result.clone().ok()?;
            game.events(chain).find_map(|event| match event {
                Event::Happened(Happening::PuzzleSolved { level, entity }) if *level == game.state().level => {
                    Some(entity.clone())
                }
                _ => None,
            })
        };
        let game = self.game();
        let entity =
            game.state().puzzle.clone().or_else(|| just_solved(game).filter(|_| game.state().encounter.is_none()))?;
        let (_, puzzle, play) = game.facts().puzzle_of(&entity)?;
        Some(BoardView::new(puzzle, play, self.hand()))
    }
}
