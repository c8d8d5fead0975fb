//! The map as one pass left it, with all that is drawn of it and said about it.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use barrow_crawl::TerrainKind;
use barrow_engine::grid::{Cell, Terrain};
use barrow_engine::jobs::Progress;
use barrow_engine::shared::Shared;
use barrow_procgen::{Distances, RegionKind, Snapshot, Sources, Tiles, goal_of, start_of};
use barrow_project::survey::tiles_picture;
use barrow_tiles::Picture;

const THUMBNAIL_SIDE: u32 = 192;
const LARGEST_SIDE: u32 = 2_048;
const CLEAR: [u8; 4] = [0; 4];

pub(super) struct Stage {
    pub snapshot: Snapshot,
    pub thumbnail: Option<Picture>,
    /// One pixel a cell, or to every few on a huge map.
    pub picture: Option<Picture>,
    /// What the pass found, unless it is the first.
    before: Option<Snapshot>,
    kinds: Shared<BTreeMap<char, TerrainKind>>,
    details: OnceLock<Details>,
}

/// What is worked out only for a stage that is shown large.
pub(super) struct Details {
    pub terrain: Terrain,
    /// The cells that the pass made floor, made wall, or painted otherwise, and how many they are.
    pub changes: Option<Picture>,
    pub changed: usize,
    /// The walking distance from the start, as colours.
    pub heat: Option<Picture>,
    pub distances: Option<Distances>,
    /// A shortest way between the start and the goal.
    pub route: Vec<Cell>,
}

fn heat(share: f32) -> [u8; 4] {
    const STOPS: [[f32; 3]; 4] =
        [[60.0, 200.0, 255.0], [90.0, 230.0, 110.0], [255.0, 220.0, 60.0], [255.0, 70.0, 70.0]];
    let along = share.clamp(0.0, 0.999) * 3.0;
    let (from, to) = (STOPS[along as usize], STOPS[along as usize + 1]);
    let [r, g, b] = [0, 1, 2].map(|channel| (from[channel] + (to[channel] - from[channel]) * along.fract()) as u8);
    [r, g, b, 150]
}

impl Stage {
    pub fn new(snapshot: Snapshot, last: Option<&Self>, sources: &Sources) -> Self {
        let tiles = &snapshot.tiles;
        let picture =
            |longest| tiles_picture(tiles, longest, |cell| sources.terrain_kinds().color(tiles.symbol(cell)).0);
        let same = last
            .filter(|last| last.snapshot.tiles == *tiles)
            .map(|last| (last.thumbnail.clone(), last.picture.clone()));
        let (thumbnail, picture) = same.unwrap_or_else(|| (picture(THUMBNAIL_SIDE), picture(LARGEST_SIDE)));
        Self {
            thumbnail,
            picture,
            before: last.map(|last| last.snapshot.clone()),
            kinds: sources.terrain.clone(),
            details: OnceLock::new(),
            snapshot,
        }
    }

    pub fn has_colors_of(&self, sources: &Sources) -> bool {
        self.kinds == sources.terrain
    }

    fn tiles_before(&self) -> Option<&Tiles> {
        self.before.as_ref().map(|before| &before.tiles)
    }

    fn symbol_before(&self, cell: Cell) -> char {
        self.tiles_before().map_or(Terrain::WALL, |tiles| tiles.symbol(cell))
    }

    /// The details, if they have been worked out.
    pub fn details(&self) -> Option<&Details> {
        self.details.get()
    }

    /// Works the details out, once.
    pub fn work_out(&self) -> &Details {
        self.details.get_or_init(|| {
            let Snapshot { tiles, entities, .. } = &self.snapshot;
            let is_changed = |cell: &Cell| tiles.symbol(*cell) != self.symbol_before(*cell);
            let change = |cell: Cell| match (
                tiles.floor().contains(cell),
                self.tiles_before().is_some_and(|tiles| tiles.floor().contains(cell)),
            ) {
                _ if !is_changed(&cell) => CLEAR,
                (true, false) => [80, 230, 120, 90],
                (false, true) => [255, 80, 80, 120],
                _ => [255, 210, 80, 90],
            };
            let changed =
                if self.tiles_before() == Some(tiles) { 0 } else { tiles.rect().cells().filter(is_changed).count() };
            let distances = start_of(entities).map(|start| Distances::from(tiles.floor(), start, &Progress::default()));
            let warmth = |distances: &Distances, cell| {
                distances.get(cell).map_or(CLEAR, |steps| heat(steps as f32 / distances.farthest().max(1) as f32))
            };
            Details {
                terrain: tiles.terrain(),
                changes: (changed > 0).then(|| tiles_picture(tiles, LARGEST_SIDE, change)).flatten(),
                changed,
                heat: distances
                    .as_ref()
                    .and_then(|distances| tiles_picture(tiles, LARGEST_SIDE, |cell| warmth(distances, cell))),
                route: distances
                    .as_ref()
                    .zip(goal_of(entities))
                    .map(|(distances, goal)| distances.path_to(goal))
                    .unwrap_or_default(),
                distances,
            }
        })
    }

    /// Whether the pass changed a cell's terrain.
    pub fn wrote(&self, cell: Cell) -> bool {
        self.snapshot.tiles.symbol(cell) != self.symbol_before(cell)
    }

    /// What the pass did to a cell, in words.
    pub fn deeds_at(&self, cell: Cell) -> Vec<String> {
        let (now, before, mut deeds) = (&self.snapshot, self.before.as_ref(), Vec::new());
        let kind = barrow_crawl::TerrainKinds(&self.kinds).get(now.tiles.symbol(cell)).filter(|_| self.wrote(cell));
        deeds.extend(kind.map(|kind| format!("made it {}", kind.name.to_lowercase())));
        for region in now
            .regions
            .iter()
            .skip(before.map_or(0, |before| before.regions.len()))
            .filter(|region| region.cells.contains(cell))
        {
            let noun = if region.kind == RegionKind::Partition {
                "partition"
            } else if region.kind == RegionKind::Corridor {
                "corridor"
            } else {
                "room"
            };
            deeds.push(format!("put it in a {noun}"));
        }
        deeds.dedup();
        let roles = now.areas.iter().filter(|(role, area)| {
            area.contains(cell) && before.is_none_or(|before| before.areas.get(*role) != Some(area))
        });
        deeds.extend(roles.map(|(role, _)| format!("gave it the role {role}")));
        let placed = now.entities.iter().filter(|(id, entity)| {
            entity.at == cell && before.is_none_or(|before| before.entities.get(*id) != Some(entity))
        });
        deeds.extend(placed.map(|(id, _)| format!("placed {id}")));
        let gone = before
            .iter()
            .flat_map(|before| before.entities.iter())
            .filter(|(id, entity)| entity.at == cell && now.entities.get(*id).is_none_or(|now| now.at != cell));
        deeds.extend(gone.map(|(id, _)| format!("took away {id}")));
        deeds
    }
}
