//! The tree of layers, and the tiles in one.

use barrow_engine::grid::{Cell, Rect};
use barrow_engine::limits;
use barrow_tiles::tree::{Place, TreeError};
use barrow_tiles::*;

use crate::support::*;

fn outline(layers: &[Layer]) -> String {
    Vec::from_iter(tree::walk(layers).map(|(depth, layer)| format!("{}{}", "-".repeat(depth), layer.id))).join(" ")
}

fn inside(group: &str) -> Place {
    Place { group: Some(group.into()), index: 0 }
}

#[test]
fn an_empty_list_is_the_default_stack_until_it_is_changed() {
    let mut layers = Vec::new();
    assert_eq!(outline(&layers), "terrain areas entities");
    assert!(tree::find_mut(&mut layers, "none").is_none() && layers.is_empty());
    let id = tree::fresh_id(&layers, "areas");
    tree::insert(&mut layers, &Place { group: None, index: 1 }, group(&id, vec![])).unwrap();
    tree::relocate(&mut layers, "entities", &inside(&id)).unwrap();
    assert_eq!(outline(&layers), "terrain areas_2 -entities areas");
    assert_eq!(tree::place_of(&layers, "entities"), Some(inside(&id)));
    tree::remove(&mut layers, &id).unwrap();
    assert_eq!(outline(&layers), "terrain areas");
}

#[test]
fn a_refused_change_changes_nothing() {
    let before = vec![group("outer", vec![group("inner", vec![]), painted("tiles", [])])];
    let mut layers = before.clone();
    assert_eq!(tree::relocate(&mut layers, "outer", &inside("inner")), Err(TreeError::NotAGroup("inner".into())));
    assert_eq!(tree::relocate(&mut layers, "inner", &inside("tiles")), Err(TreeError::NotAGroup("tiles".into())));
    assert_eq!(tree::insert(&mut layers, &Place::TOP, painted("tiles", [])), Err(TreeError::Taken("tiles".into())));
    assert_eq!(tree::remove(&mut layers, "outer"), Err(TreeError::Last));
    assert_eq!(tree::remove(&mut layers, "none"), Err(TreeError::Unknown("none".into())));
    let many = (0..limits::LAYERS).map(|number| painted(&number.to_string(), [])).collect();
    assert_eq!(tree::insert(&mut layers, &Place::TOP, group("many", many)), Err(TreeError::TooMany));
    assert_eq!(layers, before);
}

#[test]
fn a_twin_id_and_a_lost_source_are_problems() {
    let lost =
        Layer::new("a", LayerKind::Terrain(TerrainLayer { source: Some("b".into()), ..TerrainLayer::default() }));
    assert_eq!(
        tree::problems(&[lost, painted("a", [])]),
        ["there is more than one layer `a`", "the source of layer `a` is `b`, which is not a terrain layer"]
    );
}

#[test]
fn a_resize_moves_every_kind_of_layer_by_the_same_pixels() {
    let mut fine = painted("fine", [((2, 2), tile(1, 0)), ((1, 2), tile(2, 0))]);
    if let LayerKind::Tiles(tiles) = &mut fine.kind {
        tiles.cell = Some((8, 8));
    }
    let own = |rows| LayerKind::Terrain(TerrainLayer { cells: Some(terrain(rows)), ..TerrainLayer::default() });
    let shape = |at| {
        LayerKind::Shapes(ShapeLayer { shapes: vec![Shape { at, ..Shape::default() }].into(), ..Default::default() })
    };
    let others =
        [("a", own(&["ab", "cd"])), ("b", shape((20.0, 20.0))), ("c", LayerKind::Image(ImageLayer::default()))];
    let mut layers = [fine, group("g", others.map(|(id, kind)| Layer::new(id, kind)).into())];
    tree::resize(&mut layers, &Grid::default(), Rect::new(1, 1, 2, 1), true);
    assert_eq!(Vec::from_iter(rows_of(&mut layers[0]).iter()), [(Cell::new(0, 0), 0, tile(1, 0))]);
    let [a, b, c] = layers[1].children() else { panic!("a layer was lost") };
    assert_eq!((&a.kind, &b.kind, c.offset), (&own(&["d "]), &shape((4.0, 4.0)), (-16.0, -16.0)));
}

