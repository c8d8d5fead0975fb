//! Text and PNG, in and out.

use barrow_engine::color::Color;
use barrow_engine::grid::{Cell, Rect};
use barrow_engine::rng::Rng;
use barrow_engine::text;
use barrow_tiles::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

fn refusal<T: serde::de::DeserializeOwned + std::fmt::Debug>(text: &str) -> String {
    text::read::<T>(text).value.unwrap_err().to_string()
}

/// Reads a text whole, and holds it to coming back the same.
fn round_trip<T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug>(written: &str) -> T {
    let reading = text::read::<T>(written);
    assert!(reading.unknown.is_empty(), "{:?}", reading.unknown);
    let value = reading.value.unwrap();
    assert_eq!(text::read::<T>(&text::write(&value).unwrap()).value.unwrap(), value);
    value
}

#[test]
fn rows_hold_runs_gaps_stacks_flips_offsets_and_alpha() {
    let written = r#"["-2: @-1 0,1*3 @17 2,3hd 4,0+1:2,2(3,-1)a128", "5: +7,7"]"#;
    let grid: TileGrid = round_trip(written);
    assert_eq!(grid.get(Cell::new(1, -2)), Some(tile(0, 1)));
    assert_eq!(grid.get(Cell::new(17, -2)), Some(Placed { flip: Flip::X | Flip::DIAGONAL, ..tile(2, 3) }));
    let top = Placed { set: 1, offset: (3, -1), alpha: 128, ..tile(2, 2) };
    assert_eq!(Vec::from_iter(grid.stack(Cell::new(18, -2))), [tile(4, 0), top]);
    assert_eq!(text::write_line(&grid).unwrap(), written);
}

#[test]
fn painting_one_tile_changes_one_line() {
    let mut rng = Rng::fork(1, "tiles");
    let mut layer = painted("a", Rect::new(0, 0, 40, 40).cells().map(|cell| (cell.into(), random_tile(&mut rng))));
    let before = text::write(&layer).unwrap();
    rows_of(&mut layer).push(Cell::new(-70, 9), tile(9, 9));
    let after = text::write(&layer).unwrap();
    assert_eq!(before.lines().count(), after.lines().count());
    assert_eq!(before.lines().zip(after.lines()).filter(|(old, new)| old != new).count(), 1);
}

#[test]
fn a_bad_row_is_refused_with_its_cause() {
    let deep = format!("0: {}1,1", "+".repeat(300));
    let rows = [
        ("1,1", "starts with its number"),
        ("3: 1,1 1;1", "`1;1` in row 3"),
        ("3: 70000,1", "not a tile"),
        ("3: 1,1+", "not a tile"),
        ("3: @x", "not a column"),
        ("3: 1,1 @0 2,2", "(0, 3) is given twice"),
        ("0: 1,1*4000000000", "limit of 8192"),
        ("0: @2147483647 1,1*2", "from the origin"),
        (&deep, "limit of 256"),
    ];
    for (row, cause) in rows {
        let said = refusal::<TileGrid>(&format!("[{row:?}]"));
        assert!(said.contains(cause), "{row}: {said}");
    }
}

#[test]
fn a_bad_pattern_is_refused_with_its_cause() {
    let wide = vec!["?"; 17].join(" / ");
    for (pattern, cause) in
        [("# #", "square"), ("", "square"), ("!", "not a cell"), ("a?", "not a cell"), (&wide, "limit")]
    {
        assert!(pattern.parse::<Pattern>().unwrap_err().contains(cause), "{pattern}");
    }
}

