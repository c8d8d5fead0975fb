//! Making an import playable: which of its cells are walls, and where the party starts.

use barrow_crawl::{Entity, EntityKind, Member};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Terrain};
use barrow_engine::limits;
use barrow_project::Level;
use barrow_tiles::{Layer, LayerKind, Show, TerrainLayer, tree};
use serde::Serialize;

use super::Import;
use crate::kept::{IMPORTED, START};
use crate::naming::or;
use crate::{Error, Result};

const WALL_WORDS: &[&str] = &["wall", "collision", "collide", "solid", "block", "obstacle", "impassable"];
const START_WORDS: &[&str] = &["start", "player", "hero", "spawn"];

/// What the designer has said about an import. Whatever is not said is guessed from the names in the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    /// The names of the [`Offer`]s that are walls. Where two exclude each other, the later one counts.
    pub walls: Option<Vec<String>>,
    /// The name of the [`Offer`] that is the start. An empty one means the middle of the first level.
    pub start: Option<String>,
    /// Makes the game begin at that start, even where the project begins somewhere already.
    pub begin_here: bool,
}

/// Something in the file that could be wall, or the start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Offer {
    /// What [`Choices`] calls it: a sort and a name, as in `layer/Walls`.
    pub name: String,
    /// What it is, in words.
    #[serde(skip)]
    pub label: String,
    /// How many cells or entities it is.
    pub count: usize,
    /// Whether it was taken.
    pub chosen: bool,
}

impl Offer {
    pub(crate) fn new(name: String, label: String, count: usize) -> Self {
        Self { name, label, count, chosen: false }
    }

    fn own_name(&self) -> &str {
        self.name.split_once('/').map_or(&self.name, |(_, name)| name)
    }
}

/// The first of some words that a name holds.
fn rank(name: &str, words: &[&str]) -> Option<usize> {
    let name = name.to_lowercase();
    words.iter().position(|word| name.contains(word))
}

/// Whether a name sounds like a wall's. Shadows and tops of walls are decoration.
pub(crate) fn sounds_solid(name: &str) -> bool {
    rank(name, WALL_WORDS).is_some() && rank(name, &["shadow", "top", "back", "deco"]).is_none()
}

/// The offer that a designer means: by its whole name, or by the part after the slash in any case.
pub(crate) fn find(offers: &[Offer], wanted: &str, what: &str) -> Result<usize> {
    const MOST_NAMED: usize = 40;
    let loosely = || offers.iter().position(|offer| offer.own_name().to_lowercase() == wanted.to_lowercase());
    offers.iter().position(|offer| offer.name == wanted).or_else(loosely).ok_or_else(|| {
        let names: Vec<_> = offers.iter().take(MOST_NAMED).map(|offer| offer.name.as_str()).collect();
        Error(format!("nothing named {wanted} could be {what}; there is: {}", or(&names.join(", "), "nothing")))
    })
}

/// Adds the layers that a level needs to be edited for play, where it has none of the kind and has room.
pub(crate) fn add_play_layers(level: &mut Level, with_terrain: bool) {
    let walls = LayerKind::Terrain(TerrainLayer { show: Show::Colors, ..TerrainLayer::default() });
    let has = |kind: &LayerKind| !level.layers.is_empty() && tree::walk(&level.layers).any(|(_, l)| l.kind == *kind);
    let wanted = [
        ("walls", with_terrain, walls),
        ("areas", !has(&LayerKind::Areas), LayerKind::Areas),
        ("entities", !has(&LayerKind::Entities), LayerKind::Entities),
    ];
    for (id, _, kind) in wanted.into_iter().filter(|(_, needed, _)| *needed) {
        if tree::walk(&level.layers).count() < limits::LAYERS {
            let is_walls = matches!(kind, LayerKind::Terrain(_));
            let id = if level.layers.is_empty() { id.into() } else { tree::fresh_id(&level.layers, id) };
            let opacity = if is_walls { 0.6 } else { 1.0 };
            level.layers.push(Layer { class: IMPORTED.into(), hidden: is_walls, opacity, ..Layer::new(id, kind) });
        }
    }
}

