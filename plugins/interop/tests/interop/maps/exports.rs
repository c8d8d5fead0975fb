//! What all exports share, and PNG and JSON.

use std::fs;

use barrow_engine::jobs::Progress;
use barrow_interop::{Export, Format};
use barrow_tiles::Picture;
use serde_json::Value;

use super::{Desk, files};

#[test]
fn an_export_replaces_only_what_an_earlier_one_wrote() {
    let desk = Desk::new();
    let mut keep = desk.sample("keep");
    desk.put("out/notes.txt", "mine");
    desk.export(&keep, Format::Tiled);
    desk.export(&keep, Format::Json);
    desk.put("out/crypt.tmx", "edited in Tiled");
    keep.project.levels.retain(|id, _| id == "town");
    keep.project.levels.get_mut("town").unwrap().name = "Renamed".into();
    desk.export(&keep, Format::Tiled);
    assert!(desk.text("out/town.tmx").contains("Renamed") && !desk.path("out/gatehouse.tmx").exists());
    assert_eq!([desk.text("out/notes.txt"), desk.text("out/crypt.tmx")], ["mine", "edited in Tiled"]);
    assert!(desk.path("out/project.json").exists(), "another format's files stay");

    desk.put("out/town.tmx", "edited too");
    desk.put("out/town.png", "never exported");
    let before = files(&desk.path("out"));
    for (format, why) in [(Format::Tiled, "has changed since its export"), (Format::Png, "is not an export's")] {
        assert!(keep.export(&Export::new(format, desk.path("out"))).unwrap_err().0.contains(why));
    }
    assert_eq!(files(&desk.path("out")), before);
}

#[test]
fn a_list_of_exported_files_cannot_name_one_outside_its_folder() {
    let desk = Desk::new();
    let keep = desk.sample("starter");
    desk.put("precious", "x");
    let digest = format!("{:016x}", barrow_engine::hash::of_bytes(b"x"));
    desk.put("out/.barrow-export", serde_json::json!({"png": {"../precious": digest}}).to_string());
    desk.export(&keep, Format::Png);
    assert!(desk.path("precious").exists());
}

#[test]
fn a_cancelled_export_leaves_nothing() {
    let (desk, progress) = (Desk::new(), Progress::default());
    let keep = desk.sample("keep");
    progress.cancel();
    assert!(Export::new(Format::Png, desk.path("out")).run(&keep.folder, &keep.project, &progress).is_err());
    assert!(!desk.path("out").exists());
}

#[test]
fn a_generated_level_is_written_for_each_seed_and_a_painted_one_once() {
    let desk = Desk::new();
    let mut keep = desk.sample("keep");
    let of_seeds = |seeds| Export {
        seeds: Some(seeds),
        levels: vec!["crypt".into(), "town".into()],
        ..Export::new(Format::Png, desk.path("out"))
    };
    let read = |name: &str| Picture::decode(&fs::read(desk.path("out").join(name)).unwrap()).unwrap();
    assert_eq!(keep.export(&of_seeds(4..6)).unwrap().files, ["crypt_seed4.png", "crypt_seed5.png", "town.png"]);
    let fifth = read("crypt_seed5.png");
    assert!(read("crypt_seed4.png") != fifth && read("town.png") == keep.picture_of("town"));
    assert_eq!(keep.export(&of_seeds(5..6)).unwrap().files, ["crypt.png", "town.png"]);
    assert!(keep.export(&of_seeds(0..u64::MAX)).unwrap_err().0.contains("limit of 5000 levels"));
    keep.project.levels.get_mut("crypt").unwrap().generated.as_mut().unwrap().seed = 5;
    assert!(read("crypt.png") == fifth && fifth == keep.picture_of("crypt"));
}

