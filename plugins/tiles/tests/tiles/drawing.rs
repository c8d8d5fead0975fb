//! Quads and their pixels.

use barrow_engine::color::Color;
use barrow_engine::grid::{Cell, Rect};
use barrow_engine::rng::Rng;
use barrow_tiles::*;

use crate::support::*;

fn one_tile(art: Art, placed: Placed, cell: u32, w: u16, h: u16) -> Vec<String> {
    origins(&shot(scene(cell, art, vec![painted("a", [((0, 0), placed)])]), w, h))
}

#[test]
fn flips_mean_what_they_mean_in_tiled() {
    let wanted = [
        (0x0, ["00 10", "01 11"]),
        (0x8, ["10 00", "11 01"]),
        (0x4, ["01 11", "00 10"]),
        (0xc, ["11 01", "10 00"]),
        (0x2, ["00 01", "10 11"]),
        (0xa, ["01 00", "11 10"]),
        (0x6, ["10 11", "00 01"]),
        (0xe, ["11 10", "01 00"]),
    ];
    for (bits, rows) in wanted {
        let flip = Flip::from_gid(bits << 28);
        assert_eq!(one_tile(coded_art(2), Placed { flip, ..tile(0, 0) }, 2, 2, 2), rows, "{flip}");
    }
}

#[test]
fn a_turned_flip_looks_like_a_turned_quad() {
    let art = coded_art(4);
    let upright = Quad::new(art.tile("t", TileId::new(1, 1), 0).unwrap(), PixelRect::new(0.0, 0.0, 4.0, 4.0));
    let drawn = |quad: Quad| {
        let mut raster = Raster::new(quad.dest, 1.0).unwrap();
        raster.draw(&[quad], &art, None);
        raster.finish()
    };
    for flip in (0..8).map(|bits| Flip::from_gid(bits << 29)) {
        assert_eq!(drawn(Quad { flip: flip.turned(), ..upright }), drawn(Quad { flip, rotation: 90.0, ..upright }));
    }
}

#[test]
fn a_tile_of_another_size_stands_on_its_cell_s_bottom_left_corner() {
    let art = art(Tileset::sheet("t.png", (1, 2)), coded(4, 4));
    assert_eq!(one_tile(art.clone(), tile(0, 0), 3, 2, 3), [".. ..", "00 ..", "01 .."]);
    assert_eq!(one_tile(art, Placed { flip: Flip::DIAGONAL, ..tile(0, 0) }, 3, 2, 3), [".. ..", ".. ..", "00 01"]);
}

#[test]
fn a_fitted_tile_takes_the_size_of_its_cell() {
    let fitted =
        |fit| one_tile(art(Tileset { fit, ..Tileset::sheet("t.png", (1, 2)) }, coded(4, 4)), tile(1, 0), 4, 4, 1);
    assert_eq!(fitted(Fit::Stretch), ["10 10 10 10"]);
    assert_eq!(fitted(Fit::Contain), [".. 10 10 .."]);
}

#[test]
fn the_margin_comes_before_the_first_tile_and_spacing_between_tiles() {
    let tileset = Tileset { margin: 1, spacing: 3, ..Tileset::sheet("t.png", (2, 2)) };
    assert_eq!([7, 8, 12, 13].map(|side| tileset.columns_and_rows(side, 0).0), [1, 2, 2, 3]);
    assert_eq!(one_tile(art(tileset, coded(13, 13)), tile(2, 1), 2, 2, 2), ["b6 c6", "b7 c7"]);
}

#[test]
fn a_tile_keeps_its_look_and_its_data_when_the_sheet_is_widened() {
    let mut tileset = Tileset::sheet("t.png", (2, 2));
    tileset.edit_info(TileId::new(1, 1), |info| info.frames = vec![Frame { tile: TileId::new(0, 1), ms: 9 }]);
    for width in [4, 6, 15] {
        assert_eq!(one_tile(art(tileset.clone(), coded(width, 4)), tile(1, 1), 2, 2, 1), ["02 12"]);
    }
}

#[test]
fn a_collection_s_tile_is_a_part_of_its_own_picture() {
    let image = TileImage { tile: TileId::new(70, 0), image: "t.png".into(), part: Some(Rect::new(3, 1, 9, 1)) };
    let tileset = Tileset { collection: vec![image], offset: (1, 0), ..Tileset::default() };
    assert_eq!(one_tile(art(tileset, coded(5, 5)), tile(70, 0), 1, 4, 1), [".. 31 41 .."]);
}

#[test]
fn a_sheet_s_transparent_colour_is_drawn_as_nothing() {
    let tileset = Tileset { transparent: Some(Color::hex(0x010000)), ..Tileset::sheet("t.png", (2, 2)) };
    assert_eq!(one_tile(art(tileset, coded(2, 2)), tile(0, 0), 2, 2, 2), ["00 ..", "01 11"]);
}

