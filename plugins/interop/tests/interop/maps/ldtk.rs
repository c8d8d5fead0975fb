//! LDtk in and out.

use barrow_crawl::{EntityKind, FieldValue};
use barrow_engine::grid::{Cell, Terrain};
use barrow_interop::{Choices, Format};
use barrow_tiles::{AutoTiler, LayerKind, Picture, Placed, Property, TerrainLayer, TileId, tree};
use serde_json::{Value, json};

use super::{Desk, Made, alike, sheet};

fn tile(px: [i32; 2], number: i32, flips: u8, alpha: f32) -> Value {
    json!({"px": px, "src": [number % 4 * 4, number / 4 * 4], "t": number, "f": flips, "a": alpha})
}

/// One level of 3×2 cells: walls and a ladder under two rules, and a button that opens a door.
pub fn project() -> Value {
    let top = json!({"size": 3, "pattern": [0, -1_000_001, 0, 0, 2000, 0, 0, 0, 0], "tileRectsIds": [[5]], "breakOnMatch": true, "outOfBoundsValue": 0});
    let fill = json!({"size": 1, "pattern": [1], "tileRectsIds": [[6]], "breakOnMatch": true, "xModulo": 1, "tileXOffset": 0, "tileRandomXMax": 0});
    let values = json!([{"value": 1, "identifier": "rock", "color": "#102030", "groupUid": 1}, {"value": 3, "identifier": "ladder", "color": "#A0B0C0"}]);
    let groups = json!([{"uid": 8, "name": "moss", "isOptional": true, "rules": [top]}, {"uid": 9, "name": "rock", "active": true, "rules": [fill]}]);
    let layers = json!([
        {"uid": 1, "identifier": "Things", "__type": "Entities", "gridSize": 4},
        {"uid": 2, "identifier": "Collisions", "__type": "IntGrid", "gridSize": 4, "tilesetDefUid": 3, "intGridValues": values, "autoRuleGroups": groups},
    ]);
    let fields = json!([
        {"identifier": "opens", "__type": "Array<EntityRef>"},
        {"identifier": "key", "__type": "LocalEnum.Key", "canBeNull": true},
        {"identifier": "delay", "__type": "Float", "min": 0, "defaultOverride": {"id": "V_Float", "params": [1.5]}},
    ]);
    let entities = json!([
        {"uid": 4, "identifier": "Player", "width": 4, "height": 6, "pivotX": 0.5, "pivotY": 1, "color": "#FF0000", "fieldDefs": fields},
        {"uid": 5, "identifier": "Door", "width": 4, "height": 4, "resizableX": true, "tileRect": {"tilesetUid": 3, "x": 4, "y": 0, "w": 8, "h": 4}},
    ]);
    let set = json!([{"__identifier": "opens", "__value": [{"entityIid": "d"}]}, {"__identifier": "key", "__value": "Gold"}, {"__identifier": "delay", "__value": 0.25}]);
    let placed = json!([
        {"defUid": 4, "__identifier": "Player", "iid": "p", "px": [6, 4], "fieldInstances": set},
        {"defUid": 5, "__identifier": "Door", "iid": "d", "px": [-3, 1], "width": 8, "height": 4},
    ]);
    // No rule would draw these: one is off the grid, over a later cell's tile and under another.
    let tiles = [tile([4, 4], 1, 1, 1.0), tile([2, 3], 2, 2, 1.0), tile([0, 0], 3, 0, 1.0), tile([4, 4], 9, 3, 0.4)];
    let instances = json!([
        {"layerDefUid": 1, "entityInstances": placed},
        {"layerDefUid": 2, "__cWid": 3, "__cHei": 2, "intGridCsv": [0, 0, 3, 1, 1, 1], "optionalRules": [8], "seed": 7, "autoLayerTiles": tiles},
    ]);
    let level = json!({
        "identifier": "Cave", "worldX": 64, "worldY": -8, "pxWid": 12, "pxHei": 8, "__bgColor": "#202020", "layerInstances": instances,
        "fieldInstances": [{"__identifier": "music", "__type": "String", "__value": "drip"}],
    });
    let defs = json!({
        "layers": layers, "entities": entities, "enums": [{"identifier": "Key", "values": [{"id": "Iron"}, {"id": "Gold"}]}],
        "tilesets": [{"uid": 3, "identifier": "Sheet", "relPath": "sheet.png", "pxWid": 16, "pxHei": 16, "tileGridSize": 4, "spacing": 0, "padding": 0}],
    });
    json!({"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": defs, "levels": [level]})
}

