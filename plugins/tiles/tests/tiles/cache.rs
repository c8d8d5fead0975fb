//! Following edits.

use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_engine::rng::Rng;
use barrow_tiles::*;

use crate::support::*;

fn assert_as_if_rebuilt(cache: &mut DrawCache, scene: &Scene, view: PixelRect) {
    cache.update(scene.clone());
    let fresh = DrawList::new(scene.clone());
    for layer in 0..fresh.layers().len() {
        for key in fresh.keys_over(view).cells() {
            let wanted = fresh.quads(layer, fresh.chunk_rect(key), 0);
            assert!(cache.chunk(layer, key, 0).quads == wanted, "layer {layer}, chunk {key}, {:?}", scene.grid);
            assert!(wanted.is_empty() || fresh.keys(layer, view).contains(&key));
        }
    }
}

#[test]
fn any_order_of_painting_terrain_gives_what_a_rebuild_gives() {
    let mut rng = Rng::fork(5, "strokes");
    let (mut scene, mut cache) = (Scene { terrain: Terrain::new(37, 37), ..Scene::default() }, DrawCache::default());
    for _ in 0..60 {
        let symbol = *rng.pick(&['#', '.', ',', '~', 'T', 'H', 'L']).unwrap();
        let stroke = Rect::new(rng.between(27, 35), rng.between(27, 35), rng.between(1, 3), rng.between(1, 3));
        scene.terrain.update(stroke, |_, _| symbol);
        assert_as_if_rebuilt(&mut cache, &scene, PixelRect::new(0.0, 0.0, 600.0, 600.0));
    }
}

#[test]
fn any_edit_of_layers_on_any_grid_gives_what_a_rebuild_gives() {
    for grid in grids() {
        let (mut rng, mut cache) = (Rng::fork(6, "edits"), DrawCache::default());
        let mut level = Scene { grid, ..scene(8, coded_art(12), vec![painted("a", []), painted("b", [])]) };
        for _ in 0..80 {
            let (cell, layer) = (Cell::new(rng.between(-3, 3), rng.between(-3, 3)), &mut level.layers[rng.below(2)]);
            match rng.below(12) {
                0 => layer.offset.0 += 3.0,
                1 => layer.hidden ^= true,
                2 => level.layers.reverse(),
                3..6 => rows_of(layer).set(cell, None),
                _ => rows_of(layer).push(cell, random_tile(&mut rng)),
            }
            assert_as_if_rebuilt(&mut cache, &level, PixelRect::new(-99.0, -99.0, 198.0, 198.0));
        }
    }
}

#[test]
fn a_stroke_on_a_large_map_renews_only_the_chunks_that_it_reaches() {
    let (mut scene, mut cache) =
        (Scene { terrain: Terrain::new(1024, 1024), ..Scene::default() }, DrawCache::default());
    assert!(cache.update(scene.clone()));
    assert!(!cache.update(scene.clone()));
    let far = cache.chunk(0, Cell::new(9, 9), 0).version;
    let mut renewed = |cell: Cell| {
        let keys = || Rect::new(0, 0, 32, 32).cells();
        let before: Vec<_> = keys().map(|key| cache.revision(0..3, key)).collect();
        scene.terrain.set(cell, '.');
        cache.update(scene.clone());
        Vec::from_iter(keys().zip(before).filter(|(key, old)| cache.revision(0..3, *key) != *old).map(|(key, _)| key))
    };
    assert_eq!(renewed(Cell::new(48, 48)), [Cell::new(1, 1)]);
    assert_eq!(renewed(Cell::new(63, 48)), [Cell::new(1, 1), Cell::new(2, 1)]);
    assert_eq!(cache.chunk(0, Cell::new(9, 9), 0).version, far);
}

#[test]
fn tiles_a_million_cells_apart_cost_only_their_own_chunks() {
    let layer = painted("a", [((0, 0), tile(0, 0)), ((1_000_000, -1_000_000), tile(1, 0))]);
    let list = DrawList::new(scene(16, coded_art(16), vec![layer]));
    let keys = list.keys(0, list.frame());
    assert_eq!(keys, [Cell::new(31_250, -31_250), Cell::new(0, 0)]);
    assert!(keys.iter().all(|key| list.quads(0, list.chunk_rect(*key), 0).len() == 1));
    assert!(matches!(list.render(list.frame(), 1.0, 0, |_| Vec::new()), Err(PictureError::TooLarge(..))));
    assert_eq!(list.render(list.frame(), 1e-5, 0, |_| Vec::new()).unwrap().width(), 160);
}

#[test]
fn an_animated_chunk_is_renewed_when_its_frame_changes_and_no_sooner() {
    let mut tileset = Tileset::sheet("t.png", (2, 2));
    let frames = [(1, 100), (3, 0), (2, 50)].map(|(x, ms)| Frame { tile: TileId::new(x, 0), ms });
    tileset.edit_info(TileId::new(0, 0), |info| info.frames = frames.into());
    tileset.edit_info(TileId::new(1, 1), |info| info.frames = vec![frames[1]]);
    let (art, mut cache) = (art(tileset, coded(8, 8)), DrawCache::default());
    cache.update(scene(2, art.clone(), vec![painted("a", [((0, 0), tile(0, 0)), ((40, 0), tile(1, 1))])]));
    let [first, same, second, again] = [0, 99, 100, 150].map(|time| cache.chunk(0, Cell::new(0, 0), time));
    assert_eq!((first.version, first.next_change()), (same.version, Some(100)));
    assert_eq!(Some(second.quads[0].paint), art.tile("t", TileId::new(2, 0), 0));
    assert_eq!((&again.quads, again.next_change()), (&first.quads, Some(250)));
    assert_eq!(cache.chunk(0, Cell::new(1, 0), 7).next_change(), None);
}

#[test]
fn new_art_renews_every_chunk() {
    let (mut level, mut cache) =
        (scene(2, coded_art(2), vec![painted("a", [((0, 0), tile(0, 0))])]), DrawCache::default());
    cache.update(level.clone());
    let before = cache.chunk(0, Cell::default(), 0).version;
    level.art = coded_art(2);
    assert!(cache.update(level));
    assert_ne!(cache.chunk(0, Cell::default(), 0).version, before);
}
