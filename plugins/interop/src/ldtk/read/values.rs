//! IntGrid values as symbols of terrain. One IntGrid layer becomes the terrain that the game is played
//! on: the one whose values are walls. The others keep cells of their own.

use std::collections::BTreeMap;

use barrow_crawl::TerrainKind;
use barrow_engine::color::Color;
use barrow_engine::grid::Terrain;
use barrow_tiles::{Swatch, TerrainLayer};

use super::{Placed, color, file};
use crate::import::play::{Offer, find, sounds_solid};
use crate::naming::{self, or};
use crate::{Error, Import, Result};

/// Even in a layer of collisions, the party can stand on these.
const OPEN_WORDS: &[&str] =
    &["ladder", "floor", "path", "road", "door", "bridge", "platform", "oneway", "one_way", "walk"];
const MOST_VALUES: usize = 4096;
const CLEAR: Color = Color([0; 4]);

/// What the values of each IntGrid layer are.
#[derive(Default)]
pub struct Values {
    /// The layer that is played on.
    pub played: Option<i64>,
    /// By each layer's uid and then by value. 0 is the empty cell.
    pub kinds: BTreeMap<i64, BTreeMap<u32, Swatch>>,
}

/// One value of one layer.
struct Value {
    layer: i64,
    value: u32,
    name: String,
    color: Color,
    /// Whether its name or its layer's says that it is a wall.
    is_solid: bool,
}

/// A layer's values in row order. Before LDtk 0.8 only the set cells were listed, and counted from 0.
pub fn cells(layer: &file::Layer, count: usize) -> std::borrow::Cow<'_, [u32]> {
    if !layer.int_grid_csv.is_empty() || layer.int_grid.is_empty() {
        return layer.int_grid_csv.as_slice().into();
    }
    let mut cells = vec![0; count];
    for old in layer.int_grid.iter().filter(|old| old.coord_id < count) {
        cells[old.coord_id] = old.v.saturating_add(1);
    }
    cells.into()
}

fn sounds_open(name: &str) -> bool {
    OPEN_WORDS.iter().any(|word| name.to_lowercase().contains(word))
}

/// Every value of a layer, the empty one first, with the offer of it as a wall.
fn offers(def: &file::LayerDef, levels: &[Placed]) -> Result<Vec<(Value, Offer)>> {
    let declared = def.int_grid_values.iter().zip(1..).map(|(own, place)| (own.value.unwrap_or(place), own));
    let declared: BTreeMap<u32, _> = declared.collect();
    let mut counts: BTreeMap<u32, usize> = declared.keys().chain(&[0]).map(|value| (*value, 0)).collect();
    for layer in levels.iter().flat_map(|placed| placed.level.layers()).filter(|layer| layer.layer_def_uid == def.uid) {
        for run in layer.int_grid_csv.chunk_by(|a, b| a == b) {
            *counts.entry(run[0]).or_default() += run.len();
        }
        for old in layer.int_grid.iter().filter(|_| layer.int_grid_csv.is_empty()) {
            *counts.entry(old.v.saturating_add(1)).or_default() += 1;
        }
    }
    if counts.len() > MOST_VALUES {
        return Err(Error(format!("the layer {} is past the limit of {MOST_VALUES} values", def.identifier)));
    }
    let offer = |(value, count): (u32, usize)| {
        let own = declared.get(&value).filter(|_| value > 0);
        let number = if value == 0 { "empty".to_owned() } else { value.to_string() };
        let name = or(own.map_or("", |own| &own.identifier), &number).to_owned();
        let label = match (value, name == number) {
            (0, _) => format!("The empty cells of {}", def.identifier),
            (_, true) => format!("The value {value} of {}", def.identifier),
            _ => format!("{name} in {}", def.identifier),
        };
        let is_solid = value > 0 && (sounds_solid(&name) || (sounds_solid(&def.identifier) && !sounds_open(&name)));
        let color =
            own.and_then(|own| color(&own.color)).unwrap_or(if value == 0 { CLEAR } else { Color::hex(0x808080) });
        let offer = Offer::new(format!("{}/{name}", def.identifier), label, count);
        (Value { layer: def.uid, value, name, color, is_solid }, offer)
    };
    Ok(counts.into_iter().map(offer).collect())
}

