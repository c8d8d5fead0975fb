//! Layers of every kind. A cell of Tiled's holds one plain tile, so a layer with stacks, translucent
//! tiles or tiles off the grid becomes a group of as few layers as draw the same.

use std::collections::BTreeMap;

use barrow_engine::grid::{Cell, ChunkGrid};
use barrow_tiles::{
    DrawLayer, Flip, ImageLayer, Layer, LayerKind, Placed, Projection, TerrainLayer, TileId, TileLayer,
};

use super::tilesets::Numbers;
use super::{MapWriter, cells};
use crate::Result;
use crate::export::facts::symbols;
use crate::kept::is_added;
use crate::tiled::element::Element;
use crate::tiled::{properties, words};

/// The tiles of one opacity that can be drawn in one go.
#[derive(Default)]
struct Pass {
    on_grid: ChunkGrid<u32>,
    loose: Vec<Element>,
}

impl MapWriter<'_, '_> {
    pub(super) fn layers(&mut self, layers: &[Layer]) -> Result<Vec<Element>> {
        layers.iter().filter_map(|layer| self.layer(layer).transpose()).collect()
    }

    /// A layer with its id and its name.
    fn named(&mut self, element: Element, name: &str) -> Element {
        self.last_layer += 1;
        let mut named =
            Element::new(&element.name).with("id", self.last_layer).with("name", name).holding(element.children);
        named.attributes.extend(element.attributes);
        named
    }

    fn layer(&mut self, layer: &Layer) -> Result<Option<Element>> {
        let (list, mut offset) = (self.list, layer.offset);
        let drawn = list.layer(&layer.id);
        let mut parts = match (&layer.kind, drawn) {
            (LayerKind::Group(group), _) => vec![Element::new("group").holding(self.layers(&group.layers)?)],
            // The map's properties say where the walls are.
            (LayerKind::Terrain(terrain), _) if is_added(layer) && layer.hidden && terrain.cells.is_none() => {
                Vec::new()
            }
            (LayerKind::Terrain(terrain), Some(drawn)) => {
                self.colors(terrain, drawn)?.into_iter().chain(self.passes(drawn)?).collect()
            }
            (LayerKind::Tiles(tiles), Some(drawn)) => self.painted(tiles, drawn)?,
            (LayerKind::Image(image), _) => {
                let [x, y] = self.origin_in_pixels();
                offset = (offset.0 + x, offset.1 + y);
                vec![self.image(image)?]
            }
            (LayerKind::Shapes(shapes), _) => vec![self.shapes(shapes)?],
            (LayerKind::Entities, _) => Vec::from_iter(self.entities(&layer.id)?),
            (LayerKind::Areas, _) => Vec::from_iter(self.areas()),
            (_, None) => Vec::new(),
        };
        let element = match (parts.len(), &layer.kind) {
            (0, _) if is_added(layer) => return Ok(None),
            (0, LayerKind::Entities | LayerKind::Areas) => Element::new("objectgroup"),
            (0, _) => self.tile_layer(&ChunkGrid::<u32>::default(), |gid| gid),
            (1, _) if parts.iter().all(|part| part.get("opacity").is_none()) => parts.swap_remove(0),
            _ => {
                let parts = parts
                    .into_iter()
                    .zip(1..)
                    .map(|(part, number)| self.named(part, &format!("{} {number}", layer.label())));
                Element::new("group").holding(parts)
            }
        };
        let parallax = layer.parallax.unwrap_or((1.0, 1.0));
        let element = (self.named(element, layer.label()))
            .with_some("class", Some(&layer.class).filter(|class| !class.is_empty() && !is_added(layer)))
            .unless("opacity", layer.opacity, 1.0)
            .unless("visible", u8::from(!layer.hidden), 1)
            .unless("locked", u8::from(layer.locked), 0)
            .unless("tintcolor", words::short(layer.tint).as_str(), "#ffffff")
            .unless("offsetx", offset.0, 0.0)
            .unless("offsety", offset.1, 0.0)
            .unless("parallaxx", parallax.0, 1.0)
            .unless("parallaxy", parallax.1, 1.0);
        Ok(Some(properties::write(element, &layer.properties)))
    }

    fn image(&mut self, layer: &ImageLayer) -> Result<Element> {
        let element = Element::new("imagelayer").unless("repeatx", u8::from(layer.repeat_x), 0).unless(
            "repeaty",
            u8::from(layer.repeat_y),
            0,
        );
        let Some(mut path) = layer.image.clone() else { return Ok(element) };
        let mut size = self.export.image_size(&path);
        match layer.size.zip(self.export.art.image(&path)).filter(|((w, h), _)| size != Some((*w as i32, *h as i32))) {
            // Tiled draws a picture at its own size only.
            Some(((w, h), paint)) => {
                let area = barrow_tiles::PixelRect::new(0.0, 0.0, w, h);
                let mut raster = barrow_tiles::Raster::new(area, 1.0).map_err(crate::Error::new)?;
                raster.draw(&[barrow_tiles::Quad::new(paint, area)], &self.export.art, None);
                let picture = raster.finish();
                (path, size) = (
                    format!("barrow/scaled_{:08x}.png", picture.key() as u32),
                    Some((picture.rect().w, picture.rect().h)),
                );
                self.export.out.add(&path, &picture.to_png().map_err(crate::Error::new)?)?;
            }
            None => self.export.copy(&path)?,
        }
        let image = Element::new("image").with("source", path);
        Ok(element
            .holding([image.with_some("width", size.map(|size| size.0)).with_some("height", size.map(|size| size.1))]))
    }

