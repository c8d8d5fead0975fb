//! Terrain sets as auto-tiling rules.
//!
//! Tiled colours the corners and the edges of tiles, and Barrow paints whole cells. In a set of corners,
//! a corner takes the highest colour of the four cells round it, so a painted cell is a whole tile with
//! its fringe in its neighbours. In a set with edges, a corner or an edge takes the lowest colour of the
//! cells that touch it, so a road or a wall joins only its own kind. A rule asks only that no cell go
//! beyond a tile's colour, and the rules are sorted so that the first to match is the tile that fits
//! exactly, or else the nearest that the set has.

use std::collections::{BTreeMap, BTreeSet};

use barrow_engine::Id;
use barrow_engine::color::Color;
use barrow_engine::grid::Cell;
use barrow_tiles::{Match, Pattern, Rule, RuleGroup, Swatch, TerrainLayer, TileId, Tileset};

use super::tileset::tile_id;
use crate::naming::{self, Namer, or};
use crate::tiled::element::Element;
use crate::tiled::words;
use crate::{Error, Notes, Result};

/// A tile's edges and corners, clockwise from the top edge.
const AROUND: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
/// Tiled's own limit.
const MOST_COLORS: usize = 255;

/// The colour at each of [`AROUND`], from 1. None is 0.
type Colors = [u8; 8];

/// A terrain set that is a group of rules now.
#[derive(Debug)]
pub struct TerrainSet {
    /// The name of the group, and of its set.
    pub name: Id,
    /// Its colours as kinds of terrain.
    pub kinds: Vec<Swatch>,
    /// For each kind, the tiles of which it is at least half.
    pub tiles: Vec<BTreeSet<TileId>>,
}

struct Wang {
    name: String,
    colors: Vec<(String, Color)>,
    tiles: Vec<(TileId, Colors)>,
}

/// Turns the terrain sets of a tileset, of any version of Tiled, into groups of its rules.
pub fn read(element: &Element, columns: u32, tileset: &mut Tileset, notes: &mut Notes) -> Result<Vec<TerrainSet>> {
    let sets = element.all("wangsets").flat_map(|sets| sets.all("wangset"));
    let mut sets = sets.map(|set| wang_set(set, columns, notes)).collect::<Result<Vec<_>>>()?;
    sets.extend(element.child("terraintypes").map(|types| terrain_types(element, types, columns)).transpose()?);
    let weights: BTreeMap<_, _> = tileset.tiles.iter().map(|info| (info.tile, info.weight)).collect();
    let (mut names, mut made) = (Namer::default(), Vec::new());
    for mut set in sets {
        let count = set.colors.len();
        set.tiles.retain(|(_, colors)| *colors != [0; 8] && colors.iter().all(|color| usize::from(*color) <= count));
        if set.tiles.is_empty() || count > MOST_COLORS {
            notes.add(format!("The terrain set {} has no tiles that rules could be made of.", set.name));
            continue;
        }
        notes.add(
            "Terrain sets are auto-tiling rules now, each with an empty layer to paint on. Painted tiles stay painted.",
        );
        let name = names.fresh(or(&set.name, "terrain"));
        let kinds: Vec<_> = (set.colors.iter().zip(naming::symbols()).zip(1..))
            .map(|(((own, color), symbol), number)| {
                let name = if own.is_empty() { format!("{name} {number}") } else { own.clone() };
                Swatch { symbol, name, color: *color, value: None }
            })
            .collect();
        let rules = set.rules(&kinds, &weights);
        tileset.groups.push(RuleGroup { name: name.clone(), set: name.clone(), rules, ..RuleGroup::default() });
        let tiles = (1..=count as u8).map(|color| set.mostly(color)).collect();
        made.push(TerrainSet { name, kinds, tiles });
    }
    Ok(made)
}

fn wang_set(set: &Element, columns: u32, notes: &mut Notes) -> Result<Wang> {
    let colors = |tag| {
        set.all(tag)
            .map(|color| (color.words("name").to_owned(), words::color(color.words("color")).unwrap_or_default()))
    };
    // Before Tiled 1.5, edges and corners had colours of their own.
    let edges = u8::try_from(set.all("wangedgecolor").count()).unwrap_or(u8::MAX);
    if set.children.iter().chain([set]).any(|part| part.child("properties").is_some() || part.get("class").is_some()) {
        notes.add("The classes and the properties of terrain sets and their colours are not carried over.");
    }
    let mut tiles = Vec::new();
    for tile in set.all("wangtile") {
        if ["hflip", "vflip", "dflip"].into_iter().any(|flip| tile.flag(flip, false).unwrap_or(true)) {
            notes.add("Flipped tiles of terrain sets are left out of the rules.");
            continue;
        }
        let text = tile.words("wangid");
        let parsed: Option<Colors> = match text.strip_prefix("0x") {
            Some(hex) => {
                u32::from_str_radix(hex, 16).ok().map(|bits| std::array::from_fn(|at| (bits >> (4 * at) & 15) as u8))
            }
            None => text
                .split(',')
                .map(|color| color.trim().parse().ok())
                .collect::<Option<Vec<_>>>()
                .and_then(|all| all.try_into().ok()),
        };
        let mut parsed =
            parsed.ok_or_else(|| Error(format!("\"{text}\" is not the eight colours of a terrain tile")))?;
        parsed
            .iter_mut()
            .skip(1)
            .step_by(2)
            .filter(|color| **color > 0)
            .for_each(|color| *color = color.saturating_add(edges));
        tiles.push((tile_id(tile.needed("tileid")?, columns)?, parsed));
    }
    let colors = colors("wangcolor").chain(colors("wangedgecolor")).chain(colors("wangcornercolor")).collect();
    Ok(Wang { name: set.words("name").to_owned(), colors, tiles })
}

