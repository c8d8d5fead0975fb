//! Writing all levels as one LDtk project.
//!
//! LDtk defines its layers, entities and fields once for all levels, where each of our levels has its own.
//! So the levels are gone through twice: to gather the definitions, and then to write what fills them.

mod entities;
mod fields;
mod layers;
mod level;
mod rules;
mod tiles;
mod tilesets;
mod usual;
mod worlds;

use barrow_engine::color::Color;
use barrow_engine::hash;
use barrow_project::safe_name;
use barrow_tiles::DrawList;
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::export::{Exporting, Played};
use crate::naming::or;
use crate::{Error, Result};

/// A level with all that is known of it after the first pass.
struct Planned {
    played: Played,
    list: DrawList,
    uid: i64,
    /// Its width and height in pixels.
    size: [i64; 2],
    /// What fills each definition of a layer that it uses.
    parts: Vec<layers::Part>,
}

/// The project, being written.
struct Writer<'a, 'b> {
    export: &'a mut Exporting<'b>,
    last_uid: i64,
    sheets: tilesets::Sheets,
    layers: layers::Layers,
    types: entities::Types,
    enums: fields::Enums,
    level_fields: fields::Fields,
}

/// Members that are values, beside lists too long to be held as values.
#[derive(Serialize)]
struct Joined<T> {
    #[serde(flatten)]
    head: Value,
    #[serde(flatten)]
    lists: T,
}

#[derive(Serialize)]
struct Contents {
    levels: Vec<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    worlds: Option<Vec<Joined<Contents>>>,
}

/// An instance's unique id, which is the same in every export.
fn iid(names: &[&str]) -> String {
    let [high, low] = [0u8, 1].map(|half| hash::of(&(half, names)));
    format!(
        "{:08x}-{:04x}-4{:03x}-8{:03x}-{:012x}",
        high >> 32,
        high >> 16 & 0xffff,
        high & 0xfff,
        low >> 52,
        low & 0xffff_ffff_ffff
    )
}

/// A number as it was written: 0.2, and not the 0.20000000298 that JSON would make of it.
fn plain(number: f32) -> f64 {
    (f64::from(number) * 1e6).round() / 1e6
}

fn hex(Color([r, g, b, _]): Color) -> String {
    format!("#{r:02X}{g:02X}{b:02X}")
}

impl Writer<'_, '_> {
    fn uid(&mut self) -> i64 {
        self.last_uid += 1;
        self.last_uid
    }

    fn note(&mut self, note: impl Into<String>) {
        self.export.notes.add(note);
    }
}

/// Writes one `.ldtk` file, and the art beside it.
pub fn export(export: &mut Exporting) -> Result<()> {
    let (sheets, layers, types, enums, level_fields) = Default::default();
    let mut writer = Writer { export, last_uid: 0, sheets, layers, types, enums, level_fields };
    let mut levels = Vec::new();
    while let Some(played) = writer.export.next_level()? {
        let name = played.name.clone();
        levels.push(writer.plan(played).map_err(|error| error.at(name))?);
    }
    writer.declare_types(&levels)?;
    let layers = writer.layer_defs();
    let worlds = worlds::arrange(&levels);
    let addresses = entities::Addresses::new(&levels, &worlds, &writer.layers);

    let mut written = Vec::new();
    for world in &worlds {
        let levels = world.places.iter().map(|place| {
            writer.export.go_on()?;
            serde_json::value::to_raw_value(&writer.level(&levels, world, place, &addresses)?).map_err(Error::new)
        });
        written.push((world, levels.collect::<Result<Vec<_>>>()?));
    }
    let defs = json!({
        "layers": layers,
        "entities": writer.entity_defs(),
        "tilesets": writer.sheets.defs(),
        "enums": writer.enums.defs(),
        "externalEnums": [],
        "levelFields": writer.level_fields.defs(),
    });
    let name = writer.export.project.manifest.name.clone();
    let flags = ["UseMultilinesType"].into_iter().chain((worlds.len() > 1).then_some("MultiWorlds"));
    let mut head = json!({
        "iid": iid(&["project", &name]),
        "dummyWorldIid": worlds.first().filter(|_| worlds.len() == 1).map_or_else(|| iid(&["no world"]), |world| world.iid()),
        "nextUid": writer.uid(),
        "defaultGridSize": levels.first().map_or(16, |planned| planned.played.level.grid.cell.0),
        "flags": Vec::from_iter(flags),
        "defs": defs,
    });
    let lists = if written.len() == 1 {
        let (world, levels) = written.swap_remove(0);
        head = usual::joined([world.layout(), head]);
        Contents { levels, worlds: Some(Vec::new()) }
    } else {
        let worlds = written.into_iter().map(|(world, levels)| Joined {
            head: usual::joined([world.layout(), json!({"iid": world.iid(), "identifier": world.name})]),
            lists: Contents { levels, worlds: None },
        });
        Contents { levels: Vec::new(), worlds: Some(worlds.collect()) }
    };
    let text = serde_json::to_vec(&Joined { head: usual::with(usual::PROJECT, head), lists }).map_err(Error::new)?;
    let file = if name.chars().any(char::is_alphanumeric) { safe_name(&name) } else { String::new() };
    export.note_logic("LDtk");
    export.out.add(&format!("{}.ldtk", or(&file, "project")), &text)
}