#[test]
fn stacked_tiles_show_through_and_lie_off_the_grid() {
    let tiles = [tile(0, 0), Placed { alpha: 128, ..tile(2, 0) }, Placed { offset: (1, 1), ..tile(3, 3) }];
    let picture = shot(scene(2, coded_art(2), vec![painted("a", tiles.map(|tile| ((0, 0), tile)))]), 3, 2);
    assert_eq!(origins(&picture), ["20 30 ..", "21 66 76"]);
}

#[test]
fn a_group_gives_its_offset_tint_and_opacity_to_its_layers() {
    let inner = Layer { offset: (1.0, 0.0), opacity: 0.5, ..painted("a", [((0, 0), tile(2, 2))]) };
    let outer = Layer { offset: (0.0, -1.0), opacity: 0.5, tint: Color::hex(0xff8000), ..group("g", vec![inner]) };
    let level = scene(2, coded_art(2), vec![outer.clone()]);
    assert_eq!(shot(level.clone(), 2, 1).pixel(1, 0), Some(Color([4, 3, 0, 64])));
    assert_eq!(DrawList::new(level).frame(), PixelRect::new(0.0, -1.0, 3.0, 3.0));
    assert_eq!(origins(&shot(scene(2, coded_art(2), vec![Layer { hidden: true, ..outer }]), 2, 1)), [".. .."]);
}

#[test]
fn a_missing_tileset_sheet_or_tile_is_drawn_as_the_placeholder() {
    let sheetless = Art::new([("t".into(), Tileset::sheet("t.png", (2, 2)).into())], []);
    for art in [Art::default(), sheetless, coded_art(2)] {
        let list = DrawList::new(scene(2, art, vec![painted("a", [((0, 0), tile(4, 0))])]));
        assert_eq!(list.quads(0, list.frame(), 0), [Quad::new(list.art().placeholder(), list.frame())]);
    }
}

#[test]
fn chunk_borders_never_show_on_any_grid() {
    for grid in grids() {
        let mut rng = Rng::fork(3, "tiles");
        let tiles = Rect::new(-6, -6, 12, 12).cells().map(|cell| (cell.into(), random_tile(&mut rng)));
        let list = DrawList::new(Scene { grid, ..scene(8, coded_art(12), vec![painted("a", tiles)]) });
        let area = PixelRect::new(-80.0, -80.0, 160.0, 160.0);
        let mut whole = Raster::new(area, 1.0).unwrap();
        let quads = list.quads(0, area.grown(999.0), 0);
        whole.draw(&quads, list.art(), None);
        assert_eq!(quads.len(), 144);
        assert_eq!(list.render(area, 1.0, 0, |_| Vec::new()).unwrap(), whole.finish(), "{grid:?}");
    }
}

#[test]
fn plain_colours_fill_their_cells_on_any_grid() {
    let colors = [('a', Color::hex(0xff0000)), ('b', Color::hex(0x0000ff))];
    for grid in grids().into_iter().map(|grid| grid.with_cell(Some((32, 24)))) {
        let ground = random_terrain(4, 4, "ab");
        let list = DrawList::new(Scene { grid, terrain: ground.clone(), colors: colors.into(), ..Scene::default() });
        let (frame, picture) = (list.frame(), list.render(list.frame(), 1.0, 0, |_| Vec::new()).unwrap());
        for cell in ground.rect().cells() {
            let [x, y] = PixelRect::around(grid.outline(cell)).centre();
            let wanted = colors[usize::from(ground.get(cell) == Some('b'))].1;
            assert_eq!(picture.pixel((x - frame.x) as u32, (y - frame.y) as u32), Some(wanted), "{grid:?}");
        }
    }
}

#[test]
fn a_reduced_picture_has_each_tile_s_mean_colour() {
    let list = DrawList::new(scene(4, coded_art(4), vec![painted("a", [((0, 0), tile(0, 0)), ((2, 0), tile(2, 1))])]));
    assert_eq!(origins(&list.render(list.frame(), 0.25, 0, |_| Vec::new()).unwrap()), ["11 .. 95"]);
    assert_eq!(origins(&list.render(list.frame(), 0.5, 0, |_| Vec::new()).unwrap())[1], "02 22 .. .. 86 a6");
    let chunk = list.chunk_picture(0..9, Cell::default(), 0.25).unwrap();
    assert_eq!((chunk.width(), chunk.pixel(2, 0)), (32, Some(Color([9, 5, 0, 255]))));
}

