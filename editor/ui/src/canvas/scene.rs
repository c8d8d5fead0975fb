//! Paints a level's draw list on a canvas: tile by tile from near, and from reduced pictures from afar.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use barrow_engine::grid::Cell;
use barrow_tiles::{DrawCache, DrawList, Picture, PixelRect, Scene};
use egui::emath::TSTransform;
use egui::{Mesh, Painter, Shape};

use super::reduced::Reduced;
use super::{Textures, View, to_pixels};

/// Tiles are painted one by one while no more than this many chunks' worth of the level shows.
const NEAR: f32 = 5.0;
/// And up to this many, while the reduced pictures are being made.
const MEANWHILE: f32 = 12.0;

/// With fewer pixels of the screen than this to one of the art, tiles drawn one by one show stripes that are not in them.
const SMALLEST: f32 = 0.6;

/// The triangles of one chunk of a layer.
struct Meshes {
    version: u64,
    in_level: Vec<(Option<Picture>, Mesh)>,
    /// As they were last painted.
    on_screen: (TSTransform, Vec<Arc<Mesh>>),
    pass: u64,
}

/// Follows a scene as it is edited, and paints the part that is in view.
#[derive(Default)]
pub struct ScenePainter {
    cache: DrawCache,
    meshes: BTreeMap<(usize, Cell), Meshes>,
    reduced: Reduced,
}

impl ScenePainter {
    /// Takes the scene as it is now. Call it once a frame, before painting.
    pub fn update(&mut self, scene: Scene) {
        if self.cache.update(scene) {
            self.reduced.follow(&self.cache);
        }
    }

    /// The draw list as of the last update.
    pub fn list(&self) -> &DrawList {
        self.cache.list()
    }

    /// Whether reduced pictures that were wanted in this frame are still being made.
    pub fn is_busy(&self) -> bool {
        self.reduced.is_busy()
    }

    /// Paints some of the list's layers, at a time in milliseconds. From afar, nothing is animated.
    pub fn paint(&mut self, painter: &Painter, view: &View, textures: &Textures, layers: Range<usize>, millis: u64) {
        let (list, pass) = (self.cache.list(), painter.ctx().cumulative_pass_nr());
        let layers = layers.start.min(list.layers().len())..layers.end.min(list.layers().len());
        self.meshes.retain(|_, meshes| meshes.pass + 2 > pass);
        self.reduced.collect(painter.ctx());
        let extent = list.layers().iter().take(layers.end).skip(layers.start).map(|drawn| drawn.extent());
        let shown = extent.fold(PixelRect::default(), PixelRect::union).intersection(to_pixels(view.visible()));
        if shown.is_empty() {
            return;
        }
        let chunk = list.chunk_rect(Cell::default());
        let chunks = (shown.w / chunk.w).max(0.5) * (shown.h / chunk.h).max(0.5);
        let is_tiny = chunk.w.max(chunk.h) * view.zoom() < 128.0;
        if view.zoom() * painter.pixels_per_point() < SMALLEST || chunks > if is_tiny { 1.0 } else { NEAR } {
            let is_ready = self.reduced.prepare(painter, view, list, &layers, shown);
            if is_ready || chunks > MEANWHILE {
                return self.reduced.paint(painter, view, list, &layers, shown);
            }
        }
        for layer in layers {
            for key in self.list().keys(layer, shown) {
                self.paint_chunk(painter, view, textures, (layer, key), millis);
            }
        }
    }

    fn paint_chunk(&mut self, painter: &Painter, view: &View, textures: &Textures, place: (usize, Cell), millis: u64) {
        let (ctx, chunk) = (painter.ctx(), self.cache.chunk(place.0, place.1, millis));
        let kept = self.meshes.remove(&place).filter(|kept| kept.version == chunk.version);
        let mut meshes = kept.unwrap_or_else(|| {
            let converted =
                |mesh: barrow_tiles::Mesh| (mesh.picture.clone(), textures.mesh(ctx, &mesh, TSTransform::IDENTITY));
            let in_level = chunk.meshes(self.cache.list().art()).into_iter().map(converted).collect();
            Meshes { version: chunk.version, in_level, on_screen: (view.transform, Vec::new()), pass: 0 }
        });
        // Asking for a texture also keeps it.
        for (picture, mesh) in &mut meshes.in_level {
            mesh.texture_id = picture.as_ref().map(|picture| textures.of(ctx, picture)).unwrap_or_default();
        }
        if meshes.on_screen.0 != view.transform || meshes.on_screen.1.is_empty() {
            let moved = |(_, mesh): &(_, Mesh)| {
                let mut mesh = mesh.clone();
                mesh.transform(view.transform);
                Arc::new(mesh)
            };
            meshes.on_screen = (view.transform, meshes.in_level.iter().map(moved).collect());
        }
        painter.extend(meshes.on_screen.1.iter().cloned().map(Shape::Mesh));
        self.meshes.insert(place, Meshes { pass: ctx.cumulative_pass_nr(), ..meshes });
    }
}
