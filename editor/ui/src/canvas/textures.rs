//! Pictures as egui textures, made on first use and dropped when out of use.

use std::cell::RefCell;
use std::collections::HashMap;

use barrow_tiles::{Art, Mesh, Paint, Picture, Quad};
use egui::emath::TSTransform;
use egui::epaint::{Vertex, WHITE_UV};
use egui::{ColorImage, Context, Painter, Rect, TextureFilter, TextureHandle, TextureId, TextureOptions, Ui, Vec2};

use super::to_pixels;
use crate::theme::color32;

/// A texture that no frame of this many has used is dropped.
const FRAMES_KEPT: u64 = 240;

/// No more pixels than this are made ready beforehand.
const MOST_READY: usize = 16 << 20;

fn image_of(picture: &Picture) -> ColorImage {
    ColorImage::from_rgba_unmultiplied([picture.width() as usize, picture.height() as usize], picture.rgba())
}

/// The textures of pictures.
#[derive(Default)]
pub struct Textures {
    /// Each with its picture, which keeps the key taken, and the frame that last used it.
    kept: RefCell<HashMap<u64, (TextureHandle, Picture, u64)>>,
    /// Pictures in egui's form, by their keys, until the first frames have been drawn.
    ready: RefCell<HashMap<u64, (ColorImage, Picture)>>,
    frame: u64,
}

impl Textures {
    /// With the sheets of some art made ready, which for a large one would take most of a frame.
    pub(crate) fn ready_for(art: &Art) -> Self {
        let (sheets, mut pixels) = (art.tilesets().filter_map(|(id, _)| art.picture(art.sheet(id)?.0)), 0);
        let sheets = sheets.take_while(|sheet| (pixels += sheet.rgba().len() / 4, pixels <= MOST_READY).1);
        let ready = sheets.map(|sheet| (sheet.key(), (image_of(sheet), sheet.clone()))).collect();
        Self { ready: RefCell::new(ready), ..Self::default() }
    }

    pub(crate) fn begin_frame(&mut self, ctx: &Context) {
        self.frame = ctx.cumulative_frame_nr();
        if self.frame.is_multiple_of(30) {
            self.kept.get_mut().retain(|_, (_, _, used)| *used + FRAMES_KEPT > self.frame);
            if !self.kept.get_mut().is_empty() {
                self.ready.take();
            }
        }
    }

    /// The texture of a picture. It is sampled without smoothing. One that is larger than the
    /// graphics card allows is made smaller.
    pub fn of(&self, ctx: &Context, picture: &Picture) -> TextureId {
        let load = || {
            let size = [picture.width() as usize, picture.height() as usize];
            let mut image =
                self.ready.borrow_mut().remove(&picture.key()).map_or_else(|| image_of(picture), |(image, _)| image);
            let step = size[0].max(size[1]).div_ceil(ctx.input(|input| input.max_texture_side)).max(1);
            if step > 1 {
                let pixels = image
                    .pixels
                    .chunks(size[0])
                    .step_by(step)
                    .flat_map(|row| row.iter().step_by(step))
                    .copied()
                    .collect();
                image = ColorImage::new(size.map(|side| side.div_ceil(step)), pixels);
            }
            (
                ctx.load_texture(
                    "picture",
                    image,
                    TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::NEAREST },
                ),
                picture.clone(),
                0,
            )
        };
        let mut kept = self.kept.borrow_mut();
        let (texture, _, used) = kept.entry(picture.key()).or_insert_with(load);
        *used = self.frame;
        texture.id()
    }

    /// A mesh of the draw list as egui's, taken from the world to the screen.
    pub fn mesh(&self, ctx: &Context, mesh: &Mesh, transform: TSTransform) -> egui::Mesh {
        let vertex = |vertex: &barrow_tiles::Vertex| Vertex {
            pos: transform * egui::Pos2::from(vertex.at),
            uv: if mesh.picture.is_some() { vertex.uv.into() } else { WHITE_UV },
            color: color32(vertex.color),
        };
        let texture_id = mesh.picture.as_ref().map(|picture| self.of(ctx, picture)).unwrap_or_default();
        egui::Mesh { indices: mesh.indices.clone(), vertices: mesh.vertices.iter().map(vertex).collect(), texture_id }
    }

    /// Paints quads, taken from the world to the screen.
    pub fn paint(&self, painter: &Painter, art: &Art, quads: &[Quad], transform: TSTransform) {
        // Not `Painter::extend`, which holds egui's lock while a texture may have to be loaded.
        for mesh in Mesh::of(quads, art, None) {
            painter.add(self.mesh(painter.ctx(), &mesh, transform));
        }
    }

    /// Paints a tile or a sprite as large as fits in a rectangle on screen.
    pub(crate) fn paint_in(&self, ui: &Ui, art: &Art, paint: Paint, rect: Rect) {
        let size = paint.size().map_or(rect.size(), Vec2::from);
        let fitted = Rect::from_center_size(rect.center(), size * (rect.size() / size).min_elem());
        self.paint(ui.painter(), art, &[Quad::new(paint, to_pixels(fitted))], TSTransform::IDENTITY);
    }
}
