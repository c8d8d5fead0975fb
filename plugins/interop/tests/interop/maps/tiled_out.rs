//! Writing for Tiled. Each export is checked by importing it again.

use barrow_engine::grid::{Cell, Rect};
use barrow_interop::Format;
use barrow_project::editing::LevelEdit;
use barrow_project::kept::{Kept, TILED};
use barrow_project::{DocKind, IdMaker, Level};
use barrow_tiles::{Flip, Layer, LayerKind, Placed, Property, TileId, TileLayer, tree};

use super::{Desk, Made, alike, csv, map};

fn again(desk: &Desk, made: &Made) -> Made {
    desk.export(made, Format::Tiled);
    desk.import(&format!("out/{}.tmx", made.project.levels.keys().next().unwrap()))
}

#[test]
fn an_unedited_map_comes_out_as_it_went_in() {
    let objects = r##"<objectgroup name="o" color="#102030" draworder="index" mode="add">
        <object id="7" name="n" type="c" x="1.5" y="2" width="3" height="4" rotation="30" visible="0"><ellipse/></object>
        <object id="2" gid="2147483651" x="0" y="8" width="8" height="4" opacity="0.5"/>
        <object id="3" x="1" y="1" width="9" height="9"><text bold="1" halign="right" pixelsize="9" color="#ff0000">a
b</text><properties><property name="to" type="object" value="7"/></properties></object></objectgroup>"##;
    let body = format!(
        r#"<group name="g" offsetx="2" opacity="0.25">{}{objects}</group>{}"#,
        csv("a", "1,0,536870918,16"),
        csv("a", "0,0,0,0")
    );
    for orientation in ["orthogonal", "isometric", "staggered", "hexagonal"] {
        let desk = Desk::new();
        let attributes = format!(r##"orientation="{orientation}" renderorder="left-up" backgroundcolor="#203040""##);
        let made = desk.made_of("m.tmx", map((2, 2), &attributes, &body));
        assert_eq!(again(&desk, &made).project, made.project, "{orientation}");
    }
}

#[test]
fn an_infinite_map_is_played_from_its_first_chunk_and_moved_back() {
    let (desk, tiles) = (Desk::new(), format!("5{}", ",0".repeat(255)));
    let chunk = |x: i32, y: i32| format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{tiles}</chunk>"#);
    let layer = |chunks: String| format!(r#"<layer name="a"><data encoding="csv">{chunks}</data></layer>"#);
    let object = r#"<objectgroup name="o"><object id="1" x="-60" y="-120"/></objectgroup>"#;
    let made =
        desk.made_of("m.tmx", map((3, 3), r#"infinite="1""#, &(layer(chunk(-16, -32) + &chunk(16, 0)) + object)));
    assert_eq!((made.level().terrain.rect().w, made.level().terrain.rect().h), (48, 48));
    assert!(made.tiles("a").rows.get(Cell::new(0, 0)).is_some() && made.errors().is_empty());
    assert_eq!(again(&desk, &made).project, made.project);
    let text = desk.text("out/m.tmx");
    assert!(
        text.contains(r#"<chunk x="-16" y="-32""#)
            && text.contains(r#"x="-60" y="-120""#)
            && text.matches("<chunk").count() == 2,
        "{text}"
    );

    let far =
        desk.made_of("far.tmx", map((3, 3), r#"infinite="1""#, &layer(chunk(-1_000_000, 0) + &chunk(1_000_000, 0))));
    assert!(far.skips("no terrain to play on"));
    assert_eq!(again(&desk, &far).tiles("a"), far.tiles("a"));
}

#[test]
fn stacked_translucent_turned_and_loose_tiles_draw_the_same() {
    let desk = Desk::new();
    let mut made = desk.made_of("m.tmx", map((4, 4), "", ""));
    let tile = |x, y| Placed::new(TileId::new(x, y));
    let mut layer = TileLayer { tilesets: vec!["sheet".into()], ..TileLayer::default() };
    layer.rows.set_stack(
        Cell::new(0, 0),
        [tile(0, 0), Placed { alpha: 100, ..tile(1, 0) }, Placed { offset: (4, 4), ..tile(2, 0) }],
    );
    layer.rows.set_stack(Cell::new(1, 1), [tile(3, 0), Placed { offset: (1, 2), flip: Flip::X, ..tile(0, 1) }]);
    layer.rows.set_stack(Cell::new(2, 2), [tile(1, 1), tile(2, 1), Placed { alpha: 200, ..tile(3, 1) }]);
    let mut small =
        TileLayer { cell: Some((5, 5)), ..TileLayer { tilesets: layer.tilesets.clone(), ..TileLayer::default() } };
    for (x, flip) in [(0, Flip::DIAGONAL), (1, Flip::DIAGONAL | Flip::X), (2, Flip::DIAGONAL | Flip::Y)] {
        small.rows.set(Cell::new(x, 2), Some(Placed { flip, ..tile(2, 2) }));
    }
    made.level_mut().layers = vec![Layer::new("a", LayerKind::Tiles(layer)), Layer::new("b", LayerKind::Tiles(small))];
    assert!(alike(&again(&desk, &made).picture(), &made.picture()));
}

#[test]
fn an_object_goes_back_to_its_template_until_it_no_longer_fits() {
    let desk = Desk::new();
    desk.put("t.tsx", r#"<tileset name="t" tilewidth="4" tileheight="4"><image source="sheet.png"/></tileset>"#);
    let properties = r#"<properties><property name="hp" value="1"/></properties>"#;
    desk.put("imp.tx", format!(r#"<template><tileset firstgid="1" source="t.tsx"/><object name="imp" gid="6" width="4" height="4">{properties}</object></template>"#));
    let objects = [1, 2, 3].map(|id| format!(r#"<object id="{id}" template="imp.tx" x="{id}" y="4"/>"#)).concat();
    let mut made = desk.made_of("m.tmx", map((2, 2), "", &format!(r#"<objectgroup name="o">{objects}</objectgroup>"#)));
    let LayerKind::Shapes(layer) = &mut tree::find_mut(&mut made.level_mut().layers, "o").unwrap().kind else {
        panic!()
    };
    layer.shapes[1].name = String::new();
    layer.shapes[2].properties.remove("hp");
    let back = again(&desk, &made);
    let text = desk.text("out/m.tmx");
    assert!(text.contains(r#"<object id="1" x="1" y="4" template="templates/imp.tx"/>"#), "{text}");
    assert!(text.contains(r#"<object id="2" x="2" y="4" name="" template="templates/imp.tx"/>"#), "{text}");
    assert_eq!(text.matches("template=").count(), 2);
    assert_eq!(back.picture(), made.picture());
}

#[test]
fn a_template_in_json_goes_back_as_json() {
    let desk = Desk::new();
    let properties = r#"[{"name": "7", "type": "string", "value": "8"}, {"name": "r", "type": "class", "value": {"on": true, "n": 1.5}}]"#;
    let object = format!(
        r#"{{"name": "12", "polygon": [{{"x": 0, "y": 0}}, {{"x": 1.5, "y": 2}}], "properties": {properties}}}"#
    );
    desk.put("fence.tj", format!(r#"{{"type": "template", "object": {object}}}"#));
    let objects = r#"<objectgroup name="o"><object id="1" template="fence.tj" x="1" y="1"/></objectgroup>"#;
    let made = desk.made_of("m.tmx", map((2, 2), "", objects));
    assert_eq!(again(&desk, &made).level(), made.level());
    assert!(desk.text("out/templates/fence.tj").contains(r#""name": "12""#));
}

#[test]
fn the_samples_come_out_auto_tiled_with_their_entities_and_their_walls() {
    let desk = Desk::new();
    let keep = desk.sample("keep");
    let exported = desk.export(&keep, Format::Tiled);
    assert!(exported.skipped.iter().any(|note| note.contains("triggers")));
    for id in keep.project.levels.keys() {
        let mut back = desk.import(&format!("out/{id}.tmx"));
        assert!(back.rows().concat().contains('#') && back.errors().is_empty(), "{id}");
        back.level_mut().layers.retain(|layer| layer.id != "entities");
        assert!(alike(&back.picture(), &keep.picture_of(id)), "{id}");
    }
    let text = desk.text("out/gatehouse.tmx");
    assert!(text.contains(r#"name="portcullis" type="Door" gid="#) && text.contains(r#"type="Area""#), "{text}");
}

#[test]
fn names_stay_text_in_every_format() {
    const NAME: &str = "<地下> & \"a\" 'b' ]]>\n\\";
    let desk = Desk::new();
    let mut made = desk.made_of("洞 & 'x'.tmx", map((1, 1), "", &csv("a", "1")));
    let level = made.level_mut();
    level.layers[0].name = NAME.into();
    level.properties.insert(NAME.into(), Property::Text(NAME.into()));
    let back = again(&desk, &made);
    assert_eq!((back.level().layers[0].label(), &back.level().properties[NAME]), (NAME, &Property::Text(NAME.into())));
    assert_eq!(back.report.levels, ["洞 & 'x'"]);

    desk.export(&made, Format::Ldtk);
    let back = desk.import("out/project.ldtk");
    assert_eq!((back.level().layers[0].label(), &back.level().properties[NAME]), (NAME, &Property::Text(NAME.into())));

    desk.export(&made, Format::Json);
    let json: serde_json::Value = serde_json::from_str(&desk.text("out/project.json")).unwrap();
    assert_eq!(json["levels"]["洞 & 'x'"]["level"]["properties"][NAME]["value"], NAME);
}

#[test]
fn an_infinite_map_keeps_its_walls_and_its_place_through_a_resize() {
    let desk = Desk::new();
    let chunk = r#"<chunk x="-16" y="16" width="2" height="1">1,0</chunk>"#;
    let layer = format!(r#"<layer name="walls"><data encoding="csv">{chunk}</data></layer>"#);
    let mut made = desk.made_of("m.tmx", map((2, 2), r#"infinite="1""#, &layer));
    made.level_mut().terrain.set(Cell::new(3, 2), '#');
    let (rows, played, id) = (made.rows(), made.level().clone(), made.project.levels.keys().next().unwrap().clone());
    let mut edit = LevelEdit { project: &mut made.project, id: &id, played: &played, ids: &mut IdMaker::new(1) };
    edit.resize(Rect::new(-3, -1, 19, 17)).unwrap();
    let back = again(&desk, &made);
    assert!(rows[0].starts_with("#.") && rows[2].starts_with("...#") && back.rows() == rows, "{:?}", back.rows());
    assert_eq!(Kept::of(&back.level().properties, TILED).origin(), Some(Cell::new(-16, 16)));
}

#[test]
fn the_origin_of_parallax_stays_on_its_tile_through_an_import_a_resize_and_an_export() {
    let desk = Desk::new();
    let chunk = r#"<chunk x="-16" y="16" width="2" height="1">1,0</chunk>"#;
    let layer = format!(r#"<layer name="far" parallaxx="0.5"><data encoding="csv">{chunk}</data></layer>"#);
    let mut made = desk.made_of("m.tmx", map((2, 2), r#"infinite="1" parallaxoriginx="6""#, &layer));
    assert_eq!((made.level().parallax_origin, made.skips("parallax")), ((70.0, -64.0), false));
    let (played, id) = (made.level().clone(), made.project.levels.keys().next().unwrap().clone());
    let mut edit = LevelEdit { project: &mut made.project, id: &id, played: &played, ids: &mut IdMaker::new(1) };
    edit.resize(Rect::new(-3, -1, 19, 17)).unwrap();
    assert_eq!(made.level().parallax_origin, (82.0, -60.0));
    desk.export(&made, Format::Tiled);
    let text = desk.text("out/m.tmx");
    assert!(text.contains(r#"parallaxoriginx="6""#) && !text.contains("parallaxoriginy"), "{text}");
}

#[test]
fn a_renamed_tileset_keeps_its_global_ids_and_its_templates() {
    let desk = Desk::new();
    desk.put("z.tsx", r#"<tileset name="z" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>"#);
    desk.put(
        "imp.tx",
        r#"<template><tileset firstgid="1" source="z.tsx"/><object gid="2" width="8" height="8"/></template>"#,
    );
    let body = r#"<tileset firstgid="17" source="z.tsx"/><objectgroup><object id="1" template="imp.tx" x="0" y="8"/></objectgroup>"#;
    let mut made = desk.made_of("m.tmx", map((2, 2), "", body));
    for (old, new) in [("sheet", "zz"), ("z", "a")] {
        made.project.rename_document(&DocKind::Tileset.id(old), new).unwrap();
    }
    desk.export(&made, Format::Tiled);
    let text = desk.text("out/m.tmx");
    assert!(text.contains(r#"firstgid="1" source="tilesets/zz.tsx""#) && text.contains("template="), "{text}");
}

#[test]
fn a_reference_to_an_object_never_comes_to_mean_another() {
    let desk = Desk::new();
    let target = r#"<properties><property name="target" type="object" value="2"/></properties>"#;
    let objects = format!(r#"<objectgroup name="o"><object id="1">{target}</object><object id="2"/></objectgroup>"#);
    let mut made = desk.made_of("m.tmx", map((2, 2), "", &objects));
    let LayerKind::Shapes(layer) = made.layer("o").kind.clone() else { panic!() };
    let numbered = |level: &Level, count: usize, from_here: bool| {
        let mut copies = layer.shapes[..count].to_vec();
        level.renumber(&mut copies, from_here);
        (copies[0].number, copies[0].properties["target"].highest_shape())
    };
    let (level, other) = (made.level(), &Level::default());
    assert_eq!([numbered(level, 2, true), numbered(level, 1, true)], [(3, 4), (3, 2)], "copies");
    assert_eq!([numbered(other, 2, true), numbered(other, 1, false)], [(1, 2), (2, 0)], "what was cut, and a stranger");

    let kind = &mut tree::find_mut(&mut made.level_mut().layers, "o").unwrap().kind;
    let LayerKind::Shapes(edited) = kind else { panic!() };
    edited.shapes[1] = Default::default();
    desk.export(&made, Format::Tiled);
    assert!(!desk.text("out/m.tmx").contains(r#"<object id="2""#));
}

#[test]
fn a_large_map_comes_back_whole_and_a_second_export_knows_it_for_its_own() {
    let desk = Desk::new();
    let gids = Vec::from_iter((0..300 * 300).map(|at: u64| (at * at / 7 % 17).to_string())).join(",");
    let mut made = desk.made_of("m.tmx", map((300, 300), "", &(csv("a", &gids) + &csv("b", &gids))));
    assert_eq!(again(&desk, &made).project, made.project);
    made.level_mut().layers[1].opacity = 0.5;
    assert_eq!(again(&desk, &made).layer("b").opacity, 0.5);
}