#[test]
fn every_kind_of_layer_survives_its_text() {
    let layers: Vec<Layer> = round_trip(
        r##"[
        (id: "ground", kind: Terrain()),
        (id: "own", name: "地面", kind: Terrain(tileset: "t", set: "a", options: ["snow"], seed: 4, show: Tiles,
            cell: (8, 8), kinds: [(symbol: 'a', color: "#102030", value: 3)], cells: ["a ", " a"],
            frozen: (fingerprint: 18446744073709551615, rows: ["0: 1,1"]))),
        (id: "g", opacity: 0.5, offset: (1.5, -2.0), tint: "#ff000080", parallax: (0.5, 1.0), hidden: true, locked: true,
            properties: {"a": Record(class: "c", fields: {"b": List([Int(-1), Float(0.5), Color("#010203")])})},
            kind: Group(layers: [
                (id: "tiles", kind: Tiles(tilesets: ["t", "gone"], rows: ["0: 1:1,1v"])),
                (id: "sky", kind: Image(image: "art/sky.png", repeat_x: true)),
                (id: "shapes", kind: Shapes(tilesets: ["t"], shapes: [
                    (at: (1.0, 2.0), figure: Polygon([(0.0, 0.0), (4.0, 1.0)])),
                    (at: (1.0, 2.0), rotation: 30.0, figure: Tile(tile: (1, 2), flip: "hv")),
                    (at: (0.0, 0.0), figure: Text(text: "<a & \"b\">", style: (size: 9))),
                ])),
            ])),
        (id: "areas", kind: Areas),
        (id: "entities", kind: Entities),
    ]"##,
    );
    assert_eq!(tree::walk(&layers).count(), 8);
    let plain = text::write_line(&painted("a", [])).unwrap();
    assert_eq!(plain, r#"Layer(id: "a", kind: Tiles(tilesets: ["t"]))"#);
    for grid in grids() {
        assert_eq!(round_trip::<Grid>(&text::write(&grid).unwrap()), grid);
    }
}

#[test]
fn a_tileset_survives_its_text_and_names_its_mistakes() {
    let tileset: Tileset = round_trip(
        r##"Tileset(image: "a.png", margin: 1, transparent: "#ff00ff", anchor: (0.5, 0.5),
            collection: [(tile: (1, 0), image: "b.png"), (tile: (1, 0), image: "c.png")],
            tiles: [(tile: (2, 0), weight: 0.1, shapes: [(at: (0.0, 0.0), figure: Ellipse)], frames: [(tile: (1, 1), ms: 0)])],
            groups: [(name: "a", rules: [(pattern: "!_\\?", outside: Symbol('#'), noise: (), jitter: (1, 2))])])"##,
    );
    assert_eq!(Vec::from_iter(tileset.images()), ["a.png", "b.png", "c.png"]);
    assert_eq!(tileset.groups[0].rules[0].pattern.get(Cell::default()), &Match::Not(" ?".into()));
    assert_eq!(
        tileset.problems(),
        ["tile (1, 0) stands twice in `collection`", "the frames of tile (2, 0) take no time, so it stands still"]
    );
}

#[test]
fn a_picture_survives_png_and_a_bad_one_is_refused() {
    let picture = coded(9, 5).without(Color::hex(0x010100));
    let png = picture.to_png().unwrap();
    assert_eq!(Picture::decode(&png).unwrap(), picture);
    assert_eq!(Picture::decode(b"GIF89a"), Err(PictureError::NotPng));
    assert!(matches!(Picture::decode(&png[..png.len() / 2]), Err(PictureError::Damaged(_))));
    assert_eq!(Picture::new(2, 2, vec![0; 3]), Err(PictureError::WrongLength(2, 2, 3)));
    let mut wide = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(16_385, 1).write_to(&mut wide, image::ImageFormat::Png).unwrap();
    assert_eq!(Picture::decode(wide.get_ref()), Err(PictureError::TooLarge(16_385, 1)));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_tiles_survive_their_text(seed: u64) {
        let (mut rng, mut grid) = (Rng::fork(seed, "tiles"), TileGrid::default());
        for _ in 0..20 {
            let (run, depth) = (Rect::new(rng.between(-40, 9), rng.between(-2, 1), rng.between(1, 9), 1), rng.below(3));
            let tile = rng.chance(0.8).then(|| Placed { set: rng.below(2) as u16, ..random_tile(&mut rng) });
            run.cells().for_each(|cell| grid.put(cell, depth, tile));
        }
        prop_assert_eq!(text::read::<TileGrid>(&text::write(&grid).unwrap()).value.unwrap(), grid);
    }

    #[test]
    fn any_symbols_survive_in_a_pattern(symbols in r"[ ?!/_\\a水\t]{1,4}", not: bool) {
        let mut pattern = Pattern::new(1);
        pattern.set(Cell::new(1, 0), if not { Match::Not(symbols) } else { Match::Is(symbols) });
        prop_assert_eq!(pattern.to_string().parse::<Pattern>().unwrap(), pattern);
    }
}