fn made(desk: &Desk, project: &Value) -> Made {
    desk.made_of("game.ldtk", project.to_string())
}

fn exported(desk: &Desk, made: &Made) -> Value {
    let file = desk.export(made, Format::Ldtk).files.into_iter().find(|file| file.ends_with(".ldtk")).unwrap();
    serde_json::from_str(&desk.text(&format!("out/{file}"))).unwrap()
}

/// The first level's tiles, drawn one after another as LDtk draws them.
fn drawn(project: &Value) -> Picture {
    let (source, mut rgba) = (Picture::decode(&sheet(16, 16)).unwrap(), vec![0u8; 12 * 8 * 4]);
    for tile in project["levels"][0]["layerInstances"][1]["autoLayerTiles"].as_array().unwrap() {
        let ([x, y, u, v, flips], alpha) = (
            [&tile["px"][0], &tile["px"][1], &tile["src"][0], &tile["src"][1], &tile["f"]]
                .map(|number| number.as_u64().unwrap() as u32),
            tile["a"].as_f64().unwrap(),
        );
        for (across, down) in (0..16).map(|at| (at % 4, at / 4)) {
            let color = source
                .pixel(
                    u + if flips & 1 == 0 { across } else { 3 - across },
                    v + if flips & 2 == 0 { down } else { 3 - down },
                )
                .unwrap();
            let under = &mut rgba[(((y + down) * 12 + x + across) * 4) as usize..][..4];
            under.iter_mut().zip(color.0).for_each(|(under, over)| {
                *under = (f64::from(*under) * (1.0 - alpha) + f64::from(over) * alpha).round() as u8
            });
        }
    }
    Picture::new(12, 8, rgba).unwrap()
}

fn collisions(made: &Made) -> &TerrainLayer {
    let LayerKind::Terrain(layer) = &made.layer("Collisions").kind else { panic!("an IntGrid is terrain") };
    layer
}

/// What the rules draw, whatever is frozen.
fn ruled(made: &Made, layer: &TerrainLayer) -> Vec<(Cell, TileId)> {
    let (terrain, tileset) = (&made.level().terrain, &made.project.tilesets[layer.tileset.as_ref().unwrap()]);
    let mut tiles: Vec<_> = AutoTiler::new(layer, tileset, [4.0; 2])
        .tiles(terrain, terrain.rect())
        .iter()
        .map(|tile| (tile.cell, tile.placed.tile))
        .collect();
    tiles.sort();
    tiles
}

#[test]
fn an_intgrid_is_the_terrain_and_the_player_is_the_start() {
    let desk = Desk::new();
    let made = made(&desk, &project());
    assert_eq!(made.rows(), ["..a", "###"]);
    let ladder = &made.project.manifest.terrain[&'a'];
    assert_eq!((&*ladder.name, ladder.walkable), ("ladder", true));
    assert_eq!((made.report.start.clone(), made.errors()), (Some(("Cave".into(), Cell::new(1, 0))), vec![]));
    assert_eq!(made.level().properties["music"], Property::Text("drip".into()));

    let hollow = desk
        .try_import("game.ldtk", &Choices { walls: Some(vec!["Collisions/empty".into()]), ..Choices::default() })
        .unwrap();
    assert_eq!(hollow.rows(), ["##a", "..."]);
    assert_eq!(exported(&desk, &hollow)["levels"][0]["layerInstances"][1]["intGridCsv"], json!([0, 0, 3, 1, 1, 1]));
}

