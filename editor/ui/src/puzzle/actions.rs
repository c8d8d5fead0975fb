//! What a designer can ask of a puzzle.

use barrow_project::DocKind;
use egui::Key;

use crate::actions::{Action, Does, Group, Menu, actions, key, shift};
use crate::theme::icons;

const HERE: Does = Does::Panel(&[DocKind::Puzzle]);

actions! {
    Document {
        EDIT_SOLVED: "Edit the solved layout", GRAPH, [key(Key::Num1)], HERE;
        EDIT_START: "Edit the start", FLAG, [key(Key::Num2)], HERE;
        TRY: "Try the puzzle", HAND_GRABBING, [key(Key::Num3)], HERE;
        GENERATE: "Generate puzzles", SPARKLE, [key(Key::Num4)], HERE;
    }
    Document {
        PIECE_TOOL: "Pieces and arrows", CURSOR, [key(Key::V)], HERE;
        NODE_TOOL: "Add and remove nodes", HEXAGON, [key(Key::N)], HERE;
        PIN_TOOL: "Pin pieces", PUSH_PIN, [key(Key::P)], HERE;
        MIRROR: "Draw nodes in mirror image", FLIP_HORIZONTAL, [key(Key::M)], HERE;
    }
    Document {
        MAKE_UNIQUE: "Make unique", MAGIC_WAND, [key(Key::U)], HERE;
        SCRAMBLE: "Scramble the start", SHUFFLE, [key(Key::R)], HERE;
        PUT_ON_DOOR: "Put the puzzle on a door…", DOOR, [], HERE;
        HINT: "Give a hint", LIGHTBULB, [key(Key::H)], HERE;
        START_AGAIN: "Try again from the start", ARROW_COUNTER_CLOCKWISE, [shift(Key::R)], HERE;
    }
    Document {
        EDGE_UP: "Arrow up, or none", ARROW_UP, [key(Key::W), shift(Key::W)], HERE;
        EDGE_RIGHT_UP: "Arrow up and right, or none", ARROW_UP_RIGHT, [key(Key::E), shift(Key::E)], HERE;
        EDGE_RIGHT_DOWN: "Arrow down and right, or none", ARROW_DOWN_RIGHT, [key(Key::D), shift(Key::D)], HERE;
        EDGE_DOWN: "Arrow down, or none", ARROW_DOWN, [key(Key::S), shift(Key::S)], HERE;
        EDGE_LEFT_DOWN: "Arrow down and left, or none", ARROW_DOWN_LEFT, [key(Key::A), shift(Key::A)], HERE;
        EDGE_LEFT_UP: "Arrow up and left, or none", ARROW_UP_LEFT, [key(Key::Q), shift(Key::Q)], HERE;
    }
    Document {
        HEXAGON_7: "Hexagon of 7 nodes", HEXAGON, [], HERE;
        HEXAGON_19: "Hexagon of 19 nodes", HEXAGON, [], HERE;
        HEXAGON_37: "Hexagon of 37 nodes", HEXAGON, [], HERE;
        HEXAGON_61: "Hexagon of 61 nodes", HEXAGON, [], HERE;
        SYMMETRIC: "Another symmetric board", DICE_FIVE, [], HERE;
        CLEAR: "Remove all pieces", BROOM, [], HERE;
    }
}

/// In the order of the directions. Their keys lie on the keyboard as those lie around a node.
pub static EDGES: [&Action; 6] =
    [&EDGE_UP, &EDGE_RIGHT_UP, &EDGE_RIGHT_DOWN, &EDGE_DOWN, &EDGE_LEFT_DOWN, &EDGE_LEFT_UP];

pub static HEXAGONS: [&Action; 4] = [&HEXAGON_7, &HEXAGON_19, &HEXAGON_37, &HEXAGON_61];
