//! Paints a level's draw list on a canvas.

use std::ops::Range;

use barrow_tiles::{DrawCache, DrawList, Scene};
use egui::Painter;

use super::{Textures, View, to_pixels};

/// Follows a scene as it is edited, and paints the part that is in view.
#[derive(Default)]
pub struct ScenePainter {
    cache: DrawCache,
}

impl ScenePainter {
    /// Takes the scene as it is now. Call it once a frame, before painting.
    pub fn update(&mut self, scene: Scene) {
        self.cache.update(scene);
    }

    /// The draw list as of the last update.
    pub fn list(&self) -> &DrawList {
        self.cache.list()
    }

    /// Paints some of the list's layers, at a time in milliseconds.
    pub fn paint(&mut self, painter: &Painter, view: &View, textures: &Textures, layers: Range<usize>, millis: u64) {
        for layer in layers.start..layers.end.min(self.list().layers().len()) {
            for key in self.list().keys(layer, to_pixels(view.visible())) {
                let meshes = self.cache.chunk(layer, key, millis).meshes(self.list().art());
                for mesh in &meshes {
                    painter.add(textures.mesh(painter.ctx(), mesh, view.transform));
                }
            }
        }
    }
}
