//! A picture of what an import would bring, with its walls and its start.

use barrow_engine::Id;
use barrow_engine::color::Color;
use barrow_project::{Level, ShotSize};
use barrow_tiles::{Art, Layer, LayerKind, Picture, Point, Show, Swatch, TerrainLayer, tree};

use super::Import;
use crate::export::layer_images;

const WALL: Color = Color([0xff, 0x5c, 0x8a, 0xf0]);

/// One imported level as a picture, with its walls hatched.
#[derive(Clone, Debug)]
pub struct Preview {
    /// The level.
    pub level: Id,
    /// The picture.
    pub picture: Picture,
    /// Where the party starts, from (0, 0) at the picture's top left to (1, 1) at its bottom right.
    pub start: Option<Point>,
}

/// Diagonal stripes of one picture over another. A plain tint would be lost on red art.
fn striped(plain: &Picture, marked: &Picture) -> Option<Picture> {
    let stripe = (plain.rect().w.max(plain.rect().h) / 160).max(1);
    let pixels = plain.rect().cells().filter_map(|at| {
        let shown = if (at.x + at.y) / stripe % 3 == 0 { marked } else { plain };
        shown.pixel(at.x as u32, at.y as u32)
    });
    Picture::new(plain.width(), plain.height(), pixels.flat_map(|color| color.0).collect()).ok()
}

impl Import {
    /// The level that has the start, or else the first, at most so many pixels a side.
    pub fn preview(&self, side: u32) -> Option<Preview> {
        let id = self.report.start.as_ref().map(|(level, _)| level).or(self.report.levels.first())?;
        let (mut level, kinds) = (Level::clone(self.project.levels.get(id)?), self.project.manifest.terrain_kinds());
        let tint = |(symbol, kind): (char, &barrow_crawl::TerrainKind)| Swatch {
            symbol,
            color: if kind.walkable { Color([0; 4]) } else { WALL },
            ..Swatch::default()
        };
        let walls =
            TerrainLayer { show: Show::Colors, kinds: kinds.all().map(tint).collect(), ..TerrainLayer::default() };
        let walls = Layer::new(tree::fresh_id(&level.layers, "preview"), LayerKind::Terrain(walls));

        let tilesets = &self.project.tilesets;
        let paths: std::collections::BTreeSet<_> =
            tilesets.values().flat_map(|tileset| tileset.images()).chain(layer_images(&level)).collect();
        let pictures = paths.into_iter().filter_map(|path| Some((path.to_owned(), self.art.picture(path)?)));
        let art = Art::new(tilesets.iter().map(|(id, tileset)| (id.clone(), tileset.arc())), pictures);
        let shot = self.project.shot(&level, &art, ShotSize::Within(side), false).ok()?;
        tree::stack_mut(&mut level.layers).push(walls);
        let picture =
            striped(&shot.picture, &self.project.shot(&level, &art, ShotSize::Within(side), false).ok()?.picture)?;
        let start = self.report.start.as_ref().map(|(_, cell)| level.grid.cell_rect(*cell).centre());
        let start = start.map(|[x, y]| [(x - shot.frame.x) / shot.frame.w, (y - shot.frame.y) / shot.frame.h]);
        Some(Preview { level: id.clone(), picture, start })
    }
}
