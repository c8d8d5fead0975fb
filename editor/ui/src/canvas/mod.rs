//! What every canvas shares: a camera that pans and zooms, textures, and painting the draw list.

mod arrow;
mod camera;
mod level_map;
mod reduced;
mod scene;
mod textures;

pub use arrow::{arrow, curve};
pub use camera::{Camera, Steering, View};
pub use level_map::{LevelMap, light};
pub use scene::ScenePainter;
pub use textures::Textures;

/// Some of a level's pixels as an egui rectangle.
pub(crate) fn to_rect(pixels: barrow_tiles::PixelRect) -> egui::Rect {
    egui::Rect::from_min_size(egui::pos2(pixels.x, pixels.y), egui::vec2(pixels.w, pixels.h))
}

/// An egui rectangle as some of a level's pixels.
pub(crate) fn to_pixels(rect: egui::Rect) -> barrow_tiles::PixelRect {
    barrow_tiles::PixelRect::new(rect.min.x, rect.min.y, rect.width(), rect.height())
}