#[test]
fn a_stroke_copies_only_the_chunk_that_it_touches() {
    let mut grid = TileGrid::default();
    grid.update(Rect::new(0, 0, 256, 256), |_, _| Some(Some(tile(1, 1))));
    let before = grid.clone();
    grid.set(Cell::new(100, 100), None);
    let chunks = grid.planes()[0].chunks().zip(before.planes()[0].chunks());
    assert_eq!(chunks.filter(|((_, new), (_, old))| !std::sync::Arc::ptr_eq(new, old)).count(), 1);
}

#[test]
fn a_stack_that_is_painted_and_taken_off_leaves_an_equal_grid() {
    let (mut grid, cell) = (TileGrid::default(), Cell::new(-1, 40));
    [tile(1, 0), tile(2, 0), tile(2, 0)].into_iter().for_each(|tile| grid.push(cell, tile));
    assert_eq!((grid.stack(cell).count(), grid.bounds()), (2, Rect::new(-1, 40, 1, 1)));
    let mut filled = grid.clone();
    filled.update(Rect::new(-5, 35, 9, 9), |_, bottom| bottom.map(|_| Some(tile(3, 0))));
    assert_eq!(Vec::from_iter(filled.iter()), [(cell, 0, tile(3, 0))]);
    assert_eq!([grid.pop(cell), grid.pop(cell), grid.pop(cell)], [Some(tile(2, 0)), Some(tile(1, 0)), None]);
    assert_eq!(grid, TileGrid::default());
}

#[test]
fn an_entity_is_in_the_layer_that_it_names_or_else_the_first() {
    let layers =
        vec![painted("a", []), Layer::new("low", LayerKind::Entities), Layer::new("high", LayerKind::Entities)];
    let list = DrawList::new(Scene { layers, ..Scene::default() });
    assert_eq!([Some("high"), Some("a"), None].map(|named| list.entities_layer(named)), [Some(2), Some(1), Some(1)]);
}

#[test]
fn parallax_multiplies_through_groups_counts_from_its_origin_and_leaves_entities_on_their_cells() {
    let far = Layer { parallax: Some((0.5, 2.0)), ..painted("far", []) };
    let sky = Layer { parallax: Some((0.5, 1.0)), ..group("sky", vec![far, Layer::new("birds", LayerKind::Entities)]) };
    let mut scene = Scene { layers: vec![sky, painted("near", [])], parallax_origin: [10.0, 10.0], ..Scene::default() };
    let (list, camera) = (DrawList::new(scene.clone()), [50.0, 14.0]);
    let lags = [[30.0, -4.0], [0.0, 0.0], [0.0, 0.0]];
    assert_eq!([0, 1, 2].map(|layer| list.lag(layer, camera, 1.0)), lags);
    assert_eq!([1.0, 4.0].map(|zoom| list.lag(0, [11.0, 10.0], zoom)[0]), [1.0, 0.75], "whole pixels of the screen");
    assert_eq!(list.lag(0, [f32::INFINITY, 10.0], 1.0), [0.0, 0.0]);

    scene.look_from(camera);
    assert_eq!(Vec::from_iter(DrawList::new(scene).layers().iter().map(|drawn| drawn.offset)), lags);
}

#[test]
fn a_rename_by_reflection_reaches_a_tileset_and_keeps_the_tiles() {
    use bevy_reflect::{GetPath, PartialReflect};
    let mut layer = group("g", vec![painted("a", [((3, 3), tile(1, 1))])]);
    assert_eq!(layer.reflect_clone().unwrap().downcast_ref(), Some(&layer));
    *layer.path_mut::<barrow_engine::Id>("kind.0.layers[0].kind.0.tilesets[0]").unwrap() = "new".into();
    let LayerKind::Tiles(tiles) = &layer.children()[0].kind else { panic!("not a tile layer") };
    assert_eq!(tiles.rows.get(Cell::new(3, 3)).and_then(|tile| tiles.tileset_of(tile)), Some(&"new".into()));
}