#[test]
fn a_level_keeps_its_tiles_until_it_is_edited_and_then_the_rules_draw() {
    let desk = Desk::new();
    let mut made = made(&desk, &project());
    assert!(alike(&made.picture(), &drawn(&project())));
    assert!(alike(&drawn(&exported(&desk, &made)), &drawn(&project())));

    made.level_mut().terrain.set(Cell::new(0, 0), Terrain::WALL);
    let (moss, rock) = (TileId::new(1, 1), TileId::new(2, 1));
    let wanted =
        [((0, 0), moss), ((0, 1), rock), ((1, 1), moss), ((2, 1), rock)].map(|(cell, tile)| (Cell::from(cell), tile));
    assert_eq!(ruled(&made, collisions(&made)), wanted);
    let after = exported(&desk, &made);
    assert_eq!(after["levels"][0]["layerInstances"][1]["autoLayerTiles"].as_array().unwrap().len(), 4);
    assert!(alike(&made.picture(), &drawn(&after)) && !alike(&made.picture(), &drawn(&project())));
    let back = desk.import("out/project.ldtk");
    assert_eq!(ruled(&back, collisions(&back)), wanted, "the exported rules are live too");
}

#[test]
fn entities_keep_their_fields_their_references_and_their_pixels() {
    let desk = Desk::new();
    let made = made(&desk, &project());
    let EntityKind::Custom { of, fields } = &made.level().entities["player"].kind else {
        panic!("it has a type of its own")
    };
    assert_eq!(
        fields["opens"],
        FieldValue::List(vec![FieldValue::Entity { level: "Cave".into(), entity: "door".into() }])
    );
    assert_eq!(
        (&**of, &fields["key"], &fields["delay"]),
        ("Player", &FieldValue::Choice("Gold".into()), &FieldValue::Number(0.25))
    );

    let out = exported(&desk, &made);
    let [door, player] = &out["levels"][0]["layerInstances"][0]["entityInstances"].as_array().unwrap()[..] else {
        panic!("the added Start stays behind")
    };
    assert_eq!([&door["px"], &door["width"], &door["__tile"]["w"]], [&json!([-3, 1]), &json!(8), &json!(8)]);
    assert_eq!(
        [&player["px"], &player["height"], &player["__pivot"], &player["__worldX"]],
        [&json!([6, 4]), &json!(6), &json!([0.5, 1.0]), &json!(70)]
    );
    let fields = &player["fieldInstances"];
    assert_eq!([&fields[0]["__value"], &fields[1]["__value"]], [&json!(0.25), &json!("Gold")]);
    assert_eq!(
        [&fields[2]["__value"][0]["entityIid"], &fields[2]["realEditorValues"][0]["params"][0]],
        [&door["iid"]; 2]
    );
    let back = desk.import("out/project.ldtk");
    assert_eq!(
        (&back.level().entities, &back.project.manifest.entity_types),
        (&made.level().entities, &made.project.manifest.entity_types)
    );
}

#[test]
fn several_worlds_and_levels_in_files_of_their_own_come_in_and_go_out() {
    let (desk, mut project) = (Desk::new(), project());
    let level = project["levels"][0].take();
    desk.put("game/Cave.ldtkl", level.to_string());
    let outside = json!({"identifier": "Cave", "externalRelPath": "game/Cave.ldtkl", "layerInstances": null});
    project["levels"] = json!([]);
    project["worlds"] = json!([{"identifier": "Upper", "worldLayout": "LinearVertical", "levels": [level]}, {"identifier": "Lower", "levels": [outside]}]);
    let made = made(&desk, &project);
    assert_eq!(made.report.levels, ["Cave", "Cave_2"]);
    assert_eq!(made.project.levels["Cave"].layers, made.project.levels["Cave_2"].layers);
    let out = exported(&desk, &made);
    assert_eq!(
        [&out["worlds"][0]["identifier"], &out["worlds"][0]["worldLayout"], &out["worlds"][1]["identifier"]],
        ["Upper", "LinearVertical", "Lower"]
    );
    assert_eq!(out["defs"]["layers"].as_array().unwrap().len(), 2, "the levels share their layers");

    std::fs::remove_file(desk.path("game/Cave.ldtkl")).unwrap();
    assert!(desk.refusal(project.to_string()).contains("Cave.ldtkl"));
}