    fn tile_layer<T: Copy + PartialEq + Send + Sync>(
        &self,
        grid: &ChunkGrid<T>,
        gid: impl Fn(T) -> u32 + Sync,
    ) -> Element {
        let (w, h) = self.size();
        Element::new("layer").with("width", w).with("height", h).holding([cells::data(
            grid,
            self.fixed,
            self.origin,
            gid,
        )])
    }

    fn all_numbers(&mut self, drawn: &DrawLayer) -> Result<Vec<Numbers>> {
        drawn.tilesets().iter().map(|id| self.numbers_of(id)).collect()
    }

    fn painted(&mut self, tiles: &TileLayer, drawn: &DrawLayer) -> Result<Vec<Element>> {
        let planes = tiles.rows.planes();
        let is_plain = |placed: &Placed| placed.offset == (0, 0) && placed.alpha == u8::MAX;
        let mut chunks = planes.iter().flat_map(ChunkGrid::chunks);
        if drawn.grid != *self.list.grid() || !chunks.all(|(_, chunk)| chunk.iter().flatten().all(is_plain)) {
            return self.passes(drawn);
        }
        let numbers = self.all_numbers(drawn)?;
        let gid = |placed: Option<Placed>| placed.map_or(0, |placed| gid_of(&numbers, placed));
        let filled = planes.iter().filter(|plane| plane.iter().next().is_some());
        Ok(filled.map(|plane| self.tile_layer(plane, gid)).collect())
    }

    /// A layer of the plain colours that a terrain shows, if it shows any.
    fn colors(&mut self, layer: &TerrainLayer, drawn: &DrawLayer) -> Result<Vec<Element>> {
        let (terrain, _) = self.list.ground(layer);
        let colored = symbols(terrain)
            .into_iter()
            .filter_map(|symbol| Some((symbol, drawn.plain_color(symbol).filter(|color| color.0[3] > 0)?)));
        let (symbols, colors): (Vec<_>, Vec<_>) = colored.unzip();
        if colors.is_empty() {
            return Ok(Vec::new());
        }
        let numbers = self.numbers_of_colors(&colors, drawn.grid.cell)?;
        let gid = |symbol: char| {
            symbols.binary_search(&symbol).map_or(0, |row| numbers.gid(TileId::new(0, row as u16), Flip::NONE))
        };
        if drawn.grid == *self.list.grid() {
            let mut gids = ChunkGrid::default();
            gids.update(terrain.rect(), |cell, _| terrain.get(cell).map_or(0, gid));
            return Ok(vec![self.tile_layer(&gids, |gid| gid)]);
        }
        let cells = terrain
            .rect()
            .cells()
            .filter_map(|cell| Some((cell, Some(gid(terrain.get(cell)?)).filter(|gid| *gid > 0)?)));
        let objects: Vec<_> =
            cells.map(|(cell, gid)| self.tile_object(gid, drawn.grid.cell_rect(cell), None)).collect();
        Ok(vec![Element::new("objectgroup").holding(objects)])
    }

    /// Passes alternate between tile layers and object layers. Each tile goes in the first pass of its sort
    /// that is drawn after all that it covers.
    fn passes(&mut self, drawn: &DrawLayer) -> Result<Vec<Element>> {
        let tiles = drawn.tiles();
        let numbers = if tiles.is_empty() { Vec::new() } else { self.all_numbers(drawn)? };
        let (grid, own) = (*self.list.grid(), drawn.grid);
        let (mut passes, mut tops) = (BTreeMap::<(u32, u8), Pass>::new(), ChunkGrid::<(u32, u8)>::default());
        for laid in tiles {
            let (Placed { offset: (x, y), alpha, .. }, [w, h]) =
                (laid.placed, grid.cell_size().map(|side| side as i32));
            let (x, y, gid) = (i32::from(x), i32::from(y), gid_of(&numbers, laid.placed));
            let is_aligned =
                (x, y) == (0, 0) || (grid.projection == Projection::Orthogonal && x % w == 0 && y % h == 0);
            let cell = laid.cell + Cell::new(x / w, y / h);
            if gid == 0 {
                continue;
            } else if own == grid && is_aligned && self.fixed.is_none_or(|map| map.contains(cell)) {
                let pass = ((tops.get(cell).0 + 1) | 1, alpha);
                tops.set(cell, pass);
                passes.entry(pass).or_default().on_grid.set(cell, gid);
                continue;
            }
            let room = own.cell_rect(laid.cell).moved([x as f32, y as f32]);
            let covered = grid.cells_over(room);
            let after = |(pass, other): (u32, u8)| if pass % 2 == 0 && other == alpha { pass } else { (pass + 2) & !1 };
            let pass = (covered.cells().map(|cell| after(tops.get(cell))).max().unwrap_or(0).max(2), alpha);
            covered.cells().for_each(|cell| tops.set(cell, pass));
            let tileset = drawn.tilesets().get(usize::from(laid.placed.set));
            let object = self.tile_object(gid, room, tileset.map(|id| (id, laid.placed.tile)));
            passes.entry(pass).or_default().loose.push(object);
        }
        let layers = passes.into_iter().map(|((_, alpha), pass)| {
            let layer = match pass.loose.is_empty() {
                true => self.tile_layer(&pass.on_grid, |gid| gid),
                false => Element::new("objectgroup").with("draworder", "index").holding(pass.loose),
            };
            layer.unless("opacity", f32::from(alpha) / 255.0, 1.0)
        });
        Ok(layers.collect())
    }
}

#[inline]
fn gid_of(numbers: &[Numbers], placed: Placed) -> u32 {
    numbers.get(usize::from(placed.set)).map_or(0, |numbers| numbers.gid(placed.tile, placed.flip))
}
