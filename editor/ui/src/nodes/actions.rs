//! The commands that every node editor has.

use barrow_project::DocKind;
use egui::Key;

use crate::actions::{Action, Does, Group, Menu, actions, ctrl, key, shift};
use crate::theme::icons;

const GRAPHS: Does = Does::Panel(&[DocKind::Triggers, DocKind::Animation]);

actions! {
    Document {
        EDIT_NODE: "Edit the node", CURSOR_TEXT, [key(Key::E)], GRAPHS;
        FIX: "Apply the node's fix", WRENCH, [ctrl(Key::Period)], GRAPHS;
        ADD_COMMENT: "Frame with a comment", CHAT_TEXT, [key(Key::C)], GRAPHS;
        NEXT_COMMENT: "Select the next comment", CHATS, [shift(Key::C)], GRAPHS;
        FIND_NODE: "Find in the graph…", MAGNIFYING_GLASS, [ctrl(Key::F)], GRAPHS;
    }
    Document {
        NUDGE_LEFT: "Move the nodes left", ARROW_LEFT, [shift(Key::ArrowLeft)], GRAPHS;
        NUDGE_RIGHT: "Move the nodes right", ARROW_RIGHT, [shift(Key::ArrowRight)], GRAPHS;
        NUDGE_UP: "Move the nodes up", ARROW_UP, [shift(Key::ArrowUp)], GRAPHS;
        NUDGE_DOWN: "Move the nodes down", ARROW_DOWN, [shift(Key::ArrowDown)], GRAPHS;
    }
    Document {
        TIDY: "Tidy the graph", BROOM, [key(Key::T)], GRAPHS;
        ALIGN_LEFT: "Align left edges", ALIGN_LEFT, [shift(Key::A)], GRAPHS;
        ALIGN_RIGHT: "Align right edges", ALIGN_RIGHT, [shift(Key::D)], GRAPHS;
        ALIGN_TOP: "Align top edges", ALIGN_TOP, [shift(Key::W)], GRAPHS;
        ALIGN_BOTTOM: "Align bottom edges", ALIGN_BOTTOM, [shift(Key::S)], GRAPHS;
        SPREAD_ACROSS: "Distribute from left to right", COLUMNS, [shift(Key::H)], GRAPHS;
        SPREAD_DOWN: "Distribute from top to bottom", ROWS, [shift(Key::V)], GRAPHS;
    }
    View {
        ZOOM_TO_SELECTION: "Zoom to the selected nodes", FRAME_CORNERS, [key(Key::F)], GRAPHS;
        MINIMAP: "Show the graph's minimap", PICTURE_IN_PICTURE, [key(Key::N)], GRAPHS;
    }
}
