//! Reading an LDtk project into ours.

mod entities;
mod fields;
mod file;
mod level;
mod rules;
mod tiles;
mod tilesets;
mod values;

use std::collections::BTreeMap;
use std::path::Path;

use barrow_engine::color::Color;
use barrow_engine::{Id, limits};
use barrow_project::DocKind;
use barrow_tiles::{Properties, Property};

use crate::error::go_on;
use crate::naming::{Namer, or};
use crate::{Error, Import, Result, kept, source};

/// Pixels along a side of a cell.
const LARGEST_CELL: u32 = 4096;

/// One of the file's levels.
struct Placed {
    id: Id,
    level: file::Level,
    /// Its world's name and layout.
    world: Properties,
}

/// An import from LDtk, with what its levels share.
struct Reader<'a> {
    import: &'a mut Import,
    file: &'a Path,
    defs: &'a file::Definitions,
    /// The id that each layer has in every level, by its uid.
    layer_ids: BTreeMap<i64, Id>,
    values: values::Values,
    /// The width and height of the levels' cells.
    grid: u32,
    sheets: BTreeMap<i64, tilesets::Sheet>,
    types: entities::Types,
}

fn color(text: &str) -> Option<Color> {
    Color::try_from(text.to_owned()).ok()
}

/// Imports every level of every world.
pub fn import(import: &mut Import, file: &Path, bytes: &[u8]) -> Result<()> {
    let mut project: file::Project = source::lenient_json(&source::decode(bytes)?)?;
    let mut version = project.json_version.split('.').map(|part| part.parse::<u32>().unwrap_or(0));
    let version = (version.next().unwrap_or(0), version.next().unwrap_or(0));
    if !((0, 9)..=(1, 5)).contains(&version) {
        import.skip(format!(
            "The file is of LDtk {}, and Barrow knows 0.9 to 1.5: some of it may be missed.",
            project.json_version
        ));
    }
    let levels = levels(import, file, &mut project)?;
    let defs = &project.defs;
    if defs.layers.len() > limits::LAYERS {
        return Err(Error::new(barrow_tiles::tree::TreeError::TooMany));
    } else if let Some(def) = defs.layers.iter().find(|def| !(1..=LARGEST_CELL).contains(&def.grid_size)) {
        return Err(Error(format!(
            "the layer {} has cells of {} pixels, but they must be 1 to {LARGEST_CELL}",
            def.identifier, def.grid_size
        )));
    }
    let mut names = Namer::default();
    let layer_ids = defs.layers.iter().map(|def| (def.uid, names.fresh(or(&def.identifier, "layer")))).collect();
    let values = values::Values::choose(import, defs, &levels)?;
    let played = values.played.and_then(|uid| defs.layer(uid));
    let grid = played
        .or(defs.layers.iter().find(|def| def.kind == "Entities"))
        .or(defs.layers.first())
        .map(|def| def.grid_size);
    let grid = grid.or(project.default_grid_size).unwrap_or(16).clamp(1, LARGEST_CELL);
    let (sheets, types) = Default::default();
    let mut reader = Reader { import, file, defs, layer_ids, values, grid, sheets, types };
    let sprites = reader.tilesets(&levels)?;
    reader.entity_types(&levels, &sprites);
    for (index, placed) in levels.iter().enumerate() {
        reader.import.progress.report(index, levels.len());
        let level = reader.level(placed).and_then(|level| reader.import.add_level(placed.id.clone(), level));
        level.map_err(|error| error.at(format_args!("the level {}", placed.level.identifier)))?;
    }
    if levels.len() > 1 {
        import
            .skip("Each level's place in its world is kept for exports; stairs, not edges, lead from level to level.");
    }
    if import.report.walls.is_empty() { import.paint_walls(BTreeMap::new()) } else { Ok(()) }
}

/// The levels of all worlds, with those in files of their own read.
fn levels(import: &mut Import, file: &Path, project: &mut file::Project) -> Result<Vec<Placed>> {
    let only = file::World {
        identifier: "World".into(),
        levels: std::mem::take(&mut project.levels),
        world_layout: project.world_layout.clone(),
        world_grid_width: project.world_grid_width,
        world_grid_height: project.world_grid_height,
    };
    let mut all = Vec::new();
    for world in std::iter::once(only).chain(std::mem::take(&mut project.worlds)) {
        let shared = kept::record([
            ("name", Some(Property::Text(world.identifier))),
            ("layout", Some(Property::Text(world.world_layout))),
            ("grid width", world.world_grid_width.map(|pixels| Property::Int(pixels.into()))),
            ("grid height", world.world_grid_height.map(|pixels| Property::Int(pixels.into()))),
        ]);
        for mut level in world.levels {
            if all.len() >= limits::LEVELS {
                return Err(Error(format!("it is past the limit of {} levels", limits::LEVELS)));
            } else if level.layer_instances.is_none() && !level.external_rel_path.is_empty() {
                go_on(&import.progress)?;
                let text = source::read_text(&source::beside(file, &level.external_rel_path))?;
                import.budget.hold(text.len())?;
                level = source::lenient_json(&text).map_err(|error| error.at(&level.external_rel_path))?;
            }
            let mut world = shared.clone();
            world.insert("order".into(), Property::Int(all.len() as i64));
            all.push(Placed { id: import.fresh_id(DocKind::Level, &level.identifier), level, world });
        }
    }
    Ok(all)
}
