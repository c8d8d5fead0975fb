//! The puzzle as its file has it, and what can be wrong with one.

use barrow_engine::limits::PUZZLE_NODES;
use barrow_engine::meta::is_default;
use barrow_engine::path;
use barrow_engine::path::Path;
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{Arrows, Node};

/// A board and its pieces.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Reflect)]
pub struct Puzzle {
    /// The board.
    pub nodes: Vec<Node>,
    /// Fewer pieces than nodes.
    pub pieces: Vec<Piece>,
}

/// A piece. It never turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Reflect)]
pub struct Piece {
    /// Where it starts.
    pub at: Node,
    /// One to six arrows.
    pub arrows: Arrows,
    /// Whether it cannot move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pinned: bool,
    /// Where the designer's solved layout has it. Any solution wins, whatever this says.
    #[serde(default, skip_serializing_if = "is_default")]
    pub home: Option<Node>,
}

/// Why a document is not a puzzle. Indices count from 0 in the file's lists.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The board has this many nodes, past the limit.
    #[error("the board has {0} nodes, past the limit of {PUZZLE_NODES}")]
    TooManyNodes(usize),
    /// This entry of `nodes` repeats an earlier one.
    #[error("the node {1} is repeated")]
    RepeatedNode(usize, Node),
    /// This piece starts where there is no node.
    #[error("the piece at {1} is off the board")]
    OffBoard(usize, Node),
    /// This piece starts where an earlier one does.
    #[error("two pieces are on the node {1}")]
    SharedNode(usize, Node),
    /// This piece has no arrows.
    #[error("the piece at {1} has no arrows")]
    NoArrows(usize, Node),
    /// There are not fewer pieces than nodes.
    #[error("the board has no free node")]
    NoFreeNode,
    /// There is nothing to move.
    #[error("the puzzle has no pieces")]
    NoPieces,
}

impl Fault {
    /// The kind of fault, for programs.
    pub fn code(&self) -> &'static str {
        match self {
            Self::TooManyNodes(_) => "limit",
            Self::RepeatedNode(..) => "repeated_node",
            Self::OffBoard(..) => "piece_off_board",
            Self::SharedNode(..) => "shared_node",
            Self::NoArrows(..) => "no_arrows",
            Self::NoFreeNode => "no_free_node",
            Self::NoPieces => "no_pieces",
        }
    }

    /// Where it is in the document.
    pub fn path(&self) -> Path {
        match *self {
            Self::TooManyNodes(_) => path!["nodes", PUZZLE_NODES],
            Self::RepeatedNode(index, _) => path!["nodes", index],
            Self::OffBoard(index, _) | Self::SharedNode(index, _) => path!["pieces", index, "at"],
            Self::NoArrows(index, _) => path!["pieces", index, "arrows"],
            Self::NoFreeNode | Self::NoPieces => path!["pieces"],
        }
    }

    /// What would mend it.
    pub fn help(&self) -> &'static str {
        match self {
            Self::TooManyNodes(_) => "remove some nodes",
            Self::RepeatedNode(..) => "list each node once",
            Self::OffBoard(..) => "move the piece, or add that node",
            Self::SharedNode(..) => "move one of them to a free node",
            Self::NoArrows(..) => "give it an arrow, or remove it",
            Self::NoFreeNode => "add a node or remove a piece: there must be fewer pieces than nodes",
            Self::NoPieces => "add two pieces that point at each other",
        }
    }
}

impl Puzzle {
    /// Everything that keeps it from being a puzzle. Having no solution is not among these.
    pub fn faults(&self) -> Vec<Fault> {
        if self.nodes.len() > PUZZLE_NODES {
            return vec![Fault::TooManyNodes(self.nodes.len())];
        }
        let repeated = self.nodes.iter().enumerate().filter(|(index, node)| self.nodes[..*index].contains(node));
        let mut faults: Vec<_> = repeated.map(|(index, node)| Fault::RepeatedNode(index, *node)).collect();
        let nodes = self.nodes.len() - faults.len();
        // Pieces past the limit are covered by there being no free node.
        for (index, piece) in self.pieces.iter().enumerate().take(PUZZLE_NODES) {
            if !self.nodes.contains(&piece.at) {
                faults.push(Fault::OffBoard(index, piece.at));
            } else if self.pieces[..index].iter().any(|other| other.at == piece.at) {
                faults.push(Fault::SharedNode(index, piece.at));
            }
            faults.extend(piece.arrows.is_empty().then_some(Fault::NoArrows(index, piece.at)));
        }
        if self.pieces.is_empty() {
            faults.push(Fault::NoPieces);
        } else if self.pieces.len() >= nodes {
            faults.push(Fault::NoFreeNode);
        }
        faults
    }

    /// The arrows of a piece that nothing answers, with each piece standing at its entry of `places`.
    pub fn unmet(&self, places: &[Node], piece: usize) -> Arrows {
        let Some((at, own)) = places.get(piece).zip(self.pieces.get(piece)) else { return Arrows::NONE };
        let answered = |dir: crate::Dir| {
            let mut others = places.iter().zip(&self.pieces);
            others.any(|(place, other)| Some(*place) == at.step(dir) && other.arrows.has(dir.opposite()))
        };
        own.arrows.iter().filter(|dir| !answered(*dir)).collect()
    }

    /// Whether every arrow is answered, with each piece standing at its entry of `places`.
    pub fn is_solved(&self, places: &[Node]) -> bool {
        (0..self.pieces.len()).all(|piece| self.unmet(places, piece).is_empty())
    }

    /// Where each piece starts.
    pub fn starts(&self) -> Vec<Node> {
        self.pieces.iter().map(|piece| piece.at).collect()
    }

    /// Where the designer's solved layout has each piece, if there is one and it fits the board and the pins.
    pub fn homes(&self) -> Option<Vec<Node>> {
        let mut homes = Vec::new();
        for piece in &self.pieces {
            let home = if piece.pinned { piece.at } else { piece.home? };
            if homes.contains(&home) || !self.nodes.contains(&home) {
                return None;
            }
            homes.push(home);
        }
        Some(homes)
    }
}
