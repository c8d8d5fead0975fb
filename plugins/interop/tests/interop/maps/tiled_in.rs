//! Reading Tiled's files.

use std::io::Write;

use barrow_engine::color::Color;
use barrow_engine::grid::{Cell, Rect};
use barrow_interop::FileKind;
use barrow_tiles::{Axis, Figure, Flip, Frame, LayerKind, Placed, Projection, Property, Shape, TileId};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;

use super::{Desk, Made, csv, map, sheet};

const GIDS: [u32; 4] = [1, 0, 6 | 0x8000_0000, 16 | 0x6000_0000];

fn shapes<'a>(made: &'a Made, layer: &str) -> &'a [Shape] {
    let LayerKind::Shapes(layer) = &made.layer(layer).kind else { panic!("it has no shapes") };
    &layer.shapes
}

#[test]
fn every_encoding_and_compression_gives_the_same_cells() {
    let (desk, raw) = (Desk::new(), GIDS.map(u32::to_le_bytes).concat());
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Compression::fast());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Compression::fast());
    zlib.write_all(&raw).and(gzip.write_all(&raw)).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed = [("", raw), ("zlib", zlib.finish().unwrap()), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)];
    let numbers = GIDS.map(|gid| gid.to_string()).join(",\r\n");
    let json = |data: String| {
        let tileset = r#"{"firstgid": 1, "name": "sheet", "tilewidth": 4, "tileheight": 4, "image": "sheet.png"}"#;
        let layer = format!(r#"{{"type": "tilelayer", "name": "a", "width": 2, "height": 2, {data}}}"#);
        format!(
            r#"{{"width": 2, "height": 2, "tilewidth": 4, "tileheight": 4, "tilesets": [{tileset}], "layers": [{layer}]}}"#
        )
    };
    let xml = |data: String| map((2, 2), "", &format!(r#"<layer name="a">{data}</layer>"#));
    let tiles = GIDS.map(|gid| if gid == 0 { " <tile/>\n".to_owned() } else { format!(" <tile gid=\"{gid}\"/>\n") });
    let mut texts = vec![
        map((2, 2), "", &csv("a", &numbers)),
        xml(format!("<data>\n{}</data>", tiles.concat())),
        json(format!(r#""data": [{numbers}]"#)),
    ];
    texts.push(json(format!(r#""data": [1.0, "0", {}.0, {}]"#, GIDS[2], GIDS[3])));
    for (compression, bytes) in packed {
        let text = STANDARD.encode(bytes);
        texts.push(xml(format!("<data encoding=\"base64\" compression=\"{compression}\">\n {text}\n</data>")));
        texts.push(json(format!(r#""encoding": "base64", "compression": "{compression}", "data": "{text}""#)));
    }
    let flipped = |x, y, flip| Some(Placed { flip, ..Placed::new(TileId::new(x, y)) });
    for text in texts {
        // No ending says which of the two it is.
        let made = desk.made_of("map.txt", &text);
        let cells: Vec<_> = Rect::new(0, 0, 2, 2).cells().map(|cell| made.tiles("a").rows.get(cell)).collect();
        assert_eq!(
            cells,
            [flipped(0, 0, Flip::NONE), None, flipped(1, 1, Flip::X), flipped(3, 3, Flip::Y | Flip::DIAGONAL)],
            "{text}"
        );
    }
}

#[test]
fn a_files_kind_is_told_by_its_content() {
    let kinds = [
        ("\u{feff}<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'><map/>", FileKind::TiledMap),
        ("<tileset/>", FileKind::TiledTileset),
        (r#"{"layers": [], "tilewidth": 1}"#, FileKind::TiledMap),
        (r#"{"tilewidth": 1}"#, FileKind::TiledTileset),
        (r#"{"maps": []}"#, FileKind::TiledWorld),
        (r#"{"jsonVersion": "1.5.3", "defs": {}}"#, FileKind::Ldtk),
        (r#"{"frames": []}"#, FileKind::SheetJson),
        (r#"{"asset": {}}"#, FileKind::Gltf),
    ];
    kinds.into_iter().for_each(|(text, kind)| assert_eq!(FileKind::of(text.as_bytes()), Ok(kind), "{text}"));
    assert!(FileKind::of(br#"{"layerInstances": []}"#).unwrap_err().0.contains("import the project's .ldtk"));
    assert!(FileKind::of(&sheet(1, 1)).unwrap_err().0.contains("not a file of Tiled"));
}

#[test]
fn text_is_read_in_the_encoding_that_the_file_names() {
    let (desk, text) = (Desk::new(), map((1, 1), "", &csv("Café", "1")));
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = |text: &str| text.chars().map(|symbol| symbol as u8).collect::<Vec<_>>();
    for bytes in [utf16, latin(&format!("<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>{text}"))] {
        assert_eq!(desk.made_of("map.tmx", bytes).layer("Café").label(), "Café");
    }
    assert!(desk.refusal(latin(&text)).contains("line 1 is not UTF-8"));
}

#[test]
fn the_orientation_and_the_settings_of_layers_come_along() {
    let desk = Desk::new();
    desk.put("sky.png", sheet(3, 2));
    let body = r##"<group name="g" opacity="0.5" offsetx="3" tintcolor="#80ff0000" visible="0" locked="1">
        <imagelayer name="sky" repeatx="1" parallaxx="0.5"><image source="sky.png"/></imagelayer></group>"##;
    let made = desk.made_of(
        "m.tmx",
        map((2, 3), r#"orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="2""#, body),
    );
    assert_eq!(made.level().grid.projection, Projection::Hexagonal { axis: Axis::X, even: true, side: 2 });
    let (group, sky) = (made.layer("g"), made.layer("sky"));
    assert_eq!(
        (group.opacity, group.offset, group.tint, group.hidden, group.locked),
        (0.5, (3.0, 0.0), Color([255, 0, 0, 128]), true, true)
    );
    assert!(
        matches!(&sky.kind, LayerKind::Image(image) if image.repeat_x && image.image.as_deref() == Some("art/sky.png"))
    );
    assert_eq!(sky.parallax, Some((0.5, 1.0)));
    assert_eq!(std::fs::read(made.folder.root().join("art/sky.png")).unwrap(), sheet(3, 2));
}

#[test]
fn typed_properties_read_alike_from_xml_and_json() {
    let desk = Desk::new();
    let xml = r##"<properties>
        <property name="b" type="bool" value="true"/><property name="c" type="color" value="#80102030"/>
        <property name="e" propertytype="Way" value="north"/><property name="f" type="float" value="2"/>
        <property name="l" type="list"><item type="int" value="3"/><item type="object" value="4"/></property>
        <property name="r" type="class" propertytype="Stats"><properties><property name="hp" type="int" value="5"/></properties></property>
        <property name="t">two
lines &amp; more</property></properties>"##;
    let json = r##"{"type": "map", "width": 1, "height": 1, "tilewidth": 4, "tileheight": 4, "layers": [], "properties": [
        {"name": "b", "type": "bool", "value": true}, {"name": "c", "type": "color", "value": "#80102030"},
        {"name": "e", "type": "string", "propertytype": "Way", "value": "north"}, {"name": "f", "type": "float", "value": 2},
        {"name": "l", "type": "list", "value": [{"type": "int", "value": 3}, {"type": "object", "value": 4}]},
        {"name": "r", "type": "class", "propertytype": "Stats", "value": {"hp": 5}},
        {"name": "t", "type": "string", "value": "two\nlines & more"}]}"##;
    let wanted = [
        Property::Bool(true),
        Property::Color(Color([0x10, 0x20, 0x30, 0x80])),
        Property::Choice { of: "Way".into(), value: "north".into() },
        Property::Float(2.0),
        Property::List(vec![Property::Int(3), Property::Shape(4)]),
        Property::Record { class: "Stats".into(), fields: [("hp".into(), Property::Int(5))].into() },
        Property::Text("two\nlines & more".into()),
    ];
    for text in [map((1, 1), "", xml), json.to_owned()] {
        assert_eq!(Vec::from_iter(desk.made_of("m", text).level().properties.values().cloned()), wanted);
    }
}

#[test]
fn an_object_takes_from_its_template_what_it_does_not_say() {
    let desk = Desk::new();
    desk.put(
        "sets/t.tsj",
        r#"{"type": "tileset", "name": "t", "tilewidth": 8, "tileheight": 8, "image": "..\\sheet.png"}"#,
    );
    let properties = r#"<properties><property name="hp" value="1"/><property name="mp" value="2"/></properties>"#;
    let template = format!(
        r#"<template><tileset firstgid="5" source="t.tsj"/><object name="imp" gid="8" width="8" height="8">{properties}</object></template>"#
    );
    desk.put("sets/imp.tx", template);
    let objects = r#"<objectgroup name="o"><object id="3" template="sets/imp.tx" x="1" y="9" name="boss">
        <properties><property name="hp" value="9"/></properties></object>
        <object id="4" x="1" y="2"><polyline points="0,0 1.5,-2"/></object></objectgroup>"#;
    let made = desk.made_of("m.tmx", map((4, 4), "", objects));
    let [imp, line] = shapes(&made, "o") else { panic!("there are two") };
    assert_eq!((imp.number, &*imp.name, imp.at, imp.size), (3, "boss", (1.0, 9.0), (8.0, 8.0)));
    assert_eq!(imp.figure, Figure::Tile { set: 0, tile: TileId::new(1, 1), flip: Flip::NONE });
    assert_eq!(
        [&imp.properties["hp"], &imp.properties["mp"]],
        [&Property::Text("9".into()), &Property::Text("2".into())]
    );
    assert_eq!(line.figure, Figure::Line(vec![(0.0, 0.0), (1.5, -2.0)]));
}

#[test]
fn a_tileset_brings_its_cut_its_animations_and_its_tiles_data() {
    let tileset = r#"<tileset name="t" tilewidth="4" tileheight="4" margin="1" spacing="1" objectalignment="center">
        <tileoffset x="2" y="-1"/><image source="sheet.png" trans="ff00ff"/>
        <tile id="4" type="lava" probability="0.5"><animation><frame tileid="4" duration="90"/><frame tileid="2" duration="30"/></animation>
        <objectgroup><object id="1" x="0" y="0" width="4" height="2"/></objectgroup></tile></tileset>"#;
    let made = Desk::new().made_of("t.tsx", tileset);
    let (tileset, tile) = (&made.project.tilesets["t"], TileId::new(1, 1));
    assert_eq!((tileset.margin, tileset.spacing, tileset.offset, tileset.anchor), (1, 1, (2, -1), Some((0.5, 0.5))));
    assert_eq!(tileset.transparent, Some(Color::hex(0xff00ff)));
    let info = tileset.info(tile).unwrap();
    assert_eq!((&*info.class, info.weight, info.shapes.len()), ("lava", 0.5, 1));
    assert_eq!(info.frames, [Frame { tile, ms: 90 }, Frame { tile: TileId::new(2, 0), ms: 30 }]);
}

#[test]
fn a_worlds_maps_are_listed_or_found_by_pattern_and_share_their_tileset() {
    let desk = Desk::new();
    desk.put("t.tsx", r#"<tileset name="t" tilewidth="4" tileheight="4"><image source="sheet.png"/></tileset>"#);
    let text = format!(
        r#"<map width="1" height="1" tilewidth="4" tileheight="4"><tileset firstgid="1" source="t.tsx"/>{}</map>"#,
        csv("a", "1")
    );
    ["home.tmx", "ow-2-3.tmx", "other.tmx"].iter().for_each(|name| _ = desk.put(name, &text));
    let world = r#"{"maps": [{"fileName": "home.tmx", "x": -8, "y": 0}], "patterns": [{"regexp": "ow-(\\d+)-(\\d+)\\.tmx", "multiplierX": 4, "multiplierY": 4}]}"#;
    let made = desk.made_of("land.world", world);
    assert_eq!(
        (&made.report.levels[..], &made.report.tilesets[..]),
        (&["home".into(), "ow-2-3".into()][..], &["t".into()][..])
    );
    desk.export(&made, barrow_interop::Format::Tiled);
    let world: serde_json::Value = serde_json::from_str(&desk.text("out/land.world")).unwrap();
    assert_eq!([&world["maps"][0]["x"], &world["maps"][1]["x"], &world["maps"][1]["y"]], [-8, 8, 12]);
}

#[test]
fn what_is_missing_or_unknown_is_listed_and_the_tiles_are_kept() {
    let desk = Desk::new();
    let tilesets = r#"<tileset firstgid="20" name="lost" tilewidth="4" tileheight="4" columns="2"><image source="lost.png"/></tileset>
        <tileset firstgid="40" source="gone.tsx"/><novelty/>"#;
    let made = desk.made_of("m.tmx", map((2, 1), r#"weather="rain""#, &format!("{tilesets}{}", csv("a", "23,41"))));
    assert!(
        ["lost is missing", "gone is missing", "`weather` of a map", "`novelty` in a map"]
            .iter()
            .all(|words| made.skips(words)),
        "{:?}",
        made.report.skipped
    );
    assert_eq!(made.tiles("a").rows.get(Cell::new(0, 0)).map(|placed| placed.tile), Some(TileId::new(1, 1)));
    assert!(made.tiles("a").rows.get(Cell::new(1, 0)).is_some());
    assert_eq!(made.errors(), Vec::<String>::new());
}