/// Whatever stands on a level and has a name: an entity by its type, and a shape by its name and its class.
fn standing(level: &Level) -> Vec<(&'static str, &str, Cell)> {
    let entities = level.entities.values().filter_map(|entity| match &entity.kind {
        EntityKind::Custom { of, .. } => Some(("entity", of.as_str(), entity.at)),
        _ => None,
    });
    let mut found: Vec<_> = entities.collect();
    for (_, layer) in tree::walk(&level.layers) {
        let LayerKind::Shapes(shapes) = &layer.kind else { continue };
        for shape in shapes.shapes.iter() {
            let [x, y] = super::walls::middle(shape, &level.grid);
            let at = level.grid.cell_at([x + layer.offset.0, y + layer.offset.1]);
            let names = [("object", shape.name.as_str()), ("class", shape.class.as_str())];
            found.extend(names.into_iter().filter(|(_, name)| !name.is_empty()).map(|(sort, name)| (sort, name, at)));
        }
    }
    found
}

impl Import {
    /// Puts a Start on the chosen entity or object, or as near to it as the party can stand.
    pub(super) fn place_start(&mut self) -> Result<()> {
        let mut places = std::collections::BTreeMap::<String, (Offer, Id, Cell)>::new();
        let playable = self.report.levels.iter().filter_map(|id| Some((id, self.project.levels.get(id)?)));
        let playable: Vec<_> = playable.filter(|(_, level)| !level.terrain.rect().is_empty()).collect();
        for (id, level) in &playable {
            for (sort, name, at) in standing(level) {
                let label = match sort {
                    "class" => format!("An object of the class {name}"),
                    _ => format!("The {sort} {name}"),
                };
                let name = format!("{sort}/{name}");
                places
                    .entry(name.clone())
                    .or_insert_with(|| (Offer::new(name, label, 0), (*id).clone(), at))
                    .0
                    .count += 1;
            }
        }
        let (mut offers, places): (Vec<_>, Vec<_>) =
            places.into_values().map(|(offer, level, at)| (offer, (level, at))).unzip();
        let chosen = match self.choices.start.as_deref() {
            Some("") => None,
            Some(wanted) => Some(find(&offers, wanted, "the start")?),
            None => {
                let ranked = offers
                    .iter()
                    .enumerate()
                    .filter_map(|(index, offer)| Some(((rank(offer.own_name(), START_WORDS)?, offer.count), index)));
                ranked.min().map(|(_, index)| index)
            }
        };
        chosen.into_iter().for_each(|index| offers[index].chosen = true);
        let middle = playable.first().map(|(id, level)| ((*id).clone(), level.terrain.rect().centre()));
        let place = chosen.map(|index| places[index].clone()).or(middle);
        self.report.starts = offers;
        if let Some((id, near)) = place {
            self.start_near(id, near);
        }
        Ok(())
    }

    fn start_near(&mut self, id: Id, near: Cell) {
        let manifest = self.project.manifest.clone();
        let Some(level) = self.project.levels.get_mut(&id) else { return };
        let Some(at) = nearest(&level.terrain, near, |symbol| manifest.terrain_kinds().walkable(symbol)) else {
            return self.skip(format!("{id} has no cell that the party can stand on, so it has no Start"));
        };
        level.entities.insert(START.into(), Entity::new(at, EntityKind::Start).into());
        if self.choices.begin_here || !self.before.levels.contains_key(&manifest.start) {
            self.project.manifest.start = id.clone();
        }
        if manifest.party.is_empty() {
            self.project.manifest.party.push(Member::default());
        }
        self.report.start = Some((id, at));
    }
}

/// The cell nearest to another whose symbol will do.
fn nearest(terrain: &Terrain, near: Cell, will_do: impl Fn(Option<char>) -> bool) -> Option<Cell> {
    if will_do(terrain.get(near)) {
        return Some(near);
    }
    let distance = |cell: &Cell| u64::from(cell.x.abs_diff(near.x)) + u64::from(cell.y.abs_diff(near.y));
    let cells = terrain.rect().cells();
    cells.filter(|cell| will_do(terrain.get(*cell))).min_by_key(distance)
}