/// The terrains of Tiled before 1.5, which are one set of corners.
fn terrain_types(tileset: &Element, types: &Element, columns: u32) -> Result<Wang> {
    const HUES: [u32; 8] = [0xe05050, 0x50c050, 0x5080e0, 0xe09030, 0x40c0c0, 0xc060c0, 0xd0d050, 0xa0a0a0];
    let names = types.all("terrain").map(|terrain| terrain.words("name").to_owned());
    let mut tiles = Vec::new();
    for (tile, corners) in tileset.all("tile").filter_map(|tile| Some((tile, tile.get("terrain")?))) {
        let mut colors = [0; 8];
        for (at, terrain) in [7, 1, 5, 3].into_iter().zip(corners.split(',')) {
            colors[at] = terrain.trim().parse::<u8>().map_or(0, |terrain| terrain.saturating_add(1));
        }
        tiles.push((tile_id(tile.needed("id")?, columns)?, colors));
    }
    Ok(Wang { name: "Terrains".into(), colors: names.zip(HUES.into_iter().map(Color::hex).cycle()).collect(), tiles })
}

/// Each tile as often as its weight asks, within reason. One of weight 0 is used only where no other fits.
fn variants(tiles: &[TileId], weights: &BTreeMap<TileId, f32>) -> Vec<TileId> {
    const MOST_REPEATS: f32 = 40.0;
    let weight = |tile: &TileId| weights.get(tile).copied().unwrap_or(1.0);
    let positive = || tiles.iter().map(weight).filter(|weight| *weight > 0.0);
    let (Some(least), Some(most)) = (positive().reduce(f32::min), positive().reduce(f32::max)) else {
        return tiles.to_vec();
    };
    let unit = least.max(most / MOST_REPEATS);
    tiles.iter().flat_map(|tile| std::iter::repeat_n(*tile, (weight(tile) / unit - 0.01).ceil() as usize)).collect()
}

impl Wang {
    /// The places of [`AROUND`] that the set colours: its edges, its corners or both.
    fn places(&self) -> Vec<usize> {
        let uses = |first: usize| {
            self.tiles.iter().any(|(_, colors)| colors.iter().skip(first).step_by(2).any(|color| *color > 0))
        };
        let used = [uses(0), uses(1)];
        (0..8).filter(|at| used[at % 2]).collect()
    }

    fn mostly(&self, color: u8) -> BTreeSet<TileId> {
        let places = self.places();
        let is_half = |colors: &Colors| 2 * places.iter().filter(|at| colors[**at] == color).count() >= places.len();
        self.tiles.iter().filter(|(_, colors)| is_half(colors)).map(|(tile, _)| *tile).collect()
    }

    fn rules(&self, kinds: &[Swatch], weights: &BTreeMap<TileId, f32>) -> Vec<Rule> {
        let places = self.places();
        let by_highest = !places.contains(&0);
        let symbols: Vec<char> =
            std::iter::once(TerrainLayer::EMPTY).chain(kinds.iter().map(|kind| kind.symbol)).collect();
        let among = |colors: &[char]| {
            Match::Is(if colors.len() == symbols.len() { String::new() } else { colors.iter().collect() })
        };
        let mut alike = BTreeMap::<Colors, Vec<TileId>>::new();
        self.tiles.iter().for_each(|(tile, colors)| alike.entry(*colors).or_default().push(*tile));
        let mut alike = Vec::from_iter(alike);
        let sum = |colors: &Colors| colors.iter().map(|color| i32::from(*color)).sum::<i32>();
        alike.sort_by_key(|(colors, _)| if by_highest { sum(colors) } else { -sum(colors) });
        let has_fringes = alike.iter().any(|(colors, _)| places.iter().any(|at| colors[*at] == 0));

        let mut rules = Vec::new();
        if by_highest {
            // Where no tile fades into nothing, the first colour is taken for the ground that is there already.
            let mut bare = Pattern::new(1);
            bare.rect().cells().for_each(|cell| bare.set(cell, among(&symbols[..if has_fringes { 1 } else { 2 }])));
            bare.set(Cell::default(), among(&symbols[..1]));
            rules.push(Rule::new(bare, []));
        }
        for (colors, tiles) in &alike {
            let mut pattern = Pattern::new(1);
            for cell in pattern.rect().cells() {
                let touches =
                    |at: &&usize| [0, AROUND[**at].0].contains(&cell.x) && [0, AROUND[**at].1].contains(&cell.y);
                let touched = places.iter().filter(touches).map(|at| usize::from(colors[*at]));
                let wanted = match (by_highest, touched.clone().min(), touched.max()) {
                    (true, Some(lowest), _) => &symbols[..=lowest],
                    (false, _, Some(highest)) => &symbols[highest..],
                    _ => continue,
                };
                pattern.set(cell, among(wanted));
            }
            rules.push(Rule::new(pattern, variants(tiles, weights)));
        }
        // A cell that nothing fits shows the tile with most of its colour.
        for (kind, color) in kinds.iter().zip(1..) {
            let share = |colors: &Colors| colors.iter().filter(|other| **other == color).count();
            if let Some((_, tiles)) =
                alike.iter().filter(|(colors, _)| share(colors) > 0).max_by_key(|(colors, _)| share(colors))
            {
                let mut pattern = Pattern::new(0);
                pattern.set(Cell::default(), Match::Is(kind.symbol.into()));
                rules.push(Rule::new(pattern, variants(tiles, weights)));
            }
        }
        rules
    }
}
