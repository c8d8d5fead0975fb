//! The whole project as one JSON file, with the schema that it passes.

mod data;
mod shape;

use std::collections::BTreeMap;

use barrow_crawl::TerrainKind;
use barrow_engine::Id;
use barrow_project::{DocKind, Document, Manifest};
use barrow_tiles::Tileset;
use bevy_reflect::{PartialReflect, TypeInfo, Typed};
use data::{DrawnTileset, PlayedLevel, StampCells};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};
use shape::{Definitions, Json, described, object};

use super::Exporting;
use super::levels::layer_images;
use crate::clips::Models;
use crate::{Error, Result};

const FILE: &str = "project.json";
const SCHEMA: &str = "project.schema.json";

/// Values by id, as text already: a level's reflected form is dropped as soon as it is written.
type ById = BTreeMap<Id, Box<RawValue>>;

/// The file's members, and the schema of each.
#[derive(Default)]
struct Top {
    members: BTreeMap<String, Box<RawValue>>,
    schemas: Vec<(String, Value)>,
    definitions: Definitions,
}

fn raw(value: &impl Serialize) -> Result<Box<RawValue>> {
    to_raw_value(value).map_err(Error::new)
}

impl Top {
    fn add(&mut self, key: &str, about: &str, value: &impl Serialize, schema: Value) -> Result<()> {
        self.members.insert(key.to_owned(), raw(value)?);
        self.schemas.push((key.to_owned(), described(schema, Some(about))));
        Ok(())
    }

    fn add_one<T: PartialReflect + Typed>(&mut self, key: &str, about: &str, value: &T) -> Result<()> {
        let schema = self.definitions.schema(Some(T::type_info()));
        self.add(key, about, &Json(value), schema)
    }

    fn add_all(&mut self, key: &str, about: &str, all: &ById, info: Option<&'static TypeInfo>) -> Result<()> {
        let schema = json!({"type": "object", "additionalProperties": self.definitions.schema(info)});
        self.add(key, about, all, schema)
    }
}

/// The document as one reflected value. A pipeline is not one, since programs can add passes of their own.
fn whole(document: &Document) -> Option<&dyn PartialReflect> {
    document.value(&[])
}

/// The member that holds a kind of document, named after its files' ending: some kinds share a folder.
fn member(kind: DocKind) -> String {
    format!("{}s", kind.ending().trim_end_matches(".ron").trim_start_matches('.').trim_end_matches('s'))
}

fn tilesets(export: &mut Exporting) -> Result<ById> {
    let (art, mut all) = (export.art.clone(), ById::new());
    for (id, tileset) in art.tilesets() {
        let tileset = Tileset { image: export.copy_sheet(id)?, ..Tileset::clone(tileset) };
        tileset.collection.iter().try_for_each(|tile| export.copy(&tile.image))?;
        let size = art.sheet(id).map(|(_, size)| size).unwrap_or_default();
        all.insert(id.clone(), raw(&Json(&DrawnTileset::new(tileset, size)))?);
    }
    Ok(all)
}

pub fn export(export: &mut Exporting) -> Result<()> {
    let (project, mut top, mut levels) = (export.project, Top::default(), ById::new());
    while let Some(played) = export.next_level()? {
        layer_images(&played.level).try_for_each(|path| export.copy(path))?;
        levels.insert(played.name.clone(), raw(&Json(&PlayedLevel::new(played, export)))?);
    }
    project.clip_sets.values().filter_map(|set| set.image()).try_for_each(|path| export.copy(path))?;
    Models::wanted(project).iter().try_for_each(|path| export.copy_model(path))?;
    let kinds = project.manifest.terrain_kinds().all().map(|(symbol, kind)| (symbol, kind.clone()));
    top.add("$schema", "This schema's file.", &SCHEMA, json!({"type": "string"}))?;
    top.add_one::<Manifest>("project", "What the project declares once for all its documents.", &project.manifest)?;
    top.add_one::<BTreeMap<char, TerrainKind>>(
        "terrain_kinds",
        "What each symbol of a terrain means.",
        &kinds.collect(),
    )?;
    let stamps = Vec::from_iter(project.manifest.stamps.iter().map(StampCells::new));
    top.add_one("stamps", "The cells of the project's stamps, in their order.", &stamps)?;
    top.add_all(
        "levels",
        "The levels by id, with the seed after it where several were asked for.",
        &levels,
        Some(PlayedLevel::type_info()),
    )?;
    drop(levels);
    top.add_one::<BTreeMap<Id, Id>>(
        "prefab_triggers",
        "The triggers not to play, each with its prefab. The levels that stamp it have copies of them.",
        &project.prefab_triggers(),
    )?;
    top.add_all(
        "tilesets",
        "The tilesets by id, the built-in one among them.",
        &tilesets(export)?,
        Some(DrawnTileset::type_info()),
    )?;

    for kind in DocKind::MANY.iter().filter(|kind| !matches!(kind, DocKind::Level | DocKind::Tileset)) {
        let documents: Vec<_> = project.documents().filter(|(doc, _)| doc.kind == *kind).collect();
        let written = documents.iter().map(|(doc, document)| {
            Ok((doc.id.clone(), whole(document).map_or_else(|| raw(document), |value| raw(&Json(value)))?))
        });
        // A kind of which the project has none is described too, where an empty one can be read.
        let sample = documents.first().map(|(_, document)| document.clone()).or_else(|| kind.read("()").value.ok());
        let info = sample.as_ref().and_then(whole).and_then(PartialReflect::get_represented_type_info);
        top.add_all(&member(*kind), &format!("Each {} by id.", kind.noun()), &written.collect::<Result<_>>()?, info)?;
    }

    let mut schema = object(top.schemas);
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
    schema["title"] = "A Barrow project".into();
    schema["$defs"] = top.definitions.schemas.into();
    export.out.add(SCHEMA, &serde_json::to_vec_pretty(&schema).map_err(Error::new)?)?;
    export.out.add(FILE, &serde_json::to_vec(&top.members).map_err(Error::new)?)
}
