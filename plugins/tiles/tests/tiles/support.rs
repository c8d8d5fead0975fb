//! Small scenes whose every pixel can be told apart.

use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_engine::rng::Rng;
use barrow_tiles::*;

/// An opaque picture whose pixel at (x, y) is `[x, y, 0]`.
pub fn coded(width: u32, height: u32) -> Picture {
    let cells = Rect::new(0, 0, width as i32, height as i32).cells();
    Picture::new(width, height, cells.flat_map(|at| [at.x as u8, at.y as u8, 0, 255]).collect()).unwrap()
}

/// Where each pixel of a drawing came from in a [`coded`] picture, as rows of `xy` digits; `..` is clear.
pub fn origins(picture: &Picture) -> Vec<String> {
    let word = |pixel: &[u8]| if pixel[3] == 0 { "..".into() } else { format!("{:x}{:x}", pixel[0], pixel[1]) };
    let rows = picture.rgba().chunks(picture.width() as usize * 4);
    rows.map(|row| row.chunks(4).map(word).collect::<Vec<String>>().join(" ")).collect()
}

/// Art with one tileset, `t`, and one picture, `t.png`.
pub fn art(tileset: Tileset, sheet: Picture) -> Art {
    Art::new([("t".into(), tileset.into())], [("t.png".into(), sheet)])
}

/// Square tiles of a [`coded`] sheet.
pub fn coded_art(tile: u32) -> Art {
    art(Tileset::sheet("t.png", (tile, tile)), coded(tile * 4, tile * 4))
}

pub fn tile(x: u16, y: u16) -> Placed {
    Placed::new(TileId::new(x, y))
}

/// A layer of tiles from `t`, stacked in the order given.
pub fn painted(id: &str, tiles: impl IntoIterator<Item = ((i32, i32), Placed)>) -> Layer {
    let mut layer = TileLayer { tilesets: vec!["t".into()], ..TileLayer::default() };
    tiles.into_iter().for_each(|(cell, tile)| layer.rows.push(cell.into(), tile));
    Layer::new(id, LayerKind::Tiles(layer))
}

pub fn rows_of(layer: &mut Layer) -> &mut TileGrid {
    let LayerKind::Tiles(tiles) = &mut layer.kind else { panic!("not a tile layer") };
    &mut tiles.rows
}

pub fn group(id: &str, layers: Vec<Layer>) -> Layer {
    Layer::new(id, LayerKind::Group(GroupLayer { layers }))
}

pub fn scene(cell: u32, art: Art, layers: Vec<Layer>) -> Scene {
    Scene { grid: Grid { cell: (cell, cell), ..Grid::default() }, art, layers, ..Scene::default() }
}

/// The first `w` by `h` pixels of a scene.
pub fn shot(scene: Scene, w: u16, h: u16) -> Picture {
    DrawList::new(scene).render(PixelRect::new(0.0, 0.0, w.into(), h.into()), 1.0, 0, |_| Vec::new()).unwrap()
}

pub fn terrain(rows: &[&str]) -> Terrain {
    let symbol = |cell: Cell| rows[cell.y as usize].chars().nth(cell.x as usize).unwrap();
    Terrain::from_fn(rows[0].len() as i32, rows.len() as i32, symbol)
}

pub fn random_terrain(seed: u64, side: i32, symbols: &str) -> Terrain {
    let (mut rng, symbols) = (Rng::fork(seed, "terrain"), Vec::from_iter(symbols.chars()));
    Terrain::from_fn(side, side, |_| *rng.pick(&symbols).unwrap())
}

/// A tile with any flips, which is sometimes translucent or off the grid.
pub fn random_tile(rng: &mut Rng) -> Placed {
    let mut placed = tile(rng.below(4) as u16, rng.below(4) as u16);
    placed.flip = Flip::from_gid(rng.next_u32());
    if rng.chance(0.3) {
        placed.alpha = rng.below(256) as u8;
        placed.offset = (rng.between(-9, 9) as i16, rng.between(-9, 9) as i16);
    }
    placed
}

/// One grid of each layout, with cells of 8×6 pixels.
pub fn grids() -> Vec<Grid> {
    let mut projections = vec![Projection::Orthogonal, Projection::Isometric, Projection::Oblique { skew: (3, 1) }];
    for (axis, even) in [(Axis::X, false), (Axis::X, true), (Axis::Y, false), (Axis::Y, true)] {
        projections.extend([Projection::Staggered { axis, even }, Projection::Hexagonal { axis, even, side: 2 }]);
    }
    projections.into_iter().map(|projection| Grid { cell: (8, 6), projection, ..Grid::default() }).collect()
}
