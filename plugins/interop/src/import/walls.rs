//! Walls for levels that came with tiles and shapes but with no terrain.

use std::collections::{BTreeMap, BTreeSet};

use barrow_engine::Id;
use barrow_engine::grid::{Cell, ChunkGrid, Rect, Terrain};
use barrow_project::{Level, Project};
use barrow_tiles::{Figure, Grid, Layer, LayerKind, PixelRect, Placed, Point, Property, Shape, TileId, tree};

use super::play::{Offer, find, sounds_solid};
use super::{Budget, Import};
use crate::Result;
use crate::error::go_on;
use crate::kept::{Kept, TILED};

/// The property in which an export to Tiled writes a level's walls, as rows of `#` and `.`.
pub const EXPORTED: &str = "barrow.walls";

/// Tiles of any tilesets that have something in common.
pub type TileSet = BTreeMap<Id, BTreeSet<TileId>>;

/// Something that could be wall.
enum Source {
    /// Every tile or closed shape of the layers with this name.
    Layer(String),
    /// These tiles, on any layer.
    Tiles(TileSet),
    /// What [`EXPORTED`] says.
    Exported,
}

/// The middle of a shape, in its layer's pixels.
pub(super) fn middle(shape: &Shape, grid: &Grid) -> Point {
    match shape.figure {
        // A tile stands on its place, and its feet are what is on a cell.
        Figure::Tile { .. } => {
            let [x, y] = grid.project(shape.at.into());
            let is_upright = grid.projection != barrow_tiles::Projection::Isometric;
            [if is_upright { x + shape.size.0 / 2.0 } else { x }, y - 1.0]
        }
        _ => shape.middle(grid),
    }
}

/// Whether a closed line goes round a point.
fn encloses(line: &[Point], [x, y]: Point) -> bool {
    let crosses = |ends: &&[Point]| {
        let (a, b) = (ends[0], ends[1]);
        (a[1] <= y) != (b[1] <= y) && x < a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])
    };
    line.windows(2).filter(crosses).count() % 2 == 1
}

fn is_closed(shape: &Shape) -> bool {
    matches!(shape.figure, Figure::Rectangle | Figure::Ellipse | Figure::Capsule | Figure::Polygon(_))
}

