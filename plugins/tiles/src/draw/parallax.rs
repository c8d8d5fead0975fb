//! Layers that lag behind the camera, or lead it.

use crate::{DrawList, Layer, LayerKind, Point, Scene};

/// How fast a layer scrolls in a group that scrolls at some speed.
pub(super) fn speed_within(group: Point, layer: &Layer) -> Point {
    let (x, y) = layer.parallax.unwrap_or((1.0, 1.0));
    [group[0] * x, group[1] * y]
}

/// How far a layer of some speed is moved, in whole pixels of a screen that has `zoom` to one of the level.
fn lag(layer: &Layer, speed: Point, origin: Point, camera: Point, zoom: f32) -> Point {
    // The rules have entities and areas on their cells, so they are shown there.
    if matches!(layer.kind, LayerKind::Entities | LayerKind::Areas) {
        return [0.0; 2];
    }
    let lag = [0, 1].map(|axis| ((1.0 - speed[axis]) * (camera[axis] - origin[axis]) * zoom).round() / zoom);
    lag.map(|by| if by.is_finite() { by } else { 0.0 })
}

impl Scene {
    /// Moves the layers that have parallax to where a camera over a pixel would see them.
    pub fn look_from(&mut self, camera: Point) {
        fn shift(layers: &mut [Layer], around: Point, origin: Point, camera: Point) {
            for layer in layers {
                let speed = speed_within(around, layer);
                if let LayerKind::Group(group) = &mut layer.kind {
                    shift(&mut group.layers, speed, origin, camera);
                } else {
                    let [x, y] = lag(layer, speed, origin, camera, 1.0);
                    layer.offset = (layer.offset.0 + x, layer.offset.1 + y);
                }
            }
        }
        shift(&mut self.layers, [1.0; 2], self.parallax_origin, camera);
    }
}

impl DrawList {
    /// How far parallax moves a layer for a camera over a pixel, in whole pixels of a screen that has `zoom` to one of
    /// the level. Unlike [`Scene::look_from`], it leaves the quads as they are.
    pub fn lag(&self, layer: usize, camera: Point, zoom: f32) -> Point {
        let origin = self.scene().parallax_origin;
        self.layers().get(layer).map_or([0.0; 2], |drawn| lag(&drawn.layer, drawn.speed, origin, camera, zoom))
    }
}
