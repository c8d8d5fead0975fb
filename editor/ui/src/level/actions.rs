//! The commands of the level editor.

use barrow_project::DocKind;
use egui::Key;

use crate::actions::{Action, Does, Group, Menu, actions, alt, ctrl, key, shift};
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
        MARQUEE: "Select cells", SELECTION, [key(Key::M)], HERE;
        WAND: "Select the same kind", MAGIC_WAND, [key(Key::W)], HERE;
    }
    Document {
        SMALLER: "Smaller brush", MINUS_CIRCLE, [key(Key::OpenBracket)], HERE;
        LARGER: "Larger brush", PLUS_CIRCLE, [key(Key::CloseBracket)], HERE;
        HOLLOW: "Outlines only", SQUARE_LOGO, [shift(Key::O)], HERE;
        RANDOM: "Random brush", DICE_FIVE, [key(Key::D)], HERE;
        STACK: "Stack tiles", STACK_PLUS, [key(Key::T)], HERE;
        ALL_LAYERS: "Select on all layers", STACK_SIMPLE, [key(Key::A)], HERE;
        KEEP_STAMP: "Keep as a stamp", STAMP, [key(Key::K)], HERE;
    }
    Document {
        FLIP_X: "Flip left to right", FLIP_HORIZONTAL, [key(Key::X)], HERE;
        FLIP_Y: "Flip top to bottom", FLIP_VERTICAL, [key(Key::Y)], HERE;
        TURN_RIGHT: "Rotate right", ARROW_CLOCKWISE, [key(Key::Z)], HERE;
        TURN_LEFT: "Rotate left", ARROW_COUNTER_CLOCKWISE, [shift(Key::Z)], HERE;
        LEFT: "Move the selection left", ARROW_LEFT, [key(Key::ArrowLeft)], HERE;
        RIGHT: "Move the selection right", ARROW_RIGHT, [key(Key::ArrowRight)], HERE;
        UP: "Move the selection up", ARROW_UP, [key(Key::ArrowUp)], HERE;
        DOWN: "Move the selection down", ARROW_DOWN, [key(Key::ArrowDown)], HERE;
        TO_FRONT: "Bring the shapes to the front", ARROW_LINE_UP, [shift(Key::PageUp)], HERE;
        TO_BACK: "Send the shapes to the back", ARROW_LINE_DOWN, [shift(Key::PageDown)], HERE;
    }
    Document {
        LINK: "Link the selected levers and doors", LINK, [ctrl(Key::L)], HERE;
        MAKE_AREA: "Make an area of the selection", SELECTION_PLUS, [], HERE;
        RESIZE: "Resize the level…", RESIZE, [ctrl(Key::R)], HERE;
        CROP: "Crop to the selection", CROP, [], HERE;
        ANOTHER_MAP: "Generate from another seed", DICE_FIVE, [shift(Key::R)], HERE;
        LOCK_REGION: "Lock the selection against regeneration", LOCK, [], HERE;
        BAKE: "Bake the generated level", OVEN, [], HERE;
    }
    Layer {
        ADD_TILES: "Add a tile layer", SQUARES_FOUR, [], HERE;
        ADD_ENTITIES: "Add an entities layer", GHOST, [], HERE;
        ADD_OVERLAY: "Add a layer with terrain of its own", MOUNTAINS, [], HERE;
        ADD_TERRAIN: "Add a layer that tiles the level's terrain", MOUNTAINS, [], HERE;
        ADD_AREAS: "Add the areas layer", SELECTION, [], HERE;
        ADD_IMAGE: "Add an image layer", IMAGE, [], HERE;
        ADD_SHAPES: "Add a shapes layer", SHAPES, [], HERE;
        ADD_GROUP: "Add a group of layers", FOLDER, [], HERE;
    }
    Layer {
        COPY_LAYER: "Duplicate the layer", COPY_SIMPLE, [], HERE;
        RENAME_LAYER: "Rename the layer", PENCIL_SIMPLE, [], HERE;
        LAYER_SETTINGS: "Layer settings", SLIDERS_HORIZONTAL, [], HERE;
        DELETE_LAYER: "Delete the layer", TRASH, [], HERE;
    }
    Layer {
        LAYER_ABOVE: "Work on the layer above", CARET_UP, [key(Key::PageUp)], HERE;
        LAYER_BELOW: "Work on the layer below", CARET_DOWN, [key(Key::PageDown)], HERE;
        RAISE_LAYER: "Raise the layer", ARROW_UP, [alt(Key::ArrowUp)], HERE;
        LOWER_LAYER: "Lower the layer", ARROW_DOWN, [alt(Key::ArrowDown)], HERE;
        HIDE_LAYER: "Hide or show the layer", EYE_SLASH, [key(Key::H)], HERE;
        LOCK_LAYER: "Lock or unlock the layer", LOCK_SIMPLE, [shift(Key::H)], HERE;
        SOLO_LAYER: "Show only the layer", TARGET, [key(Key::Q)], HERE;
    }
    View {
        ZOOM_IN: "Zoom in", MAGNIFYING_GLASS_PLUS, [key(Key::Plus), key(Key::Equals), shift(Key::Plus), shift(Key::Equals)], HERE;
        ZOOM_OUT: "Zoom out", MAGNIFYING_GLASS_MINUS, [key(Key::Minus)], HERE;
        ACTUAL_SIZE: "Zoom to 100%", MAGNIFYING_GLASS, [key(Key::Num0)], HERE;
        GRID: "Show the grid", GRID_FOUR, [key(Key::G)], HERE;
        LINKS: "Show links", FLOW_ARROW, [shift(Key::L)], HERE;
        MINIMAP: "Show the minimap", PICTURE_IN_PICTURE, [key(Key::N)], HERE;
        ANIMATION: "Animate tiles", FILM_STRIP, [shift(Key::A)], HERE;
        PARALLAX: "Preview parallax", PERSPECTIVE, [shift(Key::P)], HERE;
    }
    Play {
        PLAY_FROM_CURSOR: "Play from the cursor…", PLAY_CIRCLE, [shift(Key::F5)], HERE;
    }
}
