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
        HEXAGON_7: "Hexagon of 7 nodes", HEXAGON, [], HERE;
        HEXAGON_19: "Hexagon of 19 nodes", HEXAGON, [], HERE;
        HEXAGON_37: "Hexagon of 37 nodes", HEXAGON, [], HERE;
        HEXAGON_61: "Hexagon of 61 nodes", HEXAGON, [], HERE;
        SYMMETRIC: "Another symmetric board", DICE_FIVE, [], HERE;
        CLEAR: "Remove all pieces", BROOM, [], HERE;
    }
}

pub static HEXAGONS: [&Action; 4] = [&HEXAGON_7, &HEXAGON_19, &HEXAGON_37, &HEXAGON_61];
