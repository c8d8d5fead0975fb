//! The one thing that renderers draw, and its triangles.

use barrow_engine::color::Color;
use barrow_engine::grid::Rect;

use crate::pixels::turning;
use crate::{Art, Flip, ImageId, Picture, PixelRect, Point};

/// What fills a quad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// The quad's tint alone.
    Color,
    /// A part of a picture.
    Image {
        /// The picture, which [`Art::picture`] finds.
        image: ImageId,
        /// The part, in its pixels.
        source: Rect,
    },
}

impl Paint {
    /// The width and height of the part of the picture.
    pub fn size(self) -> Option<Point> {
        if let Self::Image { source, .. } = self { Some([source.w as f32, source.h as f32]) } else { None }
    }
}

/// A rectangle of a picture, or of one colour, at a place in the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// What fills it.
    pub paint: Paint,
    /// Where it lies before it is turned.
    pub dest: PixelRect,
    /// How the picture is mirrored within it.
    pub flip: Flip,
    /// Degrees clockwise about its middle.
    pub rotation: f32,
    /// Multiplies its colours and its alpha.
    pub tint: Color,
}

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// Its place in the level's pixels.
    pub at: Point,
    /// Its place in the picture, from 0 to 1.
    pub uv: [f32; 2],
    /// Its tint.
    pub color: Color,
}

/// Triangles that share a picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The picture, or `None` for plain colour. Sample it without smoothing.
    pub picture: Option<Picture>,
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three corners a triangle.
    pub indices: Vec<u32>,
}

/// One colour seen through another.
pub(crate) fn multiply(a: Color, b: Color) -> Color {
    Color(std::array::from_fn(|channel| ((u32::from(a.0[channel]) * u32::from(b.0[channel]) + 127) / 255) as u8))
}

impl Quad {
    /// A plain, upright quad.
    pub fn new(paint: Paint, dest: PixelRect) -> Self {
        Self { paint, dest, flip: Flip::NONE, rotation: 0.0, tint: Color::WHITE }
    }

    /// A rectangle of one colour.
    pub fn solid(color: Color, dest: PixelRect) -> Self {
        Self { tint: color, ..Self::new(Paint::Color, dest) }
    }

    /// A straight stroke of one colour.
    pub fn line(color: Color, from: Point, to: Point, width: f32) -> Self {
        let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
        let length = (dx * dx + dy * dy).sqrt() + width;
        let dest = PixelRect::new(from[0] + (dx - length) / 2.0, from[1] + (dy - width) / 2.0, length, width);
        Self { rotation: libm::atan2f(dy, dx).to_degrees(), ..Self::solid(color, dest) }
    }

    /// Its corners once it is turned, clockwise from what was the top left.
    pub fn corners(&self) -> [Point; 4] {
        let corners = self.dest.corners();
        if self.rotation == 0.0 { corners } else { corners.map(turning(self.dest.centre(), self.rotation)) }
    }

    /// The pixels that it can touch.
    pub fn bounds(&self) -> PixelRect {
        if self.rotation == 0.0 { self.dest } else { PixelRect::around(self.corners()) }
    }

    fn vertices(&self, picture: Option<&Picture>) -> [Vertex; 4] {
        // Without this, rounding on the GPU shows a line of the next tile at some zooms.
        const INSET: f32 = 1.0 / 64.0;
        let (corners, unit) = (self.corners(), PixelRect::new(0.0, 0.0, 1.0, 1.0).corners());
        std::array::from_fn(|corner| {
            let [u, v] = self.flip.source_of(unit[corner]);
            let uv = match (self.paint, picture) {
                (Paint::Image { source, .. }, Some(picture)) => [
                    (source.x as f32 + INSET + u * (source.w as f32 - 2.0 * INSET)) / picture.width() as f32,
                    (source.y as f32 + INSET + v * (source.h as f32 - 2.0 * INSET)) / picture.height() as f32,
                ],
                _ => [0.0; 2],
            };
            Vertex { at: corners[corner], uv, color: self.tint }
        })
    }
}

impl Mesh {
    /// Quads as meshes, to be drawn in order: a new one starts wherever the picture changes. With
    /// `clip`, whatever lies outside it is cut off.
    pub fn of(quads: &[Quad], art: &Art, clip: Option<PixelRect>) -> Vec<Self> {
        let image = |quad: &Quad| if let Paint::Image { image, .. } = quad.paint { Some(image) } else { None };
        let runs = quads.chunk_by(|a, b| image(a) == image(b)).map(|run| {
            let mut mesh =
                Self { picture: image(&run[0]).and_then(|image| art.picture(image)).cloned(), ..Self::default() };
            for quad in run {
                let corners = quad.vertices(mesh.picture.as_ref());
                match clip.filter(|clip| clip.intersection(quad.bounds()) != quad.bounds()) {
                    Some(clip) => mesh.add(&clipped(corners.to_vec(), clip)),
                    None => mesh.add(&corners),
                }
            }
            mesh
        });
        runs.filter(|mesh| !mesh.indices.is_empty()).collect()
    }

    fn add(&mut self, polygon: &[Vertex]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend_from_slice(polygon);
        self.indices.extend((2..polygon.len() as u32).flat_map(|corner| [first, first + corner - 1, first + corner]));
    }
}

/// The part of a convex polygon that lies in a rectangle (Sutherland and Hodgman).
fn clipped(mut polygon: Vec<Vertex>, clip: PixelRect) -> Vec<Vertex> {
    for (axis, edge, sign) in [(0, clip.x, 1.0), (0, clip.right(), -1.0), (1, clip.y, 1.0), (1, clip.bottom(), -1.0)] {
        let depth = |vertex: &Vertex| (vertex.at[axis] - edge) * sign;
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            kept.extend((depth(from) >= 0.0).then_some(*from));
            if depth(from) * depth(to) < 0.0 {
                let part = depth(from) / (depth(from) - depth(to));
                let between = |a: Point, b: Point| [a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part];
                kept.push(Vertex { at: between(from.at, to.at), uv: between(from.uv, to.uv), color: from.color });
            }
        }
        polygon = kept;
    }
    polygon
}
