//! A level as a picture, drawn on the CPU: for `barrow shot`, the editor's export and the world's thumbnails.

use barrow_crawl::Area;
use barrow_engine::Id;
use barrow_engine::color::Color;
use barrow_engine::grid::{Dir, Rect};
use barrow_engine::limits::IMAGE_SIDE;
use barrow_engine::meta::Names;
use barrow_tiles::{Art, DrawLayer, DrawList, LayerKind, Picture, PictureError, PixelRect, Quad, Scene, Show, tree};

use crate::editing::Region;
use crate::{DocKind, Level, Project, Use};

const AREA_EDGE: Color = Color::hex(0xb795f5);
const AREA_FILL: Color = Color([0xb7, 0x95, 0xf5, 0x30]);
/// In a thumbnail of more cells than this no tile could be made out, and auto-tiling would take seconds.
const MOST_TILED_CELLS: i64 = 1 << 20;

/// How large a picture of a level is to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShotSize {
    /// This many of its pixels to each of the level's.
    Scale(f32),
    /// The level's own size, or smaller so that no side is longer than this.
    Within(u32),
}

/// A picture of a level.
#[derive(Clone, Debug)]
pub struct Shot {
    /// The picture.
    pub picture: Picture,
    /// The level's pixels that it shows.
    pub frame: PixelRect,
    /// Its pixels to each of the level's.
    pub scale: f32,
}

/// Why there is no picture.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ShotError {
    /// The scale is zero, negative or no number.
    #[error("a scale must be a number above 0")]
    BadScale,
    /// A side would be past the limit.
    #[error("a picture of {width}×{height} pixels is past the limit of {IMAGE_SIDE} pixels a side")]
    TooLarge {
        /// The width that it would have.
        width: u64,
        /// The height that it would have.
        height: u64,
        /// A scale that fits, and is a power of two.
        fitting_scale: f32,
    },
    /// The picture could not be made.
    #[error(transparent)]
    Picture(#[from] PictureError),
}

impl ShotSize {
    fn scale_for(self, frame: PixelRect) -> Result<f32, ShotError> {
        let longest = frame.w.max(frame.h).max(1.0);
        let scale = match self {
            Self::Scale(scale) if !(scale.is_finite() && scale > 0.0) => return Err(ShotError::BadScale),
            Self::Scale(scale) => scale,
            Self::Within(side) => (side.clamp(1, IMAGE_SIDE) as f32 / longest).min(1.0),
        };
        let [width, height] = [frame.w, frame.h].map(|side| (side * scale).round() as u64);
        if width.max(height) > IMAGE_SIDE.into() {
            let mut halves = std::iter::successors(Some(IMAGE_SIDE as f32), |scale| Some(scale / 2.0));
            let fitting_scale = halves.find(|scale| *scale == 0.0 || longest * scale <= IMAGE_SIDE as f32);
            return Err(ShotError::TooLarge { width, height, fitting_scale: fitting_scale.unwrap_or_default() });
        }
        Ok(scale)
    }
}

/// An area as a tint within an outline, or where it is not upright as the outlines of its rectangles.
fn area_quads(layer: &DrawLayer, area: &Region, line: f32) -> Vec<Quad> {
    if layer.grid.projection != barrow_tiles::Projection::Orthogonal {
        let outline = |cells: Rect| {
            let (right, bottom) = (cells.right() - 1, cells.bottom() - 1);
            let corners = [(cells.x, cells.y), (right, cells.y), (right, bottom), (cells.x, bottom)]
                .map(|cell| layer.grid.cell_rect(cell.into()).centre());
            (0..4).map(move |side| Quad::line(AREA_EDGE, corners[side], corners[(side + 1) % 4], line))
        };
        return area.rects().into_iter().flat_map(outline).collect();
    }
    let edges = Dir::ALL.into_iter().enumerate().flat_map(|(side, dir)| {
        area.side(dir).rects().into_iter().map(move |cells| {
            let corners = layer.grid.bounds(cells).grown(-line / 2.0).corners();
            Quad::solid(AREA_EDGE, PixelRect::around([corners[side], corners[(side + 1) % 4]]).grown(line / 2.0))
        })
    });
    area.rects().into_iter().map(|cells| Quad::solid(AREA_FILL, layer.grid.bounds(cells))).chain(edges).collect()
}

impl Project {
    /// The places that name the pictures which a shot of a level may need.
    pub fn picture_uses(&self, level: &Id) -> Vec<Use> {
        let tilesets = self.tilesets.keys().map(|id| DocKind::Tileset.id(id.clone()));
        let clip_sets = self.clip_sets.keys().map(|id| DocKind::Clips.id(id.clone()));
        let docs = tilesets.chain(clip_sets).chain([DocKind::Level.id(level.clone())]);
        let uses = docs.filter_map(|doc| Some(crate::names::uses_in(&doc, &self.get(&doc)?)));
        uses.flatten().filter(|used| used.wants == Names::Image).collect()
    }

    /// A picture of a whole level, framed as Tiled frames a map. A generated level must be
    /// [`Level::laid_on`] already. `marks` adds what the editor shows: entities, areas and outlines.
    pub fn shot(&self, level: &Level, art: &Art, size: ShotSize, marks: bool) -> Result<Shot, ShotError> {
        let mut scene = Scene { outlines: marks, ..self.scene(level, art) };
        let cells = level.terrain.rect();
        if matches!(size, ShotSize::Within(side) if side < IMAGE_SIDE)
            && i64::from(cells.w) * i64::from(cells.h) > MOST_TILED_CELLS
        {
            tree::for_each_mut(tree::stack_mut(&mut scene.layers), &mut |layer| {
                if let LayerKind::Terrain(terrain) = &mut layer.kind {
                    terrain.show = Show::Colors;
                }
            });
        }
        let list = DrawList::new(scene);
        // A level with no cells may still have pictures and shapes.
        let drawn = || list.layers().iter().map(DrawLayer::extent).fold(PixelRect::default(), PixelRect::union);
        let frame = Some(list.frame()).filter(|frame| !frame.is_empty()).unwrap_or_else(drawn);
        let scale = size.scale_for(frame)?;
        let extra = |layer: &DrawLayer| match layer.layer.kind {
            LayerKind::Entities if marks => self.entity_quads(level, &list, layer),
            LayerKind::Areas if marks => {
                let on_map =
                    |area: &Area| Region::from_iter(area.rects.iter().map(|rect| rect.intersection(list.cells())));
                level.areas.values().flat_map(|area| area_quads(layer, &on_map(area), scale.recip().max(1.0))).collect()
            }
            _ => Vec::new(),
        };
        Ok(Shot { picture: list.render(frame, scale, 0, extra)?, frame, scale })
    }

    fn entity_quads(&self, level: &Level, list: &DrawList, layer: &DrawLayer) -> Vec<Quad> {
        let is_here = |named: Option<&str>| {
            list.entities_layer(named).is_some_and(|index| list.layers()[index].layer.id == layer.layer.id)
        };
        let mut entities: Vec<_> = level.entities.values().filter(|entity| is_here(entity.layer.as_deref())).collect();
        entities.sort_by_key(|entity| layer.grid.depth(entity.at));
        let looks = self.looks();
        entities.into_iter().map(|entity| looks.quad(list, entity, layer.grid.cell_rect(entity.at), 0)).collect()
    }
}