/// The walls that the names suggest, with those of the likeliest layer last.
fn guess(values: &[Value], offers: &[Offer]) -> Vec<usize> {
    let mut solid: Vec<_> = (0..values.len()).filter(|index| values[*index].is_solid).collect();
    solid.sort_by_key(|index| offers[*index].count);
    let painted = || (0..values.len()).filter(|index| values[*index].value > 0);
    let Some(commonest) = painted().max_by_key(|index| offers[*index].count).filter(|_| solid.is_empty()) else {
        return solid;
    };
    // Where floors are what is painted, the rest is wall.
    let of_layer = (0..values.len()).filter(|index| values[*index].layer == values[commonest].layer);
    of_layer.skip(usize::from(!sounds_open(&values[commonest].name))).take(1).collect()
}

impl Values {
    /// Gives every value a symbol, and declares those of the played layer in the project.
    pub fn choose(import: &mut Import, defs: &file::Definitions, levels: &[Placed]) -> Result<Self> {
        let grids = defs.layers.iter().filter(|def| def.kind == "IntGrid").map(|def| offers(def, levels));
        let (values, mut offers): (Vec<_>, Vec<_>) = grids.collect::<Result<Vec<_>>>()?.into_iter().flatten().unzip();
        if values.is_empty() {
            return Ok(Self::default());
        }
        let guessed = guess(&values, &offers);
        let walls = match &import.choices.walls {
            Some(names) => names.iter().map(|name| find(&offers, name, "wall")).collect::<Result<_>>()?,
            None => guessed.clone(),
        };
        let played = values[*walls.last().or(guessed.last()).unwrap_or(&0)].layer;
        for index in walls {
            offers[index].chosen = values[index].layer == played;
        }
        let mut kinds = BTreeMap::<i64, BTreeMap<u32, Swatch>>::new();
        for (value, offer) in values.iter().zip(&offers) {
            let taken = kinds.entry(value.layer).or_default();
            let symbol = match value.value {
                _ if value.layer == played => declare(import, value, offer.chosen, taken)?,
                0 => TerrainLayer::EMPTY,
                _ => naming::symbols().nth(taken.len() - 1).unwrap_or(Terrain::WALL),
            };
            taken.insert(
                value.value,
                Swatch { symbol, name: value.name.clone(), color: value.color, value: Some(value.value) },
            );
        }
        import.report.walls = offers;
        Ok(Self { played: Some(played), kinds })
    }
}

/// The first wall is the project's wall and the first open value its floor, so that the eraser and the
/// generators work with the imported rules. Each other value is a new kind of terrain.
fn declare(import: &mut Import, value: &Value, is_wall: bool, taken: &BTreeMap<u32, Swatch>) -> Result<char> {
    let is_free = |symbol: &char| taken.values().all(|kind| kind.symbol != *symbol);
    let usual = if is_wall { Terrain::WALL } else { Terrain::FLOOR };
    if is_free(&usual) && import.project.manifest.terrain_kinds().walkable(Some(usual)) != is_wall {
        return Ok(usual);
    }
    let name = if value.name.parse::<u32>().is_ok() { format!("Value {}", value.name) } else { value.name.clone() };
    let kind = TerrainKind { name: name.into(), color: value.color, walkable: !is_wall, blocks_sight: is_wall };
    let known = &import.project.manifest.terrain;
    if let Some((same, _)) = known.iter().find(|(symbol, other)| **other == kind && is_free(symbol)) {
        return Ok(*same);
    }
    // The built-in rules draw `H` and `T` in every project.
    let symbol = naming::symbols().find(|symbol| !known.contains_key(symbol) && !matches!(symbol, 'H' | 'T'));
    let symbol = symbol.ok_or_else(|| Error::new("the project has no symbol left for a kind of terrain"))?;
    import.project.manifest.terrain.insert(symbol, kind);
    Ok(symbol)
}