impl Source {
    /// Calls `visit` with each cell of a level that this makes a wall, some more than once.
    fn cells(&self, level: &Level, budget: &mut Budget, visit: &mut impl FnMut(Cell)) -> Result<()> {
        if let (Self::Exported, Some(Property::Text(rows))) = (self, level.properties.get(EXPORTED)) {
            // Those of an infinite map begin with the cell there of their first.
            let mut rows = rows.lines().peekable();
            let first = rows.next_if(|row| row.starts_with('@')).and_then(|row| row[1..].split_once(','));
            let first = first.and_then(|(x, y)| Some(Cell::new(x.parse().ok()?, y.parse().ok()?))).unwrap_or_default();
            let by = first - Kept::of(&level.properties, TILED).origin().unwrap_or_default();
            let cells = (0..).zip(rows).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, c)| (x, y, c)));
            cells.filter(|(.., symbol)| *symbol == Terrain::WALL).for_each(|(x, y, _)| visit(Cell::new(x, y) + by));
        }
        for (_, layer) in tree::walk(&level.layers) {
            let is_whole = matches!(self, Self::Layer(name) if name == layer.label());
            match (self, &layer.kind) {
                (_, LayerKind::Tiles(tiles)) if is_whole => tiles.rows.iter().for_each(|(cell, ..)| visit(cell)),
                (Self::Tiles(wanted), LayerKind::Tiles(tiles)) => {
                    let wanted: Vec<_> = tiles.tilesets.iter().map(|id| wanted.get(id)).collect();
                    let is_wanted = |placed: &Placed| {
                        wanted
                            .get(usize::from(placed.set))
                            .is_some_and(|set| set.is_some_and(|set| set.contains(&placed.tile)))
                    };
                    if wanted.iter().any(Option::is_some) {
                        tiles.rows.iter().filter(|(.., placed)| is_wanted(placed)).for_each(|(cell, ..)| visit(cell));
                    }
                }
                (_, LayerKind::Shapes(shapes)) if is_whole => {
                    for shape in shapes.shapes.iter().filter(|shape| is_closed(shape)) {
                        let mut line = shape.outline(&level.grid);
                        line.iter_mut().for_each(|[x, y]| (*x, *y) = (*x + layer.offset.0, *y + layer.offset.1));
                        let map = level.terrain.rect();
                        let over = PixelRect::around(line.iter().copied()).intersection(level.grid.bounds(map));
                        let cells = level.grid.cells_over(over).intersection(map);
                        budget.decode((cells.w as u64 * cells.h as u64).saturating_mul(line.len() as u64))?;
                        let cells = cells.cells();
                        cells
                            .filter(|cell| encloses(&line, level.grid.cell_rect(*cell).centre()))
                            .for_each(&mut *visit);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// How many tiles or closed shapes a layer has, if it is of a kind that has any.
fn size(layer: &Layer) -> usize {
    let filled = |plane: &ChunkGrid<Option<Placed>>| -> usize {
        plane.chunks().map(|(_, chunk)| chunk.iter().filter(|tile| tile.is_some()).count()).sum()
    };
    match &layer.kind {
        LayerKind::Tiles(tiles) if tiles.cell.is_none() => tiles.rows.planes().iter().map(filled).sum(),
        LayerKind::Shapes(shapes) => shapes.shapes.iter().filter(|shape| is_closed(shape)).count(),
        _ => 0,
    }
}

/// How often each tile of each tileset lies on some levels.
fn times_laid<'a>(levels: impl Iterator<Item = &'a Level>) -> BTreeMap<&'a Id, BTreeMap<TileId, usize>> {
    let mut all = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (_, layer) in levels.flat_map(|level| tree::walk(&level.layers)) {
        let LayerKind::Tiles(tiles) = &layer.kind else { continue };
        let mut counts = BTreeMap::<_, usize>::new();
        tiles.rows.iter().for_each(|(.., placed)| *counts.entry((placed.set, placed.tile)).or_default() += 1);
        for ((set, tile), count) in counts {
            let of_set = tiles.tilesets.get(usize::from(set)).map(|id| all.entry(id).or_default());
            of_set.into_iter().for_each(|of_set| *of_set.entry(tile).or_default() += count);
        }
    }
    all
}

/// The tiles of some tilesets by what they have in common, under the names and the labels of offers.
fn marked_tiles<'a>(project: &Project, tilesets: impl Iterator<Item = &'a Id>) -> BTreeMap<(String, String), TileSet> {
    let mut marked = BTreeMap::<_, TileSet>::new();
    for (id, tileset) in tilesets.filter_map(|id| Some((id, project.tilesets.get(id)?))) {
        for info in &tileset.tiles {
            let mut add = |name: String, label: String| {
                marked.entry((name, label)).or_default().entry(id.clone()).or_default().insert(info.tile)
            };
            if !info.shapes.is_empty() {
                add("tiles/collision".into(), "Tiles with collision shapes".into());
            }
            if !info.class.is_empty() {
                add(format!("class/{}", info.class), format!("Tiles of the class {}", info.class));
            }
            for (name, _) in info.properties.iter().filter(|(_, value)| **value == Property::Bool(true)) {
                add(format!("property/{name}"), format!("Tiles for which {name} is true"));
            }
        }
    }
    marked
}

impl Import {
    /// Offers whatever could be wall in the imported levels, and paints the chosen into their terrain.
    /// `terrains` are the tiles of each of a tileset's kinds of terrain, by its name.
    pub(crate) fn paint_walls(&mut self, terrains: BTreeMap<String, TileSet>) -> Result<()> {
        /// Nobody reads a longer list.
        const MOST_MARKS: usize = 48;
        let before = self.project.clone();
        let levels: Vec<_> = self.report.levels.iter().filter_map(|id| Some((id, before.levels.get(id)?))).collect();
        let (mut layers, mut tilesets) = (BTreeMap::<&str, usize>::new(), BTreeSet::new());
        for (_, layer) in levels.iter().flat_map(|(_, level)| tree::walk(&level.layers)) {
            *layers.entry(layer.label()).or_default() += size(layer);
            if let LayerKind::Tiles(tiles) = &layer.kind {
                tilesets.extend(&tiles.tilesets);
            }
        }
        let mut all: Vec<_> = (layers.into_iter())
            .map(|(name, count)| {
                let offer = Offer::new(format!("layer/{name}"), format!("All of the layer {name}"), count);
                (offer, Source::Layer(name.into()))
            })
            .collect();
        let mut marked: Vec<_> = marked_tiles(&before, tilesets.into_iter()).into_iter().collect();
        let named = |name: &str| (format!("terrain/{name}"), format!("Tiles of the terrain {name}"));
        marked.extend(terrains.into_iter().map(|(name, tiles)| (named(&name), tiles)));
        marked.sort_by_key(|((name, _), _)| !sounds_solid(name));
        marked.truncate(MOST_MARKS);
        let laid = times_laid(levels.iter().map(|(_, level)| &***level).take_while(|_| !marked.is_empty()));
        for ((name, label), tiles) in marked {
            let counts = tiles.iter().flat_map(|(set, tiles)| tiles.iter().filter_map(|it| laid.get(set)?.get(it)));
            all.push((Offer::new(name, label, counts.sum()), Source::Tiles(tiles)));
        }
        let (exported, mut count) = (Source::Exported, 0);
        levels.iter().try_for_each(|(_, level)| exported.cells(level, &mut self.budget, &mut |_| count += 1))?;
        all.push((Offer::new("barrow/walls".into(), "The walls that Barrow exported".into(), count), exported));
        let (mut offers, sources): (Vec<_>, Vec<_>) = all.into_iter().filter(|(offer, _)| offer.count > 0).unzip();

        let chosen: Vec<usize> = match (&self.choices.walls, sources.last()) {
            (Some(names), _) => names.iter().map(|name| find(&offers, name, "wall")).collect::<Result<_>>()?,
            (None, Some(Source::Exported)) => vec![sources.len() - 1],
            (None, _) => (0..offers.len()).filter(|index| sounds_solid(&offers[*index].name)).collect(),
        };
        chosen.iter().for_each(|index| offers[*index].chosen = true);
        for (id, level) in levels {
            let Some(new) = self.project.levels.get_mut(id) else { continue };
            let map: Rect = level.terrain.rect();
            let mut walls = vec![false; if chosen.is_empty() { 0 } else { map.w as usize * map.h as usize }];
            let index = |cell: Cell| cell.y as usize * map.w as usize + cell.x as usize;
            for source in chosen.iter().map(|index| &sources[*index]) {
                source.cells(level, &mut self.budget, &mut |cell| {
                    if map.contains(cell) {
                        walls[index(cell)] = true;
                    }
                })?;
                go_on(&self.progress)?;
            }
            if walls.contains(&true) {
                new.terrain.update(map, |cell, old| if walls[index(cell)] { Terrain::WALL } else { old });
            }
            new.properties.remove(EXPORTED);
        }
        self.report.walls = offers;
        Ok(())
    }
}
