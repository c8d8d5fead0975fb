//! A world: maps that are listed with their places, or found by patterns in their names.

use std::path::Path;

use barrow_engine::limits;
use barrow_tiles::{Properties, Property};
use serde::Deserialize;

use super::Reader;
use crate::kept::{self, WORLD};
use crate::{Error, Import, Result, source};

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<Listed>,
    patterns: Vec<Pattern>,
    properties: Vec<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

impl Pattern {
    /// The files beside the world whose names it matches. Its two groups are the column and the row.
    fn maps(&self, world: &Path) -> Result<Vec<Listed>> {
        let regex = regex_lite::Regex::new(&self.regexp);
        let regex = regex.map_err(|error| Error(format!("the pattern {} cannot be used: {error}", self.regexp)))?;
        let entries = std::fs::read_dir(source::beside(world, ".")).map_err(Error::new)?;
        let mut names: Vec<_> = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort_unstable();
        let place = |file_name: String| {
            let found = regex.captures(&file_name)?;
            let along = |group: usize, multiplier: Option<f64>, offset: f64| {
                Some(found.get(group)?.as_str().parse::<f64>().ok()? * multiplier.unwrap_or(1.0) + offset)
            };
            let (x, y) = (along(1, self.multiplier_x, self.offset_x)?, along(2, self.multiplier_y, self.offset_y)?);
            Some(Listed { file_name, x, y })
        };
        Ok(names.into_iter().filter_map(place).collect())
    }
}

/// Imports each map of a world as a level.
pub fn import_world(import: &mut Import, file: &Path, bytes: &[u8]) -> Result<()> {
    let World { mut maps, patterns, properties } = source::json(&source::decode(bytes)?)?;
    for pattern in &patterns {
        maps.extend(pattern.maps(file)?);
        if maps.len() > limits::LEVELS {
            break;
        }
    }
    if maps.is_empty() {
        return Err(Error::new("the world has no maps"));
    } else if maps.len() > limits::LEVELS {
        return Err(Error(format!("it is past the limit of {} levels", limits::LEVELS)));
    } else if !properties.is_empty() {
        import.skip("The world's own properties are not carried over.");
    }
    import.skip("Each map's place in the world is kept for exports; stairs, not edges, lead from level to level.");
    let (mut reader, count) = (Reader::new(import), maps.len());
    for (index, Listed { file_name, x, y }) in maps.into_iter().enumerate() {
        let (map_file, mut place) = (source::beside(file, &file_name), Properties::new());
        let fields = [
            ("name", Property::Text(source::stem(file))),
            ("x", Property::Int(x as i64)),
            ("y", Property::Int(y as i64)),
        ];
        kept::keep(&mut place, WORLD, kept::record(fields.map(|(name, value)| (name, Some(value)))));
        let bytes = source::read(&map_file)?;
        let map = reader.root(&bytes, "map");
        map.and_then(|map| reader.map(&map, &map_file, place, &|progress, _, _| progress.report(index, count)))
            .map_err(|error| error.at(&file_name))?;
    }
    reader.finish()
}