#[test]
fn a_picture_repeats_across_the_level() {
    let image = ImageLayer { image: Some("t.png".into()), repeat_x: true, ..ImageLayer::default() };
    let layer = Layer { offset: (1.0, 0.0), ..Layer::new("sky", LayerKind::Image(image)) };
    let level = Scene { terrain: terrain(&["..."]), ..scene(2, art(Tileset::default(), coded(2, 1)), vec![layer]) };
    assert_eq!(origins(&shot(level, 5, 2)), ["10 00 10 00 10", ".. .. .. .. .."]);
}

#[test]
fn a_free_tile_turns_about_its_anchor_and_outlines_show_only_when_asked() {
    let mut layer = ShapeLayer::default();
    let figure = layer.figure("t", TileId::new(0, 0), Flip::NONE);
    layer.shapes.push(Shape { at: (1.0, 0.0), rotation: 90.0, figure, ..Shape::default() });
    layer.shapes.push(Shape { at: (4.5, 0.5), size: (3.0, 3.0), ..Shape::default() });
    let level = scene(2, coded_art(2), vec![Layer::new("s", LayerKind::Shapes(layer))]);
    assert_eq!(origins(&shot(level.clone(), 5, 2)), [".. 01 00 .. ..", ".. 11 10 .. .."]);
    let outlined = shot(Scene { outlines: true, ..level }, 8, 4);
    assert_eq!([4, 5, 7].map(|x| outlined.pixel(x, 1).unwrap().0[3]), [255, 0, 255]);
}

#[test]
fn a_mesh_is_cut_at_its_chunk_with_the_picture_cut_to_match() {
    let (mut cache, placed) = (DrawCache::default(), Placed { offset: (-1, 0), flip: Flip::X, ..tile(1, 0) });
    cache.update(scene(4, coded_art(4), vec![painted("a", [((0, 0), placed)])]));
    let meshes = cache.chunk(0, Cell::new(-1, 0), 0).meshes(cache.list().art());
    let [Mesh { picture: Some(_), vertices, indices }] = &meshes[..] else { panic!("{meshes:?}") };
    assert_eq!(indices.len(), 6);
    assert_eq!(PixelRect::around(vertices.iter().map(|vertex| vertex.at)), PixelRect::new(-1.0, 0.0, 1.0, 4.0));
    let source = PixelRect::around(vertices.iter().map(|vertex| vertex.uv.map(|part| (part * 16.0).round())));
    assert_eq!(source, PixelRect::new(7.0, 0.0, 1.0, 4.0));
}

#[test]
fn absurd_numbers_draw_without_a_panic() {
    for number in [f32::NAN, f32::INFINITY, -3e38, 0.0] {
        let figure = Figure::Tile { set: 9, tile: TileId::new(0, 0), flip: Flip::NONE };
        let shape = Shape { at: (number, 1.0), size: (number, 1.0), rotation: number, ..Shape::default() };
        let shapes = ShapeLayer { shapes: vec![shape.clone(), Shape { figure, ..shape }].into(), ..Default::default() };
        let image =
            ImageLayer { image: Some("t.png".into()), size: Some((number, 2.0)), repeat_x: false, repeat_y: true };
        let kinds = [LayerKind::Shapes(shapes), LayerKind::Image(image), LayerKind::Terrain(TerrainLayer::default())];
        let mut layers = vec![painted("a", [((0, 0), Placed { offset: (i16::MIN, i16::MAX), ..tile(u16::MAX, 0) })])];
        layers.extend(kinds.map(|kind| Layer::new("b", kind)));
        layers.extend(layers.clone().into_iter().map(|layer| Layer {
            offset: (number, 0.0),
            opacity: number,
            ..layer
        }));
        for size in [0, 1, u32::MAX] {
            let tileset = Tileset { margin: size, spacing: size, ..Tileset::sheet("t.png", (size, size)) };
            let level = scene(size, art(tileset, coded(2, 2)), layers.clone());
            assert_eq!(shot(Scene { terrain: terrain(&["T#"]), outlines: true, ..level }, 4, 4).width(), 4);
        }
    }
}

#[test]
fn a_repeated_strip_one_pixel_wide_is_not_a_quad_a_pixel() {
    let image = ImageLayer { image: Some("t.png".into()), repeat_x: true, ..ImageLayer::default() };
    let layers = vec![Layer::new("sky", LayerKind::Image(image))];
    let level = Scene { terrain: terrain(&["..."]), ..scene(16, art(Tileset::default(), coded(1, 2)), layers) };
    assert_eq!(origins(&shot(level.clone(), 2, 2)), ["00 00", "01 01"]);
    let list = DrawList::new(level);
    assert_eq!(list.quads(0, list.frame(), 0).len(), 1);
}
