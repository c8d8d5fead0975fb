//! The commands of the level editor.

use barrow_project::DocKind;
use egui::Key;

use crate::actions::global::actions;
use crate::actions::{Action, Does, Group, Menu, key, shift};
use crate::theme::icons;

const HERE: Does = Does::Panel(&[DocKind::Level]);

actions! {
    Document {
        SELECT: "Select and move", CURSOR, [key(Key::V)], HERE;
        BRUSH: "Brush", PAINT_BRUSH, [key(Key::B)], HERE;
        LINE: "Line", LINE_SEGMENT, [key(Key::L)], HERE;
        RECTANGLE: "Rectangle", RECTANGLE, [key(Key::R)], HERE;
        ELLIPSE: "Ellipse", CIRCLE, [key(Key::O)], HERE;
        FILL: "Fill", PAINT_BUCKET, [key(Key::F)], HERE;
        ERASER: "Eraser", ERASER, [key(Key::E)], HERE;
        PICKER: "Picker", EYEDROPPER, [key(Key::I)], HERE;
    }
    Document {
        SMALLER: "Smaller brush", MINUS_CIRCLE, [key(Key::OpenBracket)], HERE;
        LARGER: "Larger brush", PLUS_CIRCLE, [key(Key::CloseBracket)], HERE;
        HOLLOW: "Outlines only", SQUARE, [shift(Key::O)], HERE;
        RANDOM: "Random brush", DICE_FIVE, [key(Key::D)], HERE;
        STACK: "Stack tiles", STACK_PLUS, [key(Key::T)], HERE;
    }
    Document {
        FLIP_X: "Flip left to right", FLIP_HORIZONTAL, [key(Key::X)], HERE;
        FLIP_Y: "Flip top to bottom", FLIP_VERTICAL, [key(Key::Y)], HERE;
        TURN_RIGHT: "Rotate right", ARROW_CLOCKWISE, [key(Key::Z)], HERE;
        TURN_LEFT: "Rotate left", ARROW_COUNTER_CLOCKWISE, [shift(Key::Z)], HERE;
    }
    View {
        ZOOM_IN: "Zoom in", MAGNIFYING_GLASS_PLUS, [key(Key::Plus), key(Key::Equals), shift(Key::Plus), shift(Key::Equals)], HERE;
        ZOOM_OUT: "Zoom out", MAGNIFYING_GLASS_MINUS, [key(Key::Minus)], HERE;
        ACTUAL_SIZE: "Zoom to 100%", MAGNIFYING_GLASS, [key(Key::Num0)], HERE;
        GRID: "Show the grid", GRID_FOUR, [key(Key::G)], HERE;
        LINKS: "Show links", FLOW_ARROW, [shift(Key::L)], HERE;
        MINIMAP: "Show the minimap", PICTURE_IN_PICTURE, [key(Key::N)], HERE;
        ANIMATION: "Animate tiles", FILM_STRIP, [shift(Key::A)], HERE;
    }
    Play {
        PLAY_FROM_CURSOR: "Play from the cursor…", PLAY_CIRCLE, [shift(Key::F5)], HERE;
    }
}
