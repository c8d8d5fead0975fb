//! Puzzles that egui-hexweb generates.

use barrow_hexweb::{Dir, Node, Piece, Puzzle};
use egui_hexweb::{HexwebGame, Params, random_symmetric_board};

pub fn params(nodes: usize, pieces: usize, seed: u64) -> Params {
    Params { nodes: random_symmetric_board(nodes, seed), pieces, min_arrows: 2, max_arrows: 4 }
}

pub fn game(nodes: usize, pieces: usize, seed: u64) -> HexwebGame {
    HexwebGame::random(params(nodes, pieces, seed), seed)
}

pub fn puzzle(game: &HexwebGame) -> Puzzle {
    let nodes: Vec<_> = game.nodes().iter().map(|node| Node::new(node.q, node.r)).collect();
    let ours = |theirs: egui_hexweb::Dir| Dir::ALL.into_iter().find(|dir| dir.delta() == theirs.delta());
    let pieces = game.pieces().iter().enumerate().filter_map(|(index, piece)| {
        let arrows = piece.arrows.iter().filter_map(ours).collect();
        Some(Piece { at: nodes[game.node_of(index)?], arrows, ..Piece::default() })
    });
    Puzzle { pieces: pieces.collect(), nodes }
}