#[test]
fn the_rules_of_version_0_9_read_as_todays() {
    let (desk, mut old) = (Desk::new(), project());
    old["jsonVersion"] = "0.9.3".into();
    let layer = &mut old["defs"]["layers"][1];
    layer["autoTilesetDefUid"] = layer["tilesetDefUid"].take();
    for group in layer["autoRuleGroups"].as_array_mut().unwrap() {
        group["rules"][0]["tileIds"] = group["rules"][0]["tileRectsIds"].take()[0].take();
    }
    assert_eq!(made(&desk, &old).project, made(&desk, &project()).project);
}

#[test]
fn the_samples_come_out_with_their_pixels_and_their_stairs() {
    let desk = Desk::new();
    let mut keep = desk.sample("keep");
    let out = exported(&desk, &keep);
    let back = desk.import("out/The Keep.ldtk");
    assert_eq!(out, exported(&desk, &keep), "an export is the same every time");
    // LDtk's painted tiles lie on the grid, so each goes to the nearest cell.
    for (_, level) in keep.project.levels.iter_mut() {
        tree::for_each_mut(&mut level.layers, &mut |layer| {
            let LayerKind::Tiles(tiles) = &mut layer.kind else { return };
            for (cell, _, tile) in std::mem::take(&mut tiles.rows).iter() {
                let [x, y] = [tile.offset.0, tile.offset.1].map(|pixels| (i32::from(pixels) + 8).div_euclid(16));
                tiles.rows.push(cell + Cell::new(x, y), Placed { offset: (0, 0), ..tile });
            }
        });
    }
    for id in keep.project.levels.keys() {
        assert!(alike(&back.picture_of(id), &keep.picture_of(id)), "{id}");
    }
    let stairs = back.project.levels.values().flat_map(|level| level.entities.values()).filter_map(|entity| {
        match &entity.kind {
            EntityKind::Custom { of, fields } if of == "Stairs" => Some(fields.get("to")),
            _ => None,
        }
    });
    let stairs: Vec<_> = stairs.collect();
    assert!(!stairs.is_empty() && stairs.iter().all(|to| matches!(to, Some(FieldValue::Entity { .. }))));
    assert!(
        tree::walk(&back.level().layers)
            .any(|(_, layer)| matches!(&layer.kind, LayerKind::Terrain(terrain) if !ruled(&back, terrain).is_empty()))
    );
}

#[test]
fn a_whole_number_may_be_written_with_a_point_and_a_text_stays_as_it_is() {
    let (desk, mut project) = (Desk::new(), project());
    project["levels"][0]["fieldInstances"][0]["__value"] = "say \"1.0,\"".into();
    let plain = made(&desk, &project).project;
    project["levels"][0]["pxWid"] = 12.0.into();
    assert_eq!(made(&desk, &project).project, plain);
    project["levels"][0]["pxWid"] = 12.5.into();
    assert!(desk.refusal(project.to_string()).contains("`12.5`, expected a whole number from 0 up at line 1"));
}

#[test]
fn parallax_is_about_the_middle_of_the_level_and_its_scaling_goes_back_as_it_came() {
    for scaling in [false, true] {
        let (desk, mut file) = (Desk::new(), project());
        file["defs"]["layers"][1]["parallaxFactorX"] = json!(0.25);
        file["defs"]["layers"][1]["parallaxScaling"] = json!(scaling);
        let made = made(&desk, &file);
        assert_eq!((made.level().parallax_origin, made.skips("scaling")), ((6.0, 4.0), scaling));
        let back = &exported(&desk, &made)["defs"]["layers"][1];
        assert_eq!([&back["parallaxFactorX"], &back["parallaxScaling"]], [&json!(0.25), &json!(scaling)]);
    }
}