/// Whether a value passes a schema that uses only what ours do. Anything else in a schema fails the test.
fn passes(value: &Value, schema: &Value, root: &Value) -> bool {
    let is = |name: &Value| match name.as_str().unwrap() {
        "integer" => value.is_i64() || value.is_u64(),
        name => {
            name == ["null", "boolean", "number", "string", "array", "object"][[
                value.is_null(),
                value.is_boolean(),
                value.is_number(),
                value.is_string(),
                value.is_array(),
                true,
            ]
            .iter()
            .position(|is| *is)
            .unwrap()]
        }
    };
    let (items, members) =
        (value.as_array().map_or(&[][..], Vec::as_slice), || value.as_object().into_iter().flatten());
    schema.as_object().unwrap().iter().all(|(word, rule)| {
        let list = rule.as_array().map_or(std::slice::from_ref(rule), Vec::as_slice);
        match word.as_str() {
            "$ref" => passes(value, root.pointer(&rule.as_str().unwrap()[1..]).unwrap(), root),
            "type" => list.iter().any(is),
            "const" | "enum" => list.contains(value),
            "anyOf" => list.iter().any(|schema| passes(value, schema, root)),
            "oneOf" => list.iter().filter(|schema| passes(value, schema, root)).count() == 1,
            "required" => list.iter().all(|name| value.get(name.as_str().unwrap()).is_some()),
            "properties" => {
                members().all(|(name, value)| rule.get(name).is_none_or(|schema| passes(value, schema, root)))
            }
            "additionalProperties" => members().all(|(name, value)| {
                schema["properties"].get(name).is_some() || (*rule != false && passes(value, rule, root))
            }),
            "items" => items.iter().all(|item| passes(item, rule, root)),
            "prefixItems" => items.iter().zip(list).all(|(item, schema)| passes(item, schema, root)),
            "minItems" | "maxItems" => *rule == items.len(),
            "description" | "title" | "$schema" | "$defs" | "pattern" => true,
            other => panic!("the schema says {other}"),
        }
    })
}

/// The places in a schema that allow anything at all.
fn unknowns(schema: &Value, path: &str) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match schema {
        Value::Object(members) if members.keys().all(|key| key == "description") && !path.ends_with("/properties") => {
            return vec![path.to_owned()];
        }
        Value::Object(members) => members.iter().map(|(key, value)| (key.clone(), value)).collect(),
        Value::Array(items) => items.iter().map(|item| (String::new(), item)).collect(),
        _ => Vec::new(),
    };
    inner.into_iter().flat_map(|(key, value)| unknowns(value, &format!("{path}/{key}"))).collect()
}

#[test]
fn the_json_says_which_triggers_are_only_there_to_be_stamped() {
    let desk = Desk::new();
    desk.export(&desk.sample("depths"), Format::Json);
    let json: Value = serde_json::from_str(&desk.text("out/project.json")).unwrap();
    assert_eq!(json["prefab_triggers"]["raise_gate"], "vault");
}

#[test]
fn the_json_has_the_cells_of_stamps() {
    let desk = Desk::new();
    let mut sample = desk.sample("empty");
    let stamps = r#"[(size: (2, 1), terrain: ["~ "]), (size: (2, 1), tiles: (rows: ["0: @1 3,4h"]))]"#;
    sample.project.manifest.stamps = barrow_engine::text::read(stamps).value.unwrap();
    desk.export(&sample, Format::Json);
    let stamps = &serde_json::from_str::<Value>(&desk.text("out/project.json")).unwrap()["stamps"];
    assert_eq!(stamps[0]["terrain"][0], "~ ");
    assert_eq!(stamps[1]["tiles"].to_string(), "[[1,0,0,3,4,8,0,0,255]]");
}

#[test]
fn the_json_has_everything_and_passes_its_schema() {
    let desk = Desk::new();
    let keep = desk.sample("keep");
    let files = desk.export(&keep, Format::Json).files;
    let [mut json, schema] = ["out/project.json", "out/project.schema.json"]
        .map(|file| serde_json::from_str::<Value>(&desk.text(file)).unwrap());
    for (doc, _) in keep.project.documents().filter(|(doc, _)| !doc.kind.folder().is_empty()) {
        let word = doc.kind.ending().split('.').nth(1).unwrap();
        assert!(json.get(word).unwrap_or(&json[format!("{word}s")])[doc.id.as_str()].is_object(), "{doc}");
    }
    let (crypt, door) =
        (&json["levels"]["crypt"], &json["levels"]["gatehouse"]["level"]["entities"]["portcullis"]["kind"]);
    assert_eq!(
        (&door["type"], crypt["terrain"].as_array().unwrap().len()),
        (&"Door".into(), crypt["height"].as_u64().unwrap() as usize)
    );
    assert!(crypt["drawn"][0]["tiles"].as_array().unwrap().len() > 100);
    assert!(
        json["tilesets"]
            .as_object()
            .unwrap()
            .values()
            .all(|set| files.iter().any(|file| set["tileset"]["image"] == *file))
    );
    assert!(passes(&json, &schema, &schema));
    // A type that reflection cannot see into must be among the schema's leaves, or it would be written as null.
    assert_eq!(unknowns(&schema["$defs"], ""), Vec::<String>::new());
    json["levels"]["gatehouse"]["level"]["entities"]["portcullis"]["kind"]["type"] = "Portal".into();
    assert!(!passes(&json, &schema, &schema));
}
