//! Where the levels lie. Imported ones go back to their places, and the others are laid out in rows below.

use barrow_tiles::Properties;
use serde_json::{Value, json};

use super::{Planned, iid};
use crate::kept::{Kept, WORLD};

/// Pixels between levels that are laid out here.
const GAP: i64 = 32;

/// A level's place in its world.
pub struct Place {
    /// Its place in the list of levels.
    pub level: usize,
    /// Its top left pixel.
    pub at: [i64; 2],
    /// The floor that it is on.
    pub depth: i32,
    size: [i64; 2],
}

/// One world.
pub struct World {
    /// Its name.
    pub name: String,
    /// Its levels.
    pub places: Vec<Place>,
    /// What was kept of its layout.
    kept: Properties,
}

impl World {
    pub fn iid(&self) -> String {
        iid(&["world", &self.name])
    }

    fn layout_name(&self) -> &str {
        let known = |layout: &&str| ["GridVania", "LinearHorizontal", "LinearVertical"].contains(layout);
        Kept(&self.kept).text("layout").filter(known).unwrap_or("Free")
    }

    /// Whether its levels have places of their own, and not only an order.
    pub fn has_places(&self) -> bool {
        !self.layout_name().starts_with("Linear")
    }

    /// The members that say how it is laid out.
    pub fn layout(&self) -> Value {
        let side = |name| Kept(&self.kept).int(name).unwrap_or(256);
        json!({
            "worldLayout": self.layout_name(),
            "worldGridWidth": side("grid width"),
            "worldGridHeight": side("grid height"),
            "defaultLevelWidth": side("grid width"),
            "defaultLevelHeight": side("grid height"),
        })
    }

    /// The levels that touch one, each with LDtk's word for the way to it.
    pub fn neighbours<'a>(&'a self, of: &'a Place) -> impl Iterator<Item = (usize, String)> {
        let others = self.places.iter().filter(move |other| self.has_places() && other.level != of.level);
        others.filter_map(move |other| {
            let [x, y] = [(0, ["w", "e"]), (1, ["n", "s"])].map(|(axis, [before, after])| {
                let gaps =
                    [of.at[axis] - other.at[axis] - other.size[axis], other.at[axis] - of.at[axis] - of.size[axis]];
                match gaps {
                    [0, _] => Some(before),
                    [_, 0] => Some(after),
                    _ => gaps.iter().all(|gap| *gap < 0).then_some(""),
                }
            });
            let way = match (y?.to_owned() + x?, i64::from(other.depth) - i64::from(of.depth)) {
                (way, 0) if way.is_empty() => "o".to_owned(),
                (way, 0) => way,
                (way, -1) if way.is_empty() => "<".to_owned(),
                (way, 1) if way.is_empty() => ">".to_owned(),
                _ => return None,
            };
            Some((other.level, way))
        })
    }
}

/// At least one world, with every level in one of them.
pub fn arrange(levels: &[Planned]) -> Vec<World> {
    let (mut worlds, mut homeless) = (Vec::<World>::new(), Vec::new());
    for (level, planned) in levels.iter().enumerate() {
        let kept = Kept::of(&planned.played.level.properties, WORLD);
        let Some((name, (x, y))) = kept.text("name").zip(kept.int("x").zip(kept.int("y"))) else {
            homeless.push(level);
            continue;
        };
        let place =
            Place { level, at: [x.into(), y.into()], depth: kept.int("depth").unwrap_or(0), size: planned.size };
        match worlds.iter_mut().find(|world| world.name == name) {
            Some(world) => world.places.push(place),
            None => worlds.push(World { name: name.to_owned(), places: vec![place], kept: kept.0.clone() }),
        }
    }
    let order = |level: usize| Kept::of(&levels[level].played.level.properties, WORLD).int("order");
    worlds.iter_mut().for_each(|world| world.places.sort_by_key(|place| order(place.level)));
    worlds.sort_by_key(|world| world.places.first().and_then(|place| order(place.level)));
    if worlds.is_empty() {
        worlds.push(World { name: "World".into(), places: Vec::new(), kept: Properties::new() });
    }
    let first = &mut worlds[0];
    let mut top = first.places.iter().map(|place| place.at[1] + place.size[1] + GAP).max().unwrap_or(0);
    for row in homeless.chunks(homeless.len().isqrt() + 1) {
        let mut left = 0;
        for level in row {
            first.places.push(Place { level: *level, at: [left, top], depth: 0, size: levels[*level].size });
            left += levels[*level].size[0] + GAP;
        }
        top += row.iter().map(|level| levels[*level].size[1]).max().unwrap_or(0) + GAP;
    }
    if !homeless.is_empty() && first.layout_name() == "GridVania" {
        first.kept.remove("layout");
    }
    worlds
}
